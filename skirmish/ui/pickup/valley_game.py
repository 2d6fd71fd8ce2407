"""What laying a valley and choosing the table in it have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from skirmish.battlefields.generate import laid_table
from skirmish.draw.colours import SIDE_COLOURS
from skirmish.river.laying import Valley
from skirmish.river.tiles import Laid
from skirmish.river.windows import Window, windows
from skirmish.scenario.pickup import Ground
from skirmish.scenario.writing import scenario_text
from skirmish.table.layout import Layout, Region
from skirmish.ui.app import App
from skirmish.ui.bugs import rescued_work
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

    def rescue(self, own: Sequence[Laid], chosen: Window | None = None) -> str:
        """Unless one is `chosen`, the table kept is the one that holds most of the players' `own` tiles."""
        tables = windows(self.valley.laid, 4, 4)
        window = chosen or max(tables, key=lambda each: sum(tile in own for tile in each.tiles))
        return keep_table(laid_table(window, self.region, self.seed, [])[0])


def is_click_on_the_board(app: App, event: pygame.Event) -> bool:
    released = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
    return released and not app.ui.spot_at(event.pos)


def keep_table(layout: Layout) -> str:
    """A laid valley has no file of its own, so after a bug it is kept as the table of a scenario."""
    text = partial(scenario_text, layout, about="A table from a valley that was laid from tiles.")
    return rescued_work.keep_file("A table from your valley", "scenarios", "Valley", text)
