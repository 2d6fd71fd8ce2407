"""Doors, walls and fire. Sight is checked in tests/table."""

import json

import pytest

from skirmish.battle.engine.events import Hurt
from skirmish.battle.records.deeds import DeedKeeper
from skirmish.battle.records.saves import Recorder, resume
from skirmish.battle.rules.fires import fires_lit
from skirmish.table.table import Cover
from tests.actions import a
from tests.staging import Fight, file_of, house, unit

HOUSE = house(20, 6, 28, 14, (20, 10))
GARRISON = unit("askari", *file_of(26.5, 7.5, 5, 1.2))
AT_THE_WALL = unit("warrior", *file_of(29, 8, 3), (31, 8))
LIGHTS = (3, 2)


def fight_of(west=(AT_THE_WALL,), east=(GARRISON,), **more):
    return Fight(list(west), list(east), [HOUSE], **more)


def end_round(fight):
    """With real dice, and nobody doing anything more."""
    now = fight.state.round
    while fight.battle.decision and fight.state.round == now:
        decision = fight.battle.decision
        answers = {"first": a.ChooseFirst(0), "act": a.EndActivation()}
        fight.battle.apply(answers.get(decision.kind) or a.Activate(decision.units[0]))
    return fight


def alight(**more):
    """A fire lit in round 1, with real dice from then on."""
    fight = fight_of(seed=1, rules={"buildings": {"fire_goals": 0}, "courage": {"goals": 0}}, **more)
    return fight.activate("warrior").do(a.SetFire())


def test_the_way_in_is_by_the_door_at_three_ap_an_inch():
    fight = fight_of([unit("hero", (18, 10)), unit("chief", (18, 12))]).activate("hero")
    assert fight.plan(fight.step(4)).ap == pytest.approx(2 + 3 * 2)
    fight.activate("chief").refuses(fight.step(3), "impassable")


def test_those_inside_have_hard_cover_and_are_seen_only_near_the_wall():
    fight = fight_of([unit("hero", (38, 10)), unit("stalker", (10, 10))]).activate("hero")
    assert fight.plan(a.Shoot("askari")).strike.cover == Cover.HARD
    fight.activate("stalker").refuses(a.Shoot("askari"), "out of sight")
    assert fight.activate("askari").plan(a.Shoot("hero")).strike.cover == Cover.NONE
    assert fight.do(a.Hide())["askari"].hidden


def test_nobody_charges_into_a_building_or_out_of_one():
    fight = fight_of([unit("hero", (15, 10))], [unit("chief", (20.3, 10))])
    fight.activate("hero").refuses(a.Charge("chief"), "in a building")
    fight.activate("chief").refuses(a.Charge("hero"), "hard cover")


@pytest.mark.parametrize("base", ["standard", "standard-1"])
def test_no_blow_goes_through_a_wall(base):
    west, east = [unit("warrior", (19.4, 10), (19.39, 12))], [unit("askari", (20.4, 10), (20.61, 12))]
    strike = fight_of(west, east, rules={"base": base}).activate("warrior").plan(a.Fight("askari")).strike
    assert (strike.figures, strike.exposed) == ((0,), (0,))


def test_only_two_strike_through_a_door():
    crowd = unit("warrior", (19.1, 10), (18.8, 9), (18.8, 11), (18, 10))
    fight = fight_of([crowd], [unit("hero", (20.1, 10))], rules={"close_combat": {"reach": 2}})
    assert len(fight.activate("warrior").plan(a.Fight("hero")).strike.figures) == 2


def test_firing_the_thatch_rolls_a_die_for_each_figure_at_the_wall_and_is_the_attack():
    fight = fight_of().activate("warrior").do(a.SetFire(), (3, 1))
    assert fight.ap == 5 and not fires_lit(fight.state.units.values())
    fight.refuses(a.SetFire(), "attack")
    assert fires_lit(fight.activate("warrior").do(a.SetFire(), LIGHTS).state.units.values()) == {0: 1}
    fight.activate("warrior").refuses(a.SetFire(), "already on fire")


@pytest.mark.parametrize(
    ("west", "reason"),
    [
        ([unit("warrior", (29.6, 8))], 'within 1"'),
        ([unit("warrior", (29, 8)), unit("chief", (22, 12))], "friends or captives"),
        ([unit("warrior", (29, 8)), unit("doctor", (22, 12), captive=True)], "friends or captives"),
        ([unit("bearer", (29, 8), id="warrior")], "armed"),
        ([unit("beast", (29, 8), id="warrior")], "animal"),
    ],
)
def test_who_cannot_fire_the_thatch(west, reason):
    fight_of(west).activate("warrior").refuses(a.SetFire(), reason)


def test_an_empty_building_is_not_fired():
    fight_of(east=[unit("chief", (45, 45))]).activate("warrior").refuses(a.SetFire(), "that the enemy is in")


def test_a_fire_wounds_from_the_end_of_the_next_round_and_every_round_after():
    fight = alight()
    assert [end_round(fight)["askari"].size for _ in range(3)] == [5, 3, 1]
    assert sum("caught in the blazing building" in line for line in fight.told()) == 2
    keeper = DeedKeeper(fight.battle)
    keeper.read(fight.battle.log)
    assert keeper.deeds()["warrior"].wounds == 4


def test_only_figures_inside_burn():
    fight = end_round(end_round(alight(east=[unit("askari", (21, 10), *file_of(19, 9, 3, 1.2))])))
    assert fight["askari"].figures == (1, 2, 3)


def test_a_fire_can_be_beaten_out_until_it_blazes():
    fight = end_round(end_round(alight()).do(a.ChooseFirst(0)).activate("askari").do(a.BeatOut()))
    assert fight["askari"].size == 5 and not fires_lit(fight.state.units.values())
    late = end_round(end_round(alight())).do(a.ChooseFirst(0))
    late.activate("askari").refuses(a.BeatOut(), "past putting out")


def test_a_blind_is_smoked_out_and_burned_and_a_decoy_vanishes():
    east = [unit("askari", (24, 10), figures=5, blind=True), unit("chief", (45, 45))]
    fight = end_round(end_round(alight(east=east, east_side={"decoys_at": [[22, 12]]})))
    assert [(unit.id, unit.size, unit.hidden) for unit in fight.state.on_table(1) if unit.id != "chief"] == [
        ("askari", 3, False)
    ]


def test_a_fire_outlives_its_lighter_and_a_save():
    fight = alight(west=[AT_THE_WALL, unit("hero", (2, 2)), unit("askari", *file_of(2, 20, 10), id="rest")])
    fight.do(a.EndActivation()).set("warrior", status="safe")
    fight.battle, _ = resume(json.loads(Recorder(fight.battle).text()))
    end_round(end_round(fight))
    assert [e.event.lost for e in fight.battle.log if isinstance(e.event, Hurt) and e.event.lit_by] == [2]


def test_nobody_is_freed_and_nothing_is_seized_through_a_wall():
    west = [unit("hero", (19.3, 12.5)), unit("doctor", (20.7, 12.5), captive=True)]
    load = {"at": [20.7, 13.3], "stores": True}
    fight = fight_of(west, west_side={"goal": "raid"}, objectives=[load]).activate("hero")
    fight.refuses(a.Seize(), "no stores within reach")
    assert fight["doctor"].captive
