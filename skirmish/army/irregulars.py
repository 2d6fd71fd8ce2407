"""The courage of irregulars, which both the battle and the price formula use."""

from skirmish.army.cells import larger, smaller
from skirmish.rules.ruleset import Rules


def irregular_resolve(resolve: int, rules: Rules) -> int:
    return larger(rules.courage.irregular_least, resolve - rules.courage.irregular_penalty)


def safety_in_numbers(figures: int, rules: Rules) -> int:
    return smaller(rules.courage.numbers_cap, rules.courage.per_figure * (figures - 1))
