"""What an expedition can have, and what each thing is called."""

from collections.abc import Iterable, Mapping

SOLDIERS = ("sergeant", "askari", "arab", "boer", "mercenary")
ROLES = (*SOLDIERS, "guide", "chief", "bearer")
ANIMALS = ("horse", "camel")
STORES = ("rations", "gifts")
GOODS = (*ROLES, *ANIMALS, "canoe", *STORES)
LEADER_OF = {"bearer": "chief", "askari": "sergeant"}
RANK_AND_FILE = tuple(role for role in ROLES if role not in LEADER_OF.values())
MOST_FOLLOWERS = 2000
MOST_OF_ANYTHING = 100_000
_NAMES = {
    "arab": ("Arab askari", "Arab askaris"),
    "boer": ("Boer", "Boers"),
    "mercenary": ("mercenary", "mercenaries"),
    "chief": ("bearer chief", "bearer chiefs"),
    "rations": ("ration", "rations"),
    "gifts": ("gift", "gifts"),
}


def sick(role: str) -> str:
    """The item name for the sick of a role, which includes the wounded."""
    return f"sick {role}"


SICK = tuple(map(sick, ROLES))
HOLDINGS = (*GOODS, *SICK, "money")


def name_of(item: str, count: int = 2) -> str:
    if item in SICK:
        return sick(name_of(ROLES[SICK.index(item)], count))
    singular, plural = _NAMES.get(item, (item, f"{item}s"))
    return singular if count == 1 else plural


def amount_of(count: int, item: str) -> str:
    return f"${count:,}" if item == "money" else f"{count} {name_of(item, count)}"


def one(item: str) -> str:
    name = name_of(item, 1)
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def in_a_row(words: Iterable[str]) -> str:
    *most, last = list(words) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def listed(counts: Mapping[str, int]) -> str:
    return in_a_row(amount_of(count, item) for item, count in counts.items() if count)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def negated(counts: Mapping[str, int]) -> dict[str, int]:
    return {item: -count for item, count in counts.items()}


def heads(have: Mapping[str, int], *roles: str) -> int:
    """How many people have these roles, whether fit or sick."""
    return sum(have.get(role, 0) + have.get(sick(role), 0) for role in roles)


def total(have: Mapping[str, int], *items: str) -> int:
    return sum(have.get(item, 0) for item in items)


def mouths(have: Mapping[str, int]) -> int:
    """How many people must be fed, including the explorer."""
    return 1 + total(have, *ROLES, *SICK)
