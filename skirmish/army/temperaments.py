"""Temperaments: how a side fights when the computer plays it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator

from skirmish.files.errors import choose
from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml

STEADY = "steady"


@dataclass(frozen=True)
class Temperament:
    about: str
    factors: Mapping[str, float]  # each multiplies the veteran's weight of that name


@cache
def temperaments() -> dict[str, Temperament]:
    tables = read_toml(shipped("profiles", "temperaments.toml"))
    return {name: Temperament(table.pop("about"), table) for name, table in tables.items()}


TemperamentName = Annotated[
    str, BeforeValidator(lambda name: choose("temperament", str(name), temperaments()))
]
