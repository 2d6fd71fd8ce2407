"""The attacks, spots and held shots that the acting unit can make without moving."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from skirmish.ai.veteran.attack_tables import (
    CHARGE,
    MARGIN,
    REACH,
    WORTHS,
    best_between,
    shot_row,
)
from skirmish.ai.veteran.restraint import has_men_to_rally
from skirmish.ai.veteran.situation import Situation, cover_between
from skirmish.ai.veteran.thatch import fire_actions
from skirmish.ai.weapons import shoots_far
from skirmish.army.profiles import Weapon
from skirmish.battle.actions import kinds_of
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.hold import Hold
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.soliloquy import RollSoliloquy, Soliloquy
from skirmish.battle.actions.spot import Spot
from skirmish.battle.engine.action import Action, Attack
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import close_range
from skirmish.battle.odds.forecast import chance
from skirmish.battle.rules.scoring import holds
from skirmish.battle.rules.screening import screened_from

_BLOWS = kinds_of(Fight)
_FULL_VOLLEY = 4  # figures, in a volley that usually fells someone
_NEARBY = 14.0  # inches within which a hidden enemy matters most
by_worth = attrgetter("worth")


class Estimate(NamedTuple):
    """An action, and the points that it should gain."""

    worth: float  # an upper bound, until the action has been `checked`
    ap: float
    action: Action
    roots: bool = False  # the unit may not move after it


def candidate_attacks(now: Situation) -> Iterator[Estimate]:
    """The attacks that may be possible without moving. Some may turn out to be illegal."""
    view, unit, rules = now.view, now.unit, now.rules
    if now.turn.attacked or unit.roster.decoy:
        return
    if engaged := view.in_contact(unit):
        names = [weapon.name for weapon in unit.profile.close_weapons] or [""]
        blows = (kind(e.id, name) for kind in _BLOWS if kind.is_open(view) for e in engaged for name in names)
        yield from filter(None, (checked(now, blow) for blow in blows))
    elif has_men_to_rally(now):
        return
    elif now.kinds_of_shot:
        yield from _shots(now)
    if view.table.buildings and not engaged:
        yield from (
            Estimate(worth, action.cost(rules), action) for worth, action in fire_actions(now) if worth > 0
        )
    near = unit.is_character and now.enemies[0][0] <= rules.special.soliloquy_range
    for inches, enemy in now.enemies if near and now.can_spare(Soliloquy) else ():
        if inches <= rules.special.soliloquy_range and not (enemy.hidden or enemy.broken):
            yield Estimate(soliloquy_worth(now, enemy), Soliloquy.cost(rules), Soliloquy(enemy.id))


def best_attack(now: Situation) -> Estimate | None:
    best = None
    for estimate in sorted(candidate_attacks(now), key=by_worth, reverse=True):
        if best and estimate.worth <= best.worth:
            break
        found = checked(now, estimate.action, estimate.worth)
        best = found if found and (best is None or found.worth > best.worth) else best
    return best


def checked(now: Situation, action: Action, worth: float = 0.0) -> Estimate | None:
    """The action with its exact worth, or None if it is illegal. One with no strike keeps `worth`."""
    if (plan := allowed(now.view, action)) is None:
        return None
    if plan.strike and plan.then:
        worth = now.values.in_position(plan.then).strike(plan.strike) - plan.ap / 100
    return Estimate(worth, plan.ap, action, plan.roots)


def _shots(now: Situation) -> Iterator[Estimate]:
    """Each shot from here, at its highest worth: as if every figure could shoot and any target be hit."""
    view, unit, rules = now.view, now.unit, now.rules
    weapons, nearer = (
        unit.profile.ranged_weapons,
        MARGIN + (rules.blinds.set_down_within if unit.blind else 0),
    )
    kinds = [(kind, kind.cost(rules)) for kind in now.kinds_of_shot]
    for inches, enemy in now.enemies:
        inches -= nearer
        if enemy.hidden or inches > unit.profile.longest_range or view.in_contact(enemy):
            continue
        if (cover := 0 if unit.blind else view.table.usual_cover(unit.bases, enemy.bases)) < 0:
            continue
        if (
            enemy.is_character
            and not unit.blind
            and all(_is_screened(now, enemy, w, inches) for w in weapons)
        ):
            continue
        them, cover = now.values.stats(enemy), cover_between(view, cover, unit, enemy)
        for kind, ap in kinds:
            table = now.values.table(now.stats, them, kind.special)
            for row, weapon in enumerate(weapons, shot_row(table, 0)):
                if worth := best_between(table, 0, row, row + 1, inches, cover):
                    action: Attack = kind(enemy.id, weapon.name)
                    yield Estimate(worth - ap / 100, ap, action, kind.roots)


def _is_screened(now: Situation, enemy: Unit, weapon: Weapon, inches: float) -> bool:
    far = inches > close_range(now.rules, weapon.range or 0.0)
    return far and [False] not in screened_from(now.view, now.unit, weapon, enemy, enemy.bases).tolist()


def soliloquy_worth(now: Situation, enemy: Unit) -> float:
    if enemy.broken:
        return 0.0
    if enemy.id not in now.speeches:
        gain = now.weights.shaken * now.values.worth(enemy) + now.values.courage_loss(enemy)
        gain *= now.weights.speech if now.view.in_contact(now.unit) else 1.0
        now.speeches[enemy.id] = chance(now.view, RollSoliloquy(enemy.id).test(now.view)) * gain
    return now.speeches[enemy.id]


def best_spot(now: Situation) -> Estimate | None:
    unit, turn, weights, spots = now.unit, now.turn, now.weights, []
    hidden = [each for each in now.enemies if each[1].hidden]
    for inches, enemy in hidden if hidden and now.can_spare(Spot) else ():
        if (plan := allowed(now.view, action := Spot(enemy.id))) and plan.test:
            can_follow_up = unit.is_armed and not turn.attacked and turn.ap >= plan.ap + Shoot.cost(now.rules)
            prize = weights.follow_up if can_follow_up else weights.spotting
            prize *= 1.0 if inches < _NEARBY else 0.5
            spots.append(Estimate(chance(now.view, plan.test) * prize, plan.ap, action))
    return max(spots, key=by_worth, default=None)


def _charge_stopped(now: Situation, column: int) -> float:
    """The points that a held shot should save by stopping this enemy's charge."""
    (inches, enemy), rules = now.enemies[column], now.rules
    if rules.special.hold_stops == "nobody" or not enemy.is_irregular or enemy.profile.ranged_weapons:
        return 0.0
    if not rules.special.hold_nearest <= inches <= now.enemy_stats[column].ap / rules.charge.pace:
        return 0.0
    charge = now.blows(column)[1][CHARGE]
    return now.weights.stopping * min(1.0, now.unit.size / _FULL_VOLLEY) * charge / now.weights.held


def best_hold(now: Situation) -> Estimate | None:
    """The best shot to hold for an enemy that is likely to come into range."""
    view, unit, best, name = now.view, now.unit, 0.0, ""
    if not (unit.profile.ranged_weapons and not unit.is_irregular and Hold.is_open(view)):
        return None
    tables = now.tables()
    for column, (inches, enemy) in enumerate(now.enemies):
        if not enemy.is_armed or enemy.hidden or enemy.broken or view.in_contact(enemy):
            continue
        if shoots_far(enemy) and any(holds(enemy, f) for f in view.terms.flags):
            continue  # it will stay where it is
        for row, weapon in enumerate(unit.profile.ranged_weapons, shot_row(tables, 0)):
            if inches <= tables.item(column, row, REACH) + MARGIN + 0.5 * now.enemy_stats[column].ap:
                # An enemy with no ranged weapon will come within close range.
                shot = tables.item(column, row, WORTHS + 2 + (not enemy.profile.ranged_weapons))
                shot += _charge_stopped(now, column)
                if shot > best and not view.sees(unit, enemy):  # sight is costly, so it is tested last
                    shot *= now.weights.unseen
                if shot > best:
                    best, name = shot, weapon.name
    return Estimate(now.weights.held * best, Hold.cost(now.rules), Hold(name)) if best else None
