"""The engine's exact odds of wounding, for attacks that have yet to be aimed."""

from functools import lru_cache

import numpy as np

from skirmish.army.profiles import Weapon
from skirmish.battle.facts import StrikeFacts, facts_of_strike
from skirmish.battle.forecast import after_diving, wound_odds
from skirmish.battle.position import Position
from skirmish.battle.rules.pools import wound_limit
from skirmish.battle.strikes import Special, Strike
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats
from skirmish.table.table import Cover

# A target is taken to be unhurt, and a group to be this large, so that one sum serves at any strength.
CROWD = 30


def of_strike(strike: StrikeFacts, dives: bool = False) -> Floats:
    return wound_odds(after_diving(strike, dives), wound_limit(strike, strike.target.profile.vit, CROWD))


def of_shots(position: Position, unit: Unit, target: Unit, weapon: Weapon, special: Special | None) -> Floats:
    """By the target's cover, then by range (long, close), then by wounds."""
    shot = Strike("shot", unit.id, target.id, weapon, unit.figures, (), special, from_hiding=unit.hidden)
    return _by_cover_and_range(facts_of_strike(position, shot))


@lru_cache(maxsize=4096)
def _by_cover_and_range(shot: StrikeFacts) -> Floats:
    return np.array(
        [
            [of_strike(shot._replace(cover=cover, close_range=close)) for close in (False, True)]
            for cover in Cover
        ]
    )


def of_blow(position: Position, unit: Unit, target: Unit, weapon: Weapon, charging: bool) -> Floats:
    """With most of a group taking part, as is usual."""
    figures = unit.figures[: 1 + len(unit.figures) * 3 // 4]
    blow = Strike(
        "charge" if charging else "fight", unit.id, target.id, weapon, figures, (), from_hiding=unit.hidden
    )
    return of_strike(facts_of_strike(position, blow))
