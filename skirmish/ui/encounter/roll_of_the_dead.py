"""A party's roll of the dead, the latest first."""

from collections.abc import Sequence

from skirmish.bridge.party_sheet import Lost, role_in_words
from skirmish.draw.colours import FADED
from skirmish.ui.app import App, Dialog
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.scrolling import Scroller


def roll_of_the_dead(app: App, roll: Sequence[Lost]) -> Dialog:
    scroller = Scroller()

    def fill(room: Box) -> None:
        dialogs.answer_row(app, room, [("Close", None)])
        for row, lost in scroller.shown(room, roll[::-1], 24, gap=2, at_most=16):
            name, role, end, record = row.columns(8, 2.6, 3.4, 5, gap=10)
            name.label(lost.name, 17, style="bold")
            role.label(role_in_words(lost.role))
            end.label(_end_of(lost))
            record.label(str(lost.record), 16, FADED, "italic")

    return dialogs.sheet("Roll of the dead", 940, fill)


def _end_of(lost: Lost) -> str:
    if lost.fate == "captured":
        return "left a prisoner"
    return f"fell in fight {lost.fight}" if lost.fight else "died on the march"
