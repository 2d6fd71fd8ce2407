"""Each stage's fit, on made-up results whose right answer is known."""

import json
import tomllib
from random import Random

import numpy as np
import pytest

from calibration import formula, luck, quick_captives, quick_factors, quick_table, veteran, winning
from calibration.rewriting import fitted_text
from calibration.stage import Run, Size
from skirmish.ai.master.winning import fitted
from skirmish.ai.network import Network
from skirmish.army.formula.terms import TERMS
from skirmish.expedition.tables import changed_tables, standard_tables, tables_text
from skirmish.files.folders import shipped
from skirmish.lab.running.battle_pairs import PairResult
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.luck import ByMeasure, luck_in
from skirmish.lab.running.roll_log import Outcome, RollLog
from skirmish.rules.files import changed_rules


@pytest.fixture
def refit(tmp_path, monkeypatch):
    def with_results(stage, play, *size):
        monkeypatch.setattr(Run, "results", lambda run, real, tasks: [play(*task) for task in tasks])
        return stage.refit(Run(Size(*size), 1, tmp_path))

    return with_results


def routed(fight):
    fates = {"explorer": "fit", "askari-1": "captured", "bearer-1": "captured"}
    foes = {"fit": 4, "dead": 0, "wounded": 0, "captured": 0}
    return {"winner": "opposition", "fates": fates, "opposition": foes, "stores_lost": {"rations": 1000}}


def loaded(stage, found):
    """As the game reads the tables with the new file in place."""
    assert fitted_text(stage.FILE) in tables_text()
    return changed_tables(tomllib.loads(tables_text().replace(fitted_text(stage.FILE), found.text)))


def test_the_veteran_moves_towards_what_wins_and_leaves_the_weights_set_by_hand(refit):
    def play(name, rivals, opponent):
        return [float(np.sign(first["caution"] - second["caution"])) for _, first, second in rivals]

    found = refit(veteran, play, 360, 40)
    old, new = tomllib.loads(fitted_text(veteran.FILE)), tomllib.loads(found.text)
    by_hand = tomllib.loads(shipped("profiles", "veteran.toml").read_text("utf-8"))
    assert found.is_better and new["caution"] > 1.4 * old["caution"] and found.text.count("#") > len(new)
    assert new.keys() == old.keys() and "straggling" in by_hand and not by_hand.keys() & new.keys()


def test_a_refitted_formula_loads_and_stays_within_the_bounds_set_by_hand(refit, monkeypatch):
    def fight(runner, pairs):
        wins = (float(len(pair.forces[0]) > len(pair.forces[1])) for pair in pairs)
        return list(enumerate(PairResult(*[(won, won)] * 5, (0, 0), (), (), []) for won in wins))

    monkeypatch.setattr(BattleRunner, "fight", fight)
    found = refit(formula, None, 60, 24)
    new = changed_rules(tomllib.loads(found.text)).formula
    assert new != changed_rules({}).formula and found.old_losses != found.new_losses
    assert all(term.least <= new[name] <= term.most for name, term in TERMS.items())


@pytest.mark.parametrize("more", [0, 1], ids=["as shipped", "with another prospect"])
def test_the_chance_of_winning_learns_what_decides_battles(refit, monkeypatch, more):
    width = len(fitted().direct) // 2 + more

    def play(name, seeds):
        games = [np.random.default_rng(seed).normal(0, 0.1, (1, 2, width)) for seed in seeds]
        for seed, rows in zip(seeds, games, strict=True):
            rows[:, seed % 2, 0] = 2
        return [(rows, 1.0 - seed % 2) for seed, rows in zip(seeds, games, strict=True)]

    monkeypatch.setattr(winning, "_STEPS", 5)
    found = refit(winning, play, 40, 20)
    model = Network.of(json.loads(found.text))
    assert found.is_better and model.log_odds(play("", [0])[0][0])[0] > 1


def duel_to_the_death(loser):
    """A battle of one roll, which fells one side's only figure or the other's."""
    rosters = [(side, 10, 1, 0, 1, 0, 3, 3, 3, 0, 8, 0) for side in (0, 1)]
    units, sides = [(1, 0, 0, 0, 0, 0, 0, 0, 24, 18, 0)] * 2, [(0, 1, 0, 0, 0, 0, 0, 3, 0)] * 2
    outcomes = [Outcome(0, unit, 1, 0, 0.5) for unit in (0, 1)]
    return RollLog(0, rosters, [units], [0], [sides], outcomes, [loser])


def test_luck_learns_how_much_a_roll_decided(refit, monkeypatch):
    def play(seeds):
        return [(duel_to_the_death(seed % 2), (seed % 2, 0.4 + 0.2 * (seed % 2))) for seed in seeds]

    monkeypatch.setattr(luck, "_STEPS", 40)
    found = refit(luck, play, 200, 20)
    networks = ByMeasure(*map(Network.of, json.loads(found.text).values()))
    assert found.is_better and luck_in(duel_to_the_death(1), networks) == pytest.approx((0.5, 0.1), abs=0.04)


def test_the_quick_table_follows_its_battles_and_keeps_the_bands_set_by_hand(refit, monkeypatch):
    monkeypatch.setattr(quick_table, "_SCALES", (1, 3))
    found = refit(quick_table, routed, 40, 20)
    old, new = standard_tables().quick, loaded(quick_table, found).quick
    assert found.is_better and new.results != old.results
    assert new.country["veldt"] == pytest.approx(3 * old.country["veldt"], rel=0.1)
    assert (new.odds, new.parties, new.ways) == (old.odds, old.parties, old.ways)


def test_the_quick_table_is_written_as_it_is_read():
    text = quick_table.text_of(standard_tables().quick)
    assert tomllib.loads(text) == tomllib.loads(fitted_text(quick_table.FILE))


def test_a_way_of_fighting_that_always_wins_gets_a_larger_factor(refit):
    def play(fight):
        results = quick_factors.quick.column(standard_tables().quick, fight)
        winner = Random(fight["id"]).choice(results).winner
        return {"winner": "opposition" if fight["opposition"].get("way") == "bows" else winner}

    old, new = standard_tables().quick, loaded(quick_factors, refit(quick_factors, play, 140, 14)).quick
    assert new.ways["bows"] > 1.4 * old.ways["bows"] and abs(new.ways["spears"] - old.ways["spears"]) < 0.3


def test_the_share_of_prisoners_follows_its_battles(refit):
    found = refit(quick_captives, routed, 70, 21)
    assert found.is_better and loaded(quick_captives, found).captivity.taken > 60
