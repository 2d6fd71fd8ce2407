"""Forces: units chosen from the army lists, within the limits of the rules."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from skirmish.army.abilities.crew import Crew
from skirmish.army.borrowing import catalogue_for
from skirmish.army.lists import Catalogue, ListFile, title_of
from skirmish.army.looks import UNPAINTED, Paint
from skirmish.army.points import unit_price
from skirmish.army.profiles import Profile
from skirmish.army.temperaments import STEADY, TemperamentName
from skirmish.files.errors import BadInput, within
from skirmish.files.folders import files_in, shipped, user_folder
from skirmish.files.models import FileModel, Label, Name, Whole, check
from skirmish.files.reading import read_toml
from skirmish.rules.ruleset import ForceRules, Rules
from skirmish.wording import counted

MOST_UNITS = 1000


class UnitEntry(FileModel):
    id: Name = ""
    name: Label = ""
    profile: Name
    figures: Annotated[Whole, Field(ge=1)] | None = None
    leader: bool = False


class ForceFile(ListFile):
    budget: Annotated[Whole, Field(ge=1, le=10_000_000)] | None = None
    temperament: TemperamentName = STEADY
    paint: Paint = UNPAINTED
    units: Annotated[list[UnitEntry], Field(min_length=1, max_length=MOST_UNITS)]


@dataclass(frozen=True)
class Recruit:
    """A unit of a force, before it has a side."""

    id: str
    name: str
    profile: Profile
    figures: int
    points: int
    leader: bool = False


def usual_name(id: str, key: str, profile: Profile) -> str:
    """The default name of a unit. `key` is the profile's key in the file."""
    if id in ("", key):
        return profile.name
    number = id.removeprefix(f"{key}-")
    return f"{profile.name} {number}" if number != id and number.isdigit() else title_of(id)


def recruit(entry: UnitEntry, figures: int, catalogue: Catalogue, rules: Rules) -> Recruit:
    profile = catalogue.profile(entry.profile, rules)
    if profile.kind == "character" and figures != 1:
        raise BadInput(f"a character is one figure, not {figures}.")
    if figures > rules.groups.largest:
        raise BadInput(f"a group has at most {rules.groups.largest} figures, not {figures}.")
    points = unit_price(profile, figures, rules)
    name = entry.name or usual_name(entry.id, entry.profile, profile)
    return Recruit(entry.id or entry.profile, name, profile, figures, points, entry.leader)


def shipped_forces() -> dict[str, Path]:
    return files_in(shipped("profiles", "forces"), ".toml")


def own_forces() -> dict[str, Path]:
    return files_in(user_folder() / "forces", ".toml")


def known_forces() -> dict[str, Path]:
    return own_forces() | shipped_forces()


def read_force(path: Path) -> ForceFile:
    data = read_toml(path)
    with within(path):
        return check(ForceFile, data)


def load_force(path: Path, rules: Rules) -> list[Recruit]:
    file = read_force(path)
    with within(path):
        return recruits_in(file, catalogue_for(file, path.parent, rules), rules)


def recruits_in(file: ForceFile, catalogue: Catalogue, rules: Rules) -> list[Recruit]:
    force: list[Recruit] = []
    for number, entry in enumerate(file.units, 1):
        with within(f"units {number} ({entry.id or entry.profile})"):
            unit = recruit(entry, entry.figures or 1, catalogue, rules)
            if any(other.id == unit.id for other in force):
                raise BadInput(f'the id "{unit.id}" is used twice. Give each unit its own.')
            force.append(unit)
    if sum(unit.leader for unit in force) > 1:
        raise BadInput("only one unit can be the leader.")
    return force


def limits(force: Sequence[Recruit], rules: ForceRules) -> list[tuple[str, int, int, int]]:
    """For each sort of unit: its name, how many the force has, and the least and most that it may have."""
    slots = Counter(unit.profile.slot for unit in force)
    return [
        ("characters", slots["character"], 0, rules.most_characters),
        ("elite groups", slots["elite"], 0, rules.most_elite),
        ("troop groups", slots["troops"], rules.least_troops, rules.most_troops),
        ("heavy support units", slots["heavy"], 0, rules.most_heavy),
    ]


def over_budget(force: Sequence[Recruit], budget: int | None, rules: Rules) -> str:
    """A warning if the force is over budget, which says so if it would fit at the Colonial prices."""
    if budget is None or (over := sum(unit.points for unit in force) - budget) <= 0:
        return ""
    colonial = rules.model_copy(update={"points": rules.points.model_copy(update={"pay": "colonial"})})
    then = sum(unit_price(unit.profile, unit.figures, colonial) for unit in force)
    why = f" at the fitted prices. At the Colonial prices it costs {then}" if then <= budget else ""
    return f"It is {counted(over, 'point')} over its budget of {budget}{why}."


def broken_limits(force: Sequence[Recruit], rules: ForceRules) -> list[str]:
    """How a force falls outside the limits. Scenarios and encounters are not bound by them."""
    faults = [
        f"it has {count} {what}, and a force has {f'{least} to' if least else 'up to'} {most}"
        for what, count, least, most in limits(force, rules)
        if not least <= count <= most
    ]
    return [*faults, *out_of_proportion(force, rules)]


def out_of_proportion(force: Sequence[Recruit], rules: ForceRules) -> list[str]:
    """The faults of a force that has too few troops for its characters."""
    return [fault for fault in (_too_few_henchmen(force, rules), _dear_retinue(force, rules)) if fault]


def retinue_points(force: Sequence[Recruit]) -> int:
    """What the characters cost, apart from the dearest. A gun with its crew is not one of them."""
    people = (unit for unit in force if unit.profile.kind == "character" and not unit.profile.having(Crew))
    return sum(sorted(unit.points for unit in people)[:-1])


def retinue_allowance(force: Sequence[Recruit], rules: ForceRules) -> int:
    return math.floor(rules.retinue_share * sum(unit.points for unit in force) + 1e-9)


def _dear_retinue(force: Sequence[Recruit], rules: ForceRules) -> str:
    spent, most = retinue_points(force), retinue_allowance(force, rules)
    fault = f"its characters cost {spent} apart from the dearest, and may cost {most}"
    return f"{fault} ({rules.retinue_share:.0%} of its points)" if spent > most else ""


def _armed_henchmen(force: Sequence[Recruit]) -> int:
    return sum(unit.figures for unit in force if unit.profile.kind != "character" and unit.profile.weapons)


def henchmen_lacking(force: Sequence[Recruit], rules: ForceRules) -> int:
    characters = sum(unit.profile.kind == "character" for unit in force)
    return max(0, max(rules.least_henchmen, rules.henchmen_a_character * characters) - _armed_henchmen(force))


def _too_few_henchmen(force: Sequence[Recruit], rules: ForceRules) -> str:
    if not (lacking := henchmen_lacking(force, rules)):
        return ""
    armed = _armed_henchmen(force)
    heavy = any(unit.profile.kind == "character" and unit.profile.slot == "heavy" for unit in force)
    why = f" ({rules.henchmen_a_character} for each character{', counting heavy support' * heavy})"
    fault = f"it has {counted(armed, 'armed figure')} in groups, and needs {armed + lacking}"
    return fault + why * (armed + lacking > rules.least_henchmen)


def upper_limits(rules: ForceRules) -> ForceRules:
    """The limits without their minimums, for a force that is still being built."""
    lifted = {"least_troops": 0, "least_henchmen": 0, "henchmen_a_character": 0, "retinue_share": 1}
    return rules.model_copy(update=lifted)
