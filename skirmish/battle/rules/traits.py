"""Traits that only add dice to a kind of roll. They are data, so users can write their own."""

from collections.abc import Callable

from skirmish.army.profiles import Profile, TraitRoll
from skirmish.battle.facts import StrikeFacts, UnitFacts, facts_of
from skirmish.battle.position import Position
from skirmish.battle.units import Unit
from skirmish.dice.pools import Pool

_OF_THE_UNIT: dict[str, Callable[[UnitFacts], bool]] = {
    "prone": lambda unit: unit.prone,
    "afloat": lambda unit: unit.afloat,
}
_OF_THE_OTHER: dict[str, Callable[[Profile], bool]] = {
    "against-characters": lambda other: other.kind == "character",
    "against-groups": lambda other: other.kind != "character",
    "against-animals": lambda other: "animal" in other.trait_names,
}
_OF_THE_ATTACK: dict[str, Callable[[StrikeFacts], bool]] = {
    "shooting": lambda strike: strike.mode == "shot",
    "close-combat": lambda strike: strike.mode != "shot",
    "charge": lambda strike: strike.mode == "charge",
    "close-range": lambda strike: strike.close_range,
    "from-hiding": lambda strike: strike.from_hiding,
}


class FromTrait(str):
    """A modifier's name that knows its trait, so that nothing need match the words. It saves as text."""

    trait: str
    owner: str  # the roster that has it, if that is not the one who rolls


def from_trait(words: str, trait: str, owner: str = "") -> FromTrait:
    name = FromTrait(words)
    name.trait, name.owner = trait, owner
    return name


def with_traits(
    pool: Pool,
    roll: TraitRoll,
    unit: UnitFacts,
    other: UnitFacts | None = None,
    strike: StrikeFacts | None = None,
) -> Pool:
    if not unit.profile.dice_traits:
        return pool

    def holds(condition: str) -> bool:
        if condition.startswith("not-"):
            return not holds(condition.removeprefix("not-"))
        if condition in _OF_THE_UNIT:
            return _OF_THE_UNIT[condition](unit)
        if condition in _OF_THE_OTHER:  # what a blind hides must not show in the dice rolled against it
            return other is not None and not other.blind and _OF_THE_OTHER[condition](other.profile)
        if condition in _OF_THE_ATTACK:
            return strike is not None and _OF_THE_ATTACK[condition](strike)
        return condition in unit.conditions

    for trait in unit.profile.dice_traits:
        if trait.roll == roll and all(map(holds, trait.when)):
            pool = pool.plus(from_trait(trait.title, trait.name), trait.dice)
    return pool


def ready_pool(
    pool: Pool, roll: TraitRoll, position: Position, unit: Unit, other: Unit | None = None
) -> Pool:
    """For a roll that is no attack: with the unit's traits, and as it is rolled."""
    facts = facts_of(position, unit), facts_of(position, other) if other else None
    return with_traits(pool, roll, *facts).ready(position.rules.dice)
