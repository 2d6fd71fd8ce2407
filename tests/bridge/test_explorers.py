from collections import Counter

import pytest

from skirmish.bridge.encounter import Explorer
from skirmish.bridge.explorers import roll_explorer
from tests.staging import Script


def rolled(*faces):
    dice = Script()
    dice.rolls = list(faces)
    explorer = roll_explorer(dice)
    assert not dice.rolls
    return explorer["sex"], explorer["speciality"], explorer["leadership"], explorer["talents"]


def test_a_gentleman_rolls_a_one_for_leadership_again_and_has_one_talent_fewer_than_his_rating():
    assert rolled("34", "12", "1", "3", "25", "35") == (
        "gentleman",
        "ethnologist",
        3,
        {"botanist": 1, "geologist": 1},
    )


def test_a_repeat_becomes_luck_on_an_odd_second_die_and_know_on_an_even_one():
    assert rolled("34", "11", "6", "11", "13", "14", "53", "54")[3] == {"hunter": 1, "luck": 2, "know": 2}


@pytest.mark.parametrize("sex", ["11", "66"])
def test_a_ladys_free_luck_comes_on_top(sex):
    assert rolled(sex, "34", "1", "41", "15") == ("lady", "missionary", 3, {"luck": 2, "geologist": 1})


def test_many_explorers_follow_the_tables(run):
    explorers = run("explorer", "--count", 9000, "--seed", 1, "--json").json
    for explorer in explorers[:500]:
        assert sum(dict(Explorer(**explorer).talents).values()) == explorer["leadership"] - (
            explorer["sex"] != "lady"
        )
    ladies = [explorer for explorer in explorers if explorer["sex"] == "lady"]
    assert len(ladies) / 9000 == pytest.approx(2 / 36, abs=0.008)
    assert sum(lady["leadership"] == 6 for lady in ladies) / len(ladies) == pytest.approx(1 / 2, abs=0.07)
    assert not any("soldier" in lady["talents"] for lady in ladies)
    trades = Counter(explorer["speciality"] for explorer in explorers if explorer["sex"] == "gentleman")
    in_36 = {
        "missionary": 6,
        "ethnologist": 2,
        "doctor": 3,
        "zoologist": 4,
        "journalist": 6,
        "explorer": 8,
        "botanist": 4,
        "geologist": 3,
    }
    assert {name: 36 * count / trades.total() for name, count in trades.items()} == pytest.approx(
        in_36, abs=0.5
    )
