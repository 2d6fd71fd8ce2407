"""Asks the lab what some house rules change, and shows its answer."""

from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.lab import jobs
from skirmish.lab.running.battle_runner import Settings
from skirmish.reports.document import TextTable
from skirmish.rules.files import shipped_set
from skirmish.rules.house_rules import changes_in
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.lab.background_run import SPARE_CORES
from skirmish.ui.lab.question import QuestionScreen

GAMES = 600
_METHOD = (
    "The computer fights the same battles twice: under the rules {}, and under yours. "
    "You can stop it early for a rougher answer."
)


class ComparisonScreen(QuestionScreen):
    def __init__(self, app: App, rules: Rules, rival: str, leave: Callback) -> None:
        """`rival` names the shipped set that `rules` are compared with."""
        self._rules, self._rival, self._usual = rules, rival, shipped_set(rival)
        job, settings = jobs.compare_job(self._usual, rules), Settings(rules, games=GAMES, jobs=SPARE_CORES)
        back = Button("Back to the rules", leave, "escape")
        super().__init__(app, job, settings, "What does it change?", _METHOD.format(self._usual.name), back)

    def beside(self, page: Box) -> None:
        page.text("Your changes", 30, style="bold", align="center", gap=10)
        usual = self._usual.model_dump()
        for heading, keys in changes_in(self._rules, self._rival).items():
            for key, value in keys.items():
                if page.rows_that_fit(20, 0) > 1:
                    words = f"{heading.capitalize()}, {key}: {value}, not {usual[heading][key]}"
                    page.paragraph(words.replace("_", " "), gap=4)

    def answer(self, page: Box, finished: jobs.Finished) -> None:
        document = finished.document
        table = next(part for part in document.parts if isinstance(part, TextTable))
        page.take_bottom(60).paragraph(f"{table.note} {document.footnote}", 15, FADED)
        headings = ("", self._usual.name, "Yours", "Change", "")
        for number, (title, *values, clear) in enumerate([headings, *table.rows]):
            label, *cells = page.row(27, gap=0).columns(46, 10, 10, 20)
            colour, style = BLOOD if clear else INK, "bold" if clear or not number else "regular"
            label.label(title, 17, colour, style)
            for cell, value in zip(cells, values, strict=True):
                cell.label(value, 17, colour, style, align="right")
        page.rule(8)
        found = any(row[-1] for row in table.rows)
        page.paragraph("The changes in red are clear." if found else "No change stands out from chance.", 19)
