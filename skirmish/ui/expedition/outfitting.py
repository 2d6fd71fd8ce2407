"""The outfitting sheet, for a port, for barter with friends, and for leaving things behind."""

from functools import partial

from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK, MOSS
from skirmish.expedition import goods, outfits
from skirmish.expedition.goods import GOODS, SICK, counted, name_of
from skirmish.expedition.rules import trade, travel
from skirmish.expedition.rules.fights import match_for
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.state import MEANS, Means
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.expedition.orders import Orders
from skirmish.ui.expedition.panel import gauge
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Ui, columns

_USES = {
    "sergeant": "Guards you, never deserts, and may save askaris.",
    "askari": "Fights and hunts. Carries no load.",
    "arab": "A cheap soldier, who may leave after a bad month.",
    "boer": "The best shot, but may turn a people against you.",
    "mercenary": "An elite soldier. Allows a fight's first roll again.",
    "guide": "With one, you are less often lost.",
    "chief": "Carries, never deserts, and may save bearers.",
    "bearer": "Carries {person_carries}, or leads {animals_led} animals.",
    "horse": "Carries {animal_carries}, or a rider. Enters no swamp.",
    "camel": "The same, can wait for water, and enters no jungle.",
    "canoe": "Holds {canoe_carries}, with its crew. Weighs {canoe_weighs} on land.",
    "rations": "One feeds a person for a month, and weighs 1.",
    "gifts": "Win a welcome, and buy food inland. Each weighs 1.",
}


class Outfitting(Screen):
    def __init__(self, app: App, orders: Orders, leave: Deed) -> None:
        self._app, self._orders, self._game, self._leave = app, orders, orders.game, leave
        self._changes: dict[str, int] = {}
        self._list, self._trouble = Scroller(), ""
        if (
            self._game.port
            and goods.mouths(self._game.player.have) == 1
            and len(self._game.player.trail) == 1
        ):
            self._suggest("foot")

    @property
    def unsaved(self) -> str:
        return "the changes on this sheet" * any(self._changes.values())

    def rescue(self) -> str:
        changes = [f"{item}: {count:+}" for item, count in self._changes.items() if count]
        return (
            rescued_work.keep_notes("A list of what you were trading", "Outfitting", changes)
            if changes
            else ""
        )

    def _suggest(self, means: Means) -> None:
        try:
            self._changes, self._trouble = outfits.suggested(self._game, means), ""
        except BadInput as reason:
            self._trouble = str(reason)

    def _set(self, item: str, count: int) -> None:
        self._changes[item], self._trouble = count - self._game.player.count(item), ""

    def _fill_with_food(self) -> None:
        game, have = self._game, trade.after(self._game, self._changes)
        load = load_of(game, outfits.means_for(game, have), have)
        price, pay = trade.prices(game)["rations"], trade.currency(game)
        self._set(
            "rations",
            max(
                0,
                have.get("rations", 0)
                + min(load.capacity - load.weight, int(have[pay] / price) if price else load.capacity),
            ),
        )

    def _confirm(self) -> None:
        if self._orders.give(partial(self._game.trade, self._changes)):
            self._changes = {}
            self._leave()

    def draw(self, ui: Ui) -> None:
        game, (left, right) = self._game, open_book(ui, 0.66)
        asked, pay = trade.prices(game), trade.currency(game)
        title = (
            f"Outfitting at {game.port.name}"
            if game.port
            else f"Trading at {game.hosts.name}"
            if game.hosts
            else "The party and its stores"
        )
        y = ui.text(title, left.topleft, 32, style="bold", width=left.width).bottom + ui.px(8)
        items = [item for item in (*GOODS, *SICK) if item in asked or game.player.count(item)]
        for line, item in self._list.rows(
            ui, Rect(left.left, y, left.width, left.bottom - y), ui.px(44), items
        ):
            ui.text(
                name_of(item, 1 if item in ("sergeant", "chief") else 2).capitalize(),
                (line.left, line.top + ui.px(1)),
                19,
                style="bold",
            )
            use = _USES.get(item, "Must be carried, or left behind.").format(**game.tables.loads.model_dump())
            ui.text(use, (line.left, line.top + ui.px(21)), 15, FADED, "italic", width=ui.px(380))
            box = Rect(line.right - ui.px(240), line.top + ui.px(6), ui.px(150), ui.px(30))
            had, by = game.player.count(item), self._changes.get(item, 0)
            if item in asked:
                ui.text(_price(asked[item], pay), (box.left - ui.px(14), box.centery), 17, anchor="midright")
            most = (
                had if item not in asked else 1 if item in ("sergeant", "chief") else goods.MOST_OF_ANYTHING
            )
            self._app.fields.number(ui, box, item, had + by, 0, most, partial(self._set, item))
            ui.text(
                f"{by:+}".replace("-", "−") * bool(by),
                (line.right, box.centery),
                17,
                MOSS if by > 0 else BLOOD,
                "bold",
                "midright",
            )
            ui.rule(line.left, line.right, line.bottom - ui.px(2))
        self._totals(ui, right)

    def _totals(self, ui: Ui, room: Rect) -> None:
        game, row = self._game, Rect(room.left, 0, room.width, ui.px(30))
        have, pay, cost = (
            trade.after(game, self._changes),
            trade.currency(game),
            trade.cost_of(game, self._changes),
        )
        y, step = ui.text("As it stands", room.topleft, 26, style="bold").bottom + ui.px(10), ui.px(37)
        if trade.prices(game):
            words = (
                f"{counted(abs(cost), pay)} {'to pay' if cost >= 0 else 'back'}, "
                f"{counted(abs(have[pay]), pay)} {'left' if have[pay] >= 0 else 'short'}"
            )
            gauge(ui, row.move(0, y), words, cost / max(1, cost + have[pay]), have[pay] < 0, size=17)
            y += step
        months = outfits.months_of_food(have)
        gauge(
            ui,
            row.move(0, y),
            f"Food for {goods.mouths(have)}: {months:.1f} months",
            months / 8,
            months < 3,
            "Hunting about doubles that, in good country.",
            17,
        )
        for means in MEANS:
            if not (load := load_of(game, means, have)).fault or means == "foot":
                gauge(
                    ui,
                    row.move(0, y := y + step),
                    f"Load {travel.HOW[means]}: {load.weight} of {load.capacity}",
                    load.weight / max(1, load.capacity),
                    load.bearer_work,
                    "Whatever room is left holds water.",
                    17,
                )
        try:
            trade.judge(game, self._changes)
            refusal = ""
        except BadInput as reason:
            refusal = str(reason)
        y = ui.paragraph(
            self._advice(have), Rect(room.left, y + step + ui.px(4), room.width, 0), 17, INK, "italic"
        )
        ui.paragraph(
            self._trouble or refusal, Rect(room.left, y + ui.px(8), room.width, 0), 17, BLOOD, "bold"
        )
        foot = room.bottom - ui.px(40) - 3 * step
        if game.port:
            ui.text("Suggest an outfit", (room.left, foot - ui.px(24)), 16, FADED, "italic")
            for cell, means in zip(columns(row.move(0, foot), 3, ui.px(4)), MEANS, strict=True):
                ui.button(
                    cell,
                    travel.HOW[means].capitalize(),
                    partial(self._suggest, means),
                    size=15,
                    barred=outfits.lacking(game, means),
                )
        if "rations" in trade.prices(game):
            ui.button(row.move(0, foot + step), "Fill the room with food", self._fill_with_food, size=15)
        ui.button(
            row.move(0, foot + 2 * step),
            "Back to the chart",
            partial(dialogs.after_saving, self._app, self, self._leave),
            "escape",
            size=15,
        )
        ui.button(
            Rect(room.left, room.bottom - ui.px(40), room.width, ui.px(40)),
            "Done",
            self._confirm,
            "return",
            chosen=True,
            size=20,
            barred=refusal,
        )

    def _advice(self, have: dict[str, int]) -> str:
        game = self._game
        words = match_for(game, have)
        load = load_of(game, outfits.means_for(game, have), have)
        return words + " You would have to carry a load yourself, and askaris may desert for that." * (
            load.bearer_work and not load.excess and bool(have.get("askari"))
        )


def _price(price: float, pay: str) -> str:
    if pay == "money":
        return counted(round(price), pay)
    return f"{1 / price:.3g} for a gift" if 0 < price < 1 else f"{price:g} {name_of(pay, round(price))}"
