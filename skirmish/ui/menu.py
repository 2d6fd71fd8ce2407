"""The main menu: choose a scenario and who plays each side, or carry on with a saved battle."""

from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish.ai.levels import HUMAN, LEVELS
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.files.errors import BadInput
from skirmish.ruleset import Rules, standard_rules
from skirmish.scenario.file import ScenarioFile, own_scenarios, read_scenario, shipped_scenarios
from skirmish.ui import dialogs, launching
from skirmish.ui.app import App, Screen
from skirmish.ui.pages import Plate, open_book
from skirmish.ui.saves import saved_battles
from skirmish.ui.scrolling import Scroller
from skirmish.ui.widgets import Ui, columns

_FIRST = ("tutorial", "jungle-ambush", "camp-attack")
_SEATS = {HUMAN: "Person", **{level: level.title() for level in LEVELS}}


class Menu(Screen):
    def __init__(self, app: App, rules: Rules) -> None:
        self._app, self._rules = app, rules
        shipped = shipped_scenarios()
        paths = [
            *sorted(shipped.values(), key=lambda path: (*_FIRST, path.stem).index(path.stem)),
            *own_scenarios().values(),
        ]
        self._files = {path: _read(path) for path in paths}
        self._chosen, self._list = paths[0], Scroller()
        self._seats = [HUMAN, LEVELS[0]]
        self._saves = saved_battles()
        self._plates: dict[Path, Plate] = {}

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.3)
        self._contents(ui, left)
        self._scenario(ui, right)

    def _contents(self, ui: Ui, room: Rect) -> None:
        app, row, step = self._app, Rect(room.left, 0, room.width, ui.px(36)), ui.px(43)
        y = ui.text("Skirmish", room.midtop, 54, style="bold", anchor="midtop").bottom
        y = ui.text(
            "Battles for SuperSystem Colonial",
            (room.centerx, y - ui.px(4)),
            17,
            FADED,
            "italic",
            "midtop",
            room.width,
        ).bottom
        ui.rule(room.left, room.right, y := y + ui.px(12))
        y += ui.px(14)
        if self._saves:
            ui.button(
                row.move(0, y),
                "Continue",
                partial(self._resume, self._saves[0]),
                chosen=True,
                size=18,
                tip=self._saves[0].stem,
            )
            y += step
        if len(self._saves) > 1:
            ui.button(row.move(0, y), "Other saved battles", lambda: app.open(self._other_saves))
            y += step
        tip = "For Source of the Nile: type in your party, fight its battle, and read off the losses."
        ui.button(row.move(0, y), "An expedition's fight", self._open_form, size=18, tip=tip)
        y += step
        tip = "Find what your own profiles are worth, from a spreadsheet."
        ui.button(row.move(0, y), "Points Lab", self._open_lab, size=18, tip=tip)
        y += step
        y = ui.text("Or a skirmish", (room.left, y + ui.px(4)), 17, FADED, "italic").bottom + ui.px(6)
        foot = room.bottom - ui.px(76)
        shelf = Rect(room.left, y, room.width, foot - y - ui.px(6))
        for cell, (path, file) in self._list.rows(ui, shelf, ui.px(31), list(self._files.items())):
            title = path.stem if isinstance(file, str) else file.name or path.stem
            choose = partial(setattr, self, "_chosen", path)
            ui.button(cell.inflate(0, -ui.px(4)), title, choose, chosen=path == self._chosen)
        options, leave = columns(row.move(0, foot), 2, ui.px(8))
        ui.button(options, "Options", lambda: app.open(dialogs.options(app)))
        ui.button(leave, "Quit", app.quit)
        credit = "Unofficial. SuperSystem is by Scott R. Pyle."
        ui.text(credit, room.midbottom, 14, FADED, "italic", "midbottom", room.width)
        if self._rules != standard_rules():
            ui.text(
                f"Rules: {self._rules.name}",
                (room.centerx, room.bottom - ui.px(18)),
                15,
                BLOOD,
                "bold",
                "midbottom",
                room.width,
            )

    def _scenario(self, ui: Ui, room: Rect) -> None:
        file = self._files[self._chosen]
        self.busy = False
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
                cell.move(0, ui.px(30)), _SEATS, self._seats[number], partial(self._seats.__setitem__, number)
            )
        begin = Rect(0, 0, ui.px(280), ui.px(42))
        begin.midbottom = room.midbottom
        ui.button(begin, "Begin the battle", self._begin, "return", chosen=True, size=20)

    def _open_form(self) -> None:
        from skirmish.bridge.parties import PartyBook
        from skirmish.ui.encounter.form import Form

        try:
            Form(self._app, PartyBook.load(), self._rules, self._back).begin()
        except BadInput as error:
            text = f"{error}\nThe file has been left as it is. Mend it, or move it away to start anew."
            self._app.open(dialogs.message(self._app, "Your parties cannot be opened", text))

    def _open_lab(self) -> None:
        from skirmish.ui.lab.screen import LabScreen

        self._app.show(LabScreen(self._app, self._rules, self._back))

    def _other_saves(self, ui: Ui) -> None:
        shown, step = self._saves[:9], ui.px(40)
        room = dialogs.open_sheet(ui, "Saved battles", 520, step * len(shown) + ui.px(48))
        for number, path in enumerate(shown):
            ui.button(
                Rect(room.left, room.top + number * step, room.width, ui.px(34)),
                path.stem,
                partial(self._resume, path),
            )
        dialogs.answer_row(self._app, ui, room, [("Close", None)])

    def _begin(self) -> None:
        launching.begin_file(
            self._app, self._chosen, self._rules, (self._seats[0], self._seats[1]), self._back
        )

    def _resume(self, slot: Path) -> None:
        launching.resume(self._app, slot, self._back)

    def _back(self) -> None:
        self._saves = saved_battles()
        self._app.show(self)


def _read(path: Path) -> ScenarioFile | str:
    try:
        return read_scenario(path)
    except BadInput as error:
        return str(error)
