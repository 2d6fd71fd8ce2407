"""A close view of the flag that won the battle, or else of where the fighting was hardest."""

import math
from itertools import product

import pygame
from pygame import FRect, Rect

from skirmish.battle.engine.events import Ended, Scored
from skirmish.battle.engine.position import Position
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.scoring import holder
from skirmish.draw.camera import TILTED, Camera
from skirmish.draw.colours import INK
from skirmish.draw.paper import wood
from skirmish.draw.terrain.relief import relief_of
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Point
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.board.figures import Figures
from skirmish.ui.kit.widgets import Ui

_ACROSS = 30  # inches
_HEADROOM = 0.6  # inches round a leader's base, for its weapon
_STANDING = 1.8  # inches of ground that show behind a figure
_MOST_SHIFT = 0.6  # of half the frame, so that the subject stays in it


class FieldPicture:
    def __init__(self, art: TableArt, animator: Animator, position: Position) -> None:
        self._art, self._director, self._position = art, animator, position
        self._picture = pygame.Surface((0, 0))

    def draw(self, ui: Ui, room: Rect) -> None:
        if ui.surface.get_rect().contains(room):
            if self._picture.size != room.size:
                self._picture = self._painted(room.size, ui.scale)
            ui.surface.blit(self._picture, room)
            pygame.draw.rect(ui.surface, INK, room, ui.px(1.5))

    def _painted(self, size: tuple[int, int], lettering: float) -> pygame.Surface:
        layout, picture, figures = self._art.layout, pygame.Surface(size), Figures(self._art, waits=True)
        scale = max(size[0] / min(_ACROSS, layout.width), size[1] / layout.depth / TILTED.depth)
        across, down = size[0] / scale / 2, size[1] / scale / TILTED.depth / 2
        x, y = self._winning_flag() or self._busiest(across, down)
        middle = self._framing((x, y + _STANDING / 2), across, down)
        camera = Camera((0, 0, *size), middle, scale, TILTED, relief_of(layout))
        figures.arrange(Ui(picture, lettering, (-1, -1)), camera, self._director, self._position, {}, False)
        picture.blit(wood(size))
        self._art.paint_view(picture, camera, figures.clearings)
        figures.draw(picture)
        return picture

    def _framing(self, subject: Point, across: float, down: float) -> Point:
        """The frame's middle, shifted from `subject` to cut no leader, and to take in any who are near."""
        table = FRect(0, 0, self._art.layout.width, self._art.layout.depth)
        leaders = [
            FRect(at, (0, _STANDING)).inflate(span := 2 * (unit.radius + _HEADROOM), span).clip(table)
            for unit in self._position.units.values()
            if unit.roster.leader
            for at in (unit.places if unit.on_table else [at for _, at in unit.fallen])
        ]
        first = FRect(subject, (0, 0)).inflate(2 * across, 2 * down).clamp(table)
        lefts, tops = [first.left], [first.top]
        for box in leaders:  # just inside the frame, or just outside it
            lefts += [box.left, box.right, box.left - first.width, box.right - first.width]
            tops += [box.top, box.bottom, box.top - first.height, box.bottom - first.height]

        def faults(frame: FRect) -> tuple[int, bool, int, float]:
            cores = [box.inflate(-0.1, -0.1) for box in leaders]  # so that touching the edge is no cut
            seen, whole = len(frame.collidelistall(cores)), sum(map(frame.contains, cores))
            shift = max(abs(frame.x - first.x) / across, abs(frame.y - first.y) / down)
            return seen - whole, shift > _MOST_SHIFT, -whole, math.dist(frame.center, first.center)

        frames = (first.move_to(topleft=corner).clamp(table) for corner in product(lefts, tops))
        return min(frames, key=faults).center

    def _winning_flag(self) -> Point | None:
        """Of the flags that a winner on points holds, the one that gave it most."""
        position, events = self._position, self._director.events
        end = next((event for event in events if isinstance(event, Ended)), None)
        if end is None or end.winner is None or end.ending not in ("goal", "round-limit"):
            return None
        if end.ending == "goal" and not goal_of(position, end.winner).scores_flags:
            return None
        scores = [event for event in events if isinstance(event, Scored) and event.side == end.winner]
        gave = {
            flag.at: sum(score.points for score in scores if score.objective == flag.name)
            for flag in position.terms.flags
            if holder(position, flag) == end.winner
        }
        return max(gave, key=gave.__getitem__, default=None)

    def _busiest(self, across: float, down: float) -> Point:
        """The middle of the frame that holds most figures, standing or fallen."""
        layout, units = self._art.layout, self._position.units.values()
        places = [at for unit in units for _, at in unit.fallen]
        places += [at for unit in units if unit.on_table for at in unit.places]

        def held(middle: Point) -> list[Point]:
            return [
                (x, y)
                for x, y in places
                if abs(x - middle[0]) < across and abs(y - middle[1]) < max(1, down - _STANDING)
            ]

        xs, ys = zip(*max(map(held, places), key=len, default=[layout.centre]), strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
