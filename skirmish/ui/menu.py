"""The main menu: the ways in, and a scenario to choose with who plays each side."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.ai.levels import HUMAN, SEATS
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder
from skirmish.house_rules import name_to_remember
from skirmish.rules_files import standard_rules
from skirmish.ruleset import Rules
from skirmish.scenario.file import ScenarioFile, own_scenarios, read_scenario, shipped_scenarios
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import Plate, open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Ui
from skirmish.ui.matches import launching
from skirmish.ui.matches.slots import EXPEDITIONS, UNFINISHED, saved_battles

if TYPE_CHECKING:
    from skirmish.expedition.tables import Tables
    from skirmish.scenario.building import Scenario
    from skirmish.ui.expedition.start import Start

_FIRST = ("tutorial", "jungle-ambush", "camp-attack")
_TIPS = {
    "The Nile expedition": "Explore Africa, in a campaign whose fights are battles.",
    "An expedition's fight": "For Source of the Nile: type in your party, fight its battle, "
    "and read off the losses.",
    "Set up a battle": "Choose two forces, a table and a goal.",
    "Forces": "Build a force, and profiles of your own.",
    "Scenario editor": "Draw a table, and place units and objectives.",
    "House Rules": "Read or change any number in the rules.",
    "Points Lab": "Find what the profiles in a spreadsheet are worth.",
    "My folder": "Your forces, scenarios, rules, saves and printed pages.",
}


class Menu(Screen):
    """Each other screen is imported when it is opened, so that the menu is up at once."""

    def __init__(self, app: App, rules: Rules) -> None:
        self._app, self.rules = app, rules
        self._files: dict[Path, ScenarioFile | str] = {}
        self._plates: dict[Path, Plate] = {}
        self._chosen, self._list, self._seats = Path(), Scroller(), [HUMAN, app.settings.opponent]
        self._opponent = app.settings.opponent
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
        self._app.settings.change("rules", name_to_remember(rules))

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.3)
        self._contents(left)
        self._scenario(right)

    def _contents(self, page: Box) -> None:
        app = self._app
        page.row(58, gap=0).label("Skirmish", 54, style="bold", align="center")
        page.text("Battles for SuperSystem Colonial", 17, FADED, "italic", align="center")
        page.rule(9)
        if self._saves:
            latest = self._saves[0]
            button = Button("Continue", partial(self._continue, latest), chosen=True, tip=latest.stem)
            page.row(gap=5).buttons(button, size=18)
        for doors in self._doors():
            page.row(gap=5).buttons(*doors, size=18 if len(doors) == 1 else 16)
        page.row(24, gap=3).label("Or a ready-made battle", 17, FADED, "italic")
        credit = "Unofficial. SuperSystem is by Scott R. Pyle."
        page.take_bottom(16).label(credit, 14, FADED, "italic", align="center")
        named = f"Rules: {self.rules.name}" if self.rules != standard_rules() else ""
        page.take_bottom(18, gap=6).label(named, 15, BLOOD, "bold", align="center")
        options = Button("Options", lambda: app.open(dialogs.options(app)))
        page.take_bottom(30, gap=8).buttons(options, Button("Quit", app.quit))
        for row, (path, file) in self._list.shown(page, list(self._files.items()), 25, gap=4):
            title = path.stem if isinstance(file, str) else file.name or path.stem
            row.buttons(Button(title, partial(setattr, self, "_chosen", path), chosen=path == self._chosen))

    def _doors(self) -> list[list[Button]]:
        """Row by row."""
        rows: list[dict[str, Deed]] = [
            {"The Nile expedition": self.explore},
            {"An expedition's fight": self._open_form},
            {"Set up a battle": self._set_up},
            {"Forces": self._build, "Scenario editor": self._edit},
            {"House Rules": self._house_rules, "Points Lab": self._lab},
            {"Saves and replays": self._open_saves, "My folder": self._folder},
        ]
        return [[Button(name, deed, tip=_TIPS.get(name, "")) for name, deed in row.items()] for row in rows]

    def _scenario(self, page: Box) -> None:
        ui, file, self.busy = page.ui, self._files[self._chosen], False
        if isinstance(file, str):
            page.paragraph(file, 18, BLOOD)
            return
        name, foot = file.name or self._chosen.stem, page.take_bottom(42, gap=16)
        page.text(name, 32, style="bold")
        about = page.sized(height=46, at="topleft")
        about.paragraph(file.about, 17, style="italic", gap=10)
        page.skip_past(about)
        cells = page.take_bottom(60, gap=12).columns(2, gap=28)
        if (chosen := self._app.settings.opponent) != self._opponent:  # in the options, just now
            self._seats = [chosen if seat == self._opponent else seat for seat in self._seats]
            self._opponent = chosen
        for number, (cell, side) in enumerate(zip(cells, file.sides, strict=False)):
            cell.row(gap=0).label(side.name, 20, SIDE_COLOURS[number], "bold")
            ui.choice(cell, SEATS, self._seats[number], partial(self._seats.__setitem__, number))
        plate = self._plates.setdefault(self._chosen, Plate(file.table.width, file.table.depth, file.layout))
        self.busy = plate.draw(ui, page)
        ui.button(foot.sized(280), "Begin the battle", self._begin, "return", chosen=True, size=20)
        print_it = partial(printing.setup, self._app, name, self._load)
        ui.button(foot.sized(150, 32, "bottomleft"), "Print the set-up", print_it, size=15)
        ui.button(foot.sized(150, 32, "bottomright"), "Edit it", partial(self._edit, self._chosen), size=15)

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

        def adopt(rules: Rules) -> None:
            self.adopt(rules)
            self._back()

        if not self._last_lab or self._last_lab[0] != self.rules:
            self._last_lab = (self.rules, LabScreen(self._app, self.rules, self._back, adopt))
        self._app.show(self._last_lab[1])

    def _open_saves(self) -> None:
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
