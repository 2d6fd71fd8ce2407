"""Against made-up battles, whose truth is known."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from skirmish.lab.experiments import random_forces
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.regression import fit, middle_ratio
from skirmish.lab.statistics.score_intervals import score_of


def test_a_duels_interval_covers_the_truth_though_tables_differ():
    chance, covered, widths = np.random.default_rng(1), 0, []
    for _ in range(600):
        tables = chance.beta(6, 4, TABLES)  # with a mean of 0.6
        pairs = [(k % TABLES, chance.binomial(2, tables[k % TABLES]) / 2) for k in range(400)]
        low, high = score_of(pairs)[1]
        covered += low <= 0.6 <= high
        widths.append(high - low)
    assert 0.93 <= covered / 600 <= 0.975
    assert np.mean(widths) > 1.3 * 2 * 1.96 * (0.24 / 800) ** 0.5  # which independent games would give


def test_kinds_of_battle_that_every_pool_has_do_not_widen_a_duels_interval():
    chance, covered, widths = np.random.default_rng(2), 0, []
    usual = 0.5 + np.resize(np.linspace(-0.2, 0.2, 8), TABLES) + np.resize(np.linspace(-0.1, 0.1, 5), TABLES)
    for _ in range(600):
        tables = usual + chance.uniform(-0.1, 0.1, TABLES)
        games = chance.binomial(2, np.resize(tables, 880)) / 2
        low, high = score_of([(k % TABLES, score) for k, score in enumerate(games.tolist())])[1]
        covered += low <= 0.5 <= high
        widths.append(high - low)
    assert 0.93 <= covered / 600 <= 0.975 and np.mean(widths) < 0.065


def test_a_clean_sweep_or_a_few_games_claim_no_certainty():
    assert score_of([(k, 1.0) for k in range(10)])[1][0] < 0.85
    assert score_of([(0, 1.0)])[1] == score_of([])[1] == (0, 1)


def made_up(truth, pairs, chance):
    sizes = chance.integers(1, 4, (2, pairs, len(truth))) * (chance.random((2, pairs, len(truth))) < 0.35)
    sizes[:, np.arange(pairs), chance.integers(0, len(truth), pairs)] += 1
    odds = (sizes[0] @ truth / (sizes[1] @ truth)) ** 3
    return *sizes.astype(float), chance.binomial(3, odds / (1 + odds)) / 3


@pytest.mark.thorough
def test_the_regression_finds_plants_and_its_intervals_cover_the_truth():
    chance, covered = np.random.default_rng(2), []
    prices = np.array([10.0, 12, 8, 15, 9, 11, 14, 10])
    truth = prices * [2, 0.5, 1, 1.1, 0.9, 1, 1.05, 0.95]
    scaled = truth / middle_ratio(truth, prices)
    for _ in range(150):
        found = fit(
            *made_up(truth, 500, chance), prices, 1.5 * prices, lambda worths: middle_ratio(worths, prices)
        )
        covered += [found.interval(k)[0] <= scaled[k] <= found.interval(k)[1] for k in range(len(truth))]
        assert found.interval(0)[0] > prices[0] and found.interval(1)[1] < prices[1]
    assert 0.93 <= np.mean(covered) <= 0.985


def test_an_ingredient_that_does_nothing_is_worth_nothing():
    truth, belief = np.array([10.0, 12, 8, 15, 0]), np.array([10.0, 12, 8, 15, 5])
    ours, theirs, _ = made_up(belief, 3000, chance := np.random.default_rng(3))
    ours[:, 0], theirs[:, 0] = ours[:, 0] + 1, theirs[:, 0] + 1
    odds = (ours @ truth / (theirs @ truth)) ** 3
    found = fit(
        ours, theirs, chance.binomial(2, odds / (1 + odds)) / 2, belief, np.full(5, 15.0), lambda w: w[0] / 10
    )
    low, high = found.interval(4)
    assert -1 < low < 0 < high < 1


def test_with_no_battles_nothing_is_known():
    belief = np.array([10.0, 20.0])
    found = fit(
        np.zeros((0, 2)), np.zeros((0, 2)), np.zeros(0), belief, belief, lambda worths: worths[1] / 20
    )
    assert found.worths == pytest.approx(belief) and found.interval(0)[0] < 0


def test_stages_cover_each_bout_once_and_each_table_evenly():
    stages = list(random_forces.stages(SimpleNamespace(stopped=False), 1001))
    assert [number for stage in stages for number in stage] == list(range(1001))
    assert all(len(stage) % TABLES == 0 for stage in stages[:-1])
    assert list(random_forces.stages(SimpleNamespace(stopped=True), 1001)) == stages[:1]


def test_a_priced_profile_is_a_third_or_more_of_its_force():
    from skirmish.lab.experiments.audit import shipped_offers
    from skirmish.lab.experiments.price import deal
    from skirmish.lab.inputs.listing import opposing_lists
    from skirmish.rules.files import standard_rules

    rules = standard_rules()
    armies = list(opposing_lists(rules).values())
    for seed in range(300):
        chance = Random(seed)
        offer = random_forces.Offer(chance.choice(chance.choice(armies)), chance.choice((1, 10, 60, 400)))
        force, _ = deal(offer, shipped_offers(chance.choice(armies), rules), rules, chance)
        assert 3 * random_forces.cost(
            [unit for unit in force if unit.profile is offer.profile]
        ) >= random_forces.cost(force)
