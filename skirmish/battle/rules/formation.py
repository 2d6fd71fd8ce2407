"""Where a unit's figures may end up: with room for each base, and a group in its chain."""

import math
from collections.abc import Sequence
from itertools import repeat

from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.table.kernels import Floats
from skirmish.table.layout import Point
from skirmish.table.placing import moved_by, straggle
from skirmish.table.table import SLACK, as_array
from skirmish.wording import format_number


def barred_ground(unit: Unit) -> str:
    rides = "hard-cover" in unit.profile.barred and not unit.blind
    return "impassable ground or hard cover, which riders cannot enter" if rides else "impassable ground"


def check_room(position: Position, unit: Unit, ends: Sequence[Point]) -> None:
    footing, others, apart = position.footing(unit), position.other_bases(unit), 2 * unit.radius - SLACK
    if footing.all_fit(as_array(ends), others):  # fast path; the loop below finds the reason
        return
    for index, end in enumerate(ends):
        if end in unit.places:  # it has stayed where it was
            crowded = ends.count(end) > 1
        elif footing.has_room(end, others):
            fellows = (*ends[:index], *ends[index + 1 :])
            crowded = min(map(math.dist, fellows, repeat(end)), default=apart) < apart
        elif not footing.on_table(end):
            raise Illegal("A base would be off the table.")
        elif not footing.has_room(end):
            raise Illegal(f"A base would be on {barred_ground(unit)}.")
        else:
            crowded = True
        if crowded:
            raise Illegal("A base would overlap another.")


def check_chain(position: Position, unit: Unit, ends: Sequence[Point]) -> None:
    if len(ends) < 2:
        return
    groups = position.rules.groups
    after = straggle(ends, unit.radius, groups.chain_gap, groups.spread)
    if after <= SLACK:
        return
    before = straggle(unit.places, unit.radius, groups.chain_gap, groups.spread) if unit.places else 0.0
    if after > before - SLACK:
        raise Illegal(
            f'A group keeps together: gaps of at most {format_number(groups.chain_gap)}", '
            f'and all within {format_number(groups.spread)}" of one figure.'
        )


def fits(position: Position, unit: Unit, ends: Sequence[Point]) -> bool:
    try:
        check_chain(position, unit, ends)
        check_room(position, unit, ends)
    except Illegal:
        return False
    return True


def kept_clear(bases: Floats, inches: float) -> Floats:
    """The bases enlarged, so that any base which does not overlap them is over `inches` away."""
    return moved_by(bases, 0.0, 0.0, inches + 10 * SLACK)
