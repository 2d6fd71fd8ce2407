"""Samples the places that the acting unit could move to, with the AP for each."""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran.distance_fields import field_towards
from skirmish.ai.veteran.situation import Situation
from skirmish.table.kernels import Floats, kernel
from skirmish.table.layout import Point
from skirmish.table.paths import polar
from skirmish.table.routes import STEP, Reach
from skirmish.table.table import NOBODY, as_array

_AROUND = np.array(
    [
        polar(share, angle)
        for share, count in ((0.15, 4), (0.32, 7), (0.5, 8), (0.72, 8), (0.95, 13))
        for angle in (math.tau * (k + count % 3 / 3) / count for k in range(count))
    ]
)
_SHORT = 4.0  # inches, within which half as many places are enough
_STEEPEST = 2.5  # caps the AP of one step, since a node may lie just inside a wall
_MOST_BLOCKED = 12  # if more straight lines than this are blocked, detours are searched for


def within_reach(
    now: Situation, centre: Point, aim: Point, ap: float, extra: list[Point]
) -> tuple[Floats, Floats]:
    """Places and their AP. Place 0 is `centre`, the middle figure's. `aim` is where the unit is heading.

    `extra` are places to try as well.
    """
    view, unit, layout = now.view, now.unit, now.view.terms.layout
    footing, enemies = view.footing(unit), view.enemy_bases(unit)
    # Some of a group's figures have further to go than its middle one.
    overhead, inches = 1.0 if len(unit.places) == 1 else 1.05, ap / footing.cheapest
    places = _rings(*centre, inches, layout.width, layout.depth)
    extra = extra and [
        place for place in extra if math.dist(place, centre) <= inches and footing.has_room(place)
    ]
    places = np.concatenate((places, as_array(extra))) if extra else places
    field = field_towards(view.table, footing, centre, now.march.edge if now.march else aim)
    costs, blocked = footing.costs_from(centre, places, enemies)
    if blocked > _MOST_BLOCKED or (extra and costs[-len(extra) :].max() == math.inf):
        costs = np.minimum(costs, Reach(footing, [centre], enemies, ap, outward=True).costs_near(places))
    ahead = NOBODY
    if field is not None:  # the rings may miss a trail or a gate
        ahead = _down_the_field(field, *centre, ap, (ap - now.rules.shooting.ap - 0.05) / overhead)
    return _affordable(places, costs, ahead, overhead, float(ap))


@kernel
def _rings(x: float, y: float, inches: float, width: float, depth: float) -> Floats:
    places, count = np.empty((1 + len(_AROUND), 2)), 1
    places[0, 0], places[0, 1] = x, y
    for k in range(0, len(_AROUND), 2 if inches <= _SHORT else 1):
        places[count, 0] = np.rint((x + _AROUND[k, 0] * inches) / STEP) * STEP
        places[count, 1] = np.rint((y + _AROUND[k, 1] * inches) / STEP) * STEP
        count += 0 < places[count, 0] < width and 0 < places[count, 1] < depth
    return places[:count]


@kernel
def _down_the_field(field: NDArray[np.float32], x: float, y: float, whole: float, part: float) -> Floats:
    """Follows a distance field downhill. Gives the x, y and AP reached with `whole` AP, and with `part`."""
    rows, columns = field.shape
    found, spent = np.full((2, 3), math.inf), 0.0
    i, j = min(columns - 1, round(x / STEP)), min(rows - 1, round(y / STEP))
    for _ in range(int(4 * whole / STEP)):
        east, north, steepest = i, j, 0.0
        for row in range(max(0, j - 1), min(rows, j + 2)):
            for column in range(max(0, i - 1), min(columns, i + 2)):
                run = 1.0 if row == j or column == i else math.sqrt(2)
                slope = (field[j, i] - field[row, column]) / run
                if slope > steepest:
                    east, north, steepest = column, row, slope
        spent += min(field[j, i] - field[north, east], _STEEPEST)
        if steepest == 0 or spent > whole:
            break
        i, j = east, north
        for k in range(2 if spent <= part else 1):
            found[k, 0], found[k, 1], found[k, 2] = i * STEP, j * STEP, spent
    return found


@kernel
def _affordable(
    places: Floats, costs: Floats, more: Floats, overhead: float, ap: float
) -> tuple[Floats, Floats]:
    """`more` has rows of x, y and cost."""
    kept, prices, count = np.empty((len(costs) + len(more), 2)), np.zeros(len(costs) + len(more)), 0
    for k in range(len(prices)):
        place, cost = (
            (places[k], costs[k]) if k < len(costs) else (more[k - len(costs)], more[k - len(costs), 2])
        )
        if not k or cost <= ap + 0.5:
            kept[count, 0], kept[count, 1] = place[0], place[1]
            prices[count] = min(ap, cost * overhead + 0.05) if k else 0.0
            count += 1
    return kept[:count], prices[:count]
