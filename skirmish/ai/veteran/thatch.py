"""Fire: when to set a building alight or beat it out, and keeping out of one that burns."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from skirmish.ai.veteran.situation import Situation
from skirmish.battle.actions.set_fire import BeatOut, SetFire
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.forecast import chance
from skirmish.battle.rules.fires import blazing, figures_in, fires_lit, is_ablaze, is_spared
from skirmish.dice.odds import odds_under
from skirmish.table.buildings import nearest_on_wall
from skirmish.table.kernels import Floats
from skirmish.table.layout import Point
from skirmish.table.paths import towards
from skirmish.table.placing import nearest_of
from skirmish.table.table import as_array

_BLIND_POINTS = 40.0
_AT_THE_WALL = 4  # figures of a group that are expected to reach the thatch
_ROUNDS_TO_LEAVE = 2
_NOT_YET = 0.5  # how much a fire counts in the round in which it is lit
_LEFT_BEHIND = 0.6  # the chance that some of a group are still inside after one move to get out
_EACH_INCH = 0.1  # more, for each inch from the door


def _at_stake(now: Situation, units: list[Unit], building: int, lit: int) -> float:
    """The points that those of `units` in a building would lose to a fire before they got out."""
    view = now.view
    wounds = now.rules.buildings.fire_wounds * min(_ROUNDS_TO_LEAVE, view.terms.rounds - lit)
    inside = (unit for unit in units if wounds and figures_in(view, unit, [building]))
    return math.fsum(
        _BLIND_POINTS if u.blind else now.values.wound_losses(u, wounds).item(-1) for u in inside
    )


def _gain_by_firing(now: Situation, building: int) -> float:
    return now.weights.firing * _at_stake(now, now.view.enemies(now.unit), building, now.view.round)


def building_to_fire(now: Situation) -> int | None:
    """The building of the nearest enemy that is in one, if it may be fired and is within a move."""
    view = now.view
    near = [e for inches, e in now.enemies if inches <= now.turn.ap + 3 and view.table.any_indoors(e.bases)]
    if not (near and now.unit.is_armed and SetFire.is_open(view)):
        return None
    manned = (view.table.building_at(place) for enemy in near for place in enemy.places)
    building = next((each for each in manned if each is not None), None)
    if building is None or building in fires_lit(view.units.values()):
        return None
    return None if is_spared(view, building, view.side) else building


def fire_actions(now: Situation) -> Iterator[tuple[float, Action]]:
    """Setting a fire or beating one out from where the unit stands, with the points that each should gain."""
    view = now.view
    building = building_to_fire(now)
    if building is not None and (plan := allowed(view, action := SetFire())) and plan.test:
        yield chance(view, plan.test) * _gain_by_firing(now, building), action
    if fires_lit(view.units.values()) and (plan := allowed(view, beating := BeatOut())) and plan.test:
        yield chance(view, plan.test) * _gain_by_beating(now, beating.step(view).building), beating


def _gain_by_beating(now: Situation, building: int) -> float:
    view, lit = now.view, fires_lit(now.view.units.values())[building]
    ours, theirs = (_at_stake(now, view.on_table(side), building, lit) for side in (view.side, 1 - view.side))
    return (ours - theirs) * (_NOT_YET if lit == view.round else 1.0)


def building_to_save(now: Situation) -> int | None:
    """A building that the unit is in, whose fire is worth beating out and can still be."""
    view = now.view
    for building, lit in fires_lit(view.units.values()).items():
        can_beat = not (now.turn.attacked or is_ablaze(lit, view.round)) and figures_in(
            view, now.unit, [building]
        )
        if can_beat and _gain_by_beating(now, building) > 0:
            return building
    return None


def should_break_away(now: Situation) -> bool:
    """Whether a unit in close combat does better to beat out the fire over its head, or to get out."""
    return bool(figures_in(now.view, now.unit, blazing(now.view))) and now.unit.size > 1


def worth_of_beating(now: Situation, building: int, places: Floats, gaps: Floats) -> Floats:
    """The points that beating out the fire should gain from each place. It must be clear of the enemy."""
    puts_out = odds_under(now.rules.dice).check(now.unit.size, now.rules.buildings.fire_goals)
    inside = shapely.intersects_xy(now.view.table.buildings[building].floor, places[:, 0], places[:, 1])
    worths: Floats = (inside & (gaps.min(axis=1) > 0)) * puts_out * _gain_by_beating(now, building)
    return worths


def place_to_fire_from(now: Situation, building: int, centre: Point) -> Point:
    wall = nearest_on_wall(now.view.table.buildings[building].floor, centre)
    return towards(wall, centre, now.unit.radius + now.rules.buildings.fire_within / 2)


def worth_of_firing(now: Situation, building: int, places: Floats) -> Floats:
    """The points that firing the building should gain from each place."""
    view, rules = now.view, now.rules
    floor, inches = view.table.buildings[building].floor, rules.buildings.fire_within + now.unit.radius
    beside = shapely.dwithin(floor, shapely.points(places[:, :2]), inches) & ~view.table.indoors(places)
    catches = odds_under(rules.dice).check(min(now.unit.size, _AT_THE_WALL), rules.buildings.fire_goals)
    worths: Floats = beside * catches * _gain_by_firing(now, building)
    return worths


def is_in_a_fire(now: Situation) -> bool:
    fires = fires_lit(now.view.units.values())
    return bool(fires and figures_in(now.view, now.unit, fires))


def score_fire(now: Situation, places: Floats, worth: Floats) -> None:
    view, unit = now.view, now.unit
    for number, lit in fires_lit(view.units.values()).items():
        floor, doors = view.table.buildings[number]
        inside = shapely.intersects_xy(floor, places[:, 0], places[:, 1]).astype(np.float64)
        if caught := len(figures_in(view, unit, [number])):
            inside = np.maximum(inside, _LEFT_BEHIND * (caught > 2))
        inside[0] = bool(caught)
        loss = now.values.wound_losses(unit, now.rules.buildings.fire_wounds).item(-1)
        loss *= 1.0 if is_ablaze(lit, view.round + 1) else _NOT_YET
        worth -= loss * np.where(inside < 1, inside, 1 + _EACH_INCH * nearest_of(places, as_array(doors)))
