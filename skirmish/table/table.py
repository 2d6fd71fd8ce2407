"""Exact sight, cover and movement cost, for the rules, the ruler and the computer's players alike."""

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from shapely import intersects_xy

from skirmish.rules.ruleset import Going, Rules
from skirmish.table.ground import GroundRules, Layers
from skirmish.table.kernels import Floats, Ints, lattice, lines, sight
from skirmish.table.layout import Edge, Layout, Path, Point

SLACK = lines.SLACK
UNSEEN = sight.UNSEEN
NOBODY: Floats = np.empty((0, 3))
Block = Literal["hill", "dead ground", "wall", "obstacle", "cover"]


class Cover(IntEnum):
    NONE = 0
    SOFT = 1
    HARD = 2


_COVERS = tuple(Cover)


def as_array(places: Sequence[Point]) -> Floats:
    return np.array(places, np.float64) if len(places) else np.empty((0, 2))


def as_bases(places: Sequence[Point], radius: float) -> Floats:
    """Rows of x, y and radius."""
    return np.array([(x, y, radius) for x, y in places], dtype=np.float64) if len(places) else NOBODY.copy()


class Footing:
    """Movement costs and obstacles for one size of base and one way of moving, such as afloat."""

    def __init__(self, ground: Floats, radius: float) -> None:
        self.ground = ground
        self.radius = radius
        self.cheapest = float(ground[lines.FACTS, 2])
        self.edges: dict[Edge, list[Point]] = {}  # a cache for `routes.edge_places`

    @cached_property
    def links(self) -> NDArray[np.float32]:
        return lattice.blank_links(self.ground)

    def has_room(self, place: Point, bases: Floats = NOBODY) -> bool:
        return lines.has_room(self.ground, bases, self.radius, place[0], place[1])

    def on_table(self, place: Point) -> bool:
        return lines.on_table(self.ground, self.radius, *place)

    def is_plain(self, a: Point, b: Point, slow: float) -> bool:
        """Whether a straight line is passable, and costs at most `slow` times the cheapest rate."""
        return lines.is_plain(self.ground, a[0], a[1], b[0], b[1], slow)

    def costs_from(self, start: Point, places: Floats, enemies: Floats) -> tuple[Floats, int]:
        """The AP straight to each place, and how many of them could only be reached by going round."""
        return lines.walk_costs(self.ground, enemies, self.radius, *start, places)

    def costs(self, paths: Sequence[Path], enemies: Floats = NOBODY) -> list[float]:
        """The `cost` of each path."""
        return [self.cost(path, enemies) for path in paths]

    def share_for(self, a: Point, b: Point, ap: float) -> float:
        """The share of a passable line that some AP pay for, given that they do not pay for all."""
        return lines.share_for(self.ground, self.radius, *a, *b, float(ap))

    def all_fit(self, ends: Floats, bases: Floats) -> bool:
        """Whether a base has room at each of `ends`, with no two overlapping."""
        return lines.all_fit(self.ground, bases, self.radius, ends)

    def cost(self, path: Path, enemies: Floats = NOBODY) -> float:
        """The exact AP for a base to follow a path, or infinity if it cannot."""
        if len(path) == 2:
            (ax, ay), (bx, by) = path  # quicker than passing them with stars
            return lines.walk_cost(self.ground, enemies, self.radius, ax, ay, bx, by)
        total = 0.0
        for a, b in pairwise(path):
            total += lines.walk_cost(self.ground, enemies, self.radius, *a, *b)
        return total


class Table:
    def __init__(self, layout: Layout, goings: dict[str, Going], rules: GroundRules) -> None:
        self.layout = layout
        self.layers = Layers(layout, goings)
        self.has_hills, self.buildings = bool(self.layers.heights), self.layers.buildings
        self._rules, self._boxes = rules, [building.floor.bounds for building in self.buildings]
        self.ground = self.layers.on_foot(rules)
        self.ap_indoors = rules.movement.hard  # for an inch
        self.doors = as_array([door for building in self.buildings for door in building.doors])
        self._footings: dict[tuple[float, bool, bool, float | None, bool], Footing] = {}

    def footing(
        self,
        radius: float,
        afloat: bool = False,
        swims: bool = False,
        soft: float | None = None,
        rides: bool = False,
    ) -> Footing:
        """`soft` is the AP per inch in soft cover, if it is not the usual rate."""
        if (footing := self._footings.get(key := (radius, afloat, swims, soft, rides))) is None:
            if afloat:
                ground = self.layers.afloat(self._rules)
            elif swims or soft or rides:
                movement = self._rules.movement
                movement = movement.model_copy(update={"soft": soft or movement.soft})
                ground = self.layers.on_foot(self._rules._replace(movement=movement), swims, rides)
            else:
                ground = self.ground
            footing = self._footings[key] = Footing(ground, float(radius))
        return footing

    def sees(self, a: Point, b: Point) -> bool:
        return sight.sees(self.ground, *a, *b)

    def what_blocks(self, a: Point, b: Point) -> Block | None:
        """Why two places cannot see each other, or None if they can."""
        reasons: tuple[Block | None, ...] = (None, *get_args(Block))
        return reasons[sight.what_blocks(self.ground, *a, *b)]

    def any_sees(self, watchers: Floats, targets: Floats) -> bool:
        return sight.any_sees(self.ground, watchers, targets)

    def seen_by_any(self, targets: Floats, watchers: Floats) -> NDArray[np.bool_]:
        return sight.seen_by_any(self.ground, targets, watchers)

    def sight_lines(self, watchers: Floats, targets: Floats, covers: bool = False) -> NDArray[np.int8]:
        """For each watcher and target: UNSEEN, or else the target's cover (always 0 unless `covers`)."""
        return sight.sight_lines(self.ground, watchers, targets, covers)

    def least_seen(self, watchers: Floats, targets: Floats, gaps: Floats, group: int) -> Floats:
        """For each `group` of watchers in turn, the least of `gaps` to a target that one of them sees."""
        return sight.least_seen(self.ground, watchers, targets, gaps, group)

    def usual_cover(self, watchers: Floats, targets: Floats) -> int:
        """A quick guess at a group's cover: that of the nearest pair who see each other, or UNSEEN."""
        return sight.nearest_cover(self.ground, watchers, targets)

    def covers_between(
        self, places: Floats, marks: Floats, wanted: NDArray[np.bool_]
    ) -> tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int8]]:
        """The cover at each place, its cover from each mark, and each mark's from it (or UNSEEN).

        A line that is not `wanted` is taken to be open.
        """
        return sight.covers_between(self.ground, places, marks, wanted)

    def cover_at(self, place: Point) -> Cover:
        return _COVERS[lines.cover_at(self.ground, *place)]

    def covers_at(self, places: Floats) -> NDArray[np.int8]:
        return lines.covers_at(self.ground, places)

    def cover_from(self, shooter: Point, target: Point) -> Cover:
        return Cover(sight.cover_from(self.ground, *shooter, *target))

    def level_at(self, place: Point) -> int:
        return lines.level_at(self.ground, *place)

    def levels_at(self, places: Floats) -> Ints:
        return lines.levels_at(self.ground, places)

    def levels_climbed(self, path: Path) -> int:
        return sum(lines.levels_climbed(self.ground, *a, *b) for a, b in pairwise(path))

    def level_of_half(self, places: Floats) -> int:
        """The highest level that half of the places are on, or above."""
        return lines.level_of_half(self.ground, places)

    def indoors(self, places: Floats) -> NDArray[np.bool_]:
        return lines.indoors(self.ground, places)

    def any_indoors(self, places: Floats) -> bool:
        return bool(self.buildings) and lines.any_indoors(self.ground, places)

    def building_at(self, place: Point) -> int | None:
        """The index in `buildings` of the one that a place is inside."""
        if not (self.buildings and lines.stands_in(self.ground, lines.BUILDING, *place)):
            return None
        x, y = place
        near = [k for k, (x0, y0, x1, y1) in enumerate(self._boxes) if x0 <= x <= x1 and y0 <= y <= y1]
        return next((k for k in near if len(near) == 1 or intersects_xy(self.buildings[k].floor, x, y)), None)

    def crosses_a_wall(self, a: Point, b: Point) -> bool:
        return lines.inches_in(self.ground, lines.WALLS, *a, *b) > SLACK

    def crosses_hard_cover(self, a: Point, b: Point) -> bool:
        return lines.inches_in(self.ground, lines.HARD, *a, *b) > SLACK

    def tape_cost(self, path: Path) -> float:
        """AP along a line of no width, or infinity if it crosses impassable ground."""
        total = 0.0
        for a, b in pairwise(path):
            if lines.inches_in(self.ground, lines.BARRIER, *a, *b) > SLACK:
                return math.inf
            total += lines.line_cost(self.ground, *a, *b)
        return total


def table_for(layout: Layout, rules: Rules) -> Table:
    """Cached, so that battles on the same layout share one `Table`."""
    used = GroundRules(rules.movement, rules.sight, rules.hills, rules.buildings)
    return _prepared(layout, tuple(rules.terrain.items()), used)


@lru_cache(maxsize=48)  # enough for the lab's pool
def _prepared(layout: Layout, goings: tuple[tuple[str, Going], ...], rules: GroundRules) -> Table:
    return Table(layout, dict(goings), rules)
