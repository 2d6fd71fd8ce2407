"""Chat between the two players."""

from functools import partial

from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.files.errors import printable
from skirmish.remote import messages
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.remote.session import Session

_SIZE, _LINE = 16, 21


def draw_chat(room: Box, session: Session, most: int) -> None:
    """The last lines that fit, from the top of the room."""
    sides, ui = session.own.terms.sides, room.ui
    rows = [
        (side, line)
        for side, text in session.guest.chat[-most:]
        for line in ui.lines(f"{sides[side].name}: {text}", room.width, _SIZE)
    ]
    for side, line in rows[-most:]:
        room.row(_LINE, gap=0).label(line, _SIZE, SIDE_COLOURS[side])


def open_chat(app: App, session: Session) -> None:
    typed = [""]

    def say() -> None:
        if text := printable(typed[0]).strip():
            session.guest.tell(messages.Say(text=text[: messages.LONGEST_CHAT]))

    def fill(page: Box) -> None:
        dialogs.answer_row(app, page, [("Say it", say), ("Close", None)])
        draw_chat(page, session, 14)
        if not session.guest.chat:
            page.text("Nothing has been said.", _SIZE, FADED, "italic")
        page.skip(8)
        app.fields.text(page.row(32), "Words", typed[0], partial(typed.__setitem__, 0), messages.LONGEST_CHAT)
        app.fields.focus("Words")

    app.open(dialogs.sheet("Chat", 640, fill))
