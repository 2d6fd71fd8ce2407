"""The slow work before a battle is shown, which is done off the window's thread."""

import gc
from functools import cache
from typing import TYPE_CHECKING

from skirmish.draw.camera import OVERHEAD, TILTED
from skirmish.draw.terrain.table_art import TableArt
from skirmish.rules.files import standard_rules
from skirmish.ui.settings import Settings
from skirmish.ui.sound.ambience import ambient_loop

if TYPE_CHECKING:
    from skirmish.battle.engine.terms import Terms


def prepare_table(terms: "Terms", settings: Settings) -> TableArt:
    layout = terms.layout
    art = TableArt(layout).prepare(TILTED if settings.tilted and not terms.real_table else OVERHEAD)
    if not settings.muted:
        ambient_loop(layout.region)
    _load_everything()
    gc.collect()  # frees the last battle's pictures, which are large but too few to prompt it
    return art


@cache
def _load_everything() -> None:
    from skirmish.ai.warming import warm_up
    from skirmish.battle.records.saves import Recorder
    from skirmish.draw.figures.looks import Look
    from skirmish.draw.figures.miniatures import miniature
    from skirmish.scenario.building import load_scenario
    from skirmish.scenario.file import shipped_scenarios

    warm_up()
    Recorder(load_scenario(shipped_scenarios()["mirror"], standard_rules()).begin(0)).text()  # as a save does
    miniature(Look("askari", "musket"), 0, (20, 20))
    # The libraries hold so many objects that a full collection would stop the window for several frames.
    gc.freeze()
