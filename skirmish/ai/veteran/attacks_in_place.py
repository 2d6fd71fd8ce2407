"""The attacks, spots and held shots that the acting unit can make without moving."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from skirmish.ai.veteran.attack_tables import CHARGE, ELBOW, best_at, melee, next_ap, shots_now
from skirmish.ai.veteran.situation import Situation
from skirmish.battle.action import Action, Attack
from skirmish.battle.actions import kinds_of
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.hold import Hold
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.soliloquy import RollSoliloquy, Soliloquy
from skirmish.battle.actions.spot import Spot
from skirmish.battle.forecast import chance
from skirmish.battle.judge import allowed
from skirmish.battle.rules.firing import why_not_ready
from skirmish.battle.units import Unit
from skirmish.table.table import Cover

_SHOTS, _BLOWS = kinds_of(Shoot), kinds_of(Fight)
_FULL_VOLLEY = 4  # figures, which will usually fell someone
_NEARBY = 14.0  # inches within which a hidden enemy matters most


class Prospect(NamedTuple):
    worth: float
    ap: float
    action: Action
    roots: bool = False  # the unit may not move after it


def kinds_of_shot(now: Situation) -> list[type[Shoot]]:
    """Those that the unit may make and can pay for."""
    return [kind for kind in _SHOTS if kind.is_open(now.view)] if now.unit.profile.ranged_weapons else []


def attacks_from_here(now: Situation) -> Iterator[Prospect]:
    view, unit, rules = now.view, now.unit, now.rules
    if now.turn.attacked or unit.roster.decoy:
        return
    engaged = view.in_contact(unit)
    shots = [] if engaged else kinds_of_shot(now)
    for enemy in engaged:
        for name in [weapon.name for weapon in unit.profile.close_weapons] or [""]:
            yield from _each_kind(now, Fight(enemy.id, name), [kind for kind in _BLOWS if kind.is_open(view)])
    if shots:
        yield from _shots(now, shots)
    for inches, enemy in now.enemies if now.can_spare(Soliloquy) else ():
        heard = inches <= rules.special.soliloquy_range and not enemy.hidden
        if heard and (plan := allowed(view, action := Soliloquy(enemy.id))):
            yield Prospect(soliloquy_worth(now, enemy), plan.ap, action)


def _shots(now: Situation, kinds: Sequence[type[Attack]]) -> Iterator[Prospect]:
    """The most promising first, until the rest could not be as good even with a clear line."""
    view, unit, hopes = now.view, now.unit, []
    for inches, enemy in now.enemies:
        inches -= now.rules.blinds.set_down_within if unit.blind else 0
        if not (enemy.hidden or view.in_contact(enemy)):
            hope = best_at(shots_now(now.values, unit, enemy, None), inches - ELBOW, 0)
            if hope and (unit.blind or view.sees(unit, enemy)):
                hopes.append((hope, enemy.id))
    best = 0.0
    for hope, name in sorted(hopes, reverse=True):
        if hope < best:
            return
        for weapon in unit.profile.ranged_weapons:
            found = list(_each_kind(now, Shoot(name, weapon.name), kinds))
            best = max(best, found[0].worth) if found else best
            yield from found


def _each_kind(now: Situation, plain: Attack, kinds: Sequence[type[Attack]]) -> Iterator[Prospect]:
    """The plain attack is judged once: a special one is aimed in the same way."""
    plan = allowed(now.view, plain) if kinds else None
    if plan is None:
        return
    assert plan.strike and plan.then
    values = now.values.in_position(plan.then)
    for kind in kinds:
        strike, ap = (
            replace(plan.strike, special=kind.special) if kind.special else plan.strike,
            kind.cost(now.rules),
        )
        if kind.has_enough_figures(now.rules, strike):
            action = plain if kind is type(plain) else kind(plain.target, plain.weapon)
            yield Prospect(
                values.strike(strike) - ap / 100, ap, action, plan.roots or getattr(kind, "roots", False)
            )


def soliloquy_worth(now: Situation, enemy: Unit) -> float:
    if enemy.broken:
        return 0.0
    gain = now.weights.shaken * now.values.worth(enemy) + now.values.fright(enemy)
    return chance(now.view, RollSoliloquy(enemy.id).test(now.view)) * gain


def best_spot(now: Situation) -> Prospect | None:
    unit, turn, weights, spots = now.unit, now.turn, now.weights, []
    if not now.can_spare(Spot):
        return None
    for inches, enemy in now.enemies:
        if enemy.hidden and (plan := allowed(now.view, action := Spot(enemy.id))) and plan.test:
            in_hand = unit.is_armed and not turn.attacked and turn.ap >= plan.ap + Shoot.cost(now.rules)
            prize = (weights.follow_up if in_hand else weights.spotting) * (1.0 if inches < _NEARBY else 0.5)
            spots.append(Prospect(chance(now.view, plan.test) * prize, plan.ap, action))
    return max(spots, key=lambda spot: spot.worth, default=None)


def _charge_stopped(now: Situation, enemy: Unit, inches: float) -> float:
    """What a held shot may spare the unit, if it can put an enemy to ground on its way in."""
    if now.rules.special.hold_stops == "nobody" or not enemy.is_irregular or enemy.profile.ranged_weapons:
        return 0.0
    if not now.rules.special.hold_nearest <= inches <= next_ap(now.values, enemy) / now.rules.charge.pace:
        return 0.0
    volley = min(1.0, now.unit.size / _FULL_VOLLEY)
    return now.weights.stopping * volley * melee(now.values, enemy, now.unit).item(CHARGE) / now.weights.held


def best_hold(now: Situation) -> Prospect | None:
    """A shot kept for an enemy that is likely to come into range."""
    view, unit, holds = now.view, now.unit, []
    if not Hold.is_open(view):
        return None
    for weapon in (weapon for weapon in unit.profile.ranged_weapons if not why_not_ready(unit, weapon)):
        best = 0.0
        for inches, enemy in now.enemies:
            will_move = enemy.is_armed and not (enemy.hidden or enemy.broken or view.in_contact(enemy))
            if will_move and inches <= (weapon.range or 0.0) + 0.5 * next_ap(now.values, enemy):
                # One that must close to fight will come nearer than one that can shoot from where it is.
                shot = now.values.shots(unit, enemy, weapon)[
                    Cover.SOFT, int(not enemy.profile.ranged_weapons)
                ]
                shot += _charge_stopped(now, enemy, inches)
                if shot > best:
                    best = max(best, float(shot) * (1.0 if view.sees(unit, enemy) else now.weights.unseen))
        if best:
            holds.append(Prospect(now.weights.held * best, Hold.cost(now.rules), Hold(weapon.name)))
    return max(holds, key=lambda hold: hold.worth, default=None)
