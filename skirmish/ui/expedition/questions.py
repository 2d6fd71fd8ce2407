"""The card on which the game asks: Luck, Know, a policy, a fight, or what to publish."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.draw.dice import die
from skirmish.expedition.state import Option, Question
from skirmish.ui.kit.widgets import Deed, Ui, columns


class Answer(NamedTuple):
    option: Option
    deed: Deed


def draw_question(ui: Ui, frame: Rect, question: Question, answers: Sequence[Answer]) -> None:
    """Along the foot of the chart, so that the party and the journal stay in view."""
    brief, pad, step = question.kind in ("luck", "know"), ui.px(16), ui.px(35)
    width = min(frame.width - 2 * pad, ui.px(620 if brief else 760))
    dice = len(question.dice) * ui.px(44)
    words = ui.height_of(question.text, width - 2 * pad - dice, 17)
    card = Rect(0, 0, width, 2 * pad + ui.px(34) + words + step * (1 if brief else len(answers)))
    card.midbottom = (frame.centerx, frame.bottom - ui.px(12))
    ui.sheet(card)
    room = card.inflate(-2 * pad, -2 * pad)
    ui.text(
        question.title,
        (room.left, room.top - ui.px(4)),
        23,
        BLOOD if question.kind == "fight" else INK,
        "bold",
        width=room.width - dice,
    )
    y = ui.paragraph(question.text, Rect(room.left, room.top + ui.px(26), room.width - dice, 0), 17) + ui.px(
        12
    )
    for number, face in enumerate(question.dice[::-1], 1):
        ui.surface.blit(die(face, None, ui.px(48), 0), (room.right - number * ui.px(44), room.top))
    row = Rect(room.left, y, room.width, ui.px(30))
    cells = (
        columns(row, len(answers), ui.px(6))
        if brief
        else [Rect(row.left, y + k * step, ui.px(280), row.height) for k in range(len(answers))]
    )
    for number, (cell, (option, deed)) in enumerate(zip(cells, answers, strict=True), 1):
        ui.button(
            cell, option.label, deed, str(number), note=option.note * brief, barred=option.barred, size=16
        )
        if not brief:
            ui.text(
                option.note,
                (cell.right + ui.px(12), cell.centery),
                16,
                FADED,
                anchor="midleft",
                width=room.right - cell.right - ui.px(12),
            )
    if brief:
        ui.key("return", answers[0].deed)
