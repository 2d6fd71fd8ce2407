"""Compiles the opponent's kernels and the table's ahead of their first use."""

from functools import cache

from skirmish.ai.players import Player
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.table import warming

# The second has a hill and buildings, and in the third an assault gathers.
_ROUNDS = {"mirror": 3, "the-mission": 1, "the-ridge": 1}


@cache
def warm_up() -> None:
    warming.warm_up()
    player = Player.seated("veteran", 0, 0)
    for name, rounds in _ROUNDS.items():
        battle = load_scenario(shipped_scenarios()[name], standard_rules()).begin(0, history=False)
        while (decision := battle.decision) and battle.state.round <= rounds:
            battle.apply(player.choose(battle.view(decision.side)))
