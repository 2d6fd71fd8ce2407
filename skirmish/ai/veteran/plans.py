"""Scores plans such as "move there and shoot". Only the first action of the chosen plan is taken."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from skirmish.ai.veteran import attacks_in_place, restraint
from skirmish.ai.veteran.attack_tables import BLOW, CHARGE, WALK_UP
from skirmish.ai.veteran.attacks_in_place import Estimate
from skirmish.ai.veteran.commander import CLOSING, SPEARS, is_outscored
from skirmish.ai.veteran.duties import is_coming
from skirmish.ai.veteran.lines_of_fire import SET_DOWN
from skirmish.ai.veteran.odds_book import best_blow, taking_part
from skirmish.ai.veteran.place_scores import FROM_HIDING, PARTS, PlaceScores
from skirmish.ai.veteran.situation import Choice, Motive, Situation
from skirmish.ai.veteran.thatch import building_to_save, worth_of_beating, worth_of_firing
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.hold import Hold
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.set_fire import BeatOut, SetFire
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.engine import proposals
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.hiding import exposed_on_the_way
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.table.kernels import Floats
from skirmish.table.paths import length
from skirmish.table.placing import nearest_of
from skirmish.table.table import UNSEEN

# An estimated score, and a callback that works out the action. It gives None if that is illegal.
Option = tuple[float, Callable[[], Choice | None]]
_SHORTEST_MOVE = 0.6
_HOPE = 0.05  # share of its worth by which a charge of spearmen is overrated until it is checked
_SHORTER = (0.7, 0.5, 0.3, 0.15)  # shares of a move
_SETTLED = 0.01  # the share of its worth that a unit must gain by moving a second time


def options(now: Situation, scores: PlaceScores) -> Iterator[Option]:
    unit, turn = now.unit, now.turn
    # A line that has no shot is not worth keeping, unless the enemy must come to it.
    inertia = _inertia(now) if turn.attacked or now.aim == "stand" else now.weights.inertia
    inertia += _SETTLED * max(now.worth, 60.0) if turn.moved_ap else 0.0
    yield scores.totals.item(0) + inertia, _done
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
    if (hold := attacks_in_place.best_hold(now)) and not is_outscored(now.view):
        score, place = scores.best(turn.ap - hold.ap if _holds_after_moving(now) else 0.0)
        move = partial(go, now, scores, place, turn.ap - hold.ap, "move-to-hold")
        yield hold.worth + score, move if place else partial(Choice, hold.action, "hold")
    goes_in = now.role in SPEARS and now.aim in CLOSING and not scores.halt
    if turn.ap >= Hide.cost(now.rules) and not goes_in:
        yield from _hiding(now, scores)


def _inertia(now: Situation) -> float:
    in_line = now.role == "fire" and now.unit.size > 2 and now.enemies[0][0] <= now.unit.profile.longest_range
    return now.weights.inertia + (now.weights.settled * now.worth if in_line else 0.0)


def _hiding(now: Situation, scores: PlaceScores) -> Iterator[Option]:
    """The option to move and then hide. It is seldom best, so its legality is checked only if chosen."""
    kept, safer = Hide.cost(now.rules), now.weights.hiding * scores.danger

    def find(estimated: float) -> Choice | None:
        if Hide.is_open(now.view):
            for score, way in _move_to(now, scores, kept, safer * ~scores.exposed, "move-to-hide"):
                return (choice := way()) and choice._replace(shortfall=estimated - score)
        return None

    for estimated, _ in _move_to(now, scores, kept, safer, "move-to-hide"):
        yield estimated, partial(find, estimated)


def may_hide_to_shoot(now: Situation, ap: float) -> bool:
    """Whether archers have the AP to hide first, which gives them a die and keeps them hidden."""
    return (
        now.hides and now.turn.ap >= ap + Hide.cost(now.rules) and now.shoots_silently and not now.unit.hidden
    )


def _holds_after_moving(now: Situation) -> bool:
    return not now.unit.profile.abilities or Hold.is_open(now.view.supposing(now.unit.but(moved=True)))


def _done() -> Choice:
    return Choice(EndActivation(), "done")


def _attacks(now: Situation, scores: PlaceScores) -> Iterator[Option]:
    turn, rules = now.turn, now.rules
    if restraint.has_men_to_rally(now):
        return
    stepping_back = bool(turn.free_of)  # it broke away to shoot or leave

    def in_place(estimate: Estimate, after: float) -> Choice | None:
        if (found := attacks_in_place.checked(now, estimate.action, estimate.worth)) is None:
            return None
        lost = after - scores.totals.item(0) if found.roots else 0.0
        return Choice(estimate.action, "attack", shortfall=estimate.worth - found.worth + lost)

    noise = None if scores.spared is None or now.shoots_silently else -scores.spared
    best_with: dict[float, float] = {}  # by the AP that are left
    for estimate in () if stepping_back else attacks_in_place.candidate_attacks(now):
        if (left := 0.0 if estimate.roots else turn.ap - estimate.ap) not in best_with:
            best_with[left] = scores.best(left, noise)[0]
        after = best_with[left]
        yield estimate.worth + after + _inertia(now), partial(in_place, estimate, after)
    for kind in now.kinds_of_shot:
        if not kind.roots and turn.ap - (ap := kind.cost(rules)) >= _SHORTEST_MOVE:
            worths, most = scores.shots(kind.special)
            gain = most if noise is None else (most + noise) * (most > 0)
            yield from _move_to(now, scores, ap, gain, "move-to-shoot", worths)
            if may_hide_to_shoot(now, ap) and most.any():
                gain = (
                    (FROM_HIDING * most + now.weights.hiding * scores.danger) * (most > 0) * ~scores.exposed
                )
                yield from _move_to(now, scores, ap + Hide.cost(rules), gain, "move-to-shoot", worths)
                if gain[0]:
                    yield gain.item(0) + scores.totals.item(0), partial(Choice, Hide(), "hide-to-shoot")
    if (
        now.view.table.buildings
        and now.view.in_contact(now.unit)
        and (burning := building_to_save(now)) is not None
    ):
        gain = worth_of_beating(now, burning, scores.places, scores.gaps)
        yield from _move_to(now, scores, BeatOut.cost(rules), gain, "move-to-beat")
    if stepping_back or not now.fights:
        return
    if scores.to_fire is not None:
        gain = worth_of_firing(now, scores.to_fire, scores.places)
        yield from _move_to(now, scores, SetFire.cost(rules), gain, "move-to-fire")
    speaks = now.unit.is_character and now.enemies[0][0] < rules.special.soliloquy_range + turn.ap
    if speaks and now.can_spare(Soliloquy):
        near = (scores.gaps <= rules.special.soliloquy_range - 0.5) & (scores.their_cover > UNSEEN)
        if any(heard := list(map(any, near[: len(scores.costs)].T.tolist()))):
            worths = np.zeros(len(heard))
            for column, enemy in enumerate(scores.enemies):
                if heard[column] and not enemy.hidden:
                    worths[column] = attacks_in_place.soliloquy_worth(now, enemy)
            gains = near * worths
            yield from _move_to(now, scores, Soliloquy.cost(rules), gains.max(axis=1), "move-to-speak", gains)
    yield from _closing_in(now, scores)


def _move_to(
    now: Situation,
    scores: PlaceScores,
    kept: float,
    gain: Floats | None,
    motive: Motive,
    by_enemy: Floats | None = None,
) -> Iterator[Option]:
    """The best move that leaves `kept` AP for an action, which is worth `gain` in each place."""
    ap = min(ap_for_moving(now.view), now.turn.ap - kept)
    score, place = scores.best(ap, gain)
    if place and (gain is None or gain[place]):
        target = "" if by_enemy is None else scores.enemies[by_enemy[place].argmax()].id
        yield score, partial(go, now, scores, place, ap, motive, target)


def go(
    now: Situation, scores: PlaceScores, place: int, ap: float, motive: Motive, target: str = ""
) -> Choice | None:
    view, unit, (x, y) = now.view, now.unit, scores.places[place].tolist()
    paths = proposals.towards_place(view, unit, (x, y), ap, hasty=True)
    if paths and motive != "move-to-fire" and (enemy := restraint.stops_short_of(now, paths)):
        if not unit.blind and (blow := _walk_up(now, enemy)):
            return blow
        shorter = (proposals.cut_short(view, unit, paths, share * ap) for share in _SHORTER)
        paths = next((each for each in shorter if each and not restraint.stops_short_of(now, each)), None)
    if not paths or max(map(length, paths)) < _SHORTEST_MOVE:
        return None
    spared = 0.0 if scores.spared is None else scores.spared.item(place)
    if (unit.roster.decoy or spared) and exposed_on_the_way(view, unit, paths):
        is_loud = motive == "move-to-shoot" and not now.shoots_silently  # and so was not counting on it
        return None if unit.roster.decoy else Choice(Move(paths), motive, target, 0.0 if is_loud else spared)
    return Choice(Move(paths), motive, target)


def _walk_up(now: Situation, enemy: Unit) -> Choice | None:
    paths = proposals.closing_with(now.view, now.unit, enemy, now.turn.ap - Fight.cost(now.rules))
    return Choice(Move(paths), "walk-up", enemy.id) if paths else None


def _closing_in(now: Situation, scores: PlaceScores) -> Iterator[Option]:
    view, unit, rules = now.view, now.unit, now.rules
    spare, run = now.turn.ap - Fight.cost(rules), now.turn.ap / rules.charge.pace
    can_charge = now.turn.ap >= Charge.cost(rules) and not (unit.afloat or Charge.tag in unit.profile.barred)

    def arrived(enemy: Unit, figures: int) -> float:
        return min(1.0, figures / taking_part(now.stats.facts, unit.size, enemy.size))

    def strung_out(share: float) -> float:
        """The penalty for an attack in which only this share of the group reaches the enemy."""
        behind = -scores.parts.item(PARTS.index("advance"), 0)
        return (1 - share) * (behind + now.weights.straggling * now.worth * (1 - share))

    def charge(column: int, estimated: float) -> Choice | None:
        enemy, weapons = scores.enemies[column], unit.profile.close_weapons
        if len(weapons) > 1:
            weapons = (
                best_blow(now.stats.facts, now.enemy_stats[column].facts, "charge", 1, unit.hidden).weapon,
            )
        plan = allowed(view, action := Charge(enemy.id, weapons[0].name if weapons else ""))
        if not (plan and plan.strike and plan.then):
            return None
        if restraint.is_a_poor_charge(unit, len(plan.strike.figures)):
            return None
        ours = now.blows(column)[0]
        fright = ours[WALK_UP] - ours[BLOW]
        worth = now.values.in_position(plan.then).strike(plan.strike) + fright
        penalty = strung_out(arrived(enemy, len(plan.strike.figures)))
        return Choice(action, "attack", shortfall=estimated - worth + penalty)

    def estimate_of(column: int, whole: float, inches: float, strung: float) -> float:
        """Scales an attack's `whole` worth by the share of figures within `inches` of the enemy."""
        if len(unit.places) == 1:
            return whole
        enemy = scores.enemies[column]
        near = nearest_of(unit.bases, enemy.bases) <= inches + unit.radius + enemy.radius
        share = arrived(enemy, int(np.count_nonzero(near)))
        return whole * share - strung * strung_out(share)

    for column, (inches, enemy) in enumerate(now.enemies):
        inches -= SET_DOWN if unit.blind else 0
        if inches > max(run, spare) or enemy.hidden or (inches <= rules.bases.contact and not unit.blind):
            continue
        charges = can_charge and inches <= run and view.sees(unit, enemy)
        walks = inches <= spare and not unit.blind
        if not ((charges or walks) and restraint.may_close_with(now, enemy)):
            continue
        position = scores.in_contact_with(column)
        if charges:
            estimated = estimate_of(column, now.blows(column)[0][CHARGE], run, 1.0)
            estimated += _HOPE * now.worth * (now.role in SPEARS)
            yield estimated + position, partial(charge, column, estimated)
        if walks:
            whole = now.blows(column)[0][WALK_UP]
            estimated = estimate_of(column, whole, spare, now.weights.walking_up)
            yield estimated + position, partial(_walk_up, now, enemy)
