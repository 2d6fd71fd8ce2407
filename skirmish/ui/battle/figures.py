"""The miniatures on the table, their marks, and the effects that play over them."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame

from skirmish.battle.position import Position
from skirmish.battle.rules import goals
from skirmish.battle.units import Unit
from skirmish.draw import effects
from skirmish.draw.colours import GOLD, Colour
from skirmish.draw.marks import flag, mark
from skirmish.draw.miniatures import blind_marker, look_of, miniature
from skirmish.draw.pen import Pen
from skirmish.table.layout import Point
from skirmish.ui.battle.director import Director
from skirmish.ui.battle.shapes import DARK, Chalk
from skirmish.ui.widgets import Ui
from skirmish.ui.words import outlined


def states_of(position: Position, unit: Unit) -> list[str]:
    """The names of its marks."""
    states = {
        "leader": unit.roster.leader,
        "broken": unit.broken,
        "engaged": unit.fighting and bool(position.in_contact(unit)),
        "prone": unit.prone,
        "hidden": unit.hidden,
        "holding": bool(unit.holding),
        "done": unit.done,
    }
    return [name for name, holds in states.items() if holds]


def draw_units(
    ui: Ui, chalk: Chalk, director: Director, position: Position, rings: Mapping[str, Colour]
) -> None:
    camera, units = chalk.camera, director.scene.units.values()
    for unit in units:
        for figure, place in unit.fallen:
            size = unit.profile.base * camera.scale
            _blit(
                chalk,
                miniature(look_of(unit.profile), unit.side, size, figure * 2.4 + place[0], "fallen", figure),
                place,
            )
    for objective in position.terms.objectives:
        _blit(
            chalk,
            flag(goals.holder(position, objective), round(max(ui.px(56), camera.scale * 3))),
            objective.at,
        )
    standing = [(unit, director.stances(unit)) for unit in units if unit.on_table]
    for unit, stances in standing:
        for place, _ in stances if unit.id in rings else ():
            _blit(chalk, _halo(rings[unit.id], round(unit.radius * camera.scale), ui.px(2.5)), place)
    for unit, stances in standing:
        for figure, (place, facing) in zip(unit.figures, stances, strict=False):
            _blit(
                chalk,
                picture_of(unit, director.side, camera.scale, facing, figure),
                place,
                170 if unit.hidden and not unit.blind else 255,
            )
    for unit, stances in standing:
        _badges(ui, chalk, unit, [place for place, _ in stances], states_of(position, unit), director.side)


def picture_of(unit: Unit, viewer: int, scale: float, facing: float, figure: int = 0) -> pygame.Surface:
    """A blind's owner sees one figure of what it hides."""
    diameter = 2 * unit.radius * scale
    if unit.blind and (unit.side != viewer or unit.roster.decoy):
        return blind_marker(unit.side, max(4, round(diameter)))
    return miniature(
        look_of(unit.profile), unit.side, diameter, facing, "prone" if unit.prone else "standing", figure
    )


def draw_ghosts(chalk: Chalk, unit: Unit, places: Sequence[Point], facing: float, allowed: bool) -> None:
    for place in places:
        _blit(chalk, picture_of(unit, unit.side, chalk.camera.scale, facing), place, 165 if allowed else 90)
        if not allowed:
            chalk.ring((255, 96, 72), place, unit.radius, 1.5)


def draw_effects(ui: Ui, chalk: Chalk, director: Director) -> None:
    camera, cries = chalk.camera, list[pygame.Rect]()
    for effect in (effect for effect in director.effects if effect.age >= 0):
        at, t, seed = camera.pixel(effect.at), effect.age / effect.seconds, round(sum(effect.at) * 100)
        if effect.kind == "shot":
            effects.shot(ui.surface, at, camera.pixel(effect.to), t, camera.scale, effect.words, seed)
        elif effect.kind == "clash":
            effects.clash(ui.surface, at, t, camera.scale, seed)
        elif effect.kind == "dust":
            effects.dust(ui.surface, at, t, camera.scale * 1.4)
        else:
            words = outlined(effect.words, ui.px(54 if effect.kind == "round" else 22), effect.colour).copy()
            words.set_alpha(round(255 * min(1.0, 4 * (1 - t))))
            x, y = (
                camera.rect.center
                if effect.kind == "round"
                else (at[0], at[1] - camera.scale * 0.6 - ui.px(26) * t)
            )
            box = words.get_rect(midbottom=(x, y))
            while box.collidelist(cries) >= 0:
                box.y += ui.px(4)
            cries.append(box)
            ui.surface.blit(words, box.clamp(camera.rect))


def _badges(ui: Ui, chalk: Chalk, unit: Unit, places: list[Point], states: list[str], viewer: int) -> None:
    scale = chalk.camera.scale
    size = round(min(ui.px(24), max(ui.px(14), scale * 0.45)))
    x, y = chalk.camera.pixel(max(places, key=lambda place: place[1] - 0.2 * abs(place[0] - places[0][0])))
    if unit.blind and (unit.side != viewer or unit.roster.decoy):
        states = [name for name in states if name != "hidden"]  # the marker says so itself
    left = x - size * len(states) / 2
    for number, name in enumerate(states):
        ui.surface.blit(mark(name, size), (left + number * size, y - unit.radius * scale - size * 0.85))
    if unit.vit < unit.profile.vit and not unit.blind:
        bar = pygame.Rect(0, 0, max(ui.px(20), 2 * unit.radius * scale), ui.px(6))
        bar.midtop = (round(x), round(y + unit.radius * scale + 1))
        pygame.draw.rect(ui.surface, DARK, bar)
        share, inner = unit.vit / unit.profile.vit, bar.inflate(-2, -2)
        colour = (120, 190, 90) if share > 0.5 else GOLD if share > 0.25 else (240, 80, 60)
        pygame.draw.rect(ui.surface, colour, (inner.topleft, (math.ceil(inner.width * share), inner.height)))


@lru_cache(maxsize=32)
def _halo(colour: Colour, radius: int, width: int) -> pygame.Surface:
    pen = Pen.square(2 * (radius + width + 2), radius + width + 2)
    pen.disc(colour, (0, 0), radius + width, 1.0)
    return pen.finish()


def _blit(chalk: Chalk, picture: pygame.Surface, place: Point, opacity: int = 255) -> None:
    x, y = chalk.camera.pixel(place)
    picture.set_alpha(opacity)
    chalk.surface.blit(picture, (round(x - picture.width / 2), round(y - picture.height / 2)))
    picture.set_alpha(255)
