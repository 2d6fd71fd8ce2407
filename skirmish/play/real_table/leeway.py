"""Orders as they are entered from a real table: roughly, and after the figures have been moved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.spot import Spot
from skirmish.battle.actions.stretch import Stretch
from skirmish.battle.engine.position import Position, gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.formation import fits
from skirmish.battle.rules.movement import exits
from skirmish.play import intents
from skirmish.play.attack_options import AttackOption, Prepared, attacks_on, on_its_feet
from skirmish.play.intents import Intent
from skirmish.play.move_outlines import ap_before_a_shot
from skirmish.table.landmarks import inches
from skirmish.table.layout import Path, Point
from skirmish.table.paths import length, middle, towards
from skirmish.table.placing import nearest_room
from skirmish.table.table import SLACK, as_bases

_A_SLIP = 1.25  # inches that a rough drag may add, without costing the unit its shot
_TOO_SLIGHT = 0.25  # inches over a whole move that are not worth a question
_QUERIED = 2.0  # inches. A longer drag is cut short, as on any table
_FOR_AN_ATTACK = (1.0, 2.0)  # AP
_MEANT_TO_TOUCH = 0.35  # inches


@dataclass(frozen=True)
class Queried(Intent):
    """A move that is a little too long, with the `note` that says so."""

    otherwise: Intent | None = None


def to_ground(view: View, aims: Sequence[Point]) -> Intent | None:
    aims = [*aims[:-1], _over_an_exit(view, aims[-1])]
    plain, start = intents.to_ground(view, aims), on_its_feet(view)
    if plain is None:
        return Intent(
            "Leave", barred=f"It can leave only by the {' or the '.join(exits(view, view.acting))} edge."
        )
    if isinstance(plain.action, Leave) or view.acting.blind or view.turn.stretched:
        return plain
    layout, (x, y), now = view.terms.layout, aims[-1], start.view
    if not (0 <= x <= layout.width and 0 <= y <= layout.depth):
        wide = start.then(Stretch(_FOR_AN_ATTACK[-1]))
        leave = wide and intents.to_ground(wide.view, aims)
        if wide and leave and isinstance(leave.action, Leave):
            return _queried(replace(leave, first=wide.steps), "The edge is a little too far.", plain)
        return plain
    ways = [plain.beyond or plain.paths, _in_step(now, aims) or ()]
    costs = {way: now.footing(now.acting).costs(way, now.enemy_bases(now.acting)) for way in ways if way}
    way = min(costs, key=lambda way: max(costs[way]), default=())
    if not way or max(costs[way]) == math.inf:
        return plain

    def over(ap: float) -> float:
        return max(
            length(path) * (1 - ap / cost) if cost else 0.0
            for path, cost in zip(way, costs[way], strict=True)
        )

    def paying(ap: float, title: str) -> Intent | None:
        more = max(costs[way]) - ap
        ready = start.then(Stretch(more)) if more > SLACK else start
        move = ready and intents.judged(ready.view, title, Move(way))
        if not (ready and move and move.action):
            return None
        return replace(move, first=ready.steps, ap=view.turn.ap - ready.view.turn.ap + move.ap)

    if (keeping := ap_before_a_shot(now)) > 0 and over(keeping) <= _A_SLIP:
        return paying(keeping, "Move, and still shoot") or plain
    if over(now.turn.ap) <= _TOO_SLIGHT:
        return paying(now.turn.ap, "Move") or plain
    if over(now.turn.ap) <= _QUERIED and (far := paying(now.turn.ap, "Move, if the tape allows")):
        return _queried(
            far, f"That is {inches(max(0.5, over(now.turn.ap)))} further than its AP allow.", plain
        )
    return plain


def _over_an_exit(view: View, aim: Point) -> Point:
    """An aim beyond an edge to leave by, if any of the unit's figures has been dragged over it."""
    unit, layout, (x, y) = view.acting, view.terms.layout, middle(view.acting.places)
    xs, ys = zip(*((at[0] + aim[0] - x, at[1] + aim[1] - y) for at in unit.places), strict=True)
    is_over = {
        "west": min(xs) < 0,
        "east": max(xs) > layout.width,
        "south": min(ys) < 0,
        "north": max(ys) > layout.depth,
    }
    return next((layout.beside(edge, aim, -1.0) for edge in exits(view, unit) if is_over[edge]), aim)


def _queried(intent: Intent, why: str, otherwise: Intent) -> Queried:
    return Queried(**vars(replace(intent, note=why)), otherwise=otherwise)


def _in_step(view: View, aims: Sequence[Point]) -> tuple[Path, ...] | None:
    """The unit as it stands, carried straight there, which is how a hand moves it."""
    unit, (x, y) = view.acting, middle(view.acting.places)
    paths = tuple((at, *((at[0] + aim[0] - x, at[1] + aim[1] - y) for aim in aims)) for at in unit.places)
    return paths if fits(view, unit, [path[-1] for path in paths]) else None


@lru_cache(maxsize=16)
def ways_at(view: View, enemy: str) -> tuple[AttackOption, ...]:
    """Attacks from where the figures stand, or in contact. Those that are just too far stretch the tape."""

    def meant(start: Prepared) -> list[AttackOption]:
        ways = attacks_on(start.view, enemy)
        ways = tuple(w for w in ways if not (w.start.paths and isinstance(w.action, Shoot | Spot)))
        return [replace(w, start=w.start._replace(steps=(*start.steps, *w.start.steps))) for w in ways]

    found = meant(Prepared(view))
    is_fresh = not (view.acting.blind or view.turn.attacked or view.turn.stretched)
    for ap in _FOR_AN_ATTACK if is_fresh else ():
        # The tape can be wrong about a distance, but not about what an attack costs.
        kinds = {kind for kind in (Charge, Fight) if kind.is_open(view)} - {type(way.action) for way in found}
        if kinds and (wide := Prepared(view).then(Stretch(ap))):
            for way in (way for way in meant(wide) if type(way.action) in kinds):
                # It is given no more than it needs, or it would have AP to spare that it never had.
                least = (
                    Prepared(view).then(Stretch(ap - way.ap_left + 0.01)) if 0.01 < way.ap_left < ap else None
                )
                found.append(
                    next((w for w in (meant(least) if least else ()) if w.action == way.action), way)
                )
    return tuple(found)


def is_in_doubt(view: View, enemy: Unit) -> bool:
    """Whether only sight, or a little range, keeps the acting unit from shooting at or spotting the enemy."""
    unit = view.acting
    if enemy.hidden:
        return Spot.is_open(view) and not view.sees(unit, enemy)
    reach, apart = unit.profile.longest_range, gap(unit, enemy)
    is_free = not (view.turn.attacked or view.in_contact(unit) or view.in_contact(enemy) or enemy.captive)
    return Shoot.is_open(view) and is_free and apart <= reach + _QUERIED and view.turn.ruling is None


def nudged(position: Position, unit: Unit, figure: int | None, by: Point) -> tuple[Point, ...]:
    """The places with one figure shifted, or all. Each takes the nearest room, or touches a near enemy."""
    moving = range(len(unit.places)) if figure is None else [figure]
    places, footing = list(unit.places), position.footing(unit)
    bases = np.concatenate((position.other_bases(unit), np.delete(unit.bases, list(moving), axis=0)))
    enemies = position.enemy_bases(unit).tolist()
    for index in moving:
        aim = (places[index][0] + by[0], places[index][1] + by[1])
        near = min(((math.dist(aim, (x, y)) - r, (x, y), r) for x, y, r in enemies), default=None)
        if near and near[0] - unit.radius <= _MEANT_TO_TOUCH:
            aim = towards(near[1], aim, near[2] + unit.radius + position.rules.bases.contact / 2)
        places[index] = nearest_room(footing, bases, aim, 2.0) or aim
        bases = np.concatenate((bases, as_bases([places[index]], unit.radius)))
    return tuple(places)
