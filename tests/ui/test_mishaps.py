"""Whatever bug the window meets, the work is kept, a report is written, and the menu comes back."""

from dataclasses import replace

import pygame
import pytest

from skirmish.ai.players import Player
from skirmish.ai.warming import warm_up
from skirmish.army.drafts import ForceDraft
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.judge import legal_actions
from skirmish.battle.engine.state import Plan
from skirmish.bridge.party_book import PartyBook
from skirmish.draw.terrain.painter import Painter
from skirmish.expedition import saving
from skirmish.river import laying
from skirmish.rules.files import changed_rules, load_rules, standard_rules
from skirmish.rules.house_rules import changes_in, own_sets
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import own_scenarios, read_scenario
from skirmish.ui.app import App
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.encounter.choice_screen import FightChoice
from skirmish.ui.matches import launching
from skirmish.ui.matches.match import Match
from skirmish.ui.matches.slots import saved_battles
from skirmish.ui.menu import Menu
from skirmish.ui.pickup.laying import Laying
from skirmish.ui.pickup.valley_game import ValleyGame
from tests.scenario.test_odd import case
from tests.ui.window import Window

RULES = standard_rules()


def bug(*_, **__):
    raise ZeroDivisionError("planted")


@pytest.fixture(autouse=True)
def no_pictures_in_the_menu(monkeypatch):
    """Each would take longer than its test."""
    monkeypatch.setattr("skirmish.ui.kit.open_book.TablePicture.draw", lambda *_: False)


@pytest.fixture
def window(menu, monkeypatch):
    """Guarded as in play. Elsewhere a bug must fail its test."""

    def frame(self, seconds=0.05):
        self.app.guarded_frame(pygame.event.get(), seconds)
        return self

    monkeypatch.setattr(Window, "frame", frame)
    return menu


def notice(window, home):
    """What it says, once it is back at the menu."""
    window.until(lambda: window.has("Go on"))
    said, (report,) = "\n".join(window.app.dialog.lines), (home / "bug-reports").glob("skirmish bug*")
    assert isinstance(window.screen, Menu) and not window.app.behind
    assert str(report) in said and "planted" in report.read_text()
    assert window.press("Go on").has("Workshop")
    return said


def crash(window, home):
    window.screen.draw = bug
    return notice(window, home)


def into_battle(window, seats=("human", "human")):
    warm_up()
    launching.begin(window.app, lambda: case("blind-no-room"), seats, 1, window.app.quit, "Leave")
    return window.until(lambda: isinstance(window.screen, BattleScreen)).screen.host


@pytest.mark.parametrize("where", ["update", "draw", "pointer_event"])
def test_a_bug_anywhere_in_a_frame_keeps_the_battle(window, home, where):
    match = into_battle(window)
    setattr(window.screen, where, bug)
    window.screen.close = bug
    assert str(match.slot) in notice(window.point((5, 300)), home)
    assert Match.load(match.slot).battle.decision == match.battle.decision and window.has("Continue")


@pytest.mark.parametrize("owner, name", [(Player, "choose"), (Painter, "paint")])
def test_a_bug_on_another_thread_is_met_too(window, home, monkeypatch, owner, name):
    window.until(lambda: not window.screen.busy)  # or the menu's picture would meet the bug too
    match = into_battle(window, ("veteran", "veteran"))
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, bug)
        assert str(match.slot) in notice(window.key("+"), home)


@pytest.mark.parametrize("trouble", ["", "The disk was full."])
def test_half_an_action_is_never_saved(window, home, monkeypatch, trouble):
    match = into_battle(window)
    good, match.trouble = match.slot.read_bytes(), trouble
    monkeypatch.setattr(Battle, "_carry_on", bug)
    monkeypatch.setattr("skirmish.battle.engine.battle.judge", lambda *_: Plan(lambda state: None))
    window.screen.update = lambda _: (seat := match.seat(match.battle.decision.side)).submit(
        next(legal_actions(seat.view()))
    )
    notice(window, home)
    assert saved_battles() == [match.slot] and match.slot.read_bytes() == good


def test_a_battle_whose_autosave_was_failing_gets_another_file(window, home):
    match = into_battle(window)
    match.slot.unlink()
    match.trouble = "The file is locked."
    said, (kept,) = crash(window, home), saved_battles()
    assert str(kept) in said and Match.load(kept).battle.decision == match.battle.decision


def test_the_editors_work_is_kept_beside_earlier_files(window, home):
    (home / "scenarios").mkdir()
    (earlier := home / "scenarios" / "Ford (rescued).toml").write_text('name = "Earlier"')
    with window.enter("Scenario editor").screen.draft.change() as document:
        document.update(name="Ford", rounds=17)
    assert str(kept := home / "scenarios" / "Ford (rescued) (2).toml") in crash(window, home)
    assert read_scenario(kept).rounds == 17 and read_scenario(earlier).name == "Earlier"


def test_a_profile_half_made_is_kept_with_its_force(window, home):
    window.enter("Forces").screen._edit(None)
    window.screen.profile = replace(window.screen.profile, name="Sapper", ag=7)
    assert str(kept := home / "forces" / "My force (rescued).toml") in crash(window, home)
    assert [(profile.name, profile.ag) for profile in ForceDraft.load(kept, RULES).own] == [("Sapper", 7)]


def test_house_rules_are_kept(window, home):
    window.enter("House Rules").screen.rules = changed_rules({"sight": {"limit": 9}})
    said, (kept,) = crash(window, home), own_sets().values()
    assert str(kept) in said and changes_in(load_rules(kept)) == {"sight": {"limit": 9}}


def test_an_expedition_and_its_shopping_are_kept(window, home):
    window.screen.explore(seed=1)._begin()
    screen = window.screen
    window.frame().press("Choose a port").pick("Boma")
    said = crash(window, home)
    assert str(screen.orders.slot) in said and saving.load(screen.orders.slot).state == screen.game.state
    assert "rations: +" in (home / "bug-reports" / "Outfitting (rescued).txt").read_text()


def test_a_party_is_kept(window, home):
    window.press("An expedition's fight").type("Party's name", "Second try")
    assert str(PartyBook.path()) in crash(window, home) and PartyBook.load().party.name == "Second try"


def test_a_valley_half_laid_is_kept_as_a_table(window, home):
    valley = laying.begin("single", 1, land=4)
    while len(valley.laid) < 4:
        valley.apply(valley.decision.choices[0])
    window.app.show(Laying(window.app, ValleyGame(valley, 1, "veldt", "AB", [True, True], bug, bug)))
    said, (kept,) = crash(window, home), own_scenarios().values()
    assert str(kept) in said
    assert "river" in {piece.kind for piece in load_scenario(kept, RULES).terms.layout.pieces}


def test_work_that_cannot_be_kept_is_owned_up_to(window, home):
    (home / "rules").write_text("not a folder")
    window.enter("House Rules").screen.rules = changed_rules({"sight": {"limit": 9}})
    assert "could not be kept" in crash(window, home)


@pytest.mark.parametrize("part", ["__init__", "draw"])
def test_a_failing_menu_is_given_up(window, monkeypatch, part):
    window.screen.draw = bug
    monkeypatch.setattr(Menu, part, bug)
    assert not window.frame().has("Go on")
    window.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    with pytest.raises(SystemExit) as stopped:
        window.app.run()
    assert stopped.value.code == 1


def test_a_window_that_can_draw_nothing_closes(window, monkeypatch, capsys):
    monkeypatch.setattr(App, "draw", bug)
    with pytest.raises(SystemExit) as stopped:
        window.app.run()
    assert stopped.value.code == 1 and "bug-reports" in capsys.readouterr().err


def test_an_encounter_that_meets_a_bug_is_unfinished_and_can_be_resumed(run, home, monkeypatch):
    def close_the_window(*_):
        pygame.event.post(pygame.Event(pygame.QUIT))

    out, offered = home.parent / "outcome.json", []
    command = ("encounter", "forest-ambush", "--seed", 1, "--players", "human,veteran", "--out", out)
    monkeypatch.setattr(BattleScreen, "update", lambda *_: close_the_window() or bug())
    ran = run(*command)
    assert ran.code == 3 and not out.exists() and str(home / "encounters") in ran.err

    def look(ways, seconds):
        offered.extend(spot.label for spot in ways._app.ui.spots)
        pygame.event.post(pygame.Event(pygame.QUIT if offered else pygame.USEREVENT))

    monkeypatch.setattr(FightChoice, "update", look)
    assert run(*command).code == 3 and "Resume" in offered
