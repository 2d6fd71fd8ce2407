"""Fits the chance of winning to self-play, and checks its calibration on fresh battles.

A position is fitted to a blend of the result and of the chances later in the same battle (a method called
TD(λ)), which is far steadier than the result alone.
"""

import argparse
import json
import pickle
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.cases import MIXED, begun, case_names
from skirmish.ai.master.prospects import prospects
from skirmish.ai.master.winning import Model, fitted, score_of
from skirmish.ai.players import Player
from skirmish.files.folders import shipped
from skirmish.runner import sweeping_seldom

Game = tuple[np.ndarray, float]  # the prospects before each activation, and the first side's score
_BATTLES = [name for name in case_names() if name != "tutorial"] + [MIXED] * 4 + ["mirror"] * 5
_BATCH = 10
_HIDDEN = 20
_LATER = (1.0, 0.9, 0.85, 0.85)  # λ, in each pass
_DECAY = 4e-5


def played(name: str, seeds: range) -> list[Game]:
    games = []
    with sweeping_seldom():
        for seed in seeds:
            battle, player, rows = begun(name, seed), Player.seated("veteran", seed, 0), []
            while decision := battle.decision:
                if decision.kind in ("first", "activate"):
                    rows.append(
                        prospects(battle.state, decision.side if decision.kind == "activate" else None)
                    )
                battle.apply(player.choose(battle.view(decision.side)))
            assert battle.result is not None
            games += [(np.array(rows, np.float32), score_of(battle.result.winner, 0))] if rows else []
    return games


def self_play(first: int, games: int) -> list[Game]:
    starts = range(first, first + games, _BATCH)
    jobs = (delayed(played)(_BATTLES[k % len(_BATTLES)], range(s, s + _BATCH)) for k, s in enumerate(starts))
    return [game for batch in Parallel(-1)(jobs) for game in batch]


def targets(model: Model, games: list[Game], later: float) -> np.ndarray:
    found = []
    for rows, score in games:
        chances, aims = expit(model.log_odds(rows)), [score]
        for chance in chances[:0:-1]:
            aims.append(later * aims[-1] + (1 - later) * chance)
        found += aims[::-1]
    return np.array(found, np.float32)


def fit(games: list[Game]) -> Model:
    rows = np.concatenate([rows for rows, _ in games])
    seen = np.concatenate((rows.reshape(len(rows), -1), rows[:, ::-1].reshape(len(rows), -1)))
    width = seen.shape[1]

    def model_of(flat: np.ndarray) -> Model:
        direct, hidden, bias, out = np.split(flat, np.cumsum((width, width * _HIDDEN, _HIDDEN)))
        return Model(direct, hidden.reshape(width, _HIDDEN), bias, out)

    def loss(flat: np.ndarray, aims: np.ndarray) -> tuple[float, np.ndarray]:
        model = model_of(flat.astype(np.float32))
        inner = np.tanh(seen @ model.hidden + model.bias)
        odds = np.subtract(*np.split(seen @ model.direct + inner @ model.out, 2))
        errors = np.concatenate((miss := (expit(odds) - aims) / len(aims), -miss))
        back = errors[:, None] * model.out * (1 - inner**2)
        slope = np.concatenate((errors @ seen, (seen.T @ back).ravel(), back.sum(axis=0), errors @ inner))
        misfit = np.mean(np.logaddexp(0, odds) - aims * odds, dtype=np.float64)
        return misfit + _DECAY * flat @ flat, slope + 2 * _DECAY * flat

    flat = np.random.default_rng(0).normal(0, 0.1, width * (1 + _HIDDEN) + 2 * _HIDDEN)
    for number, later in enumerate(_LATER):
        aims, steps = targets(model_of(flat), games, later), 120 if number else 40
        flat = minimize(loss, flat, (aims,), "L-BFGS-B", True, options={"maxiter": steps}).x
    return model_of(flat)


def check(model: Model, games: list[Game]) -> None:
    """Each position counts from both sides, so only chances of a half or more are listed."""
    chances = np.concatenate([expit(model.log_odds(rows)) for rows, _ in games])
    scores = np.concatenate([np.full(len(rows), score) for rows, score in games])
    battles = np.concatenate([np.full(len(rows), number) for number, (rows, _) in enumerate(games)])
    scores, chances = np.where(chances < 0.5, 1 - scores, scores), np.maximum(chances, 1 - chances)
    print("| It said | On average | The side scored | Battles |\n|---|---|---|---|")
    for tenth in range(5, 10):
        among = np.minimum((chances * 10).astype(int), 9) == tenth
        cells = f"{chances[among].mean():.0%} | {scores[among].mean():.0%} | {len(set(battles[among]))}"
        print(f"| {tenth}0% to {tenth + 1}0% | {cells} |")
    squares = [np.mean((guess - scores) ** 2) for guess in (chances, 0.5)]
    print(f"\n{len(games)} battles, {len(scores)} positions.")
    print(f"Mean squared error: {squares[0]:.3f}, and {squares[1]:.3f} for always saying evens.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("fit", "check"))
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--keep", type=Path, help="a file in which the battles are kept, to be used again")
    options = parser.parse_args()
    if options.keep and options.keep.exists():
        games = pickle.loads(options.keep.read_bytes())
    else:
        games = self_play(100_000 if options.what == "fit" else 1_000_000, options.games)
    if options.keep:
        options.keep.write_bytes(pickle.dumps(games))
    if options.what == "check":
        check(fitted(), games)
        return
    numbers = {name: np.round(part, 3).tolist() for name, part in fit(games)._asdict().items()}
    lines = (f'"{name}": {json.dumps(part)}'.replace("], [", "],\n[") for name, part in numbers.items())
    shipped("profiles", "winning.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
