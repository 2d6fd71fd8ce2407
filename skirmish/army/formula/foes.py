"""Tables of the exact odds against usual foes, under the rules in force."""

from functools import lru_cache, partial
from itertools import product
from statistics import fmean

from skirmish.army.cells import Lookup
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import AttackRules, DiceRules, Rules, ShootingRules

USUAL_DICE = 3  # a usual foe's Strength and Agility
USUAL_DAMAGE = 5
_MOST_DICE, MOST_WOUNDS = 16, 10


class Foes:
    """Lookup tables of expected wounds, and of the chance to pass a courage check."""

    def __init__(self, dice: DiceRules, attack: AttackRules, shooting: ShootingRules, goals: int) -> None:
        from skirmish.dice.odds import odds_under  # numpy is slow to import

        self._odds, self._dice, self._attack = odds_under(dice), dice, attack
        postures = product((0, shooting.prone), (0, shooting.soft_cover))
        shot_at = [USUAL_DICE + diving + cover for diving, cover in postures]
        # By dice to hit, dice for damage, and the most figures that one roll can fell.
        attacks = _MOST_DICE, _MOST_DICE, MOST_WOUNDS
        self.shot = Lookup("Fells by a shot", partial(self._dealt, shot_at), attacks)
        self.blow = Lookup(
            "Fells by a blow", partial(self._dealt, [USUAL_DICE, USUAL_DICE, USUAL_DICE + 1]), attacks
        )
        # By dice to defend, dice against damage, and the most wounds that one roll can cause.
        self.shot_at = Lookup("Loses to a shot", partial(self._taken, USUAL_DICE + 1), attacks)
        self.struck = Lookup("Loses to a blow", partial(self._taken, USUAL_DICE), attacks)
        self.steady = Lookup(
            "Passes a check", lambda pool: self._odds.check(self._rolled(pool), goals), (_MOST_DICE,)
        )

    @property
    def lookups(self) -> tuple[Lookup, ...]:
        return self.shot, self.blow, self.shot_at, self.struck, self.steady

    def _rolled(self, dice: int) -> int:
        return Pool.of("", dice).ready(self._dice).dice

    def _dealt(self, defences: list[int], hit: int, damage: int, most: int) -> float:
        return fmean(self._wounds(hit, defence, damage, USUAL_DICE, most) for defence in defences)

    def _taken(self, hit: int, defence: int, toughness: int, most: int) -> float:
        return fmean(self._wounds(dice, defence, USUAL_DAMAGE, toughness, most) for dice in (hit, hit + 1))

    def _wounds(self, hit: int, defence: int, damage: int, toughness: int, most: int) -> float:
        hit, defence, toughness = map(self._rolled, (hit, defence, toughness))
        margins = range(1, 2 * hit + 1)
        by_margin = tuple(self._rolled(damage + margin // self._attack.margin_per_die) for margin in margins)
        chances = self._odds.wounds(hit, defence, by_margin, toughness, most).tolist()
        return float(sum(wounds * chance for wounds, chance in enumerate(chances)))


_foes = lru_cache(maxsize=8)(Foes)


def foes_under(rules: Rules) -> Foes:
    return _foes(rules.dice, rules.attack, rules.shooting, rules.courage.goals)
