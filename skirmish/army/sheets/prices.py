"""Whether a column of points buys one figure or a whole unit, where its heading does not say."""

import math
import statistics
from dataclasses import dataclass

from skirmish.army.sheets.columns import Column
from skirmish.army.sheets.remarks import Remarks

_CLEARLY = 2.0  # how many times better unit prices must fit, to be assumed without asking
_SQUAD = 4.0  # times its expected price, at which a group of no stated size looks like a squad


@dataclass(frozen=True)
class PricedRow:
    name: str
    typed: float
    formula: float  # for one figure
    figures: int | None
    is_group: bool


def buys_whole_units(column: Column, rows: list[PricedRow], remarks: Remarks) -> bool:
    """Whether prices are per unit. Picks the reading with the more constant ratio to the formula."""
    ratios = [math.log(row.typed / row.formula) for row in rows]
    by_unit = [ratio - math.log(row.figures or 1) for ratio, row in zip(ratios, rows, strict=True)]
    if _spread(by_unit) < _spread(ratios):
        row = max(rows, key=lambda row: row.figures or 1)
        seems = f'"{column.heading}" seems to be for the whole unit'
        if _CLEARLY * _spread(by_unit) < _spread(ratios):
            each = f"{row.typed / (row.figures or 1):.3g}"
            read = f"and is read so: {row.typed:g} for {row.figures} {row.name} is {each} a figure"
            advice = f"If it is for one figure, {column.how_to_say('figure-points')}"
            remarks.note(
                column.place, f'{seems}, {read}. {advice}. A heading of "Points per unit" ends the doubt.'
            )
            return True
        advice = f"If it is for the unit, {column.how_to_say('unit-points')}."
        remarks.note(column.place, f"{seems}, but not surely, so it is read as for one figure. {advice}")
        return False
    unsized = [ratio for ratio, row in zip(ratios, rows, strict=True) if row.is_group and not row.figures]
    scale = statistics.median([r for r, row in zip(ratios, rows, strict=True) if not row.is_group] or [0.0])
    if unsized and statistics.median(unsized) - scale > math.log(_SQUAD):
        seems = f'"{column.heading}" is read as for one figure, but the groups cost as much as whole units.'
        remarks.note(column.place, f"{seems} If that is what it buys, add a column of Figures.")
    return False


def _spread(ratios: list[float]) -> float:
    """The total deviation of the log ratios from their median. The formula's scale counts as half a row."""
    doubled = [*ratios, *ratios, 0.0]
    middle = statistics.median(doubled)
    return sum(abs(ratio - middle) for ratio in doubled)
