"""Carries a unit along its paths, stopping wherever something happens to it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from skirmish.battle.engine.events import Moved, Pace
from skirmish.battle.engine.state import State, Step
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules import held_shots, hiding
from skirmish.battle.rules.contact import meet
from skirmish.table.layout import Path
from skirmish.table.paths import length, split
from skirmish.table.placing import nearest_room
from skirmish.table.table import as_bases

Exit = Literal["safe", "through", "fled"]


def start_walk(
    state: State, unit: Unit, paths: tuple[Path, ...], pace: Pace, leaves: Exit | None = None
) -> None:
    touching = tuple(enemy.id for enemy in state.in_contact(unit))
    state.then(Walk(unit.id, unit.figures[: len(paths)], paths, pace, leaves, touching))


@dataclass(frozen=True)
class Walk(Step):
    unit: str
    figures: tuple[int, ...]
    paths: tuple[Path, ...]  # the part still to be walked
    pace: Pace
    leaves: Exit | None
    touching: tuple[str, ...]  # enemies that it began in contact with
    passed: tuple[str, ...] = ()  # holders that have had their chance
    # Hidden enemies are shown when the mover stops, so that none is set down in its way.
    glimpsed: tuple[hiding.Glimpse, ...] = ()
    tag: Literal["walk"] = "walk"

    def run(self, state: State) -> None:
        unit, walk = state.units[self.unit], self
        if self.passed:
            left = {f: path for f, path in zip(self.figures, self.paths, strict=True) if f in unit.figures}
            walk = replace(self, figures=tuple(left), paths=tuple(left.values()))
        if not unit.fighting:
            hiding.reveal_the_exposed(state, self.glimpsed)
        elif unit.prone or (unit.broken and self.pace != "flight"):
            _make_room(state, unit)
            walk._stop(state, self.glimpsed)
        elif unit.hidden and (exposed := hiding.exposed_on_the_way(state, unit, walk.paths)):
            rest = walk._advance(state, exposed[0])
            hiding.reveal(state, unit.id, exposed[1])
            if unit.blind:
                hiding.reveal_the_exposed(state, rest.glimpsed)
            else:
                state.then(rest)
        elif chance := held_shots.first_chance(state, unit, walk.paths, self.passed):
            share, holder = chance
            rest = walk._advance(state, share)
            offer = held_shots.OfferHeldShot(holder, unit.id)
            state.then(offer, replace(rest, passed=(*self.passed, holder)))
        else:
            glimpsed = walk._along(state, walk.paths)
            if self.leaves:
                state.change(unit.id, self.leaves, status=self.leaves)
            walk._stop(state, glimpsed)

    def _advance(self, state: State, share: float) -> "Walk":
        """Moves along a fraction of the paths, and returns the rest of the walk."""
        walked, rest = zip(*(split(path, share) for path in self.paths), strict=True)
        return replace(self, paths=rest, glimpsed=self._along(state, walked))

    def _along(self, state: State, paths: tuple[Path, ...]) -> tuple[hiding.Glimpse, ...]:
        """Moves the unit along the paths, and returns every hidden enemy glimpsed so far."""
        glimpsed = hiding.glimpsed_on_the_way(state, state.units[self.unit], paths)
        if any(map(length, paths)):
            state.change(self.unit, places=tuple([path[-1] for path in paths]), moved=True)
            state.emit(Moved(self.unit, paths, self.pace))
        return (*self.glimpsed, *glimpsed)

    def _stop(self, state: State, glimpsed: tuple[hiding.Glimpse, ...]) -> None:
        unit = state.units[self.unit]
        if state.turn.free_of:
            touching = [enemy.id for enemy in state.in_contact(unit)]
            state.note(free_of=tuple(enemy for enemy in state.turn.free_of if enemy in touching))
        hiding.reveal_the_exposed(state, glimpsed)
        if unit.fighting and not unit.blind:
            meet(state, unit, self.touching)


def _make_room(state: State, unit: Unit) -> None:
    """A unit that is stopped while passing through friends steps aside."""
    footing, bases, layout = state.footing(unit), state.other_bases(unit), state.terms.layout
    places, reaches = [], (2.0, 8.0, layout.width + layout.depth)
    for place in unit.places:
        rooms = (nearest_room(footing, bases, place, reach) for reach in reaches)
        places.append(next(filter(None, rooms), place))
        bases = np.concatenate((bases, as_bases(places[-1:], unit.radius)))
    if tuple(places) != unit.places:
        state.change(unit.id, places=tuple(places))
        state.emit(Moved(unit.id, tuple(zip(unit.places, places, strict=True)), "settle"))
