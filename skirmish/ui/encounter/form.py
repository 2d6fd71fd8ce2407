"""The encounter form: players of the board game type in their party and its fight."""

from functools import partial
from typing import TYPE_CHECKING

from skirmish.bridge.party_book import PartyBook
from skirmish.bridge.printed import as_printed, printed_rules, printed_seed
from skirmish.dice.streams import fresh_seed
from skirmish.draw.colours import BLOOD
from skirmish.files.errors import BadInput
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.encounter.party_editor import PartyEditor
from skirmish.ui.encounter.party_page import PartyPage
from skirmish.ui.encounter.people_page import PeoplePage
from skirmish.ui.encounter.report import report
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Callback, Ui

if TYPE_CHECKING:
    from skirmish.ui.encounter.choice_screen import FightChoice


class Form(Screen):
    def __init__(self, app: App, book: PartyBook, rules: Rules, leave: Callback) -> None:
        self._app, self._book, self._rules, self._leave = app, book, rules, leave
        self._editor, self._list = PartyEditor(book), Scroller()
        self._page = PartyPage(app, self._editor, self._turn_to_people)
        self._people: PeoplePage | None = None  # while it is open, in place of the party's page

    def begin(self) -> None:
        self._app.show(self)
        if self._book.party.unread:
            self._app.open(report(self._app, self._book.party, self._editor.save))

    def rescue(self) -> str:
        """Each change is saved as it is made, so there is nothing to write."""
        path, trouble = self._book.path(), self._editor.trouble
        return trouble or (rescued_work.kept("Your book of parties", path) if path.is_file() else "")

    def refuse(self, reason: str) -> None:
        dialogs.tell(self._app, "Not yet", reason)

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.21)
        self._parties(left)
        trouble, go = right.take_bottom(40).columns(2, gap=34)
        if self._people:
            self._people.draw(right)
            barred, back = "", partial(setattr, self, "_people", None)
            ui.button(go, "Back to the party", back, "escape", chosen=True, size=20)
        else:
            self._page.draw(right)
            barred = self._why_not_fight()
            ui.button(go, "To the fight", self._go, "return", chosen=True, size=20, barred=barred)
        trouble.paragraph(self._editor.refusal or self._editor.trouble or barred, 15, BLOOD)

    def _why_not_fight(self) -> str:
        try:
            self._book.party.encounter()
        except BadInput as error:
            return str(error)
        return ""

    def _turn_to_people(self) -> None:
        self._people = PeoplePage(self._app, self._editor, self._rules)

    def _parties(self, room: Box) -> None:
        book, foot = self._book, room.take_bottom(146, gap=16)
        room.text("Parties", 28, style="bold", gap=6)
        for row, (number, party) in self._list.shown(room, list(enumerate(book.parties)), 32):
            room.ui.button(row, party.name, partial(self._turn_to, number), chosen=party is book.party)
        unchanged = "" if book.party.before else "No fight has changed this party."
        undoing = "Puts the party back as it was before its last fight."
        alone = "" if len(book.parties) > 1 else "It is the only one."
        buttons = (
            Button("New party", self._add),
            Button("Undo the last update", self._editor.undo_update, barred=unchanged, tip=undoing),
            Button("Delete this party", self._ask_to_delete, barred=alone),
            Button("Main menu", self._leave),
        )
        foot.stack(buttons, 32)

    def _turn_to(self, number: int) -> None:
        self._editor.set(self._book, "open", number)
        self._people = None
        self.begin()

    def _add(self) -> None:
        self._editor.add_party()
        self._list.first = last = len(self._book.parties) - 1
        self._turn_to(last)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self._editor.delete_party()
            self._list.first = 0
            self._turn_to(0)

        app, text = self._app, f"{self._book.party.name} will be gone for good."
        dialogs.ask(app, "Delete this party?", text, ("Delete", delete), ("Keep it", None))

    def resume_the_fight_of(self, number: int) -> None:
        self._turn_to(number)
        self._go(resumes=True)

    def _go(self, resumes: bool = False) -> None:
        if self._book.party.unread:  # a new fight would overwrite the unread outcome
            self.begin()
            return

        def prepare() -> "FightChoice":
            from skirmish.ui.encounter.choice_screen import FightChoice

            encounter = self._book.party.encounter()
            seed = printed_seed(encounter, otherwise=fresh_seed())
            staged = as_printed(encounter, printed_rules(encounter, seed, otherwise=self._rules), seed)
            return FightChoice(self._app, encounter, staged, seed, self._editor.keep_outcome, self.begin)

        def failed(error: BadInput) -> None:
            self.begin()
            self.refuse(str(error))

        self._app.show(Waiting(prepare, lambda choice: choice.begin(resumes=resumes), failed))
