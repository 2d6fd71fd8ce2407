"""The computer's explorer, in one of its styles. It gives the same orders as a player."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from skirmish.dice.streams import Stream, derive
from skirmish.expedition import outfits, routes
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.computer.answers import answer_to
from skirmish.expedition.computer.styles import STYLES
from skirmish.expedition.goods import SICK, SOLDIERS, mouths, total
from skirmish.expedition.hexes import around, distance
from skirmish.expedition.rules import month, patrons, trade, travel, water
from skirmish.expedition.rules.loads import best_load, load_of
from skirmish.expedition.state import MEANS, Means, Plan, StandingOrders
from skirmish.files.errors import BadInput

T = TypeVar("T")
MOST_DECISIONS = 5000
_LONGEST = 36  # months, before it turns for home whatever its stores
_USUAL_FINDS = ("land", "river", "friends")
_FOOD_FOR_A_HILL = 4  # months in store, with which it can afford a healthy camp
_SELF_FEEDING = 0.65  # the share of its food that a party can expect to shoot


class Autopilot:
    def __init__(self, game: Campaign, style: str, quick: bool, replays: Path | None = None) -> None:
        """`replays` is the folder in which to save its battles' replays."""
        self._game, self._style, self._quick, self._replays = game, STYLES[style], quick, replays

    @property
    def _plan(self) -> Plan:
        return self._game.state.plans.setdefault(self._game.state.turn, Plan())

    def _choose(self, options: Sequence[T]) -> T:
        state, plan = self._game.state, self._plan
        plan.draws += 1
        return Stream(derive(state.seed, "autopilot", state.turn), plan.draws).choice(options)

    def play(self) -> None:
        for _ in range(MOST_DECISIONS):
            if self._game.is_over:
                return
            self.decide()
        tables = self._game.tables.name
        raise BadInput(f'with the tables "{tables}" a career did not end in {MOST_DECISIONS:,} decisions.')

    def decide(self) -> None:
        game = self._game
        if game.question and game.question.kind == "fight" and not self._quick:
            name = f"Expedition {game.state.seed}, fight {len(game.player.fought) + 1}.json"
            replay = self._replays and self._replays / name
            game.report(game.automatic_outcome(replay), name if replay else "")
        elif game.question:
            game.answer(answer_to(game, game.question, self._style, self._plan))
        elif game.player.where == "europe":
            self._plan.homeward, self._plan.set_out = False, 0
            self._in_europe()
        elif game.port and len(game.player.trail) == 1 and not self._plan.homeward and not self._plan.set_out:
            self._outfit()
        elif game.port and (self._plan.homeward or mouths(game.player.have) == 1):
            self._plan.set_out = 0
            game.go_home()
        else:
            self._travel()

    def _in_europe(self) -> None:
        game, style = self._game, self._style
        offers = {number: game.tables.decks.commissions[number] for number in patrons.on_offer(game)}
        likely = [
            number
            for number, offer in offers.items()
            if offer.kinds[0] in _USUAL_FINDS and offer.most_dead is offer.most_fights is None
        ]
        wants_funds = game.player.count("money") < style.purse and not game.lecture_barred()
        if style.retires and game.player.career.expeditions:
            game.retire()
        elif offers and style.promises:
            game.undertake(max(offers, key=lambda number: offers[number].advance))
        elif likely:
            game.undertake(likely[0])
        elif game.sailing_barred() or wants_funds:
            game.lecture()
        else:
            ports = game.geography.ports
            watered = [
                hex for hex in ports if game.has_river(hex) or game.chart.hexes[hex].terrain != "desert"
            ]
            game.sail(ports[self._choose(watered if style.wary and watered else list(ports))].name)

    def _outfit(self) -> None:
        game = self._game
        choices: list[Means] = ["foot", "foot", "mounted"]
        if game.has_river(game.player.at) and self._outward("canoe"):
            choices += ["canoe", "canoe"]
        means = "mounted" if self._style.rides else self._choose(choices)
        try:
            game.trade(outfits.suggested(game, means, self._style.guard, self._style.gifts))
        except BadInput:
            game.trade(outfits.suggested(game, "foot", self._style.guard, self._style.gifts))
        self._plan.set_out, self._plan.soldiers = game.player.month, total(game.player.have, *SOLDIERS)

    def _travel(self) -> None:
        game, player, style = self._game, self._game.player, self._style
        if game.hosts and self._barter():
            return
        if style.wary and not player.march:
            afford = outfits.months_of_food(player.have) > _FOOD_FOR_A_HILL or month.recovery_penalty(game)
            usual = StandingOrders(camp="hill" if afford and player.count("rations") else "water")
            game.give_orders(style.orders or usual)
        fed = month.is_fed(game) or outfits.months_of_food(player.have) > 2
        ailing = player.sick or 6 * total(player.have, *SICK) > mouths(player.have)
        if style.wary and ailing and fed and game.has_water(player.at):
            game.camp()
            return
        open_to_it = [means for means in MEANS[::-1] if means == "foot" or not load_of(game, means).fault]
        means = [player.march.means] if player.march else open_to_it
        self._plan.homeward = self._plan.homeward or self._should_turn(means[0])
        back = (partial(routes.way_home, game), self._toward_a_port)
        for attempt in back if self._plan.homeward else (self._outward, *back):
            for each in means:
                if (path := attempt(each)) and self._try_move(path[0], each):
                    return
            if player.march:
                break
            self._plan.homeward = True
        if not player.march and not player.count("canoe") and not game.building_barred() and not player.sick:
            game.build_canoe()
        elif player.march or not self._free_the_animals():
            game.camp()

    def _barter(self) -> bool:
        game, player = self._game, self._game.player
        (_, load), price = best_load(game), game.tables.barter["rations"]
        spare = player.count("gifts") - (4 if self._plan.homeward else 10)
        room = int(load.capacity * 0.92) - load.weight
        rations = max(0, min(int(spare / price) if price else 0, room, trade.food_on_sale(game)))
        guides = int(not player.count("guide") and spare > 4)
        for changes in ({"guide": guides}, {"rations": rations // 4 * 4}):
            with suppress(BadInput):
                if any(changes.values()):
                    game.trade(changes)
                    return True
        return False

    def _should_turn(self, means: Means) -> bool:
        game, player, style = self._game, self._game.player, self._style
        path = routes.way_home(game, means) or routes.way_home(game, "foot")
        months = len(path or ()) / travel.allowance(game, style.pace, means)
        food = outfits.months_of_food(player.have) / (1 - _SELF_FEEDING)
        weak = total(player.have, *SOLDIERS) < self._plan.soldiers * (0.25 if style.wary else 0.1)
        overdue = player.month - self._plan.set_out > _LONGEST
        return weak or overdue or food < months + 1 + style.reserve or player.starving > 0

    def _outward(self, means: Means) -> list[int] | None:
        game, at, marked = self._game, self._game.player.at, self._game.player.marked
        if marked and marked in around(at) and not travel.barrier(game, at, marked, means):
            return [marked]

        def on_a_river(hex: int) -> bool:
            mapped = (near for near in around(hex) if near in game.chart.hexes)
            return game.is_blank(hex) and any(game.river_between(hex, near) for near in mapped)

        upriver = routes.route(game, means, on_a_river, 8 if means == "canoe" else 3)
        return upriver or routes.route(game, means, self._is_worth_exploring, 10)

    def _is_worth_exploring(self, hex: int) -> bool:
        game = self._game
        beside = [game.chart.hexes[near].terrain for near in around(hex) if near in game.chart.hexes]
        dry = 2 * beside.count("desert") > len(beside) and not game.has_water(game.player.at)
        return game.is_blank(hex) and not (self._style.wary and dry)

    def _toward_a_port(self, means: Means) -> list[int] | None:
        """A route through blank hexes towards a port, for when no mapped route exists."""
        game = self._game
        far = min(distance(port, game.player.at) for port in game.geography.ports)

        def is_nearer(hex: int) -> bool:
            return game.is_blank(hex) and any(distance(port, hex) < far for port in game.geography.ports)

        return routes.route(game, means, is_nearer) or routes.route(game, means, game.is_blank)

    def _try_move(self, to: int, means: Means) -> bool:
        game, pace = self._game, self._style.pace
        with suppress(BadInput):
            move = game.preview(to, pace, means)
            if self._style.wary and move.water[1] > water.carried(game, means):
                if not self._plan.homeward and move.water[0] > water.carried(game, means):
                    return False
                pace = "reckless" if move.water[0] else pace  # a quick crossing takes less water
            game.go(to, pace, means)
            return True
        return False

    def _free_the_animals(self) -> bool:
        """Releases horses and camels, which may bar the only way out. Returns whether there were any."""
        animals = {animal: -self._game.player.count(animal) for animal in ("horse", "camel")}
        self._game.trade(animals)
        return any(animals.values())


def rival_awaits_a_battle(game: Campaign) -> bool:
    fights = game.player.style and game.question and game.question.kind == "fight"
    return bool(fights) and not game.has_quick_table


def play_rivals(game: Campaign) -> None:
    """Plays the rivals until a person's turn, or until one needs a real battle, which the caller runs."""
    offers, game.offers = game.offers, "ask"
    for _ in range(MOST_DECISIONS * len(game.state.players) * max(1, game.state.length)):
        if game.is_over and game.player.style:
            game.state.turn = 0  # end on a human player's turn
        if game.is_over or not game.player.style or rival_awaits_a_battle(game):
            game.offers = offers
            return
        Autopilot(game, game.player.style, quick=True).decide()
    raise BadInput(f'with the tables "{game.tables.name}" a rival\'s turn does not end.')
