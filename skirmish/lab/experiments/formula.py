"""Fits the price formula to the battles of made-up profiles, and then tries it on some that it never saw."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from statistics import median
from typing import Any

import numpy as np

from skirmish.army.formula import worth_of
from skirmish.army.formula.amounts import amounts_of
from skirmish.army.formula.terms import BASES, TERMS
from skirmish.army.points import fitted_price, refit_notice, usual_figures
from skirmish.army.profiles import Profile
from skirmish.dice.streams import derive
from skirmish.lab.experiments.made_up_forces import ForceDealer
from skirmish.lab.experiments.random_forces import seeded_pair, stages
from skirmish.lab.inputs.listing import opposing_lists, priced
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.formula_fit import Example, fit_formula
from skirmish.lab.statistics.observations import Observations
from skirmish.reports.roster import gear_words
from skirmish.rules.files import standard_rules
from skirmish.rules.fitted import stamp
from skirmish.rules.ruleset import Rules

USUAL_GAMES, USUAL_MINUTES = 14_000, 29.0
_FITTING_SHARE = 0.45  # of the battles. The rest try it
_SPREAD = 0.1  # prior standard deviation of each weight about the shipped one
_TRUSTED_FROM = 1500  # pairs. With fewer the prior is tighter, so that a short run changes little
_PAIRS_EACH = 3 * TABLES  # for an unseen profile, if there are enough to try `_FEWEST_UNSEEN` so
_FEWEST_UNSEEN, _MOST_UNSEEN, _FEWEST_PAIRS = 6, 200, 4


def formula(runner: BattleRunner, before: Rules) -> dict[str, Any]:
    """It starts from the formula in the runner's rules. `before` has the one that it would replace."""
    planned = runner.plan(USUAL_GAMES)
    with runner.for_a_share(_FITTING_SHARE):
        rules = refitted_rules(runner, _FITTING_SHARE * planned)
    fitted_on = runner.progress.games
    unseen = errors_on_unseen(runner, rules, before)
    now, was = (_summary([row[key] for row in unseen]) for key in ("error", "error_before"))
    return {
        "formula": rules.formula,
        "fitted_to": stamp(rules),
        "better": (now["median_error"] or 0) < (was["median_error"] or 0),  # never, if it was not tried
        "fitted_on": fitted_on,
        "examples": [
            {"name": profile.name, "was": fitted_price(profile, before), "now": fitted_price(profile, rules)}
            for army in opposing_lists(rules).values()
            for profile in army[:3]
        ],
        **now,
        "before": was | {"refit": refit_notice(before) or None},
        "noise": round(median(row["noise"] for row in unseen), 4) if unseen else None,
        "unseen": sorted(unseen, key=lambda row: row["error"]),
    }


def refitted(rules: Rules, found: Mapping[str, Any]) -> Rules:
    return rules.model_copy(update={key: found[key] for key in ("formula", "fitted_to")})


def _summary(errors: list[float]) -> dict[str, float | None]:
    return {
        name: round(float(np.quantile(np.abs(errors), share)), 4) if errors else None
        for name, share in (("median_error", 0.5), ("nine_in_ten", 0.9))
    }


def _with(rules: Rules, numbers: Mapping[str, float]) -> Rules:
    paying = rules.points.model_copy(update={"pay": "fitted"})
    return rules.model_copy(update={"formula": dict(numbers), "points": paying})


def on_our_scale(numbers: Mapping[str, float], rules: Rules) -> dict[str, float]:
    """Rescales a formula, so that the standard forces' profiles cost in sum what they do now."""
    profiles = [(p, usual_figures(p, rules)) for army in opposing_lists(rules).values() for p in army]
    shipped, fitted = (
        sum(worth_of(p, figures, _with(rules, formula)).total for p, figures in profiles)
        for formula in (standard_rules().formula, numbers)
    )
    scale = shipped / fitted
    return {
        name: float(f"{min(term.most, max(term.least, numbers[name] * scale ** (name in BASES))):.4g}")
        for name, term in TERMS.items()
    }


def refitted_rules(runner: BattleRunner, most: float) -> Rules:
    """Each stage buys its forces by the formula so far, which keeps the battles close."""
    first, fought = runner.rules.formula, list[Example]()
    rules = _with(runner.rules, first)
    for stage in stages(runner, most):
        dealer = ForceDealer(rules)
        pairs = [seeded_pair(runner.seed, "formula", number, dealer.any_pair) for number in stage]
        for index, result in runner.fight(pairs):
            one, other = ([amounts_of(u.profile, u.figures, rules) for u in f] for f in pairs[index].forces)
            fought.append((one, other, result.standing))
        spread = _SPREAD * min(1.0, max(1, len(fought)) / _TRUSTED_FROM) ** 0.5
        rules = _with(rules, on_our_scale(fit_formula(fought, first, spread), runner.rules))
    return rules


def errors_on_unseen(runner: BattleRunner, rules: Rules, before: Rules) -> list[dict[str, Any]]:
    """Each unseen profile meets the shipped armies, and what it trades evenly at is set against its price."""
    left, seed, dealer = runner.pairs_left, runner.seed, ForceDealer(rules)
    wanted = int(min(_MOST_UNSEEN, max(_FEWEST_UNSEEN, left / _PAIRS_EACH)))
    profiles = [
        replace(dealer.affordable(Random(derive(seed, "unseen", k))), name=f"Unseen {k + 1}")
        for k in range(wanted)
    ]
    columns = {profile.name: column for column, profile in enumerate(profiles)}
    observations = Observations(wanted + 1, lambda u: [(columns.get(u.profile.name, wanted), u.points)])
    for numbers in _rounds(wanted, (runner.progress.planned - runner.progress.games) / 2):
        if runner.stopped:
            break
        deals = (partial(dealer.pair, [profiles[n % wanted]]) for n in numbers)
        pairs = [
            seeded_pair(seed, "unseen", n, deal)._replace(table=(n // wanted + n % wanted) % TABLES)
            for n, deal in zip(numbers, deals, strict=True)
        ]
        observations.gather(runner, numbers, pairs)
    ones = np.ones(wanted + 1)
    found = observations.fit(ones, np.append(1.5 * ones[1:], 0.01), lambda worths: float(worths[-1]))
    return [
        _row(profile, rules, before, max(0.05, float(found.worths[k])), float(found.errors[k]))
        | {"games": 2 * observations.fielded[profile.name]}
        for k, profile in enumerate(profiles)
        if observations.fielded[profile.name] >= _FEWEST_PAIRS
    ]


def _rounds(profiles: int, most: float) -> Iterator[range]:
    """Splits `most` pairs of battles into small batches, so that stopping early favours no profile."""
    for start in count(0, size := 10 * profiles):
        if start >= most:
            return
        yield range(start, int(min(most, start + size)))


def _row(profile: Profile, rules: Rules, before: Rules, ratio: float, error: float) -> dict[str, Any]:
    row = priced(profile, rules)
    return row | {
        "gear": gear_words(profile, rules),
        "fair": round(row["fitted"] * ratio, 2),
        "error": round(1 / ratio - 1, 4),
        "error_before": round(fitted_price(profile, before) / fitted_price(profile, rules) / ratio - 1, 4),
        "noise": round(0.674 * error / ratio, 4),  # the median error of a formula that was exactly right
    }
