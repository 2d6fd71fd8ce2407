"""Choosing a file without leaving the window, and handing one to the rest of the computer."""

import os
import string
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK, IVORY
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.ui.app import App, Dialog
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.text_editing import cleaned
from skirmish.ui.kit.typed_paths import path_from
from skirmish.ui.kit.widgets import Spot, Ui


def open_with_system(path: Path) -> bool:
    """Asks the user's system to open a file or folder, and says whether it could ask."""
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, path.resolve()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return False
    return True


def show_file(app: App, path: Path, back: Dialog | None = None) -> None:
    if not open_with_system(path):
        text = f"This computer has no program to open it with. It is here:\n{path}"
        app.open(dialogs.message(app, "Open it yourself", text, ("Close", partial(app.open, back))))


def _places() -> dict[str, Path]:
    places = {
        "My skirmish files": user_folder(),
        "Documents": Path(platformdirs.user_documents_dir()),
        "Desktop": Path(platformdirs.user_desktop_dir()),
        "Downloads": Path(platformdirs.user_downloads_dir()),
        "Home": Path.home(),
        "Where I started": Path.cwd(),
        **{f"Drive {d}:": Path(f"{d}:/") for d in string.ascii_uppercase[2:] if sys.platform == "win32"},
    }
    return {name: path for name, path in places.items() if os.path.isdir(path)}


class Picker:
    """A dialog. If `take` refuses a file, the reason is shown here and another can be tried."""

    def __init__(
        self,
        app: App,
        title: str,
        suffixes: Sequence[str],
        take: Callable[[Path], object],
        start: Path | None = None,
    ) -> None:
        self._app, self._title, self._suffixes, self._take = app, title, suffixes, take
        self._places, self._list, self._typed = _places(), Scroller(), ""
        self._enter(start if start and os.path.isdir(start) else next(iter(self._places.values())))

    def _enter(self, folder: Path) -> None:
        self._folder, self._trouble, self._list.first = folder.resolve(), "", 0
        self._entries: list[tuple[bool, Path]] = []
        ours = {user_folder() / name for name in ("settings.json", "parties.json")}
        try:
            for entry in os.scandir(folder):
                with suppress(OSError):
                    wanted = entry.is_dir() or entry.name.lower().endswith(tuple(self._suffixes))
                    if wanted and not entry.name.startswith((".", "~$")) and Path(entry.path) not in ours:
                        self._entries.append((entry.is_dir(), Path(entry.path)))
        except OSError as error:
            self._trouble = f"This folder cannot be read: {error.strerror}."
        self._entries.sort(key=lambda entry: (entry[0], entry[1].name.casefold()))

    def dropped(self, path: Path) -> None:
        self._app.open(self)
        if os.path.isdir(path):
            self._typed = ""
            self._enter(path)
        elif not os.path.isfile(path):
            self._trouble = f"There is no such file or folder: {cleaned(str(path))}"
        elif not path.name.lower().endswith(tuple(self._suffixes)):
            self._trouble = f"{path.name} cannot be opened here. These can: {', '.join(self._suffixes)}."
        else:
            self._choose(path)

    def _open_typed(self) -> None:
        self.dropped(path_from(self._typed, self._folder))

    def _choose(self, path: Path) -> None:
        try:
            self._app.open(None)
            self._take(path)
        except BadInput as error:
            self._trouble = str(error).replace(str(path), path.name)
            self._app.open(self)

    def __call__(self, ui: Ui) -> None:
        room, step = dialogs.open_sheet(ui, self._title, 820, ui.px(500)), ui.px(27)
        side = Rect(room.left, room.top, ui.px(170), ui.px(30))
        for number, (name, place) in enumerate(list(self._places.items())[:10]):
            here = place.resolve() == self._folder
            ui.button(
                side.move(0, number * ui.px(36)), name, partial(self._enter, place), chosen=here, size=15
            )
        left = side.right + ui.px(18)
        up = Rect(left, room.top, ui.px(56), ui.px(30))
        top = "This is the topmost folder." * (self._folder.parent == self._folder)
        ui.button(up, "Up", partial(self._enter, self._folder.parent), barred=top)
        where = " / ".join(self._folder.parts[1:][-3:]) or str(self._folder)
        ui.text(
            where,
            (up.right + ui.px(10), up.centery),
            17,
            INK,
            "bold",
            "midleft",
            room.right - up.right - ui.px(10),
        )
        files = Rect(left, up.bottom + ui.px(8), room.right - left, 11 * step)
        ui.surface.fill(IVORY, files)
        for row, (is_folder, path) in self._list.rows(ui, files, step, self._entries):
            if row.collidepoint(ui.pointer):
                ui.surface.fill((250, 226, 150), row)
            ui.spots.append(Spot(row, path.name, partial(self._enter if is_folder else self._choose, path)))
            name, style = (f"{path.name} /", "regular") if is_folder else (path.name, "bold")
            ui.text(
                name, (row.left + ui.px(8), row.centery), 17, INK, style, "midleft", row.width - ui.px(16)
            )
        if not self._entries:
            ui.text("Nothing here can be opened.", files.center, 17, FADED, "italic", "center")
        path_box = Rect(left, files.bottom + ui.px(8), files.width, ui.px(30))
        self._app.fields.text(ui, path_box, "Path", self._typed, partial(setattr, self, "_typed"), 1000)
        self._app.fields.focus("Path")
        kinds = ", ".join(self._suffixes)
        advice = f"Shown: {kinds}. You can also type or paste a path, or drag a file onto the window."
        foot = Rect(
            room.left, path_box.bottom + ui.px(8), room.width, room.bottom - path_box.bottom - ui.px(50)
        )
        ui.paragraph(
            self._trouble or advice,
            foot,
            16,
            BLOOD if self._trouble else FADED,
            "bold" if self._trouble else "italic",
        )
        answers: list[dialogs.Answer] = [("Open", self._open_typed)] if self._typed else []
        dialogs.answer_row(self._app, ui, room, [*answers, ("Cancel", None)])
