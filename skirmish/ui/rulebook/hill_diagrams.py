"""A hill from the side and a building from above, laid out in inches from the rules in force."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from skirmish.draw.camera import Camera, Tilt
from skirmish.draw.colours import BLOOD, GOLD, INK, IVORY, PALETTES, Colour, lit
from skirmish.draw.figures.looks import Look
from skirmish.draw.figures.miniatures import on_base, stand
from skirmish.draw.pen import Pen
from skirmish.draw.terrain.buildings import THATCH
from skirmish.draw.terrain.table_art import TableArt
from skirmish.rules.ruleset import Rules
from skirmish.table.layout import Layout, Piece, Point, Region
from skirmish.table.paths import between
from skirmish.table.table import SLACK
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.lettering import outlined

HEIGHT = 322
_REGION: Region = "veldt"
_SKY: Colour = (226, 226, 208)
_STEP, _TALL = 50, 30  # the height of the hill and of a figure, in the side view's pixels
_LOOKS = Look("askari", "musket"), Look("warrior", "spear")


class Target(NamedTuple):
    at: Point
    seen: bool
    words: str


class Scene(NamedTuple):
    layout: Layout
    watcher: Point
    targets: tuple[Target, ...]
    spans: tuple[tuple[float, float, str], ...]  # from west to east


def _piece(kind: str, west: float, east: float, *doors: Point) -> Piece:
    return Piece(kind, ((west, 0.7), (east, 0.7), (east, 5.3), (west, 5.3)), doors=doors)


def hill_scene(rules: Rules) -> Scene:
    crest, lee = rules.hills.crest, rules.hills.lee
    unit = max(crest, lee, 1) / 3
    west, watcher = 6 * unit, 12 * unit
    east = watcher + crest * 0.9 + SLACK / 2
    hut, back = east + 6 * unit, east + 8 * unit
    targets = [
        Target((3 * unit, 3), False, "dead ground: unseen"),
        Target((east + 3.5 * unit, 3), True, "seen from the crest"),
        Target((back + 8 * unit, 3), True, "seen over the hut"),
    ]
    spans = [(west, watcher, f'More than {crest:g}"'), (watcher, east, f'Within {crest:g}"')]
    if lee:
        targets.append(Target((back + lee * 0.6, 3), False, f'within {lee:g}": unseen'))
        spans.append((back, back + lee, ""))
    pieces = (_piece("hill", west, east), _piece("hut", hut, back))
    return Scene(Layout(back + 11 * unit, 6, pieces, _REGION), (watcher, 3), tuple(targets), tuple(spans))


def building_scene(rules: Rules) -> Scene:
    loophole = rules.buildings.loophole
    west, east = 8.0, 18.5 + loophole
    targets = [
        Target((west + loophole + 1.6, 2.8), False, "further in: unseen"),
        Target((east + 9.5, 0.9), False, "behind it: unseen"),
    ]
    if loophole:
        targets.append(Target((west + min(0.75, loophole / 2), 4.4), True, "at a loophole: seen"))
    layout = Layout(east + 12.9, 6, (_piece("building", west, east, (east, 3.6)),), _REGION)
    return Scene(layout, (2, 2.6), tuple(targets), ((west, west + loophole, f'{loophole:g}"'),))


def hills_and_buildings(room: Box, rules: Rules) -> None:
    _side_view(room.row(140, gap=4), hill_scene(rules))
    _plan(room, building_scene(rules), rules.buildings.door_fighters)


def _side_view(room: Box, scene: Scene) -> None:
    ui, below = room.ui, room.take_bottom(22)
    ui.surface.blit(_section(scene, room.size, ui.scale), room)
    scale = room.width / scene.layout.width
    for target in scene.targets:
        _caption(below, room.left + target.at[0] * scale, target.words, target.seen)
    for start, end, words in scene.spans:
        ends = room.left + start * scale, room.left + end * scale
        _span(room, ends, room.bottom - ui.px(_STEP - 8 if words else 4), words)


@lru_cache(maxsize=2)
def _section(scene: Scene, size: tuple[int, int], zoom: float) -> pygame.Surface:
    pen, palette = Pen(size, zoom, (0, size[1] - 8 * zoom), _SKY), PALETTES[_REGION]
    width = size[0] / zoom
    scale = width / scene.layout.width
    (west, east), (hut, back) = ([x * scale for x, _ in piece.outline[:2]] for piece in scene.layout.pieces)
    pen.surface.fill(_SKY)
    pen.polygon(lit(_SKY, -0.16), [(0, 0), (0, _STEP - 6), (west, _STEP), (west, 0)])
    for _, end, _ in scene.spans[2:]:
        pen.polygon(lit(_SKY, -0.16), [(hut + 20, 0), (hut + 20, 38), (end * scale, 36), (end * scale, 0)])
    turf = [(0, 0), (west - 22, 0), (west, _STEP), (east, _STEP), (east + 26, 0), (width, 0)]
    pen.polygon(lit(palette.bare, 0.4), [*turf, (width, -9), (0, -9)])
    pen.line(palette.leaf, turf, 3)
    pen.polygon((170, 116, 76), [(hut + 3, 0), (back - 3, 0), (back - 3, 22), (hut + 3, 22)], 1)
    pen.polygon(THATCH, [(hut - 2, 20), (back + 2, 20), ((hut + back) / 2, 42)], 1)
    eye = (scene.watcher[0] * scale, _STEP + _TALL - 3)
    for target in scene.targets:
        x = target.at[0] * scale
        # A blocked line is aimed at the knees, so that it plainly runs into what blocks it.
        aim, block = (x, _TALL - 3 if target.seen else 10), back - (back - hut) * 0.75
        share = (_TALL - 3) / (eye[1] - aim[1]) if x < west else (block - eye[0]) / (x - eye[0])
        _sight_line(pen, eye, aim if target.seen else between(eye, aim, share), target.seen, 1)
    picture, men = pen.finish(), [(1, target.at[0] * scale, 0) for target in scene.targets]
    for side, x, y in (*men, (0, eye[0], _STEP)):
        man = on_base(_LOOKS[side], side, math.pi if side and x > west else 0.0)
        stand(picture, man, (x * zoom, size[1] - (8 + y) * zoom), _TALL * zoom / 1.7, Tilt.of(8))
    return picture


def _plan(room: Box, scene: Scene, fighters: int) -> None:
    ui, below = room.ui, room.take_bottom(22)
    camera = Camera.fitting(scene.layout, room)
    ground = _ground(scene, camera.scale)
    frame = ui.surface.blit(ground, camera.pixel((0, scene.layout.depth)))
    door = scene.layout.pieces[0].doors[0]
    stormers = [(door[0] + x, door[1] + y) for x, y in ((0.62, 0.52), (0.62, -0.52), (1.9, 0.9), (2.0, -0.4))]
    places = [(scene.watcher, 0, 0.0), *((at, 0, math.pi) for at in stormers)]
    places += [*((target.at, 1, math.pi) for target in scene.targets), ((door[0] - 0.3, door[1]), 1, 0.0)]
    for at in stormers[:fighters]:
        pygame.draw.aacircle(ui.surface, GOLD, camera.pixel(at), camera.scale * 0.62)
    for at, side, facing in places:
        stand(ui.surface, on_base(_LOOKS[side], side, facing), camera.pixel(at), camera.scale, camera.tilt)
    for target in scene.targets:
        x, y = camera.pixel(target.at)
        words = outlined(target.words, ui.px(16), IVORY)
        place = words.get_rect(midleft=(x + camera.scale, y))
        place = place if place.right < frame.right else words.get_rect(midbottom=(x, y - camera.scale * 0.7))
        ui.surface.blit(words, place)
    for start, end, inches in scene.spans:
        ends = camera.pixel((start, 0))[0], camera.pixel((end, 0))[0]
        _span(room, ends, frame.bottom + ui.px(9), "")
        ui.text(f"{inches} from the wall", (ends[1] + ui.px(6), below.centery), 16, INK, "bold", "midleft")
    _caption(below, camera.pixel(scene.watcher)[0], "the watcher")
    _caption(below, camera.pixel(stormers[-1])[0], f"only {fighters} can strike through a door")


@lru_cache(maxsize=2)
def _ground(scene: Scene, scale: float) -> pygame.Surface:
    picture = TableArt(scene.layout).picture(scale)
    pen, (_, blocked, _) = Pen(picture.size, scale, (0, picture.height)), scene.spans[0]
    west = scene.spans[0][0]
    pen.polygon((255, 250, 215, 120), [(west + 0.1, 0.8), (blocked, 0.8), (blocked, 5.2), (west + 0.1, 5.2)])
    for target in scene.targets:
        stop = blocked if target.at[0] < scene.layout.pieces[0].doors[0][0] else west
        share = 1 if target.seen else (stop - scene.watcher[0]) / (target.at[0] - scene.watcher[0])
        _sight_line(pen, scene.watcher, between(scene.watcher, target.at, share), target.seen, 1 / 26)
    picture.blit(pen.finish())
    return picture


def _sight_line(pen: Pen, start: Point, end: Point, seen: bool, dot: float) -> None:
    """Solid if it gets through. If not, it is dashed and ends in a cross."""
    if seen:
        pen.line(INK, [start, end], 1.6 * dot)
        return
    dashes = max(1, min(60, round(math.dist(start, end) / (11 * dot))))
    for k in range(dashes):
        pen.line(BLOOD, [between(start, end, (k + part) / dashes) for part in (0, 0.55)], 1.6 * dot)
    for slope in (-1, 1):
        pen.line(BLOOD, [(end[0] + x * dot, end[1] + x * slope * dot) for x in (-5, 5)], 3 * dot)


def _caption(row: Box, x: float, words: str, seen: bool = True) -> None:
    row.ui.text(words, (x, row.centery), 16, INK if seen else BLOOD, "italic", "center")


def _span(room: Box, ends: tuple[float, float], y: float, words: str) -> None:
    ui = room.ui
    pygame.draw.line(ui.surface, INK, (ends[0], y), (ends[1], y), ui.px(2))
    for x in ends:
        pygame.draw.line(ui.surface, INK, (x, y - ui.px(5)), (x, y + ui.px(5)), ui.px(2))
    ui.text(words, (sum(ends) / 2, y + ui.px(15)), 16, INK, "bold", "center")
