"""The ways into the window from the command line."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.rules.files import standard_rules
from skirmish.rules.house_rules import remembered_set
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.bugs.reporting import recover
from skirmish.ui.kit import dialogs
from skirmish.ui.matches import launching
from skirmish.ui.matches.slots import clear_killed_saves, new_slot
from skirmish.ui.menu import Menu

if TYPE_CHECKING:
    from skirmish.battle.engine.battle import Battle
    from skirmish.battle.records.accounts import Account
    from skirmish.bridge.encounter import Encounter
    from skirmish.bridge.outcome import Outcome
    from skirmish.expedition.schema.tables import Tables
    from skirmish.remote.invitations import Invitation
    from skirmish.remote.seat import RemoteSeat
    from skirmish.scenario.building import Scenario


def new_app(size: tuple[int, int] | None = None) -> App:
    return App(dialogs.ask_to_quit, recover, size)


def open_menu(rules: Rules | None) -> None:
    """Opens the main menu. With no `rules`, it uses the set that was last chosen."""
    app = new_app()
    _menu(app, rules)
    app.run()


def open_expedition(rules: Rules | None, tables: "Tables", seed: int | None, saved: Path | None) -> None:
    app = new_app()
    menu = _menu(app, rules)
    trouble = app.dialog
    start = menu.explore(tables, seed)
    if saved:
        start.resume(saved)
    app.open(trouble)
    app.run()


def _menu(app: App, rules: Rules | None) -> Menu:
    clear_killed_saves()
    app.show(menu := Menu(app, rules or standard_rules()))
    if rules is None and app.settings.rules:
        title = "Your house rules cannot be read, so the standard ones are in force"
        dialogs.attempt(app, title, lambda: menu.adopt(remembered_set(app.settings.rules)))
    return menu


def open_replay(account: "Account") -> None:
    app = new_app()
    app.home = lambda: Menu(app, account.terms.rules)
    launching.show_replay(app, lambda: account, app.quit)
    app.run()


def open_scenario(scenario: "Scenario", seats: tuple[str, str], seed: int) -> "Battle":
    """The battle, as it stood when the window was closed."""
    from skirmish.ui.matches.match import Match

    app, battle = new_app(), scenario.begin(seed)
    menu = app.home = partial(Menu, app, scenario.terms.rules)
    slot = new_slot(scenario.terms.name)
    launching.launch(app, lambda: Match.seating(battle, seats, slot), lambda: app.show(menu()))
    app.run()
    return battle


def open_invitation(invitation: "Invitation") -> "RemoteSeat | None":
    """The seat, or None if the window is closed before the battle is over."""
    from skirmish.remote.playing import reach_the_host
    from skirmish.ui.remote.lobby import Lobby
    from skirmish.ui.remote.session import Session

    session = Session(invitation)
    try:
        reach_the_host(session.guest)  # so that a refused invitation opens no window
        app = new_app()
        app.show(Lobby(app, session, app.quit))
        app.run()
    finally:
        session.leave()
    return session.own if session.own.battle else None


def open_encounter(
    encounter: "Encounter",
    staged: "Scenario",
    seed: int,
    seats: tuple[str, str] | None,
    keep: Callable[["Outcome"], None],
    folder: Path = Path(),
) -> "Outcome | None":
    """The outcome, or None if the window is closed first. `keep` stores it as soon as it is known."""
    from skirmish.ui.encounter.choice_screen import FightChoice

    app = new_app()
    choice = FightChoice(app, encounter, staged, seed, keep, app.quit, folder=folder)
    choice.begin(seats)
    app.run()
    return choice.outcome
