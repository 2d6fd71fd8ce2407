"""How a side comes to give way, and what that costs it."""

from collections import Counter
from dataclasses import replace

import pytest

from skirmish.battle.rules.courage import courage_test
from skirmish.battle.rules.giving_way import Nerve, nerve_of
from skirmish.rules.files import changed_rules
from tests.actions import a
from tests.staging import Fight, file_of, patch, unit

HERO = unit("hero", (5, 5), leader=True)
GUNS = unit("askari", *file_of(5, 30, 4))  # enough that no band here has three to one


def band(**more):
    east = [
        unit("chief", (40, 5), leader=True),
        unit("warrior", *file_of(40, 10, 6), id="left"),
        unit("warrior", *file_of(44, 10, 5), id="right"),
        unit("bearer", *file_of(44, 30, 8)),
    ]
    return Fight([HERO, GUNS], east, **more)


def fell(fight, name, count):
    old = fight[name]
    fallen = tuple(zip(old.figures[:count], old.places[:count], strict=True))
    status = "down" if count == old.size else old.status
    return fight.set(
        name, figures=old.figures[count:], places=old.places[count:], fallen=fallen, status=status
    )


def end_round(fight, *rolls, number=2):
    fight.state.round = number
    for name in fight.state.units:
        fight.set(name, done=True)
    last = next(each.id for each in fight.state.on_table(0))
    return fight.activate(last).do(a.EndActivation(), *rolls)


def test_a_side_bears_a_third_and_a_twentieth_for_each_die_of_resolve():
    assert nerve_of(band().state, 1)[:4] == (0, 7, 0, 0)  # 53% of twelve: the bearers are not counted


def test_a_lost_leader_halves_the_resolve():
    assert nerve_of(fell(band(), "chief", 1).state, 1)[:4] == (1, 6, 0, 0)


@pytest.mark.parametrize(("most", "limit"), [(4, 6), (0, 7)])
def test_a_stout_group_is_no_substitute_for_a_leader(most, limit):
    fight = Fight(
        [HERO, GUNS],
        [unit("askari", *file_of(40, 10, 10), id="stout")],
        rules={"ending": {"unled_resolve": most}},
    )
    group = fight["stout"]
    fight.set(group.id, roster=replace(group.roster, profile=replace(group.profile, rs=6)))
    assert nerve_of(fight.state, 1).limit == limit


def test_a_costly_chief_does_not_keep_a_ruined_band_in_the_field():
    fight = end_round(fell(fell(band(), "left", 6), "right", 1), "6" * 8, *"1111111")
    assert (fight.battle.result.winner, fight.battle.result.ending) == (0, "losses")


def test_one_loss_short_of_the_limit_fights_on():
    assert end_round(fell(band(), "left", 6), (10, 1), (7, 0)).battle.result is None


def test_nobody_gives_way_in_the_first_round():
    fight = fell(fell(band(), "left", 6), "right", 1)
    assert end_round(fight, (10, 1), (7, 0), number=1).battle.result is None


def test_reserves_that_are_due_count_from_the_start_and_are_announced():
    east = [unit("chief", (40, 5), leader=True), unit("warrior", figures=9, arrives=3)]
    fight = Fight([HERO, GUNS], [*east, unit("levy", figures=6, reserve=True)])
    assert nerve_of(fight.state, 1)[:4] == (0, 6, 0, 0)
    assert [side.reinforced for side in fight.battle.view(0).terms.sides] == [0, 3]


def test_a_broken_group_counts_as_lost_only_once_it_has_failed_to_rally():
    fight = band().set("left", broken=True, places=tuple(file_of(20, 10, 6)))
    assert nerve_of(fight.state, 1)[:4] == (0, 7, 6, 0)
    assert nerve_of(fight.activate("left", (6, 0)).state, 1)[:4] == (6, 7, 0, 0)
    assert nerve_of(fight.activate("left", (6, 2)).state, 1)[:4] == (0, 7, 0, 0)


def test_animals_never_give_way_as_a_side():
    assert nerve_of(Fight([HERO], [unit("beast", (30, 30))]).state, 1) is None


@pytest.mark.parametrize(("lost", "dice"), [(1, 4), (2, 2), (3, 2), (4, 1)])
def test_each_quarter_lost_costs_courage(lost, dice):
    fight = fell(Fight([HERO], [unit("askari", *file_of(40, 10, 8))]), "askari", lost)
    assert courage_test(fight.state, fight["askari"]).pool.dice == dice


@pytest.mark.parametrize(("leader", "heard"), [("hero", True), ("chief", False)])
def test_a_leader_is_heard_further_the_better_its_mind(leader, heard):
    fight = Fight(
        [unit(leader, (5, 5), leader=True), unit("askari", (15, 5))],
        [unit("doctor", (45, 45))],
    )
    assert (("leader near", 1) in courage_test(fight.state, fight["askari"]).pool.parts) == heard


def column_against(*enemies, **more):
    west = [unit("askari", *file_of(2, 10, 6)), unit("bearer", *file_of(2, 30, 4))]
    return Fight(west, list(enemies), **more)


def test_walking_off_is_pursued():
    fight = (
        column_against(unit("warrior", *file_of(40, 10, 6))).set("bearer", status="safe").activate("askari")
    )
    fight.do(next(a.Leave.candidates(fight.battle.view(0))), "123456", "1345")
    assert fight.battle.result.fates["askari"] == ("fled", *["fit"] * 5)
    assert fight.battle.result.fates["bearer"] == ("fled", "fled", "fit", "fit")


def test_only_the_slower_are_caught():
    fight = column_against(unit("levy", *file_of(40, 10, 6))).set("bearer", status="safe").activate("askari")
    fight.do(next(a.Leave.candidates(fight.battle.view(0))), "6661")
    assert set(fight.battle.result.fates["askari"]) == {"fit"}


@pytest.mark.parametrize(
    ("vit", "at", "rolls", "fate"),
    [(9, 20, "", "fit"), (4, 20, "2", "captured"), (4, 20, "3", "wounded"), (9, 6, "1", "captured")],
)
def test_a_beaten_character_is_caught_only_if_wounded_or_engaged(vit, at, rolls, fate):
    fight = Fight([HERO, unit("askari", *file_of(2, 20, 4))], [unit("levy", (at, 5))])
    fight.set("hero", vit=vit).set("askari", status="fled")
    assert end_round(fight, *rolls).battle.result.fates["hero"] == (fate,)


def test_those_who_are_left_behind_by_a_break_through_are_taken_or_scattered():
    west = [unit("askari", *file_of(46, 10, 4)), unit("bearer", *file_of(20, 30, 4))]
    fight = Fight(west, [unit("warrior", (20, 10))], west_side={"goal": "break-through"})
    result = fight.activate("askari").do(a.Leave.by(fight.battle.view(0), "east")).battle.result
    assert (result.winner, result.fates["bearer"]) == (0, ("captured", "captured", "fled", "fled"))


def test_one_warrior_holds_two_prisoners_and_the_rest_get_away():
    fates = column_against(unit("warrior", (40, 10))).do(a.Surrender()).battle.result.fates
    assert Counter(fates["askari"] + fates["bearer"]) == {"captured": 2, "fled": 8}


def test_the_wounded_are_taken_only_while_there_are_hands_to_hold_them():
    fight = fell(column_against(unit("levy", (40, 10))), "askari", 4).set("bearer", status="fled")
    fates = end_round(fight, *"61" * 2, *"66").battle.result.fates
    assert fates["askari"] == ("captured", "captured", "wounded", "wounded", "fit", "fit")


def test_a_beaten_side_gives_up_its_prisoners():
    fight = Fight([HERO, unit("bearer", (5, 20))], [unit("chief", (40, 5))])
    fight.set("bearer", status="captured").activate("chief").do(a.Surrender())
    assert fight.battle.result.fates["bearer"] == ("fit",)


@pytest.mark.parametrize(
    ("earned", "winner"), [((10, 0), 0), ((10, 25), 1), ((10, 20), None), ((0, 0), None)]
)
def test_flags_win_outright_for_the_side_with_more(earned, winner):
    goal = {"goal": {"kind": "hold", "points": 20}}
    fight = Fight(
        [HERO], [unit("chief", (40, 5))], west_side=goal, east_side=goal, objectives=[{"at": [5, 5]}]
    )
    fight.state.earned = earned
    result = end_round(fight, *([(10, 1), (7, 0)] if winner is None else [])).battle.result
    assert (result and (result.winner, result.ending)) == (None if winner is None else (winner, "goal"))


def heroes(henchmen, rules=None):
    east = [unit("chief", (40, 5 + 3 * k), id=f"chief-{k}", leader=not k) for k in range(3)]
    return Fight([HERO], [*east, unit("warrior", *file_of(44, 20, henchmen))], rules=rules)


def hurt(fight, *names, more=0):
    for name in names:
        fight.set(name, vit=fight[name].profile.vit // 2 + more)
    return fight


def test_where_characters_outnumber_henchmen_the_wounded_count_as_lost():
    assert nerve_of(hurt(heroes(2), "chief-0", "chief-1").state, 1)[:4] == (2, 3, 0, 2)
    assert nerve_of(hurt(heroes(2), "chief-0", more=1).state, 1).lost == 0
    assert nerve_of(hurt(heroes(3), "chief-0", "chief-1").state, 1).lost == 0
    off = changed_rules({"ending": {"band_share": 1}})
    assert nerve_of(hurt(heroes(2, off), "chief-0").state, 1).lost == 0


def test_a_wounded_character_is_counted_once():
    fight = hurt(heroes(1), "chief-1")
    assert nerve_of(fight.set("chief-1", broken=True).state, 1)[:4] == (1, 3, 0, 1)
    assert nerve_of(fight.set("chief-1", routed=True).state, 1)[:4] == (1, 3, 0, 0)
    assert nerve_of(fell(hurt(heroes(1), "chief-1"), "chief-1", 1).state, 1)[:4] == (1, 3, 0, 0)


def test_a_side_with_three_steady_fighters_to_one_does_not_give_way():
    def after_losing(lost):
        return nerve_of(
            fell(fell(band().set("askari", status="fled"), "left", 6), "right", lost - 6).state, 1
        )

    assert after_losing(9).outnumbers and not after_losing(9).is_gone
    assert after_losing(10).is_gone


@pytest.mark.parametrize("marker", ["decoy", "one", "many"])
def test_three_to_one_tells_nothing_of_what_a_marker_hides(marker):
    hidden = (
        []
        if marker == "decoy"
        else [unit("askari", (20, 20), figures=1 + 7 * (marker == "many"), blind=True)]
    )
    west_side = {"decoys_at": [[20, 20]]} if marker == "decoy" else {}
    east = [unit("chief", (40, 5), leader=True), unit("warrior", *file_of(40, 10, 10))]
    fight = Fight([HERO, *hidden], east, [patch("scrub", 18, 18, 22, 22)], west_side=west_side)
    assert nerve_of(fight.battle.view(1), 1) == nerve_of(fight.state, 1) == Nerve(0, 6, whole=11)
