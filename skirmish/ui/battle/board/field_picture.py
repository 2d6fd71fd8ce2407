"""A close view of where the fighting was hardest."""

import pygame
from pygame import Rect

from skirmish.battle.engine.position import Position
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
        camera = Camera((0, 0, *size), self._busiest(size[0] / scale / 2, size[1] / scale / 2), scale)
        picture = self._art.paint_view(camera)
        Figures().draw(Ui(picture, lettering, (-1, -1)), camera, self._director, self._position, {})
        return picture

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
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        return max(across, min(layout.width - across, x)), max(down, min(layout.depth - down, y))
