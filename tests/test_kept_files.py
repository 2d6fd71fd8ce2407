"""Files as each version of each format wrote them. They are never rewritten: users have ones like them."""

import json
import shutil
from pathlib import Path

import pytest

from skirmish import api
from skirmish.ai.players import play_out
from skirmish.army.drafts import ForceDraft
from skirmish.battle.actions.roll_again import RollAgain
from skirmish.battle.engine.events import Attacked, Pursued, Rolled
from skirmish.battle.rules.fires import fires_lit
from skirmish.battle.rules.spoils import lying_loads
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.party_book import PartyBook
from skirmish.expedition import audit, company, saving
from skirmish.expedition.computer.autopilot import Autopilot
from skirmish.expedition.goods import ROLES, SICK
from skirmish.expedition.tables import load_tables
from skirmish.rules.files import load_rules, shipped_set
from skirmish.scenario.building import load_scenario
from skirmish.ui.matches.match import Match

KEPT = Path(__file__).parent / "kept"
FIRST = shipped_set("standard-1")


def stored(name):
    return json.loads((KEPT / name).read_text(encoding="utf-8"))


def values(rules):
    return {(heading, *item) for heading, keys in rules.items() if heading != "name" for item in keys.items()}


def test_a_battle_saved_in_the_middle_of_a_held_shot_opens_and_plays_to_the_end():
    match = Match.load(KEPT / "battle-1.json")
    assert (match.battle.decision.kind, match.is_human(0), match.players[1].level) == (
        "luck",
        True,
        "veteran",
    )
    assert len(match.battle.log) > 20 and match.battle.terms.rules == FIRST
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
    rows = run("points", KEPT / "prices-2.toml", "--json").json
    assert [(row["figures"], row["price"]) for row in rows] == [(4, 15), (10, 14)]
    assert len(run("points", KEPT / "audited-1.csv", "--json").json) == 6
    assert [row["price"] for row in run("points", KEPT / "audited-2.csv", "--json").json][:3] == [60, 45, 18]


def test_an_expedition_saved_before_a_fight_opens_whole_and_plays_to_the_end():
    game = saving.load(KEPT / "expedition-1.json")
    career = game.player.career
    assert (career.explorer.name, career.points, game.player.count("askari")) == ("Zoë", 33, 23)
    assert (len(game.chart.hexes), len(game.state.journal), game.tables.prices["boer"]) == (612, 190, 75)
    # A battle that was left unfinished is filed under this.
    assert check_encounter(game.question.encounter).digest().startswith("e8c91246abbde5c6cabe")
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


@pytest.mark.parametrize("again", [False, True])
def test_a_battle_saved_after_three_of_five_figures_have_shot_lets_the_other_two_shoot(again):
    battle = Match.load(KEPT / "battle-by-figure-1.json").battle
    step, before = battle.state.agenda[0], len(battle.log)
    assert (battle.decision.kind, step.made, step.wounds) == ("luck", 2, 1)
    battle.apply(RollAgain(again))
    while battle.decision and battle.decision.kind == "luck":
        battle.apply(RollAgain(False))
    rolls = [entry.event for entry in battle.log[before:] if isinstance(entry.event, Rolled)]
    assert [len(roll.margins) for roll in rolls if roll.purpose == "hit"] == [1] * again + [2]
    felled = sum(margin > 0 for roll in rolls if roll.purpose == "damage" for margin in roll.margins)
    assert battle.state.units["warriors"].size == 6 - 1 - felled
    assert len(play_out(battle, ("veteran", "veteran")).fates["warriors"]) == 6


def test_an_old_battle_keeps_its_house_rules_and_has_none_of_the_newer_rules():
    rules = Match.load(KEPT / "battle-by-figure-1.json").battle.terms.rules
    assert rules.name == "Figure by figure"
    assert values(rules.model_dump()) - values(FIRST.model_dump()) == {("groups", "attack", "by-figure")}


@pytest.mark.parametrize("name", ["expedition-1.json", "expedition-luck-1.json"])
def test_an_old_expedition_changes_the_first_rules_and_is_saved_again_with_all_of_them(name):
    game, changes = saving.load(KEPT / name), stored(name)["rules"]
    assert values(game.rules) - values(FIRST.model_dump()) == values(changes)
    again = saving.document_of(game)
    assert again["version"] == 4 and len(values(again["rules"])) == len(values(FIRST.model_dump()))
    assert saving.restore(again).rules == game.rules


def test_the_first_standard_rules_do_not_pass_for_todays(run):
    assert stored("battle-1.json")["snapshot"]["terms"]["rules"]["name"] == "Standard"
    assert run("replay", KEPT / "battle-1.json", "--json").json["rules"] == "Standard-1"
    assert "Rules: Standard-1." in run("check", KEPT / "battle-1.json").out


def test_an_old_battle_is_saved_again_in_the_newest_version_under_the_same_rules(tmp_path):
    api.resume(KEPT / "battle-1.json").save(path := tmp_path / "again.json")
    assert json.loads(path.read_text(encoding="utf-8"))["version"] == 7
    assert Match.load(path).battle.terms.rules == FIRST


def test_a_battle_saved_in_the_middle_of_a_volley_fells_a_figure_for_each_roll_that_wounds():
    battle, saved = Match.load(KEPT / "battle-2.json").battle, stored("battle-2.json")
    assert saved["version"] == 2
    assert values(battle.terms.rules.model_dump()) >= values(saved["snapshot"]["terms"]["rules"])
    assert battle.terms.sides[0].goal.points == 50
    roll, step = battle.decision.roll, battle.state.agenda[0]
    assert len(roll.throw.hands) == 1 + len(step.more) > 1
    assert sum(dice for dice, _ in roll.throw.hands) == len(roll.throw.faces)
    figures, felled = battle.state.units[step.strike.target].size, sum(margin > 0 for margin in roll.margins)
    battle.apply(RollAgain(False))
    assert battle.state.units[step.strike.target].size == figures - felled
    assert len(play_out(battle, ("veteran", "veteran")).fates["askari"]) == 5


def test_a_replay_keeps_its_blows_in_return_its_falling_back_and_its_pursuit(run):
    battle = Match.load(KEPT / "replay-2.json").battle
    events = [entry.event for entry in battle.log]
    assert any(isinstance(event, Attacked) and event.strike.answers is not None for event in events)
    assert any(getattr(event, "pace", "") == "back" for event in events)
    chase = next(event for event in events if isinstance(event, Pursued))
    assert len(battle.state.units[chase.unit].cut_off) == sum(face <= chase.lost_on for face in chase.faces)
    told, result = (
        run("replay", KEPT / "replay-2.json", "--json").json,
        stored("replay-2.json")["snapshot"]["result"],
    )
    assert (told["finished"], told["winner"], told["rounds"]) == (True, result["winner"], result["rounds"])


def test_an_expedition_with_all_its_rules_fights_under_them_and_plays_to_the_end():
    game, saved = saving.load(KEPT / "expedition-2.json"), stored("expedition-2.json")
    assert saved["version"] == 2 and saved["rules"]["groups"]["attack"] == "by-figure"
    assert values(game.rules) >= values(saved["rules"])
    battles, outcome = game.player.career.battles, game.automatic_outcome()
    assert outcome["rules"] == game.rules["name"] != FIRST.name
    game.offers = "never"
    game.report(outcome)
    assert game.player.career.battles == battles + 1
    Autopilot(game, "careful", quick=True).play()
    assert audit.faults(game) == []


def test_an_ambush_saved_between_its_waves_keeps_its_march_and_its_second_wave():
    battle = Match.load(KEPT / "ambush-2.json").battle
    column = [unit for unit in battle.state.units.values() if unit.side == 0]
    assert [unit.in_column for unit in column] == [1, 2, 3, 4, 5, 6]
    assert [unit.id for unit in column if unit.ahead] == ["guide-1"]
    assert (battle.state.round, battle.terms.sides[1].reinforced) == (2, 3)
    assert sum(unit.size for unit in battle.state.units.values() if unit.status == "reserve") == 12
    resumed = api.resume(KEPT / "ambush-2.json")
    while seat := resumed.deciding:
        seat.submit(seat.choice())
    assert len(resumed.outcome()["fates"]) == 21


def test_an_ambush_saved_with_a_load_on_the_ground_keeps_its_loads_and_both_goals():
    battle = Match.load(KEPT / "ambush-5.json").battle
    ((load, at),) = lying_loads(battle.state)
    assert (load.name, load.baggage, at) == ("load 1", True, pytest.approx((12.29, 16.01), abs=0.01))
    assert [unit.carrying for unit in battle.state.units.values() if unit.carrying] == ["load 2", "load 3"]
    assert [(side.goal.kind, side.goal.loads) for side in battle.terms.sides] == [("convoy", 2), ("raid", 2)]
    resumed = api.resume(KEPT / "ambush-5.json")
    while seat := resumed.deciding:
        seat.submit(seat.choice())
    assert api.check_outcome(stored("ambush-5.json")["notes"]["encounter"], resumed.outcome())["rounds"] >= 2


def test_a_battle_saved_over_a_roll_to_beat_out_a_fire_keeps_its_hills_its_doors_and_the_fire():
    battle = Match.load(KEPT / "battle-6.json").battle
    table = battle.state.table
    assert stored("battle-6.json")["version"] == 6 and battle.decision.roll.purpose == "beat-out"
    assert table.level_at((14, 26)) == 2 and sorted(len(each.doors) for each in table.buildings) == [1, 2]
    assert fires_lit(battle.state.units.values()).keys() >= {battle.state.agenda[0].building}
    assert play_out(battle, ("rush", "rush"))


@pytest.mark.parametrize(
    ("name", "kept"), [("battle-6.json", ["steady", "steady"]), ("battle-7.json", ["wary", "bold"])]
)
def test_a_battle_keeps_its_temperaments_and_an_older_one_is_steady(name, kept):
    assert [side.temperament for side in Match.load(KEPT / name).battle.terms.sides] == kept


def test_a_battle_saved_under_a_blast_keeps_its_abilities_orders_and_empty_muskets():
    battle = Match.load(KEPT / "battle-3.json").battle
    units, strike = battle.state.units, battle.decision.strike
    assert stored("battle-3.json")["version"] == 3 and strike.burst and strike.exposed == (1, 5, 8, 0)
    assert units["musketeers"].empty == (("tower-musket", 8),) and units["right-horn"].moved
    assert [str(gift.bonus) for gift in units["right-horn"].orders] == ["+1 to hit in close combat"]
    assert [str(ability) for _, ability in units["gun"].profile.abilities] == [
        *('blast 3"', 'least range 6"', "ignores cover", "move or fire", "crew 4")
    ]
    assert len(play_out(battle, ("veteran", "veteran")).fates["lancers"]) == 6


def test_an_expedition_with_a_rival_a_patron_and_a_prisoner_opens_whole_and_plays_to_the_end():
    game, saved = saving.load(KEPT / "expedition-3.json"), stored("expedition-3.json")
    player, prisoner = game.player, "Sapalo Chivinda"
    assert saved["version"] == 3 and game.question.title == "Prisoners at Bushoro"
    assert (len(player.people), player.commission, len(player.fought), len(player.words)) == (40, 4, 2, 6)
    assert [person.name for person in player.people.values() if person.status == "held"] == [prisoner]
    assert game.chart.names["4826:spring"] == "Zoë's Rest" and game.state.players[1].style == "careful"
    Autopilot(game, "careful", quick=True).play()
    assert audit.faults(game) == []


def test_an_expedition_keeps_its_companions_its_orders_and_its_old_foes():
    game = saving.load(KEPT / "expedition-4.json")
    player, (foe,) = game.player, game.player.foes
    assert (game.question.title, len(game.state.journal), len(player.people)) == ("He told you so", 82, 16)
    assert (player.orders.drop, player.orders.camp, foe.name, foe.warriors) == ("food", "hill", "Bemba", 37)
    first = player.people[game.question.voices[0].person]
    assert (first.name, first.gift, first.flaw, first.trust) == ("Diepreye Anyanwu", "Staunch", "Gambler", -2)
    Autopilot(game, "careful", quick=True).play()
    assert audit.faults(game) == []


def test_an_expedition_saved_after_a_fight_asks_once_about_its_prisoners():
    game = saving.load(KEPT / "expedition-aftermath-3.json")
    game.offers = "never"
    game.answer("march")
    assert game.question.text == "They hold Matondo Nsiala, askari; Nsiala Lusala, bearer."
    game.answer("leave")
    assert game.question is None and audit.faults(game) == []


def test_an_expedition_saved_with_too_much_to_carry_has_dropped_nothing():
    game, saved = saving.load(KEPT / "expedition-load-3.json"), stored("expedition-load-3.json")["state"]
    assert saved["pause"]["question"]["kind"] == "load" and game.question is None
    assert game.player.have == saved["players"][0]["have"] and game.player.march.left == 2
    Autopilot(game, "careful", quick=True).play()
    assert audit.faults(game) == []


@pytest.mark.parametrize("name", ["expedition-1.json", "expedition-2.json", "expedition-luck-1.json"])
def test_the_people_of_an_older_expedition_get_names(name):
    player = saving.load(KEPT / name).player
    people = company.in_the_party(player)
    assert company.counted(people) == {item: n for item in (*ROLES, *SICK) if (n := player.count(item))}
    assert len({person.name for person in people}) == len(people) > 0


def test_a_battle_of_version_4_knows_whose_it_is_and_each_seats_answers():
    match = Match.load(KEPT / "battle-4.json")
    assert (stored("battle-4.json")["version"], match.owners, all(match.players)) == (4, [1], True)
    assert (match.habits[0], match.habits[1]["habits"]) == ({}, {"dive": "never"})
    assert play_out(match.battle, ("rush", "rush"))


def test_a_battle_on_a_real_table_opens_at_the_roll_that_it_waits_for():
    match = Match.load(KEPT / "real-table-7.json")
    battle = match.battle
    assert (battle.decision.call.purpose, battle.state.units["chief"].vit) == ("courage", 4)
    assert battle.terms.real_table.own_dice == (True, True) and match.carried_out["checklist"] == 4
    assert battle.state.units["warrior"].size == 4 and play_out(battle, ("veteran", "veteran"))
