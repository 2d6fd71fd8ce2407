"""The miniatures on the table, with their bases, shadows and marks."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.scoring import holder
from skirmish.battle.rules.spoils import lying_loads
from skirmish.draw.camera import Camera
from skirmish.draw.colours import GOLD, INK, IVORY, Colour
from skirmish.draw.figures.looks import look_in_play
from skirmish.draw.figures.marks import mark
from skirmish.draw.figures.miniatures import BASE_HEIGHT, STORES, Figure, Layer, Prop, flag, step_of
from skirmish.draw.figures.sculpts import VARIANTS
from skirmish.draw.figures.sprite_cache import SpriteCache
from skirmish.draw.pen import Pen, oval_points
from skirmish.draw.terrain.clearings import Clearing
from skirmish.table.layout import Point
from skirmish.ui.battle.animation.animator import Animator, Stance
from skirmish.ui.battle.board.posing import base_of, paint_of, pose_of, posed, subject_of
from skirmish.ui.battle.board.table_pen import DARK, TablePen
from skirmish.ui.battle.board.tags import Blit, Tagger
from skirmish.ui.kit.lettering import outlined, rendered
from skirmish.ui.kit.widgets import Ui

HEAD_HEIGHT = 1.9  # inches above the ground
_SOLID = 110  # the least alpha of a pixel that can be pointed at
_MELEE: Colour = (255, 232, 90)


class Standing(NamedTuple):
    """A figure as it was drawn."""

    unit: str
    number: int  # among its unit's places
    foot: Point  # in pixels, as are the rest
    radius: float
    body: Blit
    box: pygame.Rect  # round the body and its base

    def covers(self, pixel: Point) -> bool:
        picture, (left, top) = self.body
        at = (int(pixel[0] - left), int(pixel[1] - top))
        near = abs(pixel[0] - self.foot[0]) <= self.radius  # or a spear would take a neighbour's clicks
        return near and picture.get_rect().collidepoint(at) and picture.get_at(at).a >= _SOLID


class _Layers(NamedTuple):
    """Drawn in this order."""

    ground: list[Blit]
    bases: list[Blit]
    shadows: list[Blit]
    upright: list[tuple[float, Blit]]  # each with its y, since the furthest is drawn first


class Figures:
    """Keeps its last layout, since most frames change only the overlays. `arrange` comes before `draw`."""

    def __init__(self, waits: bool = False) -> None:
        self._key: object = None
        self._sprites, self._ghosts = SpriteCache(waits), SpriteCache(waits)
        self._blits: list[Blit] = []
        self._ghosts_sharp = True
        self.standing: list[Standing] = []  # from the nearest to the furthest
        self.clearings: tuple[Clearing, ...] = ()
        self.tags: dict[str, pygame.Rect] = {}

    @property
    def sharp(self) -> bool:
        return self._sprites.sharp and self._ghosts_sharp

    def arrange(
        self,
        ui: Ui,
        camera: Camera,
        animator: Animator,
        position: Position,
        rings: Mapping[str, Colour],
        names: bool,
    ) -> None:
        self._ghosts_sharp = True
        captives = sum(unit.captive for unit in position.units.values())  # a win frees them unlogged
        key = (animator.scene, animator.progress, animator.walking, camera, ui.scale, rings, captives, names)
        if key == self._key and not animator.walking and self._sprites.sharp:
            return
        self._key, self.standing, layers = key, [], _Layers([], [], [], [])
        self._sprites.begin(camera.scale, camera.tilt)
        clearings, melees = list(self._lying(camera, position, layers)), list[tuple[Point, Point]]()
        for unit in (unit for unit in position.units.values() if unit.on_table):
            clearings += self._unit(ui, camera, animator, position, unit, rings.get(unit.id), layers, melees)
        self._sprites.end()
        self.clearings = tuple(clearings)
        self.standing.sort(key=lambda each: -each.foot[1])
        upright = [blit for _, blit in sorted(layers.upright, key=lambda each: -each[0])]
        self._blits = [
            *layers.ground,
            *layers.bases,
            *layers.shadows,
            *_links(ui, camera, melees),
            *upright,
        ]
        self.tags = {}
        if names:
            taken = [pygame.Rect(at, picture.size) for picture, at in upright]
            tagger = Tagger(
                ui, camera, position, animator.side, [*taken, *(each.box for each in self.standing)]
            )
            self._blits += tagger.blits([(each.unit, each.box) for each in self.standing])
            self._blits += _signs(ui, camera, position, tagger)
            self.tags = tagger.boxes

    def draw(self, surface: pygame.Surface) -> None:
        surface.fblits(self._blits)

    def _lying(self, camera: Camera, position: Position, layers: _Layers) -> Iterator[Clearing]:
        """The fallen, the loads and the flags."""
        frame = _reach(camera)
        for unit in position.units.values():
            for figure, place in unit.fallen:
                if frame.collidepoint(pixel := camera.pixel(place)):
                    look = look_in_play(unit, figure, paint_of(position, unit))
                    fallen = Figure(look, step_of(figure * 2.4 + place[0]), "fallen", figure % VARIANTS)
                    body, shadow = self._sprites.get(fallen, (unit.id, figure))
                    layers.ground.extend([shadow.at(pixel), body.at(pixel)])
        props = [(STORES, at) for _, at in lying_loads(position)]
        props += [(flag(holder(position, objective)), objective.at) for objective in position.terms.flags]
        for prop, at in props:
            body, shadow = self._sprites.get(prop)
            layers.shadows.append(shadow.at(camera.pixel(at)))
            layers.upright.append((at[1], body.at(camera.pixel(at))))
            yield Clearing.round(camera, at, 0.4)

    def _unit(
        self,
        ui: Ui,
        camera: Camera,
        animator: Animator,
        position: Position,
        unit: Unit,
        ring: Colour | None,
        layers: _Layers,
        melees: list[tuple[Point, Point]],
    ) -> Iterator[Clearing]:
        frame, radius, leap = _reach(camera), unit.radius * camera.scale, 0.7 * animator.height(unit)
        for number, place, footing, subject, foe in posed(position, animator, unit):
            if not frame.collidepoint(foot := camera.pixel(place)):
                continue
            if unit.afloat and not unit.has("canoe"):  # those in a file merge into one long canoe
                boat = Prop(("dugout",), None, step_of(animator.facing(unit)), 2.2 * unit.radius)
                layers.ground.append(self._sprites.get(boat).body.at(foot))
            if ring:
                halo = _halo(
                    ring, bool(unit.side), round(radius), round(radius * camera.tilt.depth), ui.px(2)
                )
                layers.ground.append(halo.at(foot))
            base, (body, shadow) = (
                self._sprites.get(footing),
                self._sprites.get(subject, (unit.id, unit.figures[number])),
            )
            layers.ground.append(base.shadow.at(foot))
            layers.bases.append(base.body.at(foot))
            layers.shadows.append(shadow.at(foot))
            body = _faded(body, 200) if unit.hidden and isinstance(subject, Figure) else body
            layers.upright.append((place[1], blit := body.at(camera.pixel(place, leap) if leap else foot)))
            box = pygame.Rect(layers.bases[-1][1], base.body.picture.size).union(blit[1], blit[0].size)
            self.standing.append(Standing(unit.id, number, foot, radius, blit, box))
            melees += [(place, foe)] if foe else []
            yield Clearing.round(camera, place, unit.radius)

    def draw_ghosts(
        self,
        pen: TablePen,
        position: Position,
        unit: Unit,
        places: Sequence[Point],
        facing: float,
        allowed: bool,
    ) -> None:
        """Where a unit would end a move."""
        self._ghosts.begin(pen.camera.scale, pen.camera.tilt)
        pose, opacity = pose_of(unit.but(prone=False, holding=""), doing="marching"), 165 if allowed else 90
        subject = subject_of(unit, unit.side, paint_of(position, unit), pose, Stance((0, 0), facing))
        layers = [_faded(self._ghosts.get(each).body, opacity) for each in (base_of(unit), subject)]
        self._ghosts.end()
        self._ghosts_sharp = self._ghosts.sharp
        for place in sorted(places, key=lambda at: -at[1]):
            if not allowed:
                pen.ring((255, 96, 72), place, unit.radius, 1.5)
            pen.surface.fblits([layer.at(pen.camera.pixel(place)) for layer in layers])


def _reach(camera: Camera) -> pygame.Rect:
    """Where a figure may stand and still show."""
    return camera.rect.inflate(6 * camera.scale, 6 * camera.scale)


def _links(ui: Ui, camera: Camera, melees: list[tuple[Point, Point]]) -> Iterator[Blit]:
    """A bar from each figure in a melee to the one that it fights."""
    for pair in dict.fromkeys(tuple(sorted(pair)) for pair in melees):
        (ax, ay), (bx, by) = (camera.pixel(at, BASE_HEIGHT) for at in pair)
        bar = _bar(round(bx - ax), round(by - ay), max(ui.px(4), round(camera.scale * 0.17)))
        yield bar, bar.get_rect(center=((ax + bx) / 2, (ay + by) / 2)).topleft


@lru_cache(maxsize=128)
def _bar(across: int, down: int, width: int) -> pygame.Surface:
    pen = Pen((abs(across) + 2 * width, abs(down) + 2 * width), 1)
    pen.line(_MELEE, [(-across / 2, down / 2), (across / 2, -down / 2)], width, 1.0)
    return pen.finish()


def _signs(ui: Ui, camera: Camera, position: Position, tagger: Tagger) -> Iterator[Blit]:
    """What the loads are and the flags are worth, which shows even if figures stand on them."""
    flags = position.terms.flags
    # Baggage falls in heaps, and one load of it is as good as another.
    signs = [
        (mark("carrying", ui.px(16)) if load.baggage else outlined(load.name, ui.px(14), IVORY), at)
        for load, at in lying_loads(position)
    ]
    if len({objective.points for objective in flags}) > 1:
        signs += [(outlined(str(objective.points), ui.px(16), GOLD), objective.at) for objective in flags]
    for picture, at in signs:
        spot = pygame.Rect(camera.pixel(at), (0, 0)).inflate(
            camera.scale * 1.2, camera.scale * 1.2 * camera.tilt.depth
        )
        yield from tagger.beside(picture, [spot], GOLD) if spot.colliderect(camera.rect) else ()


def draw_name(
    ui: Ui, camera: Camera, position: Position, pointed: tuple[str, int] | None, place: Point
) -> None:
    """Names the group's figure that is pointed at, or the fallen one at `place`, if it has a name."""
    named = {
        id: u for id, u in position.units.items() if u.roster.names and u.roster.figures > 1 and not u.blind
    }
    found = [
        (u, figure, at, 0.5)
        for u in named.values()
        for figure, at in u.fallen
        if math.dist(at, place) < 1.3 * u.radius
    ]
    if pointed and (unit := named.get(pointed[0])) and pointed[1] < len(unit.figures):
        found = [(unit, unit.figures[pointed[1]], unit.places[pointed[1]], HEAD_HEIGHT)]
    for unit, figure, (x, y), height in found[:1]:
        if name := unit.roster.name_of(figure):
            words = rendered(name, ui.px(16), IVORY, "bold")
            box = words.get_rect(midbottom=camera.pixel((x, y + unit.radius), height)).clamp(camera.rect)
            pygame.draw.rect(ui.surface, INK, box.inflate(ui.px(10), 0), border_radius=ui.px(4))
            ui.surface.blit(words, box)


@lru_cache(maxsize=32)
def _halo(colour: Colour, square: bool, across: int, down: int, width: int) -> Layer:
    pen = Pen((2 * (across + width + 2), 2 * (down + width + 2)), 1, blend=DARK)
    x, y = (half * (0.86 if square else 1) + width for half in (across, down))
    pen.polygon(
        colour, [(-x, -y), (x, -y), (x, y), (-x, y)] if square else list(oval_points((0, 0), x, y)), 1.0
    )
    return Layer(pen.finish(), -across - width - 2, -down - width - 2)


@lru_cache(maxsize=100)
def _faded(layer: Layer, opacity: int) -> Layer:
    faded = layer.picture.copy()
    faded.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return layer._replace(picture=faded)
