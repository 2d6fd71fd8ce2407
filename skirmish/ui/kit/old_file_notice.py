"""Tells the player when a save has set an earlier file aside."""

from pathlib import Path

from skirmish.ui.app import App
from skirmish.ui.kit import dialogs


def tell_of(app: App, copy: Path | None) -> None:
    if copy:
        waiting = app.dialog
        text = f"The file that was there held something else, and is kept as:\n{copy}"
        app.open(dialogs.message(app, "The earlier file is kept", text, ("Go on", lambda: app.open(waiting))))
