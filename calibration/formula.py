"""Refits the price formula as `lab formula` does, within the bounds that army/formula/terms.py sets."""

import math
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from scipy.optimize import minimize_scalar

from calibration.rewriting import fitted_text, with_values
from calibration.stage import Refit, Run
from skirmish.army.formula import worth_of
from skirmish.lab.experiments.formula import refitted_rules
from skirmish.lab.experiments.made_up_forces import ForceDealer
from skirmish.lab.experiments.random_forces import seeded_pair
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.battle_runner import BattleRunner, Progress, Settings
from skirmish.rules.files import standard_rules
from skirmish.rules.ruleset import Rules

FILE = "formula.toml"


def losses(rules: Rules, pairs: Sequence[BattlePair], scores: Sequence[float]) -> list[float]:
    """The log loss of predicting each score from the ratio of the two forces' prices, at the best slope."""

    def price(force: Force) -> float:
        return math.fsum(worth_of(unit.profile, unit.figures, rules).total for unit in force)

    ratios = np.log([price(pair.forces[0]) / price(pair.forces[1]) for pair in pairs])

    def at(slope: float) -> np.ndarray:
        return np.asarray(np.logaddexp(0, slope * ratios) - np.array(scores) * slope * ratios)

    return list(at(minimize_scalar(lambda slope: float(at(slope).sum()), bounds=(0.1, 20)).x).tolist())


def refit(run: Run) -> Refit:
    old = standard_rules()
    with closing(BattleRunner(Settings(old, seed=run.seed, jobs=run.jobs), run.folder, Progress())) as runner:
        new, dealer = refitted_rules(runner, math.ceil(run.size.fit / 2)), ForceDealer(old)
        pairs = [
            seeded_pair(run.seed, "trial", k, dealer.any_pair) for k in range(math.ceil(run.size.trial / 2))
        ]
        scores = [result.standing for _, result in runner.fight(pairs)]
    text = with_values(fitted_text(FILE), new.formula, "formula")
    return Refit(text, losses(old, pairs, scores), losses(new, pairs, scores))
