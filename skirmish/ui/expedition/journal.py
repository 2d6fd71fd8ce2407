"""The journal: its latest lines beside the chart, and the whole of it with the finds and the scores."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from skirmish.draw.colours import BLOOD, FADED, INK, MOSS, Colour, mix
from skirmish.draw.dice import die
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.rules import neighbours
from skirmish.expedition.rules.careers import described
from skirmish.expedition.state import Entry, FightRecord, date
from skirmish.ui.app import App, Dialog, Screen
from skirmish.ui.expedition import fighting
from skirmish.ui.expedition.book.press import AtThePress
from skirmish.ui.expedition.chart import PLAYER_COLOURS
from skirmish.ui.expedition.news import is_told
from skirmish.ui.expedition.previews import of_a_people
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.wording import counted

_INKS = {"detail": FADED, "plain": INK, "good": MOSS, "bad": BLOOD}
_FATES = {"active": "still exploring", "retired": "retired", "dead": "died in Africa"}


class Row(NamedTuple):
    text: str
    colour: Colour = INK
    style: str = "regular"
    dice: tuple[int, ...] = ()
    right: str = ""
    fight: FightRecord | None = None


def _name_of(game: Campaign, player: int) -> str:
    """The explorer's name, or "player N" if there have been several, as old entries may be another's."""
    careers = game.state.players[player].careers
    return careers[0].explorer.name if len(careers) == 1 else f"player {player + 1}"


def _rows_of(room: Box, game: Campaign, entries: Sequence[Entry], size: int) -> Iterator[Row]:
    last = None
    for entry in (entry for entry in entries if is_told(game, entry)):
        if game.state.players[entry.player].style:
            for line in room.ui.lines(entry.text, room.width, size):
                yield Row(line, PLAYER_COLOURS[entry.player], "italic")
            continue
        if (entry.player, entry.month) != last:
            last, when = (entry.player, entry.month), date(entry.month)
            if game.is_shared:
                yield Row(f"{when}, {_name_of(game, entry.player)}", PLAYER_COLOURS[entry.player], "bold")
            else:
                yield Row(when, style="bold")
        words = room.copy()
        words.take_right(len(entry.dice) * (size + 5))
        for number, line in enumerate(room.ui.lines(entry.text, words.width, size)):
            yield Row(line, _INKS[entry.tone], dice=() if number else entry.dice)


def _draw_row(line: Box, row: Row, size: int) -> None:
    line.label(row.text, size, row.colour, row.style)
    line.label(row.right, size, row.colour, "bold", align="right")
    for face in reversed(row.dice):
        line.ui.surface.blit(die(face, None, line.ui.px(size + 7), 0), line.take_right(size + 5))


def _without_detail(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.tone != "detail"]


def draw_latest(room: Box, game: Campaign, first_new: int) -> None:
    """What has happened since the last order is in full ink, and what went before is faint."""
    journal, fit = game.state.journal, room.rows_that_fit(18, gap=0)
    latest, earlier = (
        [entry for entry in part if is_told(game, entry)][-most:]
        for part, most in ((journal[first_new:], 80), (journal[max(0, first_new - 400) : first_new], 60))
    )
    news = list(_rows_of(room, game, latest, 15))
    if len(news) > fit:
        news = list(_rows_of(room, game, _without_detail(latest), 15))
    old = _rows_of(room, game, _without_detail(earlier), 15)
    rows = [row._replace(colour=mix(row.colour, (232, 218, 186), 0.3)) for row in old] + news
    headings = [row.text for row in rows if row.style == "bold"]
    same_month = news and news[0].style == "bold" and headings.count(news[0].text) > 1
    if same_month and not game.is_shared:
        del rows[-len(news)]
    for row in rows[-fit:]:
        _draw_row(room.take_top(18), row, 15)


def _seat(game: Campaign, number: int) -> str:
    if game.state.players[number].style:
        return f"The rival {game.state.players[number].explorer.name}"
    return f"Player {number + 1}" if game.is_shared else "You" if len(game.state.players) > 1 else "In all"


def _battles(room: Box, game: Campaign) -> Iterator[Row]:
    for fight in game.player.fought:
        yield Row(f"{date(fight.month)}. {fight.title}", style="bold", fight=fight)
        yield from map(Row, room.ui.lines(" ".join(fight.account), room.width, 18))
        yield Row("")


def _peoples(room: Box, game: Campaign) -> Iterator[Row]:
    for hex, people in neighbours.all_peoples(game).items():
        if game.state.turn in (*people.known_to, *people.friends, *people.enemies):
            yield Row(people.name, style="bold")
            yield from map(Row, room.ui.lines(f"{of_a_people(game, hex)} {people.aim}", room.width, 18))
            yield Row("")


def print_the_book(app: App, game: Campaign) -> None:
    app.show(AtThePress(app, game))


def _scores(game: Campaign) -> Iterator[Row]:
    for number, player in sorted(enumerate(game.state.players), key=lambda pair: -pair[1].score):
        name = _seat(game, number)
        yield Row(name, PLAYER_COLOURS[number], "bold", right=counted(player.score, "point"))
        for career in player.careers:
            record = f"{counted(career.expeditions, 'expedition')}, {counted(career.battles, 'fight')}"
            yield Row(f"{career.explorer.name}: {record}, {_FATES[career.fate]}", right=str(career.points))
            yield Row(described(career.explorer), FADED, "italic")


def _notes(game: Campaign) -> Iterator[Row]:
    notes, worth = Counter[str](), Counter[str]()
    for find in game.unpublished():
        notes[title := game.title_of(find)] += 1
        worth[title] += game.worth(find)
    title = f"The notes of {game.player.explorer.name}"
    yield Row(title, style="bold", right=counted(worth.total(), "point"))
    for title, points in worth.most_common():
        yield Row(f"{title} ×{notes[title]}" if notes[title] > 1 else title, right=str(points))


def final_score(app: App, game: Campaign, leave: Callback) -> Dialog:
    rows, points = list(_scores(game)), [player.score for player in game.state.players]
    if len(rows) >= 19:
        rows = [row for row in rows if row.style == "bold"]
    title = "The final score"
    if len(points) > 1:
        title = "A tie" if points.count(max(points)) > 1 else f"{_seat(game, points.index(max(points)))} won"

    def fill(room: Box) -> None:
        print_it = ("Print your book", partial(print_the_book, app, game))
        dialogs.answer_row(app, room, [("Look at the chart", None), print_it, ("Leave", leave)])
        for row in rows:
            _draw_row(room.take_top(23), row, 17)

    return dialogs.sheet(title, 680, fill)


_PARTS: dict[str, Callable[[Box, Campaign], Iterator[Row]]] = {
    "Journal": lambda room, game: _rows_of(room, game, _without_detail(game.state.journal), 18),
    "With every roll": lambda room, game: _rows_of(room, game, game.state.journal, 18),
    "Notes to publish": lambda _, game: _notes(game),
    "Battles": _battles,
    "Peoples": _peoples,
    "Scores": lambda _, game: _scores(game),
}


class Journal(Screen):
    def __init__(self, app: App, game: Campaign, leave: Callback) -> None:
        self._app, self._game, self._leave, self._list = app, game, leave, Scroller()
        self._rows: tuple[object, list[Row]] = (None, [])
        self._open("Journal")

    def _open(self, part: str) -> None:
        self._part, self._list.first = part, 10**9 if part in ("Journal", "With every roll") else 0

    def draw(self, ui: Ui) -> None:
        game, (left, right) = self._game, open_book(ui, 0.25)
        ui.button(left.take_bottom(34), "Back to the chart", self._leave, "escape")
        tip = "Your travels in chapters, with their battles and people, as one page for your browser."
        cell = left.take_bottom(34, gap=7).shifted(0, -7)
        ui.button(cell, "Print your book", partial(print_the_book, self._app, game), tip=tip)
        left.text("Journal", 42, style="bold", align="center", gap=16)
        parts = (Button(part, partial(self._open, part), chosen=part == self._part) for part in _PARTS)
        left.stack(parts, 34, gap=7, size=17)
        left.skip(6)
        rules = game.rules["name"]
        about = f"Seed {game.state.seed}. Tables: {game.tables.name}. Battle rules: {rules}."
        left.paragraph(about, 15, FADED, "italic")
        if self._rows[0] != (key := (self._part, right.width, ui.scale)):
            self._rows = (key, list(_PARTS[self._part](right.inset(10, 0), game)))  # clear of the scroll bar
        for line, row in self._list.shown(right, self._rows[1], 24, gap=0):
            ways = fighting.replay_choices(self._app, row.fight) if row.fight else []
            for label, click in reversed(ways):
                ui.button(line.take_right(110, gap=6), label, click, size=14)
            _draw_row(line, row, 18)
