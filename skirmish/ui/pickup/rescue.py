"""A laid valley has no file of its own, so after a bug it is kept as the table of a scenario."""

from collections.abc import Sequence

from skirmish.battlefields.generate import laid_table
from skirmish.river.tiles import Laid
from skirmish.river.windows import Window, windows
from skirmish.scenario.writing import scenario_text
from skirmish.table.layout import Layout, Region
from skirmish.ui.bugs import rescued_work


def keep_table(layout: Layout) -> str:
    about = "A table from a valley that was laid from tiles."
    return rescued_work.keep_file(
        "A table from your valley", "scenarios", "Valley", lambda name: scenario_text(layout, name, about)
    )


def keep_valley(
    tiles: Sequence[Laid], own: Sequence[Laid], region: Region, seed: int, chosen: Window | None = None
) -> str:
    """Unless one is `chosen`, the table is the one that holds most of the players' `own` tiles."""
    window = chosen or max(windows(tiles, 4, 4), key=lambda each: sum(tile in own for tile in each.tiles))
    return keep_table(laid_table(window, region, seed, [])[0])
