"""The outfitting sheet, for a port, for barter with friends, and for leaving goods behind."""

from functools import partial

from skirmish.draw.colours import BLOOD, FADED, MOSS
from skirmish.expedition import company, goods, outfits
from skirmish.expedition.goods import GOODS, ROLES, SICK, amount_of, name_of, signed
from skirmish.expedition.rules import trade, travel
from skirmish.expedition.rules.encounters import match_for
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.state import MEANS, Means
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.expedition.cards import gauge
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui

_USES = {
    "sergeant": "Guards you, never deserts, and may save askaris.",
    "askari": "Fights and hunts. Carries no load.",
    "arab": "A cheap soldier, who may leave after a bad month.",
    "boer": "The best shot, but may turn a people against you.",
    "mercenary": "An elite soldier. Allows a fight's first roll again.",
    "guide": "Finds the way, sees ambushes, knows the peoples.",
    "chief": "Carries, never deserts, and may save bearers.",
    "bearer": "Carries {person_carries}, or leads {animals_led} animals.",
    "horse": "Carries {animal_carries}, or a rider. Enters no swamp.",
    "camel": "The same, can wait for water, and enters no jungle.",
    "canoe": "Holds {canoe_carries}, with its crew. Weighs {canoe_weighs} on land.",
    "rations": "One feeds a person for a month, and weighs 1.",
    "gifts": "Win a welcome, and buy food inland. Each weighs 1.",
}


class Outfitting(Screen):
    def __init__(self, app: App, orders: CampaignOrders, leave: Callback) -> None:
        self._app, self._orders, self._game, self._leave = app, orders, orders.game, leave
        self._changes: dict[str, int] = {}
        self._list, self._trouble = Scroller(), ""
        game = orders.game
        if game.port and goods.mouths(game.player.have) == 1 and len(game.player.trail) == 1:
            self._suggest("foot")

    @property
    def unsaved(self) -> str:
        return "the changes on this sheet" if any(self._changes.values()) else ""

    def rescue(self) -> str:
        changes = [f"{item}: {count:+}" for item, count in self._changes.items() if count]
        if not changes:
            return ""
        return rescued_work.keep_notes("A list of what you were trading", "Outfitting", changes)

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
        most = game.player.count("rations") + trade.food_on_sale(game)
        affordable = int(have[pay] / price) if price else load.capacity
        more = min(load.capacity - load.weight, affordable)
        self._set("rations", min(most, max(0, have.get("rations", 0) + more)))

    def _confirm(self) -> None:
        if self._orders.give(partial(self._game.trade, self._changes)):
            self._changes = {}
            self._leave()

    def draw(self, ui: Ui) -> None:
        game, (left, right) = self._game, open_book(ui, 0.66)
        title = f"Trading at {game.hosts.name}" if game.hosts else "The party and its stores"
        left.text(f"Outfitting at {game.port.name}" if game.port else title, 32, style="bold", gap=8)
        asked = trade.prices(game)
        items = [item for item in (*GOODS, *SICK) if item in asked or game.player.count(item)]
        for row, item in self._list.shown(left, items, 44, gap=0):
            self._item(row, item, asked.get(item))
        try:
            trade.judge(game, self._changes)
            refusal = ""
        except BadInput as reason:
            refusal = str(reason)
        self._buttons(right, refusal)
        self._totals(right)
        right.paragraph(self._trouble or refusal, 17, BLOOD, "bold")

    def _item(self, row: Box, item: str, price: float | None) -> None:
        game, alone = self._game, item in ("sergeant", "chief")
        had, by = game.player.count(item), self._changes.get(item, 0)
        row.take_bottom(3).rule(1)
        change, box = row.take_right(90), row.take_right(150, gap=14).sized(height=30)
        if by:
            change.label(signed(by), 17, MOSS if by > 0 else BLOOD, "bold", align="right")
        most = had if price is None else 1 if alone else goods.MOST_OF_ANYTHING
        least = 0 if game.port or item not in (*ROLES, *SICK) else had  # people are left by name
        self._app.fields.number(box, item, had + by, least, most, partial(self._set, item))
        if price is not None:
            row.take_label(_price(price, trade.currency(game)), 17, side="right")
        use = _USES.get(item, "Must be carried.").format(**game.tables.loads.model_dump())
        row.take_top(22).label(name_of(item, 1 if alone else 2).capitalize(), 19, style="bold")
        row.label(use, 15, FADED, "italic")

    def _totals(self, room: Box) -> None:
        game, pay = self._game, trade.currency(self._game)
        have, cost = trade.after(game, self._changes), trade.cost_of(game, self._changes)
        room.text("As it stands", 26, style="bold", gap=10)
        if trade.prices(game):
            due = f"{amount_of(abs(cost), pay)} {'to pay' if cost >= 0 else 'back'}"
            left = f"{amount_of(abs(have[pay]), pay)} {'left' if have[pay] >= 0 else 'short'}"
            gauge(room.row(), f"{due}, {left}", cost / max(1, cost + have[pay]), have[pay] < 0, size=17)
        months, tip = outfits.months_of_food(have), "Hunting about doubles that, in good country."
        words = f"Food for {goods.mouths(have)}: {months:.1f} months"
        gauge(room.row(), words, months / 8, months < 3, tip, 17)
        for means in MEANS:
            if not (load := load_of(game, means, have)).fault or means == "foot":
                words = f"Load {travel.HOW[means]}: {load.weight} of {load.capacity}"
                share = load.weight / max(1, load.capacity)
                gauge(room.row(), words, share, load.bearer_work, "Whatever room is left holds water.", 17)
        advice, load = match_for(game, have), load_of(game, outfits.means_for(game, have), have)
        if load.bearer_work and not load.excess and have.get("askari"):
            advice += " You would have to carry a load yourself, and askaris may desert for that."
        if game.port and (hands := company.old_hands(game, game.player.at)):
            advice += f" Old hands are hired first: {company.by_name(hands)} would come."
        elif game.hosts:
            advice += f" They can spare {amount_of(trade.food_on_sale(game), 'rations')}."
        room.skip(4)
        room.paragraph(advice.strip(), 17, style="italic", gap=8)

    def _buttons(self, room: Box, refusal: str) -> None:
        """Lays out the buttons from the foot of the page upwards."""
        ui, game, back = room.ui, self._game, partial(dialogs.after_saving, self._app, self, self._leave)
        done = Button("Done", self._confirm, "return", chosen=True, barred=refusal)
        room.take_bottom(40, gap=7).buttons(done, size=20)
        ui.button(room.take_bottom(30, gap=7), "Back to the chart", back, "escape", size=15)
        if "rations" in trade.prices(game):
            ui.button(room.take_bottom(30, gap=7), "Fill the room with food", self._fill_with_food, size=15)
        if game.port:
            for cell, means in zip(room.take_bottom(30).columns(len(MEANS), gap=4), MEANS, strict=True):
                label, barred = travel.HOW[means].capitalize(), outfits.lacking(game, means)
                ui.button(cell, label, partial(self._suggest, means), size=15, barred=barred)
            room.take_bottom(26).label("Suggest an outfit", 16, FADED, "italic")


def _price(price: float, pay: str) -> str:
    if pay == "money":
        return amount_of(round(price), pay)
    return f"{1 / price:.3g} for a gift" if 0 < price < 1 else f"{price:g} {name_of(pay, round(price))}"
