"""Gets from a choice to the battle screen. The engine loads late, so that the menu is up at once."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from skirmish.dice.streams import fresh_seed
from skirmish.draw.terrain.table_art import TableArt
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.rules.ruleset import Rules
from skirmish.ui import printing
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.matches.preparing import prepare_table
from skirmish.ui.matches.slots import UNFINISHED, new_slot

if TYPE_CHECKING:
    from skirmish.battle.engine.terms import Terms
    from skirmish.battle.records.accounts import Account
    from skirmish.scenario.building import Scenario
    from skirmish.ui.battle.host import Exits
    from skirmish.ui.matches.match import Match

T = TypeVar("T")


def launch(
    app: App,
    make: Callable[[], "Match"],
    leave: Callback,
    ended: Callable[["Match"], str] | None = None,
    leave_label: str = "Main menu",
) -> None:
    """Makes a match and shows it. `ended` is called at its end, and gives a line for the result sheet."""

    def show(prepared: tuple["Match", TableArt]) -> None:
        from skirmish.ui.battle.real_table.screen import RealTableScreen
        from skirmish.ui.battle.screen import BattleScreen

        def own(side: int) -> None:
            match.owners = [side]
            show(prepared)

        match, art = prepared
        if not (match.owners or match.battle.result):  # an older save, with the computer on both sides
            names = dict(enumerate(side.name for side in match.battle.terms.sides))
            leave()
            dialogs.pick_one(app, "Which side is yours?", names, own)
            return
        match.save()
        exits = exits_from(app, match, leave, leave_label, ended or partial(_record_result, app))
        again = None if ended else partial(launch, app, match.rematch, leave, leave_label=leave_label)
        screen = RealTableScreen if match.battle.terms.real_table else BattleScreen
        app.show(screen(app, match, art, exits._replace(again=again)))

    _prepare(app, make, lambda match: match.battle.terms, show, leave)


def exits_from(
    app: App, match: "Match", leave: Callback, leave_label: str, ended: Callable[["Match"], str]
) -> "Exits":
    return exits_for(app, match.battle.terms.rules, match.account, leave, leave_label, partial(ended, match))


def exits_for(
    app: App,
    rules: Rules,
    account: Callable[[], "Account"],
    leave: Callback,
    leave_label: str,
    ended: Callable[[], str],
) -> "Exits":
    """The ways out of the battle screen. `account` is not called until the battle is over."""
    from skirmish.ui.battle.host import Exits
    from skirmish.ui.rulebook.screen import Rulebook

    return Exits(
        leave,
        leave_label,
        ended,
        rules=lambda about: app.show(Rulebook(app, rules, partial(app.show, app.screen), about)),
        replay=lambda: show_replay(app, account, partial(app.show, app.screen)),
        report=lambda: printing.report(app, account()),
    )


def _prepare(
    app: App,
    make: Callable[[], T],
    terms_of: Callable[[T], "Terms"],
    show: Callable[[tuple[T, TableArt]], None],
    leave: Callback,
) -> None:
    def prepare() -> tuple[T, TableArt]:
        made = make()
        return made, prepare_table(terms_of(made), app.settings)

    def failed(error: BadInput) -> None:
        leave()
        dialogs.tell(app, "That battle cannot be opened", f"{error}\nNothing has been changed.")

    app.show(Waiting(prepare, show, failed))


def resume(app: App, slot: Path, leave: Callback) -> None:
    def make() -> "Match":
        from skirmish.ui.matches.match import Match

        match = Match.load(slot)
        if slot.parent.resolve() != (user_folder() / UNFINISHED).resolve():  # never overwrite other files
            match.slot = new_slot(slot.stem)
        return match

    launch(app, make, leave)


def begin(
    app: App,
    scenario: Callable[[], "Scenario"],
    seats: tuple[str, str],
    seed: int | None,
    leave: Callback,
    leave_label: str,
) -> None:
    def make() -> "Match":
        from skirmish.ui.matches.match import Match, slot_for

        battle = scenario().begin(fresh_seed() if seed is None else seed)
        return Match.seating(battle, seats, slot_for(battle.terms))

    launch(app, make, leave, leave_label=leave_label)


def watch(app: App, record: Path, leave: Callback) -> None:
    from skirmish.battle.records.accounts import read_account

    show_replay(app, partial(read_account, record), leave)


def show_replay(app: App, make: Callable[[], "Account"], leave: Callback) -> None:
    def show(prepared: tuple["Account", TableArt]) -> None:
        from skirmish.ui.matches.replay_screen import ReplayScreen

        app.show(ReplayScreen(app, *prepared, leave))

    _prepare(app, make, lambda account: account.terms, show, leave)


def _record_result(app: App, match: "Match") -> str:
    winner = match.battle.result.winner if match.battle.result else None
    if winner is not None and match.is_human(winner) and (loser := match.players[1 - winner]):
        app.settings.note_a_win(match.battle.terms.name, loser.level)
    match.keep_as_replay()
    return ""
