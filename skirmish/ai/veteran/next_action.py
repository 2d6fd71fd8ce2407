"""The veteran's next action for the unit that is activated. It thinks afresh each time."""

import math
from collections.abc import Callable
from functools import partial
from operator import attrgetter

from skirmish.ai.veteran import attacks_in_place
from skirmish.ai.veteran.attack_tables import BLOW, SHOT, melee
from skirmish.ai.veteran.distance_fields import ap_to_edge
from skirmish.ai.veteran.place_scores import PlaceScores
from skirmish.ai.veteran.plans import Option, options
from skirmish.ai.veteran.preparations import best_orders, best_reload, preparations
from skirmish.ai.veteran.situation import Choice, Situation
from skirmish.battle import proposals
from skirmish.battle.action import Action
from skirmish.battle.actions.break_away import BreakAway
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.land import Land
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.seize import Seize
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.show_itself import ShowItself
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.goal import GOALS
from skirmish.battle.judge import allowed
from skirmish.battle.rules.movement import ap_for_moving, pinned_figures

_worth = attrgetter("worth")
_LEAST_AP = 1.5  # that are worth thinking about once the attack is made
_MOST_TRIES = 5
_BETTER = 1.3  # times its blow, for a shot that is worth breaking away for


def next_choice(now: Situation, error: Callable[[], float] | None = None) -> Choice:
    """`error` is added to each option's score, for a player that misjudges."""
    view, unit, turn = now.view, now.unit, now.turn
    if turn.attacked and turn.ap < _LEAST_AP and not unit.empty:
        return Choice(EndActivation(), "done")
    if plain := _needs_no_thought(now):
        return plain
    if view.in_contact(unit) and (pinned := pinned_figures(view)):
        return _in_close_combat(now, pinned)
    # A unit that has moved went where it meant to, unless it moved in order to attack and then go on.
    may_move = not (unit.prone or turn.rooted) and (not turn.moved_ap or turn.attacked or bool(unit.carrying))
    if may_move and turn.attacked and view.in_contact(unit) and not now.hurrying:
        may_move = False
    found: list[Option]
    if may_move and ap_for_moving(view) >= 1:
        found = list(options(now, scores := PlaceScores(now, ap_for_moving(view))))
        found += preparations(now, scores) if unit.profile.abilities else ()
    else:
        found = [
            (worth, partial(Choice, act, "attack"))
            for worth, _, act, _ in attacks_in_place.attacks_from_here(now)
        ]
        if unit.hidden and not unit.prone:
            found = [(worth, find) for worth, find in found if worth > now.weights.ambush * now.worth]
    if error:
        found = [(score + error(), find) for score, find in found]
    found.sort(key=lambda option: -option[0])
    best, most = None, -math.inf
    for score, find in found[:_MOST_TRIES]:
        if score <= most:
            break
        choice = find()
        if choice and score - choice.shortfall > most and allowed(view, choice.action):
            best, most = choice, score - choice.shortfall
    return best if best and best.motive != "done" else _with_what_is_left(now)


def _needs_no_thought(now: Situation) -> Choice | None:
    view, unit = now.view, now.unit
    goal = view.terms.sides[view.side].goal
    if unit.prone and _should_stand(now) and allowed(view, action := StandUp()):
        return Choice(action, "stand")
    if GOALS[goal.kind].takes_stores and allowed(view, Seize()):
        return Choice(Seize(), "seize")
    if now.turn.ap >= 1 and (way_out := _way_out(now)):
        return Choice(way_out, "leave")
    if unit.afloat and goal.edge and not now.march and allowed(view, Land()):
        return Choice(Land(), "land")  # there is no getting through now
    return None


def _should_stand(now: Situation) -> bool:
    """A shooter that is where it wants to be is better off lying down."""
    if now.turn.attacked:
        return False
    spare = now.turn.ap - StandUp.cost(now.rules) >= Shoot.cost(now.rules)
    return spare or now.hurrying or not any(attacks_in_place.attacks_from_here(now))


def _way_out(now: Situation) -> Action | None:
    view, unit, orders = now.view, now.unit, now.march
    if orders is None or not orders.may_leave or unit.roster.decoy:
        return None
    if ap_to_edge(view.footing(unit), view.terms.layout, orders.edge, unit.bases).max() > now.turn.ap + 1:
        return None
    if unit.blind:
        return ShowItself()
    return way if (way := Leave.by(view, orders.edge)) and allowed(view, way) else None


def _in_close_combat(now: Situation, pinned: list[int]) -> Choice:
    view, unit, turn = now.view, now.unit, now.turn
    if _would_break_away(now) and allowed(view, action := BreakAway()):
        return Choice(action, "break-away")
    best = max(attacks_in_place.attacks_from_here(now), key=_worth, default=None)
    if best is None:
        orders = best_orders(now) if unit.profile.abilities else None
        return Choice(orders.action, "orders") if orders else Choice(EndActivation(), "done")
    spare = turn.ap - Fight.cost(now.rules)
    if isinstance(best.action, Fight) and not (turn.moved_ap or unit.prone) and spare >= 1 and unit.size > 2:
        plan, enemy = allowed(view, best.action), view.units[best.action.target]
        if unit.is_armed and plan and plan.strike and len(plan.strike.figures) < unit.size - 1:
            paths = proposals.closing_with(view, unit, enemy, spare, pinned)
            if paths and allowed(view, move := Move(paths)):
                return Choice(move, "pile-in", enemy.id)
    return Choice(best.action, "attack")


def _would_break_away(now: Situation) -> bool:
    unit, values, enemy = now.unit, now.values, now.view.in_contact(now.unit)[0]
    if now.turn.tried_to_break_away or now.turn.ap < BreakAway.cost(now.rules) + 1:
        return False
    if not now.fights or (now.hurrying and now.turn.attacked):
        return True
    # Nobody outruns a charge, so a fighter breaks away only to step back and shoot.
    rules, alone = now.rules, len(now.view.in_contact(enemy)) == 1
    if now.turn.attacked or not alone or now.turn.ap < BreakAway.cost(rules) + 1.5 + Shoot.cost(rules):
        return False
    worths = melee(values, unit, enemy)
    return worths.item(SHOT) > _BETTER * worths.item(BLOW)


def _with_what_is_left(now: Situation) -> Choice:
    view, unit = now.view, now.unit
    if view.in_contact(unit) and (
        blow := max(attacks_in_place.attacks_from_here(now), key=_worth, default=None)
    ):
        return Choice(blow.action, "attack")
    if unit.profile.abilities:
        if reload := best_reload(now):
            return Choice(reload.action, "reload")
        if orders := best_orders(now):
            return Choice(orders.action, "orders")
    if (hold := attacks_in_place.best_hold(now)) and allowed(view, hold.action):
        return Choice(hold.action, "hold")
    if spot := attacks_in_place.best_spot(now):
        return Choice(spot.action, "spot")
    if now.can_spare(Hide) and allowed(view, action := Hide()):
        return Choice(action, "hide")
    return Choice(EndActivation(), "done")
