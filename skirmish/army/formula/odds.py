"""What a unit should do to a usual foe, and how well it stands up to one.

Each measure is set against a usual figure's, so that a rule which changes all alike leaves prices alone.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from skirmish.army.abilities.crew import Crew
from skirmish.army.aiming import special_dice
from skirmish.army.cells import exceeds, larger
from skirmish.army.formula.extra_dice import bonuses_of, dice_for
from skirmish.army.formula.foes import MOST_WOUNDS, USUAL_DAMAGE, USUAL_DICE, foes_under
from skirmish.army.formula.terms import sort_of
from skirmish.army.irregulars import irregular_resolve, safety_in_numbers
from skirmish.army.profiles import Profile, Weapon
from skirmish.rules.ruleset import Rules

_AT_BEST = 0.5  # the share of attacks that are a charge or a special attack, if the unit has one
_SWEPT = {"character": 1 / 3, "group": 2 / 3}  # the share in which a sweep counts in full
_DIVES = 0.75  # the share of shots at which a unit dives, if it can
_CAUGHT_AN_INCH = 0.8  # figures under a blast
_USUAL_RESOLVE = 4
_LEAST = 0.001  # house rules may leave no chance at all, and a price takes logarithms


class Attack(NamedTuple):
    """Its numbers are the profile's and the weapon's, within the range that the formula covers."""

    profile: Profile
    weapon: Weapon
    ap: int
    mind: float
    hit: float
    damage: float
    sweep: int
    figures: int
    blast: float  # inches

    @property
    def is_shot(self) -> bool:
        return self.weapon.range is not None

    @property
    def crews(self) -> list[Crew]:
        abilities = self.profile.when_firing(self.weapon) if self.is_shot else ()
        return [each for each in abilities if isinstance(each, Crew)]


def felled_by(attack: Attack, rules: Rules) -> float:
    """The figures that it should fell, over the mean for one usual figure's shot and blow."""
    foes, (hit, damage, figures), most = foes_under(rules), (attack.hit, attack.damage, attack.figures), 1
    if attack.crews and attack.profile.kind != "character":
        missing = max(0, min(crew.men for crew in attack.crews) - figures)
        hit, damage, figures = hit - missing, damage - missing, 1
    rolls = 1 + _CAUGHT_AN_INCH * max(0, attack.blast - _CAUGHT_AN_INCH)
    if rules.groups.attack == "by-figure":
        rolls *= figures
    else:
        hit, most = hit + rules.attack.per_figure * (figures - 1), figures
    wounds, swept = foes.shot if attack.is_shot else foes.blow, _SWEPT[sort_of(attack.profile)]

    def felled(roll: str, dice: float) -> float:
        pools = hit + dice if roll == "hit" else hit, damage + dice if roll == "damage" else damage
        return (1 - swept) * wounds(*pools, most) + swept * wounds(*pools, most * attack.sweep)

    plain = felled("", 0)
    best = reduce(larger, (felled(*each) for each in _extra_dice(attack, figures, rules)), plain)
    usual = (foes.shot(USUAL_DICE, USUAL_DAMAGE, 1) + foes.blow(USUAL_DICE, USUAL_DAMAGE, 1)) / 2
    return (_LEAST + rolls * ((1 - _AT_BEST) * plain + _AT_BEST * best)) / (_LEAST + usual)


def _extra_dice(attack: Attack, figures: int, rules: Rules) -> Iterator[tuple[str, float]]:
    """The roll and the dice that each better way of attacking adds, or 0 dice if it lacks the AP."""

    def special(name: str, able: float = 1) -> tuple[str, float]:
        able *= 1 - exceeds(getattr(rules.special, f"{name}_ap"), attack.ap)
        return getattr(rules.special, f"{name}_to"), able * special_dice(rules, name, attack.mind)

    if not (attack.is_shot or "charge" in attack.profile.barred):
        yield rules.charge.goes_to, rules.charge.damage * (1 - exceeds(rules.charge.least_ap, attack.ap))
    if attack.profile.kind != "irregular":
        yield special("precision" if attack.is_shot else "measured")
    if attack.profile.kind == "regular" and attack.is_shot:
        yield special("concentrated", 1 - exceeds(rules.special.concentrated_figures, figures))


def hardiness(profile: Profile, defence: float, toughness: float, shot: bool, rules: Rules) -> float:
    """The wounds that a usual foe takes from a usual attack, over those that it takes with these dice."""
    foes, most = foes_under(rules), MOST_WOUNDS if profile.kind == "character" else 1

    def wounds(defence: float, toughness: float, dives: float) -> float:
        if not shot:
            return _LEAST + foes.struck(defence, toughness, most)
        standing, prone = (
            foes.shot_at(defence + more, toughness, most) for more in (0, rules.shooting.prone)
        )
        return _LEAST + (1 - dives) * standing + dives * prone

    own = wounds(defence, toughness, _DIVES * ("dive" not in profile.barred))
    return wounds(USUAL_DICE, USUAL_DICE, _DIVES) / own


def steadiness(profile: Profile, figures: int, rules: Rules) -> float:
    """Its chance to pass a check, over a usual unit's. A group's is the mean before and after some losses."""
    steady, fewer = foes_under(rules).steady, rules.courage.per_quarter * (profile.kind != "character")

    def passes(dice: float) -> float:
        return _LEAST + (steady(dice) + steady(dice - fewer)) / 2

    resolve = profile.rs
    if profile.kind == "irregular":
        resolve = irregular_resolve(resolve, rules) + safety_in_numbers(figures - figures // 4, rules)
    is_loyal = "loyal" in profile.trait_names
    own = _LEAST + 1 if is_loyal else passes(resolve + dice_for(bonuses_of(profile), "courage"))
    return own / passes(_USUAL_RESOLVE)
