"""The shots, dust and cries that play over the figures."""

import math

import pygame

from skirmish.draw import effects
from skirmish.draw.camera import Camera
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.board.figures import HEAD_HEIGHT
from skirmish.ui.kit.lettering import outlined
from skirmish.ui.kit.widgets import Ui

_SHOULDER, _CHEST = 1.4, 1.0  # inches above the ground


def draw_effects(ui: Ui, camera: Camera, animator: Animator) -> None:
    captions, surface, scale = list[pygame.Rect](), ui.surface, camera.scale
    for effect in (effect for effect in animator.effects if effect.age >= 0):
        t, seed = effect.age / effect.seconds, round(sum(effect.at) * 100)
        if effect.kind == "shot":
            ends = camera.pixel(effect.at, _SHOULDER), camera.pixel(effect.to, _CHEST)
            effects.shot(surface, *ends, t, scale, effect.words, seed)
        elif effect.kind == "clash":
            effects.clash(surface, camera.pixel(effect.at, _CHEST), t, scale, seed)
        elif effect.kind == "burst":
            effects.burst(
                surface, camera.pixel(effect.at, 0.5), t, scale * math.dist(effect.at, effect.to), seed
            )
        elif effect.kind == "drop":
            effects.dropped(surface, camera.pixel(effect.at, _CHEST), camera.pixel(effect.to), t, scale, seed)
        elif effect.kind == "dust":
            effects.dust(surface, camera.pixel(effect.at), t, scale * 1.2)
        else:
            words = outlined(effect.words, ui.px(54 if effect.kind == "round" else 22), effect.colour).copy()
            words.set_alpha(round(255 * min(1.0, 4 * (1 - t))))
            x, y = camera.pixel(effect.at, HEAD_HEIGHT)
            risen = (x, y - scale * 0.4 - ui.px(26) * t)
            box = words.get_rect(midbottom=camera.rect.center if effect.kind == "round" else risen)
            while box.collidelist(captions) >= 0:
                box.y += ui.px(4)
            captions.append(box)
            surface.blit(words, box.clamp(camera.rect))
