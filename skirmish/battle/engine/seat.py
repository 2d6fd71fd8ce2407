"""The interface through which a person, the computer or a program plays one side."""

from collections.abc import Sequence
from typing import Protocol

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View


class Seat(Protocol):
    @property
    def side(self) -> int: ...

    @property
    def opening(self) -> Sequence[Unit]:
        """The units that this side knew of at the start of the log."""

    def view(self) -> View:
        """The side's view. Returns the same object until the battle changes."""

    def entries_since(self, count: int) -> Sequence[Entry]:
        """The visible log entries after the first `count`. Hidden entries are not counted."""

    def submit(self, action: Action, final: bool = False) -> None:
        """Applies an action, or raises `Illegal` and changes nothing. A `final` action cannot be undone."""

    @property
    def can_undo(self) -> bool: ...

    def take_back(self) -> None:
        """Undoes the last action. Undoing a unit's first action also undoes its activation."""

    @property
    def waiting(self) -> bool:
        """Whether what was submitted has yet to show in the view, as with a battle on another computer."""
