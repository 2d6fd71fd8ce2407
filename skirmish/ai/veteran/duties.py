"""Scores places for the side's goal and for keeping with friends.

Each `score_` function writes points for each of `places` into `worth`. The unit is now at `places[0]`.
"""

import math

import numpy as np

from skirmish.ai.veteran.commander import CLOSING, SPEARS, fighting_groups, follows_a_ward
from skirmish.ai.veteran.distance_fields import ap_to_edge, ap_to_place
from skirmish.ai.veteran.flags import score_flags
from skirmish.ai.veteran.situation import Situation
from skirmish.army.ability import ForFriends
from skirmish.battle.engine.goal import GOALS
from skirmish.battle.engine.position import Position, bases_of, gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.auras import leader_reach, reach_of
from skirmish.table.kernels import Floats, leaf_kernel
from skirmish.table.layout import Point
from skirmish.table.paths import middle, towards
from skirmish.table.placing import least_gap, nearest_of
from skirmish.table.table import as_array

_AT_HAND = 6.0  # the most inches at which a friend counts as near
_REAR = 2.0  # AP between the middle of a group and its last figure
_FOLLOWS = 0.7  # inches that a bodyguard is expected to move for each AP
_SCREENS_WITHIN = 20.0  # inches between an enemy and the followers that it threatens
_SHORT_OF_THE_EDGE = 3.0  # inches
_HEADS_OFF = 0.8  # inches ahead of a marching enemy, for each inch to it
_IN_THE_FIGHT = 12.0  # inches from the enemy, beyond which a group has less need of its leader
_AHEAD = 2.5  # times as bad for a character to be in front of its men as too far behind them
_GUARD_AHEAD = 5.0  # the same for a bodyguard, whom nothing else holds back
_SCREEN_AT = 4.0  # inches in front of the followers


def score_goal(now: Situation, places: Floats, worth: Floats) -> None:
    view, unit, weights = now.view, now.unit, now.weights
    if orders := now.march:
        left = ap_to_edge(view.footing(unit), view.terms.layout, orders.edge, places)
        # The rearmost unit goes at full speed, and the others keep just ahead of it.
        lead = unit.profile.ap + _REAR if left[0] >= orders.rear - _REAR else weights.vanguard
        if now.hurrying:
            worth -= weights.haste * max(now.worth, 5.0 * unit.size) * left
        else:
            worth -= weights.march * now.worth * np.abs(left - max(0.0, orders.rear - lead))
    elif errand := now.errand:
        beyond = np.maximum(
            0.0, ap_to_place(view.table, view.footing(unit), errand.at, places) - errand.within
        )
        pull = (weights.haste if errand.urgent else weights.errand) * (1 + view.round / view.terms.rounds)
        worth += max(now.worth, 40.0) * ((0.3 if errand.urgent else 0.1) * (beyond <= 0) - pull * beyond)
    elif GOALS[view.terms.sides[unit.side].goal.kind].scores_flags and not unit.roster.decoy:
        score_flags(now, places, worth)


@leaf_kernel
def _apart(places: Floats, k: int, bases: Floats) -> float:
    """Inches from one of the places to the centre of the nearest base."""
    least = math.inf
    for j in range(len(bases)):
        east, north = places[k, 0] - bases[j, 0], places[k, 1] - bases[j, 1]
        least = min(least, east * east + north * north)
    return math.sqrt(least)


def advance_weight(now: Situation, nearest: Unit) -> float:
    """The points that the unit gains for each AP that it moves towards the nearest enemy."""
    view, unit, weights = now.view, now.unit, now.weights
    if now.march or now.errand or not (now.fights or unit.roster.decoy):
        return 0.0
    weight = weights.urge * (1 + weights.impatience * view.round / view.terms.rounds)
    if now.role in ("lead", "guard") and now.aim in CLOSING and fighting_groups(view, view.side):
        weight *= weights.follows * _may_lead_them_in(unit)
    elif now.aim == "stand" and now.role != "reserve":
        weight *= weights.standing
    elif now.role == "reserve" and now.enemies[0][0] > now.turn.ap / now.rules.charge.pace:
        weight *= weights.reserve
    goal = goal_of(view, unit.side)
    lead = goal.score() - goal_of(view, 1 - unit.side).score()
    if goal.scores_flags and lead >= 0:
        weight *= weights.ahead
    elif is_left_behind(now):
        weight *= weights.chase
    elif is_coming(now, nearest):
        weight *= weights.waiting
    elif lead < 0 and view.terms.stalemate is None:
        weight *= weights.behind
    if (
        unit.profile.ranged_weapons
        and not (nearest.profile.ranged_weapons or nearest.hidden)
        and nearest.is_armed
    ):
        weight *= weights.outranging if 2 * view.round <= view.terms.rounds else 1.0
    elif nearest.profile.ranged_weapons and not (
        unit.profile.ranged_weapons or unit.hidden or unit.is_character
    ):
        weight *= weights.outranged  # it only loses by waiting
    if unit.roster.wanted and not unit.has("animal"):
        weight *= 0.1  # its fall would lose the battle
    return weight * max(now.worth, 20.0)


def is_coming(now: Situation, enemy: Unit) -> bool:
    """Whether an enemy's goal will bring it to the acting unit."""
    return goal_of(now.view, enemy.side).is_on_its_way_past(enemy, now.unit)


def is_left_behind(now: Situation) -> bool:
    """Whether the enemy is marching for an edge, and those nearest have gone past the acting unit."""
    marches = GOALS[now.view.terms.sides[1 - now.unit.side].goal.kind].marches
    return marches and not (now.unit.has("animal") or any(is_coming(now, enemy) for _, enemy in now.enemies))


def companions(position: Position, unit: Unit) -> tuple[list[Unit], float]:
    """The friends that a unit should keep near, and the distance. Any one of them is enough."""
    if unit.is_armed and not (
        unit.is_character or unit.roster.leader or unit.profile.traits or unit.profile.abilities
    ):
        return [], 0.0
    rules, friends = position.rules, [f for f in position.friends(unit) if not (f.captive or f.roster.decoy)]
    if follows_a_ward(unit) and (ward := ward_of(friends)):
        return [ward], rules.bodyguard.within
    if unit.has("steadying") and (unarmed := [f for f in friends if not (f.is_armed or f.is_character)]):
        return unarmed, rules.traits.steadying_within
    leader = position.leader(unit.side)
    reach = leader_reach(rules, leader.profile) if leader else rules.courage.leader_within
    near = min(reach, _AT_HAND) or _AT_HAND
    if gifts := unit.profile.abilities and unit.profile.having(ForFriends):
        near = min(near, *(reach_of(rules, unit.profile, ability) for _, ability in gifts))
    if gifts or unit.roster.leader or (unit.is_character and unit.is_armed and not unit.has("animal")):
        return [f for f in friends if f.is_armed and not f.is_character], near
    if not unit.is_armed:
        return [f for f in friends if f.is_armed], near
    if any("near-leader" in gift.bonus.when for gift in unit.profile.trait_bonuses):
        return [f for f in friends if f.roster.leader], reach
    return [], 0.0


def ward_of(friends: list[Unit]) -> Unit | None:
    """The character whom a bodyguard can least afford to lose."""
    wards = (f for f in friends if f.is_character and not follows_a_ward(f))
    return max(wards, key=lambda f: (f.roster.wanted, f.roster.leader, f.roster.points), default=None)


def place_to_block(now: Situation, place: Point) -> Point:
    """Where to head off a marching enemy that is now at `place`."""
    (inches, enemy), terms = now.enemies[0], now.view.terms
    if not (enemy.moved and (edge := terms.sides[enemy.side].goal.edge)):
        return place
    way_out = terms.layout.beside(edge, place, _SHORT_OF_THE_EDGE)
    return towards(place, way_out, min(_HEADS_OFF * inches, math.dist(place, way_out)))


def score_leading(now: Situation, places: Floats, worth: Floats) -> None:
    """In an assault a character keeps the foremost groups within earshot, and stays behind the first."""
    view, unit, weights = now.view, now.unit, now.weights
    groups = [f for f in view.friends(unit) if f.is_armed and not (f.is_character or f.blind)]
    if not groups:
        return
    enemies = view.enemy_bases(unit)
    reach = leader_reach(now.rules, unit.profile) if unit.roster.leader else _AT_HAND
    gaps = [least_gap(group.bases, enemies) for group in groups]
    for group, inches in zip(groups, gaps, strict=True):
        pull = weights.earshot * now.values.worth(group) * _IN_THE_FIGHT / max(_IN_THE_FIGHT, inches)
        pull *= not is_badly_hurt(unit)
        _attract(worth, places, group.bases, reach - _REAR, pull)
    ahead = min(gaps) + _REAR - nearest_of(places, enemies)
    lagging = np.maximum(-ahead, 0.0) * _may_lead_them_in(unit)
    rash = _GUARD_AHEAD if now.role == "guard" else _AHEAD
    worth -= weights.behind_his_men * now.worth * (rash * np.maximum(ahead, 0.0) + lagging)


def _may_lead_them_in(unit: Unit) -> bool:
    return not (unit.roster.wanted or is_badly_hurt(unit))


def is_badly_hurt(character: Unit) -> bool:
    return 2 * character.vit <= character.profile.vit


def score_company(now: Situation, places: Floats, worth: Floats) -> None:
    view, unit, weights = now.view, now.unit, now.weights
    if unit.roster.decoy:
        return
    is_followed = now.aim in CLOSING and now.role in SPEARS  # by the leader
    near, inches = ([], 0.0) if is_followed else companions(view, unit)
    if near:
        guarding = follows_a_ward(unit) and near[0].is_character
        weight = (
            weights.ward * (weights.wanted if near[0].roster.wanted else 1) if guarding else weights.company
        )
        _attract(worth, places, bases_of(near), 2 * unit.radius + inches, weight * now.worth)
    if guard := guard_of(view, unit):
        # A bodyguard that has yet to act can follow part of the way.
        inches = (
            2 * unit.radius + now.rules.bodyguard.within + (0 if guard.done else guard.full_ap * _FOLLOWS)
        )
        _attract(worth, places, guard.bases, inches, weights.guarded * now.worth)


def guard_of(position: Position, unit: Unit) -> Unit | None:
    """The nearest bodyguard whose ward is this unit."""
    if not unit.is_character or follows_a_ward(unit):
        return None
    guards = [f for f in position.on_table(unit.side) if follows_a_ward(f) and not (f.broken or f.captive)]
    if (
        not guards
        or ward_of([f for f in position.on_table(unit.side) if not (f.captive or f.roster.decoy)]) is not unit
    ):
        return None
    return min(guards, key=lambda guard: gap(unit, guard))


@leaf_kernel
def _attract(worth: Floats, places: Floats, bases: Floats, near: float, pull: float) -> None:
    """A penalty that grows as the root of the distance beyond `near`, so a far unit still catches up."""
    for k in range(len(worth)):
        worth[k] -= pull * math.sqrt(max(_apart(places, k, bases) - near, 0.0) / 3)


def score_crowding(now: Situation, places: Floats, group_radius: float, worth: Floats) -> None:
    """A penalty for standing among the figures of another group."""
    if len(now.unit.places) > 2 and (groups := [f for f in now.view.friends(now.unit) if len(f.places) > 2]):
        _repel(worth, places, bases_of(groups), group_radius + 1.0, now.weights.crowding * now.worth)


@leaf_kernel
def _repel(worth: Floats, places: Floats, bases: Floats, near: float, push: float) -> None:
    for k in range(len(worth)):
        worth[k] -= push * max(0.0, 1 - _apart(places, k, bases) / near)


def screening_post(now: Situation) -> tuple[Point, Unit] | None:
    """A place between the enemy and some unarmed followers, if this is the nearest group to them."""
    view, unit = now.view, now.unit
    if unit.is_character or unit.hidden or not unit.is_armed or now.hurrying:
        return None
    if not [friend for friend in view.on_table(unit.side) if not friend.is_armed]:
        return None
    groups = [u for u in view.on_table(unit.side) if not (u.is_character or u.roster.decoy or u.broken)]
    followers = min((u for u in groups if not u.is_armed), key=lambda u: gap(unit, u), default=None)
    if (
        followers is None
        or min((u for u in groups if u.is_armed), key=lambda u: gap(followers, u)) is not unit
    ):
        return None
    threats = [enemy for _, enemy in now.enemies if (enemy.is_armed or enemy.blind) and not enemy.broken]
    threat = min(threats, key=lambda enemy: gap(followers, enemy), default=None)
    if threat is None or gap(followers, threat) > _SCREENS_WITHIN:
        return None
    return towards(middle(followers.places), middle(threat.places), _SCREEN_AT), followers


def score_screening(now: Situation, places: Floats, worth: Floats) -> None:
    if post := screening_post(now):
        pull = now.weights.screen * (now.worth + now.values.worth(post[1])) * math.sqrt(3)
        _attract(worth, places, as_array([post[0]]), 1.5, pull)
