"""Scripted behaviour for animals, and for people who are passing a grazing herd."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from skirmish.ai.veteran import natures
from skirmish.ai.veteran.distance_fields import ap_to_edge
from skirmish.ai.weapons import best_armed
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.position import gap, within
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.deployment import area_spots
from skirmish.battle.rules.hiding import exposed_on_the_way
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.table.kernels import Floats
from skirmish.table.layout import Edge, Point
from skirmish.table.paths import middle, places_along, polar
from skirmish.table.placing import nearest_of
from skirmish.table.table import as_array

LUNGE = 5.0  # inches within which a lurking animal attacks
TERRITORY = 8.0  # inches round a crossing
_GUARDED = 4.0  # inches within which armed friends protect a victim
_PATIENCE = 3  # rounds for which a stalker waits for a weak victim
_BERTH = natures.CROWDED + 1.0
_ASIDE = 3.0  # AP for each inch, so that even jungle beats waiting on the trail


class Instinct(NamedTuple):
    action: Action
    title: str
    why: str


def instinct(view: View) -> Instinct | None:
    """The acting unit's scripted action, or None if its options should be scored as usual."""
    if nature := natures.nature_of(view, view.side):
        if view.acting.prone and allowed(view, StandUp()):
            return Instinct(StandUp(), "stand up", "Lying down, it cannot move.")
        return _NATURES[nature](view)
    if natures.nature_of(view, 1 - view.side) == "grazes" and natures.is_left_alone(view, 1 - view.side):
        return _pass_by(view)
    return None


def _stalk(view: View) -> Instinct:
    unit = view.acting
    prey = sorted(view.enemies(unit), key=lambda enemy: (_toughness(view, enemy), gap(unit, enemy)))
    weak = [enemy for enemy in prey if _toughness(view, enemy) <= _toughness(view, prey[0]) + 1]
    choosy = unit.hidden and view.round <= _PATIENCE
    if spring := _attack(view, weak if choosy else prey, "It goes for the weak, or for a straggler."):
        return spring
    # It gives up its cover only when there is just time to run its prey down.
    unseen = unit.hidden and (unit.roster.decoy or view.round < view.terms.rounds - 1)
    move = _creep(view, middle(prey[0].places)) if unseen else _close_with(view, prey[0])
    if move:
        return Instinct(move, f"stalk {prey[0].name}", "It cannot spring from here.")
    return _lie_low(view, "It waits for its chance to spring.")


def _toughness(view: View, victim: Unit) -> float:
    """How hard a victim is to kill, counting its armed friends nearby. Lower is easier."""
    near = (u for u in (victim, *view.friends(victim)) if u is victim or within(u, victim, _GUARDED))
    guards = sum(unit.size for unit in near if unit.is_armed and not unit.broken)
    return (victim.vit / 2 if victim.is_character else 1) + 2 * victim.is_armed + guards / 4


def _lurk(view: View) -> Instinct:
    unit = view.acting
    near = [enemy for enemy in view.enemies(unit) if within(unit, enemy, LUNGE)]
    near.sort(key=lambda enemy: _toughness(view, enemy))
    # Each lunge would bring another victim within reach, and so draw it across country.
    near = [enemy for enemy in near if _from_the_crossing(view, enemy) <= TERRITORY + LUNGE]
    if strike := _attack(view, near, "Someone has stepped too near the water."):
        return strike
    if move := _back_to_the_crossing(view):
        return Instinct(move, "slip back into the water", "It does not chase.")
    return _lie_low(view, "It waits for someone to step near the water.")


def _keep_the_crossing(view: View) -> Instinct:
    intruders = [e for e in _nearest(view) if _from_the_crossing(view, e) <= TERRITORY]
    if strike := _attack(view, intruders, "They are at its crossing."):
        return strike
    if move := _back_to_the_crossing(view):
        return Instinct(move, "go back to the crossing", "It does not chase across country.")
    return _lie_low(view, "The crossing is all that it wants.")


def _graze(view: View) -> Instinct:
    if natures.is_left_alone(view, view.side):
        return Instinct(EndActivation(), "graze", "It leaves alone a party that leaves it be.")
    herd = sorted((view.acting, *view.friends(view.acting)), key=lambda beast: beast.grudge is None)
    culprit = view.units.get(herd[0].grudge[0]) if herd[0].grudge else None
    if culprit and culprit.fighting:
        why = "It goes for whoever wounded it."
        return _attack(view, [culprit], why) or _run_at(view, culprit, why)
    why = "It has not been left alone."
    return _attack(view, _nearest(view), why) or _run_at(view, _nearest(view)[0], why)


def _trample(view: View) -> Instinct:
    sweep = max((weapon.sweep for weapon in view.acting.profile.close_weapons), default=1)
    victims = sorted(_nearest(view), key=lambda enemy: -min(sweep, enemy.size))
    why = "It tramples as many as it can reach."
    return _attack(view, victims, why) or _run_at(view, victims[0], why)


def _run_at(view: View, enemy: Unit, why: str) -> Instinct:
    if move := _close_with(view, enemy):
        return Instinct(move, f"make for {enemy.name}", why)
    return _attack(view, _nearest(view), "They are in its way.") or Instinct(EndActivation(), "stand", why)


def _pass_by(view: View) -> Instinct:
    unit, layout, edge = view.acting, view.terms.layout, view.terms.sides[view.side].goal.edge
    assert edge is not None
    why = "It leaves alone a party that leaves it be."
    footing, herd = view.footing(unit), view.enemy_bases(unit)
    near_the_edge = ap_to_edge(footing, layout, edge, unit.bases).max() <= view.turn.ap + 1
    if near_the_edge and (way := Leave.by(view, edge)) and allowed(view, way):
        return Instinct(way, "get through", why)
    aims = [] if view.turn.moved_ap else _places_around(view, (1.0, 0.6))
    places = as_array([middle(unit.places), *aims])
    onward = (ap_to_edge(footing, layout, edge, places) + _way_round(view, places, edge)).tolist()
    for left, aim in sorted(zip(onward[1:], aims, strict=True)):
        if left < onward[0] + 1 and (move := _move_to(view, aim)):
            ends = places_along(move.paths, as_array([(0.5, 1.0)])[0]).reshape(-1, 2)
            if nearest_of(ends, herd).min() - unit.radius - herd[:, 2].max() > _BERTH:
                return Instinct(move, "pass by at a distance", why)
    return Instinct(EndActivation(), "end the activation", why)


def _way_round(view: View, places: Floats, edge: Edge) -> Floats:
    """The AP that each place may yet cost in stepping aside, once the herd is close ahead."""
    unit, across, short = view.acting, int(edge in ("east", "west")), np.zeros(len(places))
    for beast in view.enemies(unit):
        if within(unit, beast, 2 * _BERTH) and goal_of(view, unit.side).is_on_its_way_past(unit, beast):
            short = np.maximum(short, 2 * _BERTH - np.abs(places[:, across] - beast.places[0][across]))
    return _ASIDE * short


def _attack(view: View, victims: Iterable[Unit], why: str) -> Instinct | None:
    """An attack on the first victim within reach, or on an enemy that is already in contact."""
    unit, victims = view.acting, list(victims)
    if view.turn.attacked or unit.roster.decoy:
        return None
    held = view.in_contact(unit)
    for enemy in sorted(held, key=lambda enemy: enemy not in victims) or victims:
        for verb, kind in (("fight", Fight), ("charge", Charge)):
            if action := best_armed(view, kind, enemy):
                return Instinct(action, f"{verb} {enemy.name}", why)
        spare = view.turn.ap - Fight.cost(view.rules)
        if not (held or enemy.hidden or view.turn.moved_ap) and gap(unit, enemy) <= spare:
            paths = proposals.closing_with(view, unit, enemy, min(spare, ap_for_moving(view)))
            if paths and allowed(view, move := Move(paths)):
                return Instinct(move, f"close with {enemy.name}", why)
    return None


def _close_with(view: View, enemy: Unit) -> Move | None:
    if view.turn.moved_ap or view.in_contact(view.acting):
        return None
    move = Move.towards(view, enemy)
    return move if move and allowed(view, move) else _move_to(view, enemy.places[0])


def _creep(view: View, mark: Point) -> Move | None:
    """A move towards a place that keeps the animal hidden."""
    unit, aims = view.acting, [] if view.turn.moved_ap else _places_around(view, (0.75, 0.5, 0.25))
    nearer = (aim for aim in aims if math.dist(aim, mark) < math.dist(unit.places[0], mark) - 0.5)
    moves = (_move_to(view, aim) for aim in sorted(nearer, key=lambda aim: math.dist(aim, mark)))
    return next((move for move in moves if move and not exposed_on_the_way(view, unit, move.paths)), None)


def _back_to_the_crossing(view: View) -> Move | None:
    """A move back to the ford or bridge, into cover if there is any."""
    unit, crossing = view.acting, natures.crossing(view, view.side)
    has_moved = view.turn.moved_ap and not view.turn.attacked
    if crossing is None or unit.hidden or view.in_contact(unit) or has_moved:
        return None
    spots = area_spots(view.terms.sides[view.side].areas, 0.5)
    reeds = spots[view.table.covers_at(spots) > 0].tolist()
    x, y = min(reeds, key=lambda spot: math.dist(spot, unit.places[0]), default=crossing)
    move, away = _move_to(view, (x, y)), math.dist(unit.places[0], (x, y))
    return move if move and math.dist(move.paths[0][-1], (x, y)) < away - 0.4 else None


def _lie_low(view: View, why: str) -> Instinct:
    if allowed(view, Hide()):
        return Instinct(Hide(), "hide", why)
    return Instinct(EndActivation(), "lie still", why)


def _move_to(view: View, aim: Point) -> Move | None:
    ap = ap_for_moving(view)
    paths = proposals.towards_place(view, view.acting, aim, ap) if ap >= 1 else None
    return Move(paths) if paths and allowed(view, Move(paths)) else None


def _places_around(view: View, shares: tuple[float, ...]) -> list[Point]:
    """Places in 16 directions from the unit, at each of these fractions of a full move."""
    here, ap, layout = middle(view.acting.places), ap_for_moving(view), view.terms.layout
    places = (polar(share * ap, k * math.tau / 16, here) for share in shares for k in range(16))
    return [(min(max(x, 1.0), layout.width - 1), min(max(y, 1.0), layout.depth - 1)) for x, y in places]


def _nearest(view: View) -> list[Unit]:
    return sorted(view.enemies(view.acting), key=lambda enemy: gap(view.acting, enemy))


def _from_the_crossing(view: View, unit: Unit) -> float:
    home = natures.crossing(view, view.side)
    assert home is not None
    return min(math.dist(place, home) for place in unit.places)


_NATURES: dict[natures.Nature, Callable[[View], Instinct]] = {
    "stalks": _stalk,
    "lurks": _lurk,
    "keeps-the-crossing": _keep_the_crossing,
    "grazes": _graze,
    "tramples": _trample,
}
