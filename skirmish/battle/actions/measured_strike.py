"""A careful blow."""

from skirmish.battle.actions.fight import Fight
from skirmish.battle.engine.action import extra_dice
from skirmish.battle.engine.strikes import SPECIAL_NAMES
from skirmish.rules.ruleset import Rules


class MeasuredStrike(Fight):
    tag, title, key, order, topic = "measured-strike", SPECIAL_NAMES["measured"], "m", 50, "special"
    special, natural, advice = "measured", 0, ""

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.special.measured_ap

    @classmethod
    def reference(cls, rules: Rules) -> str:
        extra = extra_dice(rules.special.measured_dice, rules.special.measured_to, rules.special.mind_per_die)
        return f"Measured Strike: {cls.cost(rules):g} AP, a blow with {extra}."
