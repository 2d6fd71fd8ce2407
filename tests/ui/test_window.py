import os
import re
import subprocess
import sys
from collections import Counter
from itertools import combinations, product

import pygame
import pytest

from skirmish.ai.players import Player, play_out
from skirmish.battle.engine.events import Hurt
from skirmish.battle.engine.position import gap
from skirmish.bridge.encounter import read_encounter
from skirmish.bridge.parties import Party
from skirmish.bridge.party_book import PartyBook
from skirmish.bridge.staging import stage
from skirmish.reports.epilogue import epilogue_of
from skirmish.rules.files import standard_rules
from skirmish.ui.app import App
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.encounter.choice_screen import FightChoice
from skirmish.ui.entry_points import new_app
from skirmish.ui.kit.lettering import rendered
from skirmish.ui.matches.launching import launch
from skirmish.ui.matches.match import Match
from skirmish.ui.menu import Menu
from skirmish.ui.settings import Settings
from tests.actions import a
from tests.battle.twins import twins
from tests.sampling import mostly_thorough
from tests.staging import CASES, Fight, scenario, shipped, unit
from tests.ui.window import Window

AMBUSH = CASES / "encounter-ambush.json"


def play_with_the_mouse(window, speed="instant"):
    """As a beginner might: attack the nearest enemy if that can be done, or else march east."""
    window.until(lambda: isinstance(window.screen, BattleScreen))
    window.app.settings.speed = speed
    while not window.battle.result:
        window.until(lambda: window.screen.live or window.app.dialog or window.battle.result)
        orders = window.screen.orders
        answer = next(
            filter(
                window.has,
                (
                    "To the table",
                    "Ready",
                    "We go first",
                    "Dive!",
                    "Fire",
                    "Nobody",
                    "Roll again",
                    "Try to rally",
                    "Stand up",
                    "Get through",
                ),
            ),
            None,
        )
        if answer:
            window.press(answer)
        elif orders.acting:
            view, turn = orders.acting, window.battle.state.activation
            enemy = min(view.enemies(view.acting), key=lambda enemy: gap(view.acting, enemy))
            x, y = view.acting.places[0]
            before = window.screen.orders.view
            if window.click(window.at(enemy.id)).has("Do it"):
                window.press("Do it")
            if before is window.screen.orders.view and not (turn and turn.moved_ap):
                window.click(window.pixel((x + 7, y)))
            if window.has("Cancel"):  # a losing trade, or the click on the ground met an enemy's body
                window.press("Cancel")
            if before is window.screen.orders.view:
                window.press("End activation" if turn else "Stand fast")
        elif orders.choices:
            window.click(window.at(orders.choices[0]))
    return window.until(lambda: window.app.dialog)


def from_the_menu():
    window = Window()
    window.app.show(Menu(window.app, standard_rules()))
    return window.frame()


def test_a_whole_battle_from_the_menu_to_the_result(home, monkeypatch):
    monkeypatch.setattr("skirmish.ui.matches.launching.fresh_seed", lambda: 3)
    window = play_with_the_mouse(from_the_menu().enter("Attack on the Camp").press("Begin the battle"))
    assert window.battle.result.rounds >= 2
    assert not list((home / "saves").iterdir())
    assert window.key("return").press("Main menu").has("Begin the battle")


def encounter_window(kept):
    window, encounter = Window(), read_encounter(str(AMBUSH))
    FightChoice(
        window.app, encounter, stage(encounter, standard_rules(), 2), 2, kept.append, window.app.quit
    ).begin()
    return window.frame()


@pytest.mark.thorough
def test_an_encounter_that_is_left_is_resumed_and_ends_with_one_outcome(home):
    kept = []
    window = encounter_window(kept).press("Play the expedition")
    window.until(lambda: window.has("To the table")).press("To the table").until(lambda: window.screen.live)
    log = window.battle.log
    assert not window.post(pygame.QUIT).frame().app.running and not kept
    window = encounter_window(kept).press("Resume")
    window.until(lambda: isinstance(window.screen, BattleScreen))
    assert window.battle.log[: len(log)] == log
    play_with_the_mouse(window)
    assert len(kept) == 1 and len(kept[0]["fates"]) == 26
    assert not list((home / "encounters").iterdir())


@pytest.mark.parametrize("way", ["Resolve at once", "Watch", "Play the expedition"])
@pytest.mark.thorough
def test_every_way_to_fight_starts_alike(run, way):
    kept = []
    window = encounter_window(kept).press(way)
    if way == "Play the expedition":  # and hand it straight to the computer
        window.until(lambda: window.has("To the table")).key("escape").key("f10")
        window.press("Let the computer play my side")
    window.app.display.size = (100, 100)  # too small to draw in, which is most of the time that it takes
    window.until(lambda: kept)
    assert kept == [run("encounter", AMBUSH, "--auto", "--seed", 2, "--json").json]


def test_a_forecast_is_shown_before_choosing(monkeypatch):
    monkeypatch.setattr("skirmish.ui.encounter.choice_screen._REHEARSALS", 3)
    window = encounter_window([]).press("Forecast").settle()
    assert "of 3 battles" in window.screen._forecast_lines()[0] and window.has("Play the expedition")


def test_a_party_is_typed_in_fights_is_updated_and_the_update_is_undone(monkeypatch):
    def type_in(label, text):
        window.press(label).post(pygame.TEXTINPUT, text=text).frame()

    for module in ("form", "party_editor"):
        monkeypatch.setattr(f"skirmish.ui.encounter.{module}.fresh_seed", lambda: 1)
    window = from_the_menu().press("An expedition's fight").press("New party").press("Roll one")
    for label, text in {
        "Party's name": "Zoë's <b>",
        "Askaris": "3",
        "Bearers": "x",
        "Warriors": "30",
    }.items():
        type_in(label, text)
    before = PartyBook.load().party
    assert (before.name, before.sheet.fit, before.fight.warriors) == (
        "Zoë's <b>",
        {"askari": 3, "bearer": 10},
        30,
    )
    window.press("To the fight").until(lambda: window.has("Resolve at once")).press("Resolve at once")
    window.until(lambda: window.has("Back to the expedition"))
    window = from_the_menu().press("An expedition's fight")  # as after a crash: the report is not lost
    assert PartyBook.load().party.sheet == before.sheet
    window.press("Update the party")
    assert PartyBook.load().party.sheet.fit["askari"] < 3
    window.press("Undo the last update")
    assert [party.sheet for party in PartyBook.load().parties] == [Party(name="x").sheet, before.sheet]


@pytest.mark.thorough
def test_every_event_can_be_played_out(slot):
    window = Window.on(
        shipped("jungle-ambush").begin(1), slot, ("veteran", "random"), (640, 480), speed="fast"
    )
    while not window.app.dialog:
        window.frame(0.15)
    assert window.screen.animator.scene.units.keys() >= {"leader", "bearers"}
    assert window.screen.animator.story.passages[-1].text and window.has("Leave")


def test_the_game_is_saved_after_every_action_and_the_menu_continues_it(slot):
    window = Window.on(shipped("camp-attack").begin(1), slot)
    for _ in range(12):
        window.frame()
        assert Match.load(slot).battle.log == window.battle.log
    log, window = window.battle.log, from_the_menu().press("Continue")
    window.until(lambda: isinstance(window.screen, BattleScreen))
    assert window.battle.log == log and len(log) > 3


def test_a_save_that_is_cut_off_half_written_leaves_the_last_one_whole(slot, monkeypatch):
    def die(file):
        raise KeyboardInterrupt

    match = Match.seating(shipped("mirror").begin(1), ("veteran", "veteran"), slot)
    match.save()
    log = list(match.battle.log)
    monkeypatch.setattr(os, "fsync", die)
    with pytest.raises(KeyboardInterrupt):
        (seat := match.seat(match.battle.decision.side)).submit(match.players[0].choose(seat.view()))
    assert Match.load(slot).battle.log == log != match.battle.log


def test_a_damaged_save_is_named_and_left_alone(slot, monkeypatch):
    said = []
    monkeypatch.setattr("skirmish.ui.kit.dialogs.message", lambda app, title, text, **_: said.append(text))
    Match.seating(shipped("mirror").begin(1), ("human", "veteran"), slot).save()
    slot.write_bytes(damaged := slot.read_bytes()[:-200])
    window = from_the_menu().press("Continue").until(lambda: said)
    assert slot.name in said[0] and slot.read_bytes() == damaged and window.frame().has("Continue")


def test_a_folder_that_cannot_be_written_is_reported_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    window = (
        Window.on(shipped("camp-attack").begin(1), tmp_path / "file" / "save.json").settle().press("Ready")
    )
    assert "cannot be written" in window.screen.host.trouble
    assert any("cannot be written" in spot.tip for spot in window.app.ui.spots)


@pytest.mark.parametrize(
    ("size", "text_size"),
    mostly_thorough(
        product([(1280, 720), (1366, 1024), (2560, 1080), (3840, 2160)], ["small", "large"]),
        [((1280, 720), "large"), ((1366, 1024), "small")],
    ),
)
def test_every_control_is_in_reach_and_none_covers_another(slot, size, text_size):
    def check():
        controls = [spot for spot in window.app.ui.spots if spot.click]
        assert controls and all(window.app.surface.get_rect().contains(spot.rect) for spot in controls)
        assert not [(a.label, b.label) for a, b in combinations(controls, 2) if a.rect.colliderect(b.rect)]
        assert min(spot.rect.height for spot in controls) >= size[1] / 60

    fight = Fight([unit("hero", (8, 8))], [unit("chief", (20, 8))], seed=1, table={"width": 24, "depth": 12})
    window = Window.on(fight.battle, slot, size=size, text_size=text_size)
    for label in ("Help", "Close", "Menu", "Options", "Close", "Menu", "Surrender", "Surrender"):
        check()
        window.press(label)
    window.frame()
    check()
    window.app.show(Menu(window.app, standard_rules()))
    window.frame()
    for label in ("An expedition's fight", "Animal", "Explorer"):
        check()
        window.press(label)
    check()


@pytest.mark.parametrize(
    ("size", "notches"),
    [((1280, 720), 0), ((1280, 720), 5), pytest.param((3840, 2160), 3, marks=pytest.mark.thorough)],
)
def test_picking_and_inches_hold_at_any_size_and_zoom(slot, size, notches):
    fight = Fight([unit("hero", (22, 24)), unit("guard", (23, 24))], [unit("chief", (45, 45))], seed=1)
    window = Window.on(fight.battle, slot, size=size)
    pixel = window.at("hero")
    window.point(pixel).post(pygame.MOUSEWHEEL, x=0, y=notches).frame()
    assert window.at("hero") == pytest.approx(pixel, abs=3)
    window.click(window.pixel((22.4, 24))).click(window.pixel((19, 24)))
    assert (fight.state.turn.unit, fight.ap) == ("hero", pytest.approx(7, abs=0.08))


def test_twins_give_the_same_pixels(slot):
    pictures = []
    for twin in twins():
        battle = twin.begin(3)
        battle.apply(a.ChooseFirst(0))
        window = Window.on(battle, slot).press("Hero")
        pictures.append(
            [window.point(window.at(name)).settle().pixels() for name in ("Blind 1", "Blind 2", "Blind 3")]
        )
    assert pictures[0] == pictures[1] and len(set(pictures[0])) == 3


def test_accents_show_and_markup_stays_text():
    new_app()

    def width(text):
        return rendered(text, 20, (0, 0, 0)).width

    assert width("<b>Zoe</b>") > 2 * width("Zoe")
    shapes = {
        pygame.image.tobytes(rendered(text, 20, (0, 0, 0)), "RGBA") for text in ("e", "é", "ë", "\uffff")
    }
    assert len(shapes) == 4


@pytest.mark.parametrize("words", mostly_thorough([[], ["play", "mirror"], ["encounter", str(AMBUSH)]], [[]]))
def test_with_no_display_a_command_says_so(words):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {
        "SDL_VIDEODRIVER": "none"
    }
    ran = subprocess.run([sys.executable, "-m", "skirmish", *words], env=bare, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "no display" in ran.stderr and "--auto" in ran.stderr and "Traceback" not in ran.stderr


def test_closing_the_window_on_an_encounter_writes_no_outcome(run, tmp_path, monkeypatch):
    monkeypatch.setattr(App, "run", lambda app: None)
    ran = run("encounter", AMBUSH, "--out", tmp_path / "outcome.json", "--json")
    assert (ran.code, ran.out) == (3, "") and not (tmp_path / "outcome.json").exists()


@pytest.mark.parametrize(("left", "opens"), [((900, 600), (900, 600)), ((200, 100), (640, 360))])
def test_the_window_opens_at_the_size_that_it_was_left(left, opens):
    app = new_app(left)
    app.screen.draw = lambda ui: None
    app.screen.update = lambda seconds: app.quit()
    app.run()
    assert new_app().surface.size == opens


def test_the_camera_frames_the_fight_until_the_player_takes_it_in_hand(slot):
    battle = scenario([unit("hero", (20, 20))], [unit("levy", (30, 24))]).begin(1)
    window = Window.on(
        battle, slot, habits={"first": "always"}, seats=("human", "human"), follow=True
    ).settle()
    near = window.screen.viewport.camera
    assert all(near.rect.collidepoint(window.at(name)) for name in ("hero", "levy"))
    assert window.key("home").frame().screen.viewport.camera.scale < near.scale * 0.6
    assert window.key("home").settle().screen.viewport.camera.scale == near.scale


def test_the_ending_tells_who_did_most_and_who_was_lost(slot):
    battle = shipped("man-eaters").begin(2)
    result = play_out(battle, ("veteran", "veteran"))
    village, lions = epilogue_of(battle).records
    hurt = [entry.event for entry in battle.log if isinstance(entry.event, Hurt)]
    dealt = sum(event.lost for event in hurt if battle.state.units[event.unit].side == 0)
    assert lions.foremost.side == 1 and dealt / 2 <= int(re.search(r"(\d+) wound", lions.praise)[1]) <= dealt
    fates = [
        fate for unit in battle.opening if unit.side == 0 for fate in result.fates.get(unit.roster.id, ())
    ]
    told = {
        fate: int(count) for count, fate in re.findall(r"(\d+) (dead|wounded|fled|captured)", village.losses)
    }
    assert told == Counter(fate for fate in fates if fate != "fit") != {}
    assert Window.on(battle, slot).frame().press("Figure by figure").press("The story").has("Watch it again")


@pytest.mark.parametrize(("loser", "remembered"), [(1, ["recruit"]), (0, [])])
def test_the_menu_remembers_a_win_over_the_computer(menu, slot, loser, remembered):
    battle = shipped("tutorial").begin(1)
    while battle.decision.side != loser or battle.decision.kind != "activate":
        battle.apply(Player.seated("rush", 1, 0).choose(battle.view(battle.decision.side)))
    battle.apply(a.Surrender())
    launch(menu.app, lambda: Match.seating(battle, ("human", "recruit"), slot), menu.app.quit)
    menu.until(lambda: isinstance(menu.screen, BattleScreen)).frame()
    assert Settings.load().beaten("Tutorial") == remembered
