"""What a player may be asked."""

from typing import Literal

from skirmish.battle.engine.events import FateRolled, Purpose, Rolled
from skirmish.battle.engine.immutable import immutable
from skirmish.battle.engine.strikes import Strike
from skirmish.dice.pools import Pool

Question = Literal[
    "deploy", "first", "activate", "act", "bodyguard", "dive", "held-shot", "luck", "dice", "ruling"
]
# These are asked only at a real table. Both sides hear them, and a person answers even for the computer.
FOR_THE_TABLE: tuple[Question, ...] = ("dice", "ruling")


NO_UNDO = "Nothing can be taken back past a roll, a reveal or the enemy's chance to react."


@immutable
class DiceCall:
    """A roll to be made with real dice, and answered with one number from `least` to `most`."""

    purpose: Purpose
    unit: str
    pool: Pool
    most: int
    least: int = 0
    needs: int | None = None  # the number at which the result changes, if that is known
    defends: bool = False
    other: str = ""  # the unit that rolls against it
    figure: int = 0  # whose fate it is
    strike: Strike | None = None


@immutable
class Decision:
    kind: Question
    side: int
    units: tuple[str, ...] = ()  # those that it is about, or that may be chosen
    strike: Strike | None = None  # the attack that waits for the answer
    roll: Rolled | FateRolled | None = None  # the roll that may be made again
    thanks_to: str = ""  # what allows the reroll, such as Luck
    call: DiceCall | None = None


class DiceWanted(Exception):
    """Stops a step that needs real dice. It runs again from its start once they are entered."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class Illegal(Exception):
    """An action that the rules do not allow. The message says why, in the players' words."""
