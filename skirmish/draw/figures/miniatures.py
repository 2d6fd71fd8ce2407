"""Pictures of miniatures, bases and markers. The first side's bases are round, and the second's square."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from skirmish.draw.camera import OVERHEAD, TILTED, Tilt
from skirmish.draw.colours import GOLD, SIDE_COLOURS, lit
from skirmish.draw.figures.looks import Look, Pose
from skirmish.draw.figures.sculpts import VARIANTS, figure_sculpt
from skirmish.draw.solids.parts import COLOUR, FINISH, Material, Sculpt, joined, moved, turned
from skirmish.draw.solids.pieces import piece
from skirmish.draw.solids.rendering import bounds_of, render
from skirmish.table.layout import Point

Blit = tuple[pygame.Surface, Point]
BASE_HEIGHT = 0.1
_FACINGS = 16
_OUTLINE = 0.7
_CLOSE_UP = Tilt.of(20)
_DUST = (150, 136, 112)


class Figure(NamedTuple):
    """A miniature without its base."""

    look: Look
    facing: int = 0  # see `step_of`
    pose: Pose = "standing"
    variant: int = 0
    other_foot: bool = False

    @property
    def sculpt(self) -> Sculpt:
        sculpt = figure_sculpt(self.look, self.pose, self.variant % VARIANTS, self.other_foot)
        sculpt = moved(
            sculpt, (0, 0, BASE_HEIGHT * (self.pose != "fallen")), turned(self.facing * 360 / _FACINGS)
        )
        if self.pose == "fallen":  # dulled, so that the living stand out
            sculpt[:, COLOUR:FINISH] = sculpt[:, COLOUR:FINISH] * 0.42 + np.tile(_DUST, 2) * 0.36
        return sculpt


class Base(NamedTuple):
    side: int
    width: float = 1.0
    character: bool = False

    @property
    def sculpt(self) -> Sculpt:
        rim = SIDE_COLOURS[self.side]
        paints = {"rim": Material(rim), "edging": Material(GOLD if self.character else rim)}
        base = piece("square-base" if self.side else "round-base", paints)
        return moved(base, axes=np.diag([self.width, self.width, 1.0]))


class Prop(NamedTuple):
    """Pieces from props.toml, in a side's colour or else in gold."""

    names: tuple[str, ...]
    side: int | None = None
    facing: int = 0
    size: float = 1.0

    @property
    def sculpt(self) -> Sculpt:
        paints = {"rim": Material(GOLD if self.side is None else lit(SIDE_COLOURS[self.side], 0.08))}
        pieces = joined(piece(name, paints) for name in self.names)
        return moved(pieces, axes=turned(self.facing * 360 / _FACINGS), size=self.size)


Subject = Figure | Base | Prop
STORES = Prop(("stores",))


def blind(side: int) -> Prop:
    """The same for every blind of a side, whatever it hides."""
    return Prop(("blind",), side)


def flag(side: int | None) -> Prop:
    """Each holder's has its own shape."""
    return Prop(("flagpole", "pennant" if side is None else "swallowtail" if side else "banner"), side)


def step_of(facing: float) -> int:
    """`facing` is in radians, anticlockwise from east."""
    return round(facing / math.tau * _FACINGS) % _FACINGS


class Layer(NamedTuple):
    picture: pygame.Surface
    left: int  # in pixels from the middle of the base
    top: int

    def at(self, pixel: Point) -> Blit:
        return self.picture, (round(pixel[0]) + self.left, round(pixel[1]) + self.top)

    def scaled(self, by: float) -> "Layer":
        return Layer(pygame.transform.scale_by(self.picture, by), round(self.left * by), round(self.top * by))


class Sprite(NamedTuple):
    body: Layer
    shadow: Layer


def sprite_of(subject: Subject, scale: float, tilt: Tilt) -> Sprite:
    """At `scale` pixels to the inch."""
    if tilt == OVERHEAD and isinstance(subject, Prop) and "flagpole" in subject.names:
        tilt = TILTED  # from above, its cloth would be only a line
    fallen = isinstance(subject, Figure) and subject.pose == "fallen"
    picture = render(subject.sculpt, scale, tilt, outline=0.0 if fallen else _OUTLINE)

    def trimmed(surface: pygame.Surface) -> Layer:
        box = surface.get_bounding_rect()
        return Layer(surface.subsurface(box).copy(), picture.left + box.left, picture.top + box.top)

    return Sprite(trimmed(picture.surface), trimmed(picture.shadow_surface))


_cached_sprite = lru_cache(maxsize=128)(sprite_of)


def on_base(
    look: Look, side: int, facing: float, pose: Pose = "standing", variant: int = 0
) -> tuple[Subject, ...]:
    figure = Figure(look, step_of(facing), pose, variant % VARIANTS)
    return (figure,) if pose == "fallen" else (Base(side, look.base, look.character), figure)


def stand(
    surface: pygame.Surface, subjects: tuple[Subject, ...], pixel: Point, scale: float, tilt: Tilt
) -> None:
    """Draws some things at one place, from the lowest up. It is for pictures that hold only a few."""
    for subject in subjects:
        body, shadow = _cached_sprite(subject, round(scale, 1), tilt)
        surface.fblits([shadow.at(pixel), body.at(pixel)])


@lru_cache(maxsize=96)
def close_up(subjects: tuple[Subject, ...], size: tuple[int, int], tilt: Tilt = _CLOSE_UP) -> pygame.Surface:
    """As one holds it in the hand, as large as fits in `size`."""
    sculpt, trial = joined(subject.sculpt for subject in subjects), 200
    box = bounds_of(sculpt, trial, tilt, shadow=False)
    scale = trial * min((size[0] - 1) / box.width, (size[1] - 1) / box.height)
    window = pygame.Rect((0, 0), size).move_to(center=bounds_of(sculpt, scale, tilt, shadow=False).center)
    return render(sculpt, scale, tilt, window, outline=_OUTLINE).surface


def miniature(look: Look, side: int, size: tuple[int, int], facing: float = -1.1) -> pygame.Surface:
    return close_up(on_base(look, side, facing), size)
