"""What the veteran knows as it makes one decision for the acting unit, worked out as it is needed."""

from functools import cached_property
from typing import Literal, NamedTuple

from skirmish.ai.veteran.marching import Errand, March, errand_for, march
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.weights import Weights
from skirmish.battle.action import Action
from skirmish.battle.position import Position, gap
from skirmish.battle.rules.courage import is_timid
from skirmish.battle.units import Unit
from skirmish.battle.views import View

MOST_ENEMIES = 5  # the nearest that a unit thinks about
_LURE = 12.0  # inches by which one on whom the battle turns counts as nearer

Motive = Literal[
    "attack", "stand", "seize", "leave", "land", "move", "move-to-shoot", "move-to-speak", "move-to-hold",
    "move-to-hide", "walk-up", "pile-in", "break-away", "spot", "hold", "hide", "done",
    "reload", "orders",
]  # fmt: skip


class Choice(NamedTuple):
    action: Action
    motive: Motive
    target: str = ""  # the enemy that a move is made for
    shortfall: float = 0.0  # points by which it is worth less than it first seemed


class Situation:
    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.weights, self.rules = view, weights, view.rules
        self.unit, self.turn = view.acting, view.turn
        self.values = PointValues(view, view.side, weights)
        self.worth = self.values.worth(self.unit)

    def can_spare(self, kind: type[Action]) -> bool:
        """With all of its cost in hand, where the judge would forgive a rounding."""
        return kind.is_open(self.view, slack=0.0)

    @cached_property
    def enemies(self) -> list[tuple[float, Unit]]:
        return nearest_enemies(self.view, self.unit, MOST_ENEMIES)

    @cached_property
    def march(self) -> March | None:
        return march(self.view, self.unit, self.weights.dash)

    @cached_property
    def errand(self) -> Errand | None:
        return None if self.march or self.unit.roster.decoy else errand_for(self.view, self.unit)

    @property
    def hurrying(self) -> bool:
        return self.march is not None and (self.march.pressed or not self.unit.is_armed)

    @cached_property
    def fights(self) -> bool:
        """The unarmed leave it to others, while there are any."""
        alone = not any(friend.is_armed for friend in self.view.on_table(self.unit.side))
        return self.unit.is_armed or (alone and not is_timid(self.view, self.unit))


def nearest_enemies(position: Position, unit: Unit, most: int) -> list[tuple[float, Unit]]:
    """With the inches to each."""
    gaps = [(gap(unit, enemy), enemy) for enemy in position.enemies(unit) if not enemy.captive]
    gaps.sort(key=lambda pair: pair[0] - _LURE if pair[1].roster.wanted or pair[1].carrying else pair[0])
    return gaps[:most]
