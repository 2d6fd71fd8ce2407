"""A guest's checks on what a host sends, before any of it is drawn or used."""

from collections.abc import Iterable, Sequence
from typing import Any

import shapely

from skirmish.army.bonuses import MOST_DICE
from skirmish.army.temperaments import temperaments
from skirmish.battle.engine.events import Entry, Moved
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import all_goals
from skirmish.files.errors import BadInput, printable
from skirmish.scenario.file import MOST_FIGURES
from skirmish.table.layout import (
    HIGHEST_LEVEL,
    LARGEST_TABLE,
    MOST_CORNERS_IN_ALL,
    MOST_DOORS,
    MOST_PIECES,
    SMALLEST_TABLE,
    Point,
)

_LARGEST_NUMBER, _LONGEST_TEXT, _LONGEST_LIST = 10**7, 2000, 50_000
_MOST_AP, _MOST_VIT, _WIDEST_BASE = 200, 500, 12
_MOST_POOL = 4 * MOST_DICE


def require(holds: object, what: str) -> None:
    if not holds:
        raise BadInput(f"the host sent {what}.")


def check_plain(document: Any) -> None:
    """Refuses huge numbers and lists, and text that is too long or has control codes."""
    waiting = [document]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict | list):
            require(len(part) <= _LONGEST_LIST, "too long a list")
            waiting += [*part, *part.values()] if isinstance(part, dict) else part
        elif isinstance(part, str):
            plain = len(part) <= _LONGEST_TEXT and part == printable(part)
            require(plain, "text that is too long or has control codes")
        elif part is not None:
            require(abs(part) <= _LARGEST_NUMBER, "an absurd number")


def check_terms(terms: Terms) -> None:
    layout, areas = terms.layout, [area for side in terms.sides for area in side.areas]
    outlines = [piece.outline for piece in layout.pieces] + areas
    corners, sizes = [corner for outline in outlines for corner in outline], (layout.width, layout.depth)
    require(all(SMALLEST_TABLE <= size <= LARGEST_TABLE for size in sizes), "an absurd table")
    require(len(layout.pieces) <= MOST_PIECES and len(corners) <= 2 * MOST_CORNERS_IN_ALL, "too much terrain")
    require(all(piece.kind in terms.rules.terrain for piece in layout.pieces), "an unknown kind of terrain")
    require(all(1 <= piece.level <= HIGHEST_LEVEL for piece in layout.pieces), "an absurd hill")
    require(all(len(piece.doors) <= MOST_DOORS for piece in layout.pieces), "too many doors")
    require(all(abs(at) <= 1000 for corner in corners for at in corner), "terrain far off the table")
    solid = all(len(outline) > 2 and shapely.Polygon(outline).area for outline in outlines)
    require(solid, "an outline with no inside")
    require(all(side.goal.kind in all_goals() for side in terms.sides), "an unknown goal")
    require(all(side.temperament in temperaments() for side in terms.sides), "an unknown temperament")
    require(not terms.lessons and len(terms.objectives) <= MOST_PIECES, "lessons, or too many objectives")


def check_units(terms: Terms, units: Sequence[Unit]) -> None:
    require(sum(max(1, unit.roster.figures) for unit in units) <= 2 * MOST_FIGURES, "too many figures")
    for unit in units:
        profile, roster = unit.profile, unit.roster
        dice = [profile.s, profile.ag, profile.m, profile.rs, *(abs(t.dice) for t in profile.traits)]
        dice += (abs(number) for weapon in profile.weapons for number in (weapon.damage, weapon.accuracy))
        sane = all(0 <= each <= _MOST_POOL for each in dice) and 0 <= profile.ap <= _MOST_AP
        require(sane and 0 <= unit.vit <= profile.vit <= _MOST_VIT, "an absurd profile")
        based = 0 < unit.radius <= _WIDEST_BASE / 2
        require(unit.side in (0, 1) and based, "a unit with no side or an absurd base")
        numbers = (*unit.figures, *(figure for figure, _ in unit.fallen))
        numbered = all(0 <= figure < roster.figures for figure in numbers)
        require(roster.figures > 0 and numbered, "a figure that its unit lacks")
        require(len(roster.names) in (0, roster.figures), "names for figures that are not there")
        placed = 0 < len(unit.places) == (1 if unit.blind else unit.size)
        require(placed or not unit.on_table, "a unit with no place")
        _check_places(terms, (*unit.places, *(at for _, at in unit.fallen)))


def _check_places(terms: Terms, places: Iterable[Point]) -> None:
    """The numba kernels do no bounds checks, so a place off the table must not reach them."""
    width, depth = terms.layout.width, terms.layout.depth
    require(all(0 <= x <= width and 0 <= y <= depth for x, y in places), "a place off the table")


def check_entry(terms: Terms, entry: Entry) -> None:
    check_units(terms, entry.changed)
    if isinstance(entry.event, Moved):
        require(entry.event.paths and all(entry.event.paths), "a move with no path")
        _check_places(terms, (place for path in entry.event.paths for place in path))


def check_view(view: View) -> None:
    decision, strike = view.decision, view.decision and view.decision.strike
    named = [*(decision.units if decision else ()), *((strike.attacker, strike.target) if strike else ())]
    named += [view.activation.unit] if view.activation else []
    require(all(name in view.units for name in named), "a question about a unit that is not there")
    over = view.deciding is None and view.result
    require(view.deciding in (0, 1) or over, "a battle that nobody is to decide")
    require((decision is not None) == (view.deciding == view.side), "a question for the wrong side")
    require(not (decision and decision.kind == "act") or view.activation, "a turn with no unit")
    require(not view.activation or 0 <= view.activation.ap <= 2 * _MOST_AP, "absurd AP")
