"""The buildings that are on fire, as far as the battle has been shown."""

import time

from skirmish.battle.engine.position import Position
from skirmish.battle.rules.fires import fires_lit, is_ablaze
from skirmish.draw.camera import Camera
from skirmish.draw.fire import draw_fire
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.kit.widgets import Ui


def draw_fires(ui: Ui, camera: Camera, animator: Animator, position: Position) -> None:
    # An idle window draws no frames, so the flames move only while something else does.
    seconds = time.monotonic() if animator.animating else 0.0
    for building, lit in fires_lit(position.units.values()).items():
        ablaze = is_ablaze(lit, animator.scene.round)
        draw_fire(ui.surface, camera, position.table.buildings[building], ablaze, seconds)
