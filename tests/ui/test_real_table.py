"""The window as the umpire of a fight with miniatures."""

import json
import math
from collections import Counter

import pytest

from skirmish.battle.engine.events import Attacked
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.party_book import PartyBook
from skirmish.bridge.staging import stage
from skirmish.rules.files import standard_rules
from skirmish.table.paths import middle
from skirmish.ui.matches.match import Match
from skirmish.ui.menu import Menu
from skirmish.ui.miniatures.my_table import MyTable
from tests.bridge.meetings import encounter
from tests.staging import file_of, patch, scenario, shipped, unit
from tests.ui.club import Club, at_a_real_table, opened, umpire_of

TABLE = {
    "width": 36,
    "depth": 30,
    "scenery": [{"kind": "jungle", "count": 5, "size": [7, 5]}, {"kind": "hill"}],
}
ASKARIS = unit("askari", (5, 9), (5, 10.2), (6.2, 9), (6.2, 10.2))


def staged(kind="ambush", seed=1):
    return stage(check_encounter(encounter(kind=kind, terrain="jungle", table=TABLE)), standard_rules(), seed)


def my_turn(slot, east=None, terrain=(), own_dice=(False, False), also=()):
    """With the table laid, and West's askaris to act."""
    east = east or [unit("warrior", *file_of(20, 7, 6, 1.2))]
    made = scenario([ASKARIS, *also], east, terrain, table={"width": 30, "depth": 20})
    battle = next(
        b for seed in range(20) if (b := at_a_real_table(made, seed, own_dice)).decision and _we_start(b)
    )
    window = umpire_of(battle, slot, habits={"first": "always"})
    Club(window).play(lambda: window.screen.live and window.screen.orders.acting)
    return window


def _we_start(battle):
    return battle.decision.side == 0 and battle.decision.kind in ("first", "dice")


def where(window, name):
    return middle(window.battle.state.units[name].places)


def test_a_move_and_an_attack_take_four_inputs_even_if_the_drag_is_an_inch_long(slot):
    window = my_turn(slot)
    window.drag(window.at("askari"), window.pixel((10, 9))).until(lambda: window.screen.live)
    window.click(window.at("warrior")).click(window.at("warrior"))
    window.until(lambda: window.screen.guide.card)
    assert any(isinstance(entry.event, Attacked) for entry in window.battle.log)
    window.key("return").until(lambda: window.battle.state.units["askari"].done)
    assert where(window, "askari") == pytest.approx((10.6, 9.6), abs=0.1)


@pytest.mark.parametrize("answer, ends", [("y", 14.1), ("n", 12.6)])
def test_a_move_that_is_a_little_too_long_is_queried(slot, answer, ends):
    window = my_turn(slot)
    window.drag(window.at("askari"), window.pixel((13.5, 9)))
    assert '1½" further' in window.screen.orders.query.note and where(window, "askari")[0] == pytest.approx(
        5.6
    )
    window.key(answer).frame().frame()
    assert where(window, "askari")[0] == pytest.approx(ends, abs=0.6)
    card = window.screen.guide.card
    assert (card and card.tasks[0].words) == ("Askari: too far" if answer == "n" else None)


def test_a_unit_dragged_onto_an_enemy_charges_and_is_told_where_it_stands(slot):
    window = my_turn(slot, east=[unit("levy", (11, 9), (11, 10.2))])
    window.drag(window.at("askari"), window.at("levy"))
    assert window.screen.orders.offer.shown.action.tag == "charge"
    window.screen.orders.take(window.screen.orders.offer.shown)
    task = window.until(lambda: window.screen.guide.card).screen.guide.card.tasks[0]
    assert task.words == "Askari: touching Levy" and len(task.places) == 4


def test_a_group_leaves_when_a_figure_is_dragged_over_the_edge_and_that_can_be_undone(slot):
    window = my_turn(slot, also=[unit("hero", (2, 18))])
    window.screen.orders.select("askari")
    for _ in range(2):  # giving up the field is asked twice
        window.frame().drag(window.at("askari"), window.pixel((-0.3, 9)))
    window.until(lambda: window.screen.guide.card)
    assert window.screen.guide.card.tasks[0].words == "Askari: left the field"
    assert window.key("z").battle.state.units["askari"].fighting and where(window, "warrior")[0] == 20


def test_a_shot_that_the_program_cannot_see_is_put_to_the_table(slot):
    window = my_turn(slot, terrain=[patch("cliff", 11, 1, 12, 19)])
    window.click(window.at("warrior")).press("Soft").press("That is right").key("return")
    window.until(lambda: window.screen.guide.card)
    assert [entry.event.strike.cover for entry in window.battle.log if isinstance(entry.event, Attacked)] == [
        1
    ]


def test_any_figure_is_put_right_by_hand_and_that_can_be_undone(slot):
    window = my_turn(slot)
    units = lambda: window.battle.state.units  # noqa: E731
    before = units()["warrior"]
    window.key("f2").press("One figure").drag(window.at("warrior"), window.pixel((22, 6))).press("One fewer")
    assert math.dist(units()["warrior"].places[0], (22, 6)) < 0.1 and units()["warrior"].size == 5
    assert window.press("Prone").screen.animator.scene.units["warrior"].prone
    window.key("z").key("z").key("z")
    assert units()["warrior"] == before == window.screen.animator.scene.units["warrior"]
    assert window.key("return").frame().screen.live


def test_a_mistyped_number_takes_its_card_back(slot):
    window = my_turn(slot, own_dice=(True, False))
    window.click(window.at("warrior")).key("return").until(lambda: window.has("Roll this one for me")).key(
        "3"
    )
    assert window.frame().screen.guide.card.tasks[0].words == "Warrior: remove 3"
    window.key("z").until(lambda: window.has("Roll this one for me")).key("1")
    assert window.frame().screen.guide.card.tasks[0].words == "Warrior: remove 1"


def test_a_mistyped_number_takes_back_the_computers_reply_until_that_is_carried_out(slot):
    made = scenario([ASKARIS], [unit("warrior", *file_of(20, 7, 6, 1.2))], table={"width": 30, "depth": 20})
    window = umpire_of(at_a_real_table(made, 1, (True, False)), slot).press("All is laid out")
    for _ in range(2):
        window.until(lambda: window.has("Roll this one for me")).key("0")
        window.until(lambda: window.screen.guide.card)
        assert where(window, "warrior")[0] < 20 and window.has("Undo")
        window.key("z")
        assert where(window, "warrior")[0] == 20
    window.until(lambda: window.has("Roll this one for me")).key("0").until(lambda: window.screen.guide.card)
    assert not window.key("return").has("Undo")


@pytest.mark.parametrize(
    "keys, goals", [(["1", "0"], 10), (["1", "return"], 1), (["1", "backspace", "7"], 7)]
)
def test_a_number_of_two_digits_is_not_taken_for_its_first(slot, keys, goals):
    made = scenario([ASKARIS], [unit("warrior", (20, 7))], table={"width": 30, "depth": 20})
    window = umpire_of(at_a_real_table(made, 1, (True, True)), slot).press("All is laid out")
    window.until(lambda: window.has("Roll this one for me"))
    for key in keys:
        window.key(key)
    assert window.battle.state.entered == (goals,)


def test_continue_takes_up_the_partys_unfinished_fight(menu):
    menu.press("An expedition's fight").press("To the fight").until(lambda: menu.has("With miniatures"))
    menu.press("With miniatures").press("My table").press("Keep this table").key("return").into_battle()
    card = menu.key("return").key("return").screen.guide.card
    menu.app.show(Menu(menu.app, standard_rules()))
    menu.frame().press("Continue").until(lambda: hasattr(menu.screen, "guide"))
    assert menu.frame().screen.guide.card == card


def test_the_computers_shot_waits_for_one_key_which_may_also_dive(slot):
    window = my_turn(slot, east=[unit("hero", (16, 10))]).key("w")
    window.until(lambda: window.screen.guide.card)
    assert window.screen.guide.card.tasks[-1].words == "Hero: shoot at Askari"
    assert not any(isinstance(entry.event, Attacked) for entry in window.battle.log)
    window.key("y").until(lambda: window.screen.guide.card)
    assert window.battle.state.units["askari"].prone


def test_back_shows_an_earlier_card_and_a_resumed_battle_the_present_one(slot):
    window = my_turn(slot).key("w")
    card = window.until(lambda: window.screen.guide.card).screen.guide.card
    assert card.tasks[0].words.startswith("Warrior: move") and '" from the' in card.tasks[0].detail
    entries = len(window.battle.log)
    assert window.key("backspace").screen.guide.card.title == "Setting up"
    assert window.screen.animator.scene.units["warrior"].places[0] == (20, 7)
    assert window.key("return").screen.guide.card == card and len(window.battle.log) == entries
    resumed = opened(lambda: Match.load(slot))
    assert resumed.until(lambda: resumed.screen.guide.card).screen.guide.card == card


def test_two_people_see_no_secret_until_one_has_looked_away(slot):
    window = umpire_of(at_a_real_table(staged()), slot, ("human", "human"))
    club, shown = Club(window), Counter()

    def watch():
        screen = window.screen
        blinds = [each for each in screen.animator.scene.units.values() if each.blind]
        if window.has("I am ready"):
            assert screen.orders.asked in ("deploy", "activate", "act") and not screen.orders.spent
        else:
            sees_secrets = any(each.roster.id != each.id for each in blinds)
            assert not sees_secrets or (screen._private and screen.orders.side == 1 and not screen.guide.card)
            shown[sees_secrets, bool(blinds)] += 1
        return shown[True, True] >= 3

    club.play(watch)
    assert shown[False, True] and not any("Decoy" in words for words in club.read)


def test_my_table_is_said_once_and_lays_out_the_next_fight(menu, home):
    def to_the_start():
        menu.press("To the fight").until(lambda: menu.has("With miniatures")).press("With miniatures")
        return menu.screen.scenario.terms.layout

    menu.press("An expedition's fight")
    assert to_the_start().width != 40
    menu.press("My table").type("Inches west to east", "40").press("Remove").press("Keep this table")
    assert menu.screen.scenario.terms.layout.width == MyTable.load().table.width == 40
    menu.press("Back").press("Not now")
    assert to_the_start().width == 40
    (home / "my-table.json").write_text('{"table": {"width": "wide"}}', "utf-8")
    assert menu.press("Back").press("With miniatures").screen._trouble.count("my-table.json") == 1


@pytest.mark.thorough
def test_the_clubs_form_takes_the_outcome_only_when_the_last_card_is_done(menu):
    menu.press("An expedition's fight").press("To the fight").until(lambda: menu.has("With miniatures"))
    menu.press("With miniatures").press("My table").press("Keep this table").key("return").into_battle()
    club = Club(menu).play(lambda: menu.battle.result)
    assert PartyBook.load().party.unread is None
    club.play()
    assert "deeds" in PartyBook.load().party.unread.outcome


@pytest.mark.thorough
@pytest.mark.parametrize(
    "fight, own_dice, seats",
    [
        ("ambush", (False, False), ("human", "veteran")),
        ("charge", (True, False), ("human", "veteran")),
        ("camp-attack", (True, True), ("veteran", "human")),
        ("river-ambush", (False, True), ("human", "human")),
        ("the-stockade", (False, False), ("human", "recruit")),
    ],
)
def test_whole_battles_end_with_every_entry_up_to_an_inch_out(slot, fight, own_dice, seats):
    made = shipped(fight) if fight.startswith("the-") else staged(fight, 2)
    window = umpire_of(at_a_real_table(made, 2, own_dice), slot, seats)
    club = Club(window, 2).play()
    assert window.battle.result and len(club.read) > 30
    assert json.loads(slot.read_text("utf-8"))["snapshot"]["result"]
    window.press("Watch it again").until(lambda: not hasattr(window.screen, "guide") and window.has("Close"))
    replay = window.screen
    window.until(lambda: not replay.animator.update(1.0) and not replay.animator.playing)
    assert replay.animator.progress > 100
