"""The page for joining a friend's battle, and for carrying on with one that was left."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from skirmish.draw.colours import FADED
from skirmish.files.errors import BadInput
from skirmish.files.held_files import delete_file
from skirmish.remote import JOINED
from skirmish.remote.hosted import HostedBattle
from skirmish.remote.invitations import read_invitation
from skirmish.remote.notes import read_note
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches.slots import HOSTED, saved_battles
from skirmish.ui.remote import hosting
from skirmish.ui.remote.lobby import Lobby
from skirmish.ui.remote.session import Session

_JOINING = "Click the box, and paste the line that the host has sent you with Ctrl or Cmd and V."
_HOSTING = (
    "Choose any battle or set one up, press Friend online under the other side, and begin. "
    "You are then given a line to send. An expedition's fight has a button of its own."
)


class Joining(Screen):
    acts_as_dialog = True

    def __init__(self, app: App, leave: Callback, choose_a_battle: Callback) -> None:
        self._app, self._leave, self._choose_a_battle = app, leave, choose_a_battle
        self._pasted, self._list = "", Scroller()
        self._refresh()

    def _refresh(self) -> None:
        self._left: list[tuple[str, Callable[[], object], Path]] = [
            (f"Yours: {path.stem}", partial(self._host_again, path), path) for path in saved_battles(HOSTED)
        ]
        for path in saved_battles(JOINED):
            with suppress(BadInput):
                note = read_note(path)
                self._left.append((note.title, partial(self._join, note.invitation), path))

    def _back(self) -> None:
        self._pasted = ""
        self._refresh()
        self._app.show(self)

    def _host_again(self, slot: Path) -> None:
        hosting.host(self._app, lambda: HostedBattle.load(slot).scenario, 0, slot, self._back)

    def _join(self, invitation: str) -> None:
        def join() -> None:
            self._app.show(Lobby(self._app, Session(read_invitation(invitation)), self._back))

        dialogs.attempt(self._app, "You cannot join", join)

    def _forget(self, title: str, path: Path) -> None:
        def forget() -> None:
            with suppress(OSError):
                delete_file(path)
            self._refresh()

        hosted = path.parent.name == HOSTED
        what = "is gone for both of you" if hosted else "can still be joined with its invitation"
        dialogs.ask(self._app, "Forget it?", f"{title} {what}.", ("Forget it", forget), ("Keep it", None))

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.5)
        left.take_bottom(34).buttons(Button("Back", self._leave, "escape"))
        left.heading("Join a friend", 30)
        left.paragraph(_JOINING, 17, gap=8)
        paste = partial(setattr, self, "_pasted")
        self._app.fields.prose(left.row(96, gap=8), "Invitation", self._pasted, paste)
        empty = "" if self._pasted else "Paste an invitation first."
        join = partial(self._join, self._pasted)
        ui.button(left.row(38, gap=34), "Join", join, "return", chosen=True, barred=empty, size=19)
        left.heading("Host a battle", 30)
        left.paragraph(_HOSTING, 17, gap=8)
        left.row(34).buttons(Button("Choose a battle", self._choose_a_battle))
        right.heading("Carry on", 30)
        if not self._left:
            right.paragraph("A battle that either of you leaves is listed here.", 17, FADED, "italic")
        for row, (title, carry_on, path) in self._list.shown(right, self._left, 32):
            row.take_right(80, gap=6).buttons(Button("Forget", partial(self._forget, title, path)), size=15)
            row.buttons(Button(title, carry_on))
