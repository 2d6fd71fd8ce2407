"""Cards, rolls and questions, in type that reads from the far side of a table."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_uppercase

from skirmish.battle.engine.action import Action
from skirmish.draw.colours import FADED, INK, MOSS, SIDE_COLOURS
from skirmish.play.real_table.cards import Card, Task
from skirmish.play.real_table.dice_words import DiceWords
from skirmish.ui.battle.panels.prompts import Prompt
from skirmish.ui.kit.layout import Box, Button

WIDTH = 480
ORDER, DETAIL = 40, 27  # sizes of type
_SCALES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)


def _fitted(room: Box, fill: Callable[[Box, float], None]) -> None:
    """Draws at the largest scale that fits."""
    tall, height = room.sized(height=4000, at="topleft"), room.height / room.ui.scale
    fits = (k for k in _SCALES if tall.height_for(lambda box, k=k: fill(box, k)) <= height)  # type: ignore[misc]
    fill(room, next(fits, _SCALES[-1]))


def _names_whole(words: str) -> str:
    """Keeps "Blind 5" on one line."""
    return re.sub(r'(?<=[a-z]) (?=\d+(?![\d"½]))', "\xa0", words)


def draw_card(room: Box, card: Card, note: str) -> None:
    head = room.row(30, gap=4)
    head.take_label(note, 17, FADED, "italic", side="right")
    head.label(card.title, 24, FADED if card.side is None else SIDE_COLOURS[card.side], "bold")

    def fill(box: Box, scale: float) -> None:
        for letter, task in zip(ascii_uppercase, card.tasks, strict=False):
            words = f"{letter}. {task.words}" if len(card.tasks) > 1 else task.words
            box.paragraph(_names_whole(words), round(ORDER * scale), style="bold", gap=1)
            box.paragraph(_names_whole(task.detail), round(DETAIL * scale))
            box.skip(12 * scale)

    _fitted(room, fill)


def draw_checklist(room: Box, tasks: Sequence[Task], at: int) -> None:
    """As much of the list as fits, about the piece that is being laid."""
    rows = 2 * (room.height // room.ui.px(22))
    first = max(0, min(at - rows // 2, len(tasks) - rows))
    shown = list(enumerate(tasks))[first : first + rows]
    columns = room.columns(2, gap=10)
    for place, (number, task) in enumerate(shown):
        row = columns[place >= math.ceil(len(shown) / 2)].row(22, gap=0)
        ink = MOSS if number < at else INK if number == at else FADED
        row.take_left(44).label("done" if number < at else "now" if number == at else "", 14, ink, "italic")
        row.label(task.words, 17, ink, "bold" if number == at else "regular")


def draw_dice(room: Box, words: DiceWords, side: int) -> None:
    room.row(30, gap=4).label(words.title, 24, SIDE_COLOURS[side], "bold")

    def fill(box: Box, scale: float) -> None:
        box.paragraph(words.roll, round(ORDER * scale), style="bold", gap=4)
        for line in (lines := words.why.splitlines()):
            box.paragraph(line, round((DETAIL if len(lines) == 1 else 21) * scale), gap=3)
        box.skip(8)
        box.paragraph(words.ask, round(DETAIL * scale), style="bold")

    _fitted(room, fill)


def draw_question(room: Box, title: str, words: str, answers: Sequence[tuple[Button, str]]) -> None:
    """Each answer has a line on what it would mean."""

    def fill(box: Box, scale: float) -> None:
        box.paragraph(title, round(ORDER * scale), style="bold", gap=2)
        box.paragraph(words, round(DETAIL * scale), gap=12)
        for button, meaning in answers:
            box.row(48 * scale, gap=2).buttons(button, size=26 * scale)
            box.paragraph(meaning, round(20 * scale), FADED)
            box.skip(10)

    _fitted(room, fill)


def draw_prompt(room: Box, prompt: Prompt, give: Callable[[Action], None]) -> None:
    keys = ["y", *[""] * (len(prompt.answers) - 2), "n"]
    answers = [
        (Button(answer.label, partial(give, answer.action), key, chosen=key == "y"), answer.meaning)
        for answer, key in zip(prompt.answers, keys, strict=True)
    ]
    draw_question(room, prompt.title, prompt.words, answers)
