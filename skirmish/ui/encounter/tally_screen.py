"""An encounter that a club fights on its own table: print the set-up, and enter the losses afterwards."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from skirmish.battle.terms import Fate
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.printed import remember_table
from skirmish.bridge.tabletop import LOSSES, Tally, endings, outcome_of
from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.reports.setup_sheet import unit_labels
from skirmish.scenario.building import Scenario
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Ui, columns


class TallyScreen(Screen):
    def __init__(
        self,
        app: App,
        encounter: Encounter,
        staged: Scenario,
        seed: int,
        keep: Callable[[Outcome], None],
        back: Deed,
    ) -> None:
        self._app, self._encounter, self._staged, self._seed, self._keep, self._back = (
            app,
            encounter,
            staged,
            seed,
            keep,
            back,
        )
        by_id = {unit.id: unit for unit in staged.units}
        self._units = [by_id[id] for id in unit_labels(list(staged.units))]
        self._losses: dict[str, dict[Fate, int]] = {unit.id: dict.fromkeys(LOSSES, 0) for unit in self._units}
        self._ending, self._rounds, self._luck, self._list = "", staged.terms.rounds, 0, Scroller()

    @property
    def unsaved(self) -> str:
        return "the losses that you have entered" * any(any(lost.values()) for lost in self._losses.values())

    def _print(self) -> None:
        def as_printed() -> Scenario:
            remember_table(self._encounter, self._seed)
            return self._staged

        printing.setup(self._app, self._staged.terms.name, as_printed, True)

    def rescue(self) -> str:
        lines = [
            f"{unit.name}: {count} {fate}"
            for unit in self._units
            for fate, count in self._losses[unit.id].items()
            if count
        ]
        return (
            rescued_work.keep_notes("A list of the losses", self._staged.terms.name, lines) if lines else ""
        )

    def _record(self) -> None:
        outcome = outcome_of(
            self._encounter,
            self._staged,
            self._seed,
            Tally(self._ending, self._rounds, self._luck, self._losses),
        )
        losses, self._losses = self._losses, {unit.id: dict.fromkeys(LOSSES, 0) for unit in self._units}
        try:
            self._keep(outcome)
        except Exception:
            self._losses = losses
            raise

    def draw(self, ui: Ui) -> None:
        app, terms, (left, right) = self._app, self._staged.terms, open_book(ui, 0.3)
        row, step = Rect(left.left, 0, left.width, ui.px(32)), ui.px(38)
        y = ui.text("With miniatures", left.topleft, 32, style="bold").bottom
        words = (
            "Print the sheet and fight it on your own table. Then roll for the fallen, "
            "and enter the result here, today or another day."
        )
        y = ui.paragraph(words, Rect(left.left, y, left.width, 0), 16, FADED, "italic") + ui.px(8)
        sheet, rules = columns(row.move(0, y), 2, ui.px(6))
        ui.button(sheet, "Print the set-up", self._print)
        ui.button(rules, "Print the rules", partial(printing.reference, app, terms.rules))
        y = ui.text("How did it end?", (left.left, y + step + ui.px(6)), 19, style="bold").bottom + ui.px(4)
        for ending in endings(terms):
            ui.button(
                row.move(0, y),
                ending,
                partial(setattr, self, "_ending", ending),
                chosen=ending == self._ending,
                size=15,
            )
            y += step - ui.px(2)
        numbers = [
            ("Rounds", "_rounds", 1, 100),
            ("Luck spent", "_luck", 0, self._encounter.explorer.talents.luck),
        ]
        for label, name, least, most in numbers:
            line = row.move(0, y := y + ui.px(6))
            ui.text(label, line.midleft, 17, anchor="midleft")
            app.fields.number(
                ui,
                columns(line, 2, 0)[1],
                label,
                getattr(self, name),
                least,
                most,
                partial(setattr, self, name),
            )
            y += step - ui.px(6)
        record = partial(dialogs.attempt, app, "The outcome was not written", self._record)
        ui.button(
            row.move(0, left.bottom - row.height - step),
            "Record the outcome",
            record,
            barred="" if self._ending else "Say how it ended.",
            chosen=True,
            size=18,
        )
        ui.button(
            row.move(0, left.bottom - row.height),
            "Back",
            partial(dialogs.after_saving, app, self, self._back),
            "escape",
        )
        self._table(ui, right)

    def _table(self, ui: Ui, room: Rect) -> None:
        labels, wide = unit_labels(list(self._staged.units)), ui.px(470)
        heads = Rect(room.right - wide - ui.px(16), room.top, wide, ui.px(28))
        ui.text("Figures lost", (room.left, heads.centery), 22, style="bold", anchor="midleft")
        for cell, fate in zip(columns(heads, len(LOSSES), ui.px(10)), LOSSES, strict=True):
            ui.text(fate.title(), cell.center, 17, style="bold", anchor="center")
        ui.rule(room.left, room.right, heads.bottom)
        for line, unit in self._list.rows(
            ui,
            Rect(room.left, heads.bottom + ui.px(4), room.width, room.height - ui.px(32)),
            ui.px(34),
            self._units,
        ):
            name, lost = (
                f"{labels[unit.id]}  {unit.name}" + f" ×{unit.size}" * (unit.size > 1),
                self._losses[unit.id],
            )
            ui.text(
                name,
                line.midleft,
                17,
                SIDE_COLOURS[unit.side],
                "bold",
                "midleft",
                heads.left - line.left - ui.px(8),
            )
            for cell, fate in zip(
                columns(Rect(heads.left, line.top + ui.px(3), wide, ui.px(28)), len(LOSSES), ui.px(10)),
                LOSSES,
                strict=True,
            ):
                most = unit.size - sum(lost.values()) + lost[fate]
                self._app.fields.number(
                    ui, cell, f"{unit.id} {fate}", lost[fate], 0, most, partial(lost.__setitem__, fate)
                )
