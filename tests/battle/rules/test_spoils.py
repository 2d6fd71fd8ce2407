"""Getting a column through, and what its enemy may carry off: loads, captives and the leader."""

import pytest

from skirmish.ai.veteran import player as veteran
from skirmish.ai.veteran.errands import errand_for
from skirmish.battle.goals import goal_of, goal_words
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.battle.rules.pursuit import left_behind
from skirmish.battle.rules.spoils import lying_loads
from skirmish.dice.streams import Stream
from tests.actions import a
from tests.battle.rules.test_giving_way import end_round, fell
from tests.staging import Fight, file_of, unit

BEARERS = ("first", "second", "third")
BAND = unit("warrior", *file_of(10, 36, 6))


def convoy(*others, east=(BAND,), **more):
    """A hero and three loads, all within a move of the east edge."""
    bearers = [unit("bearer", *file_of(45, 10 + 5 * k, 2), id=id) for k, id in enumerate(BEARERS)]
    loads = [{"name": id, "at": [2, 2], "within": 1, "stores": True} for id in BEARERS]
    west = [unit("hero", (45, 5), leader=True), *bearers, *others]
    fight = Fight(west, list(east), objectives=loads, west_side={"goal": "convoy"}, **more)
    for id in BEARERS:
        fight.set(id, carrying=id)
    return fight


def off_the_table(fight, *names, edge="east", rolls=()):
    for name in names:
        fight.activate(name)
        fight.do(a.Leave.by(fight.battle.view(fight[name].side), edge), *(rolls if name == names[-1] else ()))
    return fight


def test_a_convoy_wins_only_when_the_enemy_has_had_its_turn():
    fight = off_the_table(convoy(), "hero", "first", "second")
    assert fight.battle.result is None
    result = end_round(fight).battle.result
    assert (result.winner, result.ending, fight["third"].status) == (0, "goal", "through")


def test_a_convoy_wins_at_once_when_nobody_is_left_on_the_table():
    result = off_the_table(convoy(), "hero", *BEARERS).battle.result
    assert (result.winner, result.ending) == (0, "goal")


@pytest.mark.parametrize("through", [("hero", "first"), BEARERS])
def test_a_convoy_needs_both_its_leader_and_half_its_loads(through):
    assert not goal_of(off_the_table(convoy(), *through).state, 0).is_met(round_over=True)


def test_a_convoy_that_is_not_through_does_not_win_on_points():
    fight = fell(convoy(rounds=2), "warrior", 1)
    result = end_round(fight, "6").battle.result
    assert (result.winner, result.ending) == (None, "round-limit") and result.scores[0] > result.scores[1]


@pytest.mark.parametrize(
    ("gone", "lacks"), [(("first",), False), (("first", "second"), True), (("hero",), True)]
)
def test_a_convoy_is_told_when_there_is_no_getting_through(gone, lacks):
    fight = convoy()
    for name in gone:
        fight.set(name, status="safe")
    assert ("no getting through" in goal_words(fight.state, 0)) == lacks
    assert "no getting through" not in goal_words(fight.state, 0, own=False)


def test_a_convoy_presses_on_while_it_has_its_leader_and_enough_loads():
    fight = fell(convoy(unit("askari", *file_of(30, 5, 6))), "askari", 6)
    assert not nerve_of(fight.set("first", carrying="").state, 0).is_gone
    assert nerve_of(fight.set("second", carrying="").state, 0).is_gone
    assert nerve_of(fight.set("second", carrying="second").set("hero", routed=True).state, 0).is_gone


def test_raiders_who_hold_enough_loads_do_not_give_way():
    fight = convoy(east=[BAND, unit("chief", (5, 25))], east_side={"goal": {"kind": "raid", "loads": 1}})
    assert nerve_of(fell(fight, "warrior", 5).state, 1).is_gone
    assert not nerve_of(fight.set("first", carrying="").set("warrior", carrying="first").state, 1).is_gone


@pytest.mark.parametrize(
    ("profile", "x", "changes", "rolls", "fates"),
    [
        ("askari", 41, {}, (), ("fit", "fit")),
        ("askari", 41, {"prone": True}, ("16",), ("fled", "fit")),
        ("askari", 30, {}, ("16",), ("fled", "fit")),
        ("askari", 45, {"broken": True}, (), ("captured", "captured")),
        ("bearer", 30, {}, (), ("captured", "captured")),
        ("bearer", 30, {"broken": True}, (), ("fled", "fled")),
    ],
)
def test_those_who_cannot_follow_in_one_move_are_at_the_enemys_mercy(profile, x, changes, rolls, fates):
    fight = off_the_table(convoy(unit(profile, *file_of(x, 28, 2), id="rear")), "hero", "first", "second")
    left = left_behind(fight.set("rear", **changes).state, 0)
    assert [each.id for each in left] == ["rear"] * (fates != ("fit", "fit"))
    assert end_round(fight, *rolls).battle.result.fates["rear"] == fates


def test_nobody_is_left_behind_by_an_enemy_that_is_all_broken():
    fight = convoy(unit("bearer", (20, 20)))
    assert left_behind(fight.state, 0) and not left_behind(fight.set("warrior", broken=True).state, 0)


def test_bearers_who_drop_their_load_go_faster_and_a_group_may_pick_it_up():
    fight = convoy(unit("askari", (43.5, 10))).set("hero", places=((45.0, 8.5),))
    fight.activate("askari").refuses(a.DropLoad(), "no load")
    assert fight.activate("first").do(a.DropLoad()).ap == 6
    assert [(load.name, at) for load, at in lying_loads(fight.state)] == [("first", (45, 10))]
    assert fight.activate("first").ap == 8
    fight.activate("hero").refuses(a.Seize(), "takes a group")
    assert fight.activate("askari").do(a.Seize())["askari"].carrying == "first"
    assert not lying_loads(fight.state)


def captured(figures=1):
    """A warrior sets on two bearers, who fail their check."""
    east = [unit("warrior", (2, 30)), unit("chief", (3, 24))]
    west = [unit("hero", (30, 5), leader=True), unit("bearer", (3, 30), (4.5, 30))]
    goal = {"kind": "capture", "figures": figures, "edge": "west"}
    fight = Fight(west, east, east_side={"goal": goal})
    fight.activate("chief").do(a.Soliloquy("bearer"), (3, 1), (2, 0), (2, 0))
    assert (fight["bearer"].status, fight["warrior"].carrying) == ("captured", "bearer")
    return fight


def test_bearers_who_break_at_the_hands_of_slavers_are_led_off():
    result = off_the_table(captured(), "warrior", edge="west").battle.result
    assert (result.winner, result.ending, result.fates["bearer"]) == (1, "goal", ("captured",) * 2)


def test_captives_slip_away_when_their_captors_break():
    fight = captured().set("warrior", broken=True).activate("hero")
    assert (fight["bearer"].status, fight["warrior"].carrying) == ("safe", "")


@pytest.mark.parametrize(("led_off", "fate"), [(True, "captured"), (False, "fit")])
def test_only_captives_who_were_led_off_stay_so_when_their_captors_lose(led_off, fate):
    fight = captured(figures=3)
    if led_off:
        off_the_table(fight, "warrior", edge="west")
    result = fight.activate("chief").do(a.Surrender()).battle.result
    assert (result.winner, result.fates["bearer"]) == (0, (fate, fate))


def test_a_leader_who_fled_is_not_taken_and_one_who_fell_and_lives_is():
    def hunted():
        return convoy(east_side={"goal": "take-the-leader"})

    assert not goal_of(hunted().set("hero", status="fled").state, 1).is_met()
    result = fell(hunted(), "hero", 1).activate("first", "6").battle.result
    assert (result.winner, result.fates["hero"]) == (1, ("captured",))


def rescue(hero, guard):
    west = [unit("hero", hero), unit("bearer", (20, 10), captive=True)]
    return Fight(west, [unit("askari", guard)], west_side={"goal": "rescue"}, stalemate="East")


@pytest.mark.parametrize(("hero", "retaken"), [((18.5, 10), False), ((10, 10), True)])
def test_freed_captives_cannot_be_attacked_but_are_retaken_by_a_touch_if_alone(hero, retaken):
    fight = rescue(hero, (24, 10)).set("bearer", captive=False).activate("askari")
    fight.refuses(a.Shoot("bearer"), "want them alive")
    assert fight.do(fight.step(-3), (2, 4))["bearer"].captive == retaken


def test_guards_keep_by_their_captives_until_those_are_freed():
    fight = rescue((2, 40), (24, 10))
    assert errand_for(fight.battle.view(1), fight["askari"]).at == (20, 10)
    assert errand_for(fight.set("bearer", captive=False).battle.view(1), fight["askari"]) is None


def test_guards_keep_by_the_stores_until_a_raider_has_a_load():
    loads = [{"at": [x, 10], "stores": True} for x in (10, 14)]
    more = {"objectives": loads, "east_side": {"goal": "raid"}, "stalemate": "West"}
    fight = Fight([unit("askari", (5, 5))], [BAND], **more)
    assert errand_for(fight.battle.view(0), fight["askari"]).at == (10, 10)
    assert errand_for(fight.set("warrior", carrying="load 1").battle.view(0), fight["askari"]) is None


def test_a_load_cannot_be_relayed_from_one_unit_to_the_next_in_a_round():
    fight = convoy().activate("first")
    fight.do(fight.step(-2)).refuses(a.DropLoad(), "before it moves")


def test_those_who_want_captives_do_not_shoot_them():
    west = [unit("hero", (30, 5), leader=True), unit("bearer", (10, 30))]
    fight = Fight(west, [unit("archer", (2, 30))], east_side={"goal": "capture"}).activate("archer")
    fight.refuses(a.Shoot("bearer"), "want them alive")


def test_a_raider_with_empty_hands_is_asked_before_it_leaves():
    loads = [{"name": "ivory", "at": [20, 20], "stores": True}]
    goal = {"goal": {"kind": "raid", "edge": "east"}}
    fight = Fight([unit("hero", (45, 5))], [BAND], objectives=loads, west_side=goal).activate("hero")
    for load, asks in (("", True), ("ivory", False)):
        view = fight.set("hero", carrying=load).battle.view(0)
        assert a.Leave.by(view, "east").asks_twice(view) == asks


def test_a_marker_that_a_column_has_gone_past_gives_chase():
    fight = convoy(east=[unit("warrior", (20, 15), blind=True)])
    marker = fight.state.on_table(1)[0].id
    assert veteran.choose(fight.activate(marker).battle.view(1), Stream(1)) == a.ShowItself()


@pytest.mark.parametrize(("felled", "stay"), [(0, True), (1, False)])
def test_guards_who_are_being_picked_off_go_out_to_fight(felled, stay):
    west = [unit("hero", (2, 40)), unit("bearer", (20, 10), captive=True)]
    fight = Fight(west, [BAND], west_side={"goal": "rescue"}, stalemate="East")
    fight = fell(fight, "warrior", felled) if felled else fight
    assert bool(errand_for(fight.battle.view(1), fight["warrior"])) == stay
