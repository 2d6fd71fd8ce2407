"""What units and attacks are worth, in points, by the odds that the rules give."""

import math
from collections.abc import Hashable
from itertools import chain
from typing import NamedTuple

import numpy as np

from skirmish.ai.veteran.attack_tables import WOUNDS, fill_tables
from skirmish.ai.veteran.odds_book import OddsBook, of_strike
from skirmish.ai.veteran.weights import Weights
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine.goal import GOALS
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.strikes import Special, Strike
from skirmish.battle.engine.terms import Terms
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

Pair = tuple[int, int, float, float, float, bool]
_MOST_LEDGERS = 8
_MOST_CARDS = 4000
_LAST_ROUNDS = 2.0  # from its edge, within which an enemy is getting away


class Card(NamedTuple):
    """All that matters about a unit, but for where it stands."""

    worth: float  # of what is left of it
    ap: float  # for moving and attacking, when it next acts
    attacker: int  # its numbers in the odds book
    target: int
    shares: int
    charged: float  # how much a charge on it counts
    fearsome: bool
    unit: Unit
    facts: UnitFacts


class Ledger:
    """One side's cards in one battle. What it is keyed by stays alive with it, so no identity is reused."""

    def __init__(self, book: OddsBook, terms: Terms, weights: Weights, side: int) -> None:
        self.book, self.cards, self._kept, rules = book, dict[Hashable, Card](), (terms, weights), terms.rules
        self.latest = dict[str, tuple[Unit, Card]]()
        goal = terms.sides[1 - side].goal
        self.way_out = goal.edge if GOALS[goal.kind].counts_own_figures else None  # the enemy's
        costs = (kind.cost(rules) for kind in (Shoot, Fight, Charge))
        self.terms = np.array((*costs, rules.charge.pace, weights.step, weights.unseen, weights.fade), float)


class _Cache:
    def __init__(self) -> None:
        self.book, self.ledgers = OddsBook(), dict[tuple[int, int, int], Ledger]()

    def ledger(self, terms: Terms, weights: Weights, side: int) -> Ledger:
        ledger = self.ledgers.get(key := (id(terms), id(weights), side))
        if ledger is None or len(ledger.cards) > _MOST_CARDS:
            if self.book.is_full:
                self.book, self.ledgers = OddsBook(), {}
            if len(self.ledgers) >= _MOST_LEDGERS:
                self.ledgers = {}
            ledger = self.ledgers[key] = Ledger(self.book, terms, weights, side)
        return ledger


shelf = _Cache()


class PointValues:
    """Values in one position, to one side."""

    def __init__(self, position: Position, side: int, weights: Weights) -> None:
        self.position, self.side, self.weights = position, side, weights
        self._ledger = shelf.ledger(position.terms, weights, side)
        self._book, self._cards = self._ledger.book, dict[str, tuple[Unit, Card]]()

    def in_position(self, position: Position) -> "PointValues":
        return self if position is self.position else PointValues(position, self.side, self.weights)

    def card(self, unit: Unit) -> Card:
        position, profile = self.position, unit.profile
        # Most units are the same wherever the others stand, so their cards outlast a position.
        plain = not (
            profile.conditions or unit.orders or unit.has("loyal") or position.with_abilities(unit.side)
        )
        cards = self._ledger.latest if plain else self._cards
        if (known := cards.get(unit.id)) and known[0] is unit:
            return known[1]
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
            self._ledger.way_out and self._is_getting_away(unit),
        )
        if (card := self._ledger.cards.get(key)) is None:
            card = self._ledger.cards[key] = self._new_card(unit, key[0])
        cards[unit.id] = (unit, card)
        return card

    def worth(self, unit: Unit) -> float:
        return self.card(unit).worth

    def harm(self, unit: Unit, most: int) -> Floats:
        """The points that a unit would lose to each number of wounds, up to so many."""
        card = self.card(unit)
        lost: Floats = self._book.shares[card.shares, 1 + np.minimum(np.arange(most + 1), WOUNDS)]
        return card.worth * lost

    def fright(self, unit: Unit) -> float:
        """The points that a unit stands to lose by checking its courage."""
        card = self.card(unit)
        return card.worth * self._book.shares.item(card.shares, 0)

    def strike(self, strike: Strike, dives: bool = False) -> float:
        position = self.position
        card, wounds = (
            self.card(position.units[strike.target]),
            of_strike(facts_of_strike(position, strike), dives),
        )
        lost = self._book.shares[card.shares].tolist()
        most = WOUNDS if card.unit.is_character else min(WOUNDS, len(strike.exposed))
        harm = math.fsum([odds * lost[1 + min(count, most)] for count, odds in enumerate(wounds.tolist())])
        others = on_bystanders(position, strike) if strike.burst else ()
        return float(card.worth * harm + math.fsum(map(self.strike, others)))

    def pairs(self, attackers: list[Card], targets: list[Card], special: Special | None = None) -> list[Pair]:
        """Each attacker on each target, for `tables`."""
        book = self._book
        if special:
            attackers = [c._replace(attacker=book.attacker(c.facts, c.unit, special)) for c in attackers]
        return [
            (
                book[one.attacker + other.target],
                other.shares,
                other.worth,
                one.ap,
                other.charged,
                one.fearsome,
            )
            for one in attackers
            for other in targets
        ]

    def tables(self, pairs: list[Pair]) -> Floats:
        """As in `attack_tables`."""
        listed = np.fromiter(chain.from_iterable(pairs), np.float64, 6 * len(pairs)).reshape(-1, 6)
        return fill_tables(self._book.rows, self._book.shares, listed, self._ledger.terms)

    def _new_card(self, unit: Unit, facts: UnitFacts) -> Card:
        weights, book = self.weights, self._book
        shy = unit.profile.ranged_weapons and unit.side == self.side
        return Card(
            self._worth(unit),
            unit.full_ap - (StandUp.cost(self.position.rules) if unit.prone else 0),
            book.attacker(facts, unit),
            book.target(facts, len(unit.figures)),
            self._shares(unit, facts),
            weights.charges * (weights.shy if shy else 1),
            unit.has("fearsome"),
            unit,
            facts,
        )

    def _is_getting_away(self, unit: Unit) -> bool:
        if not ((edge := self._ledger.way_out) and unit.places) or unit.side == self.side or unit.broken:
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
            each += weights.fighter
        if ours and roster.people and roster.people[0][0]:  # they have a life after the battle
            each += weights.person * len(roster.people[0])
        if roster.wanted or unit.carrying:
            each *= weights.wanted
        elif roster.leader:
            each *= (
                (weights.explorer if roster.role == "explorer" else weights.leader)
                if ours
                else weights.enemy_leader
            )
        return len(unit.figures) * each

    def _shares(self, unit: Unit, facts: UnitFacts) -> int:
        """The row with the share of its worth that it loses to a check of courage, and to 0, 1, 2… wounds."""
        position, weights = self.position, self.weights
        loyal = stands_by_its_leader(position, unit)
        broken = weights.breaking + weights.wavering * (position.rules.ending.counts == "fighters")
        key = (facts, len(unit.figures), unit.roster.figures, unit.vit, loyal, weights.wounds, broken)
        if key not in self._book.share_rows:
            # Who stands near it is left out, so that the sum holds wherever it goes.
            alone = Position(position.terms, position.table, {unit.id: unit})
            self._book.keep_shares(key, _shares_lost(alone, unit, 0.0 if loyal else broken, weights.wounds))
        return self._book.share_rows[key]


def _shares_lost(alone: Position, unit: Unit, broken: float, in_vit: float) -> list[float]:
    """`broken` is the share that it loses by breaking, and `in_vit` the share of a character in its Vit."""

    def breaking(left: Unit) -> float:
        fails = 1 - chance(alone, courage_test(alone, left)) if broken else 0.0
        return fails * (1 - broken if unit.broken else broken)

    shares = [breaking(unit), 0.0]
    if not unit.is_character:
        for wounds in range(1, min(unit.size, WOUNDS + 1)):
            left, lost = unit.but(figures=unit.figures[wounds:]), wounds / unit.size
            shares.append(lost + (1 - lost) * breaking(left) * shaken_by_losses(alone, left, wounds))
        return [*shares, 1.0]
    for wounds in range(1, min(max(1, unit.vit), WOUNDS) + 1):
        left, lost = unit.but(vit=unit.vit - wounds), in_vit * wounds / unit.profile.vit
        if wounds >= unit.vit:
            stays = chance(alone, StayUp(unit.id).test(alone)) if unit.vit else 0.0
            lost += (1 - in_vit) * (1 - stays)
        elif shaken_by_wounds(alone, left):
            lost += (1 - lost) * breaking(left)
        shares.append(lost)
    return shares
