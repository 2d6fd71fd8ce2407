"""Army lists: the weapons and profiles that files define, and the shipped ones."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from skirmish.army.looks import FIGURE_LOOKS, WEAPON_LOOKS
from skirmish.army.profiles import CONDITIONS, Kind, Profile, Slot, Trait, TraitRoll, Weapon, vitality
from skirmish.files.errors import BadInput, choose, fold, look_up, within
from skirmish.files.folders import files_in, shipped
from skirmish.files.models import (
    FileModel,
    Label,
    Name,
    Number,
    Prose,
    Whole,
    check,
    fold_names,
    one_of,
    readable_version,
)
from skirmish.files.reading import read_toml
from skirmish.ruleset import Rules, TraitRules

MOST_DICE = 40
UNARMED = "unarmed"

_Attribute = Annotated[Whole, Field(ge=1, le=MOST_DICE)]
_Points = Annotated[Whole, Field(ge=0, le=10_000)]
_DICE_RULES = [fold(key) for key in TraitRules.model_fields if key.endswith("_dice")]
_ONE_OR_MORE = BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
_Names = Annotated[list[Name], Field(max_length=12), _ONE_OR_MORE]


class WeaponEntry(FileModel):
    range: Annotated[Number, Field(gt=0, le=1000)] | None = None
    damage: Annotated[Whole, Field(ge=0, le=MOST_DICE)]
    accuracy: Annotated[Whole, Field(ge=-MOST_DICE, le=MOST_DICE)] = 0
    sweep: Annotated[Whole, Field(ge=1, le=100)] = 1
    points: _Points
    look: Annotated[str, one_of("weapon look", WEAPON_LOOKS)] = ""


class TraitEntry(FileModel):
    points: Annotated[Whole, Field(ge=-1000, le=10_000)]
    about: Prose = ""
    roll: Annotated[TraitRoll, one_of("roll", get_args(TraitRoll))] | None = None
    dice: Annotated[Whole, Field(ge=-MOST_DICE, le=MOST_DICE)] = 0
    dice_rule: Annotated[str, one_of("rule", _DICE_RULES)] = (
        ""  # gives the dice, so that house rules can change them
    )
    when: _Names = Field(default_factory=list)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if bool(self.roll) != bool(self.dice or self.dice_rule) or (self.when and not self.roll):
            raise BadInput("a trait that adds dice needs both `roll` and `dice`.")
        for condition in self.when:
            choose("condition", condition.removeprefix("not-"), CONDITIONS)
        return self


class ProfileEntry(FileModel):
    name: Label = ""
    kind: Annotated[Kind, one_of("kind", get_args(Kind))]
    ap: Annotated[Whole, Field(ge=1, le=100)]
    s: _Attribute
    ag: _Attribute
    m: _Attribute
    rs: _Attribute
    ini: Whole | None = None
    vit: Annotated[Whole, Field(ge=1, le=200)] | None = None
    base: Annotated[Number, Field(ge=0.25, le=6)] | None = None
    weapons: _Names = Field(default_factory=list)
    traits: _Names = Field(default_factory=list)
    slot: Annotated[Slot, one_of("slot", get_args(Slot))] | None = None
    look: Annotated[str, one_of("look", FIGURE_LOOKS)] = ""
    about: Prose = ""
    adjustment: Annotated[Whole, Field(ge=-10_000, le=10_000)] = 0
    points: Annotated[Number, Field(ge=0.01, le=100_000)] | None = None


class ListFile(FileModel):
    """Any file that may define weapons, traits and profiles."""

    version: Annotated[Whole, readable_version(1)] = 1
    name: Label = ""
    about: Prose = ""
    lists: Annotated[list[str], Field(max_length=20), _ONE_OR_MORE] = Field(default_factory=list)
    weapons: Annotated[dict[Name, WeaponEntry], BeforeValidator(fold_names)] = Field(default_factory=dict)
    traits: Annotated[dict[Name, TraitEntry], BeforeValidator(fold_names)] = Field(default_factory=dict)
    profiles: Annotated[dict[Name, ProfileEntry], BeforeValidator(fold_names)] = Field(default_factory=dict)


@dataclass(frozen=True)
class Catalogue:
    """The names that a file may use."""

    weapons: dict[str, WeaponEntry]
    traits: dict[str, TraitEntry]
    profiles: dict[str, ProfileEntry]

    def plus(self, file: ListFile, rules: Rules) -> "Catalogue":
        """With a file's own definitions, which win. All are checked, used or not."""
        if UNARMED in file.weapons:
            raise BadInput(
                f'weapons: "{UNARMED}" is built in. Its damage is a rule: [attack] unarmed_damage.'
            )
        more = Catalogue(
            self.weapons | file.weapons, self.traits | file.traits, self.profiles | file.profiles
        )
        for name in file.profiles:
            more.profile(name, rules)
        return more

    def profile(self, name: str, rules: Rules) -> Profile:
        entry = look_up("profile", name, self.profiles)
        character = entry.kind == "character"
        with within(f"profiles, {name}"):
            if entry.ini not in (None, entry.ag + entry.m):
                raise BadInput(f"Ini is always Ag + M, here {entry.ag + entry.m}, not {entry.ini}.")
            if entry.vit is not None and not character:
                raise BadInput("only a character has Vit. A henchman falls to one wound.")
            return Profile(
                name=entry.name or title_of(name),
                kind=entry.kind,
                ap=entry.ap,
                s=entry.s,
                ag=entry.ag,
                m=entry.m,
                rs=entry.rs,
                vit=(entry.vit or vitality(entry.s, entry.rs, rules.vitality)) if character else 0,
                base=entry.base or rules.bases.width,
                weapons=tuple(self.weapon(w) for w in dict.fromkeys(entry.weapons) if w != UNARMED),
                traits=tuple(self.trait(trait, rules) for trait in dict.fromkeys(entry.traits)),
                slot=entry.slot or ("character" if character else "troops"),
                look=entry.look,
                about=entry.about,
                adjustment=entry.adjustment,
                points=entry.points,
            )

    def trait(self, name: str, rules: Rules) -> Trait:
        entry = look_up("trait", name, self.traits)
        dice = _dice_of(entry, rules)
        return with_its_rule(
            Trait(name, entry.points, entry.about, entry.roll, dice, tuple(entry.when)), rules
        )

    def is_known_by_name(self, trait: str, dice: int) -> bool:
        """Whether the rules look for the trait's name, so that it would lose something under another."""
        return not dice or (trait in self.traits and bool(self.traits[trait].dice_rule))

    def weapon(self, name: str) -> Weapon:
        return Weapon(name, **look_up("weapon", name, self.weapons).model_dump())


def with_its_rule(trait: Trait, rules: Rules) -> Trait:
    """A file or a saved battle may give a trait such as hunter by its name and price alone."""
    ours = shipped_catalogue()
    if trait.dice or trait.name not in ours.traits or not ours.traits[trait.name].dice_rule:
        return trait
    entry = ours.traits[trait.name]
    if dice := _dice_of(entry, rules):
        return replace(trait, roll=entry.roll, dice=dice, when=tuple(entry.when))
    return replace(trait, roll=None, when=())


def _dice_of(entry: TraitEntry, rules: Rules) -> int:
    return int(getattr(rules.traits, entry.dice_rule.replace("-", "_"), entry.dice))


def title_of(name: str) -> str:
    return name[:1].upper() + name[1:].replace("-", " ")


@cache
def shipped_catalogue() -> Catalogue:
    files = [check(ListFile, read_toml(p)) for p in files_in(shipped("profiles", "lists"), ".toml").values()]
    return Catalogue(
        {name: weapon for file in files for name, weapon in file.weapons.items()},
        {name: trait for file in files for name, trait in file.traits.items()},
        {name: profile for file in files for name, profile in file.profiles.items()},
    )
