"""Scores the places that the acting unit could go to, in one batch."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran import duties
from skirmish.ai.veteran.attack_tables import (
    BLOW,
    BLOWS,
    CHARGE,
    ELBOW,
    MELEE,
    NOW,
    SHOT,
    best_at,
    danger_at,
    read_off,
)
from skirmish.ai.veteran.distance_fields import ap_to_place
from skirmish.ai.veteran.point_values import Card, PointValues
from skirmish.ai.veteran.reachable_places import within_reach
from skirmish.ai.veteran.situation import Situation
from skirmish.army.conditions import STILL
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.strikes import Special
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import close_range
from skirmish.battle.rules.auras import leader_reach
from skirmish.battle.rules.hiding import exposure
from skirmish.battle.rules.melee import would_strike_back
from skirmish.table.kernels import Floats, kernel
from skirmish.table.paths import middle
from skirmish.table.placing import nearest_of
from skirmish.table.table import SLACK, UNSEEN, Cover

PARTS = ("goal", "company", "screen", "safety", "advance", "room", "menace", "secrecy")
_GOAL, _COMPANY, _SCREEN, _SAFETY, _ADVANCE, _ROOM, _MENACE, _SECRECY = range(len(PARTS))
_AT_HAND = 6.0  # inches
_MOST_FRIENDS = 2  # the nearest, who may draw an enemy's attack
_OPEN, _SOFT, _HARD = map(int, Cover)  # numpy is slow to compare with an enum
_Stance = tuple[PointValues, Card, NDArray[np.bool_] | None]


class PlaceScores:
    """Place 0 is where the unit stands. `standing` is the worth of each place: the sum of its `parts`.

    After those that it can go to, for which there are `costs`, come the places of its enemies and friends.
    """

    def __init__(self, now: Situation, ap: float) -> None:
        self.now, unit, view = now, now.unit, now.view
        self.enemies = enemies = [enemy for _, enemy in now.enemies]
        # Each enemy is taken to be where its nearest figure is, and the unit to be as wide as it is now.
        away = partial(math.dist, middle(unit.places))
        marks = [min(enemy.places, key=away) for enemy in enemies]
        heart, front = min(unit.places, key=away), partial(math.dist, marks[0])
        own, self.costs = within_reach(now, heart, now.errand.at if now.errand else marks[0], ap)
        friends = [f for f in view.friends(unit) if not (f.hidden or f.captive)]
        if len(friends) > _MOST_FRIENDS:
            friends = sorted(friends, key=lambda friend: away(friend.places[0]))[:_MOST_FRIENDS]
        self._friends = [now.values.card(friend) for friend in friends]
        others = np.array(marks + [min(friend.places, key=front) for friend in friends])
        self.places = places = np.concatenate((own, others))
        girth = unit.radius * (1 + 0.5 * math.sqrt(len(unit.places) - 1))
        self.gaps = _gaps(places, len(own), np.array([girth + enemy.radius for enemy in enemies]))
        self.covers, self.own_cover, self.their_cover = view.table.covers_between(
            places, others[: len(marks)]
        )
        self.parts = parts = np.zeros((len(PARTS), len(places)))
        duties.goal_worth(now, places, parts[_GOAL])
        duties.company(now, places, parts[_COMPANY])
        duties.screening(now, places, parts[_SCREEN])
        duties.crowding(now, places, girth, parts[_ROOM])
        self._advance(marks[0])
        self._stances = [
            (values, card, there, self._tables(values, card)) for values, card, there in self._find_stances()
        ]
        self.danger = self._danger()
        self._menace()
        if unit.hidden:
            parts[_SECRECY, self.exposed()] = -now.weights.secrecy * max(now.worth, 30.0)
        self.standing = _total(parts, self.danger)

    def best(self, ap: float, extra: Floats | None = None) -> tuple[float, int]:
        """The best score among the places that some AP reach, and which place has it."""
        return _best(self.standing if extra is None else self.standing + extra, self.costs, float(ap))

    def shots(self, special: Special | None) -> tuple[Floats, Floats]:
        """The worth of the best shot from each place at each enemy, and at any."""
        now, view, unit = self.now, self.now.view, self.now.unit
        clear = np.array([float(not e.hidden and view.in_contact(e) in ([], [unit])) for e in self.enemies])
        found = None
        for values, card, there, tables in self._stances:
            if special:
                tables = (
                    now.tables(special)
                    if there is None
                    else values.tables(values.pairs([card], now.enemy_cards, special))
                )
            worths = read_off(tables, NOW, self.gaps, self.their_cover, clear)
            if found is None:
                found = worths
            else:
                found[0][there], found[1][there] = worths[0][there], worths[1][there]
        assert found is not None
        if view.in_contact(unit):  # it has broken away, and must step back to shoot
            found[1][self.gaps.min(axis=1) < 2 * ELBOW] = found[1][0] = 0.0
        return found

    def beside(self, column: int) -> float:
        """The standing of a unit that has closed with one of its enemies."""
        now, weights, tables, enemy = self.now, self.now.weights, self.now.tables(), self.enemies[column]
        ours, theirs = tables[column, MELEE].tolist(), tables[len(self.enemies) + column, MELEE].tolist()
        there = len(self.costs) + column
        # The loser of a blow falls back, which leaves the unit open to the rest of the enemy.
        cost = weights.exposed * self.danger.item(there)
        if not enemy.broken:
            left = max(0.3, 1 - ours[CHARGE] / (now.enemy_cards[column].worth or 1.0))
            # Blows that are coming in any case are less reason to hold back.
            if not now.unit.profile.ranged_weapons and now.enemies[column][0] <= _AT_HAND:
                left *= weights.committed
            cost += left * weights.struck * would_strike_back(now.view, enemy) * theirs[BLOW]
            cost += (
                left
                * weights.reply
                * (weights.spent if enemy.done else 1.0)
                * max(theirs[BLOW], theirs[SHOT])
            )
            cost += weights.outclassed * max(0.0, left * theirs[BLOW] - ours[BLOW])
        # A unit that lives by shooting gives that up for as long as it is engaged.
        cost += weights.tied_up * max(0.0, ours[SHOT] - ours[BLOW])
        if now.unit.profile.ranged_weapons and not now.unit.profile.close_weapons:
            cost += weights.bare_hands * now.worth
        cost += weights.outnumbered * now.worth * self._odds_against(enemy)
        for other, holder in enumerate(self.enemies):
            if holder.holding and not now.unit.hidden:
                pair = len(self.enemies) + other
                cost += weights.overwatch * best_at(tables, pair, NOW, gap(holder, enemy), _OPEN)
        return math.fsum(self.parts[:_SAFETY, there].tolist()) - cost

    def _odds_against(self, enemy: Unit) -> float:
        """From 0 to 1. A fight lasts longer than one blow, and goes to those who have friends at hand."""
        unit = self.now.unit
        if unit.size >= enemy.size or not enemy.is_armed or unit.has("animal"):
            return 0.0
        at_hand = (
            f
            for f in self.now.view.friends(unit)
            if f.is_armed and not f.broken and gap(f, enemy) <= _AT_HAND
        )
        return max(0.0, 1 - (unit.size + sum(f.size for f in at_hand)) / enemy.size) * (
            0.5 if enemy.broken else 1
        )

    def exposed(self) -> NDArray[np.bool_]:
        """The places where the unit could not be hidden."""
        in_sight = self.their_cover.max(axis=1) > UNSEEN
        gaps = self.gaps - (ELBOW - 2 * SLACK)  # a whole elbow is room enough
        near, seen = exposure(self.now.rules, gaps, self.covers, in_sight.__getitem__)
        return near | seen

    def _find_stances(self) -> Iterator[_Stance]:
        """The places in sets, within each of which the unit's traits give it the same dice in an attack."""
        now, unit = self.now, self.now.unit
        named = unit.profile.attack_conditions
        by_place = named and not unit.blind and ("in-cover" in named or "near-leader" in named)
        by_moving = not unit.moved and (
            STILL in named or any(each.roots for _, each in unit.profile.abilities)
        )
        if not (by_place or by_moving):
            yield now.values, now.card, None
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
            values = now.values.in_position(now.view.supposing(moved))
            yield values, values.card(moved), sorts == sort

    def _tables(self, values: PointValues, card: Card) -> Floats:
        """As `danger_at` wants them."""
        now, them = self.now, self.now.enemy_cards
        tables = values.tables(
            values.pairs([card], them) + values.pairs(them, [card]) + values.pairs(them, self._friends)
        )
        if card is now.card:
            now.known_tables[None] = tables
        return tables

    def _danger(self) -> Floats:
        unit, weights = self.now.unit, self.now.weights
        if unit.blind:
            return np.zeros(len(self.places))
        wary = weights.caution * (1 if unit.is_armed else 2) * (1 - weights.hiding if unit.hidden else 1)
        alone = weights.alone if unit.is_character else weights.foremost
        heeds, danger = np.array([wary * self._heed(enemy) for enemy in self.enemies]), None
        for _, _, there, tables in self._stances:
            found = danger_at(tables, self.gaps, self.own_cover, heeds, len(self._friends), alone)
            danger = found if danger is None or there is None else np.where(there, found, danger)
        assert danger is not None
        return danger

    def _heed(self, enemy: Unit) -> float:
        view, weights = self.now.view, self.now.weights
        if (
            enemy.broken
            or not (enemy.is_armed or enemy.blind)
            or (enemy.done and view.round == view.terms.rounds)
        ):
            return 0.0
        held = view.in_contact(enemy) not in ([], [self.now.unit])
        heed = (weights.spent if enemy.done else 1.0) * (weights.engaged if held else 1.0)
        return -heed * weights.lurking * self.now.worth if enemy.blind else heed

    def _menace(self) -> None:
        """The charge that the unit could make in the next round, if the enemy is still there."""
        now = self.now
        if not now.unit.profile.close_weapons or now.hurrying or now.view.round == now.view.terms.rounds:
            return
        scales = np.array([0.0 if enemy.hidden else now.weights.menace for enemy in self.enemies])
        for _, _, there, tables in self._stances:
            menace = read_off(tables, BLOWS, self.gaps, self.their_cover, scales)[1]
            np.copyto(
                self.parts[_MENACE],
                menace,
                where=self.covers < _HARD if there is None else there & (self.covers < _HARD),
            )

    def _advance(self, mark: tuple[float, float]) -> None:
        now, unit, weights = self.now, self.now.unit, self.now.weights
        if keen := duties.urge(now, self.enemies[0]):
            left = ap_to_place(now.view.footing(unit), mark, self.places)
            reach = unit.profile.longest_range
            close = close_range(now.rules, reach) * weights.stand_off
            _ease(
                self.parts[_ADVANCE],
                keen,
                left,
                self.gaps,
                self.their_cover,
                reach - 1,
                close,
                weights.closing,
            )


@kernel
def _gaps(places: Floats, first_enemy: int, widths: Floats) -> Floats:
    gaps = np.empty((len(places), len(widths)))
    for k in range(len(places)):
        for enemy in range(len(widths)):
            x, y = places[first_enemy + enemy, 0], places[first_enemy + enemy, 1]
            gaps[k, enemy] = math.sqrt((places[k, 0] - x) ** 2 + (places[k, 1] - y) ** 2) - widths[enemy]
    return gaps


@kernel
def _total(parts: Floats, danger: Floats) -> Floats:
    standing = np.zeros(len(danger))
    for place in range(len(danger)):
        parts[_SAFETY, place] = -danger[place]
        for part in range(len(parts)):
            standing[place] += parts[part, place]
    return standing


@kernel
def _best(scores: Floats, costs: Floats, ap: float) -> tuple[float, int]:
    best = 0
    for place in range(len(costs)):
        if costs[place] <= ap and scores[place] > scores[best]:
            best = place
    return scores[best], best


@kernel
def _ease(
    worth: Floats,
    keen: float,
    left: Floats,
    gaps: Floats,
    covers: NDArray[np.int8],
    reach: float,
    close: float,
    share: float,
) -> None:
    """A shooter is in little hurry once it has a target in range, and in none at close range."""
    for k in range(len(left)):
        if reach < 0:
            worth[k] = -keen * left[k]
        elif covers[k, 0] > UNSEEN:
            beyond = max(0.0, left[k] - reach) if gaps[k, 0] > reach else 0.0
            worth[k] = -keen * (beyond + share * max(0.0, min(gaps[k, 0], reach) - close))
        else:
            worth[k] = -keen * (max(0.0, left[k] - reach) + share * (min(left[k], reach) + 2))
