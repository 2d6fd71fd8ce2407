"""Gives a player's orders to a campaign, saves after each, and carries on a journey of several months."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from skirmish.expedition import routes, saving
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.computer.autopilot import play_rivals, rival_awaits_a_battle
from skirmish.expedition.goods import mouths
from skirmish.expedition.hexes import around
from skirmish.expedition.outfits import months_of_food
from skirmish.expedition.rules import month, travel, water
from skirmish.expedition.rules.loads import hopeless, load_of
from skirmish.expedition.state import MEANS, Means, Pace
from skirmish.files.errors import BadInput
from skirmish.files.sharing import autosave, hash_if_readable
from skirmish.ui.bugs import rescued_work
from skirmish.ui.expedition.news import News, NewsQueue, in_brief
from skirmish.ui.matches.slots import EXPEDITIONS
from skirmish.ui.settings import Settings


class CampaignOrders:
    def __init__(self, game: Campaign, slot: Path, settings: Settings) -> None:
        self.game, self.slot, self._settings = game, slot, settings
        self._seen = hash_if_readable(slot)
        self.changes = 0
        self.notice = ""  # why the last order was refused
        self.unsaved = ""  # why the last autosave failed
        self.first_new = len(game.state.journal)  # index of the first new journal entry
        self._consistent = True  # no order is half carried out
        self.news = NewsQueue(game)
        self._choices: dict[int, tuple[Pace, Means]] = {}
        self._journeys: dict[int, list[int]] = {}
        self._resting: set[int] = set()
        self._following: set[int] = set()  # players who are following a river
        self._unfinished: tuple[int, int, bool] | None = None  # an order that a rival's battle has held up
        self._tried = 0  # the unknown hex that the last step aimed at, if any

    @property
    def way(self) -> tuple[Pace, Means]:
        game = self.game
        if (march := game.player.march) and march.pace != "rest":
            return march.pace, march.means
        pace, means = self._choices.get(game.state.turn, ("normal", self._fastest()))
        return pace, "foot" if load_of(game, means).fault else means

    def _fastest(self) -> Means:
        return next((means for means in MEANS[::-1] if not hopeless(self.game, means)), "foot")

    def choose(self, pace: Pace, means: Means) -> None:
        self._choices[self.game.state.turn], self.notice = (pace, means), ""

    @property
    def journey(self) -> list[int]:
        return self._journeys.get(self.game.state.turn, [])

    @property
    def is_under_way(self) -> bool:
        continuing = bool(self.journey) or self.game.state.turn in self._resting | self._following
        return continuing and not self.game.question

    def stop(self, player: int | None = None) -> None:
        player = self.game.state.turn if player is None else player
        self._journeys.pop(player, None)
        self._resting.discard(player)
        self._following.discard(player)

    def give(self, order: Callable[[], object], resets_new: bool = True) -> bool:
        """Carries out an order. With `resets_new`, earlier journal entries stop counting as new."""
        game, pause = self.game, self.game.state.pause
        game.offers = "ask" if game.is_shared or game.player.style else self._settings.habit("chart-luck")
        written = pause.entries if pause else len(game.state.journal)
        turn, written, resets_new = self._unfinished or (game.state.turn, written, resets_new and not pause)
        self._consistent = False
        try:
            order()
            play_rivals(game)
        except BadInput as reason:
            self.notice, self._consistent = str(reason), True
            self.stop()
            return False
        self._consistent = True
        self._unfinished = (turn, written, resets_new) if rival_awaits_a_battle(game) else None
        if not (self._unfinished or game.state.players[turn].style):
            self._stop_for_news(turn, written, resets_new)
        self.changes, self.notice = self.changes + 1, ""
        self.save()
        return True

    def _stop_for_news(self, turn: int, written: int, resets_new: bool) -> None:
        """Stops the player's journey if the journal has news for them from `written` on."""
        game, player = self.game, self.game.state.players[turn]
        if resets_new:
            self.first_new = written
        news = [entry for entry in game.state.journal[written:] if entry.player == turn]
        bad, headline = any(entry.tone == "bad" for entry in news), any(entry.headline for entry in news)
        if bad and game.state.turn != turn and not headline:
            self.news.urgent = News(f"{player.explorer.name}'s month", in_brief(news), turn)
        # An offer of Luck at rest is bad news, after which the player may want to move.
        asides = ("event",) if turn in self._resting else ("event", "luck", "know")
        passing = not game.question or game.question.kind in asides
        if not passing or player.where != "africa" or bad or headline:
            self.stop(turn)
        if player.where != "africa":
            self._choices.pop(turn, None)

    def save(self) -> None:
        try:
            self.slot, self._seen = autosave(self.slot, saving.text_of(self.game), self._seen)
            self.unsaved = ""
        except BadInput as error:
            self.unsaved = f"The game is not saved. {error}"

    def rescue(self) -> str:
        """After a bug, says where the game is kept. It saves only if no order was left half done."""
        if self.unsaved and self._consistent:
            save = partial(saving.save, self.game)
            return rescued_work.keep_game("The expedition", self.slot, EXPEDITIONS, save, saving.load)
        if self.slot.is_file():
            return rescued_work.kept("The expedition, as it was last saved,", self.slot)
        return "It was not possible to keep the expedition." if self.changes else ""

    def set_out(self, path: list[int]) -> None:
        self.choose(*self.way)
        self._journeys[self.game.state.turn] = list(path)
        self.carry_on(first=True)

    def follow_the_river(self) -> None:
        self.choose(*self.way)
        self._following.add(self.game.state.turn)
        self.carry_on(first=True)

    def rest_until_well(self) -> None:
        self._resting.add(self.game.state.turn)
        self.carry_on(first=True)

    def carry_on(self, first: bool = False) -> None:
        """Continues a journey. Unless `first`, stops before anything that the player would want to decide."""
        game, path, (pace, means) = self.game, self.journey, self.way
        turn, hungry = game.state.turn, game.player.count("rations") < mouths(game.player.have)
        del path[: 1 + path.index(game.player.at) if game.player.at in path else 0]
        if turn in self._following and (onward := routes.up_the_river(game, means)):
            path = [onward]
        elif turn in self._following:
            self.stop()
            self.notice = "The river leads no further into the blank from here."
            return
        elif turn not in self._resting and not (path and path[0] in around(game.player.at)):
            self.stop()
            return
        if not path:
            can_stay = (month.is_fed(game) or not hungry) and game.has_water(game.player.at)
            if first or (month.has_sick(game) and can_stay):
                self.give(game.camp, first)
            else:
                self.stop()
            return
        with suppress(BadInput):  # a refusal is reported when the order is given
            if not first and game.preview(path[0], pace, means).water[0] > water.carried(game, means):
                self.stop()
                self.notice = "The next hex needs more water than you have. Click it to go on anyway."
                return
        if not first and travel.is_unknown(game, path[0]) and self._food_is_low(pace, means):
            self.stop()
            self.notice = "The food will hardly last to a port. Click a hex to go on anyway."
            return
        if not first and path[0] == self._tried and not game.is_blank(path[0]):
            self.stop()  # it was mapped from outside, and not entered
            return
        self._tried = path[0] * travel.is_unknown(game, path[0])
        self.give(lambda: game.go(path[0], pace, means), first)

    def _food_is_low(self, pace: Pace, means: Means) -> bool:
        """Whether food barely covers the way home, assuming that hunting doubles the stores."""
        months = len(routes.way_home(self.game, means) or []) / travel.allowance(self.game, pace, means)
        return 2 * months_of_food(self.game.player.have) < 1 + months
