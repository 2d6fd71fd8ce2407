import pytest

from skirmish.ai.levels import LEVELS
from skirmish.ai.players import Player
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.odds.forecast import forecast
from skirmish.battle.records.narration import tell
from skirmish.battle.records.scene import Scene
from tests.actions import a
from tests.battle.twins import step_together, twins
from tests.staging import Fight, patch, unit


def known_to_west(battle):
    view, scene, log = battle.view(0), Scene(battle.terms, battle.opening, 0), []
    for seen in LocalSeat(battle, 0).entries_since(0):
        log += [seen, *tell(scene, seen)]
        scene.apply(seen)
    facts = {name: value for name, value in vars(view).items() if not name.startswith("_")}
    return facts, list(view.units), log


def answers(view):
    found = []
    for target in ("Blind 1", "Blind 2", "Blind 3", "warrior", "levy", "Decoy 2.1"):
        for kind in (a.Shoot, a.Fight, a.Charge, a.Spot, a.Soliloquy):
            try:
                found.append(forecast(view, judge(view, kind(target))).success)
            except a.Illegal as why:
                found.append(str(why))
    return found


@pytest.mark.parametrize("initiative", ["alternate", "order"])
def test_twins_give_the_same_view_log_errors_odds_and_choices(initiative):
    battles = [twin.begin(3) for twin in twins(rules={"initiative": initiative}, rounds=2)]
    compared = 0
    while decision := battles[0].decision:
        assert known_to_west(battles[0]) == known_to_west(battles[1])
        if decision.side == 0:
            views = [battle.view(0) for battle in battles]
            assert answers(views[0]) == answers(views[1])
            for level in LEVELS:
                assert Player.seated(level, 1, 0).choose(views[0]) == Player.seated(level, 1, 0).choose(
                    views[1]
                )
            compared += 1
        step_together(battles)
    assert compared >= 8


def test_a_failed_spot_does_not_show_the_hiders_dice():
    logs = []
    for profile, dice in (("warrior", 3), ("hero", 5)):
        fight = Fight(
            [unit("askari", (10, 10))], [unit(profile, (20, 10), blind=True)], [patch("scrub", 18, 8, 22, 12)]
        )
        logs.append(
            known_to_west(fight.activate("askari").do(a.Spot("Blind 1"), (2, 1), (dice, dice)).battle)
        )
    assert logs[0] == logs[1]


def test_a_hidden_leaders_initiative_is_rolled_in_secret():
    fight = Fight(
        [unit("askari", (10, 10))], [unit("hero", (20, 10), blind=True)], [patch("scrub", 18, 8, 22, 12)]
    )
    fight.activate("askari").do(a.EndActivation()).activate("Blind 1").do(a.EndActivation(), (5, 1), (10, 4))
    told = " ".join(line.text for line in known_to_west(fight.battle)[2] if hasattr(line, "text"))
    assert "East a secret roll" in told and "10" not in told
