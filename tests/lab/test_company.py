"""What worth depends on, what to do about a price, and factions."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from skirmish.army.lists import shipped_catalogue
from skirmish.army.points import fitted_price
from skirmish.lab.experiments.advice import advice_for
from skirmish.lab.experiments.audit import Audit
from skirmish.lab.inputs.listing import read_listing
from skirmish.lab.results.worths import advice_words
from skirmish.lab.statistics.dependence import dependences, style_of
from skirmish.lab.statistics.regression import fit
from skirmish.lab.statistics.score_intervals import score_of
from skirmish.lab.statistics.verdicts import verdict_on
from skirmish.rules.files import standard_rules

RULES = standard_rules()
FACTIONS = """Name,Faction,Kind,AP,S,Ag,M,Rs,Weapons,Points
Rifles,Red,regular,7,3,3,2,4,rifle,4
Muskets,Red,regular,7,3,3,2,4,musket,3
Spears,Blue,irregular,8,3,3,2,3,spear,12
Bows,blue,irregular,8,2,3,3,3,bow,14
Clubs,Green,irregular,8,3,3,2,3,club,6
Hirelings,,regular,7,3,3,2,4,carbine,12
"""


def shipped(name):
    return shipped_catalogue().profile(name, RULES)


def test_an_interval_for_one_seat_counts_only_its_battles():
    swept = [(k % 40, 1.0) for k in range(80)]
    assert score_of(swept, seats=1)[1] == score_of(swept[:40], seats=2)[1]
    assert score_of(swept, seats=1)[1][0] < score_of(swept)[1][0]


def test_styles():
    names = ("boer", "archer", "skirmisher", "warrior", "big-game-hunter")
    assert [style_of(shipped(name)) for name in names] == [
        *["shooters"] * 2,
        *["close fighters"] * 2,
        "characters",
    ]


def test_a_planted_dependence_is_found_and_widens_only_that_interval():
    dice, pairs = np.random.default_rng(1), 4000
    amounts = dice.integers(0, 3, (pairs, 2, 5)) * (dice.random((pairs, 2, 5)) < 0.4) + 0.05
    faced = np.eye(3)[dice.integers(0, 2, (pairs, 2))]  # and never the third
    worths = np.full((pairs, 2, 5), 10.0)
    worths[:, :, 0] = faced @ (13, 7, 10)
    strengths = (amounts * worths).sum(axis=2)
    standings = dice.binomial(5, 1 / (1 + (strengths[:, 1] / strengths[:, 0]) ** 2)) / 5
    belief = np.full(5, 10.0)
    found = fit(amounts[:, 0], amounts[:, 1], standings, belief, belief, lambda each: each[1:].mean() / 10)
    planted, *others = dependences(amounts, faced, standings, found)
    assert (found.worths[0] * np.exp(planted.shifts))[:2] == pytest.approx((13, 7), rel=0.1)
    assert planted.extremes() == (0, 1) and planted.known() == [0, 1]
    assert all(other.extremes() is None for other in others)
    assert planted.between_lists() > 3 * max(other.between_lists() for other in others) > 0


def test_a_verdict_that_holds_only_in_this_company_is_not_given():
    assert verdict_on(10, 13, (10.5, 15.5), (12, 14), 99, []) == ("cheap", "")
    verdict, why = verdict_on(10, 13, (9.5, 16.5), (12, 14), 99, [])
    assert verdict == "unknown" and "cheap in this company" in why


@pytest.mark.parametrize(("name", "times"), [("boer", 0.65), ("boer", 1.3), ("chief", 0.7), ("warrior", 1.5)])
def test_the_change_that_is_offered_would_make_the_price_fair(name, times):
    profile = shipped(name)
    fair, figures = fitted_price(profile, RULES), 1 if profile.vit else 7
    advice = advice_for(replace(profile, points=fair * times), figures, fair * times, fair, RULES)
    change = advice["change"]
    changed = replace(profile, **{change["attribute"].lower(): change["to"]})
    if profile.vit and change["attribute"] != "Vit":
        changed = replace(changed, vit=changed.s + changed.rs)
    assert fitted_price(changed, RULES) == pytest.approx(fair * times, rel=0.16)
    assert sum(each["share"] for each in advice["sources"]) == pytest.approx(1, abs=0.01)


def test_advice_names_where_the_worth_comes_from():
    advice = advice_for(shipped("boer"), 7, 20, 30, RULES)
    words = advice_words({"price": 20, "advice": advice})
    assert advice["change"] is None  # its price would follow any change
    assert words.startswith("Charge 30. ") and "from its rifle" in words and "With Ag 4 it is worth" in words


@pytest.mark.parametrize("scale", ["list", "shipped"])
def test_forces_are_drawn_within_a_faction(tmp_path, scale):
    (path := tmp_path / "war.csv").write_text(FACTIONS)
    audit, seen = Audit(read_listing(path, RULES), scale, RULES), set()
    offers = audit.offers()
    for seed in range(200):
        for force in audit._deal(offers, [1.0] * len(offers), Random(seed)):
            factions = {u.profile.faction.lower() or "shipped" * ("shipped" in u.name) for u in force} - {""}
            assert len(factions) <= 1
            seen |= {unit.name for unit in force}
    assert {offer.profile.name for offer in offers} <= seen


@pytest.mark.thorough
def test_each_pair_of_factions_gets_a_score(run, tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.lab.experiments.random_forces.BUDGET", 60.0)
    monkeypatch.setattr("skirmish.lab.experiments.factions.SHARE", 0.8)
    (path := tmp_path / "war.csv").write_text(FACTIONS.rpartition("Hirelings")[0])
    found = run("lab", "audit", path, "--games", 30, "--player", "rush", "--jobs", 1, "--json").json
    scores = {tuple(name.lower() for name in each["factions"]): each for each in found["factions"]}
    assert scores.keys() == {("red", "blue"), ("red", "green"), ("blue", "green")} and found["games"] == 30
    assert scores["red", "blue"]["score"] > 0.7 and scores["red", "blue"]["games"] >= 8
    assert found["profiles"][0]["by_enemy"].keys() == {"shooters", "close fighters", "characters"}
