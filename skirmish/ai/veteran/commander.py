"""The side's commander: picks an aim from the view alone, and gives each unit a role that serves it."""

from typing import Literal

from skirmish.ai.veteran.marching import is_beaten
from skirmish.ai.veteran.weights import Weights
from skirmish.ai.weapons import shoots_far
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.scoring import points_held

# An assault gathers out of sight first, a storm does not, and to waylay is to storm a column from ahead.
# With "fight" the guns do the work, and with "stand" the enemy must come to them.
Aim = Literal["withdraw", "get-through", "assault", "storm", "waylay", "stand", "fight"]
# The aims that are worth trying in place of the commander's own.
OTHER_AIMS: dict[Aim, tuple[Aim, ...]] = {
    "assault": ("storm", "stand"),
    "waylay": ("assault", "stand"),
    "fight": ("storm", "stand"),
    "stand": ("fight",),
    "withdraw": ("stand",),
}
Role = Literal["assault", "block", "reserve", "fire", "lead", "guard", "follow"]
CLOSING: tuple[Aim, ...] = ("assault", "storm", "waylay")
SPEARS: tuple[Role, ...] = ("assault", "block", "reserve")


def aim_of(view: View, weights: Weights) -> Aim:
    if is_beaten(view, weights.outmatched):
        return "withdraw"
    if goal_of(view, view.side).marches:
        return "get-through"
    if view.terms.stalemate == view.side:
        return "stand"
    spears = figures = 0
    for unit in view.units.values():
        if unit.side != view.side or unit.is_character or not unit.is_armed:
            continue
        if unit.status == "reserve" or (unit.status == "fighting" and not unit.broken):
            figures += unit.size
            spears += 0 if shoots_far(unit) or unit.afloat else unit.size
    if spears <= weights.spearhead * figures:
        return "stand" if _is_being_rushed(view, weights) else "fight"
    return "waylay" if goal_of(view, 1 - view.side).marches else "assault"


def _is_being_rushed(view: View, weights: Weights) -> bool:
    """Whether the enemy is mostly spearmen on the move, with no ground to hold, who will come to the guns."""
    if (
        goal_of(view, view.side).goal.kind not in ("defeat", "take-the-leader")
        or goal_of(view, 1 - view.side).marches
    ):
        return False
    groups = fighting_groups(view, 1 - view.side)
    spears = [group for group in groups if not shoots_far(group)]
    mostly = sum(group.size for group in spears) > weights.spearhead * sum(group.size for group in groups)
    return mostly and (view.round == 1 or any(group.moved for group in spears))


def is_outscored(view: View) -> bool:
    """Whether the enemy is scoring more by its flags than this side, and so has no need to move."""
    if not (view.round > 1 and goal_of(view, 1 - view.side).scores_flags):
        return False
    return points_held(view, 1 - view.side) > points_held(view, view.side)


def role_of(view: View, unit: Unit, aim: Aim) -> Role:
    if not unit.is_armed:
        return "follow"
    if unit.is_character and not unit.has("animal"):
        return "guard" if follows_a_ward(unit) else "lead"
    if shoots_far(unit):
        return "fire"
    if goal_of(view, 1 - view.side).marches and not unit.has("animal"):
        return "block"
    is_outranged = any(shoots_far(enemy) for enemy in view.enemies(unit))
    waits = aim == "stand" or (aim == "fight" and not (is_outranged or unit.has("animal")))
    return "reserve" if waits else "assault"


def follows_a_ward(unit: Unit) -> bool:
    return unit.has("bodyguard") and not unit.roster.leader


def fighting_groups(position: Position, side: int) -> list[Unit]:
    """A side's armed groups that are steady."""
    return [
        unit
        for unit in position.on_table(side)
        if unit.is_armed and not (unit.is_character or unit.broken or unit.captive)
    ]
