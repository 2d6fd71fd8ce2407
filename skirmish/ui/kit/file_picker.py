"""An in-window file picker, and opening a file with the system's default program."""

import os
import string
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs

from skirmish.draw.colours import BLOOD, FADED, IVORY
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.ui.app import App, Dialog
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.text_editing import cleaned
from skirmish.ui.kit.widgets import Hotspot, Ui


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
        dialogs.tell(app, "Open it yourself", text, ("Close", partial(app.open, back)))


def path_from(typed: str, folder: Path) -> Path:
    """Reads a path as it is typed, or copied by a file manager or terminal. A name alone is in `folder`."""
    text = typed.strip()
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "‘’"):
        text = text[1:-1]
    if text.lower().startswith("file:"):
        from urllib.request import url2pathname  # slow to import

        text = url2pathname(text[len("file:") :].replace("//localhost/", "///", 1).replace("///", "/", 1))
    path = folder / os.path.expanduser(text)
    if os.sep == "/" and not os.path.exists(path):  # a terminal puts a backslash before each space
        return folder / os.path.expanduser(text.replace("\\ ", " "))
    return path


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
        dialogs.fitted_sheet(ui, self._title, 820, self._fill)

    def _fill(self, room: Box) -> None:
        ui, page = room.ui, room.take_top(374, gap=8)
        places = (
            Button(name, partial(self._enter, place), chosen=place.resolve() == self._folder)
            for name, place in list(self._places.items())[:10]
        )
        page.take_left(170, gap=18).stack(places, size=15)
        head, above = page.row(gap=8), self._folder.parent
        topmost = "This is the topmost folder." if above == self._folder else ""
        ui.button(head.take_left(56, gap=10), "Up", partial(self._enter, above), barred=topmost)
        head.label(" / ".join(self._folder.parts[1:][-3:]) or str(self._folder), 17, style="bold")
        path_box = page.take_bottom(30, gap=6).labelled("Path", 46)
        self._app.fields.text(path_box, "Path", self._typed, partial(setattr, self, "_typed"), 1000)
        self._app.fields.focus("Path")
        self._list_files(page)
        foot, kinds = room.take_top(60), ", ".join(self._suffixes)
        if self._trouble:
            foot.paragraph(self._trouble, 16, BLOOD, "bold")
        else:
            advice = f"Shown: {kinds}. You can also type or paste a path, or drag a file onto the window."
            foot.paragraph(advice, 16, FADED, "italic")
        answers: list[dialogs.Answer] = [("Open", self._open_typed)] if self._typed else []
        dialogs.answer_row(self._app, room, [*answers, ("Cancel", None)])

    def _list_files(self, room: Box) -> None:
        ui = room.ui
        ui.surface.fill(IVORY, room)
        if not self._entries:
            room.label("Nothing here can be opened.", 17, FADED, "italic", align="center")
        for row, (is_folder, path) in self._list.shown(room, self._entries, 27, gap=0):
            if row.collidepoint(ui.pointer):
                ui.surface.fill((250, 226, 150), row)
            click = partial(self._enter if is_folder else self._choose, path)
            ui.spots.append(Hotspot(row, path.name, click))
            name, style = (f"{path.name} /", "regular") if is_folder else (path.name, "bold")
            row.inset(8, 0).label(name, 17, style=style)
