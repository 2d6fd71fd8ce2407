from pathlib import Path
from random import Random

import numpy as np
import pytest

from skirmish.army.formula import worth_by
from skirmish.army.formula.amounts import amounts_of
from skirmish.army.formula.terms import TERMS
from skirmish.army.lists import shipped_catalogue
from skirmish.army.points import refit_notice
from skirmish.lab.experiments.made_up import made_up
from skirmish.lab.inputs.listing import priced
from skirmish.lab.statistics.formula_fit import fit_formula
from skirmish.rules.files import load_rules, standard_rules
from tests.pages import Page

RULES = standard_rules()
QUICK = ("--player", "rush", "--jobs", "1", "--json")


@pytest.fixture(autouse=True)
def small_forces(monkeypatch):
    monkeypatch.setattr("skirmish.lab.experiments.random_forces.BUDGET", 40.0)


def readings(chance, count):
    profiles = (made_up(chance, RULES) for _ in range(count))
    return [amounts_of(each, 1 if each.vit else chance.randint(1, 10), RULES) for each in profiles]


def test_the_made_up_profiles_have_some_of_every_term():
    parts = [part for each in readings(Random(1), 600) for part in (*each.weapons, *each.others)]
    assert {term for part in parts for term in part.amounts} == TERMS.keys() - {"second_weapon", "leading"}


def test_the_fit_finds_a_known_formula_from_battles_that_obey_it():
    truth = RULES.formula | {"group_shot": 0.4 * RULES.formula["group_shot"], "character_size": 0.75}
    truth |= {"second_weapon": 0.6}
    chance, dice, fought = Random(2), np.random.default_rng(2), []
    units = readings(chance, 500)
    worths = [worth_by(unit, truth).total for unit in units]
    for _ in range(3000):
        sides = [chance.sample(range(400), 2) for _ in "ab"]
        odds = (sum(worths[k] for k in sides[0]) / sum(worths[k] for k in sides[1])) ** 2
        fought.append(
            (*([units[k] for k in side] for side in sides), dice.binomial(5, odds / (1 + odds)) / 5)
        )

    def spread(formula):
        return np.std([np.log(worth_by(units[k], formula).total / worths[k]) for k in range(400, 500)])

    assert spread(fit_formula(fought, RULES.formula, 0.15)) < 0.1 < 0.2 < spread(RULES.formula)
    assert fit_formula([], RULES.formula, 0.15) == RULES.formula


def tried_with(monkeypatch, error, before):
    """A trial that could tell two formulas apart takes thousands of battles."""
    row = priced(shipped_catalogue().profile("askari", RULES), RULES)
    row |= {"gear": [], "fair": 1, "error": error, "error_before": before, "noise": 0.01, "games": 8}
    monkeypatch.setattr("skirmish.lab.experiments.formula.errors_on_unseen", lambda *_: [row])


@pytest.mark.thorough
def test_it_is_saved_with_the_house_rules_and_the_same_command_carries_on(run, tmp_path, monkeypatch):
    tried_with(monkeypatch, -0.1, 0.2)
    (path := tmp_path / "ours.toml").write_text(written := "# Thursdays\n[shooting]\nap = 4  # slower\n")
    command = ("lab", "formula", "--rules", path, "--games", 24, *QUICK)
    found = run(*command).json
    assert load_rules(path).formula == found["formula"] != RULES.formula
    assert path.read_text().startswith(written) and load_rules(path).shooting.ap == 4
    assert [old.read_text() for old in tmp_path.glob("*.old*")] == [written]
    assert refit_notice(load_rules(path)) == refit_notice(load_rules(Path(found["files"]["rules"]))) == ""
    again = run(*command).json
    assert again["resumed"] == found["games"] > 0 and again["formula"] == found["formula"]
    assert path.read_text().count("[formula]") == 1
    path.write_text(path.read_text().replace("ap = 4", "ap = 4\nsoft_cover = 6"))
    assert "before it was changed" in run("points", "expedition", "--rules", path).out


@pytest.mark.thorough
@pytest.mark.parametrize("errors", [(-0.2, 0.1), (0.1, 0.1), None])
def test_one_that_is_no_better_or_was_not_tried_is_not_saved(run, tmp_path, monkeypatch, errors):
    if errors:
        tried_with(monkeypatch, *errors)
    (path := tmp_path / "ours.toml").write_text(written := "[shooting]\nap = 4\n")
    found = run("lab", "formula", "--rules", path, "--games", 6, *QUICK).json
    assert path.read_text() == written and not found["files"].keys() & {"saved", "rules"}
    assert found["fitted_on"] and "is not saved" in Path(found["files"]["report"]).read_text("utf-8")


@pytest.mark.thorough
def test_its_error_is_that_of_profiles_that_it_was_not_fitted_on(run, monkeypatch, tmp_path):
    monkeypatch.setattr("skirmish.lab.experiments.formula._FEWEST_UNSEEN", 3)
    found = run("lab", "formula", "--games", 56, "--out", tmp_path, *QUICK).json
    errors = sorted(abs(row["fitted"] / row["fair"] - 1) for row in found["unseen"])
    assert len(errors) == 3 and found["median_error"] == pytest.approx(errors[1], rel=0.05, abs=0.01)
    assert found["before"]["median_error"] == sorted(abs(row["error_before"]) for row in found["unseen"])[1]
    assert found["fitted_on"] + sum(row["games"] for row in found["unseen"]) == 56
    assert "saved" not in found["files"] and standard_rules().formula == RULES.formula
    assert "never saw" in Page((tmp_path / "report.html").read_text("utf-8")).text
