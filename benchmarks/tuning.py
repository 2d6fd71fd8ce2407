"""Tunes the veteran's weights by self-play, and writes them back to profiles/veteran.toml.

In each bout, every weight is nudged up or down at random for one player and the other way for its rival,
and the two play one seed from both seats. The weights then drift towards the winner's (a method called SPSA).
"""

import argparse
import time
from dataclasses import asdict

import numpy as np
import tomlkit
from joblib import Parallel, delayed

from benchmarks.cases import case, case_names
from skirmish.ai.veteran import player as veteran
from skirmish.ai.veteran.weights import Weights, standard_weights
from skirmish.battle.rules.giving_way import share_lost
from skirmish.dice.streams import Stream, derive
from skirmish.files.folders import shipped

# These make its play read well to a wargamer. Self-play would trade them for a sliver of strength.
_FIXED = (
    "leader",
    "explorer",
    "person",
    "outnumbered",
    "bare_hands",
    "straggling",
    "guarded",
    "alone",
    "outmatched",
    "shy",
    "ward",
    "screen",
    "crowding",
    "inertia",
    "haste",
    "march",
    "errand",
    "dash",
    "flag_race",
)
_SHARES = (
    "closing",
    "wounds",
    "breaking",
    "fade",
    "step",
    "unseen",
    "manned",
    "held",
    "hiding",
    "stand_off",
    "spent",
    "engaged",
    "next_round",
)
_NUDGE = 0.4  # of a weight's logarithm
_FURTHEST = np.log(4)  # from where a run began
_BOUTS = 5  # in a row on one battle, so that its table is prepared once
_STEP = 12  # such rows between updates
_MARGIN = 0.5  # how much the difference in losses counts beside the result, to steady it
_LAST_SEED = 900_000


def weights_from(logs: np.ndarray, names: list[str]) -> Weights:
    values = {
        name: min(value, 0.95) if name in _SHARES else value
        for name, value in zip(names, np.exp(logs).tolist(), strict=True)
    }
    return Weights(**asdict(standard_weights()) | values)


def bouts(logs: np.ndarray, names: list[str], battle_name: str, first: int) -> np.ndarray:
    """The sum of each bout's nudges, times how well the player with them did."""
    drift = np.zeros(len(logs))
    for seed in range(first, first + _BOUTS):
        nudges = np.random.default_rng(seed).choice((-1.0, 1.0), len(logs))
        rivals = [weights_from(logs + sign * _NUDGE * nudges, names) for sign in (1, -1)]
        for seat in (0, 1):
            battle, chance = (
                case(battle_name, seed).begin(seed, history=False),
                Stream(derive(seed, "tuning")),
            )
            while decision := battle.decision:
                battle.apply(
                    veteran.choose(battle.view(decision.side), chance, rivals[decision.side != seat])
                )
            assert battle.result is not None
            won = 0 if battle.result.winner is None else 1 if battle.result.winner == seat else -1
            drift += nudges * (
                won + _MARGIN * (share_lost(battle.state, 1 - seat) - share_lost(battle.state, seat))
            )
    return drift


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--rate", type=float, default=0.004)
    options = parser.parse_args()
    names = [name for name in asdict(standard_weights()) if name not in _FIXED]
    start = logs = np.log([getattr(standard_weights(), name) for name in names])
    battles = [name for name in case_names() if name != "tutorial" and not name.startswith("encounter")] + [
        "mirror"
    ] * 4
    order, seed, trail, ends = (
        np.random.default_rng(options.seed),
        options.seed,
        [],
        time.time() + 60 * options.minutes,
    )
    with Parallel(-1) as parallel:
        while time.time() < ends and seed < _LAST_SEED:
            jobs = [(str(order.choice(battles)), seed + _BOUTS * k) for k in range(_STEP)]
            seed += _BOUTS * _STEP
            drift = sum(parallel(delayed(bouts)(logs, names, *job) for job in jobs))
            logs = np.clip(logs + options.rate * drift, start - _FURTHEST, start + _FURTHEST)
            trail.append(logs)
    tuned, path = (
        weights_from(np.mean(trail[len(trail) // 2 :], axis=0), names),
        shipped("profiles", "veteran.toml"),
    )
    document = tomlkit.parse(path.read_text("utf-8"))
    for name in names:
        print(f"{name}: {document[name]} to {getattr(tuned, name):.2g}")
        document[name] = float(f"{getattr(tuned, name):.2g}")
    path.write_text(tomlkit.dumps(document), "utf-8")
    print(f"{2 * (seed - options.seed)} battles, on seeds {options.seed} to {seed - 1}.")


if __name__ == "__main__":
    main()
