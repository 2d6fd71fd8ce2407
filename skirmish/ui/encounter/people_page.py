"""The page of the encounter form on which followers are named, and they and the explorer are described."""

from collections.abc import Callable
from functools import partial
from itertools import product

from skirmish.army.lists import rule_of, shipped_catalogue
from skirmish.bridge.encounter import PERSONAL_TRAITS, Explorer, Role
from skirmish.bridge.party_sheet import ROLES, STATES, Named, PartySheet, State, heads_in_words, role_in_words
from skirmish.draw.colours import BLOOD, FADED
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.encounter.party_editor import PartyEditor
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.wording import capitalised

_Change = Callable[[str, object], object]
_EXPLORER = -1  # stands for the explorer, in place of a follower's index
_ROLES = {role: capitalised(role_in_words(role)) for role in ROLES}
_STATES: dict[State, str] = {"fit": "Fit", "wounded": "Wounded", "held": "Held prisoner"}
_ATTRIBUTES = {"ap": "Action Points", "s": "Strength", "ag": "Agility", "m": "Mind", "rs": "Resolve"}
_CHANGES = {by: f"{by:+}".replace("-", "−") if by else "Usual" for by in range(-3, 4)}
_IN_A_GROUP = "A group fights with the mean of its people's changes, and the traits that half of them have."


class PeoplePage:
    def __init__(self, app: App, editor: PartyEditor, rules: Rules) -> None:
        self._app, self._editor, self._list, self._chosen = app, editor, Scroller(), _EXPLORER
        self._traits = {name: shipped_catalogue().trait(name, rules) for name in PERSONAL_TRAITS}
        self._wants_a_name = False  # a text box can take the focus only after it is drawn

    @property
    def _sheet(self) -> PartySheet:
        return self._editor.party.sheet

    def draw(self, room: Box) -> None:
        # A removal, an undo or another open copy may have shortened the list.
        self._chosen = min(self._chosen, len(self._sheet.named) - 1)
        room.take_bottom(10)
        names, person = room.columns(1, 2, gap=30)
        self._names(names)
        if self._chosen == _EXPLORER:
            self._explorer(person)
        else:
            self._follower(person, self._sheet.named[self._chosen])

    def _names(self, room: Box) -> None:
        sheet, foot = self._sheet, room.take_bottom(70, gap=10)
        room.heading("People")
        entries: list[tuple[str, str]] = [(sheet.explorer.name, sheet.explorer_is or "explorer")]
        entries += [
            (one.name, role_in_words(one.role) if one.state == "fit" else one.state) for one in sheet.named
        ]
        for row, (number, (name, note)) in self._list.shown(room, list(enumerate(entries, _EXPLORER))):
            choose = partial(setattr, self, "_chosen", number)
            row.buttons(Button(name, choose, note=note, tip=name, chosen=number == self._chosen))
        nobody = "" if sheet.roll else "Nobody with a name has died."
        read = Button("Roll of the dead", self._show_the_dead, barred=nobody)
        foot.stack((Button("Name somebody", self._ask_whom), read), 32)

    def _show_the_dead(self) -> None:
        scroller, latest_first = Scroller(), self._sheet.roll[::-1]

        def fill(room: Box) -> None:
            dialogs.answer_row(self._app, room, [("Close", None)])
            for row, lost in scroller.shown(room, latest_first, 24, gap=2, at_most=16):
                name, role, end, record = row.columns(8, 2.6, 3.4, 5, gap=10)
                death = f"fell in fight {lost.fight}" if lost.fight else "died on the march"
                name.label(lost.name, 17, style="bold")
                role.label(role_in_words(lost.role))
                end.label("left a prisoner" if lost.fate == "captured" else death)
                record.label(str(lost.record), 16, FADED, "italic")

        self._app.open(dialogs.sheet("Roll of the dead", 940, fill))

    def _explorer(self, room: Box) -> None:
        sheet = self._sheet
        room.heading(sheet.explorer.name)
        room.text(f"Record: {sheet.explorer_record}.", 17, gap=10)
        if sheet.explorer_is:
            fate = "dead" if sheet.explorer_is == "dead" else "a prisoner"
            news = f"The explorer is {fate}. Go back to the party to say who leads it."
            room.paragraph(news, 18, BLOOD, "bold")
        else:
            self._qualities(room, sheet.explorer, self._editor.set_explorer)

    def _follower(self, room: Box, person: Named) -> None:
        app, ui, change = self._app, room.ui, self._change
        name = room.row(32).labelled("Name", 60)
        name.take_right(110, gap=10).buttons(Button("Remove", self._ask_to_remove))
        app.fields.name(name, "Follower's name", person.name, partial(change, "name"))
        if self._wants_a_name:
            app.fields.focus("Follower's name")
            self._wants_a_name = False
        role, state = room.row(32).labelled("Is a", 60).columns(1, 2.2, gap=10)
        dialogs.chooser(app, role, "Role", _ROLES, person.role, partial(change, "role"))
        ui.choice(state, _STATES, person.state, partial(change, "state"))
        among = heads_in_words(self._sheet.count(person.role, person.state), person.role, person.state)
        room.text(f"Counted in the party's {among}. Record: {person.record}.", 16, gap=8)
        self._qualities(room, person, change)
        room.paragraph(_IN_A_GROUP, 15, FADED, "italic")

    def _qualities(self, room: Box, person: Named | Explorer, change: _Change) -> None:
        def set_attribute(key: str, by: int) -> None:
            change("attributes", person.attributes.model_copy(update={key: by}))

        def toggle(name: str) -> None:
            names = [each for each in PERSONAL_TRAITS if (each in person.traits) != (each == name)]
            change("traits", names)

        room.heading("Attributes", 19)
        for key, title in _ATTRIBUTES.items():
            row = room.row(29).labelled(title, 124)
            room.ui.choice(row, _CHANGES, getattr(person.attributes, key), partial(set_attribute, key))
        room.skip(4)
        room.heading("Traits", 19)
        for (name, trait), cell in zip(self._traits.items(), room.grid(4, 29), strict=False):
            title, has = trait.title.capitalize(), name in person.traits
            cell.buttons(Button(title, partial(toggle, name), tip=rule_of(trait), chosen=has))

    def _change(self, key: str, value: object) -> None:
        self._editor.do(self._sheet.change, self._chosen, key, value)

    def _ask_whom(self) -> None:
        options: dict[tuple[Role, State] | None, str] = {}
        for state, role in product(STATES, ROLES):
            if count := self._sheet.nameless(role, state):
                options[role, state] = "One of " * (count > 1) + heads_in_words(count, role, state)
        options[None] = "A newcomer, added to the counts"
        dialogs.pick_one(self._app, "Who gets a name?", options, self._name_one)

    def _name_one(self, among: tuple[Role, State] | None) -> None:
        (role, state), number = among or ("askari", "fit"), len(self._sheet.named)
        person = Named(name=f"Follower {number + 1}", role=role, state=state)
        self._editor.do(self._sheet.name_one, person, among is None)
        self._chosen, self._list.first = number, number + 1
        self._wants_a_name = True

    def _ask_to_remove(self) -> None:
        sheet, number, do = self._sheet, self._chosen, self._editor.do
        text = (
            f"{sheet.named[number].name} may stay in the head counts without a name. "
            "One who has left or died is taken off them, and the dead go on the roll."
        )
        answers: list[dialogs.Answer] = [
            ("Cancel", None),
            ("Forget the name", partial(do, sheet.named.pop, number)),
            ("Has left", partial(do, sheet.strike_off, number, False)),
            ("Has died", partial(do, sheet.strike_off, number, True)),
        ]
        dialogs.tell(self._app, "Remove this person?", text, *answers, width=720)
