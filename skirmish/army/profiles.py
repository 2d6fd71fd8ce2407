"""Profiles and weapons as a battle uses them, with every name looked up."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from pydantic import PlainSerializer, PlainValidator

from skirmish.army.abilities import ability_in
from skirmish.army.abilities.extra_dice import ExtraDice
from skirmish.army.ability import Ability, Remaining
from skirmish.army.bonuses import ROLLS, Bonus, SourcedBonus
from skirmish.rules.ruleset import Rules, VitalityRules

Kind = Literal["character", "regular", "irregular"]
Slot = Literal["character", "elite", "troops", "heavy"]
_A = TypeVar("_A", bound=Ability)
# An ability is serialised as its text.
AbilityAsText = Annotated[
    Ability,
    PlainValidator(lambda text: text if isinstance(text, Ability) else ability_in(str(text))),
    PlainSerializer(str, return_type=str),
]
WITH_THE_WEAPON = ("hit", "damage")  # the rolls for which a weapon's dice count only when it is used
MANS_STRENGTH = 3


@dataclass(frozen=True)
class Weapon:
    name: str
    range: float | None = None
    damage: int = 0
    accuracy: int = 0
    sweep: int = 1
    points: int = 0
    look: str = ""
    abilities: tuple[AbilityAsText, ...] = ()

    @cached_property
    def title(self) -> str:
        return title_in_a_line(self.name)

    @cached_property
    def gifts(self) -> tuple[SourcedBonus, ...]:
        """The bonuses that apply only when this weapon is used."""
        dice = [each.bonus for each in self.abilities if isinstance(each, ExtraDice)]
        return tuple(_sourced(self, bonus) for bonus in dice if bonus.roll in WITH_THE_WEAPON)


@dataclass(frozen=True)
class Trait:
    name: str
    points: int = 0
    about: str = ""
    # Dice for one kind of roll, when all the conditions hold. A condition may start with "not-".
    roll: str | None = None
    dice: int = 0
    when: tuple[str, ...] = ()
    abilities: tuple[AbilityAsText, ...] = ()

    @property
    def title(self) -> str:
        return title_in_a_line(self.name)

    @property
    def bonus(self) -> Bonus | None:
        return Bonus(self.dice, self.roll, self.when) if self.roll and self.dice else None


@dataclass(frozen=True)
class Profile:
    name: str
    kind: Kind
    ap: int
    s: int
    ag: int
    m: int
    rs: int
    vit: int  # 0 for henchmen
    base: float
    weapons: tuple[Weapon, ...] = ()
    traits: tuple[Trait, ...] = ()
    slot: Slot = "troops"
    look: str = ""
    about: str = ""
    adjustment: int = 0  # added to the Colonial sum, and as much to the fitted price
    points: float | None = None  # a fixed price for one figure, which overrides both formulas
    faction: str = ""

    @property
    def ini(self) -> int:
        return self.ag + self.m

    @cached_property
    def ranged_weapons(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.range is not None)

    @cached_property
    def longest_range(self) -> float:
        return max((weapon.range or 0.0 for weapon in self.ranged_weapons), default=0.0)

    @cached_property
    def close_weapons(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.range is None)

    @cached_property
    def can_brawl(self) -> bool:
        """Whether it is fit to start a close combat: with a weapon, or with more than a man's strength."""
        return bool(self.close_weapons) or self.s > MANS_STRENGTH

    @cached_property
    def trait_names(self) -> frozenset[str]:
        return frozenset(trait.name for trait in self.traits)

    @property
    def gear(self) -> tuple[Weapon | Trait, ...]:
        return (*self.weapons, *self.traits)

    @cached_property
    def abilities(self) -> tuple[tuple[Weapon | Trait, Ability], ...]:
        """Every ability, paired with the weapon or trait that gives it."""
        return tuple((item, ability) for item in self.gear for ability in item.abilities)

    def having(self, kind: type[_A]) -> list[tuple[Weapon | Trait, _A]]:
        return [(item, ability) for item, ability in self.abilities if isinstance(ability, kind)]

    def when_firing(self, weapon: Weapon) -> list[Ability]:
        """The weapon's own abilities, and those of the traits."""
        if not self.abilities or weapon.range is None:
            return []
        return [*weapon.abilities, *(each for trait in self.traits for each in trait.abilities)]

    @cached_property
    def barred(self) -> dict[str, str]:
        """The actions that its abilities bar, each with the reason."""
        return {action: why for _, ability in self.abilities for action, why in ability.bars.items()}

    @cached_property
    def trait_bonuses(self) -> tuple[SourcedBonus, ...]:
        return tuple(_sourced(trait, trait.bonus) for trait in self.traits if trait.bonus)

    def ability_bonuses(self, left: Remaining) -> tuple[SourcedBonus, ...]:
        """The bonuses from abilities, except those that apply only when a weapon is used."""
        return tuple(
            sourced
            for item, ability in self.abilities
            for bonus, words in ability.bonuses(left).items()
            if (sourced := _sourced(item, bonus, words)) not in getattr(item, "gifts", ())
        )

    @cached_property
    def conditions(self) -> frozenset[str]:
        """The conditions that this profile's bonuses depend on."""
        return self._conditions_for(ROLLS)

    @cached_property
    def attack_conditions(self) -> frozenset[str]:
        return self._conditions_for(("hit", "defence", "damage", "toughness"))

    def _conditions_for(self, rolls: Container[str]) -> frozenset[str]:
        bonuses = [sourced.bonus for sourced in self.trait_bonuses]
        bonuses += [each.bonus for _, each in self.having(ExtraDice)]
        names = (name for each in bonuses if each.roll in rolls for name in each.when)
        return frozenset(name.removeprefix("not-") for name in names)


def _sourced(item: Weapon | Trait, bonus: Bonus, words: str = "") -> SourcedBonus:
    usual = item.title if isinstance(item, Trait) else f"{item.title} {bonus.conditions}".strip()
    return SourcedBonus(bonus, words or usual, item.name)


def title_in_a_line(name: str) -> str:
    """Replaces hyphens with spaces, except in a name such as 7-pounder."""
    return re.sub(r"(?<!\d)-|-(?=\d)", " ", name)


def vitality(strength: int, resolve: int, rules: VitalityRules) -> int:
    return max(1, rules.strength * strength + rules.resolve * resolve + rules.base)


def usual_base(items: Iterable[Weapon | Trait], rules: Rules) -> float:
    """The default base width of a profile with these weapons and traits."""
    return rules.bases.width * max((each.base for item in items for each in item.abilities), default=1)
