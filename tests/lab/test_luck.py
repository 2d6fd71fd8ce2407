"""Luck must average zero, or subtracting it would bias every result."""

from pathlib import Path
from statistics import correlation, fmean, stdev

import pytest

from skirmish.army.filling import recruit_of
from skirmish.army.lists import shipped_catalogue
from skirmish.lab.running.battle_pairs import BattlePair
from skirmish.lab.running.worker_task import fight
from skirmish.lab.statistics.score_intervals import without_luck
from skirmish.rules.files import load_rules, standard_rules


def force(rules, **units):
    profiles = {shipped_catalogue().profile(name, rules): size for name, size in units.items()}
    return tuple(recruit_of(profile, size, rules) for profile, size in profiles.items())


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["standard", "standard-1"])
def test_luck_averages_zero_and_goes_with_winning(name):
    rules = load_rules(Path(name))
    forces = force(rules, askari=5, sergeant=1), force(rules, warrior=9, chief=1, archer=4)
    results = fight([BattlePair(0, seed, forces) for seed in range(200)], rules, "rush")
    luck, scores = ([it for result in results for it in getattr(result, key)] for key in ("luck", "scores"))
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert correlation(luck, scores) > 0.4


def test_a_force_has_the_opposite_luck_and_margin_to_its_enemys():
    rules = standard_rules()
    one, other = force(rules, askari=4), force(rules, warrior=8)
    ours, theirs = fight([BattlePair(0, 1, it) for it in ((one, other), (other, one))], rules, "rush")
    assert any(ours.luck) and ours.luck == tuple(-it for it in reversed(theirs.luck))
    assert ours.standing == pytest.approx(1 - theirs.standing)


def test_luck_counts_only_as_far_as_it_decided_the_battles():
    luck = [0.3, -0.2, 0.1, -0.4]
    assert without_luck([1, 1, 1, 1], luck) == [1, 1, 1, 1]
    assert without_luck([0.5 + each for each in luck], luck) == pytest.approx([0.5] * 4)
