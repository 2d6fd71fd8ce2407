"""The exact chance of each number of wounds from an attack, remembered by the facts that decide it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np

from skirmish.army.profiles import Weapon
from skirmish.battle.forecast import forecast_strike
from skirmish.battle.position import Position
from skirmish.battle.rules.traits import at_close_range, circumstances
from skirmish.battle.strikes import Special, Strike
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats
from skirmish.table.table import Cover

# Wounds are worked out as if a group were this large, so that one sum serves it at every size.
CROWD = tuple(range(30))
_T = TypeVar("_T")


class Memory:
    """Keys hold identities, which hash far faster than contents. `kept` stay alive, so none is reused."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.known: dict[tuple[Any, ...], tuple[Any, object]] = {}

    def __call__(self, key: tuple[Any, ...], work_out: Callable[[], _T], *kept: object) -> _T:
        found = self.known.get(key)
        if found is None:
            if len(self.known) > self._most:
                self.known = {}
            found = self.known[key] = (work_out(), kept)
        return cast(_T, found[0])


remembered = Memory(10_000)


def of_strike(position: Position, strike: Strike, dives: bool = False) -> Floats:
    unit, target = position.units[strike.attacker], position.units[strike.target]
    close = at_close_range(position.rules, strike)
    how = (strike.mode, strike.weapon.name, strike.special, len(strike.figures), strike.cover, close)

    def work_out() -> Floats:
        wounds = forecast_strike(_unhurt(position, target), replace(strike, exposed=CROWD), dives).wounds
        assert wounds is not None
        return wounds

    key = (how, strike.friends, strike.from_hiding, strike.dived, dives, _facts(position, unit, target))
    return remembered(key, work_out, position.rules, unit.profile, target.profile)


def of_shots(position: Position, unit: Unit, target: Unit, weapon: Weapon, special: Special | None) -> Floats:
    """By the target's cover, then by range (long, close), then by wounds."""

    def work_out() -> Floats:
        shot = Strike(
            "shot", unit.id, target.id, weapon, unit.figures, CROWD, special, from_hiding=unit.hidden
        )
        whole = _unhurt(position, target)
        return np.array(
            [
                [
                    forecast_strike(whole, replace(shot, inches=inches, cover=cover)).wounds
                    for inches in (weapon.range or 0.0, 0.0)
                ]
                for cover in Cover
            ]
        )

    key = (weapon.name, special, len(unit.figures), unit.hidden, _facts(position, unit, target))
    return remembered(key, work_out, position.rules, unit.profile, target.profile)


def of_blow(position: Position, unit: Unit, target: Unit, weapon: Weapon, charging: bool) -> Floats:
    """With most of a group taking part, as is usual."""
    count = min(len(unit.figures), 1 + len(unit.figures) * 3 // 4)

    def work_out() -> Floats:
        figures, hidden = unit.figures[:count], unit.hidden
        blow = Strike("charge" if charging else "fight", unit.id, target.id, weapon, figures, CROWD)
        return of_strike(position, replace(blow, from_hiding=hidden))

    key = (charging, weapon.name, count, unit.hidden, _facts(position, unit, target))
    return remembered(key, work_out, position.rules, unit.profile, target.profile)


def _unhurt(position: Position, target: Unit) -> Position:
    """So that one sum serves a character at any Vit, unless its wounds could change its dice."""
    profile = target.profile
    same = profile.dice_traits or target.vit == profile.vit
    return position if same else position.supposing(target.but(vit=profile.vit))


def _facts(position: Position, unit: Unit, target: Unit) -> tuple[Any, ...]:
    ours, theirs = unit.profile, target.profile
    return (
        id(position.rules),
        id(ours),
        id(theirs),
        ours.traits and (circumstances(position, unit), unit.vit < ours.vit),
        theirs.dice_traits and (circumstances(position, target), target.vit),
        unit.prone,
        target.prone,
        target.afloat,
    )
