"""What a unit's side wants of it, as points for standing in each of many places."""

import math

import numpy as np

from skirmish.ai.veteran.distance_fields import ap_to_edge, ap_to_place
from skirmish.ai.veteran.situation import Situation
from skirmish.army.ability import ForFriends
from skirmish.battle.goals import goal_of
from skirmish.battle.position import Position, gap
from skirmish.battle.rules.auras import leader_reach, reach_of
from skirmish.battle.rules.scoring import holder, holds
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats, kernel
from skirmish.table.layout import Point
from skirmish.table.paths import middle, towards
from skirmish.table.placing import distances, nearest_of
from skirmish.table.table import as_array

_MOST_FLAGS = 3
_AT_HAND = 6.0  # inches
_REAR = 2.0  # AP between the middle of a group and its last figure
_SCREENS_WITHIN = 20.0  # inches between an enemy and the followers that it threatens
_SCREEN_AT = 4.0  # inches out from them


def goal_worth(now: Situation, places: Floats) -> Floats:
    """`places[0]` is where the unit is."""
    view, unit, weights = now.view, now.unit, now.weights
    footing = view.footing(unit)
    if orders := now.march:
        left = ap_to_edge(footing, view.terms.layout, orders.edge, places)
        if now.hurrying:
            return -weights.haste * max(now.worth, 5.0 * unit.size) * left
        # One that is itself at the rear has nobody to wait for.
        lead = unit.profile.ap + _REAR if left[0] >= orders.rear - _REAR else weights.vanguard
        return -weights.march * now.worth * np.abs(left - max(0.0, orders.rear - lead))
    if errand := now.errand:
        beyond = np.maximum(0.0, ap_to_place(footing, errand.at, places) - errand.within)
        pull = (weights.haste if errand.urgent else weights.errand) * (1 + view.round / view.terms.rounds)
        worth: Floats = max(now.worth, 40.0) * (
            (0.3 if errand.urgent else 0.1) * (beyond <= 0) - pull * beyond
        )
        return worth
    if not goal_of(view, unit.side).scores_flags or unit.roster.decoy:
        return np.zeros(len(places))
    flags, here = [flag for flag in view.terms.objectives if not flag.stores], unit.places[0]
    flags.sort(key=lambda flag: math.dist(flag.at, here))
    best, friends = np.full(len(places), -math.inf if flags else 0.0), view.friends(unit)
    stakes = 1 + weights.flag_race * _race(view)
    for flag in flags[:_MOST_FLAGS]:
        points = flag.points * stakes
        prize = points * (weights.manned if any(holds(friend, flag) for friend in friends) else 1.0)
        near, pull = flag.within + unit.radius * math.sqrt(len(unit.places)), points * weights.flag_pull
        _raise_to_flag(best, ap_to_place(footing, flag.at, places), near, prize, prize * weights.flag, pull)
    return best


def _race(position: Position) -> float:
    """From 0 to 1: how near the flags that are held now bring either side to winning by them."""
    shares = [0.0]
    for side, own in enumerate(position.terms.sides):
        if own.goal.points:
            held = sum(flag.points for flag in position.terms.objectives if holder(position, flag) == side)
            shares.append((position.earned[side] + held) / own.goal.points)
    return min(1.0, max(shares)) ** 2


@kernel
def _raise_to_flag(best: Floats, ap: Floats, near: float, prize: float, bonus: float, pull: float) -> None:
    for k in range(len(best)):
        best[k] = max(best[k], prize + bonus if ap[k] <= near else prize - pull * (ap[k] - near))


def urge(now: Situation, nearest: Unit) -> float:
    """Points for each AP nearer the nearest enemy."""
    view, unit, weights = now.view, now.unit, now.weights
    if now.march or now.errand or not (now.fights or unit.roster.decoy):
        return 0.0
    keen = weights.urge * (1 + weights.impatience * view.round / view.terms.rounds)
    lead = goal_of(view, unit.side).score() - goal_of(view, 1 - unit.side).score()
    if goal_of(view, unit.side).scores_flags and lead >= 0:
        keen *= weights.ahead
    elif is_coming(now, nearest):
        keen *= weights.waiting
    elif lead < 0 and view.terms.stalemate is None:
        keen *= weights.behind
    if unit.roster.wanted and not unit.has("animal"):
        keen *= 0.1  # its fall would lose the battle
    return keen * max(now.worth, 20.0)


def is_coming(now: Situation, enemy: Unit) -> bool:
    """Whether an enemy's goal will bring it to the acting unit."""
    return goal_of(now.view, enemy.side).is_on_its_way_past(enemy, now.unit)


def companions(position: Position, unit: Unit) -> tuple[list[Unit], float]:
    """The friends that a unit wants to be near one of, and how near."""
    rules, friends = position.rules, [f for f in position.friends(unit) if not (f.captive or f.roster.decoy)]
    if follows_a_ward(unit) and (ward := ward_of(friends)):
        return [ward], rules.bodyguard.within
    if unit.has("steadying") and (unarmed := [f for f in friends if not (f.is_armed or f.is_character)]):
        return unarmed, rules.traits.steadying_within
    leader = position.leader(unit.side)
    reach = leader_reach(rules, leader.profile) if leader else rules.courage.leader_within
    near = min(reach, _AT_HAND) or _AT_HAND
    if gifts := unit.profile.having(ForFriends):
        near = min(near, *(reach_of(rules, unit.profile, ability) for _, ability in gifts))
    if gifts or unit.roster.leader or (unit.is_character and unit.is_armed and not unit.has("animal")):
        return [f for f in friends if f.is_armed and not f.is_character], near
    if not unit.is_armed:
        return [f for f in friends if f.is_armed], near
    if any("near-leader" in gift.bonus.when for gift in unit.profile.trait_gifts):
        return [f for f in friends if f.roster.leader], reach
    return [], 0.0


def follows_a_ward(unit: Unit) -> bool:
    return unit.has("bodyguard") and not unit.roster.leader


def ward_of(friends: list[Unit]) -> Unit | None:
    """The character whom a bodyguard can least afford to lose."""
    wards = (f for f in friends if f.is_character and not follows_a_ward(f))
    return max(wards, key=lambda f: (f.roster.wanted, f.roster.leader, f.roster.points), default=None)


def company(now: Situation, places: Floats) -> Floats | None:
    near, inches = companions(now.view, now.unit)
    if not near or now.unit.roster.decoy:
        return None
    bases = np.concatenate([friend.bases for friend in near])
    beyond = nearest_of(places, bases) - (2 * now.unit.radius + inches)
    # The pull never quite ends, so that one who is left far behind still catches up.
    weights, guarding = now.weights, follows_a_ward(now.unit) and near[0].is_character
    weight = weights.ward * (weights.wanted if near[0].roster.wanted else 1) if guarding else weights.company
    worth: Floats = -weight * now.worth * np.sqrt(np.maximum(beyond, 0.0) / 3)
    return worth


def crowding(now: Situation, places: Floats, girth: float) -> Floats | None:
    """Groups keep out of each other's ranks."""
    groups = [friend.bases for friend in now.view.friends(now.unit) if len(friend.places) > 2]
    if len(now.unit.places) <= 2 or not groups:
        return None
    overlap = np.maximum(0.0, girth + 1.0 - nearest_of(places, np.concatenate(groups)))
    worth: Floats = overlap * (-now.weights.crowding * now.worth / (girth + 1.0))
    return worth


def screening_post(now: Situation) -> tuple[Point, Unit] | None:
    """A place between the enemy and some unarmed followers, if this is the nearest group to them."""
    view, unit = now.view, now.unit
    if unit.is_character or unit.hidden or not unit.is_armed or now.hurrying:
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


def screening(now: Situation, places: Floats) -> Floats | None:
    if (post := screening_post(now)) is None:
        return None
    away = distances(places, as_array([post[0]]))[:, 0]
    worth: Floats = (
        -now.weights.screen * (now.worth + now.values.worth(post[1])) * np.sqrt(np.maximum(away - 1.5, 0.0))
    )
    return worth
