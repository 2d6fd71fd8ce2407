from collections import Counter

import icepool
import pytest

from skirmish.dice.odds import odds_under
from skirmish.dice.pools import Pool, goals_on
from skirmish.dice.streams import Stream, derive
from skirmish.rules.files import standard_rules

DICE = standard_rules().dice
DIE = icepool.Die([0, 0, 0, 1, 1, 2])


def test_four_and_five_score_one_goal_and_six_scores_two():
    assert [goals_on(face, DICE) for face in range(1, 7)] == [0, 0, 0, 1, 1, 2]


@pytest.mark.parametrize(("dice", "against"), [(1, 1), (3, 7), (6, 5), (20, 12)])
def test_chances_match_an_independent_calculation(dice, against):
    odds = odds_under(DICE)
    assert odds.opposed(dice, against) == pytest.approx(float((dice @ DIE > against @ DIE).probability(True)))
    assert odds.check(dice, 2) == pytest.approx(float((dice @ DIE >= 2).probability(True)))


def test_a_pool_names_its_modifiers_and_keeps_one_die():
    pool = Pool.of("Agility", 1).plus("soft cover", 0).plus("close range", -1).ready(DICE)
    assert pool.dice == 1
    assert str(pool) == "Agility 1, close range −1, but never fewer than 1"


def test_a_stream_resumes_from_its_two_numbers():
    stream = Stream(5)
    stream.roll(3)
    assert Stream(stream.seed, stream.draws).roll(9) == stream.roll(9)
    assert derive(5, "dice") != derive(5, "table")


def test_the_dice_are_fair():
    stream = Stream(1)
    faces = Counter(face for _ in range(3000) for face in stream.roll(10))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 5000) ** 2 / 5000 for count in faces.values()) < 20.5  # chi-squared, p = 0.001
