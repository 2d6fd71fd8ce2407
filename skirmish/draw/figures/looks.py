"""Which miniature stands for a profile or a figure."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from skirmish.army.abilities.crew import Crew
from skirmish.army.abilities.mounted import Mounted
from skirmish.army.looks import UNPAINTED, Paint
from skirmish.army.profiles import Profile, Weapon
from skirmish.battle.engine.units import Unit

Pose = Literal[
    "standing",
    "marching",
    "aiming",
    "striking",
    "running",
    "crouching",
    "paddling",
    "captive",
    "prone",
    "fallen",
]
BEASTS = ("lion", "elephant", "buffalo", "hippo", "crocodile")
GUNS = ("maxim", "cannon", "field-gun")
_WEAPON_NAMES = {
    "bow": "bow",
    "pistol": "pistol|revolver",
    "javelin": "javelin",
    "spear": "spear|iklwa|assegai",
    "lance": "lance",
    "sword": "sword",
    "axe": "axe",
    "club": "club|kerrie",
    "musket": "musket|bess|flintlock|matchlock",
    "maxim": "maxim|gatling|gardner|nordenfelt",
    "field-gun": "pdr|pounder|cannon|howitzer|krupp",
}


class Look(NamedTuple):
    figure: str
    weapon: str = ""
    character: bool = False
    mounted: bool = False
    crew: int = 0  # men who are shown round a gun
    base: float = 1.0  # inches across
    paint: Paint = UNPAINTED
    loaded: bool = False  # it carries its unit's plunder


@lru_cache(maxsize=256)
def look_of(profile: Profile, paint: Paint = UNPAINTED) -> Look:
    """A profile that names no miniature gets one that suits its kind and its first weapon."""
    men = max((crew.men for _, crew in profile.having(Crew)), default=0)
    arms = (men and profile.ranged_weapons) or profile.weapons
    weapon, character = weapon_look(arms[0]) if arms else "", profile.kind == "character"
    if men and weapon not in GUNS:
        weapon = "field-gun"
    crew = men if character else min(1, men)
    look = Look(profile.look, weapon, character, bool(profile.having(Mounted)), crew, profile.base, paint)
    return look._replace(figure=profile.look or _usual_figure(profile, look))


def look_in_play(unit: Unit, figure: int, paint: Paint = UNPAINTED) -> Look:
    """A gun shows only its surviving crew. In a group, the first figure has the gun."""
    look = look_of(unit.profile, paint)
    if not look.crew:
        return look
    if unit.is_character:
        return look._replace(crew=unit.profile.having(Crew)[0][1].serving(unit.strength))
    return look if unit.figures[:1] == (figure,) else look._replace(weapon="", crew=0)


def weapon_look(weapon: Weapon) -> str:
    named = (look for look, names in _WEAPON_NAMES.items() if re.search(names, weapon.name))
    return weapon.look or next(named, "rifle" if weapon.range else "sword")


def _usual_figure(profile: Profile, look: Look) -> str:
    gun = look.weapon in ("rifle", "musket", "pistol")
    if "canoe" in profile.trait_names:
        return "canoe"
    if look.weapon in GUNS:
        return "gunner"
    if look.character:
        return "explorer" if gun else "chief" if look.weapon else "headman"
    if look.mounted and profile.kind == "regular":
        return "boer" if gun else "lancer"
    if gun:
        return "askari" if profile.kind == "regular" else "musketeer"
    return "archer" if look.weapon == "bow" else "warrior" if look.weapon else "bearer"
