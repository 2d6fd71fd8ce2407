"""What a column gains by its scouts: dice against surprise, a search, and time to stand to."""

from dataclasses import dataclass
from typing import Literal

from skirmish.battle.actions.hold import Hold
from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.position import Activation, Position, gap, within
from skirmish.battle.engine.state import RollStep, State, Test
from skirmish.battle.engine.terms import Readiness
from skirmish.battle.rules import hiding
from skirmish.battle.rules.column import scouts_of
from skirmish.battle.rules.firing import ready_weapon
from skirmish.battle.rules.spotting import spotting_test
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import Rules

_STANDS_TO: dict[str, tuple[Readiness, ...]] = {
    "forewarned": ("forewarned",),
    "ready": ("ready", "forewarned"),
}


def with_scouts(pool: Pool, position: Position) -> Pool:
    rules, scouts = position.rules.march, [unit for unit in scouts_of(position) if unit.on_table]
    guided = any(unit.roster.role == "guide" for unit in scouts)
    return pool.plus("scouts", rules.scout_dice * len(scouts)).plus("guide", rules.guide_dice * guided)


def stands_to(rules: Rules, result: Readiness) -> bool:
    return result in _STANDS_TO.get(rules.march.stand_to, ())


def stand_to(state: State, side: int) -> None:
    for unit in state.on_table(side):
        rested = state.supposing(unit)
        rested.activation = Activation(unit.id, unit.full_ap)
        if Hold.is_open(rested):
            state.change(unit.id, "holding", holding=ready_weapon(unit, "").name)


def searches(position: Position) -> list["Search"]:
    """The scouts' searches, nearest marker first, so that the order reveals nothing."""
    return [
        Search(scout.id, enemy.id)
        for scout in scouts_of(position)
        if scout.fighting
        for enemy in sorted(position.enemies(scout), key=lambda enemy: (gap(scout, enemy), enemy.places))
        if enemy.hidden and within(scout, enemy, position.rules.march.search_within)
    ]


@dataclass(frozen=True)
class Search(RollStep):
    """A scout's roll to spot, which needs no line of sight."""

    scout: str
    target: str
    tag: Literal["search"] = "search"

    def test(self, position: Position) -> Test | None:
        target = position.units.get(self.target)
        if not (target and target.fighting and target.hidden):
            return None
        return spotting_test(position, position.units[self.scout], target)

    def second_chance(self, position: Position, rolled: Rolled) -> None:
        """No rerolls: Luck would mean a question for every marker before the battle began."""

    def settle(self, state: State, rolled: Rolled) -> None:
        if rolled.passed:
            hiding.reveal_the_exposed(state, [(self.target, "spotted")])
