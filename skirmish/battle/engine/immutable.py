"""Dataclasses that never change, and are quick to make and to copy."""

from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True)
def immutable(cls: type[_T]) -> type[_T]:
    """A dataclass that the type checker alone keeps frozen. A frozen one takes thrice as long to make."""
    return dataclass(unsafe_hash=True)(cls)


def altered(thing: _T, changes: dict[str, Any]) -> _T:
    """Like `dataclasses.replace`, at a tenth of the cost. Attributes that are not fields are copied too."""
    other = object.__new__(type(thing))
    object.__setattr__(other, "__dict__", thing.__dict__ | changes)
    return other
