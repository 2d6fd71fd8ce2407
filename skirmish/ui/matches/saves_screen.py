"""Saves and replays: carry on, watch, report or delete."""

import time
from functools import partial
from pathlib import Path

from skirmish.draw.colours import FADED
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.held_files import delete_file
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches import launching
from skirmish.ui.matches.slots import NAMED, REPLAYS, UNFINISHED, saved_battles

_FOLDERS = {
    UNFINISHED: (
        "Unfinished battles",
        "Each is saved after every action. An expedition keeps its own, and so does Play online.",
    ),
    NAMED: ("Named saves", "Made with Save as, in a battle's menu. Playing on from one leaves it as it is."),
    REPLAYS: ("Replays", "Every finished battle is kept here."),
}


class SavesScreen(Screen):
    def __init__(self, app: App, leave: Callback) -> None:
        self._app, self._leave, self._list = app, leave, Scroller()
        self._list_folder(next((folder for folder in _FOLDERS if saved_battles(folder)), UNFINISHED))

    def _list_folder(self, folder: str) -> None:
        self._folder, self._list.first = folder, 0
        self._records = [(path, time.localtime(path.stat().st_mtime)) for path in saved_battles(folder)]

    def _back(self) -> None:
        self._list_folder(self._folder)
        self._app.show(self)

    def _open_file(self, path: Path) -> None:
        from skirmish.battle.records.accounts import read_account

        watch = partial(launching.watch, self._app, path, self._back)
        if read_account(path).record:
            watch()
        else:
            play = partial(launching.resume, self._app, path, self._back)
            answers = ("Play on", play), ("Watch it", watch)
            dialogs.tell(self._app, path.stem, "This battle is not over.", *answers)

    def dropped(self, path: Path) -> None:
        dialogs.attempt(self._app, "That battle cannot be opened", partial(self._open_file, path))

    def _report(self, path: Path) -> None:
        from skirmish.battle.records.accounts import read_account

        printing.report(self._app, read_account(path))

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            try:
                delete_file(path)
            except OSError as error:
                raise BadInput(f"{path.name}: {error.strerror}.") from None
            self._list_folder(self._folder)

        surely = partial(dialogs.attempt, self._app, "It cannot be deleted", delete)
        words = f"{path.stem}\nThat cannot be undone."
        dialogs.ask(self._app, "Delete this battle?", words, ("Delete it", surely), ("Keep it", None))

    def draw(self, ui: Ui) -> None:
        app, (left, right) = self._app, open_book(ui, 0.25)
        left.text("Saves", 42, style="bold", align="center", gap=16)
        for folder, (title, _) in _FOLDERS.items():
            show = partial(self._list_folder, folder)
            ui.button(left.row(34), title, show, chosen=folder == self._folder, size=17)
        left.skip(20)
        picker = partial(Picker, app, "Open a saved battle", (".json",), self._open_file, user_folder())
        ui.button(left.row(34), "Open a file…", lambda: app.open(picker()))
        ui.button(left.take_bottom(34), "Main menu", self._leave, "escape")
        title, about = _FOLDERS[self._folder]
        right.text(title, 30, style="bold")
        right.text(about if self._records else f"{about} There are none yet.", 17, FADED, "italic", gap=15)
        for row, (path, saved) in self._list.shown(right, self._records, gap=8):
            self._record(row, path, saved)

    def _record(self, row: Box, path: Path, saved: time.struct_time) -> None:
        app = self._app
        report = partial(dialogs.attempt, app, "That battle cannot be opened", partial(self._report, path))
        buttons = [
            Button("Watch", partial(launching.watch, app, path, self._back)),
            Button("Report", report),
            Button("Delete", partial(self._delete, path)),
        ]
        if self._folder != REPLAYS:
            buttons.insert(0, Button("Play on", partial(launching.resume, app, path, self._back)))
        row.take_right(85 * len(buttons), gap=12).buttons(*buttons, size=15)
        row.take_label(time.strftime("%d %b %Y", saved), 15, FADED, side="right", gap=12)
        row.label(path.stem, 18, style="bold")
