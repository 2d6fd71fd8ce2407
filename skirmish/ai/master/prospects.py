"""The features from which the chance of winning is predicted, scaled to about 1, in the model's order."""

import math

import numpy as np

from skirmish.ai.veteran.attack_tables import NEXT, best_at
from skirmish.ai.veteran.commander import fighting_groups
from skirmish.ai.veteran.errands import rounds_to_win
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.situation import cover_between, nearest_enemies
from skirmish.ai.veteran.weights import standard_weights
from skirmish.ai.weapons import shoots_far
from skirmish.ai.wounds import points_left
from skirmish.arithmetic import exp, log, tanh
from skirmish.battle.engine.position import Position, bases_of, gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.battle.odds.forecast import chance
from skirmish.battle.rules.auras import leader_reach
from skirmish.battle.rules.courage import courage_test
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.battle.rules.scoring import points_held, units_of
from skirmish.battle.rules.spoils import lying_loads
from skirmish.table.kernels import Floats
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.table.placing import least_gap

_RIVALS = 2  # the nearest enemies that each unit threatens
_FIGHTER_POINTS = 18.0  # points, roughly
_VIT_WEIGHT = 2
_NEXT_ROUND = 0.5  # how much a rally counts if it must wait until then
_FULL_CREDIT = 1.5  # the most that progress towards a goal counts for
_NO_NERVE = 8.0  # the fighters that animals are assumed able to lose, since they never give way


def prospects(position: Position, to_act: int | None) -> Floats:
    """The win model's input features, a row for each side. `to_act` is None between rounds."""
    left, rules = position.terms.rounds - position.round, position.rules
    units = [*position.on_table(0), *position.on_table(1)]
    waiting = sum(not unit.done for unit in units) / max(1, len(units))
    is_early = position.round < rules.ending.from_round
    time = [min(left, 10) / 8, left == 0, 1 / (1 + left + waiting), waiting, is_early]
    rooms, rows = [_nerve(position, side) for side in (0, 1)], []
    for side in (0, 1):
        strength, threats = _strength(position, side), _threats(position, side, rooms[1 - side][0])
        aims = [*_goal(position, side), *_cohesion(position, side)]
        rows.append([*time, to_act == side, *strength, *rooms[side][1:], *threats, *aims])
    return np.array(rows)


def _strength(position: Position, side: int) -> list[float]:
    armed = [u for u in units_of(position, side) if u.is_armed and (u.on_table or u.status == "reserve")]
    points = [points_left(unit, _VIT_WEIGHT) * (0.4 if unit.broken else 1) for unit in armed]
    whole, leader = math.fsum(points) + 1, position.leader(side)
    shares = np.zeros(8)
    for unit, worth in zip(armed, points, strict=True):
        cover = position.table.cover_at(unit.places[0]) if unit.on_table else 0
        sorts = (
            unit.broken,
            unit.prone,
            unit.on_table and not (unit.done or unit.broken),
            bool(unit.profile.ranged_weapons),
            unit.is_character,
            unit.hidden,
            not unit.on_table,
            cover / 2,
        )
        shares += np.array(sorts) * (worth / whole)
    return [
        log((whole + 15) / 300),
        log((1 + sum(unit.size for unit in armed if not unit.broken)) / 16),
        *shares.tolist(),
        leader.vit / leader.profile.vit if leader and leader.is_character and not leader.broken else 0.0,
        min(position.luck_left(side), 4) / 4,
    ]


def _nerve(position: Position, side: int) -> list[float]:
    """How many more fighters the side can lose before it gives way, and then features of its nerve."""
    if (nerve := nerve_of(position, side)) is None:
        return [_NO_NERVE, 0.0, 0.0, 0.0, 0.0, 0.0]
    each = 1.0 if position.rules.ending.counts == "fighters" else _FIGHTER_POINTS
    room = (nerve.limit - nerve.lost) / each
    steady = room - _expected_to_rout(position, side)
    return [
        room,
        min(1.5, nerve.lost / nerve.limit),
        nerve.is_gone,
        log((1 + max(0.0, room)) / _NO_NERVE),
        log((1 + max(0.0, steady)) / _NO_NERVE) + max(-_NO_NERVE, min(0.0, steady)) / _NO_NERVE,
        min(1.0, nerve.wavering / max(1.0, room)),
    ]


def _expected_to_rout(position: Position, side: int) -> float:
    """The fighters who should fail to rally, less those who are running and should rally."""
    figures = []
    for unit in position.on_table(side):
        if unit.broken and unit.is_armed:
            rallies = chance(position, courage_test(position, unit, "rally"))
            soon = _NEXT_ROUND if unit.done else 1.0
            figures.append(unit.size * soon * (-rallies if unit.routed else 1 - rallies))
    return math.fsum(figures)


def _threats(position: Position, side: int, room: float) -> list[float]:
    """Features of the harm that the side's units could do from where they stand, this round and next."""
    values = PointValues(position, side, standard_weights())
    able = [u for u in position.on_table(side) if u.is_armed and not (u.broken or u.captive)]
    aims = [(u, *near) for u in able for near in nearest_enemies(position, u, _RIVALS) if not near[1].hidden]
    tables = values.tables([values.pairs([values.stats(u)], [values.stats(e)])[0] for u, _, e in aims])
    best = dict[str, float]()
    for pair, (unit, inches, enemy) in enumerate(aims):
        cover = cover_between(position, position.table.usual_cover(unit.bases, enemy.bases), unit, enemy)
        best[unit.id] = max(best.get(unit.id, 0.0), best_at(tables, pair, NEXT, inches, cover))
    worths = [(best.get(unit.id, 0.0) / _FIGHTER_POINTS, unit) for unit in able]
    now = [worth for worth, unit in worths if not unit.done or unit.holding]
    later = math.fsum(worth for worth, unit in worths if unit.done)
    nearest = min([inches for _, inches, _ in aims], default=30.0)
    return [
        log(1 + math.fsum(now)) / 2,
        log(1 + max(now, default=0.0)) / 2,
        log(1 + later) / 2,
        tanh(math.fsum(now) / max(1.0, room) / 2),
        tanh((math.fsum(now) + later) / max(1.0, room) / 3),
        min(nearest, 30.0) / 20,
    ]


def _cohesion(position: Position, side: int) -> list[float]:
    """How much of the side is spearmen, how near those are to striking, and how many can hear the leader."""
    groups, leader = fighting_groups(position, side), position.leader(side)
    figures, enemies = max(1, sum(group.size for group in groups)), fighting_groups(position, 1 - side)
    fronts = bases_of(enemies)
    moves = [(g.size, least_gap(g.bases, fronts) / g.profile.ap) for g in groups if not shoots_far(g)]
    reach = leader_reach(position.rules, leader.profile) if leader and not leader.broken else -math.inf
    return [
        sum(size for size, _ in moves) / figures,
        math.fsum(size * min(left, 4.0) for size, left in moves) / figures / 2,
        sum(size for size, left in moves if left <= 1) / figures,
        sum(group.size for group in groups if leader and gap(leader, group) <= reach) / figures,
    ]


def _goal(position: Position, side: int) -> list[float]:
    rule, terms = goal_of(position, side), position.terms
    (done, needed), goal = rule.progress(), rule.goal
    steady = [u for u in position.on_table(side) if not (u.broken or u.roster.decoy or u.captive)]
    flags = terms.flags if rule.scores_flags else []
    held = points_held(position, side) if flags else 0
    near = math.fsum(flag.points * _nearness(steady, flag.at, flag.within) for flag in flags)
    wanted = [unit for unit in units_of(position, side) if unit.roster.wanted]
    health = [points_left(u, _VIT_WEIGHT) / (u.roster.points or 1) if u.is_up else 0.0 for u in wanted]
    scale = 20 + sum(unit.roster.points for unit in position.units.values()) / 4
    return [
        (rule.score() - goal_of(position, 1 - side).score()) / scale,
        terms.stalemate == side,
        bool(goal.edge or goal.area),
        rule.takes_stores or rule.takes_captives,
        rule.counts_enemy_figures or bool(goal.units and not goal.edge),
        bool(flags),
        min(1.0, done / needed) if needed else 0.0,
        1 / rounds_to_win(position, side),
        held / 30,
        near / 30,
        min(_FULL_CREDIT, _on_the_way(position, side, steady) / (needed or 1)),
        rule.lacks_figures(),
        1 - math.fsum(health) / len(health) if health else 0.0,
    ]


def _nearness(units: list[Unit], place: Point, within: float = 0.0) -> float:
    """1 if a unit is at the place, decaying with the activations that the nearest needs to get there."""
    away = (max(0.0, math.dist(middle(u.places), place) - within) / u.profile.ap for u in units)
    return exp(-min(away, default=math.inf))


def _on_the_way(position: Position, side: int, steady: list[Unit]) -> float:
    """Progress in figures or loads towards a goal, with part credit for those that are on the way."""
    rule, layout = goal_of(position, side), position.terms.layout
    goal, (done, needed) = rule.goal, rule.progress()

    def nearly(unit: Unit) -> float:
        aim = layout.beside(goal.edge, unit.places[0]) if goal.edge else middle(goal.area)
        return math.sqrt(_nearness([unit], aim))

    if rule.takes_captives:
        captors = (unit for unit in steady if unit.carrying)
        return done + math.fsum(position.units[u.carrying].size * (1 + nearly(u)) / 2 for u in captors)
    if rule.takes_stores:
        lying = math.fsum(_nearness(steady, at) for _, at in lying_loads(position))
        return done + math.fsum((1 + nearly(unit)) / 2 for unit in steady if unit.carrying) + lying / 5
    if goal.edge and goal.units:
        charges = [unit for unit in rule.named_units() if unit.on_table]
        gaps = (min([gap(u, each) for u in steady], default=99) for each in charges if each.captive)
        escort = math.fsum((1 + 2 * nearly(unit)) / 3 for unit in charges if not unit.captive)
        return done + escort + math.fsum(exp(-inches / 8) / 4 for inches in gaps)
    if needed and (goal.edge or goal.area):
        # The last of those that it needs decides when it wins, and the rest make no difference.
        figures = [1.0] * done * (not goal.area) + [each for u in steady for each in [nearly(u)] * u.size]
        figures = sorted(figures + [0.0] * needed, reverse=True)[:needed]
        return (math.fsum(figures) + needed * figures[-1]) * _FULL_CREDIT / 2
    return 0.0
