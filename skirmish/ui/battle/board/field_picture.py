"""A close view of the flag that won the battle, or else of where the fighting was hardest."""

import pygame
from pygame import Rect

from skirmish.battle.engine.events import Ended, Scored
from skirmish.battle.engine.position import Position
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.scoring import holder
from skirmish.draw.camera import Camera
from skirmish.draw.colours import INK
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Point
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.board.figures import Figures
from skirmish.ui.kit.widgets import Ui

_ACROSS = 34  # inches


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
        layout = self._art.layout
        scale = max(size[0] / min(_ACROSS, layout.width), size[1] / layout.depth)
        across, down = size[0] / scale / 2, size[1] / scale / 2
        x, y = self._winning_flag() or self._busiest(across, down)
        middle = max(across, min(layout.width - across, x)), max(down, min(layout.depth - down, y))
        camera = Camera((0, 0, *size), middle, scale)
        picture = self._art.paint_view(camera)
        Figures().draw(Ui(picture, lettering, (-1, -1)), camera, self._director, self._position, {})
        return picture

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
            for flag in position.terms.objectives
            if not flag.stores and holder(position, flag) == end.winner
        }
        return max(gave, key=gave.__getitem__, default=None)

    def _busiest(self, across: float, down: float) -> Point:
        """The middle of the frame that holds most figures, standing or fallen."""
        layout, units = self._art.layout, self._position.units.values()
        places = [at for unit in units for _, at in unit.fallen]
        places += [at for unit in units if unit.on_table for at in unit.places]

        def held(middle: Point) -> list[Point]:
            return [
                (x, y) for x, y in places if abs(x - middle[0]) < across and abs(y - middle[1]) < down * 0.8
            ]

        xs, ys = zip(*max(map(held, places), key=len, default=[layout.centre]), strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
