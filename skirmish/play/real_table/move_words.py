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
    "move": "move",
    "charge": "charge",
    "flight": "run",
    "back": "fall back",
    "guard": "step in,",
    "settle": "make room,",
}
_UNDERFOOT = ("hill", "trail", "open")  # poor landmarks, beside whatever lies on them
_ASIDE = 2.0  # inches by which a line may miss what it heads towards
_ON_THE_SPOT = 0.75  # inches that a group's middle may move, while its figures only change places
_WINDING = 1.2  # a way this much longer than the straight line must be followed on the map


def called(unit: Unit) -> str:
    return unit.id if unit.blind else unit.name


def terrain_at(layout: Layout, at: Point) -> str:
    """The name of the cover or building that a place is in, or nothing."""
    here = (each for each in reversed(landmarks(layout)) if shapely.contains_xy(each.shape, *at))
    return next((each.name for each in here if each.kind not in (*_UNDERFOOT, "river", "ford", "bridge")), "")


def in_a_sentence(landmark: str) -> str:
    return landmark if landmark[-1].isdigit() else f"the {landmark.lower()}"


def touching(terms: Terms, unit: Unit, others: Collection[Unit]) -> list[str]:
    enemies = (each for each in others if each.side != unit.side and each.fighting)
    return [called(each) for each in enemies if within(unit, each, terms.rules.bases.contact)]


def moving(
    terms: Terms, event: Moved, unit: Unit, others: Collection[Unit], earlier: Path, first: str
) -> Task:
    """`unit` is as the move left it. In the same order it has come the `earlier` way, or done `first`."""
    layout, steps = terms.layout, places_along(event.paths, np.linspace(0, 1, 9)).mean(axis=1)
    way = (*earlier, *((x, y) for x, y in steps.tolist()))
    start, end = way[0], way[-1]
    enemies = [each for each in others if each.side != unit.side and each.fighting]
    touched = touching(terms, unit, others)
    aim, landmark = _heading(layout, start, end, [] if event.pace in ("back", "flight") else enemies)
    if touched:
        aim, landmark = (
            f"{'still touching' if event.pace == 'back' else 'into contact with'} {listed(touched)}",
            "",
        )
    if length(way) > _WINDING * math.dist(start, end) + 0.5:
        aim += ", by the way that is marked"
    words = f"{called(unit)}: {_VERBS[event.pace]} {inches(max(0.5, length(way)))} {wind(start, end)}"
    if not touched and length(way) < _ON_THE_SPOT and len(unit.places) > 1:
        words, aim, landmark = f"{called(unit)}: re-form", "as on the map", ""
    ends = f"{'It' if len(unit.places) == 1 else 'Its middle'} ends {place_words(layout, end)}."
    detail = f"{first} {capitalised(aim)}. {ends}".strip()
    return Task(
        words, detail, unit.id, middle(unit.places), way, unit.places if touched else (), landmark=landmark
    )


def _heading(layout: Layout, start: Point, end: Point, enemies: list[Unit]) -> tuple[str, str]:
    """The words, and the landmark that they name."""
    if inside := terrain_at(layout, end):
        return (
            f"{'within' if inside == terrain_at(layout, start) else 'into'} {in_a_sentence(inside)}",
            inside,
        )
    ray = shapely.LineString([end, towards(start, end, 2 * (layout.width + layout.depth))])
    marks: list[tuple[BaseGeometry, str, str]] = [
        *(
            (it.shape, in_a_sentence(it.name), it.name)
            for it in landmarks(layout)
            if it.kind not in _UNDERFOOT[1:]
        ),
        *((shapely.MultiPoint(enemy.places), called(enemy), "") for enemy in enemies),
        *((shapely.Polygon(layout.strip(edge, 0.1)), f"the {edge} edge", "") for edge in EDGES),
    ]
    here, there = shapely.Point(start), shapely.Point(end)
    ahead = (
        (shape.distance(there) + 3 * shape.distance(ray), words, landmark)
        for shape, words, landmark in marks
        if shape.distance(there) < shape.distance(here) and shape.dwithin(ray, _ASIDE)
    )
    _, words, landmark = min(ahead, default=(0, f"the {wind(start, end)}", ""))
    return f"towards {words}", landmark
