"""Putting the program right where a real table differs. No roll follows from any of these."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np

from skirmish.battle.engine.action import AtTheTable, ChangeWords
from skirmish.battle.engine.decisions import Illegal, Question
from skirmish.battle.engine.events import Moved
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules import hiding
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.formation import check_room
from skirmish.table.layout import Point
from skirmish.table.placing import nearest_room
from skirmish.table.table import as_bases

Condition = Literal["prone", "broken", "hidden", "holding", "done", "down", "fled", "captured"]
_AT_REST: tuple[Question, ...] = ("first", "activate", "act")  # no attack is under way
_OUT: tuple[Condition, ...] = ("down", "fled", "captured")


def can_be_put_right(unit: Unit) -> bool:
    """Only one that both sides know of, so that no refusal tells a secret."""
    return unit.fighting or (unit.is_out and not unit.blind)


def _unit_named(position: Position, name: str) -> Unit:
    unit = position.units.get(name)
    if unit is None or not can_be_put_right(unit):
        raise Illegal("That unit is not on the table.")
    return unit


def _check_still_hidden(position: Position, unit: Unit) -> None:
    shown = unit.hidden and hiding.giveaway(position, unit.bases, position.enemy_bases(unit))
    require(not shown, "It could not stay hidden there. It needs cover, and no enemy at its elbow.")


def _corrected(position: Position, unit: Unit, moved: Moved | None = None) -> Plan:
    asked = position.asked

    def carry_out(state: State) -> None:
        # Only what differs is taken, since `unit` may be a marker that stands for the true one.
        before, now = vars(position.units[unit.id]), vars(unit)
        changes = {name: now[name] for name in unit.__dataclass_fields__ if now[name] != before[name]}
        state.change(unit.id, None if moved else "corrected", **changes)
        if moved:
            state.emit(moved)
        if asked.kind not in ("activate", "act"):  # those two are worked out afresh
            state.decision = asked
        if not asked.strike:
            hiding.reveal_the_exposed(state)

    return Plan(carry_out)


@dataclass(frozen=True)
class Nudge(AtTheTable):
    unit: str
    places: tuple[Point, ...]  # one for each base
    tag, title, answers = "nudge", "Nudge", (*_AT_REST, "ruling", "dive")

    def plan_at_the_table(self, position: Position) -> Plan:
        unit = _unit_named(position, self.unit)
        require(unit.fighting, "That unit is not on the table.")
        require(len(self.places) == len(unit.places), f"The unit needs {len(unit.places)} places.")
        require(all(math.isfinite(x + y) for x, y in self.places), "That place is off the table.")
        there = unit.but(places=tuple((float(x), float(y)) for x, y in self.places))
        require(there.places != unit.places, "The unit is already there.")
        check_room(position, unit, there.places)
        _check_still_hidden(position, there)
        paths = tuple(zip(unit.places, there.places, strict=True))
        return _corrected(position, there, Moved(unit.id, paths, "nudge"))


@dataclass(frozen=True)
class CorrectLosses(AtTheTable):
    unit: str
    left: int  # a group's figures, or a character's Vit
    tag, title, answers = "correct-losses", "Correct losses", _AT_REST
    changes: ClassVar = {"corrected": ChangeWords("{name} {was} put right: {condition}.", "Put right")}

    def plan_at_the_table(self, position: Position) -> Plan:
        unit = _known(position, self.unit)
        most, now = (
            (unit.profile.vit, unit.vit) if unit.is_character else (unit.size + len(unit.fallen), unit.size)
        )
        require(0 <= self.left <= most, f"It can have from 0 to {most}.")
        require(self.left != now, "It has that many already.")
        if unit.is_character:
            return _corrected(position, unit.but(vit=self.left))
        require(
            unit.status in ("fighting", "down"),
            f"It has {'fled' if unit.status == 'fled' else 'been taken'}.",
        )
        return _corrected(position, _with_figures(position, unit, self.left))


@dataclass(frozen=True)
class CorrectState(AtTheTable):
    unit: str
    condition: Condition
    holds: bool = True
    tag, title, answers = "correct-state", "Correct state", _AT_REST

    def plan_at_the_table(self, position: Position) -> Plan:
        unit = _known(position, self.unit)
        require(is_in(unit, self.condition) != self.holds, "It is so already.")
        if self.condition in _OUT and not self.holds:
            return _corrected(position, _brought_back(position, unit))
        require(unit.fighting, "That unit is not on the table.")
        if self.condition == "down":
            return _corrected(position, _with_figures(position, unit, 0))
        changed = unit.but(**self._changes(unit))
        _check_still_hidden(position, changed)
        return _corrected(position, changed)

    def _changes(self, unit: Unit) -> dict[str, Any]:
        match self.condition:
            case "fled" | "captured":
                return {"status": self.condition, "holding": ""}
            case "broken":
                return {"broken": self.holds, "routed": False, "cowering": False, "holding": ""}
            case "holding":
                weapons = unit.profile.ranged_weapons
                require(weapons and not unit.broken, "It cannot hold a shot.")
                return {"holding": weapons[0].name if self.holds else ""}
        return {self.condition: self.holds}


def is_in(unit: Unit, condition: Condition) -> bool:
    return unit.status == condition if condition in _OUT else bool(getattr(unit, condition))


def _known(position: Position, name: str) -> Unit:
    unit = _unit_named(position, name)
    require(not unit.blind, "A blind can only be moved.")
    return unit


def _brought_back(position: Position, unit: Unit) -> Unit:
    require(all(other.carrying != unit.id for other in position.units.values()), "They are being led off.")
    if unit.status == "down":
        return _with_figures(position, unit, 1)
    return unit.but(status="fighting", places=_room_near(position, unit.but(places=()), unit.places))


def _with_figures(position: Position, unit: Unit, count: int) -> Unit:
    """The last on the roster are the first to fall, and the latest to fall are the first to get up."""
    standing = list(zip(unit.figures, unit.places, strict=True))
    still_down = len(unit.fallen) - max(0, count - unit.size)
    fallen, risen = (*unit.fallen[:still_down], *standing[count:]), unit.fallen[still_down:]
    beside = _room_near(position, unit, [unit.places[0] if unit.places else at for _, at in risen])
    up = dict(sorted([*standing[:count], *zip((figure for figure, _ in risen), beside, strict=True)]))
    wet = {*unit.drowning, *(unit.figures if unit.afloat else ())}
    return unit.but(
        figures=tuple(up),
        places=tuple(up.values()),
        fallen=fallen,
        drowning=tuple(figure for figure, _ in fallen if figure in wet),
        status="fighting" if up else "down",
        holding=unit.holding if up else "",
    )


def _room_near(position: Position, unit: Unit, aims: Sequence[Point]) -> tuple[Point, ...]:
    bases, places = np.concatenate((position.other_bases(unit), unit.bases)), []
    for aim in aims:
        if (place := nearest_room(position.footing(unit), bases, aim, 8.0)) is None:
            raise Illegal("There is no room to set it down.")
        places.append(place)
        bases = np.concatenate((bases, as_bases([place], unit.radius)))
    return tuple(places)
