from typing import Annotated

from skirmish.cli.options import (
    RulesFile,
    ScenarioName,
    Seed,
    option,
    scenario_called,
    seed_or_fresh,
    two_players,
)


def play(
    scenario: ScenarioName,
    seed: Seed = None,
    players: Annotated[
        str, option("A,B", "Who plays each side: human, master, veteran, recruit, rush or random.")
    ] = "human,veteran",
    rules: RulesFile = None,
) -> None:
    """Open a battle in the window.

    Example: skirmish play jungle-ambush --players veteran,human
    """
    from skirmish.ai.levels import HUMAN, LEVELS
    from skirmish.battle.records.results import summary_of
    from skirmish.ui.entry_points import open_scenario

    seats = two_players(players, (HUMAN, *LEVELS))
    battle = open_scenario(scenario_called(scenario, rules), seats, seed_or_fresh(seed))
    if battle.result:
        print(summary_of(battle.state))
