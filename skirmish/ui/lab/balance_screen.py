"""Asks the lab how even the editor's scenario is, and lets its author take one of the changes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.draw.colours import BLOOD, FADED
from skirmish.lab import jobs
from skirmish.lab.experiments.balance import changed
from skirmish.lab.running.battle_runner import Settings
from skirmish.rules.ruleset import Rules
from skirmish.scenario.writing import Document
from skirmish.ui.app import App
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.lab.question import QuestionScreen

_METHOD = (
    "The computer plays both sides some hundreds of times. If one is favoured, it tries changing the "
    "figures, the rounds and the goals, and fights each change that works again with fresh dice. "
    "It takes up to five minutes. Stopping loses nothing: the next run carries on from these battles."
)


class BalanceScreen(QuestionScreen):
    def __init__(
        self,
        app: App,
        document: Document,
        rules: Rules,
        notice: str,
        take: Callable[[Document], object],
        leave: Callback,
    ) -> None:
        """`notice` is about the units' prices, which the answer lists."""
        job, back = jobs.balance_job(document, rules), Button("Back to the editor", leave, "escape")
        super().__init__(app, job, Settings(rules), f"Is {job.subject} even?", _METHOD, back)
        self._document, self._rules, self._take, self._leave = document, rules, take, leave
        self._notice = notice

    def _make(self, change: dict[str, Any]) -> None:
        self._take(changed(self._document, self._rules, change))
        self._leave()

    def beside(self, page: Box) -> None:
        page.text("Balance", 40, style="bold", align="center", gap=10)
        changes = self.finished.found["changes"] if self.finished else []
        for number, change in enumerate(changes, 1):
            button = Button(f"Make change {number}", partial(self._make, change), chosen=True)
            page.row(32, gap=3).buttons(button)
            page.paragraph(change["change"], 15, gap=12)
        if changes:
            page.paragraph("Make only one of them. Undo in the editor takes it back.", 15, FADED, "italic")

    def answer(self, page: Box, finished: jobs.Finished) -> None:
        page.paragraph(self._notice, 14, BLOOD, gap=4)
        super().answer(page, finished)
