"""What a wargamer would laugh at is counted, and the veteran does not do it."""

from dataclasses import replace
from statistics import fmean

import pytest

from benchmarks.follies import Follies
from skirmish.ai.players import Player
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.engine.position import gap
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.rules.files import standard_rules
from tests.actions import a
from tests.ai.playing import activation
from tests.battle.melee import next_action, seated
from tests.bridge.meetings import encounter
from tests.staging import Fight, file_of, shipped, unit

ASKARIS = unit("askari", *file_of(20, 10, 7, 1.2))
STRUNG_OUT = [(9.4 - 0.9 * k, 13 + 0.7 * (k % 2)) for k in range(8)]
TEMPTED = {
    "bare-handed": [unit("archer", *file_of(14, 10, 6, 1.2))],
    "few-arrive": [unit("warrior", *STRUNG_OUT)],
    "lone-charge": [unit("chief", (10, 13)), unit("warrior", *file_of(2, 30, 8, 1.2))],
}


def fight_of(west):
    return Fight(west, [ASKARIS], seed=1).set("askari", done=True, prone=True)


@pytest.mark.parametrize("folly", TEMPTED)
def test_a_foolish_charge_is_counted_and_the_veteran_does_not_make_it(folly):
    name, fight = TEMPTED[folly][0]["profile"], fight_of(TEMPTED[folly])
    follies = Follies(fight.battle)
    follies.note(fight.battle.apply(a.Activate(name)))
    follies.note(fight.battle.apply(a.Charge("askari")))
    assert follies.counts == {folly: 1}
    assert a.Charge not in activation(fight_of(TEMPTED[folly]), name)


def test_giants_with_feeble_bows_use_their_hands():
    fight = fight_of(TEMPTED["bare-handed"])
    archers = fight["archer"]
    fight.set("archer", roster=replace(archers.roster, profile=replace(archers.profile, s=7)))
    assert a.Charge in activation(fight, "archer")


def test_a_chief_charges_when_his_men_are_at_hand():
    assert a.Charge in activation(
        fight_of([unit("chief", (10, 13)), unit("warrior", *file_of(16, 17, 8, 1.2))]), "chief"
    )


def test_a_chief_alone_keeps_away_from_unfired_guns():
    fight = Fight([unit("chief", (8, 13)), unit("warrior", *file_of(2, 30, 8, 1.2))], [ASKARIS], seed=1)
    activation(fight.set("chief", ap_lost=2), "chief")
    assert gap(fight["chief"], fight["askari"]) > 6


def test_a_leader_stays_by_a_bodyguard_that_cannot_follow():
    west = [unit("hero", (4, 30), leader=True), unit("guard", (4, 31.5))]
    fight = Fight(west, [unit("askari", *file_of(44, 10, 4))], seed=1).set("guard", done=True)
    activation(fight, "hero")
    assert gap(fight["hero"], fight["guard"]) < 3


def test_an_expedition_values_its_explorer_and_its_bearers_above_what_its_enemy_does():
    state = stage(check_encounter(encounter(kind="charge")), standard_rules(), 1).begin(1).state
    ours, theirs = (PointValues(state, side, standard_weights()) for side in (0, 1))
    explorer, bearers = state.units["explorer"], state.units["bearer-1"]
    assert ours.worth(explorer) > 3 * theirs.worth(explorer) and ours.worth(bearers) > theirs.worth(bearers)


def test_warriors_at_hand_strike_though_only_some_can_reach():
    fight = Fight(
        [unit("warrior", *[(15.5 - 0.9 * k, 13 + 0.7 * (k % 2)) for k in range(8)])],
        [ASKARIS],
        seed=1,
    )
    assert {a.Fight, a.Charge} & set(activation(fight, "warrior"))


def test_an_enemy_about_to_get_through_is_worth_more_than_one_far_from_its_edge():
    battle = shipped("jungle-ambush").begin(1)
    while not battle.state.round:
        battle.apply(Player.seated("veteran", 1, 0).choose(battle.view(battle.decision.side)))
    state = battle.state
    bearers = next(each for each in state.on_table(0) if each.is_follower)
    near = state.terms.layout.beside(state.terms.sides[0].goal.edge, bearers.places[0], 3)
    there = bearers.but(places=(near,) * bearers.size)
    values = PointValues(state, 1, standard_weights())
    assert values.worth(there) > 2 * values.worth(bearers)


@pytest.mark.parametrize("seed", range(3))
def test_where_every_head_counts_for_the_enemy_the_characters_deploy_in_front(seed):
    battle = shipped("man-eaters").begin(seed)
    players = seated(battle, ("veteran", "veteran"))
    while battle.decision.kind == "deploy":
        battle.apply(next_action(battle, players))
    village = battle.state.on_table(0)
    characters = [x for unit in village if unit.is_character for x, _ in unit.places]
    henchmen = [x for unit in village if not unit.is_character for x, _ in unit.places]
    assert fmean(characters) > fmean(henchmen) + 1
