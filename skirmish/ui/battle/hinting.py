"""The hint: a card that says what the computer would do and why, with the move chalked on the table."""

from pygame import Rect

from skirmish.ai.veteran.hints import Hint, hint
from skirmish.battle.action import Action
from skirmish.battle.actions.move import Move
from skirmish.draw.colours import FADED
from skirmish.table.layout import Point
from skirmish.ui.battle.intents import Intent, judged
from skirmish.ui.battle.orders import Orders
from skirmish.ui.kit.widgets import Ui, columns


class Hinting:
    def __init__(self) -> None:
        self.shown: Hint | None = None
        self.intent: Intent | None = None
        self._asked: tuple[object, str | None] = (None, None)  # in which view, with which unit selected
        self._pointer: Point | None = None

    def toggle(self, orders: Orders, pointer: Point) -> None:
        if self.shown:
            self.close()
            return
        self.shown = found = hint(orders.view, orders.selected)
        if found.unit:
            orders.select(found.unit)
        if orders.acting:
            self.intent = judged(
                orders.acting, found.title, found.action, getattr(found.action, "target", "")
            )
        self._asked, self._pointer = (orders.view, orders.selected), pointer

    def close(self) -> None:
        self.shown = self.intent = None

    def keep_up(self, orders: Orders) -> None:
        if self._asked != (orders.view, orders.selected):
            self.close()

    def holds_the_chalk(self, pointer: Point) -> bool:
        """Until the pointer moves, its own preview would only hide the hint's."""
        return self.shown is not None and pointer == self._pointer

    def draw(self, ui: Ui, frame: Rect, orders: Orders, avoid: Rect | None) -> None:
        found, width, pad = self.shown, ui.px(330), ui.px(12)
        if found is None:
            return
        height = ui.height_of(found.title, width, 18, "bold") + ui.height_of(found.why, width, 16) + ui.px(60)
        box, room = Rect(0, 0, width + 2 * pad, height + 2 * pad), frame.inflate(-2 * pad, -ui.px(60))
        corners = [
            box.move_to(**{at: getattr(room, at)}) for at in ("topright", "topleft", "midright", "midleft")
        ]
        box = next((corner for corner in corners if not (avoid and corner.colliderect(avoid))), corners[0])
        ui.sheet(box)
        left, y = box.left + pad, box.top + pad
        y = ui.text(
            "In your place, the computer would choose", (left, y - ui.px(3)), 15, FADED, "italic"
        ).bottom
        y = ui.paragraph(found.title, Rect(left, y, width, 0), 18, style="bold")
        ui.paragraph(found.why, Rect(left, y + ui.px(2), width, 0), 16)
        do, close = columns(Rect(left, box.bottom - pad - ui.px(28), width, ui.px(28)), 2, ui.px(8))
        label = "Make the move" if isinstance(found.action, Move) else "Do that"
        ui.button(do, label, lambda: self._follow(orders, found.action), chosen=True)
        ui.button(close, "Close", self.close)

    def _follow(self, orders: Orders, action: Action) -> None:
        self.close()
        orders.give(action)
