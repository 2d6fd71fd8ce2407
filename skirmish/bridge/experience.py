"""Applies people's experience and old wounds to their profiles."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from skirmish.army.lists import shipped_catalogue
from skirmish.army.profiles import Profile, vitality
from skirmish.bridge.encounter import Explorer, Person
from skirmish.rules.ruleset import Rules


def seasoned(profile: Profile, people: Sequence[Person | Explorer], rules: Rules) -> Profile:
    """The profile with the people's mean attribute changes, and any trait that at least half have."""
    changes = Counter[str]()
    for person in people:
        changes.update(dict(person.attributes))
    had = Counter(name for person in people for name in dict.fromkeys(person.traits))
    names = [name for name in had if 2 * had[name] >= len(people) and name not in profile.trait_names]
    values: dict[str, Any] = {
        name: max(1, getattr(profile, name) + by)
        for name, total in changes.items()
        if (by := int(math.copysign(abs(total) / len(people) + 0.5, total)))
    }
    if not (values or names):
        return profile
    traits = (*profile.traits, *(shipped_catalogue().trait(name, rules) for name in names))
    changed = replace(profile, traits=traits, **values)
    return replace(changed, vit=vitality(changed.s, changed.rs, rules.vitality)) if profile.vit else changed


def seniority(person: Person) -> int:
    """A sort key that puts experienced people together, so that their group gets their bonuses."""
    return sum(by for _, by in person.attributes) + len(person.traits)
