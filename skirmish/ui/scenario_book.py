"""The ready-made battles: one to choose, with who plays each side."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.ai.levels import HUMAN, ONLINE
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.files.errors import BadInput
from skirmish.rules.ruleset import Rules
from skirmish.scenario.file import ScenarioFile, own_scenarios, read_scenario, shipped_scenarios
from skirmish.ui.app import App
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import TablePicture, open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches import launching, seating

if TYPE_CHECKING:
    from skirmish.scenario.building import Scenario

_FIRST = ("tutorial", "jungle-ambush", "camp-attack")


def miniatures_button(click: Callback) -> Button:
    tip = "Fight it on your own table, with the computer as umpire and opponent, or print it."
    return Button("With miniatures", click, tip=tip)


class ScenarioBook:
    def __init__(
        self, app: App, rules: Callable[[], Rules], edit: Callable[[Path], None], back: Callback
    ) -> None:
        self._app, self._rules, self._edit, self._back = app, rules, edit, back
        self._files: dict[Path, ScenarioFile | str] = {}
        self._pictures: dict[Path, TablePicture] = {}
        self._chosen, self._list, self._seats = Path(), Scroller(), [HUMAN, app.settings.opponent]
        self._opponent = app.settings.opponent

    def refresh(self) -> None:
        shipped = sorted(shipped_scenarios().values(), key=lambda path: (*_FIRST, path.stem).index(path.stem))
        own = {path: _read(path) for path in own_scenarios().values()}
        self._files = own | {path: self._files.get(path) or _read(path) for path in shipped}
        self._pictures = {path: picture for path, picture in self._pictures.items() if path in shipped}
        self._chosen = self._chosen if self._chosen in self._files else shipped[0]

    def draw(self, ui: Ui, above: list[Button], below: Button) -> bool:
        """Returns whether the scenario's picture is still being painted."""
        left, right = open_book(ui, 0.3)
        left.heading("Battles", 30, align="center")
        left.stack(above, 30, gap=5, size=17)
        left.row(26, gap=3).label("Or a ready-made one", 17, FADED, "italic")
        left.take_bottom(32, gap=8).buttons(below)
        for row, (path, file) in self._list.shown(left, list(self._files.items()), 30, gap=4):
            title, choose = _title(path, file), partial(setattr, self, "_chosen", path)
            best = "".join(f"beat {level}" for level in self._app.settings.beaten(title)[-1:])
            row.buttons(Button(title, choose, chosen=path == self._chosen, note=best))
        return self._scenario(right)

    def seat_a_friend(self) -> None:
        self._seats = [HUMAN, ONLINE]

    def begin_the_tutorial(self) -> None:
        load = partial(self._load, shipped_scenarios()["tutorial"])
        launching.begin(self._app, load, (HUMAN, "recruit"), None, self._back, "Main menu")

    def _scenario(self, page: Box) -> bool:
        ui, file = page.ui, self._files[self._chosen]
        if isinstance(file, str):
            page.paragraph(file, 18, BLOOD)
            return False
        name, foot = _title(self._chosen, file), page.take_bottom(42, gap=16)
        rounds = file.rounds or self._rules().ending.rounds
        size = f'{file.table.width:g}" × {file.table.depth:g}", {rounds} rounds'
        page.text(name, 32, style="bold").label(size, 16, FADED, "italic", align="right")
        about = page.sized(height=46, at="topleft")
        about.paragraph(file.about, 17, style="italic", gap=10)
        page.skip_past(about)
        cells = page.take_bottom(150, gap=10).columns(2, gap=28)
        if (chosen := self._app.settings.opponent) != self._opponent:  # just changed in the options
            self._seats = [chosen if seat == self._opponent else seat for seat in self._seats]
            self._opponent = chosen
        for number, (cell, side) in enumerate(zip(cells, file.sides, strict=False)):
            cell.row(gap=0).label(side.name, 20, SIDE_COLOURS[number], "bold")
            seat = partial(self._seats.__setitem__, number)
            seating.choose_seat(cell.take_bottom(seating.HEIGHT, gap=3), self._seats[number], seat)
            cell.paragraph(side.briefing, 14, tip=side.briefing)
        picture = self._pictures.setdefault(
            self._chosen, TablePicture(file.table.width, file.table.depth, file.layout)
        )
        painting = picture.draw(ui, page)
        ui.button(foot.sized(280), "Begin the battle", self._begin, "return", chosen=True, size=20)
        foot.sized(150, 32, "bottomleft").buttons(miniatures_button(self._with_miniatures), size=15)
        ui.button(foot.sized(150, 32, "bottomright"), "Edit it", partial(self._edit, self._chosen), size=15)
        return painting

    def _load(self, path: Path) -> "Scenario":
        from skirmish.scenario.building import load_scenario

        return load_scenario(path, self._rules())

    def _with_miniatures(self) -> None:
        from skirmish.ui.miniatures.start import for_a_scenario

        for_a_scenario(self._app, partial(self._load, self._chosen), None, self._back, "Main menu")

    def _begin(self) -> None:
        load, seats = partial(self._load, self._chosen), (self._seats[0], self._seats[1])
        seating.begin(self._app, load, seats, None, self._back, "Main menu")


def _title(path: Path, file: ScenarioFile | str) -> str:
    return path.stem if isinstance(file, str) else file.name or path.stem


def _read(path: Path) -> ScenarioFile | str:
    try:
        return read_scenario(path)
    except BadInput as error:
        return str(error)
