"""What a key press means, on any keyboard layout."""

from string import ascii_lowercase

import pygame

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI | pygame.KMOD_MODE
_ALIASES = {"enter": "return", "[+]": "+", "[-]": "-", "=": "+"}
_LETTERS = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))  # by their places on an English keyboard
_DIGITS = dict(enumerate("1234567890", pygame.KSCAN_1))
_LAST_LATIN = 0x24F


def is_for_the_system(event: pygame.Event) -> bool:
    """Such as Cmd+H or Alt+Enter. What AltGr types reaches a box as text, and not as a key."""
    return bool(event.mod & _COMMAND)


def names_of(event: pygame.Event) -> list[str]:
    """The names that a control may know the key by, the likeliest first."""
    typed, place = getattr(event, "unicode", ""), getattr(event, "scancode", 0)
    names = [pygame.key.name(event.key), _DIGITS.get(place, "")]
    if typed and typed in "+-=0123456789":  # AZERTY has its minus on the 6
        names.insert(0, typed)
    if not 0 < event.key <= _LAST_LATIN:  # a keyboard for another alphabet has ours printed on it too
        names.append(_LETTERS.get(place, ""))
    return [_ALIASES.get(name, name) for name in names if name]


def shortcut_of(event: pygame.Event) -> str:
    """The letter that is pressed with Ctrl or Cmd, if any. Windows reports AltGr as Ctrl with Alt."""
    if not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) or event.mod & pygame.KMOD_ALT:
        return ""
    return next((name for name in names_of(event) if name in _LETTERS.values()), "")
