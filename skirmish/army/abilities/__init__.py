"""One file for each ability. Whatever is put in this folder is read, shown, offered and played."""

import pkgutil
from contextlib import suppress
from functools import lru_cache
from importlib import import_module

from skirmish.army.ability import KINDS, Ability
from skirmish.army.nearest import advice_on
from skirmish.army.phrases import plain
from skirmish.files.errors import BadInput, shorten, within

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def ability_in(text: str) -> Ability:
    """Parses an ability, or raises `BadInput` that suggests the nearest one."""
    with within(f'"{shorten(text, 60)}"'):
        if ability := _read(text):
            return ability
    raise BadInput(f'"{shorten(text, 60)}" is not an ability that the game has. {advice_on(text)}')


def ability_called(text: str) -> Ability | None:
    with suppress(BadInput):
        return _read(text)
    return None


@lru_cache(maxsize=1024)  # every trait's name is tried, each time that a profile is built
def _read(text: str) -> Ability | None:
    words = plain(text)
    for kind in sorted(KINDS, key=lambda kind: not kind.name_pattern):  # a bare bonus is the last resort
        if ability := kind.read(words):
            return ability
    return None
