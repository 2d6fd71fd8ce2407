"""Gets from a choice to the battle screen. The engine loads late, so that the menu is up at once."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.dice.streams import fresh_seed
from skirmish.draw.table_art import TableArt
from skirmish.files.errors import BadInput
from skirmish.ruleset import Rules
from skirmish.ui import dialogs
from skirmish.ui.app import App
from skirmish.ui.saves import new_slot
from skirmish.ui.waiting import Waiting
from skirmish.ui.widgets import Deed

if TYPE_CHECKING:
    from skirmish.ui.match import Match


def launch(
    app: App,
    make: Callable[[], "Match"],
    leave: Deed,
    ended: Callable[["Match"], str] | None = None,
    leave_label: str = "Main menu",
) -> None:
    """`ended` is told when the battle is over, and gives a line for the result sheet."""

    def prepare() -> tuple["Match", TableArt]:
        from skirmish.ai.warming import warm_up

        match = make()
        warm_up()
        return match, TableArt(match.battle.terms.layout).prepare()

    def show(prepared: tuple["Match", TableArt]) -> None:
        from skirmish.ui.battle.screen import BattleScreen

        app.show(BattleScreen(app, *prepared, leave, leave_label, ended or _forget))

    def failed(error: BadInput) -> None:
        leave()
        app.open(
            dialogs.message(app, "That battle cannot be opened", f"{error}\nThe file has been left as it is.")
        )

    app.show(Waiting(prepare, show, failed))


def begin_file(app: App, path: Path, rules: Rules, seats: tuple[str, str], leave: Deed) -> None:
    def make() -> "Match":
        from skirmish.scenario.building import load_scenario
        from skirmish.ui.match import Match

        battle = load_scenario(path, rules).begin(fresh_seed())
        return Match.seating(battle, seats, new_slot(battle.terms.name))

    launch(app, make, leave)


def resume(app: App, slot: Path, leave: Deed) -> None:
    def make() -> "Match":
        from skirmish.ui.match import Match

        return Match.load(slot)

    launch(app, make, leave)


def _forget(match: "Match") -> str:
    match.forget()
    return ""
