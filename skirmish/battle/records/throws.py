"""The dice that were really thrown in a battle."""

from collections.abc import Iterable, Iterator

from skirmish.battle.engine.events import Entry, Rolled, RolledAgain, Throw


def throws_in(log: Iterable[Entry]) -> Iterator[Throw]:
    """Yields each throw once, skipping the opponent's throw that a reroll's entry repeats."""
    rerolling = None
    for event in (entry.event for entry in log):
        if isinstance(event, Rolled):
            yield from (t for t in (event.throw, event.against) if t and rerolling in (None, t.side))
        rerolling = event.side if isinstance(event, RolledAgain) else None
