"""Scores the places that the acting unit could go to, in one batch."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran import attack_tables, duties
from skirmish.ai.veteran.distance_fields import ap_to_place
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.reachable_places import within_reach
from skirmish.ai.veteran.situation import Situation
from skirmish.battle.facts import close_range
from skirmish.battle.position import gap
from skirmish.battle.rules.auras import leader_reach
from skirmish.battle.rules.hiding import exposure
from skirmish.battle.rules.melee import would_strike_back
from skirmish.battle.strikes import Special
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats, kernel
from skirmish.table.paths import middle
from skirmish.table.placing import distances, nearest_of
from skirmish.table.table import SLACK, UNSEEN, Cover

_LURKS_WITHIN = 8.0  # inches from an enemy blind
_OPEN, _SOFT, _HARD = map(int, Cover)  # numpy is slow to compare with an enum


class PlaceScores:
    """Place 0 is where the unit stands. `standing` is the worth of each place: the sum of its `parts`."""

    def __init__(self, now: Situation, ap: float) -> None:
        self.now, unit, table = now, now.unit, now.view.table
        self.enemies, centre = [enemy for _, enemy in now.enemies], middle(unit.places)
        # Each enemy is taken to be where its nearest figure is, and the unit to be as wide as it is now.
        away = partial(math.dist, centre)
        marks = [min(enemy.places, key=away) for enemy in self.enemies]
        heart, at_marks = min(unit.places, key=away), np.array(marks)
        self.places, self.costs = within_reach(now, heart, now.errand.at if now.errand else marks[0], ap)
        girth = unit.radius * (1 + 0.5 * math.sqrt(len(unit.places) - 1))
        self.gaps = distances(self.places, at_marks) - [girth + enemy.radius for enemy in self.enemies]
        self.covers, self.own_cover, self.their_cover = table.covers_between(self.places, at_marks)
        self._stances = list(self._find_stances())
        everywhere, count = np.concatenate((self.places, at_marks)), len(self.places)
        owed = {
            "goal": duties.goal_worth(now, everywhere),
            "company": duties.company(now, everywhere),
            "screen": duties.screening(now, everywhere),
        }
        self._duties = {name: duty for name, duty in owed.items() if duty is not None}
        self.danger = self._danger()
        parts = {
            **{name: duty[:count] for name, duty in self._duties.items()},
            "safety": -self.danger,
            "advance": self._advance(marks[0]),
            "room": duties.crowding(now, self.places, girth),
            "menace": self._menace(),
            "secrecy": self._secrecy(),
        }
        self.parts = {name: part for name, part in parts.items() if part is not None}
        self.standing: Floats = sum(self.parts.values(), np.zeros(len(self.places)))

    def best(self, ap: float, extra: Floats | None = None) -> tuple[float, int]:
        """The best score among the places that some AP reach, and which place has it."""
        return _best(self.standing if extra is None else self.standing + extra, self.costs, float(ap))

    def shots(self, special: Special | None) -> Floats:
        """The worth of the best shot from each place at each enemy."""
        view, unit = self.now.view, self.now.unit
        clear = [float(not e.hidden and view.in_contact(e) in ([], [unit])) for e in self.enemies]
        worths = self._by_stance(self.their_cover, clear, partial(attack_tables.shots_now, special=special))
        if view.in_contact(unit):  # it has broken away, and must step back to shoot
            worths[self.gaps.min(axis=1) < 2 * attack_tables.ELBOW] = worths[0] = 0.0
        return worths

    def beside(self, enemy: Unit) -> float:
        """The standing of a unit that has closed with an enemy: safe from shots, but not from blows."""
        now, unit, weights = self.now, self.now.unit, self.now.weights
        blows = 0.0 if enemy.broken else weights.reply + weights.struck * would_strike_back(now.view, enemy)
        reply = blows * attack_tables.melee(now.values, enemy, unit).item(attack_tables.BLOW)
        # A unit that lives by shooting gives that up for as long as it is engaged.
        ours = attack_tables.melee(now.values, unit, enemy)
        reply += weights.tied_up * max(0.0, ours.item(attack_tables.SHOT) - ours.item(attack_tables.BLOW))
        for column, other in enumerate(self.enemies):
            if other is enemy:
                reply -= sum([float(duty[len(self.places) + column]) for duty in self._duties.values()])
            elif not other.blind and (heed := self._heed(other)):
                charges = attack_tables.blows_next(now.values, other, unit)
                reply += weights.counter * heed * attack_tables.best_at(charges, gap(other, enemy), _SOFT)
            if other.holding and not unit.hidden:
                shots = attack_tables.shots_now(now.values, other, unit, None)
                reply += weights.overwatch * attack_tables.best_at(shots, gap(other, enemy), _OPEN)
        return -reply

    def _find_stances(self) -> Iterator[tuple[PointValues, Unit, NDArray[np.bool_] | None]]:
        """The places in sets, within each of which the unit's traits give it the same dice."""
        now, unit = self.now, self.now.unit
        by_place = not (unit.blind or unit.profile.conditions.isdisjoint(("in-cover", "near-leader")))
        by_moving = not unit.moved and attack_tables.minds_moving(unit)
        if not (by_place or by_moving):
            yield now.values, unit, None
            return
        sorts, leader = np.zeros(len(self.places), np.int64), now.view.leader(unit.side)
        sorts[1:] += 4 * by_moving
        if by_place:
            sorts += self.covers > _OPEN
        if by_place and leader:
            apart = nearest_of(self.places, leader.bases) - unit.radius - leader.radius
            sorts += 2 * (apart <= leader_reach(now.rules, leader.profile))
        for sort, first in zip(*np.unique(sorts, return_index=True), strict=True):
            there = (tuple(self.places[first].tolist()),) * len(unit.places) if by_place else unit.places
            moved = unit.but(places=there, moved=unit.moved or bool(first))
            yield now.values.in_position(now.view.supposing(moved)), moved, sorts == sort

    def _by_stance(
        self,
        covers: NDArray[np.int8],
        scales: list[float],
        attacks: Callable[[PointValues, Unit, Unit], Floats],
    ) -> Floats:
        """The best of some attacks, by place and enemy. Each enemy's is scaled."""
        whole = np.zeros(self.gaps.shape)
        for values, unit, there in self._stances:
            worths = whole if there is None else np.zeros(self.gaps.shape)
            for column, enemy in enumerate(self.enemies):
                if scale := scales[column]:
                    attack_tables.read_off(
                        worths, attacks(values, unit, enemy), self.gaps, covers, column, scale
                    )
            if there is not None:
                whole[there] = worths[there]
        return whole

    def _danger(self) -> Floats:
        now, weights = self.now, self.now.weights
        if now.unit.blind:
            return np.zeros(len(self.places))

        def on_us(values: PointValues, unit: Unit, enemy: Unit) -> Floats:
            if enemy.blind:
                return attack_tables.lurking(weights.lurking * now.worth, _LURKS_WITHIN)
            return attack_tables.attacks_next(values, enemy, unit)

        wary = (
            weights.caution * (1 if now.unit.is_armed else 2) * (1 - weights.hiding if now.unit.hidden else 1)
        )
        heed = [wary * self._heed(enemy) for enemy in self.enemies]
        return _sums(self._by_stance(self.own_cover, heed, on_us))

    def _heed(self, enemy: Unit) -> float:
        view, weights = self.now.view, self.now.weights
        if (
            enemy.broken
            or not (enemy.is_armed or enemy.blind)
            or (enemy.done and view.round == view.terms.rounds)
        ):
            return 0.0
        return (weights.spent if enemy.done else 1.0) * (weights.engaged if view.in_contact(enemy) else 1.0)

    def _menace(self) -> Floats | None:
        """The charge that the unit could make in the next round, if the enemy is still there."""
        now, unit = self.now, self.now.unit
        if not unit.profile.close_weapons or now.hurrying or now.view.round == now.view.terms.rounds:
            return None
        scales = [0.0 if enemy.hidden else now.weights.menace for enemy in self.enemies]
        menace: Floats = greatest(self._by_stance(self.their_cover, scales, attack_tables.blows_next)) * (
            self.covers < _HARD
        )
        return menace

    def _advance(self, mark: tuple[float, float]) -> Floats | None:
        now, unit = self.now, self.now.unit
        if not (keen := duties.urge(now, self.enemies[0])):
            return None
        left = ap_to_place(now.view.footing(unit), mark, self.places)
        if weapons := unit.profile.ranged_weapons:
            # A shooter is in little hurry once it has a target in range, and in none at close range.
            reach, weights = max(weapon.range or 0.0 for weapon in weapons), now.weights
            close = close_range(now.rules, reach) * weights.stand_off
            _ease(
                left, self.gaps[:, 0].copy(), self.their_cover[:, 0].copy(), reach - 1, close, weights.closing
            )
        advance: Floats = left * -keen
        return advance

    def _secrecy(self) -> Floats | None:
        if not self.now.unit.hidden:
            return None
        return np.where(self.exposed(), -self.now.weights.secrecy * max(self.now.worth, 30.0), 0.0)

    def exposed(self) -> NDArray[np.bool_]:
        """The places where the unit could not be hidden."""
        in_sight = self.their_cover.max(axis=1) > UNSEEN
        gaps = self.gaps - (attack_tables.ELBOW - 2 * SLACK)  # a whole elbow is room enough
        near, seen = exposure(self.now.rules, gaps, self.covers, in_sight.__getitem__)
        return near | seen


@kernel
def _best(scores: Floats, costs: Floats, ap: float) -> tuple[float, int]:
    best = 0
    for place in range(len(scores)):
        if costs[place] <= ap and scores[place] > scores[best]:
            best = place
    return scores[best], best


@kernel
def _ease(
    left: Floats, gaps: Floats, covers: NDArray[np.int8], reach: float, close: float, share: float
) -> None:
    for k in range(len(left)):
        if covers[k] > UNSEEN:
            beyond = max(0.0, left[k] - reach) if gaps[k] > reach else 0.0
            left[k] = beyond + share * max(0.0, min(gaps[k], reach) - close)
        else:
            left[k] = max(0.0, left[k] - reach) + share * (min(left[k], reach) + 2)


@kernel
def greatest(worths: Floats) -> Floats:
    """In each row. On arrays this small, numpy's own takes several times as long."""
    most = np.zeros(len(worths))
    for row in range(len(worths)):
        for worth in worths[row]:
            most[row] = max(most[row], worth)
    return most


@kernel
def _sums(worths: Floats) -> Floats:
    total = np.zeros(len(worths))
    for row in range(len(worths)):
        for worth in worths[row]:
            total[row] += worth
    return total
