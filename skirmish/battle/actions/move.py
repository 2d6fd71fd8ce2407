"""Moving, with a path for each base."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action, Aimed
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position, gap
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules import hiding
from skirmish.battle.rules.checks import afford, require
from skirmish.battle.rules.formation import barred_ground, check_chain, check_room, fits
from skirmish.battle.rules.movement import ap_for_moving, may_move, pinned_figures
from skirmish.battle.rules.walking import Exit, start_walk
from skirmish.table.layout import Path, Point
from skirmish.table.paths import length, middle, polar, split
from skirmish.table.table import SLACK
from skirmish.wording import format_number

_BEARINGS = 8  # directions offered as candidates, besides those to enemies and objectives
_ENEMIES, _MET = (
    5,
    2,
)  # the nearest enemies that a candidate heads for, and those that one goes into contact with
_HEADWAY = 0.25  # of a move. With less, a way round is found to the nearest enemy or objective


@dataclass(frozen=True)
class Move(Action):
    paths: tuple[Path, ...]
    tag, title, order = "move", "Move", 5

    @classmethod
    def check(cls, position: Position) -> None:
        may_move(position)

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        """A sample, since there is no end of legal moves. Most are straight, since searches are slow."""
        unit, ap, centre = view.acting, ap_for_moving(view), middle(view.acting.places)
        inches, in_formation = ap / view.footing(unit).cheapest, fits(view, unit, unit.places)

        def straight(aim: Point, headway: float = 0.0) -> Self | None:
            paths = proposals.in_step(view, unit, aim, ap) if in_formation else None
            least = headway * min(inches, math.dist(centre, aim))
            return cls(paths) if paths and length(paths[0]) >= least else None

        def searched(aim: Point) -> Self | None:
            return cls(paths) if (paths := proposals.towards_place(view, unit, aim, ap)) else None

        moves: list[Self | None] = []
        for rank, enemy in enumerate(Aimed.targets(view)[:_ENEMIES]):
            aim, closes = middle(enemy.places), rank < _MET and gap(unit, enemy) <= inches
            move = None if closes else straight(aim, 0.0 if rank else _HEADWAY)
            moves.append(move or (cls.towards(view, enemy) if closes or not rank else None))
        places = sorted((objective.at for objective in view.terms.objectives), key=partial(math.dist, centre))
        moves += [straight(aim, _HEADWAY) or searched(aim) for aim in places[:1]]
        around = [polar(inches, math.tau * k / _BEARINGS, centre) for k in range(_BEARINGS)]
        moves += [straight(aim) for aim in (*places[1:], *around)]
        return filter(None, moves if any(moves) else [searched(aim) for aim in around])

    @classmethod
    def towards(cls, view: View, enemy: Unit) -> Self | None:
        """As far along the way into contact as the acting unit's AP go."""
        way = proposals.into_contact(view, view.acting, enemy)
        paths = way and proposals.cut_short(view, view.acting, way, ap_for_moving(view))
        return cls(paths) if paths else None

    def plan(self, position: Position) -> Plan:
        unit, paths = position.acting, _from_the_figures(position.acting, self.paths)
        going = self._going(paths)
        require(any(going), "The unit is already there.")
        if any(going[index] for index in pinned_figures(position)):
            raise Illegal("The unit is in close combat, and must break away first.")
        cost, leaves = _cost(position, unit, paths), self._ending(position, [path[-1] for path in paths])
        if unit.blind:
            if exposed := hiding.exposed_on_the_way(position, unit, paths):  # it stops to be set down
                paths = (split(paths[0], exposed[0])[0],)
                cost = _cost(position, unit, paths)
            afford(position, cost)
            if cost > ap_for_moving(position) + SLACK:
                most = format_number(position.rules.blinds.ap)
                raise Illegal(f"A blind spends at most {most} AP on moving.")

        def carry_out(state: State) -> None:
            state.note(moved_ap=state.turn.moved_ap + cost)
            start_walk(state, unit, paths, "move", leaves)

        return Plan(carry_out, cost, paths)

    def _going(self, paths: tuple[Path, ...]) -> list[bool]:
        return [length(path) > 0 for path in paths]

    def _ending(self, position: Position, ends: list[Point]) -> Exit | None:
        """Validates the end positions. Returns how the unit leaves the table, or None if it stays."""
        check_room(position, position.acting, ends)
        check_chain(position, position.acting, ends)
        return None


def _from_the_figures(unit: Unit, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    require(len(paths) == len(unit.places), "A move needs one path for each base.")
    exact = []
    for place, path in zip(unit.places, paths, strict=True):
        if not (path and math.dist(path[0], place) <= SLACK):
            raise Illegal("A path must start where its figure stands.")
        if not math.isfinite(length(path)):
            raise Illegal("That path leaves the table.")
        exact.append((place, *[(float(x), float(y)) for x, y in path[1:]]))
    return tuple(exact)


def _cost(position: Position, unit: Unit, paths: tuple[Path, ...]) -> float:
    """A group pays for its dearest figure."""
    footing, enemies = position.footing(unit), position.enemy_bases(unit)
    cost = max(footing.costs(paths, enemies))
    if cost == math.inf:
        require(all(footing.on_table(at) for path in paths for at in path), "That path leaves the table.")
        is_passable = all(footing.cost(path) < math.inf for path in paths)
        require(is_passable, f"That path crosses {barred_ground(unit)}.")
        raise Illegal("A base cannot pass through an enemy.")
    return cost
