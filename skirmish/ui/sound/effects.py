"""Weapons, dice, drums and animals."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from skirmish.ui.sound.waves import (
    Rng,
    Wave,
    banded,
    fluttered,
    hiss,
    levelled,
    mixed,
    struck,
    swelled,
    tone,
)

MOST_AT_ONCE = 6  # more than this sound no different


def _gun(rng: Rng, seconds: float, pitch: float, crack: float) -> Wave:
    """A gunshot: the crack, the blast, the thump and the echo."""
    return mixed(
        (0, crack * struck(hiss(rng, 0.05, 1500, 9000))),
        (0, struck(hiss(rng, seconds, pitch, pitch * 9))),
        (0, 0.6 * struck(tone(seconds / 2, (pitch, pitch / 2)))),
        (0.06, 0.05 * swelled(hiss(rng, seconds * 2, pitch, pitch * 4), 0.05)),
    )


def _musket(rng: Rng) -> Wave:
    """A musket's shot: the pan flashes before the charge goes off."""
    return mixed((0, 0.15 * swelled(hiss(rng, 0.08, 2500, 7000))), (0.07, _gun(rng, 0.55, 110, 0.3)))


def _maxim(rng: Rng) -> Wave:
    return mixed(*((shot * 0.1, _gun(rng, 0.16, 200, 0.9)) for shot in range(8)))


def _thrown(rng: Rng) -> Wave:
    return mixed((0, 0.4 * swelled(hiss(rng, 0.3, 700, 2200), 0.7)), (0.3, _thud(rng)))


def _bow(rng: Rng) -> Wave:
    string = struck(tone(0.16, (rng.uniform(190, 240), 170), (1, 0.6, 0.4, 0.2)))
    return mixed((0, 0.6 * string), (0.03, 0.25 * swelled(hiss(rng, 0.28, 2200, 5000), 0.3)))


def _thud(rng: Rng) -> Wave:
    return struck(tone(0.14, (rng.uniform(150, 210), 70)) + 0.7 * hiss(rng, 0.14, 150, 1100))


def _blade(rng: Rng) -> Wave:
    pitch = rng.uniform(1300, 1800)  # a bar rings at these multiples, which are no harmonics
    rings = [(0.0, struck(tone(0.4 / k**0.5, (pitch * k,))) / (2 * k)) for k in (1, 1.47, 2.76, 4.1)]
    return mixed(*rings, (0, 0.6 * _thud(rng)), (0, struck(hiss(rng, 0.03, 2000, 9000))))


def _die(rng: Rng) -> Wave:
    """A die whose bounces get quieter and closer together."""
    first, pitch = rng.uniform(0.09, 0.13), rng.uniform(1500, 2400)
    knocks = (struck(hiss(rng, 0.025, 500, 5000) + tone(0.025, (pitch,))) for _ in range(5))
    return mixed(*((first * (1 - 0.65**k) / 0.35, knock * 0.7**k) for k, knock in enumerate(knocks)))


def _drum(rng: Rng, beats: Sequence[tuple[float, float]]) -> Wave:
    """The sound of a drum. Each beat is (time in seconds, pitch)."""

    def beat(pitch: float) -> Wave:
        skin = struck(tone(0.5, (pitch * 1.25, *[pitch] * 6), (1, 0.4, 0.15)))
        return mixed((0, skin), (0, 0.5 * struck(hiss(rng, 0.06, 300, 2500))))

    return mixed(*((at, beat(pitch)) for at, pitch in beats))


def _fire(rng: Rng) -> Wave:
    """A rush of flame, and the crackle of straw."""
    crackles = (
        (rng.uniform(0.1, 1.1), rng.uniform(0.3, 1) * struck(hiss(rng, 0.02, 1500, 8000))) for _ in range(16)
    )
    return mixed((0, 0.5 * swelled(hiss(rng, 1.2, 120, 900), 0.3)), *crackles)


def _feet(rng: Rng) -> Wave:
    return mixed(*((0.13 * step + rng.uniform(0, 0.04), _thud(rng)) for step in range(5)))


def _call(rng: Rng, seconds: float, pitches: Sequence[float], throat: float, rasp: float) -> Wave:
    """An animal's call: a buzz filtered around `throat` hertz, with `rasp` of breath and rattle."""
    voice = banded(tone(seconds, pitches, [1 / k for k in range(1, 17)]), throat / 2, throat * 2)
    breath = hiss(rng, seconds, throat / 2, throat * 3)
    return swelled(fluttered(voice + rasp * breath, 27, rasp), 0.25)


def _hippo(rng: Rng) -> Wave:
    return mixed(*((0.24 * k, _call(rng, 0.2, (120 - 9 * k, 80), 320, 0.4)) for k in range(4)))


def _crocodile(rng: Rng) -> Wave:
    return mixed((0, 0.4 * swelled(hiss(rng, 0.6, 1200, 4500))), (0.55, _thud(rng)))


class Recipe(NamedTuple):
    make: Callable[[Rng], Wave]
    peak: float  # as a share of full scale, leaving room for the ambient loop and another sound
    ragged: float = 0.2  # seconds over which several figures' sounds are spread


RECIPES = {
    "rifle": Recipe(partial(_gun, seconds=0.35, pitch=190, crack=1.2), 0.6),
    "pistol": Recipe(partial(_gun, seconds=0.18, pitch=320, crack=0.9), 0.45),
    "musket": Recipe(_musket, 0.6, 0.35),
    "maxim": Recipe(_maxim, 0.55),
    "cannon": Recipe(partial(_gun, seconds=1.1, pitch=65, crack=0.4), 0.7),
    "bow": Recipe(_bow, 0.3, 0.3),
    "thrown": Recipe(_thrown, 0.3, 0.3),
    "blade": Recipe(_blade, 0.4, 0.35),
    "blow": Recipe(_thud, 0.4, 0.35),
    "fall": Recipe(_thud, 0.25, 0.3),
    "feet": Recipe(_feet, 0.22, 0.13),
    "fire": Recipe(_fire, 0.35),
    "dice": Recipe(_die, 0.25, 0.1),
    "round": Recipe(partial(_drum, beats=((0, 110), (0.22, 110))), 0.3),
    "rout": Recipe(partial(_drum, beats=[(0.09 * k, 190 - 16 * k) for k in range(6)]), 0.35),
    "victory": Recipe(
        partial(_drum, beats=((0, 110), (0.16, 110), (0.32, 147), (0.64, 147), (0.8, 196))), 0.45
    ),
    "defeat": Recipe(partial(_drum, beats=((0, 110), (0.6, 92), (1.2, 73))), 0.4),
    "lion": Recipe(partial(_call, seconds=1.1, pitches=(110, 190, 160, 110, 70), throat=380, rasp=0.7), 0.5),
    "elephant": Recipe(
        partial(_call, seconds=1.0, pitches=(330, 560, 590, 540, 420), throat=1500, rasp=0.2), 0.4
    ),
    "buffalo": Recipe(partial(_call, seconds=0.8, pitches=(85, 125, 120, 80), throat=300, rasp=0.2), 0.45),
    "hippo": Recipe(_hippo, 0.45),
    "crocodile": Recipe(_crocodile, 0.4),
}


def effect(name: str, count: int = 1, take: int = 0) -> Wave:
    """A sound made by `count` figures at once. Each `take` differs a little, for variety."""
    recipe, rng = RECIPES[name], np.random.default_rng(take)
    starts = [0.0, *rng.uniform(0, recipe.ragged, count - 1)]
    together = mixed(*((at, recipe.make(rng)) for at in starts))
    return levelled(together, recipe.peak * (0.75 + 0.25 * count / MOST_AT_ONCE))
