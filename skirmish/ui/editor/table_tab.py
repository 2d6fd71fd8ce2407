"""The size and country of the table, and drawing its terrain."""

from functools import partial

from skirmish.army.lists import title_of
from skirmish.battlefields.generate import LARGEST, SMALLEST, TableSpec, generate
from skirmish.dice.streams import fresh_seed
from skirmish.rules.ruleset import TERRAIN_KINDS
from skirmish.scenario.editing import Thing
from skirmish.scenario.writing import table_of
from skirmish.table.layout import REGIONS, Point
from skirmish.ui.editor.mouse import LINES, outline_for
from skirmish.ui.editor.tab import Tab, advise, next_row
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box


class TableTab(Tab):
    picks = ("terrain",)

    def draw(self, page: Box) -> None:
        table = self._draft.document["table"]
        setter = partial(self._setter, lambda: self._draft.document["table"])
        for key in ("width", "depth"):
            box = next_row(page, key.title(), 52)
            self._fields.number(box, key.title(), round(table[key]), 6, 240, setter(key, True))
        country, scatter = page.row(28, gap=10).columns(2)
        regions = {name: name.title() for name in REGIONS}
        dialogs.chooser(self._app, country, "Which country?", regions, table["region"], setter("region"))
        fits = all(SMALLEST <= table[key] <= LARGEST for key in ("width", "depth"))
        barred = "" if fits else f'That needs a table of {SMALLEST}" to {LARGEST}" each way.'
        tip = "Replaces all the terrain. Undo brings it back."
        page.ui.button(scatter, "Generate terrain", self._generate, size=15, tip=tip, barred=barred)
        advise(page, "Choose a kind. Then click the table for one piece, or drag to draw it.")
        for kind, cell in zip(TERRAIN_KINDS, page.grid(3, 28, gap=4), strict=False):
            way = "along" if kind in LINES else "round"
            tip = f"It counts as {self._draft.rules.terrain[kind]}. Drag {way} it."
            self._tool(cell, title_of(kind), partial(self._draw_piece, kind), tip)
        page.skip(6)
        if self._mouse.selected:
            self._piece(page, self._mouse.selected)
        else:
            advise(page, "Click a piece to move, reshape or delete it. The wheel zooms.")

    def _piece(self, page: Box, thing: Thing) -> None:
        reshaping = "Drag a gold corner to reshape it, or a white dot to add one."
        advise(page, f"Drag it to move it. {reshaping} Right-click a corner to remove it.")
        piece, kinds = partial(self._draft.entry, thing), {kind: title_of(kind) for kind in TERRAIN_KINDS}
        box = next_row(page, "It is", 52)
        dialogs.chooser(self._app, box, "Which kind?", kinds, piece()["kind"], self._setter(piece, "kind"))
        self._delete_button(page)

    def _generate(self) -> None:
        table, self._mouse.selected = self._draft.document["table"], None
        made = generate(TableSpec(table["region"], table["width"], table["depth"]), fresh_seed())
        with self._draft.change() as document:
            document.update(table_of(made.layout))

    def _draw_piece(self, kind: str, stroke: list[Point]) -> Thing:
        with self._draft.change() as document:
            document["terrain"].append({"kind": kind, "outline": outline_for(kind, stroke)})
        return Thing("terrain", len(document["terrain"]) - 1)
