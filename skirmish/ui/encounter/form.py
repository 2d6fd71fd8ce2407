"""The encounter form: players of the board game type in their party and its fight."""

from functools import partial
from typing import TYPE_CHECKING, Any, get_args

import pygame
from pygame import Rect

from skirmish.bridge.encounter import MOST_PEOPLE, ROLE_NAMES, Animal, Explorer, Speciality
from skirmish.bridge.explorers import roll_explorer
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.parties import Fought, Party
from skirmish.bridge.party_book import PartyBook
from skirmish.bridge.printed import printed_seed
from skirmish.dice.streams import Stream, fresh_seed
from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.ruleset import Rules
from skirmish.table.layout import REGIONS
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.encounter.report import report
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import labelled, open_book
from skirmish.ui.kit.text_boxes import Fields
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Deed, Spot, Ui, columns

if TYPE_CHECKING:
    from skirmish.ui.encounter.choice_screen import FightChoice

_KINDS = {
    "charge": "Charge",
    "ambush": "Ambush",
    "camp-attack": "Camp",
    "river-ambush": "River",
    "animal": "Animal",
}
_ABOUT = {
    "charge": "Warriors come across the open at a column that has time to form.",
    "ambush": "The column is strung out on a trail, among hidden enemies.",
    "camp-attack": "The tents and stores must be held behind a thorn fence.",
    "river-ambush": "The party is in canoes, under fire from the banks.",
    "animal": "A dangerous animal attacks the column on the march.",
}
_TALENTS = {
    "luck": "Luck that is still unspent, a Lady's free level included. Each level makes one roll again.",
    "soldier": "Allows the opening surprise to be rolled again.",
    "hunter": "An extra die to hit animals.",
}


class Form(Screen):
    def __init__(self, app: App, book: PartyBook, rules: Rules, leave: Deed) -> None:
        self._app, self._book, self._rules, self._leave = app, book, rules, leave
        self._fields, self._trouble, self._scrolled = Fields(), "", 0
        self._news = ""

    def begin(self) -> None:
        self._app.show(self)
        if self._book.party.unread:
            self._app.open(report(self._app, self._book.party, self._save))

    def rescue(self) -> str:
        """Each change is saved as it is made, so there is nothing to write."""
        path = self._book.path()
        return self._trouble or (rescued_work.kept("Your book of parties", path) if path.is_file() else "")

    def typed(self, event: pygame.Event) -> bool:
        return self._fields.take(event)

    def refuse(self, reason: str) -> None:
        self._app.open(dialogs.message(self._app, "Not yet", reason))

    def draw(self, ui: Ui) -> None:
        self._fields.begin_frame()
        left, right = open_book(ui, 0.21)
        self._parties(ui, left)
        foot = Rect(right.left, right.bottom - ui.px(40), right.width, ui.px(40))
        step = min(ui.px(40), (foot.top - right.top) // 14)
        first, second = columns(Rect(right.topleft, (right.width, step - ui.px(6))), 2, ui.px(34))
        self._explorer(ui, first, step)
        self._fight(ui, first.move(0, 8 * step + ui.px(6)), step)
        self._followers(ui, second, step)
        try:
            self._book.party.encounter()
            barred = ""
        except BadInput as error:
            barred = str(error)
        go = Rect(foot.right - second.width, foot.top, second.width, foot.height)
        ui.button(go, "To the fight", self._go, "return", chosen=True, size=20, barred=barred)
        ui.paragraph(self._trouble, Rect(foot.topleft, (first.width, foot.height)), 15, BLOOD)

    def _parties(self, ui: Ui, room: Rect) -> None:
        book, row, step = self._book, Rect(room.left, 0, room.width, ui.px(32)), ui.px(38)
        y = ui.text("Parties", room.topleft, 28, style="bold").bottom + ui.px(6)
        foot = room.bottom - 4 * step + ui.px(6)
        fit = max(1, (foot - y - ui.px(16)) // step)
        ui.spots.append(
            Spot(
                Rect(room.left, y, room.width, foot - y),
                scroll=partial(self._scroll, len(book.parties) - fit),
            )
        )
        for number, party in list(enumerate(book.parties))[self._scrolled : self._scrolled + fit]:
            ui.button(row.move(0, y), party.name, partial(self._turn_to, number), chosen=party is book.party)
            y += step
        if len(book.parties) > fit:
            ui.text("Scroll for more", (room.centerx, y - ui.px(4)), 14, FADED, "italic", "midtop")
        delete = dialogs.message(
            self._app,
            "Delete this party?",
            f"{book.party.name} will be gone for good.",
            ("Keep it", None),
            ("Delete", self._delete),
        )
        ui.button(row.move(0, foot), "New party", self._add)
        ui.button(
            row.move(0, foot + step),
            "Undo the last update",
            self._undo,
            barred="" if book.party.before else "No fight has changed this party.",
            tip="Puts the party back as it was before its last fight.",
        )
        ui.button(
            row.move(0, foot + 2 * step),
            "Delete this party",
            partial(self._app.open, delete),
            barred="" if len(book.parties) > 1 else "It is the only one.",
        )
        ui.button(row.move(0, foot + 3 * step), "Main menu", self._leave)

    def _explorer(self, ui: Ui, row: Rect, step: int) -> None:
        party, explorer, fields = self._book.party, self._book.party.sheet.explorer, self._fields
        rows = (row.move(0, k * step) for k in range(8))
        fields.name(
            ui,
            labelled(ui, next(rows), "Party"),
            "Party's name",
            party.name,
            partial(self._set, party, "name"),
        )
        head = _heading(ui, next(rows), "The explorer")
        ui.button(
            Rect(head.right - ui.px(110), head.top, ui.px(110), head.height - ui.px(3)),
            "Roll one",
            self._roll,
        )
        fields.name(
            ui,
            labelled(ui, next(rows), "Name"),
            "Explorer's name",
            explorer.name,
            partial(self._explorer_is, "name"),
        )
        sex, condition = columns(labelled(ui, next(rows), "Is a"), 2, ui.px(10))
        ui.choice(
            sex, {"gentleman": "Gentleman", "lady": "Lady"}, explorer.sex, partial(self._explorer_is, "sex")
        )
        ui.choice(
            condition,
            {"fit": "Fit", "wounded": "Wounded"},
            explorer.condition,
            partial(self._explorer_is, "condition"),
        )
        ui.button(
            labelled(ui, next(rows), "Speciality"),
            explorer.speciality.title(),
            partial(self._app.open, self._specialities),
            tip="A doctor helps the fallen to survive.",
        )
        cells = [cell for line in rows for cell in columns(line, 2, ui.px(14))]
        tip = "The leadership rating, from 2 to 6. Low is good."
        fields.number(
            ui,
            labelled(ui, cells[0], "Leadership", tip=tip),
            "Leadership",
            explorer.leadership,
            2,
            6,
            partial(self._explorer_is, "leadership"),
        )
        for cell, (talent, tip) in zip(cells[1:], _TALENTS.items(), strict=False):
            level, most = getattr(explorer.talents, talent), 20 if talent == "luck" else 1
            fields.number(
                ui,
                labelled(ui, cell, talent.title(), tip=tip),
                talent.title(),
                level,
                0,
                most,
                partial(self._talent_is, talent),
            )
        others = [
            f"{name.title()}{f' {level}' * (level > 1)}"
            for name, level in explorer.talents
            if level and name not in _TALENTS
        ]
        ui.text(
            f"Of no use in a fight: {', '.join(others)}" * bool(others),
            cells[4].midleft,
            15,
            FADED,
            "italic",
            "midleft",
            row.width,
        )

    def _fight(self, ui: Ui, row: Rect, step: int) -> None:
        fight = self._book.party.fight
        rows, change = (row.move(0, k * step) for k in range(6)), partial(self._set, fight)
        _heading(ui, next(rows), "The fight")
        ui.choice(next(rows), _KINDS, fight.kind, partial(change, "kind"))
        ui.choice(
            next(rows),
            {region: region.title() for region in REGIONS},
            fight.terrain,
            partial(change, "terrain"),
        )
        count, river = columns(next(rows), 2, ui.px(14))
        key = "animals" if fight.kind == "animal" else "warriors"
        self._fields.number(
            ui,
            labelled(ui, count, key.title()),
            key.title(),
            getattr(fight, key),
            1,
            MOST_PEOPLE,
            partial(change, key),
        )
        if fight.kind != "river-ambush":
            ui.choice(river, {False: "No river", True: "A river"}, fight.river, partial(change, "river"))
        if fight.kind == "animal":
            ui.choice(
                next(rows),
                {name: name.title() for name in get_args(Animal)},
                fight.animal,
                partial(change, "animal"),
            )
        ui.text(_ABOUT[fight.kind], next(rows).topleft, 16, FADED, "italic", width=row.width)

    def _followers(self, ui: Ui, row: Rect, step: int) -> None:
        sheet = self._book.party.sheet
        rows = (row.move(0, k * step) for k in range(13))
        head = _heading(ui, next(rows), "Followers")
        for cell, title in zip(
            columns(labelled(ui, head, "", wide=128), 2, ui.px(14)), ("Fit", "Wounded"), strict=True
        ):
            ui.text(title, cell.center, 16, FADED, "italic", "center")
        cells = {
            role: columns(labelled(ui, next(rows), name, wide=128), 2, ui.px(14))
            for role, name in ROLE_NAMES.items()
        }
        for column, (prefix, heads) in enumerate(
            (("", sheet.fit), ("Wounded ", sheet.wounded))
        ):  # Tab runs down each
            for role, name in ROLE_NAMES.items():
                self._fields.number(
                    ui,
                    cells[role][column],
                    prefix + name,
                    heads.get(role, 0),
                    0,
                    MOST_PEOPLE,
                    partial(self._count, heads, role),
                )
        _heading(ui, next(rows), "Stores")
        for name, count in list(sheet.stores.items())[:2]:
            cell = columns(labelled(ui, next(rows), name.title(), wide=128), 2, ui.px(14))[0]
            self._fields.number(
                ui, cell, name.title(), count, 0, 99_999, partial(self._count, sheet.stores, name)
            )

    def _specialities(self, ui: Ui) -> None:
        names = sorted(get_args(Speciality))
        room = dialogs.open_sheet(ui, "Speciality", 420, ui.px(42) * 4)
        cells = (
            cell
            for k in range(4)
            for cell in columns(Rect(room.left, room.top + k * ui.px(42), room.width, ui.px(35)), 2, ui.px(8))
        )
        for cell, name in zip(cells, names, strict=True):
            ui.button(
                cell,
                name.title(),
                partial(self._speciality_is, name),
                chosen=name == self._book.party.sheet.explorer.speciality,
            )

    def _speciality_is(self, name: str) -> None:
        self._app.open(None)
        self._explorer_is("speciality", name)

    def _explorer_is(self, key: str, value: Any) -> None:
        sheet = self._book.party.sheet
        self._set(sheet, "explorer", sheet.explorer.model_copy(update={key: value}))

    def _talent_is(self, talent: str, level: int) -> None:
        self._explorer_is(
            "talents", self._book.party.sheet.explorer.talents.model_copy(update={talent: level})
        )

    def _roll(self) -> None:
        sheet = self._book.party.sheet
        self._fields.leave()
        self._set(
            sheet, "explorer", Explorer(name=sheet.explorer.name, **roll_explorer(Stream(fresh_seed())))
        )

    def _count(self, counts: dict[Any, int], key: str, count: int) -> None:
        counts[key] = count
        self._save()

    def _set(self, holder: object, key: str, value: object) -> None:
        setattr(holder, key, value)
        self._save()

    def _scroll(self, most: int, notches: int) -> None:
        self._scrolled = max(0, min(most, self._scrolled - notches))

    def _turn_to(self, number: int) -> None:
        self._fields.leave()
        self._set(self._book, "open", number)
        self.begin()

    def _add(self) -> None:
        self._book.parties.append(Party(name=f"Expedition {len(self._book.parties) + 1}"))
        self._turn_to(len(self._book.parties) - 1)

    def _delete(self) -> None:
        self._book.parties = [party for party in self._book.parties if party is not self._book.party]
        self._scrolled = 0
        self._turn_to(0)

    def _undo(self) -> None:
        self._fields.leave()
        self._book.party.undo()
        self._save()

    def _save(self) -> None:
        try:
            self._write()
        except BadInput as error:
            self._trouble = f"Your parties are not being saved. {error}"

    def _write(self) -> None:
        # News stays in sight, or the next letter typed would wipe it.
        self._trouble = self._news = " ".join(self._book.save()) or self._news

    def _go(self) -> None:
        party = self._book.party
        self._fields.leave()
        if party.unread:  # another fight would bury it
            self.begin()
            return

        def keep(outcome: Outcome) -> None:
            party.unread = Fought(encounter=party.document(), outcome=dict(outcome))
            self._write()

        def prepare() -> "FightChoice":
            from skirmish.bridge.staging import stage
            from skirmish.ui.encounter.choice_screen import FightChoice

            encounter = party.encounter()
            seed = printed_seed(encounter, otherwise=fresh_seed())
            return FightChoice(
                self._app, encounter, stage(encounter, self._rules, seed), seed, keep, self.begin
            )

        def failed(error: BadInput) -> None:
            self.begin()
            self.refuse(str(error))

        self._app.show(Waiting(prepare, lambda ways: ways.begin(), failed))


def _heading(ui: Ui, row: Rect, title: str) -> Rect:
    ui.text(title, row.bottomleft, 22, style="bold", anchor="bottomleft")
    ui.rule(row.left, row.right, row.bottom + ui.px(1))
    return row
