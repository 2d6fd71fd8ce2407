"""All that a player has, whether a person, one of the computer's levels or a program."""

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
        """The units that it knew of before the first entry."""

    def view(self) -> View:
        """The same object until something changes."""

    def entries_since(self, count: int) -> Sequence[Entry]:
        """Those that it may see, as it may see them. It cannot even count the others."""

    def submit(self, action: Action, final: bool = False) -> None:
        """Raises `Illegal` and changes nothing, if it may not. A `final` action cannot be undone."""

    @property
    def can_undo(self) -> bool: ...

    def take_back(self) -> None:
        """The last action, and with a unit's first its activation, since those were one click."""

    @property
    def waiting(self) -> bool:
        """Whether what was submitted has yet to show in the view, as with a battle on another computer."""
