"""A pool of dice, with the named modifiers that make up its size."""

from typing import NamedTuple

from skirmish.rules.ruleset import DiceRules

FLOOR = "never fewer than"


class Pool(NamedTuple):
    dice: int
    parts: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, name: str, dice: int) -> "Pool":
        return cls(dice, ((name, dice),))

    def plus(self, name: str, dice: int) -> "Pool":
        return Pool(self.dice + dice, (*self.parts, (name, dice))) if dice else self

    def at_least(self, dice: int) -> "Pool":
        return self if self.dice >= dice else self.plus(f"{FLOOR} {dice}", dice - self.dice)

    def ready(self, rules: DiceRules) -> "Pool":
        """The pool as it is rolled, after all modifiers."""
        return self.at_least(rules.smallest_pool)

    def __str__(self) -> str:
        (name, dice), *modifiers = self.parts
        words = (f"but {why}" if why.startswith(FLOOR) else f"{why} {signed(n)}" for why, n in modifiers)
        return ", ".join([f"{name} {dice}", *words])


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def goals_on(face: int, rules: DiceRules) -> int:
    return 2 if face >= rules.two_goals_from else 1 if face >= rules.one_goal_from else 0
