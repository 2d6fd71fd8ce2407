"""Lays out one frame's miniatures, with their bases and shadows, in the order in which they are drawn."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.scoring import holder
from skirmish.battle.rules.spoils import lying_loads
from skirmish.draw.camera import Camera
from skirmish.draw.colours import GOLD, Colour
from skirmish.draw.figures.looks import look_in_play
from skirmish.draw.figures.miniatures import BASE_HEIGHT, STORES, Blit, Figure, Layer, Prop, flag, step_of
from skirmish.draw.figures.sculpts import VARIANTS
from skirmish.draw.figures.sprite_cache import SpriteCache
from skirmish.draw.pen import Pen, oval_points
from skirmish.draw.terrain.clearings import Clearing
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Point
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.board.posing import Posed, in_a_dugout, paint_of, posed
from skirmish.ui.battle.board.table_pen import DARK
from skirmish.ui.kit.widgets import Ui

_SOLID = 110  # the least alpha of a pixel that can be pointed at
_MELEE: Colour = (255, 232, 90)
_BASE_VEIL, _BODY_VEIL = 0.55, 0.28  # the opacity of scenery that stands in front
_SEEN_THROUGH = 135  # the alpha with which something that matters shows through other figures


class Standing(NamedTuple):
    """A figure as it was drawn."""

    unit: str
    number: int  # among its unit's places
    foot: Point  # in pixels, as are the rest
    radius: float
    body: Blit
    box: pygame.Rect  # round the body and its base
    foremost: bool  # it shows through other figures, and takes a click before them

    def covers(self, pixel: Point) -> bool:
        picture, (left, top) = self.body
        at = (int(pixel[0] - left), int(pixel[1] - top))
        near = abs(pixel[0] - self.foot[0]) <= self.radius  # or a spear would take a neighbour's clicks
        return near and picture.get_rect().collidepoint(at) and picture.get_at(at).a >= _SOLID


class Arrangement:
    """One unit's part of the picture, or that of the loads and flags."""

    def __init__(self, ui: Ui, camera: Camera, art: TableArt, sprites: SpriteCache) -> None:
        self._ui, self._camera, self._art, self._sprites = ui, camera, art, sprites
        self._reach = camera.rect.inflate(6 * camera.scale, 6 * camera.scale)  # where a figure may still show
        self._ground: list[Blit] = []
        self._bases: list[Blit] = []
        self._shadows: list[Blit] = []
        self._upright: list[tuple[float, list[Blit]]] = []  # each with its y
        self._melees: dict[tuple[Point, ...], Blit] = {}
        self._through: list[Blit] = []
        self.standing: list[Standing] = []
        self.clearings: list[Clearing] = []
        self.taken: list[pygame.Rect] = []  # by all that a tag must not cover

    def add_unit(self, animator: Animator, position: Position, unit: Unit, ring: Colour | None) -> None:
        self._fallen(position, unit)
        for figure in posed(position, animator, unit) if unit.on_table else ():
            self._figure(animator, unit, figure, ring)

    def add_props(self, position: Position) -> None:
        for _, at in lying_loads(position):
            self._prop(STORES, at)
        for objective in position.terms.flags:
            self._prop(flag(holder(position, objective)), objective.at)

    @staticmethod
    def blits_of(parts: Sequence["Arrangement"]) -> list[Blit]:
        """All of them together, in the order in which they are drawn."""
        upright = sorted((each for part in parts for each in part._upright), key=lambda each: -each[0])
        bars = {pair: bar for part in parts for pair, bar in part._melees.items()}.values()
        layers: list[Iterable[Blit]] = [
            *(part._ground for part in parts),
            *(part._bases for part in parts),
            *(part._shadows for part in parts),
            bars,
            *(blits for _, blits in upright),
            ((faded(bar, _SEEN_THROUGH), at) for bar, at in bars),
            *(part._through for part in parts),
        ]
        return [blit for layer in layers for blit in layer]

    def _fallen(self, position: Position, unit: Unit) -> None:
        for figure, place in unit.fallen:
            if self._reach.collidepoint(pixel := self._camera.pixel(place)):
                look = look_in_play(unit, figure, paint_of(position, unit))
                fallen = Figure(look, step_of(figure * 2.4 + place[0]), "fallen", figure % VARIANTS)
                body = self._sprites.get(fallen, (unit.id, figure)).body
                self._ground.append(body.at(pixel))
                self.taken.append(_box(body.at(pixel)).scale_by(0.7))

    def _prop(self, prop: Prop, place: Point) -> None:
        (body, shadow), pixel = self._sprites.get(prop), self._camera.pixel(place)
        self._shadows.append(shadow.at(pixel))
        self._upright.append((place[1], [body.at(pixel)]))
        self._through += [(faded(body.picture, _SEEN_THROUGH), body.at(pixel)[1])] * (prop != STORES)
        self.taken.append(_box(body.at(pixel)))
        self.clearings.append(Clearing.about(self._camera, place, 0.4))

    def _figure(self, animator: Animator, unit: Unit, figure: Posed, ring: Colour | None) -> None:
        camera, sprites, (number, place, footing, subject, foe) = self._camera, self._sprites, figure
        if not self._reach.collidepoint(foot := camera.pixel(place)):
            return
        radius, clearing = unit.radius * camera.scale, Clearing.about(camera, place, unit.radius)
        if in_a_dugout(unit):  # those in a file merge into one long canoe
            boat = Prop(("dugout",), None, step_of(animator.facing(unit)), 2 * unit.radius)
            self._ground.append(sprites.get(boat).body.at(foot))
        if ring:
            across = footing.width / 2 * camera.scale
            down, width = across * camera.tilt.depth, self._ui.px(3 if ring == GOLD else 2)
            self._ground.append(_halo(ring, bool(unit.side), round(across), round(down), width).at(foot))
        base = sprites.get(footing).body.at(foot)
        self._bases += [base, *self._art.veils(camera, clearing, base, _BASE_VEIL)]
        sprite, leap = sprites.get(subject, (unit.id, unit.figures[number])), 0.7 * animator.height(unit)
        self._shadows.append(sprite.shadow.at(foot))
        picture, corner = sprite.body.at(camera.pixel(place, leap) if leap else foot)
        body = (faded(picture, 230) if unit.hidden and isinstance(subject, Figure) else picture, corner)
        self._upright.append((place[1], [body, *self._art.veils(camera, clearing, body, _BODY_VEIL)]))
        if foremost := unit.blind or (unit.is_character and not unit.hidden):
            self._through.append((faded(picture, _SEEN_THROUGH), corner))
        if foe:
            self._link(place, foe)
        self.taken.append(box := _box(base).union(_box(body)))
        self.standing.append(Standing(unit.id, number, foot, radius, body, box, foremost))
        self.clearings.append(clearing)

    def _link(self, place: Point, foe: Point) -> None:
        """A bar from a figure in a melee to the one that it fights."""
        pair = tuple(sorted((place, foe)))
        (ax, ay), (bx, by) = (self._camera.pixel(at, BASE_HEIGHT) for at in pair)
        bar = _bar(round(bx - ax), round(by - ay), self._ui.px(5))
        self._melees[pair] = bar, bar.get_rect(center=((ax + bx) / 2, (ay + by) / 2)).topleft


def _box(blit: Blit) -> pygame.Rect:
    return blit[0].get_rect(topleft=blit[1])


@lru_cache(maxsize=128)
def _bar(across: int, down: int, width: int) -> pygame.Surface:
    pen = Pen((abs(across) + 2 * width, abs(down) + 2 * width), 1)
    pen.line(_MELEE, [(-across / 2, down / 2), (across / 2, -down / 2)], width, 1.0)
    return pen.finish()


@lru_cache(maxsize=32)
def _halo(colour: Colour, square: bool, across: int, down: int, width: int) -> Layer:
    pen = Pen((2 * (across + width + 2), 2 * (down + width + 2)), 1, blend=DARK)
    x, y = (half * (0.86 if square else 1) + width for half in (across, down))
    outline = [(-x, -y), (x, -y), (x, y), (-x, y)] if square else list(oval_points((0, 0), x, y))
    pen.polygon(colour, outline, 1.0)
    return Layer(pen.finish(), -across - width - 2, -down - width - 2)


@lru_cache(maxsize=160)
def faded(picture: pygame.Surface, opacity: int) -> pygame.Surface:
    fainter = picture.copy()
    fainter.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return fainter
