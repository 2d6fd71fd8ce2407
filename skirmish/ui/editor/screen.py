"""Puts the editor together: the table, the tabs, the problems so far, and saving and playing."""

import copy
import re
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from skirmish.ai.levels import HUMAN
from skirmish.army.points import paid_notice
from skirmish.draw.colours import BLOOD, FADED, MOSS
from skirmish.files.errors import BadInput
from skirmish.files.folders import file_called, user_folder
from skirmish.files.sharing import hash_if_readable, save_work
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import Scenario
from skirmish.scenario.editing import ScenarioDraft, blank
from skirmish.scenario.file import own_scenarios, read_scenario, shipped_scenarios
from skirmish.scenario.problems import Verdict, examine
from skirmish.scenario.writing import Document, spelt_out, text_of
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.battle.board.viewport import Viewport
from skirmish.ui.bugs import rescued_work
from skirmish.ui.editor.canvas import Canvas
from skirmish.ui.editor.mouse import EditorMouse
from skirmish.ui.editor.sides_tab import SidesTab
from skirmish.ui.editor.story_tab import StoryTab
from skirmish.ui.editor.table_tab import TableTab
from skirmish.ui.editor.units_tab import UnitsTab
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import side_page
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches import launching
from skirmish.wording import capitalised

_TABS = {"Table": TableTab, "Units": UnitsTab, "Sides": SidesTab, "Story": StoryTab}


def scenario_path(name: str) -> Path:
    return file_called(name, user_folder() / "scenarios", ".toml")


def _price_notice(scenario: Scenario) -> str:
    return paid_notice((unit.profile for unit in scenario.units), scenario.terms.rules)


class Editor(Screen):
    def __init__(self, app: App, rules: Rules, leave: Callback, unsaved: Document | None = None) -> None:
        self._app, self._rules, self._leave = app, rules, leave
        self._begin(unsaved or blank(), None)
        if unsaved:
            self._saved: Document = {}

    def _begin(self, document: Document, path: Path | None) -> None:
        self.draft, self._path = ScenarioDraft(document, self._rules), path
        self._seen = hash_if_readable(path)
        self._saved, self._size = copy.deepcopy(self.draft.document), (0.0, 0.0)
        self.viewport, self._canvas = Viewport(self.draft.layout), Canvas(self.draft)
        self.mouse = EditorMouse(self.draft, self.viewport)
        self._tabs = {name: tab(self._app, self.draft, self.mouse) for name, tab in _TABS.items()}
        self._turn_to("Table")
        self.verdict, self._examined = Verdict(None, []), -1
        self._examining: Future[Verdict] | None = None

    def _turn_to(self, tab: str) -> None:
        self._tab, self.mouse.kinds, self.mouse.selected = tab, self._tabs[tab].picks, None
        self.mouse.toggle_tool()

    @property
    def unsaved(self) -> str:
        return "" if self.draft.document == self._saved else f"your changes to {self.draft.document['name']}"

    def rescue(self) -> str:
        if not self.unsaved:
            return ""
        document = self.draft.document
        return rescued_work.keep_file(
            "Your scenario", "scenarios", document["name"], lambda name: text_of(document | {"name": name})
        )

    def close(self) -> None:
        self._canvas.close()

    def open(self, path: Path) -> None:
        document = spelt_out(path, self._rules)
        if len(document["sides"]) != 2:
            raise BadInput(f"{path}: a scenario has two sides, not {len(document['sides'])}.")
        self._canvas.close()
        self._begin(document, path)

    def try_to_open(self, path: Path) -> bool:
        return dialogs.attempt(self._app, "That scenario cannot be read", partial(self.open, path))

    def dropped(self, path: Path) -> None:
        dialogs.after_saving(self._app, self, partial(self.try_to_open, path))

    def _choose(self) -> None:
        def pick(path: Path | str) -> None:
            if path == "new":
                self._begin(blank(), None)
            elif isinstance(path, str):
                self._app.open(Picker(self._app, "Open a scenario", (".toml",), self.open))
            else:
                self.try_to_open(path)

        names: dict[Path | str, str] = {"new": "A bare table"}
        names |= {path: path.stem for path in own_scenarios().values()}
        names |= {path: f"A copy of {read_scenario(path).name}" for path in shipped_scenarios().values()}
        dialogs.pick_one(self._app, "Open", names | {"other": "Another file…"}, pick)

    def save(self, then: Callback | None = None) -> None:
        def keep(name: str) -> None:
            with self.draft.change() as document:
                document["name"] = name
            path, seen = scenario_path(name), self._seen if name == self._saved.get("name") else None
            earlier = save_work(path, text_of(document), seen)
            self._path, self._saved, self._seen = path, copy.deepcopy(document), hash_if_readable(path)
            if then:
                then()
            dialogs.tell_of_backup(self._app, earlier)

        name = self.draft.document["name"]
        dialogs.save_as(self._app, "Name this scenario", name, scenario_path, keep, self._path)

    def _scenario(self) -> Scenario:
        scenario, problems = examine(self.draft.document, self._rules)
        if scenario is None:
            raise BadInput(" ".join(problems))
        return scenario

    def _play(self) -> None:
        def begin(seats: tuple[str, str]) -> None:
            launching.begin(app, self._scenario, seats, None, app.step_aside(), "Back to the editor")

        one, other = (side["name"] for side in self.draft.document["sides"])
        app, computer = self._app, self._app.settings.opponent
        seatings = {
            (HUMAN, computer): f"I play {one}",
            (computer, HUMAN): f"I play {other}",
            (HUMAN, HUMAN): "Two players",
            (computer, computer): "Watch the computer",
        }
        dialogs.pick_one(app, "Play it now", seatings, begin)

    def _balance(self) -> None:
        from skirmish.ui.lab.balance_screen import BalanceScreen

        def take(changed: Document) -> None:
            self.mouse.selected = None
            with self.draft.change() as document:
                document |= changed

        notice = _price_notice(self._scenario())  # checked afresh, since the last verdict may be stale
        document = copy.deepcopy(self.draft.document)
        self._app.show(BalanceScreen(self._app, document, self._rules, notice, take, self._app.step_aside()))

    def _step(self, back: bool) -> None:
        self.mouse.selected = None
        self.draft.step(back)

    def _escape(self) -> None:
        if self.mouse.tool or self.mouse.selected:
            self.mouse.toggle_tool()
            self.mouse.selected = None
        else:
            dialogs.after_saving(self._app, self, self._leave)

    def pointer_event(self, event: pygame.Event) -> None:
        self.mouse.handle(event, self._app.pointer, self._app.control)

    def update(self, seconds: float) -> None:
        if self._examining and self._examining.done():
            self.verdict, self._examining = self._examining.result(), None
        if self._examining is None and self._examined != self.draft.changes and not self.mouse.dragging:
            self._examined = self.draft.changes
            self._examining = in_background(partial(examine, copy.deepcopy(self.draft.document), self._rules))

    def draw(self, ui: Ui) -> None:
        beside, room = side_page(ui)
        top, foot = beside.take_top(46), beside.take_bottom(52)
        top.width = foot.width = beside.width + 1  # to share the page's outline
        table = self.draft.document["table"]
        if self._size != (table["width"], table["depth"]):
            self._size = (table["width"], table["depth"])
            self.viewport.start_over(self.draft.layout)
        self.viewport.fit(Rect(beside))
        self._canvas.draw(ui, self.viewport.camera, self.mouse)
        ui.choice(room.row(28, gap=10), {tab: tab for tab in _TABS}, self._tab, self._turn_to)
        self._tabs[self._tab].draw(room)
        self._draw_tools(top)
        self._draw_problems(foot)
        ui.key("escape", self._escape)
        ui.key("home", self.viewport.show_all)
        for key in ("delete", "backspace"):
            ui.key(key, self._tabs[self._tab].delete)
        checked = self._examining is None and self._examined == self.draft.changes
        self.busy = not (self._canvas.sharp and checked)

    def _draw_tools(self, strip: Box) -> None:
        app, name = self._app, self.draft.document["name"]
        strip.ui.sheet(strip, floats=False)
        unplayable = "" if self.verdict.scenario else "Mend the problem at the foot of the table first."
        unplayable = "It is still being checked." if unplayable and not self.verdict.problems else unplayable
        no_undo = "" if self.draft.can_step(True) else "There is nothing to undo."
        no_redo = "" if self.draft.can_step(False) else "There is nothing to redo."
        row, balance = strip.inset(11, 8), partial(dialogs.attempt, app, "It cannot be played", self._balance)
        tip = "The lab finds how even it is, and what would even it."
        row.take_right(610, gap=10).buttons(
            Button("Undo", partial(self._step, True), "z", barred=no_undo),
            Button("Redo", partial(self._step, False), "y", barred=no_redo),
            Button("Open…", partial(dialogs.after_saving, app, self, self._choose)),
            Button("Save", self.save),
            Button("Print", partial(printing.setup, app, name, self._scenario), barred=unplayable),
            Button("Balance", balance, barred=unplayable, tip=tip),
            Button("Play it", self._play, barred=unplayable, chosen=not unplayable),
            Button("Leave", partial(dialogs.after_saving, app, self, self._leave)),
            gap=5,
            size=15,
        )
        title = row.inset(35, 0).move_to(left=row.left).label(name, 24, style="bold")  # with room for a note
        if self.unsaved:
            row.move_to(left=title.right).shifted(10, 2).label("unsaved", 15, FADED, "italic")

    def _draw_problems(self, strip: Box) -> None:
        strip.ui.sheet(strip, floats=False)
        scenario, problems = self.verdict
        problems = [re.sub(r"^sides \d \((.*?)\)", r"\1", problem) for problem in problems]
        words = re.sub(
            r", as in doors = \[\[.*?]]", ' with "Place a door"', " ".join(map(capitalised, problems))
        )
        if scenario and words:
            words = f"It can be played, but: {words}"
        elif scenario:
            points = (
                f"{side.name} has {sum(u.roster.points for u in scenario.units if u.side == k)}"
                for k, side in enumerate(scenario.terms.sides)
            )
            words = f"Ready to play. {' points, and '.join(points)}. {_price_notice(scenario)}".strip()
        strip.inset(12, 5).paragraph(words, 17, BLOOD if problems else MOSS, "bold")
        strip.tip(words if len(words) > 150 else "")
