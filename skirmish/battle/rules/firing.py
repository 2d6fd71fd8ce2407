"""What a weapon's abilities ask of the unit that fires it."""

from skirmish.army.abilities.reloading import Reloading
from skirmish.army.conditions import STILL
from skirmish.army.profiles import WITH_THE_WEAPON, Profile, Weapon
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.rules.checks import ranged_weapon, require
from skirmish.battle.rules.traits import bonuses_for


def why_not_ready(unit: Unit, weapon: Weapon) -> str:
    if weapon.name in dict(unit.empty):
        return f"The {weapon.title} must be reloaded first."
    reasons = (each.bars_shot(weapon.title, unit.moved) for each in unit.profile.when_firing(weapon))
    return next(filter(None, reasons), "")


def ready_weapon(unit: Unit, name: str) -> Weapon:
    """The named weapon, or the first that can be fired. Raises `Illegal` if it cannot be."""
    weapon = ranged_weapon(unit, name)
    if unit.profile.abilities:
        if not name:
            weapon = next((w for w in unit.profile.ranged_weapons if not why_not_ready(unit, w)), weapon)
        require(not (why := why_not_ready(unit, weapon)), why)
    return weapon


def least_range(profile: Profile, weapon: Weapon) -> float:
    abilities = profile.when_firing(weapon)
    return max(ability.nearest for ability in abilities) if abilities else 0.0


def reload_ap(profile: Profile, weapon: Weapon) -> int:
    return max((each.ap for each in profile.when_firing(weapon) if isinstance(each, Reloading)), default=0)


def discharge(state: State, strike: Strike) -> None:
    unit = state.units[strike.attacker]
    if not strike.bystander and (ap := reload_ap(unit.profile, strike.weapon)):
        state.change(unit.id, empty=(*unit.empty, (strike.weapon.name, float(ap))))


def roots(position: Position, strike: Strike) -> bool:
    """Whether the attacker must stay put, for its weapon or because it took dice for standing still."""
    attacker = position.units[strike.attacker]
    if any(ability.roots for ability in attacker.profile.when_firing(strike.weapon)):
        return True
    facts = facts_of_strike(position, strike)
    return STILL in facts.attacker.conditions and any(
        STILL in each.bonus.when and each.bonus.dice > 0
        for roll in WITH_THE_WEAPON
        for each in bonuses_for(roll, facts.attacker, facts.target, facts)
    )
