"""The terrain for a real table: a list with measurements, and a map in lines, which spares ink."""

from collections.abc import Iterator

import shapely

from skirmish.battle.engine.terms import Terms
from skirmish.reports.document import TextTable
from skirmish.reports.maps import BattleMap, Shape
from skirmish.rules.ruleset import Going, Rules
from skirmish.table.buildings import DOOR_WIDTH
from skirmish.table.landmarks import how_to_lay, inches, landmarks
from skirmish.table.outlines import corners_of
from skirmish.wording import capitalised

_INK = "#2b2118"
_NAMED = 2.0  # square inches, for a piece to be named on the map
_KEY: dict[Going, str] = {
    "soft": "dots are soft cover",
    "hard": "slanting lines are hard cover",
    "water": "waves are water",
    "solid": "crossed lines cannot be entered or seen through",
    "hill": "a black broken line is the top of a hill, with its level by ▲",
    "building": "a heavy line is a building's wall, and a ring on it a door",
}


def _effect(rules: Rules, going: Going) -> str:
    cost, cover = rules.movement, rules.shooting
    return {
        "soft": f"Soft cover: {cost.soft:g} AP an inch, +{cover.soft_cover} to defend",
        "hard": f"Hard cover: {cost.hard:g} AP an inch, +{cover.hard_cover} to defend",
        "building": f'Hard cover inside; doors {DOOR_WIDTH:g}" wide',
        "water": "Canoes only",
        "ford": f"{cost.ford:g} AP an inch",
        "solid": "Impassable, and blocks sight",
        "hill": f"{rules.hills.climb:g} AP more for each level climbed",
    }.get(going, f"Open: {cost.open:g} AP an inch")


def scenery_table(terms: Terms) -> TextTable | None:
    layout, rows = terms.layout, []
    for each in landmarks(layout):
        west, south, east, north = each.shape.bounds
        size, effect = (
            f"{inches(east - west)} by {inches(north - south)}",
            _effect(terms.rules, terms.rules.terrain[each.kind]),
        )
        rows.append((each.name, size, how_to_lay(layout, each), effect))
    note = (
        "A size is west to east, and then south to north. Lay them in this order, "
        "and shape them as on the map."
    )
    return TextTable("Scenery", ("Piece", "Size", "Place", "Counts as"), rows, note) if rows else None


def terrain_key(terms: Terms) -> str:
    goings = {terms.rules.terrain[each.kind] for each in landmarks(terms.layout)}
    words = "; ".join(words for going, words in _KEY.items() if going in goings)
    return f"{capitalised(words)}." if words else ""


def terrain_lines(chart: BattleMap, terms: Terms) -> Iterator[Shape]:
    """The patterns that these refer to are in `setup_sheet.html`."""
    pieces = [(each, terms.rules.terrain[each.kind]) for each in landmarks(terms.layout)]
    # A trail, bridge or ford replaces what is under it, so it is drawn last and hides that.
    for each, going in sorted(pieces, key=lambda piece: piece[1] in ("path", "ford", "building")):
        rings = (corners_of(ring) for ring in (each.shape.exterior, *each.shape.interiors))
        fill = {"hill": "none", "path": "#fff", "ford": "#fff", "building": "#fff", "open": "none"}
        width = 0.25 if going == "building" else 0.1 if going == "hill" else 0.06
        yield chart.area(rings, fill.get(going, f"url(#{going})"), _INK, width, 0.6 * (going == "hill"))
        yield from (chart.disc(door, 0.45, "#fff", _INK) for door in each.doors)
    named = list[shapely.Point]()
    for each, going in pieces:
        spot = each.shape.point_on_surface()
        if any(spot.dwithin(other, 2.0) for other in named):
            spot = (each.shape - spot.buffer(2.0) or each.shape).point_on_surface()
        if each.shape.area >= _NAMED:
            named.append(spot)
            yield chart.words((spot.x, spot.y), each.name + f" ▲{each.level}" * (going == "hill"), 0.8)
