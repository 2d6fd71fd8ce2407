"""The table as a picture."""

import pygame

from skirmish.draw.camera import Camera
from skirmish.table.layout import Layout


class TableArt:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def draw(self, surface: pygame.Surface, camera: Camera) -> bool:
        clip = surface.get_clip()
        surface.set_clip(camera.rect.clip(clip))
        size = (self.layout.width * camera.scale, self.layout.depth * camera.scale)
        pygame.draw.rect(surface, (176, 160, 100), (camera.pixel((0, self.layout.depth)), size))
        for piece in self.layout.pieces:
            pygame.draw.polygon(surface, (90, 110, 60), [camera.pixel(c) for c in piece.outline])
        surface.set_clip(clip)
        return True

    def picture(self, scale: float) -> pygame.Surface:
        surface = pygame.Surface((round(self.layout.width * scale), round(self.layout.depth * scale)))
        self.draw(surface, Camera.fitting(self.layout, surface.get_rect()))
        return surface

    def close(self) -> None:
        pass
