"""The short cuts that list actions must leave nothing out."""

import pytest

from skirmish.battle.actions import all_kinds
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.engine.judge import allowed, legal_actions
from skirmish.battle.engine.views import View
from tests.battle.melee import melee, next_action, seated
from tests.staging import Fight, patch, unit


def test_no_legal_candidate_is_skipped():
    battle = melee().begin(3)
    players, kinds = seated(battle, ("random", "veteran")), [kind for kind in all_kinds() if kind is not Move]
    for _ in range(80):
        view = battle.view(battle.decision.side)
        asked = (kind for kind in kinds if view.decision.kind in kind.answers)
        every = [action for kind in asked for action in kind.candidates(view) if allowed(view, action)]
        assert list(legal_actions(view, kinds)) == every
        battle.apply(next_action(battle, players))


@pytest.mark.parametrize(("x", "leaves"), [(10.5, True), (10.6, False)])
def test_leaving_is_listed_up_to_the_last_inch(x, leaves):
    view = Fight([unit("hero", (x, 10))], [unit("chief", (45, 45))]).activate("hero").battle.view(0)
    assert bool(list(legal_actions(view, [Leave]))) == leaves


def moves_of(fight):
    view = fight.battle.view(0)
    return [[path[-1] for path in move.paths] for move in legal_actions(view, [Move])]


def test_the_sample_of_moves_goes_every_way_and_into_contact():
    fight = Fight([unit("hero", (20, 20))], [unit("chief", (23, 25))]).activate("hero")
    ends = [end for (end,) in moves_of(fight)]
    assert all(pytest.approx(end) in ends for end in [(30, 20), (10, 20), (20, 30), (20, 10)])
    view = fight.battle.view(0)
    assert any(view.in_contact(view.acting.but(places=(end,))) for end in ends)


def test_the_sample_of_moves_finds_a_way_round_to_the_nearest_enemy():
    cliffs = [patch("cliff", 21, 18, 22, 22), patch("cliff", 16, 21, 22, 22), patch("cliff", 16, 18, 22, 19)]
    fight = Fight([unit("hero", (20, 20))], [unit("chief", (45, 20))], cliffs).activate("hero")
    assert any(x > 16 and abs(y - 20) > 2 for ((x, y),) in moves_of(fight))


def test_a_group_that_is_out_of_formation_is_offered_moves():
    battle = Fight([unit("askari", (10, 10), (10, 12))], [unit("chief", (45, 45))]).activate("askari").battle
    battle.state.change("askari", places=((10.0, 10.0), (10.0, 16.0)))
    assert list(legal_actions(View(battle.state, 0), [Move]))
