"""Whole plans for a unit that is free to move, each with a score. A plan yields only its first action."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from skirmish.ai.veteran import attacks_in_place
from skirmish.ai.veteran.attack_tables import CHARGE, WALK_UP, melee
from skirmish.ai.veteran.duties import is_coming
from skirmish.ai.veteran.place_scores import PlaceScores, greatest
from skirmish.ai.veteran.situation import Choice, Motive, Situation
from skirmish.battle import proposals
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.hold import Hold
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.judge import allowed
from skirmish.battle.rules.charging import charge_ap
from skirmish.battle.rules.hiding import exposed_on_the_way
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats
from skirmish.table.paths import length
from skirmish.table.table import UNSEEN

# A score, and a way to find the choice. That may turn out to be barred, or worth less than it seemed.
Option = tuple[float, Callable[[], Choice | None]]
_SHORTEST_MOVE = 0.6
_SETTLED = 5  # times the usual inertia, for a unit that has already moved


def options(now: Situation, scores: PlaceScores) -> Iterator[Option]:
    unit, turn, inertia = now.unit, now.turn, now.weights.inertia
    yield float(scores.standing[0]) + inertia * (_SETTLED if turn.moved_ap else 1), _done
    yield from _move_to(now, scores, 0.0, None, "move")
    if unit.roster.decoy:
        return
    if spot := attacks_in_place.best_spot(now):
        yield spot.worth + scores.best(turn.ap - spot.ap)[0], partial(Choice, spot.action, "spot")
    if turn.attacked:
        return
    # An ambush is not sprung for a poor shot while the enemy is still walking into it.
    lying_in_wait = unit.hidden and is_coming(now, scores.enemies[0])
    price = now.weights.ambush * now.worth if lying_in_wait else 0.0
    for score, find in _attacks(now, scores):
        yield score - price, find
    if hold := attacks_in_place.best_hold(now):
        score, place = scores.best(turn.ap - hold.ap if _holds_after_moving(now) else 0.0)
        go = partial(_go, now, scores, place, turn.ap - hold.ap, "move-to-hold")
        yield hold.worth + score, go if place else partial(Choice, hold.action, "hold")
    if Hide.is_open(now.view) and scores.danger.any():
        safer = now.weights.hiding * scores.danger * ~scores.exposed()
        yield from _move_to(now, scores, Hide.cost(now.rules), safer, "move-to-hide")


def _holds_after_moving(now: Situation) -> bool:
    return not now.unit.profile.abilities or Hold.is_open(now.view.supposing(now.unit.but(moved=True)))


def _done() -> Choice:
    return Choice(EndActivation(), "done")


def _attacks(now: Situation, scores: PlaceScores) -> Iterator[Option]:
    stepping_back = bool(now.turn.free_of)  # it broke away in order to shoot or to leave
    for worth, ap, action, rooted in () if stepping_back else attacks_in_place.attacks_from_here(now):
        after = scores.best(0.0 if rooted else now.turn.ap - ap)[0]
        yield worth + after + now.weights.inertia, partial(Choice, action, "attack")
    for kind in attacks_in_place.kinds_of_shot(now):
        if not kind.roots and now.turn.ap - (ap := kind.cost(now.rules)) >= _SHORTEST_MOVE:
            yield from _move_to(now, scores, ap, scores.shots(kind.special), "move-to-shoot")
    if stepping_back:
        return
    if (
        now.fights
        and now.can_spare(Soliloquy)
        and now.enemies[0][0] < now.rules.special.soliloquy_range + now.turn.ap
    ):
        near = (scores.gaps <= now.rules.special.soliloquy_range - 0.5) & (scores.their_cover > UNSEEN)
        if any(heard := list(map(any, near.T.tolist()))):
            worths = [
                attacks_in_place.soliloquy_worth(now, enemy) if hears and not enemy.hidden else 0.0
                for enemy, hears in zip(scores.enemies, heard, strict=True)
            ]
            yield from _move_to(
                now, scores, Soliloquy.cost(now.rules), near * np.array(worths), "move-to-speak"
            )
    if now.fights:
        yield from _closing_in(now, scores)


def _move_to(
    now: Situation, scores: PlaceScores, kept: float, gain: Floats | None, motive: Motive
) -> Iterator[Option]:
    """A move with some AP kept back for a deed, whose `gain` is by place, or by place and enemy."""
    ap = min(ap_for_moving(now.view), now.turn.ap - kept)
    most = gain if gain is None or gain.ndim == 1 else greatest(gain)
    score, place = scores.best(ap, most)
    if place and (most is None or most[place]):
        target = scores.enemies[int(np.argmax(gain[place]))].id if gain is not None and gain.ndim == 2 else ""
        yield score, partial(_go, now, scores, place, ap, motive, target)


def _go(
    now: Situation, scores: PlaceScores, place: int, ap: float, motive: Motive, target: str = ""
) -> Choice | None:
    view, unit, (x, y) = now.view, now.unit, scores.places[place].tolist()
    paths = proposals.towards_place(view, unit, (x, y), ap, hasty=True)
    if not paths or max(map(length, paths)) < _SHORTEST_MOVE:
        return None
    if unit.roster.decoy and exposed_on_the_way(view, unit, paths):
        return None
    return Choice(Move(paths), motive, target)


def _closing_in(now: Situation, scores: PlaceScores) -> Iterator[Option]:
    view, unit, rules, values = now.view, now.unit, now.rules, now.values
    spare = now.turn.ap - Fight.cost(rules)
    can_charge = not (unit.afloat or Charge.tag in unit.profile.barred)

    def charge(enemy: Unit) -> Choice | None:
        hoped, weapon = values.blow(unit, enemy, charging=True)
        plan = allowed(view, action := Charge(enemy.id, weapon.name))
        if not (plan and plan.strike and plan.then):
            return None
        # Fewer figures may get home than was hoped.
        return Choice(action, "attack", shortfall=hoped - values.in_position(plan.then).strike(plan.strike))

    def walk_up(enemy: Unit) -> Choice | None:
        paths = proposals.closing_with(view, unit, enemy, spare)
        return Choice(Move(paths), "walk-up", enemy.id) if paths else None

    for inches, enemy in now.enemies:
        inches -= 2 if unit.blind else 0  # its figures are set down round the marker
        if enemy.hidden or (inches <= rules.bases.contact and not unit.blind):
            continue
        charges = can_charge and charge_ap(rules, inches) <= now.turn.ap and view.sees(unit, enemy)
        walks = inches <= spare and not unit.blind
        standing = scores.beside(enemy) if charges or walks else 0.0
        if charges:
            yield melee(values, unit, enemy).item(CHARGE) + standing, partial(charge, enemy)
        if walks:
            yield melee(values, unit, enemy).item(WALK_UP) + standing, partial(walk_up, enemy)
