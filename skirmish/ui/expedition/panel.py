"""The page beside the chart: who you are, what you have, and what you can do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from skirmish.draw.colours import BLOOD, FADED, IVORY, MOSS
from skirmish.expedition import routes
from skirmish.expedition.goods import ANIMALS, ROLES, SICK, amount_of, listed, negated, total
from skirmish.expedition.outfits import months_of_food
from skirmish.expedition.rules import month, patrons, travel, water
from skirmish.expedition.rules.experience import explained
from skirmish.expedition.rules.loads import load_of, to_drop
from skirmish.expedition.rules.prisoners import prison_in_reach
from skirmish.expedition.state import MEANS, PACES, Explorer, Means, Pace, date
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


@dataclass
class Openers:
    """Callbacks that open other screens and dialogs from the panel."""

    outfit: Callback
    ports: Callback
    patrons: Callback
    names: Callback
    sure: Callable[[str, str, Callback], None]


class Panel:
    def __init__(self, orders: CampaignOrders, openers: Openers) -> None:
        self._orders, self._game, self._open = orders, orders.game, openers
        self._home: tuple[object, list[int] | None] = (None, None)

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
            words, tip = f"{words}. {', '.join(marks)}", f"{tip} In battle: {explained(game, marks)}."
        room.paragraph(words, 15, style="italic", tip=tip)
        money, finds = amount_of(player.count("money"), "money"), game.unpublished()
        waiting = sum(map(game.worth, filter(game.awaits_its_lake, finds)))
        notes = sum(map(game.worth, finds)) - waiting
        tip = "Points score only once they are published, back in Europe."
        room.paragraph(f"{money}. Published {player.score}, and {notes} in your notes.", 15, tip=tip)
        if waiting:
            tip = "Map its opposite shore, or go out on it by canoe."
            room.paragraph(f"{waiting} more need a lake to be fully mapped.", 15, BLOOD, tip=tip)
        if rivals := [f"{other.explorer.name} {other.score}" for other in game.state.players if other.style]:
            room.paragraph(
                f"Rivals: {', '.join(rivals)}.", 15, FADED, tip="The first to publish a find scores it."
            )
        if wish := patrons.undertaken(game):
            under_way = player.where == "africa" or game.question  # or about to be published
            done = patrons.progress(game, wish, finds) if under_way else 0
            state = (
                "it cannot now be done"
                if done is None
                else f"{min(done, wish.count)} of {wish.count} {wish.what}"
            )
            colour = BLOOD if done is None else MOSS if done >= wish.count else FADED
            room.paragraph(
                f"Commission: {state}.", 15, colour, tip=f"{wish.patron} wants {patrons.terms(wish)}."
            )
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
        if worn := month.wear(game):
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
        words = (
            f"{amount_of(player.count('gifts'), 'gifts')}, water {water.amount(water.carried(game, means))}."
        )
        if not game.port and path:
            words += f" A port is {amount_of(away, 'month')} away."
        elif not game.port:
            words += f" No way to a port {travel.HOW[means]}."
        room.paragraph(words, 15)
        room.rule()

    def _way_home(self) -> list[int] | None:
        key = (self._orders.changes, self._orders.way[1])
        if self._home[0] != key:
            self._home = (key, routes.way_home(self._game, self._orders.way[1]))
        return self._home[1]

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
        _button_row(room, self._rest_button(), Button(trade, self._open.outfit, "o"))
        _button_row(room, self._home_button(), self._load_button())
        extra = [*self._naming()]
        if routes.up_the_river(game, self._orders.way[1]):
            tip = "Month after month, until something happens or the food runs low."
            extra.insert(0, Button("Follow the river", self._orders.follow_the_river, "f", tip=tip))
        if prison_in_reach(game) is not None:
            tip = "Ransom them, or go and get them. It ends the month."
            extra.append(Button("Prisoners", partial(self._orders.give, game.treat_for_prisoners), tip=tip))
        if extra:
            _button_row(room, *extra)

    def _naming(self) -> list[Button]:
        finds = self._game.nameable()
        unnamed = sum(find.id not in self._game.chart.names for find in finds)
        return [Button("Name a find", self._open.names, note=str(unnamed or ""))] * bool(finds)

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

    def _load_button(self) -> Button:
        game = self._game
        if load_of(game, self._orders.way[1]).refusal:
            return Button("Lighten the load", self._lighten, "l", chosen=True)
        build = partial(self._orders.give, game.build_canoe)
        return Button("Build a canoe", build, barred=game.building_barred(), tip="It takes a month's rest.")

    def _go_home(self) -> None:
        sail = partial(self._orders.give, self._game.go_home)
        if self._game.unpublished():
            sail()
        else:
            warning = "You have nothing to publish, and it still counts as an expedition."
            self._open.sure("Sail for Europe", warning, sail)

    def _lighten(self) -> None:
        if (dropped := to_drop(self._game, self._orders.way[1])) is None:
            self._orders.notice = (
                "However much is left behind, the party cannot go so. Rest, or go another way."
            )
            return
        leave = partial(self._game.trade, negated(dropped))
        text = f"To go on, the party would leave behind {listed(dropped)}."
        text += " To choose for yourself, open its stores."
        self._open.sure("Leave them", text, partial(self._orders.give, leave))

    def _in_europe(self, room: Box) -> None:
        game, rules, length = self._game, self._game.tables.europe, self._game.state.length
        which = f"{game.player.expeditions + 1} of {length}" if length else game.player.expeditions + 1
        passage = f"The passage costs {amount_of(rules.passage, 'money')}, and the rest buys your outfit."
        room.paragraph(f"Expedition {which}. {passage}", 15, gap=6)
        sail = Button("Choose a port", self._open.ports, "return", chosen=True, barred=game.sailing_barred())
        room.row(29, gap=5).buttons(sail)
        lecture = partial(self._orders.give, game.lecture)
        tip = f"A lecture tour of {amount_of(rules.lecture_months, 'month')}, for one more donation."
        tip += f" Your next book will score {amount_of(rules.lecture_points, 'point')} fewer."
        too_soon = "" if game.player.career.expeditions else "Make one expedition first."
        note = f"−{rules.lecture_points}" * bool(rules.lecture_points)
        funds = Button("Lecture", lecture, note=note, barred=game.lecture_barred(), tip=tip)
        taken = "" if patrons.on_offer(game) else "You have a commission already."
        patron = Button("Patrons", self._open.patrons, barred=taken, tip="Money now, for a promise.")
        _button_row(room, patron, funds, Button("Retire", self._retire, barred=too_soon))

    def _retire(self) -> None:
        carrying_on = f"A successor carries on, with {self._game.tables.europe.handed_on}% of your money."
        then = carrying_on if self._game.state.length else "The game ends for you."
        retire = partial(self._orders.give, self._game.retire)
        self._open.sure("Retire", f"Your unpublished notes are lost. {then}", retire)


def _button_row(room: Box, *buttons: Button) -> None:
    room.row(29, gap=5).buttons(*buttons, gap=4, size=15)


def talents_explained(explorer: Explorer) -> str:
    return " ".join(_TALENTS[name] for name in explorer.talents)


def gauge(box: Box, words: str, share: float, alarming: bool, tip: str = "", size: int = 15) -> None:
    surface, filled = box.ui.surface, box.move_to(width=box.width * min(1, max(0, share)))
    surface.fill(IVORY, box)
    surface.fill((232, 168, 140) if alarming else (190, 204, 150), filled)
    pygame.draw.rect(surface, BLOOD if alarming else MOSS, box, box.ui.px(1))
    box.inset(3, 0).label(words, size, style="bold", align="center")
    box.tip(tip)
