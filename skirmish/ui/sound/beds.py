"""A quiet ambient loop for each region."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from skirmish.table.layout import Region
from skirmish.ui.sound.waves import RATE, Chance, Wave, fluttered, hiss, levelled, mixed, swelled, tone

_SECONDS, _PEAK = 16, 0.06


def _wind(chance: Chance, low: float, high: float, gusts: float) -> Wave:
    # A whole number of gusts, so that the loop has no seam.
    return fluttered(
        fluttered(hiss(chance, _SECONDS, low, high), 2 / _SECONDS, gusts), 3 / _SECONDS, gusts / 2
    )


def _now_and_then(chance: Chance, count: int, call: Callable[[Chance], Wave]) -> Wave:
    calls = ((chance.uniform(0, _SECONDS - 2), call(chance) * chance.uniform(0.4, 1)) for _ in range(count))
    return mixed((0, np.zeros(_SECONDS * RATE)), *calls)


def _cricket(chance: Chance) -> Wave:
    return swelled(fluttered(tone(0.7, (chance.uniform(3900, 4400),)), 22))


def _bird(chance: Chance) -> Wave:
    note = swelled(tone(0.13, list(chance.uniform(1400, 2900, 3))))
    return mixed(*((0.18 * k, note) for k in range(chance.integers(2, 5))))


def _frog(chance: Chance) -> Wave:
    pitch = chance.uniform(260, 460)
    return swelled(fluttered(tone(0.3, (pitch, pitch * 1.2), (1, 0.8, 0.5, 0.3)), 34))


def _eagle(chance: Chance) -> Wave:
    return swelled(tone(0.9, (2300, chance.uniform(2500, 2700), 2200, 1700), (1, 0.2)), 0.15)


_BEDS: dict[Region, Callable[[Chance], Wave]] = {
    "veldt": lambda chance: _wind(chance, 200, 900, 0.5) + 0.2 * _now_and_then(chance, 12, _cricket),
    "jungle": lambda chance: (
        0.4 * _wind(chance, 150, 600, 0.2)
        + 0.12 * fluttered(_wind(chance, 4500, 5500, 0.6), 45, 0.7)
        + 0.6 * _now_and_then(chance, 9, _bird)
    ),
    "swamp": lambda chance: 0.4 * _wind(chance, 120, 500, 0.3) + 0.4 * _now_and_then(chance, 24, _frog),
    "desert": lambda chance: _wind(chance, 120, 450, 0.6) + 0.12 * _wind(chance, 1800, 5000, 0.9),
    "mountain": lambda chance: _wind(chance, 450, 750, 0.8) + 0.15 * _now_and_then(chance, 1, _eagle),
}


@lru_cache(maxsize=1)  # it is wanted again after each look at the rulebook
def bed(region: Region) -> Wave:
    return levelled(_BEDS[region](np.random.default_rng(0)), _PEAK)
