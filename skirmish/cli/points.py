from typing import Annotated

from skirmish.cli.options import Columns, Json, RulesFile, argument, column_meanings, print_json


def points(
    file: Annotated[
        str, argument("FILE", "A spreadsheet, army list, force or scenario, or a shipped one's name.")
    ],
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Show each profile as it is understood, with its Colonial price item by item, and its fitted price.

    Example: skirmish points expedition
    """
    from skirmish.army.points import pay_words
    from skirmish.lab.inputs.listing import read_listing
    from skirmish.lab.results.report import understood
    from skirmish.reports import terminal
    from skirmish.rules.files import load_rules

    in_force = load_rules(rules)
    listing = read_listing(file, in_force, column_meanings(columns))
    rows = listing.rows(in_force)
    terminal.warn(listing.notes)
    if json:
        print_json(rows)
        return
    terminal.show_table(understood(rows, itemised=True), terminal.console())
    print(
        f"By the Colonial price, a group costs figures × sum ÷ {in_force.points.group_divisor}, rounded up."
    )
    print("The last three columns are for one figure. In a smaller group its fitted price is higher.")
    if any(row["beyond"] for row in rows):
        print("! is outside the range that the formula was fitted on, and errs high.")
    print(pay_words(in_force))
