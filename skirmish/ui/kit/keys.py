"""What a key press means, on any keyboard layout."""

import sys
from string import ascii_lowercase
from typing import Any

import pygame

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI | pygame.KMOD_MODE
_ALIASES = {"enter": "return", "[+]": "+", "[-]": "-", "=": "+"}
_LETTERS = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))  # by scancode, as on an English keyboard
_DIGITS = dict(enumerate("1234567890", pygame.KSCAN_1))
_KEYPAD = dict(enumerate("1234567890", pygame.KSCAN_KP_1))
# Where Swiss, Hungarian, Turkish and Japanese keyboards have their plus, with Shift.
_SHIFTED_PLUS = (pygame.KSCAN_1, pygame.KSCAN_3, pygame.KSCAN_4, pygame.KSCAN_SEMICOLON)
_LAST_LATIN = 0x24F
_PLACES = 512


def is_for_the_system(event: pygame.Event) -> bool:
    """Whether this is a system shortcut, such as Cmd+H or Alt+Enter. AltGr input arrives as text."""
    return bool(event.mod & _COMMAND)


def names_of(event: pygame.Event) -> list[str]:
    """The names that a control may know the key by, the likeliest first."""
    # Text input is off outside a box, so the event does not say what the key would type.
    place, shifted = getattr(event, "scancode", 0), event.mod & pygame.KMOD_SHIFT
    names = [pygame.key.name(event.key), _DIGITS.get(place, "")]
    if place == pygame.KSCAN_6 and (shifted or not _has_key("-")):  # AZERTY has its minus on the 6
        names.insert(0, "6" if shifted else "-")
    if shifted and place in _SHIFTED_PLUS and not (_has_key("+") or _has_key("=")):
        names.insert(0, "+")
    if event.mod & pygame.KMOD_NUM or sys.platform == "darwin":  # a Mac has no Num Lock
        names.append(_KEYPAD.get(place, ""))
    if not 0 < event.key <= _LAST_LATIN:  # non-Latin keyboards have Latin letters printed too
        names.append(_LETTERS.get(place, ""))
    return [_ALIASES.get(name, name) for name in names if name]


def _has_key(sign: str) -> bool:
    """Whether the current keyboard layout types `sign` without Shift."""
    places: Any = range(_PLACES)  # makes the wrapper return a key's scancode, or 0 if it has none
    return bool(pygame.key.ScancodeWrapper(places)[ord(sign)])


def shortcut_of(event: pygame.Event) -> str:
    """The letter that is pressed with Ctrl or Cmd, if any. Windows reports AltGr as Ctrl with Alt."""
    if not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) or event.mod & pygame.KMOD_ALT:
        return ""
    return next((name for name in names_of(event) if name in _LETTERS.values()), "")
