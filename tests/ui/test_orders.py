"""Every action and reaction, given with the mouse."""

import math

import pygame
import pytest

from skirmish.ai.players import play_out
from skirmish.battle.actions.spot import Spot
from skirmish.battle.engine.events import Attacked, Rolled
from skirmish.battle.records.accounts import account_of
from skirmish.dice.streams import Stream
from skirmish.reports.battle_report import report_page
from skirmish.ui.kit.widgets import Ui
from skirmish.ui.matches import launching
from skirmish.ui.matches.match import Match
from tests.abilities.troops import fight_with
from tests.staging import Fight, file_of, patch, scenario, unit
from tests.ui.window import Window

SMALL = {"table": {"width": 30, "depth": 24}}
FAR = unit("doctor", (28, 22))


def opened(slot, west, east, terrain=(), seats=("human", "human"), habits=(), **changes):
    fight = Fight(west, east, terrain, seed=1, **SMALL)
    for name, change in changes.items():
        fight.set(name, **change)
    fight.battle.opening = tuple(fight.state.units.values())
    return Window.on(fight.battle, slot, seats, habits=dict(habits)), fight


def logged(window, kind):
    return [entry.event for entry in window.battle.log if isinstance(entry.event, kind)]


def test_a_click_finds_a_route_round_a_hut_and_undo_takes_it_back(slot):
    window, fight = opened(
        slot, [unit("hero", (5, 10)), unit("guard", (2, 2))], [FAR], [patch("hut", 7, 9, 9, 11)]
    )
    window.click(window.at("hero")).point(window.pixel((11, 10)))
    shown = window.screen.pointing.intent(window.screen.orders).plan.ap
    window.click(window.pixel((11, 10)))
    assert fight["hero"].places[0] == pytest.approx((11, 10), abs=0.05)
    assert 10 - fight.ap == pytest.approx(shown) and 6.8 < shown < 7.8
    window.press("Undo")
    assert (fight["hero"].places, fight.asked) == (((5, 10),), "activate")


def test_a_move_beyond_reach_goes_as_far_as_it_can_through_its_waypoints(slot):
    window, fight = opened(slot, [unit("hero", (5, 10))], [FAR])
    window.key("left shift", pygame.KMOD_SHIFT).click(window.pixel((5, 14))).key("left shift")
    window.click(window.pixel((25, 14)))
    assert fight["hero"].places[0] == pytest.approx((11, 14), abs=0.1)


def test_a_dragged_group_settles_into_cover(slot):
    window, fight = opened(
        slot, [unit("askari", *file_of(8, 8, 4))], [FAR], [patch("scrub", 10, 8.6, 13, 12)]
    )
    window.drag(window.at("askari", 1), window.pixel((11, 10)))
    assert all(fight.state.table.cover_at(place) for place in fight["askari"].places)


def test_figures_are_arranged_one_by_one_for_the_price_of_the_dearest(slot):
    window, fight = opened(slot, [unit("askari", (8, 8), (8, 10))], [FAR])
    window.press("Arrange figures").drag(window.at("askari", 0), window.pixel((10, 8)))
    window.drag(window.at("askari", 1), window.pixel((11, 10))).press("Make this move")
    assert [round(x) for x, _ in fight["askari"].places] == [10, 11]
    assert fight.ap == pytest.approx(4, abs=0.05)


@pytest.mark.parametrize(
    ("command", "x", "mode", "special"),
    [
        ("Shoot", 15, "shot", None),
        ("Precision Attack", 15, "shot", "precision"),
        ("Concentrated Fire", 15, "shot", "concentrated"),
        ("Charge", 15, "charge", None),
        ("Fight", 9, "fight", None),
        ("Measured Strike", 9, "fight", "measured"),
    ],
)
def test_attacks(slot, command, x, mode, special):
    window, _ = opened(slot, [unit("askari", (8, 8), (8, 9))], [unit("warrior", *file_of(x, 8, 6))])
    window.press(command).click(window.at("warrior"))
    ours = [event.strike for event in logged(window, Attacked) if event.strike.attacker == "askari"]
    assert [(strike.mode, strike.special) for strike in ours] == [(mode, special)]


@pytest.mark.parametrize(
    ("command", "x", "changes", "purpose"),
    [
        ("Spot", 15, {"chief": {"hidden": True}}, "spot"),
        ("Soliloquy", 15, {}, "soliloquy"),
        ("Break away", 9, {}, "break-away"),
        ("Try to rally", 15, {"hero": {"broken": True}}, "rally"),
    ],
)
def test_other_rolls(slot, command, x, changes, purpose):
    window, _ = opened(slot, [unit("hero", (8, 8))], [unit("chief", (x, 8))], **changes)
    if window.press(command).screen.orders.command:
        window.click(window.at("chief"))
    assert logged(window, Rolled)[0].purpose == purpose


def test_standing_hiding_holding_and_withdrawing(slot):
    west = [unit("hero", (4, 8)), unit("askari", (2, 20))]
    window, fight = opened(
        slot, west, [FAR], [patch("scrub", 3, 6, 9, 10)], hero={"prone": True}, doctor={"done": True}
    )
    window.press("Hero").press("Stand up").press("Hide").press("Hold Action")
    assert (fight["hero"].prone, fight["hero"].hidden, fight["hero"].holding) == (False, True, "rifle")
    window.frame().press("Withdraw")
    assert fight["askari"].fighting
    window.press("Withdraw")
    assert fight["askari"].status == "safe"


def under_fire(slot):
    window, fight = opened(slot, [unit("hero", (8, 8))], [unit("chief", (20, 8)), unit("guard", (20, 10))])
    window.press("Shoot").click(window.at("chief")).frame().frame()
    return window.press("To the table") if window.has("To the table") else window, fight


def test_the_defender_is_asked_about_its_bodyguard_and_diving(slot):
    window, fight = under_fire(slot)
    window.press("Guard").press("Dive!")
    assert fight["guard"].prone and logged(window, Rolled)[0].against.unit == "guard"


def test_never_stops_a_question_from_being_asked_again(slot):
    window, fight = under_fire(slot)
    window.press("Never").press("Always")
    assert fight["chief"].prone
    assert Match.load(slot).habits[1] == {"habits": {"bodyguard": "never", "dive": "always"}}


def test_a_held_shot_is_offered(slot):
    window, fight = opened(
        slot, [unit("askari", (8, 8))], [unit("warrior", *file_of(20, 8, 6))], seats=("human", "veteran")
    )
    window.press("Hold Action").until(lambda: window.has("Fire")).press("Fire")
    assert logged(window, Attacked)[0].strike.running == "warrior" and not fight["askari"].holding


def test_units_are_deployed_by_dragging(slot):
    window = Window.on(scenario([unit("askari", figures=3)], [FAR], **SMALL).begin(1), slot).settle()
    window.drag(window.at("askari"), window.pixel((3, 3)))
    window.drag(window.at("askari"), window.pixel((20, 3)))  # outside the area
    assert all(math.dist(place, (3, 3)) < 2 for place in window.battle.state.units["askari"].places)
    assert window.press("Ready").battle.state.round == 1


def test_surrender_is_confirmed(slot):
    window, fight = opened(slot, [unit("hero", (8, 8))], [FAR])
    assert window.press("Menu").press("Surrender").press("Fight on").battle.result is None
    window.press("Menu").press("Surrender").press("Surrender")
    assert fight.battle.result.ending == "surrender"


def test_two_people_get_a_hand_over_screen_while_there_are_secrets(slot):
    window, _ = opened(
        slot, [unit("hero", (8, 8))], [unit("chief", (20, 8), blind=True)], [patch("scrub", 19, 7, 21, 9)]
    )
    window.press("Stand fast").frame()
    assert [spot.label for spot in window.app.ui.spots if spot.label] == ["I am ready"]
    assert window.key("return").has("I am ready")
    window.key("y").frame().press("To the table").frame().press("Show itself")
    assert "chief" in window.battle.state.units


def test_a_game_between_two_people_keeps_its_secrets_when_it_is_opened_again(slot):
    window, _ = opened(
        slot, [unit("hero", (8, 8))], [unit("chief", (20, 8), blind=True)], [patch("scrub", 19, 7, 21, 9)]
    )
    launching.resume(window.app, slot, window.app.quit)
    window.frame().until(lambda: any(spot.label for spot in window.app.ui.spots))
    assert [spot.label for spot in window.app.ui.spots if spot.label] == ["I am ready"]


@pytest.mark.parametrize(("habit", "asked"), [("ask", False), ("always", True), ("never", False)])
def test_luck_is_not_offered_for_a_trifle_unless_the_player_wants_that(slot, habit, asked):
    fight = Fight(
        [unit("hero", (8, 8))], [unit("chief", (20, 8), hidden=True)], west_side={"luck": 1}, **SMALL
    )
    fight.activate("hero").do(Spot("chief"), (5, 0), (4, 1))
    fight.state.dice = Stream(1)
    window = Window.on(fight.battle, slot, habits={"luck": habit}).settle()
    assert window.has("Roll again") == asked and fight.state.luck_spent == (0, 0)
    assert not window.has("Undo")


@pytest.mark.parametrize(("habit", "spent"), [("ask", True), ("never", False)])
def test_the_computer_spends_no_luck_for_a_player_who_never_does(slot, habit, spent):
    foes = [unit("hero", (12, y), id=f"foe-{y}") for y in (6, 8, 10)]
    fight = Fight([unit("hero", (8, 8), leader=True)], foes, west_side={"luck": 4}, **SMALL)
    fight.state.dice = Stream(1)
    window = Window.on(fight.battle, slot, ("human", "veteran"), habits={"luck": habit}, speed="instant")
    window.screen.host.set_player(0, "veteran")
    window.until(lambda: fight.battle.result)
    assert bool(fight.battle.state.luck_spent[0]) == spent


def test_canoes_land(slot):
    window, fight = opened(slot, [unit("askari", (9, 8), afloat=True)], [FAR], [patch("river", 8, 0, 12, 24)])
    window.press("Land")
    assert not fight["askari"].afloat


def test_a_shooter_can_choose_to_walk_up_and_fight(slot):
    window, fight = opened(slot, [unit("hero", (8, 8))], [unit("chief", (10.5, 8))])
    window.screen.orders.habits.end_after_attack = False
    window.press("Fight").click(window.at("chief")).settle()
    blows = [(event.strike.attacker, event.strike.mode) for event in logged(window, Attacked)]
    assert blows == [("hero", "fight"), ("chief", "fight")]
    assert fight.ap == pytest.approx(10 - 1.5 - 3, abs=0.05)


def test_a_hint_shows_a_move_with_its_reason_and_changes_nothing_until_it_is_followed(slot):
    window, _ = opened(slot, [unit("hero", (5, 10))], [unit("warrior", *file_of(28, 8, 3))])
    before = len(window.battle.log)
    window.key("i").settle()
    advice = window.screen._board.hint.shown
    assert advice.title.startswith("Hero: ") and advice.why and len(window.battle.log) == before
    follow = next(label for label in ("Do that", "Make the move") if window.has(label))
    assert not window.key("escape").has(follow) and window.app.dialog is None
    window.press("Hint").settle().press(follow)
    assert len(window.battle.log) > before and not window.has(follow)


def test_the_seed_is_shown_only_once_the_battle_is_over(slot, monkeypatch):
    battle, written, text = (
        scenario([unit("hero", (10, 10))], [unit("chief", (40, 40))]).begin(987123),
        [],
        Ui.text,
    )
    monkeypatch.setattr(
        Ui, "text", lambda ui, words, *more, **named: written.append(words) or text(ui, words, *more, **named)
    )
    window = Window.on(battle, slot)
    assert window.press("Menu").has("Back to the table") and "987123" not in " ".join(written) + report_page(
        account_of(battle, [0])
    )
    play_out(battle, ("rush", "rush"))
    assert "987123" in report_page(account_of(battle, [0]))
    window.press("Back to the table").until(lambda: window.has("Look at the table")).press(
        "Look at the table"
    )
    assert window.press("Menu").frame() and "987123" in " ".join(written)


def test_orders_are_given_to_a_friend_and_a_gun_is_reloaded(slot):
    friends = [unit("askari", (10, 14))]
    fight = fight_with(["blast 3", "reload 2"], ["orders"], friends=friends, seed=1, **SMALL)
    window = Window.on(fight.battle, slot, ("human", "human"))
    window.click(window.at("ours")).press("Give orders").point(window.at("askari")).click(window.at("askari"))
    assert fight["askari"].full_ap == 9 and not window.has("Reload")
    window.screen.orders.habits.end_after_attack = False
    window.press("Shoot").point(window.at("warrior")).click(window.at("warrior")).settle()
    assert logged(window, Attacked)[0].strike.burst and fight["ours"].empty
    window.key("d")
    assert not fight["ours"].empty
