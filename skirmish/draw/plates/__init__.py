"""Pictures for the expedition's pages, in the manner of a Victorian travel book's tinted engravings."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from skirmish.draw.plates import discoveries, fortunes, meetings
from skirmish.draw.plates.engraving import engraved
from skirmish.draw.plates.people import EXPLORER, LADY, Dress
from skirmish.draw.plates.sheet import PlateSheet

_SCENES: dict[str, Callable[[PlateSheet, Dress], None]] = {
    "source": discoveries.source,
    "city": discoveries.city,
    "mines": discoveries.mines,
    "kingdom": meetings.kingdom,
    "livingstone": meetings.livingstone,
    "death": fortunes.death,
    "captivity": fortunes.captivity,
    "homecoming": meetings.homecoming,
    "victory": fortunes.victory,
    "triumph": fortunes.triumph,
    "hunt": fortunes.hunt,
    "defeat": fortunes.defeat,
    "welcome": meetings.welcome,
}
SUBJECTS: tuple[str, ...] = tuple(_SCENES)


@lru_cache(maxsize=12)
def plate(subject: str, size: tuple[int, int], lady: bool = False) -> pygame.Surface:
    """The picture is composed for 7:3 and cropped to other shapes. It is cached, so do not draw on it."""
    sheet = PlateSheet(size, seed=subject)
    _SCENES[subject](sheet, LADY if lady else EXPLORER)
    return engraved(sheet)
