"""Turns profiles back into definitions for a self-contained file."""

from dataclasses import fields
from typing import Any

from skirmish.army.lists import shipped_catalogue, unique
from skirmish.army.profiles import Profile, Trait, Weapon, usual_base, vitality
from skirmish.files.errors import fold
from skirmish.rules.ruleset import Rules

SECTIONS = ("weapons", "traits", "profiles")


class Definitions:
    """Refers to unchanged shipped items by name, and defines any other under an unused name."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self.sections = rules, {section: dict[str, Any]() for section in SECTIONS}
        ours = shipped_catalogue()
        self._keys: dict[Profile | Weapon | Trait, str] = {
            **{ours.weapon(name): name for name in ours.weapons},
            **{ours.trait(name, rules): name for name in ours.traits},
            **{ours.profile(name, rules): name for name in ours.profiles},
        }

    def key_of(self, profile: Profile) -> str:
        if profile not in self._keys:
            taken = {*self.sections["profiles"], *shipped_catalogue().profiles}
            key = unique(fold(profile.name), taken)
            self.sections["profiles"][key] = self._entry(profile)
            self._keys[profile] = key
        return self._keys[profile]

    def _item(self, section: str, item: Weapon | Trait) -> str:
        if item not in self._keys:
            taken = {*self.sections[section], *getattr(shipped_catalogue(), section)}
            key = self._keys[item] = unique(item.name, taken)
            self.sections[section][key] = ({} if key == item.name else {"name": item.name}) | _entry_of(item)
        return self._keys[item]

    def _entry(self, profile: Profile) -> dict[str, Any]:
        rules, character = self._rules, profile.kind == "character"
        entry = {key: getattr(profile, key) for key in ("name", "kind", "ap", "s", "ag", "m", "rs")}
        traits, abilities = list(profile.traits), list[str]()
        while traits and _is_only_an_ability(traits[-1]):
            abilities.insert(0, str(traits.pop().abilities[0]))
        unusual = {
            "vit": profile.vit != vitality(profile.s, profile.rs, rules.vitality) and profile.vit,
            "base": profile.base != usual_base(profile.gear, rules) and profile.base,
            "weapons": [self._item("weapons", weapon) for weapon in profile.weapons],
            "traits": [self._item("traits", trait) for trait in traits],
            "abilities": abilities,
            "slot": profile.slot != ("character" if character else "troops") and profile.slot,
            **{key: getattr(profile, key) for key in ("look", "about", "adjustment", "points", "faction")},
        }
        return entry | {key: value for key, value in unusual.items() if value}


def _is_only_an_ability(trait: Trait) -> bool:
    made = (Trait(fold(each.name), each.points, abilities=(each,)) for each in trait.abilities)
    return trait in made and trait.name not in shipped_catalogue().traits


def _entry_of(item: Weapon | Trait) -> dict[str, Any]:
    entry = {
        part.name: getattr(item, part.name)
        for part in fields(item)[1:]
        if part.name in ("damage", "points") or getattr(item, part.name) != part.default
    }
    return entry | ({"abilities": list(map(str, item.abilities))} if item.abilities else {})
