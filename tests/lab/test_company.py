"""Who meets whom in an audit, what worth depends on, and what a verdict says."""

import math
from collections import Counter, defaultdict

import numpy as np
import pytest

from benchmarks.precision import EIGHT
from benchmarks.verdicts import MadeUpRunner, looks_at
from skirmish.army.lists import shipped_catalogue
from skirmish.lab.experiments.audit import Audit
from skirmish.lab.experiments.meetings import Dealer, meetings_of
from skirmish.lab.experiments.random_forces import cost
from skirmish.lab.inputs.listing import read_listing
from skirmish.lab.running.table_pool import table_type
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


def test_the_allowance_for_other_company_stands_beside_a_verdict():
    looks, ratios = looks_at(seed=3, pairs=1200)
    rows = [row for row in looks[-1] if row["verdict"] == "fair"]
    assert rows and all(ratios[row["name"]] == 1 for row in rows)
    assert any(row["interval_elsewhere"][1] > 1.15 * row["price"] > row["interval"][1] for row in rows)


@pytest.mark.parametrize(
    ("settled", "pairs", "priced_by", "kept_back"),
    [(0.01, 400, 400, 0), (0.01, 470, 460, 10), (9, 900, 0, 200)],
)
def test_a_list_is_tried_only_at_good_prices_and_is_not_left_untried_by_settling_early(
    monkeypatch, settled, pairs, priced_by, kept_back
):
    monkeypatch.setattr("skirmish.lab.experiments.audit.SETTLED", settled)
    audit = Audit(listing := read_listing(EIGHT, RULES), "list", RULES)
    audit.run(MadeUpRunner(defaultdict(lambda: 1.0), listing, 1), pairs)
    assert (len(audit.observations.fought), len(audit.kept_back)) == (priced_by, kept_back)


@pytest.mark.parametrize(
    ("fair", "interval", "verdict", "words"),
    [
        (13, (10.5, 15.5), "cheap", ""),
        (8, (7, 9.5), "dear", ""),
        (10.5, (9.6, 11.4), "fair", ""),
        (10, (7, 13), "unknown", "About 3,000 more battles should tell."),
        (11.3, (9, 13.6), "unknown", "may give no verdict"),
        (11.3, (10.7, 11.9), "unknown", "13% more, which is too near the edge of fair to call"),
    ],
)
def test_more_battles_are_promised_only_where_they_would_tell(fair, interval, verdict, words):
    said, why = verdict_on(10, fair, interval, 99, [], 1000)
    assert said == verdict and words in why and ("should tell" in why) == ("should tell" in words)


def dealt(path, scale, mixed, count=400):
    audit = Audit(read_listing(path, RULES), scale, RULES)
    dealer = Dealer(audit.offers(audit.in_battle_points()), audit.sizes, audit.armies, RULES)
    meetings = meetings_of(audit.profiles, scale == "shipped", 1)
    return audit, [dealer.pair(meetings, 1, number, mixed) for number in range(count)]


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("scale", ["list", "shipped"])
def test_forces_are_drawn_within_a_faction_and_meet_another(tmp_path, scale, mixed):
    (path := tmp_path / "war.csv").write_text(FACTIONS)
    audit, pairs = dealt(path, scale, mixed)
    for pair in pairs:
        ours, theirs = (
            {u.profile.faction.lower() or "shipped" * ("shipped" in u.name) for u in force} - {""}
            for force in pair.forces
        )
        assert len(ours) <= 1 and len(theirs) <= 1 and (not ours & theirs or "Hirelings" in str(pair))
    assert {p.name for p in audit.profiles} <= {u.name for pair in pairs for f in pair.forces for u in f}


def test_a_gun_is_always_dealt_with_its_whole_crew(tmp_path):
    (path := tmp_path / "gun.csv").write_text(
        "Name,Kind,Figures,AP,S,Ag,M,Rs,Weapons,Traits\nGun,regular,4,7,3,3,2,4,rifle,crew 4\n"
        "Foot,regular,4,7,3,3,2,4,rifle,\nSpears,irregular,8,8,3,3,2,3,spear,\n"
    )
    units = [unit for pair in dealt(path, "list", False, 40)[1] for force in pair.forces for unit in force]
    assert [{u.figures for u in units if u.name == name} for name in ("Gun", "Foot")] == [{4}, {3, 4, 5}]


@pytest.mark.parametrize("mixed", [False, True])
def test_forces_are_well_matched_and_characters_are_escorted(mixed):
    _, pairs = dealt(EIGHT, "list", mixed)
    gaps = sorted(abs(math.log(cost(pair.forces[0]) / cost(pair.forces[1]))) for pair in pairs)
    assert gaps[len(gaps) // 2] < (0.03 if mixed else 0.16) and gaps[-1] < 0.5
    assert all(any(unit.figures > 1 for unit in force) for pair in pairs for force in pair.forces)


def test_every_meeting_has_every_kind_of_battle_equally_often_and_no_table_twice():
    audit, _ = dealt(EIGHT, "list", False, 0)
    _, pairs = dealt(EIGHT, "list", False, 8 * len(meetings_of(audit.profiles, False, 1)))
    kinds = defaultdict(Counter)
    for pair in pairs:
        kinds[tuple(force[0].name for force in pair.forces)][table_type(pair.table).kind] += 1
    assert len(kinds) == 28 and all(len(it) == 8 and len(set(it.values())) == 1 for it in kinds.values())
    assert len({(pair.table, *(force[0].name for force in pair.forces)) for pair in pairs}) == len(pairs)


@pytest.mark.parametrize(
    "rows",
    [
        ["A,character,1,8,3,3,3,3,sabre", "B,character,1,12,7,7,5,6,rifle", "C,character,1,5,1,1,1,1,club"],
        ["A,regular,1,8,3,3,3,3,rifle", "B,regular,10,12,6,6,5,6,rifle", "C,irregular,2,5,1,1,1,1,club"],
    ],
)
@pytest.mark.parametrize("scale", ["list", "shipped"])
def test_a_lopsided_list_is_still_dealt(tmp_path, rows, scale):
    (path := tmp_path / "odd.csv").write_text("\n".join(["Name,Kind,Figures,AP,S,Ag,M,Rs,Weapons", *rows]))
    pairs = [pair for mixed in (False, True) for pair in dealt(path, scale, mixed, 40)[1]]
    assert all(0 < len(force) <= 8 for pair in pairs for force in pair.forces)


@pytest.mark.thorough
def test_each_pair_of_factions_gets_a_score(run, tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.lab.experiments.random_forces.BUDGET", 60.0)
    (path := tmp_path / "war.csv").write_text(FACTIONS.rpartition("Hirelings")[0])
    found = run("lab", "audit", path, "--games", 30, "--player", "rush", "--jobs", 1, "--json").json
    scores = {tuple(name.lower() for name in each["factions"]): each for each in found["factions"]}
    assert scores.keys() == {("red", "blue"), ("red", "green"), ("blue", "green")} and found["games"] == 30
    assert scores["red", "blue"]["score"] > 0.7 and scores["red", "blue"]["games"] >= 8
    assert found["profiles"][0]["by_enemy"].keys() == {"shooters", "close fighters", "characters"}
