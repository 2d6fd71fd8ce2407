"""Tunes the veteran's weights against itself and the league, with simultaneous perturbation (SPSA).

In each pair of battles, every weight is nudged up or down at random for one player and the other way for its
rival. The two play each other, or each plays one of the league. The weights then drift towards the better.
"""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from calibration import league
from calibration.cases import case, case_names
from calibration.rewriting import fitted_text, with_values
from calibration.scripted import Script, play
from calibration.stage import Refit, Run
from skirmish.ai.veteran import player
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.rules.giving_way import share_lost
from skirmish.runner import rare_garbage_collection

FILE = "veteran.toml"
Values = dict[str, float]
Results = Callable[[Callable[..., Any], list[tuple[Any, ...]]], list[Any]]
_OPPONENTS = [each for lazy in league.TUNED_ON for each in ("", lazy)]
_SHARES = (
    *("closing", "wounds", "breaking", "fade", "step", "unseen", "manned"),
    *("held", "hiding", "stand_off", "spent", "engaged", "next_round"),
)
_LARGEST_SHARE = 0.95
_NUDGE, _RATE, _FURTHEST = 0.4, 0.004, np.log(4)  # all in a weight's logarithm
_IN_A_ROW = 5  # pairs on one table, so that it is prepared once
_ROWS_IN_A_STEP = 12
_MARGIN = 0.5  # how much the difference in losses counts beside the result, which reduces the noise


def advantages(name: str, rivals: list[tuple[int, Values, Values]], opponent: str = "") -> list[float]:
    """For each seed and two sets of weights, the first set's lead over two battles.

    They meet from both seats, or else each meets the league's `opponent` from the same seat.
    """
    found = []
    with rare_garbage_collection():
        for seed, *values in rivals:
            one, other = (
                partial(player.choose, weights=replace(standard_weights(), **each)) for each in values
            )
            if lazy := league.PLAYERS.get(opponent):
                found.append(
                    _lead(name, seed, seed % 2, one, lazy) - _lead(name, seed, seed % 2, other, lazy)
                )
            else:
                found.append(_lead(name, seed, 0, one, other) + _lead(name, seed, 1, one, other))
    return found


def _lead(name: str, seed: int, seat: int, script: Script, rival: Script) -> float:
    play(battle := case(name, seed).begin(seed, history=False), script, seat, rival=rival)
    assert battle.result is not None
    lead = 0 if battle.result.winner is None else 1 if battle.result.winner == seat else -1
    return lead + _MARGIN * (share_lost(battle.state, 1 - seat) - share_lost(battle.state, seat))


def _rows(seeds: range, opponents: Sequence[str]) -> list[tuple[str, range, str]]:
    """Each has a battle, seeds and an opponent. A seed gives two battles, so half of the seeds are used."""
    names = [name for name in case_names() if name != "tutorial" and not name.startswith("encounter")]
    names, pairs = names + ["mirror"] * 4, seeds[: (len(seeds) + 1) // 2]
    starts = enumerate(range(0, len(pairs), _IN_A_ROW))
    return [
        (names[row % len(names)], pairs[k : k + _IN_A_ROW], opponents[row % len(opponents)])
        for row, k in starts
    ]


def searched(results: Results, seeds: range, old: Values, opponents: Sequence[str] = ("",)) -> Values:
    """The weights that a search from `old` ends at. An opponent of "" is the veteran itself."""

    def values(logs: np.ndarray, digits: int = 4) -> Values:
        return {
            name: float(f"{min(value, _LARGEST_SHARE) if name in _SHARES else value:.{digits}g}")
            for name, value in zip(old, np.exp(logs), strict=True)
        }

    start = logs = np.log(list(old.values()))
    rows, trail = _rows(seeds, opponents), []
    for first in range(0, len(rows), _ROWS_IN_A_STEP):
        step = rows[first : first + _ROWS_IN_A_STEP]
        signs = {s: np.random.default_rng(s).choice((-1, 1), len(old)) for _, row, _ in step for s in row}
        tasks = [
            (
                name,
                [(s, values(logs + _NUDGE * signs[s]), values(logs - _NUDGE * signs[s])) for s in row],
                lazy,
            )
            for name, row, lazy in step
        ]
        drift = np.concatenate(results(advantages, tasks)) @ np.array(list(signs.values()))
        trail.append(logs := np.clip(logs + _RATE * drift, start - _FURTHEST, start + _FURTHEST))
    return values(np.mean(trail[len(trail) // 2 :], axis=0), digits=2)


def refit(run: Run) -> Refit:
    """The new weights are set against the old. The loss is the rival's share of a pair: a half if even."""
    old = tomllib.loads(text := fitted_text(FILE))
    new = searched(run.results, run.fit_seeds, old, _OPPONENTS)
    rows = _rows(run.trial_seeds, _OPPONENTS)
    tasks = [(name, [(seed, new, old) for seed in seeds], lazy) for name, seeds, lazy in rows]
    leads = np.concatenate(run.results(advantages, tasks)) / (4 * (1 + _MARGIN))
    return Refit(with_values(text, new), (0.5 + leads).tolist(), (0.5 - leads).tolist())
