"""A broken unit that fails to rally runs, in a body and away from the enemy."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from skirmish.battle.engine.position import Position, gap
from skirmish.battle.engine.proposals import Paths, cut_short
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.walking import start_walk
from skirmish.table.kernels import Floats
from skirmish.table.layout import EDGES, Edge, Path
from skirmish.table.paths import middle, places_along
from skirmish.table.placing import distances, nearest_of, rings_around
from skirmish.table.routes import Reach, find_paths, paths_to_edge
from skirmish.table.table import NOBODY, SLACK, as_array

_FEARED = 12.0  # inches within which an enemy is feared, unless its shots carry further
_LEEWAY = 0.5  # inches by which a run may pass nearer to an enemy, on its way past
_MOMENTS = np.linspace(0, 1, 6)[1:]
_TRIES, _APART = 4, 3.0  # places to run to, and the inches between them
_Run = tuple[Paths, bool]  # and whether it leaves the table


def run_away(state: State) -> None:
    unit = state.acting
    ap = max(0.0, state.turn.ap - unit.prone * state.rules.movement.stand_up)
    run = _Flight(state, unit, ap).best_run()
    if run is None:
        state.change(unit.id, "cowered", cowering=True)
        if any(not enemy.broken for enemy in state.in_contact(unit)):
            state.change(unit.id, "captured", status="captured")
        return
    if unit.prone:
        state.change(unit.id, "stood", prone=False)
    unit = state.change(unit.id, "ran", cowering=False)  # logged now, since a held shot may stop the run
    paths, leaves = run
    if paths:
        start_walk(state, unit, paths, "flight", "fled" if leaves else None)


class _Flight:
    def __init__(self, position: Position, unit: Unit, ap: float) -> None:
        self.position, self.unit, self.ap = position, unit, ap
        self.footing, self.blocking = position.footing(unit), _in_the_way(position, unit)
        # Every marker is feared alike, or a flight would give its contents away.
        self.feared = [
            (enemy, _FEARED if enemy.blind else max(_FEARED, enemy.profile.longest_range))
            for enemy in position.enemies(unit)
            if enemy.blind or (enemy.is_armed and not (enemy.broken or enemy.captive))
        ]
        self.figures = np.concatenate([NOBODY, *(enemy.bases for enemy, _ in self.feared)])
        limits = [inches for enemy, inches in self.feared for _ in enemy.places]
        self.kept = np.minimum(limits, distances(as_array([middle(unit.places)]), self.figures)[0])

    def best_run(self) -> _Run | None:
        """The first run that goes no nearer to the enemy, or else the least bad. None if it is trapped."""
        own = self.position.terms.sides[self.unit.side].edge
        home = self._ways_to([own])
        others: list[list[Path]] = []

        def runs() -> Iterator[_Run]:
            yield from map(self._along, home)
            yield from self._away()
            others.extend(self._ways_to([edge for edge in EDGES if edge != own]))
            yield from map(self._along, others)

        risky = []
        for run in runs():
            if run[0]:
                if not (nearer := self._nearer(run[0])):
                    return run
                risky.append((nearer, run))
        return min(risky, default=(0.0, ((), False)))[1] if home or others else None

    def _ways_to(self, edges: Sequence[Edge]) -> list[list[Path]]:
        layout, places = self.position.terms.layout, self.unit.places
        ways = (paths_to_edge(self.footing, layout, self.blocking, places, edge) for edge in edges)
        return sorted(filter(None, ways), key=lambda way: max(self.footing.costs(way)))

    def _along(self, way: Sequence[Path], leaves: bool = True) -> _Run:
        if leaves and max(self.footing.costs(way)) <= self.ap + SLACK:
            return tuple(way), True
        return cut_short(self.position, self.unit, way, self.ap, self.blocking) or (), False

    def _away(self) -> Iterator[_Run]:
        """Runs that stay on the table, where the unit may yet rally."""
        unit, centre = self.unit, as_array([middle(self.unit.places)])
        if not any(gap(unit, enemy) < inches for enemy, inches in self.feared):
            return
        start = unit.places[int(nearest_of(unit.bases, centre).argmin())]
        reach = Reach(self.footing, [start], self.blocking, self.ap, outward=True)
        spots = reach.nodes(self.ap / 2, self.ap)
        nearer = [self._approach(centre + (spots - centre) * share) for share in _MOMENTS]
        ranks = 4 * np.max(nearer, axis=0) - nearest_of(spots, self.figures)
        for _ in range(_TRIES):
            if not (ranks < math.inf).any():
                return
            aim = spots[int(ranks.argmin())]
            ranks[nearest_of(spots, aim[None]) < _APART] = math.inf
            in_step = [(x, y) for x, y in (unit.bases[:, :2] + aim - start).tolist()]
            ends = [
                end if self.footing.has_room(end, self.blocking) else (aim.item(0), aim.item(1))
                for end in in_step
            ]
            if way := find_paths(self.footing, self.blocking, unit.places, ends):
                yield self._along(way, leaves=False)

    def _approach(self, places: Floats) -> Floats:
        """For each place of the unit's middle, the most inches by which it has neared a feared figure."""
        nearer: Floats = (self.kept - _LEEWAY - distances(places, self.figures)).max(axis=1, initial=0.0)
        return nearer

    def _nearer(self, paths: Paths) -> float:
        """The inches by which a run nears the enemy, on the way or at its end."""
        track = as_array([middle(places) for places in places_along(paths, _MOMENTS).tolist()])
        then = self.unit.but(places=tuple(path[-1] for path in paths))
        closed = (min(inches, gap(self.unit, e)) - gap(then, e) - SLACK for e, inches in self.feared)
        return max([self._approach(track).max().item(), *closed])


def _in_the_way(position: Position, unit: Unit) -> Floats:
    """The enemy's bases. A figure that they box in struggles free, if any of its group is not boxed in."""
    footing, enemies = position.footing(unit), position.enemy_bases(unit)
    step = 3 * unit.radius
    boxed = [
        place
        for place in unit.places
        if footing.costs_from(place, rings_around([place], [step]), enemies)[0].min() == math.inf
    ]
    if len(boxed) == len(unit.places):
        return enemies
    clear: Floats = enemies[nearest_of(enemies, as_array(boxed)) - enemies[:, 2] > step]
    return clear
