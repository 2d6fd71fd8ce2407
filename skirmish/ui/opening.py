"""The ways into the window from the command line."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from skirmish.ruleset import Rules
from skirmish.ui import launching
from skirmish.ui.app import App
from skirmish.ui.menu import Menu
from skirmish.ui.saves import new_slot

if TYPE_CHECKING:
    from skirmish.battle.battle import Battle
    from skirmish.bridge.encounter import Encounter
    from skirmish.scenario.building import Scenario


def open_menu(rules: Rules) -> None:
    app = App()
    app.show(Menu(app, rules))
    app.run()


def open_scenario(scenario: "Scenario", seats: tuple[str, str], seed: int) -> None:
    from skirmish.ui.match import Match

    app = App()
    match = Match.seating(scenario.begin(seed), seats, new_slot(scenario.terms.name))
    launching.launch(app, lambda: match, lambda: app.show(Menu(app, scenario.terms.rules)))
    app.run()


def open_encounter(
    encounter: "Encounter", battle: "Battle", seats: tuple[str, str], keep: Callable[[dict[str, Any]], None]
) -> dict[str, Any] | None:
    """The outcome, or None if the window is closed first. `keep` stores it as soon as it is known."""
    from skirmish.ui.encounters import EncounterFight

    app = App()
    fight = EncounterFight(app, encounter, battle, seats, keep)
    app.run()
    return fight.outcome
