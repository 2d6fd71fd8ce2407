"""What the tabs of the editor's page have in common."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.scenario.editing import ScenarioDraft
from skirmish.scenario.writing import Document
from skirmish.ui.app import App
from skirmish.ui.editor.mouse import EditorMouse, Tool
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.scrolling import Scroller


class Tab:
    picks: tuple[str, ...] = ()  # the kinds of thing that a click on the table picks up

    def __init__(self, app: App, draft: ScenarioDraft, mouse: EditorMouse) -> None:
        self._app, self._fields, self._draft, self._mouse = app, app.fields, draft, mouse
        self._side, self._list = 0, Scroller()

    def draw(self, page: Box) -> None:
        raise NotImplementedError

    def _prose(self, page: Box, label: str, text: str, change: Callable[[str], object], height: int) -> None:
        page.text(label, 17, gap=2)
        self._fields.prose(page.row(height, gap=8), label, text, change)

    def _setter(self, part: Callable[[], Document], key: str, typed: bool = False) -> Callable[[Any], None]:
        """A function that sets `key` in `part()`, which is a callback because undo replaces the document."""

        def set_it(value: Any) -> None:
            with self._draft.change((id(part()), key) if typed else None):
                part()[key] = value

        return set_it

    def _tool(self, box: Box, name: str, tool: Tool, tip: str = "") -> None:
        toggle_tool = partial(self._mouse.toggle_tool, name, tool)
        box.ui.button(box, name, toggle_tool, chosen=self._mouse.tool_name == name, size=15, tip=tip)

    def _delete_button(self, page: Box) -> None:
        page.ui.button(next_row(page), "Delete it", self.delete, size=15, tip="Key: Delete")

    def delete(self) -> None:
        if thing := self._mouse.selected:
            self._mouse.selected = None
            self._draft.remove(thing)

    def _side_choice(self, page: Box) -> Document:
        sides, selected = self._draft.document["sides"], self._mouse.selected
        self._side = selected.side if selected else self._side

        def pick(side: int) -> None:
            self._side, self._mouse.selected = side, None

        names = dict(enumerate(side["name"] for side in sides))
        page.ui.choice(page.row(28, gap=3), names, self._side, pick)
        for stripe, colour in zip(page.row(3).columns(2, gap=4), SIDE_COLOURS, strict=True):
            page.ui.surface.fill(colour, stripe)
        side: Document = sides[self._side]
        return side


def next_row(page: Box, label: str = "", label_width: int = 190) -> Box:
    """The room for a control, beside its label if it has one."""
    row = page.row(28, gap=5)
    return row.labelled(label, label_width) if label else row


def advise(page: Box, words: str) -> None:
    page.paragraph(words, 15, FADED, "italic", gap=6)
