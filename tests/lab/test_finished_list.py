"""Whole prices, their confirmation, and the advice that goes with them."""

from dataclasses import replace
from pathlib import Path
from random import Random
from urllib.parse import unquote

import pytest

from skirmish.army.forces import Recruit
from skirmish.army.lists import shipped_catalogue
from skirmish.lab import jobs
from skirmish.lab.experiments.advice import sensible_changes
from skirmish.lab.experiments.finished_list import confirmation, whole_prices
from skirmish.lab.inputs.listing import read_listing
from skirmish.lab.results.advice import reasons
from skirmish.lab.running.battle_pairs import BattlePair, Fought, PairResult
from skirmish.lab.running.battle_runner import Progress, Settings
from skirmish.rules.files import standard_rules
from tests.pages import Page

RULES = standard_rules()
ASKARI = shipped_catalogue().profile("askari", RULES)


def rows_of(fairs, prices=None, verdict="unknown"):
    return [
        {
            "fair": fair,
            "interval": [0.95 * fair, 1.05 * fair],
            "price": price,
            "games": 500,
            "verdict": verdict,
        }
        for fair, price in zip(fairs, prices or [0.5] * len(fairs), strict=True)
    ]


def test_whole_prices_keep_the_ratios_of_the_fair_ones():
    chance = Random(1)
    for _ in range(100):
        fairs = [chance.choice((0.3, 1, 5)) * 30 ** chance.random() for _ in range(8)]
        prices, times, _ = whole_prices(rows_of(fairs), free_scale=True)
        ratios = [price / fair / times for price, fair in zip(prices, fairs, strict=True)]
        assert all(type(price) is int for price in prices)
        assert max(ratios) / min(ratios) < 1.13 and 0.85 < min(ratios) < 1.15


def test_a_list_is_multiplied_only_if_it_must_be_and_never_on_the_shipped_scale():
    assert whole_prices(rows_of([4.4, 12.2, 17, 55]), True)[1] == 1
    assert whole_prices(rows_of([1, 1.5, 2.5, 9]), True)[:2] == ([2, 3, 5, 18], 2)
    assert whole_prices(rows_of([0.2, 1.4, 2.6, 9]), False)[:2] == ([1, 1, 3, 9], 1)


def test_the_designers_own_numbers_are_kept_where_they_hold():
    assert whole_prices(rows_of([51, 10, 20, 30], [50, 10, 20, 40]), True)[:2] == ([50, 10, 20, 30], 1)
    assert whole_prices(rows_of([54, 10, 19], [50, 10, 20], "fair"), True)[:2] == ([50, 10, 20], 1)


def test_a_list_stays_the_same_when_one_of_its_new_prices_is_typed_in():
    fairs, prices = [34.4, 17.3, 14.2, 16.1, 24.8, 13.7, 6.1, 4.6], [57, 15.5, 12, 14.5, 41, 12, 7.5, 3.5]
    first = whole_prices(rows_of(fairs, prices), True).prices
    prices[4] = first[4]
    # The list is its own scale, so the new price moves every fair one.
    assert whole_prices(rows_of([0.96 * fair for fair in fairs], prices), True).prices == first


def test_a_price_that_is_out_is_explained_only_by_deeds_that_point_the_same_way():
    def row(name, verdict, **deeds):
        usual = {"wounds": 2, "figures": 5, "attacked": 0.9, "felled": 0.3, "broke": 0.3}
        return {"name": name, "verdict": verdict, "price": 10, "deeds": usual | deeds}

    rows = [row("Idler", "dear", wounds=1, attacked=0.4, felled=0), row("Odd", "cheap", wounds=1)]
    idler, odd = reasons([*rows, *(row(name, "fair") for name in "ABC")])[0].rows
    assert (
        idler[2]
        == "For 100 points it deals 2.0 wounds a battle (4.0). It never attacks in 60% of its battles (10%)."
    )
    assert "do not explain it" in odd[2]


def test_a_profile_whose_worth_is_unmeasured_keeps_its_price():
    rows = rows_of([10, 20, 30, 0], [10, 20, 33.5, 200])
    rows[-1]["interval"] = [0, 35000]
    assert whole_prices(rows, True).prices == [10, 20, 30, 200]


def confirmed(red_wins, pairs, red_price=10):
    profiles = [replace(ASKARI, name=name, faction=name) for name in ("Red", "Blue")]
    forces, chance = tuple((Recruit("", p.name, p, 5, 50),) for p in profiles), Random(2)
    scores = ([float(chance.random() < red_wins) for _ in range(2)] for _ in range(pairs))
    fought = [Fought(BattlePair(0, 0, forces), PairResult(it, *[(0, 0)] * 5, (), (), [])) for it in scores]
    return confirmation(
        fought, [{"name": "Red", "new_price": red_price}, {"name": "Blue", "new_price": 10}], profiles
    )


def test_a_list_is_confirmed_only_by_enough_even_battles_at_its_prices():
    assert confirmed(0.5, 150)["even"] is True
    assert confirmed(0.7, 150)["even"] is False
    assert confirmed(0.5, 5)["even"] is None
    assert (found := confirmed(0.5, 150, red_price=12))["even"] is None and found["games"] == 0
    side = confirmed(0.7, 150)["scores"][0]
    assert (side["name"], side["against"]) == ("Red", "Blue") and side["score"] == pytest.approx(
        0.7, abs=0.06
    )


def test_no_change_makes_a_soldier_feebler_than_an_ordinary_person():
    changes = list(sensible_changes(replace(ASKARI, s=3, ag=3, m=2, rs=4), RULES))
    lowered = {change.attribute for change in changes if change.to < change.was}
    assert "Rs" in lowered and not lowered & {"S", "Ag", "M"} and any("range" in name for name in lowered)


WAR = """Name,Kind,Figures,AP,S,Ag,M,Rs,Weapons,Points
Rifles,regular,4,7,3,3,2,4,rifle,20
Slow clubs,regular,4,5,4,4,2,4,club,8
Spears,irregular,6,12,3,3,2,3,spear,6
"""


@pytest.mark.thorough
def test_a_rival_comes_with_a_reason_and_a_battle_that_shows_it(run, tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.lab.experiments.random_forces.BUDGET", 120.0)
    monkeypatch.setattr("skirmish.lab.experiments.rivals._BEYOND_DOUBT", 0.0)
    monkeypatch.setattr("skirmish.lab.experiments.rivals._LEAST_EDGE", 0.0)
    (path := tmp_path / "war.csv").write_text(WAR)
    found = run(
        "lab", "audit", path, "--scale", "list", "--games", 72, "--player", "rush", "--jobs", 1, "--json"
    ).json
    rows, report = {row["name"]: row for row in found["profiles"]}, Path(found["files"]["report"])
    name, met = next((name, row["beats"][0]) for name, row in rows.items() if row["beats"])
    assert name in [each["enemy"] for each in rows[met["enemy"]]["loses_to"]]
    assert rows["Rifles"]["deeds"]["shots"] > rows["Spears"]["deeds"]["shots"] == 0
    replay = run("replay", met["replay"], "--json").json
    assert replay["finished"] and replay["winner"] is not None
    page = Page(report.read_text("utf-8"))
    assert (
        f"round {name} score {met['score']:.0%} against {met['enemy']}" in page.text
        and met["page"] in page.links
    )
    assert f"{name}, {('west', 'east')[replay['winner']]}" in (
        report.parent / unquote(met["page"])
    ).read_text("utf-8")


@pytest.mark.thorough
@pytest.mark.parametrize(("worth", "offered"), [(1.03, True), (1.3, False)])
def test_a_change_is_offered_only_if_battles_bear_it_out(run, tmp_path, monkeypatch, worth, offered):
    from skirmish.lab.experiments import advice

    def trial(*given):
        fought.append(real(*given))
        return worth, worth - 0.1, worth + 0.1

    real, likeliest, fought = advice._trial, advice._likeliest, []
    monkeypatch.setattr(advice, "_trial", trial)
    monkeypatch.setattr(advice, "TRIAL_GAMES", 4)
    monkeypatch.setattr("skirmish.lab.experiments.audit.verdict_on", lambda *_: ("cheap", ""))
    (path := tmp_path / "one.csv").write_text("\n".join(WAR.splitlines()[:2]))
    # Two battles say little of its worth, which must be near enough to its price for a change to be tried.
    monkeypatch.setattr(advice, "_likeliest", lambda p, figures, _, rules: likeliest(p, figures, 0.8, rules))
    command = ("lab", "audit", path, "--games", 2, "--player", "rush", "--jobs", 1, "--json")
    assert run(*command).json["profiles"][0]["advice"]["change"] is None and not fought
    found = run(*command, "--changes").json
    told = found["profiles"][0]["advice"]
    assert found["games"] == 2 + 4 * len(fought) > 2 and len(told["tried"]) == len(fought)
    assert told["change"] == (told["tried"][0] if offered else None)


@pytest.mark.thorough
def test_an_unbeatable_profile_is_the_dearest_of_its_list(run, tmp_path):
    (path := tmp_path / "war.csv").write_text(WAR + "Demigod,character,1,20,10,10,8,10,war-axe,30\n")
    command = (
        "lab",
        "audit",
        path,
        "--scale",
        "list",
        "--games",
        240,
        "--player",
        "rush",
        "--jobs",
        1,
        "--json",
    )
    first, *rest = run(*command).json["profiles"]
    assert (first["name"], first["verdict"]) == ("Demigod", "cheap")
    assert all(first["new_unit_price"] > 2 * row["new_unit_price"] for row in rest)


def test_trying_changes_afterwards_leaves_the_audit_as_it_was(tmp_path):
    (path := tmp_path / "war.csv").write_text(WAR)
    listing, settings = read_listing(path, RULES), Settings(RULES, "rush", jobs=1)
    first = jobs.run(jobs.audit_job(listing, RULES), replace(settings, games=6), Progress()).found
    again = jobs.run(
        jobs.audit_job(listing, RULES, changes=True, as_it_stands=True), settings, Progress()
    ).found
    assert again["profiles"] == first["profiles"] and again["games"] == again["resumed"] == 6
    report = Page(Path(first["files"]["report"]).read_text("utf-8")).text
    assert "A draft of the list" in report and "your own price stands in" in report
    assert "not confirmed" in Path(first["files"]["prices"]).read_text("utf-8")
    assert "your own column is the one" in read_listing(first["files"]["sheet"], RULES).notes[-1]
