"""Where a side's goal sends one unit: to a load, a captive, a flag, a post to guard or ground to reach."""

import math
from functools import lru_cache
from typing import NamedTuple, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.ai.weapons import shoots_far
from skirmish.battle.engine.goal import GOALS
from skirmish.battle.engine.position import Position, gap
from skirmish.battle.engine.terms import Objective
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.scoring import holder, holders, points_held
from skirmish.battle.rules.spoils import lying_loads
from skirmish.battlefields.shapes import place_of
from skirmish.table.layout import Point
from skirmish.table.outlines import grown
from skirmish.table.paths import middle

_GUARDS_WITHIN = 8.0  # inches from a load
_ROUNDS_PER_GUARD = 0.15  # rounds that each figure by a load is expected to cost
_SOLDIERS_WAIT = 2.0  # rounds by which a column would rather send bearers for a load
_SHOOTERS_WAIT = 3.0  # the same for sending spearmen, and not shooters, for a guarded one
_BAIT = 2.0  # rounds from a column's load, guards included, beyond which ambushers fight on instead
_POST = 6.0  # inches from what it guards within which a unit keeps
_SALLY = 0.1  # share of their figures felled, after which guards leave their captives to fight
_SALLY_WITHIN = 12.0  # inches
_LAST_CALL = 2  # rounds to spare, at which a unit sets out to contest a flag that would win
_IN_HAND = 2.5  # rounds that a group allows for bad going and for being broken, on its way to some ground
_Place = TypeVar("_Place")


class Errand(NamedTuple):
    at: Point
    within: float
    what: str
    urgent: bool = False  # the errand is this unit's own, and it does not stop to fight
    sheltering: bool = False  # it has only to wait there, and so keeps out of fire


def errand_for(view: View, unit: Unit) -> Errand | None:
    """A place that the side's goal sends a unit to, and how near it must come."""
    goal, here = view.terms.sides[unit.side].goal, unit.places[0]
    errands = _load_to_fetch(view, unit) if GOALS[goal.kind].takes_stores else []
    errands += [
        Errand(other.places[0], 1.2 + view.rules.goals.free_within / 2, other.name)
        for other in view.on_table(unit.side)
        if other.captive
    ]
    if view.terms.stalemate == unit.side and not errands:
        errands = _post_to_keep(view, unit)
    if not errands and (flag := _flag_to_save(view, unit)):
        errands.append(Errand(flag.at, flag.within, flag.name, urgent=True))
    if goal.area:
        way = shapely.shortest_line(_well_inside(goal.area), shapely.Point(here))
        in_hand = 0 if unit.is_character else _IN_HAND
        is_late = view.round + way.length / unit.profile.ap + in_hand > view.terms.rounds
        errands.append(Errand(place_of(way), 1.0, "the ground that you must reach", urgent=is_late))
    return min(errands, key=lambda errand: math.dist(errand.at, here)) if errands else None


def _flag_to_save(view: View, unit: Unit) -> Objective | None:
    """When the enemy need only stay on its flags to win, the nearest go for them while there is time."""
    if (left := rounds_to_win(view, 1 - unit.side)) == math.inf:
        return None
    lost = [flag for flag in view.terms.flags if holder(view, flag) == 1 - unit.side]
    spare = [
        each for each in spare_for_flags(view, unit.side) if left <= _LAST_CALL or not each.roster.leader
    ]
    trips = [(rounds_to(u, flag) + u.done, u.id, k) for k, flag in enumerate(lost) for u in spare]
    flag = assigned(unit, [trip for trip in trips if trip[0] < left], lost)
    return flag if flag and rounds_to(unit, flag) + unit.done >= left - _LAST_CALL else None


def rounds_to_win(position: Position, side: int) -> float:
    """With this one, if the side keeps the flags that it holds. Infinite if time would run out first."""
    rule = goal_of(position, side)
    if not (rule.scores_flags and rule.goal.points and (held := points_held(position, side))):
        return math.inf
    rounds = max(1, math.ceil((rule.goal.points - position.earned[side]) / held))
    return rounds if position.round + rounds - 1 <= position.terms.rounds else math.inf


def spare_for_flags(view: View, side: int) -> list[Unit]:
    """The units that are free to go to a flag. The cheapest at each flag stays to keep it."""
    held = (holders(view, flag)[side] for flag in view.terms.flags)
    keepers = [min(units, key=lambda unit: unit.roster.points).id for units in held if units]
    able = (u for u in view.on_table(side) if u.is_armed and not (u.broken or u.roster.wanted))
    return [unit for unit in able if not (unit.id in keepers or view.in_contact(unit))]


def rounds_to(unit: Unit, flag: Objective) -> float:
    return (unit.inches_to(flag.at) - flag.within) / unit.profile.ap


def assigned(unit: Unit, trips: list[tuple[float, str, int]], places: list[_Place]) -> _Place | None:
    """The unit's place, if each goes to whoever is there soonest. A trip is rounds, a unit and an index."""
    while trips:
        _, name, index = min(trips)
        if name == unit.id:
            return places[index]
        trips = [trip for trip in trips if trip[1] != name and trip[2] != index]
    return None


def _post_to_keep(view: View, unit: Unit) -> list[Errand]:
    """Guards who win by waiting stay by what the enemy wants, until it gets there."""
    enemies = view.enemies(unit)
    if captives := [enemy.places[0] for enemy in enemies if enemy.captive]:
        post = Errand(middle(captives), _POST, "the captives", sheltering=True)
        return [] if _must_sally(view, unit.side) else [post]
    if area := view.terms.sides[1 - unit.side].goal.area:
        return _bank_to_keep(area, enemies)
    raided = goal_of(view, 1 - unit.side).takes_stores and not any(enemy.carrying for enemy in enemies)
    loads = [at for _, at in lying_loads(view)] if raided else []
    return [Errand(at, _GUARDS_WITHIN + _POST / 2, "the stores") for at in loads]


def _bank_to_keep(area: tuple[Point, ...], enemies: list[Unit]) -> list[Errand]:
    """Defenders lie back from where the enemy's foremost group will cross, until it has come that far."""
    ground, groups = _well_inside(area), [enemy for enemy in enemies if not enemy.is_character] or enemies
    ways = [shapely.shortest_line(ground, shapely.Point(middle(group.places))) for group in groups]
    way = min(ways, key=lambda way: way.length)
    return [Errand(place_of(way), _GUARDS_WITHIN, "the crossing", sheltering=True)] * (way.length > _POST)


def _must_sally(view: View, side: int) -> bool:
    """Guards all go out against guns that have come near or begun to tell, rather than be shot down."""
    own = [unit for unit in view.units.values() if unit.side == side and unit.is_armed]
    if sum(len(unit.fallen) for unit in own) >= _SALLY * sum(unit.roster.figures for unit in own):
        return True
    guns = (
        e for e in view.on_table(1 - side) if e.profile.ranged_weapons and not (e.is_character or e.broken)
    )
    return any(gap(unit, enemy) <= _SALLY_WITHIN for enemy in guns for unit in own if unit.fighting)


def _load_to_fetch(view: View, unit: Unit) -> list[Errand]:
    """The unit's load, if any. Each load still needed is assigned to the unit that can reach it soonest."""
    goal = goal_of(view, unit.side)
    able = (u for u in view.on_table(unit.side) if not (goal.marches and u.is_character))
    free = [u for u in able if not (u.carrying or u.broken or u.roster.decoy or view.in_contact(u))]
    if any(unit.is_armed and not unit.is_character for unit in free):  # a leader's place is with them
        free = [unit for unit in free if not unit.roster.leader]

    def guards_of(at: Point) -> list[Unit]:
        return [enemy for enemy in view.enemies(unit) if math.dist(enemy.places[0], at) < _GUARDS_WITHIN]

    def rounds(fetcher: Unit, at: Point) -> float:
        guards = sum(guard.size for guard in guards_of(at))
        return (
            math.dist(fetcher.places[0], at) / fetcher.profile.ap
            + _ROUNDS_PER_GUARD * guards
            + fetcher.roster.leader
            + _SHOOTERS_WAIT * (guards > 0 and shoots_far(fetcher))
            + _SOLDIERS_WAIT * (goal.marches and fetcher.is_armed)
        )

    pairs = [
        (rounds(u, at), u.id, load.name, load.within, at) for u in free for load, at in lying_loads(view)
    ]
    # A column may drop a load as bait, to be walked up to under fire.
    if goal_of(view, 1 - unit.side).marches:
        pairs = [pair for pair in pairs if pair[0] <= _BAIT]
    for _ in range(0 if goal.lacks_figures() else loads_short(view, unit.side)):
        if pairs:
            _, fetcher, name, inches, at = min(pairs)
            if fetcher == unit.id:
                must_fight = not goal.marches and any(g.is_armed and not g.broken for g in guards_of(at))
                return [Errand(at, inches, name, urgent=not must_fight)]
            pairs = [pair for pair in pairs if pair[1] != fetcher and pair[2] != name]
    return []


@lru_cache(maxsize=8)
def _well_inside(area: tuple[Point, ...]) -> BaseGeometry:
    return grown(shapely.Polygon(area), -3) or shapely.Polygon(area).point_on_surface()


def loads_short(view: View, side: int) -> int:
    """The loads that a side must still pick up."""
    had = sum(bool(unit.carrying) for unit in view.units.values() if unit.side == side)
    return view.terms.sides[side].goal.loads - had
