import numpy as np
import pytest

from calibration.cases import case
from skirmish.ai.hints import hint
from skirmish.ai.master import player as master
from skirmish.ai.master.guessing import guesses
from skirmish.ai.master.rollouts import Effort
from skirmish.ai.master.winning import chance_of_winning
from skirmish.ai.players import Player
from skirmish.battle.engine.imagined import SharedDice
from skirmish.dice.streams import Stream
from tests.actions import a
from tests.battle.twins import twins
from tests.staging import Fight, file_of, patch, shipped, unit


def midway(name, seed=2):
    battle, player = shipped(name).begin(seed), Player.seated("veteran", seed, 0)
    while battle.state.round < 2 or battle.decision.kind != "activate":
        battle.apply(player.choose(battle.view(battle.decision.side)))
    return battle


def thoughts(view):
    return [(trial.action, trial.total) for trial, _ in master.weighed(view, Stream(1), Effort(heats=(3,)))]


def test_it_thinks_alike_whatever_the_dice_to_come_and_leaves_the_battle_alone():
    one, other = midway("mirror"), midway("mirror")
    other.state.dice = Stream(99)
    before, side = (dict(one.state.units), one.state.dice.draws, len(one.log)), one.decision.side
    assert thoughts(one.view(side)) == thoughts(other.view(side)) and len(thoughts(one.view(side))) > 1
    assert before == (one.state.units, one.state.dice.draws, len(one.log))


def test_it_thinks_alike_whatever_the_blinds_hide():
    battles = [twin.begin(3) for twin in twins()]
    while not (battles[0].decision.side == 0 and battles[0].decision.kind == "activate"):
        decision = battles[0].decision
        action = {"first": a.ChooseFirst(0), "act": a.EndActivation()}.get(decision.kind)
        for battle in battles:
            battle.apply(action or a.Activate(decision.units[0]))
    views = [battle.view(0) for battle in battles]
    assert thoughts(views[0]) == thoughts(views[1]) and len(thoughts(views[0])) > 1
    made_up = [guesses(views[0], Stream(seed)) for seed in range(20)]
    assert all(any(not each.roster.decoy for each in world) for world in made_up)
    assert any(each.roster.decoy for world in made_up for each in world)


def test_shared_dice_give_a_unit_the_same_luck_whatever_else_is_rolled():
    chances, first, second = np.full(1000, 0.001), SharedDice(5), SharedDice(5)
    ours = first.outcome("ours", chances)
    second.outcome("theirs", chances)
    assert second.outcome("ours", chances) == ours != first.outcome("ours", chances)


def test_a_few_rollouts_meet_each_outcome_as_often_as_its_odds_say():
    chances = np.array([3, 0, 2, 1]) / 6
    for seed in range(5):
        met = [SharedDice(seed, number=k).outcome("ours", chances) for k in range(12)]
        assert sorted(met[:6]) == sorted(met[6:]) == [0, 0, 0, 2, 2, 3]


def test_it_takes_the_kill_that_ends_the_battle_over_the_better_trade():
    foes = [unit("bearer", (22, 10)), unit("hero", (22, 16))]
    fight = Fight([unit("stalker", (10, 12))], foes, west_side={"goal": {"kind": "prey", "figures": 1}})
    fight.set("hero", vit=6).set("bearer", done=True).activate("stalker")
    action = master.choose(fight.battle.view(0), Stream(1), Effort())
    assert action.target == "bearer"


def test_the_chance_of_winning_favours_the_stronger_and_adds_up():
    battle = midway("mirror")
    state, even = battle.state, chance_of_winning(battle.state, 0, 0)
    assert even + chance_of_winning(state, 1, 0) == pytest.approx(1)
    group = next(each for each in state.on_table(1) if each.size > 4)
    fallen = tuple(zip(group.figures, group.places, strict=True))
    beaten = state.supposing(group.but(figures=(), places=(), fallen=group.fallen + fallen, status="down"))
    assert chance_of_winning(beaten, 0, 0) > even + 0.1


@pytest.mark.parametrize("name", ["mirror", "ivory-store", "encounter: river-ambush", "the-envoy"])
def test_a_hint_is_what_the_master_does_and_says_why(name):
    battle, titles = case(name, 3).begin(3, history=False), set()
    while (decision := battle.decision) and battle.state.round < 4:
        view = battle.view(decision.side)
        found, action = hint(view), master.choose(view, Stream(0))
        assert found.why.endswith(".") and found.title
        assert action == (a.Activate(found.unit) if decision.kind == "activate" else found.action)
        titles.add(found.title)
        battle.apply(action)
    assert len(titles) > 10


def test_a_hint_says_when_its_deed_would_reveal_a_blind():
    west = [unit("askari", (10, 10), figures=6, blind=True)]
    fight = Fight(west, [unit("bearer", *file_of(16, 8, 5))], [patch("scrub", 6, 6, 13, 14)])
    assert "reveal" in hint(fight.activate("Blind 1").battle.view(0)).why
