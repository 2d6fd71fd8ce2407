"""The way into the expedition game: carry on with one, or roll explorers for a new one."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from skirmish.dice.streams import LARGEST_SEED, derive, fresh_seed
from skirmish.draw.camera import Camera
from skirmish.draw.colours import FADED, INK
from skirmish.expedition import saving
from skirmish.expedition.campaign import MOST_PLAYERS, Campaign
from skirmish.expedition.goods import in_a_row
from skirmish.expedition.rules.careers import described, roll_explorer
from skirmish.expedition.state import Explorer
from skirmish.expedition.tables import Tables, load_tables, own_tables, standard_tables, tables_text
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder, write_new
from skirmish.house_rules import as_changes
from skirmish.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.expedition.chart import PLAYER_COLOURS
from skirmish.ui.expedition.chart_art import paint
from skirmish.ui.expedition.panel import TALENTS
from skirmish.ui.expedition.screen import ExpeditionScreen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker, show_file
from skirmish.ui.kit.open_book import labelled, open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Spot, Ui, columns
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


class Start(Screen):
    def __init__(self, app: App, rules: Rules, tables: Tables, leave: Deed, seed: int | None = None) -> None:
        self._app, self._rules, self._tables, self._leave = app, rules, tables, leave
        self._seed, self._rolls, self._length = fresh_seed() if seed is None else seed, 0, 3
        self._explorers: list[Explorer] = []
        self._named: set[int] = set()  # by the player, so that a new roll keeps the name
        self._list, self._painted = Scroller(), pygame.Surface((0, 0))
        self._add()
        self._look_round()

    def _look_round(self) -> None:
        self._saves = [(path, time.localtime(path.stat().st_mtime)) for path in saved_battles(EXPEDITIONS)]

    def _back(self) -> None:
        self._look_round()
        self._app.show(self)

    def _rolled(self, name: str = "") -> Explorer:
        for _ in range(20):
            self._rolls += 1
            explorer = roll_explorer(self._tables, derive(self._seed, "explorer", self._rolls), name)
            if name or all(explorer.name != other.name for other in self._explorers):
                break
        return explorer

    def _add(self) -> None:
        self._explorers.append(self._rolled())

    def _roll_again(self, number: int) -> None:
        self._explorers[number] = self._rolled(self._explorers[number].name * (number in self._named))

    def _rename(self, number: int, name: str) -> None:
        self._named.add(number)
        self._explorers[number] = replace(self._explorers[number], name=name)

    def _begin(self) -> None:
        game = Campaign.begin(
            self._explorers, self._seed, self._length, self._tables, as_changes(self._rules)
        )
        screen = ExpeditionScreen(self._app, game, new_slot(self._explorers[0].name, EXPEDITIONS), self._back)
        screen.orders.fresh, self._seed = 0, fresh_seed()
        screen.orders.save()
        self._app.show(screen)

    def resume(self, path: Path) -> None:
        game = saving.load(path)
        own = (
            path.parent.resolve() == (user_folder() / EXPEDITIONS).resolve()
        )  # any other file stays as it is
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

        deeds: dict[Deed, str] = {partial(take, None): "Standard"}
        deeds |= {partial(take, path): path.stem for path in own_tables().values()}
        deeds[write_a_copy] = "Write a copy to edit…"
        app.open(
            dialogs.pick_one(
                app, "Which tables?", deeds, partial(dialogs.attempt, app, "Those tables cannot be used")
            )
        )

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.36)
        app, row = self._app, Rect(left.left, 0, left.width, ui.px(32))
        y = ui.text("The Nile Expedition", left.midtop, 38, style="bold", anchor="midtop").bottom + ui.px(6)
        y = ui.paragraph(_ABOUT, Rect(left.left, y, left.width, 0), 17, style="italic") + ui.px(14)
        ui.rule(left.left, left.right, y)
        y = ui.text(
            "Carry on with" if self._saves else "No expedition is saved yet.",
            (left.left, y + ui.px(8)),
            17,
            FADED,
            "italic",
        ).bottom + ui.px(4)
        for line, (path, saved) in self._list.rows(
            ui, Rect(left.left, y, left.width, left.bottom - y - ui.px(46)), ui.px(36), self._saves
        ):
            ui.button(
                line.inflate(0, -ui.px(5)),
                path.stem,
                partial(self.dropped, path),
                tip=time.strftime("Last played %d %b %Y, %H:%M", saved),
            )
        file, leave = columns(row.move(0, left.bottom - row.height), 2, ui.px(6))
        ui.button(
            file,
            "Open a file…",
            lambda: app.open(Picker(app, "Open a saved expedition", (".json",), self.resume, user_folder())),
        )
        ui.button(leave, "Main menu", self._leave, "escape")
        self._new_game(ui, right)

    def _new_game(self, ui: Ui, room: Rect) -> None:
        app, row = self._app, Rect(room.left, 0, room.width, ui.px(30))
        y = ui.text("A new game", room.topleft, 32, style="bold").bottom + ui.px(8)
        for number, explorer in enumerate(self._explorers):
            ui.surface.fill(PLAYER_COLOURS[number], (room.left, y, ui.px(6), ui.px(52)))
            box = Rect(room.left + ui.px(16), y, ui.px(300), row.height)
            app.fields.name(ui, box, f"Explorer {number + 1}", explorer.name, partial(self._rename, number))
            ui.button(
                Rect(box.right + ui.px(8), y, ui.px(130), row.height),
                "Roll again",
                partial(self._roll_again, number),
                size=15,
            )
            words = ui.text(
                described(explorer), (box.left, box.bottom + ui.px(2)), 17, width=room.right - box.left
            )
            ui.spots.append(Spot(words, tip=" ".join(TALENTS[name] for name in explorer.talents)))
            y += ui.px(62)
        if len(self._explorers) == 1:
            y = ui.paragraph(
                self._explained(self._explorers[0]),
                Rect(room.left + ui.px(16), y, room.width - ui.px(16), 0),
                16,
                FADED,
                "italic",
            ) + ui.px(12)
        more, fewer, _ = columns(row.move(0, y), 3, ui.px(6))
        ui.button(
            more,
            "Add a player",
            self._add,
            size=15,
            barred=f"There is room for {MOST_PLAYERS}." * (len(self._explorers) == MOST_PLAYERS),
            tip="You take turns at this screen, on one map. The first to publish a find scores it.",
        )
        if len(self._explorers) > 1:
            ui.button(fewer, "One fewer", self._explorers.pop, size=15)
        self._plate(ui, Rect(room.left, y + ui.px(40), room.width, room.bottom - ui.px(200) - y))
        y = room.bottom - ui.px(150)
        tip = (
            "How many expeditions each player makes. A successor takes over from an explorer who dies or "
            "retires. One career ends with its explorer."
        )
        ui.choice(
            labelled(ui, row.move(0, y), "Length", 70, tip=tip),
            _LENGTHS,
            self._length,
            partial(setattr, self, "_length"),
        )
        tables, seed = columns(row.move(0, y + ui.px(38)), 2, ui.px(24))
        dialogs.drop_button(ui, labelled(ui, tables, "Tables", 70), self._tables.name, self._choose_tables)
        app.fields.number(
            ui,
            labelled(ui, seed, "Seed", 56, tip="The same seed gives the same dice."),
            "Seed",
            self._seed,
            0,
            LARGEST_SEED,
            partial(setattr, self, "_seed"),
        )
        ui.text(
            f'Battles use the rules "{self._rules.name}".',
            (room.left, y + ui.px(76)),
            15,
            FADED,
            "italic",
            width=room.width,
        )
        begin = partial(dialogs.attempt, app, "The game cannot begin", self._begin)
        ui.button(
            Rect(0, 0, ui.px(280), ui.px(42)).move_to(midbottom=room.midbottom),
            "Begin",
            begin,
            "return",
            chosen=True,
            size=20,
        )

    def _plate(self, ui: Ui, frame: Rect) -> None:
        if frame.height < ui.px(110):
            return
        if self._painted.size != frame.size:
            blank = Campaign.begin(self._explorers, 0, 1, standard_tables(), {})
            self._painted = paint(blank, Camera((0, 0, *frame.size), (25.0, -4.0), frame.width / 56))
        ui.surface.blit(self._painted, frame)
        pygame.draw.rect(ui.surface, INK, frame, ui.px(1.5))

    def _explained(self, explorer: Explorer) -> str:
        extra = in_a_row(
            f"{_FINDS.get(kind, f'{kind}s')} (+{points})"
            for kind, points in self._tables.specialities[explorer.speciality].items()
        )
        talents = " ".join(TALENTS[name] for name in explorer.talents)
        return (
            f"The speciality scores more for {extra}. "
            f"Leadership passes on {explorer.leadership} or more on a d6, "
            f"and a weaker leader has more talents. {talents}"
        )
