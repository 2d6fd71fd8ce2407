"""One row as a weapon."""

import re
from typing import Any

from skirmish.army.abilities.least_range import LeastRange
from skirmish.army.ability import Ability
from skirmish.army.entries import WeaponEntry
from skirmish.army.lists import UNARMED, Catalogue
from skirmish.army.sheets.entries import cells_of, checked, dice_of
from skirmish.army.sheets.headings import YES
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row
from skirmish.army.sheets.special_rules import abilities_of, phrases_in
from skirmish.army.sheets.values import is_only_a_use, uses_in
from skirmish.files.errors import fold, shorten

# As in 6-48"
_BAND = re.compile(r'(?P<least>[\d.,]+) ?(?:"|”|″|in|cm)? ?(?:-|–|to) ?(?P<most>[\d.,]+(?P<unit>\D*))')
_STRENGTH = re.compile(r"(?i)(?:s|str|strength)(?: ?\+ ?(\d\d?))?")
_LONGEST_REACH = 3  # inches, that other games give to a blade or a pole
_LONGEST_HEADED_REACH = 6  # under a heading that says Reach
_BANDS = re.compile(r"\d[^\d/|;]*[/|;]\D*\d|\d\D*[-–]\D*\d+\D*[-–]\D*\d")  # 12/24, or 6-12-24
_MELEE = re.compile(r"(?i)\b(m[eê]l[eé]e|close[ -](combat|quarters)|cc|hth|h2h|hand[ -]to[ -]hand)\b")
_DENIED = re.compile(r"(?i)\b(no|not|cannot|never|useless)\b|n['’]t\b|\bnon-")


def weapon_of(
    row: Row, section: str, catalogue: Catalogue, remarks: Remarks
) -> tuple[WeaponEntry | None, list[str]]:
    """The weapon, and any of its rules that the game lacks. `section` is the title above the row."""
    band, lacking = _BAND.fullmatch(row.typed(row.column("range"))), list[str]()

    def abilities(key: str) -> list[Ability]:
        shoots = bool(data.get("range", True))
        least = row.number_in("range", band["least"] + band["unit"]) if band and shoots else None
        found, unknown = abilities_of(row, remarks, catalogue, shoots)
        lacking.extend(unknown)
        return [LeastRange(least), *found] if least else found

    def damage(key: str) -> int | None:
        if not (strength := _STRENGTH.fullmatch(row.text(key))):
            return row.whole(key)
        if data.get("range"):
            usual = 3 + int(strength[1] or 0)
            raise row.error_at(
                key,
                "only close combat adds Strength, but this weapon has a range. "
                f'For close combat, write "Melee" in {row.place("range")}. '
                f"Does it shoot? Write the whole number, such as {usual}.",
            )
        return int(strength[1] or 0)

    if fold(row.typed(row.column("name"))) == UNARMED:
        remarks.ask(row.place("name"), f'"{UNARMED}" is built in.')
    data: dict[str, Any] = cells_of(lambda _: _range(row, section, band), ("range",), remarks)
    data |= cells_of(damage, ("damage",), remarks) | cells_of(row.whole, ("accuracy", "sweep"), remarks)
    data |= cells_of(lambda key: row.whole(key) or 0, ("points",), remarks)
    data |= cells_of(lambda key: row.text(key) or None, ("look",), remarks) | dice_of(row, remarks)
    data |= cells_of(abilities, ("abilities",), remarks)
    return checked(WeaponEntry, row, data, remarks), lacking


def _range(row: Row, section: str, band: re.Match[str] | None) -> float | None:
    """The range in inches, or None for a close-combat weapon, whose reach is ignored."""
    typed, name = row.text("range"), row.column("name")
    keywords = [each for _, text in row.texts("traits") for each in phrases_in(text) if is_only_a_use(each)]
    mentions = _mentions_of_melee(row)
    keywords += [phrase for _, phrase in mentions if is_only_a_use(phrase, or_with_only=True)]
    own = uses_in(" ".join([typed, row.text("kind"), *keywords]))
    around = (uses_in(text) for text in (name.heading if name else "", section, row.table.grid.tab))
    uses = own or next((each for each in around if len(each) == 1), set())
    if _BANDS.search(typed):
        advice = "A weapon has one, so write only the longest."
        raise row.error_at("range", f'"{shorten(typed)}" gives several ranges. {advice}')
    if uses_in(typed) == {"close"}:
        number = re.search(r'\d[\d.,]* ?(?:"|[cm]m)?', typed)  # as in Melee (1")
        inches = row.number_in("range", number[0]) if number else None
    else:
        inches = None if len(uses) > 1 else row.number_in("range", band["most"] if band else None)
    if len(uses) > 1 or (uses == {"close"} and inches and inches > _LONGEST_REACH):
        advice = (
            'If it is only for close combat, write "Melee" here. '
            "If it is for both, give it a row for each, under two names."
        )
        raise row.error_at("range", f"it seems to be both for close combat and for shooting. {advice}")
    if uses == {"close"}:
        return None
    if not inches and (uses or (not row.column("range") and row.table.has_distances)):
        raise row.error_at("range", 'it has no Range. Give it one in inches, or "Melee", under that heading.')
    advice = 'Write "Melee" here or, for a shot, add a column of Type that says "Ranged".'
    if inches and mentions and not uses:
        cell = row.table.grid.cell(row.number, mentions[0][0])
        raise row.error_at("range", f"it has a range, but {cell} speaks of close combat. {advice}")
    is_headed_reach = (column := row.column("range")) and "reach" in column.heading.casefold()
    if inches and inches <= (_LONGEST_HEADED_REACH if is_headed_reach else _LONGEST_REACH) and not uses:
        raise row.error_at("range", f"{typed} could be a reach in close combat, or a shot's range. {advice}")
    return inches or None


def _mentions_of_melee(row: Row) -> list[tuple[int, str]]:
    """The column number and text of each mention of close combat, including a tick under Melee."""
    cells = [(column, row.typed(column)) for column in row.columns if not column.excluded]
    return [
        (column.number, phrase)
        for column, cell in cells
        for phrase in phrases_in(column.heading.strip("?") if cell.casefold() in YES else cell)
        if _MELEE.search(phrase) and not _DENIED.search(phrase)
    ]
