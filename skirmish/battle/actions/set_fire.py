"""Firing a building's thatch, and beating the fire out."""

from abc import abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal

import shapely

from skirmish.battle.engine.action import Action, ChangeWords, RollWords
from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, RollStep, State, Test
from skirmish.battle.rules import attacks
from skirmish.battle.rules.checks import not_a_blind, require
from skirmish.battle.rules.fires import anyone_in, figures_by, fires_lit, is_ablaze, is_spared
from skirmish.battle.rules.spoils import wanted_alive
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK
from skirmish.wording import counted, format_number


class _AtTheThatch(Action):
    topic = "buildings"

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.buildings.fire_ap

    @classmethod
    def check(cls, position: Position) -> None:
        unit = position.acting
        require(position.table.buildings, "There is no building on this table.")
        not_a_blind(unit, "lay hands on the thatch")
        require(not unit.has("animal"), "An animal knows nothing of fire.")
        require(not position.turn.attacked, "That takes the unit's attack, which it has used.")
        require(not position.in_contact(unit), "A unit in close combat has its hands full.")

    @abstractmethod
    def step(self, position: Position) -> "RollAtTheThatch":
        """The roll to be made. Raises `Illegal` if there is no building to make it at."""

    def plan(self, position: Position) -> Plan:
        step = self.step(position)

        def carry_out(state: State) -> None:
            attacks.step_forward(state)
            state.then(step)

        return Plan(carry_out, self.cost(position.rules), test=step.test(position))


class SetFire(_AtTheThatch):
    tag, title, key, order = "set-fire", "Fire the thatch", "k", 72
    rolls: ClassVar = {
        "set-fire": RollWords("Firing the thatch", "it caught", "it did not catch", "to catch")
    }
    changes: ClassVar = {
        "set-fire": ChangeWords(
            "{name} set the building alight. It will blaze as the next round ends.",
            "Alight!",
            "good",
            "grave",
        )
    }

    def step(self, position: Position) -> "RollAtTheThatch":
        unit, inches = position.acting, format_number(position.rules.buildings.fire_within)
        require(unit.is_armed and not wanted_alive(position, unit), "Only the armed fire the thatch.")
        near = [each for each in _within_reach(position) if anyone_in(position, each, position.enemies(unit))]
        require(near, f'No figure is within {inches}" of a building that the enemy is in.')
        near = [building for building in near if building not in fires_lit(position.units.values())]
        require(near, "The building is already on fire.")
        near = [building for building in near if not is_spared(position, building, unit.side)]
        require(near, "Nobody fires a building with friends or captives inside.")
        return RollAtTheThatch(near[0], "set-fire")

    @classmethod
    def has_button(cls, position: Position) -> bool:
        unit, table = position.acting, position.table
        if not unit.is_armed or unit.has("animal") or table.any_indoors(unit.bases):
            return False
        return table.any_indoors(position.enemy_bases(unit))

    @classmethod
    def reference(cls, rules: Rules) -> str:
        fire = rules.buildings
        return (
            f"Fire the thatch: {fire.fire_ap:g} AP and the attack. {counted(fire.fire_goals, 'goal')}, "
            f'on a die for each figure within {fire.fire_within:g}" of the wall. From the end of the next '
            f"round, each unit inside takes {counted(fire.fire_wounds, 'wound')} a round."
        )


class BeatOut(_AtTheThatch):
    tag, title, key, order = "beat-out", "Beat out the fire", "k", 73
    advice = (
        "This takes the unit's attack, and rolls a die for each figure. A fire that has blazed stays alight."
    )
    rolls: ClassVar = {"beat-out": RollWords("Beating it out", "it went out", "it burned on", "to put out")}
    changes: ClassVar = {"beat-out": ChangeWords("{name} put the fire out.", "It is out", "good", "grave")}

    def step(self, position: Position) -> "RollAtTheThatch":
        fires = fires_lit(position.units.values())
        near = list(_within_reach(position, fires))
        require(near, "No figure is inside a burning building, or beside one.")
        near = [building for building in near if not is_ablaze(fires[building], position.round)]
        require(near, "The fire has taken hold, and is past putting out.")
        ours = (each for each in near if anyone_in(position, each, position.on_table(position.acting.side)))
        return RollAtTheThatch(next(ours, near[0]), "beat-out")

    @classmethod
    def has_button(cls, position: Position) -> bool:
        """Takes the key from Fire the thatch, unless only the enemy is in the burning building."""
        fires, side = fires_lit(position.units.values()), position.acting.side
        return any(
            anyone_in(position, each, position.on_table(side))
            or not (
                is_ablaze(fires[each], position.round)
                or anyone_in(position, each, position.on_table(1 - side))
            )
            for each in _within_reach(position, fires)
        )

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return "Beat out the fire: the same roll, from inside or by the wall, until the next round ends."


def _within_reach(position: Position, among: Collection[int] | None = None) -> Iterator[int]:
    """The buildings that the acting unit has figures in or beside, the nearest first."""
    unit, buildings = position.acting, position.table.buildings
    if among is None or among:
        gaps = shapely.distance(
            [building.floor for building in buildings], shapely.multipoints(unit.bases[:, :2])
        )
        for each in gaps.argsort(kind="stable")[:3].tolist():
            near = gaps[each] <= position.rules.buildings.fire_within + unit.radius + SLACK
            if near and (among is None or each in among):
                yield each


@dataclass(frozen=True)
class RollAtTheThatch(RollStep):
    building: int
    purpose: Literal["set-fire", "beat-out"]
    tag: Literal["thatch"] = "thatch"

    def test(self, position: Position) -> Test:
        pool = Pool.of("Figures", figures_by(position, position.acting, self.building))
        needs = position.rules.buildings.fire_goals
        return Test(self.purpose, position.acting, pool.ready(position.rules.dice), needs)

    def settle(self, state: State, rolled: Rolled) -> None:
        if not rolled.passed:
            return
        if self.purpose == "set-fire":
            state.change(state.turn.unit, fires=(*state.acting.fires, (self.building, state.round)))
        else:
            for unit in [unit for unit in state.units.values() if unit.fires]:
                state.change(unit.id, fires=tuple(fire for fire in unit.fires if fire[0] != self.building))
        state.change(state.turn.unit, self.purpose)
