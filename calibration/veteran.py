"""Tunes the veteran's weights by self-play, with simultaneous perturbation (SPSA).

In each pair of battles, every weight is nudged up or down at random for one player and the other way for its
rival. The weights then drift towards the winner's.
"""

import tomllib
from dataclasses import replace

import numpy as np

from calibration.cases import case, case_names
from calibration.rewriting import fitted_text, with_values
from calibration.stage import Refit, Run
from skirmish.ai.veteran import player
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.rules.giving_way import share_lost
from skirmish.dice.streams import Stream, derive
from skirmish.runner import rare_garbage_collection

FILE = "veteran.toml"
Values = dict[str, float]
_SHARES = (
    *("closing", "wounds", "breaking", "fade", "step", "unseen", "manned"),
    *("held", "hiding", "stand_off", "spent", "engaged", "next_round"),
)
_LARGEST_SHARE = 0.95
_NUDGE, _RATE, _FURTHEST = 0.4, 0.004, np.log(4)  # all in a weight's logarithm
_IN_A_ROW = 5  # pairs on one table, so that it is prepared once
_ROWS_IN_A_STEP = 12
_MARGIN = 0.5  # how much the difference in losses counts beside the result, which reduces the noise


def advantages(name: str, rivals: list[tuple[int, Values, Values]]) -> list[float]:
    """For each seed and two sets of weights, the first set's lead, summed over both seats."""
    found = []
    with rare_garbage_collection():
        for seed, *values in rivals:
            weights, lead = [replace(standard_weights(), **each) for each in values], 0.0
            for seat in (0, 1):
                battle, chance = case(name, seed).begin(seed, history=False), Stream(derive(seed, "tuning"))
                while decision := battle.decision:
                    side = decision.side
                    battle.apply(player.choose(battle.view(side), chance, weights[side != seat]))
                assert battle.result is not None
                lead += 0 if battle.result.winner is None else 1 if battle.result.winner == seat else -1
                lead += _MARGIN * (share_lost(battle.state, 1 - seat) - share_lost(battle.state, seat))
            found.append(lead)
    return found


def _rows(seeds: range) -> list[tuple[str, range]]:
    """A seed gives two battles, so half of the seeds are used."""
    names = [name for name in case_names() if name != "tutorial" and not name.startswith("encounter")]
    names, pairs = names + ["mirror"] * 4, seeds[: (len(seeds) + 1) // 2]
    starts = range(0, len(pairs), _IN_A_ROW)
    return [(names[row % len(names)], pairs[k : k + _IN_A_ROW]) for row, k in enumerate(starts)]


def _tuned(run: Run, old: Values) -> Values:
    def values(logs: np.ndarray, digits: int = 4) -> Values:
        return {
            name: float(f"{min(value, _LARGEST_SHARE) if name in _SHARES else value:.{digits}g}")
            for name, value in zip(old, np.exp(logs), strict=True)
        }

    start = logs = np.log(list(old.values()))
    rows, trail = _rows(run.fit_seeds), []
    for first in range(0, len(rows), _ROWS_IN_A_STEP):
        step = rows[first : first + _ROWS_IN_A_STEP]
        signs = {s: np.random.default_rng(s).choice((-1, 1), len(old)) for _, seeds in step for s in seeds}
        tasks = [
            (name, [(s, values(logs + _NUDGE * signs[s]), values(logs - _NUDGE * signs[s])) for s in seeds])
            for name, seeds in step
        ]
        drift = np.concatenate(run.results(advantages, tasks)) @ np.array(list(signs.values()))
        trail.append(logs := np.clip(logs + _RATE * drift, start - _FURTHEST, start + _FURTHEST))
    return values(np.mean(trail[len(trail) // 2 :], axis=0), digits=2)


def refit(run: Run) -> Refit:
    """The new weights play the old. The loss is the rival's share of a pair, which is a half if even."""
    old = tomllib.loads(text := fitted_text(FILE))
    new = _tuned(run, old)
    tasks = [(name, [(seed, new, old) for seed in seeds]) for name, seeds in _rows(run.trial_seeds)]
    leads = np.concatenate(run.results(advantages, tasks)) / (4 * (1 + _MARGIN))
    return Refit(with_values(text, new), (0.5 + leads).tolist(), (0.5 - leads).tolist())
