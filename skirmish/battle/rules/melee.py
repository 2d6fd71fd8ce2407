"""What follows a blow in close combat: the blow in return, and the loser's giving ground."""

import math
from dataclasses import replace

import numpy as np

from skirmish.battle.engine.events import Moved
from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.state import State
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules import hiding
from skirmish.battle.rules.aiming import aim_blow
from skirmish.battle.rules.checks import close_weapon
from skirmish.battle.rules.courage import is_timid
from skirmish.battle.rules.formation import kept_clear
from skirmish.table.layout import Point
from skirmish.table.paths import bearing, middle, polar
from skirmish.table.placing import AWAY, distances, straggle
from skirmish.table.table import SLACK, Cover

_VEERS = [math.radians(degrees) for degrees in (0, 25, -25, 50, -50, 80, -80)]
_SHARES = (1.0, 0.7, 0.4)  # fractions of the distance to try, where room is short


def would_strike_back(position: Position, unit: Unit) -> bool:
    if position.rules.close_combat.strike_back == "nobody" or is_timid(position, unit):
        return False
    return unit.fighting and not (unit.broken or unit.struck_back)


def blow_in_return(position: Position, strike: Strike, wounds: int) -> Strike | None:
    """The strike back by the target's survivors after `wounds`, or None if it makes none."""
    unit, enemy = position.units[strike.target], position.units[strike.attacker]
    is_able = strike.answers is None and would_strike_back(position, unit)
    if not (is_able and _locked(position, unit, enemy)):
        return None
    weapon = max(unit.profile.close_weapons, key=lambda w: w.damage + w.accuracy + w.sweep, default=None)
    blow = aim_blow(position, unit, enemy, weapon or close_weapon(position, unit, ""), None, charging=False)
    return replace(blow, answers=wounds, was_charged=strike.mode == "charge")


def _locked(position: Position, unit: Unit, enemy: Unit) -> bool:
    return unit.fighting and enemy.fighting and within(unit, enemy, position.rules.bases.contact)


def fall_back(state: State, loser: Unit, winner: Unit) -> None:
    if not (state.rules.close_combat.fall_back and loser.fighting and winner.fighting):
        return
    if loser.has("animal") or _stands_by_a_ward(state, loser):
        return
    places = _places_behind(state, loser, winner)
    if places != loser.places:
        state.change(loser.id, places=places)
        state.emit(Moved(loser.id, tuple(zip(loser.places, places, strict=True)), "back"))
        hiding.reveal_the_exposed(state)


def _stands_by_a_ward(position: Position, unit: Unit) -> bool:
    inches = position.rules.bodyguard.within
    return unit.has("bodyguard") and any(
        friend.is_character and within(friend, unit, inches) for friend in position.friends(unit)
    )


def _places_behind(position: Position, unit: Unit, winner: Unit) -> tuple[Point, ...]:
    """Those near the winner give ground. If that would split the group, all of it does, or they give less."""
    inches, groups = position.rules.close_combat.fall_back, position.rules.groups
    gaps = distances(unit.bases, winner.bases).min(axis=1) - unit.radius - winner.radius
    everyone = np.argsort(-gaps, kind="stable").tolist()
    pressed = [index for index in everyone if gaps[index] <= inches]
    if not pressed:
        return unit.places
    away = bearing(middle(winner.places), middle([unit.places[index] for index in pressed]))

    def stretch(places: tuple[Point, ...]) -> float:
        return straggle(places, unit.radius, groups.chain_gap, groups.spread)

    tries = (
        _going_back(position, unit, who, away, inches * s) for s in _SHARES for who in (pressed, everyone)
    )
    return next((places for places in tries if stretch(places) <= stretch(unit.places) + SLACK), unit.places)


def _going_back(
    position: Position, unit: Unit, pressed: list[int], away: float, inches: float
) -> tuple[Point, ...]:
    """These figures go back on a bearing, in their order, as far as there is room."""
    footing, enemies, table = position.footing(unit), position.enemy_bases(unit), position.table
    places, contact = list(unit.places), position.rules.bases.contact
    bases = np.concatenate((unit.bases, position.other_bases(unit), kept_clear(enemies, contact)))

    def is_free(start: Point, end: Point) -> bool:
        walled_in = table.cover_at(start) != Cover.HARD and table.crosses_hard_cover(start, end)
        return (
            not walled_in and footing.has_room(end, bases) and footing.cost((start, end), enemies) < math.inf
        )

    for index in pressed:
        start, bases[index, 0] = places[index], AWAY
        ends = (polar(inches * share, away + veer, start) for share in _SHARES for veer in _VEERS)
        places[index] = bases[index, :2] = next((end for end in ends if is_free(start, end)), start)
    return tuple(places)
