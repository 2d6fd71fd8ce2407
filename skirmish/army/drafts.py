"""A force that is being put together."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from skirmish.army.borrowing import catalogue_for
from skirmish.army.defining import SECTIONS, Definitions
from skirmish.army.filling import recruit_of
from skirmish.army.forces import Recruit, read_force, recruits_in
from skirmish.army.lists import unique
from skirmish.army.looks import UNPAINTED, Paint
from skirmish.army.profiles import Profile
from skirmish.army.temperaments import STEADY
from skirmish.files.errors import fold, within
from skirmish.files.toml_text import document_text
from skirmish.rules.ruleset import Rules

USUAL_BUDGET = 450


@dataclass(frozen=True)
class ForceDraft:
    name: str = "My force"
    budget: int = USUAL_BUDGET
    units: tuple[Recruit, ...] = ()
    own: tuple[Profile, ...] = ()  # the user's own profiles, fielded or not
    about: str = ""
    temperament: str = STEADY
    paint: Paint = UNPAINTED

    @classmethod
    def load(cls, path: Path, rules: Rules) -> "ForceDraft":
        file = read_force(path)
        with within(path):
            catalogue = catalogue_for(file, path.parent, rules)
            units = tuple(recruits_in(file, catalogue, rules))
        own = tuple(catalogue.profile(name, rules) for name in file.profiles)
        budget = file.budget or max(1, sum(unit.points for unit in units))
        return cls(file.name or path.stem[:80], budget, units, own, file.about, file.temperament, file.paint)

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    def with_unit(self, index: int, unit: Recruit | None) -> "ForceDraft":
        """With the unit at an index replaced or removed. One past the end adds it."""
        return replace(self, units=(*self.units[:index], *([unit] if unit else []), *self.units[index + 1 :]))

    def with_leader(self, index: int) -> "ForceDraft":
        units = (replace(unit, leader=k == index and not unit.leader) for k, unit in enumerate(self.units))
        return replace(self, units=tuple(units))

    def with_profile(self, old: Profile | None, new: Profile, rules: Rules) -> "ForceDraft":
        """A copy in which `new` replaces `old`, in the profiles and in every unit."""

        def changed(unit: Recruit) -> Recruit:
            name = new.name if unit.name == unit.profile.name else unit.name
            figures = unit.figures if unit.profile.kind != "character" else rules.groups.largest // 2 + 1
            return replace(recruit_of(new, figures, rules), id=unit.id, name=name, leader=unit.leader)

        own = tuple(dict.fromkeys([*(new if profile == old else profile for profile in self.own), new]))
        return replace(self, own=own, units=tuple(changed(u) if u.profile == old else u for u in self.units))

    def text(self, rules: Rules) -> str:
        definitions = Definitions(rules)
        for profile in self.own:
            definitions.key_of(profile)
        top = {"name": self.name, **({"about": self.about} if self.about else {}), "budget": self.budget}
        top |= side_entries(self.temperament, self.paint)
        units = unit_entries(self.units, definitions, set())
        return document_text({**top, "units": units, **definitions.sections}, SECTIONS)


def side_entries(temperament: str, paint: Paint) -> dict[str, Any]:
    """The keys that a force shares with a side. Each is left out if it is the default."""
    entries = {"temperament": temperament != STEADY and temperament, "paint": paint.chosen}
    return {key: value for key, value in entries.items() if value}


def unit_entries(
    units: tuple[Recruit, ...], definitions: Definitions, taken: set[str]
) -> list[dict[str, Any]]:
    """The units as entries for a force or scenario file. Adds their ids to `taken`."""
    entries, names = [], [unit.name for unit in units]
    for index, unit in enumerate(units):
        taken.add(id := unique(unit.id or fold(unit.name), taken))
        number = f" {names[: index + 1].count(unit.name)}" if names.count(unit.name) > 1 else ""
        entry = {"id": id, "name": unit.name[:76] + number, "profile": definitions.key_of(unit.profile)}
        size = {"figures": unit.figures} if unit.profile.kind != "character" else {}
        entries.append(entry | size | ({"leader": True} if unit.leader else {}))
    return entries
