"""What a player may be asked."""

from typing import Literal

from skirmish.battle.engine.events import FateRolled, Rolled
from skirmish.battle.engine.immutable import immutable
from skirmish.battle.engine.strikes import Strike

Question = Literal["deploy", "first", "activate", "act", "bodyguard", "dive", "held-shot", "luck"]


NO_UNDO = "Nothing can be taken back past a roll, a reveal or the enemy's chance to react."


@immutable
class Decision:
    kind: Question
    side: int
    units: tuple[str, ...] = ()  # those that it is about, or that may be chosen
    strike: Strike | None = None  # the attack that waits for the answer
    roll: Rolled | FateRolled | None = None  # the roll that may be made again
    thanks_to: str = ""  # what allows the reroll, such as Luck


class Illegal(Exception):
    """An action that the rules do not allow. The message says why, in the players' words."""
