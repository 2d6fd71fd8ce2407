"""Suits the table that a fight asks for to the ground that the encounter describes."""

from dataclasses import replace

from skirmish.battlefields.generate import TableSpec
from skirmish.battlefields.summits import Summit
from skirmish.bridge.encounter import Ground
from skirmish.table.layout import Point
from skirmish.table.paths import middle

_BESIDE_THE_WAY, _BESIDE_WATER = 9.0, 10.5  # inches from the middle of either to the spine of a hill
_BROAD = 4.5  # inches from the spine of a summit to its crest
_CREST = 11.0  # inches from its own edge, so that a side sees down from the front of its strip
_COLUMN = 14.0  # inches of a column, from its head, that are on the hill


def suited_to(ground: Ground, spec: TableSpec, head: float) -> TableSpec:
    """`head` is how far east the head of a column starts, if there is one."""
    spec = replace(spec, hills=ground.hills, fence=ground.fence)
    if ground.high_ground:
        summits = _ours if ground.high_ground == "expedition" else _theirs
        spec = replace(spec, summits=summits(spec, head))
    if ground.village is False:
        return replace(spec, village=False, homeland=())
    if ground.village and not spec.village:
        # An animal has no country of its own, so the town keeps to the edge, out of its way.
        return replace(spec, town=_town(spec), homeland=spec.homeland or _along_the_north(spec))
    return spec


def _ours(spec: TableSpec, head: float) -> tuple[Summit, ...]:
    if spec.camp:
        return (_under((spec.width / 2, spec.depth / 2)),)
    if spec.waterway:
        return _on_both_sides(spec, head - _COLUMN, head)
    if spec.trail:
        return (Summit((head - _COLUMN, spec.depth / 2), (head - 2, spec.depth / 2), 3.5),)
    return (_north_to_south(spec, _CREST - _BROAD, _BROAD),)


def _theirs(spec: TableSpec, head: float) -> tuple[Summit, ...]:
    if spec.captives:
        return (_under(middle(spec.clear)),)
    if spec.camp:
        y = spec.depth - 3.5
        return (Summit((0.3 * spec.width, y), (0.7 * spec.width, y), _BROAD),)
    if spec.trail or spec.waterway:  # ambushers choose either end of the column
        return (*_on_both_sides(spec, head + 10, spec.width - 4), _on_both_sides(spec, 1, 8)[0])
    return (_north_to_south(spec, spec.width - _CREST, 8.0),)


def _under(site: Point) -> Summit:
    """A summit takes in any camp or village that it touches."""
    return Summit(site, site, 2.0)


def _north_to_south(spec: TableSpec, x: float, broad: float) -> Summit:
    end = 4 + broad
    return Summit((x, end), (x, spec.depth - end), broad)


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
