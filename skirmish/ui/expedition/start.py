"""The way into the expedition game: carry on with one, or roll explorers for a new one."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from skirmish.dice.streams import LARGEST_SEED, derive, fresh_seed
from skirmish.draw.camera import Camera
from skirmish.draw.colours import FADED, INK
from skirmish.expedition import saving
from skirmish.expedition.campaign import MOST_PLAYERS, Campaign
from skirmish.expedition.goods import in_a_row
from skirmish.expedition.rules.careers import described, roll_explorer
from skirmish.expedition.schema.tables import Tables
from skirmish.expedition.state import Explorer
from skirmish.expedition.tables import load_tables, own_tables, standard_tables, tables_text
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder, write_new
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.expedition.chart import PLAYER_COLOURS
from skirmish.ui.expedition.chart_art import paint
from skirmish.ui.expedition.panel import talents_explained
from skirmish.ui.expedition.screen import ExpeditionScreen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker, show_file
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches.slots import EXPEDITIONS, new_slot, saved_battles

_FINDS = {
    "city": "the Lost City",
    "friends": "friendly peoples",
    "kingdom": "a great kingdom",
    "livingstone": "finding Livingstone",
    "mileage": "extra mileage",
    "mines": "King Solomon's Mines",
    "oasis": "oases",
    "remedy": "remedies",
    "source": "great rivers' sources",
}

_LENGTHS = {1: "One expedition", 3: "Three", 6: "Six", 0: "One career"}
_ABOUT = (
    "It is 1857, and the middle of the map of Africa is blank. Raise funds, hire a party, go in, "
    "and get out again to publish what you found. Fights on the way are miniatures battles."
)
_ABOUT_LENGTH = (
    "How many expeditions each player makes. A successor takes over from an explorer who dies or "
    "retires. One career ends with its explorer."
)


class Start(Screen):
    def __init__(
        self, app: App, rules: Rules, tables: Tables, leave: Callback, seed: int | None = None
    ) -> None:
        self._app, self._rules, self._tables, self._leave = app, rules, tables, leave
        self._seed, self._rolls, self._length = fresh_seed() if seed is None else seed, 0, 3
        self._explorers: list[Explorer] = []
        self._rivals = 2
        self._named: set[int] = set()  # explorers that the player named, whose names survive a re-roll
        self._list, self._painted = Scroller(), pygame.Surface((0, 0))
        self._add()
        self._find_saves()

    def _find_saves(self) -> None:
        self._saves = [(path, time.localtime(path.stat().st_mtime)) for path in saved_battles(EXPEDITIONS)]

    def _back(self) -> None:
        self._find_saves()
        self._app.show(self)

    def _rolled(self, name: str = "", others: Sequence[Explorer] = ()) -> Explorer:
        for _ in range(20):
            self._rolls += 1
            explorer = roll_explorer(self._tables, derive(self._seed, "explorer", self._rolls), name)
            if name or all(explorer.name != other.name for other in others or self._explorers):
                break
        return explorer

    def _add(self) -> None:
        self._explorers.append(self._rolled())

    def _roll_again(self, number: int) -> None:
        self._explorers[number] = self._rolled(self._explorers[number].name if number in self._named else "")

    def _rename(self, number: int, name: str) -> None:
        self._named.add(number)
        self._explorers[number] = replace(self._explorers[number], name=name)

    def _begin(self) -> None:
        explorers, rivals = list(self._explorers), min(self._rivals, MOST_PLAYERS - len(self._explorers))
        for _ in range(rivals):
            explorers.append(self._rolled(others=explorers))
        rules = self._rules.model_dump()
        game = Campaign.begin(explorers, self._seed, self._length, self._tables, rules, rivals)
        screen = ExpeditionScreen(self._app, game, new_slot(self._explorers[0].name, EXPEDITIONS), self._back)
        screen.orders.first_new, self._seed = 0, fresh_seed()
        screen.orders.save()
        self._app.show(screen)

    def resume(self, path: Path) -> None:
        game = saving.load(path)
        # A save from outside our folder is never overwritten; play continues in a new slot.
        own = path.parent.resolve() == (user_folder() / EXPEDITIONS).resolve()
        slot = path if own else new_slot(game.state.players[0].careers[0].explorer.name, EXPEDITIONS)
        self._app.show(ExpeditionScreen(self._app, game, slot, self._back))

    def dropped(self, path: Path) -> None:
        dialogs.attempt(self._app, "That expedition cannot be opened", partial(self.resume, path))

    def _choose_tables(self) -> None:
        app = self._app

        def take(path: Path | None) -> None:
            self._tables = load_tables(path)

        def write_a_copy() -> None:
            make_folder(user_folder() / "tables")
            show_file(app, write_new(user_folder() / "tables" / "My tables.toml", tables_text()))

        choices: dict[Callback, str] = {partial(take, None): "Standard"}
        choices |= {partial(take, path): path.stem for path in own_tables().values()}
        choices[write_a_copy] = "Write a copy to edit…"
        attempt = partial(dialogs.attempt, app, "Those tables cannot be used")
        dialogs.pick_one(app, "Which tables?", choices, attempt)

    def _open_file(self) -> None:
        self._app.open(Picker(self._app, "Open a saved expedition", (".json",), self.resume, user_folder()))

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.36)
        leave = Button("Main menu", self._leave, "escape")
        left.take_bottom(32, gap=14).buttons(Button("Open a file…", self._open_file), leave)
        left.text("The Nile Expedition", 38, style="bold", align="center", gap=6)
        left.paragraph(_ABOUT, 17, style="italic", gap=6)
        left.rule(8)
        heading = "Carry on with" if self._saves else "No expedition is saved yet."
        left.text(heading, 17, FADED, "italic", gap=6)
        for row, (path, saved) in self._list.shown(left, self._saves):
            tip = time.strftime("Last played %d %b %Y, %H:%M", saved)
            ui.button(row, path.stem, partial(self.dropped, path), tip=tip)
        right.text("A new game", 32, style="bold", gap=8)
        self._players(right)
        self._terms(right.take_bottom(188, gap=10))
        self._plate(right)

    def _players(self, room: Box) -> None:
        ui, explorers = room.ui, self._explorers
        for number, explorer in enumerate(explorers):
            entry = room.take_top(52, gap=10)
            ui.surface.fill(PLAYER_COLOURS[number], entry.take_left(6, gap=10))
            row, rename = entry.row(gap=2), partial(self._rename, number)
            self._app.fields.name(row.take_left(300, gap=8), f"Explorer {number + 1}", explorer.name, rename)
            ui.button(row.take_left(130), "Roll again", partial(self._roll_again, number), size=15)
            entry.label(described(explorer), 17).tip(talents_explained(explorer))
        if len(explorers) == 1:
            room.paragraph(self._explained(explorers[0]), 16, FADED, "italic", gap=12)
        more, fewer, _ = room.row(gap=10).columns(3)
        full = f"There is room for {MOST_PLAYERS}." if len(explorers) == MOST_PLAYERS else ""
        tip = "You take turns at this screen, on one map. The first to publish a find scores it."
        ui.button(more, "Add a player", self._add, size=15, barred=full, tip=tip)
        if len(explorers) > 1:
            ui.button(fewer, "One fewer", explorers.pop, size=15)

    def _terms(self, room: Box) -> None:
        app, ui = self._app, room.ui
        length = room.row(gap=8).labelled("Length", 70, tip=_ABOUT_LENGTH)
        ui.choice(length, _LENGTHS, self._length, partial(setattr, self, "_length"))
        tip = "The computer's explorers, on the same map. The first to publish a find scores it."
        counts = {count: str(count or "None") for count in range(MOST_PLAYERS - len(self._explorers) + 1)}
        rivals = room.row(gap=8).labelled("Rivals", 70, tip=tip)
        ui.choice(rivals, counts, min(self._rivals, max(counts)), partial(setattr, self, "_rivals"))
        tables, seed = room.row(gap=8).columns(2, gap=24)
        dialogs.drop_button(tables.labelled("Tables", 70), self._tables.name, self._choose_tables)
        seed = seed.labelled("Seed", 56, tip="The same seed gives the same dice.")
        app.fields.number(seed, "Seed", self._seed, 0, LARGEST_SEED, partial(setattr, self, "_seed"))
        room.text(f'Battles use the rules "{self._rules.name}".', 15, FADED, "italic")
        begin = partial(dialogs.attempt, app, "The game cannot begin", self._begin)
        ui.button(room.sized(280, 42, "midbottom"), "Begin", begin, "return", chosen=True, size=20)

    def _plate(self, frame: Box) -> None:
        ui = frame.ui
        if frame.height < ui.px(110):
            return
        if self._painted.size != frame.size:
            blank = Campaign.begin(self._explorers, 0, 1, standard_tables(), {})
            self._painted = paint(blank, Camera((0, 0, *frame.size), (25.0, -4.0), frame.width / 56))
        ui.surface.blit(self._painted, frame)
        pygame.draw.rect(ui.surface, INK, frame, ui.px(1.5))

    def _explained(self, explorer: Explorer) -> str:
        bonuses = self._tables.specialities[explorer.speciality]
        extra = in_a_row(f"{_FINDS.get(kind, f'{kind}s')} (+{points})" for kind, points in bonuses.items())
        return (
            f"The speciality scores more for {extra}. "
            f"Leadership passes on {explorer.leadership} or more on a d6, "
            f"and a weaker leader has more talents. {talents_explained(explorer)}"
        )
