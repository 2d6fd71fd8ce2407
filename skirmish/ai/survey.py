"""Scores a bounded list of places for the acting unit, in one batch."""

import math

import numpy as np

from skirmish.ai.column import errand_for, march
from skirmish.ai.fields import ap_to_edge, ap_to_place
from skirmish.ai.worth import blow_worth, shot_worths, worth
from skirmish.battle.position import gap
from skirmish.battle.rules import goals
from skirmish.battle.rules.traits import close_range
from skirmish.battle.strikes import Special
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.table.kernels import Floats
from skirmish.table.paths import middle
from skirmish.table.placing import distances
from skirmish.table.routes import STEP, Reach
from skirmish.table.table import UNSEEN, Cover

MOST_ENEMIES = 6  # the nearest that a unit thinks about
_CAUTION = 0.3  # the share of what enemies could do to a unit that it expects them to
_URGE = 0.011  # of a unit's worth, for each AP nearer the enemy
_HASTE = 0.035  # the same, for each AP nearer the edge that it must leave by
_VANGUARD = 7.0  # AP by which an escort keeps ahead of the last unit that must get through
_COMPANY = 0.06  # of a unit's worth, for being near those that it protects or steadies
_LURE = 12.0  # inches
_ERRAND = 0.03  # of a unit's worth, for each AP nearer the stores, the captive or the far bank
_SECRECY = 0.12  # of a unit's worth, for staying hidden

_AROUND = np.array(
    [
        (share * math.cos(angle), share * math.sin(angle))
        for share, count in ((0.13, 5), (0.27, 8), (0.42, 10), (0.58, 12), (0.76, 12), (0.95, 14))
        for angle in (math.tau * (k + count % 3 / 3) / count for k in range(count))
    ]
)


def nearest_enemies(view: View) -> list[tuple[float, Unit]]:
    """With the inches to each. One on whom the battle turns counts as nearer than it is."""
    unit = view.acting
    gaps = ((gap(unit, enemy), enemy) for enemy in view.enemies(unit) if not enemy.captive)
    return sorted(gaps, key=lambda pair: pair[0] - _LURE * pair[1].roster.wanted)[:MOST_ENEMIES]


class Survey:
    """Place 0 is where the unit stands."""

    def __init__(self, view: View, ap: float) -> None:
        self.view, self.unit = view, view.acting
        unit, centre = self.unit, middle(self.unit.places)
        self.footing = view.footing(unit)
        self.enemies = [enemy for _, enemy in nearest_enemies(view)]
        self.goal, self.march = view.terms.sides[unit.side].goal, march(view, unit)
        # Each enemy is taken to be where its nearest figure is, and the unit to be as wide as it is now.
        marks = [min(enemy.places, key=lambda place: math.dist(place, centre)) for enemy in self.enemies]
        self._marks = np.array(marks)
        self._heart = min(unit.places, key=lambda place: math.dist(place, centre))
        self._errand = None if self.march else errand_for(view, unit)
        self.places, self.costs = self._within_reach(ap)
        girth = unit.radius * (1 + 0.5 * math.sqrt(len(unit.places) - 1))
        self.gaps = distances(self.places, self._marks) - [girth + enemy.radius for enemy in self.enemies]
        self.covers = view.table.covers_at(self.places)
        self.their_cover = view.table.sight_lines(self.places, self._marks, covers=True)
        caution = _CAUTION if unit.is_armed else 2 * _CAUTION
        goal_worth = self._goal_worth(np.concatenate((self.places, self._marks)))
        self._worth_at_marks = goal_worth[len(self.places) :]
        self.standing = (
            self._progress(goal_worth[: len(self.places)]) + self._company() - caution * self._danger()
        )

    def best(self, ap: float, extra: Floats | None = None) -> tuple[float, int]:
        """The best score among the places that some AP reach, and which place has it."""
        scores = np.where(
            self.costs <= ap, self.standing if extra is None else self.standing + extra, -np.inf
        )
        index = int(scores.argmax())
        return float(scores[index]), index

    def shots(self, special: Special | None) -> Floats:
        """The worth of the best shot from each place."""
        best = np.zeros(len(self.places))
        for column, enemy in enumerate(self.enemies):
            if enemy.hidden or self.view.in_contact(enemy):
                continue
            for weapon in self.unit.profile.ranged_weapons:
                reach, gaps = weapon.range or 0.0, self.gaps[:, column]
                if gaps.min() <= reach:
                    close = (gaps <= close_range(self.view.rules, reach)).view(np.int8)
                    table = shot_worths(self.view, self.unit, enemy, weapon, special)
                    best = np.maximum(
                        best, table[self.their_cover[:, column] + 1, close] * (gaps <= reach - 0.5)
                    )
        return best

    def beside(self, enemy: Unit) -> float:
        """The standing of a unit that has closed with an enemy: safe from shots, but not from blows."""
        reply = 0.0 if enemy.broken else blow_worth(self.view, enemy, self.unit, charging=False)
        # A unit that lives by shooting gives that up for as long as it is engaged.
        for weapon in () if self.unit.profile.close_weapons else self.unit.profile.ranged_weapons[:1]:
            reply += 3 * float(shot_worths(self.view, self.unit, enemy, weapon, None)[1, 1])
        return float(self._worth_at_marks[self.enemies.index(enemy)]) - _CAUTION * 1.5 * reply

    def _within_reach(self, ap: float) -> tuple[Floats, Floats]:
        here = np.array([self._heart])
        if ap < 0.5:
            return here, np.zeros(1)
        reach = Reach(self.footing, [self._heart], self.view.enemy_bases(self.unit), ap)
        ring = np.rint((here + _AROUND * (ap / self.footing.cheapest)) / STEP) * STEP
        ring = ring[(ring > 0).all(axis=1)]
        if self.march or self.view.terms.layout.pieces:
            ring = np.concatenate((ring, self._furthest_on(reach, ap)))
        costs = reach.costs_near(ring)
        # A group's dearest figure goes further than the one at its heart.
        costs = costs * (1.0 if len(self.unit.places) == 1 else 1.05) + 0.05
        near = (costs <= ap + 1.0) & (
            ring <= (self.view.terms.layout.width, self.view.terms.layout.depth)
        ).all(axis=1)
        return np.concatenate((here, ring[near])), np.concatenate(([0.0], np.minimum(costs[near], ap)))

    def _furthest_on(self, reach: Reach, ap: float) -> Floats:
        """The places that go furthest towards the goal, which the ring may miss on a trail or at a gate."""
        rows, columns = np.nonzero(reach.costs <= ap)
        if not len(rows):
            return np.empty((0, 2))
        nodes, costs = np.column_stack((columns, rows)).astype(np.float64) * STEP, reach.costs[rows, columns]
        if self.march:
            left = ap_to_edge(self.footing, self.view.terms.layout, self.march.edge, nodes)
        else:
            left = ap_to_place(
                self.footing, self._errand[0] if self._errand else tuple(self._marks[0]), nodes
            )
        budgets = (ap, (ap - self.view.rules.shooting.ap - 0.05) / 1.05)
        return nodes[[int(np.where(costs <= most, left + costs / 20, np.inf).argmin()) for most in budgets]]

    def _goal_worth(self, places: Floats) -> Floats:
        view, unit, total = self.view, self.unit, np.zeros(len(places))
        if self.march:
            left = ap_to_edge(self.footing, view.terms.layout, self.march.edge, places)
            if self.march.pressed:
                return -_HASTE * max(worth(unit), 5.0 * unit.size) * left
            if not unit.is_armed:
                return -_URGE * worth(unit) * left
            return -_URGE * worth(unit) * np.abs(left - max(0.0, self.march.rear - _VANGUARD))
        if self._errand and not unit.roster.decoy:
            aim, near = self._errand
            beyond = np.maximum(0.0, ap_to_place(self.footing, aim, places) - near)
            errand: Floats = max(worth(unit), 40.0) * (0.1 * (beyond <= 0) - _ERRAND * beyond)
            return errand
        if self.goal.kind != "hold" or unit.roster.decoy:
            return total
        options = []
        for objective in sorted(
            (o for o in view.terms.objectives if not o.stores), key=lambda o: math.dist(o.at, self._heart)
        )[:4]:
            manned = any(goals.holds(friend, objective) for friend in view.friends(unit))
            prize = objective.points * (0.35 if manned else 1.0)
            beyond = np.maximum(0.0, ap_to_place(self.footing, objective.at, places) - objective.within)
            options.append(prize * ((beyond <= 0) * 0.5 - beyond / 12 + 1))
        total += np.max(options, axis=0)
        return total

    def _progress(self, score: Floats) -> Floats:
        view, unit = self.view, self.unit
        if unit.hidden:
            exposed = (self.covers == Cover.NONE) & (self.their_cover > UNSEEN).any(axis=1)
            score -= _SECRECY * max(worth(unit), 30.0) * (exposed | (self.gaps.min(axis=1) < 1.5))
        if not (unit.is_armed or unit.roster.decoy or not any(u.is_armed for u in view.friends(unit))):
            return score
        if self.march or self._errand:
            return score
        # Shooters stop at close range once they can see; the rest go all the way.
        reach = max((weapon.range or 0.0 for weapon in unit.profile.ranged_weapons), default=0.0)
        stand_off = np.where(self.their_cover[:, 0] > UNSEEN, close_range(view.rules, reach) * 0.9, 0.0)
        left = ap_to_place(self.footing, tuple(self._marks[0]), self.places)
        left = np.where(self.gaps[:, 0] <= stand_off, 0.0, np.maximum(0.0, left - stand_off))
        urge = _URGE * (0.3 if self.goal.kind == "hold" else 1 + view.round / view.terms.rounds)
        if view.terms.sides[1 - unit.side].goal.kind == "cross":
            urge *= 0.25  # they must come to us
        if unit.roster.wanted and not unit.has("animal"):
            urge *= 0.1  # its fall would lose the battle
        score -= urge * max(worth(unit), 20.0) * left
        return score

    def _company(self) -> Floats:
        view, unit = self.view, self.unit
        leader = view.leader(unit.side)
        if leader is None:
            return np.zeros(len(self.places))
        if leader.id == unit.id:
            near, inches = (
                [f.bases for f in view.friends(unit) if not f.is_character],
                view.rules.courage.leader_within,
            )
        elif unit.has("bodyguard") and leader.is_character:
            near, inches = [leader.bases], view.rules.bodyguard.within
        else:
            near, inches = [], 0.0
        if not near:
            return np.zeros(len(self.places))
        beyond = distances(self.places, np.concatenate(near)).min(axis=1) - 2 * unit.radius - inches
        company: Floats = -_COMPANY * worth(unit) * np.minimum(np.maximum(beyond / 3, 0.0), 2.0)
        return company

    def _danger(self) -> Floats:
        view, unit, rules = self.view, self.unit, self.view.rules
        danger = np.zeros(len(self.places))
        if unit.blind:
            return danger
        own_cover = view.table.sight_lines(self._marks, self.places, covers=True)
        for column, enemy in enumerate(self.enemies):
            gaps, ap, cover = self.gaps[:, column], enemy.profile.ap, own_cover[column]
            if enemy.blind:
                danger += 0.15 * worth(unit) * (gaps < 8)
                continue
            if enemy.broken or not enemy.is_armed:
                continue
            threat = np.zeros(len(self.places))
            for weapon in enemy.profile.ranged_weapons:
                reach, table = weapon.range or 0.0, shot_worths(view, enemy, unit, weapon, None)
                step = (ap - rules.shooting.ap) * 0.6
                close = (gaps - step <= close_range(rules, reach)).view(np.int8)
                # Out of its sight now, it may still find a line.
                shot = np.where(cover > UNSEEN, table[cover + 1, close], 0.3 * table[2, 0])
                threat = np.maximum(threat, shot * (gaps - step <= reach))
            if gaps.min() < 1.5 * ap:
                open_to_charge = (self.covers < Cover.HARD) & (cover > UNSEEN) & (gaps < 1.5 * ap)
                threat = np.maximum(
                    threat, open_to_charge * blow_worth(view, enemy, unit, True) * (1 - gaps / (4 * ap))
                )
            danger += threat
        return danger * (0.5 if unit.hidden else 1.0)
