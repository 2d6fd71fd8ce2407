"""What the window does when it meets a bug: keeps the work, writes a report, and goes back to the menu."""

import platform
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

import pygame

from skirmish import __version__
from skirmish.draw.colours import INK
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder, write_file
from skirmish.ui.app import App, Dialog, Screen
from skirmish.ui.bugs.rescued_work import REPORTS
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.widgets import Ui
from skirmish.ui.matches.slots import unused

_TITLE = "Skirmish has met a bug"
FAILED = 1  # the exit code


class _Notice:
    def __init__(self, app: App, lines: list[str], *answers: dialogs.Answer) -> None:
        self.lines = lines
        self._draw = dialogs.message(app, _TITLE, "\n".join(lines), *answers, width=760)

    def __call__(self, ui: Ui) -> None:
        self._draw(ui)


class _FinalNotice(Screen):
    """The notice alone, where there is no menu to go back to."""

    def __init__(self, notice: Dialog) -> None:
        self._notice = notice

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        self._notice(ui)


def recover(app: App, error: Exception) -> None:
    """Keeps the user's work and reports a bug. A second in a row gives up the menu, and a third exits."""
    if isinstance(app.screen, _FinalNotice):
        print(f"skirmish: the window cannot go on. {_report([error], app.screen)}", file=sys.stderr)
        raise SystemExit(FAILED)
    earlier = app.dialog.lines if isinstance(app.dialog, _Notice) else []
    errors, failed = [error], app.screen
    lines = _rescue_work(app, errors)
    if app.home and not earlier:
        try:
            app.show(app.home())
        except Exception as another:
            errors.append(another)
    lines.append(_report(errors, failed))
    with suppress(OSError):
        headline = f"skirmish: the window met a bug ({type(error).__name__})."
        print(headline, *lines, sep="\n  ", file=sys.stderr)
    if type(app.screen) is not Screen:
        app.open(_Notice(app, lines, ("Go on", None), ("Quit", app.quit)))
        return
    if app.home:
        app.exit_code = FAILED
        lines = [*earlier, "The menu cannot be shown either.", *lines]
    else:
        lines.append("Run the same command again to carry on.")
    app.show(_FinalNotice(_Notice(app, lines, ("Quit", app.quit))))


def _rescue_work(app: App, errors: list[Exception]) -> list[str]:
    """Rescues each screen's work, top first as it may pass work down. Returns what became of it."""
    lines = []
    for screen in dict.fromkeys([app.screen, *reversed(app.behind)]):
        try:
            lines.append(screen.rescue())
        except Exception as error:
            errors.append(error)
            lines.append(f"Some work could not be kept. {error if isinstance(error, BadInput) else ''}")
    try:
        app.screen.close()
    except Exception as error:
        errors.append(error)
    app.start_afresh()
    return list(dict.fromkeys(filter(None, lines)))


def _report(errors: list[Exception], screen: Screen) -> str:
    facts = (
        f"skirmish {__version__}, Python {platform.python_version()}, pygame {pygame.version.ver}, "
        f"{platform.platform()}\nScreen: {type(screen).__name__}\n"
    )
    text = "\n".join([facts, *("".join(traceback.format_exception(error)) for error in errors)])
    for folder in (user_folder() / REPORTS, Path(tempfile.gettempdir())):
        with suppress(BadInput, OSError):
            make_folder(folder)
            path = unused(folder / f"skirmish bug {time.strftime('%Y-%m-%d %H.%M.%S')}.txt")
            write_file(path, text.encode(errors="backslashreplace"))
            return f"A report for the game's makers was written to {path}"
    traceback.print_exception(errors[0])
    return f"No report could be written. The bug was: {errors[0]!r}"
