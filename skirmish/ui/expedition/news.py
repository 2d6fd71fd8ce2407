"""Chooses which journal entries are shown to the player, and when."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from skirmish.expedition.goods import amount_of
from skirmish.expedition.state import Entry
from skirmish.expedition.world import World

_MOST_LINES = 12


class News(NamedTuple):
    title: str
    lines: list[str]
    player: int
    plate: str = ""
    about: str = ""  # copied from `Entry.about`
    faces: tuple[int, ...] = ()  # the people whom its first lines are about, one for each


def is_told(world: World, entry: Entry) -> bool:
    """Whether an entry is shown. For a computer's explorer, only public news is."""
    return entry.abroad or not world.state.players[entry.player].style


def in_brief(entries: Sequence[Entry]) -> list[str]:
    told = [entry for entry in entries if entry.tone != "detail"]
    gifts = [entry for entry in told if entry.tone == "good" and entry.changes.keys() == {"money"}]
    lines = [entry.text for entry in told if len(gifts) < 3 or entry not in gifts][:_MOST_LINES]
    if len(gifts) >= 3:
        money = amount_of(sum(entry.changes["money"] for entry in gifts), "money")
        lines.append(f"{len(gifts)} donations come in, of {money} in all.")
    return lines


class NewsQueue:
    def __init__(self, world: World) -> None:
        self._world = world
        self._shown = self._settled()
        self.urgent: News | None = None  # bad news that the next player's turn would hide

    def _settled(self) -> int:
        """The number of journal entries that are final. A paused step will rewrite the rest."""
        state = self._world.state
        return state.pause.entries if state.pause else len(state.journal)

    def next_news(self) -> News | None:
        """The next headline not yet shown, or None."""
        if urgent := self.urgent:
            self.urgent = None
            return urgent
        world, journal, end = self._world, self._world.state.journal, self._settled()
        heads = (k for k in range(self._shown, end) if journal[k].headline and is_told(world, journal[k]))
        first, self._shown = next(heads, end), next(heads, end)
        if first == end:
            return None
        head, players = journal[first], world.state.players
        own = [e for e in journal[first : self._shown] if e.player == head.player and is_told(world, e)]
        if players[head.player].style:
            return News("News of a rival", in_brief(own), head.player)
        whose = f"Player {head.player + 1}: " if world.is_shared else ""
        if head.topic in ("company", "companion") and head.who:
            told = list(takewhile(lambda entry: entry is head or entry.topic == "company", own))
            return News(
                whose + head.headline, in_brief(told), head.player, faces=tuple(e.who[0] for e in told)
            )
        month = [entry for entry in own if entry.month == head.month or not head.about]
        return News(whose + head.headline, in_brief(month), head.player, head.plate, head.about, head.who[:1])
