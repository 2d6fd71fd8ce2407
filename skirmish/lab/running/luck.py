"""How much the dice favoured the first side in one battle.

Each roll adds what it did to that side's chance of winning, less what it was expected to do. The odds are the
engine's own, so luck averages exactly zero, and subtracting it from a result removes noise but adds no bias.
The chance of winning is a rough one. A poor guess at it would only remove less noise.
"""

import math
from typing import NamedTuple

from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.state import RollStep, State, Test
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.odds.forecast import chance, wound_odds
from skirmish.battle.rules.attacks import RollDamage, RollToHit, most_wounds, wounds_from
from skirmish.battle.rules.giving_way import Nerve, nerve_of
from skirmish.battle.rules.scoring import units_of

# Log odds of winning, fitted to duels: for a side's whole strength, and against each measure of its nerve.
_STRENGTH, _NEARLY_GONE, _LOSSES, _GONE = 2.6, 2.4, 0.9, 1.2
_BROKEN = 0.4  # the share of its strength that a broken unit keeps
_BREAKS = 0.3  # the chance that a group breaks after losses
_CHECKS = 0.7  # the weight of a check, since a unit that breaks may rally


class _Fortune(NamedTuple):
    """What one unit adds to its side's strength, losses and waverers."""

    strength: float
    lost: float
    wavering: float


class Luck:
    def __init__(self, state: State) -> None:
        self.total, self._state = 0.0, state
        self._by_wounds: list[float] = []  # the chance of winning after each result of the attack under way
        state.on_roll = self._note

    def _note(self, step: RollStep, test: Test, rolled: Rolled) -> None:
        state, unit = self._state, test.unit
        if isinstance(step, RollToHit):
            target = state.units[step.strike.target]
            odds = wound_odds(facts_of_strike(state, step.strike), most_wounds(state, step.strike)).tolist()
            self._by_wounds = self._chances(target, [(k, _after_wounds(target, k)) for k in range(len(odds))])
            self.total += self._by_wounds[0] - math.fsum(
                map(math.prod, zip(odds, self._by_wounds, strict=True))
            )
        elif isinstance(step, RollDamage):
            self.total += (
                self._by_wounds[wounds_from(state, step.strike, rolled.margins)] - self._by_wounds[0]
            )
        elif test.purpose in ("courage", "rally"):
            if test.purpose == "rally":
                passed, failed = self._chances(unit, [(0, 0), (0, 2)])
            else:
                passed, failed = self._chances(unit, [(0, _disorder(unit)), (0, 1 + unit.broken)])
            self.total += _CHECKS * (rolled.passed - chance(state, test)) * (passed - failed)

    def _chances(self, unit: Unit, outcomes: list[tuple[int, float]]) -> list[float]:
        """The first side's chance of winning, after each number of wounds to a unit and its disorder."""
        ours, theirs = (_Side(self._state, side) for side in (unit.side, 1 - unit.side))
        against, sign = theirs.log_odds(), -1 if unit.side else 1
        return [(1 + math.tanh(sign * (ours.log_odds(unit, *it) - against) / 2)) / 2 for it in outcomes]


class _Side:
    def __init__(self, state: State, side: int) -> None:
        units = [unit for unit in units_of(state, side) if not unit.is_out]
        self._points = sum(unit.roster.points for unit in units_of(state, side)) or 1
        self._in_points = state.rules.ending.counts == "points"
        self._nerve = nerve_of(state, side) or Nerve(0, math.inf)
        self._strength = sum(self._fortune(unit, 0, _disorder(unit)).strength for unit in units)

    def _fortune(self, unit: Unit, wounds: int, disorder: float) -> _Fortune:
        if unit.is_character:
            share = math.sqrt(max(0, unit.vit - wounds) / unit.profile.vit)
            standing = int(share > 0)
        else:
            standing = unit.size - wounds
            share = standing / unit.roster.figures
        strength, routed = share * unit.roster.points / self._points, disorder > 1
        each = unit.roster.points / unit.roster.figures if self._in_points else 1
        if routed:
            return _Fortune(0, unit.size * each, 0)
        return _Fortune(
            strength * (1 - (1 - _BROKEN) * disorder),
            (unit.size - standing) * each,
            disorder * standing * each,
        )

    def log_odds(self, unit: Unit | None = None, wounds: int = 0, disorder: float = 0) -> float:
        strength, lost, wavering = self._strength, self._nerve.lost, float(self._nerve.wavering)
        if unit:
            now, then = self._fortune(unit, 0, _disorder(unit)), self._fortune(unit, wounds, disorder)
            strength += then.strength - now.strength
            lost += then.lost - now.lost
            wavering += then.wavering - now.wavering
        limit = self._nerve.limit
        nerve = _NEARLY_GONE * min(1, (lost + wavering / 2) / limit) ** 2 + _LOSSES * min(1.5, lost / limit)
        return _STRENGTH * strength - nerve - _GONE * (lost >= limit)


def _disorder(unit: Unit) -> float:
    """0 if steady, 1 if broken and 2 if routed. A fraction is a chance of breaking."""
    return 2 if unit.routed else unit.broken


def _after_wounds(unit: Unit, wounds: int) -> float:
    return _disorder(unit) or _BREAKS * (wounds > 0 and not unit.is_character)
