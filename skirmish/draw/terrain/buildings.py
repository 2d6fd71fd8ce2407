"""Huts, ruins, bridges and crags, each drawn to fit its outline."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from skirmish.draw.colours import Colour, lit
from skirmish.draw.pen import Pen, sunlight
from skirmish.table.layout import Piece, Point
from skirmish.table.paths import bearing, between, polar

BUILT = ("bridge", "ruins", "hut", "cliff")
_FALLS = {"hut": 0.4, "bridge": 0.2, "cliff": 0.75}  # inches that a shadow falls
THATCH: Colour = (186, 152, 88)
TIMBER: Colour = (140, 104, 64)


def shadow(pen: Pen, piece: Piece) -> None:
    if fall := _FALLS.get(piece.kind):
        for a, b in _walls(piece.outline):
            pen.polygon((14, 14, 10, 105), [a, b, *((x + fall * 0.8, y - fall) for x, y in (b, a))])


def build(pen: Pen, piece: Piece, stone: Colour) -> None:
    rng = Random(repr(piece.outline))
    if piece.look == "stores":
        _stores(pen, piece, rng)
    elif piece.kind == "cliff":
        _crag(pen, piece, stone, rng)
    elif piece.kind == "bridge":
        _bridge(pen, piece, rng)
    elif piece.kind == "ruins":
        _ruins(pen, piece, rng)
    else:
        _roof(pen, piece, rng)


def _walls(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*outline, outline[0]])


def _points(shape: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def _light_on(a: Point, b: Point) -> float:
    """How much the wall from `a` to `b` of an anticlockwise outline faces the sun."""
    return sunlight((b[1] - a[1], a[0] - b[0])) / (math.dist(a, b) or 1)


def frame_of(outline: Sequence[Point]) -> tuple[Point, float, float, float]:
    """The middle, angle, length and width of the smallest rectangle round an outline."""
    a, b, c, *_ = _points(shapely.oriented_envelope(Polygon(outline)))
    start, end = (a, b) if math.dist(a, b) >= math.dist(b, c) else (b, c)
    sides = sorted((math.dist(a, b), math.dist(b, c)))
    return between(a, c, 0.5), bearing(start, end), sides[1], sides[0]


def _roof(pen: Pen, piece: Piece, rng: Random) -> None:
    centre, angle, long, wide = frame_of(piece.outline)
    half = max(0.0, long - wide * (0.35 if piece.look == "tent" else 1.0)) / 2
    ridge = LineString([polar(-half, angle, centre), polar(half + 0.001, angle, centre)])
    colour = {"tent": (228, 220, 194), "mission": (168, 84, 58)}.get(piece.look, THATCH)
    shape = Polygon(piece.outline)
    straight = shape.convex_hull.area < shape.area * 1.05

    def top(eave: Point) -> Point:
        along = (eave[0] - centre[0]) * math.cos(angle) + (eave[1] - centre[1]) * math.sin(angle)
        above = polar(max(-half, min(half + 0.001, along)), angle, centre)
        # A roof that bends round a corner has no one ridge, so there it rises only a little way.
        return above if straight else between(eave, above, 0.15)

    pen.polygon(lit(colour, -0.15), piece.outline, 0.07)
    for a, b in _walls(piece.outline):
        length, light = math.dist(a, b), _light_on(a, b) * 0.26 - 0.08
        pen.polygon(lit(colour, light), [a, b, top(b), top(a)])
        if piece.look:
            seams = max(1, round(length / (0.7 if piece.look == "tent" else 0.22)))
            face = Polygon([a, b, top(b), top(a)]).buffer(0)
            for k in range(1, seams):
                eave = between(a, b, k / seams)
                seam = LineString([eave, polar(wide, bearing(a, b) + math.pi / 2, eave)]) & face
                if seam.length and isinstance(seam, LineString):
                    pen.line(lit(colour, light - 0.14), _points(seam), 0.025)
            pen.line(lit(colour, -0.35), [a, top(a)], 0.04)
            continue
        for low, high in ((-0.04, 0.42), (0.3, 0.72), (0.62, 1.0)):  # three courses of thatch
            pen.line(lit(colour, light - 0.3), [between(p, top(p), max(0.0, low)) for p in (a, b)], 0.06)
            for _ in range(min(400, round(length * 22 * (1 - low)))):
                eave = between(a, b, rng.random())
                straw = [
                    between(eave, top(eave), share + rng.uniform(-0.03, 0.03)) for share in (low + 0.03, high)
                ]
                pen.line(lit(colour, light + rng.uniform(-0.15, 0.17)), straw, 0.03)
    ends = _points(ridge)
    if shape.contains(ridge):
        pen.line(lit(colour, -0.42), ends, 0.07 if piece.look else 0.26)
        pen.line(lit(colour, 0.2), ends, 0.03 if piece.look else 0.14)
    if piece.look == "tent":
        for corner in piece.outline:
            peg = polar(0.35, bearing(centre, corner), corner)
            pen.line((226, 214, 180), [corner, peg], 0.025)
            pen.disc((70, 50, 32), peg, 0.05)
    if piece.look == "mission":
        for turn, arms in ((0.0, (-0.55, 0.35)), (math.pi / 2, (-0.3, 0.3))):
            pen.line((246, 240, 222), [polar(arm, angle + turn, centre) for arm in arms], 0.12, 0.025)


def _crag(pen: Pen, piece: Piece, stone: Colour, rng: Random) -> None:
    """Sheer tiers, which must never be taken for boulders that one can climb among."""
    pen.polygon(lit(stone, -0.5), piece.outline, 0.1)
    tiers = [Polygon(piece.outline)]
    for height in range(3):
        ledges = [shape.buffer(-0.55, join_style="mitre", mitre_limit=1.5) for shape in tiers]
        for shape, ledge in zip(tiers, ledges, strict=True):
            top = ledge if not ledge.is_empty else shape.point_on_surface()
            foot = _points(orient(shape.segmentize(0.8)).exterior)
            heads = [_points(shapely.shortest_line(top, shapely.Point(at)))[0] for at in foot]
            for (a, b), (over_a, over_b) in zip(pairwise(foot), pairwise(heads), strict=True):
                face = lit(stone, _light_on(a, b) * 0.3 - 0.26 + rng.uniform(-0.07, 0.07))
                pen.polygon(face, [a, b, over_b, over_a])
                pen.line(lit(face, -0.3), [a, between(a, over_a, rng.uniform(0.4, 1.0))], 0.035)
        flats = [flat for ledge in ledges for flat in shapely.get_parts(ledge) if flat.area]
        for flat in flats:
            pen.polygon(lit(stone, height * 0.08), rim := _points(flat.exterior))
            pen.line(lit(stone, 0.32), rim, 0.04)
        shrunk = (affinity.translate(flat.buffer(-0.5), rng.uniform(-0.25, 0.25), 0.2) for flat in flats)
        tiers = [part.simplify(0.15) for part in shapely.get_parts(list(shrunk)) if part.area > 0.6]


def _bridge(pen: Pen, piece: Piece, rng: Random) -> None:
    centre, angle, long, wide = frame_of(piece.outline)
    pen.polygon(lit(TIMBER, -0.55), piece.outline)
    count, shape = max(2, round(long / 0.28)), Polygon(piece.outline)
    for k in range(count):
        at = polar(long * ((k + 0.5) / count - 0.5), angle, centre)
        plank = LineString([polar(side * wide, angle + math.pi / 2, at) for side in (-1, 1)]) & shape
        if isinstance(plank, LineString) and plank.length:
            pen.line(lit(TIMBER, rng.uniform(-0.12, 0.2)), _points(plank), 0.22)
    for a, b in _walls(piece.outline):
        if abs(math.cos(bearing(a, b) - angle)) > 0.8:
            pen.line(lit(TIMBER, -0.12), [a, b], 0.14, 0.03)


def _ruins(pen: Pen, piece: Piece, rng: Random) -> None:
    inner = Polygon(piece.outline).buffer(-0.24, join_style="mitre")
    floors = [part for part in shapely.get_parts(inner) if not part.is_empty] or [Polygon(piece.outline)]
    blocks = []
    for ring in (floor.exterior for floor in floors):
        for k in range(int(ring.length / 0.42)):
            a, b = (ring.interpolate(0.42 * k + along).coords[0] for along in (0.0, 0.36))
            if math.sin(k * 0.7) + rng.uniform(-0.5, 0.5) < 0.85:
                across = bearing(a, b) + math.pi / 2 + rng.uniform(-0.1, 0.1)
                blocks.append([polar(s * 0.19, across, p) for p, s in ((a, -1), (b, -1), (b, 1), (a, 1))])
    for block in blocks:
        pen.polygon((14, 14, 10, 110), [(x + 0.14, y - 0.17) for x, y in block])
    for block in blocks:
        pen.polygon(stone := lit((176, 162, 138), rng.uniform(-0.2, 0.15)), block, 0.03)
        centre = between(block[0], block[2], 0.5)
        pen.polygon(lit(stone, 0.18), [between(corner, centre, 0.35) for corner in block])


def _stores(pen: Pen, piece: Piece, rng: Random) -> None:
    centre, angle, long, wide = frame_of(piece.outline)
    columns, rows = (min(30, max(1, round(side / 0.62))) for side in (long, wide))
    for k in range(columns * rows):
        at = polar(long * ((k % columns + 0.5) / columns - 0.5), angle, centre)
        at = polar(wide * ((k // columns + 0.5) / rows - 0.5), angle + math.pi / 2, at)
        turn = angle + rng.uniform(-0.2, 0.2)
        pen.disc((14, 14, 10, 110), (at[0] + 0.1, at[1] - 0.12), 0.33)
        if k % 3 == 1:
            pen.dome((214, 198, 156), at, 0.31, 0.24, turn, 0.025)
            pen.line((110, 84, 52), [polar(side * 0.23, turn + math.pi / 2, at) for side in (-1, 1)], 0.035)
        else:
            corners = [polar(0.37, turn + math.pi / 4 + n * math.pi / 2, at) for n in range(4)]
            pen.polygon(wood := lit(TIMBER, rng.uniform(0, 0.25)), corners, 0.035)
            for ends in (corners[::2], corners[1::2]):
                pen.line(lit(wood, -0.3), ends, 0.04)
