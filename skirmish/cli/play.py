from typing import Annotated

import typer

from skirmish.cli.options import RulesFile, ScenarioName, Seed, two_players


def play(
    scenario: ScenarioName,
    seed: Seed = None,
    players: Annotated[
        str,
        typer.Option(
            metavar="A,B", help="Who plays each side: human, master, veteran, recruit, rush or random."
        ),
    ] = "human,veteran",
    rules: RulesFile = None,
) -> None:
    """Open a battle in the window.

    Example: skirmish play jungle-ambush --players veteran,human
    """
    from skirmish.ai.levels import HUMAN, LEVELS
    from skirmish.battle.records.results import summary_of
    from skirmish.dice.streams import fresh_seed
    from skirmish.rules.files import load_rules
    from skirmish.scenario.building import load_scenario
    from skirmish.scenario.file import find_scenario
    from skirmish.ui.entry_points import open_scenario

    seats = two_players(players, (HUMAN, *LEVELS))
    loaded = load_scenario(find_scenario(scenario), load_rules(rules))
    battle = open_scenario(loaded, seats, fresh_seed() if seed is None else seed)
    if battle.result:
        print(summary_of(battle.state))
