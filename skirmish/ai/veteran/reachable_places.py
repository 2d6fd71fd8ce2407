"""A bounded list of places that the acting unit could go to, with the AP for each."""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran.distance_fields import way_ahead
from skirmish.ai.veteran.situation import Situation
from skirmish.table.kernels import Floats, kernel
from skirmish.table.layout import Point
from skirmish.table.paths import polar
from skirmish.table.routes import STEP, Reach

_AROUND = np.array(
    [
        polar(share, angle)
        for share, count in ((0.15, 4), (0.32, 7), (0.5, 8), (0.72, 8), (0.95, 13))
        for angle in (math.tau * (k + count % 3 / 3) / count for k in range(count))
    ]
)
_SHORT = 4.0  # inches, within which half as many places are enough
_STEEPEST = 2.5  # AP for one step, as from a node that lies just inside a wall
_MOST_BLOCKED = 12  # straight lines to places, before ways round are looked for


def within_reach(now: Situation, heart: Point, aim: Point, ap: float) -> tuple[Floats, Floats]:
    """Place 0 is `heart`, the middle figure's. The unit is bound for `aim`, or else for an edge."""
    view, unit, layout = now.view, now.unit, now.view.terms.layout
    footing, enemies = view.footing(unit), view.enemy_bases(unit)
    # A group's dearest figure goes further than the one at its heart.
    drag, inches = 1.0 if len(unit.places) == 1 else 1.05, ap / footing.cheapest
    places = _rings(*heart, inches, layout.width, layout.depth)
    field = way_ahead(footing, layout, heart, now.march.edge if now.march else aim)
    costs, blocked = footing.costs_from(heart, places, enemies)
    if blocked > _MOST_BLOCKED:
        costs = np.minimum(costs, Reach(footing, [heart], enemies, ap).costs_near(places))
    if field is not None:  # the rings may miss a trail or a gate
        ahead = _down_the_field(field, *heart, ap, (ap - now.rules.shooting.ap - 0.05) / drag)
        places, costs = np.concatenate((places, ahead[:, :2])), np.concatenate((costs, ahead[:, 2]))
    return _affordable(places, costs, drag, float(ap))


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
    """For each of two budgets: the x, y and AP of the node that it reaches by the steepest way."""
    rows, columns = field.shape
    found, spent = np.full((2, 3), math.inf), 0.0
    i, j = min(columns - 1, round(x / STEP)), min(rows - 1, round(y / STEP))
    for _ in range(int(4 * whole / STEP)):
        east, north, steepest = i, j, 0.0
        for row in range(max(0, j - 1), min(rows, j + 2)):
            for column in range(max(0, i - 1), min(columns, i + 2)):
                slope = (field[j, i] - field[row, column]) / (
                    1.0 if row == j or column == i else math.sqrt(2)
                )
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
def _affordable(places: Floats, costs: Floats, drag: float, ap: float) -> tuple[Floats, Floats]:
    kept, prices, count = places.copy(), np.zeros(len(costs)), 1
    for k in range(1, len(costs)):
        if costs[k] <= ap + 0.5:
            kept[count, 0], kept[count, 1] = places[k, 0], places[k, 1]
            prices[count] = min(ap, costs[k] * drag + 0.05)
            count += 1
    return kept[:count], prices[:count]
