import math
from pathlib import Path

import numpy as np
import pytest

from skirmish.lab.statistics.even_step import scores_along
from skirmish.rules.files import standard_rules
from skirmish.scenario.file import shipped_scenarios
from skirmish.scenario.levers import levers, scenario_of
from skirmish.scenario.writing import figures_in, spelt_out
from tests.pages import Page

RULES = standard_rules()
QUICK = ("--player", "rush", "--jobs", "1", "--json")
LOPSIDED = """
name = "Odds <b>on</b>"
rounds = 4
table = {{ width = 24, depth = 24 }}
[[sides]]
name = "Many"
edge = "west"
units = [{{ id = "a", profile = "askari", figures = {} }}]
[[sides]]
name = "Few"
edge = "east"
units = [{{ id = "b", profile = "askari", at = [[20, 10], [20, 11.5], [20, 13], [20, 14.5]] }}]
"""


def lopsided(folder, figures=9):
    (path := folder / "odds.toml").write_text(LOPSIDED.format(figures))
    return path


def figures(document, side):
    return sum(unit.size for unit in scenario_of(document, RULES).units if unit.side == side)


def test_the_even_step_is_found_between_those_that_were_fought():
    dice = np.random.default_rng(1)
    fought = {step: dice.binomial(1, 1 / (1 + math.exp(3 - step / 2)), 300).tolist() for step in (0, 3, 10)}
    scores = scores_along(fought, 20)
    assert min(range(21), key=lambda step: abs(scores[step] - 0.5)) == 6
    assert scores_along({0: [0.0] * 50, 5: [0.0] * 50}, 5)[-1] < 0.05


def test_a_ladder_changes_one_figure_at_a_time_and_says_so(tmp_path):
    document = spelt_out(lopsided(tmp_path), RULES)
    found = {lever.name: lever.rungs for lever in levers(document, RULES, 1)}
    assert [figures(rung.document, 1) for rung in found["more figures"]] == [5, 6, 7, 8, 9, 10, 13, 14]
    assert [figures(rung.document, 0) for rung in found["fewer figures"]] == [8, 7, 6, 5, 4, 3]
    assert found["more figures"][1].words == "Few: raise B from 4 to 6."
    assert found["more figures"][6].words == "Few: raise B from 4 to 10 and add a unit of 3 like B."
    assert [rung.document["rounds"] for rung in found["fewer rounds"] + found["more rounds"]] == [3, 2, 5, 6]
    assert document == spelt_out(tmp_path / "odds.toml", RULES)


@pytest.mark.parametrize("why", ["leader", "named"])
def test_no_ladder_resizes_the_leaders_group_or_one_that_a_goal_names(tmp_path, why):
    document = spelt_out(lopsided(tmp_path), RULES)
    many, few = document["sides"]
    if why == "leader":
        few["units"][0]["leader"] = True
    else:
        many["goal"] = {"kind": "hunt", "units": [few["units"][0]["id"]]}
    found = [lever for side in (0, 1) for lever in levers(document, RULES, side) if lever.by_figures]
    rungs = [rung.document for lever in found for rung in lever.rungs]
    assert {figures_in(rung["sides"][1]["units"][0]) for rung in rungs} == {4}
    assert max(figures(rung, 1) for rung in rungs) > 7


def test_a_goals_share_is_a_lever_either_way():
    document = spelt_out(shipped_scenarios()["jungle-ambush"], RULES)
    now = scenario_of(document, RULES).terms.sides[0].goal.share
    for weaker, name, step in ((0, "easier goal", -0.05), (1, "harder goal", 0.05)):
        rung = next(lever for lever in levers(document, RULES, weaker) if lever.name == name).rungs[0]
        assert scenario_of(rung.document, RULES).terms.sides[0].goal.share == pytest.approx(now + step)


@pytest.mark.thorough
@pytest.mark.parametrize("name", shipped_scenarios())
def test_the_ends_of_every_shipped_scenarios_ladders_can_be_played(name):
    document = spelt_out(shipped_scenarios()[name], RULES)
    found = levers(document, RULES, len(name) % 2)
    assert any(lever.by_figures for lever in found)
    for lever in found:
        assert scenario_of(lever.rungs[-1].document, RULES) != scenario_of(document, RULES)


@pytest.mark.thorough
def test_a_lopsided_scenario_gets_a_change_that_holds_on_other_seeds(run, tmp_path):
    found = run("lab", "balance", lopsided(tmp_path), "--games", 600, *QUICK).json
    assert found["interval"][0] > 0.7 and not found["even"] and found["games"] <= 600
    assert sum(each["games"] for each in found["endings"]) == found["battles"] == 120
    many, few = found["units"]
    assert many["shots"] > 0 and few["felled"] > many["felled"]
    assert many["wounds"] == pytest.approx(4 * few["felled"], abs=0.01)
    assert found["changes"] and all(abs(each["score"] - 0.5) <= 0.1 for each in found["changes"])
    page = Page(Path(found["files"]["report"]).read_text("utf-8"))
    assert "Odds <b>on</b>" in page.text and found["changes"][0]["change"] in page.text
    other = run("lab", "balance", found["files"]["change 1"], "--games", 500, "--seed", 9, *QUICK).json
    assert abs(other["score"] - 0.5) < 0.2


def test_too_few_battles_claim_nothing(run, tmp_path):
    ran = run("lab", "balance", lopsided(tmp_path), "--games", 4, *QUICK[:-1])
    assert "too few to tell" in ran.out and "What would even it" not in ran.out


def test_a_broken_scenario_is_refused_before_any_battle(run, home, tmp_path):
    ran = run("lab", "balance", lopsided(tmp_path, 99))
    assert ran.code == 2 and "odds.toml" in ran.err and "at most 10" in ran.err and not home.exists()
