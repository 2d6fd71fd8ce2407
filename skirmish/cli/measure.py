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
    """Lay a tape measure along a line, ignoring figures: its length, its AP, and sight from end to end.

    Example: skirmish measure mirror 4,25 20,25
    """
    from skirmish.rules.files import load_rules
    from skirmish.scenario.building import build
    from skirmish.scenario.file import find_scenario, read_scenario
    from skirmish.table.paths import length
    from skirmish.table.table import table_for

    path, in_force = find_scenario(scenario), load_rules(rules)
    file = read_scenario(path)
    with within(path):  # a table with nobody on it yet can be measured too
        has_units = any(side.units for side in file.sides)
        layout = build(file, in_force, path).terms.layout if has_units else file.layout()
    if len(points) < 2:
        raise BadInput("a line needs at least two points, as in 4,25 20,25.")
    line, table = tuple(_point(text, layout) for text in points), table_for(layout, in_force)
    inches, ap, sight = length(line), table.tape_cost(line), table.sees(line[0], line[-1])
    if json:
        print_json(
            {"inches": round(inches, 6), "ap": round(ap, 6) if ap < math.inf else None, "sight": sight}
        )
    else:
        cost = f"{format_number(ap)} AP" if ap < math.inf else "impassable"
        seen = "in" if sight else "out of"
        print(f'{format_number(inches)}", {cost}. The ends are {seen} sight of each other.')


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
