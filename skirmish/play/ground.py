"""The ground in words: what is at a place, where a unit stands, and whether it is on fire."""

import math
from functools import lru_cache
from statistics import mode

import shapely

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.fires import blazing, figures_in, fires_lit, is_ablaze
from skirmish.table.buildings import DOOR_WIDTH
from skirmish.table.layout import Piece, Point
from skirmish.table.stations import Station
from skirmish.wording import counted, format_number

_RANKS = {"open": 0, "soft": 1, "hard": 2, "water": 3, "ford": 4, "solid": 5, "path": 6, "building": 7}
_GOINGS = {
    "soft": "soft cover",
    "hard": "hard cover",
    "building": "hard cover",
    "water": "for canoes only",
    "solid": "impassable, and blocks sight",
}


def piece_at(position: Position, place: Point) -> Piece | None:
    """The terrain piece that takes precedence at `place`. A hill lies under it."""
    goings = position.rules.terrain
    pieces = (piece for piece in position.terms.layout.pieces if goings[piece.kind] != "hill")
    under = [piece for piece in pieces if shapely.contains_xy(_polygon(piece), *place)]
    return max(under, key=lambda piece: _RANKS[goings[piece.kind]], default=None)


@lru_cache(maxsize=1000)
def _polygon(piece: Piece) -> shapely.Polygon:
    return shapely.Polygon(piece.outline)


def ground_words(position: Position, place: Point) -> str:
    piece, rules, station = (
        piece_at(position, place),
        position.rules,
        Station(position.table, position.rules, place),
    )
    going, movement = rules.terrain[piece.kind] if piece else "open", rules.movement
    rates = {"soft": movement.soft, "hard": movement.hard, "building": movement.hard, "ford": movement.ford}
    cost = (
        "" if going in ("water", "solid") else f"{format_number(rates.get(going, movement.open))} AP an inch"
    )
    name = (piece.look or piece.kind).replace("-", " ").capitalize() if piece else "Open ground"
    facts = [_GOINGS.get(going), cost]
    if station.level:
        name = f"{name} on a hill, level {station.level}" if piece else f"Hill, level {station.level}"
        facts += [f"{format_number(rules.hills.climb)} AP to climb a level"] * (station.building is None)
    words = f"{name}: {', '.join(filter(None, facts))}"
    if station.building is not None:
        doors = position.table.buildings[station.building].doors
        at_one = any(math.dist(door, place) <= DOOR_WIDTH / 2 for door in doors)
        words += f". {'A door' if at_one else counted(len(doors), 'door')}"
        lit = fires_lit(position.units.values()).get(station.building)
        return words if lit is None else f"{words}. {_fire(position, lit).capitalize()}"
    if station.level:
        words += (
            f". At the crest, looking {station.facing}" if station.lines_the_edge else ". Behind the crest"
        )
    return words


def _fire(position: Position, lit: int) -> str:
    if is_ablaze(lit, position.round):
        return "ablaze: it burns as each round ends"
    return f"alight: it blazes as {'this' if is_ablaze(lit, position.round + 1) else 'the next'} round ends"


def _earliest_fire(position: Position, unit: Unit) -> int | None:
    """The round in which a building that the unit has figures in was set alight."""
    fires = fires_lit(position.units.values())
    return min(
        (lit for building, lit in fires.items() if figures_in(position, unit, [building])), default=None
    )


def will_burn(position: Position, unit: Unit) -> bool:
    """Whether a unit that stays where it is takes wounds as this round ends."""
    return bool(figures_in(position, unit, blazing(position)))


def fire_warning(position: Position, unit: Unit) -> str:
    if (lit := _earliest_fire(position, unit)) is None:
        return ""
    wounds = counted(position.rules.buildings.fire_wounds, "wound")
    return f"The building is {_fire(position, lit)}, for {wounds} to a unit inside."


def whereabouts(position: Position, unit: Unit) -> str:
    """Such as "indoors" or "4 of 6 on level 2", or nothing in the open at level 0."""
    table, count = position.table, len(unit.places)

    def some(figures: int, where: str) -> str:
        return where if figures == count else f"{figures} of {count} {where}"

    words = [some(inside, "indoors")] if (inside := int(table.indoors(unit.bases).sum())) else []
    levels = table.levels_at(unit.bases).tolist()
    if top := max(levels, default=0):
        words.append(some(levels.count(top), f"on level {top}"))
    return ", ".join(words)


def outlook(position: Position, unit: Unit) -> str:
    """How many figures are placed to see out or down, in words that follow `whereabouts`."""
    stations = [Station(position.table, position.rules, place) for place in unit.places]
    indoors = [station for station in stations if station.building is not None]
    placed = indoors or [station for station in stations if station.level]
    at, behind = (
        ("at the walls", "too far in to see out") if indoors else ("at the crest", "behind the crest")
    )
    lining = [station.facing for station in placed if station.lines_the_edge]
    if (count := len(lining)) and not indoors:
        at = f"at the {mode(lining)} crest"
    return f", {behind}" if not count else f", {at}" if count == len(placed) else f", with {count} {at}"
