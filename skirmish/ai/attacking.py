"""The attacks, spots and held shots that the acting unit can make without moving."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from skirmish.ai.situation import Situation
from skirmish.ai.threats import ELBOW, best_at, next_ap, shots_now
from skirmish.battle import actions as a
from skirmish.battle.forecast import chance
from skirmish.battle.judge import allowed
from skirmish.battle.rules.close_combat import blow_ap
from skirmish.battle.rules.shooting import enough_for, shot_ap
from skirmish.battle.rules.soliloquy import RollSoliloquy
from skirmish.battle.strikes import Special
from skirmish.battle.units import Unit
from skirmish.table.table import SLACK, Cover

_NEARBY = 14.0  # inches within which a hidden enemy matters most


class Ready(NamedTuple):
    worth: float
    ap: float
    action: a.Action


def kinds_of_shot(now: Situation) -> list[tuple[Special | None, float]]:
    """Those that the unit may make and can pay for, with their AP."""
    return (
        _kinds(now, (None, "precision", "concentrated"), shooting=True)
        if now.unit.profile.ranged_weapons
        else []
    )


def _kinds(
    now: Situation, specials: tuple[Special | None, ...], shooting: bool
) -> list[tuple[Special | None, float]]:
    found: list[tuple[Special | None, float]] = []
    for special in specials[:1] if now.unit.is_irregular else specials:
        try:
            ap = (shot_ap if shooting else blow_ap)(now.view, special)
        except a.Illegal:
            continue
        if ap <= now.turn.ap + SLACK:
            found.append((special, ap))
    return found


def attacks_from_here(now: Situation) -> Iterator[Ready]:
    view, unit, rules = now.view, now.unit, now.rules
    if now.turn.attacked or unit.roster.decoy:
        return
    engaged = view.in_contact(unit)
    shots = [] if engaged else kinds_of_shot(now)
    for enemy in engaged:
        for name in [weapon.name for weapon in unit.profile.close_weapons] or [""]:
            yield from _each_kind(
                now, a.Fight(enemy.id, name), _kinds(now, (None, "measured"), shooting=False)
            )
    if shots:
        yield from _shots(now, shots)
    for inches, enemy in now.enemies if can_speak(now) else ():
        heard = inches <= rules.special.soliloquy_range and not enemy.hidden
        if heard and (plan := allowed(view, action := a.Soliloquy(enemy.id))):
            yield Ready(soliloquy_worth(now, enemy), plan.ap, action)


def _shots(now: Situation, kinds: list[tuple[Special | None, float]]) -> Iterator[Ready]:
    """The most promising first, until the rest could not be as good even with a clear line."""
    view, unit, hopes = now.view, now.unit, []
    for inches, enemy in now.enemies:
        inches -= now.rules.blinds.set_down_within * unit.blind
        if not (enemy.hidden or view.in_contact(enemy)):
            hope = best_at(shots_now(now.values, unit, enemy, None), inches - ELBOW, 0)
            if hope and (unit.blind or view.sees(unit, enemy)):
                hopes.append((hope, enemy.id))
    best = 0.0
    for hope, name in sorted(hopes, reverse=True):
        if hope < best:
            return
        for weapon in unit.profile.ranged_weapons:
            found = list(_each_kind(now, a.Shoot(name, weapon.name), kinds))
            best = max(best, found[0].worth) if found else best
            yield from found


def _each_kind(now: Situation, plain: a.Attack, kinds: list[tuple[Special | None, float]]) -> Iterator[Ready]:
    """The plain attack is judged once: a special one is aimed in the same way."""
    plan = allowed(now.view, plain) if kinds else None
    if plan is None:
        return
    assert plan.strike and plan.then
    values = now.values.in_position(plan.then)
    for special, ap in kinds:
        if special is None:
            yield Ready(values.strike(plan.strike) - ap / 100, ap, plain)
        elif enough_for(now.rules, strike := replace(plan.strike, special=special)):
            yield Ready(
                values.strike(strike) - ap / 100, ap, type(plain)(plain.target, plain.weapon, special)
            )


def can_speak(now: Situation) -> bool:
    unit = now.unit
    return unit.is_character and not unit.has("animal") and now.turn.ap >= now.rules.special.soliloquy_ap


def soliloquy_worth(now: Situation, enemy: Unit) -> float:
    if enemy.broken:
        return 0.0
    gain = now.weights.shaken * now.values.worth(enemy) + now.values.fright(enemy)
    return chance(now.view, RollSoliloquy(enemy.id).test(now.view)) * gain


def best_spot(now: Situation) -> Ready | None:
    unit, turn, weights, spots = now.unit, now.turn, now.weights, []
    if unit.blind or turn.ap < now.rules.spotting.ap:
        return None
    for inches, enemy in now.enemies:
        if enemy.hidden and (plan := allowed(now.view, action := a.Spot(enemy.id))) and plan.test:
            in_hand = unit.is_armed and not turn.attacked and turn.ap >= plan.ap + now.rules.shooting.ap
            prize = (weights.follow_up if in_hand else weights.spotting) * (1.0 if inches < _NEARBY else 0.5)
            spots.append(Ready(chance(now.view, plan.test) * prize, plan.ap, action))
    return max(spots, key=lambda spot: spot.worth, default=None)


def best_hold(now: Situation) -> Ready | None:
    """A shot kept for an enemy that is likely to come into range."""
    view, unit, rules, holds = now.view, now.unit, now.rules, []
    ap = rules.special.hold_ap + rules.shooting.ap
    if unit.is_irregular or unit.blind or now.turn.attacks or now.turn.ap + SLACK < ap:
        return None
    for weapon in unit.profile.ranged_weapons:
        best = 0.0
        for inches, enemy in now.enemies:
            will_move = enemy.is_armed and not (enemy.hidden or enemy.broken or view.in_contact(enemy))
            if will_move and inches <= (weapon.range or 0.0) + 0.5 * next_ap(now.values, enemy):
                # One that must close to fight will come nearer than one that can shoot from where it is.
                shot = now.values.shots(unit, enemy, weapon)[
                    Cover.SOFT, int(not enemy.profile.ranged_weapons)
                ]
                if shot > best:
                    best = max(best, float(shot) * (1.0 if view.sees(unit, enemy) else now.weights.unseen))
        if best:
            holds.append(Ready(now.weights.held * best, ap, a.Hold(weapon.name)))
    return max(holds, key=lambda hold: hold.worth, default=None)
