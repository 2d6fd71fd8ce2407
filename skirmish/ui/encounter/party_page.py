"""The boxes of the encounter form: the explorer, the fight, the followers and the stores."""

from functools import partial
from typing import get_args

from skirmish.bridge.encounter import MOST_PEOPLE, ROLE_NAMES, Animal, Speciality
from skirmish.draw.colours import FADED
from skirmish.table.layout import REGIONS
from skirmish.ui.app import App
from skirmish.ui.encounter.party_editor import PartyEditor
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Ui

_ROW = 34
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


class PartyPage:
    def __init__(self, app: App, editor: PartyEditor) -> None:
        self._app, self._editor = app, editor

    def draw(self, room: Box) -> None:
        left, right = room.columns(2, gap=34)
        self._explorer(left)
        self._fight(left)
        self._followers(right)

    def _explorer(self, room: Box) -> None:
        ui, fields, editor, party = room.ui, self._app.fields, self._editor, self._editor.party
        explorer, change = party.sheet.explorer, editor.set_explorer
        rename = partial(editor.set, party, "name")
        fields.name(ui, room.row(_ROW).labelled("Party"), "Party's name", party.name, rename)
        ui.button(_heading(room, "The explorer").sized(110, 30, "topright"), "Roll one", editor.roll_explorer)
        name = room.row(_ROW).labelled("Name")
        fields.name(ui, name, "Explorer's name", explorer.name, partial(change, "name"))
        sex, condition = room.row(_ROW).labelled("Is a").columns(2, gap=10)
        ui.choice(sex, _titled("gentleman", "lady"), explorer.sex, partial(change, "sex"))
        ui.choice(condition, _titled("fit", "wounded"), explorer.condition, partial(change, "condition"))
        choose, tip = partial(self._app.open, self._specialities), "A doctor helps the fallen to survive."
        ui.button(room.row(_ROW).labelled("Speciality"), explorer.speciality.title(), choose, tip=tip)
        cells = (cell for _ in range(2) for cell in room.row(_ROW).columns(2, gap=14))
        box = next(cells).labelled("Leadership", tip="The leadership rating, from 2 to 6. Low is good.")
        fields.number(ui, box, "Leadership", explorer.leadership, 2, 6, partial(change, "leadership"))
        for (talent, tip), cell in zip(_TALENTS.items(), cells, strict=True):
            level, most = getattr(explorer.talents, talent), 20 if talent == "luck" else 1
            box = cell.labelled(talent.title(), tip=tip)
            fields.number(ui, box, talent.title(), level, 0, most, partial(editor.set_talent, talent))
        others = ", ".join(
            f"{name.title()} {level}" if level > 1 else name.title()
            for name, level in explorer.talents
            if level and name not in _TALENTS
        )
        room.row(_ROW, gap=12).label(f"Of no use in a fight: {others}" if others else "", 15, FADED, "italic")

    def _fight(self, room: Box) -> None:
        ui, fight = room.ui, self._editor.party.fight
        change = partial(self._editor.set, fight)
        _heading(room, "The fight")
        ui.choice(room.row(_ROW), _KINDS, fight.kind, partial(change, "kind"))
        ui.choice(room.row(_ROW), _titled(*REGIONS), fight.terrain, partial(change, "terrain"))
        count, river = room.row(_ROW).columns(2, gap=14)
        key = "animals" if fight.kind == "animal" else "warriors"
        box, foes = count.labelled(key.title()), getattr(fight, key)
        self._app.fields.number(ui, box, key.title(), foes, 1, MOST_PEOPLE, partial(change, key))
        if fight.kind != "river-ambush":
            ui.choice(river, {False: "No river", True: "A river"}, fight.river, partial(change, "river"))
        if fight.kind == "animal":
            ui.choice(room.row(_ROW), _titled(*get_args(Animal)), fight.animal, partial(change, "animal"))
        if fight.kind not in ("camp-attack", "river-ambush"):
            ways = {False: "The party is on foot", True: "It is mounted"}
            ui.choice(room.row(_ROW), ways, fight.mounted, partial(change, "mounted"))
        room.text(_ABOUT[fight.kind], 16, FADED, "italic")

    def _followers(self, room: Box) -> None:
        ui, fields, sheet = room.ui, self._app.fields, self._editor.party.sheet

        def pair(row: Box, label: str = "") -> list[Box]:
            return row.labelled(label, 128).columns(2, gap=14)

        for cell, title in zip(pair(_heading(room, "Followers")), ("Fit", "Wounded"), strict=True):
            cell.label(title, 16, FADED, "italic", align="center")
        cells = {role: pair(room.row(_ROW), name) for role, name in ROLE_NAMES.items()}
        # A column at a time, so that Tab runs down each.
        for column, (prefix, heads) in enumerate((("", sheet.fit), ("Wounded ", sheet.wounded))):
            for role, name in ROLE_NAMES.items():
                box, change = cells[role][column], partial(self._editor.set_count, heads, role)
                fields.number(ui, box, prefix + name, heads.get(role, 0), 0, MOST_PEOPLE, change)
        _heading(room, "Stores")
        for name, count in list(sheet.stores.items())[:2]:
            change = partial(self._editor.set_count, sheet.stores, name)
            fields.number(ui, pair(room.row(_ROW), name.title())[0], name.title(), count, 0, 99_999, change)

    def _specialities(self, ui: Ui) -> None:
        def pick(name: str) -> None:
            self._app.open(None)
            self._editor.set_explorer("speciality", name)

        def fill(room: Box) -> None:
            chosen = self._editor.party.sheet.explorer.speciality
            for name, cell in zip(sorted(get_args(Speciality)), room.grid(2, 35, gap=8), strict=False):
                ui.button(cell, name.title(), partial(pick, name), chosen=name == chosen)

        dialogs.fitted_sheet(ui, "Speciality", 420, fill)


def _heading(room: Box, title: str) -> Box:
    """As tall as a row, so that the two columns stay in step."""
    row = room.row(_ROW)
    row.sized(height=28, at="bottomleft").heading(title)
    return row


def _titled(*names: str) -> dict[str, str]:
    return {name: name.title() for name in names}
