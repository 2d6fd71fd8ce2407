"""Writes a page into the user's folder and opens it in their browser, from which it can be printed."""

import itertools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.army.looks import Paint
from skirmish.files.errors import BadInput
from skirmish.files.folders import file_name, numbered, user_folder
from skirmish.files.sharing import hash_if_readable
from skirmish.files.writing import hash_of, make_folder, write_new
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import open_with_system

if TYPE_CHECKING:
    from skirmish.army.forces import Recruit
    from skirmish.battle.records.accounts import Account
    from skirmish.scenario.building import Scenario


def _kept(path: Path, page: str) -> Path:
    """Reuses an identical page or takes a new name, since an earlier printout may still be in use."""
    earlier = itertools.takewhile(Path.exists, numbered(path))
    return next((same for same in earlier if hash_if_readable(same) == hash_of(page)), None) or write_new(
        path, page
    )


def print_page(app: App, title: str, page: Callable[[], str]) -> None:
    path = user_folder() / "prints" / f"{file_name(title)}.html"
    try:
        make_folder(path.parent)
        path = _kept(path, page())
    except BadInput as error:
        dialogs.tell(app, "The page cannot be made", str(error))
        return
    where = "Open it in a browser to print it."
    if open_with_system(path):
        where = "It should now open in your browser, which can print it."
    dialogs.tell(app, "The page is ready", f"{where} It is kept as:\n{path}")


def roster(app: App, name: str, units: Sequence["Recruit"], rules: Rules, budget: int, paint: Paint) -> None:
    from skirmish.reports.roster import roster_page

    print_page(app, f"{name} roster", lambda: roster_page(name, units, rules, budget, paint))


def reference(app: App, rules: Rules) -> None:
    from skirmish.reports.reference import reference_page

    print_page(app, f"{rules.name} rules", lambda: reference_page(rules))


def setup(app: App, name: str, scenario: Callable[[], "Scenario"], casualties: bool = False) -> None:
    from skirmish.reports.setup_sheet import setup_page

    print_page(app, f"{name} set-up", lambda: setup_page(scenario(), casualties))


def report(app: App, account: "Account") -> None:
    from skirmish.reports.battle_report import report_page

    mark = account.record.seed if account.record else f"round {account.seat.view().round}"
    print_page(app, f"{account.terms.name} report {mark}", lambda: report_page(account))
