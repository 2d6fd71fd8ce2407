"""Who may step in for a character, and where a bodyguard stands when it does."""

import math
from dataclasses import replace

import numpy as np

from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.state import Test
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.aiming import aim_blow
from skirmish.battle.rules.traits import ready_pool
from skirmish.dice.pools import Pool
from skirmish.table.placing import distances, rings_around


def guards_for(position: Position, strike: Strike) -> tuple[str, ...]:
    ward = position.units[strike.target]
    if not ward.is_character or strike.burst:  # nobody can stand in the way of a blast
        return ()
    return tuple(guard.id for guard in position.friends(ward) if _can_step_in(position, guard, ward, strike))


def _can_step_in(position: Position, guard: Unit, ward: Unit, strike: Strike) -> bool:
    rules = position.rules.bodyguard
    is_able = guard.has("bodyguard") and not (guard.prone or guard.broken or guard.blind)
    if not (is_able and within(guard, ward, rules.within)):
        return False
    if strike.mode == "shot":
        return guard.guarded < rules.shots_per_round and not position.in_contact(guard)
    return stepped_in(position, guard, strike) is not None


def intercept_test(position: Position, guard: Unit) -> Test:
    pool = ready_pool(Pool.of("Mind", guard.profile.m), "intercept", position, guard)
    return Test("intercept", guard, pool, position.rules.bodyguard.goals)


def stepped_in(position: Position, guard: Unit, strike: Strike) -> Unit | None:
    """The guard with its nearest figure moved into contact with the attacker, or None if it cannot be."""
    attacker, ward = position.units[strike.attacker], position.units[strike.target]
    if within(guard, attacker, position.rules.bases.contact):
        return guard
    index = int(distances(guard.bases, ward.bases).argmin())
    start, (beside,), footing = guard.places[index], ward.places, position.footing(guard)
    bases = np.concatenate((position.other_bases(guard), guard.bases[:index], guard.bases[index + 1 :]))
    ring = [(x, y) for x, y in rings_around(attacker.places, [attacker.radius + guard.radius]).tolist()]
    for place in sorted(ring, key=lambda place: math.dist(place, start) + math.dist(place, beside)):
        # It may go round its ward, but not through a wall.
        ways = ((start, place), (start, beside, place))
        if footing.has_room(place, bases) and any(footing.cost(way) < math.inf for way in ways):
            return guard.but(places=(*guard.places[:index], place, *guard.places[index + 1 :]))
    return None


def redirected(position: Position, strike: Strike, guard: Unit) -> Strike:
    """The attack, retargeted at a guard that has stepped in."""
    if strike.mode == "shot":
        gaps = distances(guard.bases, position.units[strike.target].bases).min(axis=1).tolist()
        nearest = sorted(zip(gaps, guard.figures, strict=True))
        return replace(strike, target=guard.id, exposed=tuple(figure for _, figure in nearest))
    attacker = position.units[strike.attacker]
    blow = aim_blow(position, attacker, guard, strike.weapon, strike.special, strike.mode == "charge")
    if not position.rules.close_combat.reach:  # those who touch only the ward still strike, at the guard
        blow = replace(blow, figures=strike.figures)
    return replace(blow, from_hiding=strike.from_hiding, answers=strike.answers)
