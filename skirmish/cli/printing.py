"""Pages for a real table."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli.options import (
    Columns,
    Json,
    RulesFile,
    Seed,
    argument,
    column_meanings,
    option,
    print_json,
    scenario_called,
    tell,
)
from skirmish.files.errors import BadInput, fold, within
from skirmish.files.folders import file_name
from skirmish.rules.files import load_rules

printing = typer.Typer(rich_markup_mode=None, no_args_is_help=True)
Out = Annotated[Path | None, option("FILE", "The page to write. Usually named for its subject.")]
Record = Annotated[str, argument("RECORD", "A saved battle or replay, by its path or its name.")]


@printing.callback()
def _printing() -> None:
    """Write a page to open in a browser and print: a roster, the rules, a set-up sheet or a battle report.

    Example: skirmish print setup jungle-ambush
    """


def _write(out: Path | None, title: str, page: Callable[[], str], json: bool) -> None:
    from skirmish.files.writing import check_writable, write_with_backup

    check_writable(path := out or Path(f"{file_name(title)}.html"))
    write_with_backup(path, page())
    print_json({"file": str(path)}) if json else print(f"Wrote {path}.")


@printing.command()
def roster(
    force: Annotated[
        str, argument("FORCE", "A force file or a spreadsheet, or the name of yours or a shipped force.")
    ],
    out: Out = None,
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """A force's unit cards.

    Example: skirmish print roster expedition
    """
    from skirmish.army.looks import UNPAINTED
    from skirmish.lab.inputs.listing import read_force
    from skirmish.reports import terminal
    from skirmish.reports.roster import roster_page

    in_force = load_rules(rules)
    units, listing = read_force(force, in_force, column_meanings(columns))
    terminal.warn(listing.notes)
    budget, paint = getattr(listing.file, "budget", None), getattr(listing.file, "paint", UNPAINTED)
    _write(
        out, f"{listing.name} roster", lambda: roster_page(listing.name, units, in_force, budget, paint), json
    )


@printing.command("rules")
def reference(out: Out = None, rules: RulesFile = None, json: Json = False) -> None:
    """The rules on one page, with the numbers in force.

    Example: skirmish print rules --rules ours.toml
    """
    from skirmish.reports.reference import reference_page

    in_force = load_rules(rules)
    _write(out, f"{in_force.name} rules", lambda: reference_page(in_force), json)


@printing.command()
def setup(
    file: Annotated[str, argument("FILE", "A scenario or an encounter, or a shipped one's name.")],
    seed: Seed = None,
    out: Out = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """The map, deployment and both sides' cards. An encounter's table comes from the seed.

    Example: skirmish print setup forest-ambush --seed 3
    """
    from skirmish.bridge.encounter import read_encounter, sample_encounters
    from skirmish.bridge.printed import as_printed, printed_rules, printed_seed, remember_table
    from skirmish.dice.streams import fresh_seed
    from skirmish.reports.setup_sheet import setup_page

    in_force = load_rules(rules)
    if is_encounter := file.lower().endswith(".json") or fold(file) in sample_encounters():
        encounter = read_encounter(file)
        seed = printed_seed(encounter, otherwise=fresh_seed()) if seed is None else seed
        in_force = in_force if rules else printed_rules(encounter, seed, otherwise=in_force)
        with within(file):
            scenario = as_printed(encounter, in_force, seed, Path(file).parent)
        try:
            remember_table(encounter, seed, scenario)
        except BadInput as error:
            tell(f"{error} To get this table again, give --seed {seed}.")
    else:
        scenario = scenario_called(file, rules)
    _write(out, f"{scenario.terms.name} set-up", lambda: setup_page(scenario, is_encounter), json)


@printing.command()
def report(record: Record, out: Out = None, json: Json = False) -> None:
    """A battle's story, with a map for each round.

    Example: skirmish print report battle.json
    """
    from skirmish.battle.records.accounts import read_account
    from skirmish.reports.battle_report import report_page
    from skirmish.ui.matches.slots import find_record

    account = read_account(find_record(record))
    _write(out, f"{account.terms.name} report", lambda: report_page(account), json)
