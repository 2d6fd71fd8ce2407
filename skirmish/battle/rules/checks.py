"""Conditions that many rules share, each with its reason for the player."""

from skirmish.army.lists import UNARMED
from skirmish.army.profiles import Weapon
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.spoils import wanted_alive
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK
from skirmish.wording import format_number


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Illegal(reason)


def afford(position: Position, ap: float) -> None:
    if ap > position.turn.ap + SLACK:
        raise Illegal(
            f"That costs {format_number(ap)} AP, and the unit has {format_number(position.turn.ap)}."
        )


def enemy_named(position: Position, name: str) -> Unit:
    target = position.units.get(name)
    if target is None or not target.fighting:
        raise Illegal("That unit is not on the table.")
    require(target.side != position.acting.side, "That unit is on your own side.")
    return target


def may_attack(position: Position, target: Unit) -> None:
    if position.turn.attacked:
        often = position.rules.attack.per_activation
        raise Illegal(f"A unit attacks only {'once' if often == 1 else f'{often} times'} in an activation.")
    require(not target.captive, "Nobody attacks a captive.")
    require(not wanted_alive(position, target), "You want them alive. Touch them to take them back.")
    require(not wanted_alive(position, position.acting), "Those who have just been freed do not fight.")
    require(not position.acting.roster.decoy, "A decoy cannot attack.")
    require(not target.hidden, "The target is hidden. Spot it first.")


def not_a_blind(unit: Unit, what: str) -> None:
    if unit.blind:
        raise Illegal(f"A blind must show itself before it can {what}.")


def drilled(unit: Unit, action: str) -> None:
    if unit.has("animal"):
        raise Illegal(f"An animal cannot use {action}.")
    if unit.is_irregular:
        raise Illegal(f"Irregulars may not use {action}.")


def ranged_weapon(unit: Unit, name: str) -> Weapon:
    require(unit.profile.ranged_weapons, "The unit has no weapon that shoots.")
    return _named(unit.profile.ranged_weapons, name, "shoot")


def close_weapon(position: Position, unit: Unit, name: str) -> Weapon:
    weapons = unit.profile.close_weapons
    if name == UNARMED or not (name or weapons):
        return bare_hands(position.rules)
    return _named(weapons, name, "fight")


def bare_hands(rules: Rules) -> Weapon:
    return Weapon(UNARMED, damage=rules.attack.unarmed_damage)


def _named(weapons: tuple[Weapon, ...], name: str, use: str) -> Weapon:
    for weapon in weapons:
        if name in ("", weapon.name):
            return weapon
    raise Illegal(f"The unit has no {name} to {use} with.")
