"""Suits the table that a fight asks for to the ground that the encounter describes."""

import math
from dataclasses import replace

from skirmish.battlefields.generate import TableSpec
from skirmish.battlefields.summits import Summit
from skirmish.bridge.encounter import Ground
from skirmish.table.layout import Point
from skirmish.table.paths import middle, polar

_BESIDE_THE_WAY, _BESIDE_WATER = 9.0, 10.5  # inches from the middle of either to the spine of a hill
_BROAD = 4.5  # inches from the spine of a summit to its crest
_PLATEAU = 8.0  # the same for one with dead ground on top, to form up or come forward in
_CREST = 13.0  # inches from its own edge, so that a side sees down from the front of its strip
_COLUMN = 14.0  # inches of a column, from its head, that are on the hill


def suited_to(ground: Ground, spec: TableSpec, head: float) -> TableSpec:
    """`head` is how far east the head of a column starts, if there is one."""
    spec = replace(spec, hills=ground.hills, fence=ground.fence)
    if ground.high_ground:
        summits = _ours if ground.high_ground == "expedition" else _theirs
        spec = replace(spec, summits=summits(spec, head))
    if spec.camp and ground.high_ground == "expedition":  # a hill takes the fence's cover, so it is bare
        centre = (spec.width / 2, spec.depth / 2)
        spec = replace(spec, clearing=tuple(polar(spec.camp + 4, math.tau * k / 6, centre) for k in range(6)))
    if ground.village is False:
        return replace(spec, village=False, homeland=())
    if ground.village and not spec.village:
        # An animal has no country of its own, so the town keeps to the edge, out of its way.
        return replace(spec, town=_town(spec), homeland=spec.homeland or _along_the_north(spec))
    return spec


def _ours(spec: TableSpec, head: float) -> tuple[Summit, ...]:
    if spec.camp:
        return (_under((spec.width / 2, spec.depth / 2))._replace(crowned=True),)
    if spec.waterway:
        return _on_both_sides(spec, head - _COLUMN, head)
    if spec.trail:
        return (Summit((head - _COLUMN, spec.depth / 2), (head - 2, spec.depth / 2), 3.5),)
    return (_north_to_south(spec, _CREST - _PLATEAU)._replace(crowned=True),)


def _theirs(spec: TableSpec, head: float) -> tuple[Summit, ...]:
    if spec.captives:
        return (_under(middle(spec.clear)),)
    if spec.camp:  # raiders come from the north or the south, as they choose
        west, east = 0.3 * spec.width, 0.6 * spec.width
        return tuple(Summit((west, y), (east, y), _PLATEAU) for y in (spec.depth - 4, 4))
    if spec.trail or spec.waterway:  # ambushers choose either end of the column
        return (*_on_both_sides(spec, head + 10, spec.width - 4), _on_both_sides(spec, 1, 8)[0])
    return (_north_to_south(spec, spec.width - _CREST),)


def _under(site: Point) -> Summit:
    """A summit takes in any camp or village that it touches."""
    return Summit(site, site, 2.0)


def _north_to_south(spec: TableSpec, x: float) -> Summit:
    return Summit((x, _PLATEAU + 1), (x, spec.depth - _PLATEAU - 1), _PLATEAU)


def _on_both_sides(spec: TableSpec, west: float, east: float) -> tuple[Summit, ...]:
    aside = _BESIDE_WATER if spec.waterway else _BESIDE_THE_WAY
    return tuple(
        Summit((west, y), (east, y), _BROAD) for y in (spec.depth / 2 + aside, spec.depth / 2 - aside)
    )


def _town(spec: TableSpec) -> Point:
    if spec.trail or spec.waterway:
        return spec.width - 9, spec.depth - 5
    return spec.width - (6 if spec.camp else 8), spec.depth / 2 + 6


def _along_the_north(spec: TableSpec) -> tuple[Point, ...]:
    south, east, north = spec.depth / 2 + 5, 2 * spec.width, 2 * spec.depth
    return ((-spec.width, south), (east, south), (east, north), (-spec.width, north))
