"""Sheets that lie over a screen until they are answered."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Dialog, Screen
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Ui
from skirmish.ui.settings import HABITS, PACES, TEXT_SCALES, Habit

T = TypeVar("T")
Answer = tuple[str, Deed | None]
_MARGIN, _TITLE = 22, 46


def open_sheet(ui: Ui, title: str, width: float, height: int) -> Box:
    """Draws a titled sheet in the middle of the window. Gives the room under the title, `height` pixels."""
    sheet = _paper(ui, width, height / ui.scale)
    ui.sheet(sheet)
    room = sheet.inset(_MARGIN)
    room.take_top(_TITLE).heading(title, 28, align="center")
    return room


def fitted_sheet(ui: Ui, title: str, width: float, fill: Callable[[Box], object]) -> None:
    """A sheet just tall enough for what `fill` takes from it. `fill` is run twice, so it should only draw."""
    most = _paper(ui, width, ui.rect.height / ui.scale).inset(_MARGIN)
    most.skip(_TITLE)
    fill(open_sheet(ui, title, width, round(most.height_for(fill) * ui.scale)))


def _paper(ui: Ui, width: float, room: float) -> Box:
    window = Box(ui).inset(6)
    sheet = window.sized(width, room)
    return sheet.inflate(0, ui.px(_TITLE) + 2 * ui.px(_MARGIN)).clip(window)


def answer_row(app: App, ui: Ui, room: Rect, answers: Sequence[Answer]) -> None:
    """Buttons along the bottom, which a box gives up. Each closes the dialog, and Enter presses the first."""

    def answer(deed: Deed | None) -> None:
        app.open(None)
        if deed:
            deed()

    foot = (room if isinstance(room, Box) else Box(ui, room)).take_bottom(36, gap=10)
    buttons = (
        Button(label, partial(answer, deed), "" if number else "return", chosen=not number)
        for number, (label, deed) in enumerate(answers)
    )
    foot.sized(240 * len(answers)).clip(foot).buttons(*buttons, gap=10, size=17)


def message(app: App, title: str, text: str, *answers: Answer, width: int = 560) -> Dialog:
    def draw(ui: Ui) -> None:
        across = ui.px(width) - 2 * ui.px(22)
        parts = text.split("\n")
        room = open_sheet(
            ui, title, width, sum(ui.height_of(p, across, 18) + ui.px(8) for p in parts) + ui.px(48)
        )
        y = room.top
        for part in parts:
            y = ui.paragraph(
                part, Rect(room.left, y, room.width, max(1, room.bottom - ui.px(40) - y)), 18
            ) + ui.px(8)
        answer_row(app, ui, room, answers or [("Close", None)])

    return draw


def attempt(app: App, title: str, deed: Deed) -> bool:
    """Bad input gets its message, and the game goes on."""
    try:
        deed()
    except BadInput as error:
        app.open(message(app, title, str(error)))
        return False
    return True


def pick_one(
    app: App,
    title: str,
    options: Mapping[T, str],
    pick: Callable[[T], object],
    notes: Mapping[T, str] | None = None,
) -> Dialog:
    """`notes` stand beside the options that have them."""
    scroller = Scroller()

    def picked(value: T) -> None:
        app.open(None)
        pick(value)

    def draw(ui: Ui) -> None:
        step = ui.px(36)
        room = open_sheet(ui, title, 820 if notes else 440, step * min(13, len(options)) + ui.px(48))
        shelf = Rect(room.topleft, (room.width, room.height - ui.px(44)))
        for row, (value, label) in scroller.rows(ui, shelf, step, list(options.items())):
            cell = Rect(row.topleft, (ui.px(230) if notes else row.width, ui.px(30)))
            ui.button(cell, label, partial(picked, value))
            if notes:
                ui.text(
                    notes.get(value, ""),
                    (cell.right + ui.px(12), cell.centery),
                    15,
                    FADED,
                    anchor="midleft",
                    width=row.right - cell.right - ui.px(12),
                )
        answer_row(app, ui, room, [("Cancel", None)])

    return draw


def chooser(
    app: App,
    ui: Ui,
    rect: Rect,
    title: str,
    options: Mapping[T, str],
    chosen: T,
    pick: Callable[[T], object],
    notes: Mapping[T, str] | None = None,
) -> None:
    """A button that shows the choice, and opens the list."""
    drop_button(
        ui, rect, options.get(chosen, ""), lambda: app.open(pick_one(app, title, options, pick, notes))
    )


def drop_button(ui: Ui, rect: Rect, label: str, click: Deed) -> None:
    ui.button(rect, "", click)
    ui.spots[-1].label, x, y, half = label, rect.right - ui.px(13), rect.centery, ui.px(4)
    ui.text(
        label, (rect.left + ui.px(8), y), 16, style="bold", anchor="midleft", width=rect.width - ui.px(28)
    )
    pygame.draw.polygon(
        ui.surface, FADED, [(x - half, y - half / 2), (x + half, y - half / 2), (x, y + half)]
    )


def save_as(
    app: App,
    title: str,
    name: str,
    path_for: Callable[[str], Path],
    keep: Callable[[str], object],
    own: Path | None = None,
) -> None:
    """Asks for a name. A file that has it already is replaced on request, or if it is the work's `own`."""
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
            text = f'There is already one called "{path.stem}".'
            app.open(
                message(
                    app,
                    "Replace it?",
                    text,
                    ("Choose another name", partial(app.open, draw)),
                    ("Replace it", write),
                )
            )
        else:
            write()

    def draw(ui: Ui) -> None:
        room = open_sheet(ui, title, 560, ui.px(140))
        app.fields.text(
            ui,
            Rect(room.topleft, (room.width, ui.px(34))),
            "Name",
            typed[0],
            partial(typed.__setitem__, 0),
            60,
        )
        app.fields.focus("Name")
        ui.paragraph(trouble[0], Rect(room.left, room.top + ui.px(42), room.width, ui.px(56)), 16, BLOOD)
        answer_row(app, ui, room, [("Save", confirm), ("Cancel", None)])

    app.open(draw)


def after_saving(app: App, screen: Screen, then: Deed) -> None:
    """Does something that would lose a screen's work, once the user has said what becomes of that."""
    if not screen.unsaved:
        then()
        return
    saving: list[Answer] = [("Save", partial(screen.save, then))] * (type(screen).save is not Screen.save)
    app.open(
        message(
            app,
            "Not saved yet",
            f"You would lose {screen.unsaved}.",
            *saving,
            ("Stay", None),
            ("Discard", then),
        )
    )


def options(app: App) -> Dialog:
    settings, habits = app.settings, dict[Habit, str](ask="Ask", always="Always", never="Never")
    luck = dict[Habit, str](ask="If it matters", always="At every roll", never="Never")

    def draw(ui: Ui) -> None:
        step = ui.px(38)
        room = open_sheet(ui, "Options", 520, step * (5 + len(HABITS)) + ui.px(42))
        rows = iter(
            Rect(room.left + ui.px(170), y, room.width - ui.px(170), ui.px(30))
            for y in range(room.top, room.bottom, step)
        )

        def row(label: str) -> Rect:
            rect = next(rows)
            ui.text(label, (room.left, rect.centery), 17, anchor="midleft")
            return rect

        ui.choice(
            row("Speed"),
            {speed: speed.title() for speed in PACES},
            settings.speed,
            partial(settings.change, "speed"),
        )
        ui.choice(
            row("Text size"),
            {size: size.title() for size in TEXT_SCALES},
            settings.text_size,
            partial(settings.change, "text_size"),
        )
        ui.choice(
            row("Screen"), {False: "Window", True: "Full screen"}, settings.full_screen, app.set_full_screen
        )
        ui.choice(
            row("Camera"),
            {True: "Follows the enemy", False: "Stays put"},
            settings.follow,
            partial(settings.change, "follow"),
        )
        ui.text(
            "When you are offered a choice",
            (room.left, next(rows).centery + ui.px(4)),
            17,
            FADED,
            "italic",
            "midleft",
        )
        for question, label in HABITS.items():
            ui.choice(
                row(label),
                luck if question == "luck" else habits,
                settings.habit(question),
                partial(settings.set_habit, question),
            )
        answer_row(app, ui, room, [("Close", None)])

    return draw
