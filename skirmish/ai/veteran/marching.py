"""Where a side's goal sends a unit: on an errand, to an edge with its column, or out of a lost fight."""

import math
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.ai.veteran.distance_fields import ap_to_edge
from skirmish.ai.veteran.weights import Weights
from skirmish.ai.wounds import points_left
from skirmish.battle.engine.goal import GoalRule
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.giving_way import share_lost
from skirmish.battle.rules.movement import exits
from skirmish.battle.rules.spoils import lying_loads
from skirmish.battlefields.shapes import place_of
from skirmish.table.layout import Edge, Point
from skirmish.table.outlines import grown
from skirmish.table.paths import middle

_SPARE_ROUNDS = 1.5  # allowed for delays
_HOPELESS = 0.15  # share of the enemy's strength below which a side withdraws
_BLOODIED = 0.25  # share of its own points lost, after which an outmatched side withdraws
_CLEAR = 3.0  # AP from the edge at which bearers need no more escort
_SOLDIERS_WAIT = 2.0  # rounds by which a column would rather send bearers for a load
_POST = 6.0  # inches from what it guards within which a unit keeps
_BAIT = 2.0  # rounds from a column's load, guards included, beyond which ambushers fight on instead
_SALLY_WITHIN = 12.0  # inches
_SALLY = 0.1  # share of their figures felled, after which guards leave their captives to fight
_BLIND_FIGURES = 3
_BLIND_POINTS = 25.0  # points that an enemy marker is guessed to hide
_GUARDS_WITHIN = 8.0  # inches from a load
_ROUNDS_PER_GUARD = 0.15  # rounds that each figure by a load is expected to cost


class MarchPlan(NamedTuple):
    edge: Edge
    rear: float  # AP to the edge for the last unit that the goal needs
    pressed: bool  # there is no time left to stand and fight
    may_leave: bool
    beaten: bool = False


class Errand(NamedTuple):
    at: Point
    within: float
    what: str
    urgent: bool = False  # the errand is this unit's own, and it does not stop to fight
    sheltering: bool = False  # it has only to wait there, and so keeps out of fire


def march(view: View, unit: Unit, weights: Weights) -> MarchPlan | None:
    """The unit's plan for reaching an edge, or None if it has no edge or too few are left to win so."""
    if _beaten(view, unit, weights.outmatched):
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
    ways = {u.id: _ap_to(view, u, edge) for u in (*movers, unit)}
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
            if _hunted(view, unit):
                return None
            # Near the edge, the units that are enough to meet the goal run for it. The rest cover them.
            dashing = own <= rounds[other.id] <= weights.dash
            return MarchPlan(edge, rear, dashing or own + _SPARE_ROUNDS >= rounds_left, may_leave)
    return None


def _ap_to(view: View, unit: Unit, edge: Edge) -> float:
    return float(ap_to_edge(view.footing(unit), view.terms.layout, edge, unit.bases).max())


def _nearest_exit(view: View, unit: Unit) -> Edge:
    return min(exits(view, unit), key=lambda edge: _ap_to(view, unit, edge))


def _with_the_convoy(
    view: View, unit: Unit, goal: GoalRule, edge: Edge, weights: Weights
) -> MarchPlan | None:
    """Bearers hurry, soldiers keep with the last of them, and the leader leaves when all can follow."""
    if goal.lacks_figures() or _hunted(view, unit):
        return None
    steady = [u for u in view.on_table(unit.side) if u.id == unit.id or not (u.broken or u.roster.decoy)]
    ways = {u.id: _ap_to(view, u, edge) for u in steady}
    rounds = {u.id: ways[u.id] / u.profile.ap for u in steady}
    spare = view.terms.rounds - view.round + 1 - _SPARE_ROUNDS - max(rounds.values())
    if _loads_short(view, unit.side) > 0 or (spare > 0 and _should_stand(view, unit.side, edge, weights)):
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

    bearers = min((to_go(u) for u in own if u.carrying), default=0.0)
    ahead = (u for u in foes if u.fighting and not (u.broken or u.carrying) and to_go(u) < bearers)
    if sum(_BLIND_FIGURES if u.blind else u.size for u in ahead) > weights.barred * ours > 0:
        return True
    lost = sum(len(u.fallen) + u.size * (not u.on_table) for u in foes)
    return bearers > _CLEAR and view.terms.sides[1 - side].most_figures - lost < weights.stands * ours


def _loads_short(view: View, side: int) -> int:
    """The loads that a side must still pick up."""
    had = sum(bool(unit.carrying) for unit in view.units.values() if unit.side == side)
    return view.terms.sides[side].goal.loads - had


def _hunted(view: View, unit: Unit) -> bool:
    """Whether to fight a predator before marching on, since it wins by killing a single follower."""
    predators = goal_of(view, 1 - unit.side).counts_enemy_figures and all(
        enemy.has("animal") for enemy in view.enemies(unit)
    )
    return predators and any(f.is_armed and not f.broken for f in view.on_table(unit.side))


def errand_for(view: View, unit: Unit) -> Errand | None:
    """A place that the side's goal sends a unit to, and how near it must come."""
    goal, here = view.terms.sides[unit.side].goal, unit.places[0]
    errands = _load_to_fetch(view, unit) if goal_of(view, unit.side).takes_stores else []
    errands += [
        Errand(other.places[0], 1.2 + view.rules.goals.free_within / 2, other.name)
        for other in view.on_table(unit.side)
        if other.captive
    ]
    if view.terms.stalemate == unit.side and not errands:
        errands = _post_to_keep(view, unit)
    if goal.area:
        way = shapely.shortest_line(_well_inside(goal.area), shapely.Point(here))
        errands.append(Errand(place_of(way), 1.0, "the ground that you must reach"))
    return min(errands, key=lambda errand: math.dist(errand.at, here), default=None)


def _post_to_keep(view: View, unit: Unit) -> list[Errand]:
    """Guards who win by waiting stay by the captives or the stores, until the enemy gets to them."""
    enemies = view.enemies(unit)
    if captives := [enemy.places[0] for enemy in enemies if enemy.captive]:
        post = Errand(middle(captives), _POST, "the captives", sheltering=True)
        return [] if _must_sally(view, unit.side) else [post]
    raided = goal_of(view, 1 - unit.side).takes_stores and not any(enemy.carrying for enemy in enemies)
    loads = [at for _, at in lying_loads(view)] if raided else []
    return [Errand(middle(loads), _POST, "the stores")] if loads else []


def _must_sally(view: View, side: int) -> bool:
    """Guards all go out against guns that have come near or begun to tell, rather than be shot down."""
    own = [unit for unit in view.units.values() if unit.side == side and unit.is_armed]
    if sum(len(unit.fallen) for unit in own) >= _SALLY * sum(unit.roster.figures for unit in own):
        return True
    guns = (
        e for e in view.on_table(1 - side) if e.profile.ranged_weapons and not (e.is_character or e.broken)
    )
    return any(gap(unit, enemy) <= _SALLY_WITHIN for enemy in guns for unit in own if unit.fighting)


def _load_to_fetch(view: View, unit: Unit) -> list[Errand]:
    """The unit's load, if any. Each load still needed is assigned to the unit that can reach it soonest."""
    goal = goal_of(view, unit.side)
    able = (u for u in view.on_table(unit.side) if not (goal.marches and u.is_character))
    free = [u for u in able if not (u.carrying or u.broken or u.roster.decoy or view.in_contact(u))]

    def rounds(fetcher: Unit, at: Point) -> float:
        guards = sum(e.size for e in view.enemies(unit) if math.dist(e.places[0], at) < _GUARDS_WITHIN)
        return (
            math.dist(fetcher.places[0], at) / fetcher.profile.ap
            + _ROUNDS_PER_GUARD * guards
            + fetcher.roster.leader
            + _SOLDIERS_WAIT * (goal.marches and fetcher.is_armed)
        )

    pairs = [
        (rounds(u, at), u.id, load.name, load.within, at) for u in free for load, at in lying_loads(view)
    ]
    # A column may drop a load as bait, to be walked up to under fire.
    if goal_of(view, 1 - unit.side).marches:
        pairs = [pair for pair in pairs if pair[0] <= _BAIT]
    for _ in range(0 if goal.lacks_figures() else _loads_short(view, unit.side)):
        if pairs:
            _, fetcher, name, inches, at = min(pairs)
            if fetcher == unit.id:
                return [Errand(at, inches, name, urgent=True)]
            pairs = [pair for pair in pairs if pair[1] != fetcher and pair[2] != name]
    return []


@lru_cache(maxsize=8)
def _well_inside(area: tuple[Point, ...]) -> BaseGeometry:
    return grown(shapely.Polygon(area), -3) or shapely.Polygon(area).point_on_surface()


def _beaten(view: View, unit: Unit, outmatched: float) -> bool:
    """Whether the fight is lost, so that the side should withdraw."""
    if unit.has("animal") or view.terms.lessons or view.terms.stalemate == unit.side:
        return False
    if view.terms.stalemate is not None and goal_of(view, unit.side).progress()[1]:  # it plays for its goal
        return False
    ours, theirs = (
        math.fsum(map(_strength, view.on_table(unit.side))),
        math.fsum(map(_strength, view.enemies(unit))),
    )
    if ours >= outmatched * theirs or any(u.status == "reserve" for u in view.units.values()):
        return False
    left = view.on_table(unit.side)
    if any(u.roster.role == "explorer" for u in left) and all(u.is_character or u.broken for u in left):
        return True  # with its column gone, a lead on points is not worth the explorer's life
    hopeless = ours < _HOPELESS * theirs or share_lost(view, unit.side) >= _BLOODIED
    return hopeless and goal_of(view, unit.side).score() <= goal_of(view, 1 - unit.side).score()


def _strength(unit: Unit) -> float:
    roster = unit.roster
    if not roster.points:
        return _BLIND_POINTS if unit.blind and not roster.decoy else 0.0
    if not unit.is_armed:
        return 0.0
    return points_left(unit, vit_weight=1) * (0.5 if unit.broken else 1.0)
