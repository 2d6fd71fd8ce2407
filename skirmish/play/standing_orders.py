"""What is done for a player without asking: the rest of an order, standing orders, and the end of a round."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

from skirmish.battle.actions import all_kinds
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.hold import Hold
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action, Attack
from skirmish.battle.engine.judge import allowed, legal_actions, refusal
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.battle.rules.pursuit import left_behind
from skirmish.play.attack_options import AttackOption, attacks_on, best_of, on_its_feet, readied
from skirmish.play.ground import fire_warning, will_burn
from skirmish.play.threats import threats_to
from skirmish.table.layout import Point
from skirmish.table.paths import middle, towards

Standing = Literal["follow", "watch", "stay", "march"]
STANDING: dict[Standing, str] = {
    "follow": "Each round it walks after your leader, or else the nearest armed friend. "
    "The unarmed halt rather than go where they could be charged.",
    "watch": "Each round it shoots from where it stands, or holds a shot for an enemy that moves. "
    "It picks an enemy whom a goal names, or who has a load, if it has a fair shot.",
    "stay": "Each round it stands fast.",
    "march": "Each round it makes for your goal's edge, and walks off it. "
    "It waits there rather than leave anybody at the enemy's mercy.",
}
_BEHIND, _AT_HIS_SIDE = 2.0, 0.4  # inches from the leader, for a follower and for a bodyguard
_NEAR_ENOUGH = 1.0
_FAIR_SHOT = 0.25  # as a share of the wounds expected of the unit's most harmful shot


class AutoOrders:
    """Carries out one side's orders. It is kept by side, since it must outlast a change of seats."""

    def __init__(self, standing: dict[str, Standing], changed: Callable[[], None]) -> None:
        self.standing = standing  # by the id on the roster, which a blind keeps when shown
        self._changed = changed
        self._steps: list[Action] = []
        self._for: tuple[str, int] = ("", 0)  # which unit, in which round
        self._in_sight: set[str] = set()
        self._ending = 0  # the round that the player has ended

    def toggle(self, unit: Unit, order: Standing) -> None:
        if self.standing.pop(unit.roster.id, None) != order:
            self.standing[unit.roster.id] = order
        self._changed()

    def queue(self, view: View, steps: Sequence[Action]) -> None:
        """Queues the remaining steps of an order. `view` is from before its first step."""
        self._steps, self._for = list(steps), (view.acting.roster.id, view.round)
        self._in_sight = _in_sight(view)

    def end_round(self, view: View) -> None:
        self._steps, self._ending = [], view.round

    def stop(self) -> None:
        self._steps, self._ending = [], 0

    def has_ended(self, view: View) -> bool:
        return self._ending == view.round > 0

    def left_to_the_player(self, view: View) -> list[Unit]:
        """The units that may act and have no standing order, or one that would waste an attack or burn it."""
        units = [view.units[name] for name in view.asked.units]
        return [
            unit
            for unit in units
            if unit.roster.id not in self.standing
            or self.would_waste(view, unit)
            or self.is_held_up(view, unit)
            or will_burn(view, unit)
        ]

    def _order_of(self, view: View, unit: Unit) -> Standing | None:
        """The unit's standing order, with Follow read as March once the leader has got through."""
        order = self.standing.get(unit.roster.id)
        return "march" if order == "follow" and _leader_is_through(view) else order

    def is_held_up(self, view: View, unit: Unit) -> bool:
        """Whether a unit on March is stuck: in close combat, or at the edge lacking friends or loads."""
        if unit.broken or self._order_of(view, unit) != "march":
            return False
        behind = [friend for friend in view.friends(unit) if _to_go(view, friend) > friend.full_ap]
        coming = any(not u.broken and self._order_of(view, u) in ("march", "follow") for u in behind)
        decides = goal_of(view, view.side).runs_for_it and (unit.roster.leader or _leader_is_through(view))
        waits = (decides and behind and not coming) or _lacks_loads(view)
        return bool((waits and _to_go(view, unit) <= unit.full_ap) or view.in_contact(unit))

    def _turn_of(self, view: View, unit: Unit) -> tuple[bool, bool, float]:
        """Sort key for who acts first: marchers nearest the edge, then their leader, then those on Follow."""
        order = self._order_of(view, unit)
        marches = order == "march"
        return order == "follow", marches and unit.roster.leader, _to_go(view, unit) if marches else 0.0

    def would_waste(self, view: View, unit: Unit) -> bool:
        """Whether the unit would miss a chance to attack if the player did not direct it."""
        fires = self.standing.get(unit.roster.id) == "watch" and not view.in_contact(unit)
        return not fires and _could_attack(view, unit)

    def next_action(self, view: View) -> Action | str | None:
        """The next automatic action, the reason that an order stopped, or None if the player must decide."""
        if view.asked.kind == "act":
            if self._steps and self._for == (view.acting.roster.id, view.round):
                return self._next_step(view)
            return EndActivation() if self.has_ended(view) else None
        self._steps = []
        if view.asked.kind != "activate" or (self.left_to_the_player(view) and not self.has_ended(view)):
            return None
        units = (view.units[name] for name in view.asked.units)
        unit = min(units, key=lambda unit: self._turn_of(view, unit))
        acting = view.activating(unit.id)
        steps = [] if unit.broken else _carrying_out(acting, self._order_of(view, unit))
        self.queue(acting, [*steps, EndActivation()])
        return Activate(unit.id)

    def _next_step(self, view: View) -> Action | str:
        step = self._steps.pop(0)
        shown = [view.units[name].name for name in sorted(_in_sight(view) - self._in_sight)]
        why = f"{' and '.join(shown)} came into sight." if shown else refusal(view, step)
        if not why:
            return step
        self._steps = []
        return EndActivation() if self.has_ended(view) else f"{why} {view.acting.name}: what now?"


def _could_attack(view: View, unit: Unit) -> bool:
    """Whether an armed unit could attack from where it stands, after standing up or reloading."""
    if unit.broken or not unit.is_armed:
        return False
    acting = view if view.active == unit.id else view.activating(unit.id)
    attacks = [kind for kind in all_kinds() if issubclass(kind, Attack) and kind.natural]
    return any(next(legal_actions(start.view, attacks), None) for start in readied(acting))


def orders_for(view: View) -> list[Standing]:
    """The standing orders on offer. March is only for a side that sets out for an edge."""
    return [order for order in STANDING if order != "march" or goal_of(view, view.side).marches]


def why_barred(view: View, order: Standing) -> str:
    unit = view.acting
    if order == "follow" and _followed(view) is None:
        return "It has nobody to follow."
    if order == "watch" and not unit.profile.ranged_weapons:
        return "It has nothing to shoot with."
    return ""


def _in_sight(view: View) -> set[str]:
    return {enemy.id for enemy in view.on_table(1 - view.side) if not enemy.hidden}


def _carrying_out(view: View, order: Standing | None) -> list[Action]:
    if order == "watch":
        ways = (way for enemy in view.enemies(view.acting) for way in attacks_on(view, enemy.id))
        in_place = (way for way in ways if not way.start.paths)
        if shots := tuple(way for way in in_place if way.shoots):
            return [*(best := _shot_on_watch(view, shots)).start.steps, best.action]
        return next(([*start.steps, Hold()] for start in readied(view) if allowed(start.view, Hold())), [])
    if order in ("follow", "march"):
        start = on_its_feet(view)
        if move := (_after_the_leader if order == "follow" else _to_the_edge)(start.view):
            return [*start.steps, move]
    return []


def decides_the_battle(unit: Unit) -> bool:
    """Whether either side's goal names the unit, or it has a load or captives."""
    return unit.roster.wanted or bool(unit.carrying)


def _shot_on_watch(view: View, shots: tuple[AttackOption, ...]) -> AttackOption:
    fair = _FAIR_SHOT * max(shot.harm for shot in shots)
    telling = tuple(
        shot for shot in shots if shot.harm >= fair and decides_the_battle(view.units[shot.enemy])
    )
    return best_of(telling or shots)


def _followed(view: View) -> Unit | None:
    unit = view.acting
    if unit.roster.leader:
        return None
    steady = (friend for friend in view.friends(unit) if not (friend.broken or friend.captive))
    friends = [friend for friend in steady if friend.is_armed or friend.roster.leader]
    return min(friends, key=lambda friend: (not friend.roster.leader, gap(unit, friend)), default=None)


def _after_the_leader(view: View) -> Move | None:
    unit, leader = view.acting, _followed(view)
    room = _AT_HIS_SIDE if unit.has("bodyguard") else _BEHIND
    if leader is None or view.in_contact(unit):
        return None
    there, table = middle(leader.places), view.table
    aim, building = towards(middle(unit.places), there, gap(unit, leader) - room), table.building_at(there)
    with_him = all(table.building_at(place) == building for place in unit.places)
    if with_him and gap(unit, leader) <= room + _NEAR_ENOUGH:
        return None
    if table.building_at(aim) != building or table.crosses_a_wall(aim, there):
        aim = there  # the straight line is no guide
    return _towards(view, aim, wary=not unit.is_armed)


def _to_the_edge(view: View) -> Move | None:
    unit, goal = view.acting, goal_of(view, view.side)
    if not goal.goal.edge or view.in_contact(unit) or (leave := Leave.by(view, goal.goal.edge)) is None:
        return None
    if not allowed(view, leave):
        return _towards(view, middle([path[-1] for path in leave.paths]), wary=False)
    sees_them_off = unit.roster.leader and goal.runs_for_it and left_behind(view, view.side)
    return None if sees_them_off or _lacks_loads(view) or leave.asks_twice(view) else leave


def _lacks_loads(view: View) -> bool:
    """Whether a column would give up the field by marching off as it is."""
    goal = goal_of(view, view.side)
    return goal.takes_stores and bool(goal.goal.loads) and not goal.presses_on()


def _to_go(view: View, unit: Unit) -> float:
    """Inches to the edge that the unit's side is making for."""
    edge = view.terms.sides[unit.side].goal.edge
    return max(math.dist(at, view.terms.layout.beside(edge, at)) for at in unit.places) if edge else 0.0


def _leader_is_through(view: View) -> bool:
    return any(u.side == view.side and u.roster.leader and u.status == "through" for u in view.units.values())


def _towards(view: View, aim: Point, wary: bool) -> Move | None:
    unit = view.acting
    paths = proposals.towards_place(view, unit, aim, ap_for_moving(view))
    there = unit.but(places=tuple(path[-1] for path in paths or ()))
    if (
        paths is None
        or view.in_contact(there)
        or (fire_warning(view, there) and not fire_warning(view, unit))
    ):
        return None
    plan = allowed(view, move := Move(paths))
    return None if plan is None or (wary and _could_be_cut_down(view.after(plan))) else move


def _could_be_cut_down(view: View) -> bool:
    threats = threats_to(view)
    return any(enemy.is_armed for enemy in (*threats.chargers, *threats.fighters))
