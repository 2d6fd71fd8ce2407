"""A quiet ambient loop for each region."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from skirmish.table.layout import Region
from skirmish.ui.sound.waves import RATE, Rng, Wave, fluttered, hiss, levelled, mixed, swelled, tone

_SECONDS, _PEAK = 16, 0.06


def _wind(rng: Rng, low: float, high: float, gusts: float) -> Wave:
    # A whole number of gusts, so that the loop has no seam.
    return fluttered(fluttered(hiss(rng, _SECONDS, low, high), 2 / _SECONDS, gusts), 3 / _SECONDS, gusts / 2)


def _now_and_then(rng: Rng, count: int, call: Callable[[Rng], Wave]) -> Wave:
    calls = ((rng.uniform(0, _SECONDS - 2), call(rng) * rng.uniform(0.4, 1)) for _ in range(count))
    return mixed((0, np.zeros(_SECONDS * RATE)), *calls)


def _cricket(rng: Rng) -> Wave:
    return swelled(fluttered(tone(0.7, (rng.uniform(3900, 4400),)), 22))


def _bird(rng: Rng) -> Wave:
    note = swelled(tone(0.13, list(rng.uniform(1400, 2900, 3))))
    return mixed(*((0.18 * k, note) for k in range(rng.integers(2, 5))))


def _frog(rng: Rng) -> Wave:
    pitch = rng.uniform(260, 460)
    return swelled(fluttered(tone(0.3, (pitch, pitch * 1.2), (1, 0.8, 0.5, 0.3)), 34))


def _eagle(rng: Rng) -> Wave:
    return swelled(tone(0.9, (2300, rng.uniform(2500, 2700), 2200, 1700), (1, 0.2)), 0.15)


_LOOPS: dict[Region, Callable[[Rng], Wave]] = {
    "veldt": lambda rng: _wind(rng, 200, 900, 0.5) + 0.2 * _now_and_then(rng, 12, _cricket),
    "jungle": lambda rng: (
        0.4 * _wind(rng, 150, 600, 0.2)
        + 0.12 * fluttered(_wind(rng, 4500, 5500, 0.6), 45, 0.7)
        + 0.6 * _now_and_then(rng, 9, _bird)
    ),
    "swamp": lambda rng: 0.4 * _wind(rng, 120, 500, 0.3) + 0.4 * _now_and_then(rng, 24, _frog),
    "desert": lambda rng: _wind(rng, 120, 450, 0.6) + 0.12 * _wind(rng, 1800, 5000, 0.9),
    "mountain": lambda rng: _wind(rng, 450, 750, 0.8) + 0.15 * _now_and_then(rng, 1, _eagle),
}


@lru_cache(maxsize=1)  # it is wanted again after each look at the rulebook
def ambient_loop(region: Region) -> Wave:
    return levelled(_LOOPS[region](np.random.default_rng(0)), _PEAK)
