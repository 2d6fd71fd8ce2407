"""A careful shot."""

from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.action import extra_dice
from skirmish.battle.engine.strikes import SPECIAL_NAMES
from skirmish.rules.ruleset import Rules


class PrecisionAttack(Shoot):
    tag, title, key, order, topic = "precision-attack", SPECIAL_NAMES["precision"], "p", 20, "special"
    special, natural = "precision", 0

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.special.precision_ap

    @classmethod
    def reference(cls, rules: Rules) -> str:
        special = rules.special
        extra = extra_dice(special.precision_dice, special.precision_to, special.mind_per_die)
        return f"Precision Attack: {cls.cost(rules):g} AP, a shot with {extra}."
