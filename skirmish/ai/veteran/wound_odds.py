"""The engine's exact odds of wounding, for a target of any strength."""

from functools import lru_cache

import numpy as np

from skirmish.battle.facts import StrikeFacts
from skirmish.battle.forecast import after_diving, wound_odds
from skirmish.battle.rules.pools import wound_limit
from skirmish.table.kernels import Floats
from skirmish.table.table import Cover

# A target is taken to be unhurt, and a group to be this large, so that one sum serves at any strength.
CROWD = 30


def _of_strike(strike: StrikeFacts, dives: bool = False) -> Floats:
    return wound_odds(after_diving(strike, dives), wound_limit(strike, strike.target.profile.vit, CROWD))


of_strike = lru_cache(maxsize=8192)(_of_strike)


@lru_cache(maxsize=4096)
def of_shots(shot: StrikeFacts) -> Floats:
    """By the target's cover, then by range (long, close), then by wounds."""
    return np.array(
        [
            [_of_strike(shot._replace(cover=cover, close_range=close)) for close in (False, True)]
            for cover in Cover
        ]
    )
