"""Gives a player's orders to a campaign, saves after each, and carries on a journey of several months."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from skirmish.expedition import saving
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import amount_of, mouths
from skirmish.expedition.rules import month, travel, water
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.state import MEANS, Entry, Means, Pace
from skirmish.files.errors import BadInput
from skirmish.files.sharing import autosave, seen_in
from skirmish.ui.bugs import rescued_work
from skirmish.ui.matches.slots import EXPEDITIONS
from skirmish.ui.settings import Settings


class Orders:
    def __init__(self, game: Campaign, slot: Path, settings: Settings) -> None:
        self.game, self.slot, self._settings = game, slot, settings
        self._seen = seen_in(slot)
        self.changes = 0
        self.notice = ""  # why the last order was refused
        self.unsaved = ""  # why the last autosave failed
        self.fresh = len(game.state.journal)  # where the journal's news begins
        self._whole = True  # no order is half carried out
        self._told = self._settled()
        self._parting: tuple[str, str] | None = None  # bad news that the next player's turn would hide
        self._choices: dict[int, tuple[Pace, Means]] = {}
        self._journeys: dict[int, list[int]] = {}
        self._resting: set[int] = set()

    @property
    def way(self) -> tuple[Pace, Means]:
        game = self.game
        if march := game.player.march:
            return ("cautious" if march.pace == "rest" else march.pace), march.means
        pace, means = self._choices.get(game.state.turn, ("normal", self._fastest()))
        return pace, "foot" if load_of(game, means).fault else means

    def _settled(self) -> int:
        """How much of the journal will not be written again."""
        state = self.game.state
        return state.pause.entries if state.pause else len(state.journal)

    def headlines(self) -> tuple[str, str] | None:
        """The next piece of great news, once."""
        if parting := self._parting:
            self._parting = None
            return parting
        journal, end = self.game.state.journal, self._settled()
        first = next((k for k in range(self._told, end) if journal[k].headline), end)
        self._told = next((k for k in range(first + 1, end) if journal[k].headline), end)
        if first == end:
            return None
        whose = f"Player {journal[first].player + 1}: " if len(self.game.state.players) > 1 else ""
        return whose + journal[first].headline, "\n".join(_in_brief(journal[first : self._told]))

    def _fastest(self) -> Means:
        return next((means for means in MEANS[::-1] if not load_of(self.game, means).refusal), "foot")

    def choose(self, pace: Pace, means: Means) -> None:
        self._choices[self.game.state.turn], self.notice = (pace, means), ""

    @property
    def journey(self) -> list[int]:
        return self._journeys.get(self.game.state.turn, [])

    @property
    def is_under_way(self) -> bool:
        return not self.game.question and (bool(self.journey) or self.game.state.turn in self._resting)

    def stop(self) -> None:
        self._journeys.pop(self.game.state.turn, None)
        self._resting.discard(self.game.state.turn)

    def give(self, deed: Callable[[], object], anew: bool = True) -> bool:
        """`anew` is whether what went before is now old news."""
        game, pause = self.game, self.game.state.pause
        game.offers, turn = self._settings.habit("luck"), game.state.turn
        written = pause.entries if pause else len(game.state.journal)
        self._whole = False
        try:
            deed()
        except BadInput as reason:
            self.notice, self._whole = str(reason), True
            self.stop()
            return False
        self._whole = True
        if anew and not pause:
            self.fresh = written
        news = game.state.journal[written:]
        bad = any(entry.tone == "bad" for entry in news)
        if bad and game.state.turn != turn and not any(entry.headline for entry in news):
            own = [entry for entry in news if entry.player == turn]
            self._parting = (f"{game.state.players[turn].explorer.name}'s month", "\n".join(_in_brief(own)))
        if game.question or game.state.players[turn].where != "africa" or bad:
            self._journeys.pop(turn, None)
            self._resting.discard(turn)
        if game.state.players[turn].where != "africa":
            self._choices.pop(turn, None)
        self.changes, self.notice = self.changes + 1, ""
        self.save()
        return True

    def save(self) -> None:
        try:
            self.slot, self._seen = autosave(self.slot, saving.text_of(self.game), self._seen)
            self.unsaved = ""
        except BadInput as error:
            self.unsaved = f"The game is not saved. {error}"

    def rescue(self) -> str:
        """The autosave is left alone: a bug may have stopped the game halfway through an order."""
        if self.unsaved and self._whole:
            save = partial(saving.save, self.game)
            return rescued_work.keep_game("The expedition", self.slot, EXPEDITIONS, save, saving.load)
        if self.slot.is_file():
            return rescued_work.kept("The expedition, as it was last saved,", self.slot)
        return "It was not possible to keep the expedition." if self.changes else ""

    def set_out(self, path: list[int]) -> None:
        self.choose(*self.way)
        self._journeys[self.game.state.turn] = list(path)
        self.carry_on(first=True)

    def rest_until_well(self) -> None:
        self._resting.add(self.game.state.turn)
        self.carry_on(first=True)

    def carry_on(self, first: bool = False) -> None:
        """After the first order, it stops short of anything that the player would want a say in."""
        game, path, (pace, means) = self.game, self.journey, self.way
        turn, hungry = game.state.turn, game.player.count("rations") < mouths(game.player.have)
        if not path:
            if first or (
                month.has_sick(game)
                and (game.hosts or game.port or not hungry)
                and game.has_water(game.player.at)
            ):
                self.give(game.camp, first)
            else:
                self.stop()
            return
        with suppress(BadInput):  # the order itself says why
            if not first and game.preview(path[0], pace, means).water[0] > water.carried(game, means):
                self.stop()
                self.notice = "The next hex needs more water than you have. Click it to go on anyway."
                return
        unknown = travel.is_unknown(game, path[0])
        self.give(lambda: game.go(path[0], pace, means), first)
        player = game.state.players[turn]
        if player.trail[-1:] == path[:1] or (unknown and player.marked != path[0]):
            del path[0]


def _in_brief(entries: list[Entry]) -> list[str]:
    told = [entry for entry in entries if entry.tone != "detail"]
    gifts = [entry for entry in told if entry.tone == "good" and entry.changes.keys() == {"money"}]
    lines = [entry.text for entry in told if len(gifts) < 3 or entry not in gifts][:12]
    if len(gifts) >= 3:
        money = amount_of(sum(entry.changes["money"] for entry in gifts), "money")
        lines.append(f"{len(gifts)} donations come in, of {money} in all.")
    return lines
