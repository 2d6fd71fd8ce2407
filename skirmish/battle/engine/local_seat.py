"""A seat at a battle that runs in this process."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.decisions import NO_UNDO
from skirmish.battle.engine.events import Changed, Entry
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.views import View, entry_seen_by, unit_seen_by
from skirmish.battle.rules.checks import require


class LocalSeat:
    waiting = False

    def __init__(
        self, battle: Battle, side: int, changing: Callable[[], AbstractContextManager[object]] = nullcontext
    ) -> None:
        """Each change is made within `changing`, so that its owner can save the battle."""
        self._battle, self.side, self._changing = battle, side, changing
        seen = (unit_seen_by(unit, side, battle.terms.rules) for unit in battle.opening)
        self.opening = tuple(filter(None, seen))
        self._read: list[tuple[Entry, int]] = []  # each log entry, with the count of visible ones before it
        self._seen: list[Entry] = []

    def view(self) -> View:
        return self._battle.view(self.side)

    def entries_since(self, count: int) -> Sequence[Entry]:
        log, read = self._battle.log or [], self._read
        while read and (len(read) > len(log) or read[-1][0] is not log[len(read) - 1]):  # it was undone
            del self._seen[read.pop()[1] :]
        for entry in log[len(read) :]:
            read.append((entry, len(self._seen)))
            if seen := entry_seen_by(entry, self.side, self._battle.terms.rules):
                self._seen.append(seen)
        return self._seen[count:]

    def submit(self, action: Action, final: bool = False) -> None:
        judge(self.view(), action)  # refuses an action out of turn
        with self._changing():
            self._battle.apply(action)
            if final:
                self._battle.forget_undo()

    @property
    def can_undo(self) -> bool:
        may = self.view().decision is not None or self._battle.terms.real_table is not None
        return self._battle.can_undo and may

    def undo(self) -> None:
        require(self.can_undo, NO_UNDO)
        with self._changing():
            self._battle.undo()

    def take_back(self) -> None:
        self.undo()
        for leading in ("stretched", "activated"):  # these only lead up to an action
            last = [entry.event for entry in self.entries_since(0)[-1:]]
            if self.can_undo and any(isinstance(e, Changed) and e.change == leading for e in last):
                self.undo()
