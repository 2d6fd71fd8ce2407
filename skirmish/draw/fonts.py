"""Old Standard, the typeface of the journal."""

from functools import lru_cache

import pygame

from skirmish.files.folders import shipped


def font(size: int, style: str = "regular") -> pygame.font.Font:
    """The face at a size in pixels. The styles are regular, bold and italic."""
    if not pygame.font.get_init():
        pygame.font.init()
        _load.cache_clear()
    size = max(1, size)
    found = _load(size, style)
    try:
        found.get_height()
    except pygame.error:  # it was opened before the last pygame.quit()
        _load.cache_clear()
        found = _load(size, style)
    return found


@lru_cache(maxsize=96)
def _load(size: int, style: str) -> pygame.font.Font:
    return pygame.font.Font(shipped("assets", "fonts", f"OldStandard-{style.title()}.ttf"), size)
