"""The size and country of the table, and drawing its terrain."""

from functools import partial

from pygame import Rect

from skirmish.army.lists import title_of
from skirmish.battlefields.generate import LARGEST, SMALLEST, Wanted, generate
from skirmish.dice.streams import fresh_seed
from skirmish.ruleset import TERRAIN_KINDS
from skirmish.scenario.editing import Thing
from skirmish.scenario.writing import table_of
from skirmish.table.layout import REGIONS, Point
from skirmish.ui.editor.mouse import LINES, outline_for
from skirmish.ui.editor.tab import Tab
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import labelled
from skirmish.ui.kit.widgets import Ui, columns


class TableTab(Tab):
    picks = ("terrain",)

    def _fill(self, ui: Ui, room: Rect) -> None:
        app, bench, table = self._app, self._bench, self._bench.document["table"]
        set_table = partial(self._setter, lambda: bench.document["table"])
        for key in ("width", "depth"):
            cell = labelled(ui, self._next(ui), key.title(), 52)
            app.fields.number(ui, cell, key.title(), round(table[key]), 6, 240, set_table(key, True))
        region, scatter = columns(self._next(ui, 10), 2, ui.px(5))
        dialogs.chooser(
            app,
            ui,
            region,
            "Which country?",
            {name: name.title() for name in REGIONS},
            table["region"],
            set_table("region"),
        )
        fits = all(SMALLEST <= table[key] <= LARGEST for key in ("width", "depth"))
        ui.button(
            scatter,
            "Generate terrain",
            self._generate,
            size=15,
            tip="Replaces all the terrain. Undo brings it back.",
            barred="" if fits else f'That needs a table of {SMALLEST}" to {LARGEST}" each way.',
        )
        self._words(ui, "Choose a kind. Then click the table for one piece, or drag to draw it.")
        for first in range(0, len(TERRAIN_KINDS), 3):
            for cell, kind in zip(
                columns(self._next(ui, 4), 3, ui.px(4)), TERRAIN_KINDS[first : first + 3], strict=False
            ):
                tip = (
                    f"It counts as {bench.rules.terrain[kind]}. "
                    f"Drag {'along it' if kind in LINES else 'round it'}."
                )
                self._tool(ui, cell, title_of(kind), partial(self._draw_piece, kind), tip=tip)
        self._row.top += ui.px(6)
        if (thing := self._mouse.selected) is None:
            self._words(ui, "Click a piece to move, reshape or delete it. The wheel zooms.")
            return
        self._words(
            ui,
            "Drag it to move it. Drag a gold corner to reshape it, or a white dot to add one. "
            "Right-click a corner to remove it.",
        )
        kinds = {kind: title_of(kind) for kind in TERRAIN_KINDS}
        dialogs.chooser(
            app,
            ui,
            labelled(ui, self._next(ui), "It is", 52),
            "Which kind?",
            kinds,
            bench.entry(thing)["kind"],
            self._setter(partial(bench.entry, thing), "kind"),
        )
        self._delete_button(ui)

    def _generate(self) -> None:
        table, self._mouse.selected = self._bench.document["table"], None
        with self._bench.change() as document:
            document.update(
                table_of(
                    generate(Wanted(table["region"], table["width"], table["depth"]), fresh_seed()).layout
                )
            )

    def _draw_piece(self, kind: str, stroke: list[Point]) -> Thing:
        with self._bench.change() as document:
            document["terrain"].append({"kind": kind, "outline": outline_for(kind, stroke)})
        return Thing("terrain", len(document["terrain"]) - 1)
