"""Terms that only the formula of version 0.1 has. With them, one that a user saved keeps its prices."""

import math
from collections.abc import Mapping

from skirmish.army.abilities.mounted import Mounted
from skirmish.army.formula.extra_dice import bonuses_of, dice_against, dice_for
from skirmish.army.formula.odds import Attack
from skirmish.army.formula.terms import SPANS, UNLED, USUAL_GROUP, pool, sort_of
from skirmish.army.irregulars import irregular_resolve, safety_in_numbers
from skirmish.rules.ruleset import Rules


def are_in(formula: Mapping[str, float]) -> bool:
    return "group_shot_hit" in formula


def amounts_of(attack: Attack, exposed: float, rules: Rules) -> dict[str, float]:
    profile, sort, kind = attack.profile, sort_of(attack.profile), "shot" if attack.is_shot else "blow"
    is_group, is_irregular, bonuses = sort == "group", profile.kind == "irregular", bonuses_of(profile)
    aim = attack.mind / 3 * (attack.is_shot and not is_irregular)
    amounts = {
        "ap": math.log(attack.ap / 8),
        "pace": exposed * math.log(attack.ap / 8),
        "resolute": is_group and profile.rs > 5,
        f"{sort}_{kind}_hit": math.log(pool(max(1, attack.hit + aim))),
        f"{sort}_{kind}_damage": math.log(pool(attack.damage)),
        f"{kind}_sweep": math.log(attack.sweep),
        "crowding": (is_group and not attack.is_shot) * math.log(USUAL_GROUP / attack.figures),
        "mounted_shot": is_group and attack.is_shot and bool(profile.having(Mounted)),
        "crew": bool(attack.crews) and not is_group,
        "crew_figures": -math.log(attack.figures) * bool(attack.crews),
    }
    for roll, dice in (("defence", profile.ag), ("toughness", profile.s)):
        against = min(SPANS[sort]["dice"].most, max(1, dice + dice_against(bonuses, roll)))
        amounts[f"{sort}_{roll}"] = exposed * (against - 3)
    if "loyal" not in profile.trait_names:
        resolve: float = profile.rs if is_group else max(UNLED, profile.rs)
        if is_irregular:
            resolve = irregular_resolve(profile.rs, rules) + safety_in_numbers(attack.figures, rules) / 2
        steady = math.log(1 - 0.7 ** max(1, resolve + dice_for(bonuses, "courage")))
        amounts["irregular_courage" if is_irregular else "courage"] = exposed * steady
    return amounts
