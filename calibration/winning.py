"""Fits the chance of winning to self-play.

A position is fitted to a blend of the result and of the chances later in the same battle (TD(λ)), which is
far less noisy than the result alone.
"""

import json

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from calibration.cases import MIXED, begun, case_names
from calibration.scripted import runs
from calibration.stage import Refit, Run
from skirmish.ai.master.prospects import prospects
from skirmish.ai.master.winning import Model, fitted, score_of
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


def _targets(model: Model, games: list[Game], later: float) -> np.ndarray:
    found = []
    for rows, score in games:
        aims = [score]
        for chance in expit(model.log_odds(rows))[:0:-1]:
            aims.append(later * aims[-1] + (1 - later) * chance)
        found += aims[::-1]
    return np.array(found, np.float32)


def fit(games: list[Game], old: Model) -> Model:
    rows = np.concatenate([rows for rows, _ in games])
    seen = np.concatenate((rows.reshape(len(rows), -1), rows[:, ::-1].reshape(len(rows), -1)))
    start, pull = np.concatenate([part.ravel() for part in old]), _PULL / len(games)

    def model_of(flat: np.ndarray) -> Model:
        parts = np.split(flat, np.cumsum([part.size for part in old[:-1]]))
        return Model(*(part.reshape(like.shape) for part, like in zip(parts, old, strict=True)))

    def loss(flat: np.ndarray, aims: np.ndarray) -> tuple[float, np.ndarray]:
        """And its gradient."""
        model, change = model_of(flat.astype(np.float32)), flat - start
        inner = np.tanh(seen @ model.hidden + model.bias)
        odds = np.subtract(*np.split(seen @ model.direct + inner @ model.out, 2))
        errors = np.concatenate((miss := (expit(odds) - aims) / len(aims), -miss))
        back = errors[:, None] * model.out * (1 - inner**2)
        slope = np.concatenate((errors @ seen, (seen.T @ back).ravel(), back.sum(axis=0), errors @ inner))
        misfit = np.mean(np.logaddexp(0, odds) - aims * odds, dtype=np.float64)
        return float(misfit + pull * change @ change), slope + 2 * pull * change

    flat = start
    for later in _LAMBDAS:
        aims = _targets(model_of(flat), games, later)
        flat = minimize(loss, flat, (aims,), method="L-BFGS-B", jac=True, options={"maxiter": _STEPS}).x
    return model_of(flat.round(3))


def losses(model: Model, games: list[Game]) -> list[float]:
    """The mean squared error in each battle, whose positions are not independent samples."""
    return [float(np.mean((expit(model.log_odds(rows)) - score) ** 2)) for rows, score in games]


def text_of(model: Model) -> str:
    lines = (f'"{name}": {json.dumps(part.tolist())}' for name, part in model._asdict().items())
    return "{\n" + ",\n".join(lines).replace("], [", "],\n[") + "\n}\n"


def refit(run: Run) -> Refit:
    games, trial, old = self_play(run, run.fit_seeds), self_play(run, run.trial_seeds), fitted()
    if (width := games[0][0][0].size) != len(old.direct):
        # `prospects` has changed shape, so the old numbers mean nothing. Start from always saying evens.
        hidden = np.random.default_rng(run.seed).normal(0, 0.1, (width, len(old.out)))
        old = Model(np.zeros(width), hidden, np.zeros(len(old.out)), np.zeros(len(old.out)))
    new = fit(games, old)
    return Refit(text_of(new), losses(old, trial), losses(new, trial))
