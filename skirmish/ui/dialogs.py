"""Sheets that lie over a screen until they are answered."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from skirmish.draw.colours import FADED
from skirmish.ui.app import App, Dialog
from skirmish.ui.settings import HABITS, PACES, TEXT_SCALES, Habit
from skirmish.ui.widgets import Deed, Ui, columns

Answer = tuple[str, Deed | None]


def open_sheet(ui: Ui, title: str, width: float, height: int) -> Rect:
    """Draws a titled sheet in the middle of the window, and gives the room under the title."""
    pad, head = ui.px(22), ui.px(46)
    sheet = Rect(0, 0, ui.px(width), height + head + 2 * pad).clip(
        ui.rect.inflate(-ui.px(12), -ui.px(12)).move(-ui.px(6), -ui.px(6))
    )
    sheet.center = ui.rect.center
    ui.sheet(sheet)
    room = sheet.inflate(-2 * pad, -2 * pad)
    ui.text(title, (room.centerx, room.top - ui.px(4)), 28, style="bold", anchor="midtop", width=room.width)
    ui.rule(room.left, room.right, room.top + head - ui.px(11))
    return Rect(room.left, room.top + head, room.width, room.height - head)


def answer_row(app: App, ui: Ui, room: Rect, answers: Sequence[Answer]) -> None:
    """Buttons along the bottom. Each closes the dialog, and Enter presses the first."""

    def answer(deed: Deed | None) -> None:
        app.open(None)
        if deed:
            deed()

    row = Rect(0, 0, min(room.width, ui.px(240) * len(answers)), ui.px(36))
    row.midbottom = room.midbottom
    for number, (cell, (label, deed)) in enumerate(
        zip(columns(row, len(answers), ui.px(10)), answers, strict=True)
    ):
        ui.button(cell, label, partial(answer, deed), "" if number else "return", chosen=not number, size=17)


def message(app: App, title: str, text: str, *answers: Answer) -> Dialog:
    def draw(ui: Ui) -> None:
        width = ui.px(560) - 2 * ui.px(22)
        parts = text.split("\n")
        room = open_sheet(
            ui, title, 560, sum(ui.height_of(p, width, 18) + ui.px(8) for p in parts) + ui.px(48)
        )
        y = room.top
        for part in parts:
            y = ui.paragraph(
                part, Rect(room.left, y, room.width, max(1, room.bottom - ui.px(40) - y)), 18
            ) + ui.px(8)
        answer_row(app, ui, room, answers or [("Close", None)])

    return draw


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
