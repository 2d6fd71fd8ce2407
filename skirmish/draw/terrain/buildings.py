"""Sculpts of huts, tents, ruins, stores, bridges and crags, each made to fit its outline."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.draw.colours import Colour, Palette, lit
from skirmish.draw.solids.parts import (
    Finish,
    Material,
    Part,
    Sculpt,
    Vector,
    ball,
    box,
    cone,
    face,
    limb,
    sculpt_of,
)
from skirmish.draw.solids.pieces import material
from skirmish.draw.terrain.plants import rock
from skirmish.table.layout import Piece, Point
from skirmish.table.outlines import corners_of, in_order, rings_of
from skirmish.table.paths import bearing, between, polar

BUILT = ("bridge", "ruins", "hut", "cliff")
THATCH: Colour = (176, 146, 92)
MUD = Material((178, 122, 80), Finish.PLASTER, 0.5, (150, 100, 66))
WHITEWASH = Material((244, 238, 222), Finish.PLASTER, 0.6, (222, 208, 180))
TILES = Material((178, 88, 58), Finish.COURSES, 0.11)
DARKNESS = Material((38, 28, 22))
FOOTING = -1.5  # walls start underground, so that none floats where the ground falls away
_CANVAS = Material((214, 202, 172), Finish.PLASTER, 0.4, (196, 180, 146))
_MOST_STRETCHES = 160  # round one outline
Parts = Iterator[Part]


def sculpt_for(piece: Piece, palette: Palette) -> Sculpt:
    """In the table's inches, on level ground."""
    rng, shape = Random(repr(piece.outline)), shapely.make_valid(Polygon(piece.outline))
    if piece.look == "stores":
        return sculpt_of(_stores(piece, rng))
    if piece.kind == "cliff":
        return sculpt_of(_crag(shape, palette, rng))
    if piece.kind == "bridge":
        return sculpt_of(_bridge(piece, shape, rng))
    return sculpt_of(_ruins(shape, rng) if piece.kind == "ruins" else _hut(piece, shape))


def frame_of(outline: Sequence[Point]) -> tuple[Point, float, float, float]:
    """The middle, angle, length and width of the smallest rectangle round an outline."""
    a, b, c, *_ = corners_of(shapely.oriented_envelope(Polygon(outline)))
    start, end = (a, b) if math.dist(a, b) >= math.dist(b, c) else (b, c)
    sides = sorted((math.dist(a, b), math.dist(b, c)))
    return between(a, c, 0.5), bearing(start, end), sides[1], sides[0]


def lid(paint: Material, shape: BaseGeometry, height: float) -> Parts:
    for part in in_order(shape):
        for triangle in in_order(shapely.constrained_delaunay_triangles(part)):
            yield from face(paint, *((*at, height) for at in corners_of(triangle)[:3]))


def walls(paint: Material, shape: BaseGeometry, low: float, high: float) -> Parts:
    for ring in rings_of(shape):
        for a, b in pairwise(ring):
            yield from face(paint, (*a, low), (*b, low), (*b, high), (*a, high))


def cross(at: Point, foot: float) -> Parts:
    yield box(material("white"), (*at, foot + 0.42), (0.05, 0.05, 0.42))
    yield box(material("white"), (*at, foot + 0.58), (0.25, 0.045, 0.05))


def _hut(piece: Piece, shape: BaseGeometry) -> Parts:
    (centre, angle, long, wide), tent = frame_of(piece.outline), piece.look == "tent"
    eaves, half = 0.42 if tent else 1.3, max(0.0, long - wide * (0.2 if tent else 1.0)) / 2
    peak = eaves + min(2.2, wide * (0.6 if tent else 0.42))
    ridge = LineString([polar(-half, angle, centre), polar(half + 0.001, angle, centre)])
    inside = shape.buffer(-0.03 if tent else -0.14, join_style="mitre") or shape
    yield from walls(
        _CANVAS if tent else WHITEWASH if piece.look else MUD, inside, FOOTING, eaves + 0.08 * (not tent)
    )
    # A roof that bends round a corner has no one ridge, so it rises only a little way, to a flat top.
    straight = shape.convex_hull.area < shape.area * 1.05
    top = ridge if straight else shape.buffer(-0.5, join_style="mitre") or shape.point_on_surface()
    peak = peak if straight else eaves + 0.5
    edge = shape if piece.look else shape.buffer(0.1, 3)
    courses = ((0.0, 1.0),) if piece.look else ((0.0, 0.5), (0.34, 0.8), (0.66, 1.0))
    for number, (low, high) in enumerate(courses):
        thatch = Material(lit(THATCH, 0.05 * number - 0.06), Finish.THATCH, 0.035)
        roof = _CANVAS if tent else TILES if piece.look else thatch
        for ring in rings_of(edge if straight else edge.segmentize(max(0.5, edge.length / _MOST_STRETCHES))):
            heads = [corners_of(shapely.shortest_line(top, shapely.Point(at)))[0] for at in ring]
            lower, upper = (
                [
                    (*between(at, head, share), eaves + (peak - eaves) * share + lip)
                    for at, head in zip(ring, heads, strict=True)
                ]
                for share, lip in ((low, 0.1 * bool(number)), (high, 0.0))
            )
            for k in range(1, len(ring)):
                yield from face(roof, lower[k - 1], lower[k], upper[k], upper[k - 1])
                if tent:
                    yield from _seams(lower[k - 1], lower[k], upper[k - 1], upper[k])
                elif not piece.look:
                    yield cone(
                        thatch._replace(colour=lit(THATCH, -0.2)), lower[k - 1], lower[k], 0.035, 0.035
                    )
    yield from lid(roof, top, peak)
    ends = corners_of(ridge)
    if straight:
        yield from limb(material("wood"), *(((*at, peak), 0.04 if piece.look else 0.1) for at in ends))
        yield from cross(centre, peak) if piece.look == "mission" else ()
        yield from (cone(material("wood"), (*at, peak), (*at, peak + 0.28), 0.05, 0.02) for at in ends)
    for corner in piece.outline[:12] if tent else ():
        yield cone(
            material("rope"),
            (*corner, eaves),
            (*polar(0.4, bearing(centre, corner), corner), 0),
            0.015,
            0.015,
        )
    if not tent:
        yield from _shut_door(inside)


def _seams(a: Vector, b: Vector, over_a: Vector, over_b: Vector) -> Parts:
    count, thread = min(12, max(1, round(math.dist(a, b) / 0.7))), Material(_CANVAS.second)
    for foot, head in zip(
        np.linspace(a, b, count + 1).tolist(), np.linspace(over_a, over_b, count + 1).tolist(), strict=True
    ):
        yield cone(thread, foot, head, 0.018, 0.018)


def _shut_door(shape: BaseGeometry) -> Parts:
    """On the side that the player sees. It is shut, since nobody can enter a hut."""
    for part in in_order(shape)[:1]:
        ring, (west, south, east, _) = part.exterior, part.bounds
        along = ring.project(shapely.Point((west + east) / 2 - 0.4, south - 1))
        a, at, b = (corners_of(ring.interpolate((along + gap) % ring.length))[0] for gap in (-0.3, 0, 0.3))
        yield box(DARKNESS, (*at, 0.45), (0.33, 0.03, 0.52), bearing(a, b))
        yield box(material("wicker"), (*at, 0.43), (0.26, 0.05, 0.47), bearing(a, b))


def _crag(shape: BaseGeometry, palette: Palette, rng: Random) -> Parts:
    """Sheer tiers, which must never be taken for boulders that one can climb among."""
    floor = 0.0
    for tier in range(3):
        rise = rng.uniform(1.3, 1.6) - 0.35 * tier
        for ring in rings_of(shape.segmentize(max(0.55, shape.length / _MOST_STRETCHES))):
            inward = [
                bearing(ring[k - 1 if k else -2], ring[k + 1]) + math.pi / 2 for k in range(len(ring) - 1)
            ]
            bands = [[(*at, FOOTING) for at in ring[:-1]], [(*at, floor) for at in ring[:-1]]]
            for share in (0.4, 0.75, 1.0):
                places = (
                    polar(0.36 * share * rng.uniform(0.2, 1), *each)
                    for each in zip(inward, ring, strict=False)
                )
                bands.append([(*at, floor + rise * share + rng.uniform(-0.16, 0.16)) for at in places])
            bands.append(
                [(*polar(0.45, *each), floor + rise - 0.02) for each in zip(inward, ring, strict=False)]
            )
            for low, high in pairwise(bands[bool(tier) :]):
                for k in range(len(low)):
                    stone = rock(palette, rng.uniform(-0.2, -0.04) + 0.05 * tier, 0.5)
                    yield from face(stone, low[k - 1], low[k], high[k], high[k - 1])
        floor += rise
        yield from lid(rock(palette, 0.04 * tier - 0.04, 0.7), shape.buffer(-0.3, 1), floor)
        shape = shape.buffer(-rng.uniform(0.7, 0.9), 1).simplify(0.2)
        if shape.area < 0.8:
            return


def _bridge(piece: Piece, shape: BaseGeometry, rng: Random) -> Parts:
    centre, angle, long, wide = frame_of(piece.outline)
    count, timber = min(300, max(2, round(long / 0.28))), material("wood")
    rails: tuple[list[Point], list[Point]] = ([], [])
    for k in range(count):
        at = polar(long * ((k + 0.5) / count - 0.5), angle, centre)
        plank = LineString([polar(side * wide, angle + math.pi / 2, at) for side in (-1, 1)]) & shape
        if isinstance(plank, LineString) and plank.length:
            a, *_, b = corners_of(plank)
            paint = timber._replace(colour=lit((156, 118, 74), rng.uniform(-0.12, 0.15)))
            yield box(
                paint, (*between(a, b, 0.5), 0.03), (0.43 * long / count, plank.length / 2, 0.04), angle
            )
            if k % 4 == 0 or k == count - 1:
                rails[0].append(a)
                rails[1].append(b)
    for posts in rails:
        yield from (cone(timber, (*at, 0), (*at, 0.7), 0.06, 0.05) for at in posts)
        yield from (cone(timber, (*a, 0.58), (*b, 0.58), 0.035, 0.035) for a, b in pairwise(posts))


def _ruins(shape: BaseGeometry, rng: Random) -> Parts:
    for ring in map(LineString, rings_of(shape.buffer(-0.24, join_style="mitre") or shape)):
        long, wave = max(0.44, ring.length / _MOST_STRETCHES), rng.uniform(0, math.tau)
        for k in range(int(ring.length / long)):
            for course in range(round(2.2 + 2.4 * math.sin(k * 0.55 + wave) + rng.uniform(-0.8, 0.8))):
                a, b = (
                    corners_of(ring.interpolate(long * (k + course % 2 / 2 + end)))[0] for end in (0, 0.9)
                )
                stone = material("stone")._replace(colour=lit((186, 170, 142), rng.uniform(-0.16, 0.12)))
                sunk = 0.0 if course else -FOOTING / 2
                halves = (long * 0.47, rng.uniform(0.16, 0.2), 0.113 + sunk)
                yield box(stone, (*between(a, b, 0.5), 0.12 + 0.24 * course - sunk), halves, bearing(a, b))


def _stores(piece: Piece, rng: Random) -> Parts:
    centre, angle, long, wide = frame_of(piece.outline)
    columns, rows = (min(20, max(1, round(side / 0.62))) for side in (long, wide))
    for k in range(columns * rows):
        at = polar(long * ((k % columns + 0.5) / columns - 0.5), angle, centre)
        at = polar(wide * ((k // columns + 0.5) / rows - 0.5), angle + math.pi / 2, at)
        for layer in range(rng.randint(1, 2)):
            middle, turn = (*at, 0.2 + 0.4 * layer), angle + rng.uniform(-0.3, 0.3)
            if (k + layer) % 3 == 1:
                yield ball(material(rng.choice(("canvas", "calico"))), middle, (0.33, 0.25, 0.22), turn)
            else:
                yield box(material("pale-wood"), middle, (0.27, 0.24, 0.2), turn)
                yield box(material("dark-wood"), middle, (0.035, 0.25, 0.21), turn)
