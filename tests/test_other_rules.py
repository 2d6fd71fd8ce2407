"""No fitted number is shown as true under rules that it was not fitted to."""

from pathlib import Path

import openpyxl
import pytest

from skirmish import api
from skirmish.ai.hints import hint
from skirmish.ai.players import play_out
from skirmish.army.points import refit_notice
from skirmish.battle.records.accounts import account_of
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.expedition import audit
from skirmish.expedition.rules.encounters import Foes, match_for
from skirmish.expedition.rules.fights import FightStep
from skirmish.reports.battle_report import report_page
from skirmish.reports.epilogue import epilogue_of
from skirmish.reports.fortunes import Fortunes, Luck, Moment, fortunes_of
from skirmish.rules import house_rules
from skirmish.rules.files import changed_rules, load_rules, rules_as_toml, saved_rules, standard_rules
from skirmish.rules.fitted import is_standard, stamp
from tests.expedition.party import marching, party
from tests.pages import Page
from tests.staging import Fight, file_of, scenario, unit

DUST = {"name": "Dust storm", "shooting": {"soft_cover": 6, "hard_cover": 7, "prone": 6}}
OWN_FORMULA = {"group_shot": 0.5}


def test_rules_are_told_apart_by_their_values_and_not_by_their_name():
    assert is_standard(changed_rules({"name": "Ours", "forces": {"most_elite": 9}}))
    for changes in (DUST | {"name": "Standard"}, {"base": "standard-1"}, {"formula": OWN_FORMULA}):
        assert not is_standard(changed_rules(changes))


@pytest.mark.parametrize("command", [("points", "expedition"), ("check", "jungle-ambush")])
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_command_says_which_rules_its_prices_are_for(run, tmp_path, command, form):
    (path := tmp_path / "dust.toml").write_text(rules_as_toml(changed_rules(DUST)), "utf-8")
    said = " ".join(run(*command, *form, "--rules", path).out.split())
    assert "for the rules Standard, not these" in said and "lab formula" in said
    assert "lab formula" not in run(*command, *form).out


@pytest.mark.parametrize("page", [("roster", "expedition"), ("setup", "jungle-ambush")])
def test_a_printed_card_says_so_too(run, tmp_path, page):
    run("print", *page, "--rules", "standard-1", "--out", out := tmp_path / "page.html")
    assert "for the rules Standard, not these" in out.read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "files"),
    [
        (("audit", "mine.csv"), ("report", "results", "prices", "sheet")),
        (("balance", "jungle-ambush"), ("report", "results")),
        (("formula",), ("report", "results", "calculator")),
    ],
)
def test_so_does_each_file_of_the_lab(run, tmp_path, monkeypatch, command, files):
    monkeypatch.setattr("skirmish.lab.running.battle_runner.BattleRunner._play", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    Path("dust.toml").write_text(rules_as_toml(changed_rules(DUST)), "utf-8")
    Path("mine.csv").write_text("Name,Kind,AP,S,Ag,M,Rs,Weapons\nLevy,irregular,8,3,3,2,3,spear\n")

    def text(path):
        if path.endswith(".xlsx"):
            return str(list(openpyxl.load_workbook(path)["Prices"].values))
        return Path(path).read_text("utf-8")

    for rules in ("standard", "dust.toml"):
        written = run("lab", *command, "--games", 2, "--rules", rules, "--json").json["files"]
        for name in files:
            noticed = "for the rules Standard, not these. Refit" in text(written[name])
            assert noticed == (rules != "standard"), name


def test_a_formula_keeps_its_rules_in_a_file_and_a_save_and_notices_a_later_change(tmp_path):
    rules = changed_rules(DUST | {"formula": OWN_FORMULA | {"fitted_to": stamp(changed_rules(DUST))}})
    (path := tmp_path / "dust.toml").write_text(rules_as_toml(rules), "utf-8")
    kept = (load_rules(path), saved_rules(rules.model_dump()), house_rules.save_set(rules, "Dust storm"))
    assert kept == (rules,) * 3 and refit_notice(rules) == ""
    assert refit_notice(changed_rules(rules.model_dump() | {"name": "Renamed"})) == ""
    changed = changed_rules(rules.model_dump() | {"shooting": {"soft_cover": 12}})
    assert "for Dust storm before it was changed" in refit_notice(changed)
    assert "does not record" in refit_notice(changed_rules({"formula": OWN_FORMULA}))
    assert "fitted_to" not in standard_rules().model_dump()


def test_a_report_and_an_ending_give_each_sides_exact_nerve_and_no_chance():
    west, east = [unit("askari", *file_of(10, 10, 6))], [unit("warrior", *file_of(22, 10, 8))]
    battle, true = scenario(west, east, rules=DUST).begin(2), set()

    def note(*_):
        nerves = (nerve_of(battle.state, side) for side in (0, 1))
        true.add(tuple(max(0, 1 - nerve.lost / nerve.limit) for nerve in nerves))

    play_out(battle, ("veteran", "veteran"), note)
    fortunes, text = fortunes_of(battle), Page(report_page(account_of(battle, [0]))).text
    plotted = {moment.nerve for moment in fortunes.moments}
    assert len(plotted) > 1 and plotted <= true and {moment.chance for moment in fortunes.moments} == {None}
    assert "Gives way" in text and "3 to 1" not in text and ", nerve of " in text
    turns = epilogue_of(battle).turns
    assert turns and all("nerve of" in swing and "to win" not in swing for _, swing in turns)


@pytest.mark.parametrize("rules", [{"base": "standard"}, DUST | {"base": "standard"}])
def test_a_hint_gives_a_chance_only_under_the_standard_rules(rules):
    west, east = [unit("askari", *file_of(10, 10, 4), id="ours")], [unit("warrior", *file_of(32, 10, 6))]
    why = hint(Fight(west, east, rules=rules).activate("ours").battle.view(0)).why
    assert "plans tried out" in why and ("to win" in why) == ("shooting" not in rules)


def test_a_quick_fight_is_the_real_battle_and_the_table_is_not_quoted():
    quick, real = games = [marching(party(askari=4, rations=10)) for _ in range(2)]
    for game in games:
        game.rules = api.rules_in_full(DUST)
        game._do(FightStep("charge", Foes(warriors=4)))
    assert quick.question.text == "The party must fight 4 raiders."
    assert match_for(quick, quick.player.have) == ""
    quick.answer("quick")
    real.report(real.automatic_outcome())
    assert quick.state == real.state and audit.faults(quick) == []


@pytest.mark.parametrize(
    ("assets", "told"), [((7, 10), 0), ((10, 11), 0), ((7, 9), 0), ((10, 10), 0), ((9, 7), 1)]
)
def test_a_swing_is_told_only_if_its_deed_favoured_the_side_that_gained(assets, told):
    before = Moment(2, 0.0, 0.4, (1, 1), "", False, (10, 10))
    after = Moment(1, 0.5, 0.6, (1, 1), "Something happened.", True, assets)
    assert len(Fortunes(("West", "East"), 1, [before, after], (Luck(0, 0, 0),) * 2).turns) == told
