"""One file for each action. Whatever is put in this folder is found, judged, offered and printed."""

import pkgutil
from importlib import import_module
from typing import TypeVar

from skirmish.battle.engine.action import BY_TAG, Action

_A = TypeVar("_A", bound=Action)

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def all_kinds(real_table: bool = False) -> list[type[Action]]:
    """The actions of the rules and, if asked for, those that only a real table has."""
    kinds = (kind for kind in BY_TAG.values() if real_table or not kind.is_for_real_tables)
    return sorted(kinds, key=lambda kind: (kind.order, kind.tag))


def kinds_of(family: type[_A]) -> list[type[_A]]:
    """Every action class in a family, such as every kind of shot."""
    return [kind for kind in all_kinds() if issubclass(kind, family)]
