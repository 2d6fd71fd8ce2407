"""The page on which a player says how large the table is, and what scenery there is for it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.army.lists import title_of
from skirmish.battlefields.club.table import LAID_AS_NEEDED, LARGEST_PIECE, MOST_ALIKE, MOST_SORTS, Scenery
from skirmish.draw.colours import FADED
from skirmish.files.errors import BadInput
from skirmish.files.models import check
from skirmish.rules.ruleset import TERRAIN, TERRAIN_KINDS
from skirmish.scenario.file import own_scenarios, shipped_scenarios
from skirmish.table.layout import LARGEST_GENERATED, SMALLEST_GENERATED
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.miniatures.my_table import MyTable

_KINDS = {kind: title_of(kind) for kind in TERRAIN_KINDS if kind not in LAID_AS_NEEDED}
_SOURCES = {False: "Made from my scenery", True: "Drawn in the editor"}
_COLUMNS = (2.2, 2, 2, 2, 1.3)
_ABOUT = (
    "Say this once. Each fight is then laid out for a table of this size, with these pieces and no others. "
    'Where a fight needs a trail or a river, it has a straight strip: 3" wide, or 6" for canoes.'
)
_AS_DRAWN = (
    "Every fight uses that scenario's terrain as it is. A column follows its trail from west to east, "
    "and a camp lies within its thorn fence. Draw your own in the Workshop's scenario editor."
)


class TableEditor(Screen):
    def __init__(self, app: App, saved: Callable[[MyTable], object], back: Callback) -> None:
        self._app, self._saved, self._back, self._list = app, saved, back, Scroller()
        self._is_damaged = False
        try:
            mine = MyTable.load() or MyTable.suggested()
        except BadInput:
            mine, self._is_damaged = MyTable.suggested(), True
        table = mine.table
        self._size = {"width": round(table.width or 48), "depth": round(table.depth or 36)}
        self._rows, self._drawn = [_row(each) for each in table.scenery or ()], mine.drawn
        self._opened = self._document()

    def _document(self) -> dict[str, Any]:
        scenery = [
            {"kind": r["kind"], "count": r["count"], "size": [r["long"], r["wide"]]} for r in self._rows
        ]
        return {"table": self._size | {"scenery": scenery}, "drawn": self._drawn}

    @property
    def unsaved(self) -> str:
        return "" if self._document() == self._opened else "the changes to your table"

    def save(self, then: Callable[[], object] | None = None) -> None:
        def write() -> None:
            mine = check(MyTable, self._document())
            mine.ground()
            mine.save(keeps_the_old=self._is_damaged)
            self._opened = self._document()
            self._saved(mine)
            (then or self._back)()

        dialogs.attempt(self._app, "Your table was not saved", write)

    def draw(self, ui: Ui) -> None:
        app, (left, right) = self._app, open_book(ui, 0.32)
        ui.button(
            left.take_bottom(32, gap=6),
            "Back",
            partial(dialogs.after_saving, app, self, self._back),
            "escape",
        )
        ui.button(left.take_bottom(40), "Keep this table", self.save, chosen=True, size=20)
        left.text("My table", 34, style="bold", gap=2)
        left.paragraph(_ABOUT, 16, FADED, "italic", gap=12)
        for drawn, label in _SOURCES.items():
            pick = self._pick_a_drawing if drawn else partial(setattr, self, "_drawn", None)
            left.row(32).buttons(Button(label, pick, chosen=drawn == bool(self._drawn)))
        if self._drawn:
            right.heading(f'As in the scenario "{self._drawn}"')
            right.paragraph(_AS_DRAWN, 18)
            return
        left.skip(10)
        for key, label in (("width", "Inches west to east"), ("depth", "Inches south to north")):
            box, change = left.row().labelled(label, 180), partial(self._size.__setitem__, key)
            app.fields.number(box, label, self._size[key], SMALLEST_GENERATED, LARGEST_GENERATED, change)
        self._scenery(right)

    def _pick_a_drawing(self) -> None:
        names = {name: title_of(name) for name in own_scenarios() | shipped_scenarios()}
        dialogs.pick_one(self._app, "Which scenario's table?", names, partial(setattr, self, "_drawn"))

    def _scenery(self, room: Box) -> None:
        app, full = self._app, "That is as many as are kept." * (len(self._rows) >= MOST_SORTS)
        notes = {kind: TERRAIN[kind].meaning for kind in _KINDS}
        add = partial(dialogs.pick_one, app, "What sort?", _KINDS, self._add, notes)
        room.take_bottom(32, gap=8).sized(220, at="topleft").buttons(Button("Add scenery", add, barred=full))
        room.heading("The scenery that I have")
        titles = ("Sort", "How many", "Inches long", "Inches wide", "")
        for cell, title in zip(room.row(22).columns(*_COLUMNS, gap=14), titles, strict=True):
            cell.label(title, 16, FADED, "italic", align="center")
        for line, (number, row) in self._list.shown(room, list(enumerate(self._rows))):
            kind, count, long, wide, remove = line.columns(*_COLUMNS, gap=14)
            dialogs.chooser(
                app, kind, "What sort?", _KINDS, row["kind"], partial(row.__setitem__, "kind"), notes
            )
            for cell, key, most in (
                (count, "count", MOST_ALIKE),
                (long, "long", LARGEST_PIECE),
                (wide, "wide", LARGEST_PIECE),
            ):
                app.fields.number(
                    cell, f"{key} {number + 1}", row[key], 1, most, partial(row.__setitem__, key)
                )
            remove.buttons(Button("Remove", partial(self._rows.pop, number)), size=15)

    def _add(self, kind: str) -> None:
        self._rows.append(_row(Scenery(kind=kind)))
        self._list.first = len(self._rows)


def _row(scenery: Scenery) -> dict[str, Any]:
    long, wide = (max(1, round(side)) for side in scenery.inches)
    return {"kind": scenery.kind, "count": scenery.count, "long": long, "wide": wide}
