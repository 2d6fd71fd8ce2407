"""The weapons and traits that a row lists, with any counts and numbers that are written beside them."""

import re
from collections.abc import Collection

from skirmish.army.ability import KINDS
from skirmish.army.entries import TraitEntry, WeaponEntry
from skirmish.army.lists import UNARMED, Catalogue, unknown_trait
from skirmish.army.nearest import unknown_weapon
from skirmish.army.phrases import plain, split_outside_brackets
from skirmish.army.sheets.columns import Known
from skirmish.army.sheets.headings import IGNORE
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row
from skirmish.army.sheets.special_rules import kept_by_name, with_own_numbers
from skirmish.army.sheets.values import BLANKS, Item, items_in
from skirmish.files.errors import BadInput, closest, fold, shorten

_LONGEST_NAME = 5  # words, of a rule that the game lacks
_LIMITS = "if when while but unless except against within in on at per once not for from until after"
_STATED = {
    "range": r'(?:r|rng|range)[ :]*(\d+)(?:"|”|″| ?in)?|(\d+)(?:"|”|″| ?in)',
    "damage": r"(?:d|dam|dmg|damage)[ :]*\+?(\d+)",
    "accuracy": r"(?:acc|accuracy)[ :]*([-+]?\d+)",
    "sweep": r"sweep[ :]*(\d+)",
    "points": r"(\d+) ?(?:pts?|points?)",
}


def gear_of(row: Row, key: str, catalogue: Catalogue, figures: int, remarks: Remarks) -> list[Item]:
    """`key` is weapons or traits. A trait among the weapons counts, as in "spear, shield"."""
    known: Known = {"weapons": catalogue.weapons, "traits": catalogue.traits}
    listed = [
        (cell, with_own_numbers(item, catalogue) if key == "traits" else item)
        for column in known
        for cell, text in row.texts(column)
        for item in items_in(text, {*catalogue.weapons, *catalogue.traits, UNARMED})
        if item.name != UNARMED
        and item.typed.casefold() not in BLANKS
        and (item.name in known[key] if item.name not in {None, *known[column]} else column == key)
    ]
    found = []
    for (place, column), item in listed:
        is_alone = sum(cell.place == place for cell, _ in listed) == 1
        if key == "traits" and not (item.name or item.ability) and _is_a_rule(item, is_alone, catalogue):
            name = kept_by_name(item.typed, catalogue)
            item = Item(item.typed, name, item.typed)
        found.append(item)
        if key == "traits" and item.ability:
            continue
        if key == "weapons" and row.column(key) and column.meaning != key:
            advice = "If a comma has moved it along, put the weapons in quotation marks."
            remarks.ask(place, f'"{shorten(item.typed)}" is a weapon among the traits. {advice}')
        if item.name is None:
            advice = f"Change the cell, or define it in a table of {key}, as the lab's template shows."
            if not any(other.name for cell, other in listed if cell.column == column):
                advice += f" If its column is about other things, {column.how_to_say(IGNORE)}."
            whole = f'In "{shorten(item.typed, 60)}": ' if item.aside else ""
            remarks.ask(place, f"{whole}{_unknown(item, key, known[key])} {advice}")
        elif item.aside and not _agrees(item, catalogue.weapons.get(item.name) if key == "weapons" else None):
            ours = _numbers(catalogue.weapons[item.name]) if key == "weapons" else "takes no such numbers"
            advice = f"Take out the brackets, or define your own in a table of {key}."
            remarks.ask(place, f'"{shorten(item.typed, 60)}": the {key[:-1]} {item.name} {ours}. {advice}')
        if item.count is not None:
            _remark_on_count(item, place, figures, remarks)
    return [item for item in found if item.name or (key == "traits" and item.ability)]


def _remark_on_count(item: Item, place: str, figures: int, remarks: Remarks) -> None:
    if (item.count or 0) < figures:
        advice = (
            "All the figures of a group are armed alike, so give the others a row of their own. "
            "If all have it, take out the count or give their number under Figures."
        )
        remarks.ask(place, f'"{shorten(item.typed)}" is not one for each of {figures} figures. {advice}')
    elif item.count != figures:
        remarks.note(place, f'"{shorten(item.typed)}" is read as one {item.name} for each figure.')


def _is_a_rule(item: Item, is_alone: bool, catalogue: Catalogue) -> bool:
    """Whether an unknown item is a new rule, and not a typo, a malformed ability or a qualifier."""
    words = plain(item.typed).split()
    may_limit = len(words) > _LONGEST_NAME or "only" in words or set(words[:1]) & {*_LIMITS.split()}
    if not item.typed[0].isalpha() or (may_limit and not is_alone):
        return False
    names = [*catalogue.weapons, *catalogue.traits, *(fold(kind.title) for kind in KINDS)]
    ours = [name for name in names if catalogue.traits.get(name) != TraitEntry(points=0)]
    if closest(item.bare, ours, 0.82):
        return False
    try:
        return not any(kind.read(plain(item.typed)) for kind in KINDS)
    except BadInput:
        return False


def _unknown(item: Item, key: str, known: Collection[str]) -> BadInput:
    if key == "weapons":
        return unknown_weapon(item.bare, known)
    try:
        for kind in KINDS:
            kind.read(plain(item.typed))
    except BadInput as unclear:
        return unclear if item.aside else BadInput(f'"{shorten(item.typed, 60)}": {unclear}')
    return unknown_trait(item.bare, known)


def _agrees(item: Item, weapon: WeaponEntry | None) -> bool:
    """Whether the item's brackets only repeat the weapon's own numbers."""

    def is_true(part: str) -> bool:
        if fold(part) in ("melee", "close", "close-combat"):
            return weapon is not None and weapon.range is None
        found = {key: re.fullmatch(pattern, part, re.IGNORECASE) for key, pattern in _STATED.items()}
        return any(
            said and int(said[said.lastindex or 1]) == getattr(weapon, key, None)
            for key, said in found.items()
        )

    return all(map(is_true, split_outside_brackets(item.aside, "[,;/]")))


def _numbers(weapon: WeaponEntry) -> str:
    reach = f'a range of {weapon.range:g}"' if weapon.range else "no range"
    return f"has {reach}, damage {weapon.damage}, accuracy {weapon.accuracy} and sweep {weapon.sweep}"
