import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from skirmish.cli.options import Columns, Json, RulesFile, argument, column_meanings, print_json
from skirmish.files import models
from skirmish.files.errors import BadInput, fold, printable, within
from skirmish.files.reading import LARGEST_RECORD, is_json, read_json, read_toml
from skirmish.rules.files import load_rules, stated_base
from skirmish.rules.ruleset import Rules
from skirmish.wording import counted

if TYPE_CHECKING:
    from skirmish.army.lists import ListFile


def check(
    file: Annotated[str, argument("FILE", "A file of ours, or a shipped scenario's name.")],
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Check a scenario, army list, spreadsheet, force, rules, tables, encounter, outcome or saved game.

    Example: skirmish check my-scenario.toml
    """
    from skirmish.files.spreadsheets import is_spreadsheet

    if not os.path.isfile(path := Path(file)):
        from skirmish.scenario.file import find_scenario  # slow, since it imports the engine

        path = find_scenario(file)
    in_force = load_rules(rules)
    if is_spreadsheet(path):
        from skirmish.army.sheets import read_sheet

        sheet = read_sheet(path, in_force, column_meanings(columns))
        kind, notes = "sheet of profiles", [f"Profiles: {len(sheet.rows)}.", *sheet.notes]
    elif columns:
        raise BadInput(f"{path}: --column is for a spreadsheet, and this is not one.")
    elif is_json(path, LARGEST_RECORD):
        kind, notes = _check_json(path, read_json(path, LARGEST_RECORD), in_force)
    else:
        kind, notes = _check_toml(path, read_toml(path), in_force)
    notes = [note for note in notes if note]
    if json:
        print_json({"file": str(path), "ok": True, "kind": kind, "notes": notes})
    else:
        print(printable("\n  ".join([f"{path}: a sound {kind}.", *notes])))


def _warnings(path: Path, file: "ListFile", rules: Rules) -> list[str]:
    from skirmish.army.borrowing import notes_on

    return [f"Warning: {note}" for note in notes_on(file, path.parent, rules)]


def _check_scenario(path: Path, data: dict[str, Any], rules: Rules) -> list[str]:
    from skirmish.army.points import paid_notice
    from skirmish.scenario.building import build
    from skirmish.scenario.file import ScenarioFile
    from skirmish.scenario.problems import doubts_about

    with within(path):
        scenario = build(file := models.check(ScenarioFile, data), rules, path)
    notes = []
    for index, side in enumerate(scenario.terms.sides):
        units = [unit.roster for unit in scenario.units if unit.side == index and not unit.roster.decoy]
        figures, points = sum(unit.figures for unit in units), sum(unit.points for unit in units)
        notes.append(
            f"{side.name}: {counted(len(units), 'unit')}, {counted(figures, 'figure')}, {points} points."
        )
    return [
        *notes,
        paid_notice((unit.profile for unit in scenario.units), scenario.terms.rules),
        *(f"Warning: {doubt}" for doubt in doubts_about(scenario)),
        *_warnings(path, file, rules),
    ]


def _check_toml(path: Path, data: dict[str, Any], rules: Rules) -> tuple[str, list[str]]:
    keys = {fold(key): value for key, value in data.items()}
    if keys.keys() & {"sides", "side", "table", "objectives"} or isinstance(keys.get("terrain"), list):
        return "scenario", _check_scenario(path, data, rules)

    from skirmish.army.borrowing import catalogue_for
    from skirmish.army.forces import ForceFile, broken_limits, load_force, over_budget
    from skirmish.army.lists import ListFile
    from skirmish.army.points import paid_notice, refit_notice
    from skirmish.expedition.tables import load_tables

    if _is_of_the_expedition(keys, rules):
        return "file of expedition tables", [f"Results will name it: {load_tables(path).name}."]
    if keys.keys() & {"units", "unit"}:
        force = load_force(path, rules)
        if faults := broken_limits(force, rules.forces):
            raise BadInput(f"{path}: the force is outside the limits: {'; '.join(faults)}.")
        force_file = models.check(ForceFile, data)
        over = [f"Warning: {words}"] if (words := over_budget(force, force_file.budget, rules)) else []
        notice = paid_notice((unit.profile for unit in force), rules)
        total = f"{sum(unit.points for unit in force)} points."
        return "force", [total, notice, *over, *_warnings(path, force_file, rules)]
    traits = keys.get("traits")  # a rules file has this heading too, but with numbers under it
    defines_traits = isinstance(traits, dict) and any(isinstance(trait, dict) for trait in traits.values())
    if keys.keys() & {"profiles", "profile", "weapons", "weapon"} or defines_traits:
        with within(path):
            catalogue_for(file := models.check(ListFile, data), path.parent, rules)
        return "army list", _warnings(path, file, rules)
    return "rules file", [
        f"Results will name it: {load_rules(path).name}.",
        f"A key that it leaves out is as in the set {stated_base(path)}.",
        refit_notice(load_rules(path)),
    ]


def _is_of_the_expedition(keys: dict[str, Any], rules: Rules) -> bool:
    """Battle rules share some headings and keys with its tables, so the better fit decides."""
    from skirmish.expedition.tables import standard_tables

    def fit(ours: object, theirs: object) -> int:
        if not isinstance(ours, dict) or not isinstance(theirs, dict):
            return 0
        return sum(1 + fit(ours[fold(key)], value) for key, value in theirs.items() if fold(key) in ours)

    return "base" not in keys and fit(standard_tables().model_dump(), keys) > fit(rules.model_dump(), keys)


def _check_json(path: Path, data: dict[str, Any], rules: Rules) -> tuple[str, list[str]]:
    from skirmish.battle.records import accounts, saves
    from skirmish.bridge import muster, outcome, parties, party_book
    from skirmish.bridge.encounter import check_encounter
    from skirmish.expedition import audit, saving
    from skirmish.expedition.state import date

    with within(path):
        if data.get("format") == saves.FORMAT:
            view = accounts.account_in(data).seat.view()
            return "saved battle", [f"{view.terms.name}, round {view.round}.", f"Rules: {view.rules.name}."]
        if data.get("format") == saving.FORMAT:
            game = saving.restore(data)
            if faults := audit.faults(game):
                raise BadInput(faults[0])
            players = [f"{p.explorer.name}, {date(p.month)}." for p in game.state.players]
            return "saved expedition", [*players, f"Rules: {game.rules['name']}."]
        if data.get("format") == outcome.FORMAT:
            outcome.read_outcome(data)
            return "outcome", []
        if data.get("format") == parties.FORMAT:
            book = models.check(party_book.PartyBook, data)
            return "book of parties", [party.name for party in book.parties]
        encounter = check_encounter(data)
        muster.opposition(encounter, rules, path.parent)  # it may name a force
        return "encounter", [f"{len(encounter.people())} followers."]
