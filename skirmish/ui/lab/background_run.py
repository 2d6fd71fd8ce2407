"""One of the lab's jobs, run in the background."""

import os
from collections.abc import Callable

import pygame

from skirmish.draw.colours import INK, IVORY, MOSS
from skirmish.lab import jobs
from skirmish.lab.running.battle_runner import Progress, Settings
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.waiting import in_background

SPARE_CORES = max(1, (os.cpu_count() or 2) - 1)  # all but one, which is left for the window


class BackgroundRun:
    def __init__(self, job: Callable[[], jobs.Job], settings: Settings) -> None:
        self.progress = Progress()
        self.future = in_background(lambda: jobs.run(job(), settings, self.progress))

    def stop(self) -> None:
        self.progress.stop.set()

    def close(self) -> None:
        self.stop()
        self.future.exception()  # waits, so that the workers exit before the program does

    def draw_progress(self, page: Box) -> None:
        ui, bar, progress = page.ui, page.row(14), self.progress
        ui.surface.fill(IVORY, bar)
        ui.surface.fill(MOSS, bar.move_to(width=bar.width * progress.share_done))
        pygame.draw.rect(ui.surface, INK, bar, ui.px(1))
        page.text("Writing up…" if progress.stop.is_set() else progress.words, 17, style="bold", gap=6)
