"""Army lists: the weapons and profiles that files define, and the shipped ones."""

import itertools
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator, Field

from skirmish.army.abilities import ability_called
from skirmish.army.abilities.extra_dice import ExtraDice
from skirmish.army.ability import Ability, ForFriends
from skirmish.army.entries import ONE_OR_MORE, ProfileEntry, TraitEntry, WeaponEntry
from skirmish.army.nearest import advice_on, nearest_to, unknown_weapon
from skirmish.army.points import beyond_the_formula
from skirmish.army.profiles import Profile, Trait, Weapon, title_in_a_line, usual_base, vitality
from skirmish.files.errors import BadInput, closest, fold, look_up, shorten, unknown, within
from skirmish.files.folders import files_in, shipped
from skirmish.files.models import FileModel, Label, Name, Prose, Whole, check, fold_names, readable_version
from skirmish.files.reading import read_toml
from skirmish.rules.ruleset import Rules
from skirmish.wording import counted

UNARMED = "unarmed"
LEADER = "leader"  # the trait by which a sheet marks who leads
NEWEST_LIST = 2  # the version in which a profile may give its figures
_AS_GIVEN = ("kind", "ap", "s", "ag", "m", "rs", "look", "about", "adjustment", "points", "faction")


class ListFile(FileModel):
    """Any file that may define weapons, traits and profiles."""

    version: Annotated[Whole, readable_version(NEWEST_LIST)] = 1
    name: Label = ""
    about: Prose = ""
    lists: Annotated[list[str], Field(max_length=20), ONE_OR_MORE] = Field(default_factory=list)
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
        """A catalogue with the file's definitions overriding these. Validates even unused profiles."""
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
            weapons = tuple(self.weapon(w) for w in dict.fromkeys(entry.weapons) if w != UNARMED)
            if len({weapon.name for weapon in weapons}) < len(weapons):
                raise BadInput("two of its weapons have one name.")
            traits = tuple(self.trait(trait, rules) for trait in dict.fromkeys(entry.traits))
            for ability in entry.abilities:
                traits = with_ability(traits, ability, self, rules)
            return Profile(
                name=entry.name or title_of(name),
                vit=(entry.vit or vitality(entry.s, entry.rs, rules.vitality)) if character else 0,
                base=entry.base or usual_base((*weapons, *traits), rules),
                weapons=weapons,
                traits=traits,
                slot=entry.slot or ("character" if character else "troops"),
                **{key: getattr(entry, key) for key in _AS_GIVEN},
            )

    def trait(self, name: str, rules: Rules) -> Trait:
        """Looks up a trait. A trait named after an ability has that ability, and needs no definition."""
        if (entry := self.traits.get(fold(name))) is None:
            if ability := ability_called(name):
                return Trait(name, ability.points, abilities=(ability,))
            raise unknown_trait(name, self.traits)
        name = entry.name or name
        abilities, dice = tuple(entry.abilities or abilities_by_name(name, entry)), _dice_of(entry, rules)
        return with_its_rule(
            Trait(name, entry.points, entry.about, entry.roll, dice, tuple(entry.when), abilities), rules
        )

    def weapon(self, name: str) -> Weapon:
        if (entry := self.weapons.get(fold(name))) is None:
            raise unknown_weapon(name, self.weapons)
        numbers = (entry.range, entry.damage, entry.accuracy, entry.sweep, entry.points)
        return Weapon(entry.name or name, *numbers, entry.look, tuple(entry.all_abilities))


def abilities_by_name(name: str, entry: TraitEntry) -> list[Ability]:
    """The ability that a trait is named for. An explicit `roll` replaces one that only gives bonuses."""
    ability = ability_called(name)
    is_replaced = entry.roll and isinstance(ability, ForFriends | ExtraDice)
    return [ability] if ability and not is_replaced else []


def with_ability(
    traits: tuple[Trait, ...], ability: Ability, catalogue: Catalogue, rules: Rules
) -> tuple[Trait, ...]:
    """Adds the ability as a trait: the catalogue's if that is identical, or else a new one."""
    if any(ability in trait.abilities for trait in traits):
        return traits
    name, names = fold(ability.name), {trait.name for trait in traits}
    if name in catalogue.traits and (known := catalogue.trait(name, rules)).abilities == (ability,):
        return (*traits, known)
    return (*traits, Trait(unique(name, names), ability.points, abilities=(ability,)))


def unknown_trait(name: str, known: Iterable[str]) -> BadInput:
    nearest = nearest_to(name)
    if not nearest or closest(name, known, 0.85):
        return unknown("trait", name, known)
    return BadInput(f'unknown trait "{shorten(name)}". The nearest that the game has is: {nearest}.')


def is_known_by_name(trait: str) -> bool:
    """Whether the engine checks for this trait by name, so that renaming it would change play."""
    entry = shipped_catalogue().traits.get(trait)
    return entry is not None and not (entry.dice or entry.abilities)


def is_idle(trait: Trait) -> bool:
    return not (trait.bonus or trait.abilities or is_known_by_name(trait.name))


def only_marks_a_leader(trait: Trait) -> bool:
    return trait.name == LEADER and is_idle(trait) and not (trait.about or trait.points)


def idle_words(trait: Trait) -> str:
    """The warning for a trait that has no effect in battle."""
    if trait.name == LEADER:
        return f'the trait "{trait.title}" marks the character who leads a force, and does nothing more.'
    price = f"costs {counted(trait.points, 'point')} but " if trait.points else ""
    cause = f'the trait "{trait.title}" {price}does nothing in a battle, since the game has no such rule.'
    return f"{cause} {advice_on(trait.name)}"


def rule_of(trait: Trait) -> str:
    """Describes what the trait does in the engine, which may be less than its designer's note says."""
    ours = shipped_catalogue().traits.get(trait.name)
    if ours and ours.about == trait.about != "":
        return trait.about
    said = [f"{trait.bonus}."] if trait.bonus else []
    said += [ability.about or f"{ability}." for ability in trait.abilities]
    if trait.name == LEADER and is_idle(trait):
        more = f' Not simulated: "{trait.about}"' if trait.about else ""
        return f"A force's leader rolls its initiative and steadies those nearby.{more}"
    if is_idle(trait):
        return f'Not simulated. Its note says: "{trait.about}"' if trait.about else "Not simulated."
    return " ".join(said) or (ours.about if ours else "")


def doubts_about(profile: Profile, rules: Rules) -> list[str]:
    idle = [str(each) for _, each in profile.abilities if each.of_shots and not profile.ranged_weapons]
    doubts = [f'"{ability}" does nothing, since it has no weapon that shoots.' for ability in idle]
    pays_it = profile.points is None and rules.points.pay == "fitted"
    return [*doubts, beyond] if pays_it and (beyond := beyond_the_formula(profile, rules)) else doubts


def notes_on_idle(file: ListFile, catalogue: Catalogue, rules: Rules) -> list[str]:
    traits = (catalogue.trait(name, rules) for name in file.traits)
    profiles = (catalogue.profile(name, rules) for name in file.profiles)
    doubts = [f"{profile.name}: {doubt}" for profile in profiles for doubt in doubts_about(profile, rules)]
    idle = [idle_words(trait) for trait in traits if is_idle(trait) and not only_marks_a_leader(trait)]
    return idle + doubts


def unique(name: str, taken: Container[str]) -> str:
    names = itertools.chain([name], (f"{name[:74]}-{number}" for number in itertools.count(2)))
    return next(candidate for candidate in names if candidate not in taken)


def with_its_rule(trait: Trait, rules: Rules) -> Trait:
    """Fills in the dice from the rules, for a trait such as hunter that is given by name and price."""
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
    return name[:1].upper() + title_in_a_line(name)[1:]


@cache
def shipped_catalogue() -> Catalogue:
    files = [check(ListFile, read_toml(p)) for p in files_in(shipped("profiles", "lists"), ".toml").values()]
    return Catalogue(
        {name: weapon for file in files for name, weapon in file.weapons.items()},
        {name: trait for file in files for name, trait in file.traits.items()},
        {name: profile for file in files for name, profile in file.profiles.items()},
    )
