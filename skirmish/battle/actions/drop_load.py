"""Putting down a load of stores."""

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.spoils import drop
from skirmish.rules.ruleset import Rules


class DropLoad(Action):
    tag, title, key, order, topic = "drop-load", "Drop load", "j", 112, "moving"

    def plan(self, position: Position) -> Plan:
        require(self.has_button(position), "The unit has no load.")
        # Otherwise one load could be handed from unit to unit, and cross the table in a round.
        require(not position.turn.moved_ap, "A unit drops its load before it moves, not after.")
        return Plan(lambda state: drop(state, state.acting))

    @classmethod
    def has_button(cls, position: Position) -> bool:
        return bool(position.acting.carrying) and goal_of(position, position.acting.side).takes_stores

    def cost_words(self, position: Position) -> str:
        return ""

    def tip(self, position: Position) -> str:
        return f"Leave the load where it lies, for either side to pick up. {self.reference(position.rules)}"

    @classmethod
    def reference(cls, rules: Rules) -> str:
        more = rules.followers.unladen_ap
        return f"Bearers who have dropped their load have {more} AP more from then on." if more else ""
