"""The boxes of the encounter form: the explorer, the fight, the followers and the stores."""

from functools import partial
from operator import setitem
from typing import get_args

from skirmish.bridge.encounter import MOST_PEOPLE, ROLE_NAMES, Animal, Role, Speciality, Want, Way
from skirmish.bridge.party_sheet import State
from skirmish.draw.colours import BLOOD, FADED
from skirmish.table.layout import REGIONS
from skirmish.ui.app import App
from skirmish.ui.encounter.party_editor import PartyEditor
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback

_ROW = 34
_KINDS = {
    "charge": "Charge",
    "ambush": "Ambush",
    "camp-attack": "Camp",
    "river-ambush": "River",
    "animal": "Animal",
    "rescue": "Rescue",
}
_ABOUT = {
    "charge": "Warriors come across the open at a column that has time to form.",
    "ambush": "The column is strung out on a trail, among hidden enemies.",
    "camp-attack": "The tents and stores must be held behind a thorn fence.",
    "river-ambush": "The party is in canoes, under fire from the banks.",
    "animal": "A dangerous animal attacks the column on the march.",
    "rescue": "The party goes to a village to bring out its prisoners.",
}
_WAYS: dict[Way | None, str] = {
    None: "As is usual",
    **{way: f"With {way}" for way in get_args(Way)},
    "regiments": "In regiments",
}
_WAY_NOTES: dict[Way | None, str] = {
    None: "The mix of weapons that goes with the country.",
    "spears": "Spearmen alone.",
    "bows": "Archers and forest hunters, with a few spearmen.",
    "javelins": "Skirmishers, backed by spearmen.",
    "muskets": "Musketeers, backed by spearmen.",
    "regiments": "Regiments of young men and of their seniors.",
}
_WANTS: dict[Want | None, str] = {
    None: "By chance",
    "loads": "The loads",
    "captives": "Captives",
    "explorer": "The explorer",
}
_LOSSES = {
    "dead": "is dead. The party cannot fight until it has a new leader.",
    "captured": "is a prisoner. The party cannot fight until its leader is freed, or it has a new one.",
}
_TALENTS = {
    "luck": "Luck that is still unspent, a Lady's free level included. Each level makes one roll again.",
    "soldier": "Allows the opening surprise to be rolled again.",
    "hunter": "An extra die to hit animals.",
}


class PartyPage:
    def __init__(self, app: App, editor: PartyEditor, to_people: Callback) -> None:
        self._app, self._editor, self._to_people = app, editor, to_people

    def draw(self, room: Box) -> None:
        left, right = room.columns(2, gap=34)
        party = self._editor.party
        box, rename = left.row(_ROW).labelled("Party"), partial(self._editor.set, party, "name")
        self._app.fields.name(box, "Party's name", party.name, rename)
        if party.sheet.explorer_is:
            self._lost_explorer(left.take_top(7 * (_ROW + 6) + 6), _LOSSES[party.sheet.explorer_is])
        else:
            self._explorer(left)
        self._fight(left)
        self._followers(right)
        self._baggage(right)

    def _lost_explorer(self, room: Box, news: str) -> None:
        editor, sheet = self._editor, self._editor.party.sheet
        _heading(room, "The explorer")
        room.paragraph(f"{sheet.explorer.name} {news}", 18, BLOOD, "bold", gap=10)
        if sheet.explorer_is == "captured":
            free, tip = partial(editor.set, sheet, "explorer_is", None), "Ransomed, escaped or let go."
            room.row(_ROW).buttons(Button("Freed", free, tip=tip))
        room.row(_ROW).buttons(
            Button("Roll a successor", editor.roll_explorer), Button("Type one in", editor.blank_successor)
        )

    def _explorer(self, room: Box) -> None:
        ui, fields, editor, party = room.ui, self._app.fields, self._editor, self._editor.party
        explorer, change = party.sheet.explorer, editor.set_explorer
        ui.button(_heading(room, "The explorer").sized(110, 30, "topright"), "Roll one", editor.roll_explorer)
        name = room.row(_ROW).labelled("Name")
        fields.name(name, "Explorer's name", explorer.name, partial(change, "name"))
        sex, condition = room.row(_ROW).labelled("Is a").columns(2, gap=10)
        ui.choice(sex, _titled("gentleman", "lady"), explorer.sex, partial(change, "sex"))
        ui.choice(condition, _titled("fit", "wounded"), explorer.condition, partial(change, "condition"))
        choose = partial(self._app.open, dialogs.sheet("Speciality", 420, self._specialities))
        tip = "A doctor helps the fallen to survive."
        ui.button(room.row(_ROW).labelled("Speciality"), explorer.speciality.title(), choose, tip=tip)
        cells = (cell for _ in range(2) for cell in room.row(_ROW).columns(2, gap=14))
        box = next(cells).labelled("Leadership", tip="The leadership rating, from 2 to 6. Low is good.")
        fields.number(box, "Leadership", explorer.leadership, 2, 6, partial(change, "leadership"))
        for (talent, tip), cell in zip(_TALENTS.items(), cells, strict=True):
            level, most = getattr(explorer.talents, talent), 20 if talent == "luck" else 1
            box = cell.labelled(talent.title(), tip=tip)
            fields.number(box, talent.title(), level, 0, most, partial(editor.set_talent, talent))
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
        key = fight.counted
        box, foes = count.labelled(key.title()), getattr(fight, key)
        self._app.fields.number(box, key.title(), foes, 1, MOST_PEOPLE, partial(change, key))
        if fight.kind != "river-ambush":
            ui.choice(river, {False: "No river", True: "A river"}, fight.river, partial(change, "river"))
        if fight.kind == "animal":
            ui.choice(room.row(_ROW), _titled(*get_args(Animal)), fight.animal, partial(change, "animal"))
        else:
            self._warriors(room.row(_ROW))
        if fight.kind not in ("camp-attack", "river-ambush", "rescue"):
            row, ways = room.row(_ROW), {False: "The party is on foot", True: "It is mounted"}
            if fight.kind == "ambush":
                (wants, row), ways = row.columns(5, 4, gap=10), {False: "On foot", True: "Mounted"}
                box, choose = wants.labelled("They want"), partial(change, "wants")
                dialogs.chooser(self._app, box, "What the ambushers want", _WANTS, fight.wants, choose)
            ui.choice(row, ways, fight.mounted, partial(change, "mounted"))
        room.text(_ABOUT[fight.kind], 16, FADED, "italic")

    def _warriors(self, row: Box) -> None:
        app, fight = self._app, self._editor.party.fight
        change = partial(self._editor.set, fight)
        way, leader = row.columns(5, 4, gap=10)
        box, title = way.labelled("They fight"), "Their way of fighting"
        dialogs.chooser(app, box, title, _WAYS, fight.way, partial(change, "way"), _WAY_NOTES)
        box = leader.labelled("Chief", 50, tip="His name, if it is known. A very small band has no chief.")
        app.fields.text(box, "Their chief", fight.leader or "", lambda name: change("leader", name or None))

    def _followers(self, room: Box) -> None:
        sheet = self._editor.party.sheet
        for cell, title in zip(_pair(_heading(room, "Followers")), ("Fit", "Wounded"), strict=True):
            cell.label(title, 16, FADED, "italic", align="center")
        cells = {role: _pair(room.row(_ROW), name) for role, name in ROLE_NAMES.items()}
        # A column at a time, so that Tab runs down each.
        for role, name in ROLE_NAMES.items():
            self._heads(cells[role][0], name, role, "fit")
        for role, name in ROLE_NAMES.items():
            self._heads(cells[role][1], f"Wounded {name}", role, "wounded")
        named, held = len(sheet.named), sum(sheet.held.values())
        people = "Names, traits and records, and the roll of the dead. The named are among these counts."
        prisoners = partial(self._app.open, dialogs.sheet("Prisoners", 440, self._prisoners))
        room.row(_ROW).buttons(
            Button("People", self._to_people, note=f"{named or 'none'} named", tip=people),
            Button("Prisoners", prisoners, note=f"{held or 'none'} held"),
        )

    def _heads(self, box: Box, label: str, role: Role, state: State) -> None:
        count = self._editor.party.sheet.count(role, state)
        change = partial(self._editor.set_heads, role, state)
        self._app.fields.number(box, label, count, 0, MOST_PEOPLE, change)

    def _baggage(self, room: Box) -> None:
        ui, fields, editor, sheet = room.ui, self._app.fields, self._editor, self._editor.party.sheet
        _heading(room, "Stores and transport")
        for name, count in list(sheet.stores.items())[:2]:
            change = partial(editor.do, setitem, sheet.stores, name)
            fields.number(_pair(room.row(_ROW), name.title())[0], name.title(), count, 0, 99_999, change)
        box, change = _pair(room.row(_ROW), "Pack animals")[0], partial(editor.set, sheet, "pack_animals")
        fields.number(box, "Pack animals", sheet.pack_animals, 0, 3 * MOST_PEOPLE, change)
        (box, switch), change = _pair(room.row(_ROW), "Canoes"), partial(editor.set, sheet, "canoes")
        if sheet.canoes is None:
            box.label("Room for all", 16, FADED, "italic", align="center")
            tip = "In a river ambush, those who find no room in a canoe must walk."
            ui.button(switch, "Count them", partial(change, 1), tip=tip)
        else:
            fields.number(box, "Canoes", sheet.canoes, 0, MOST_PEOPLE, change)
            ui.button(switch, "Do not count", partial(change, None), tip="All are afloat in a river ambush.")

    def _prisoners(self, room: Box) -> None:
        about = "Those who were captured wait here for a Rescue. The named are among these counts."
        room.paragraph(about, 16, FADED, "italic", gap=8)
        for role, name in ROLE_NAMES.items():
            box = room.row(_ROW).labelled(name, 150).sized(170, at="topleft")
            self._heads(box, f"Held {name}", role, "held")
        room.take_top(42).paragraph(self._editor.refusal, 15, BLOOD)
        free = partial(self._editor.do, self._editor.party.sheet.free_the_prisoners)
        dialogs.answer_row(self._app, room, [("Close", None), ("All are freed", free)])

    def _specialities(self, room: Box) -> None:
        def pick(name: str) -> None:
            self._app.open(None)
            self._editor.set_explorer("speciality", name)

        chosen = self._editor.party.sheet.explorer.speciality
        for name, cell in zip(sorted(get_args(Speciality)), room.grid(2, 35, gap=8), strict=False):
            room.ui.button(cell, name.title(), partial(pick, name), chosen=name == chosen)


def _heading(room: Box, title: str) -> Box:
    """As tall as a row, so that the two columns stay in step."""
    row = room.row(_ROW)
    row.sized(height=28, at="bottomleft").heading(title)
    return row


def _pair(row: Box, label: str = "") -> list[Box]:
    return row.labelled(label, 128).columns(2, gap=14)


def _titled(*names: str) -> dict[str, str]:
    return {name: name.title() for name in names}
