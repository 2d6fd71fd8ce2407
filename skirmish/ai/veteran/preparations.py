"""Reloading and giving orders: actions that are scored by the attacks that they make possible."""

from collections.abc import Iterator
from functools import partial

from skirmish.ai.veteran.attack_tables import WORTHS, shot_row
from skirmish.ai.veteran.attacks_in_place import Estimate
from skirmish.ai.veteran.place_scores import PlaceScores
from skirmish.ai.veteran.plans import Option, options
from skirmish.ai.veteran.situation import Choice, Situation
from skirmish.battle.actions.give_orders import GiveOrders
from skirmish.battle.actions.reload import Reload
from skirmish.battle.engine.judge import allowed, judge
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.views import View
from skirmish.battle.rules.movement import ap_for_moving

_MOST_FRIENDS = 3  # only the nearest are considered for orders


def preparations(now: Situation, scores: PlaceScores) -> Iterator[Option]:
    """The options to reload or give orders, each scored with the best that the unit could do after it."""
    for reload in reloads(now):
        after = Situation(now.view.after(judge(now.view, reload.action)), now.weights)
        yield reload.worth + _best_score(after), partial(Choice, reload.action, "reload")
    if orders := best_orders(now):
        after = Situation(now.view.after(judge(now.view, orders.action)), now.weights)
        yield orders.worth + _best_score(after, scores), partial(Choice, orders.action, "orders")


def reloads(now: Situation) -> Iterator[Estimate]:
    """A reload for each empty weapon, valued as a share of the shot that it makes ready."""
    empty = dict(now.unit.empty)
    for number, weapon in enumerate(now.unit.profile.ranged_weapons if empty else ()):
        if weapon.name in empty and (plan := allowed(now.view, action := Reload(weapon.name))):
            shot = now.tables().item(0, shot_row(now.tables(), number), WORTHS + 1)
            yield Estimate(now.weights.loaded * shot * plan.ap / empty[weapon.name], plan.ap, action)


def best_orders(now: Situation) -> Estimate | None:
    view, found = now.view, list[Estimate]()
    if not now.can_spare(GiveOrders):
        return None
    for friend in sorted(view.friends(now.unit), key=lambda f: (f.done, not f.is_armed, gap(now.unit, f))):
        if friend.done and view.round == view.terms.rounds:
            continue
        if plan := allowed(view, action := GiveOrders(friend.id)):
            ordered = view.after(plan)
            gain = _best_score_of(ordered, friend.id, now) - _best_score_of(view, friend.id, now)
            found.append(Estimate(gain * (now.weights.next_round if friend.done else 1), plan.ap, action))
            if len(found) == _MOST_FRIENDS:
                break
    worthwhile = (each for each in found if each.worth > now.weights.inertia)
    return max(worthwhile, key=lambda each: each.worth, default=None)


def _best_score_of(view: View, unit: str, now: Situation) -> float:
    return _best_score(Situation(view.activating(unit), now.weights))


def _best_score(now: Situation, scores: PlaceScores | None = None) -> float:
    rooted = now.unit.prone or now.turn.rooted or bool(now.view.in_contact(now.unit))
    scores = scores or PlaceScores(now, 0.0 if rooted else ap_for_moving(now.view))
    return max(score for score, _ in options(now, scores))
