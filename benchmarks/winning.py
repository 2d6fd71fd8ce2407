"""Sets the chance of winning against the results of battles that it was not fitted to."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.special import expit

from calibration.stage import Run, Size
from calibration.winning import Game, self_play
from skirmish.ai.master.winning import Model, fitted

_FRESH = 1_000_000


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
    parser.add_argument("--games", type=int, default=1000)
    seeds = range(_FRESH, _FRESH + parser.parse_args().games)
    with TemporaryDirectory() as folder:
        check(fitted(), self_play(Run(Size(0, 0), 0, Path(folder)), seeds))


if __name__ == "__main__":
    main()
