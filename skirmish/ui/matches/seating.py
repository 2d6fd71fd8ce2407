"""Who plays each side: the buttons that say so, and the battle that follows, here or online."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from skirmish.ai.levels import HUMAN, ONLINE, SEATS
from skirmish.files.errors import BadInput
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.matches import launching
from skirmish.ui.matches.slots import HOSTED, new_slot

if TYPE_CHECKING:
    from skirmish.scenario.building import Scenario

HEIGHT = 56


def choose_seat(room: Box, chosen: str, pick: Callable[[str], object]) -> None:
    """Draws the choice of player: people in one row, and the computer's levels below."""
    people = {seat: SEATS[seat] for seat in (HUMAN, ONLINE)}
    for seats in (people, {seat: label for seat, label in SEATS.items() if seat not in people}):
        room.ui.choice(room.row(26, gap=4), seats, chosen, pick)


def begin(
    app: App,
    scenario: Callable[[], "Scenario"],
    seats: tuple[str, str],
    seed: int | None,
    leave: Callback,
    label: str,
) -> None:
    """A hosted battle has secret dice, and takes no seed."""
    if ONLINE in seats:
        dialogs.attempt(app, "That battle cannot be hosted", partial(_host, app, scenario, seats, leave))
    else:
        launching.begin(app, scenario, seats, seed, leave, label)


def _host(app: App, scenario: Callable[[], "Scenario"], seats: tuple[str, str], leave: Callback) -> None:
    from skirmish.ui.remote.hosting import host

    if HUMAN not in seats:
        raise BadInput("Give your own side to Person. In the battle you can still hand it to the computer.")
    built = scenario()
    host(app, lambda: built, seats.index(HUMAN), new_slot(built.terms.name, HOSTED), leave)
