"""The journal: its latest lines beside the chart, and the whole of it with the finds and the scores."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK, MOSS, Colour, mix
from skirmish.draw.dice import die
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import counted
from skirmish.expedition.rules.careers import described
from skirmish.expedition.state import Entry, date
from skirmish.ui.app import Screen
from skirmish.ui.expedition.chart import PLAYER_COLOURS
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Ui

_INKS = {"detail": FADED, "plain": INK, "good": MOSS, "bad": BLOOD}
_FATES = {"active": "still exploring", "retired": "retired", "dead": "died in Africa"}


class Row(NamedTuple):
    text: str
    colour: Colour = INK
    style: str = "regular"
    dice: tuple[int, ...] = ()
    right: str = ""


def _name_of(game: Campaign, player: int) -> str:
    """A player who has had several explorers goes by number, since old entries are not the new one's."""
    careers = game.state.players[player].careers
    return careers[0].explorer.name if len(careers) == 1 else f"player {player + 1}"


def rows_of(ui: Ui, game: Campaign, entries: Sequence[Entry], width: int, size: int) -> Iterator[Row]:
    last = None
    for entry in entries:
        if (entry.player, entry.month) != last:
            last, several = (entry.player, entry.month), len(game.state.players) > 1
            yield Row(
                date(entry.month) + f", {_name_of(game, entry.player)}" * several,
                PLAYER_COLOURS[entry.player] if several else INK,
                "bold",
            )
        for number, line in enumerate(ui.lines(entry.text, width - len(entry.dice) * ui.px(size + 5), size)):
            yield Row(line, _INKS[entry.tone], dice=() if number else entry.dice)


def draw_row(ui: Ui, line: Rect, row: Row, size: int) -> None:
    ui.text(row.text, line.topleft, size, row.colour, row.style, width=line.width)
    ui.text(row.right, line.topright, size, row.colour, "bold", "topright")
    for number, face in enumerate(row.dice[::-1], 1):
        ui.surface.blit(
            die(face, None, ui.px(size + 7), 0), (line.right - number * ui.px(size + 5), line.top)
        )


def latest(ui: Ui, room: Rect, game: Campaign, fresh: int) -> None:
    """What has happened since the last order is in full ink, and what went before is faint."""
    journal, step = game.state.journal, ui.px(18)
    news = list(rows_of(ui, game, journal[max(fresh, len(journal) - 80) :], room.width, 15))
    if len(news) * step > room.height:
        news = list(
            rows_of(ui, game, [e for e in journal[fresh:][-80:] if e.tone != "detail"], room.width, 15)
        )
    old = rows_of(
        ui, game, [e for e in journal[max(0, fresh - 60) : fresh] if e.tone != "detail"], room.width, 15
    )
    rows = [row._replace(colour=mix(row.colour, (232, 218, 186), 0.3)) for row in old] + news
    headings = [row.text for row in rows if row.style == "bold"]
    if news and headings.count(news[0].text) > 1 and len(game.state.players) == 1:  # the same month goes on
        del rows[-len(news)]
    for number, row in enumerate(rows[max(0, len(rows) - room.height // step) :]):
        draw_row(ui, Rect(room.left, room.top + number * step, room.width, step), row, 15)


def scores(game: Campaign) -> Iterator[Row]:
    for number, player in sorted(enumerate(game.state.players), key=lambda pair: -pair[1].score):
        yield Row(
            f"Player {number + 1}" if len(game.state.players) > 1 else "In all",
            PLAYER_COLOURS[number],
            "bold",
            right=counted(player.score, "point"),
        )
        for career in player.careers:
            record = (
                f"{counted(career.expeditions, 'expedition')}, {counted(career.battles, 'fight')}, "
                f"{_FATES[career.fate]}"
            )
            yield Row(f"{career.explorer.name}: {record}", right=str(career.points))
            yield Row(described(career.explorer), FADED, "italic")


class Journal(Screen):
    def __init__(self, game: Campaign, leave: Deed) -> None:
        self._game, self._leave, self._list = game, leave, Scroller()
        self._rows: tuple[object, list[Row]] = (None, [])
        self._open("Journal")

    def _open(self, part: str) -> None:
        self._part, self._list.first = part, 10**9 if part in ("Journal", "With every roll") else 0

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.25)
        row, game = Rect(left.left, 0, left.width, ui.px(34)), self._game
        y = ui.text("Journal", left.midtop, 42, style="bold", anchor="midtop").bottom + ui.px(16)
        for part in ("Journal", "With every roll", "Notes to publish", "Scores"):
            ui.button(row.move(0, y), part, partial(self._open, part), chosen=part == self._part, size=17)
            y += ui.px(41)
        about = (
            f"Seed {game.state.seed}. Tables: {game.tables.name}. Battle rules: "
            f"{game.rules.get('name', 'Standard')}."
        )
        ui.paragraph(about, Rect(left.left, y + ui.px(6), left.width, 0), 15, FADED, "italic")
        ui.button(row.move(0, left.bottom - row.height), "Back to the chart", self._leave, "escape")
        if self._rows[0] != (key := (self._part, right.width, ui.scale)):
            self._rows = (key, list(self._contents(ui, right.width - ui.px(20))))
        for line, each in self._list.rows(ui, right, ui.px(24), self._rows[1]):
            draw_row(ui, line, each, 18)

    def _contents(self, ui: Ui, width: int) -> Iterator[Row]:
        game = self._game
        if self._part == "Scores":
            yield from scores(game)
        elif self._part == "Notes to publish":
            notes, worth = Counter[str](), Counter[str]()
            for find in game.unpublished():
                notes[find.title] += 1
                worth[find.title] += game.worth(find)
            yield Row(
                f"The notes of {game.player.explorer.name}",
                style="bold",
                right=counted(worth.total(), "point"),
            )
            yield from (
                Row(title + f" ×{notes[title]}" * (notes[title] > 1), right=str(points))
                for title, points in worth.most_common()
            )
        else:
            entries = [
                entry for entry in game.state.journal if entry.tone != "detail" or self._part != "Journal"
            ]
            yield from rows_of(ui, game, entries, width, 18)
