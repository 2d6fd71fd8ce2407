"""A move as an order: which unit, how far, towards what, and to where."""

import math
from collections.abc import Collection

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.battle.engine.events import Moved, Pace
from skirmish.battle.engine.position import within
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.play.real_table.cards import Task
from skirmish.table.landmarks import inches, landmarks, place_words, wind
from skirmish.table.layout import EDGES, Layout, Path, Point
from skirmish.table.paths import length, middle, places_along, towards
from skirmish.wording import capitalised, listed

_VERBS: dict[Pace, str] = {
    "move": "Move {}",
    "charge": "Charge with {}",
    "flight": "{} must run",
    "back": "Push {} back",
    "guard": "{} steps in:",
    "settle": "Shift {}",
}
_UNDERFOOT = ("hill", "trail", "open")  # poor landmarks, beside whatever lies on them
_ASIDE = 2.0  # inches by which a line may miss what it heads towards
_WINDING = 1.2  # a way this much longer than the straight line must be followed on the map


def called(unit: Unit) -> str:
    return unit.id if unit.blind else unit.name


def in_terrain(layout: Layout, at: Point, opening: str) -> str:
    """The piece that a place is in, after some opening words, or nothing."""
    here = [each for each in landmarks(layout) if shapely.contains_xy(each.shape, *at)]
    named = [each for each in here if each.kind not in (*_UNDERFOOT, "river", "ford", "bridge")]
    return f"{opening}{named[-1].name}" if named else ""


def moving(terms: Terms, event: Moved, unit: Unit, others: Collection[Unit], earlier: Path = ()) -> Task:
    """`unit` is as the move left it. `earlier` is the way that it had already come, in the same order."""
    layout, steps = terms.layout, places_along(event.paths, np.linspace(0, 1, 9)).mean(axis=1)
    way = (*earlier, *((x, y) for x, y in steps.tolist()))
    start, end = way[0], way[-1]
    enemies = [each for each in others if each.side != unit.side and each.fighting]
    touched = [called(each) for each in enemies if within(unit, each, terms.rules.bases.contact)]
    aim = f"into contact with {listed(touched)}" if touched else _heading(layout, start, end, enemies)
    if length(way) > _WINDING * math.dist(start, end) + 0.5:
        aim += ", by the way that is marked"
    words = f"{_VERBS[event.pace].format(called(unit))} {inches(max(0.5, length(way)))} {wind(start, end)}"
    detail = f"{capitalised(aim)}. {'It' if len(unit.places) == 1 else 'Its middle'} ends"
    return Task(words, f"{detail} {place_words(layout, end)}.", unit.id, middle(unit.places), way)


def _heading(layout: Layout, start: Point, end: Point, enemies: list[Unit]) -> str:
    if inside := in_terrain(layout, end, ""):
        return f"{'within' if inside == in_terrain(layout, start, '') else 'into'} {inside}"
    ray = shapely.LineString([end, towards(start, end, 2 * (layout.width + layout.depth))])
    marks: list[tuple[BaseGeometry, str]] = [
        (each.shape, each.name) for each in landmarks(layout) if each.kind not in _UNDERFOOT[1:]
    ]
    marks += [(shapely.MultiPoint(each.places), called(each)) for each in enemies]
    marks += [(shapely.Polygon(layout.strip(edge, 0.1)), f"the {edge} edge") for edge in EDGES]
    here, there = shapely.Point(start), shapely.Point(end)
    ahead = (
        (shape.distance(there) + 3 * shape.distance(ray), name)
        for shape, name in marks
        if shape.distance(there) < shape.distance(here) and shape.dwithin(ray, _ASIDE)
    )
    return f"towards {min(ahead, default=(0, f'the {wind(start, end)}'))[1]}"
