"""Tones, noise, filters and envelopes, from which every sound is mixed."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 32_000  # samples a second
Wave = NDArray[np.float64]
Rng = np.random.Generator


def banded(wave: Wave, low: float, high: float) -> Wave:
    """A band-pass filter between two frequencies in hertz. The result loops without a seam."""
    pitch = np.fft.rfftfreq(len(wave), 1 / RATE)[1:]
    gain = np.append(0, 1 / np.sqrt((1 + (low / pitch) ** 4) * (1 + (pitch / high) ** 6)))
    kept = np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))
    return np.asarray(kept / (3 * kept.std()))


def hiss(rng: Rng, seconds: float, low: float, high: float) -> Wave:
    return banded(rng.standard_normal(round(seconds * RATE)), low, high)


def tone(seconds: float, pitches: Sequence[float], partials: Sequence[float] = (1,)) -> Wave:
    """Glides through the pitches. `partials` are the strengths of its harmonics."""
    clock = np.arange(round(seconds * RATE)) / RATE
    phase = np.cumsum(np.interp(clock, np.linspace(0, seconds, len(pitches)), pitches)) * 2 * np.pi / RATE
    return np.asarray(np.asarray(partials) @ np.sin(np.outer(np.arange(len(partials)) + 1, phase)))


def struck(wave: Wave) -> Wave:
    """Applies a sharp attack and an exponential decay."""
    share = np.linspace(0, 1, len(wave))
    return np.asarray(wave * np.exp(-5 * share) * (1 - share) * np.minimum(1, np.arange(len(wave)) / 16))


def swelled(wave: Wave, peak: float = 0.5) -> Wave:
    """Fades a wave in and out, loudest at the share `peak` of its length."""
    phase = np.interp(np.linspace(0, 1, len(wave)), (0, peak, 1), (0, 0.5, 1))
    return np.asarray(wave * np.sin(phase * np.pi))


def fluttered(wave: Wave, hertz: float, depth: float = 1.0) -> Wave:
    return np.asarray(wave * (1 - depth * np.cos(np.arange(len(wave)) * np.pi * hertz / RATE) ** 2))


def mixed(*parts: tuple[float, Wave]) -> Wave:
    """Mixes (start in seconds, wave) parts into one wave."""
    starts = [round(at * RATE) for at, _ in parts]
    whole = np.zeros(max(start + len(wave) for start, (_, wave) in zip(starts, parts, strict=True)))
    for start, (_, wave) in zip(starts, parts, strict=True):
        whole[start : start + len(wave)] += wave
    return whole


def levelled(wave: Wave, peak: float) -> Wave:
    return np.asarray(wave * peak / np.abs(wave).max())
