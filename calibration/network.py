"""Fits a `Network` to any loss of its log odds, and writes it as JSON."""

import json
from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize

from skirmish.ai.network import Network, from_each_side
from skirmish.lab.running.luck import quickly

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]  # of the log odds, with its gradient


def for_width(old: Network, width: int, seed: int) -> Network:
    """If the features have changed, the old numbers mean nothing. Then it starts from always saying evens."""
    if width == len(old.direct):
        return old
    hidden = np.random.default_rng(seed).normal(0, 0.1, (width, len(old.out)))
    return Network(np.zeros(width), hidden, np.zeros(len(old.out)), np.zeros(len(old.out)))


def improved(start: Network, old: Network, rows: np.ndarray, loss: Loss, pull: float, steps: int) -> Network:
    """`pull` is the penalty on the squared change from the `old` numbers."""
    seen = from_each_side(rows.astype(np.float32))
    first, anchor = (np.concatenate([part.ravel() for part in each]) for each in (start, old))
    listed = seen.reshape(-1, seen.shape[-1])

    def network_of(flat: np.ndarray) -> Network:
        parts = np.split(flat, np.cumsum([part.size for part in old[:-1]]))
        return Network(*(part.reshape(like.shape) for part, like in zip(parts, old, strict=True)))

    def with_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        network, change = network_of(flat.astype(np.float32)), flat - anchor
        odds, hidden = quickly(network, seen)
        misfit, slopes = loss(odds)
        errors, hidden = np.concatenate((slopes, -slopes), dtype=np.float32), np.concatenate(hidden)
        back = errors[:, None] * network.out * (1 - hidden**2)
        parts = (errors @ listed, (listed.T @ back).ravel(), back.sum(axis=0), errors @ hidden)
        return float(misfit + pull * change @ change), np.concatenate(parts) + 2 * pull * change

    found = minimize(with_gradient, first, method="L-BFGS-B", jac=True, options={"maxiter": steps})
    return network_of(found.x.round(3))


def text_of(network: Network) -> str:
    lines = (f'"{name}": {json.dumps(part.tolist())}' for name, part in network._asdict().items())
    return "{\n" + ",\n".join(lines).replace("], [", "],\n[") + "\n}"
