"""Old Standard, the typeface of the journal. A script that it lacks is set in one of the computer's fonts."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame

from skirmish.draw import system_fonts
from skirmish.draw.colours import Colour
from skirmish.files.folders import shipped


class _Setting(NamedTuple):
    path: str
    script: str = ""  # the ISO script code, used for text shaping
    right_to_left: bool = False


class _Run(NamedTuple):
    start: int
    text: str
    setting: _Setting


class Font:
    """One line at a size in pixels. The styles are regular, bold and italic."""

    def __init__(self, size: int, style: str = "regular") -> None:
        self._size, self._style = max(1, size), style
        self._ours = _open(_our_setting(style), self._size)
        self.height = self._ours.get_height()

    def width(self, text: str) -> int:
        if self._is_ours(text):
            return self._ours.size(text)[0]
        return sum(_open(run.setting, self._size).size(run.text)[0] for run in _runs(text, self._style))

    def caret_places(self, text: str) -> list[int]:
        """How far from the left a caret stands, before each letter and after the last."""
        places, left = [0] * (len(text) + 1), 0
        for run in _runs(text, self._style):
            face = _open(run.setting, self._size)
            width = face.size(run.text)[0]
            for count in range(len(run.text) + (run.start + len(run.text) == len(text))):
                along = face.size(run.text[:count])[0]
                places[run.start + count] = left + (width - along if run.setting.right_to_left else along)
            left += width
        return places

    def render(self, text: str, colour: Colour) -> pygame.Surface:
        if not self.width(text):
            return pygame.Surface((0, self.height))
        if self._is_ours(text):
            return self._ours.render(text, True, colour)
        line, left = pygame.Surface((self.width(text), 3 * self.height), pygame.SRCALPHA), 0
        for run in _runs(text, self._style):
            face = _open(run.setting, self._size)
            if width := face.size(run.text)[0]:
                top = self.height + self._ours.get_ascent() - face.get_ascent()
                line.blit(face.render(run.text, True, colour), (left, top))
                left += width
        # Taller letters get as much room below as above, so that the line's middle stays where it was.
        ink = line.get_bounding_rect()
        spare = max(0, min(self.height, ink.top, line.height - ink.bottom))
        return line.subsurface(line.get_rect().inflate(0, -2 * spare)).copy()

    def _is_ours(self, text: str) -> bool:
        return text.isascii() or all(_setting_for(c, self._style) == _our_setting(self._style) for c in text)


@cache
def _our_setting(style: str) -> _Setting:
    return _Setting(str(shipped("assets", "fonts", f"OldStandard-{style.title()}.ttf")))


@cache
def _setting_for(letter: str, style: str) -> _Setting:
    ours = _our_setting(style)
    if letter.isascii() or unicodedata.category(letter)[0] == "C":
        return ours
    if system_fonts.has_letter(ours.path, letter):
        return ours
    if (path := system_fonts.font_with(letter, style == "bold")) is None:
        return ours
    from fontTools.unicodedata import script

    return _Setting(path, script(letter), unicodedata.bidirectional(letter) in ("R", "AL"))


@lru_cache(maxsize=500)
def _runs(text: str, style: str) -> list[_Run]:
    """Splits text into runs that each have one font and script, from left to right."""
    settings: list[_Setting] = []
    for letter in text:
        joins = unicodedata.category(letter) in ("Mn", "Mc", "Cf")  # such as a vowel sign
        after_theirs = settings and settings[-1] != _our_setting(style)
        settings.append(settings[-1] if joins and after_theirs else _setting_for(letter, style))
    runs: list[_Run] = []
    start, turn = 0, None  # `turn` is where the right-to-left runs begin
    between: list[_Run] = []  # spaces and digits, reversed too if more right-to-left text follows
    for setting, letters in groupby(settings):
        run = _Run(start, text[start : start + len(list(letters))], setting)
        start += len(run.text)
        if setting.right_to_left:
            turn = len(runs) if turn is None else turn
            runs[turn:turn], between = [run, *reversed(between)], []
        elif turn is not None and not any(map(str.isalpha, run.text)):
            between.append(run)
        else:
            runs, between, turn = [*runs, *between, run], [], None
    return runs + between


def _open(setting: _Setting, size: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
        _load.cache_clear()
    found = _load(setting, size)
    try:
        found.get_height()
    except pygame.error:  # it was opened before the last pygame.quit()
        _load.cache_clear()
        found = _load(setting, size)
    return found


@lru_cache(maxsize=128)
def _load(setting: _Setting, size: int) -> pygame.font.Font:
    face = pygame.font.Font(setting.path, size)
    if setting.script:
        with suppress(pygame.error):  # a pygame built without HarfBuzz draws the letters unjoined
            face.set_script(setting.script)
            face.set_direction(pygame.DIRECTION_RTL if setting.right_to_left else pygame.DIRECTION_LTR)
    return face
