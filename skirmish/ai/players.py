"""The computer's players, and the loop in which they play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from skirmish.ai import random_player, recruit, rush
from skirmish.ai.levels import LEVELS
from skirmish.ai.master import player as master
from skirmish.ai.veteran import player as veteran
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.judge import legal_actions
from skirmish.battle.engine.state import Result
from skirmish.battle.engine.views import View
from skirmish.dice.streams import Stream, derive
from skirmish.files.errors import choose

_POLICIES: dict[str, Callable[[View, Stream], Action]] = {
    "random": random_player.choose,
    "rush": rush.choose,
    "recruit": recruit.choose,
    "veteran": veteran.choose,
    "master": master.choose,
}


@dataclass
class Player:
    """Its only state is its random stream, so a saved player resumes exactly."""

    level: str
    stream: Stream

    @classmethod
    def seated(cls, level: str, seed: int, side: int) -> "Player":
        return cls(choose("player", level, LEVELS), Stream(derive(seed, "player", side)))

    def choose(self, view: View) -> Action:
        if view.for_the_table:  # with nobody there to ask, the program's dice and measures stand
            return next(legal_actions(view))
        return _POLICIES[self.level](view, self.stream)


def play_out(
    battle: Battle, levels: Sequence[str], watch: Callable[[Action, list[Entry]], None] | None = None
) -> Result:
    """Plays to the end. `watch` is called with each action and the log entries that it made."""
    players = [Player.seated(level, battle.seed, side) for side, level in enumerate(levels)]
    while decision := battle.decision:
        news = battle.apply(action := players[decision.side].choose(battle.view(decision.side)))
        if watch:
            watch(action, news)
    assert battle.result is not None
    return battle.result
