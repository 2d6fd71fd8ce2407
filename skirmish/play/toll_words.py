"""An attack's toll in a line for each unit, as one side may be told it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skirmish.battle.engine.position import Position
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
        whose, shown = "your" if ours else "their", ours or toll.position.rules.ending.counts == "fighters"
        known = ours or (shown and not why_unknown(toll.position, unit.side))
        odds, gauge = percent(toll.breaks), toll.gauge
        words = f"{unit.name}: {odds} to {'flee' if unit.broken else 'break'}{' or fall' * unit.is_character}"
        fills = percent(toll.fills) if known and toll.fills else ""
        if fills == odds and gauge and is_full(gauge):
            yield TollLine(f"{words} and fill {whose} gauge{_unless(toll)}.", ours, True)
            continue
        if gauge and shown:
            count = gauge.lost + gauge.wavering
            level = f"{min(count, gauge.limit):.0f} of {gauge.limit:.0f}"
            exact = known and not gauge.presses_on
            words += f" ({whose} gauge would be {level})" if exact else f" (making {count:.0f} lost in all)"
        yield TollLine(f"{words}.", ours)
        if fills:
            yield TollLine(f"{fills} to fill {whose} gauge{_unless(toll)}.", ours, True)


def _unless(toll: Toll) -> str:
    outright = percent(toll.fills_outright)
    if outright == percent(toll.fills):
        return ""
    return ", barring a rally" + f" ({outright} outright)" * bool(toll.fills_outright)


def why_unknown(position: Position, side: int) -> str:
    """Why the losses at which a side gives way are not yet known, or "" if they are."""
    if (due := position.terms.sides[side].reinforced) > position.round:
        return f"More are coming by round {due}."
    has_blinds = any(unit.blind for unit in position.on_table(side))
    return "Their markers hide how many they can bear." if has_blinds else ""
