"""What is written beside the miniatures: each unit's name and state."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import pygame
from pygame import Vector2

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.draw.camera import Camera
from skirmish.draw.colours import GOLD, IVORY, SIDE_COLOURS, Colour, lit
from skirmish.draw.figures.marks import mark
from skirmish.draw.figures.miniatures import Blit
from skirmish.ui.battle.board.table_pen import DARK
from skirmish.ui.kit.lettering import rendered
from skirmish.ui.kit.widgets import Ui

_MOST_STEPS = 12  # away from its unit, that a tag may go to find room
_STRAGGLING = 3.5  # inches from a group's densest part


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
    """Lays out the tags of one frame. None covers a figure or another tag."""

    def __init__(
        self, ui: Ui, camera: Camera, position: Position, viewer: int, taken: list[pygame.Rect]
    ) -> None:
        """`taken` has the figures, and whatever else must not be covered."""
        self._ui = ui
        self._camera = camera
        self._position = position
        self._viewer = viewer
        self._taken = taken
        self._size = round(min(ui.px(19), max(ui.px(14), camera.scale * 0.45)))
        self.blits: list[Blit] = []
        self.boxes: dict[str, pygame.Rect] = {}  # each name tag's rectangle, by unit

    def name_units(self, figures: Sequence[tuple[str, pygame.Rect]]) -> None:
        """`figures` has each one's unit and box."""
        shown: dict[str, list[pygame.Rect]] = {}
        for id, box in (each for each in figures if each[1].colliderect(self._camera.rect)):
            shown.setdefault(id, []).append(box)
        units = [unit for unit in self._position.units.values() if unit.id in shown]
        for unit in sorted(units, key=lambda unit: not (unit.roster.leader or unit.roster.wanted)):
            if unit.vit < unit.profile.vit and not unit.blind:
                bar = _vit_bar(
                    unit.vit / unit.profile.vit, round(2 * unit.radius * self._camera.scale), self._ui.px(5)
                )
                self.blits.append((bar, bar.get_rect(midbottom=shown[unit.id][0].midbottom).topleft))
            self._tag_of(unit, _main_body(shown[unit.id], _STRAGGLING * self._camera.scale))

    def _tag_of(self, unit: Unit, figures: list[pygame.Rect]) -> None:
        """Its name if there is room nearby, or else only its marks."""
        marker = unit.blind and (unit.side != self._viewer or unit.roster.decoy)
        states = tuple(s for s in states_of(self._position, unit) if s not in ("done", *["hidden"] * marker))
        # An enemy's blind shows only its number, and one's own decoy needs no name.
        full = unit.name if not marker else unit.name.split()[-1] * (unit.side != self._viewer)
        for name in dict.fromkeys((full, "")):
            if name or states:
                tag = _tag(name, states, unit.side, unit.done, self._size)
                if box := self.place(tag, figures, SIDE_COLOURS[unit.side]):
                    self.boxes[unit.id] = box
                    return

    def place(self, tag: pygame.Surface, things: list[pygame.Rect], thread: Colour) -> pygame.Rect | None:
        """Puts a tag beside some things, with a thread to them unless it is plain whose it is."""
        for box in self._spots(tag.get_rect(), things):
            if box.collidelist(self._taken) < 0 and self._camera.rect.contains(box):
                beside = box.inflate(box.height, box.height).collideobjectsall(self._taken)
                self._taken.append(box.inflate(2, 2))
                owner = min(things, key=lambda thing: math.dist(thing.center, box.center))
                plain = owner in beside and all(each in things for each in beside)
                self.blits = [
                    *([] if plain else [_thread(box, owner, thread)]),
                    *self.blits,
                    (tag, box.topleft),
                ]
                return box
        return None

    def _spots(self, tag: pygame.Rect, figures: list[pygame.Rect]) -> Iterator[pygame.Rect]:
        """Places round a unit, from the best to the worst."""
        whole, frame = figures[0].unionall(figures), self._camera.rect
        left, right = min(figures, key=lambda box: box.left), max(figures, key=lambda box: box.right)
        for gap in (1 + step * tag.height * 2 // 3 for step in range(_MOST_STEPS)):
            for top, shift in product((whole.bottom + gap, whole.top - gap - tag.height), (0, -1, 1)):
                box = tag.move_to(centerx=whole.centerx + shift * tag.width // 3, top=top)
                yield box.move_to(left=box.clamp(frame).left)
            for shift in (0, tag.height, -tag.height):
                yield tag.move_to(midleft=(whole.right + gap, right.centery + shift))
                yield tag.move_to(midright=(whole.left - gap, left.centery + shift))


def _main_body(figures: list[pygame.Rect], reach: float) -> list[pygame.Rect]:
    """A group's figures without its stragglers, where its name would mislead."""
    return max(([b for b in figures if math.dist(a.center, b.center) <= reach] for a in figures), key=len)


def _thread(tag: pygame.Rect, owner: pygame.Rect, colour: Colour) -> Blit:
    end = pygame.Rect(tag.center, (0, 0)).clamp(owner.scale_by(0.4, 0.7)).topleft
    start = pygame.Rect(end, (0, 0)).clamp(tag).topleft
    box = pygame.Rect(start, (1, 1)).union(end, (1, 1)).inflate(8, 8)
    thread = pygame.Surface(box.size, pygame.SRCALPHA)
    for ink, width in ((DARK, 3), (lit(colour, 0.6), 1)):
        pygame.draw.aaline(thread, ink, Vector2(start) - box.topleft, Vector2(end) - box.topleft, width)
    return thread, box.topleft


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


def _vit_bar(share: float, width: int, height: int) -> pygame.Surface:
    bar = pygame.Surface((max(width, 4 * height), height))
    bar.fill(DARK)
    colour: Colour = (120, 190, 90) if share > 0.5 else GOLD if share > 0.25 else (240, 80, 60)
    bar.fill(colour, (1, 1, math.ceil((bar.width - 2) * share), bar.height - 2))
    return bar
