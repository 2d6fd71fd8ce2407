"""Overlays for abilities: a blast's circle, a minimum range, and the reach of orders and auras."""

from skirmish.army.ability import ForFriends
from skirmish.army.profiles import Weapon
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.auras import reach_of
from skirmish.battle.rules.bursts import blast_of, on_bystanders
from skirmish.battle.rules.firing import least_range
from skirmish.draw.colours import Colour
from skirmish.ui.battle.board.previews import WARNING, around
from skirmish.ui.battle.board.table_pen import TablePen

FRIENDLY: Colour = (150, 255, 170)


def draw_command_range(pen: TablePen, position: Position, unit: Unit) -> None:
    """Draws how far the unit's orders and auras reach."""
    gifts = () if unit.broken or unit.blind or not unit.on_table else unit.profile.having(ForFriends)
    for inches in {reach_of(position.rules, unit.profile, ability) for _, ability in gifts}:
        ground = around(unit.places, inches + unit.radius)
        pen.wash(FRIENDLY, 22, ground)
        pen.outline(FRIENDLY, ground, 1.4, dash=2)


def draw_least_range(pen: TablePen, unit: Unit, weapon: Weapon) -> None:
    if inches := least_range(unit.profile, weapon):
        pen.outline(WARNING, around(unit.places, inches + unit.radius), 1.2, dash=4)


def draw_blast(pen: TablePen, position: Position, strike: Strike) -> None:
    if strike.burst is None:
        return
    ground = around((strike.burst,), blast_of(position.units[strike.attacker].profile, strike.weapon) / 2)
    pen.wash(WARNING, 70, ground)
    pen.outline(WARNING, ground, 2, edged=True)
    for each in (strike, *on_bystanders(position, strike)):
        unit = position.units[each.target]
        for figure in each.exposed:
            pen.ring(WARNING, unit.places[unit.figures.index(figure)], unit.radius, 2)
