"""Who may move, how far, and by which edges a unit may leave."""

from collections.abc import Iterable
from typing import Literal

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.checks import require
from skirmish.rules.ruleset import Rules
from skirmish.table.layout import Edge
from skirmish.table.placing import nearest_of
from skirmish.table.table import SLACK


def may_move(position: Position) -> None:
    require(not position.acting.prone, "A prone unit must stand up before it moves.")
    require(not position.turn.rooted, "It stood still for its attack, and cannot move in this activation.")


def ap_for_moving(position: Position) -> float:
    turn = position.turn
    if position.acting.blind:
        return max(0.0, min(turn.ap, position.rules.blinds.ap - turn.moved_ap))
    return turn.ap


def exits(position: Position, unit: Unit) -> dict[Edge, Literal["safe", "through"]]:
    """The edges that a unit may walk off, and what it then counts as."""
    side = position.terms.sides[unit.side]
    return {side.edge: "safe", **({side.goal.edge: "through"} if side.goal.edge else {})}


def pinned_by(position: Position) -> list[Unit]:
    """The enemies that the acting unit must roll to break away from."""
    unit = position.acting
    armed = [enemy for enemy in position.in_contact(unit) if enemy.is_armed]
    if outnumbers(position.rules, unit, armed):
        return []
    return [enemy for enemy in armed if enemy.id not in position.turn.free_of]


def outnumbers(rules: Rules, unit: Unit, armed: Iterable[Unit]) -> bool:
    """Whether the unit outnumbers these enemies by enough to leave close combat without a roll."""
    return unit.size + SLACK >= rules.close_combat.free_break_odds * sum(enemy.size for enemy in armed)


def pinned_figures(position: Position) -> list[int]:
    """Which of the acting unit's bases are held in place. The rest of a group may close in."""
    unit, contact = position.acting, position.rules.bases.contact + SLACK
    if not position.in_contact(unit):
        return []
    gaps = [nearest_of(unit.bases, e.bases) - unit.radius - e.radius for e in pinned_by(position)]
    return [index for index in range(len(unit.places)) if any(gap[index] <= contact for gap in gaps)]
