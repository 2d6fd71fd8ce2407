"""A person's orders at a real table, where the figures are moved first and the program is told after."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.play.attack_options import AttackOption, best_of
from skirmish.play.intents import Intent
from skirmish.play.real_table import leeway
from skirmish.play.real_table.guide import Guide
from skirmish.play.real_table.leeway import Queried
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.ui.battle.input.orders import OrderInput

_NEAR_ENOUGH = 0.75  # inches between where a unit was dragged to and where it ends


@dataclass(eq=False)
class RealTableOrders(OrderInput):
    guide: Guide
    overrule: Callable[[Unit], None]  # asks what the real table says of a shot at an enemy

    carries_groups = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.query: Queried | None = None

    def _ways_at(self, view: View, enemy: Unit) -> tuple[AttackOption, ...]:
        return leeway.ways_at(view, enemy.id)

    def _to_ground(self, view: View, aims: list[Point]) -> Intent | None:
        return leeway.to_ground(view, aims)

    def _aim_at(self, unit: Unit) -> None:
        view = self.acting
        assert view
        is_enemy = unit.fighting and unit.side != self.side and not self.command
        if is_enemy and not self._ways_at(view, unit) and leeway.is_in_doubt(view, unit):
            self.overrule(unit)
        else:
            super()._aim_at(unit)

    def dropped_on(self, name: str) -> None:
        """The figures have been moved into contact, so a shot from where they stood is not what is meant."""
        super().dropped_on(name)
        if self.offer and (
            blows := tuple(way for way in self.offer.ways if way.plan.paths or way.start.paths)
        ):
            self.offer.shown = best_of(blows)

    def follow(self, intent: Intent | None) -> None:
        if isinstance(intent, Queried) and intent is not self.query:
            self.query = intent
            return
        self.query, teller = None, self.guide.teller
        super().follow(intent)
        if intent and intent.action and intent.beyond:
            meant = middle([path[-1] for path in intent.beyond])
            teller.went_too_far = math.dist(meant, middle(intent.ghosts)) > _NEAR_ENOUGH
            teller.by_hand = not teller.went_too_far

    def give(self, action: Action) -> None:
        self.guide.teller.by_hand, self.guide.teller.went_too_far = True, False
        super().give(action)

    def cancel(self) -> bool:
        query, self.query = self.query, None
        return query is not None or super().cancel()
