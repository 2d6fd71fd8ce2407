"""The dice that were really thrown in a battle."""

from collections.abc import Iterable, Iterator

from skirmish.battle.engine.events import Entry, Rolled, RolledAgain, Throw


def throws_in(log: Iterable[Entry]) -> Iterator[Throw]:
    """Yields each throw once, skipping the opponent's throw that a reroll's entry repeats.

    Of a volley with real dice only the wounds are known, so it is left out.
    """
    rerolling = None
    for event in (entry.event for entry in log):
        if isinstance(event, Rolled) and event.purpose != "volley":
            yield from (t for t in (event.throw, event.against) if t and rerolling in (None, t.side))
        rerolling = event.side if isinstance(event, RolledAgain) else None
