"""An action is one file, and everything else learns of it from the registry."""

import json
from importlib import import_module

import pytest

from skirmish.ai.players import Player
from skirmish.battle.actions import all_kinds
from skirmish.battle.engine.action import BY_TAG
from skirmish.battle.engine.judge import legal_actions
from skirmish.battle.records.json_forms import action_from, action_json
from skirmish.battle.records.saves import Recorder, resume
from skirmish.battle.records.usage import Usage, Use
from skirmish.dice.streams import Stream
from skirmish.reports.reference import reference_page
from skirmish.rules.files import standard_rules
from skirmish.ui.display import shut
from tests.actions import a
from tests.battle.melee import melee, next_action, seated
from tests.staging import Fight, unit
from tests.ui.window import Window


@pytest.fixture
def whistle():
    BY_TAG["whistle"] = kind = import_module("tests.battle.toy_action").Whistle
    yield kind()
    del BY_TAG["whistle"]
    shut()


def duel(**more):
    return Fight([unit("hero", (10, 10))], [unit("askari", (40, 40))], **more).activate("hero")


def test_a_toy_action_is_offered_judged_counted_and_printed(whistle):
    fight = duel(seed=1)
    view, usage = fight.battle.view(0), Usage(fight.battle)
    assert whistle in legal_actions(view) and action_from({"action": "whistle"}) == whistle
    assert any(Player.seated("random", seed, 0).choose(view) == whistle for seed in range(30))
    usage.note(whistle, fight.battle.apply(whistle))
    assert fight.ap == 7 and usage.counts[Use("", "action", "whistle")] == 1
    assert whistle not in legal_actions(fight.activate("askari").battle.view(1))
    assert "Whistle: 3 AP" in reference_page(standard_rules())


def test_a_toy_action_is_played_in_the_window_and_narrated(whistle, home):
    window = Window.on(duel(seed=1).battle, home / "toy.json").settle()
    assert window.has("Whistle") and window.has("Arrange figures") is False
    window.key("w").settle()
    told = [line.text for line in window.screen.animator.story.passages]
    assert told[-2].startswith("Whistling, Hero:") and told[-1] == "Hero whistled a march."


def test_a_toy_action_is_saved_and_loaded_in_the_middle_of_its_roll(whistle):
    fight = duel(west_side={"luck": 1}).do(whistle, (5, 0))
    assert fight.asked == "luck"
    fight.state.dice = Stream(1)
    loaded, _ = resume(json.loads(Recorder(fight.battle).text()))
    assert loaded.log == fight.battle.log
    assert loaded.apply(a.RollAgain(True))[-1].event.change == "whistled"


def test_every_legal_action_survives_json_and_can_be_taken():
    met = set()
    for seed in (2, 3):
        _take_every_new_kind(melee().begin(seed), met)
    assert len(met) > len(all_kinds()) * 0.7


def _take_every_new_kind(battle, met):
    players = seated(battle, ("random", "veteran"))
    while decision := battle.decision:
        view = battle.view(decision.side)
        legal = list(legal_actions(view))
        assert legal and not list(legal_actions(battle.view(1 - decision.side)))
        for action in legal:
            assert action_from(json.loads(json.dumps(action_json(action)))) == action
            if action.tag not in met:
                resume(json.loads(Recorder(battle).text()))[0].apply(action)
                met.add(action.tag)
        battle.apply(next_action(battle, players))
