"""The legal force that comes nearest to a list of wishes, within a budget."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from skirmish.army.filling import recruit_of
from skirmish.army.forces import (
    MOST_UNITS,
    Recruit,
    broken_limits,
    henchmen_lacking,
    retinue_allowance,
    retinue_points,
    upper_limits,
)
from skirmish.army.points import unit_price
from skirmish.army.profiles import Profile, Slot
from skirmish.rules.ruleset import Rules


class Wish(NamedTuple):
    profile: Profile
    figures: int  # in each unit
    units: int = MOST_UNITS
    any_slot: bool = False  # may also be fielded as elite or heavy support


def granted(wishes: Sequence[Wish], budget: float, rules: Rules) -> list[Recruit]:
    """Buys as many of each wish as fit, in order. Empty if no force is legal."""
    force = _bought(wishes, budget, rules.forces.retinue_share * budget, rules)
    while retinue_points(force) > (allowance := retinue_allowance(force, rules.forces)):  # points were left
        force = _bought(wishes, budget, allowance, rules)
    return force


def _bought(wishes: Sequence[Wish], budget: float, for_retinue: float, rules: Rules) -> list[Recruit]:
    force, upper = list[Recruit](), upper_limits(rules.forces)
    troops = [p for p, *_ in wishes if p.slot == "troops" and p.kind != "character" and p.weapons]
    cheapest = min(troops, key=lambda profile: unit_price(profile, 1, rules), default=None)

    def with_troops(units: list[Recruit]) -> list[Recruit]:
        lacking = rules.forces.least_troops - sum(unit.profile.slot == "troops" for unit in units)
        while cheapest and ((short := henchmen_lacking(units, rules.forces)) or lacking > 0):
            size = min(max(1, short), rules.groups.largest)
            units, lacking = [*units, recruit_of(cheapest, size, rules)], lacking - 1
        return units

    def fits(unit: Recruit) -> bool:
        tried = with_troops([*force, unit])
        is_affordable = sum(each.points for each in tried) <= budget and retinue_points(tried) <= for_retinue
        return is_affordable and not broken_limits(tried, upper)

    for profile, figures, most, any_slot in wishes:
        alone = profile.kind == "character"
        others: tuple[Slot, ...] = ("heavy",) if alone else ("elite", "heavy")
        offered = [
            recruit_of(replace(profile, slot=slot), size, rules)
            for size in range(1 if alone else min(figures, rules.groups.largest), 0, -1)
            for slot in (profile.slot, *(others if any_slot else ()))
        ]
        for _ in range(most):
            if not (unit := next(filter(fits, offered), None)):
                break
            force.append(unit)
    return with_troops(force) if force else []
