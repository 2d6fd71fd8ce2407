"""Compiles the opponent's kernels and the table's ahead of their first use."""

from functools import cache

from skirmish.ai.players import Player
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.table import warming

_ROUNDS = 3


@cache
def warm_up() -> None:
    warming.warm_up()
    battle = load_scenario(shipped_scenarios()["mirror"], standard_rules()).begin(0, history=False)
    player = Player.seated("veteran", 0, 0)
    while (decision := battle.decision) and battle.state.round <= _ROUNDS:
        battle.apply(player.choose(battle.view(decision.side)))
