"""A cache of the engine's exact odds for each attacker and target, in one array that kernels can read."""

import math
import struct
import threading
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran.attack_tables import CASES, HEIGHTS, MOST_WOUNDS, ODDS, READY, SHOTS
from skirmish.army.profiles import Weapon
from skirmish.battle.actions.charge import Charge
from skirmish.battle.engine.strikes import Mode, Special
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import StrikeFacts, UnitFacts, close_range, facts_of_any_attack
from skirmish.battle.odds.forecast import after_diving, wound_odds, wound_odds_for
from skirmish.battle.rules import pools
from skirmish.battle.rules.bursts import blast_of
from skirmish.battle.rules.checks import bare_hands
from skirmish.battle.rules.firing import least_range, why_not_ready
from skirmish.battle.rules.pools import wound_limit
from skirmish.table.kernels import Floats
from skirmish.table.table import Cover

# Targets are assumed to be unhurt, and groups to be this large, so that one entry serves after losses.
CROWD = 30
_FEW = 4  # figures, below which a target's size limits the attack
_CAUGHT_AN_INCH = 1.3  # figures, for each inch across a blast
_MODES: tuple[Mode, Mode] = ("fight", "charge")
_Rows = NDArray[np.float32]
_COLUMNS, _MOST_ROWS = ODDS + len(CASES) * MOST_WOUNDS, 30_000
_TARGETS = 1 << 20  # a pair's key is its attacker's index times this, plus its target's


@lru_cache(maxsize=8192)
def strike_odds(strike: StrikeFacts, dives: bool = False) -> Floats:
    return wound_odds(after_diving(strike, dives), wound_limit(strike, strike.target.profile.vit, CROWD))


def _odds_in(cases: list[tuple[Cover, bool, int]], strike: StrikeFacts) -> _Rows:
    """The chances of 1, 2, 3… wounds, for each case of cover, close range and height."""
    alike = pools.with_same_pools(after_diving(strike))
    strikes = [alike.where(*case) for case in cases]
    found = np.zeros((len(cases), MOST_WOUNDS), np.float32)
    limit = wound_limit(strike, strike.target.profile.vit, CROWD)
    for number, wounds in enumerate(wound_odds_for(strikes, strike, limit)):
        found[number, : len(wounds) - 1] = wounds[1 : MOST_WOUNDS + 1]
        if len(wounds) > MOST_WOUNDS + 1:
            found[number, -1] += wounds[MOST_WOUNDS + 1 :].sum()
    return found


class _Attacker(NamedTuple):
    facts: UnitFacts
    special: Special | None
    unit: Unit  # any unit with these facts


def packed(*numbers: float) -> bytes:
    """Part of a row of an array. Joining bytes is five times as fast as making an array of tuples."""
    return struct.pack(f"{len(numbers)}d", *numbers)


class OddsBook(dict[int, bytes]):
    """Maps an attacker and target to their first index in `rows`, the table of attack odds, `packed`.

    Their rows run on from there. For each height: a blow, a charge, then each ranged weapon.
    """

    def __init__(self) -> None:
        self.rows, self._used = np.zeros((1024, _COLUMNS), np.float32), 0
        self.shares = np.zeros((256, 2 + MOST_WOUNDS))
        self._attackers, self._targets = list[_Attacker](), list[tuple[UnitFacts, int, int]]()
        self._numbers, self.share_rows = dict[Hashable, int](), dict[Hashable, int]()
        self._lock = threading.RLock()  # the window's hint and the opponent ask from two threads

    @property
    def is_full(self) -> bool:
        return self._used + len(self._numbers) + len(self.share_rows) > _MOST_ROWS

    def attacker(self, facts: UnitFacts, unit: Unit, special: Special | None = None) -> int:
        readiness = unit.profile.abilities and (unit.moved, unit.empty)
        key = (facts, special, len(unit.figures), unit.hidden, readiness)
        with self._lock:
            if key not in self._numbers:
                self._numbers[key] = len(self._attackers) * _TARGETS
                self._attackers.append(_Attacker(facts, special, unit))
        return self._numbers[key]

    def target(self, facts: UnitFacts, figures: int, heights: int) -> int:
        """`heights` is how many of `HEIGHTS` to give odds for."""
        key = (facts, figures if figures < _FEW else CROWD, heights)
        with self._lock:
            if key not in self._numbers:
                self._numbers[key] = len(self._targets)
                self._targets.append(key)
        return self._numbers[key]

    def store_shares(self, key: Hashable, shares: list[float]) -> None:
        with self._lock:
            if (row := len(self.share_rows)) == len(self.shares):
                self.shares = np.concatenate((self.shares, np.zeros_like(self.shares)))
            if key not in self.share_rows:
                self.shares[row] = (shares + shares[-1:] * MOST_WOUNDS)[: 2 + MOST_WOUNDS]
                self.share_rows[key] = row

    def __missing__(self, key: int) -> bytes:
        attacker = self._attackers[key // _TARGETS]
        target, figures, heights = self._targets[key % _TARGETS]
        weapons = attacker.facts.profile.ranged_weapons
        with self._lock:
            first, self._used = self._used, self._used + heights * (2 + len(weapons))
            while self._used > len(self.rows):
                self.rows = np.concatenate((self.rows, np.zeros_like(self.rows)))
            sheets = self.rows[first : self._used].reshape(heights, 2 + len(weapons), -1)
            _blows(sheets[:, :2], attacker, target, figures)
            for number, weapon in enumerate(weapons, 2):
                _shots(sheets[:, number], attacker, target, figures, weapon)
            self.rows[first, SHOTS] = len(weapons)
            self[key] = packed(first)
        return self[key]


def _blows(sheets: _Rows, attacker: _Attacker, target: UnitFacts, figures: int) -> None:
    """`sheets` has a row for each of `_MODES`, for each height."""
    facts, unit = attacker.facts, attacker.unit
    sheets[:] = _blow_odds(facts, target, taking_part(facts, unit.size, figures), unit.hidden, len(sheets))
    sheets[:, 1, READY] = not (facts.afloat or Charge.tag in facts.profile.barred)


@lru_cache(maxsize=1024)
def _blow_odds(facts: UnitFacts, target: UnitFacts, figures: int, hidden: bool, heights: int) -> _Rows:
    sheets = np.zeros((heights, len(_MODES), _COLUMNS), np.float32)
    for number, mode in enumerate(_MODES):
        blow = best_blow(facts, target, mode, figures, hidden)
        cases = [(Cover.NONE, False, height) for height in HEIGHTS[:heights]]
        sheets[:, number, ODDS : ODDS + MOST_WOUNDS] = _odds_in(cases, blow)
    return sheets


def taking_part(facts: UnitFacts, size: int, against: int) -> int:
    """An estimate of how many of a group's figures get to strike in close combat."""
    most = min(size, 1 + size * 3 // 4)
    return min(most, 2 + 2 * against) if facts.rules.close_combat.reach < 1 else most  # with no second rank


def best_blow(attacker: UnitFacts, target: UnitFacts, mode: Mode, figures: int, hidden: bool) -> StrikeFacts:
    blows = [
        facts_of_any_attack(attacker, target, mode, weapon, None, figures, hidden)
        for weapon in attacker.profile.close_weapons or (bare_hands(attacker.rules),)
    ]
    return max(blows, key=_expected_wounds) if len(blows) > 1 else blows[0]


def _expected_wounds(strike: StrikeFacts) -> float:
    wounds = strike_odds(strike)
    return float((wounds * np.arange(len(wounds))).sum())


def _shots(rows: _Rows, attacker: _Attacker, target: UnitFacts, figures: int, weapon: Weapon) -> None:
    (facts, special, unit), profile, reach = attacker, attacker.facts.profile, weapon.range or 0.0
    rows[:, :SHOTS] = (
        reach,
        close_range(facts.rules, reach),
        least_range(profile, weapon),
        not why_not_ready(unit, weapon),
        not why_not_ready(unit.but(moved=True, empty=()), weapon),
        dict(unit.empty).get(weapon.name, 0.0),
    )
    caught = min(figures, math.ceil(blast_of(profile, weapon) * _CAUGHT_AN_INCH))
    shot = facts_of_any_attack(facts, target, "shot", weapon, special, unit.size, unit.hidden, caught)
    rows[:, ODDS:] = _shot_odds(shot, len(rows))


@lru_cache(maxsize=2048)  # most shots do not depend on the target's numbers, or on who has moved or fired
def _shot_odds(shot: StrikeFacts, heights: int) -> _Rows:
    rows = np.empty((heights, _COLUMNS - ODDS), np.float32)
    for number, height in enumerate(HEIGHTS[:heights]):
        if height and not _height_matters(shot._replace(figures=1, from_hiding=False), height):
            rows[number] = rows[0]
        else:
            rows[number] = _odds_in([(*case, height) for case in CASES], shot).ravel()
    return rows


@lru_cache(maxsize=2048)
def _height_matters(shot: StrikeFacts, height: int) -> bool:
    """Tried on one shot, to save working out the odds of every case again."""
    level, raised = shot.where(*CASES[-1], 0), shot.where(*CASES[-1], height)
    return any(dice(raised) != dice(level) for dice in (pools.hit_pools, pools.damage_pools))
