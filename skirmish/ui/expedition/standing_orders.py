"""The dialog in which a player sets, once, how the party camps, marches and sheds a load."""

from dataclasses import replace
from functools import partial
from typing import Any

from skirmish.draw.colours import FADED
from skirmish.expedition.goods import signed
from skirmish.expedition.umpire import chance_of
from skirmish.expedition.world import World
from skirmish.ui.app import App
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button

_TITLES = {"camp": "Camp", "march": "Order of march", "drop": "If there is too much to carry, leave first"}
LABELS = {
    "camp": {"water": "By the water", "hill": "On a hill", "hidden": "Hidden"},
    "march": {"scouting": "Guide ahead", "van": "Soldiers in front", "rear": "Soldiers behind"},
    "drop": {"food": "Canoes, then food", "gifts": "Canoes, then gifts", "stores": "Gifts, then food"},
}


def _notes(world: World) -> dict[str, str]:
    tables, hunting = world.tables, world.tables.hunting
    hill, hidden, van = map(signed, (hunting.camp["hill"], hunting.camp["hidden"], hunting.march["van"]))
    missed, seen = chance_of(tables.camps.hidden_on), chance_of(tables.parley.guide_sees_on)
    return {
        "water": "The best hunting, and the most fever.",
        "hill": f"Less fever, and high ground if attacked. Hunting {hill}. A swamp has no hill.",
        "hidden": f"{missed} that raiders miss it, but it has no fence. Hunting {hidden}.",
        "scouting": f"{seen} that he sees an ambush in time. He is the first to meet it.",
        "van": f"They lead the column into any fight. Hunting {van}.",
        "rear": "They guard the column's tail, and half as many bearers desert.",
        "food": "Keeps the gifts, and food for the way home.",
        "gifts": "Keeps the food.",
        "stores": "Keeps the canoes, to carry overland.",
    }


def choose(app: App, orders: CampaignOrders) -> None:
    game, notes = orders.game, _notes(orders.game)

    def order(**change: Any) -> None:
        orders.give(partial(game.give_orders, replace(game.player.orders, **change)), resets_new=False)

    def fill(room: Box) -> None:
        dialogs.answer_row(app, room, [("Done", None)])
        for what, labels in LABELS.items():
            room.text(_TITLES[what], 19, style="bold", gap=4)
            settled = "That is settled for this month." * bool(game.player.march and what != "drop")
            for cell, (key, label) in zip(
                room.row(92, gap=4).columns(3, gap=12), labels.items(), strict=True
            ):
                chosen, click = getattr(game.player.orders, what) == key, partial(order, **{what: key})
                cell.row(30, gap=4).buttons(
                    Button(label, click, chosen=chosen, barred=settled * (not chosen))
                )
                cell.paragraph(notes[key], 15, FADED)
        room.paragraph("Nobody is ever left behind unless you say so, by name.", 16, style="italic")

    app.open(dialogs.sheet("Standing orders", 760, fill))
