"""The main menu: a picture, and the ways in."""

from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pygame

from skirmish.draw.colours import BLOOD, FADED
from skirmish.draw.paper import wood
from skirmish.draw.title_picture import title_picture
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder
from skirmish.remote import JOINED
from skirmish.rules.files import standard_rules
from skirmish.rules.house_rules import name_to_remember
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import show_file
from skirmish.ui.kit.layout import Button
from skirmish.ui.kit.open_book import fitted_window
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches import launching
from skirmish.ui.matches.slots import (
    ENCOUNTERS,
    EXPEDITIONS,
    HOSTED,
    UNFINISHED,
    encounter_slots,
    saved_battles,
)
from skirmish.ui.scenario_book import ScenarioBook

if TYPE_CHECKING:
    from skirmish.expedition.schema.tables import Tables
    from skirmish.ui.expedition.start import Start

_Page = Literal["front", "battles", "workshop"]
_Entry = tuple[str, Callback, str]  # label, callback, description


class Menu(Screen):
    """Each other screen is imported when it is opened, so that the menu is up at once."""

    def __init__(self, app: App, rules: Rules) -> None:
        self._app, self.rules = app, rules
        self._book = ScenarioBook(app, lambda: self.rules, self._edit, self._back)
        self._painting: Future[pygame.Surface] | None = None
        self._picture: pygame.Surface | None = None
        self._last_lab: tuple[Rules, Screen] | None = None
        self._turn_to("front")
        app.home = lambda: Menu(app, self.rules)

    def adopt(self, rules: Rules) -> None:
        self.rules = rules
        self._app.settings.change("rules", name_to_remember(rules))

    def draw(self, ui: Ui) -> None:
        back = Button("Back", partial(self._turn_to, "front"), "escape")
        if self._page == "battles":
            above = [
                Button("Set up a battle", self._set_up, tip="Choose two forces, a table and a goal."),
                Button("Play online", self._play_online, tip="Join a friend on another computer, or host."),
                Button("Saves and replays", self._open_saves),
            ]
            self.busy = self._book.draw(ui, above, back)
            return
        self._draw_picture(ui)
        page = fitted_window(ui).inset(44, 0).take_left(380).sized(height=660).on_paper(24)
        page.row(70, gap=0).label("Skirmish", 66, style="bold", align="center")
        page.text("Battles for SuperSystem Colonial", 18, FADED, "italic", align="center")
        page.rule(10)
        credit = "Unofficial. SuperSystem is by Scott R. Pyle."
        page.take_bottom(16).label(credit, 14, FADED, "italic", align="center")
        named = f"Rules: {self.rules.name}" if self.rules != standard_rules() else ""
        page.take_bottom(18, gap=4).label(named, 15, BLOOD, "bold", align="center")
        options = Button("Options", lambda: self._app.open(dialogs.options(self._app)))
        rules = Button("The rules", self._read_the_rules)
        front = self._page == "front"
        foot = (rules, options, Button("Quit", self._app.quit)) if front else (back,)
        page.take_bottom(32, gap=6).buttons(*foot)
        entries = self._front_entries() if front else self._workshop_entries()
        for entry, room in zip(entries, page.rows(len(entries)), strict=True):
            name, click, about = entry
            room.row(42, gap=1).buttons(Button(name, click, chosen=front and entry is entries[0]), size=21)
            room.row(20).label(about, 15, FADED, "italic", align="center")

    def _draw_picture(self, ui: Ui) -> None:
        """Draws the menu's picture, stretching the previous one while the window is being resized."""
        if self._painting and self._painting.done():
            self._picture, self._painting = self._painting.result(), None
        picture, size = self._picture, ui.rect.size
        self.busy = picture is None or picture.size != size
        if self.busy and not self._painting:
            self._painting = in_background(partial(title_picture, size))
        if picture and self.busy:
            picture = pygame.transform.scale(picture, size)
        ui.surface.blit(picture or wood(size))

    def _turn_to(self, page: _Page) -> None:
        self._page = page
        self._latest = self._way_back_to(saved_battles(UNFINISHED, EXPEDITIONS, ENCOUNTERS))
        self._online = saved_battles(HOSTED, JOINED)
        if page == "battles":
            self._book.refresh()

    def _front_entries(self) -> list[_Entry]:
        latest: list[_Entry] = [self._latest] if self._latest else []
        if self._online:
            latest.append(("Carry on online", self._play_online, "A battle with a friend is unfinished"))
        battles, workshop = partial(self._turn_to, "battles"), partial(self._turn_to, "workshop")
        return [
            *latest,
            ("Learn to play", self._book.begin_the_tutorial, "A short battle that teaches as it goes"),
            ("Fight a battle", battles, "Against the computer, or a friend here or online"),
            ("The Nile expedition", self.explore, "A campaign whose fights are battles"),
            ("An expedition's fight", self._open_form, "Settle one from your game of Source of the Nile"),
            ("Workshop", workshop, "Forces, scenarios, house rules and the points lab"),
        ]

    def _workshop_entries(self) -> list[_Entry]:
        return [
            ("Forces", self._build, "Build a force, and profiles of your own"),
            ("Scenario editor", self._edit, "Draw a table, and place units and objectives"),
            ("House Rules", self._house_rules, "Read or change any number in the rules"),
            ("Points Lab", self._lab, "Find what profiles are worth"),
            ("My folder", self._folder, "Your forces, scenarios, saves and printed pages"),
        ]

    def _way_back_to(self, saves: list[Path]) -> _Entry | None:
        """The first that can be continued. An expedition or another program must take up its own fights."""
        fights = cache(self._parties_fights)  # read once, and only if an encounter comes up
        for slot in saves:
            if slot.parent.name != ENCOUNTERS:
                return "Continue", partial(self._continue, slot), slot.stem
            if slot in fights():
                return fights()[slot]
        return None

    def _parties_fights(self) -> dict[Path, _Entry]:
        from skirmish.bridge.party_book import PartyBook

        fights: dict[Path, _Entry] = {}
        with suppress(BadInput):
            for number, party in enumerate(PartyBook.load().parties):
                entry = "Continue", partial(self._open_form, number), f"The fight of {party.name}"
                with suppress(BadInput):
                    for slot in () if party.unread else encounter_slots(party.encounter().digest()):
                        fights.setdefault(slot, entry)
        return fights

    def _continue(self, slot: Path) -> None:
        if slot.parent.name == EXPEDITIONS:
            title = "That expedition cannot be opened"
            dialogs.attempt(self._app, title, lambda: self.explore().resume(slot))
        else:
            launching.resume(self._app, slot, self._back)

    def explore(self, tables: "Tables | None" = None, seed: int | None = None) -> "Start":
        from skirmish.expedition.tables import standard_tables
        from skirmish.ui.expedition.start import Start

        self._app.show(start := Start(self._app, self.rules, tables or standard_tables(), self._back, seed))
        return start

    def _open_form(self, fighting: int | None = None) -> None:
        from skirmish.bridge.party_book import PartyBook
        from skirmish.ui.encounter.form import Form

        try:
            form = Form(self._app, PartyBook.load(), self.rules, self._back)
            form.begin() if fighting is None else form.resume_the_fight_of(fighting)
        except BadInput as error:
            text = f"{error}\nThe file has been left as it is. Mend it, or move it away to start anew."
            dialogs.tell(self._app, "Your parties cannot be opened", text)

    def _set_up(self) -> None:
        from skirmish.ui.pickup.setup import Setup

        setup = partial(Setup, self._app, self.rules, self.adopt, self._back)
        dialogs.attempt(self._app, "The forces do not suit these rules", lambda: self._app.show(setup()))

    def _play_online(self) -> None:
        from skirmish.ui.remote.joining import Joining

        def choose_a_battle() -> None:
            self._book.seat_a_friend()
            self._back()

        self._app.show(Joining(self._app, self._back, choose_a_battle))

    def _build(self) -> None:
        from skirmish.ui.forces.builder import Builder

        self._app.show(Builder(self._app, self.rules, self._back))

    def _edit(self, path: Path | None = None) -> None:
        from skirmish.ui.editor.screen import Editor

        editor = Editor(self._app, self.rules, self._back)
        if path is None or editor.try_to_open(path):
            self._app.show(editor)

    def _read_the_rules(self) -> None:
        from skirmish.ui.rulebook.screen import Rulebook

        self._app.show(Rulebook(self._app, self.rules, self._back))

    def _house_rules(self) -> None:
        from skirmish.ui.rules_screen import HouseRules

        self._app.show(HouseRules(self._app, self.rules, self._back, self.adopt))

    def _lab(self) -> None:
        from skirmish.ui.lab.screen import LabScreen

        def adopt(rules: Rules) -> None:
            self.adopt(rules)
            self._back()

        if not self._last_lab or self._last_lab[0] != self.rules:
            self._last_lab = (self.rules, LabScreen(self._app, self.rules, self._back, adopt))
        self._app.show(self._last_lab[1])

    def _open_saves(self) -> None:
        from skirmish.ui.matches.saves_screen import SavesScreen

        self._app.show(SavesScreen(self._app, self._back))

    def _folder(self) -> None:
        if dialogs.attempt(self._app, "Your folder cannot be made", partial(make_folder, user_folder())):
            show_file(self._app, user_folder())

    def _back(self) -> None:
        self._turn_to(self._page)
        self._app.behind.clear()
        self._app.show(self)
