"""Sheets that lie over a screen until they are answered."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar, get_args

import pygame

from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Dialog, Screen
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.settings import HABITS, PACES, TEXT_SCALES, VOLUMES, Habit, Habits, Opponent

T = TypeVar("T")
Answer = tuple[str, Callback | None]
_MARGIN, _TITLE = 22, 46


def open_sheet(ui: Ui, title: str, width: float, height: int) -> Box:
    """Draws a centred, titled sheet. Returns the area under the title, which is `height` pixels tall."""
    room = _paper(ui, width, height / ui.scale).on_paper(_MARGIN)
    room.take_top(_TITLE).heading(title, 28, align="center")
    return room


def fitted_sheet(ui: Ui, title: str, width: float, fill: Callable[[Box], object]) -> None:
    """A sheet just tall enough for what `fill` takes from it. `fill` is run twice, so it should only draw."""
    most = _paper(ui, width, ui.rect.height / ui.scale).inset(_MARGIN)
    most.skip(_TITLE)
    fill(open_sheet(ui, title, width, round(most.height_for(fill) * ui.scale)))


def sheet(title: str, width: float, fill: Callable[[Box], object]) -> Dialog:
    """A dialog that is one `fitted_sheet`."""
    return lambda ui: fitted_sheet(ui, title, width, fill)


def _paper(ui: Ui, width: float, room: float) -> Box:
    window = Box(ui).inset(6)
    return window.sized(width, room).inflate(0, ui.px(_TITLE) + 2 * ui.px(_MARGIN)).clip(window)


def answer_row(
    app: App, room: Box, answers: Sequence[Answer], key: str = "return", yes: int | None = None
) -> None:
    """Buttons along the bottom of `room`. Each closes the dialog, and `key` presses the first.

    Of two answers to a question, `yes` is the index of the one that Y presses. N presses the other.
    """

    def answer(callback: Callback | None) -> None:
        app.open(None)
        if callback:
            callback()

    foot = room.take_bottom(36, gap=10)
    keys = [key, *[""] * len(answers)] if yes is None else ["n", "y"] if yes else ["y", "n"]
    buttons = [
        Button(label, partial(answer, callback), keys[number], chosen=not number)
        for number, (label, callback) in enumerate(answers)
    ]
    foot.sized(240 * len(answers)).clip(foot).buttons(*buttons, gap=10, size=17)
    if yes is not None:
        room.ui.key(key, buttons[0].click)


def message(
    app: App, title: str, text: str, *answers: Answer, width: int = 560, yes: int | None = None
) -> Dialog:
    def fill(page: Box) -> None:
        answer_row(app, page, answers or [("Close", None)], yes=yes)
        for part in text.split("\n"):
            page.paragraph(part, 18, gap=8)

    return sheet(title, width, fill)


def tell(app: App, title: str, text: str, *answers: Answer, width: int = 560) -> None:
    """Opens a `message`."""
    app.open(message(app, title, text, *answers, width=width))


def ask(app: App, title: str, text: str, yes: Answer, no: Answer, risky: bool = True) -> None:
    """Opens a question that Y and N answer. Enter says no to a `risky` one, and yes to any other."""
    app.open(message(app, title, text, *((no, yes) if risky else (yes, no)), yes=int(risky)))


def tell_of_backup(app: App, copy: Path | None) -> None:
    """Tells the player if a save has set an earlier file aside."""
    if copy:
        text = f"The file that was there held something else, and is kept as:\n{copy}"
        tell(app, "The earlier file is kept", text, ("Go on", partial(app.open, app.dialog)))


def attempt(app: App, title: str, job: Callback) -> bool:
    """Runs `job`, showing any `BadInput` in a dialog. Returns whether it succeeded."""
    try:
        job()
    except BadInput as error:
        tell(app, title, str(error))
        return False
    return True


def pick_one(
    app: App,
    title: str,
    options: Mapping[T, str],
    pick: Callable[[T], object],
    notes: Mapping[T, str] | None = None,
    back: Callback | None = None,
    notice: str = "",
    chosen: Collection[T] = (),
) -> None:
    """Opens a list. `notes` go beside their options, and `notice` above them. `back` is called on cancel."""
    scroller = Scroller()

    def picked(value: T) -> None:
        app.open(None)
        pick(value)

    def fill(page: Box) -> None:
        answer_row(app, page, [("Cancel", back)])
        page.paragraph(notice, 14, BLOOD, gap=6)
        for row, (value, label) in scroller.shown(page, list(options.items()), at_most=13):
            cell = row.take_left(230, gap=12) if notes else row
            cell.buttons(Button(label, partial(picked, value), chosen=value in chosen))
            if notes:
                row.label(notes.get(value, ""), 15, FADED)

    app.open(sheet(title, 820 if notes else 440, fill))


def chooser(
    app: App,
    box: Box,
    title: str,
    options: Mapping[T, str],
    chosen: T,
    pick: Callable[[T], object],
    notes: Mapping[T, str] | None = None,
) -> None:
    """A button that shows the choice, and opens the list."""
    drop_button(
        box, options.get(chosen, ""), lambda: pick_one(app, title, options, pick, notes, chosen=[chosen])
    )


def drop_button(box: Box, label: str, click: Callback) -> None:
    ui, face = box.ui, box.inset(8, 0)
    ui.button(box, "", click)
    ui.spots[-1].label = label
    arrow = face.take_right(9, gap=3).sized(height=6)
    face.label(label, style="bold")
    pygame.draw.polygon(ui.surface, FADED, [arrow.topleft, arrow.topright, arrow.midbottom])


def save_as(
    app: App,
    title: str,
    name: str,
    path_for: Callable[[str], Path],
    keep: Callable[[str], object],
    own: Path | None = None,
) -> None:
    """Asks for a file name, and confirms before replacing any file but the work's `own`."""
    typed, trouble = [name[:60]], [""]

    def write() -> None:
        try:
            app.open(None)
            keep(typed[0])
        except BadInput as error:
            trouble[0] = str(error)
            app.open(draw)

    def confirm() -> None:
        if not typed[0]:
            trouble[0] = "Type a name."
            app.open(draw)
        elif (path := path_for(typed[0])) != own and path.exists():
            answers = ("Replace it", write), ("Choose another name", partial(app.open, draw))
            ask(app, "Replace it?", f'There is already one called "{path.stem}".', *answers)
        else:
            write()

    def fill(page: Box) -> None:
        app.fields.text(page.row(34, gap=8), "Name", typed[0], partial(typed.__setitem__, 0), 60)
        app.fields.focus("Name")
        page.take_top(56).paragraph(trouble[0], 16, BLOOD)
        answer_row(app, page, [("Save", confirm), ("Cancel", None)])

    draw = sheet(title, 560, fill)
    app.open(draw)


def after_saving(app: App, screen: Screen, then: Callback) -> None:
    """Calls `then`, first asking whether to save or discard any unsaved work on the screen."""
    if not screen.unsaved:
        then()
        return
    text, stay, discard = f"You would lose {screen.unsaved}.", ("Stay", None), ("Discard", then)
    if type(screen).save is Screen.save:
        ask(app, "Discard it?", text, discard, stay)
    else:
        tell(app, "Not saved yet", text, ("Save", partial(screen.save, then)), stay, discard)


def ask_to_quit(app: App) -> None:
    if work := " and ".join(filter(None, (screen.unsaved for screen in (*app.behind, app.screen)))):
        ask(app, "Quit without saving?", f"You would lose {work}.", ("Quit", app.quit), ("Stay", None))
    else:
        app.quit()


def options(app: App, seat: Habits | None = None) -> Dialog:
    """The options dialog. With `seat`, it edits that seat's remembered answers, not the settings'."""
    own = seat or app.settings
    settings, habits = app.settings, dict[Habit, str](ask="Ask", always="Always", never="Never")
    luck = dict[Habit, str](ask="If it matters", always="At every roll", never="Never")
    speeds, sizes = {speed: speed.title() for speed in PACES}, {size: size.title() for size in TEXT_SCALES}
    cameras = {True: "Follows the fight", False: "Stays put"}
    volumes = {"": "Off"} | {str(volume): volume.title() for volume in VOLUMES}

    def set_volume(volume: str) -> None:
        settings.change("muted", not volume)
        settings.change("volume", volume or settings.volume)

    def fill(page: Box) -> None:
        def row(
            label: str, choices: Mapping[T, str], chosen: T, pick: Callable[[T], object], tip: str = ""
        ) -> None:
            page.ui.choice(page.row(25, gap=3).labelled(label, 150, tip=tip), choices, chosen, pick)

        row("Speed", speeds, settings.speed, partial(settings.change, "speed"))
        row("Text size", sizes, settings.text_size, partial(settings.change, "text_size"))
        row("Screen", {False: "Window", True: "Full screen"}, settings.full_screen, app.set_full_screen)
        row("Sound", volumes, "" if settings.muted else settings.volume, set_volume)
        row("Camera", cameras, settings.follow, partial(settings.change, "follow"))
        views = {True: "Tilted", False: "Overhead"}
        row(
            "Table",
            views,
            settings.tilted,
            partial(settings.change, "tilted"),
            "F5 turns it, and F4 hides the names.",
        )
        afterwards = {True: "End the activation", False: "Go on"}
        row("After an attack", afterwards, own.end_after_attack, partial(own.change, "end_after_attack"))
        spent = {True: "End after a pause", False: "Wait for me"}
        row("With no AP left", spent, settings.end_when_spent, partial(settings.change, "end_when_spent"))
        levels = {level: level.title() for level in get_args(Opponent)}
        governs = (
            "The computer's level in new battles, and when you give it your side. "
            "An opponent already in play keeps its level."
        )
        row("Next opponent", levels, settings.opponent, partial(settings.change, "opponent"), governs)
        page.row(28, gap=2).label("When you are offered a choice", 17, FADED, "italic")
        for question, label in HABITS.items():
            choices = luck if "luck" in question else habits
            row(label, choices, own.habit(question), partial(own.set_habit, question))
        answer_row(app, page, [("Close", None)])

    return sheet("Options", 520, fill)
