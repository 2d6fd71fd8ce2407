"""Pictures as bytes, to be set in printed pages."""

import io

import pygame

from skirmish.army.looks import Paint
from skirmish.army.profiles import Profile
from skirmish.draw.figures.looks import look_of
from skirmish.draw.figures.miniatures import miniature
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Layout


def encoded(picture: pygame.Surface, kind: str) -> bytes:
    pygame.image.save(picture, file := io.BytesIO(), f"picture.{kind}")
    return file.getvalue()


def table_jpeg(layout: Layout, longest: int) -> bytes:
    """The table as a JPEG, paler than on screen so that marks stand out and it uses less ink."""
    cloth = TableArt(layout).picture(longest / max(layout.width, layout.depth))
    wash = pygame.Surface(cloth.size)
    wash.fill((255, 255, 255))
    wash.set_alpha(70)
    cloth.blit(wash)
    return encoded(cloth, "jpg")


def portrait_png(profile: Profile, side: int, paint: Paint) -> bytes:
    picture = miniature(look_of(profile, paint), side, (200, 200))
    return encoded(picture.subsurface(picture.get_bounding_rect()), "png")
