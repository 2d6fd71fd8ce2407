"""The rules in words, by chapter or by search."""

from functools import partial
from itertools import zip_longest

import pygame

from skirmish.draw.colours import BLOOD, FADED
from skirmish.reports.rulebook import Passage, chapters_of, passages_of, rule_for, section_of
from skirmish.rules.ruleset import Rules
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.rulebook.diagrams import draw_diagram
from skirmish.ui.rules_screen import HouseRules

_SIZE, _LINE, _LEAD = 18, 23, 170
_MARKED = (250, 226, 150)
_Line = tuple[Passage, str, str]  # a passage, and this line's part of its lead and its text


class Rulebook(Screen):
    def __init__(self, app: App, rules: Rules, leave: Callback, modifier: str = "") -> None:
        self._app, self._rules, self._leave = app, rules, leave
        self._passages = passages_of(rules)
        self._chapters = chapters_of(self._passages)
        self.marked = rule_for(modifier, self._passages) if modifier else None
        self._turn_to((self.marked or self._passages[0]).chapter)
        self._contents, self._seeking = Scroller(), self.marked is not None

    @property
    def shown(self) -> list[Passage]:
        if words := self._search.split():
            return [each for each in self._passages if all(map(each.mentions, words))]
        return self._chapters[self._chapter]

    def _turn_to(self, chapter: str) -> None:
        self._chapter = chapter
        self._look_for("")

    def _look_for(self, words: str) -> None:
        self._search, self._text = words, Scroller()

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.25)
        self._draw_contents(left)
        searching = bool(self._search.strip())
        right.heading("What was found" if searching else self._chapter, 28)
        if not searching:
            draw_diagram(right, self._chapter, self._rules)
        if not (lines := self._lines(right, searching)):
            right.text("No rule has those words.", 19, FADED, "italic")
        if self._seeking and self.marked:
            self._seeking = False
            self._text.first = max(0, [passage for passage, *_ in lines].index(self.marked) - 3)
        for row, (passage, lead, text) in self._text.shown(right, lines, _LINE, gap=0):
            if passage == self.marked and (lead or text):
                pygame.draw.rect(ui.surface, _MARKED, row)
            if passage.lead or searching:
                row.take_left(_LEAD, gap=12).label(lead, _SIZE - 1, BLOOD, "bold")
            row.label(text, _SIZE)

    def _lines(self, page: Box, searching: bool) -> list[_Line]:
        ui, lines = page.ui, list[_Line]()
        for passage in self.shown:
            lead = passage.lead or (passage.chapter if searching else "")
            width = page.width - ui.px(20 + (_LEAD + 12) * bool(lead))
            leads = ui.lines(lead, ui.px(_LEAD), _SIZE - 1, "bold") if lead else ()
            texts = [line for part in passage.text.splitlines() for line in ui.lines(part, width, _SIZE)]
            lines += [(passage, *pair) for pair in zip_longest(leads, texts, fillvalue="")]
            lines += [(passage, "", "")] * bool(texts)
        return lines

    def _draw_contents(self, page: Box) -> None:
        app, back = self._app, partial(self._app.show, self)
        page.text("The Rules", 36, style="bold", align="center", gap=0)
        page.text(self._rules.name, 17, BLOOD, "bold", align="center")
        find = page.row(28, gap=8).labelled("Find", 40)
        app.fields.text(find, "Find", self._search, self._look_for)
        page.take_bottom(28, gap=4).buttons(Button("Back", self._leave, "escape"))
        numbers = Button("Every number", lambda: app.show(HouseRules(app, self._rules, back)))
        print_it = Button("Print one page", partial(printing.reference, app, self._rules))
        page.take_bottom(28, gap=8).buttons(numbers, print_it, size=15)
        key = "[C] Colonial, [S] SuperSystem, [H] our own"
        page.take_bottom(16, gap=4).label(key, 14, FADED, "italic", align="center")
        for row, title in self._contents.shown(page, list(self._chapters), 20, gap=1):
            chosen = title == self._chapter and not self._search
            row.buttons(Button(section_of(title), partial(self._turn_to, title), chosen=chosen), size=15)
