"""The conditions for extra dice, and the words for them. `battle/odds/facts.py` tests them."""

from functools import cache
from typing import NamedTuple

from skirmish.army.phrases import key_words, plain
from skirmish.files.errors import BadInput, closest, fold, shorten, unknown

STILL = "did-not-move"


class _Words(NamedTuple):
    holds: str
    others: str = ""  # other accepted spellings, separated by commas
    opposites: str = ""  # spellings of the opposite condition; the first is displayed
    as_target: str = ""  # the wording for a defender's roll


CONDITIONS = {
    "shooting": _Words("when shooting", "shot, shots, firing, ranged, against shooting", "", "against shots"),
    "close-combat": _Words("in close combat", "melee, combat, hand to hand, against close combat"),
    "charge": _Words("on a charge", "charging, charges, against charges", "", "against a charge"),
    "charged": _Words("when charged", "being charged, receiving a charge, against charging"),
    "close-range": _Words("at close range", "short range, point blank", "at long range"),
    "from-hiding": _Words("from hiding", "ambush, hidden"),
    "held-shot": _Words("with a held shot", "overwatch, holding", "", "against a held shot"),
    "striking-back": _Words("when striking back", "strike back, strikes back"),
    STILL: _Words(
        "if it did not move",
        "stationary, standing still, not moved, not moving, no move, unmoved, does not move",
        "if it moved, moving, after moving",
    ),
    "in-cover": _Words("in cover", "", "in the open"),
    "near-leader": _Words("near the leader"),
    "prone": _Words("when prone"),
    "wounded": _Words("when wounded"),
    "half-strength": _Words("at half strength"),
    "broken": _Words("when broken", "rallying"),
    "afloat": _Words("when afloat"),
    "first-round": _Words("in the first round", "first turn, round 1, turn 1"),
    "against-characters": _Words("against characters", "against heroes"),
    "against-groups": _Words("against groups", "against henchmen"),
    "against-regulars": _Words("against regulars"),
    "against-irregulars": _Words("against irregulars"),
    "against-animals": _Words("against animals"),
    "against-mounted": _Words(
        "against riders", "against cavalry, against horse, cavalry", "against those on foot, against infantry"
    ),
    "against-cover": _Words("against those in cover", "target in cover, against targets in cover"),
    "against-prone": _Words("against the prone"),
    "against-broken": _Words("against the broken", "against fleeing"),
}


def reverse(condition: str) -> str:
    return condition.removeprefix("not-") if condition.startswith("not-") else f"not-{condition}"


def condition_words(condition: str, as_target: bool = False) -> str:
    words = CONDITIONS[condition.removeprefix("not-")]
    holds = (as_target and words.as_target) or words.holds
    return (words.opposites.split(",")[0] or f"not {holds}") if condition.startswith("not-") else holds


def conditions_in(text: str) -> tuple[str, ...]:
    """Parses text such as "when shooting, if stationary", matching the longest phrase first."""
    words, found, reversed_ = key_words(plain(text)), list[str](), False
    while words:
        end = next((k for k in range(len(words), 0, -1) if tuple(words[:k]) in _spellings()), 0)
        if end:
            name = _spellings()[tuple(words[:end])]
            found.append(reverse(name) if reversed_ else name)
        elif words[0] not in ("not", "unless") or len(words) == 1:
            raise _unknown(text if not found and fold(text) else " ".join(words))
        words, reversed_ = words[end or 1 :], not (end or reversed_)
    return tuple(dict.fromkeys(found))


def _unknown(text: str) -> BadInput:
    """Suggests a condition only for a close typo, since a loose match could reverse the rule."""
    if closest(text, CONDITIONS, 0.9):
        return unknown("condition", text, CONDITIONS)
    near = 'For dice that go to others, write "friends within 6".' if "within" in text.casefold() else ""
    advice = near or f"Choose from: {', '.join(CONDITIONS)}."
    return BadInput(f'unknown condition "{shorten(text)}". {advice}')


@cache
def _spellings() -> dict[tuple[str, ...], str]:
    return {
        tuple(key_words(plain(spelling))): meaning
        for name, words in CONDITIONS.items()
        for meaning, spellings in (
            (name, (name, words.holds, words.as_target, *words.others.split(","))),
            (reverse(name), words.opposites.split(",")),
        )
        for spelling in spellings
        if spelling
    }
