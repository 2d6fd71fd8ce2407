"""Portraits of the campaign's people. One who is a character in battle has the same face there."""

import pygame

from skirmish.draw.figures.looks import Look
from skirmish.draw.figures.portraits import portrait
from skirmish.expedition.state import Explorer, Person

_RULERS = {
    "King": "general",
    "Sultan": "merchant",
    "Elder": "elder",
    "Rainmaker": "singer",
} | dict.fromkeys(("Queen", "Mother", "Priestess"), "healer")


def _face(figure: str, side: int, name: str, size: int) -> pygame.Surface:
    return portrait(Look(figure, character=True), side, name, size)


def of_person(person: Person, size: int) -> pygame.Surface:
    return _face("headman" if person.role == "chief" else person.role, 0, person.title, size)


def of_explorer(explorer: Explorer, size: int) -> pygame.Surface:
    return _face("lady" if explorer.sex == "lady" else "explorer", 0, explorer.name, size)


def of_ruler(name: str, size: int) -> pygame.Surface:
    return _face(_RULERS.get(name.split()[0], "chief"), 1, name, size)
