"""A whole action in one file, as one in skirmish/battle/actions/ would be."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from skirmish.battle.engine.action import Action, ChangeWords, RollWords
from skirmish.battle.engine.state import Plan, RollStep, Test
from skirmish.battle.rules.checks import require
from skirmish.dice.pools import Pool


class Whistle(Action):
    tag, title, key = "whistle", "Whistle", "w"
    rolls: ClassVar = {"whistle": RollWords("Whistling", "in tune", "flat", "to carry a tune")}
    changes: ClassVar = {"whistled": ChangeWords("{name} whistled a march.", "Tra-la!", "good")}

    @classmethod
    def cost(cls, rules):
        return 3

    @classmethod
    def check(cls, position):
        require(position.acting.is_character, "Only a character whistles.")

    def plan(self, position):
        step = RollToWhistle()
        return Plan(lambda state: state.then(step), self.cost(position.rules), test=step.test(position))

    @classmethod
    def reference(cls, rules):
        return "Whistle: 3 AP, and a goal on M."


@dataclass(frozen=True)
class RollToWhistle(RollStep):
    tag: Literal["whistle"] = "whistle"

    def test(self, position):
        return Test("whistle", position.acting, Pool.of("Mind", position.acting.profile.m), needs=1)

    def settle(self, state, rolled):
        if rolled.passed:
            state.change(state.turn.unit, "whistled")
