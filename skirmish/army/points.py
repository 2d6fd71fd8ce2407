"""What a profile costs: by the Colonial rules' sum, by the fitted formula, or as its file says."""

import math
from collections.abc import Iterable

from skirmish.army.formula import retired, worth_of
from skirmish.army.formula.terms import USUAL_GROUP
from skirmish.army.profiles import Profile, vitality
from skirmish.rules.fitted import formula_origin
from skirmish.rules.ruleset import PointsRules, Rules

DEAREST = 100_000  # points for a figure
_CHEAPEST = 0.2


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


def colonial_sum(profile: Profile, rules: PointsRules) -> int:
    return max(1, sum(points for _, points in price_items(profile, rules)))


def for_a_figure(points: float, profile: Profile, rules: PointsRules) -> float:
    """Converts points of the Colonial sum to points for one figure."""
    return points / (1 if profile.kind == "character" else rules.group_divisor)


def colonial_price(profile: Profile, rules: Rules) -> float:
    """The Colonial price of one figure."""
    return for_a_figure(colonial_sum(profile, rules.points), profile, rules.points)


def usual_figures(profile: Profile, rules: Rules) -> int:
    return 1 if profile.kind == "character" else min(USUAL_GROUP, rules.groups.largest)


def fitted_price(profile: Profile, rules: Rules, figures: int = 0) -> float:
    """The fitted price of one figure in a unit of `figures`, or of the usual size if that is 0."""
    figures = figures or usual_figures(profile, rules)
    each = worth_of(profile, figures, rules).total / figures
    each = min(DEAREST, each + for_a_figure(profile.adjustment, profile, rules.points))
    return max(1, round(each)) if profile.kind == "character" else max(_CHEAPEST, round(each, 2))


def figure_price(profile: Profile, rules: Rules, figures: int = 0) -> float:
    """What a force pays for one figure."""
    if profile.points is not None:
        return profile.points
    fitted = rules.points.pay == "fitted"
    return fitted_price(profile, rules, figures) if fitted else colonial_price(profile, rules)


def whole_unit_price(each: float, figures: int) -> int:
    return math.ceil(round(figures * each, 6))


def unit_price(profile: Profile, figures: int, rules: Rules) -> int:
    return whole_unit_price(figure_price(profile, rules, figures), figures)


def both_prices(profile: Profile, figures: int, rules: Rules) -> tuple[str, str]:
    """Labels for a whole unit's fitted and Colonial prices."""
    fitted, colonial = fitted_price(profile, rules, figures), colonial_price(profile, rules)
    rough = " or less" if beyond_the_formula(profile, rules, figures) else ""
    return (
        f"fitted {whole_unit_price(fitted, figures)}{rough}",
        f"Colonial {whole_unit_price(colonial, figures)}",
    )


def beyond_the_formula(profile: Profile, rules: Rules, figures: int = 0) -> str:
    """A warning, if the fitted price is a guess."""
    beyond = worth_of(profile, figures or usual_figures(profile, rules), rules).beyond
    words = "it is outside the range that the price formula was fitted on, so its fitted price errs high"
    return f"{words}: {'; '.join(beyond)}." if beyond else ""


def odd_vitality(profile: Profile, rules: Rules) -> str:
    """A warning, if a character's Vit is not the one that its dice give."""
    usual = vitality(profile.s, profile.rs, rules.vitality)
    if profile.vit in (0, usual):
        return ""
    used = f"its Vit of {profile.vit} is used, though its dice give {usual}."
    if rules.points.pay == "fitted":
        return f"{used} The fitted price counts it."
    effect = "the extra is free" if profile.vit > usual else "it saves nothing"
    return f"{used} The Colonial price has nothing for Vit, so {effect}."


def refit_notice(rules: Rules) -> str:
    """A notice to show beside any fitted price. Empty if the formula was fitted to these rules."""
    name, holds = formula_origin(rules)
    if holds:
        return ""
    if not name:
        origin = "may be for other rules: their formula does not record which"
    elif name == rules.name:
        origin = f"are for {name} before it was changed"
    else:
        origin = f"are for the rules {name}, not these"
    follows = "" if retired.are_in(rules.formula) else " Until then they follow only the dice."
    return f"Fitted prices {origin}. Refit them in the Points Lab, or with skirmish lab formula.{follows}"


def paid_notice(profiles: Iterable[Profile], rules: Rules) -> str:
    """The `refit_notice`, but only if one of these profiles pays the fitted price."""
    pays_fitted = rules.points.pay == "fitted" and any(profile.points is None for profile in profiles)
    return refit_notice(rules) if pays_fitted else ""


def pay_words(rules: Rules) -> str:
    if rules.points.pay == "colonial":
        return "Under these rules, a profile with no price of its own pays the Colonial one."
    return "A profile with no price of its own pays the fitted one."
