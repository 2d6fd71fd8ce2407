"""The size and country of the table, and drawing its terrain."""

from functools import partial

import shapely

from skirmish.army.lists import title_of
from skirmish.battlefields.generate import TableSpec, generate
from skirmish.dice.streams import fresh_seed
from skirmish.rules.ruleset import TERRAIN_KINDS
from skirmish.scenario.editing import Thing
from skirmish.scenario.writing import table_of
from skirmish.table.layout import HIGHEST_LEVEL, LARGEST_GENERATED, REGIONS, SMALLEST_GENERATED, Point
from skirmish.ui.editor.mouse import LINES, outline_for
from skirmish.ui.editor.tab import Tab, advise, next_row
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box

_TIPS = {
    "hill": "Drag round it. A hill on a hill is one level higher.",
    "building": "Figures go in by its doors. Drag from corner to corner, or round it.",
}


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
        fits = all(SMALLEST_GENERATED <= table[key] <= LARGEST_GENERATED for key in ("width", "depth"))
        barred = (
            "" if fits else f'That needs a table of {SMALLEST_GENERATED}" to {LARGEST_GENERATED}" each way.'
        )
        tip = "Replaces all the terrain. Undo brings it back."
        page.ui.button(scatter, "Generate terrain", self._generate, size=15, tip=tip, barred=barred)
        advise(page, "Choose a kind. Then click the table for one piece, or drag to draw it.")
        for kind, cell in zip(TERRAIN_KINDS, page.grid(3, 28, gap=4), strict=False):
            way = "along" if kind in LINES else "round"
            tip = f"It counts as {self._draft.rules.terrain[kind]}. Drag {way} it."
            self._tool(cell, title_of(kind), partial(self._draw_piece, kind), _TIPS.get(kind, tip))
        page.skip(6)
        if self._mouse.selected:
            self._piece(page, self._mouse.selected)
        else:
            advise(page, "Click a piece to move, reshape or delete it. The wheel zooms.")

    def _piece(self, page: Box, thing: Thing) -> None:
        reshaping = "Drag a gold corner to reshape it, or a white dot to add one."
        piece, kinds = partial(self._draft.entry, thing), {kind: title_of(kind) for kind in TERRAIN_KINDS}
        kind, box = piece()["kind"], next_row(page, "It is", 52)
        dialogs.chooser(self._app, box, "Which kind?", kinds, kind, partial(self._draft.set_kind, thing))
        if kind == "hill":
            levels = {level: str(level) for level in range(1, HIGHEST_LEVEL + 1)}
            box = next_row(page, "Level", 52)
            page.ui.choice(box, levels, piece().get("level", 1), self._setter(piece, "level"))
        if kind == "building":
            self._tool(next_row(page), "Place a door", self._place_door, "Then click on a wall.")
        self._delete_button(page)
        doors = " Drag a blue door along the wall, or right-click to remove it." if kind == "building" else ""
        advise(page, f"Drag it to move it. {reshaping} Right-click a corner to remove it.{doors}")

    def _place_door(self, stroke: list[Point]) -> Thing | None:
        def gap(thing: Thing) -> float:
            return shapely.Polygon(draft.places(thing)).boundary.distance(shapely.Point(stroke[-1]))

        draft = self._draft
        buildings = (thing for thing in draft.things("terrain") if draft.entry(thing)["kind"] == "building")
        if nearest := min(buildings, key=gap, default=None):
            draft.set_door(nearest, len(draft.doors(nearest)), stroke[-1])
        return nearest

    def _generate(self) -> None:
        table, self._mouse.selected = self._draft.document["table"], None
        made = generate(TableSpec(table["region"], table["width"], table["depth"]), fresh_seed())
        with self._draft.change() as document:
            document.update(table_of(made.layout))

    def _draw_piece(self, kind: str, stroke: list[Point]) -> Thing:
        level = self._draft.level_for(shapely.Point(stroke[0]).buffer(0.1))
        return self._draft.add_piece(kind, outline_for(kind, stroke, level))
