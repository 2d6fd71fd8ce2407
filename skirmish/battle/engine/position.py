"""Units on a table: all that a rule needs to judge an action."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.immutable import immutable
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import ON_TABLE, Unit
from skirmish.table.kernels import Floats
from skirmish.table.placing import least_gap
from skirmish.table.table import NOBODY, SLACK, Cover, Footing, Table


@immutable
class Ruling:
    """What the players have measured on a real table, for one shot."""

    target: str
    cover: Cover
    close: bool
    figures: int  # that can shoot


@immutable
class Activation:
    unit: str
    ap: float
    level: int = 0  # of the ground that it began on
    moved_ap: float = 0.0
    attacks: int = 0
    attacked: bool = False  # it has used all of its attacks
    rooted: bool = False  # by a shot that is only for those who stand still
    tried_to_break_away: bool = False
    free_of: tuple[str, ...] = ()  # enemies that it has broken away from
    spotted_at: tuple[str, ...] = ()  # the target of each try
    ordered: int = 0  # units that it has given orders to
    # Only at a real table:
    ruling: Ruling | None = None  # for its next shot
    ruled_out: tuple[str, ...] = ()  # enemies that it turned out to have no shot at
    stretched: float = 0.0  # AP that it was allowed beyond its own


class _Measured:
    """A cache of geometry, valid until a unit moves, arrives or leaves."""

    def __init__(self) -> None:
        self.enemy_bases: dict[int, Floats] = {}
        self.other_bases: dict[str, Floats] = {}
        self.contacts: dict[str, list[str]] = {}
        self.sides_apart: bool | None = None  # nobody at all is in contact


class Position:
    def __init__(
        self, terms: Terms, table: Table, units: dict[str, Unit], measured: _Measured | None = None
    ) -> None:
        self.terms = terms
        self.rules = terms.rules
        self.table = table
        self.units = units
        self.round = 0  # 0 while the sides deploy
        self.earned = (0, 0)  # points from objectives
        self.luck_spent = (0, 0)
        self.activation: Activation | None = None
        self.decision: Decision | None = None
        self._on_table: dict[int, list[Unit]] = {}
        self._measured = measured or _Measured()
        self._able: dict[int, list[str]] = {}  # valid until a unit arrives or leaves
        self.cache: dict[Hashable, Any] = {}  # for the rules to use, and valid until any unit changes

    @property
    def turn(self) -> Activation:
        assert self.activation is not None
        return self.activation

    @property
    def asked(self) -> Decision:
        assert self.decision is not None
        return self.decision

    @property
    def acting(self) -> Unit:
        assert self.activation is not None
        return self.units[self.activation.unit]

    def on_table(self, side: int) -> list[Unit]:
        known = self._on_table
        if side not in known:
            known[side] = [u for u in self.units.values() if u.side == side and u.status in ON_TABLE]
        return known[side]

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.on_table(1 - unit.side)

    def friends(self, unit: Unit) -> list[Unit]:
        friends: list[Unit] | None = self.cache.get(key := ("friends", unit.id))
        if friends is None:
            friends = self.cache[key] = [f for f in self.on_table(unit.side) if f.id != unit.id]
        return friends

    def leader(self, side: int) -> Unit | None:
        for unit in self.on_table(side):
            if unit.roster.leader:
                return unit
        return None

    def luck_left(self, side: int) -> int:
        return self.terms.sides[side].luck - self.luck_spent[side]

    def enemy_bases(self, unit: Unit) -> Floats:
        known = self._measured.enemy_bases
        if unit.side not in known:
            known[unit.side] = bases_of(self.enemies(unit))
        return known[unit.side]

    def other_bases(self, unit: Unit) -> Floats:
        known = self._measured.other_bases
        if unit.id not in known:
            known[unit.id] = np.concatenate([self.enemy_bases(unit), *[f.bases for f in self.friends(unit)]])
        return known[unit.id]

    def with_abilities(self, side: int) -> list[str]:
        """The ids of a side's units on the table that have abilities, excluding blinds."""
        known = self._able
        if side not in known:
            known[side] = [u.id for u in self.on_table(side) if u.profile.abilities and not u.blind]
        return known[side]

    def footing(self, unit: Unit) -> Footing:
        if unit.blind:  # every marker moves alike, or its pace would give it away
            return self.table.footing(unit.radius)
        if not (unit.profile.traits or unit.profile.abilities):
            return self.table.footing(unit.radius, unit.afloat)
        soft = self.rules.traits.jungle_craft_ap if unit.has("jungle-craft") else None
        rides = "hard-cover" in unit.profile.barred
        return self.table.footing(unit.radius, unit.afloat, unit.has("amphibious"), soft, rides)

    def sees(self, unit: Unit, other: Unit) -> bool:
        return self.table.any_sees(unit.bases, other.bases)

    def level_of(self, unit: Unit) -> int:
        return self.table.level_of_half(unit.bases) if self.table.has_hills and unit.places else 0

    def in_contact(self, unit: Unit) -> list[Unit]:
        """The enemies that a unit is engaged with."""
        if self.units.get(unit.id) is not unit:
            return self._touching(unit)
        known = self._measured
        if known.sides_apart is None:
            enemies = self.enemies(unit)
            inches = least_gap(self.enemy_bases(unit), self.enemy_bases(enemies[0])) if enemies else math.inf
            known.sides_apart = inches > self.rules.bases.contact + 2 * SLACK
        if known.sides_apart and unit.status == "fighting":
            return []
        if (names := known.contacts.get(unit.id)) is None:
            names = known.contacts[unit.id] = [enemy.id for enemy in self._touching(unit)]
        return [self.units[name] for name in names] if names else []

    def _touching(self, unit: Unit) -> list[Unit]:
        contact = self.rules.bases.contact
        if least_gap(unit.bases, self.enemy_bases(unit)) > contact + SLACK:
            return []
        return [e for e in self.enemies(unit) if not (e.captive or unit.captive) and within(unit, e, contact)]

    def supposing(self, unit: Unit, was: str = "") -> "Position":
        """A copy with one unit changed. `was` is its old id, if that changes."""
        other = Position(self.terms, self.table, dict(self.units), self._measured)
        other.round, other.earned, other.activation = self.round, self.earned, self.activation
        other._on_table, other._able = dict(self._on_table), self._able
        other._replace(unit, was)
        return other

    def _replace(self, unit: Unit, was: str = "") -> None:
        if was and was != unit.id:
            del self.units[was]
            if self.activation is not None and self.activation.unit == was:
                self.activation = replace(self.activation, unit=unit.id)
        old, self.units[unit.id] = self.units.get(unit.id), unit
        self.cache, listed = {}, self._on_table.pop(unit.side, None)
        if (
            old is None
            or was
            or old.status != unit.status
            or old.blind != unit.blind
            or old.roster is not unit.roster
        ):
            self._measured, self._able = _Measured(), {}
            return
        if listed:
            self._on_table[unit.side] = [unit if each is old else each for each in listed]
        if old.places != unit.places or old.radius != unit.radius or old.captive != unit.captive:
            unmoved, self._measured = self._measured.enemy_bases.get(unit.side), _Measured()
            if unmoved is not None:
                self._measured.enemy_bases[unit.side] = unmoved


def added_for(side: int, more: int, counts: tuple[int, int]) -> tuple[int, int]:
    """Both sides' counts, with more for one of them."""
    return (counts[0], counts[1] + more) if side else (counts[0] + more, counts[1])


def bases_of(units: list[Unit]) -> Floats:
    return units[0].bases if len(units) == 1 else np.concatenate([NOBODY, *[unit.bases for unit in units]])


def gap(unit: Unit, other: Unit) -> float:
    """Inches between the nearest bases, edge to edge."""
    return least_gap(unit.bases, other.bases)


def within(unit: Unit, other: Unit, inches: float) -> bool:
    return least_gap(unit.bases, other.bases) <= inches + SLACK
