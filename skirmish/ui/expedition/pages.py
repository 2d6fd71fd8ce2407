"""The pages that stop play for great news, and the one on which a find is named."""

from functools import partial

import pygame

from skirmish.draw.colours import BLOOD, FADED
from skirmish.draw.plates import plate
from skirmish.expedition.campaign import LONGEST_NAME
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import neighbours
from skirmish.expedition.state import Find
from skirmish.ui.app import App, Dialog
from skirmish.ui.expedition import fighting
from skirmish.ui.expedition.news import News
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import fitted_window
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Ui

_WIDTH, _PICTURE = 744, (700, 300)
_LEAST_PICTURE = 120


class NewsPage:
    """A dialog that shows one piece of news, with its picture."""

    def __init__(self, app: App, orders: CampaignOrders, news: News) -> None:
        self._app, self._news, game = app, news, orders.game
        player, scale = game.state.players[news.player], min(app.scale, app.surface.height / 720)
        # After a death, show the explorer who died and not the successor.
        career = player.careers[-2] if news.plate == "death" and player.where != "done" else player.career
        size = (round(_PICTURE[0] * scale), round(_PICTURE[1] * scale))
        self._painted = (
            in_background(partial(plate, news.plate, size, career.explorer.sex == "lady"))
            if news.plate
            else None
        )
        self._answers: list[dialogs.Answer] = [("Go on", None)]
        if find := next((find for find in game.nameable() if find.id == news.about), None):
            self._answers.append(("Name it", partial(name_a_find, app, orders, find)))
        elif news.about.isdigit():
            self._answers += fighting.ways_to_look_back(
                app, player.fought[int(news.about)], partial(app.open, self)
            )

    @property
    def busy(self) -> bool:
        return self._painted is not None and not self._painted.done()

    def __call__(self, ui: Ui) -> None:
        fitted_window(ui)
        dialogs.fitted_sheet(ui, self._news.title, _WIDTH if self._painted else 600, self._fill)

    def _fill(self, page: Box) -> None:
        dialogs.answer_row(self._app, page, self._answers)
        if self._painted:
            room = page.height / page.ui.scale - page.height_for(self._words) - 12
            frame = page.row(max(_LEAST_PICTURE, min(_PICTURE[1], room)), gap=12)
            if self._painted.done():
                picture = self._painted.result()
                fitted = picture.get_rect().fit(frame)
                page.ui.surface.blit(pygame.transform.smoothscale(picture, fitted.size), fitted)
        self._words(page)

    def _words(self, page: Box) -> None:
        for number, line in enumerate(self._news.lines):
            page.paragraph(line, 17 if number else 19, style="regular" if number else "bold", gap=4)


def _suggestions(orders: CampaignOrders, find: Find) -> list[str]:
    """Names for a find: after the nearest town, a dead companion and a living one."""
    game, form = (
        orders.game,
        {"lake": "Lake {}", "peak": "Mount {}", "cataract": "{} Falls", "oasis": "{} Wells"},
    )
    towns = sorted(neighbours.everyone(game).items(), key=lambda each: distance(each[0], find.hex))
    names = [people.name for hex, people in towns[:1] if distance(hex, find.hex) <= 3]
    for statuses in (("dead",), ("fit", "sick")):
        people = [person for person in game.player.people.values() if person.status in statuses]
        names += [max(people, key=lambda person: person.experience).name.split()[0]] if people else []
    names.append(game.player.explorer.name.split()[-1])
    usual = (
        "{}'s " + find.title.split()[-1]
        if find.kind in ("plant", "animal")
        else "{} Springs"
        if find.kind != "city"
        else "{}"
    )
    return [form.get(find.kind, usual).replace("{}", name)[:LONGEST_NAME] for name in names]


def name_a_find(app: App, orders: CampaignOrders, find: Find) -> None:
    game, suggested = orders.game, _suggestions(orders, find)
    typed, trouble = [game.chart.names.get(find.id, suggested[0])], [""]

    def keep() -> None:
        if not orders.give(partial(game.name, find.id, typed[0]), anew=False):
            trouble[0], orders.notice = orders.notice, ""
            app.open(page)

    def fill(room: Box) -> None:
        dialogs.answer_row(app, room, [("Name it so", keep), ("Cancel", None)])
        room.paragraph(f"{find.title}. The name goes on the chart, and in your book.", 17, gap=8)
        change = partial(typed.__setitem__, 0)
        app.fields.text(room.row(34, gap=8), "Name", typed[0], change, LONGEST_NAME)
        room.text("After the nearest town, the dead, a companion, or yourself", 15, FADED, "italic", gap=4)
        room.row().buttons(*(Button(name, partial(change, name)) for name in suggested), size=15)
        room.paragraph(trouble[0], 16, BLOOD)

    page: Dialog = dialogs.sheet("What will you call it?", 700, fill)
    app.open(page)
