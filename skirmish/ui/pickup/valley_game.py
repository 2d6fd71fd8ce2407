"""What laying a valley and choosing the table in it have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from skirmish.draw.colours import SIDE_COLOURS
from skirmish.river.laying import Valley
from skirmish.scenario.pickup import Ground
from skirmish.table.layout import Region
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Callback


@dataclass(frozen=True)
class ValleyGame:
    valley: Valley
    seed: int
    region: Region
    names: Sequence[str]
    people: Sequence[bool]  # whether each side is played by a person
    take: Callable[[Ground], object]
    back: Callback

    def write_name(self, room: Box, side: int) -> None:
        room.text(self.names[side], 22, SIDE_COLOURS[side], "bold")
