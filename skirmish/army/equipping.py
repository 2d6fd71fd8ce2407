"""Gives a profile an ability, or takes one away. Its price and its base follow."""

from dataclasses import replace

from skirmish.army.abilities.crew import Crew
from skirmish.army.ability import Ability
from skirmish.army.lists import shipped_catalogue, with_ability
from skirmish.army.profiles import Profile, Trait, Weapon, usual_base
from skirmish.rules.ruleset import Rules


def given(profile: Profile, ability: Ability, holder: Weapon | Trait | None, rules: Rules) -> Profile:
    """Adds the ability to the weapon or trait `holder`. If that is None, the ability becomes a new trait."""
    if holder is None:
        traits = with_ability(profile.traits, ability, shipped_catalogue(), rules)
        slot = "heavy" if isinstance(ability, Crew) else profile.slot
        return replace(with_gear(profile, (*profile.weapons, *traits), rules), slot=slot)
    return changed(profile, holder, None, ability, rules)


def changed(
    profile: Profile, holder: Weapon | Trait, old: Ability | None, new: Ability | None, rules: Rules
) -> Profile:
    abilities = [new if each == old else each for each in holder.abilities] + ([] if old else [new])
    points = holder.points + (new.points if new else 0) - (old.points if old else 0)
    item = replace(holder, abilities=tuple(dict.fromkeys(filter(None, abilities))), points=points)
    if isinstance(item, Weapon):
        item = replace(item, points=max(0, points))
    elif not item.abilities or (old and new and old.name != new.name and not item.bonus):
        # Drop the trait: its name would restore the removed ability, or the old number.
        rest = with_gear(profile, tuple(each for each in profile.gear if each != holder), rules)
        return given(rest, new, None, rules) if new else rest
    return with_gear(profile, tuple(item if each == holder else each for each in profile.gear), rules)


def with_gear(profile: Profile, gear: tuple[Weapon | Trait, ...], rules: Rules) -> Profile:
    return replace(
        profile,
        weapons=tuple(item for item in gear if isinstance(item, Weapon)),
        traits=tuple(item for item in gear if isinstance(item, Trait)),
        base=usual_base(gear, rules) if profile.base == usual_base(profile.gear, rules) else profile.base,
    )
