"""What a profile costs."""

import math

from skirmish.army.profiles import Profile, vitality
from skirmish.ruleset import PointsRules, Rules


def price_items(profile: Profile, rules: PointsRules) -> list[tuple[str, int]]:
    irregular = profile.kind == "irregular"
    resolve = max(profile.rs, rules.irregular_resolve) if irregular else profile.rs
    return [
        (f"AP {profile.ap}", rules.ap * max(0, profile.ap - rules.free_ap)),
        (f"Strength {profile.s}", rules.strength * profile.s),
        (f"Agility {profile.ag}", rules.agility * profile.ag),
        (f"Mind {profile.m}", rules.mind * profile.m),
        (f"Resolve {resolve}", rules.resolve * resolve),
        *([("irregular", -rules.irregular_discount)] if irregular else []),
        *((weapon.title, weapon.points) for weapon in profile.weapons),
        *((trait.name, trait.points) for trait in profile.traits),
        *([("adjustment", profile.adjustment)] if profile.adjustment else []),
    ]


def profile_price(profile: Profile, rules: PointsRules) -> int:
    """By the formula."""
    return max(1, sum(points for _, points in price_items(profile, rules)))


def figure_price(profile: Profile, rules: PointsRules) -> float:
    if profile.points is not None:
        return profile.points
    return profile_price(profile, rules) / (1 if profile.kind == "character" else rules.group_divisor)


def unit_price(profile: Profile, figures: int, rules: PointsRules) -> int:
    return math.ceil(round(figures * figure_price(profile, rules), 6))


def odd_vitality(profile: Profile, rules: Rules) -> str:
    """A warning, if a character's Vit is not the one that its dice give."""
    usual = vitality(profile.s, profile.rs, rules.vitality)
    if profile.vit in (0, usual):
        return ""
    effect = "the extra is free" if profile.vit > usual else "it saves nothing"
    return (
        f"its Vit of {profile.vit} is used, though our formula gives {usual}. "
        f"Our formula has no price for Vit, so {effect}."
    )
