"""The main menu: the ways in, and a scenario to choose with who plays each side."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Rect

from skirmish.ai.levels import HUMAN, LEVELS, SEATS
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder
from skirmish.house_rules import path_for
from skirmish.ruleset import Rules, standard_rules
from skirmish.scenario.file import ScenarioFile, own_scenarios, read_scenario, shipped_scenarios
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.open_book import Plate, open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Ui, columns
from skirmish.ui.matches import launching
from skirmish.ui.matches.slots import EXPEDITIONS, UNFINISHED, saved_battles

if TYPE_CHECKING:
    from skirmish.expedition.tables import Tables
    from skirmish.scenario.building import Scenario
    from skirmish.ui.expedition.start import Start

_FIRST = ("tutorial", "jungle-ambush", "camp-attack")


class Menu(Screen):
    """Each other screen is imported when it is opened, so that the menu is up at once."""

    def __init__(self, app: App, rules: Rules) -> None:
        self._app, self.rules = app, rules
        self._files: dict[Path, ScenarioFile | str] = {}
        self._plates: dict[Path, Plate] = {}
        self._chosen, self._list, self._seats = Path(), Scroller(), [HUMAN, LEVELS[0]]
        self._last_lab: tuple[Rules, Screen] | None = None
        self._look_round()
        app.home = lambda: Menu(app, self.rules)

    def _look_round(self) -> None:
        shipped = sorted(shipped_scenarios().values(), key=lambda path: (*_FIRST, path.stem).index(path.stem))
        own, known = list(own_scenarios().values()), self._files
        self._files = {path: _read(path) for path in own} | {
            path: known.get(path) or _read(path) for path in shipped
        }
        self._plates = {path: plate for path, plate in self._plates.items() if path in shipped}
        self._chosen, self._saves = (
            self._chosen if self._chosen in self._files else shipped[0],
            saved_battles(UNFINISHED, EXPEDITIONS),
        )

    def adopt(self, rules: Rules) -> None:
        self.rules = rules
        self._app.settings.change("rules", rules.name if path_for(rules.name).is_file() else "")

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.3)
        self._contents(ui, left)
        self._scenario(ui, right)

    def _contents(self, ui: Ui, room: Rect) -> None:
        app, row, step = self._app, Rect(room.left, 0, room.width, ui.px(30)), ui.px(35)
        y = ui.text("Skirmish", (room.centerx, room.top - ui.px(6)), 54, style="bold", anchor="midtop").bottom
        y = ui.text(
            "Battles for SuperSystem Colonial", (room.centerx, y - ui.px(6)), 17, FADED, "italic", "midtop"
        ).bottom
        ui.rule(room.left, room.right, y := y + ui.px(8))
        y += ui.px(11)
        if self._saves:
            ui.button(
                row.move(0, y),
                "Continue",
                partial(self._continue, self._saves[0]),
                chosen=True,
                size=18,
                tip=self._saves[0].stem,
            )
            y += step
        doors: list[list[tuple[str, Callable[[], object], str]]] = [
            [
                (
                    "The Nile expedition",
                    self.explore,
                    "Explore Africa, in a campaign whose fights are battles.",
                )
            ],
            [
                (
                    "An expedition's fight",
                    self._open_form,
                    "For Source of the Nile: type in your party, fight its battle, and read off the losses.",
                )
            ],
            [("Set up a battle", self._set_up, "Choose two forces, a table and a goal.")],
            [
                ("Forces", self._build, "Build a force, and profiles of your own."),
                ("Scenario editor", self._edit, "Draw a table, and place units and objectives."),
            ],
            [
                ("House Rules", self._house_rules, "Read or change any number in the rules."),
                ("Points Lab", self._lab, "Find what the profiles in a spreadsheet are worth."),
            ],
            [
                ("Saves and replays", self._shelves, ""),
                ("My folder", self._folder, "Your forces, scenarios, rules, saves and printed pages."),
            ],
        ]
        for line in doors:
            for cell, (label, deed, tip) in zip(
                columns(row.move(0, y), len(line), ui.px(6)), line, strict=True
            ):
                ui.button(cell, label, deed, size=18 if len(line) == 1 else 16, tip=tip)
            y += step
        y = ui.text("Or a ready-made battle", (room.left, y + ui.px(2)), 17, FADED, "italic").bottom + ui.px(
            3
        )
        foot = room.bottom - ui.px(70)
        for cell, (path, file) in self._list.rows(
            ui, Rect(room.left, y, room.width, foot - y - ui.px(6)), ui.px(29), list(self._files.items())
        ):
            title = path.stem if isinstance(file, str) else file.name or path.stem
            ui.button(
                cell.inflate(0, -ui.px(4)),
                title,
                partial(setattr, self, "_chosen", path),
                chosen=path == self._chosen,
            )
        options, leave = columns(row.move(0, foot), 2, ui.px(6))
        ui.button(options, "Options", lambda: app.open(dialogs.options(app)))
        ui.button(leave, "Quit", app.quit)
        ui.text(
            "Unofficial. SuperSystem is by Scott R. Pyle.",
            room.midbottom,
            14,
            FADED,
            "italic",
            "midbottom",
            room.width,
        )
        if self.rules != standard_rules():
            ui.text(
                f"Rules: {self.rules.name}",
                (room.centerx, room.bottom - ui.px(16)),
                15,
                BLOOD,
                "bold",
                "midbottom",
                room.width,
            )

    def _scenario(self, ui: Ui, room: Rect) -> None:
        app, file, self.busy = self._app, self._files[self._chosen], False
        if isinstance(file, str):
            ui.paragraph(file, room, 18, BLOOD)
            return
        y = ui.text(file.name or self._chosen.stem, room.topleft, 32, style="bold", width=room.width).bottom
        y = ui.paragraph(file.about, Rect(room.left, y, room.width, ui.px(46)), 17, style="italic") + ui.px(
            10
        )
        foot = room.bottom - ui.px(118)
        plate = self._plates.setdefault(self._chosen, Plate(file.table.width, file.table.depth, file.layout))
        self.busy = plate.draw(ui, Rect(room.left, y, room.width, foot - y - ui.px(12)))
        cells = columns(Rect(room.left, foot, room.width, ui.px(30)), 2, ui.px(28))
        for number, (cell, side) in enumerate(zip(cells, file.sides, strict=False)):
            ui.text(side.name, cell.midleft, 20, SIDE_COLOURS[number], "bold", "midleft", cell.width)
            ui.choice(
                cell.move(0, ui.px(30)), SEATS, self._seats[number], partial(self._seats.__setitem__, number)
            )
        begin, small = (
            Rect(0, 0, ui.px(280), ui.px(42)).move_to(midbottom=room.midbottom),
            Rect(0, 0, ui.px(150), ui.px(32)),
        )
        ui.button(begin, "Begin the battle", self._begin, "return", chosen=True, size=20)
        ui.button(
            small.move_to(bottomleft=room.bottomleft),
            "Print the set-up",
            partial(printing.setup, app, file.name or self._chosen.stem, self._load),
            size=15,
        )
        ui.button(
            small.move_to(bottomright=room.bottomright), "Edit it", partial(self._edit, self._chosen), size=15
        )

    def _continue(self, slot: Path) -> None:
        if slot.parent.name == EXPEDITIONS:
            dialogs.attempt(
                self._app, "That expedition cannot be opened", lambda: self.explore().resume(slot)
            )
        else:
            launching.resume(self._app, slot, self._back)

    def _load(self) -> "Scenario":
        from skirmish.scenario.building import load_scenario

        return load_scenario(self._chosen, self.rules)

    def _begin(self) -> None:
        launching.begin(
            self._app, self._load, (self._seats[0], self._seats[1]), None, self._back, "Main menu"
        )

    def explore(self, tables: "Tables | None" = None, seed: int | None = None) -> "Start":
        from skirmish.expedition.tables import standard_tables
        from skirmish.ui.expedition.start import Start

        self._app.show(start := Start(self._app, self.rules, tables or standard_tables(), self._back, seed))
        return start

    def _open_form(self) -> None:
        from skirmish.bridge.party_book import PartyBook
        from skirmish.ui.encounter.form import Form

        try:
            Form(self._app, PartyBook.load(), self.rules, self._back).begin()
        except BadInput as error:
            text = f"{error}\nThe file has been left as it is. Mend it, or move it away to start anew."
            self._app.open(dialogs.message(self._app, "Your parties cannot be opened", text))

    def _set_up(self) -> None:
        from skirmish.ui.pickup.setup import Setup

        dialogs.attempt(
            self._app,
            "The forces do not suit these rules",
            lambda: self._app.show(Setup(self._app, self.rules, self.adopt, self._back)),
        )

    def _build(self) -> None:
        from skirmish.ui.forces.builder import Builder

        self._app.show(Builder(self._app, self.rules, self._back))

    def _edit(self, path: Path | None = None) -> None:
        from skirmish.ui.editor.screen import Editor

        editor = Editor(self._app, self.rules, self._back)
        if path is None or dialogs.attempt(
            self._app, "That scenario cannot be read", partial(editor.open, path)
        ):
            self._app.show(editor)

    def _house_rules(self) -> None:
        from skirmish.ui.rules_screen import HouseRules

        self._app.show(HouseRules(self._app, self.rules, self._back, self.adopt))

    def _lab(self) -> None:
        from skirmish.ui.lab.screen import LabScreen

        if not self._last_lab or self._last_lab[0] != self.rules:
            self._last_lab = (self.rules, LabScreen(self._app, self.rules, self._back))
        self._app.show(self._last_lab[1])

    def _shelves(self) -> None:
        from skirmish.ui.matches.saves_screen import SavesScreen

        self._app.show(SavesScreen(self._app, self._back))

    def _folder(self) -> None:
        if dialogs.attempt(self._app, "Your folder cannot be made", partial(make_folder, user_folder())):
            show_file(self._app, user_folder())

    def _back(self) -> None:
        self._look_round()
        self._app.behind.clear()
        self._app.show(self)


def _read(path: Path) -> ScenarioFile | str:
    try:
        return read_scenario(path)
    except BadInput as error:
        return str(error)
