"""The hint: a card that says what the computer would do and why, with the move drawn on the table."""

from concurrent.futures import Future
from functools import partial

from pygame import Rect

from skirmish.ai.hints import Hint, hint
from skirmish.battle.actions.move import Move
from skirmish.draw.colours import FADED
from skirmish.play.intents import Intent, judged
from skirmish.table.layout import Point
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.waiting import in_background


class HintCard:
    def __init__(self) -> None:
        self.shown: Hint | None = None
        self.intent: Intent | None = None
        self._asked: tuple[object, str | None] = (None, None)  # the view and selected unit
        self._pointer: Point | None = None
        self._thinking: Future[Hint] | None = None

    @property
    def thinking(self) -> bool:
        return self._thinking is not None

    def toggle(self, orders: OrderInput, pointer: Point) -> None:
        if self.shown or self.thinking:
            self.close()
            return
        self._asked, self._pointer = (orders.view, orders.selected), pointer
        chosen = None if orders.suggested else orders.selected
        self._thinking = in_background(partial(hint, orders.view, chosen))

    def close(self) -> None:
        self.shown = self.intent = self._thinking = None

    def poll(self, orders: OrderInput) -> bool:
        """Returns whether a hint has just arrived."""
        if self._asked != (orders.view, orders.selected):
            self.close()
        if not (self._thinking and self._thinking.done()):
            return False
        self.shown, self._thinking = (found := self._thinking.result()), None
        if found.unit:
            orders.select(found.unit)
        if orders.acting:
            target = getattr(found.action, "target", "")
            self.intent = judged(orders.acting, found.title, found.action, target)
        self._asked = (orders.view, orders.selected)
        return True

    def overrides_pointer(self, pointer: Point) -> bool:
        """Whether the hint's preview replaces the pointer's, as it does until the pointer moves."""
        return self.shown is not None and pointer == self._pointer

    def takes_enter(self, orders: OrderInput) -> bool:
        """Whether Enter is the card's. An attack or a move that the player has since set up comes first."""
        return bool(self.shown or self.thinking) and orders.offer is None and orders.draft is None

    def follow(self, orders: OrderInput) -> None:
        if found := self.shown:
            self.close()
            orders.give(found.action)

    def draw(self, frame: Box, orders: OrderInput, avoid: Rect | None) -> None:
        found, room = self.shown, frame.inset(12, 30)
        if self.thinking:
            room.card(330, lambda card: card.text("Trying out some plans…", 15, FADED, "italic"), "topright")
        if found is None:
            return

        def fill(card: Box) -> None:
            card.text("In your place, the master would choose", 15, FADED, "italic")
            card.paragraph(found.title, 18, style="bold", gap=2)
            card.paragraph(found.why, gap=10)
            label = "Make the move" if isinstance(found.action, Move) else "Do that"
            follow = Button(
                label, partial(self.follow, orders), "return" * self.takes_enter(orders), chosen=True
            )
            card.row(28, gap=0).buttons(follow, Button("Close", self.close))

        places = [room.fitted(330, fill, at) for at in ("topright", "topleft", "midright", "midleft")]
        fill(min(places, key=lambda place: bool(avoid and place.colliderect(avoid))).on_paper())
