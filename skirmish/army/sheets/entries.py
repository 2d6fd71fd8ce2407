"""One row as a weapon, a trait or a profile."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from skirmish.army.abilities import ability_called
from skirmish.army.abilities.crew import Crew
from skirmish.army.abilities.least_range import LeastRange
from skirmish.army.abilities.mounted import Mounted
from skirmish.army.ability import Ability
from skirmish.army.entries import ProfileEntry, TraitEntry, WeaponEntry
from skirmish.army.lists import UNARMED, Catalogue
from skirmish.army.phrases import split_outside_brackets
from skirmish.army.sheets.gear import gear_of
from skirmish.army.sheets.headings import ATTRIBUTES, IGNORE, PRICES, TITLES
from skirmish.army.sheets.names import LONGEST_NAME, Named
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row
from skirmish.army.sheets.special_rules import abilities_of, for_friends, note_if_for_others
from skirmish.army.sheets.values import arm_in, kind_in
from skirmish.files.errors import fold, shorten
from skirmish.files.models import Model, complaint_about
from skirmish.ruleset import Rules

_COUNTED = re.compile(r"\d\d? +\D+(s|men)$")  # as in 10 Spearmen, or the 9 Lancers
_BAND = re.compile(
    r'(?P<least>[\d.,]+) ?(?:"|”|″|in|cm)? ?(?:-|–|to) ?(?P<most>[\d.,]+(?P<unit>\D*))'
)  # as in 6-48"
_STRENGTH = re.compile(r"(?i)(?:s|str|strength)(?: ?\+ ?(\d\d?))?")
_WIDEST_BASE = 6  # inches


def _cells(read: Callable[[str], Any], keys: tuple[str, ...], remarks: Remarks) -> dict[str, Any]:
    """A cell in doubt is left out."""
    cells = {}
    for key in keys:
        with remarks.going_on():
            cells[key] = read(key)
    return cells


def _checked(model: type[Model], row: Row, data: dict[str, Any], remarks: Remarks) -> Model | None:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        for fault in error.errors():
            key = str(next(iter(fault["loc"]), "name"))
            if fault["type"] != "missing":
                remarks.ask(row.place(key), complaint_about(fault, data))
            elif key in data and (row.column(key) or key not in ATTRIBUTES):  # or it has been asked already
                remarks.ask(row.place(key), f"{TITLES[row.table.block].get(key, key)} is missing.")
        return None


def weapon_of(row: Row, remarks: Remarks) -> WeaponEntry | None:
    typed = row.typed(row.column("range"))
    close, band = fold(typed) in ("melee", "close", "close-combat", "contact"), _BAND.fullmatch(typed)

    def reach(key: str) -> float | None:
        return None if close else row.number_in(key, band["most"] if band else None) or None

    def least(key: str) -> list[Ability]:
        if not band or not (inches := row.number_in("range", band["least"] + band["unit"])):
            return []
        return [LeastRange(inches)]

    def damage(key: str) -> int | None:
        if not (strength := _STRENGTH.fullmatch(row.text(key))):
            return row.whole(key)
        if data.get("range"):
            usual = 3 + int(strength[1] or 0)
            raise row.doubt(
                key, f"a shot's damage has no Strength in it. Write the whole number, such as {usual}."
            )
        return int(strength[1] or 0)

    if fold(row.typed(row.column("name"))) == UNARMED:
        remarks.ask(row.place("name"), f'"{UNARMED}" is built in.')
    data = _cells(reach, ("range",), remarks)
    data |= _cells(damage, ("damage",), remarks) | _cells(row.whole, ("accuracy", "sweep", "points"), remarks)
    data |= _cells(lambda key: row.text(key) or None, ("look",), remarks) | _dice(row, remarks)
    shoots = bool(data.get("range", True))
    data |= _cells(lambda key: least(key) + abilities_of(row, remarks, shoots), ("abilities",), remarks)
    return _checked(WeaponEntry, row, data, remarks)


def trait_of(row: Row, remarks: Remarks) -> TraitEntry | None:
    dice = _dice(row, remarks)

    def abilities(key: str) -> list[Ability]:
        said = dice.copy()
        dice.clear()  # if they are in doubt, that is asked once
        given = for_friends(row, said["roll"] or "", said.get("dice"), row.text("when"), remarks)
        dice.update({} if given else said)
        return [*filter(None, [given]), *abilities_of(row, remarks)]

    data = _cells(row.whole, ("points",), remarks) | _cells(abilities, ("abilities",), remarks)
    if entry := _checked(TraitEntry, row, data | dice | _notes(row, remarks), remarks):
        note_if_for_others(row, entry, remarks)
    return entry


def _dice(row: Row, remarks: Remarks) -> dict[str, Any]:
    data = _cells(row.whole, ("dice",), remarks) | _cells(row.text, ("roll", "when"), remarks)
    return data | {
        "roll": data.get("roll") or None,
        "when": split_outside_brackets(data.get("when", ""), "[,;\n]"),
    }


def _notes(row: Row, remarks: Remarks) -> dict[str, Any]:
    return _cells(lambda key: " ".join(text for _, text in row.texts(key))[:2000], ("about",), remarks)


def price_column(row: Row) -> str:
    return next((key for key in PRICES if row.column(key) and row.typed(row.column(key))), "points")


def profile_of(
    named: Named, catalogue: Catalogue, states_vit: bool, rules: Rules, remarks: Remarks
) -> tuple[ProfileEntry | None, int | None]:
    """With the number of figures in its unit, if the row gives one. Its price is as it is typed."""
    row = named.row
    numbers = _cells(row.whole, (*ATTRIBUTES, "vit", "ini", "figures"), remarks)
    vit, ini, stated = (numbers.pop(key, None) for key in ("vit", "ini", "figures"))
    figures = named.size if stated is None else stated
    if named.size not in (None, figures):
        remarks.ask(row.place("figures"), f"its name says {named.size} figures, and this says {figures}.")
    kind = _kind(row, vit, figures, states_vit, remarks)
    if kind not in (None, "character") and vit and vit > 1:
        remarks.ask(row.place("vit"), "a group has no Vit. Leave this empty, or make it a character.")
    if (
        not figures
        and _COUNTED.match(named.name)
        and not (kind == "character" and row.typed(row.column("kind")))
    ):
        advice = 'write it as in "10x Levy". If not, give its Kind and Figures.'
        say = remarks.ask if kind == "character" else remarks.note
        say(row.place("name"), f"if the number counts its figures, {advice}")
    most = max(1, rules.forces.most_characters if kind == "character" else rules.groups.largest)
    if kind and figures is not None and not 1 <= figures <= most:
        what = "characters" if kind == "character" else "figures"
        remarks.ask(row.place("figures"), f"the number of {what} must be from 1 to {most}, not {figures}.")
    gear = _cells(lambda key: gear_of(row, key, catalogue, figures, remarks), ("weapons", "traits"), remarks)
    arm = arm_in(row.typed(row.column("kind")))[0]
    spelt_out = [item.ability for item in gear.get("traits", ()) if item.ability]
    listed = [item.ability or ability_called(item.name or "") for item in gear.get("traits", ())]
    crew = next((ability for ability in listed if isinstance(ability, Crew)), None)
    if kind not in (None, "character") and figures and crew and figures < crew.men:
        remarks.note(
            row.place("figures"), f"a group's figures are its crew, so it starts {crew.men - figures} short."
        )
    if arm == "artillery" and kind != "character" and figures and figures > 1 and not crew:
        spelt_out.append(Crew(figures))
        remarks.note(row.place("figures"), "its figures are taken to be the crew of one gun.")
    data = {
        **numbers,
        **{key: [item.name for item in items if item.name] for key, items in gear.items()},
        "abilities": [*spelt_out, Mounted()] if arm == "cavalry" else spelt_out,
        "faction": named.faction[:LONGEST_NAME] or None,
        **_cells(lambda _: row.number_in(price_column(row)), ("points",), remarks),
        **_cells(lambda _: _base(row), ("base",), remarks),
        **_cells(lambda key: row.text(key) or ("heavy" if arm == "artillery" else None), ("slot",), remarks),
        **_cells(lambda key: row.text(key) or None, ("look",), remarks),
        **_notes(row, remarks),
        "name": named.name[:LONGEST_NAME],
        "kind": kind or "character",
        "vit": (vit or None) if kind == "character" else None,
    }
    entry = _checked(ProfileEntry, row, data, remarks)
    if entry and ini not in (None, entry.ag + entry.m):
        remarks.note(row.place("ini"), f"Ini is always Ag + M, so {entry.ag + entry.m} is used, not {ini}.")
    return entry, figures


def _base(row: Row) -> float | None:
    base = row.number_in("base")
    if base and base > _WIDEST_BASE and re.fullmatch(r"[\d.,]+", row.text("base")):
        advice = f'For millimetres, write "{base:g}mm" or head it "Base (mm)".'
        raise row.doubt("base", f'a base is at most {_WIDEST_BASE}" across. {advice}')
    return base


def _kind(row: Row, vit: int | None, figures: int | None, states_vit: bool, remarks: Remarks) -> str | None:
    column = row.column("kind")
    arm, typed = arm_in(row.typed(column))
    kind, place = kind_in(typed), row.place("kind" if column else "vit")
    if column and typed and not kind:
        advice = (
            f"Write character, regular or irregular or, to pass over its column, {column.how_to_say(IGNORE)}."
        )
        remarks.ask(place, f'"{shorten(row.typed(column))}" is not a kind. {advice}')
        return None
    if not kind and ((vit and vit > 1) or (arm == "artillery" and (figures or 1) == 1)):
        return "character"
    if kind in (None, "group") and row.section_kind in ("regular", "irregular"):
        return row.section_kind
    kind = kind or row.section_kind
    if not kind and (arm or (states_vit and not vit) or (figures or 1) > 1):
        kind = "group"
    if kind == "group":
        remarks.note(place, 'it is taken to be a group of regulars. If not, put "irregular" under Kind.')
        return "regular"
    if not kind and not figures:
        remarks.note(place, "it has no Kind, so it is taken to be a character.")
    return kind or "character"
