"""Chooses the acting unit's next action. No plan is kept from one action to the next."""

import math
from collections.abc import Callable
from operator import itemgetter

from skirmish.ai.veteran import attacks_in_place
from skirmish.ai.veteran.attack_tables import BLOW, MELEE, SHOT
from skirmish.ai.veteran.duties import is_left_behind
from skirmish.ai.veteran.marching import ap_to_leave
from skirmish.ai.veteran.place_scores import PlaceScores
from skirmish.ai.veteran.plans import Option, may_hide_to_shoot, options
from skirmish.ai.veteran.preparations import best_orders, preparations, reloads
from skirmish.ai.veteran.situation import Choice, Situation
from skirmish.ai.veteran.thatch import should_break_away
from skirmish.ai.weapons import shoots_far
from skirmish.battle.actions.break_away import BreakAway
from skirmish.battle.actions.drop_load import DropLoad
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
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.goal import GOALS
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.views import View
from skirmish.battle.rules.movement import ap_for_moving, pinned_figures

_score = itemgetter(0)
_LEAST_AP = 2.0  # after an attack, fewer AP than this end the activation
_WORTH_GOING_ON = 3.0  # AP
_MOST_TRIES = 6
_LEAST_GAIN = 0.3  # points by which an option's estimate must beat the best so far, to be checked
_BETTER = 1.3  # a unit breaks away to shoot if its shot is worth this many times its blow


def is_out_of_ap(view: View) -> bool:
    """Whether the acting unit has too few AP left to do anything useful."""
    turn, rules = view.turn, view.rules
    if turn.ap >= _LEAST_AP:
        return False
    cheapest = min(1.0, rules.shooting.ap, rules.close_combat.ap, rules.goals.seize_ap)
    return (turn.attacked or turn.ap < cheapest) and not view.acting.empty


def next_choice(now: Situation, error: Callable[[], float] | None = None) -> Choice:
    """Chooses the acting unit's next action. `error` is added to each score, for a player that misjudges."""
    view, unit = now.view, now.unit
    if is_out_of_ap(view):
        return Choice(EndActivation(), "done")
    if obvious := _obvious_choice(now):
        return obvious
    if view.in_contact(unit) and (pinned := pinned_figures(view)):
        return _in_close_combat(now, pinned)
    if not is_free_to_move(now):
        keeps_quiet = unit.hidden and not (unit.prone or now.shoots_silently)
        least = now.weights.ambush * now.worth if keeps_quiet else -math.inf
        attack = attacks_in_place.best_attack(now)
        if attack and attack.worth > least:
            return _hiding_first(now, Choice(attack.action, "attack"))
        if not _was_stopped(now):
            return _use_spare_ap(now)
    found = all_options(now, PlaceScores(now, ap_for_moving(view)))
    if error:
        found = [(score + error(), find) for score, find in found]
    found.sort(key=_score, reverse=True)
    best, most = None, -math.inf
    for score, find in found[:_MOST_TRIES]:
        if score <= most + _LEAST_GAIN:
            break
        choice = find()
        if choice and score - choice.shortfall > most and allowed(view, choice.action):
            best, most = choice, score - choice.shortfall
    return _hiding_first(now, best) if best and best.motive != "done" else _use_spare_ap(now)


def _hiding_first(now: Situation, choice: Choice) -> Choice:
    could = isinstance(choice.action, Shoot) and may_hide_to_shoot(now, choice.action.cost(now.rules))
    return Choice(Hide(), "hide-to-shoot") if could and allowed(now.view, Hide()) else choice


def is_free_to_move(now: Situation) -> bool:
    """Whether to consider moving. A unit moves a second time only after an attack, or with a load."""
    view, unit, turn = now.view, now.unit, now.turn
    if unit.prone or turn.rooted or (turn.moved_ap and not (turn.attacked or unit.carrying)):
        return False
    least = _WORTH_GOING_ON if turn.attacked and unit.size > 2 and not (now.march or now.errand) else 1
    return ap_for_moving(view) >= least and not (turn.attacked and view.in_contact(unit) and not now.hurrying)


def _was_stopped(now: Situation) -> bool:
    """Whether a move was cut short, as by a held shot or a blind's being seen, and is worth going on with."""
    turn, unit = now.turn, now.unit
    meant_to_stop = turn.moved_ap > (1 if shoots_far(unit) or unit.is_character else turn.ap)
    return (
        not (unit.prone or turn.rooted or turn.attacked or meant_to_stop)
        and ap_for_moving(now.view) >= _WORTH_GOING_ON
    )


def all_options(now: Situation, scores: PlaceScores) -> list[Option]:
    return [*options(now, scores), *(preparations(now, scores) if now.unit.profile.abilities else ())]


def _obvious_choice(now: Situation) -> Choice | None:
    view, unit = now.view, now.unit
    goal = view.terms.sides[view.side].goal
    if unit.prone and _should_stand(now) and allowed(view, action := StandUp()):
        return Choice(action, "stand")
    rule = GOALS[goal.kind]
    if (
        rule.takes_stores
        and (now.errand or not (rule.marches or unit.roster.leader))
        and allowed(view, Seize())
    ):
        return Choice(Seize(), "seize")
    if unit.carrying and unit.is_follower and _must_run_for_its_life(now) and allowed(view, DropLoad()):
        return Choice(DropLoad(), "move")
    if now.turn.ap >= 1 and (way_out := _way_out(now)):
        return Choice(way_out, "leave")
    if unit.blind and not unit.roster.decoy and _must_give_chase(now):
        return Choice(ShowItself(), "move")
    if unit.afloat and goal.edge and not now.march and allowed(view, Land()):
        return Choice(Land(), "land")  # there is no getting through now
    return None


def _must_run_for_its_life(now: Situation) -> bool:
    """Bearers keep their loads while there is hope, since a column that is short of them gives way."""
    return bool(now.march and now.march.beaten) and now.enemies[0][0] <= now.unit.profile.ap


def _must_give_chase(now: Situation) -> bool:
    """Whether a blind should show itself to chase a column, since it is too slow to spring on it now."""
    reach = max(now.unit.profile.longest_range, now.turn.ap / now.rules.charge.pace)
    return is_left_behind(now) and not now.turn.moved_ap and min(each[0] for each in now.enemies) > reach - 2


def _should_stand(now: Situation) -> bool:
    """Whether a prone unit should stand up. It stays down if standing would cost it an attack."""
    if now.turn.attacked:
        return False
    spare = now.turn.ap - StandUp.cost(now.rules) >= Shoot.cost(now.rules)
    return spare or now.hurrying or not attacks_in_place.best_attack(now)


def _way_out(now: Situation) -> Action | None:
    view, unit, orders = now.view, now.unit, now.march
    if orders is None or not orders.may_leave or unit.roster.decoy:
        return None
    if ap_to_leave(view, unit, orders.edge) > now.turn.ap + 1:
        return None
    if unit.blind:
        return ShowItself()
    return way if (way := Leave.by(view, orders.edge)) and allowed(view, way) else None


def _in_close_combat(now: Situation, pinned: list[int]) -> Choice:
    view, unit, turn = now.view, now.unit, now.turn
    if _would_break_away(now) and allowed(view, action := BreakAway()):
        return Choice(action, "break-away")
    best = attacks_in_place.best_attack(now)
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
    values, enemy = now.values, now.view.in_contact(now.unit)[0]
    if now.turn.tried_to_break_away or now.turn.ap < BreakAway.cost(now.rules) + 1:
        return False
    if (
        not now.fights
        or (now.view.table.buildings and should_break_away(now))
        or (now.hurrying and now.turn.attacked)
    ):
        return True
    # Nobody outruns a charge, so a fighter breaks away only to step back and shoot.
    rules, alone = now.rules, len(now.view.in_contact(enemy)) == 1
    if now.turn.attacked or not alone or now.turn.ap < BreakAway.cost(rules) + 1.5 + Shoot.cost(rules):
        return False
    worths = values.table(now.stats, values.stats(enemy))[0, MELEE]
    return bool(worths[SHOT] > _BETTER * worths[BLOW])


def _use_spare_ap(now: Situation) -> Choice:
    view, unit = now.view, now.unit
    if view.in_contact(unit) and (blow := attacks_in_place.best_attack(now)):
        return Choice(blow.action, "attack")
    if unit.profile.abilities:
        if reload := max(reloads(now), key=attacks_in_place.by_worth, default=None):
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
