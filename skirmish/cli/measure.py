import math
from typing import Annotated

from skirmish.cli.options import Json, RulesFile, ScenarioName, argument, print_json
from skirmish.files.errors import BadInput, shorten, within
from skirmish.table.layout import Layout, Point
from skirmish.wording import format_number


def measure(
    scenario: ScenarioName,
    points: Annotated[list[str], argument("X,Y X,Y…", "Inches east and north.")],
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Lay a tape measure along a line, ignoring figures: its length, AP, levels, and sight from end to end.

    Example: skirmish measure mirror 4,25 20,25
    """
    from skirmish.play.tape import read_tape
    from skirmish.rules.files import load_rules
    from skirmish.scenario.building import build
    from skirmish.scenario.file import find_scenario, read_scenario
    from skirmish.table.table import table_for

    path, in_force = find_scenario(scenario), load_rules(rules)
    file = read_scenario(path)
    with within(path):  # a table with nobody on it yet can be measured too
        has_units = any(side.units for side in file.sides)
        layout = build(file, in_force, path).terms.layout if has_units else file.layout()
    if len(points) < 2:
        raise BadInput("a line needs at least two points, as in 4,25 20,25.")
    tape = read_tape(table_for(layout, in_force), in_force, tuple(_point(text, layout) for text in points))
    if json:
        ap = round(tape.ap, 6) if tape.ap < math.inf else None
        basics = {"inches": round(tape.inches, 6), "ap": ap, "sight": tape.blocked_by is None}
        print_json(basics | {"levels": tape.levels, "climb_ap": tape.climb_ap, "blocked_by": tape.blocked_by})
    else:
        cost = f"{format_number(tape.ap)} AP{tape.climbing}" if tape.ap < math.inf else "impassable"
        levels = f" It runs {tape.heights}." if tape.heights else ""
        seen = (
            f"out of sight of each other: {tape.why_unseen}" if tape.blocked_by else "in sight of each other"
        )
        print(f'{format_number(tape.inches)}", {cost}.{levels} The ends are {seen}.')


def _point(text: str, layout: Layout) -> Point:
    try:
        x, y = (float(part) for part in text.strip("()[] ").split(","))
    except ValueError:
        raise BadInput(f'"{shorten(text)}" is not a point. Write X,Y with no space, as in 12,4.5.') from None
    if not math.isfinite(x + y):
        raise BadInput(f'the point "{shorten(text)}" must be two finite numbers.')
    if not (0 <= x <= layout.width and 0 <= y <= layout.depth):
        raise BadInput(
            f'the point {shorten(text)} is off the table, which is {layout.width:g}" by {layout.depth:g}".'
        )
    return (x, y)
