"""What the tabs of the editor's page have in common."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.scenario.editing import Thing, Workbench
from skirmish.scenario.writing import Document
from skirmish.table.layout import Point
from skirmish.ui.app import App
from skirmish.ui.editor.mouse import EditorMouse
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Ui, columns


class Tab:
    picks: tuple[str, ...] = ()  # the kinds of thing that a click on the table picks up

    def __init__(self, app: App, bench: Workbench, mouse: EditorMouse) -> None:
        self._app, self._bench, self._mouse = app, bench, mouse
        self._row, self._side, self._list = Rect(), 0, Scroller()

    def draw(self, ui: Ui, room: Rect) -> None:
        self._row = Rect(room.topleft, (room.width, ui.px(28)))
        self._fill(ui, room)

    def _fill(self, ui: Ui, room: Rect) -> None:
        raise NotImplementedError

    def _next(self, ui: Ui, gap: int = 5) -> Rect:
        row, self._row = self._row, self._row.move(0, self._row.height + ui.px(gap))
        return row

    def _prose(self, ui: Ui, label: str, text: str, change: Callable[[str], object], lines: int) -> None:
        ui.text(label, self._next(ui, 0).midleft, 17, anchor="midleft")
        box = self._row.move_to(height=lines * ui.px(19) + ui.px(8))
        self._app.fields.prose(ui, box, label, text, change)
        self._row.top = box.bottom + ui.px(8)

    def _words(self, ui: Ui, words: str) -> None:
        self._row.top = ui.paragraph(
            words, Rect(self._row.topleft, (self._row.width, 0)), 15, FADED, "italic"
        ) + ui.px(6)

    def _setter(self, part: Callable[[], Document], key: str, typed: bool = False) -> Callable[[Any], None]:
        """`part` is found afresh each time, since undo replaces the document."""

        def set_it(value: Any) -> None:
            with self._bench.change((id(part()), key) if typed else None):
                part()[key] = value

        return set_it

    def _tool(
        self,
        ui: Ui,
        rect: Rect,
        name: str,
        tool: Callable[[list[Point]], Thing | None],
        label: str = "",
        tip: str = "",
    ) -> None:
        ui.button(
            rect,
            label or name,
            partial(self._mouse.take_up, name, tool),
            chosen=self._mouse.tool_name == name,
            size=15,
            tip=tip,
        )

    def _delete_button(self, ui: Ui) -> None:
        ui.button(self._next(ui), "Delete it", self.delete, size=15, tip="Key: Delete")

    def delete(self) -> None:
        if thing := self._mouse.selected:
            self._mouse.selected = None
            self._bench.remove(thing)

    def _side_choice(self, ui: Ui) -> Document:
        sides, selected = self._bench.document["sides"], self._mouse.selected
        self._side = selected.side if selected else self._side

        def pick(side: int) -> None:
            self._side, self._mouse.selected = side, None

        row = self._next(ui, 10)
        ui.choice(row, {k: side["name"] for k, side in enumerate(sides)}, self._side, pick)
        for cell, colour in zip(columns(row, 2, ui.px(4)), SIDE_COLOURS, strict=True):
            ui.surface.fill(colour, (cell.left, cell.bottom + ui.px(3), cell.width, ui.px(3)))
        side: Document = sides[self._side]
        return side
