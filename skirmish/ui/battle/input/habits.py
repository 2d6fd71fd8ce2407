"""Whose remembered answers a seat uses.

The settings belong to whoever plays alone. Where people share the screen we cannot tell which of them that
is, so each seat starts with no answers and keeps its own with the battle.
"""

from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

from skirmish.ui.battle.host import Host
from skirmish.ui.settings import Habits, Settings


@runtime_checkable
class _AtOneScreen(Protocol):
    habits: list[dict[str, Any]]  # by side, as they are saved; empty unless people share the screen


class _SeatHabits(Habits):
    def __init__(self, saved: dict[str, Any], save: Callable[[], None]) -> None:
        super().__init__(**saved)
        self._saved, self._save = saved, save

    def change(self, name: str, value: object) -> None:
        super().change(name, value)
        self._saved[name] = value
        self._save()


def habits_at(host: Host, side: int, settings: Settings) -> Habits:
    shared = isinstance(host, _AtOneScreen) and host.habits
    return _SeatHabits(shared[side], host.save) if shared else settings
