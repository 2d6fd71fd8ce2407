"""Files as version 1 of each format wrote them. They are never rewritten, since users have ones like them."""

import shutil
from pathlib import Path

from skirmish.ai.players import play_out
from skirmish.army.drafts import ForceDraft
from skirmish.bridge.party_book import PartyBook
from skirmish.expedition import audit, saving
from skirmish.expedition.autopilot import Autopilot
from skirmish.expedition.tables import load_tables
from skirmish.ruleset import load_rules
from skirmish.scenario.building import load_scenario
from skirmish.ui.matches.match import Match

KEPT = Path(__file__).parent / "kept"


def test_a_battle_saved_in_the_middle_of_a_held_shot_opens_and_plays_to_the_end():
    match = Match.load(KEPT / "battle-1.json")
    assert (match.battle.decision.kind, match.is_human(0), match.players[1].level) == (
        "luck",
        True,
        "veteran",
    )
    assert len(match.battle.log) > 20
    assert len(play_out(match.battle, ("veteran", "veteran")).fates["askari"]) == 5


def test_a_book_of_parties_opens_with_its_unread_report_and_its_undo(home):
    home.mkdir()
    shutil.copy(KEPT / "parties-1.json", PartyBook.path())
    party = PartyBook.load().party
    assert (party.name, party.sheet.fights, party.before.fit) == (
        "Zoë's column",
        1,
        {"askari": 8, "bearer": 10},
    )
    party.update(party.unread.outcome)
    assert party.sheet.fights == 2


def test_a_finished_battle_under_house_rules_replays(run):
    told = run("replay", KEPT / "replay-1.json", "--json").json
    assert (told["rules"], told["finished"], told["winner"], told["rounds"]) == ("Thursday club", True, 0, 1)
    assert any(
        unit.scouting for entry in Match.load(KEPT / "replay-1.json").battle.log for unit in entry.changed
    )


def test_a_set_of_rules_a_force_and_a_scenario_open_whole():
    rules = load_rules(KEPT / "rules-1.toml")
    assert (rules.name, rules.shooting.hard_cover, rules.terrain["crops"]) == ("Thursday club", 3, "open")
    force = ForceDraft.load(KEPT / "force-1.toml", rules)
    rifles = force.units[1]
    assert (force.budget, force.units[0].leader, rifles.name, rifles.points) == (
        300,
        True,
        "Zoë's rifles",
        50,
    )
    assert (rifles.profile.weapons[0].range, rifles.profile.traits[0].when) == (30, ("shooting",))
    scenario = load_scenario(KEPT / "scenario-1.toml", rules)
    assert scenario.terms.sides[0].scouted == ((12, 6),) and scenario.units[1].profile == rifles.profile


def test_the_labs_proposed_prices_and_audited_sheet_open(run):
    assert [row["price"] for row in run("points", KEPT / "prices-1.toml", "--json").json] == [
        70,
        74,
        11,
        7.2,
        9.2,
        8.8,
    ]
    assert len(run("points", KEPT / "audited-1.csv", "--json").json) == 6


def test_an_expedition_saved_before_a_fight_opens_whole_and_plays_to_the_end():
    game = saving.load(KEPT / "expedition-1.json")
    career = game.player.career
    assert (career.explorer.name, career.points, game.player.count("askari")) == ("Zoë", 33, 23)
    assert (len(game.chart.hexes), len(game.state.journal), game.tables.prices["boer"]) == (612, 190, 75)
    outcome = game.automatic_outcome()
    game.report(outcome)
    assert outcome["rules"] == "Thursday club" and game.player.career.battles == 3
    Autopilot(game, "careful", quick=True).play()
    assert audit.faults(game) == []


def test_an_expedition_saved_at_an_offer_of_luck_still_offers_it():
    game = saving.load(KEPT / "expedition-luck-1.json")
    assert (game.question.dice, game.player.luck) == ((2,), 2)
    game.answer("luck")
    assert game.player.luck == 1


def test_a_file_of_expedition_tables_opens():
    tables = load_tables(KEPT / "tables-1.toml")
    assert (tables.name, tables.prices["boer"], tables.europe.points_for_a_card) == ("Cheap Boers", 75, 4)
