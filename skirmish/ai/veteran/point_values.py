"""What units and attacks are worth, in points, by the odds that the rules give."""

import math
from collections.abc import Callable, Hashable

import numpy as np

from skirmish.ai.veteran import wound_odds
from skirmish.ai.veteran.weights import Weights
from skirmish.army.profiles import Weapon
from skirmish.battle.facts import StrikeFacts, UnitFacts, facts_of, facts_of_any_attack, facts_of_strike
from skirmish.battle.forecast import chance
from skirmish.battle.goal import GOALS
from skirmish.battle.position import Position
from skirmish.battle.rules.bursts import blast_of, on_bystanders
from skirmish.battle.rules.checks import close_weapon
from skirmish.battle.rules.courage import (
    courage_test,
    shaken_by_losses,
    shaken_by_wounds,
    stands_by_its_leader,
)
from skirmish.battle.rules.wounds import StayUp
from skirmish.battle.strikes import Mode, Special, Strike
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats

_CAUGHT_AN_INCH = 1.3  # figures, for each inch across a blast


class Memory:
    """Keys may hold identities, which hash far faster than contents. `kept` stay alive, so none is reused."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.known: dict[Hashable, tuple[Floats, object]] = {}

    def __call__(self, key: Hashable, work_out: Callable[[], Floats], kept: object = None) -> Floats:
        if (found := self.known.get(key)) is None:
            if len(self.known) > self._most:
                self.known = {}
            found = self.known[key] = (work_out(), kept)
        return found[0]


pairs, losses = Memory(5_000), Memory(5_000)


class PointValues:
    """Values in one position, to one side."""

    def __init__(self, position: Position, side: int, weights: Weights) -> None:
        self.position, self.side, self.weights = position, side, weights
        self._by_heads = position.rules.ending.counts == "fighters"
        self._harms: dict[str, Floats] = {}
        self._keys: dict[str, tuple[UnitFacts, Hashable, Hashable]] = {}

    def in_position(self, position: Position) -> "PointValues":
        return self if position is self.position else PointValues(position, self.side, self.weights)

    def worth(self, unit: Unit) -> float:
        """What is left of a unit."""
        roster, weights, sides = unit.roster, self.weights, self.position.terms.sides
        each = roster.points / roster.figures
        if (
            GOALS[sides[roster.side].goal.kind].counts_own_figures
            or GOALS[sides[1 - roster.side].goal.kind].counts_enemy_figures
        ):
            each += weights.figure
        if self._by_heads and unit.is_armed:
            each += weights.fighter
        if roster.wanted or unit.carrying:
            each *= weights.wanted
        elif roster.leader:
            each *= weights.leader if roster.side == self.side else weights.enemy_leader
        return len(unit.figures) * each

    def harm(self, unit: Unit) -> Floats:
        """The points that a unit would lose to each number of wounds."""
        harm = self._harms.get(unit.id)
        if harm is None:
            harm = self._harms[unit.id] = self.worth(unit) * self._shares(unit)[1:]
        return harm

    def fright(self, unit: Unit) -> float:
        """The points that a unit stands to lose by checking its courage."""
        return self.worth(unit) * float(self._shares(unit)[0])

    def strike(self, strike: Strike, dives: bool = False) -> float:
        target = self.position.units[strike.target]
        wounds, harm = wound_odds.of_strike(facts_of_strike(self.position, strike), dives), self.harm(target)
        if len(strike.exposed) < len(target.figures):
            harm = np.minimum(harm, harm[len(strike.exposed)])
        others = on_bystanders(self.position, strike) if strike.burst else ()
        return float(wounds @ harm[: len(wounds)]) + sum(map(self.strike, others))

    def shots(self, unit: Unit, target: Unit, weapon: Weapon, special: Special | None = None) -> Floats:
        """By the target's cover, and then by range: long, close."""
        wounds = wound_odds.of_shots(self._attack(unit, target, "shot", weapon, special, len(unit.figures)))
        return wounds @ self.harm(target)[: wounds.shape[2]]

    def blow(self, unit: Unit, target: Unit, charging: bool) -> tuple[float, Weapon]:
        """With the best weapon for it, and most of a group taking part, as is usual."""
        position, harm, size = self.position, self.harm(target), len(unit.figures)
        figures = min(size, 1 + size * 3 // 4)
        if position.rules.close_combat.reach < 1:  # there is no second rank
            figures = min(figures, 2 + 2 * len(target.figures))
        weapons = unit.profile.close_weapons or (close_weapon(position, unit, ""),)
        most, best = -1.0, weapons[0]
        for weapon in weapons:
            wounds = wound_odds.of_strike(
                self._attack(unit, target, "charge" if charging else "fight", weapon, None, figures)
            )
            if (value := float(wounds @ harm[: len(wounds)])) > most:
                most, best = value, weapon
        return most, best

    def _attack(
        self, unit: Unit, target: Unit, mode: Mode, weapon: Weapon, special: Special | None, figures: int
    ) -> StrikeFacts:
        caught = min(len(target.figures), math.ceil(blast_of(unit.profile, weapon) * _CAUGHT_AN_INCH))
        return facts_of_any_attack(
            self._facts(unit), self._facts(target), mode, weapon, special, figures, unit.hidden, caught
        )

    def _facts(self, unit: Unit) -> UnitFacts:
        return (self._keys.get(unit.id) or self._key(unit))[0]

    def between(
        self,
        unit: Unit,
        target: Unit,
        what: Hashable,
        work_out: Callable[["PointValues", Unit, Unit], Floats],
    ) -> Floats:
        """Remembers a sum about two units for as long as nothing but their places changes."""
        keys = self._keys
        ours, theirs = keys.get(unit.id) or self._key(unit), keys.get(target.id) or self._key(target)
        key = (what, ours[1], theirs[2])
        if found := pairs.known.get(key):
            return found[0]
        kept = (self.position.terms, self.weights, unit.roster, target.roster)
        return pairs(key, lambda: work_out(self, unit, target), kept)

    def _key(self, unit: Unit) -> tuple[UnitFacts, Hashable, Hashable]:
        """The facts that decide its dice; and with them, what decides its worth as attacker and as target."""
        position = self.position
        both = (facts := facts_of(position, unit), id(unit.roster), len(unit.figures))
        loyal = unit.profile.traits and stands_by_its_leader(position, unit)
        ready = unit.profile.abilities and (unit.moved, unit.empty)
        keys = self._keys[unit.id] = (
            facts,
            (*both, unit.hidden, unit.ap_lost, ready, id(position.terms), id(self.weights), self.side),
            (*both, unit.vit, unit.carrying, loyal),
        )
        return keys

    def _shares(self, unit: Unit) -> Floats:
        """The share of its worth that a unit loses to a check of its courage, and then to 0, 1, 2… wounds."""
        position, weights, profile = self.position, self.weights, unit.profile
        loyal, broken = (
            stands_by_its_leader(position, unit),
            weights.breaking + weights.wavering * self._by_heads,
        )

        def work_out() -> Floats:
            # Who stands near it is left out, so that the sum holds wherever it goes.
            alone = Position(position.terms, position.table, {unit.id: unit})

            def breaking(left: Unit) -> float:
                fails = 0.0 if loyal else 1 - chance(alone, courage_test(alone, left))
                return fails * (1 - broken if unit.broken else broken)

            shares = [breaking(unit), 0.0]
            if unit.is_character:
                for wounds in range(1, max(1, unit.vit) + 1):
                    left, lost = unit.but(vit=unit.vit - wounds), weights.wounds * wounds / profile.vit
                    if wounds >= unit.vit:
                        stays = chance(alone, StayUp(unit.id).test(alone)) if unit.vit else 0.0
                        lost += (1 - weights.wounds) * (1 - stays)
                    elif shaken_by_wounds(alone, left):
                        lost += (1 - lost) * breaking(left)
                    shares.append(lost)
                return np.array(shares + shares[-1:] * (profile.vit - unit.vit))
            for wounds in range(1, unit.size):
                left, lost = unit.but(figures=unit.figures[wounds:]), wounds / unit.size
                shares.append(lost + (1 - lost) * breaking(left) * shaken_by_losses(alone, left, wounds))
            return np.array(shares + [1.0] * (wound_odds.CROWD + 2 - len(shares)))

        state = (len(unit.figures), unit.roster.figures, unit.vit, loyal, weights.wounds, broken)
        return losses((self._facts(unit), state), work_out)
