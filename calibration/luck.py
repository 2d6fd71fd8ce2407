"""Fits the networks that judge luck, so that a result less its luck varies as little as possible."""

from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from scipy.special import expit

from calibration.cases import offers
from calibration.network import Loss, for_width, improved, text_of
from calibration.stage import Refit, Run
from skirmish.ai.network import Network
from skirmish.ai.players import play_out
from skirmish.lab.experiments.random_forces import filled, rival_budget
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.luck import ByMeasure, fitted, luck_in, surprises
from skirmish.lab.running.luck_features import features
from skirmish.lab.running.roll_log import RollKeeper, RollLog
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.running.worker_task import battle_for, measured
from skirmish.rules.files import standard_rules
from skirmish.runner import rare_garbage_collection

FILE = "luck.json"
Game = tuple[RollLog, ByMeasure[float]]  # with the first side's results
_IN_A_ROW = 10  # battles on one table
_BUDGETS = (110, 420, 150)  # the least, the most and the likeliest
_MOST_PROFILES = 4  # in a force. An audit's have one or two, and a duel's more
_STEPS = 110  # of the solver
_PULL = 1.5  # towards the old numbers: the penalty on their squared change, against one battle's loss


def _force(budget: float, chance: Random) -> Force:
    groups = [offer for offer in offers() if offer.profile.kind != "character"]
    chosen = [chance.choice(groups), *chance.sample(offers(), chance.randrange(_MOST_PROFILES))]
    return filled([], lambda: chance.choice(chosen), budget, chance, standard_rules())


def played(seeds: range) -> list[Game]:
    games, table = [], seeds.start // _IN_A_ROW % TABLES
    with rare_garbage_collection():
        for seed in seeds:
            first = _force((chance := Random(seed)).triangular(*_BUDGETS), chance)
            pair = BattlePair(table, seed, (first, _force(rival_budget(first, chance), chance)))
            keeper = RollKeeper((battle := battle_for(pair, 0, standard_rules())).state, table)
            play_out(battle, ("veteran", "veteran"))
            games.append((keeper.log, measured(battle.state, 0)))
    return games


def _games(run: Run, seeds: range) -> list[Game]:
    tasks: list[tuple[Any, ...]] = [(seeds[k : k + _IN_A_ROW],) for k in range(0, len(seeds), _IN_A_ROW)]
    games = ((RollLog(*log), ByMeasure(*got)) for row in run.results(played, tasks) for log, got in row)
    return [game for game in games if game[0].outcomes]


def _noise(logs: list[RollLog], results: list[float]) -> Loss:
    """After each roll, the result should be what is then expected plus the luck of the later rolls."""
    weights, counts = np.concatenate([surprises(log) for log in logs]), [len(log.happened) for log in logs]
    starts = np.cumsum([0, *(len(log.outcomes) for log in logs[:-1])])
    happened = np.concatenate(
        [start + np.array(log.happened) for start, log in zip(starts, logs, strict=True)]
    )
    ends = np.cumsum(counts)
    rolls = np.concatenate(
        [
            [end - len(log.happened) + it[0] for it in log.outcomes]
            for end, log in zip(ends, logs, strict=True)
        ]
    )
    first, last, aims = (np.repeat(each, counts) for each in (ends - counts, ends - 1, results))

    def loss(odds: np.ndarray) -> tuple[float, np.ndarray]:
        expected = expit(odds.astype(float))
        luck = np.bincount(rolls, weights * expected).cumsum()
        misses = expected[happened] + luck[last] - luck - aims
        earlier = misses.cumsum() - misses
        slopes = weights * (earlier - earlier[first])[rolls]
        slopes[happened] += misses
        return float(np.mean(misses**2)), 2 * slopes * expected * (1 - expected) / len(aims)

    return loss


def losses(networks: ByMeasure[Network], games: list[Game]) -> list[float]:
    """The squared distance from even of each battle's results, less their luck."""
    return [
        fmean(
            (result - luck - 0.5) ** 2 for result, luck in zip(results, luck_in(log, networks), strict=True)
        )
        for log, results in games
    ]


def refit(run: Run) -> Refit:
    games, trial = _games(run, run.fit_seeds), _games(run, run.trial_seeds)
    logs, pull = [log for log, _ in games], _PULL / len(games)
    rows = np.concatenate([features(log) for log in logs], dtype=np.float32)
    old = ByMeasure(*(for_width(network, rows[0].size, run.seed) for network in fitted()))
    noises = (_noise(logs, [*results]) for results in zip(*(results for _, results in games), strict=True))
    new = ByMeasure(
        *(improved(it, it, rows, loss, pull, _STEPS) for it, loss in zip(old, noises, strict=True))
    )
    parts = (f'"{name}": {text_of(network)}' for name, network in new._asdict().items())
    return Refit("{\n" + ",\n".join(parts) + "\n}\n", losses(old, trial), losses(new, trial))
