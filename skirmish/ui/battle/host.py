"""The battle screen's interface to the owner of the true battle, which the screen never holds."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.seat import Seat
from skirmish.battle.engine.units import Roster
from skirmish.dice.streams import Stream
from skirmish.play.standing_orders import Standing
from skirmish.reports.epilogue import Epilogue
from skirmish.ui.kit.widgets import Callback


class Host(Protocol):
    trouble: str  # why the last autosave failed
    is_remote: bool  # a remote host holds and saves the battle, and runs the computer's side

    @property
    def sides(self) -> Sequence[int]:
        """The sides whose seats are available. With no person playing, the screen shows the first."""

    @property
    def owners(self) -> Sequence[int]:
        """The sides of the people at this screen, even while the computer plays for them."""

    @property
    def standing(self) -> Mapping[int, dict[str, Standing]]:
        """Each owner's standing orders, which the host saves."""

    def seat(self, side: int) -> Seat: ...

    def is_human(self, side: int) -> bool: ...

    def shows_temperament(self, side: int) -> bool:
        """Whether the side is known to be played by a level of the computer that heeds its temperament."""

    def set_player(self, side: int, level: str) -> None: ...

    def let_computer_play(self) -> None: ...

    def chance_for_suggestions(self) -> Stream:
        """A random stream for suggestions, which reveals nothing about the dice."""

    @property
    def has_secrets(self) -> bool:
        """Whether two people at this screen have secrets from each other."""

    def disclosure(self) -> tuple[int, list[Roster]] | None:
        """The seed and every unit, once the battle is over."""

    def epilogue(self) -> Epilogue:
        """Available only once the battle is over."""

    def save(self) -> None: ...

    def save_to(self, path: Path) -> None: ...

    def rescue(self) -> str: ...


class RealTableHost(Host, Protocol):
    carried_out: dict[str, int]  # how far the people at the table have got, which the host saves

    @property
    def onlooker(self) -> Seat:
        """A seat that knows only what both sides know."""

    def note_a_card_done(self) -> None: ...

    def umpire(self, action: Action) -> None:
        """Submits what the people say of the table, whichever side is to decide. It may be `Illegal`."""


class Exits(NamedTuple):
    """Where the screen can send the player."""

    leave: Callback
    leave_label: str
    ended: Callable[[], str]  # called when the battle ends; returns a line for the result sheet
    rules: Callable[[str], object]  # opens the rulebook at the rule for a modifier, or with "" at its start
    replay: Callback
    report: Callback
    again: Callback | None = None  # fights it afresh, unless its outcome has to stand
