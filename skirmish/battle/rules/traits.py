"""The dice that traits and abilities add to a kind of roll. They are data, so users can write their own."""

from collections.abc import Callable

from skirmish.army.abilities.mounted import Mounted
from skirmish.army.bonuses import SourcedBonus
from skirmish.army.profiles import WITH_THE_WEAPON
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import StrikeFacts, UnitFacts, facts_of
from skirmish.dice.pools import Pool

_OF_THE_UNIT: dict[str, Callable[[UnitFacts], bool]] = {
    "prone": lambda unit: unit.prone,
    "afloat": lambda unit: unit.afloat,
    "broken": lambda unit: unit.broken,
}
_OF_THE_OTHER: dict[str, Callable[[UnitFacts], bool]] = {
    "against-characters": lambda other: other.profile.kind == "character",
    "against-groups": lambda other: other.profile.kind != "character",
    "against-regulars": lambda other: other.profile.kind == "regular",
    "against-irregulars": lambda other: other.profile.kind == "irregular",
    "against-animals": lambda other: "animal" in other.profile.trait_names,
    "against-mounted": lambda other: bool(other.profile.having(Mounted)),
    "against-prone": lambda other: other.prone,
    "against-broken": lambda other: other.broken,
}
_OF_THE_ATTACK: dict[str, Callable[[StrikeFacts], bool]] = {
    "shooting": lambda strike: strike.mode == "shot",
    "close-combat": lambda strike: strike.mode != "shot",
    "charge": lambda strike: strike.mode == "charge",
    "close-range": lambda strike: strike.close_range,
    "from-hiding": lambda strike: strike.from_hiding,
    "held-shot": lambda strike: strike.reaction == "held-shot",
    "striking-back": lambda strike: strike.reaction in ("striking-back", "charged"),
    "against-cover": lambda strike: bool(strike.cover),
}


class FromTrait(str):
    """A modifier's label that also records its trait, so that no code parses labels. Saved as plain text."""

    trait: str
    owner: str  # the roster that has it, if that is not the one who rolls


def from_trait(words: str, trait: str, owner: str = "") -> FromTrait:
    name = FromTrait(words)
    name.trait, name.owner = trait, owner
    return name


def with_traits(
    pool: Pool,
    roll: str,
    unit: UnitFacts,
    other: UnitFacts | None = None,
    strike: StrikeFacts | None = None,
) -> Pool:
    for each in bonuses_for(roll, unit, other, strike) if unit.gifts or unit.profile.abilities else ():
        pool = pool.plus(from_trait(each.words, each.source, each.owner), each.bonus.dice)
    return pool


def bonuses_for(
    roll: str, unit: UnitFacts, other: UnitFacts | None, strike: StrikeFacts | None
) -> list[SourcedBonus]:
    """The unit's bonuses to this roll whose conditions hold."""
    bonuses = strike.weapon.gifts + unit.gifts if strike and roll in WITH_THE_WEAPON else unit.gifts
    found = []
    for each in bonuses:  # with no comprehension, whose closure would double the cost
        if each.bonus.roll == roll:
            for when in each.bonus.when:
                if not _holds(when, roll, unit, other, strike):
                    break
            else:
                found.append(each)
    return found


def _holds(
    condition: str, roll: str, unit: UnitFacts, other: UnitFacts | None, strike: StrikeFacts | None
) -> bool:
    if condition in _OF_THE_ATTACK:
        return strike is not None and _OF_THE_ATTACK[condition](strike)
    if condition in _OF_THE_UNIT:
        return _OF_THE_UNIT[condition](unit)
    if condition in _OF_THE_OTHER:  # what a blind hides must not show in the dice rolled against it
        return other is not None and not other.blind and _OF_THE_OTHER[condition](other)
    if condition == "charged":  # holds when defending against a charge or striking back at one
        return strike is not None and (
            strike.reaction == "charged" if roll in WITH_THE_WEAPON else strike.mode == "charge"
        )
    if condition.startswith("not-"):
        return not _holds(condition.removeprefix("not-"), roll, unit, other, strike)
    return condition in unit.conditions


def ready_pool(pool: Pool, roll: str, position: Position, unit: Unit, other: Unit | None = None) -> Pool:
    """The final pool for a roll other than an attack, with the unit's traits applied."""
    facts = facts_of(position, unit), facts_of(position, other) if other else None
    return with_traits(pool, roll, *facts).ready(position.rules.dice)
