from dataclasses import fields

import pytest

from benchmarks.conduct import Conduct, watching
from calibration.cases import case, case_names
from skirmish.ai.players import Player, play_out
from skirmish.ai.veteran import point_values
from skirmish.ai.veteran.weights import Weights
from skirmish.battle.actions import all_kinds
from skirmish.battle.records.usage import Usage
from skirmish.files.folders import shipped as shipped_file
from tests.actions import a
from tests.staging import Fight, shipped, unit

VETERANS = ("veteran", "veteran")


@pytest.mark.thorough
def test_it_uses_every_action_and_does_not_idle():
    used = set()
    for name in case_names():
        for seed in (0, 1):
            battle = case(name, seed).begin(seed, history=False)
            usage, conduct = Usage(battle), Conduct(battle)
            play_out(battle, VETERANS, watching(usage, conduct))
            assert conduct.most_idle < 3, (name, seed)
            used |= {use.name for use in usage.counts}
    # Only canoes that can no longer get through need to land, and only a blind that leaves need show itself.
    # The computer keeps the order of march that it is given, and drops loads only when it is beaten.
    assert {kind.tag for kind in all_kinds()} - used <= {
        "land",
        "show-itself",
        "surrender",
        "drop-load",
        "order-of-march",
    }


def test_players_who_do_nothing_count_as_idle():
    fight = Fight([unit("hero", (2, 2))], [unit("chief", (46, 46))], seed=1)
    conduct = Conduct(fight.battle)
    while decision := fight.battle.decision:
        answer = {"first": a.ChooseFirst(0), "act": a.EndActivation()}.get(decision.kind)
        conduct.note(fight.battle.apply(answer or a.Activate(decision.units[0])))
    assert conduct.most_idle >= 3


@pytest.mark.parametrize("name", ["mirror", "jungle-ambush", "horns-of-the-bull", "the-stockade"])
def test_what_it_remembers_never_changes_its_play(name):
    scenario = shipped(name)
    for seed in range(3):
        play_out(scenario.begin(seed, history=False), VETERANS)
    battle, player = scenario.begin(7, history=False), Player.seated("veteran", 7, 0)
    play_out(warm := scenario.begin(7), VETERANS)
    players, log = [player, Player.seated("veteran", 7, 1)], []
    while decision := battle.decision:
        point_values.shared_caches.__init__()
        log += battle.apply(players[decision.side].choose(battle.view(decision.side)))
    assert log == warm.log[-len(log) :]


def test_every_weight_is_explained_in_its_file():
    files = (shipped_file("profiles", name) for name in ("veteran.toml", "fitted/veteran.toml"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    explained = {line.split()[0] for line in lines if " = " in line and " # " in line}
    assert explained == {field.name for field in fields(Weights)}
