"""The computer's explorer, careful or reckless. It gives the same orders as a player."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from skirmish.dice.streams import Stream, derive
from skirmish.expedition import outfits, routes
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import SICK, SOLDIERS, mouths, total
from skirmish.expedition.hexes import around, distance
from skirmish.expedition.rules import trade, travel, water
from skirmish.expedition.rules.careers import roll_explorer
from skirmish.expedition.rules.fights import QUICK, mustered, strength_of
from skirmish.expedition.rules.loads import best_load, lightened, load_of
from skirmish.expedition.state import MEANS, Means, Pace, Question
from skirmish.expedition.tables import Tables
from skirmish.files.errors import BadInput


class Style(NamedTuple):
    pace: Pace
    guard: float  # the share of the usual askaris that it hires
    reserve: float  # months of food to spare for the way home
    wary: bool  # of sickness, thirst and strangers


STYLES = {"careful": Style("normal", 1.0, 0.0, True), "reckless": Style("reckless", 0.5, -3.0, False)}
MOST_DECISIONS = 5000
_LONGEST = 36  # months, before it turns for home whatever its stores
_VITAL = ("die", "dead", "captured", "retire", "ambush")  # words of a roll that is worth the last Luck
_HOPELESS = 2.0  # odds
_SELF_FEEDING = 0.65  # the share of its food that a party can expect to shoot


def new_career(seed: int, tables: Tables, rules: Mapping[str, Any]) -> Campaign:
    return Campaign.begin([roll_explorer(tables, seed)], seed, 0, tables, rules)


def play_careers(
    games: int, seed: int, style: str, quick: bool, tables: Tables, rules: Mapping[str, Any], jobs: int | None
) -> list[dict[str, Any]]:
    """Each has its own seed, so the results do not depend on the number of workers."""
    from joblib import Parallel, delayed

    workers = min(games, jobs or (-1 if games > (100 if quick else 8) else 1))
    seeds = (derive(seed, "career", game) for game in range(games))
    return list(Parallel(workers)(delayed(_play_one)(each, style, quick, tables, rules) for each in seeds))


def _play_one(seed: int, style: str, quick: bool, tables: Tables, rules: Mapping[str, Any]) -> dict[str, Any]:
    game = new_career(seed, tables, rules)
    Autopilot(game, style, quick).play()
    career = game.player.career
    return {
        "expeditions": career.expeditions,
        "battles": career.battles,
        "points": career.points,
        "survived": career.fate != "dead",
        "explorer": career.explorer.name,
        "speciality": career.explorer.speciality,
        "months": game.player.month,
        "tables": tables.name,
        "rules": game.rules["name"],
    }


class Autopilot:
    def __init__(self, game: Campaign, style: str, quick: bool) -> None:
        self._game, self._style, self._quick = game, STYLES[style], quick
        self._dice = Stream(derive(game.state.seed, "autopilot"))
        self._homeward, self._set_out, self._soldiers = False, 0, 0
        self._shunned: set[int] = set()

    def play(self) -> None:
        for _ in range(MOST_DECISIONS):
            if self._game.is_over:
                return
            self.decide()
        raise BadInput(
            f'with the tables "{self._game.tables.name}" a career did not end in {MOST_DECISIONS:,} '
            "decisions."
        )

    def decide(self) -> None:
        game = self._game
        if game.question:
            self._answer(game.question)
        elif game.player.where == "europe":
            self._homeward = False
            if game.sailing_barred() or not game.lecture_barred():
                game.lecture()
            else:
                game.sail(game.geography.ports[self._choose_port()].name)
        elif game.port and len(game.player.trail) == 1 and not self._homeward and not self._set_out:
            self._outfit()
        elif game.port and (self._homeward or mouths(game.player.have) == 1):
            self._set_out = 0
            game.go_home()
        else:
            self._travel()

    def _choose_port(self) -> int:
        game, ports = self._game, list(self._game.geography.ports)
        watered = [hex for hex in ports if game.has_river(hex) or game.chart.hexes[hex].terrain != "desert"]
        return self._dice.choice(watered if self._style.wary and watered else ports)

    def _answer(self, question: Question) -> None:
        game, keys = self._game, [option.key for option in question.options if not option.barred]
        if question.kind == "fight":
            game.answer(QUICK) if self._quick else game.report(game.automatic_outcome())
        elif question.kind == "desert":
            game.answer("stop" if self._style.wary and not self._homeward else "enter")
        elif question.kind == "policy":
            game.answer(next(key for key in self._policies() if key in keys))
        elif question.kind == "luck" and self._style.wary and keys[1] == "luck" and game.player.luck == 1:
            vital = any(word in question.text.lower() for word in _VITAL)
            game.answer("luck" if vital else "keep")
        else:
            game.answer("all" if question.kind == "publish" else keys[1])
        if game.player.where != "africa":
            self._set_out = 0

    def _policies(self) -> tuple[str, ...]:
        game, people = self._game, self._game.here.people
        if not self._style.wary or people is None:
            return "incite", "armed"
        hopeless = mustered(game, people.warriors) > _HOPELESS * strength_of(game, game.player.have)
        if (hopeless or game.state.turn in people.enemies) and game.player.at not in self._shunned:
            self._shunned.add(game.player.at)  # if the way leads here again, there is no other
            return ("withdraw",)
        return "gifts", "fortify"

    def _outfit(self) -> None:
        game = self._game
        choices: list[Means] = ["foot", "foot", "mounted"]
        if game.has_river(game.player.at):
            choices += ["canoe", "canoe"]
        try:
            game.trade(outfits.suggested(game, self._dice.choice(choices), self._style.guard))
        except BadInput:
            game.trade(outfits.suggested(game, "foot", self._style.guard))
        self._set_out, self._soldiers = game.player.month, total(game.player.have, *SOLDIERS)

    def _travel(self) -> None:
        game, player, style = self._game, self._game.player, self._style
        if game.hosts and self._barter():
            return
        fed = game.hosts or outfits.months_of_food(player.have) > 2
        ailing = player.sick or 6 * total(player.have, *SICK) > mouths(player.have)
        if style.wary and ailing and fed and game.has_water(player.at):
            game.camp()
            return
        open_to_it = [means for means in MEANS[::-1] if means == "foot" or not load_of(game, means).fault]
        means = [player.march.means] if player.march else open_to_it
        self._homeward = self._homeward or self._should_turn(means[0])
        back = (self._home, self._toward_a_port)
        for attempt in back if self._homeward else (self._outward, *back):
            for each in means:
                if (path := attempt(each)) and self._try_move(path[0], each):
                    return
            if player.march:
                break
            self._homeward = True
        if not player.march and not player.count("canoe") and not game.building_barred() and not player.sick:
            game.build_canoe()
        elif player.march or not self._free_the_animals():
            game.camp()

    def _barter(self) -> bool:
        game, player = self._game, self._game.player
        (_, load), price = best_load(game), game.tables.barter["rations"]
        spare = player.count("gifts") - (4 if self._homeward else 10)
        rations = min(int(spare / price) if price else 0, int(load.capacity * 0.92) - load.weight)
        for changes in (
            {"guide": int(not player.count("guide") and spare > 4)},
            {"rations": max(0, rations) // 20 * 20},
        ):
            with suppress(BadInput):
                if any(changes.values()):
                    trade.judge(game, changes)
                    game.trade(changes)
                    return True
        return False

    def _should_turn(self, means: Means) -> bool:
        game, player, style = self._game, self._game.player, self._style
        path = routes.way_home(game, means) or routes.way_home(game, "foot")
        months = len(path or ()) / travel.allowance(game, style.pace, means)
        food = outfits.months_of_food(player.have) / (1 - _SELF_FEEDING)
        weak = total(player.have, *SOLDIERS) < self._soldiers * (0.25 if style.wary else 0.1)
        return (
            weak
            or food < months + 1 + style.reserve
            or player.month - self._set_out > _LONGEST
            or player.starving > 0
        )

    def _outward(self, means: Means) -> list[int] | None:
        game, at, marked = self._game, self._game.player.at, self._game.player.marked
        if marked and marked in around(at) and not travel.barrier(game, at, marked, means):
            return [marked]

        def on_a_river(hex: int) -> bool:
            return game.is_blank(hex) and any(
                n in game.chart.hexes and game.river_between(hex, n) for n in around(hex)
            )

        return routes.route(game, means, on_a_river, 3 if means != "canoe" else 8) or routes.route(
            game, means, self._is_inviting, 10
        )

    def _is_inviting(self, hex: int) -> bool:
        game = self._game
        beside = [game.chart.hexes[near].terrain for near in around(hex) if near in game.chart.hexes]
        dry = 2 * beside.count("desert") > len(beside) and not game.has_water(game.player.at)
        return game.is_blank(hex) and not (self._style.wary and dry)

    def _home(self, means: Means) -> list[int] | None:
        return routes.way_home(self._game, means)

    def _toward_a_port(self, means: Means) -> list[int] | None:
        """When no mapped way leads to one."""
        game = self._game
        far = min(distance(port, game.player.at) for port in game.geography.ports)

        def is_nearer(hex: int) -> bool:
            return game.is_blank(hex) and any(distance(port, hex) < far for port in game.geography.ports)

        return routes.route(game, means, is_nearer) or routes.route(game, means, game.is_blank)

    def _try_move(self, to: int, means: Means) -> bool:
        game, pace = self._game, self._style.pace
        if load_of(game, means).refusal or (
            self._style.wary and game.player.count("askari") and load_of(game, means).bearer_work
        ):
            left = lightened(game, means)
            if left is None:
                return False
            if left != game.player.have:
                game.trade(
                    {item: count - game.player.count(item) for item, count in left.items() if item != "money"}
                )
                return True
        with suppress(BadInput):
            move = game.preview(to, pace, means)
            if self._style.wary and move.water[1] > water.carried(game, means):
                if not self._homeward and move.water[0] > water.carried(game, means):
                    return False
                pace = "reckless" if move.water[0] else pace  # a quick crossing takes less water
            game.go(to, pace, means)
            return True
        return False

    def _free_the_animals(self) -> bool:
        """They may be all that keeps the party from getting out."""
        animals = {animal: -self._game.player.count(animal) for animal in ("horse", "camel")}
        self._game.trade(animals)
        return any(animals.values())
