"""Units on a table: all that a rule needs to judge an action."""

from dataclasses import dataclass, replace

import numpy as np

from skirmish.battle.terms import Terms
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats
from skirmish.table.placing import least_gap
from skirmish.table.table import NOBODY, SLACK, UNSEEN, Footing, Table


@dataclass(frozen=True)
class Activation:
    unit: str
    ap: float
    moved_ap: float = 0.0
    attacks: int = 0
    attacked: bool = False  # as often as it may
    rooted: bool = False  # by Concentrated Fire
    tried_to_break_away: bool = False
    free_of: tuple[str, ...] = ()  # enemies that it has broken away from
    spotted_at: tuple[str, ...] = ()  # the target of each try


class Position:
    def __init__(self, terms: Terms, table: Table, units: dict[str, Unit]) -> None:
        self.terms = terms
        self.rules = terms.rules
        self.table = table
        self.units = units
        self.round = 0  # while the sides deploy
        self.earned = (0, 0)  # points from objectives
        self.luck_spent = (0, 0)
        self.activation: Activation | None = None
        self._on_table: dict[int, list[Unit]] = {}
        self._bases: dict[int, Floats] = {}

    @property
    def turn(self) -> Activation:
        assert self.activation is not None
        return self.activation

    @property
    def acting(self) -> Unit:
        return self.units[self.turn.unit]

    def on_table(self, side: int) -> list[Unit]:
        if side not in self._on_table:
            self._on_table[side] = [u for u in self.units.values() if u.roster.side == side and u.on_table]
        return self._on_table[side]

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.on_table(1 - unit.side)

    def friends(self, unit: Unit) -> list[Unit]:
        return [other for other in self.on_table(unit.side) if other.id != unit.id]

    def leader(self, side: int) -> Unit | None:
        return next((unit for unit in self.on_table(side) if unit.roster.leader), None)

    def luck_left(self, side: int) -> int:
        return self.terms.sides[side].luck - self.luck_spent[side]

    def enemy_bases(self, unit: Unit) -> Floats:
        side = unit.side
        if side not in self._bases:
            self._bases[side] = np.concatenate([NOBODY, *(enemy.bases for enemy in self.enemies(unit))])
        return self._bases[side]

    def other_bases(self, unit: Unit) -> Floats:
        return np.concatenate([self.enemy_bases(unit), *(friend.bases for friend in self.friends(unit))])

    def footing(self, unit: Unit) -> Footing:
        if unit.blind:  # every marker moves alike, or its pace would give it away
            return self.table.footing(unit.radius)
        soft = self.rules.traits.jungle_craft_ap if unit.has("jungle-craft") else None
        return self.table.footing(unit.radius, unit.afloat, unit.has("amphibious"), soft)

    def sees(self, unit: Unit, other: Unit) -> bool:
        return bool(self.table.sight_lines(unit.bases, other.bases).max() > UNSEEN)

    def in_contact(self, unit: Unit) -> list[Unit]:
        """The enemies that a unit is engaged with."""
        contact = self.rules.bases.contact
        if least_gap(unit.bases, self.enemy_bases(unit)) > contact + SLACK:
            return []
        return [e for e in self.enemies(unit) if not (e.captive or unit.captive) and within(unit, e, contact)]

    def supposing(self, unit: Unit, was: str = "") -> "Position":
        """A copy with one unit changed. `was` is its old id, if that changes."""
        other = Position(self.terms, self.table, dict(self.units))
        other.round, other.earned, other.activation = self.round, self.earned, self.activation
        other._replace(unit, was)
        return other

    def _replace(self, unit: Unit, was: str = "") -> None:
        if was and was != unit.id:
            del self.units[was]
            if self.activation is not None and self.activation.unit == was:
                self.activation = replace(self.activation, unit=unit.id)
        self.units[unit.id] = unit
        self._on_table, self._bases = {}, {}


def gap(unit: Unit, other: Unit) -> float:
    """Inches between the nearest bases, edge to edge."""
    return least_gap(unit.bases, other.bases)


def within(unit: Unit, other: Unit, inches: float) -> bool:
    return gap(unit, other) <= inches + SLACK
