"""Notes how a battle stood at each attack, courage check and rally, and what else might have been rolled."""

import math
from typing import NamedTuple

from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.state import RollStep, State, Test
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.odds.forecast import chance, wound_odds
from skirmish.battle.rules.attacks import RollDamage, RollToHit, most_wounds, wounds_from
from skirmish.battle.rules.giving_way import Nerve, nerve_of
from skirmish.battle.rules.scoring import points_held
from skirmish.table.paths import middle

STEADY, BROKEN, ROUTED, OUT = range(4)
_NEVER = Nerve(0, 30)  # for animals, which do not give way


class Outcome(NamedTuple):
    """One way in which a roll could leave a unit."""

    roll: int
    unit: int
    wounds: int
    disorder: int  # from `STEADY` to `OUT`
    chance: float


class RollLog(NamedTuple):
    """Plain numbers, whose columns are named in `luck_features`."""

    table: int
    rosters: list[tuple[float, ...]]  # by unit
    units: list[list[tuple[float, ...]]]  # by roll and unit
    acting: list[int]  # by roll: the unit whose activation it is, or −1
    sides: list[list[tuple[float, ...]]]  # by roll and side
    outcomes: list[Outcome]
    happened: list[int]  # for each roll, its place in `outcomes`


class RollKeeper:
    def __init__(self, state: State, table: int) -> None:
        units = [unit for unit in state.units.values() if not unit.roster.decoy]
        self._state, self._numbers = state, {unit.roster.id: k for k, unit in enumerate(units)}
        self._latest = [(unit, _unit_row(state, unit)) for unit in units]  # few change between two rolls
        self.log = RollLog(table, [_roster_row(state, unit) for unit in units], [], [], [], [], [])
        self._fortunes: object = None  # the round, and each unit's size, Vit and disorder
        state.on_roll = self._note

    def _note(self, step: RollStep, test: Test, rolled: Rolled) -> None:
        state = self._state
        if isinstance(step, RollToHit):
            target = state.units[step.strike.target]
            odds = wound_odds(facts_of_strike(state, step.strike), most_wounds(state, step.strike)).tolist()
            self._add(target, [(wounds, _disorder(target), each) for wounds, each in enumerate(odds)], 0)
        elif isinstance(step, RollDamage):
            self.log.happened[-1] += wounds_from(state, step.strike, rolled.margins)
        elif test.purpose in ("courage", "rally"):
            now, passes = _disorder(test.unit), chance(state, test)
            failed, passed = (ROUTED, STEADY) if test.purpose == "rally" else (OUT if now else BROKEN, now)
            self._add(test.unit, [(0, failed, 1 - passes), (0, passed, passes)], rolled.passed)

    def _add(self, unit: Unit, outcomes: list[tuple[int, int, float]], happened: int) -> None:
        state, log, number = self._state, self.log, self._numbers.get(unit.roster.id, -1)
        log.happened.append(len(log.outcomes) + happened)
        log.outcomes.extend(Outcome(len(log.units), number, *each) for each in outcomes)
        for each in state.units.values():
            if (k := self._numbers.get(each.roster.id)) is not None and self._latest[k][0] is not each:
                self._latest[k] = each, _unit_row(state, each)
        log.acting.append(self._numbers.get(state.acting.roster.id, -1) if state.activation else -1)
        log.units.append([row for _, row in self._latest])
        # The sides' rows are slow to make, and moving alone seldom changes them.
        was, self._fortunes = self._fortunes, (state.round, [row[:3] for row in log.units[-1]])
        log.sides.append(log.sides[-1] if self._fortunes == was else [_side_row(state, k) for k in (0, 1)])


def _disorder(unit: Unit) -> int:
    return OUT if unit.is_out else ROUTED if unit.routed else BROKEN if unit.broken else STEADY


def _roster_row(state: State, unit: Unit) -> tuple[float, ...]:
    roster, profile = unit.roster, unit.profile
    points = max(1, roster.points)
    loss = points / roster.figures if state.rules.ending.counts == "points" else 1
    whole_vit = profile.vit if unit.is_character else 0
    dice = profile.rs, profile.ag, profile.s, profile.longest_range, profile.ap, unit.is_irregular
    return unit.side, points, roster.figures, whole_vit, loss, roster.leader, *dice


def _unit_row(state: State, unit: Unit) -> tuple[float, ...]:
    place = middle(unit.places) if unit.places and unit.on_table else None
    where = (*place, state.table.cover_at(place)) if place else (math.nan, math.nan, 0)
    posture = unit.done, bool(unit.carrying), unit.hidden, unit.prone, bool(unit.holding)
    return unit.size, unit.vit, _disorder(unit), *posture, *where


def _side_row(state: State, side: int) -> tuple[float, ...]:
    nerve, goal = nerve_of(state, side) or _NEVER, goal_of(state, side)
    (done, needed), left = goal.progress(), state.terms.rounds - state.round
    goals = goal.score(), done / (needed or 1), points_held(state, side), nerve.presses_on
    time = left, state.round < state.rules.ending.from_round
    return nerve.lost, max(1, nerve.limit), nerve.wavering, *goals, *time
