"""The ways into the window from the command line."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from skirmish.ruleset import Rules
from skirmish.ui import launching
from skirmish.ui.app import App
from skirmish.ui.menu import Menu
from skirmish.ui.saves import new_slot

if TYPE_CHECKING:
    from skirmish.bridge.encounter import Encounter
    from skirmish.bridge.outcome import Outcome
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
    encounter: "Encounter",
    staged: "Scenario",
    seed: int,
    seats: tuple[str, str] | None,
    keep: Callable[["Outcome"], None],
) -> "Outcome | None":
    """The outcome, or None if the window is closed first. `keep` stores it as soon as it is known."""
    from skirmish.ui.encounter.ways import Ways

    app = App()
    ways = Ways(app, encounter, staged, seed, keep, app.quit)
    ways.begin(seats)
    app.run()
    return ways.outcome
