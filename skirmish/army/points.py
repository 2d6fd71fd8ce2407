"""What a profile costs."""

from skirmish.army.profiles import Profile
from skirmish.ruleset import PointsRules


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
    ]


def unit_price(profile: Profile, figures: int, rules: PointsRules) -> int:
    price = max(1, sum(points for _, points in price_items(profile, rules)))
    return price if profile.kind == "character" else -(-figures * price // rules.group_divisor)
