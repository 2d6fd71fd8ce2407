"""Scores the places that the acting unit could go to, in one batch."""

import math
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran import duties, ground_scores, posts, restraint, thatch
from skirmish.ai.veteran.assaults import gathering_place
from skirmish.ai.veteran.attack_tables import (
    BLOW,
    BLOWS,
    CHARGE,
    MARGIN,
    NOW,
    SHOT,
    best_at,
    best_attacks,
    danger_at,
    with_heights,
)
from skirmish.ai.veteran.commander import CLOSING, SPEARS
from skirmish.ai.veteran.distance_fields import ap_to_place
from skirmish.ai.veteran.lines_of_fire import LinesOfFire
from skirmish.ai.veteran.point_values import PointValues, UnitStats
from skirmish.ai.veteran.reachable_places import within_reach
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.weapons import shoots_far
from skirmish.army.conditions import STILL
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.strikes import Special
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import close_range
from skirmish.battle.rules.auras import leader_reach
from skirmish.battle.rules.hiding import exposure
from skirmish.battle.rules.melee import would_strike_back
from skirmish.battle.rules.spoils import may_be_shot
from skirmish.table.kernels import Floats, kernel, leaf_kernel
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.table.placing import nearest_of
from skirmish.table.table import SLACK, UNSEEN, Cover, as_array

PARTS = (
    *("goal", "company", "screen", "fire", "rash"),  # these count in close combat too
    *("safety", "advance", "room", "menace", "secrecy", "ground"),
)
_GOAL, _COMPANY, _SCREEN, _FIRE, _RASH = range(5)
_SAFETY, _ADVANCE, _ROOM, _MENACE, _SECRECY, _GROUND = range(5, len(PARTS))
_AT_HAND = 6.0  # inches within which a unit can soon join a fight
_LAST_MOVES = 2.0  # full moves from the enemy, within which an assault is going in
_MOST_FRIENDS = 2  # the nearest, who may draw an enemy's attack
_DEPTH = 3.4  # inches from the front of a group to its back
FROM_HIDING = 1.25  # times a shot's worth, roughly, for the extra die
_NOTHING = np.empty(0)
_OPEN, _HARD = int(Cover.NONE), int(Cover.HARD)  # numpy is slow to compare with an enum
# The unit's stats in some of the places, and a mask of those places. None means all.
_Variant = tuple[PointValues, UnitStats, NDArray[np.bool_] | None]


class PlaceScores(LinesOfFire):
    """A score for each of `places`: `totals` is the sum of the `parts`.

    Place 0 is where the unit is. Next come those that it can reach, each with its AP in `costs`,
    and last those of its enemies and friends.
    """

    def __init__(self, now: Situation, ap: float) -> None:
        self.now, unit, view = now, now.unit, now.view
        self.enemies = enemies = [enemy for _, enemy in now.enemies]
        # Each enemy is taken to be where its nearest figure is, and the unit to be as wide as it is now.
        away = partial(math.dist, middle(unit.places))
        enemy_places = [min(enemy.places, key=away) for enemy in enemies]
        centre, front = min(unit.places, key=away), partial(math.dist, enemy_places[0])
        aim = now.errand.at if now.errand else enemy_places[0]
        self.post: posts.Post | None = None
        self.to_fire: int | None = None
        extra = (
            self._choose_ground(centre, aim, enemy_places)
            if view.table.has_hills or view.table.buildings
            else []
        )
        self.halt = self._gathering_place(ap)
        if self.halt:
            aim = self.halt
            extra.append(aim)
        own, self.costs = within_reach(now, centre, aim, ap, extra)
        friends = [f for f in view.friends(unit) if not (f.hidden or f.captive)]
        if len(friends) > _MOST_FRIENDS:
            friends = sorted(friends, key=lambda friend: away(friend.places[0]))[:_MOST_FRIENDS]
        self._friends = [now.values.stats(friend) for friend in friends]
        if self.post and ground_scores.is_filing_in(now, self.post):
            self.costs[1:][view.table.indoors(own[1:])] = ap  # the rest of the group needs all of its AP
        group_radius = unit.radius * (1 + 0.5 * math.sqrt(len(unit.places) - 1))
        super().__init__(now, own, enemy_places, [min(f.places, key=front) for f in friends], group_radius)
        places = self.places
        self.levels = view.table.levels_at(places) if view.table.has_hills else None
        self.parts = parts = np.zeros((len(PARTS), len(places)))
        self._score_ground(aim)
        if not ((self.post and self.post.flag) or (self.halt and not now.errand)):
            duties.score_goal(now, places, parts[_GOAL])
        duties.score_company(now, places, parts[_COMPANY])
        if unit.is_character:
            restraint.score_rashness(now, places, parts[_RASH])
        duties.score_screening(now, places, parts[_SCREEN])
        duties.score_crowding(now, places, group_radius, parts[_ROOM])
        self._advance(enemy_places[0])
        if now.role in ("lead", "guard") and now.aim in CLOSING and not (now.march or now.errand):
            duties.score_leading(now, places, parts[_COMPANY])
        self._variants = [
            (values, stats, there, self._tables(values, stats))
            for values, stats, there in self._find_variants()
        ]
        self.danger = self._danger()
        self._menace()
        # The danger that a hidden unit is spared in each place, until it makes a noise.
        self.spared = self._score_secrecy() if unit.hidden else None
        self.totals = _total(parts, self.danger, self.covers)

    def _score_secrecy(self) -> Floats:
        now = self.now
        spared: Floats = now.weights.hiding * self.danger * ~self.exposed
        self.parts[_SECRECY] = spared
        # Anyone out of sight can hide, and would never come on if that were worth keeping.
        if (now.unit.blind or self.covers[0]) and not (self.halt or duties.is_left_behind(now)):
            self.parts[_SECRECY, self.exposed] = -now.weights.secrecy * max(now.worth, 30.0)
        return spared

    def _gathering_place(self, ap: float) -> Point | None:
        now = self.now
        is_busy = now.march or now.turn.attacked or (now.errand and now.errand.urgent)
        if now.aim != "assault" or now.role == "follow" or is_busy:
            return None
        return gathering_place(now.view, now.values, now.unit, ap)

    def _choose_ground(self, centre: Point, aim: Point, enemy_places: list[Point]) -> list[Point]:
        """Picks a post to hold and a building to fire. Returns the places that those make worth trying."""
        now = self.now
        self.post = posts.best_post(now, centre, as_array(enemy_places))
        places = [self.post.at] if self.post else []
        if now.view.table.buildings:
            self.to_fire = thatch.building_to_fire(now)
            bound_for = None if thatch.is_in_a_fire(now) else self.post.at if self.post else aim
            places += ground_scores.doorways(now.view.table, now.unit, bound_for)
        if self.to_fire is not None:
            places.append(thatch.place_to_fire_from(now, self.to_fire, centre))
        return places

    def _score_ground(self, aim: Point) -> None:
        now, worth = self.now, self.parts[_GROUND]
        if self.post:
            marks = as_array([self.post.flag]) if self.post.flag else self.marks
            sees = now.view.table.seen_by_any(self.places, marks)
            ground_scores.score_post(now, self.post, self.places, sees, worth)
        if now.view.table.buildings:
            ground_scores.score_cooping_up(now, aim, self.places, worth)
            thatch.score_fire(now, self.places, self.parts[_FIRE])

    def _at_height(self, covers: NDArray[np.int8], sign: int) -> NDArray[np.int8]:
        return covers if self.levels is None else with_heights(covers, self.levels, len(self.costs), sign)

    def best(self, ap: float, extra: Floats | None = None) -> tuple[float, int]:
        """The best score among the places that some AP reach, and which place has it."""
        return _best(self.totals, _NOTHING if extra is None else extra, self.costs, float(ap))

    def shots(self, special: Special | None) -> tuple[Floats, Floats]:
        """The worth of the best shot from each place at each enemy, and at any."""
        now, view, unit = self.now, self.now.view, self.now.unit
        fair = [
            not e.hidden and may_be_shot(view, e) and view.in_contact(e) in ([], [unit]) for e in self.enemies
        ]
        covers, clear = self._at_height(self.cover_from_shots(), 1), np.array(fair, float)
        found = None
        for values, stats, there, tables in self._variants:
            if special:
                tables = (
                    now.tables(special)
                    if there is None
                    else values.tables(values.pairs([stats], now.enemy_stats, special))
                )
            worths = best_attacks(tables, NOW, self.gaps, covers, clear)
            if found is None:
                found = worths
            else:
                found[0][there], found[1][there] = worths[0][there], worths[1][there]
        assert found is not None
        if unit.size > 2 and not unit.blind:
            _count_those_in_range(*found, self.gaps, unit.profile.longest_range - MARGIN)
        if unit.hidden and not unit.blind:
            found[1][self.exposed] /= FROM_HIDING
        if view.in_contact(unit):  # it has broken away, and must step back to shoot
            found[1][self.gaps.min(axis=1) < 2 * MARGIN] = found[1][0] = 0.0
        return found

    def in_contact_with(self, column: int) -> float:
        """The score for being in contact with the enemy at this index."""
        now, weights, tables, enemy = self.now, self.now.weights, self.now.tables(), self.enemies[column]
        ours, theirs = now.blows(column)
        there = len(self.costs) + column
        # The loser of a blow falls back, which leaves the unit open to the rest of the enemy.
        cost = (1.0 if shoots_far(now.unit) else weights.exposed) * self.danger.item(there)
        if not enemy.broken:
            left = max(0.3, 1 - ours[CHARGE] / (now.enemy_stats[column].worth or 1.0))
            # Blows that are coming in any case are less reason to hold back.
            if not now.unit.profile.ranged_weapons and now.enemies[column][0] <= _AT_HAND:
                left *= weights.committed
            cost += left * weights.struck * would_strike_back(now.view, enemy) * theirs[BLOW]
            reply = left * weights.reply * (weights.spent if enemy.done else 1.0)
            cost += reply * max(theirs[BLOW], theirs[SHOT])
            cost += weights.outclassed * max(0.0, left * theirs[BLOW] - ours[BLOW])
            # A group that loses the blow falls back, and so is often free to shoot again.
            ties = weights.ties * (now.role in SPEARS) * (1 if enemy.is_character else 0.5)
            cost -= ties * max(0.0, theirs[SHOT] - theirs[BLOW])
        # A unit cannot shoot while it is in close combat.
        cost += weights.tied_up * max(0.0, ours[SHOT] - ours[BLOW])
        cost += weights.outnumbered * now.worth * self._outnumbered(enemy)
        for other, holder in enumerate(self.enemies):
            if holder.holding and not now.unit.hidden:
                pair = len(self.enemies) + other
                cost += weights.overwatch * best_at(tables, pair, NOW, gap(holder, enemy), _OPEN)
        # Going to meet an enemy at the door leaves the rest of a group in a burning building.
        cost += max(0.0, self.parts.item(_FIRE, there) - self.parts.item(_FIRE, 0))
        return math.fsum(self.parts[:_SAFETY, there].tolist()) - cost

    def _outnumbered(self, enemy: Unit) -> float:
        """How badly the unit and its friends nearby are outnumbered by an enemy, from 0 to 1."""
        unit = self.now.unit
        if unit.size >= enemy.size or not enemy.is_armed or unit.has("animal"):
            return 0.0
        able = (friend for friend in self.now.view.friends(unit) if friend.is_armed and not friend.broken)
        ours = unit.size + sum(friend.size for friend in able if gap(friend, enemy) <= _AT_HAND)
        return max(0.0, 1 - ours / enemy.size) * (0.5 if enemy.broken else 1)

    @cached_property
    def exposed(self) -> NDArray[np.bool_]:
        """The places where the unit could not be hidden."""
        in_sight = self.now.view.table.seen_by_any(self.places, self.marks)
        gaps = self.gaps - (MARGIN - 2 * SLACK)  # a place exactly `MARGIN` clear still passes
        near, seen = exposure(self.now.rules, gaps, self.covers, in_sight.__getitem__)
        return near | seen

    def _find_variants(self) -> Iterator[_Variant]:
        """Groups the places by the conditions that the unit's dice depend on: cover, leader and moving."""
        now, unit = self.now, self.now.unit
        named = unit.profile.attack_conditions
        by_place = named and not unit.blind and ("in-cover" in named or "near-leader" in named)
        by_moving = not unit.moved and (STILL in named or any(a.roots for _, a in unit.profile.abilities))
        if not (by_place or by_moving):
            yield now.values, now.stats, None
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
            yield values, values.stats(moved), sorts == sort

    def _tables(self, values: PointValues, stats: UnitStats) -> Floats:
        """The attack tables, in the order that `danger_at` expects."""
        now, them = self.now, self.now.enemy_stats
        pairs = values.pairs([stats], them) + values.pairs(them, [stats]) + values.pairs(them, self._friends)
        tables = values.tables(pairs)
        if stats is now.stats:
            now.known_tables[None] = tables
        return tables

    def _danger(self) -> Floats:
        unit, weights = self.now.unit, self.now.weights
        if unit.blind:
            return np.zeros(len(self.places))
        wary = weights.caution * (1 if unit.is_armed else 2)
        if unit.is_character and not unit.has("animal"):
            wary *= weights.precious if unit.roster.wanted else 1
            wary *= weights.precious if unit.roster.leader and duties.is_badly_hurt(unit) else 1
        wary *= weights.sheltering if self.now.errand and self.now.errand.sheltering else 1
        is_near = self.now.role == "block" or self.now.enemies[0][0] <= _LAST_MOVES * unit.profile.ap
        if self.now.aim in CLOSING and self.now.role in SPEARS and is_near and not self.halt:
            wary *= weights.daring
        elif self.now.aim == "stand" and unit.profile.ranged_weapons:
            wary *= weights.steadfast
        alone = weights.alone if unit.is_character else weights.foremost
        threats, blind_risks = np.zeros(len(self.enemies)), np.zeros(len(self.enemies))
        for column, enemy in enumerate(self.enemies):
            threats[column] = wary * (weight := self._threat_weight(enemy))
            if enemy.blind:
                blind_risks[column] = wary * (weight * weights.lurking * self.now.worth)
        covers, danger = self._at_height(self.own_cover, -1), None
        for _, _, there, tables in self._variants:
            found = danger_at(tables, self.gaps, covers, threats, blind_risks, len(self._friends), alone)
            danger = found if danger is None or there is None else np.where(there, found, danger)
        assert danger is not None
        return danger

    def _threat_weight(self, enemy: Unit) -> float:
        """How much an enemy's attacks count, from 0 to 1."""
        view, weights = self.now.view, self.now.weights
        is_finished = enemy.done and view.round == view.terms.rounds
        if enemy.broken or not (enemy.is_armed or enemy.blind) or is_finished:
            return 0.0
        held = (foes := view.in_contact(enemy)) and foes != [self.now.unit]
        return (weights.spent if enemy.done else 1.0) * (weights.engaged if held else 1.0)

    def _menace(self) -> None:
        """Scores the charge that the unit could make from each place in the next round."""
        now = self.now
        fights = now.unit.is_armed and now.unit.profile.can_brawl
        if not fights or now.hurrying or now.view.round == now.view.terms.rounds:
            return
        weight = now.weights.menace * (now.weights.pressing if now.role in SPEARS else 1)
        scales = np.array([0.0 if enemy.hidden else weight for enemy in self.enemies])
        for _, _, there, tables in self._variants:
            menace = best_attacks(tables, BLOWS, self.gaps, self._at_height(self.their_cover, 1), scales)[1]
            self.parts[_MENACE] = menace if there is None else np.where(there, menace, self.parts[_MENACE])

    def _advance(self, enemy_place: tuple[float, float]) -> None:
        now, unit, weights = self.now, self.now.unit, self.now.weights
        if self.halt:
            away = np.maximum(nearest_of(self.places, as_array([self.halt])), MARGIN)
            self.parts[_ADVANCE] = -weights.gathering * now.worth * away
        elif not (self.post and self.post.waits) and (weight := duties.advance_weight(now, self.enemies[0])):
            mark = duties.place_to_block(now, enemy_place) if now.role == "block" else enemy_place
            left = ap_to_place(now.view.table, now.view.footing(unit), mark, self.places)
            reach = unit.profile.longest_range
            close = close_range(now.rules, reach) * weights.stand_off
            part, covers = self.parts[_ADVANCE], self.their_cover
            _score_advance(part, weight, left, self.gaps, covers, reach - 1, close, weights.closing)


@kernel
def _total(parts: Floats, danger: Floats, covers: NDArray[np.int8]) -> Floats:
    totals = np.zeros(len(danger))
    for place in range(len(danger)):
        parts[_SAFETY, place] = -danger[place]
        parts[_MENACE, place] *= covers[place] < _HARD  # no charge starts there
        for part in range(len(parts)):
            totals[place] += parts[part, place]
    return totals


@leaf_kernel
def _best(scores: Floats, extra: Floats, costs: Floats, ap: float) -> tuple[float, int]:
    most, best = -math.inf, 0
    for place in range(len(costs)):
        score = scores[place] + (extra[place] if len(extra) else 0.0)
        if not place or (costs[place] <= ap and score > most):
            most, best = score, place
    return most, best


@leaf_kernel
def _count_those_in_range(worths: Floats, most: Floats, gaps: Floats, reach: float) -> None:
    """Scales a group's shots, since at the limit of its range only the front half can shoot."""
    for place in range(len(most)):
        most[place] = 0.0
        for enemy in range(gaps.shape[1]):
            worths[place, enemy] *= max(0.0, min(1.0, 0.5 + (reach - gaps[place, enemy]) / _DEPTH))
            most[place] = max(most[place], worths[place, enemy])


@leaf_kernel
def _score_advance(
    worth: Floats,
    weight: float,
    left: Floats,
    gaps: Floats,
    covers: NDArray[np.int8],
    reach: float,
    close: float,
    share: float,
) -> None:
    """A penalty for distance from the enemy. For a shooter it is less in range, and 0 at close range."""
    for k in range(len(left)):
        if reach < 0:
            worth[k] = -weight * left[k]
        elif covers[k, 0] > UNSEEN:
            beyond = max(0.0, left[k] - reach) if gaps[k, 0] > reach else 0.0
            worth[k] = -weight * (beyond + share * max(0.0, min(gaps[k, 0], reach) - close))
        else:
            worth[k] = -weight * (max(0.0, left[k] - reach) + share * (min(left[k], reach) + 2))
