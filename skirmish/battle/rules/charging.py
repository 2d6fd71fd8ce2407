"""Where a charge takes each figure, and what it costs."""

import math

import numpy as np

from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position, gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.checks import afford, require
from skirmish.battle.rules.formation import kept_clear
from skirmish.battle.rules.lapping import lap_round
from skirmish.rules.ruleset import Rules
from skirmish.table.layout import Path, Point
from skirmish.table.paths import between, towards
from skirmish.table.placing import (
    AWAY,
    distances,
    nearest_first,
    nearest_of,
    rings_around,
    run_towards,
    straggle,
)
from skirmish.table.table import NOBODY, SLACK, Cover, as_array, as_bases
from skirmish.wording import format_number

CANNOT_KEEP_UP = "The rest of the group could not keep up with that charge."
_TURNS = [math.radians(degrees) for degrees in (0, 20, -20, 40, -40, 60, -60, 80, -80)]
_JOINS = (0.0, 0.25, 0.5, 0.75)  # shares of the first charger's run, at which another may fall in behind
_SLACK_CHAIN = 2.0  # inches by which a charge may stretch a group's chain


def charge_ap(rules: Rules, move_ap: float) -> float:
    return max(rules.charge.least_ap, move_ap * rules.charge.pace)


def can_run(position: Position, start: Point, end: Point) -> bool:
    """Whether a figure of the acting unit could charge along a line, if nobody were in its way."""
    ap = charge_ap(position.rules, position.footing(position.acting).cost((start, end)))
    return ap <= position.turn.ap + SLACK and not _walled_in(position, start, end)


def _walled_in(position: Position, start: Point, end: Point) -> str:
    if position.table.cover_at(start) == Cover.HARD:
        return "A charge cannot start in hard cover."
    crosses = start != end and position.table.crosses_hard_cover(start, end)
    return "A charge cannot pass through hard cover." if crosses else ""


def charging_paths(position: Position, unit: Unit, target: Unit) -> tuple[tuple[Path, ...], float]:
    """The path of each figure, and the charge's cost in AP."""
    first, end, ap = _first_charger(position, unit, target)
    if len(unit.places) == 1:
        return ((unit.places[0], end),), ap
    rules, footing, every_ap = position.rules, position.footing(unit), position.turn.ap
    usual = every_ap if rules.charge.pays_for == "dearest" else ap
    for most, manner in ((usual, "lapping"), (usual, "straight"), (every_ap, "filing")):
        paths = _with_followers(position, unit, target, (first, end), most / rules.charge.pace, manner)
        if _keeps_together(rules, unit, paths):
            return paths, max(ap, min(most, charge_ap(rules, max(map(footing.cost, paths)))))
    raise Illegal(CANNOT_KEEP_UP)


def _keeps_together(rules: Rules, unit: Unit, paths: tuple[Path, ...]) -> bool:
    def stretch(places: list[Point]) -> float:
        return straggle(places, unit.radius, rules.groups.chain_gap, rules.groups.spread)

    after = stretch([path[-1] for path in paths])
    return after <= _SLACK_CHAIN + SLACK or after <= stretch(list(unit.places)) + SLACK


def _first_charger(position: Position, unit: Unit, target: Unit) -> tuple[int, Point, float]:
    """The index of the nearest figure that can charge, where it ends, and the cost in AP."""
    rules, table, footing = position.rules, position.table, position.footing(unit)
    require(position.sees(unit, target), "The target is out of sight.")
    indoors = table.indoors(target.bases).tolist() if table.buildings else [False] * len(target.places)
    require(not all(indoors), "Nobody charges those who are in a building. Walk up and fight instead.")
    if (least := charge_ap(rules, gap(unit, target) * footing.cheapest)) > position.turn.ap + SLACK:
        has = format_number(position.turn.ap)
        raise Illegal(f"That charge costs at least {format_number(least)} AP, and the unit has {has}.")
    touching, enemies = unit.radius + target.radius, position.enemy_bases(unit)
    gaps, others = (distances(unit.bases, target.bases) - touching).tolist(), position.other_bases(unit)
    reasons, cheapest = [], math.inf
    for index in sorted(range(len(gaps)), key=lambda k: min(gaps[k])):
        start = unit.places[index]
        if why := _walled_in(position, start, start):
            reasons.append(why)
            continue
        if min(gaps[index]) < rules.charge.shortest - SLACK:
            shortest = format_number(rules.charge.shortest)
            reasons.append(f'A charge needs a run of {shortest}". Walk up and fight instead.')
            continue
        bases = np.concatenate((others, unit.bases[:index], unit.bases[index + 1 :]))
        nearest = (
            target.places[k]
            for k in sorted(range(len(indoors)), key=gaps[index].__getitem__)
            if not indoors[k]
        )
        marks = [mark for mark in nearest if table.sees(start, mark)]
        for end in (towards(mark, start, touching, turn) for turn in _TURNS for mark in marks):
            cost = footing.cost((start, end), enemies)
            if cost == math.inf or not footing.has_room(end, bases):
                reasons.append("There is no clear straight line into contact.")
            elif why := _walled_in(position, start, end):
                reasons.append(why)
            elif (ap := charge_ap(rules, cost)) <= position.turn.ap + SLACK:
                return index, end, ap
            else:
                cheapest = min(cheapest, ap)
    if cheapest < math.inf:
        afford(position, cheapest)
    raise Illegal(reasons[0] if reasons else "There is no clear straight line into contact.")


def _with_followers(
    position: Position, unit: Unit, target: Unit, lead: tuple[int, Point], budget: float, manner: str
) -> tuple[Path, ...]:
    """The others run to the free places nearest the target, in the manner named."""
    (first, end), paths = lead, list[Path]((place, place) for place in unit.places)
    paths[first] = (unit.places[first], end)
    table, footing, enemies = position.table, position.footing(unit), position.enemy_bases(unit)
    # They keep off other enemies, since the charge was not declared on those.
    bystanders = [enemy.bases for enemy in position.enemies(unit) if enemy.id != target.id]
    clear = kept_clear(np.concatenate([NOBODY, *bystanders]), position.rules.bases.contact)
    ends = as_bases([path[-1] for path in paths], unit.radius)
    bases, touching = np.concatenate((ends, position.other_bases(unit), clear)), unit.radius + target.radius
    ranks = rings_around(target.places, (touching, touching + 2 * unit.radius + 0.05))
    joins = [between(unit.places[first], end, share) for share in _JOINS] if manner == "filing" else []
    front = lap_round(position, unit, target, bases, budget, [first], True) if manner == "lapping" else {}

    def run(way: Path) -> Path:
        left = budget - (footing.cost(way, enemies) if len(way) > 1 else 0.0)
        if left < 0 or (len(way) > 1 and table.crosses_hard_cover(*way)):
            return (way[0], way[0])
        place = run_towards(footing, enemies, bases, (way[-1], end), ranks, target.bases, left)
        return (way[0], way[0]) if place == way[-1] else (*way, place)

    for index in nearest_first(unit.bases, target.bases):
        start = unit.places[index]
        if index in front:
            paths[index] = front[index]
        elif index != first and table.cover_at(start) != Cover.HARD:
            bases[index, 0] = AWAY
            paths[index] = run((start,))
            if joins:
                runs = [paths[index], *(run((start, join)) for join in joins)]
                left_off = nearest_of(as_array([path[-1] for path in runs]), target.bases).round(1)
                paths[index] = runs[int(left_off.argmin())]
            bases[index, :2] = paths[index][-1]
    return tuple(paths)
