"""Watches a battle for the marks of a lost player: idle rounds, and moves to and fro."""

import math
from collections.abc import Callable

import shapely

from benchmarks.cohesion import Cohesion
from benchmarks.follies import Follies
from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.usage import Usage
from skirmish.battle.rules.spoils import lying_loads
from skirmish.table.layout import Point
from skirmish.table.paths import middle

_NEARER = 1.0  # inches
_A_REAL_MOVE = 2.0


class Conduct:
    """In an idle round nobody attacks or spots, and no unit gets an inch nearer a goal than it ever was."""

    def __init__(self, battle: Battle) -> None:
        self._state, self._busy, self._idle = battle.state, True, 0
        self._nearest: dict[tuple[str, str], float] = {}
        self._steps: dict[str, tuple[Point, Point]] = {}  # each unit's last activation, if it only moved
        self._start: Point | None = None
        self.most_idle = self.moves = self.to_and_fro = 0

    def note(self, entries: list[e.Entry]) -> None:
        for entry in entries:
            event = entry.event
            if isinstance(event, e.RoundBegan | e.Ended):
                self._end_round()
            elif isinstance(event, e.Attacked) or (
                isinstance(event, e.Rolled) and event.purpose in ("spot", "soliloquy")
            ):
                self._busy, self._start = True, None
            elif isinstance(event, e.Changed):
                self._busy |= event.change in ("through", "seized", "freed")
                unit = next((u for u in entry.changed if u.id == event.unit), None)
                if unit and unit.places and event.change == "activated":
                    self._start = None if unit.broken else middle(unit.places)
                elif unit and unit.places and event.change == "done":
                    self._end_activation(unit)

    def _end_activation(self, unit: Unit) -> None:
        start, end, before = self._start, middle(unit.places), self._steps.pop(unit.id, None)
        if start and math.dist(start, end) >= _A_REAL_MOVE:
            self.moves += 1
            self.to_and_fro += bool(before and math.dist(before[0], end) < math.dist(*before) / 4)
            self._steps[unit.id] = (start, end)

    def _end_round(self) -> None:
        for unit in [*self._state.on_table(0), *self._state.on_table(1)]:
            for aim, inches in self._aims(unit).items():
                if inches <= self._nearest.setdefault((unit.id, aim), inches) - _NEARER:
                    self._nearest[unit.id, aim], self._busy = inches, True
        self._idle, self._busy = 0 if self._busy else self._idle + 1, False
        self.most_idle = max(self.most_idle, self._idle)

    def _aims(self, unit: Unit) -> dict[str, float]:
        state, here = self._state, middle(unit.places)
        goal, aims = state.terms.sides[unit.side].goal, {}
        if goal.edge:
            aims["edge"] = math.dist(here, state.terms.layout.beside(goal.edge, here))
        elif goal.area:
            aims["area"] = shapely.Polygon(goal.area).distance(shapely.Point(here))
        else:
            aims["enemy"] = min((gap(unit, enemy) for enemy in state.enemies(unit)), default=0.0)
        places = [flag.at for flag in state.terms.flags if goal.kind == "hold"]
        places += [at for _, at in lying_loads(state) if goal.kind == "raid"]
        places += [friend.places[0] for friend in state.friends(unit) if friend.captive]
        return aims | ({"place": min(math.dist(here, place) for place in places)} if places else {})


def watching(usage: Usage, *watchers: Conduct | Follies | Cohesion) -> Callable[[Action, list[Entry]], None]:
    def watch(action: Action, news: list[Entry]) -> None:
        usage.note(action, news)
        for watcher in watchers:
            watcher.note(news)

    return watch
