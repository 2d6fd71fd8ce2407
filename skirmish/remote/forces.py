"""A force that a player brings, in place of the one that the battle gives their side."""

import tomllib
from dataclasses import replace
from typing import Any

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import ForceFile, broken_limits, recruits_in
from skirmish.army.lists import shipped_catalogue, unique
from skirmish.army.points import paid_notice
from skirmish.files.errors import BadInput, within
from skirmish.files.models import check
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import Scenario, check_set_up, enlist, with_leader


def points_of(scenario: Scenario) -> tuple[int, int]:
    first, second = (sum(u.roster.points for u in scenario.units if u.side == side) for side in (0, 1))
    return first, second


def budget_for(scenario: Scenario, side: int) -> int:
    """The dearer side's points, or 0 if the scenario depends on this side's own units."""
    own = [unit for unit in scenario.units if unit.side == side and not unit.roster.decoy]
    tied = any(
        u.status != "waiting" or u.roster.wanted or u.roster.people or u.hidden or u.afloat for u in own
    )
    return 0 if tied else max(points_of(scenario))


def as_sent(draft: ForceDraft, rules: Rules) -> dict[str, Any]:
    """The force as a document that needs none of the sender's files."""
    return tomllib.loads(replace(draft, own=()).text(rules))


def with_force(scenario: Scenario, side: int, sent: dict[str, Any], budget: int) -> tuple[Scenario, str]:
    """The changed scenario and the force's name. The host's rules price it, ignoring stated prices."""
    if not budget:
        raise BadInput("This side's units are part of the battle, so no force can take their place.")
    rules, taken = scenario.terms.rules, {unit.id for unit in scenario.units if unit.side != side}
    with within("that force"):
        file = check(ForceFile, sent)
        if file.lists:
            raise BadInput("it must define its own profiles, and borrow no list.")
        no_price = {"points": None, "adjustment": 0}
        unpriced = {name: entry.model_copy(update=no_price) for name, entry in file.profiles.items()}
        file = file.model_copy(update={"profiles": unpriced})
        force = recruits_in(file, shipped_catalogue().plus(file, rules), rules)
        if (points := sum(unit.points for unit in force)) > budget:
            excess = f"it costs {points} points under these rules, and the most is {budget}."
            raise BadInput(f"{excess} {paid_notice((unit.profile for unit in force), rules)}".strip())
        if faults := broken_limits(force, rules.forces):
            raise BadInput(f"{faults[0]}.")
        own = []
        for recruit in force:
            taken.add(id := unique(recruit.id, taken))
            own.append(enlist(replace(recruit, id=id), side, rules))
        units = [unit for unit in scenario.units if unit.side != side or unit.roster.decoy]
        units += with_leader(own)
        check_set_up(scenario.terms, units)
    sides = list(scenario.terms.sides)
    sides[side] = replace(sides[side], temperament=file.temperament, paint=file.paint)
    terms = replace(scenario.terms, sides=(sides[0], sides[1]))
    return Scenario(terms, tuple(sorted(units, key=lambda unit: unit.side))), file.name or "A force"
