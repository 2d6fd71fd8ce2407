"""The dice that were really thrown in a battle."""

from collections.abc import Iterable, Iterator

from skirmish.battle.engine.events import Entry, Rolled, RolledAgain, Throw


def throws_in(log: Iterable[Entry]) -> Iterator[Throw]:
    """Each throw once. The log of a re-roll repeats the other side's throw, which stood."""
    rerolling = None
    for event in (entry.event for entry in log):
        if isinstance(event, Rolled):
            yield from (t for t in (event.throw, event.against) if t and rerolling in (None, t.side))
        rerolling = event.side if isinstance(event, RolledAgain) else None
