"""What units and attacks are worth, in points, by the odds that the rules give."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import chain, repeat
from operator import mul

import numpy as np

from skirmish.ai.veteran.attack_tables import HEIGHTS, MOST_WOUNDS, fill_tables, furthest_attack
from skirmish.ai.veteran.odds_book import OddsBook, packed, strike_odds
from skirmish.ai.veteran.weights import Weights
from skirmish.ai.wounds import share_of_vit
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine.goal import GOALS
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.strikes import Special, Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import UnitFacts, facts_of, facts_of_strike
from skirmish.battle.odds.forecast import chance
from skirmish.battle.rules.bursts import on_bystanders
from skirmish.battle.rules.courage import (
    courage_test,
    shaken_by_losses,
    shaken_by_wounds,
    stands_by_its_leader,
)
from skirmish.battle.rules.wounds import StayUp
from skirmish.table.kernels import Floats

Pair = bytes  # a row of what `fill_tables` takes
_MOST_CACHES = 8
_MOST_STATS = 8000
_LAST_ROUNDS = 2.0  # an enemy this many moves from its edge is getting away


@dataclass(slots=True, eq=False)
class UnitStats:
    """What scoring needs to know about a unit, apart from its position."""

    worth: float  # in points, after its losses
    ap: float  # for moving and attacking, when it next acts
    reach: float  # inches that no attack of its next activation goes beyond
    attacker: int  # this and the next two are its indexes in the odds book
    target: int
    shares: int
    as_target: bytes  # its `shares`, its `worth`, and how much a charge on it counts
    as_attacker: bytes  # its `ap`, and whether it is fearsome
    unit: Unit
    facts: UnitFacts


class StatsCache:
    """Caches one side's `UnitStats` for each unit in one battle."""

    def __init__(self, book: OddsBook, position: Position, weights: Weights, side: int) -> None:
        terms, self.heights = position.terms, len(HEIGHTS) if position.table.has_hills else 1
        self.book, self.entries, rules = book, dict[Hashable, UnitStats](), terms.rules
        self._key = (terms, weights)  # holds a reference to the key, so that its ids are not reused
        self.latest = dict[str, tuple[Unit, UnitStats]]()
        self.tables: dict[tuple[UnitStats, UnitStats, Special | None], Floats] = {}
        goal = terms.sides[1 - side].goal
        self.way_out = goal.edge if GOALS[goal.kind].counts_own_figures else None  # the enemy's
        costs = (kind.cost(rules) for kind in (Shoot, Fight, Charge))
        self.constants = np.array(
            (*costs, rules.charge.pace, weights.step, weights.unseen, weights.fade, self.heights), float
        )


class _Caches:
    def __init__(self) -> None:
        self.book, self.caches = OddsBook(), dict[tuple[int, int, int], StatsCache]()

    def cache(self, position: Position, weights: Weights, side: int) -> StatsCache:
        cache = self.caches.get(key := (id(position.terms), id(weights), side))
        if cache is None or len(cache.entries) + len(cache.tables) > _MOST_STATS:
            if self.book.is_full:
                self.book, self.caches = OddsBook(), {}
            if len(self.caches) >= _MOST_CACHES:
                self.caches = {}
            cache = self.caches[key] = StatsCache(self.book, position, weights, side)
        return cache


shared_caches = _Caches()


class PointValues:
    """The worth of units and attacks to one side, in one position."""

    def __init__(self, position: Position, side: int, weights: Weights) -> None:
        self.position, self.side, self.weights = position, side, weights
        self._cache = shared_caches.cache(position, weights, side)
        self._book = self._cache.book
        self._stats: dict[str, tuple[Unit, UnitStats]] = {}
        self._has_auras = bool(position.with_abilities(0)), bool(position.with_abilities(1))

    def in_position(self, position: Position) -> "PointValues":
        return self if position is self.position else PointValues(position, self.side, self.weights)

    def stats(self, unit: Unit) -> UnitStats:
        # Most units' stats do not depend on other units, and so can be cached across positions.
        entries = self._stats if self._has_auras[unit.side] else self._cache.latest
        if (known := self._stats.get(unit.id) or entries.get(unit.id)) and known[0] is unit:
            return known[1]
        position, profile = self.position, unit.profile
        if profile.conditions or unit.orders or unit.has("loyal"):
            entries = self._stats
        key = (
            facts_of(position, unit),
            id(unit.roster),
            len(unit.figures),
            unit.vit,
            unit.hidden,
            unit.ap_lost,
            unit.carrying,
            profile.traits and stands_by_its_leader(position, unit),
            profile.abilities and (unit.moved, unit.empty),
            self._cache.way_out and self._is_getting_away(unit),
        )
        if (stats := self._cache.entries.get(key)) is None:
            stats = self._cache.entries[key] = self._new_stats(unit, key[0])
        entries[unit.id] = (unit, stats)
        return stats

    def worth(self, unit: Unit) -> float:
        return self.stats(unit).worth

    def wound_losses(self, unit: Unit, most: int) -> Floats:
        """The points that a unit would lose to 0, 1, … `most` wounds."""
        stats = self.stats(unit)
        lost: Floats = self._book.shares[stats.shares, 1 + np.minimum(np.arange(most + 1), MOST_WOUNDS)]
        return stats.worth * lost

    def courage_loss(self, unit: Unit) -> float:
        """The points that a unit is expected to lose in a courage check."""
        stats = self.stats(unit)
        return stats.worth * self._book.shares.item(stats.shares, 0)

    def strike(self, strike: Strike, dives: bool = False) -> float:
        position = self.position
        stats = self.stats(position.units[strike.target])
        wounds = strike_odds(facts_of_strike(position, strike), dives)
        lost = self._book.shares[stats.shares].tolist()
        most = MOST_WOUNDS if stats.unit.is_character else min(MOST_WOUNDS, len(strike.exposed))
        harm = stats.worth * math.fsum(
            map(mul, wounds.tolist(), chain(lost[1 : most + 1], repeat(lost[1 + most])))
        )
        return harm + math.fsum(map(self.strike, on_bystanders(position, strike))) if strike.burst else harm

    def pairs(
        self, attackers: list[UnitStats], targets: list[UnitStats], special: Special | None = None
    ) -> list[Pair]:
        """The input to `tables`, for every attacker against every target."""
        book, pairs = self._book, []
        for one in attackers:
            attacker = book.attacker(one.facts, one.unit, special) if special else one.attacker
            for foe in targets:
                pairs.append(book[attacker + foe.target] + foe.as_target + one.as_attacker)
        return pairs

    def tables(self, pairs: list[Pair]) -> Floats:
        """An attack table for each pair. See `attack_tables`."""
        listed = np.ndarray((len(pairs), 6), np.float64, bytearray().join(pairs))
        return fill_tables(self._book.rows, self._book.shares, listed, self._cache.constants)

    def table(self, attacker: UnitStats, target: UnitStats, special: Special | None = None) -> Floats:
        """The `tables` of one pair, cached."""
        known = self._cache.tables
        if (found := known.get(key := (attacker, target, special))) is None:
            found = known[key] = self.tables(self.pairs([attacker], [target], special))
        return found

    def _new_stats(self, unit: Unit, facts: UnitFacts) -> UnitStats:
        weights, book = self.weights, self._book
        shy = unit.profile.ranged_weapons and unit.side == self.side
        worth, shares = self._worth(unit), self._shares(unit, facts)
        ap = unit.full_ap - (StandUp.cost(self.position.rules) if unit.prone else 0)
        return UnitStats(
            worth,
            ap,
            furthest_attack(unit.profile.longest_range, ap, self._cache.constants),
            book.attacker(facts, unit),
            book.target(facts, len(unit.figures), self._cache.heights),
            shares,
            packed(shares, worth, weights.charges * (weights.shy if shy else 1)),
            packed(ap, unit.has("fearsome")),
            unit,
            facts,
        )

    def _is_getting_away(self, unit: Unit) -> bool:
        if not ((edge := self._cache.way_out) and unit.places) or unit.side == self.side or unit.broken:
            return False
        left = math.dist(unit.places[0], self.position.terms.layout.beside(edge, unit.places[0]))
        return left <= _LAST_ROUNDS * unit.profile.ap

    def _worth(self, unit: Unit) -> float:
        roster, weights, sides = unit.roster, self.weights, self.position.terms.sides
        each, ours = roster.points / roster.figures, roster.side == self.side
        if GOALS[sides[roster.side].goal.kind].counts_own_figures:
            each += weights.figure + weights.getting_away * self._is_getting_away(unit)
        if GOALS[(goal := sides[1 - roster.side].goal).kind].counts_enemy_figures:
            own = sum(each.roster.points for each in self.position.units.values() if each.side == self.side)
            each += weights.prey * own / goal.figures
        if self.position.rules.ending.counts == "fighters" and unit.is_armed:
            each += weights.fighter if ours else weights.enemy_fighter
        if ours and roster.people and roster.people[0][0]:  # they belong to an expedition
            each += weights.person * len(roster.people[0])
        if unit.is_follower and GOALS[goal.kind].takes_captives:
            each += weights.fighter
        if roster.wanted or unit.carrying:
            each *= weights.wanted if roster.wanted else weights.laden
        elif roster.leader:
            each *= (
                (weights.explorer if roster.role == "explorer" else weights.leader)
                if ours
                else weights.enemy_leader
            )
        return len(unit.figures) * each

    def _shares(self, unit: Unit, facts: UnitFacts) -> int:
        """The index of the unit's `_shares_lost` in the odds book."""
        position, weights = self.position, self.weights
        loyal = stands_by_its_leader(position, unit)
        broken = weights.breaking + weights.wavering * (position.rules.ending.counts == "fighters")
        key = (facts, len(unit.figures), unit.roster.figures, unit.vit, loyal, weights.wounds, broken)
        if key not in self._book.share_rows:
            # Other units are left out, so that the result can be cached for any position.
            alone = Position(position.terms, position.table, {unit.id: unit})
            self._book.store_shares(key, _shares_lost(alone, unit, 0.0 if loyal else broken, weights.wounds))
        return self._book.share_rows[key]


def _shares_lost(alone: Position, unit: Unit, broken: float, in_vit: float) -> list[float]:
    """The share of its worth that a unit loses to a courage check, and then to 0, 1, 2… wounds.

    `broken` is the share lost by breaking, and `in_vit` the share of a character's worth that is its Vit.
    """

    def breaking(left: Unit) -> float:
        fails = 1 - chance(alone, courage_test(alone, left)) if broken else 0.0
        return fails * (1 - broken if unit.broken else broken)

    shares = [breaking(unit), 0.0]
    if not unit.is_character:
        for wounds in range(1, min(unit.size, MOST_WOUNDS + 1)):
            left, lost = unit.but(figures=unit.figures[wounds:]), wounds / unit.size
            shares.append(lost + (1 - lost) * breaking(left) * shaken_by_losses(alone, left, wounds))
        return [*shares, 1.0]
    for wounds in range(1, min(max(1, unit.vit), MOST_WOUNDS) + 1):
        left, lost = unit.but(vit=unit.vit - wounds), share_of_vit(unit, wounds, in_vit)
        if wounds >= unit.vit:
            stays = chance(alone, StayUp(unit.id).test(alone)) if unit.vit else 0.0
            lost += (1 - in_vit) * (1 - stays)
        elif shaken_by_wounds(alone, left):
            lost += (1 - lost) * breaking(left)
        shares.append(lost)
    return shares
