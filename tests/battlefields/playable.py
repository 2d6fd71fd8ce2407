"""What every generated table must be, judged by the engine's own table."""

import numpy as np

from skirmish.battlefields.generate import TableSpec
from skirmish.rules.files import standard_rules
from skirmish.table.layout import EDGES, REGIONS
from skirmish.table.routes import STEP, Reach
from skirmish.table.table import UNSEEN, table_for

SIZES = [(48, 48), (48, 48), (36, 36), (48, 36), (60, 36), (24, 24), (72, 48)]
EXTRAS = [{}, {"trail": True}, {}, {"camp": 6.5}, {"village": True}, {}, {"waterway": True}, {}, {}, {}, {}]


def varied(seed):
    width, depth = SIZES[seed % 7]
    extras = EXTRAS[seed % 11]
    if "waterway" in extras:  # only encounters ask for one, and always at this size
        width, depth = 48, 36
    objectives = () if extras else ((width / 2, depth / 2), (width / 3, depth / 4))
    river = ("", "single", "forked", "volcano")[seed // 5 % 4]
    return TableSpec(REGIONS[seed % 5], width, depth, river, clear=objectives, **extras)


def faults(wanted, field):
    layout = field.layout
    table = table_for(layout, standard_rules())
    footing = table.footing(0.5)
    grid = np.mgrid[1 : layout.width : 2 * STEP, 1 : layout.depth : 2 * STEP].reshape(2, -1).T
    free = np.array([place for place in grid.tolist() if footing.has_room(tuple(place))])
    starts = free[:: len(free) // 5]
    reach = max(
        (Reach(footing, [tuple(start)]) for start in starts.tolist()), key=lambda r: (r.costs < 1e9).sum()
    )
    reached = reach.costs_near(free) < 1e9
    for edge in EDGES:
        (x0, y0), _, (x1, y1), _ = layout.strip(edge, 8)
        area = (free[:, 0] >= x0) & (free[:, 0] <= x1) & (free[:, 1] >= y0) & (free[:, 1] <= y1)
        if reached[area].mean() < 0.95:
            yield f"the {edge} edge is cut off"
    for place in [*wanted.clear, *([layout.centre] if wanted.camp else [])]:
        if not (footing.has_room(place) and reach.way_from(place)):
            yield f"{place} is cut off"
    west, east = (
        free[side][:: max(1, side.sum() // 40)]
        for side in (free[:, 0] < layout.width / 2, free[:, 0] > layout.width / 2)
    )
    seen = (table.sight_lines(west, east) > UNSEEN).mean()
    if not 0.01 < seen < 0.97:
        yield f"{seen:.0%} of the lines across it are open"
