"""How a side of animals behaves, inferred from its traits and from both sides' goals."""

import math
from functools import partial
from typing import Literal

from skirmish.battle.engine.position import Position, within
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.scoring import units_of
from skirmish.table.layout import Point
from skirmish.table.paths import middle

Nature = Literal["stalks", "lurks", "keeps-the-crossing", "grazes", "tramples"]
CROWDED = 3.0  # inches within which a grazing animal is not being left alone


def nature_of(position: Position, side: int) -> Nature | None:
    """A side's animal instinct. None for people, and for animals that are hunted or in a pitched battle."""
    beasts = units_of(position, side) if position.terms.surprise else []
    if not beasts or any(u.roster.wanted or not u.has("animal") for u in beasts):
        return None
    swims = beasts[0].has("amphibious") and crossing(position, side) is not None
    if goal_of(position, side).counts_enemy_figures:
        return "lurks" if swims else "stalks"
    if goal_of(position, 1 - side).marches and (swims or beasts[0].has("vengeful")):
        return "keeps-the-crossing" if swims else "grazes"
    return "tramples"


def lair(position: Position, side: int) -> Point:
    terms = position.terms
    return middle([place for area in terms.sides[side].areas for place in area] or [terms.layout.centre])


def crossing(position: Position, side: int) -> Point | None:
    """The ford or bridge that a side deploys round."""
    ways = (middle(p.outline) for p in position.terms.layout.pieces if p.kind in ("ford", "bridge"))
    return min(ways, key=partial(math.dist, lair(position, side)), default=None)


def is_left_alone(position: Position, side: int) -> bool:
    """Whether a grazing herd is unhurt, and no enemy is near it."""
    return not any(
        beast.vit < beast.profile.vit
        or (beast.on_table and any(within(beast, other, CROWDED) for other in position.enemies(beast)))
        for beast in units_of(position, side)
    )
