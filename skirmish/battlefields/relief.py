"""Raises hills on a finished table, from a random stream of their own."""

import math
from random import Random

import shapely
from shapely import Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.draft import Draft
from skirmish.battlefields.shapes import blob, ridge
from skirmish.dice.streams import derive
from skirmish.table.layout import Point
from skirmish.table.outlines import grown, in_order

_TERRACE = 1.7  # inches at least from one contour to the next, so that a base stands on each level
_VALLEY = 2.5  # inches between hills
_ROUNDED = 2.0  # half the width of the narrowest spur or summit
_LEAST_FOOT, _LEAST_TOP = 30.0, 14.0  # square inches on the table
_COUNTED_ON = 48 * 48  # square inches, for a region's `count`
_UNEVEN = 0.15  # of a third of the table: how much more high ground it may have than the opposite third
_TRIES = 40  # places looked at for each hill
SEVERAL = 3  # hills that hilly country has at least
_HILLY = {"count": [4, 5], "levels": [1, 2, 2]}  # in any region but the mountains, which have more
_SLOPE = 2.1  # inches from a summit's crest to its foot


def raise_hills(draft: Draft, trail: bool = False) -> None:
    """If `trail`, the table's trail is a column's, and keeps to the valley floor."""
    if not draft.old_generator:
        _Relief(draft, trail).raise_all()


class _Relief:
    def __init__(self, draft: Draft, trail: bool) -> None:
        self._draft, self._kind = draft, draft.nature["hills"]
        if draft.hills and min(self._kind["count"]) < SEVERAL:
            self._kind = self._kind | _HILLY
        self._hills = 0
        self._chance = Random(derive(draft.seed, "hills"))
        self._raised: list[BaseGeometry] = []  # each level of each hill
        level = draft.drawn("river", "lake", "ford", "bridge", "open", "hut", "building")
        level |= draft.own("river", "lake", "ford", "bridge", "hut", "building", "hill")
        self._trail = draft.trail_ground if trail else Polygon()
        self._flat = grown((level | draft.trail_ground if trail else level).simplify(0.1), 1.0, 2)

    def raise_all(self) -> None:
        draft, chance = self._draft, self._chance
        if draft.summits:
            self._raise_summits()
        # Outside hilly country a summit stands alone, so that the other side has no hill to answer it.
        if draft.hills is False or (draft.summits and not min(self._kind["count"])):
            return
        for at, radius, levels in draft.rises:
            self._raise(blob(chance, at, radius, 0.4), levels)
        wanted = chance.choice(self._kind["count"]) * draft.table.area / _COUNTED_ON
        count = math.floor(wanted + chance.random())
        # One hill stands midway and the rest in opposite pairs, so that no edge has the best of them.
        if count % 2:
            self._raise_at(max(self._places(), key=lambda at: self._room(at) - self._off_centre(at)))
        for _ in range(count // 2):
            pairs = [(at, (draft.width - at[0], draft.depth - at[1])) for at in self._places()]
            self._raise_at(*max(pairs, key=self._merit))
        if min(self._kind["count"]) and not self._raised:
            self._raise_anywhere()
        for _ in range(SEVERAL - self._hills if draft.hills else 0):
            self._raise_anywhere()
        if not draft.summits:
            self._even_up()

    def _raise_summits(self) -> None:
        """A camp or village that a summit touches stands on its second level, with the crest at its fence."""
        draft = self._draft
        ground: BaseGeometry = Polygon()
        built = in_order(grown(draft.drawn("open", "hut", "building"), 0.3, 3))
        water, tops = draft.drawn("river", "lake", "ford", "bridge"), []
        for summit, top in draft.summits:
            top = shapely.union_all([top, *(each for each in built if each.dwithin(top, _SLOPE))])
            tops.append(top := grown(grown(top, 3, 4), -3, 4))
            low = water if summit.is_astride(draft.depth / 2) else water | self._trail
            ground |= grown(top, _SLOPE, 4) - grown(low, 0.3, 2)
        levels = [self._rounded(ground, _LEAST_FOOT)]
        ground = shapely.MultiPolygon(levels[0])
        levels.append(self._rounded(shapely.union_all(tops) & grown(ground, -_TERRACE, 3), _LEAST_TOP))
        if any(summit.crowned for summit, _ in draft.summits):
            levels.append(self._rounded(grown(shapely.MultiPolygon(levels[1]), -_SLOPE, 3), _LEAST_TOP))
        for level, parts in enumerate(levels, 1):
            for part in parts:
                draft.add("hill", part, level=level)
            self._raised += parts
        self._hills += len(levels[0])
        self._flat |= grown(ground.simplify(0.1), _VALLEY, 2)

    def _even_up(self) -> None:
        """Adds a hill to the west or the east, if water or a village has left it far the lower."""
        draft, third = self._draft, self._draft.width / 3
        west, east = (shapely.box(x, 0, x + third, draft.depth) for x in (0, 2 * third))
        lead = math.fsum((hill & west).area - (hill & east).area for hill in self._raised)
        if abs(lead) > _UNEVEN * west.area:
            places = [(x / 3 + 2 * third * (lead > 0), y) for x, y in self._places()]
            at, levels = max(places, key=self._room), min(self._kind["levels"])
            self._raise(blob(self._chance, at, min(7.0, math.sqrt(abs(lead) / 3.5)), 0.8), levels)

    def _raise_anywhere(self) -> None:
        """Makes sure of one hill, however small or crowded the table."""
        draft = self._draft
        grid = [(x, y) for x in range(0, int(draft.width) + 1, 2) for y in range(0, int(draft.depth) + 1, 2)]
        places = sorted(grid, key=lambda at: self._off_centre(at) - self._room(at))
        for least in (_LEAST_FOOT, _LEAST_TOP, 1.0):
            for at in (at for at in places if self._room(at) > _ROUNDED):
                if self._raise(blob(self._chance, at, self._kind["size"][0], 0.6), 2, least):
                    return

    def _places(self) -> list[Point]:
        uniform, draft = self._chance.uniform, self._draft
        return [(uniform(2, draft.width - 2), uniform(2, draft.depth - 2)) for _ in range(_TRIES)]

    def _room(self, at: Point) -> float:
        """Inches of radius that a hill could have here, less a little if a cliff would take its top."""
        spot, most = shapely.Point(at), self._kind["size"][1]
        room = most if self._flat.is_empty else min(most, self._flat.distance(spot))
        return float(room - 2.0 * self._draft.drawn("cliff").dwithin(spot, 2.0))

    def _merit(self, pair: tuple[Point, Point]) -> float:
        """A pair needs room, and is worth more out in the field than at an edge, where a side starts."""
        (x, y), draft = pair[0], self._draft
        at_the_edge = max(0.0, 13 - min(x, draft.width - x)) + max(0.0, 8 - min(y, draft.depth - y))
        return min(*map(self._room, pair), math.dist(*pair) / 2.8) - 0.45 * at_the_edge

    def _off_centre(self, at: Point) -> float:
        """Sides mostly come from the west and the east, so that way counts for more."""
        return 0.8 * abs(at[0] - self._draft.width / 2) + 0.25 * abs(at[1] - self._draft.depth / 2)

    def _raise_at(self, *places: Point) -> None:
        """Raises hills that are alike in size and height."""
        chance, kind, side = self._chance, self._kind, min(self._draft.width, self._draft.depth)
        radius = min(chance.uniform(*kind["size"]), side / 4.5)
        long, levels = min(chance.uniform(*kind["ridge"]), side / 3), chance.choice(kind["levels"])
        for at in places:
            shapes = (ridge(chance, at, radius, long) for _ in range(3))
            self._raise(min(shapes, key=lambda shape: round((shape & self._flat).area)), levels)

    def _raise(self, shape: BaseGeometry, levels: int, least: float = _LEAST_FOOT) -> bool:
        draft = self._draft
        parts = self._rounded(shape - self._flat, least)
        if not parts:
            return False
        foot = max(parts, key=lambda part: round((part & draft.table).area, 3))
        self._flat |= grown(foot.simplify(0.1), _VALLEY, 2)
        self._hills += 1
        ground: BaseGeometry = foot
        for level in range(1, (1 if draft.summits else levels) + 1):
            draft.add("hill", ground, level=level)
            self._raised.append(ground)
            # Each level leans to one side, which gives a hill a steep face and a gentle one.
            lean = self._chance.uniform(-1.2, 1.2), self._chance.uniform(-1.2, 1.2)
            inner = grown(ground, -_TERRACE, 3)
            ground = shapely.MultiPolygon(self._rounded(inner & translate(inner, *lean), _LEAST_TOP))
            if ground.is_empty:
                break
        return True

    def _rounded(self, shape: BaseGeometry, least: float) -> list[Polygon]:
        parts = in_order(grown(grown(shape, -_ROUNDED, 3), _ROUNDED, 4))
        return [part for part in parts if (part & self._draft.table).area > least]
