"""Has the lab fit a price formula under the rules in force, and saves it with them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.draw.colours import FADED
from skirmish.lab import jobs
from skirmish.lab.experiments.formula import refitted
from skirmish.lab.results.formatting import Found
from skirmish.lab.running.battle_runner import Settings
from skirmish.rules import house_rules
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.lab.question import QuestionScreen
from skirmish.ui.rules_screen import save_rules

_METHOD = (
    "The computer makes up thousands of profiles and fights with them, to find what each die, weapon and "
    "trait is worth under the rules {}. It then tries the formula on profiles that it has not seen. Nothing "
    "changes until you choose to use it. Stopping loses nothing: the next run carries on from these battles."
)


class FormulaScreen(QuestionScreen):
    def __init__(
        self, app: App, rules: Rules, minutes: float, adopt: Callable[[Rules], object], leave: Callback
    ) -> None:
        job, back = jobs.formula_job(rules), Button("Back to the lab", leave, "escape")
        settings, method = Settings(rules, minutes=minutes), _METHOD.format(rules.name)
        super().__init__(app, job, settings, "A price formula", method, back)
        self._rules, self._adopt = rules, adopt

    def _use(self, found: Found) -> None:
        def saved(new: Rules) -> None:
            self._adopt(new)
            text = f"The formula is saved with the rules {new.name}, which are now in use."
            dialogs.tell(self._app, "Saved", f"{text} Forces pay its prices.")

        rules, paying = self._rules, self._rules.points.model_copy(update={"pay": "fitted"})
        fitted = refitted(rules, found).model_copy(update={"points": paying})
        save_rules(self._app, fitted, rules, house_rules.base_of(rules), "Fitted prices", saved)

    def beside(self, page: Box) -> None:
        page.text("Points Lab", 40, style="bold", align="center", gap=10)
        if not (self.finished and (found := self.finished.found)["better"]):
            return
        page.row(34, gap=4).buttons(Button("Save and use it", partial(self._use, found), chosen=True))
        about = "It is saved with your house rules, and forces then pay its prices."
        page.paragraph(about, 15, FADED, gap=14)
        if workbook := found["files"].get("calculator"):
            show = partial(show_file, self._app, Path(workbook))
            page.row(32).buttons(Button("Open it as a spreadsheet", show))
