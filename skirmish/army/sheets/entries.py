"""One row as a trait or a profile."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from skirmish.army.abilities import ability_called
from skirmish.army.abilities.crew import Crew
from skirmish.army.abilities.mounted import Mounted
from skirmish.army.ability import Ability
from skirmish.army.entries import ProfileEntry, TraitEntry
from skirmish.army.formula.terms import USUAL_GROUP
from skirmish.army.lists import Catalogue
from skirmish.army.phrases import split_outside_brackets
from skirmish.army.sheets import special_rules
from skirmish.army.sheets.gear import gear_of
from skirmish.army.sheets.headings import ATTRIBUTES, PRICES, TITLES
from skirmish.army.sheets.names import COUNTED, LONGEST_NAME, PRICED, NamedRow, other_count
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row
from skirmish.army.sheets.sorts import arm_of, kind_of
from skirmish.files.errors import fold
from skirmish.files.models import Model, complaint_about
from skirmish.rules.ruleset import Rules

_WIDEST_BASE = 6  # inches


def cells_of(read: Callable[[str], Any], keys: tuple[str, ...], remarks: Remarks) -> dict[str, Any]:
    """Reads each key's cell. An invalid cell is reported and left out."""
    cells = {}
    for key in keys:
        with remarks.collecting():
            cells[key] = read(key)
    return cells


def checked(model: type[Model], row: Row, data: dict[str, Any], remarks: Remarks) -> Model | None:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        for fault in error.errors():
            key = str(next(iter(fault["loc"]), "name"))
            if fault["type"] != "missing":
                remarks.ask(row.place(key), complaint_about(fault, data))
            elif key in data and (row.column(key) or key not in ATTRIBUTES):  # else already reported
                remarks.ask(row.place(key), f"{TITLES[row.table.block].get(key, key)} is missing.")
        return None


def trait_of(row: Row, catalogue: Catalogue, remarks: Remarks) -> TraitEntry | None:
    dice, notes = dice_of(row, remarks), _notes(row, remarks)
    name, text = row.typed(row.column("name")), notes.get("about", "")
    is_only_text = not (dice["roll"] or dice.get("dice") or row.typed(row.column("traits")))

    def abilities(key: str) -> list[Ability]:
        if is_only_text:
            return special_rules.abilities_in_words(name, text)
        said = dice.copy()
        dice.clear()  # so that an error in the dice is reported only once
        given = special_rules.for_friends(
            row, said["roll"] or "", said.get("dice"), row.text("when"), remarks
        )
        dice.update({} if given else said)
        found, lacking = special_rules.abilities_of(row, remarks, catalogue)
        notes["about"] = " ".join([text, *lacking]).strip()[:2000]
        return [*filter(None, [given]), *found]

    data = cells_of(row.whole, ("points",), remarks) | cells_of(abilities, ("abilities",), remarks)
    if data.get("points") is None:
        ours = catalogue.traits.get(fold(name))
        if ours and is_only_text and not data.get("abilities"):
            remarks.note(row.place("name"), "the game has a rule of this name, and that is the one used.")
            return ours
        data["points"] = sum(ability.points for ability in data.get("abilities", ()))
    if entry := checked(TraitEntry, row, data | dice | notes, remarks):
        special_rules.note_if_for_others(row, entry, remarks)
    return entry


def dice_of(row: Row, remarks: Remarks) -> dict[str, Any]:
    data = cells_of(row.whole, ("dice",), remarks) | cells_of(row.text, ("roll", "when"), remarks)
    when = split_outside_brackets(data.get("when", ""), "[,;\n]")
    return data | {"roll": data.get("roll") or None, "when": when}


def _notes(row: Row, remarks: Remarks) -> dict[str, Any]:
    return cells_of(lambda key: " ".join(text for _, text in row.texts(key))[:2000], ("about",), remarks)


def price_column(row: Row) -> str:
    return next((key for key in PRICES if row.column(key) and row.typed(row.column(key))), "points")


def profile_of(
    named: NamedRow, catalogue: Catalogue, states_vit: bool, rules: Rules, remarks: Remarks
) -> tuple[ProfileEntry | None, int | None]:
    """The row's profile and its number of figures, if given. The price is left as typed."""
    row = named.row
    numbers = cells_of(row.whole, (*ATTRIBUTES, "vit", "ini", "figures"), remarks)
    vit, ini, stated = (numbers.pop(key, None) for key in ("vit", "ini", "figures"))
    figures = named.size if stated is None else stated
    if stated is not None and (other := other_count(named, stated)) is not None:
        advice = "Give the figures of one unit here, and take the number out of the name."
        remarks.ask(row.place("figures"), f"its name says {other} figures, and this says {stated}. {advice}")
    arm = arm_of(row, remarks)
    kind = kind_of(row, arm, vit, figures, states_vit, remarks)
    if kind not in (None, "character") and vit and vit > 1:
        remarks.ask(row.place("vit"), "a group has no Vit. Leave this empty, or make it a character.")
    is_said_to_be_one = kind == "character" and row.typed(row.column("kind"))
    if not figures and COUNTED.search(named.name) and not is_said_to_be_one:
        advice = 'write it as in "10x Levy". If not, give its Kind and Figures.'
        remarks.ask(row.place("name"), f"if the number counts its figures, {advice}")
    if PRICED.search(named.name) and not row.typed(row.column(price_column(row))):
        remarks.ask(row.place("name"), "its name holds a price. Move that to a column of Points.")
    most = max(1, rules.forces.most_characters if kind == "character" else rules.groups.largest)
    if kind and figures is not None and not 1 <= figures <= most:
        what = "characters" if kind == "character" else "figures"
        remarks.ask(row.place("figures"), f"the number of {what} must be from 1 to {most}, not {figures}.")
    fielded = figures or (1 if kind in (None, "character") else min(USUAL_GROUP, rules.groups.largest))
    gear = cells_of(
        lambda key: gear_of(row, key, catalogue, fielded, remarks), ("weapons", "traits"), remarks
    )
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
        **cells_of(lambda _: _price(row), ("points",), remarks),
        **cells_of(lambda _: _base(row), ("base",), remarks),
        **cells_of(
            lambda key: row.text(key) or ("heavy" if arm == "artillery" else None), ("slot",), remarks
        ),
        **cells_of(lambda key: row.text(key) or None, ("look",), remarks),
        **_notes(row, remarks),
        "name": named.name[:LONGEST_NAME],
        "kind": kind or "character",
        "vit": (vit or None) if kind == "character" else None,
    }
    entry = checked(ProfileEntry, row, data, remarks)
    if entry and ini not in (None, entry.ag + entry.m):
        remarks.note(row.place("ini"), f"Ini is always Ag + M, so {entry.ag + entry.m} is used, not {ini}.")
    return entry, figures


def _price(row: Row) -> float | None:
    if (price := row.number_in(price_column(row))) == 0:
        raise row.error_at(
            price_column(row), "a price of 0 cannot be tested. Give one, or leave it empty for ours."
        )
    return price


def _base(row: Row) -> float | None:
    base = row.number_in("base")
    if base and base > _WIDEST_BASE and re.fullmatch(r"[\d.,]+", row.text("base")):
        advice = f'For millimetres, write "{base:g}mm" or head it "Base (mm)".'
        raise row.error_at("base", f'a base is at most {_WIDEST_BASE}" across. {advice}')
    return base
