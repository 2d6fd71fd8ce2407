"""What the window shows while the book is made, which takes a second or two for each battle."""

from functools import partial

import pygame

from skirmish.draw.colours import GOLD, PAPER
from skirmish.draw.paper import wood
from skirmish.expedition.campaign import Campaign
from skirmish.files.errors import BadInput
from skirmish.ui import printing
from skirmish.ui.app import App
from skirmish.ui.expedition.book import book_page, title_of
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Ui


class AtThePress(Waiting[str]):
    def __init__(self, app: App, game: Campaign) -> None:
        self._done, back = 0.0, app.step_aside()

        def deliver(page: str) -> None:
            back()
            printing.print_page(app, title_of(game.player), lambda: page)

        def fail(error: BadInput) -> None:
            back()
            dialogs.tell(app, "The page cannot be made", str(error))

        progress = partial(setattr, self, "_done")
        super().__init__(partial(book_page, game, game.state.turn, progress), deliver, fail)

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(wood(ui.rect.size))
        ui.text("Your book is at the printer's", ui.rect.center, 30, PAPER, "italic", "center")
        bar = Box(ui).shifted(0, 44).sized(320, 10)
        ui.surface.fill(GOLD, bar.move_to(width=bar.width * self._done))
        pygame.draw.rect(ui.surface, PAPER, bar, 1)
