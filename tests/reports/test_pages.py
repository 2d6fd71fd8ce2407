from pathlib import Path

import pytest

from skirmish.ai.players import play_out
from skirmish.battle.records.accounts import account_of
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.reports import rulebook
from skirmish.reports.battle_report import report_page
from skirmish.reports.reference import reference_page
from skirmish.reports.setup_sheet import setup_page
from skirmish.rules.files import SHIPPED_SETS, changed_rules, standard_rules
from skirmish.rules.ruleset import every_rule
from skirmish.scenario.file import shipped_scenarios
from skirmish.ui.matches.match import Match
from tests.battle.twins import twins
from tests.bridge.meetings import encounter
from tests.pages import Page
from tests.staging import patch, scenario, shipped, unit

NASTY = '<img src=x> & "Bob" </title>'


@pytest.fixture
def printed(run, tmp_path):
    def print_page(*arguments):
        page = Page(
            Path(run("print", *arguments, "--out", tmp_path / "page.html", "--json").json["file"]).read_text(
                "utf-8"
            )
        )
        assert page.stands_alone
        return page

    return print_page


def test_a_roster_gives_each_profile_in_the_published_order(printed, tmp_path):
    (force := tmp_path / "force.toml").write_text(
        f"name = '{NASTY}'\nunits = [{{ profile = 'expedition-leader', name = '{NASTY}' }}]"
    )
    text = printed("roster", force).text
    assert "APSAgMRsIniV\n104555109" in text and text.count(NASTY) == 3 and "Outside the force limits" in text


def test_the_reference_shows_the_numbers_in_force():
    def words(changes, base="standard"):
        page = Page(reference_page(changed_rules({"base": base, "name": "Ours", **changes})))
        return page.text.split("Changed from")[0].split("Unofficial")[0]

    assert "hard: +7 dice" in words({"shooting": {"hard_cover": 7}})
    assert "loses 25% of its AP" in words({"surprise": {"caught_share": 0.25}})
    usual = {base: words({}, base) for base in SHIPPED_SETS}
    for rule in every_rule():
        if rule.heading in (
            "movement",
            "shooting",
            "close_combat",
            "charge",
            "special",
            "spotting",
            "courage",
            "bodyguard",
        ):
            value = rule.value_in(standard_rules())
            other = (
                next(o for o in rule.options if o != value)
                if rule.options
                else value + 1
                if rule.kind is int
                else value / 2 or 1
            )
            shown = any(words({rule.heading: {rule.key: other}}, base) != usual[base] for base in usual)
            assert shown or rule.key in ("group_cover_share", "hold_nearest"), rule


def test_the_reference_follows_a_change_to_the_rulebook(monkeypatch):
    added = ("Courage", "", 'A drum is heard {courage.leader_down_within}" away. [H] It is loud.')
    passages = [*rulebook._unfilled_passages(), added]
    monkeypatch.setattr(rulebook, "_unfilled_passages", lambda: passages)
    text = Page(reference_page(standard_rules())).text
    assert 'A drum is heard 12" away.' in text and "loud" not in text and "[H]" not in text


def test_the_reference_leaves_out_what_is_switched_off():
    usual, first = (Page(reference_page(changed_rules({"base": base}))).text for base in SHIPPED_SETS)
    for words in ("Falling back", "Striking back", "Pursuit:", "full quarter", "can hold"):
        assert words in usual and words not in first
    assert "Courage leader within = 6" in first and "Courage leader within" not in usual


@pytest.mark.parametrize("name", ["ivory-store", "forest-ambush"])
def test_a_set_up_sheet_has_a_map_and_a_page_for_each_side(printed, name):
    page = printed("setup", name, "--seed", 1)
    assert (
        page.tags.count("h1") == 3
        and "polygon" in page.tags
        and ("Captured" in page.text) == (name == "forest-ambush")
    )


def test_neither_the_shared_page_nor_an_unfinished_report_tells_what_blinds_hide():
    one, other = twins()
    assert setup_page(one).split('class="sheet"')[0] == setup_page(other).split('class="sheet"')[0]
    assert report_page(account_of(one.begin(1), [0])) == report_page(account_of(other.begin(1), [0]))


def test_a_report_has_a_map_for_each_round_and_a_replay_its_account(printed, run, tmp_path):
    battle = scenario([unit("hero", (10, 10), name=NASTY)], [unit("chief", (30, 10))], name=NASTY).begin(1)
    result = play_out(battle, ("veteran", "rush"))
    Match(battle, [None, None], record := tmp_path / "battle.json").save()
    page = printed("report", record)
    assert page.tags.count("svg") == result.rounds + 3 and f"{NASTY} moved" in page.text
    told = run("replay", record, "--json").json
    assert told["finished"] and told["winner"] == result.winner and "Round 1" in told["account"]
    assert run("replay", tmp_path / "page.html").code == 2


@pytest.mark.parametrize(("name", "named"), [("ivory-store", True), ("mirror", False)])
def test_a_set_up_sheet_names_the_side_that_wins_when_time_runs_out(printed, name, named):
    assert ("If time runs out, the winner is Caravan." in printed("setup", name, "--seed", 1).text) == named


def test_a_set_up_sheet_measures_hills_and_doors_as_the_rules_merge_them():
    terrain = [
        patch("hill", 10, 10, 16, 20),
        patch("hill", 16, 10, 22, 20),
        patch("hill", 30, 2, 34, 6) | {"level": 3},
        patch("building", 12, 12, 15, 16) | {"doors": [[12, 14.5]]},
        patch("building", 15, 12, 19, 16) | {"doors": [[17, 16]]},
    ]
    sides = [unit("hero", (3, 3))], [unit("chief", (40, 10))]
    text = Page(setup_page(scenario(*sides, terrain, {"hills": {"climb": 5}}))).text
    assert "climbed costs 5 AP" in text and "Firing the thatch" in text
    assert 'Hill 112" by 10"Its middle is 16" from the west, 15" from the south. Level 1' in text
    assert 'Hill 24" by 4"' in text and "Hill 3" not in text and "Hill 2 ▲3" in text and "▲2" not in text
    assert 'Building7" by 4"' in text
    assert (
        'A door 12" from the west, 14½" from the south. A door 17" from the west, 16" from the south.' in text
    )
    flat = Page(setup_page(scenario(*sides))).text
    assert "Hills and buildings" not in flat and "▲" not in flat


def test_a_set_up_sheet_has_this_fights_numbers_and_defines_its_terms():
    followers = [{"role": "askari", "count": 8}, {"id": "j", "role": "askari", "name": "Juma"}]
    followers += [{"role": "bearer", "count": 8}]
    staged = stage(check_encounter(encounter(followers=followers)), standard_rules(), 1)
    page = setup_page(staged)
    text, battle = Page(page).text, staged.begin(1)
    for side in (0, 1):
        nerve = nerve_of(battle.state, side)
        assert f"It has {nerve.whole} fighters, and gives way when {nerve.limit} are lost" in text
    for words in (
        "forewarned: it goes first",
        "A tie goes to the higher Ini",
        "A side scores the points",
        "(Juma)",
    ):
        assert words in text
    assert (
        "needs 2 goals on 4 dice; on 2 with 3 left" in text
        and "Colonial" not in page.split('class="page rules"')[0]
    )
    assert text.count("? ") >= sum(unit.blind for unit in staged.units) and "is a blind." not in text
    assert "image/jpeg" not in page and "[H]" not in text and "Markers to cut out" in text


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_set_up_sheet_says_how_each_goal_is_won(name):
    made = shipped(name)
    text = Page(setup_page(made)).text
    for side in made.terms.sides:
        assert (f"How {side.name} wins" in text) == (side.goal.kind != "defeat")
    assert ("frees the whole unit" in text) == any(unit.captive for unit in made.units)
