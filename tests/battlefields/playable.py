"""What every generated table must be, judged by the engine's own table."""

from itertools import pairwise

import numpy as np
import shapely

from skirmish.battlefields.generate import TableSpec
from skirmish.rules.files import standard_rules
from skirmish.table.buildings import check_doors, check_ways_in
from skirmish.table.hills import high_ground
from skirmish.table.layout import EDGES, REGIONS
from skirmish.table.paths import towards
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


def drawn(layout, *kinds):
    shapes = [shapely.Polygon(piece.outline) for piece in layout.pieces if piece.kind in kinds]
    return shapely.union_all([shapely.Polygon(), *shapes])


def heights(layout):
    return high_ground(piece for piece in layout.pieces if piece.kind == "hill")


def faults_of_hills(layout):
    levels = heights(layout)
    if layout.region == "mountain" and not levels:
        yield "the mountains are flat"
    if levels and levels[0].intersects(drawn(layout, "river", "lake", "ford", "bridge", "hut", "building")):
        yield "water or a wall is on a hill"
    inland = shapely.box(0.1, 0.1, layout.width - 0.1, layout.depth - 0.1)
    for lower, higher in pairwise(levels):
        if not lower.contains(higher.buffer(-0.02)) or (lower.boundary & inland).dwithin(higher, 1.5):
            yield "a terrace is too narrow"


def faults_of_buildings(layout, footing, reach):
    houses = [piece for piece in layout.pieces if piece.kind == "building"]
    check_ways_in(houses)
    for house in houses:
        check_doors(house.outline, house.doors)
        floor = shapely.Polygon(house.outline)
        middle = floor.centroid.coords[0]
        if len(house.outline) != 4 or floor.area < 19:
            yield f"the house at {middle} is cut short"
        if floor.dwithin(drawn(layout, "hut", "cliff", "river", "lake"), 1.0):
            yield f"the house at {middle} is hemmed in"
        if not reach.way_from(middle):
            yield f"the house at {middle} is cut off"
        for door in house.doors:
            porch = towards(door, middle, -1.0)
            if not (footing.cost((porch, middle)) < 100 and reach.way_from(porch)):
                yield f"the door at {door} is blocked"
    for yard in shapely.get_parts(drawn(layout, "open")):
        huts = [p for p in layout.pieces if p.kind == "hut" and yard.contains(shapely.Polygon(p.outline))]
        if any(not hut.look for hut in huts) and not yard.intersects(drawn(layout, "building")):
            yield "a village has no great house"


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
    yield from faults_of_hills(layout)
    yield from faults_of_buildings(layout, footing, reach)
    west, east = (
        free[side][:: max(1, side.sum() // 40)]
        for side in (free[:, 0] < layout.width / 2, free[:, 0] > layout.width / 2)
    )
    seen = (table.sight_lines(west, east) > UNSEEN).mean()
    if not 0.01 < seen < 0.97:
        yield f"{seen:.0%} of the lines across it are open"
