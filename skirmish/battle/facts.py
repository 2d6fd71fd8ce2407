"""All that a pool may depend on. The odds are cached by these same facts, so none can be forgotten.

A rule that needs another fact adds a field here, and measures it here.
"""

from dataclasses import dataclass
from typing import NamedTuple

from skirmish.army.profiles import Profile, Weapon
from skirmish.battle.position import Position, within
from skirmish.battle.strikes import Mode, Special, Strike
from skirmish.battle.units import Unit
from skirmish.ruleset import Rules
from skirmish.table.table import SLACK, Cover


@dataclass(frozen=True, eq=False, slots=True)
class UnitFacts:
    """Equal facts are one object, which is quick to look up by."""

    rules: Rules
    profile: Profile
    prone: bool
    afloat: bool
    blind: bool
    broken: bool
    wounded: bool
    placed: frozenset[str]  # of the conditions of place that its traits name, those that hold


class StrikeFacts(NamedTuple):
    attacker: UnitFacts
    target: UnitFacts
    mode: Mode
    weapon: Weapon
    special: Special | None
    figures: int  # that take part
    cover: Cover
    close_range: bool
    friends: int
    from_hiding: bool
    dived: bool


_MOST_KEPT = 10_000
_kept: dict[tuple[object, ...], UnitFacts] = {}
_NOWHERE = frozenset[str]()


def facts_of(position: Position, unit: Unit) -> UnitFacts:
    profile, placed = unit.profile, _NOWHERE
    if asked := profile.conditions_of_place:  # these are too slow to measure for every unit
        placed = frozenset(condition for condition in asked if _OF_PLACE[condition](position, unit))
    wounded = unit.vit < profile.vit or bool(unit.fallen)
    values = (profile, unit.prone, unit.afloat, unit.blind, unit.broken, wounded, placed)
    if (facts := _kept.get(key := (id(position.rules), values))) is None:
        if len(_kept) > _MOST_KEPT:
            _kept.clear()
        facts = _kept[key] = UnitFacts(position.rules, *values)
    return facts


def facts_of_strike(position: Position, strike: Strike) -> StrikeFacts:
    return StrikeFacts(
        facts_of(position, position.units[strike.attacker]),
        facts_of(position, position.units[strike.target]),
        strike.mode,
        strike.weapon,
        strike.special,
        len(strike.figures),
        strike.cover,
        at_close_range(position.rules, strike),
        strike.friends,
        strike.from_hiding,
        strike.dived,
    )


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


_OF_PLACE = {"in-cover": _in_cover, "near-leader": near_leader}
