"""The cards that lie on the chart: the question that the game asks, and what a hex holds."""

from collections.abc import Sequence
from typing import NamedTuple

from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.draw.dice import die
from skirmish.expedition.state import Option, Question
from skirmish.table.layout import Point
from skirmish.ui.expedition.previews import Preview
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Deed


class Answer(NamedTuple):
    option: Option
    deed: Deed


def draw_question(frame: Box, question: Question, answers: Sequence[Answer]) -> None:
    """Along the foot of the chart, so that the party and the journal stay in view."""
    ui, brief = frame.ui, question.kind in ("luck", "know")
    buttons = [
        Button(option.label, deed, str(number), note=option.note if brief else "", barred=option.barred)
        for number, (option, deed) in enumerate(answers, 1)
    ]

    def fill(room: Box) -> None:
        words = room.copy()
        for face in reversed(question.dice):
            ui.surface.blit(die(face, None, ui.px(48), 0), words.take_right(44))
        words.text(question.title, 23, BLOOD if question.kind == "fight" else INK, "bold", gap=2)
        words.paragraph(question.text, 17, gap=12)
        room.skip((words.top - room.top) / ui.scale)
        if brief:
            room.row(gap=5).buttons(*buttons)
            ui.key("return", answers[0].deed)
            return
        for button, (option, _) in zip(buttons, answers, strict=True):
            row = room.row(gap=5)
            row.take_left(280, gap=12).buttons(button)
            row.label(option.note, 16, FADED)

    most = frame.inset(16, 12)
    most = most.sized(620 if brief else 760).clip(most)
    card = most.sized(height=most.inset(16, 12).height_for(fill) + 24, at="midbottom")
    ui.sheet(card)
    fill(_within(card, 16, 12))


def draw_preview(frame: Box, preview: Preview, hex: Point, radius: float, party: Point) -> None:
    """Beside the hex, on a side where it does not hide the party. Both are given as pixels."""

    def fill(room: Box) -> None:
        room.text(preview.title, 19, style="bold")
        for text, colour in preview.lines:
            room.paragraph(text, 16, colour)

    card = frame.sized(290, frame.sized(270).height_for(fill) + 16)
    (x, y), gap = hex, radius + frame.ui.px(6)
    places = (
        card.move_to(midleft=(x + gap, y)),
        card.move_to(midright=(x - gap, y)),
        card.move_to(midtop=(x, y + gap)),
        card.move_to(midbottom=(x, y - gap)),
    )
    card = min(places, key=lambda box: (box.inflate(gap, gap).collidepoint(party), not frame.contains(box)))
    card.clamp_ip(frame)
    frame.ui.sheet(card, solid=False)
    fill(_within(card, 10, 8))


def _within(card: Box, across: float, down: float) -> Box:
    """It runs on into the bottom margin, so that rounding never costs a paragraph its last line."""
    room = card.inset(across, 0)
    room.skip(down)
    return room
