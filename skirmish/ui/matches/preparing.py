"""The slow work before a battle is shown, which is done off the window's thread."""

import gc
from functools import cache

from skirmish.draw.camera import OVERHEAD, TILTED
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Layout


def prepare_table(layout: Layout, tilted: bool) -> TableArt:
    art = TableArt(layout).prepare(TILTED if tilted else OVERHEAD)
    _load_everything()
    return art


@cache
def _load_everything() -> None:
    from skirmish.ai.warming import warm_up
    from skirmish.draw.figures.looks import Look
    from skirmish.draw.figures.miniatures import miniature

    warm_up()
    miniature(Look("askari", "musket"), 0, (20, 20))
    # The libraries hold so many objects that a full collection would stop the window for several frames.
    gc.freeze()
