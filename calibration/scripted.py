"""Scripted players: the plain plans that a person might follow, and the tricks that playtests have found."""

from collections.abc import Callable
from dataclasses import replace

from skirmish.ai.veteran.player import choose as veteran
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.actions.drop_load import DropLoad
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.order_of_march import OrderOfMarch
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action, Attack
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.views import View
from skirmish.battle.rules import column
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.battle.rules.scoring import holds
from skirmish.dice.streams import Stream, derive
from skirmish.table.layout import Point

Script = Callable[[View, Stream], Action]
_STANDS, _RUNS = replace(standard_weights(), stands=100), replace(standard_weights(), stands=0, barred=100)


def play(
    battle: Battle,
    script: Script,
    side: int = 0,
    until: Callable[[], bool] = lambda: False,
    rival: Script = veteran,
) -> None:
    """Plays on, with the script on one side and its rival on the other."""
    streams = [Stream(derive(battle.seed, "player", k)) for k in (0, 1)]
    while (decision := battle.decision) and not until():
        choose = script if decision.side == side else rival
        battle.apply(choose(battle.view(decision.side), streams[decision.side]))


def stands(view: View, stream: Stream) -> Action:
    """Fights it out, and marches on only when time is short."""
    return veteran(view, stream, _STANDS)


def runs(view: View, stream: Stream) -> Action:
    """Makes for the edge at once, with the soldiers covering the last of the bearers."""
    return veteran(view, stream, _RUNS)


def drops_a_load(view: View, stream: Stream) -> Action:
    """Runs, and leaves the hindmost load for the enemy to stop for."""
    carriers = [unit for unit in view.units.values() if unit.side == view.side and unit.carrying]
    if acts(view) and len(carriers) > view.terms.sides[view.side].goal.loads:
        hindmost = min(carriers, key=lambda unit: unit.places[0][0])
        if view.acting is hindmost:
            return DropLoad()
    return runs(view, stream)


def drops_everything(view: View, stream: Stream) -> Action:
    """Gives up the baggage to save the people, who all make for the edge."""
    if not acts(view):
        return runs(view, stream)
    return DropLoad() if view.acting.carrying else _to_the_edge(view) or runs(view, stream)


def soldiers_run(view: View, stream: Stream) -> Action:
    """Sends the soldiers ahead as scouts and walks them off the table. Nobody else moves."""
    if view.decision and view.decision.kind == "deploy" and view.terms.column:
        soldiers = [u.id for u in column.in_order(view) if u.is_armed and not u.is_character]
        now = OrderOfMarch.as_it_stands(view)
        order = replace(now, scouts=tuple(soldiers[: view.rules.march.scouts]))
        if order != now and allowed(view, order):
            return order
    if not acts(view):
        return veteran(view, stream)
    return (view.acting.is_armed and not view.acting.is_character and _to_the_edge(view)) or EndActivation()


def everyone_runs(view: View, stream: Stream) -> Action:
    """Walks every unit straight off the table, and never attacks."""
    return (_to_the_edge(view) or EndActivation()) if acts(view) else veteran(view, stream)


def never_moves(view: View, stream: Stream) -> Action:
    """Attacks whatever comes in reach, and gives no order to move."""
    if not acts(view):
        return veteran(view, stream)
    rooted = view._with(view.units, replace(view.turn, rooted=True))
    return veteran(rooted, stream)


def bearers_first(view: View, stream: Stream) -> Action:
    """Puts the bearers at the head of the column, and walks every unit off the table."""
    if view.decision and view.decision.kind == "deploy" and view.terms.column:
        units = sorted(column.in_order(view), key=lambda unit: not unit.carrying)
        order = replace(now := OrderOfMarch.as_it_stands(view), units=tuple(unit.id for unit in units))
        if order != now:
            return order
    return everyone_runs(view, stream)


def baits_the_tail(view: View, stream: Stream) -> Action:
    """Leaves one group of bearers last, to draw the trap behind, and walks every unit off the table."""
    if view.decision and view.decision.kind == "deploy" and view.terms.column:
        units = column.in_order(view)
        bait = max((unit for unit in units if unit.carrying), key=lambda unit: unit.in_column)
        if units[-1] is not bait:
            order = tuple(unit.id for unit in sorted(units, key=lambda unit: unit is bait))
            return replace(OrderOfMarch.as_it_stands(view), units=order)
    return everyone_runs(view, stream)


def shoots_from_afar(view: View, stream: Stream) -> Action:
    """Walks up to long range and shoots, and never goes near."""
    if not acts(view) or view.turn.moved_ap or view.turn.attacked:
        return never_moves(view, stream)
    unit, reach = view.acting, view.acting.profile.longest_range
    enemy = min((e for e in view.enemies(unit) if not e.captive), key=lambda e: gap(unit, e))
    inches = min(gap(unit, enemy) - reach + 3, view.turn.ap - view.rules.shooting.ap) if reach else 0
    paths = inches > 1 and proposals.towards_place(view, unit, enemy.places[0], inches)
    return Move(paths) if paths and allowed(view, Move(paths)) else never_moves(view, stream)


def relays_the_loads(view: View, stream: Stream) -> Action:
    """Never attacks, and hands each load on to a fresh unit whenever it may."""
    action = veteran(view, stream)
    if not acts(view):
        return action
    unit = view.acting
    fresh = (f for f in view.friends(unit) if not (f.done or f.carrying) and gap(f, unit) < f.profile.ap / 2)
    if view.turn.moved_ap and any(fresh) and allowed(view, DropLoad()):
        return DropLoad()
    return EndActivation() if isinstance(action, Attack) else action


def sits_on_the_flag(view: View, stream: Stream) -> Action:
    """Walks every group to the flag, and never attacks."""
    if not acts(view):
        return veteran(view, stream)
    unit, flag = view.acting, view.terms.objectives[0]
    goes = not (unit.is_character or holds(unit, flag))
    return (goes and step_towards(view, flag.at)) or EndActivation()


def step_towards(view: View, aim: Point) -> Move | None:
    """The acting unit's first move, as far towards a place as its AP go."""
    paths = not view.turn.moved_ap and proposals.towards_place(view, view.acting, aim, ap_for_moving(view))
    return Move(paths) if paths and allowed(view, Move(paths)) else None


def acts(view: View) -> bool:
    return view.decision is not None and view.decision.kind == "act"


def _to_the_edge(view: View) -> Action | None:
    unit, side = view.acting, view.terms.sides[view.side]
    edge = side.goal.edge or side.edge
    paths = proposals.off_the_table(view, unit, edge)
    part = paths and not view.turn.moved_ap and proposals.cut_short(view, unit, paths, ap_for_moving(view))
    tries = (StandUp(), paths and Leave(paths), part and Move(part))
    return next((action for action in tries if action and allowed(view, action)), None)
