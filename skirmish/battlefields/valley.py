"""Turns a window of tiles into water, trails and settlements."""

import math
from collections.abc import Iterator

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields import settlements
from skirmish.battlefields.draft import Draft
from skirmish.battlefields.shapes import Warp, bend, blob, ribbon
from skirmish.river.tiles import STEPS, Laid, opposite
from skirmish.river.windows import Window
from skirmish.table.layout import Point
from skirmish.table.outlines import corners_of, grown


class Landscape:
    def __init__(self, window: Window, width: float, depth: float, warp: Warp) -> None:
        self.window, self._warp = window, warp
        self._tile = (width / window.columns, depth / window.rows)

    def place(self, x: float, y: float) -> Point:
        """Converts tile coordinates, in which tile centres are integers, to inches on the table."""
        across, up = x - self.window.x + 0.5, y - self.window.y + 0.5
        return self._warp((across * self._tile[0], up * self._tile[1]))

    def lines(self, edge: str) -> list[LineString]:
        """The centre lines of the water ("W") or the trails ("R"), joined across tiles."""
        parts = [
            [(round(x, 6), round(y, 6)) for x, y in part]
            for laid in self.window.tiles
            for part in self._ways(laid, edge)
        ]
        merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(parts)))
        return [LineString([self.place(x, y) for x, y in line.coords]) for line in merged if line.length]

    def add_water(self, draft: Draft, half_width: float) -> None:
        draft.courses, tiles = self.lines("W"), self.window.tiles
        springs = [self.place(*laid.cell) for laid in tiles if laid.tile.shape == "spring"]

        def half(place: Point) -> float:
            young = min((0.45 + math.dist(place, spring) / 16 for spring in springs), default=1.0)
            return half_width * min(1.0, young) * (1 + 0.25 * self._warp.noise(place))

        reaches = map(corners_of, draft.courses)
        water = shapely.union_all([ribbon(places, [half(place) for place in places]) for places in reaches])
        lakes = [
            (laid, blob(draft.chance, self.place(*laid.cell), 3.2 if laid.tile.features else 4.2, 0.7))
            for laid in tiles
            if laid.tile.shape == "lake"
        ]
        still = shapely.union_all([shapely.Polygon(), *(lake for _, lake in lakes)])
        draft.add("river", grown(grown(water | still, 1, 3), -1, 3) - grown(still, -0.3))
        draft.add("lake", still)
        craters = [grown(lake, 2.2, 2) for laid, lake in lakes if "volcano" in laid.tile.features]
        for rocks in [*craters, *(blob(draft.chance, spring, 2.4) for spring in springs)]:
            draft.add("rocks", rocks - draft.water)
            draft.reserve(rocks)
        volcanoes = (self.place(*laid.cell) for laid in tiles if "volcano" in laid.tile.features)
        draft.rises = [(at, 13.0, 2) for at in volcanoes] + [(at, 8.0, 1) for at in springs]

    def add_trails(self, draft: Draft) -> None:
        draft.trails += self.lines("R")
        bridged = (laid for laid in self.window.tiles if "bridge" in laid.tile.features)
        draft.bridges = [self.place(*laid.cell) for laid in bridged]

    def add_settlements(self, draft: Draft) -> None:
        grounds = [self._city(laid, sides) for laid in self.window.tiles for sides in laid.cities()]
        for ground in shapely.get_parts(shapely.union_all(grounds)) if grounds else ():
            settlements.village(draft, ground)
        for laid in self.window.tiles:
            if "cloister" in laid.tile.features:
                settlements.mission(draft, self.place(*_off_centre(laid, laid.turns, 0.36)))

    def _city(self, laid: Laid, sides: list[int]) -> BaseGeometry:
        # A village on the table's edge is pulled in a little, so that enough of it shows.
        outs = (_off_centre(laid, side, 0.42 if self.window.is_edge(laid, side) else 0.5) for side in sides)
        return grown(shapely.MultiPoint([self.place(*out) for out in outs]).convex_hull, 6.3, 5)

    def _ways(self, laid: Laid, edge: str) -> Iterator[list[Point]]:
        sides = laid.sides(edge)
        ends, middle = [_off_centre(laid, side, 0.5) for side in sides], (float(laid.x), float(laid.y))
        if len(sides) == 1 and edge == "R" and laid.tile.features != ("road",):
            # A dead-end trail continues to the village or mission, over any water.
            cities = laid.sides("C")
            side, far = (cities[0], 0.36) if cities else (opposite(sides[0]), 0.26)
            yield bend(ends[0], middle, _off_centre(laid, side, far))
        elif len(sides) == 1:
            yield bend(ends[0], _off_centre(laid, sides[0], 0.25), middle)
        else:
            stem = next((k for k, side in enumerate(sides) if opposite(side) not in sides), 0)
            yield from (bend(ends[stem], middle, end) for k, end in enumerate(ends) if k != stem)
        for side in sides:
            if self.window.is_edge(laid, side):  # it runs on well past the table's edge
                yield bend(*(_off_centre(laid, side, far) for far in (0.5, 0.8, 1.1)))


def _off_centre(laid: Laid, side: int, far: float) -> Point:
    return (laid.x + STEPS[side][0] * far, laid.y + STEPS[side][1] * far)
