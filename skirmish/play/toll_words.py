"""An attack's toll in a line for each unit, as one side may be told it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skirmish.battle.odds.tolls import Toll, is_full


class TollLine(NamedTuple):
    words: str
    ours: bool  # it is about the viewer's own unit
    decisive: bool = False  # it is about filling a gauge


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def toll_lines(tolls: Iterable[Toll], viewer: int) -> Iterator[TollLine]:
    for toll in tolls:
        unit, ours = toll.unit, toll.unit.side == viewer
        if not toll.branches:
            continue
        whose, known = "your" if ours else "their", ours or _limit_is_known(toll)
        odds, gauge = percent(toll.breaks), toll.gauge
        words = f"{unit.name}: {odds} to {'flee' if unit.broken else 'break'}{' or fall' * unit.is_character}"
        fills = percent(toll.fills) if known and toll.fills else ""
        if fills == odds and gauge and is_full(gauge):
            unless = "" if gauge.is_gone else ", barring a rally"
            yield TollLine(f"{words} and fill {whose} gauge{unless}.", ours, True)
            continue
        if gauge and (ours or toll.position.rules.ending.counts == "fighters"):
            count = gauge.lost + gauge.wavering
            level = f"{min(count, gauge.limit):.0f} of {gauge.limit:.0f}" if known else f"{count:.0f} lost"
            words += f" ({whose} gauge: {level})"
        yield TollLine(f"{words}.", ours)
        if fills:
            yield TollLine(f"{fills} to fill {whose} gauge.", ours, True)


def _limit_is_known(toll: Toll) -> bool:
    """An enemy's limit is a share of all its fighters, some of whom may be unseen."""
    position, side = toll.position, toll.unit.side
    unseen = position.terms.sides[side].reinforced > position.round
    unseen |= any(unit.blind for unit in position.on_table(side))
    return position.rules.ending.counts == "fighters" and not unseen
