"""Spends the rest of a budget on random units, within the force limits."""

from collections.abc import Sequence
from random import Random

from skirmish.army.forces import (
    Recruit,
    broken_limits,
    henchmen_lacking,
    retinue_allowance,
    retinue_points,
    upper_limits,
)
from skirmish.army.points import unit_price
from skirmish.army.profiles import Profile
from skirmish.rules.ruleset import Rules

_SMALLEST_GROUP = 4
_TRIES = 40


def recruit_of(profile: Profile, figures: int, rules: Rules) -> Recruit:
    figures = 1 if profile.kind == "character" else min(figures, rules.groups.largest)
    return Recruit("", profile.name, profile, figures, unit_price(profile, figures, rules))


def fill(
    force: Sequence[Recruit], profiles: Sequence[Profile], budget: float, rules: Rules, chance: Random
) -> list[Recruit]:
    """Troops come first if they are lacking, and then a character. Spare points go on single figures."""
    filled, upper = list(force), upper_limits(rules.forces)
    faults = broken_limits(filled, upper)

    def fits(tried: list[Recruit]) -> bool:
        if henchmen_lacking(tried, rules.forces) > henchmen_lacking(filled, rules.forces):
            return False
        if retinue_points(tried) > max(retinue_points(filled), retinue_allowance(tried, rules.forces)):
            return False
        return sum(unit.points for unit in tried) <= budget and broken_limits(tried, upper) == faults

    for attempt in range(_TRIES if profiles else 0):
        slots = [unit.profile.slot for unit in filled]
        lacking = "" if "character" in slots else "character"
        if slots.count("troops") < rules.forces.least_troops or henchmen_lacking(filled, rules.forces):
            lacking = "troops"
        wanted = [profile for profile in profiles if profile.slot == lacking and attempt < _TRIES // 2]
        smallest = min(_SMALLEST_GROUP, rules.groups.largest) if filled or attempt < _TRIES // 2 else 1
        unit = recruit_of(
            chance.choice(wanted or profiles), chance.randint(smallest, rules.groups.largest), rules
        )
        if fits([*filled, unit]):
            filled.append(unit)
    for index in [*range(len(force), len(filled))] * rules.groups.largest:
        tried = filled.copy()
        tried[index] = recruit_of(filled[index].profile, filled[index].figures + 1, rules)
        filled = tried if fits(tried) else filled
    return filled
