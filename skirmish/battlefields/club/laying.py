"""Lays a fight out with a club's own scenery: square to the edges, and with each middle on a whole inch."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from skirmish.battlefields.club.table import LAID_AS_NEEDED, Scenery
from skirmish.battlefields.draft import nature_of
from skirmish.battlefields.generate import Battlefield, TableSpec
from skirmish.battlefields.relief import SEVERAL
from skirmish.battlefields.summits import Summit
from skirmish.dice.streams import derive
from skirmish.table.layout import Layout, Piece, Point
from skirmish.table.paths import middle, polar

MOST_PIECES = 14  # besides a fence, so that setting up takes minutes
_TRAIL, _STREAM, _RIVER, _FORD = 3, 3, 6, 4  # inches across
_GATE = 3.0
_IMPASSABLE = ("hut", "cliff", "lake", "building")
_GAP, _WAY_ROUND = 0.5, 2.5  # inches between any two pieces, and between two that cannot be crossed
_SQUARE = ("building", "boma", "crops", "ruins")
_DWELLINGS = ("building", "hut")
_LEAST_COVER = 4  # pieces. With fewer that suit the country, others stand in
_ASTRAY = 8.0  # inches from a summit, beyond which a hill would not serve as it
_MOST_SHARE = 0.4  # of the table under cover


class _Box(NamedTuple):
    x: float
    y: float
    across: float
    up: float
    blocks: bool = False

    @property
    def corners(self) -> tuple[Point, ...]:
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return tuple((self.x + a * self.across / 2, self.y + b * self.up / 2) for a, b in signs)

    @property
    def oval(self) -> tuple[Point, ...]:
        """Nearer to the box than an ellipse is, as most bases for scenery are."""
        ring = (polar(1.0, math.tau * k / 16) for k in range(16))
        full = ([math.copysign(math.sqrt(abs(v) * math.sqrt(abs(v))), v) for v in at] for at in ring)
        return tuple(
            (round(self.x + a * self.across / 2, 2), round(self.y + b * self.up / 2, 2)) for a, b in full
        )


def lay_out(spec: TableSpec, scenery: Sequence[Scenery], seed: int) -> Battlefield:
    cloth = _Cloth(spec, Random(derive(seed, "club")))
    box = [each for each in scenery if each.kind not in LAID_AS_NEEDED for _ in range(each.count)]
    cloth.chance.shuffle(box)
    camp = cloth.camp([each for each in box if each.kind == "boma" and spec.fence]) if spec.camp else ()
    cloth.water_and_trail()
    box = cloth.high_ground(box)
    for at in spec.clearing:
        cloth.taken.append(_Box(*at, spec.width / 5, spec.depth / 4))
    if spec.clear or spec.village or spec.town:
        kinds = ("hut",) if spec.captives and not spec.village else _DWELLINGS  # huts stand for tents
        cloth.village([each for each in box if each.kind in kinds])
    cloth.country([each for each in box if each.kind not in ("boma", *_DWELLINGS)])
    way = ((0.0, cloth.mid), (float(spec.width), cloth.mid)) if spec.trail or spec.waterway else ()
    return Battlefield(
        Layout(float(spec.width), float(spec.depth), tuple(cloth.pieces), spec.region), way, camp
    )


class _Cloth:
    def __init__(self, spec: TableSpec, chance: Random) -> None:
        self.spec, self.chance, self.mid = spec, chance, float(spec.depth // 2)
        self.pieces: list[Piece] = []
        self.taken: list[_Box] = []
        self._spots = np.mgrid[1 : math.ceil(spec.width), 1 : math.ceil(spec.depth)].reshape(2, -1).T

    def _strip(self, kind: str, box: _Box) -> None:
        self.pieces.append(Piece(kind, box.corners))
        self.taken.append(box)

    def water_and_trail(self) -> None:
        spec, (width, depth) = self.spec, (self.spec.width, self.spec.depth)
        stretches = [(0.0, width)]
        if spec.waterway:
            self._strip("river", _Box(width / 2, self.mid, width, _RIVER, blocks=True))
        elif spec.river:
            x = round(self._stream_at())
            self._strip("river", _Box(x, depth / 2, _STREAM, depth, blocks=True))
            for y in (self.mid, depth // 6) if spec.trail else (depth // 4, depth - depth // 4):
                self._strip("ford", _Box(x, y, _STREAM, _FORD))
                self.taken.append(_Box(x, y, _STREAM + 2, _FORD, blocks=True))
            stretches = [(0.0, x - _STREAM / 2), (x + _STREAM / 2, width)]
        for west, east in stretches if spec.trail else ():
            self._strip("trail", _Box((west + east) / 2, self.mid, east - west, _TRAIL))

    def _stream_at(self) -> float:
        spec = self.spec
        if spec.crossing:
            return (spec.crossing[0] + spec.crossing[1]) / 2
        if spec.camp:
            return spec.width / 2 + spec.camp + 3
        return max(0.64 * spec.width, spec.width - 13) if spec.trail else 0.45 * spec.width

    def camp(self, fences: list[Scenery]) -> tuple[Point, ...]:
        """A square, fenced as far as the pieces go, with a gate to the east and another to the west."""
        side = 2 * math.ceil(0.85 * self.spec.camp)
        camp = _Box(self.spec.width // 2, self.mid, side, side)
        self.taken += [camp, _Box(camp.x, camp.y, side + 8, _GATE - 1)]
        for number, fence in enumerate(fences):
            long, thin = fence.inches
            out = math.ceil(side / 2 + thin / 2)
            along = sorted(range(-out, out + 1), key=abs)
            sides = [
                [_Box(camp.x + k, camp.y + out, long, thin) for k in along],
                [_Box(camp.x + k, camp.y - out, long, thin) for k in along],
                [_Box(camp.x + out, camp.y + k, thin, long) for k in along],
                [_Box(camp.x - out, camp.y + k, thin, long) for k in along],
            ]
            places = (box for turn in range(4) for box in sides[(number + turn) % 4])
            if box := next((box for box in places if self._free(box, np.array([box[:2]]), 0.0)[0]), None):
                self._put(fence.kind, box)
        return camp.corners

    def high_ground(self, box: list[Scenery]) -> list[Scenery]:
        """Lays the largest hills that fit at the summits, and returns the rest of the scenery."""
        left = list(box)
        for summit in self.spec.summits:
            hills = (k for k, each in enumerate(left) if each.kind == "hill")
            largest_first = sorted(hills, key=lambda k: -math.prod(left[k].inches))
            if (laid := next((k for k in largest_first if self._raise(left[k], summit)), None)) is not None:
                del left[laid]
        return left

    def _raise(self, hill: Scenery, summit: Summit) -> bool:
        (long, wide), (x, y) = hill.inches, summit.middle
        runs_north = summit.start[1] != summit.end[1]
        box = _Box(0, 0, wide, long) if runs_north else _Box(0, 0, long, wide)
        # A camp or a trail may lie on it, but not water.
        others = [each for each in self.taken if each.blocks] if summit.is_astride(self.mid) else self.taken
        free = self._spots[self._free(box, self._spots, _GAP, others)]
        if not len(free) or (away := np.square(free - (x, y)).sum(axis=1)).min() > _ASTRAY * _ASTRAY:
            return False
        east, north = free[away.argmin()].tolist()
        self._put("hill", box._replace(x=float(east), y=float(north)))
        self.pieces.insert(0, self.pieces.pop())  # all else lies on it
        return True

    def village(self, dwellings: list[Scenery]) -> None:
        spec = self.spec
        site = middle(spec.clear) if spec.clear else spec.town or (0.7 * spec.width, 0.7 * spec.depth)
        if spec.town:  # one great house, and then huts
            houses, huts = ([each for each in dwellings if each.kind == kind] for kind in _DWELLINGS)
            dwellings = [*houses[:1], *huts, *houses[1:]]
        room = 2 * max((math.dist(site, at) for at in spec.clear), default=0.0) + spec.base
        self.taken.append(_Box(*site, room, room, blocks=True))
        for number, each in enumerate(dwellings[:4]):
            self._near(each, polar(room / 2 + 4, math.tau * (number + 0.5) / 4, site))

    def country(self, box: list[Scenery]) -> None:
        nature, area = nature_of(self.spec.region), self.spec.width * self.spec.depth
        native = {"hill", *(cover["kind"] for cover in nature["cover"])}
        wanted = area * min(_MOST_SHARE, math.fsum(cover["share"] for cover in nature["cover"]))
        count = self.chance.choice(nature["hills"]["count"])
        count = count if self.spec.hills is None else max(count, SEVERAL) * self.spec.hills
        hills = [each for each in box if each.kind == "hill"][:count]
        rest = [each for each in box if each.kind != "hill"]
        rest.sort(key=lambda each: (each.kind not in native, each.kind in _IMPASSABLE))
        lairs, laid, covered = self._lairs(), 0, 0.0
        if lairs:  # a group needs a large piece to hide in
            rest.sort(
                key=lambda each: (each.kind not in native, each.kind in _IMPASSABLE, -math.prod(each.inches))
            )
        for each in [*rest[:_LEAST_COVER], *hills, *rest[_LEAST_COVER:]]:
            is_wanted = (
                laid < _LEAST_COVER
                or each.kind == "hill"
                or covered < wanted / (1 if each.kind in native else 2)
            )
            if laid >= MOST_PIECES or not is_wanted:
                continue
            hides = each.kind not in ("hill", *_IMPASSABLE)
            if self._near(each, lairs.pop(0) if lairs and hides else self._emptiest()):
                laid, covered = laid + 1, covered + 0.85 * math.prod(each.inches) * (each.kind != "hill")

    def _lairs(self) -> list[Point]:
        """Where an ambush needs cover: beside the way, and most of all ahead of the column."""
        if not (self.spec.trail or self.spec.waterway):
            return []
        width, uniform = self.spec.width, self.chance.uniform
        sides = self.chance.sample((-1, 1), 2)
        xs = (width - 7, max(4, width - 44), width - 15)
        return [(x + uniform(-2, 2), self.mid + side * uniform(6.5, 8)) for x in xs for side in sides]

    def _emptiest(self) -> Point:
        """The best of a few places, so that pieces are spread but not in rows."""
        uniform, others = self.chance.uniform, [box[:2] for box in self.taken]
        places = [(uniform(4, self.spec.width - 4), uniform(3, self.spec.depth - 3)) for _ in range(8)]
        return max(places, key=lambda at: min((math.dist(at, other) for other in others), default=0.0))

    def _near(self, scenery: Scenery, aim: Point) -> bool:
        """Lays a piece as near to a place as there is room, and says whether there was any."""
        long, wide = scenery.inches
        for across, up in self.chance.sample([(long, wide), (wide, long)], 2):
            box = _Box(0, 0, across, up, scenery.kind in _IMPASSABLE)
            if len(free := self._spots[self._free(box, self._spots, _GAP)]):
                x, y = free[np.square(free - aim).sum(axis=1).argmin()].tolist()
                self._put(scenery.kind, box._replace(x=float(x), y=float(y)))
                return True
        return False

    def _free(self, box: _Box, spots: np.ndarray, gap: float, others: list[_Box] | None = None) -> np.ndarray:
        """At which of the spots the box would be on the table, and clear of the `others`, or of all else."""
        half, size = np.array(box[2:4]) / 2, np.array((self.spec.width, self.spec.depth))
        margin = half + _WAY_ROUND * box.blocks
        free: np.ndarray = ((spots >= margin) & (spots <= size - margin)).all(axis=1)
        for other in self.taken if others is None else others:
            apart = half + np.array(other[2:4]) / 2 + (_WAY_ROUND if box.blocks and other.blocks else gap)
            free &= (np.abs(spots - other[:2]) >= apart).any(axis=1)
        return free

    def _put(self, kind: str, box: _Box) -> None:
        self.taken.append(box)
        doors = (
            ((box.x - box.across / 2, box.y), (box.x + box.across / 2, box.y)) if kind == "building" else ()
        )
        self.pieces.append(Piece(kind, box.corners if kind in _SQUARE else box.oval, doors=doors))
