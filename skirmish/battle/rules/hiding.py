"""The ways that a hidden unit is revealed, other than spotting."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from skirmish.army.profiles import Weapon
from skirmish.battle.engine.events import Giveaway, Revealed
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.blinds import set_down
from skirmish.rules.ruleset import Rules
from skirmish.table.kernels import Floats
from skirmish.table.layout import Path
from skirmish.table.paths import length, places_along
from skirmish.table.placing import distances
from skirmish.table.table import SLACK

Glimpse = tuple[str, Giveaway]
_Flags = NDArray[np.bool_]
_STRIDE = 0.1  # inches between the points of a path at which a hider is looked for


def reveal(state: State, name: str, why: Giveaway) -> None:
    unit = state.units[name]
    if unit.roster.decoy:
        state.change(name, status="absent")
        state.emit(Revealed(name, why, name, decoy=True))
    elif unit.blind:
        shown = state.put(set_down(state, unit).but(hidden=False), was=name)
        state.emit(Revealed(shown.id, why, name))
    elif unit.hidden:
        state.change(name, hidden=False)
        state.emit(Revealed(name, why))


def is_silent(rules: Rules, weapon: Weapon) -> bool:
    return rules.hiding.silent == "bows" and weapon.look == "bow"


def stay_hidden(state: State, name: str) -> None:
    """After a silent shot, a marker is replaced by its figures, which stay hidden if they have cover."""
    if (unit := state.units[name]).blind:
        shown = state.put(set_down(state, unit), was=name)
        state.emit(Revealed(shown.id, "loosed", name))
    reveal_the_exposed(state)


def reveal_the_exposed(state: State, glimpsed: Iterable[Glimpse] = ()) -> None:
    """Reveals exposed units until none is left, since figures that are set down may see others."""
    for name, why in glimpsed:
        if name in state.units and state.units[name].fighting:
            reveal(state, name, why)
    while found := next(_exposed(state), None):
        reveal(state, *found)


def exposed_on_the_way(
    position: Position, unit: Unit, paths: Sequence[Path]
) -> tuple[float, Giveaway] | None:
    """The fraction of the move at which a hidden mover is revealed, and why. None if it stays hidden."""
    shares, bases = _strides(unit, paths)
    near, seen = _exposure(position, bases, position.enemy_bases(unit))
    if not np.count_nonzero(near | seen):
        return None
    first = int((near | seen).argmax())
    return float(shares[first // len(paths)]), "near" if near[first] else "seen"


def glimpsed_on_the_way(position: Position, unit: Unit, paths: Sequence[Path]) -> list[Glimpse]:
    """The hidden enemies that a mover passes near, or sees outside cover."""
    hiders = [enemy for enemy in position.enemies(unit) if enemy.hidden]
    if not hiders:
        return []
    _, bases = _strides(unit, paths)
    return [(hider.id, why) for hider in hiders if (why := giveaway(position, hider.bases, bases))]


def _exposed(position: Position) -> Iterator[Glimpse]:
    for unit in position.units.values():
        is_hiding = unit.hidden and unit.fighting
        if is_hiding and (why := giveaway(position, unit.bases, position.enemy_bases(unit))):
            yield unit.id, why


def giveaway(position: Position, hiders: Floats, watchers: Floats) -> Giveaway | None:
    near, seen = _exposure(position, hiders, watchers)
    return "near" if np.count_nonzero(near) else "seen" if np.count_nonzero(seen) else None


def _exposure(position: Position, hiders: Floats, watchers: Floats) -> tuple[_Flags, _Flags]:
    gaps = distances(hiders, watchers) - hiders[:, 2:] - watchers[:, 2]

    def in_sight(which: _Flags) -> _Flags:
        return position.table.seen_by_any(hiders.compress(which, 0), watchers)

    return exposure(position.rules, gaps, position.table.covers_at(hiders), in_sight)


def exposure(
    rules: Rules, gaps: Floats, covers: NDArray[np.int8], in_sight: Callable[[_Flags], _Flags]
) -> tuple[_Flags, _Flags]:
    """For each hider: whether a watcher is too near it, and whether one sees it outside cover.

    `gaps` has a column for each watcher. `in_sight` says which of some hiders any watcher sees.
    """
    seen = covers == 0
    if np.count_nonzero(seen):
        seen[seen] = in_sight(seen)
    return np.asarray((gaps <= rules.hiding.reveal_within + SLACK).any(axis=1)), seen


def _strides(unit: Unit, paths: Sequence[Path]) -> tuple[Floats, Floats]:
    shares = np.linspace(0, 1, math.ceil(max(map(length, paths)) / _STRIDE) + 1)
    places = places_along(paths, shares).reshape(-1, 2)
    return shares, np.column_stack((places, np.full(len(places), unit.radius)))
