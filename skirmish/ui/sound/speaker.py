"""Plays sounds at the player's volume. With no audio device it does nothing."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pygame

from skirmish.table.layout import Region
from skirmish.ui.settings import VOLUMES, Settings
from skirmish.ui.sound.ambience import ambient_loop
from skirmish.ui.sound.effects import MOST_AT_ONCE, effect
from skirmish.ui.sound.waves import RATE, Wave

_TAKES = 3
_FADE = 800  # milliseconds


class Cue(NamedTuple):
    name: str
    many: int = 1  # how many figures or dice make the sound


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._played = settings, 0
        self._made: dict[tuple[Cue, int], pygame.mixer.Sound] = {}
        self._region: Region | None = None
        self._volume = 0.0

    def play(self, cue: Cue) -> None:
        if not self._volume:
            return
        self._played += 1
        cue, take = Cue(cue.name, max(1, min(cue.many, MOST_AT_ONCE))), self._played % _TAKES
        if (cue, take) not in self._made:
            self._made[cue, take] = _mixer_sound(effect(*cue, take))
        if channel := self._made[cue, take].play():
            channel.set_volume(self._volume)

    def set_region(self, region: Region | None) -> None:
        """Matches the ambient loop to the volume setting and to the region on show, if any."""
        audible = region and not self._settings.muted and self._device
        volume, region = (VOLUMES[self._settings.volume], region) if audible else (0.0, None)
        if (volume, region) == (self._volume, self._region):
            return
        if region is None:
            pygame.mixer.stop()
        else:
            pygame.mixer.Channel(0).play(_mixer_sound(ambient_loop(region) * volume), loops=-1, fade_ms=_FADE)
        self._volume, self._region = volume, region

    @cached_property
    def _device(self) -> bool:
        with suppress(pygame.error), _silenced_stderr():
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
            pygame.mixer.set_reserved(1)  # a channel for the ambient loop
        return pygame.mixer.get_init() is not None


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    """Silences stderr, where Linux's audio library complains if there is no device."""
    if sys.platform != "linux" or sys.__stderr__ is None:
        yield
        return
    with open(os.dup(2), "wb") as terminal, open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)


def _mixer_sound(wave: Wave) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=(wave * 32767).astype(np.int16).tobytes())
