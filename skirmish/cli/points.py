from typing import Annotated

import typer

from skirmish.cli.options import Columns, Json, RulesFile, column_meanings, print_json


def points(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A spreadsheet, army list, force or scenario, or a shipped one's name."
        ),
    ],
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Show each profile as it is understood, with its price item by item.

    Example: skirmish points expedition
    """
    from skirmish.lab.inputs.listing import priced, read_listing
    from skirmish.lab.results.report import understood
    from skirmish.reports import terminal
    from skirmish.rules_files import load_rules

    in_force = load_rules(rules)
    listing = read_listing(file, in_force, column_meanings(columns))
    rows = [priced(profile, in_force) for profile in listing.profiles.values()]
    terminal.warn(listing.notes)
    if json:
        print_json(rows)
        return
    terminal.show_table(understood(rows, itemised=True), terminal.console())
    print(f"By our formula, a group costs figures × sum ÷ {in_force.points.group_divisor}, rounded up.")
