"""Offers of attack, standing orders, and the other things that spare a player a click."""

import math
from dataclasses import replace
from functools import partial
from random import Random

import pytest
import shapely

from skirmish.ai.players import Player
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.events import Attacked
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.position import gap
from skirmish.battle.odds.forecast import forecast
from skirmish.battle.records.accounts import account_of
from skirmish.expedition.state import Option, Question
from skirmish.play import intents
from skirmish.play.attack_options import attacks_on
from skirmish.play.intents import to_ground
from skirmish.play.move_outlines import outlines_of
from skirmish.play.standing_orders import AutoOrders
from skirmish.play.threats import charge_reach, dead_ground, threats_to
from skirmish.reports.battle_report import report_page
from skirmish.ui.battle.panels import banner
from skirmish.ui.battle.panels.prompts import prompt_for
from skirmish.ui.expedition import cards
from skirmish.ui.kit.layout import Box
from skirmish.ui.matches.match import Match
from tests.pages import Page
from tests.staging import Fight, file_of, patch, shipped, unit
from tests.ui.test_orders import FAR, SMALL, logged, opened
from tests.ui.window import Window

NEVER_ASKED = {"dive": "never", "bodyguard": "never"}
IDLE = {"done": True}


def quiet(slot, west, east, terrain=(), **changes):
    """The enemy has acted, and is asked nothing."""
    changes = {each["profile"]: IDLE | changes.pop(each["profile"], {}) for each in east} | changes
    window, fight = opened(slot, west, east, terrain, habits=NEVER_ASKED, **changes)
    return window.settle(), fight


def offered(window):
    return [way.title for way in window.screen.orders.offer.ways]


def test_a_click_on_an_enemy_offers_every_way_and_a_second_takes_the_best(slot):
    window, fight = quiet(
        slot,
        [unit("askari", *file_of(8, 8, 4)), unit("guard", (2, 2))],
        [unit("warrior", *file_of(15, 8, 6))],
    )
    window.click(window.at("warrior"))
    assert {"Shoot", "Precision Attack", "Concentrated Fire", "Charge"} <= set(offered(window))
    assert not logged(window, Attacked) and fight.asked == "activate"
    offer = window.screen.orders.offer
    assert offer.shown.harm == max(way.harm for way in offer.ways if not way.leaves_its_place)
    window.click(window.at("warrior")).settle()
    assert logged(window, Attacked)[0].strike == offer.shown.plan.strike
    assert fight["askari"].done and window.screen.orders.selected == "guard"


def test_a_prone_unit_out_of_range_is_offered_standing_up_and_moving_first(slot):
    window, fight = quiet(
        slot,
        [unit("askari", (4, 8), (4, 9.2)), unit("guard", (2, 2))],
        [unit("warrior", *file_of(22, 8, 6))],
        askari={"prone": True},
    )
    window.press("Askari").press("Warrior").press("Then go on")
    assert offered(window)[0].startswith("Stand up, move ")
    left = window.screen.orders.offer.ways[0].ap_left
    window.key("1").settle()
    assert logged(window, Attacked) and not fight["askari"].prone and fight.ap == pytest.approx(left)


def test_an_order_is_broken_off_when_the_move_shows_an_enemy(slot):
    east = [unit("warrior", *file_of(22, 8, 3)), unit("chief", (12, 2), hidden=True)]
    window, fight = quiet(slot, [unit("askari", (4, 8), (4, 9.2))], east, [patch("hut", 3, 3, 5.5, 7)])
    window.press("Warrior").key("1").settle()
    assert not fight["chief"].hidden and not logged(window, Attacked) and fight.asked == "act"
    assert "came into sight" in window.screen._notice


@pytest.mark.parametrize("name", ["camp-attack", "flying-column"])
def test_the_odds_of_an_offer_are_those_of_the_attack_when_it_is_made(name):
    battle, player, checked = shipped(name).begin(2), Player.seated("veteran", 2, 0), 0
    seeds = iter(range(3, 9))
    while checked < 15:
        battle = battle if battle.decision else shipped(name).begin(next(seeds))
        view = battle.view(battle.decision.side)
        if view.decision.kind == "act" and not any(e.hidden or e.holding for e in view.enemies(view.acting)):
            nearest = min(view.enemies(view.acting), key=lambda enemy: gap(view.acting, enemy))
            for way in (way for way in attacks_on(view, nearest.id) if way.start.steps and way.plan.strike):
                for step in way.start.steps:
                    battle.apply(step)
                if battle.can_undo:
                    now = battle.view(view.side)
                    plan = allowed(now, way.action)
                    assert forecast(now, plan).expected_wounds == pytest.approx(way.harm)
                    assert now.turn.ap - plan.ap == pytest.approx(way.ap_left)
                    checked += 1
                    for _ in way.start.steps:
                        battle.undo()
                else:
                    break
        if battle.decision:
            battle.apply(player.choose(battle.view(battle.decision.side)))


def test_a_name_on_the_table_is_as_good_as_a_figure_to_click(slot):
    window, fight = quiet(slot, [unit("hero", (8, 8)), unit("guard", (4, 12))], [unit("chief", (20, 8))])
    tags = window.screen.pointing.tags
    assert window.click(tags["chief"].center).screen.orders.offer.enemy == "chief"
    assert window.click(tags["guard"].center).screen.orders.selected == "guard" and fight.asked == "activate"


@pytest.mark.parametrize(
    ("name", "begun"), [("chief", False), ("chief", True), ("guard", True), ("hero", False)]
)
def test_a_name_does_not_swallow_a_move_to_the_ground_beneath_it(slot, name, begun):
    window, fight = quiet(slot, [unit("hero", (8, 8)), unit("guard", (5, 12))], [unit("chief", (13, 8))])
    window.click(window.screen.pointing.tags["hero"].center).settle()
    assert window.screen.orders.selected == "hero" and fight.asked == "activate"
    if begun:
        window.click(window.pixel((7, 8))).settle()
    assert window.click(window.at("chief")).screen.orders.offer.enemy == "chief"
    tag = window.key("escape").settle().screen.pointing.tags[name]
    window.click(pixel := (tag.right - 2, tag.centery))
    assert math.dist(fight["hero"].places[0], window.screen.viewport.camera.place(pixel)) < 0.5


def test_a_name_at_the_edge_of_the_view_is_whole(slot):
    window, _ = quiet(slot, [unit("hero", (8, 8), name="Expedition Leader")], [FAR])
    [name], viewport = set(window.screen.pointing.tags) - {"doctor"}, window.screen.viewport
    for _ in range(8):
        viewport.zoom(1, window.at(name))
    viewport.pan(window.settle().screen.viewport.camera.rect.left + 5 - window.at(name)[0], 0)
    window.settle()
    assert window.at(name)[0] < viewport.camera.rect.left + 10
    assert viewport.camera.rect.contains(window.screen.pointing.tags[name])


def test_a_soliloquy_is_not_marked_while_a_blow_can_be_struck(slot):
    window, _ = quiet(slot, [unit("hero", (8, 8))], [unit("warrior", *file_of(9, 6.5, 8))])
    assert "Soliloquy" in offered(window.press("Warrior")) and window.screen.orders.offer.shown.plan.strike


def test_a_click_on_the_ground_has_a_prone_unit_stand_up_and_go(slot):
    window, fight = quiet(slot, [unit("hero", (8, 8))], [FAR], hero={"prone": True})
    window.click(window.pixel((11, 8))).settle()
    assert fight["hero"].places[0] == pytest.approx((11, 8), abs=0.05)
    assert fight.ap == pytest.approx(10 - 3 - fight.state.rules.movement.stand_up, abs=0.05)


def test_enter_after_an_activation_that_ended_by_itself_forfeits_nobody(slot):
    window, fight = quiet(slot, [unit("hero", (8, 8)), unit("guard", (2, 2))], [unit("chief", (20, 8))])
    window.click(window.at("chief")).key("return").settle()
    assert fight["hero"].done
    window.key("return").settle()
    assert not fight["guard"].done and "Press W" in window.screen._notice
    assert window.key("w").battle.state.round == 2


def test_a_click_on_an_engaged_enemy_beyond_reach_is_answered_as_a_charge(slot):
    window, _ = quiet(slot, [unit("askari", (2, 8)), unit("guard", (24, 8))], [unit("chief", (25, 8))])
    window.press("Askari").click(window.at("chief"))
    assert window.screen._notice.startswith("That charge costs at least")


def test_barred_actions_are_one_step_away_and_their_keys_still_say_why(slot):
    window, _ = opened(slot, [unit("levy", (8, 8))], [unit("chief", (15, 8))])
    why = "Irregulars may not use Precision Attack."
    assert window.control("Precision Attack") is None and window.key("p").screen._notice == why
    assert window.press("More…").control("Precision Attack").barred == why


def test_standing_orders_are_carried_out_after_the_other_units_and_in_every_round(slot):
    west = [
        unit("hero", (8, 8), leader=True),
        unit("levy", (2, 2), (2, 3.2)),
        unit("askari", (2, 20), (3.2, 20)),
    ]
    window, fight = quiet(slot, west, [FAR], [patch("hut", 24, 18, 26, 24)])
    window.press("Levy").press("Follow").frame().press("Askari").press("Watch").settle()
    assert window.screen.orders.selected == "hero" and not (fight["levy"].done or fight["askari"].done)
    before = gap(fight["levy"], fight["hero"].but(places=((10, 8),)))
    window.click(window.pixel((10, 8))).key("return").until(lambda: fight.state.round == 2)
    assert fight["askari"].holding and gap(fight["levy"], fight["hero"]) < before - 4


def test_a_standing_order_does_not_throw_away_an_attack(slot):
    window, fight = quiet(slot, [unit("askari", (8, 8))], [unit("chief", (15, 8))])
    assert window.press("Stay").settle().screen.orders.selected == "askari" and not fight["askari"].done


def test_a_unit_on_watch_takes_its_shot_unasked(slot):
    window, fight = quiet(slot, [unit("askari", (8, 8))], [unit("chief", (15, 8))])
    window.press("Watch").settle()
    assert logged(window, Attacked)[0].strike.attacker == "askari"
    assert fight["askari"].places == ((8, 8),)


def test_ending_the_round_asks_first_if_somebody_could_attack(slot):
    window, fight = quiet(slot, [unit("askari", (8, 8)), unit("guard", (2, 2))], [unit("chief", (20, 8))])
    window.key("end").press("Play on").settle()
    assert fight.state.round == 1 and not fight["askari"].done
    window.press("End my round").press("End it").until(lambda: fight.state.round == 2).settle()
    assert not (fight["askari"].done or fight["guard"].done)


def test_a_move_inside_the_gold_outline_keeps_the_shot():
    ground = [patch("scrub", 9, 4, 12, 9), patch("rocks", 5, 12, 8, 15), patch("hut", 10, 11, 12, 13)]
    fight = Fight([unit("askari", *file_of(8, 6, 6))], [FAR], ground, **SMALL).do(Activate("askari"))
    view, chance = fight.battle.view(0), Random(1)
    aims = [(chance.uniform(3, 13), chance.uniform(4, 14)) for _ in range(120)]
    moves = [
        intents.to_ground(view, [a]) for a in aims if shapely.contains_xy(outlines_of(view).and_shoot, *a)
    ]
    assert sum("still shoot" in move.title for move in moves) > 10
    assert all(move.ap <= view.turn.ap - view.rules.shooting.ap + 1e-6 for move in moves if move.action)


def threats_at(fight, place):
    found = intents.to_ground(fight.battle.view(0), [place]).threats
    return [u.id for u in found.shooters], [u.id for u in found.chargers], found.markers


def test_a_move_says_who_could_shoot_or_charge_its_end():
    east = [unit("askari", (26, 8)), unit("warrior", (22, 20))]
    fight = Fight([unit("hero", (8, 12))], east, [patch("hut", 14, 6, 16, 10)], **SMALL).activate("hero")
    assert threats_at(fight, (4, 12)) == ([], [], 0)
    assert threats_at(fight, (13, 8)) == ([], [], 0)  # behind the hut
    assert threats_at(fight, (11, 3)) == (["askari"], [], 0)
    behind_the_hut = intents.to_ground(fight.battle.view(0), [(13, 8)]).threats
    assert [each.id for each in behind_the_hut.might_shoot] == ["askari"]
    assert threats_at(fight, (15, 17)) == (["askari"], ["warrior"], 0)  # 7 AP carry a charge 10.6"
    assert threats_at(fight, (17.5, 12)) == (["askari"], ["askari", "warrior"], 0)


@pytest.mark.parametrize("hiding", ["askari", "warrior"])
def test_a_move_tells_nothing_of_what_a_blind_hides(hiding):
    east, bushes = [unit(hiding, (20, 12), blind=True)], [patch("scrub", 19, 11, 21, 13)]
    fight = Fight([unit("hero", (8, 12))], east, bushes, **SMALL).activate("hero")
    assert threats_at(fight, (14, 12)) == ([], [], 1)


def test_an_enemys_sight_and_charge_are_drawn_where_the_rules_put_them():
    ground = [patch("hut", 14, 6, 16, 10), patch("scrub", 14, 12, 19, 17)]
    fight = Fight([unit("hero", (2, 2))], [unit("warrior", (22, 10))], ground, **SMALL).activate("hero")
    view, chance = fight.battle.view(0), Random(2)
    dead, reach, seen = dead_ground(view, "warrior"), charge_reach(view, "warrior"), set()
    for place in ((chance.uniform(1, 29), chance.uniform(1, 23)) for _ in range(200)):
        base, hero = shapely.Point(place).buffer(0.5), fight["hero"].but(places=(place,))
        if math.dist(place, (22, 10)) < 5 or not view.footing(hero).has_room(place):
            continue
        there = view._with(view.units | {"hero": hero}, view.turn)
        there._measured = type(view._measured)()
        if dead.boundary.distance(base) > 0:
            assert dead.contains(base) != view.sees(fight["warrior"], hero)
        if reach.boundary.distance(base) > 0.3 and not dead.intersects(base):
            seen.add(inside := reach.contains(base))
            assert inside == bool(threats_to(there).chargers)
    assert seen == {True, False}


def test_a_blind_that_would_walk_into_the_open_is_told_that_it_would_be_seen():
    fight = Fight(
        [unit("warrior", (10, 10), figures=6, blind=True)],
        [unit("askari", (22, 10))],
        [patch("jungle", 0, 0, 11, 20)],
    )
    view = fight.activate(next(each.id for each in fight.state.units.values() if each.blind)).battle.view(0)
    assert to_ground(view, [(13, 10)]).threats.unmasked
    assert not to_ground(view, [(9, 10)]).threats.unmasked


def test_a_move_that_spends_a_unit_ends_its_activation_after_a_pause_for_second_thoughts(slot):
    window, fight = quiet(slot, [unit("hero", (2, 8)), unit("guard", (2, 2))], [unit("warrior", (23, 11))])
    window.press("Hero").click(window.pixel((20, 2))).frame().frame()
    assert fight.asked == "act" and fight["hero"].moved
    window.key("z")
    assert not fight["hero"].moved
    window.click(window.pixel((20, 2))).settle()
    assert fight["hero"].done and fight.asked == "activate"
    window.app.settings.end_when_spent = False
    window.click(window.pixel((20, 5))).settle()
    assert fight.asked == "act" and window.screen.orders.spent


def test_a_round_of_marching_takes_one_click_once_the_column_follows(slot):
    column = [unit("guard", (2, 2)), unit("doctor", (2, 4))]
    column += [unit("askari", *file_of(4, 7, 3)), unit("bearer", *file_of(2, 7, 3))]
    west = [unit("hero", (6, 4), leader=True), *column]
    fight = Fight(west, [unit("stalker", (58, 6))], seed=1, table={"width": 60, "depth": 12})
    window = Window.on(fight.battle, slot, habits={"first": "always"}).settle()
    for name in ("Guard", "Doctor", "Askari", "Bearer"):
        window.press(name).press("Follow")
    before, began = [fight[each["profile"]].places for each in west], fight.state.round
    window.click(window.pixel((30, 4))).settle()
    assert fight.state.round == began + 1
    assert all(fight[each["profile"]].places != was for each, was in zip(west, before, strict=True))


def test_standing_orders_are_saved_as_soon_as_they_are_given(slot):
    window, _ = quiet(slot, [unit("hero", (2, 8)), unit("doctor", (2, 2))], [unit("warrior", (23, 11))])
    window.press("Doctor").press("Stay")
    assert Match.load(slot).standing == {0: {"doctor": "stay"}, 1: {}}


@pytest.mark.parametrize("y", [2, 10])
def test_a_question_keeps_clear_of_those_whom_it_is_about(slot, y):
    window, _ = opened(slot, [unit("hero", (9, y))], [unit("chief", (15, y))])
    window.press("Shoot").click(window.at("chief")).settle().press("To the table").settle()
    assert window.has("Dive!")
    assert all(window.app.ui.spot_at(window.at(name)) is None for name in ("hero", "chief"))


def test_a_click_on_the_next_unit_ends_a_spent_activation_and_chooses_that_unit(slot):
    west = [unit("hero", (2, 8)), unit("guard", (6, 2)), unit("doctor", (2, 2))]
    window, fight = quiet(slot, west, [unit("warrior", (23, 11))])
    window.press("Hero").click(window.pixel((20, 2))).frame().press("Doctor").settle()
    assert fight["hero"].done and window.screen.orders.selected == "doctor" and not window.screen._notice


@pytest.mark.parametrize(("key", "rounds"), [("y", 2), ("return", 2), ("n", 1)])
def test_keys_answer_whether_to_end_the_round(slot, key, rounds):
    window, fight = quiet(slot, [unit("askari", (8, 8))], [unit("chief", (20, 8))])
    window.key("end").key(key)
    assert not window.has("End it") and window.settle() and fight.state.round == rounds


@pytest.mark.parametrize(("key", "surrenders"), [("y", True), ("return", False), ("n", False)])
def test_only_y_says_yes_to_a_risky_question(slot, key, surrenders):
    window, fight = quiet(slot, [unit("askari", (8, 8))], [FAR])
    window.press("Menu").press("Surrender").key(key)
    assert not window.has("Fight on") and bool(fight.battle.result) == surrenders


def test_enter_does_what_a_hint_says(slot):
    window, fight = quiet(slot, [unit("askari", *file_of(8, 8, 4))], [unit("warrior", *file_of(15, 8, 6))])
    before = len(fight.battle.log)
    window.key("i").until(lambda: window.has("Close")).key("return")
    assert len(fight.battle.log) > before and not window.screen._notice and not window.has("Close")


@pytest.mark.parametrize("prize", ["leader", "load", "nothing"])
def test_a_unit_on_watch_shoots_at_the_enemy_who_decides_the_battle(slot, prize):
    east = [
        unit("archer", *file_of(13, 4, 6)),
        unit("chief", (17, 16), leader=True),
        unit("bearer", (17, 20)),
    ]
    fight = Fight([unit("askari", *file_of(8, 10, 4))], east, seed=1, **SMALL)
    if prize == "leader":
        fight.set("chief", roster=replace(fight["chief"].roster, wanted=True))
    fight.set("bearer", carrying="ivory" * (prize == "load"))
    auto, view = AutoOrders({"askari": "watch"}, lambda: None), fight.battle.view(0)
    view.decision = Decision("activate", 0, ("askari",))
    assert auto.next_action(view) == Activate("askari")
    shot = auto.next_action(view.activating("askari"))
    assert shot.target == {"leader": "chief", "load": "bearer", "nothing": "archer"}[prize]


def test_a_held_shot_says_whom_the_battle_turns_on():
    east = [unit("warrior", (20, 8)), unit("chief", (22, 12), leader=True)]
    for mover, words in (("warrior", "turns on Chief, who may yet"), ("chief", "turns on this enemy")):
        fight = Fight([unit("askari", (8, 8))], east, seed=1, west_side={"goal": {"kind": "take-the-leader"}})
        fight.set("askari", holding="musket", done=True)
        start = fight.activate(mover)[mover].places[0]
        fight.do(Move(((start, (start[0] - 3, start[1])),)))
        assert words in prompt_for(fight.battle.view(0)).words


@pytest.mark.parametrize("stores", [True, False])
def test_a_units_name_keeps_off_loads_and_flags(slot, stores):
    goal = {"goal": {"kind": "raid" if stores else "hold"}}
    prize = [{"name": "the water skins", "at": (12, 12), "stores": stores}]
    place, seen = ((12.4, 13), (12, 12)) if stores else ((13.6, 13.8), (12.6, 13))
    fight = Fight([unit("hero", place)], [FAR], seed=1, west_side=goal, objectives=prize, **SMALL)
    window = Window.on(fight.battle, slot).settle()
    assert not window.screen.pointing.tags["hero"].collidepoint(window.pixel(seen))


def test_a_name_that_both_sides_use_is_told_with_its_side(slot):
    west, east = [unit("askari", *file_of(8, 8, 4), id="ours", name="Askaris")], [FAR]
    east += [unit("askari", *file_of(15, 8, 4), name="Askaris")]
    window, fight = quiet(slot, west, east)
    window.press("Watch").settle()
    told = [passage.text for passage in window.screen.animator.story.passages]
    assert any(line.startswith("West's Askaris") and "at East's Askaris" in line for line in told)
    assert "West's Askaris shot at East's Askaris" in Page(report_page(account_of(fight.battle, [0]))).text


@pytest.mark.parametrize(("key", "meant"), [("y", "luck"), ("n", "keep"), ("return", "keep")])
def test_keys_answer_the_expeditions_offer_to_roll_again(menu, key, meant):
    options, given = (Option("keep", "Let it stand"), Option("luck", "Roll again")), []
    answers = [cards.Answer(option, partial(given.append, option.key)) for option in options]
    question = Question(kind="luck", number=1, title="Hunting", text="Nothing.", options=options)
    menu.app.open(lambda ui: cards.draw_question(Box(ui), None, question, answers))
    menu.frame().key(key)
    assert given == [meant]


@pytest.mark.parametrize(("east", "title"), [("veteran", "Defeat for West"), ("human", "Victory for East")])
def test_the_last_sheet_is_titled_for_its_reader(slot, east, title):
    window, fight = opened(slot, [unit("hero", (8, 8))], [FAR], seats=("human", east))
    fight.do(Surrender())
    assert window.until(lambda: window.has("Figure by figure")).app.dialog._headline == title


def test_a_win_by_flags_gives_the_score_and_shows_the_winner_s_flag(slot):
    flags = [{"at": [5, 3], "points": 20}, {"at": [25, 20], "points": 10}]
    east, goal = [unit("warrior", *file_of(25, 17, 4))], {"goal": {"kind": "hold", "points": 20}}
    fight = Fight(
        [unit("hero", (5, 4))], east, seed=1, objectives=flags, west_side=goal, east_side=goal, **SMALL
    )
    fight.set("warrior", done=True).battle.opening = tuple(fight.state.units.values())
    window = Window.on(fight.battle, slot, ("human", "human")).press("Stand fast")
    sheet = window.until(lambda: window.has("Figure by figure")).app.dialog
    assert sheet._reason == "West held the ground that mattered, with 20 points to 10."
    assert sheet._picture._winning_flag() == (5, 3)


@pytest.mark.parametrize(
    ("worths", "words"), [((15, 15), "15"), ((20, 10), "10 or 20"), ((5, 20, 10), "5 to 20")]
)
def test_the_banner_says_what_flags_are_worth(worths, words):
    flags = [{"at": [10, 5 + 5 * k], "points": points} for k, points in enumerate(worths)]
    position = Fight([unit("hero", (2, 2))], [FAR], objectives=flags, west_side={"goal": "hold"}).state
    assert banner._flags(position).strip() == f"A flag gives {words} points a round."
