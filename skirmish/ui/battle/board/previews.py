"""What is drawn on the table before a click: the path, ranges, blasts, lines of sight and the tape."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.army.ability import ForFriends
from skirmish.army.profiles import Weapon
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.facts import close_range
from skirmish.battle.rules.auras import reach_of
from skirmish.battle.rules.bursts import blast_of, on_bystanders
from skirmish.battle.rules.firing import least_range
from skirmish.draw.colours import GOLD, IVORY, Colour
from skirmish.play.ground import piece_at
from skirmish.play.intents import Intent
from skirmish.play.lines_of_fire import line_of_fire
from skirmish.play.tape import read_tape
from skirmish.play.threats import Threats, charge_reach, dead_ground, is_a_threat
from skirmish.table.buildings import Building
from skirmish.table.layout import Path, Point
from skirmish.table.outlines import corners_of
from skirmish.table.paths import between, length
from skirmish.table.placing import distances, least_gap
from skirmish.table.table import UNSEEN, Cover, Footing
from skirmish.ui.battle.board.table_pen import DARK, TablePen

WARNING: Colour = (255, 112, 84)
FRIENDLY: Colour = (150, 255, 170)
CONTOUR: Colour = (255, 214, 150)
VIEW: Colour = (170, 226, 255)
_SIGHT: dict[Cover, Colour] = {Cover.NONE: VIEW, Cover.SOFT: GOLD, Cover.HARD: WARNING}
_MOST_LINES = 12


@lru_cache(maxsize=8)
def stretches(footing: Footing, path: Path) -> list[tuple[float, Path]]:
    """Splits a path where its AP per inch changes, to the nearest twentieth of an inch."""
    steps = []
    for a, b in pairwise(path):
        count = max(1, math.ceil(math.dist(a, b) * 20))
        marks = (between(a, b, k / count) for k in range(count + 1))
        steps += [leg for leg in pairwise(marks) if leg[0] != leg[1]]
    # A step over a contour is priced downhill, since climbing is not paid for by the inch.
    rates = [round(min(footing.costs([leg, leg[::-1]])) / math.dist(*leg), 2) for leg in steps]
    # The one step that straddles an outline goes with the stretch before it.
    rates = [r if k == 0 or r in rates[k - 1 : k + 2 : 2] else rates[k - 1] for k, r in enumerate(rates)]
    parts = []
    for rate, run in groupby(zip(rates, steps, strict=True), lambda step: step[0]):
        legs = [leg for _, leg in run]
        parts.append((rate, (legs[0][0], *(end for _, end in legs[:-1] if end in path), legs[-1][1])))
    return parts


def dearest(view: View, paths: Sequence[Path]) -> list[tuple[float, Path]]:
    footing = view.footing(view.acting)
    return stretches(footing, max(paths, key=footing.cost))


def priced(view: View, paths: Sequence[Path]) -> str:
    """The dearest figure's move in words, such as 4.0" at 1 AP + 1.5" at 2 AP."""
    inches: dict[float, float] = {}
    for rate, part in dearest(view, paths):
        inches[rate] = inches.get(rate, 0.0) + length(part)
    parts = [f'{long:.1f}" at {rate:g} AP' for rate, long in inches.items() if long >= 0.05]
    levels = view.table.levels_climbed(max(paths, key=view.footing(view.acting).cost))
    climb = 0.0 if view.acting.afloat else levels * view.rules.hills.climb
    return " + ".join(parts + [f"{climb:g} AP to climb"] * bool(climb))


def draw_intent(pen: TablePen, view: View, unit: Unit, intent: Intent, waypoints: Sequence[Point]) -> None:
    if intent.beyond:
        pen.line((214, 204, 184) if intent.action else WARNING, max(intent.beyond, key=length), 1.2, dash=5)
    if intent.paths:
        for path in intent.paths[:12]:
            pen.line((232, 224, 200), path, 0.8)
        movement = view.rules.movement
        for rate, part in dearest(view, intent.paths):
            colour = IVORY if rate <= movement.open else GOLD if rate < movement.hard else WARNING
            pen.line(colour, part, 3, edged=True)
    for waypoint in waypoints:
        pen.ring(IVORY, waypoint, 0.15)
    strike = intent.plan.strike if intent.plan else None
    if intent.target and not (intent.paths and strike and strike.mode != "shot"):
        unit = unit.but(places=intent.ghosts or unit.places)
        marks = (strike.burst,) if strike and strike.burst else view.units[intent.target].places
        ends = line_of_fire(view.table, unit.places, marks)
        pen.line(GOLD if intent.action else WARNING, ends, 2, edged=True, dash=0 if intent.action else 6)


def draw_ranges(pen: TablePen, view: View, unit: Unit, weapon: Weapon) -> None:
    """An enemy whose base touches a ring is within it."""
    reach = weapon.range or 0.0
    for inches, dash in ((close_range(view.rules, reach), 4), (reach, 0)):
        pen.outline((190, 226, 255), around(unit.places, inches + unit.radius), 1, dash=dash)
    if inches := least_range(unit.profile, weapon):
        pen.outline(WARNING, around(unit.places, inches + unit.radius), 1.2, dash=4)


def draw_enemy_reach(pen: TablePen, view: View, enemy: Unit) -> None:
    """Darkens the ground that the enemy cannot see, rings its ranges, and shows its charge reach in red."""
    table = shapely.box(0, 0, view.terms.layout.width, view.terms.layout.depth)
    pen.wash((10, 10, 24), 95, dead_ground(view, enemy.id))
    if not is_a_threat(enemy):
        return
    if charge := charge_reach(view, enemy.id) & table:
        pen.wash(WARNING, 60, charge)
        pen.outline(WARNING, charge, 1)
    if reach := enemy.profile.longest_range:
        for inches, dash in ((close_range(view.rules, reach), 5), (reach, 0)):
            ring = around(enemy.places, inches + enemy.radius).boundary & table
            for part in shapely.get_parts(ring).tolist():
                pen.line(WARNING, list(part.coords), 1.5, edged=True, dash=dash)


def draw_threats(pen: TablePen, threats: Threats) -> None:
    for enemy in (*threats.shooters, *threats.chargers, *threats.fighters):
        for place in enemy.places:
            pen.ring(WARNING, place, enemy.radius + 0.1, 2.5)


@lru_cache(maxsize=8)
def around(places: tuple[Point, ...], inches: float) -> BaseGeometry:
    return shapely.MultiPoint(places).convex_hull.buffer(inches, quad_segs=18)


def draw_sight(pen: TablePen, view: View, unit: Unit) -> None:
    """A line to each enemy that the unit can see, coloured by the cover that it would have."""
    bases = unit.bases
    for enemy in sorted(view.enemies(unit), key=lambda enemy: least_gap(bases, enemy.bases))[:_MOST_LINES]:
        covers, gaps = view.table.sight_lines(bases, enemy.bases, covers=True), distances(bases, enemy.bases)
        gaps[covers == UNSEEN] = math.inf
        mine, theirs = divmod(int(gaps.argmin()), gaps.shape[1])
        if gaps[mine, theirs] < math.inf:
            pen.line(_SIGHT[Cover(covers[mine, theirs])], [unit.places[mine], enemy.places[theirs]], 1)


def draw_ground(pen: TablePen, view: Position, place: Point) -> None:
    """The exact outlines of the terrain, and of the hill, at a place."""
    table = view.table
    if level := table.level_at(place):
        for part in shapely.get_parts(table.layers.heights[level - 1]):
            if shapely.intersects_xy(part, *place):
                pen.outline(CONTOUR, part, 1.2)
    if (building := table.building_at(place)) is not None:
        draw_walls(pen, table.buildings[building], IVORY)
    elif piece := piece_at(view, place):
        pen.line(IVORY, [*piece.outline, piece.outline[0]], 1.2)


def draw_walls(pen: TablePen, building: Building, colour: Colour | None) -> None:
    """With no colour, only the doorways."""
    walls, doorways = _walls_and_doorways(building)
    if colour:
        pen.outline(colour, walls, 1)
    for doorway in doorways:
        pen.line(FRIENDLY, doorway, 2.5, edged=True)


@lru_cache(maxsize=128)
def _walls_and_doorways(building: Building) -> tuple[BaseGeometry, list[list[Point]]]:
    gaps = shapely.line_merge(building.floor.boundary - (walls := building.walls))
    return walls, [corners_of(gap) for gap in shapely.get_parts(gaps)]


def draw_tape(pen: TablePen, view: View, start: Point, end: Point) -> list[str]:
    tape = read_tape(view.table, view.rules, (start, end))
    inches = tape.inches
    pen.line(WARNING if tape.blocked_by else GOLD, [start, end], 4, edged=True)
    for k in range(int(inches) + 1):
        pen.ring(DARK, between(start, end, k / inches) if inches else start, 0.0, 1.4 if k % 6 else 2.6)
    cover = view.table.cover_from(start, end)
    sight = f"in sight, with {cover.name.lower()} cover" if cover else "in sight"
    cost = f"{tape.ap:.1f} AP{tape.climbing}" if tape.ap < math.inf else "impassable"
    sight = f"out of sight: {tape.why_unseen}" if tape.blocked_by else sight
    return [f'{inches:.1f}" · {cost}', tape.heights.capitalize(), sight.capitalize()]


def draw_command_range(pen: TablePen, position: Position, unit: Unit) -> None:
    """Draws how far the unit's orders and auras reach."""
    gifts = () if unit.broken or unit.blind or not unit.on_table else unit.profile.having(ForFriends)
    for inches in {reach_of(position.rules, unit.profile, ability) for _, ability in gifts}:
        ground = around(unit.places, inches + unit.radius)
        pen.wash(FRIENDLY, 22, ground)
        pen.outline(FRIENDLY, ground, 1.4, dash=2)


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
