"""What a meeting with an animal is about, which decides its table and the goals of both sides."""

from typing import NamedTuple

from skirmish.army.lists import shipped_catalogue
from skirmish.bridge.muster import tables
from skirmish.rules.files import standard_rules


class Habits(NamedTuple):
    hunts: bool  # it lies hidden, and wants only a meal
    swims: bool  # it is met at a crossing
    may_be_passed: bool


def habits_of(animal: str) -> Habits:
    traits = shipped_catalogue().profile(animal, standard_rules()).trait_names
    swims = "amphibious" in traits
    return Habits(animal in tables()["hunters"], swims, swims or "vengeful" in traits)
