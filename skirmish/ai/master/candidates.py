"""The candidate actions for rollouts: the veteran's own choice first, and then its next best."""

import copy
import math
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from skirmish.ai.veteran import attacks_in_place
from skirmish.ai.veteran.activation_order import in_order
from skirmish.ai.veteran.commander import OTHER_AIMS, Aim
from skirmish.ai.veteran.next_action import all_options, is_free_to_move, next_choice
from skirmish.ai.veteran.place_scores import PARTS, PlaceScores
from skirmish.ai.veteran.plans import Option
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.situation import Choice, Situation
from skirmish.ai.veteran.weights import weights_for
from skirmish.ai.weapons import shoots_far
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.break_away import BreakAway
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine.action import Action, Aimed
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.movement import ap_for_moving, pinned_figures
from skirmish.table.paths import middle

_MOST_UNITS = 4
_MOST_PLANS = 8
_MOST_OPTIONS = 10  # options to work out, some of which will be illegal or alike
_CHANGE_OF_PLAN = 6.0  # points, since a plan pays only if every unit keeps to it
_APART = 2.0  # inches between two moves that are worth telling apart
_CUTOFF = 0.13  # a plan that is worse than the best by this share of the unit's worth is dropped
# Bolder and warier ways to score places. Each adds these multiples of some parts of the score.
_BOLDER = ({"safety": -0.8, "advance": 1.5}, {"goal": 2.0})
_WARIER = ({"safety": 2.0, "advance": -0.7}, {"goal": -0.9})


class Candidate(NamedTuple):
    choice: Choice
    worse: float  # points by which the veteran thinks it worse than its own choice
    aim: Aim | None = None  # that it serves, if not the commander's own


def units_to_try(view: View) -> list[Action]:
    values = PointValues(view, view.side, weights_for(view))
    return [Activate(unit.id) for unit in in_order(view, values, view.asked.units, _MOST_UNITS)]


def plans_to_try(now: Situation) -> list[Candidate]:
    own = next_choice(now)
    found, limit = [Candidate(own, 0.0)], _CUTOFF * max(now.worth, 50.0)
    if own.motive in ("seize", "leave", "land"):
        return found
    for other in chain(_under_other_aims(now), (Candidate(*each) for each in _others(now, own))):
        is_new = not any(_alike(other.choice, each.choice) for each in found)
        if other.worse <= limit and is_new and allowed(now.view, other.choice.action):
            found.append(other._replace(worse=max(0.0, other.worse)))
            if len(found) == _MOST_PLANS:
                break
    return found


def _under_other_aims(now: Situation) -> Iterator[Candidate]:
    """What the unit would do if its commander had chosen otherwise."""
    for aim in OTHER_AIMS.get(now.aim, ()) if is_free_to_move(now) else ():
        if aim != "stand" or now.aim == "withdraw" or _can_afford_to_wait(now):
            yield Candidate(next_choice(Situation(now.view, now.weights, aim)), _CHANGE_OF_PLAN, aim)


def _can_afford_to_wait(now: Situation) -> bool:
    """Rollouts are too short to show what delay costs, so in a side that must attack only the leader may."""
    view = now.view
    if now.unit.roster.leader or view.terms.stalemate is not None:
        return now.unit.roster.leader or view.terms.stalemate == view.side
    return now.aim == "stand" or goal_of(view, view.side).score() > goal_of(view, 1 - view.side).score()


def _would_lose_the_battle(now: Situation) -> bool:
    """By its fall, which a few rollouts seldom show."""
    return now.unit.roster.wanted and not now.march


def _others(now: Situation, own: Choice) -> Iterator[tuple[Choice, float]]:
    view = now.view
    engaged = bool(view.in_contact(now.unit) and pinned_figures(view))
    if now.unit.prone:
        yield Choice(StandUp(), "stand"), 0.0
    has_no_blow = view.turn.attacked or not now.unit.profile.can_brawl
    if engaged and (has_no_blow or (shoots_far(now.unit) and not view.turn.moved_ap)):
        yield Choice(BreakAway(), "break-away"), _CHANGE_OF_PLAN
    if engaged or not is_free_to_move(now):
        attacks = sorted(attacks_in_place.candidate_attacks(now), key=attacks_in_place.by_worth, reverse=True)
        yield from ((Choice(each.action, "attack"), attacks[0].worth - each.worth) for each in attacks)
        return
    scores = PlaceScores(now, ap_for_moving(view))
    options = _best_first(now, scores)[:_MOST_OPTIONS]
    found = [(each, score - each.shortfall) for score, find in options if (each := find())]
    found.sort(key=lambda each: -each[1])
    usual = [(choice, found[0][1] - score) for choice, score in found]
    yield from usual[:3]
    biases = _BOLDER * (not _would_lose_the_battle(now)) + _WARIER * _can_afford_to_wait(now)
    for bias in biases:  # only their moves are kept, since attacks score the same
        choice = _best_first(now, _biased(scores, bias))[0][1]()
        if choice and choice.motive.startswith(("move", "done")):
            yield choice, 0.0
    yield from usual[3:]


def _best_first(now: Situation, scores: PlaceScores) -> list[Option]:
    return sorted(all_options(now, scores), key=lambda option: -option[0])


def _biased(scores: PlaceScores, bias: dict[str, float]) -> PlaceScores:
    other = copy.copy(scores)
    other.totals = scores.totals + sum(more * scores.parts[PARTS.index(part)] for part, more in bias.items())
    return other


def _alike(one: Choice, other: Choice) -> bool:
    a, b = one.action, other.action
    if isinstance(a, Move) and isinstance(b, Move):
        return math.dist(*(middle([path[-1] for path in move.paths]) for move in (a, b))) < _APART
    if isinstance(a, Aimed) and isinstance(b, Aimed):  # the better of a plain and a careful shot comes first
        return a.target == b.target and getattr(a, "shoots", a.tag) == getattr(b, "shoots", b.tag)
    return a == b
