"""The miniatures on the table, their marks, and the effects that play over them."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import pygame

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.scoring import holder
from skirmish.battle.rules.spoils import lying_loads
from skirmish.draw import effects
from skirmish.draw.camera import Camera
from skirmish.draw.colours import GOLD, INK, IVORY, Colour
from skirmish.draw.figures.marks import flag, mark
from skirmish.draw.figures.miniatures import (
    MiniatureCache,
    Pose,
    blind_marker,
    dugout,
    look_in_play,
    miniature,
)
from skirmish.draw.pen import Pen
from skirmish.table.layout import Point
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.battle.board.tags import Sprite, Tagger
from skirmish.ui.kit.lettering import outlined, rendered
from skirmish.ui.kit.widgets import Ui

_PAINTING_SECONDS = 0.008  # budget per frame; after a zoom, unpainted figures are stretched meanwhile
_VISIBLE = 128  # the least alpha of a sprite's pixel that is more than a shadow


class Figures:
    """Caches the miniatures' sprites, since most frames change only the overlays."""

    def __init__(self) -> None:
        self._key: object = None
        self._sprites: list[Sprite] = []
        self.tags: dict[str, pygame.Rect] = {}
        self._miniatures = MiniatureCache()

    @property
    def sharp(self) -> bool:
        return not self._miniatures.stretched

    def draw(
        self, ui: Ui, camera: Camera, animator: Animator, position: Position, rings: Mapping[str, Colour]
    ) -> None:
        captives = sum(unit.captive for unit in position.units.values())  # a win frees them unlogged
        key = (animator.scene, animator.progress, animator.walking, camera, ui.scale, rings, captives)
        if key != self._key or animator.walking or not self.sharp:
            self._miniatures.stretched, self._miniatures.deadline = (
                False,
                time.monotonic() + _PAINTING_SECONDS,
            )
            self._key, self._sprites = key, list(self._lay_out(ui, camera, animator, position, rings))
        ui.surface.fblits(self._sprites)

    def _lay_out(
        self, ui: Ui, camera: Camera, animator: Animator, position: Position, rings: Mapping[str, Colour]
    ) -> Iterator[Sprite]:
        units, frame = position.units.values(), camera.rect.inflate(8 * camera.scale, 8 * camera.scale)

        def in_view(place: Point) -> bool:
            return frame.collidepoint(camera.pixel(place))

        def painted(unit: Unit, facing: float, pose: Pose, figure: int) -> pygame.Surface:
            look, diameter = look_in_play(unit, figure), unit.profile.base * camera.scale
            return self._miniatures.get(look, unit.side, diameter, facing, pose, figure)

        for unit in units:
            for figure, place in (fallen for fallen in unit.fallen if in_view(fallen[1])):
                yield _centred(camera, painted(unit, figure * 2.4 + place[0], "fallen", figure), place)
        load = mark("carrying", round(max(ui.px(22), camera.scale * 1.1)))
        yield from (loads := [_centred(camera, load, at) for _, at in lying_loads(position)])
        standing = [(unit, animator.stances(unit)) for unit in units if unit.on_table]
        for unit, stances in standing:
            for place, _ in stances if unit.afloat and not unit.has("canoe") else ():
                yield _centred(camera, dugout(2 * unit.radius * camera.scale, animator.facing(unit)), place)
        for unit, stances in standing:
            for place, _ in stances if unit.id in rings else ():
                halo = _halo(rings[unit.id], round(unit.radius * camera.scale), ui.px(2.5))
                yield _centred(camera, halo, place)
        for unit, stances in standing:
            for figure, (place, facing) in zip(unit.figures, stances, strict=False):
                if in_view(place) and unit.blind:
                    yield _centred(camera, picture_of(unit, animator.side, camera.scale, facing), place)
                elif in_view(place):
                    picture = painted(unit, facing, "prone" if unit.prone else "standing", figure)
                    if height := animator.height(unit):
                        yield _centred(camera, _shadow(round(unit.radius * camera.scale)), place)
                        picture = pygame.transform.smoothscale_by(picture, 1 + 0.45 * height)
                        place = (place[0], place[1] + 0.55 * height)
                    yield _centred(camera, _faded(picture, 170) if unit.hidden else picture, place)
        signs = list(_signs(ui, camera, position))
        places = [(unit, [place for place, _ in stances]) for unit, stances in standing]
        prizes = [picture.get_bounding_rect(_VISIBLE).move(at) for picture, at in (*loads, *signs)]
        tagger = Tagger(ui, camera, position, animator.side, prizes)
        yield from tagger.sprites(places)
        yield from signs
        self.tags = tagger.boxes


def _signs(ui: Ui, camera: Camera, position: Position) -> Iterator[Sprite]:
    """The flags and the names of the loads, which show even if figures stand on them."""
    for load, at in lying_loads(position):
        if load.baggage:  # these fall in heaps, and one is as good as another
            yield _centred(camera, mark("carrying", ui.px(16)), at)
            continue
        below = (at[0], at[1] - max(ui.px(11) / camera.scale, 0.55) - ui.px(7) / camera.scale)
        yield _centred(camera, outlined(load.name, ui.px(14), IVORY), below)
    flags = position.terms.flags
    for objective in flags:
        size = round(max(ui.px(56), camera.scale * 3))
        yield _centred(camera, flag(holder(position, objective), size), objective.at)
        if any(other.points != objective.points for other in flags):
            below = (objective.at[0], objective.at[1] - ui.px(14) / camera.scale)
            yield _centred(camera, outlined(str(objective.points), ui.px(16), GOLD), below)


def picture_of(unit: Unit, viewer: int, scale: float, facing: float) -> pygame.Surface:
    """A blind's owner sees one figure of what it hides."""
    diameter = 2 * unit.radius * scale
    if unit.blind and (unit.side != viewer or unit.roster.decoy):
        return blind_marker(unit.side, max(4, round(diameter)))
    look = look_in_play(unit, unit.figures[0] if unit.figures else 0)
    return miniature(look, unit.side, diameter, facing, "prone" if unit.prone else "standing")


def draw_ghosts(pen: TablePen, unit: Unit, places: Sequence[Point], facing: float, allowed: bool) -> None:
    ghost = _faded(picture_of(unit, unit.side, pen.camera.scale, facing), 165 if allowed else 90)
    for place in places:
        pen.surface.blit(*_centred(pen.camera, ghost, place))
        if not allowed:
            pen.ring((255, 96, 72), place, unit.radius, 1.5)


def draw_name(ui: Ui, camera: Camera, position: Position, place: Point) -> None:
    """Draws the name of the group's figure at `place`, standing or fallen, if it has one."""
    named = (u for u in position.units.values() if u.roster.names and u.roster.figures > 1 and not u.blind)
    near = []
    for unit in named:
        standing = zip(unit.figures, unit.places if unit.on_table else (), strict=False)
        for figure, at in (*standing, *unit.fallen):
            near.append((math.dist(at, place), unit.roster.name_of(figure), at, unit.radius))
    gap, name, (x, y), radius = min(near, default=(0.0, "", place, 0.0))
    if name and gap <= radius * 1.2:
        words = rendered(name, ui.px(16), IVORY, "bold")
        box = words.get_rect(midbottom=camera.pixel((x, y + 1.2 * radius))).clamp(camera.rect)
        pygame.draw.rect(ui.surface, INK, box.inflate(ui.px(10), 0), border_radius=ui.px(4))
        ui.surface.blit(words, box)


def draw_effects(ui: Ui, camera: Camera, animator: Animator) -> None:
    captions = list[pygame.Rect]()
    for effect in (effect for effect in animator.effects if effect.age >= 0):
        at, t, seed = camera.pixel(effect.at), effect.age / effect.seconds, round(sum(effect.at) * 100)
        if effect.kind == "shot":
            effects.shot(ui.surface, at, camera.pixel(effect.to), t, camera.scale, effect.words, seed)
        elif effect.kind == "clash":
            effects.clash(ui.surface, at, t, camera.scale, seed)
        elif effect.kind == "burst":
            effects.burst(ui.surface, at, t, camera.scale * math.dist(effect.at, effect.to), seed)
        elif effect.kind == "drop":
            effects.dropped(ui.surface, at, camera.pixel(effect.to), t, camera.scale, seed)
        elif effect.kind == "dust":
            effects.dust(ui.surface, at, t, camera.scale * 1.4)
        else:
            words = outlined(effect.words, ui.px(54 if effect.kind == "round" else 22), effect.colour).copy()
            words.set_alpha(round(255 * min(1.0, 4 * (1 - t))))
            risen = (at[0], at[1] - camera.scale * 0.6 - ui.px(26) * t)
            box = words.get_rect(midbottom=camera.rect.center if effect.kind == "round" else risen)
            while box.collidelist(captions) >= 0:
                box.y += ui.px(4)
            captions.append(box)
            ui.surface.blit(words, box.clamp(camera.rect))


@lru_cache(maxsize=32)
def _halo(colour: Colour, radius: int, width: int) -> pygame.Surface:
    pen = Pen.square(2 * (radius + width + 2), radius + width + 2)
    pen.disc(colour, (0, 0), radius + width, 1.0)
    return pen.finish()


@lru_cache(maxsize=4)
def _shadow(radius: int) -> pygame.Surface:
    shadow = pygame.Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
    pygame.draw.circle(shadow, (20, 14, 8, 110), shadow.get_rect().center, radius)
    return shadow


@lru_cache(maxsize=100)
def _faded(picture: pygame.Surface, opacity: int) -> pygame.Surface:
    faded = picture.copy()
    faded.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return faded


def _centred(camera: Camera, picture: pygame.Surface, place: Point) -> Sprite:
    x, y = camera.pixel(place)
    return picture, (round(x - picture.width / 2), round(y - picture.height / 2))
