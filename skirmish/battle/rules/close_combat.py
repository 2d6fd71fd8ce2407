"""Close combat, with Measured Strike."""

from skirmish.battle.actions import Fight
from skirmish.battle.position import Position
from skirmish.battle.rules import attacks
from skirmish.battle.rules.aiming import aim_blow
from skirmish.battle.rules.checks import close_weapon, drilled, enemy_named, may_attack, require
from skirmish.battle.state import Plan, State
from skirmish.battle.strikes import SPECIAL_NAMES, Special


def blow_ap(position: Position, special: Special | None) -> float:
    """The cost of a blow by the acting unit, or `Illegal` if it may not use that special action."""
    if special is None:
        return position.rules.close_combat.ap
    require(special == "measured", f"{SPECIAL_NAMES[special]} is for shooting.")
    drilled(position.acting, SPECIAL_NAMES[special])
    return position.rules.special.measured_ap


def fight(position: Position, action: Fight) -> Plan:
    unit, target = position.acting, enemy_named(position, action.target)
    weapon, ap = close_weapon(position, unit, action.weapon), blow_ap(position, action.special)
    may_attack(position, target)
    require(not unit.blind, "Close combat needs base contact.")
    strike = aim_blow(position, unit, target, weapon, action.special, charging=False)

    def carry_out(state: State) -> None:
        attacks.step_forward(state)
        state.then(attacks.Declare(strike))

    return Plan(carry_out, ap, strike=strike, then=position)
