"""An encounter that a club fights on paper: its losses, entered afterwards."""

from collections.abc import Callable, Iterator
from functools import partial

from skirmish.battle.engine.terms import Fate
from skirmish.battle.goals import all_goals
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.muster import EXPEDITION, OPPOSITION
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.tabletop import LOSSES, Tally, endings, loads_to_lose, outcome_of
from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.reports.setup_sheet import unit_labels
from skirmish.scenario.building import Scenario
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui

_ABOUT = "When the fight is over, roll for the fallen. Then enter the result here, today or another day."


class TallyScreen(Screen):
    def __init__(
        self,
        app: App,
        encounter: Encounter,
        staged: Scenario,
        seed: int,
        keep: Callable[[Outcome], None],
        back: Callback,
    ) -> None:
        self._app, self._encounter, self._staged, self._seed = app, encounter, staged, seed
        self._keep, self._back, self._labels = keep, back, unit_labels(list(staged.units))
        by_id = {unit.id: unit for unit in staged.units}
        self._units = [by_id[id] for id in self._labels]
        self._losses, self._loads = self._no_losses(), 0
        self._ending, self._rounds, self._luck, self._list = "", staged.terms.rounds, 0, Scroller()

    def _no_losses(self) -> dict[str, dict[Fate, int]]:
        return {unit.id: dict.fromkeys(LOSSES, 0) for unit in self._units}

    @property
    def unsaved(self) -> str:
        return "" if self._losses == self._no_losses() else "the losses that you have entered"

    def rescue(self) -> str:
        lines = [
            f"{unit.name}: {count} {fate}"
            for unit in self._units
            for fate, count in self._losses[unit.id].items()
            if count
        ]
        name = self._staged.terms.name
        return rescued_work.keep_notes("A list of the losses", name, lines) if lines else ""

    def _end(self, ending: str) -> None:
        """Sets the ending, with the loads and the prisoners that go with it. The user can still edit them."""
        ways, goal = endings(self._staged.terms), self._staged.terms.sides[OPPOSITION].goal
        had_him, has_him = (ways.get(each) == (OPPOSITION, "goal") for each in (self._ending, ending))
        if all_goals()[goal.kind].takes_the_named and had_him != has_him:
            for lost in (self._losses[id] for id, _ in goal.units):
                lost["captured"] = int(has_him and sum(lost.values()) == lost["captured"])
        if ending != self._ending:
            self._loads = loads_to_lose(self._staged.terms, ending)[0]
        was_won, is_won = (not each or ways[each][0] == EXPEDITION for each in (self._ending, ending))
        self._ending = ending
        for unit in self._units:
            if unit.captive and is_won != was_won:
                lost = self._losses[unit.id]
                lost["captured"] = 0 if is_won else unit.size - sum(lost.values()) + lost["captured"]

    def _record(self) -> None:
        tally = Tally(self._ending, self._rounds, self._luck, self._losses, self._loads)
        outcome = outcome_of(self._encounter, self._staged, self._seed, tally)
        losses, self._losses = self._losses, self._no_losses()
        try:
            self._keep(outcome)
        except Exception:
            self._losses = losses
            raise

    def draw(self, ui: Ui) -> None:
        app, terms, (left, right) = self._app, self._staged.terms, open_book(ui, 0.3)
        left.text("The losses", 32, style="bold")
        left.paragraph(_ABOUT, 16, FADED, "italic", gap=8)
        left.text("How did it end?", 19, style="bold", gap=4)
        for ending in endings(terms):
            pick = partial(self._end, ending)
            ui.button(left.row(28, gap=4), ending, pick, chosen=ending == self._ending, size=15)
        left.skip(6)
        luck = self._encounter.explorer.talents.luck
        counts = [("Rounds", "_rounds", 1, 100), ("Luck spent", "_luck", 0, luck)]
        if any(load.stores for load in terms.objectives):
            counts.append(("Loads lost", "_loads", *loads_to_lose(terms, self._ending)))
        for label, name, least, most in counts:
            box = left.row(30, gap=4).labelled(label, 160)
            app.fields.number(box, label, getattr(self, name), least, most, partial(setattr, self, name))
        back = partial(dialogs.after_saving, app, self, self._back)
        ui.button(left.take_bottom(32, gap=6), "Back", back, "escape")
        record = partial(dialogs.attempt, app, "The outcome was not written", self._record)
        barred = "" if self._ending else "Say how it ended."
        ui.button(left.take_bottom(32), "Record the outcome", record, barred=barred, chosen=True, size=18)
        self._losses_table(right)

    def _losses_table(self, room: Box) -> None:
        def cells(row: Box) -> Iterator[tuple[Box, Fate]]:
            """Cells are measured from the left, so that a scroll bar does not move them."""
            row.take_left(320)
            return zip(row.take_left(470).columns(len(LOSSES), gap=10), LOSSES, strict=True)

        for cell, fate in cells(room.heading("Figures lost")):
            cell.label(fate.title(), 17, style="bold", align="center")
        for row, unit in self._list.shown(room, self._units, 28):
            name, lost = f"{unit.name} ×{unit.size}" if unit.size > 1 else unit.name, self._losses[unit.id]
            title = f"{self._labels[unit.id]}  {name}"
            row.sized(312, at="topleft").label(title, 17, SIDE_COLOURS[unit.side], "bold")
            for cell, fate in cells(row):
                most, change = unit.size - sum(lost.values()) + lost[fate], partial(lost.__setitem__, fate)
                self._app.fields.number(cell, f"{unit.id} {fate}", lost[fate], 0, most, change)
