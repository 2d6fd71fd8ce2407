"""The page beside the chart: who you are, what you have, and what you can do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK, IVORY, MOSS
from skirmish.expedition import routes
from skirmish.expedition.goods import ANIMALS, ROLES, SICK, counted, listed, total
from skirmish.expedition.outfits import months_of_food
from skirmish.expedition.rules import month, travel, water
from skirmish.expedition.rules.loads import lightened, load_of
from skirmish.expedition.state import MEANS, PACES, date
from skirmish.ui.expedition.chart import PLAYER_COLOURS
from skirmish.ui.expedition.orders import Orders
from skirmish.ui.expedition.previews import months_for
from skirmish.ui.kit.widgets import Deed, Spot, Ui, columns

TALENTS = {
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
    """What the page can open."""

    outfit: Deed
    ports: Deed
    sure: Callable[[str, str, Deed], None]


class Panel:
    def __init__(self, orders: Orders, openers: Openers) -> None:
        self._orders, self._game, self._open = orders, orders.game, openers
        self._row = Rect()
        self._home: tuple[object, list[int] | None] = (None, None)

    def draw(self, ui: Ui, room: Rect) -> int:
        """Gives the y below it."""
        game, self._row = self._game, Rect(room.topleft, (room.width, ui.px(29)))
        self._explorer(ui)
        if game.player.where == "africa":
            self._party(ui)
            if not game.question:
                self._in_africa(ui)
        elif game.player.where == "europe" and not game.question:
            self._europe(ui)
        return self._row.top

    def _next(self, ui: Ui) -> Rect:
        row, self._row = self._row, self._row.move(0, self._row.height + ui.px(5))
        return row

    def _words(
        self, ui: Ui, words: str, size: int = 15, style: str = "regular", tip: str = "", bad: bool = False
    ) -> None:
        top = self._row.top
        self._row.top = ui.paragraph(
            words, Rect(self._row.topleft, (self._row.width, 0)), size, BLOOD if bad else INK, style
        )
        if tip:
            ui.spots.append(Spot(Rect(self._row.left, top, self._row.width, self._row.top - top), tip=tip))

    def _rule(self, ui: Ui) -> None:
        ui.rule(self._row.left, self._row.right, self._row.top + ui.px(4))
        self._row.top += ui.px(9)

    def _explorer(self, ui: Ui) -> None:
        game, row = self._game, self._row
        player, explorer = game.player, game.player.explorer
        when = ui.text(date(player.month), (row.right, row.top + ui.px(6)), 15, FADED, "italic", "topright")
        colour = PLAYER_COLOURS[game.state.turn]
        row.top = ui.text(
            explorer.name, row.topleft, 23, colour, "bold", width=row.width - when.width - ui.px(6)
        ).bottom
        left = {"luck": player.luck, "know": player.know} if player.where == "africa" else explorer.talents
        talents = [
            f"{name.title()}\N{NO-BREAK SPACE}{left[name]}" if name in ("luck", "know") else name.title()
            for name in explorer.talents
        ]
        tip = "Leadership passes on that or more on a d6, so low is good. " + " ".join(
            TALENTS[name] for name in explorer.talents
        )
        self._words(
            ui,
            ", ".join([explorer.speciality.title(), f"leadership {explorer.leadership}", *talents]),
            style="italic",
            tip=tip,
        )
        notes = sum(map(game.worth, game.unpublished()))
        self._words(
            ui,
            f"{counted(player.count('money'), 'money')}. Published {player.score}, "
            f"and {notes} in your notes.",
            tip="Points score only once they are published, back in Europe.",
        )
        self._rule(ui)

    def _party(self, ui: Ui) -> None:
        game, (pace, means) = self._game, self._orders.way
        player, load = game.player, load_of(game, means)
        fit = {item: player.count(item) for item in (*ROLES, *ANIMALS, "canoe")}
        self._words(ui, f"With {listed(fit)}." if any(fit.values()) else "Alone.")
        ill = [player.explorer.name] * player.sick + [
            listed({role: player.count(item) for role, item in zip(ROLES, SICK, strict=True)})
        ] * bool(total(player.have, *SICK))
        if ill:
            self._words(
                ui,
                f"Sick or wounded: {'; '.join(ill)}.",
                bad=True,
                tip="They must be carried, and mend best at rest.",
            )
        self._row.top += ui.px(4)
        months, path = months_of_food(player.have), self._way_home()
        away = months_for(game, path, pace, means) if path else 0
        food, weight = columns(self._next(ui).inflate(0, -ui.px(7)), 2, ui.px(6))
        gauge(
            ui,
            food,
            f"Food {months:.1f} months",
            months / 8,
            months < away + 1,
            f"{counted(player.count('rations'), 'rations')}. Hunting and friends make them last longer.",
        )
        gauge(
            ui,
            weight,
            f"Load {load.weight} of {load.capacity}",
            load.weight / max(1, load.capacity),
            load.bearer_work,
            "Whatever room is left holds water, for the desert.",
        )
        self._row.top -= ui.px(6)
        home = (
            ""
            if game.port
            else f" A port is {counted(away, 'month')} away."
            if path
            else f" No way to a port {travel.HOW[means]}."
        )
        self._words(
            ui,
            f"{counted(player.count('gifts'), 'gifts')}, "
            f"water {water.amount(water.carried(game, means))}.{home}",
        )
        self._rule(ui)

    def _way_home(self) -> list[int] | None:
        key = (self._orders.changes, self._orders.way[1])
        if self._home[0] != key:
            self._home = (key, routes.way_home(self._game, self._orders.way[1]))
        return self._home[1]

    def _in_africa(self, ui: Ui) -> None:
        game, orders, (pace, means) = self._game, self._orders, self._orders.way
        march, fixed = game.player.march, "That is settled for this month." * bool(game.player.march)
        for cell, each in zip(columns(self._next(ui), 3, ui.px(4)), PACES, strict=True):
            points = travel.allowance(game, each, means)
            tip = f"{counted(points, 'movement point')} a month. {_PACE_TIPS[each]}"
            ui.button(
                cell,
                f"{each.title()} {points}",
                partial(orders.choose, each, means),
                chosen=each == pace,
                size=15,
                tip=tip,
                barred=fixed * (each != pace),
            )
        for cell, how in zip(columns(self._next(ui), 3, ui.px(4)), MEANS, strict=True):
            barred = (fixed or load_of(game, how).fault * (how != "foot")) * (how != means)
            ui.button(
                cell,
                travel.HOW[how].capitalize(),
                partial(orders.choose, pace, how),
                chosen=how == means,
                size=15,
                barred=barred,
            )
        camp, trade = columns(self._next(ui), 2, ui.px(4))
        if orders.is_under_way:
            ui.button(camp, "Stop", orders.stop, "space", size=15)
        elif not march and month.has_sick(game):
            ui.button(
                camp,
                "Rest until well",
                orders.rest_until_well,
                "r",
                size=15,
                tip="It stops if anything happens, or food runs short.",
            )
        else:
            ui.button(
                camp,
                "Make camp" if march else "Rest a month",
                partial(orders.give, game.camp),
                "r",
                size=15,
                tip="Ends the month here.",
            )
        ui.button(
            trade,
            "Outfit" if game.port else "Trade" if game.hosts else "Stores",
            self._open.outfit,
            "o",
            size=15,
        )
        first, second = columns(self._next(ui), 2, ui.px(4))
        if game.port:
            ui.button(
                first,
                "Sail for Europe",
                self._go_home,
                size=15,
                chosen=bool(game.player.notes and len(game.player.trail) > 1),
                tip="Ends this expedition, so that you can publish.",
            )
        else:
            path = self._way_home()
            ui.button(
                first,
                "Head for port",
                partial(orders.set_out, path or []),
                "h",
                size=15,
                barred=f"No mapped way leads to one {travel.HOW[means]}." * (not path),
                tip="Goes by the easiest way, until something happens.",
            )
        if load_of(game, means).refusal:
            ui.button(second, "Lighten the load", self._lighten, "l", size=15, chosen=True)
        else:
            ui.button(
                second,
                "Build a canoe",
                partial(orders.give, game.build_canoe),
                size=15,
                barred=game.building_barred(),
                tip="It takes a month's rest.",
            )

    def _go_home(self) -> None:
        sail = partial(self._orders.give, self._game.go_home)
        if self._game.unpublished():
            sail()
        else:
            self._open.sure(
                "Sail for Europe", "You have nothing to publish, and it still counts as an expedition.", sail
            )

    def _lighten(self) -> None:
        game, left = self._game, lightened(self._game, self._orders.way[1])
        if left is None:
            self._orders.notice = (
                "However much is left behind, the party cannot go so. Rest, or go another way."
            )
            return
        dropped = {item: game.player.count(item) - count for item, count in left.items()}
        order = partial(
            self._orders.give, partial(game.trade, {item: -count for item, count in dropped.items() if count})
        )
        self._open.sure(
            "Leave them",
            f"To go on, the party would leave behind {listed(dropped)}. To choose for yourself, "
            "open its stores.",
            order,
        )

    def _europe(self, ui: Ui) -> None:
        game, rules = self._game, self._game.tables.europe
        length, made = game.state.length, game.player.career.expeditions
        self._words(
            ui,
            f"Expedition {game.player.expeditions + 1}{f' of {length}' * bool(length)}. "
            f"The passage costs {counted(rules.passage, 'money')}, and the rest buys your outfit.",
        )
        self._row.top += ui.px(6)
        ui.button(
            self._next(ui),
            "Choose a port",
            self._open.ports,
            "return",
            chosen=True,
            barred=game.sailing_barred(),
        )
        lecture, retire = columns(self._next(ui), 2, ui.px(4))
        ui.button(
            lecture,
            "Raise funds",
            partial(self._orders.give, game.lecture),
            size=15,
            barred=game.lecture_barred(),
            tip=f"A lecture tour of {counted(rules.lecture_months, 'month')}, for one more donation.",
        )
        warning = "Your money and unpublished notes are lost. " + (
            "A successor carries on." if length else "The game ends for you."
        )
        ui.button(
            retire,
            "Retire",
            partial(self._open.sure, "Retire", warning, partial(self._orders.give, game.retire)),
            size=15,
            barred="Make one expedition first." * (not made),
        )


def gauge(
    ui: Ui, rect: Rect, words: str, share: float, alarming: bool, tip: str = "", size: int = 15
) -> None:
    pygame.draw.rect(ui.surface, IVORY, rect)
    ui.surface.fill(
        (232, 168, 140) if alarming else (190, 204, 150),
        (*rect.topleft, rect.width * min(1, max(0, share)), rect.height),
    )
    pygame.draw.rect(ui.surface, BLOOD if alarming else MOSS, rect, ui.px(1))
    ui.text(words, rect.center, size, INK, "bold", "center", rect.width - ui.px(6))
    ui.spots.append(Spot(rect, tip=tip))
