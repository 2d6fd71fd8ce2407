"""Top-down miniatures on rimmed bases. The first side's rim is plain, and the second's is notched."""

import math
import re
import time
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from skirmish.army.abilities.crew import Crew
from skirmish.army.abilities.mounted import Mounted
from skirmish.army.profiles import Profile, Weapon
from skirmish.battle.engine.units import Unit
from skirmish.draw.colours import GOLD, INK, IVORY, SIDE_COLOURS, lit, mix
from skirmish.draw.figures import costumes, riders_and_guns
from skirmish.draw.figures.beasts import BEASTS
from skirmish.draw.pen import Pen, shadow_of, with_shadow
from skirmish.table.paths import polar

Pose = Literal["standing", "prone", "fallen"]
_SPAN = 1.75  # base radii from the middle to the edge of a picture, for spears and shadows
_FACINGS = 24
_MOST_KEPT = 400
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


@lru_cache(maxsize=256)
def look_of(profile: Profile) -> Look:
    """A profile that names no miniature gets one that suits its kind and its first weapon."""
    men = max((crew.men for _, crew in profile.having(Crew)), default=0)
    arms = (men and profile.ranged_weapons) or profile.weapons
    weapon, character = weapon_look(arms[0]) if arms else "", profile.kind == "character"
    if men and weapon not in costumes.GUNS:
        weapon = "field-gun"
    crew = men if character else min(1, men)
    look = Look(profile.look, weapon, character, bool(profile.having(Mounted)), crew)
    return look._replace(figure=profile.look or _usual_figure(profile, look))


def look_in_play(unit: Unit, figure: int) -> Look:
    """A gun shows only its surviving crew. In a group, the first figure has the gun."""
    look = look_of(unit.profile)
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
    if look.weapon in costumes.GUNS:
        return "gunner"
    if look.character:
        return "explorer" if gun else "chief" if look.weapon else "headman"
    if look.mounted and profile.kind == "regular":
        return "boer" if gun else "lancer"
    if gun:
        return "askari" if profile.kind == "regular" else "musketeer"
    return "archer" if look.weapon == "bow" else "warrior" if look.weapon else "bearer"


class MiniatureCache:
    """Caches each miniature at its last painted size, to be stretched when there is no time to paint."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Look, int, int, Pose, int], tuple[int, pygame.Surface]] = {}
        self.deadline = 0.0  # by `time.monotonic`; after it, nothing is painted that can be stretched
        self.stretched = False  # a stretched stand-in has been returned

    def get(
        self, look: Look, side: int, diameter: float, facing: float, pose: Pose, variant: int
    ) -> pygame.Surface:
        key, size = (look, side, _step(facing), pose, variant % 2), max(4, round(diameter))
        kept = self._kept.pop(key, None)
        if kept is None or (kept[0] != size and time.monotonic() <= self.deadline):
            kept = (size, _miniature(look, side, size, *key[2:]))
        self._kept[key] = kept
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        if kept[0] == size:
            return kept[1]
        self.stretched = True
        return pygame.transform.scale_by(kept[1], size / kept[0])


def miniature(
    look: Look, side: int, diameter: float, facing: float, pose: Pose = "standing", variant: int = 0
) -> pygame.Surface:
    """`facing` is in radians, anticlockwise from east. The base is in the middle of the picture."""
    return _miniature(look, side, max(4, round(diameter)), _step(facing), pose, variant % 2)


def _step(facing: float) -> int:
    return round(facing / math.tau * _FACINGS) % _FACINGS


@lru_cache(maxsize=120)
def _miniature(look: Look, side: int, diameter: int, step: int, pose: Pose, variant: int) -> pygame.Surface:
    pen = Pen.square(diameter * _SPAN, _SPAN)
    pen.turn, pen.grow = step * math.tau / _FACINGS, 1.08
    if look.figure in BEASTS:
        BEASTS[look.figure](pen)
    elif look.crew:
        men = 0 if pose == "fallen" else look.crew
        riders_and_guns.crewed(pen, costumes.COSTUMES[look.figure], look.weapon, men)
    elif pose == "standing":
        paint = riders_and_guns.rider if look.mounted else costumes.stand
        paint(pen, costumes.COSTUMES[look.figure], look.weapon, variant)
    else:
        pen.grow *= riders_and_guns.RIDER if look.mounted else 1
        costumes.lie(pen, costumes.COSTUMES[look.figure], look.weapon, variant, pose == "fallen")
    figure = pen.finish()
    if pose == "fallen":
        figure.fill((190, 180, 170, 215), special_flags=pygame.BLEND_RGBA_MULT)
        return figure
    picture = _base(side, diameter, look.character).copy()
    fall = diameter * (0.07 if pose == "standing" else 0.03)
    picture.blit(shadow_of(figure, diameter * 0.04, 120), (round(fall * 0.8), round(fall)))
    picture.blit(figure)
    return picture


@lru_cache(maxsize=48)
def _base(side: int, diameter: int, character: bool) -> pygame.Surface:
    pen, rim = Pen.square(diameter * _SPAN, _SPAN), SIDE_COLOURS[side]
    pen.disc(lit(rim, -0.7), (0, 0), 1.0)
    pen.disc(lit(rim, 0.3), (-0.015, 0.02), 0.93)
    pen.disc(lit(rim, 0.04), (0.01, -0.01), 0.91)
    for k in range(8) if side else ():
        pen.line((255, 222, 170), [polar(radius, (k + 0.5) * math.tau / 8) for radius in (0.72, 0.88)], 0.1)
    pen.disc(GOLD if character else lit(rim, -0.5), (0, 0), 0.76 if character else 0.72)
    pen.disc(mix((196, 180, 130), rim, 0.14), (0, 0), 0.66 if character else 0.68)
    return with_shadow(pen.finish(), diameter * 0.06, 150, (round(diameter * 0.06), round(diameter * 0.08)))


def dugout(diameter: float, facing: float) -> pygame.Surface:
    """The canoe under a figure that is afloat. Those in a file merge into one long canoe."""
    return _dugout(max(4, round(diameter)), _step(facing))


@lru_cache(maxsize=48)
def _dugout(diameter: int, step: int) -> pygame.Surface:
    pen = Pen.square(diameter * 2.7, 2.7)
    pen.turn = step * math.tau / _FACINGS
    turns = (k * math.tau / 24 for k in range(24))
    hull = [(2.5 * math.cos(a), 1.12 * math.sin(a) * abs(math.sin(a)) ** 0.4) for a in turns]
    pen.polygon((156, 108, 58), hull, 0.07)
    pen.polygon((92, 60, 34), [(x * 0.84, y * 0.78) for x, y in hull])
    return pen.finish()


@lru_cache(maxsize=16)
def blind_marker(side: int, diameter: int) -> pygame.Surface:
    pen, picture = Pen.square(diameter * _SPAN, _SPAN), _base(side, diameter, False).copy()
    pen.dome(IVORY, (0, 0), 0.7)
    hook = [polar(0.25, math.pi - k * 0.42, (0, 0.22)) for k in range(11)]
    pen.line(INK, [*hook, (0, -0.16)], 0.15)
    pen.disc(INK, (0, -0.43), 0.1)
    picture.blit(pen.finish())
    return picture
