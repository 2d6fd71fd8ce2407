"""What is done for a player without asking: the rest of an order, standing orders, and the end of a round."""

from collections.abc import Callable, Sequence
from typing import Literal

from skirmish.battle.actions import all_kinds
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.hold import Hold
from skirmish.battle.actions.move import Move
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action, Attack
from skirmish.battle.engine.judge import allowed, legal_actions, refusal
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.play.attack_options import attacks_on, best_of, on_its_feet, readied
from skirmish.play.threats import threats_to
from skirmish.table.paths import middle, towards

Standing = Literal["follow", "watch", "stay"]
STANDING: dict[Standing, str] = {
    "follow": "Each round it walks after your leader, or else the nearest armed friend. "
    "The unarmed halt rather than go where they could be charged.",
    "watch": "Each round it takes its best shot from where it stands, or holds one for an enemy that moves.",
    "stay": "Each round it stands fast.",
}
_BEHIND, _AT_HIS_SIDE = 2.0, 0.4  # inches from the leader, for a follower and for a bodyguard
_NEAR_ENOUGH = 1.0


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
        """The units that may act and have no standing order, or one that would waste an attack."""
        units = [view.units[name] for name in view.asked.units]
        return [u for u in units if u.roster.id not in self.standing or self.would_waste(view, u)]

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
        # Followers go last, to wherever the others have gone.
        units = (view.units[name] for name in view.asked.units)
        unit = min(units, key=lambda unit: self.standing.get(unit.roster.id) == "follow")
        acting = view.activating(unit.id)
        steps = [] if unit.broken else _carrying_out(acting, self.standing.get(unit.roster.id))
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
        if shots := tuple(way for way in in_place if way.plan.strike and way.plan.strike.mode == "shot"):
            return [*(best := best_of(shots)).start.steps, best.action]
        return next(([*start.steps, Hold()] for start in readied(view) if allowed(start.view, Hold())), [])
    if order == "follow":
        start = on_its_feet(view)
        if move := _after_the_leader(start.view):
            return [*start.steps, move]
    return []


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
    if leader is None or view.in_contact(unit) or gap(unit, leader) <= room + _NEAR_ENOUGH:
        return None
    aim = towards(middle(unit.places), middle(leader.places), gap(unit, leader) - room)
    paths = proposals.towards_place(view, unit, aim, ap_for_moving(view))
    if paths is None or view.in_contact(unit.but(places=tuple(path[-1] for path in paths))):
        return None
    plan = allowed(view, move := Move(paths))
    if plan is None or (not unit.is_armed and _could_be_cut_down(view.after(plan))):
        return None
    return move


def _could_be_cut_down(view: View) -> bool:
    threats = threats_to(view)
    return any(enemy.is_armed for enemy in (*threats.chargers, *threats.fighters))
