"""Profiles and weapons as a battle uses them, with every name looked up."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from skirmish.ruleset import VitalityRules

Kind = Literal["character", "regular", "irregular"]
Slot = Literal["character", "elite", "troops", "heavy"]
TraitRoll = Literal[
    "hit", "defence", "damage", "toughness", "stay-up", "courage", "spot", "hide",
    "break-away", "intercept", "soliloquy", "initiative", "surprise",
]  # fmt: skip
CONDITIONS = (
    *("shooting", "close-combat", "charge", "close-range", "from-hiding"),
    *("in-cover", "near-leader", "prone", "wounded", "afloat"),
    *("against-characters", "against-groups", "against-animals"),
)


@dataclass(frozen=True)
class Weapon:
    name: str
    range: float | None = None
    damage: int = 0
    accuracy: int = 0
    sweep: int = 1
    points: int = 0
    look: str = ""

    @property
    def title(self) -> str:
        return self.name.replace("-", " ")


@dataclass(frozen=True)
class Trait:
    name: str
    points: int = 0
    about: str = ""
    # Dice for one kind of roll, when all the conditions hold. A condition may start with "not-".
    roll: TraitRoll | None = None
    dice: int = 0
    when: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.name.replace("-", " ")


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
    adjustment: int = 0  # added to the formula's price
    points: float | None = None  # for one figure, in place of the formula's price

    @property
    def ini(self) -> int:
        return self.ag + self.m

    @cached_property
    def ranged_weapons(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.range is not None)

    @cached_property
    def close_weapons(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.range is None)

    @cached_property
    def dice_traits(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.dice)

    @cached_property
    def conditions(self) -> frozenset[str]:
        """Those that its traits name."""
        return frozenset(name.removeprefix("not-") for trait in self.dice_traits for name in trait.when)

    @cached_property
    def trait_names(self) -> frozenset[str]:
        return frozenset(trait.name for trait in self.traits)


def vitality(strength: int, resolve: int, rules: VitalityRules) -> int:
    return max(1, rules.strength * strength + rules.resolve * resolve + rules.base)
