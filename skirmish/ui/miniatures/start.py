"""Before a fight with miniatures: which table, who plays, whose dice, and umpire or paper."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from skirmish.ai.levels import HUMAN, ONLINE, SEATS
from skirmish.battle.engine.terms import RealTable
from skirmish.battlefields.club.table import ClubTable
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.files.errors import BadInput
from skirmish.scenario.building import Scenario
from skirmish.table.landmarks import inches, landmarks
from skirmish.table.layout import Layout
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import TablePicture, open_book
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.miniatures.my_table import MyTable
from skirmish.ui.miniatures.table_editor import TableEditor
from skirmish.wording import counted

_PLAYERS = {seat: label for seat, label in SEATS.items() if seat != ONLINE}
_DICE = {False: "The program's dice", True: "Real dice"}
_WHICH_DICE = "You will need a dozen d6. A few d20 make volleys much quicker."
_UMPIRE = "Stand the computer by the table. It keeps the secrets, works out each roll, and can play a side."


class OnPaper(NamedTuple):
    """How a fight is printed, and how its losses are entered if it has an outcome to give."""

    print: Callable[[Scenario], object]
    enter_losses: Callable[[Scenario], object] | None = None


class MiniaturesStart(Screen):
    def __init__(
        self,
        app: App,
        scenario: Scenario,
        fight: Callable[[Scenario, tuple[str, str]], object],
        paper: OnPaper,
        back: Callback,
        restage: Callable[[ClubTable | Layout], Scenario] | None = None,
        is_settled: bool = False,
    ) -> None:
        """`restage` gives the same fight on another table. One that `is_settled` starts on its own."""
        self._app, self._as_given, self._fight, self._paper, self._back = app, scenario, fight, paper, back
        self._restage, self._seats, self._own_dice = (
            restage,
            [HUMAN, app.settings.opponent],
            list(app.settings.real_dice),
        )
        self._mine: MyTable | None = None
        self._use(None)
        try:
            self._mine = MyTable.load()
        except BadInput as error:
            self._trouble = str(error)
        if self._mine and restage and not is_settled:
            self._use(self._mine)

    def _use(self, mine: MyTable | None) -> None:
        self._mine = mine or self._mine
        self.scenario, self._on_mine, self._trouble = self._as_given, False, ""
        try:
            if mine and self._restage:
                self.scenario, self._on_mine = self._restage(mine.ground()), True
        except BadInput as error:
            self._trouble = f"Your table cannot be used: {error}"
        layout = self.scenario.terms.layout
        self._picture = TablePicture(layout.width, layout.depth, lambda: layout)

    def _edit(self) -> None:
        self._app.show(TableEditor(self._app, self._use, self._app.step_aside()))

    def _begin(self) -> None:
        self._app.settings.change("real_dice", tuple(self._own_dice))
        terms = replace(self.scenario.terms, real_table=RealTable(self._app.settings.real_dice), lessons=())
        self._fight(replace(self.scenario, terms=terms), (self._seats[0], self._seats[1]))

    def draw(self, ui: Ui) -> None:
        app, (left, right), terms = self._app, open_book(ui, 0.42), self.scenario.terms
        ui.button(left.take_bottom(30), "Back", self._back, "escape")
        left.text("With miniatures", 34, style="bold", gap=2)
        left.heading("With the computer as umpire", 20, gap=4)
        left.paragraph(_UMPIRE, 16, FADED, "italic", gap=6)
        for side in (0, 1):
            left.text(terms.sides[side].name, 20, SIDE_COLOURS[side], "bold", gap=2)
            ui.choice(
                left.row(28, gap=4), _PLAYERS, self._seats[side], partial(self._seats.__setitem__, side)
            )
            ui.choice(
                left.row(28, gap=10), _DICE, self._own_dice[side], partial(self._own_dice.__setitem__, side)
            )
        left.paragraph(_WHICH_DICE * any(self._own_dice), 15, FADED, "italic", gap=6)
        nobody = "" if HUMAN in self._seats else "Give a side to Person."
        ui.button(
            left.row(42, gap=22),
            "Lay out the table",
            self._begin,
            "return",
            chosen=True,
            barred=nobody,
            size=20,
        )
        left.heading("Or on paper alone", 20, gap=4)
        left.paragraph(
            "The set-up has all that two players need, and the rules for this fight.",
            16,
            FADED,
            "italic",
            gap=6,
        )
        rules = Button(
            "Print the rules", partial(printing.reference, app, terms.rules), tip="A summary, on one page."
        )
        left.row(32).buttons(Button("Print the set-up", partial(self._paper.print, self.scenario)), rules)
        if self._paper.enter_losses:
            left.row(32).buttons(Button("Enter the losses", partial(self._paper.enter_losses, self.scenario)))
        self._draw_table(right)

    def _draw_table(self, room: Box) -> None:
        terms, mine = self.scenario.terms, self._mine
        if self._restage:
            room.row(32, gap=8).buttons(
                Button("The fight's own table", partial(self._use, None), chosen=not self._on_mine),
                Button("My table", partial(self._use, mine) if mine else self._edit, chosen=self._on_mine),
                Button("Change my table", self._edit, tip=f"It is {mine.summary}." if mine else ""),
            )
        size, pieces = (
            f"{inches(terms.layout.width)} by {inches(terms.layout.depth)}",
            len(landmarks(terms.layout)),
        )
        room.text(f"{terms.name}: {size}, with {counted(pieces, 'piece')} to lay", 20, style="bold", gap=4)
        room.paragraph(self._trouble, 16, BLOOD, gap=4)
        self.busy = self._picture.draw(room.ui, room)


def for_a_scenario(
    app: App, load: Callable[[], Scenario], seed: int | None, leave: Callback, label: str
) -> None:
    """Opens the page for a battle that has a table of its own, and no outcome to give back."""
    from skirmish.ui.matches import launching

    def fight(scenario: Scenario, seats: tuple[str, str]) -> None:
        launching.begin(app, lambda: scenario, seats, seed, leave, label)

    paper = OnPaper(lambda scenario: printing.setup(app, scenario.terms.name, lambda: scenario))
    dialogs.attempt(
        app,
        "That battle cannot be opened",
        lambda: app.show(MiniaturesStart(app, load(), fight, paper, leave)),
    )
