"""What the battle screen may ask of whoever holds the true battle. It never holds that itself."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from skirmish.battle.engine.seat import Seat
from skirmish.battle.engine.units import Roster
from skirmish.dice.streams import Stream
from skirmish.play.standing_orders import Standing
from skirmish.reports.epilogue import Epilogue
from skirmish.ui.kit.widgets import Callback


class Host(Protocol):
    trouble: str  # why the last autosave failed
    is_distant: bool  # the battle is held, saved and played for the computer by a host across a line

    @property
    def sides(self) -> Sequence[int]:
        """Those whose seats it can give. With no person playing, the screen shows the first."""

    @property
    def owners(self) -> Sequence[int]:
        """Those of the people at this screen, even while the computer plays for them."""

    @property
    def standing(self) -> Mapping[int, dict[str, Standing]]:
        """Each of those sides' standing orders, which it saves."""

    def seat(self, side: int) -> Seat: ...

    def is_human(self, side: int) -> bool: ...

    def set_player(self, side: int, level: str) -> None: ...

    def let_computer_play(self) -> None: ...

    def chance_for_suggestions(self) -> Stream:
        """It tells nothing of the dice."""

    @property
    def has_secrets(self) -> bool:
        """Whether two people at this screen have any from each other."""

    def disclosure(self) -> tuple[int, list[Roster]] | None:
        """The seed and every unit, once the battle is over."""

    def epilogue(self) -> Epilogue:
        """Only once the battle is over."""

    def save(self) -> None: ...

    def save_to(self, path: Path) -> None: ...

    def rescue(self) -> str: ...


class Exits(NamedTuple):
    """Where the screen can send the player."""

    leave: Callback
    leave_label: str
    ended: Callable[[], str]  # is told when the battle is over, and gives a line for the result sheet
    rules: Callable[[str], object]  # opens the rulebook at the rule for a modifier, or with "" at its start
    replay: Callback
    report: Callback
