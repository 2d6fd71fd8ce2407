"""Turns profiles back into what a file must say, so that it stands on its own."""

import itertools
from dataclasses import asdict
from typing import Any

from skirmish.army.lists import shipped_catalogue
from skirmish.army.profiles import Profile, Trait, Weapon, vitality
from skirmish.files.errors import fold
from skirmish.ruleset import Rules

SECTIONS = ("weapons", "traits", "profiles")
_USUAL = {
    "range": None,
    "accuracy": 0,
    "sweep": 1,
    "look": "",
    "about": "",
    "roll": None,
    "dice": 0,
    "when": (),
}


def unique(name: str, taken: Any) -> str:
    names = itertools.chain([name], (f"{name[:74]}-{number}" for number in itertools.count(2)))
    return next(candidate for candidate in names if candidate not in taken)


class Definitions:
    """What is as it is shipped goes by its name. Anything else is defined, under a name that is free."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self.sections = rules, {section: dict[str, Any]() for section in SECTIONS}
        ours = shipped_catalogue()
        self._keys: dict[object, str] = {
            **{ours.weapon(name): name for name in ours.weapons},
            **{ours.trait(name, rules): name for name in ours.traits},
            **{ours.profile(name, rules): name for name in ours.profiles},
        }

    def key_of(self, profile: Profile) -> str:
        if profile not in self._keys:
            self._define("profiles", fold(profile.name), profile, self._entry(profile))
        return self._keys[profile]

    def _define(self, section: str, name: str, thing: object, entry: dict[str, Any]) -> None:
        taken = {*self.sections[section], *getattr(shipped_catalogue(), section)}
        by_name = isinstance(thing, Trait) and shipped_catalogue().is_known_by_name(name, thing.dice)
        key = self._keys[thing] = name if by_name else unique(name, taken)
        self.sections[section][key] = entry

    def _item(self, section: str, item: Weapon | Trait) -> str:
        if item not in self._keys:
            entry = {
                key: value
                for key, value in asdict(item).items()
                if key != "name" and _USUAL.get(key, ...) != value
            }
            self._define(section, item.name, item, entry)
        return self._keys[item]

    def _entry(self, profile: Profile) -> dict[str, Any]:
        rules, character = self._rules, profile.kind == "character"
        entry = {key: getattr(profile, key) for key in ("name", "kind", "ap", "s", "ag", "m", "rs")}
        unusual = {
            "vit": character
            and profile.vit != vitality(profile.s, profile.rs, rules.vitality)
            and profile.vit,
            "base": profile.base != rules.bases.width and profile.base,
            "weapons": [self._item("weapons", weapon) for weapon in profile.weapons],
            "traits": [self._item("traits", trait) for trait in profile.traits],
            "slot": profile.slot != ("character" if character else "troops") and profile.slot,
            **{key: getattr(profile, key) for key in ("look", "about", "adjustment", "points")},
        }
        return entry | {key: value for key, value in unusual.items() if value}
