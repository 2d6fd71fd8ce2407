"""Troops who stand between a character and those who shoot at it."""

import numpy as np
from numpy.typing import NDArray

from skirmish.army.profiles import Weapon
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.bursts import blast_of
from skirmish.table.kernels import Floats
from skirmish.table.placing import crossing
from skirmish.table.table import NOBODY


def screen_of(position: Position, unit: Unit) -> Floats:
    """The bases that would screen a unit. They must be open to shots themselves, and able to fight."""
    if not unit.is_character:
        return NOBODY
    screen: Floats | None = position.cache.get(key := ("screen", unit.side, unit.radius))
    if screen is None:
        bases = [
            f.bases
            for f in position.on_table(unit.side)
            if not (f.is_character or f.hidden or f.prone or f.captive)
            and f.is_armed
            and f.radius >= unit.radius
        ]
        screen = position.cache[key] = np.concatenate(bases) if bases else NOBODY
    return screen


def screened_from(
    position: Position, unit: Unit, weapon: Weapon, target: Unit, places: Floats
) -> NDArray[np.bool_]:
    """For each of the unit's figures and each place of the target, whether the shot meets its screen."""
    screen = NOBODY if blast_of(unit.profile, weapon) else screen_of(position, target)
    return crossing(unit.bases, places, screen)
