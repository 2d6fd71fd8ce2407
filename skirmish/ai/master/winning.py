"""The chance of winning, with a draw as half. `calibration/winning.py` fits it to self-play."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from skirmish.ai.master.prospects import prospects
from skirmish.arithmetic import tanh
from skirmish.battle.engine.position import Position
from skirmish.files.folders import shipped
from skirmish.table.kernels import Floats


class Model(NamedTuple):
    """A small network that reads both sides' prospects from each side. Their difference is the log odds."""

    direct: Floats
    hidden: Floats
    bias: Floats
    out: Floats

    def log_odds(self, both: Floats) -> Floats:
        """The log odds that the first side wins, from both sides' prospects in each of many positions."""
        seen = np.stack((both.reshape(len(both), -1), both[:, ::-1].reshape(len(both), -1)))
        # With no matrix product, whose sums go in another order on each kind of processor.
        hidden = np.vectorize(tanh, [float])((seen[..., None] * self.hidden).sum(axis=-2) + self.bias)
        worths: Floats = (seen * self.direct).sum(axis=-1) + (hidden * self.out).sum(axis=-1)
        return np.asarray(worths[0] - worths[1])


@cache
def fitted() -> Model:
    numbers = json.loads(shipped("profiles", "fitted", "winning.json").read_text("utf-8"))
    return Model(*(np.array(numbers[name]) for name in Model._fields))


def chance_of_winning(position: Position, side: int, to_act: int | None) -> float:
    """For a position that keeps no secret: a battle that is over, or one that has been imagined."""
    odds = float(fitted().log_odds(prospects(position, to_act)[None])[0])
    return (1 + tanh((-odds if side else odds) / 2)) / 2


def score_of(winner: int | None, side: int) -> float:
    return 0.5 if winner is None else float(winner == side)
