"""All that a pool may depend on. The odds are cached by these same facts, so none can be forgotten.

A rule that needs another fact adds a field here, and measures it here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from skirmish.army.bonuses import SourcedBonus
from skirmish.army.conditions import STILL
from skirmish.army.profiles import Profile, Weapon
from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.strikes import Mode, Special, Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.auras import auras_on, leader_reach
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK, Cover


@dataclass(frozen=True, eq=False, slots=True)
class UnitFacts:
    """Interned: equal facts are one object, so cache lookups can go by identity."""

    rules: Rules
    profile: Profile
    prone: bool
    afloat: bool
    blind: bool
    broken: bool
    conditions: frozenset[str]  # those that hold, measured only if its dice depend on them
    gifts: tuple[SourcedBonus, ...]  # from its traits and abilities, its orders and its friends' auras


class StrikeFacts(NamedTuple):
    attacker: UnitFacts
    target: UnitFacts
    mode: Mode
    weapon: Weapon
    special: Special | None
    figures: int  # that take part
    friends: int
    from_hiding: bool
    dived: bool
    reaction: Literal["", "held-shot", "striking-back", "charged"] = ""
    caught: int = 0  # figures under a blast
    cover: Cover = Cover.NONE
    close_range: bool = False
    height: int = 0

    def where(self, cover: Cover, close_range: bool, height: int) -> "StrikeFacts":
        """The same strike from another place. It is thrice as quick as `_replace`."""
        return StrikeFacts(*self[:-3], cover, close_range, height)


_MOST_KEPT = 20_000
# It keeps rules and profiles alive, so that no id is reused.
_kept: dict[tuple[object, ...], tuple[UnitFacts, Profile]] = {}
_NONE = frozenset[str]()


def facts_of(position: Position, unit: Unit) -> UnitFacts:
    profile, conditions = unit.profile, _NONE
    named, gifts = profile.conditions, unit.orders
    if position.with_abilities(unit.side):
        gifts = (*gifts, *auras_on(position, unit))
    if profile.abilities:
        gifts = (*profile.ability_bonuses(unit.strength), *gifts)
    if gifts:
        named = named.union(name.removeprefix("not-") for gift in gifts for name in gift.bonus.when)
    if named:
        conditions = frozenset(
            [name for name in named if name in _MEASURED and _MEASURED[name](position, unit)]
        )
    values = (unit.prone, unit.afloat, unit.blind, unit.broken, conditions)
    if (kept := _kept.get(key := (id(position.rules), id(profile), values, gifts))) is None:
        if len(_kept) > _MOST_KEPT:
            _kept.clear()
        facts = UnitFacts(position.rules, profile, *values, (*profile.trait_bonuses, *gifts))
        # Each encounter makes its profiles anew, so equal ones share their facts, and thereby their odds.
        facts, _ = _kept.setdefault((id(position.rules), profile, values, gifts), (facts, profile))
        kept = _kept[key] = (facts, profile)
    return kept[0]


def facts_of_strike(position: Position, strike: Strike) -> StrikeFacts:
    known: tuple[Strike, StrikeFacts] | None = position.cache.get("strike")  # each roll asks several times
    if known and known[0] is strike:
        return known[1]
    facts = StrikeFacts(
        facts_of(position, position.units[strike.attacker]),
        facts_of(position, position.units[strike.target]),
        strike.mode,
        strike.weapon,
        strike.special,
        len(strike.figures),
        strike.friends,
        strike.from_hiding,
        strike.dived,
        "held-shot"
        if strike.running
        else ""
        if strike.answers is None
        else "charged"
        if strike.was_charged
        else "striking-back",
        len(strike.exposed) if strike.burst else 0,
        strike.cover,
        at_close_range(position.rules, strike),
        strike.height,
    )
    position.cache["strike"] = (strike, facts)
    return facts


def facts_of_any_attack(
    attacker: UnitFacts,
    target: UnitFacts,
    mode: Mode,
    weapon: Weapon,
    special: Special | None,
    figures: int,
    from_hiding: bool,
    caught: int = 0,
) -> StrikeFacts:
    """Facts for a generic attack: in the open, at long range, and with no friends to help."""
    return StrikeFacts(attacker, target, mode, weapon, special, figures, 0, from_hiding, False, "", caught)


def close_range(rules: Rules, weapon_range: float) -> float:
    return weapon_range * rules.shooting.close_range


def at_close_range(rules: Rules, strike: Strike) -> bool:
    return (
        strike.weapon.range is not None and strike.inches <= close_range(rules, strike.weapon.range) + SLACK
    )


def _in_cover(position: Position, unit: Unit) -> bool:
    return bool(unit.places) and 2 * int(np.count_nonzero(position.table.covers_at(unit.bases))) >= len(
        unit.places
    )


def near_leader(position: Position, unit: Unit) -> bool:
    leader = position.leader(unit.side)
    steady = leader is not None and leader.id != unit.id and not (leader.broken or leader.blind)
    return bool(steady and leader and within(leader, unit, leader_reach(position.rules, leader.profile)))


def _at_half_strength(position: Position, unit: Unit) -> bool:
    return 2 * unit.vit <= unit.profile.vit if unit.is_character else 2 * unit.size <= unit.roster.figures


_MEASURED: dict[str, Callable[[Position, Unit], bool]] = {
    "in-cover": _in_cover,
    "near-leader": near_leader,
    "wounded": lambda _, unit: unit.vit < unit.profile.vit or bool(unit.fallen),
    "half-strength": _at_half_strength,
    "first-round": lambda position, _: position.round <= 1,
    STILL: lambda _, unit: not unit.moved,
}
