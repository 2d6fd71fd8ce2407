"""Spreads a group along an enemy's front and round its ends, so that as many as can get into contact."""

from collections.abc import Collection
from itertools import count, islice

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.table.kernels import Floats
from skirmish.table.layout import Path, Point
from skirmish.table.placing import AWAY, cheapest_spot, nearest_of, rings_around
from skirmish.table.routes import STEP, Reach, box_round
from skirmish.table.table import NOBODY, SLACK, Cover

_DETOUR = 4.0  # the most AP that a figure adds to its run by going round
_TRIES = 4


def lap_round(
    position: Position,
    unit: Unit,
    target: Unit,
    bases: Floats,
    ap: float,
    fixed: Collection[int],
    charging: bool = False,
) -> dict[int, Path]:
    """A path into contact for each figure, by index, that has the AP and finds room.

    `bases` are the unit's own and then all others that take up room. They are updated.
    """
    footing, enemies, table = position.footing(unit), position.enemy_bases(unit), position.table
    touching, apart = unit.radius + target.radius, 2 * unit.radius - SLACK
    spots = rings_around(target.places, [touching])
    outside = rings_around(target.places, [touching + STEP])  # where the lattice is clear of the target
    free = nearest_of(spots, target.bases) > touching - SLACK
    spots, outside = spots.compress(free, 0), outside.compress(free, 0)
    gaps = (nearest_of(unit.bases, target.bases) - touching).tolist()
    found: dict[int, Path] = {}

    def way_in(start: Point) -> Path | None:
        """The cheapest straight line, or else a way round."""
        if end := cheapest_spot(footing, enemies, bases, start, spots, ap, charging):
            return start, end
        if not cheapest_spot(footing, NOBODY, bases, start, spots, ap, False):
            return None
        free = nearest_of(spots, bases[: len(unit.places)]) > apart
        vacant = spots.compress(free, 0)
        most = min(ap, min(footing.costs_from(start, vacant, NOBODY)[0].tolist()) + _DETOUR)
        reach = Reach(
            footing, [start], enemies, most, outward=True, wanted=box_round(target.places, touching)
        )
        ranked = sorted(zip(reach.costs_near(outside.compress(free, 0)).tolist(), count(), vacant.tolist()))
        ends = (
            (x, y) for cost, _, (x, y) in ranked if cost <= ap + SLACK and footing.has_room((x, y), bases)
        )
        for path, cost in filter(None, map(reach.way_to, islice(ends, _TRIES))):
            if cost <= ap and not (charging and any(map(table.crosses_hard_cover, path, path[1:]))):
                return path
        return None

    # The furthest choose first, since the nearest have the AP to go round.
    for index in sorted(range(len(gaps)), key=gaps.__getitem__, reverse=True):
        start = unit.places[index]
        if index in fixed or gaps[index] * footing.cheapest > ap + SLACK:
            continue
        if not (charging and table.cover_at(start) == Cover.HARD):
            bases[index, 0] = AWAY
            if path := way_in(start):
                found[index] = path
            bases[index, :2] = path[-1] if path else start
    return found
