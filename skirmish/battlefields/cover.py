"""Scatters a region's own cover over whatever ground is left."""

import math

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.battlefields.draft import Draft
from skirmish.battlefields.shapes import blob, craggy, heading_at, place_of, polygons
from skirmish.table.layout import Point
from skirmish.table.outlines import grown
from skirmish.table.paths import polar

_IMPASSABLE = ("cliff", "lake")
_WAY_ROUND = 2.5  # inches left between impassable things
_BESIDE_WATER = 5.0  # inches from the middle of a waterway to the cover on its banks
_TRIES = 6  # places looked at for each patch; the emptiest is taken, which spreads cover fairly


class CoverPlanter:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._region = draft, draft.nature
        self._bare = grown(draft.reserved, 0.6) | grown(draft.water, 0.15) | grown(draft.trail_ground, 0.5)
        self._grown: BaseGeometry = Polygon()
        self._verges: BaseGeometry = Polygon()  # strips beside the trail that are kept free of cover
        self._barriers = draft.drawn("river", "lake", "hut", "boma") | draft.passable | draft.reserved
        if draft.summits:
            self._barriers |= draft.high_ground
        self._covered: dict[str, float] = {}

    def line_the_way(self, line: shapely.LineString, water: bool) -> None:
        """Soft cover on both sides of a trail or river, for an ambush to lie in."""
        chance, aside = self._draft.chance, _BESIDE_WATER if water else self._region["verge"]
        if not water:
            self._verges = grown(line, aside - 1.0, 2)
        soft = [e for e in self._region["cover"] if e["kind"] in ("jungle", "tall-grass", "scrub", "swamp")]
        for side in (-1, 1):
            inches = chance.uniform(0, 5)
            while inches < line.length:
                entry = chance.choices(soft, [entry["share"] for entry in soft])[0]
                radius, at = chance.uniform(*entry["size"]) * 0.5 + 1.8, place_of(line.interpolate(inches))
                across = heading_at(line, inches) + side * 1.5708
                beside = polar(aside + radius * chance.uniform(0.75, 1.0), across, at)
                self._grow(entry["kind"], beside, radius, 0.3)
                inches += radius * chance.uniform(2.1, 2.9)

    def line_the_banks(self) -> None:
        draft = self._draft
        for course in draft.courses:
            for inches in range(4, int(course.length), 9):
                at, side = place_of(course.interpolate(inches)), draft.chance.choice((-1.5708, 1.5708))
                beside = polar(3.0, heading_at(course, inches) + side, at)
                if draft.chance.random() < 0.6:
                    self._grow(self._region["banks"], beside, draft.chance.uniform(2.2, 3.2), 0.5)

    def scatter(self) -> None:
        draft, chance = self._draft, self._draft.chance
        room = (draft.table - self._bare).area
        for entry in self._region["cover"]:
            kind, (least, most) = entry["kind"], entry["size"]
            for _ in range(round(4 * entry["share"] * room / (least * least)) + 8):
                missing = entry["share"] * room - self._covered.get(kind, 0.0)
                if missing <= least:
                    break
                spots = draft.random_places(_TRIES, 1)
                radius = min(chance.uniform(least, most), max(least, math.sqrt(missing / 2.5)))
                self._grow(kind, max(spots, key=self._clearance), radius, entry["gap"])

    def _clearance(self, at: Point) -> float:
        draft, spot = self._draft, shapely.Point(at)
        to_edge = min(at[0], at[1], draft.width - at[0], draft.depth - at[1])
        to_others = (shape.distance(spot) for shape in (self._grown, self._bare) if not shape.is_empty)
        return min(1.5 * to_edge + 1, *to_others, 99.0)

    def _grow(self, kind: str, at: Point, radius: float, gap: float) -> None:
        draft, patch = self._draft, blob(self._draft.chance, at, radius)
        if kind in _IMPASSABLE:
            near_edge = 0 < patch.distance(draft.table.exterior) < _WAY_ROUND
            if near_edge or self._barriers.dwithin(patch, _WAY_ROUND) or self._grown.intersects(patch):
                return
            parts = [patch if kind == "lake" else craggy(draft.chance, patch)]
        else:
            nearby = self._grown & grown(patch, max(gap, 0.0) + 1, 1)
            left = patch - self._bare - self._verges - grown(nearby, gap, 2)
            # Shrinking and growing again rounds off what the cutting has left.
            parts = list(polygons(grown(grown(left, -0.8, 2), 0.8, 3), 0.3 * patch.area))
        for part in (part for part in parts if (part & draft.table).area > 2.5):
            draft.add(kind, part)
            self._grown |= part
            self._covered[kind] = self._covered.get(kind, 0.0) + (part & draft.table).area
            if kind in _IMPASSABLE:
                self._barriers |= part & draft.table
            if kind == "lake":
                self._bare |= part
