"""Applies people's experience and old wounds to their profiles."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from skirmish.army.lists import shipped_catalogue
from skirmish.army.profiles import Profile, vitality
from skirmish.bridge.encounter import Attributes, Explorer, Person
from skirmish.rules.ruleset import Rules


def seasoned(profile: Profile, people: Sequence[Person | Explorer], rules: Rules) -> Profile:
    """The profile with the people's mean attribute changes, and any trait that at least half have.

    What an example has, all of them have.
    """
    examples = [person for person in people if isinstance(person, Person) and person.example]
    had = Counter(name for person in people for name in dict.fromkeys(person.traits))
    taught = {name for person in examples for name in person.traits}
    shared = (name for name in had if name in taught or 2 * had[name] >= len(people))
    names = [name for name in shared if name not in profile.trait_names]
    values: dict[str, Any] = {
        name: max(1, getattr(profile, name) + by)
        for name in Attributes.model_fields
        if (by := _change(name, people, examples))
    }
    if not (values or names):
        return profile
    traits = (*profile.traits, *(shipped_catalogue().trait(name, rules) for name in names))
    changed = replace(profile, traits=traits, **values)
    return replace(changed, vit=vitality(changed.s, changed.rs, rules.vitality)) if profile.vit else changed


def _change(name: str, people: Sequence[Person | Explorer], examples: Sequence[Person]) -> int:
    total = sum(getattr(person.attributes, name) for person in people)
    mean = int(math.copysign(abs(total) / len(people) + 0.5, total))
    best: int = max(filter(None, (getattr(person.attributes, name) for person in examples)), default=mean)
    return max(best, mean) if best > 0 else best  # a good example holds nobody back


def seniority(person: Person) -> int:
    """A sort key that puts experienced people together, so that their group gets their bonuses."""
    return sum(by for _, by in person.attributes) + len(person.traits)
