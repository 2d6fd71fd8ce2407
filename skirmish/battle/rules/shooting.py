"""Shooting, with Precision Attack and Concentrated Fire."""

from skirmish.battle.actions import Illegal, Shoot
from skirmish.battle.position import Position
from skirmish.battle.rules import attacks
from skirmish.battle.rules.aiming import aim_shot
from skirmish.battle.rules.blinds import as_set_down
from skirmish.battle.rules.checks import drilled, enemy_named, may_attack, ranged_weapon, require
from skirmish.battle.state import Plan, State
from skirmish.battle.strikes import SPECIAL_NAMES, Special, Strike
from skirmish.ruleset import Rules


def shot_ap(position: Position, special: Special | None) -> float:
    """The cost of a shot by the acting unit, or `Illegal` if it may not use that special action."""
    unit, rules = position.acting, position.rules
    if special is None:
        return rules.shooting.ap
    require(special != "measured", "A Measured Strike is for close combat.")
    drilled(unit, SPECIAL_NAMES[special])
    if special == "precision":
        return rules.special.precision_ap
    require(not unit.is_character, "Only a group can use Concentrated Fire.")
    require(not position.turn.moved_ap, "A group that has moved cannot use Concentrated Fire.")
    return rules.special.concentrated_ap


def enough_for(rules: Rules, strike: Strike) -> bool:
    """Whether enough figures take part for the strike's special action."""
    return strike.special != "concentrated" or len(strike.figures) >= rules.special.concentrated_figures


def shoot(position: Position, action: Shoot) -> Plan:
    target, weapon = enemy_named(position, action.target), ranged_weapon(position.acting, action.weapon)
    ap = shot_ap(position, action.special)
    may_attack(position, target)
    then = as_set_down(position)
    strike = aim_shot(then, then.acting, target, weapon, action.special)
    if not enough_for(position.rules, strike):
        fewest = position.rules.special.concentrated_figures
        raise Illegal(f"Concentrated Fire needs {fewest} or more figures that can shoot at the target.")

    def carry_out(state: State) -> None:
        state.note(rooted=state.turn.rooted or action.special == "concentrated")
        attacks.step_forward(state)
        state.then(attacks.Declare(strike))

    return Plan(carry_out, ap, strike=strike, then=then)
