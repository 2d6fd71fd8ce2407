"""What a tape measure tells of a line, for the window and the command alike."""

from typing import NamedTuple

from skirmish.rules.ruleset import Rules
from skirmish.table.layout import Path
from skirmish.table.paths import length
from skirmish.table.table import Block, Table

_BLOCKS: dict[Block, str] = {
    "hill": "higher ground lies between",
    "dead ground": "the lower end is in dead ground",
    "wall": "a wall is in the way",
    "obstacle": "something solid is in the way",
    "cover": "too much cover lies between",
}


class Tape(NamedTuple):
    inches: float
    ap: float  # infinity if the line is impassable
    climb_ap: float  # the part of `ap` that is for climbing
    levels: tuple[int, int]  # of its ends
    blocked_by: Block | None

    @property
    def climbing(self) -> str:
        return f" ({self.climb_ap:g} to climb)" if self.climb_ap else ""

    @property
    def heights(self) -> str:
        return "from level {} to level {}".format(*self.levels) if any(self.levels) else ""

    @property
    def why_unseen(self) -> str:
        return _BLOCKS[self.blocked_by] if self.blocked_by else ""


def read_tape(table: Table, rules: Rules, line: Path) -> Tape:
    start, end, climb = line[0], line[-1], table.levels_climbed(line) * rules.hills.climb
    levels = (table.level_at(start), table.level_at(end))
    return Tape(length(line), table.tape_cost(line), climb, levels, table.what_blocks(start, end))
