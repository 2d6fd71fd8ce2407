import json
from dataclasses import asdict
from typing import get_args

import pytest

from skirmish.ai.players import Player
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.decisions import Illegal, Question
from skirmish.battle.records.saves import Recorder, resume
from skirmish.dice.streams import Stream
from skirmish.files.errors import BadInput
from tests.battle.melee import melee, next_action, seated
from tests.staging import Fight, patch, unit


def reloaded(battle):
    return resume(json.loads(Recorder(battle).text()))[0]


@pytest.mark.thorough
def test_saving_and_loading_at_every_decision_equals_unbroken_play():
    asked = set()
    for seed in range(20):
        if len(asked) == len(get_args(Question)):
            break
        levels = ("random" if seed % 2 else "veteran", "veteran")
        straight, broken = melee().begin(seed), melee().begin(seed)
        players, others = seated(straight, levels), seated(broken, levels)
        while straight.decision:
            asked.add(straight.decision.kind)
            news = straight.apply(next_action(straight, players))
            assert broken.apply(next_action(broken, others)) == news
            broken.log = []  # the log has its own test, and would make this one slow
            broken, notes = resume(
                json.loads(Recorder(broken).text({"players": [asdict(p) for p in others]}))
            )
            others = [Player(player["level"], Stream(**player["stream"])) for player in notes["players"]]
        assert broken.result == straight.result
        assert reloaded(straight).log == straight.log
    assert asked == set(get_args(Question)) - {"dice", "ruling"}  # only a real table asks those


def test_a_record_keeps_its_own_rules():
    assert reloaded(melee(charge={"damage": 7}).begin(1)).terms.rules.charge.damage == 7


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d["snapshot"].update(round=3), "damaged"),
        (lambda d: d.pop("log"), "damaged"),
        (lambda d: d.update(version=8), "Upgrade"),
        (lambda d: d.update(format="skirmish-outcome"), "not a saved battle"),
    ],
)
def test_a_spoilt_record_is_refused(spoil, cause):
    document = json.loads(Recorder(melee().begin(1)).text())
    spoil(document)
    with pytest.raises(BadInput, match=cause):
        resume(document)


def scouting(**east):
    hut, bush = patch("hut", 14, 5, 16, 11), patch("scrub", 0, 0, 12, 9)
    foes = [unit("warrior", (20, 10), **east), unit("levy", (10, 30))]
    return Fight([unit("hero", (10, 8)), unit("guard", (2, 2))], foes, [hut, bush], seed=1).activate("hero")


def test_moves_can_be_taken_back_and_leave_no_trace_in_the_record():
    fight = scouting()
    recorder = Recorder(fight.battle)
    before = recorder.text()
    fight.do(fight.step(-1)).do(Hide())
    recorder.text()
    fight.battle.undo()
    fight.battle.undo()
    assert recorder.text() == before


@pytest.mark.parametrize("past", ["a roll", "a reveal", "the enemy's turn", "loading"])
def test_nothing_is_taken_back_past(past):
    fight = scouting(hidden=past == "a reveal")
    fight.do(fight.step(-1))
    assert fight.battle.can_undo
    if past == "loading":
        fight.battle = reloaded(fight.battle)
    else:
        fight.do(
            {"a roll": Shoot("levy"), "a reveal": fight.step(0, 6), "the enemy's turn": EndActivation()}[past]
        )
    with pytest.raises(Illegal):
        fight.battle.undo()
