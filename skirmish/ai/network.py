"""A small network that turns features of both sides into the log odds that the first side wins."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from skirmish.arithmetic import tanh
from skirmish.table.kernels import Floats


class Network(NamedTuple):
    """It reads both sides' features from each side. The difference of the two readings is the log odds."""

    direct: Floats
    hidden: Floats
    bias: Floats
    out: Floats

    @classmethod
    def of(cls, numbers: Mapping[str, Any]) -> "Network":
        return cls(*(np.array(numbers[name]) for name in cls._fields))

    def log_odds(self, both: Floats) -> Floats:
        """`both` is by position, side and feature. The result is the same to the last bit on any computer."""
        seen = from_each_side(both)
        # With no matrix product, whose sums go in another order on each kind of processor.
        hidden = np.vectorize(tanh, [float])((seen[..., None] * self.hidden).sum(axis=-2) + self.bias)
        worths: Floats = (seen * self.direct).sum(axis=-1) + (hidden * self.out).sum(axis=-1)
        return np.asarray(worths[0] - worths[1])


def from_each_side(both: Floats) -> Floats:
    """By reading side, position and feature, with the reader's own features first."""
    return np.stack((both.reshape(len(both), -1), both[:, ::-1].reshape(len(both), -1)))
