"""The page beside the chart: who you are, what you have, and what you can do."""

from collections.abc import Callable
from functools import lru_cache, partial

from skirmish.draw.colours import BLOOD, FADED, MOSS
from skirmish.expedition import routes
from skirmish.expedition.goods import ANIMALS, ROLES, SICK, amount_of, listed, mouths, total
from skirmish.expedition.outfits import months_of_food
from skirmish.expedition.rules import month, patrons, travel, water
from skirmish.expedition.rules.experience import explained, marks_of
from skirmish.expedition.rules.loads import canoes_needed, load_of
from skirmish.expedition.rules.prisoners import prison_in_reach
from skirmish.expedition.state import MEANS, PACES, Explorer, Means, Pace, date
from skirmish.ui.app import App
from skirmish.ui.expedition import popups, standing_orders
from skirmish.ui.expedition.cards import gauge
from skirmish.ui.expedition.chart import PLAYER_COLOURS
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.expedition.previews import months_for
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback

_TALENTS = {
    "hunter": "Hunter: shoots a dangerous animal on 5 or 6, and hunts as two.",
    "soldier": "Soldier: may roll the quick table, or a battle's surprise, again.",
    "botanist": "Botanist: avoids the disasters that a botanist would.",
    "doctor": "Doctor: avoids the disasters that a doctor would.",
    "geologist": "Geologist: avoids the disasters that a geologist would.",
    "luck": "Luck: each level rolls any dice again, once an expedition.",
    "know": "Know: each level draws a terrain card again, once an expedition.",
}
_PACE_TIPS = {
    "cautious": "Less often lost, fewer disasters, better hunting, and the sick mend.",
    "normal": "",
    "reckless": "More often lost, more disasters, poor hunting, and bearers desert.",
}


class Panel:
    def __init__(self, app: App, orders: CampaignOrders) -> None:
        self._app, self._orders, self._game = app, orders, orders.game
        # `changes` is only part of the cache's key.
        self._ways_home = lru_cache(1)(lambda means, changes: routes.way_home(orders.game, means))

    def _opens(self, page: Callable[[App, CampaignOrders], None]) -> Callback:
        return partial(page, self._app, self._orders)

    def _confirm(self, label: str, text: str, order: Callback) -> None:
        popups.confirm(self._app, label, text, partial(self._orders.give, order))

    def draw(self, room: Box) -> None:
        game = self._game
        self._explorer(room)
        if game.player.where == "africa":
            self._party(room)
            if not game.question:
                self._pace_and_means(room)
                self._in_africa(room)
        elif game.player.where == "europe" and not game.question:
            self._in_europe(room)

    def _explorer(self, room: Box) -> None:
        game, player, explorer = self._game, self._game.player, self._game.player.explorer
        head = room.take_top(28)
        head.take_label(date(player.month), 15, FADED, "italic", side="right")
        head.label(explorer.name, 23, PLAYER_COLOURS[game.state.turn], "bold")
        left = {"luck": player.luck, "know": player.know} if player.where == "africa" else explorer.talents
        talents = [
            f"{name.title()}\N{NO-BREAK SPACE}{left[name]}" if name in ("luck", "know") else name.title()
            for name in explorer.talents
        ]
        words = ", ".join([explorer.speciality.title(), f"leadership {explorer.leadership}", *talents])
        tip = f"Leadership passes on that or more on a d6, so low is good. {talents_explained(explorer)}"
        if marks := player.career.marks:
            words, tip = (
                f"{words}. {', '.join(marks)}",
                f"{tip} In battle: {explained(marks_of(game, player.career))}.",
            )
        room.paragraph(words, 15, style="italic", tip=tip)
        money, finds = amount_of(player.count("money"), "money"), game.unpublished()
        waiting = sum(map(game.worth, filter(game.awaits_its_lake, finds)))
        notes = sum(map(game.worth, finds)) - waiting
        tip = "Points score only once they are published, back in Europe."
        room.paragraph(f"{money}. Published {player.score}, and {notes} in your notes.", 15, tip=tip)
        if waiting:
            tip = "Map its opposite shore, or go out on it by canoe."
            room.paragraph(f"{waiting} more need a lake to be fully mapped.", 15, BLOOD, tip=tip)
        if heard := player.lectures * game.tables.europe.lecture_points:
            room.paragraph(f"Lectures will take {heard} off your next book.", 15, FADED)
        if rivals := [f"{other.explorer.name} {other.score}" for other in game.state.players if other.style]:
            tip = "The first to publish a find scores it."
            room.paragraph(f"Rivals: {', '.join(rivals)}.", 15, FADED, tip=tip)
        if commission := patrons.undertaken(game):
            under_way = player.where == "africa" or game.question  # or about to be published
            done = patrons.progress(game, commission, finds) if under_way else 0
            state, colour = "it cannot now be done", BLOOD
            if done is not None:
                state = f"{min(done, commission.count)} of {commission.count} {commission.what}"
                colour = MOSS if done >= commission.count else FADED
            tip = f"{commission.patron} wants {patrons.terms(commission)}."
            room.paragraph(f"Commission: {state}.", 15, colour, tip=tip)
        room.rule()

    def _party(self, room: Box) -> None:
        game, (pace, means) = self._game, self._orders.way
        player, load = game.player, load_of(game, means)
        fit = {item: player.count(item) for item in (*ROLES, *ANIMALS, "canoe")}
        room.paragraph(f"With {listed(fit)}." if any(fit.values()) else "Alone.", 15)
        ill = [player.explorer.name] if player.sick else []
        if total(player.have, *SICK):
            ill.append(listed({role: player.count(item) for role, item in zip(ROLES, SICK, strict=True)}))
        if ill:
            tip = "They must be carried, and mend best at rest."
            room.paragraph(f"Sick or wounded: {'; '.join(ill)}.", 15, BLOOD, tip=tip)
        if worn := month.recovery_penalty(game):
            tip = "Each year in the field takes 1 from your own roll to recover from sickness or a wound."
            room.paragraph(f"The journey is telling on you: −{worn} to recover.", 15, BLOOD, tip=tip)
        months, path = months_of_food(player.have), self._way_home()
        away = months_for(game, path, pace, means) if path else 0
        room.skip(7)
        food, weight = room.row(22, gap=3).columns(2)
        tip = f"{amount_of(player.count('rations'), 'rations')}. Hunting and friends make them last longer."
        gauge(food, f"Food {months:.1f} months", months / 8, months < away + 1, tip)
        share, tip = load.weight / max(1, load.capacity), "Whatever room is left holds water, for the desert."
        gauge(weight, f"Load {load.weight} of {load.capacity}", share, load.bearer_work, tip)
        carried = water.amount(water.carried(game, means))
        wet = f"room for {carried} water" if game.has_water(player.at) else f"{carried} water left"
        words = f"{amount_of(player.count('gifts'), 'gifts')}, and {wet}."
        if not game.port and path:
            words += f" A port is {amount_of(away, 'month')} away."
        elif not game.port:
            words += f" No way to a port {travel.HOW[means]}."
        if game.hosts:
            guest = month.food_for_guests(game) // mouths(player.have)
            words += (
                f" Your hosts will feed you for {amount_of(guest, 'month')}."
                if guest
                else " You must feed yourselves."
            )
        room.paragraph(words, 15)
        room.rule()

    def _way_home(self) -> list[int] | None:
        return self._ways_home(self._orders.way[1], self._orders.changes)

    def _pace_and_means(self, room: Box) -> None:
        game, (pace, means) = self._game, self._orders.way
        settled = "That is settled for this month." if game.player.march else ""

        def way(label: str, to: tuple[Pace, Means], barred: str, tip: str = "") -> Button:
            chosen, choose = to == (pace, means), partial(self._orders.choose, *to)
            return Button(label, choose, chosen=chosen, barred="" if chosen else barred, tip=tip)

        def at(each: Pace) -> Button:
            points = travel.allowance(game, each, means)
            tip = f"{amount_of(points, 'movement point')} a month. {_PACE_TIPS[each]}"
            return way(f"{each.title()} {points}", (each, means), settled, tip)

        def by(how: Means) -> Button:
            fault = "" if how == "foot" else load_of(game, how).fault
            return way(travel.HOW[how].capitalize(), (pace, how), settled or fault)

        _button_row(room, *map(at, PACES))
        _button_row(room, *map(by, MEANS))

    def _in_africa(self, room: Box) -> None:
        game = self._game
        trade = "Outfit" if game.port else "Trade" if game.hosts else "Stores"
        _button_row(room, self._rest_button(), Button(trade, self._opens(popups.outfit), "o"))
        _button_row(room, self._home_button(), self._orders_button())
        extra = []
        if routes.up_the_river(game, self._orders.way[1]):
            tip = "Month after month, until something happens or the food runs low."
            extra.append(Button("Follow the river", self._orders.follow_the_river, "f", tip=tip))
        if not game.building_barred():
            build = partial(self._orders.give, game.build_canoe)
            needed = canoes_needed(game)
            tip = (
                f"It takes a month's rest. The party and its stores would fill {amount_of(needed, 'canoe')}."
            )
            extra.append(
                Button("Build a canoe", build, tip=tip, note=f"{game.player.count('canoe')}/{needed}")
            )
        if finds := game.nameable():
            unnamed = sum(find.id not in game.chart.names for find in finds)
            extra.append(Button("Name a find", self._opens(popups.choose_find), note=str(unnamed or "")))
        if prison_in_reach(game) is not None:
            tip = "Ransom them, or go and get them. It ends the month."
            extra.append(Button("Prisoners", partial(self._orders.give, game.treat_for_prisoners), tip=tip))
        for first in range(0, len(extra), 2):
            _button_row(room, *extra[first : first + 2])

    def _rest_button(self) -> Button:
        game, orders = self._game, self._orders
        if orders.is_under_way:
            return Button("Stop", orders.stop, "space")
        if not game.player.march and month.has_sick(game):
            tip = "It stops if anything happens, or food runs short."
            return Button("Rest until well", orders.rest_until_well, "r", tip=tip)
        label = "Make camp" if game.player.march else "Rest a month"
        return Button(label, partial(orders.give, game.camp), "r", tip="Ends the month here.")

    def _home_button(self) -> Button:
        if self._game.port:
            due = bool(self._game.player.notes and len(self._game.player.trail) > 1)
            tip = "Ends this expedition, so that you can publish."
            return Button("Sail for Europe", self._go_home, chosen=due, tip=tip)
        path, tip = self._way_home() or [], "Goes by the easiest way, until something happens."
        barred = "" if path else f"No mapped way leads to one {travel.HOW[self._orders.way[1]]}."
        return Button("Head for port", partial(self._orders.set_out, path), "h", barred=barred, tip=tip)

    def _orders_button(self) -> Button:
        set_now = (
            labels[getattr(self._game.player.orders, what)] for what, labels in standing_orders.LABELS.items()
        )
        tip = f"How the party camps, marches and sheds a load. {'. '.join(set_now)}."
        return Button("Standing orders", self._opens(standing_orders.choose), "s", tip=tip)

    def _go_home(self) -> None:
        if self._game.unpublished():
            self._orders.give(self._game.go_home)
        else:
            warning = "You have nothing to publish, and it still counts as an expedition."
            self._confirm("Sail for Europe", warning, self._game.go_home)

    def _in_europe(self, room: Box) -> None:
        game, rules, length = self._game, self._game.tables.europe, self._game.state.length
        which = f"{game.player.expeditions + 1} of {length}" if length else game.player.expeditions + 1
        passage = f"The passage costs {amount_of(rules.passage, 'money')}, and the rest buys your outfit."
        room.paragraph(f"Expedition {which}. {passage}", 15, gap=6)
        sail, barred = self._opens(popups.choose_port), game.sailing_barred()
        room.row(29, gap=5).buttons(Button("Choose a port", sail, "return", chosen=True, barred=barred))
        lecture = partial(self._orders.give, game.lecture)
        tip = f"A lecture tour of {amount_of(rules.lecture_months, 'month')}, for one more donation."
        tip += f" Your next book will score {amount_of(rules.lecture_points, 'point')} fewer."
        too_soon = "" if game.player.career.expeditions else "Make one expedition first."
        note = f"−{rules.lecture_points}" * bool(rules.lecture_points)
        funds = Button("Lecture", lecture, note=note, barred=game.lecture_barred(), tip=tip)
        taken = "" if patrons.on_offer(game) else "You have a commission already."
        patron = Button(
            "Patrons", self._opens(popups.choose_patron), barred=taken, tip="Money now, for a promise."
        )
        _button_row(room, patron, funds, Button("Retire", self._retire, barred=too_soon))

    def _retire(self) -> None:
        carrying_on = f"A successor carries on, with {self._game.tables.europe.handed_on}% of your money."
        carrying_on += " Your lectures will still count against the next book." * bool(
            self._game.player.lectures
        )
        then = carrying_on if self._game.state.length else "The game ends for you."
        self._confirm("Retire", f"Your unpublished notes are lost. {then}", self._game.retire)


def _button_row(room: Box, *buttons: Button) -> None:
    room.row(29, gap=5).buttons(*buttons, gap=4, size=15)


def talents_explained(explorer: Explorer) -> str:
    return " ".join(_TALENTS[name] for name in explorer.talents)
