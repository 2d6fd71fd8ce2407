"""The pose and facing of each figure, which show its unit's state."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from skirmish.army.looks import UNPAINTED, Paint
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.draw.figures.looks import Pose, look_in_play
from skirmish.draw.figures.miniatures import Base, Figure, Prop, blind, step_of
from skirmish.draw.figures.sculpts import VARIANTS
from skirmish.table.layout import Point
from skirmish.table.paths import bearing
from skirmish.ui.battle.animation.animator import Animator, Stance

_TOUCHING = 0.3  # inches between two bases whose figures are shown to fight
_LEAST_TURN: dict[Pose, float] = {"prone": 0.8, "aiming": 0.4, "striking": 0.4}  # radians


class Posed(NamedTuple):
    number: int  # among its unit's places
    place: Point
    base: Base
    subject: Figure | Prop
    foe: Point | None = None  # the enemy figure that it touches


def pose_of(unit: Unit, engaged: bool = False, doing: Pose | None = None) -> Pose:
    """`doing` is what it is seen to do, or did last in this round."""
    if unit.captive:
        return "captive"
    if unit.prone:
        return "prone"
    if unit.broken:
        return "running"
    if engaged:
        return "striking"
    if unit.hidden:
        return "crouching"
    if unit.holding or doing == "aiming":
        return "aiming"
    return "paddling" if unit.afloat else doing or "standing"


def subject_of(
    unit: Unit, viewer: int, paint: Paint, pose: Pose, stance: Stance, number: int = 0
) -> Figure | Prop:
    """A blind's owner sees one figure of what it hides. Anyone else sees only the marker."""
    if unit.blind and (unit.side != viewer or unit.roster.decoy):
        return blind(unit.side)
    figure = unit.figures[number] if number < len(unit.figures) else 0
    look = look_in_play(unit, figure, paint)
    if unit.carrying and not number and pose in ("standing", "marching"):
        look = look._replace(loaded=True)
    steps = pose in ("marching", "running") and stance.other_foot != bool(figure % 2)
    return Figure(look, step_of(_readable(stance.facing, pose)), pose, figure % VARIANTS, steps)


def _readable(facing: float, pose: Pose) -> float:
    """Turns a figure a little from where its pose would be too foreshortened to read."""
    if pose == "running":  # both raised arms show only on a slant
        return math.atan2(math.copysign(1.5, math.sin(facing)), math.copysign(1.0, math.cos(facing)))
    least = _LEAST_TURN.get(pose, 0.0)
    east, north = math.cos(facing), math.sin(facing)
    if abs(east) >= math.sin(least):
        return facing
    return math.atan2(
        math.copysign(math.cos(least), north), math.copysign(math.sin(least), round(east, 2) + 0.0)
    )


def in_a_dugout(unit: Unit) -> bool:
    return unit.afloat and not (unit.has("canoe") or unit.has("animal"))


def base_of(unit: Unit) -> Base:
    width = 2 * unit.radius * (0.66 if in_a_dugout(unit) else 1)
    return Base(unit.side, width, unit.is_character and not unit.blind)


def paint_of(position: Position, unit: Unit) -> Paint:
    return UNPAINTED if unit.has("animal") else position.terms.sides[unit.side].paint


def posed(position: Position, animator: Animator, unit: Unit) -> Iterator[Posed]:
    enemies = position.in_contact(unit) if unit.fighting and not animator.is_walking(unit) else ()
    foes = [(at, enemy.radius) for enemy in enemies if not animator.is_walking(enemy) for at in enemy.places]
    pose = pose_of(unit, bool(foes), animator.doing.get(unit.id))
    paint = paint_of(position, unit)
    base = base_of(unit)
    for number, stance in enumerate(animator.stances(unit)[: len(unit.figures)]):
        gap, foe = min(((math.dist(stance.place, at) - radius, at) for at, radius in foes), default=(0, None))
        if foe and pose == "striking":
            stance = stance._replace(facing=bearing(stance.place, foe))
        subject = subject_of(unit, animator.side, paint, pose, stance, number)
        yield Posed(number, stance.place, base, subject, foe if gap < unit.radius + _TOUCHING else None)
