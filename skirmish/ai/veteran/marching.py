"""When a unit makes for an edge: with its column, with its spoils, or out of a lost fight."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from skirmish.ai.veteran.distance_fields import ap_to_edge
from skirmish.ai.veteran.errands import loads_short, rounds_to_win
from skirmish.ai.veteran.weights import Weights
from skirmish.ai.wounds import points_left
from skirmish.battle.engine.goal import GoalRule
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.giving_way import share_lost
from skirmish.battle.rules.movement import exits
from skirmish.table.layout import Edge

_SPARE_ROUNDS = 1.5  # allowed for delays
_HOPELESS = 0.15  # share of the enemy's strength below which a side withdraws
_BLOODIED = 0.25  # share of its own points lost, after which an outmatched side withdraws
_CLEAR = 3.0  # AP from the edge at which bearers need no more escort
_UNLADEN = 2.0  # times the odds against which a convoy would stand, for a column with no loads to lose
_BLIND_FIGURES = 3
_BLIND_POINTS = 25.0  # points that an enemy marker is guessed to hide


class MarchPlan(NamedTuple):
    edge: Edge
    rear: float  # AP to the edge for the last unit that the goal needs
    pressed: bool  # there is no time left to stand and fight
    may_leave: bool
    beaten: bool = False


def march(view: View, unit: Unit, weights: Weights, withdraws: bool) -> MarchPlan | None:
    """The unit's plan for reaching an edge, or None if it has no edge or too few are left to win so."""
    if withdraws:
        return MarchPlan(_nearest_exit(view, unit), 0.0, pressed=True, may_leave=True, beaten=True)
    goal = view.terms.sides[unit.side].goal
    if (edge := goal.edge) is None:
        return None
    rule = goal_of(view, unit.side)
    if rule.marches and rule.takes_stores:
        return _with_the_convoy(view, unit, rule, edge, weights)
    escorted = rule.named_units()
    if any(other.captive for other in escorted):
        return None
    if rule.takes_stores or rule.takes_captives:
        return (
            MarchPlan(_nearest_exit(view, unit), 0.0, pressed=True, may_leave=True) if unit.carrying else None
        )
    movers = [
        other for other in escorted or view.on_table(unit.side) if other.on_table and not other.roster.decoy
    ]
    through, needed = (0, sum(unit.size for unit in movers)) if escorted else rule.progress()
    wanted = needed - through
    ways = {u.id: ap_to_leave(view, u, edge) for u in (*movers, unit)}
    rounds = {u.id: ways[u.id] / u.profile.ap + (2 if u.broken else 0) for u in (*movers, unit)}
    for other in sorted(movers, key=lambda u: rounds[u.id]):
        wanted -= other.size
        if wanted <= 0:
            rounds_left, rear = view.terms.rounds - view.round + 1, ways[other.id]
            own = rounds[unit.id]
            # An escort that left early would leave the rest to be cut up.
            may_leave = not unit.is_armed or rear <= other.profile.ap or rounds_left == 1
            if escorted:
                return MarchPlan(edge, rear, pressed=unit.roster.wanted, may_leave=unit.roster.wanted)
            has_time = rounds_left - _SPARE_ROUNDS > rounds[other.id] > weights.dash
            if _hunted(view, unit) or (has_time and _should_stand(view, unit.side, edge, weights)):
                return None
            # Near the edge, the units that are enough to meet the goal run for it. The rest cover them.
            dashing = own <= rounds[other.id] <= weights.dash
            return MarchPlan(edge, rear, dashing or own + _SPARE_ROUNDS >= rounds_left, may_leave)
    return None


def ap_to_leave(view: View, unit: Unit, edge: Edge) -> float:
    return float(max(ap_to_edge(view.footing(unit), view.terms.layout, edge, unit.bases).tolist()))


def _nearest_exit(view: View, unit: Unit) -> Edge:
    return min(exits(view, unit), key=lambda edge: ap_to_leave(view, unit, edge))


def _with_the_convoy(
    view: View, unit: Unit, goal: GoalRule, edge: Edge, weights: Weights
) -> MarchPlan | None:
    """Bearers hurry, soldiers keep with the last of them, and the leader leaves when all can follow."""
    if goal.lacks_figures() or _hunted(view, unit):
        return None
    steady = [u for u in view.on_table(unit.side) if u.id == unit.id or not (u.broken or u.roster.decoy)]
    ways = {u.id: ap_to_leave(view, u, edge) for u in steady}
    rounds = {u.id: ways[u.id] / u.profile.ap for u in steady}
    spare = view.terms.rounds - view.round + 1 - _SPARE_ROUNDS - max(rounds.values())
    if loads_short(view, unit.side) > 0 or (spare > 0 and _should_stand(view, unit.side, edge, weights)):
        return None
    rear = max((ways[u.id] for u in steady if u.carrying or not u.is_armed), default=0.0)
    if unit.roster.leader:
        follow = all(rounds[u.id] <= 1 or view.in_contact(u) for u in steady)
        leaves = view.round == view.terms.rounds or (follow and goal.progress()[0] == goal.goal.loads)
        return MarchPlan(edge, rear, leaves or spare <= 0, leaves)
    leaves = bool(unit.carrying) or not unit.is_armed or rear <= _CLEAR
    return MarchPlan(edge, rear, leaves or spare <= 0, leaves)


def _should_stand(view: View, side: int, edge: Edge, weights: Weights) -> bool:
    """Whether a column should fight first: its way is barred, or it is strong enough to win easily."""
    own, foes = view.on_table(side), [u for u in view.units.values() if u.side != side]
    if any(u.has("animal") for u in foes) or any(u.afloat for u in own):
        return False
    ours, layout = sum(u.size for u in own if u.is_armed and not u.broken), view.terms.layout

    def to_go(unit: Unit) -> float:
        return math.dist(unit.places[0], layout.beside(edge, unit.places[0]))

    bearers = min(map(to_go, [u for u in own if u.carrying] or own))
    ahead = (u for u in foes if u.fighting and not (u.broken or u.carrying) and to_go(u) < bearers)
    if _figures_in(ahead) > weights.barred * ours > 0:
        return True
    # Its own losses are left out, since to stand and then run is worse than either.
    most = weights.stands * sum(
        u.roster.figures for u in view.units.values() if u.side == side and u.is_armed
    )
    if not goal_of(view, side).takes_stores:
        return 0 < _figures_in(u for u in view.on_table(1 - side) if u.is_armed or u.blind) < _UNLADEN * most
    lost = sum(len(u.fallen) + u.size * (not u.on_table) for u in foes)
    return bearers > _CLEAR and view.terms.sides[1 - side].most_figures - lost < most


def _figures_in(units: Iterable[Unit]) -> int:
    return sum(_BLIND_FIGURES if unit.blind else unit.size for unit in units)


def _hunted(view: View, unit: Unit) -> bool:
    """Whether to fight a predator before marching on, since it wins by killing a single follower."""
    predators = goal_of(view, 1 - unit.side).counts_enemy_figures and all(
        enemy.has("animal") for enemy in view.enemies(unit)
    )
    return predators and any(f.is_armed and not f.broken for f in view.on_table(unit.side))


def is_beaten(view: View, outmatched: float) -> bool:
    """Whether the fight is lost, so that the side should withdraw."""
    side, left = view.side, view.on_table(view.side)
    if view.terms.lessons or view.terms.stalemate == side:
        return False
    ours, enemies = math.fsum(map(_strength, left)), view.on_table(1 - side)
    unhurt = math.fsum([unit.roster.points or _BLIND_POINTS for unit in enemies])  # quicker, and never less
    if ours >= outmatched * unhurt:
        return False
    theirs = math.fsum(map(_strength, enemies))
    if ours >= outmatched * theirs or any(u.status == "reserve" for u in view.units.values()):
        return False
    if all(unit.has("animal") for unit in left) or rounds_to_win(view, side) == 1:
        return False
    if view.terms.stalemate is not None and goal_of(view, side).progress()[1]:  # it plays for its goal
        return False
    if any(u.roster.role == "explorer" for u in left) and all(u.is_character or u.broken for u in left):
        return True  # with its column gone, a lead on points is not worth the explorer's life
    hopeless = ours < _HOPELESS * theirs or share_lost(view, side) >= _BLOODIED
    return hopeless and goal_of(view, side).score() <= goal_of(view, 1 - side).score()


def _strength(unit: Unit) -> float:
    roster = unit.roster
    if not roster.points:
        return _BLIND_POINTS if unit.blind and not roster.decoy else 0.0
    if not unit.is_armed:
        return 0.0
    return points_left(unit, vit_weight=1) * (0.5 if unit.broken else 1.0)
