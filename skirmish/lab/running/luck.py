"""How much the dice favoured the first side in one battle.

Each roll adds what it did to that side's expected result, less what it was expected to do. The odds are the
engine's own, so luck averages exactly zero, and subtracting it from a result removes noise but adds no bias.
The expected result is a network's guess, which `calibration/luck.py` fits. A poor one removes less noise.
"""

import json
from functools import cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from skirmish.ai.network import Network, from_each_side
from skirmish.files.folders import shipped
from skirmish.lab.running.luck_features import features
from skirmish.lab.running.roll_log import RollLog
from skirmish.table.kernels import Floats

_T = TypeVar("_T")


class ByMeasure(NamedTuple, Generic[_T]):
    """For each of the two ways in which the lab measures a battle."""

    score: _T
    standing: _T


@cache
def fitted() -> ByMeasure[Network]:
    numbers = json.loads(shipped("profiles", "fitted", "luck.json").read_text("utf-8"))
    return ByMeasure(*(Network.of(numbers[name]) for name in ByMeasure._fields))


def surprises(log: RollLog) -> Floats:
    """For each outcome: 1 if it happened, less its chance."""
    found = -np.array([each[-1] for each in log.outcomes], float)
    found[log.happened] += 1
    return found


def quickly(network: Network, seen: Floats) -> tuple[Floats, Floats]:
    """The log odds and the hidden layer. Their last bits differ between computers, so no player uses it."""
    hidden = np.tanh(seen @ network.hidden + network.bias)
    worths = seen @ network.direct + hidden @ network.out
    return worths[0] - worths[1], hidden


def luck_in(log: RollLog, networks: ByMeasure[Network] | None = None) -> ByMeasure[float]:
    if not log.outcomes:
        return ByMeasure(0.0, 0.0)
    seen, weights = from_each_side(features(log)), surprises(log)
    odds = (quickly(network, seen)[0] for network in networks or fitted())
    return ByMeasure(*(float(weights @ np.tanh(each / 2)) / 2 for each in odds))
