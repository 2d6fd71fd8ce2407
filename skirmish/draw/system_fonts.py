"""Finds a system font for a letter that ours lacks. The search waits until one is needed."""

from functools import cache

import pygame

# Tried first, since they suit the journal or cover much. Each is the start of a name, as pygame spells it.
_LIKED = (
    *("notoserif", "notonaskh", "timesnewroman", "yumincho", "songti", "hiragino", "pingfang", "geezapro"),
    *("microsoftyahei", "yugothic", "malgungothic", "nirmala", "ebrima", "segoeui", "notosans", "dejavu"),
)


def has_letter(path: str, letter: str) -> bool:
    # `pygame.font` measures the empty box that stands for a missing letter, so it cannot tell.
    from pygame import freetype

    freetype.init()
    try:
        face = freetype.Font(path, 12, ucs4=True)
        return bool(face.scalable and face.get_metrics(letter)[0])
    except (OSError, pygame.error):  # a damaged font, or one of bitmaps
        return False


@cache
def _search_order(bold: bool) -> list[str]:
    def rank(name: str) -> tuple[int, str]:
        return next((k for k, liked in enumerate(_LIKED) if name.startswith(liked)), len(_LIKED)), name

    # macOS's Last Resort claims every letter, and draws a box for each.
    names = sorted((name for name in pygame.font.get_fonts() if "lastresort" not in name), key=rank)
    return list(dict.fromkeys(filter(None, (pygame.font.match_font(name, bold) for name in names))))


@cache
def font_with(letter: str, bold: bool) -> str | None:
    order = _search_order(bold)
    found = next((path for path in order if has_letter(path, letter)), None)
    if found:  # the next letter is likely of the same script, and should match this one
        order.insert(0, order.pop(order.index(found)))
    return found
