"""What is written beside the miniatures: each unit's name and state, and who fights whom."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import pygame

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.draw.camera import Camera
from skirmish.draw.colours import GOLD, IVORY, SIDE_COLOURS, Colour, lit
from skirmish.draw.figures.marks import mark
from skirmish.table.kernels import Floats
from skirmish.table.layout import Point
from skirmish.table.paths import between
from skirmish.table.placing import distances
from skirmish.ui.battle.board.table_pen import DARK
from skirmish.ui.kit.lettering import rendered
from skirmish.ui.kit.widgets import Ui

Sprite = tuple[pygame.Surface, Point]
_MOST_HIDDEN = 0.2  # a tag that would overlap by more than this share shows only its marks
_STRAGGLING = 3.5  # inches from a group's densest part
_WAYS = np.array(((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)))
_CLEAR = np.array([1.0] * 4 + [0.4] * 4)  # clearance in base radii; less at the corners


def states_of(position: Position, unit: Unit) -> list[str]:
    """The names of the state marks to show on a unit."""
    leads = bool(unit.carrying) and goal_of(position, unit.side).takes_captives
    states = {
        "leader": unit.roster.leader,
        "wanted": unit.roster.wanted,
        "captive": unit.captive,
        "carrying": bool(unit.carrying) and not leads,
        "leading": leads,
        "broken": unit.broken,
        "engaged": unit.fighting and bool(position.in_contact(unit)),
        "prone": unit.prone,
        "hidden": unit.hidden,
        "holding": bool(unit.holding),
        "empty": bool(unit.empty),
        "ordered": bool(unit.orders),
        "done": unit.done,
    }
    return [name for name, holds in states.items() if holds]


class Tagger:
    """Lays out the tags of one frame, each where it hides least."""

    def __init__(
        self, ui: Ui, camera: Camera, position: Position, viewer: int, prizes: Sequence[pygame.Rect]
    ) -> None:
        """`prizes` are where the loads and flags are drawn. No name is put over them."""
        self._prizes = prizes
        self._ui, self._camera, self._position, self._viewer = ui, camera, position, viewer
        self._size = round(min(ui.px(20), max(ui.px(14), camera.scale * 0.45)))
        # Rectangles that a tag should not cover, as (x, y, half width, half height).
        self._taken: list[tuple[float, ...]] = []
        self.boxes: dict[str, pygame.Rect] = {}  # each name tag's rectangle, by unit

    def sprites(self, standing: Sequence[tuple[Unit, list[Point]]]) -> Iterator[Sprite]:
        """`standing` has each unit with where its figures are just now."""
        camera, size = self._camera, self._size
        placed = [(unit, [camera.pixel(place) for place in places]) for unit, places in standing if places]
        for unit, pixels in placed:
            self._taken += [(x, y, unit.radius * camera.scale, unit.radius * camera.scale) for x, y in pixels]
        for unit, pixels in sorted(
            placed, key=lambda each: not (each[0].roster.leader or each[0].roster.wanted)
        ):
            yield from _vit_bar(self._ui, unit, pixels[0], unit.radius * camera.scale)
            yield from self._tag_of(unit, _main_body(np.array(pixels), _STRAGGLING * camera.scale))
        for unit in self._position.on_table(0):
            for enemy in self._position.in_contact(unit) if unit.fighting else ():
                x, y = camera.pixel(between(*_nearest_pair(unit, enemy), 0.5))
                yield mark("engaged", size), (x - size / 2, y - size / 2)

    def _tag_of(self, unit: Unit, pixels: Floats) -> Iterator[Sprite]:
        marker = unit.blind and (unit.side != self._viewer or unit.roster.decoy)
        said_elsewhere = ("engaged", "done", *["hidden"] * marker)
        states = tuple(state for state in states_of(self._position, unit) if state not in said_elsewhere)
        ends, taken = pixels[(pixels @ _WAYS.T).argmax(axis=0)], np.array(self._taken)
        for name in dict.fromkeys(("" if marker else unit.name, "")):
            if not (name or states):
                return
            tag = _tag(name, states, unit.side, unit.done, self._size)
            half = np.array(tag.size) / 2
            spots = ends + _WAYS * (half + unit.radius * self._camera.scale * _CLEAR[:, None] + 1)
            spots = self._in_view(spots, half, pixels)
            overlaps = np.minimum(half + taken[:, 2:] - np.abs(spots[:, None] - taken[:, :2]), 2 * half)
            hidden = overlaps.clip(0).prod(axis=2).sum(axis=1)
            boxes = (tag.get_rect(center=spot) for spot in spots.round().tolist())
            hidden[[box.collidelist(self._prizes) >= 0 for box in boxes]] = math.inf
            clear = hidden.min() <= _MOST_HIDDEN * tag.width * tag.height
            if clear or not name:
                # In a crowd the marks go on the unit's own base, or they would look like a neighbour's.
                spot = spots[hidden.argmin()] if clear else pixels[0] + (0, half[1])
                x, y = self._in_view(spot, half, pixels).tolist()
                self._taken.append((x, y, tag.width / 2, tag.height / 2))
                self.boxes[unit.id] = box = tag.get_rect(center=(round(x), round(y)))
                yield tag, box.topleft
                return

    def _in_view(self, spots: Floats, half: Floats, figures: Floats) -> Floats:
        """Keeps a tag whole within the view, unless its figures are all outside it."""
        frame = self._camera.rect
        if not any(map(frame.collidepoint, figures.tolist())):
            return spots
        return np.clip(spots, np.ceil(half) + frame.topleft, frame.bottomright - np.ceil(half))


def _main_body(pixels: Floats, reach: float) -> Floats:
    """A group's positions without its stragglers, where its name would mislead."""
    near = np.linalg.norm(pixels[:, None] - pixels, axis=2) <= reach
    body: Floats = pixels[near[near.sum(axis=1).argmax()]]
    return body


def _nearest_pair(unit: Unit, other: Unit) -> tuple[Point, Point]:
    """The places of the two figures, one of each unit, that are closest."""
    gaps = distances(unit.bases, other.bases)
    ours, theirs = divmod(int(gaps.argmin()), gaps.shape[1])
    return unit.places[ours], other.places[theirs]


@lru_cache(maxsize=256)
def _tag(name: str, states: tuple[str, ...], side: int, done: bool, size: int) -> pygame.Surface:
    """A unit's name tag, faded once the unit has acted."""
    words = rendered(name, round(size * 0.88), IVORY, "bold", 7 * size)
    wide = words.width + size // 2 if name else 0
    tag = pygame.Surface((wide + size * len(states), size), pygame.SRCALPHA)
    if name:
        paint = SIDE_COLOURS[side]
        colour = (*(part // 3 + 50 for part in paint), 150) if done else (*lit(paint, -0.25), 225)
        pygame.draw.rect(tag, colour, tag.get_rect(), border_radius=size // 2 if side else size // 6)
        tag.blit(words, words.get_rect(center=(wide / 2, size * 0.56)))
    for number, state in enumerate(states):
        tag.blit(mark(state, size), (wide + number * size, 0))
    return tag


def _vit_bar(ui: Ui, unit: Unit, pixel: Sequence[float], radius: float) -> Iterator[Sprite]:
    if unit.vit < unit.profile.vit and not unit.blind:
        bar, share = pygame.Surface((max(ui.px(20), 2 * radius), ui.px(5))), unit.vit / unit.profile.vit
        bar.fill(DARK)
        colour: Colour = (120, 190, 90) if share > 0.5 else GOLD if share > 0.25 else (240, 80, 60)
        bar.fill(colour, (1, 1, math.ceil((bar.width - 2) * share), bar.height - 2))
        yield bar, (pixel[0] - bar.width / 2, pixel[1] + radius - bar.height / 2)
