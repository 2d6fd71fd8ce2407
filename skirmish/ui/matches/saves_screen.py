"""Saves and replays: carry on, watch, report or delete."""

import time
from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish.draw.colours import FADED
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Ui, columns
from skirmish.ui.matches import launching
from skirmish.ui.matches.slots import NAMED, REPLAYS, UNFINISHED, saved_battles

_FOLDERS = {
    UNFINISHED: (
        "Unfinished battles",
        "Each is saved after every action. An expedition keeps its own fights.",
    ),
    NAMED: ("Named saves", "Made with Save as, in a battle's menu. Playing on from one leaves it as it is."),
    REPLAYS: ("Replays", "Every finished battle is kept here."),
}


class SavesScreen(Screen):
    def __init__(self, app: App, leave: Deed) -> None:
        self._app, self._leave, self._list = app, leave, Scroller()
        self._list_folder(next((folder for folder in _FOLDERS if saved_battles(folder)), UNFINISHED))

    def _list_folder(self, folder: str) -> None:
        self._folder, self._list.first = folder, 0
        self._records = [(path, time.localtime(path.stat().st_mtime)) for path in saved_battles(folder)]

    def _back(self) -> None:
        self._list_folder(self._folder)
        self._app.show(self)

    def _open_file(self, path: Path) -> None:
        from skirmish.ui.matches.match import Match

        watch = partial(launching.watch, self._app, path, self._back)
        if Match.load(path).battle.result:
            watch()
        else:
            play = partial(launching.resume, self._app, path, self._back)
            self._app.open(
                dialogs.message(
                    self._app, path.stem, "This battle is not over.", ("Play on", play), ("Watch it", watch)
                )
            )

    def dropped(self, path: Path) -> None:
        dialogs.attempt(self._app, "That battle cannot be opened", partial(self._open_file, path))

    def _report(self, path: Path) -> None:
        from skirmish.ui.matches.match import Match

        match = Match.load(path)
        printing.report(self._app, match.battle, match.viewers[0])

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            try:
                path.unlink()
            except OSError as error:
                raise BadInput(f"{path.name}: {error.strerror}.") from None
            self._list_folder(self._folder)

        surely = partial(dialogs.attempt, self._app, "It cannot be deleted", delete)
        self._app.open(
            dialogs.message(
                self._app,
                "Delete this battle?",
                f"{path.stem}\nThat cannot be undone.",
                ("Keep it", None),
                ("Delete it", surely),
            )
        )

    def draw(self, ui: Ui) -> None:
        app, (left, right) = self._app, open_book(ui, 0.25)
        row, step = Rect(left.left, 0, left.width, ui.px(34)), ui.px(41)
        y = ui.text("Saves", left.midtop, 42, style="bold", anchor="midtop").bottom + ui.px(16)
        for number, (folder, (title, _)) in enumerate(_FOLDERS.items()):
            ui.button(
                row.move(0, y + number * step),
                title,
                partial(self._list_folder, folder),
                chosen=folder == self._folder,
                size=17,
            )
        picker = partial(Picker, app, "Open a saved battle", (".json",), self._open_file, user_folder())
        ui.button(row.move(0, y + 3 * step + ui.px(20)), "Open a file…", lambda: app.open(picker()))
        ui.button(row.move(0, left.bottom - row.height), "Main menu", self._leave, "escape")
        title, about = _FOLDERS[self._folder]
        y = ui.text(title, right.topleft, 30, style="bold").bottom
        y = ui.text(
            about + " There are none yet." * (not self._records), (right.left, y), 17, FADED, "italic"
        ).bottom + ui.px(12)
        for line, (path, saved) in self._list.rows(
            ui, Rect(right.left, y, right.width, right.bottom - y), ui.px(38), self._records
        ):
            buttons = Rect(line.right - ui.px(340), line.top + ui.px(3), ui.px(340), ui.px(30))
            when = ui.text(
                time.strftime("%d %b %Y", saved),
                (buttons.left - ui.px(12), line.centery),
                15,
                FADED,
                anchor="midright",
            )
            ui.text(
                path.stem,
                line.midleft,
                18,
                style="bold",
                anchor="midleft",
                width=when.left - line.left - ui.px(12),
            )
            deeds: dict[str, Deed] = {
                "Play on": partial(launching.resume, app, path, self._back),
                "Watch": partial(launching.watch, app, path, self._back),
                "Report": partial(
                    dialogs.attempt, app, "That battle cannot be opened", partial(self._report, path)
                ),
                "Delete": partial(self._delete, path),
            }
            for cell, (label, deed) in zip(columns(buttons, 4, ui.px(5)), deeds.items(), strict=True):
                if label != "Play on" or self._folder != REPLAYS:
                    ui.button(cell, label, deed, size=15)
