"""Luck must average zero, or subtracting it would bias every result."""

from dataclasses import replace
from pathlib import Path
from statistics import correlation, fmean, stdev

import numpy as np
import pytest

from skirmish.ai.players import play_out
from skirmish.army.filling import recruit_of
from skirmish.army.lists import shipped_catalogue
from skirmish.lab.running.battle_pairs import BattlePair
from skirmish.lab.running.luck_features import features
from skirmish.lab.running.roll_log import OUT, RollKeeper
from skirmish.lab.running.worker_task import battle_for, fight
from skirmish.lab.statistics.score_intervals import without_luck
from skirmish.rules.files import changed_rules, load_rules, standard_rules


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


@pytest.fixture(scope="module", params=["standard", "standard-1"])
def ambush(request):
    rules = load_rules(Path(request.param))
    forces = force(rules, askari=6, sergeant=1), force(rules, warrior=9, chief=1, archer=5)
    keeper = RollKeeper((battle := battle_for(BattlePair(2, 1, forces), 0, rules)).state, 2)
    play_out(battle, ("rush", "rush"))
    return keeper.log


def test_each_roll_lists_all_that_could_happen_and_which_did(ambush):
    rolls, chances = ([getattr(it, key) for it in ambush.outcomes] for key in ("roll", "chance"))
    assert len(ambush.happened) > 10 and np.bincount(rolls, chances) == pytest.approx(1)
    for roll, place in enumerate(ambush.happened[:-1]):
        _, unit, wounds, disorder, chance = ambush.outcomes[place]
        (size, vit, *_), (size_after, vit_after, disorder_after, *_) = (
            it[unit] for it in ambush.units[roll : roll + 2]
        )
        lost = vit - vit_after if ambush.rosters[unit][3] else size - size_after
        assert rolls[place] == roll and chance > 0 and lost == wounds and disorder_after in (disorder, OUT)


def test_an_outcome_is_judged_without_knowing_what_was_rolled_then_or_later(ambush):
    rolls = len(ambush.happened) // 2
    outcomes = [it for it in ambush.outcomes if it.roll < rolls]
    earlier = {key: getattr(ambush, key)[:rolls] for key in ("units", "acting", "sides")}
    then = features(ambush._replace(outcomes=outcomes, happened=[], **earlier))
    assert np.isfinite(then).all() and then == pytest.approx(features(ambush)[: len(outcomes)])


def test_a_force_has_the_opposite_luck_and_margin_to_its_enemys():
    rules = standard_rules()
    one, other = force(rules, askari=4), force(rules, warrior=8)
    ours, theirs = fight([BattlePair(0, 1, it) for it in ((one, other), (other, one))], rules, "rush")
    assert any(ours.luck) and ours.luck == tuple(-it for it in reversed(theirs.luck))
    assert ours.standing == pytest.approx(1 - theirs.standing)


@pytest.mark.parametrize("ending", [{}, {"counts": "points", "break_share": 0.01, "per_resolve": 0}])
def test_luck_is_a_number_for_free_units_and_for_animals(ending):
    rules = changed_rules({"ending": ending})
    forces = [
        tuple(replace(it, points=0) for it in force(rules, **units)) for units in ({"askari": 4}, {"lion": 1})
    ]
    (result,) = fight([BattlePair(0, 1, tuple(forces))], rules, "rush")
    assert any(result.luck) and np.isfinite([*result.luck, result.standing]).all()


def test_luck_counts_only_as_far_as_it_decided_the_battles():
    luck = [0.3, -0.2, 0.1, -0.4]
    assert without_luck([1, 1, 1, 1], luck) == [1, 1, 1, 1]
    assert without_luck([0.5 + each for each in luck], luck) == pytest.approx([0.5] * 4)
