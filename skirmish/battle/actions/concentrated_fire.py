"""A volley from a group that stands still."""

from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.action import extra_dice
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan
from skirmish.battle.engine.strikes import SPECIAL_NAMES, Strike
from skirmish.battle.rules.checks import require
from skirmish.rules.ruleset import Rules


class ConcentratedFire(Shoot):
    tag, title, key, order, topic = "concentrated-fire", SPECIAL_NAMES["concentrated"], "v", 30, "special"
    special, natural, roots = "concentrated", 0, True

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.special.concentrated_ap

    @classmethod
    def check(cls, position: Position) -> None:
        super().check(position)
        require(not position.acting.is_character, "Only a group can use Concentrated Fire.")
        require(not position.turn.moved_ap, "A group that has moved cannot use Concentrated Fire.")

    @classmethod
    def has_enough_figures(cls, rules: Rules, strike: Strike) -> bool:
        return len(strike.figures) >= rules.special.concentrated_figures

    def plan(self, position: Position) -> Plan:
        plan, fewest = super().plan(position), position.rules.special.concentrated_figures
        if not (plan.strike and self.has_enough_figures(position.rules, plan.strike)):
            raise Illegal(f"Concentrated Fire needs {fewest} or more figures that can shoot at the target.")
        return plan

    @classmethod
    def reference(cls, rules: Rules) -> str:
        special = rules.special
        return (
            f"Concentrated Fire: {cls.cost(rules):g} AP, {special.concentrated_figures} or more regulars, "
            f"no move, {extra_dice(special.concentrated_dice, special.concentrated_to)}."
        )
