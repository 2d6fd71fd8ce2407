"""The decisions in laying a valley that a player has asked not to be stopped for."""

from dataclasses import dataclass

from skirmish.dice.streams import Stream
from skirmish.river.laying import Choice, Decision
from skirmish.river.tiles import Laid


@dataclass
class Shortcuts:
    """One player's wishes. A turning and a claim are real choices, so each is given up separately."""

    forced: bool = False  # take a decision that has only one answer; the others need this too
    turning: bool = False  # lay a tile that has one square but several turnings, by chance
    passing: bool = False  # pass the claim on a tile that a shortcut laid

    def answer(self, decision: Decision, chance: Stream, after_a_shortcut: bool) -> Choice | None:
        """None if the player must be asked. `after_a_shortcut`: whether one took the previous decision."""
        if not self.forced:
            return None
        if len(decision.choices) == 1:
            return decision.choices[0]
        if decision.question == "claim":
            return "pass" if self.passing and after_a_shortcut else None
        squares = {choice.cell for choice in decision.choices if isinstance(choice, Laid)}
        if self.turning and decision.question == "lay" and len(squares) == 1:
            return chance.choice(decision.choices)
        return None
