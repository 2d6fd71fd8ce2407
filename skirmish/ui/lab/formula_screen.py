"""Has the lab fit a price formula under the rules in force, and saves it with them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.draw.colours import FADED
from skirmish.lab import jobs
from skirmish.lab.experiments.formula import refitted
from skirmish.lab.results.figures import Found
from skirmish.lab.running.battle_runner import Settings
from skirmish.rules import house_rules
from skirmish.rules.files import is_shipped_name
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.lab.question import Question

_METHOD = (
    "The computer makes up thousands of profiles and fights with them, to find what each die, weapon and "
    "trait is worth under the rules {}. It then tries the formula on profiles that it has not seen. Nothing "
    "changes until you choose to use it. Stopping loses nothing: the next run carries on from these battles."
)


class FormulaScreen(Question):
    def __init__(
        self, app: App, rules: Rules, minutes: float, adopt: Callable[[Rules], object], leave: Callback
    ) -> None:
        job, back = jobs.formula_job(rules), Button("Back to the lab", leave, "escape")
        super().__init__(
            app, job, Settings(rules, minutes=minutes), "A price formula", _METHOD.format(rules.name), back
        )
        self._rules, self._adopt = rules, adopt

    def _use(self, found: Found) -> None:
        rules, own = self._rules, not is_shipped_name(self._rules.name)

        def keep(name: str) -> None:
            paying, earlier = rules.points.model_copy(update={"pay": "fitted"}), list[Path]()
            fitted = refitted(rules, found).model_copy(update={"points": paying})
            self._adopt(house_rules.save_set(fitted, name, rules, earlier.append, house_rules.base_of(rules)))
            saved = (
                f"The formula is saved with the rules {name}, which are now in use. Forces pay its prices."
            )
            dialogs.tell(self._app, "Saved", saved)
            for copy in earlier:
                dialogs.tell_of_backup(self._app, copy)

        name, path = (rules.name, house_rules.path_for(rules.name)) if own else ("Fitted prices", None)
        dialogs.save_as(self._app, "Name these rules", name, house_rules.path_for, keep, path)

    def beside(self, page: Box) -> None:
        page.text("Points Lab", 40, style="bold", align="center", gap=10)
        if not (self.finished and (found := self.finished.found)["better"]):
            return
        page.row(34, gap=4).buttons(Button("Save and use it", partial(self._use, found), chosen=True))
        page.paragraph(
            "It is saved with your house rules, and forces then pay its prices.", 15, FADED, gap=14
        )
        if workbook := found["files"].get("calculator"):
            page.row(32).buttons(
                Button("Open it as a spreadsheet", partial(show_file, self._app, Path(workbook)))
            )
