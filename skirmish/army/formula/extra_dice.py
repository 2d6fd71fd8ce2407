"""A profile's extra dice as the fitted formula counts them: by how often their conditions hold."""

from collections.abc import Iterable

from skirmish.army.abilities.extra_dice import ExtraDice
from skirmish.army.bonuses import Bonus
from skirmish.army.formula.terms import MOST_BONUS
from skirmish.army.profiles import WITH_THE_WEAPON, Profile, Weapon

SELDOM = 0.2
# Estimated chance that each condition holds, for a player who aims for it. Others default to SELDOM.
HOW_OFTEN = {
    0.8: ("against-groups", "prone"),
    0.6: ("charge", "did-not-move", "near-leader", "against-irregulars"),
    0.5: ("close-range", "in-cover", "against-cover", "against-prone", "charged"),
    0.4: ("striking-back", "against-regulars", "against-characters"),
    0.3: ("wounded",),
}
_SHARES = {name: share for share, names in HOW_OFTEN.items() for name in names}
_ONLY_SHOTS = {"shooting", "not-close-combat", "close-range", "held-shot"}
_ONLY_BLOWS = {"close-combat", "not-shooting", "charge", "striking-back"}
_SORTS_OF_ATTACK = {"shooting", "close-combat", "not-shooting", "not-close-combat"}
SHOT_AT = 0.6  # the share of attacks that are shots


def bonuses_of(profile: Profile, using: Weapon | None = None) -> list[Bonus]:
    return [sourced.bonus for sourced in profile.trait_bonuses] + [
        extra.bonus
        for item, extra in profile.having(ExtraDice)
        if item is using or not (isinstance(item, Weapon) and extra.bonus.roll in WITH_THE_WEAPON)
    ]


def dice_for(bonuses: Iterable[Bonus], roll: str, shot: bool | None = None) -> float:
    """The expected extra dice for a roll: for shots if `shot` is True, blows if False, or both if None."""
    barred = set() if shot is None else _ONLY_BLOWS if shot else _ONLY_SHOTS
    return sum(_counted(bonus) for bonus in bonuses if bonus.roll == roll and not barred & {*bonus.when})


def dice_against(bonuses: list[Bonus], roll: str) -> float:
    return SHOT_AT * dice_for(bonuses, roll, True) + (1 - SHOT_AT) * dice_for(bonuses, roll, False)


def _counted(bonus: Bonus) -> float:
    """The expected dice. A conditional penalty counts as 0, and dice over MOST_BONUS count in full."""
    shares = [_share(name, bonus) for name in bonus.when if name not in _SORTS_OF_ATTACK]
    if bonus.dice < 0:
        return 0 if shares else bonus.dice
    return bonus.dice - min(bonus.dice, MOST_BONUS) * (1 - min(shares, default=1))


def _share(condition: str, bonus: Bonus) -> float:
    """How often a condition holds. Most negated ones count as always, as "not wounded" is for a group."""
    if condition == "not-close-range" and "shooting" in bonus.when:
        return 1 - _SHARES["close-range"]
    return 1.0 if condition.startswith("not-") else _SHARES.get(condition, SELDOM)
