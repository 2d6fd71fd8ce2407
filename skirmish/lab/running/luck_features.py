"""How each side would stand after each outcome of each roll, as numbers of about 1 for the luck networks.

They follow the rules only roughly. An error here removes less noise, and adds no bias.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from skirmish.ai.weapons import FAR_SHOT
from skirmish.lab.running.roll_log import BROKEN, OUT, ROUTED, RollLog
from skirmish.lab.running.table_pool import KINDS, WIDTH, places_of, table_type
from skirmish.table.kernels import Floats

_FAR = 30.0  # inches
_NEAR = 5.0
_KEPT = np.array([1.0, 0.4, 0.1, 0.0])  # the share of its strength that a unit has, by its disorder


class _Rosters(NamedTuple):
    side: Floats
    points: Floats
    figures: Floats
    vit: Floats  # 0 for a group
    loss: Floats  # what one figure counts towards giving way
    leader: Floats
    resolve: Floats
    agility: Floats
    strength: Floats
    range: Floats
    ap: Floats
    irregular: Floats


class _Units(NamedTuple):
    size: Floats
    vit: Floats
    disorder: Floats
    done: Floats
    carrying: Floats
    hidden: Floats
    prone: Floats
    holding: Floats
    x: Floats  # NaN if it is off the table
    y: Floats
    cover: Floats


class _Sides(NamedTuple):
    lost: Floats
    limit: Floats
    wavering: Floats
    score: Floats
    progress: Floats
    held: Floats
    presses_on: Floats
    rounds_left: Floats
    is_early: Floats


def features(log: RollLog) -> Floats:
    """By outcome, side and feature."""
    outcomes = _Outcomes(log)
    own = np.stack(np.broadcast_arrays(*outcomes.of_sides()), 2)
    return np.concatenate((own, outcomes.summed(outcomes.of_units())), 2)


class _Outcomes:
    """The battle after each outcome. Arrays are by outcome, and then by unit or by side."""

    def __init__(self, log: RollLog) -> None:
        self._rolls, struck, wounds, disorder = np.array([each[:4] for each in log.outcomes]).T
        self._log, self._by_roll = log, _Units(*np.moveaxis(np.array(log.units, float), 2, 0))
        self._rosters = rosters = _Rosters(*np.array(log.rosters, float).T)
        self._by_side = np.eye(2)[rosters.side.astype(int)]  # multiplying by it sums each side's units
        self._points = rosters.points.sum() / 2
        before, is_struck = _Units(*(it[self._rolls] for it in self._by_roll)), self._is_unit(struck)
        self._wounds = is_struck * wounds[:, None]
        disorder = np.where(is_struck, disorder[:, None], before.disorder)
        self._units = units = _after(rosters, before, self._wounds, disorder)
        sides = _Sides(*np.moveaxis(np.array(log.sides, float)[self._rolls], 2, 0))
        lost, wavering, felled = (_losses(rosters, units) - _losses(rosters, before)) @ self._by_side
        self._sides = sides._replace(
            lost=sides.lost + lost, wavering=sides.wavering + wavering, score=sides.score + felled[:, ::-1]
        )
        health = np.sqrt(units.vit / np.maximum(rosters.vit, 1))
        self._share_left = np.where(rosters.vit, health, units.size / rosters.figures)
        self._worth = self._share_left * rosters.points / self._points

    def _is_unit(self, numbers: Floats) -> Floats:
        return np.asarray(numbers[:, None] == np.arange(len(self._log.rosters)))

    def of_sides(self) -> list[ArrayLike]:
        rosters, units, sides, table = self._rosters, self._units, self._sides, table_type(self._log.table)
        score, figure = sides.score / self._points, rosters.loss.mean()
        strength = (self._worth * _KEPT[units.disorder.astype(int)]) @ self._by_side
        return [
            *(np.minimum(1.5, (sides.lost + part * sides.wavering) / sides.limit) for part in (0, 0.5, 1)),
            *(sides.lost + part * sides.wavering >= sides.limit for part in (0, 1)),
            np.log1p(np.maximum(sides.limit - sides.lost, 0) / figure) / 2,
            np.log(sides.limit / figure) / 2,
            strength,
            np.log(strength + 0.05),
            ((units.disorder >= ROUTED) * rosters.leader) @ self._by_side,
            score,
            np.tanh(5 * (score - score[:, ::-1])),
            sides.progress,
            10 * sides.held / self._points,
            sides.presses_on,
            np.minimum(sides.rounds_left, 8) / 4,
            sides.is_early,
            *(sides.rounds_left == left for left in (0, 1)),
            np.log(rosters.points @ self._by_side / self._points),
            np.arange(2),  # its seat
            *(table.kind == kind for kind in KINDS),
            table.country == "open",
        ]

    def of_units(self) -> list[ArrayLike]:
        rosters, units, sides, is_hurt = self._rosters, self._units, self._sides, self._wounds > 0
        is_acting = self._is_unit(np.take(self._log.acting, self._rolls))
        return [
            *(units.disorder == disorder for disorder in (BROKEN, ROUTED)),
            is_acting,
            np.maximum(units.done, is_acting),
            *(units.carrying, units.hidden, units.prone, units.holding, units.cover),
            is_hurt,
            is_hurt
            & ((self._wounds >= 2) | (self._share_left**2 <= 0.5)),  # it may have to check its courage
            units.size * rosters.loss
            >= (sides.limit - sides.lost) @ self._by_side.T,  # its loss would decide
            *(rosters.vit > 0, rosters.leader, rosters.irregular),
            np.minimum(units.vit, 12) / 6,
            *(dice / 2 - 2 for dice in (rosters.resolve, rosters.agility, rosters.strength)),
            2 * np.minimum(rosters.range, _FAR) / _FAR,
            rosters.ap / 3 - 3,
            units.size / 7,
            *(each[self._rolls] for each in _places(rosters, self._by_roll, self._log.table)),
        ]

    def summed(self, of_units: list[ArrayLike]) -> Floats:
        """Each is summed over a side's units twice: by their points, and by their share of its nerve."""
        nerve = self._units.size * self._rosters.loss / (self._sides.limit @ self._by_side.T)
        weights = np.stack((self._worth, nerve), 1) * (self._units.disorder < OUT)[:, None]
        sums = (weights[:, None] * self._by_side.T[:, None]) @ np.stack(np.broadcast_arrays(*of_units), 2)[
            :, None
        ]
        return np.asarray(sums.reshape(len(sums), 2, -1))


def _after(rosters: _Rosters, units: _Units, wounds: Floats, disorder: Floats) -> _Units:
    vit = np.where(rosters.vit, np.maximum(0, units.vit - wounds), 0)
    size = units.size - np.where(rosters.vit, units.size * (wounds > 0) * (vit == 0), wounds)
    return units._replace(size=size, vit=vit, disorder=np.where(size > 0, disorder, OUT))


def _losses(rosters: _Rosters, units: _Units) -> Floats:
    """What each unit adds to its side's losses and waverers, and to the enemy's score."""
    lost, out = (rosters.figures - units.size * (units.disorder < worst) for worst in (ROUTED, OUT))
    wavering = units.size * (units.disorder == BROKEN)
    return np.stack((lost * rosters.loss, wavering * rosters.loss, out * rosters.points / rosters.figures))


def _places(rosters: _Rosters, units: _Units, table: int) -> list[Floats]:
    """How near each unit is to an enemy, to an objective and to the far edge."""
    at, is_enemy = units.x + 1j * units.y, rosters.side[:, None] != rosters.side
    enemy = np.fmin.reduce(np.abs(at[:, :, None] - at[:, None]), 2, where=is_enemy, initial=_FAR)
    places = np.array([complex(*place) for place in places_of(table)])
    objective = np.fmin.reduce(np.abs(at[:, :, None] - places), 2, initial=_FAR)
    return [
        np.exp(-enemy / (rosters.ap + 1)) * (rosters.range < FAR_SHOT),
        *(2 * enemy / _FAR, np.exp(-enemy / _NEAR), np.minimum(2, enemy / (rosters.range + rosters.ap + 1))),
        *(np.exp(-objective / _NEAR), 2 * np.nan_to_num(np.abs(rosters.side - units.x / WIDTH))),
    ]
