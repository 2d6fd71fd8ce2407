"""Traits that only add dice to a kind of roll. They are data, so users can write their own."""

from collections.abc import Callable

from skirmish.army.profiles import Profile, TraitRoll
from skirmish.battle.position import Position, within
from skirmish.battle.strikes import Strike
from skirmish.battle.units import Unit
from skirmish.dice.pools import Pool
from skirmish.ruleset import Rules
from skirmish.table.table import SLACK


def close_range(rules: Rules, weapon_range: float) -> float:
    return weapon_range * rules.shooting.close_range


def at_close_range(rules: Rules, strike: Strike) -> bool:
    return (
        strike.weapon.range is not None and strike.inches <= close_range(rules, strike.weapon.range) + SLACK
    )


def _in_cover(position: Position, unit: Unit) -> bool:
    return bool(unit.places) and 2 * int((position.table.covers_at(unit.bases) > 0).sum()) >= len(unit.places)


def near_leader(position: Position, unit: Unit) -> bool:
    leader = position.leader(unit.side)
    steady = leader is not None and leader.id != unit.id and not (leader.broken or leader.blind)
    return bool(steady and leader and within(leader, unit, position.rules.courage.leader_within))


_OF_THE_UNIT: dict[str, Callable[[Position, Unit], bool]] = {
    "in-cover": _in_cover,
    "near-leader": near_leader,
    "prone": lambda position, unit: unit.prone,
    "wounded": lambda position, unit: unit.vit < unit.profile.vit or bool(unit.fallen),
    "afloat": lambda position, unit: unit.afloat,
}
_OF_THE_OTHER: dict[str, Callable[[Unit], bool]] = {
    "against-characters": lambda other: other.is_character,
    "against-groups": lambda other: not other.is_character,
    "against-animals": lambda other: other.has("animal"),
}
_OF_THE_ATTACK: dict[str, Callable[[Rules, Strike], bool]] = {
    "shooting": lambda rules, strike: strike.mode == "shot",
    "close-combat": lambda rules, strike: strike.mode != "shot",
    "charge": lambda rules, strike: strike.mode == "charge",
    "close-range": at_close_range,
    "from-hiding": lambda rules, strike: strike.from_hiding,
}


def with_traits(
    pool: Pool,
    position: Position,
    unit: Unit,
    roll: TraitRoll,
    other: Unit | None = None,
    strike: Strike | None = None,
) -> Pool:
    if not unit.profile.dice_traits:
        return pool

    def holds(condition: str) -> bool:
        if condition.startswith("not-"):
            return not holds(condition.removeprefix("not-"))
        if condition in _OF_THE_UNIT:
            return _OF_THE_UNIT[condition](position, unit)
        if condition in _OF_THE_OTHER:  # what a blind hides must not show in the dice rolled against it
            return other is not None and not other.blind and _OF_THE_OTHER[condition](other)
        return strike is not None and _OF_THE_ATTACK[condition](position.rules, strike)

    for trait in unit.profile.dice_traits:
        if trait.roll == roll and all(map(holds, trait.when)):
            pool = pool.plus(trait.title, trait.dice)
    return pool


def depends_on_place(profile: Profile) -> bool:
    """Whether moving could change the dice that a unit's traits give it."""
    return any(c.endswith(("in-cover", "near-leader")) for trait in profile.dice_traits for c in trait.when)


def circumstances(position: Position, unit: Unit) -> tuple[bool, ...]:
    """All that a unit's traits read from its own state and place, for callers that cache pools."""
    if not unit.profile.dice_traits:
        return ()
    asked = (condition.removeprefix("not-") for trait in unit.profile.dice_traits for condition in trait.when)
    return tuple(_OF_THE_UNIT[condition](position, unit) for condition in asked if condition in _OF_THE_UNIT)
