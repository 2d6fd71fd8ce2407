"""What one person has answered for good is never answered for another."""

import pytest

from skirmish.draw.terrain.table_art import TableArt
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.matches.launching import exits_from
from skirmish.ui.matches.match import Match
from skirmish.ui.settings import Settings
from tests.sampling import mostly_thorough
from tests.staging import scenario, unit
from tests.ui.test_orders import SMALL, opened, under_fire
from tests.ui.window import Window

PEOPLE = ("human", "human")


def reloaded(slot):
    window, match = Window(), Match.load(slot)
    exits = exits_from(window.app, match, window.app.quit, "Leave", lambda match: "")
    window.app.show(BattleScreen(window.app, match, TableArt(match.battle.terms.layout), exits))
    return window.frame()


def next_asked_who_goes_first(window):
    """Both sides stand fast until then."""
    while not window.frame().has("We go first"):
        assert not window.battle.result
        window.press("To the table") if window.has("To the table") else window.key("w")
    return window.screen.orders.side


@pytest.mark.parametrize("reloads", mostly_thorough([False, True], [True]))
def test_always_go_first_is_for_the_seat_that_said_so(slot, reloads):
    battle = scenario([unit("hero", (2, 2))], [unit("hero", (28, 22), id="rival")], rounds=20, **SMALL).begin(
        1
    )
    window = Window.on(battle, slot, PEOPLE)
    eager = next_asked_who_goes_first(window)
    window.press("Always")
    window = reloaded(slot) if reloads else window
    asked = 0
    while window.battle.state.round < asked + 3:  # until the eager one has won the initiative twice more
        assert next_asked_who_goes_first(window) == 1 - eager
        window.press("We go first")
        asked += 1
    assert asked and Settings.load().habits == {}


def test_answers_for_games_alone_are_not_given_for_a_friend(slot):
    for question in ("bodyguard", "dive"):
        Settings.load().set_habit(question, "never")
    window, _ = under_fire(slot)
    assert window.press("Nobody").has("Dive!")


def test_nor_when_one_of_the_two_has_left_a_side_to_the_computer(slot):
    Settings.load().set_habit("bodyguard", "never")
    under_fire(slot)[0].screen.host.set_player(0, "veteran")
    window = reloaded(slot).frame()
    assert window.press("To the table").has("Nobody")


def test_going_on_after_an_attack_is_for_one_seat_too(slot):
    window, _ = opened(slot, [unit("hero", (8, 8))], [unit("askari", (20, 8))])
    window.click(window.at("askari")).press("Then go on")
    assert not reloaded(slot).screen.orders.habits.end_after_attack
    window.key("escape").key("w").frame()
    assert window.screen.orders.side == 1 and window.screen.orders.habits.end_after_attack
    assert Settings.load().end_after_attack


def test_a_player_alone_keeps_an_answer_for_later_battles(slot):
    battle = scenario([unit("hero", (2, 2))], [unit("doctor", (28, 22))], rounds=12, **SMALL).begin(1)
    window = Window.on(battle, slot, ("human", "rush"))
    next_asked_who_goes_first(window)
    window.press("Always")
    assert Settings.load().habits == {"first": "always"}


def test_options_turns_the_asking_back_on_for_the_seat_that_opens_it(slot):
    window, _ = under_fire(slot)
    window.screen.orders.habits.set_habit("first", "always")
    window.press("Menu").press("Options").press("Ask")
    assert Match.load(slot).habits[1]["habits"] == {"first": "ask"} and Settings.load().habits == {}


@pytest.mark.parametrize("by_habit", [True, False])
def test_the_log_says_when_never_has_declined_a_dive(slot, by_habit):
    window, _ = under_fire(slot)
    animator = window.screen.animator
    window.screen.orders.habits.set_habit("dive", "never" if by_habit else "ask")
    window.press("Nobody")
    (window if by_habit else window.press("Stand")).settle()
    animator.rewind()  # as an undo does
    words = f"Hero shot at Chief{' (no dive: set to Never)' * by_habit}, and "
    assert any(each.text.startswith(words) for each in animator.story.passages)
