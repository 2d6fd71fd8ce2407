"""Playing on hills and in buildings: what a click does, and what the player is told before it."""

import math

import pytest
import shapely

from skirmish.battle.actions.set_fire import SetFire
from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.events import Moved
from skirmish.battle.engine.filing import is_split
from skirmish.play import intents
from skirmish.play.attack_options import attacks_on, why_no_attack
from skirmish.play.commands import commands_for
from skirmish.play.ground import ground_words, whereabouts
from skirmish.play.move_outlines import outlines_of, sheltered
from skirmish.play.standing_orders import AutoOrders
from skirmish.play.threats import threats_to
from skirmish.table.paths import polar, split
from skirmish.ui.battle.animation.jostling import Jostle
from skirmish.ui.battle.board.previews import priced
from skirmish.ui.battle.panels.odds_card import _odds_and_notes
from tests.actions import a
from tests.staging import Fight, begun, file_of, patch, unit
from tests.ui.window import Window

FAR = unit("doctor", (46, 46))
HOUSE = patch("building", 20, 21, 28, 27) | {"doors": [[20, 24]]}
HILL = patch("hill", 20, 14, 34, 34) | {"level": 1}


def field(west, east=(FAR,), terrain=(HOUSE,)):
    return Fight(list(west), list(east), terrain, seed=1, table={"width": 48, "depth": 48})


def block(count, x, y):
    return [(x + 1.3 * (k % 3 - 1), y + 1.3 * (k // 3 - 1)) for k in range(count)]


def acting(fight, name):
    return fight.activate(name).battle.view(fight[name].side)


def click(fight, name, aim):
    intent = intents.to_ground(acting(fight, name), [aim])
    if intent.action:
        fight.do(intent.action)
    assert not is_split(fight.state, fight[name], fight[name].bases)
    return intent


def inside(fight, name):
    return int(fight.state.table.indoors(fight[name].bases).sum())


def house(round_, turn, doors):
    corners = [polar(3.3, turn + k * math.tau / 16, (24, 24)) for k in range(16)]
    if not round_:
        corners = [polar(4.5, turn + angle, (24, 24)) for angle in (0.7, -0.7, math.pi + 0.7, math.pi - 0.7)]
    ways_in = [polar(3.3 if round_ else 4.5 * math.cos(0.7), turn + k * math.pi, (24, 24)) for k in (0, 1)]
    return {
        "kind": "building",
        "outline": list(map(list, corners)),
        "doors": list(map(list, ways_in[:doors])),
    }


@pytest.mark.parametrize(
    ("count", "round_", "turn", "doors"),
    [(4, False, 0.0, 1), (6, True, 2.0, 2), (10, False, 2.6, 1), (10, False, 1.57, 2), (10, True, 0.0, 1)],
)
def test_one_click_a_turn_takes_a_group_in_and_out_again(count, round_, turn, doors):
    fight = field([unit("askari", *block(count, 16, 24))], terrain=[house(round_, turn, doors)])
    for aim, sign, last in (((24.5, 24), 1, count), ((24, 34), -1, 0)):
        counts = [inside(fight, "askari")]
        while counts[-1] != last and len(counts) < 7:
            click(fight, "askari", aim)
            counts.append(inside(fight, "askari"))
        assert counts[-1] == last and counts == sorted(counts, key=lambda each: sign * each)


def test_a_group_at_the_door_gets_in_at_once_past_a_friend_who_stands_in_it():
    fight = field([unit("askari", *block(4, 18, 24.5)), unit("hero", (20, 24))])
    click(fight, "askari", (27, 24))
    assert inside(fight, "askari") >= 2
    click(fight, "askari", (27, 24))
    assert inside(fight, "askari") == 4


def test_a_door_that_an_enemy_holds_is_passed_by_for_the_other():
    two_doors = HOUSE | {"doors": [[20, 24], [24, 21]]}
    fight = field([unit("warrior", *block(6, 16, 22))], [unit("doctor", (20.3, 24))], [two_doors])
    for _ in range(3):
        click(fight, "warrior", (25, 24))
    assert inside(fight, "warrior") == 6


def test_a_move_through_the_only_door_says_that_the_enemy_holds_it():
    fight = field([unit("warrior", *block(6, 16, 22))], [unit("doctor", (20.3, 24))])
    assert "holds the door" in click(fight, "warrior", (25, 24)).barred


@pytest.mark.parametrize("doors", [[[20, 24]], [[24, 21], [24, 27]]])
def test_a_line_behind_a_building_does_not_stick_between_two_ways_round(doors):
    fight = field([unit("askari", *file_of(28.7, 18.6, 10, 1.2))], terrain=[HOUSE | {"doors": doors}])
    for _ in range(8):
        click(fight, "askari", (24, 24))
    assert inside(fight, "askari") == 10


def test_a_click_by_a_wall_lines_it_so_that_all_see_out():
    fight = field([unit("askari", *block(6, 23, 24.5))])
    for _ in range(3):
        intent = click(fight, "askari", (24, 26))
    assert all(y > 26.3 and fight.state.table.sees((x, y), (24, 36)) for x, y in fight["askari"].places)
    assert intent.action is None or ("Ends indoors, at the walls.", "plain") in intent.prizes


@pytest.mark.parametrize(("name", "count"), [("warrior", 4), ("warrior", 10), ("askari", 6)])
def test_a_click_by_a_hills_edge_puts_all_on_its_crest(name, count):
    fight = field([unit(name, *block(count, 18.6, 24))], terrain=[HILL])
    intent = click(fight, name, (20.2, 24))
    assert all(20 < x <= 23 for x, _ in fight[name].places)
    assert ("Ends on level 1, at the west crest.", "plain") in intent.prizes


@pytest.mark.parametrize(("terrain", "aim"), [(HOUSE, (20.3, 24)), (HILL, (20.3, 24))])
def test_a_group_is_deployed_wholly_in_a_building_or_on_a_hill(terrain, aim):
    side = {"deploy": [[[0, 0], [40, 0], [40, 40], [0, 40]]]}
    fight = begun([unit("askari", figures=6)], [FAR], terrain=[terrain], west_side=side)
    view = fight.battle.view(0)
    fight.do(intents.deploying(view, view.units["askari"], aim).action)
    assert whereabouts(fight.state, fight["askari"]) in ("indoors", "on level 1")


def test_the_outline_and_the_price_count_the_climb_but_not_the_descent():
    fight = field([unit("hero", (18, 24)), unit("chief", (22, 24))], terrain=[HILL])
    view = acting(fight, "hero")
    assert outlines_of(view).whole.bounds[2] == pytest.approx(18 + 10 - 2, abs=0.3)
    assert priced(view, [((18, 24), (21, 24))]) == '3.0" at 1 AP + 2 AP to climb'
    view = acting(fight, "chief")
    assert outlines_of(view).whole.bounds[0] == pytest.approx(22 - 8, abs=0.3)
    assert priced(view, [((22, 24), (19, 24))]) == '3.0" at 1 AP'


def test_dead_ground_within_reach_is_shaded():
    fight = field([unit("hero", (22, 24))], [unit("chief", (5, 24))], [HILL])
    shade = sheltered(acting(fight, "hero"))
    assert shapely.contains_xy(shade, 25, 24) and not shapely.contains_xy(shade, 22, 24)


def test_the_pointer_tells_of_levels_doors_and_fire():
    fight = field([unit("hero", (5, 5))], terrain=[HILL, HOUSE, patch("jungle", 30, 15, 33, 18)])
    state = fight.state
    assert ground_words(state, (21, 20)) == (
        "Hill, level 1: 1 AP an inch, 2 AP to climb a level. At the crest, looking west"
    )
    assert ground_words(state, (32, 16)).startswith("Jungle on a hill, level 1: soft cover, 2 AP an inch")
    assert ground_words(state, (24, 24)).endswith("hard cover, 3 AP an inch. 1 door")
    fight.set("hero", fires=((0, 1),))
    for state.round, words in ((1, "as the next round ends"), (2, "as this round ends"), (3, "each round")):
        assert words in ground_words(state, (24, 24))


def test_an_enemy_indoors_can_be_shot_at_fought_through_the_door_or_burned_out():
    fight = field([unit("hero", (17, 20))], [unit("askari", (21, 24), (22.1, 24))])
    ways = attacks_on(acting(fight, "hero"), "askari")
    assert {a.Shoot, a.Fight, SetFire} <= {type(way.action) for way in ways}


def test_a_shooter_is_offered_the_walk_to_the_loophole_or_the_crest():
    for terrain, start in ((HOUSE, (24, 24)), (HILL, (24, 28.5))):
        fight = field([unit("hero", start)], [unit("warrior", (24, 40), (25.2, 40))], [terrain])
        shots = [way for way in attacks_on(acting(fight, "hero"), "warrior") if type(way.action) is a.Shoot]
        assert shots and all(way.start.paths for way in shots)


def test_firing_the_thatch_brings_every_figure_that_can_to_the_wall():
    fight = field([unit("warrior", *block(6, 24, 18))], [unit("askari", (26, 24), (24.8, 24))])
    (way,) = attacks_on(acting(fight, "warrior"), "askari")
    assert way.plan.test.pool.dice == 6 and way.title.endswith("%)")


def test_the_key_for_the_thatch_shows_the_walk_to_the_wall_and_enter_makes_it(slot):
    fight = field([unit("warrior", *block(6, 24, 18))], [unit("askari", (26, 24), (24.8, 24))])
    fight.battle.opening = tuple(fight.state.units.values())
    window = Window.on(fight.battle, slot, ("human", "human"))
    window.click(window.at("warrior")).key("k").key("return").until(lambda: fight["warrior"].done)
    assert any(line.startswith("Firing the thatch") for line in fight.told())


def test_a_garrison_out_of_reach_has_a_reason_for_each_way():
    fight = field([unit("warrior", *block(4, 24, 8))], [unit("askari", (26, 24), (24.8, 24))])
    reasons = why_no_attack(acting(fight, "warrior"), fight["askari"])
    assert "Fire the thatch: It cannot get to the wall and still have 3 AP." in reasons
    assert any(reason.startswith("Fight: ") for reason in reasons)


def test_a_garrison_is_warned_of_those_who_might_fire_the_thatch():
    fight = field([unit("hero", (27, 26))], [unit("warrior", *block(4, 16, 20))])
    assert [enemy.id for enemy in threats_to(acting(fight, "hero")).might_burn] == ["warrior"]


def test_the_odds_say_when_a_door_limits_the_blows():
    fight = field([unit("warrior", *block(6, 17, 24.5))], [unit("hero", (20.2, 24))])
    view = acting(fight, "warrior")
    way = next(way for way in attacks_on(view, "hero") if type(way.action) is a.Fight)
    _, notes = _odds_and_notes(view, intents.for_attack(view, way), way.plan)
    assert any("only 2 figures can strike through a door" in words for words, _ in notes)


def burning(west):
    fight = field(west).set("doctor", fires=((0, 1),))
    fight.state.round = 2
    fight.battle.opening = tuple(fight.state.units.values())
    return fight


def test_a_fire_is_warned_of_before_a_move_into_it_and_has_its_button():
    view = acting(burning([unit("hero", (19, 24))]), "hero")
    assert any(
        "blazes as this round ends" in words for words, _ in intents.to_ground(view, [(21, 24)]).prizes
    )
    (button,) = (command for command in commands_for(view, ()) if command.key == "k")
    assert button.name.startswith("Beat out") and button.name.endswith("%") and not button.barred


def test_staying_in_a_fire_takes_two_presses(slot):
    fight = burning([unit("hero", (22, 24)), unit("guard", (2, 2))])
    window = Window.on(fight.battle, slot, ("human", "human"))
    window.click(window.at("hero")).press("Stand fast")
    assert not fight["hero"].done
    window.press("Stand fast")
    assert fight["hero"].done


def test_a_prone_unit_can_beat_out_a_fire(slot):
    fight = burning([unit("hero", (22, 24))]).set("hero", prone=True)
    window = Window.on(fight.battle, slot, ("human", "human"))
    assert not window.click(window.at("hero")).control("Beat out 17%").barred


def followed(fight, name):
    auto = AutoOrders({name: "follow"}, lambda: None)
    fight.state.decision, fight.battle._views = Decision("activate", 0, (name,)), {}
    while not fight[name].done:
        fight.do(auto.next_action(fight.battle.view(0)))


def test_standing_orders_neither_enter_a_fire_nor_stay_in_one():
    fight = burning([unit("hero", (22, 24), leader=True), unit("guard", (17, 24))])
    waiting = AutoOrders({"hero": "stay", "guard": "stay"}, lambda: None)
    assert [each.id for each in waiting.left_to_the_player(fight.battle.view(0))] == ["hero"]
    followed(fight, "guard")
    assert not inside(fight, "guard")


def test_a_bodyguard_across_a_wall_goes_round_by_the_door():
    fight = field([unit("guard", (21, 27.7)), unit("hero", (21, 26.3), leader=True)])
    followed(fight, "guard")
    assert fight["guard"].places != ((21, 27.7),)


def test_jostled_figures_stay_out_of_walls():
    fight = field([unit("hero", (21, 26.39)), unit("askari", (23, 26), (24.1, 26), (25.2, 26))])
    walk = Moved("hero", (((21, 26.39), (27, 26.39)),), "move")
    jostle, walls = (
        Jostle(walk, fight.state.units.values(), fight.state.terms),
        fight.state.table.layers.walls,
    )
    for share in (k / 50 for k in range(51)):
        drawn = jostle.pushed("hero", 0, split(walk.paths[0], share)[0][-1], share)
        assert walls.distance(shapely.Point(drawn)) > 0.3
