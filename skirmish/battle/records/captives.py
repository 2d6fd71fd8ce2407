"""What became of those who were in the enemy's hands: captives from the start, and any taken since."""

from collections import Counter
from collections.abc import Iterable, Sequence

from skirmish.battle.engine.state import Result
from skirmish.battle.engine.terms import Fate
from skirmish.battle.engine.units import Roster, Unit
from skirmish.wording import listed

FREE: tuple[Fate, ...] = ("fit", "wounded")


def is_held(unit: Unit) -> bool:
    """Whether the unit was a prisoner when the fighting stopped. The result may still free it."""
    return (unit.captive or unit.status == "captured") and not unit.roster.decoy


def fates_of(unit: Unit, result: Result) -> Counter[Fate]:
    """Counts the fates of the unit's remaining figures."""
    return Counter(result.fates[unit.roster.id][figure] for figure in unit.figures)


def captives_in_words(opening: Sequence[Unit], units: Iterable[Unit], result: Result, side: int) -> str:
    """Who was freed, and which of those who began as captives are still held. `units` are as they ended."""
    rosters = {unit.roster.id: unit.roster for unit in opening}
    fates = {u.roster.id: fates_of(u, result) for u in units if u.side == side and is_held(u)}
    from_the_start = [unit.roster.id for unit in opening if unit.side == side and unit.captive]
    fates |= {id: Counter(result.fates[id]) for id in from_the_start}
    freed = {id: sum(own[fate] for fate in FREE) for id, own in fates.items()}
    held = {id: fates[id]["captured"] for id in from_the_start}
    return " ".join(
        f"{heading}: {listed(names)}."
        for heading, counts in (("Freed", freed), ("Still held", held))
        if (names := [_some(rosters[id], count) for id, count in counts.items() if count])
    )


def _some(roster: Roster, count: int) -> str:
    return roster.name if count == roster.figures else f"{count} of {roster.name}"
