"""The dialogs that open over the chart: great news, naming a find, and choosing a port or a patron."""

from functools import partial

import pygame

from skirmish.draw.colours import BLOOD, FADED
from skirmish.draw.plates import plate
from skirmish.expedition.campaign import LONGEST_NAME, Campaign
from skirmish.expedition.goods import amount_of
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import neighbours, patrons
from skirmish.expedition.state import Find, date
from skirmish.ui.app import App, Dialog
from skirmish.ui.expedition import faces, fighting
from skirmish.ui.expedition.news import News
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.expedition.outfitting import Outfitting
from skirmish.ui.expedition.previews import port_note
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import fitted_window
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Callback, Ui

_WIDTH, _PICTURE = 744, (700, 300)
_LEAST_PICTURE, _FACE = 120, 76
_FORMS = {"lake": "Lake {}", "peak": "Mount {}", "cataract": "{} Falls", "oasis": "{} Wells", "city": "{}"}


class NewsPage:
    """A dialog that shows one piece of news, with its picture."""

    def __init__(self, app: App, orders: CampaignOrders, news: News) -> None:
        self._app, self._news, game = app, news, orders.game
        player, scale = game.state.players[news.player], min(app.scale, app.surface.height / 720)
        # After a death, show the explorer who died and not the successor.
        career = player.careers[-2] if news.plate == "death" and player.where != "done" else player.career
        size = (round(_PICTURE[0] * scale), round(_PICTURE[1] * scale))
        paint = partial(plate, news.plate, size, career.explorer.sex == "lady")
        self._painted = in_background(paint) if news.plate else None
        self._people = [player.people[id] for id in news.faces]
        self._answers: list[dialogs.Answer] = [("Go on", None)]
        if find := next((find for find in game.nameable() if find.id == news.about), None):
            self._answers.append(("Name it", partial(name_a_find, app, orders, find)))
        elif news.about.isdigit():
            fight = player.fought[int(news.about)]
            self._answers += fighting.replay_choices(app, fight, partial(app.open, self))

    @property
    def busy(self) -> bool:
        return self._painted is not None and not self._painted.done()

    def __call__(self, ui: Ui) -> None:
        fitted_window(ui)
        dialogs.fitted_sheet(
            ui, self._news.title, _WIDTH if self._painted or self._people else 600, self._fill
        )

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
            if number < len(self._people):
                row = page.row(_FACE, gap=6)
                frame = row.take_left(_FACE, gap=12)
                page.ui.surface.blit(faces.of_person(self._people[number], frame.width), frame)
                row.paragraph(line, 17)
                continue
            page.paragraph(line, 17 if number else 19, style="regular" if number else "bold", gap=4)


def _suggestions(game: Campaign, find: Find) -> list[str]:
    """Names for a find: after the nearest town, a dead companion and a living one."""
    towns = sorted(neighbours.all_peoples(game).items(), key=lambda each: distance(each[0], find.hex))
    names = [people.name for hex, people in towns[:1] if distance(hex, find.hex) <= 3]
    for statuses in (("dead",), ("fit", "sick")):
        people = [person for person in game.player.people.values() if person.status in statuses]
        names += [max(people, key=lambda person: person.experience).name.split()[0]] if people else []
    names.append(game.player.explorer.name.split()[-1])
    usual = "{}'s " + find.title.split()[-1] if find.kind in ("plant", "animal") else "{} Springs"
    return [_FORMS.get(find.kind, usual).replace("{}", name)[:LONGEST_NAME] for name in names]


def name_a_find(app: App, orders: CampaignOrders, find: Find) -> None:
    game, suggested = orders.game, _suggestions(orders.game, find)
    typed, trouble = [game.chart.names.get(find.id, suggested[0])], [""]

    def keep() -> None:
        if not orders.give(partial(game.name, find.id, typed[0]), resets_new=False):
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


def choose_find(app: App, orders: CampaignOrders) -> None:
    titles = {find: orders.game.title_of(find) for find in orders.game.nameable()}
    if len(titles) == 1:
        name_a_find(app, orders, *titles)
    else:
        found = {entry.about: date(entry.month) for entry in orders.game.state.journal if entry.about}
        notes = {find: found.get(find.id, "") for find in titles}
        dialogs.pick_one(app, "Which will you name?", titles, partial(name_a_find, app, orders), notes)


def choose_port(app: App, orders: CampaignOrders) -> None:
    names = {hex: port.name for hex, port in orders.game.geography.ports.items()}
    notes = {hex: port_note(orders.game, hex) for hex in names}
    dialogs.pick_one(app, "Where will you land?", names, partial(sail, app, orders), notes)


def choose_patron(app: App, orders: CampaignOrders) -> None:
    def fill(room: Box) -> None:
        dialogs.answer_row(app, room, [("Promise nothing", None)], key="")
        for number in patrons.on_offer(orders.game):
            offer, row = orders.game.tables.decks.commissions[number], room.row(78, gap=8)
            button = Button("Undertake it", partial(undertake, number))
            row.take_right(110, gap=12).sized(height=34).buttons(button, size=15)
            row.paragraph(f'{offer.patron}: "{offer.text}"', 18, style="bold", gap=2)
            advance = amount_of(offer.advance, "money")
            stake = f"{amount_of(offer.points, 'point')} if you do, and as many forfeit if not"
            row.paragraph(f"{advance} now. Publish {patrons.terms(offer)}: {stake}.", 16)

    def undertake(number: int) -> None:
        app.open(None)
        orders.give(partial(orders.game.undertake, number))

    app.open(dialogs.sheet("Patrons", 780, fill))


def sail(app: App, orders: CampaignOrders, port: int) -> None:
    if orders.give(partial(orders.game.sail, orders.game.geography.ports[port].name)):
        outfit(app, orders)


def outfit(app: App, orders: CampaignOrders) -> None:
    orders.stop()
    app.show(Outfitting(app, orders, app.step_aside()))


def confirm(app: App, label: str, text: str, action: Callback) -> None:
    dialogs.ask(app, f"{label}?", text, (label, action), ("Cancel", None), risky=False)
