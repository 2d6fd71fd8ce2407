"""From the menu to a battle of one's own making, with the mouse alone."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import broken_limits, own_forces
from skirmish.army.lists import shipped_catalogue
from skirmish.army.points import unit_price
from skirmish.river.claims import Claim
from skirmish.river.tiles import Laid
from skirmish.rules.files import load_rules, shipped_set, standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import own_scenarios
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.editor.mouse import outline_for
from skirmish.ui.editor.screen import Editor
from skirmish.ui.entry_points import open_menu
from skirmish.ui.forces.profile_editor import new_profile
from skirmish.ui.matches.replay_screen import ReplayScreen
from skirmish.ui.matches.slots import NAMED, REPLAYS, saved_battles
from skirmish.ui.menu import Menu
from skirmish.ui.pickup.laying import Laying
from skirmish.ui.pickup.table_choice import TableChoice


def whole(pixel):
    return tuple(round(value) for value in pixel)


def offered(weapon, **dice):
    """As the editor lists it for a new profile, with what it would add to the price of seven."""
    rules = standard_rules()
    bare = replace(new_profile(rules), **dice)
    more = unit_price(replace(bare, weapons=(shipped_catalogue().weapon(weapon),)), 7, rules)
    return f"{weapon.title()} (+{more - unit_price(bare, 7, rules)})"


def test_a_force_with_a_profile_of_ones_own_is_built_saved_and_opened_again(menu):
    window = menu.enter("Forces").press("Add Askari").press("New profile…")
    window.type("Name", "Zoë's <Rifles>").type("Agility", "5").press("Add a weapon…").pick(
        offered("rifle", ag=5)
    )
    window.press("Character")
    assert (window.screen.profile.ini, window.screen.profile.vit) == (7, 6)
    window.type("Strength", "5")
    assert window.screen.profile.vit == 8
    window.press("Done").press("Add Zoë's <Rifles>").press("Leader").type("Budget", "300")
    window.press("My own profiles").press("Expedition").press("Fill at random")
    draft = window.screen.draft
    assert 240 < draft.points <= 300 and not broken_limits(draft.units, standard_rules().forces)
    window.press("Print roster").press("Close")
    assert "Zoë&#39;s &lt;Rifles&gt;" in window.handed[0].read_text("utf-8")
    window.press("Back").press("Stay").press("Back").press("Save").type("Name", "Mine").key("return")
    assert isinstance(window.screen, Menu)
    again = ForceDraft.load(own_forces()["mine"], standard_rules())
    assert [(u.profile, u.figures, u.leader) for u in again.units] == [
        (u.profile, u.figures, u.leader) for u in draft.units
    ]
    assert again.budget == 300


@pytest.mark.thorough
def test_a_bad_force_gets_its_message_and_the_lab_answers_in_the_background(menu, home, monkeypatch):
    monkeypatch.setattr("skirmish.ui.forces.trial._GAMES", 4)
    (home / "forces").mkdir()
    (home / "forces" / "torn.toml").write_text("units = [")
    window = (
        menu.enter("Forces").press("Open…").press("torn").press("Close").press("Open…").pick("Half mirror")
    )
    window.press("Test this").pick("Mirror").press("Add Askari").until(lambda: window.has("Report")).press(
        "Report"
    )
    assert "Half mirror against Mirror" in window.handed[0].read_text("utf-8")


def test_the_editor_gives_abilities_with_numbers_of_ones_own_and_the_force_keeps_them(menu, home):
    window = menu.enter("Forces").press("New profile…").press("Add a weapon…").pick(offered("carbine"))
    window.press("Abilities…").press("Add an ability…").press("Least range").type("inches", "30")
    assert "less than its range" in window.control("Keep it").barred
    window.type("inches", "4.5").press("Keep it").press("Add an ability…").press("Orders")
    window.press("AP").pick("damage").press("always").pick("on a charge").press("Keep it")
    window.press("Add an ability…").press("Crew").press("Keep it").press("Done")
    profile = window.screen.profile
    assert [str(ability) for _, ability in profile.abilities] == [
        'least range 4.5"',
        "orders +2 damage on a charge",
        "crew 3",
    ]
    assert profile.base == 1.5
    draft = window.press("Done").press("Add New profile").screen.draft
    (path := home / "mine.toml").write_text(draft.text(standard_rules()), "utf-8")
    assert ForceDraft.load(path, standard_rules()).own == (profile,)


def test_ones_own_profiles_are_offered_to_the_next_force_and_the_editor_keeps_their_names(menu):
    window = menu.enter("Forces").press("New profile…").type("Name", "Sir Hugh de Vere").press("Character")
    window.press("Done").press("Back").press("Save").press("Close").press("Add Sir Hugh de Vere")
    assert window.press("Save").key("return").has("Saved")
    window.press("Back").enter("Forces").press("Expedition").pick("My own profiles")
    assert window.has("Add Sir Hugh de Vere")
    window.press("Back").enter("Scenario editor").settle().press("Units")
    for _ in range(2):
        window.press("Add a force…").pick("My force").settle()
    assert window.has("Sir Hugh de Vere") and window.has("Sir Hugh de Vere 2")


def test_reset_all_goes_back_to_the_standard_rules_and_keeps_the_saved_set(menu, home):
    window = menu.enter("House Rules").type("Find", "shooting hard cover").type("shooting hard_cover", "4")
    window.press("Save and use these").type("Name", "Club").key("return").press("Reset all").press("Back")
    assert window.screen.rules == standard_rules() and window.app.settings.rules == ""
    assert "hard_cover = 4" in (home / "rules" / "Club.toml").read_text()


def test_the_first_set_is_chosen_remembered_and_changed(menu, home, monkeypatch):
    def restart():
        monkeypatch.setattr("skirmish.ui.app.App.run", lambda app: started.append(app.screen.rules))
        open_menu(None)
        return started[-1]

    started = []
    window = menu.enter("House Rules").press("Choose a set…").pick("Standard-1")
    assert window.has("Changed (0)") and window.has("What does it change?")
    assert restart() == shipped_set("standard-1")
    window.type("Find", "shooting hard cover").type("shooting hard_cover", "4").press("Save and use these")
    window.type("Name", "Standard 1").key("return").type("Name", "Club").key("return")
    assert [path.name for path in (home / "rules").iterdir()] == ["Club.toml"] and window.has("Changed (1)")
    window.press("Back").enter("House Rules").type("Find", "sight limit").type("sight limit", "9")
    window.press("Save and use these").key("return")
    saved = tomllib.loads((home / "rules" / "Club.toml").read_text())
    assert saved == {
        "name": "Club",
        "base": "standard-1",
        "sight": {"limit": 9},
        "shooting": {"hard_cover": 4},
    }
    assert restart() == window.screen.rules


def test_the_editor_keeps_and_sets_the_points_that_win(menu, home):
    def saved_points():
        return [side.goal.points for side in load_scenario(path, standard_rules()).terms.sides]

    (home / "scenarios").mkdir()
    text = (Path(__file__).parent.parent / "kept" / "scenario-1.toml").read_text("utf-8")
    path = home / "scenarios" / "Hold the middle.toml"
    path.write_text(text.replace('goal = "hold"', 'goal = { kind = "hold", points = 8 }'), "utf-8")
    menu.screen._edit(path)
    window = menu.settle().press("Sides").type("Points to win", "12").settle().press("Save").key("return")
    assert saved_points() == [12, 8]
    window.press("Go on")  # past the notice that the file written by hand is kept
    window.type("Points to win", "0").settle().press("Save").key("return")
    assert saved_points() == [0, 8]


def test_a_click_stamps_a_straight_bridge():
    assert len(outline_for("bridge", [(10.0, 10.0)])) == 4


def test_closing_the_window_asks_about_work_on_a_screen_behind(menu):
    window = menu.enter("Forces").press("Add Askari").press("New profile…")
    window.post(pygame.QUIT).frame().press("Stay")
    assert window.app.running
    assert not window.post(pygame.QUIT).frame().press("Quit").app.running


def test_house_rules_are_checked_saved_by_name_and_used(menu, run):
    window = menu.enter("House Rules").type("Find", "shooting hard cover").type("shooting hard_cover", "99")
    assert window.screen.rules == standard_rules() and window.screen._refusal
    window.type("shooting hard_cover", "3").press("Reset")
    assert not window.screen.unsaved
    window.type("shooting hard_cover", "4").press("Back").press("Save").type("Name", "standard").key("return")
    window.type("Name", "Thursday club").key("return")
    assert (window.screen.rules.name, window.screen.rules.shooting.hard_cover) == ("Thursday club", 4)
    assert window.app.settings.rules == "Thursday club"
    assert (
        run("simulate", "tutorial", "--games", 1, "--rules", "thursday club", "--json").json["rules"]
        == "Thursday club"
    )
    window.enter("Begin the battle").into_battle()
    assert window.battle.terms.rules == load_rules(Path("Thursday club"))
    window.press("Menu").press("The rules").press("Every number")
    assert not window.has("Save and use these")
    assert isinstance(window.press("Back").press("Back").screen, BattleScreen)


@pytest.mark.thorough
def test_a_battle_is_set_up_saved_by_name_finished_and_watched_again(menu):
    window = menu.enter("Set up a battle").press("Pitched battle").press("Three flags").press("River")
    window.press("Plains raiding party").pick("Village raiders").type("Seed", "7").settle()
    window.press("Begin the battle").into_battle().until(lambda: window.has("Automatic"))
    before = [unit.places for unit in window.battle.state.on_table(0)]
    window.press("Automatic")
    assert window.battle.seed == 7 and len(window.battle.terms.objectives) == 3
    assert before != [unit.places for unit in window.battle.state.on_table(0)]
    window.press("Menu").press("Save as…").type("Name", "Before the fight").key("return")
    kept = saved_battles(NAMED)[0].read_bytes()
    window.press("Close")
    window.press("Menu").press("Let the computer play my side").until(lambda: window.has("Watch it again"))
    window.press("Battle report").press("Close").press("Result").press("Back to set-up").press("Main menu")
    assert "Round 2" in window.handed[0].read_text("utf-8") and not saved_battles()

    window.enter("Saves and replays").press("Play on").until(lambda: isinstance(window.screen, BattleScreen))
    window.into_battle().press("Automatic").press("Menu").press("Save and leave")
    assert (
        saved_battles(NAMED)[0].read_bytes() == kept
        and len(saved_battles()) == len(saved_battles(REPLAYS)) == 1
    )

    window.press("Replays").press("Watch").until(lambda: isinstance(window.screen, ReplayScreen)).settle()
    replay = window.screen
    window.press("Step").press("Step").key("left")
    assert replay.animator.progress == replay.stops[1]
    window.click(replay._bar.center).settle()
    assert replay.animator.scene.round > 1
    assert replay.animator.progress in replay.stops and window.press("Turning point 1")
    assert replay.stops[-1] - replay.animator.progress == replay._fortunes.result().turns[0].before.left
    window.press("6×").press("Play").until(lambda: not replay.playing)
    assert replay.animator.progress == replay.stops[-1]
    window.press("1×").press("Start").point((-1, -1)).settle()
    assert replay.animator.progress == replay.stops[0]
    window.press("Close").press("Delete").press("Keep it").press("Delete").press("Delete it")
    assert not saved_battles(REPLAYS)


def take_a_turn(window, decision):
    screen, choice = window.screen, decision.choices[0]
    if isinstance(choice, Claim):
        window.click(whole(screen.board.pixel(choice.at)))
    elif isinstance(choice, Laid):
        window.point((1, 1)).point(at := whole(screen.board.pixel(choice.cell))).click(at)
    else:
        window.press(
            {"before": "The fork first", "after": "The curve first", "take": "Take the fork"}[choice]
        )
    assert screen.valley.decision is not decision, screen.refusal


@pytest.mark.parametrize("layout", ["One river", "With the volcano"])
@pytest.mark.thorough
def test_a_valley_is_laid_by_clicks_and_fought_in(menu, monkeypatch, layout):
    monkeypatch.setattr("skirmish.ui.pickup.laying.fresh_seed", lambda: 5)
    window = menu.enter("Set up a battle").press("Laid from tiles").press(layout)
    laying = window.screen
    window.click(whole(laying.board.pixel((0, 0))))
    assert laying.refusal == "A river tile goes at an open end of the river."
    while isinstance(window.screen, Laying):
        decision = laying.valley.decision
        take_a_turn(window, decision) if decision and decision.player == 0 else window.frame()
    assert isinstance(window.screen, TableChoice) and not window.has("Use this table")
    window.press("South").press("Use this table").settle().press("Begin the battle").into_battle()
    assert [side.edge for side in window.battle.terms.sides] == ["south", "north"]
    assert any(piece.kind == "river" for piece in window.battle.terms.layout.pieces)


def test_two_people_are_asked_to_look_away_between_deployments(menu):
    window = menu.enter("Set up a battle").press("Pitched battle").press("Ambush")
    window.click([spot for spot in window.app.ui.spots if spot.label == "Person"][1].rect.center)
    window.press("Begin the battle").until(lambda: window.has("I am ready")).press("I am ready")
    window.into_battle().until(lambda: window.has("Ready")).settle().press("Ready")
    window.until(lambda: window.has("I am ready"))
    assert [spot.label for spot in window.app.ui.spots if spot.label] == ["I am ready"]


def stroke(window, *places):
    pixels = [window.pixel(place) for place in places]
    window.post(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=1)
    for pixel in pixels[1:]:
        window.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(1, 0, 0))
    return window.post(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=1).frame()


def test_hills_and_a_building_are_drawn_and_its_doors_are_added_moved_and_removed(menu):
    window = menu.enter("Scenario editor").settle()
    draft = window.screen.draft

    def doors():
        return [whole(door) for door in draft.layout.pieces[-1].doors]

    for _ in range(2):
        stroke(window.press("Hill"), (24, 12))
    assert [piece.level for piece in draft.layout.pieces] == [1, 2]
    window.press("3")
    stroke(window.press("Building"), (20, 10), (24, 12), (28, 14))
    assert doors() == [(24, 14)]
    stroke(window.press("Place a door"), (19.7, 12))
    stroke(window, (24, 14), (25, 12), (26, 9))
    assert doors() == [(26, 10), (20, 12)]
    stroke(window, (22, 12), (22, 14), (22, 16))
    assert doors() == [(26, 14), (20, 16)]
    window.click(window.pixel((26, 14)), 3)
    assert doors() == [(20, 16)]
    window.key("z").key("z").settle()
    assert doors() == [(26, 10), (20, 12)]
    window.press("Save").key("return")
    window.screen.open(*own_scenarios().values())
    assert [(piece.level, piece.doors) for piece in window.screen.draft.layout.pieces] == [
        (1, ()),
        (3, ()),
        (1, draft.layout.pieces[-1].doors),
    ]


def test_a_scenario_is_drawn_mended_saved_and_played(menu):
    window = menu.enter("Scenario editor").settle()
    editor = window.screen
    assert "no units" in editor.verdict.problems[0] and not window.has("Play it")
    stroke(window.press("Jungle"), (10, 20), (16, 20), (16, 26), (10, 26))
    stroke(window, (13, 23), (13, 25), (13, 27))
    stroke(window, (16, 30), (17, 31), (18, 32))
    corners = editor.draft.document["terrain"][0]["outline"]
    assert sorted(map(whole, corners)) == [(10, 24), (10, 30), (16, 24), (18, 32)]
    window.key("z").key("z")
    assert (10, 20) in map(whole, editor.draft.document["terrain"][0]["outline"])
    window.key("y")
    stroke(window.press("Hut"), (30, 8)).key("delete")
    stroke(window.press("River"), (24, 0.5), (25, 18), (24, 35.5))
    window.press("Units").press("Add a unit…").pick("Askari").press("Place it on the table")
    stroke(window, (24.5, 18)).press("East").press("Add a force…").pick("Half mirror").settle()
    assert "river" in editor.verdict.problems[0]
    stroke(window, (24.5, 18), (12, 18), (6, 18)).settle()
    assert editor.verdict.scenario and "cannot reach each other" in editor.verdict.problems[0]
    stroke(window.press("Table").press("Ford"), (21, 10), (28, 10))
    stroke(window.press("Story").press("Add a flag"), (30, 20))
    stroke(
        window.press("Sides").press("East").press("Draw a deployment area"), (38, 4), (42, 10), (47, 20)
    ).settle()
    assert editor.verdict.problems == []
    window.press("Play it").press("I play West").into_battle().press("Menu").press("Save and leave")
    assert window.screen is editor
    window.press("Leave").press("Save").type("Name", "The Ford").key("return")
    saved = load_scenario(own_scenarios()["the-ford"], standard_rules())
    assert (
        saved.terms.layout == editor.verdict.scenario.terms.layout
        and saved.units == editor.verdict.scenario.units
    )
    assert saved.terms.sides[1].goal.kind == "hold"
    assert isinstance(window.enter("The Ford").press("Edit it").screen, Editor) and not window.screen.unsaved


def test_a_club_enters_its_casualties(menu, home):
    from skirmish.bridge.party_book import PartyBook

    window = menu.press("An expedition's fight").key("return").until(lambda: menu.has("With miniatures"))
    window.press("With miniatures").press("Print the set-up").press("Close").press("Enter the losses")
    window.type("askari-1 dead", "2")
    window.press("Back").press("Stay").press("The expedition beat them off").press("Record the outcome")
    outcome = PartyBook.load().party.unread.outcome
    assert outcome["winner"] == "expedition" and list(outcome["fates"].values()).count("dead") == 2


def test_the_editor_makes_a_convoy_and_those_who_want_its_bearers(menu, home):
    (home / "scenarios").mkdir()
    path = home / "scenarios" / "Column.toml"
    path.write_text(
        """
        objectives = [{ at = [6, 8], stores = true }, { at = [6, 12], stores = true }]
        [[sides]]
        name = "Column"
        edge = "west"
        goal = "raid"
        units = [{ profile = "expedition-leader" }, { profile = "bearer", figures = 6 }]
        [[sides]]
        name = "Raiders"
        edge = "east"
        units = [{ profile = "forest-spearman", figures = 8 }]
        """,
        "utf-8",
    )
    menu.screen._edit(path)
    window = menu.settle().press("Sides").press("Raid").pick("Convoy").settle().type("Loads", "2").settle()
    window.press("Raiders").press("Defeat").pick("Capture").settle().type("Captives", "4").settle()
    window.press("Save").key("return")
    ours, theirs = (side.goal for side in load_scenario(path, standard_rules()).terms.sides)
    assert (ours.kind, ours.loads, theirs.kind, theirs.figures) == ("convoy", 2, "capture", 4)
