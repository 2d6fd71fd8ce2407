"""Fits the chance of winning to self-play.

A position is fitted to a blend of the result and of the chances later in the same battle (TD(λ)), which is
far less noisy than the result alone.
"""

from functools import partial

import numpy as np
from scipy.special import expit

from calibration.cases import MIXED, begun, case_names
from calibration.network import for_width, improved, text_of
from calibration.scripted import runs
from calibration.stage import Refit, Run
from skirmish.ai.master.prospects import prospects
from skirmish.ai.master.winning import fitted, score_of
from skirmish.ai.network import Network
from skirmish.ai.veteran.player import choose as veteran
from skirmish.dice.streams import Stream
from skirmish.runner import rare_garbage_collection

FILE = "winning.json"
Game = tuple[np.ndarray, float]  # the prospects before each activation, and the first side's score
_IN_A_ROW = 5  # battles on one table
_RUNS_EVERY = 3  # battles, a column runs for it as people do, where the veteran would stand
_LAMBDAS = (1.0, 0.9, 0.85, 0.85)  # in each pass
_STEPS = 120  # of the solver, in each pass
_PULL = 1.0  # towards the old numbers: the penalty on their squared change, against one battle's loss


def played(name: str, seeds: range) -> list[tuple[list[object], float]]:
    games = []
    with rare_garbage_collection():
        for seed in seeds:
            battle, stream, rows = begun(name, seed), Stream(seed), []
            choose = runs if seed % _RUNS_EVERY == 0 else veteran
            while decision := battle.decision:
                if decision.kind in ("first", "activate"):
                    to_act = decision.side if decision.kind == "activate" else None
                    rows.append(prospects(battle.state, to_act))
                battle.apply(choose(battle.view(decision.side), stream))
            assert battle.result is not None
            if rows:
                games.append((np.array(rows, float).round(3).tolist(), score_of(battle.result.winner, 0)))
    return games


def self_play(run: Run, seeds: range) -> list[Game]:
    names = [name for name in case_names() if name != "tutorial"] + [MIXED] * 4 + ["mirror"] * 5
    starts = range(0, len(seeds), _IN_A_ROW)
    tasks = [(names[row % len(names)], seeds[k : k + _IN_A_ROW]) for row, k in enumerate(starts)]
    return [(np.array(rows, np.float32), score) for row in run.results(played, tasks) for rows, score in row]


def _targets(network: Network, games: list[Game], later: float) -> np.ndarray:
    found = []
    for rows, score in games:
        aims = [score]
        for chance in expit(network.log_odds(rows))[:0:-1]:
            aims.append(later * aims[-1] + (1 - later) * chance)
        found += aims[::-1]
    return np.array(found, np.float32)


def _log_loss(aims: np.ndarray, odds: np.ndarray) -> tuple[float, np.ndarray]:
    misfit = np.mean(np.logaddexp(0, odds) - aims * odds, dtype=np.float64)
    return float(misfit), (expit(odds) - aims) / len(aims)


def fit(games: list[Game], old: Network) -> Network:
    rows, new = np.concatenate([rows for rows, _ in games]), old
    for later in _LAMBDAS:
        loss = partial(_log_loss, _targets(new, games, later))
        new = improved(new, old, rows, loss, _PULL / len(games), _STEPS)
    return new


def losses(network: Network, games: list[Game]) -> list[float]:
    """The mean squared error in each battle, whose positions are not independent samples."""
    return [float(np.mean((expit(network.log_odds(rows)) - score) ** 2)) for rows, score in games]


def refit(run: Run) -> Refit:
    games, trial = self_play(run, run.fit_seeds), self_play(run, run.trial_seeds)
    new = fit(games, old := for_width(fitted(), games[0][0][0].size, run.seed))
    return Refit(text_of(new) + "\n", losses(old, trial), losses(new, trial))
