"""The dice tray: the latest rolls, as dice."""

import math
from itertools import islice

import pygame

from skirmish.battle.events import Rolled, Throw
from skirmish.battle.narration import roll_words, tally
from skirmish.dice.pools import goals_on
from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.draw.dice import die
from skirmish.ui.battle.director import Director
from skirmish.ui.kit.layout import Box
from skirmish.wording import counted

_TUMBLE = 0.35  # seconds
_WON, _LOST = (232, 190, 84), (222, 208, 174)


def draw_tray(frame: Box, director: Director, top: bool) -> None:
    rolls = director.rolls
    if not rolls:
        return
    if rolls[0].throw.hands or rolls[-1].throw.hands:
        _draw_handful(frame, director, top)
        return
    most = max(throw.pool.dice for roll in rolls for throw in _throws(roll))
    size = min(30, max(8, int(frame.width / frame.ui.scale - 260) // max(1, most)))

    def fill(tray: Box) -> None:
        for roll in rolls:
            age = director.roll_age if roll is rolls[-1] else math.inf
            name, passed, failed, _ = roll_words(roll.purpose)
            head = tray.row(20, gap=3)
            head.label(
                f"{name}, needing {counted(roll.needs, 'goal')}" if roll.needs else name, 16, FADED, "italic"
            )
            if age > _TUMBLE:
                head.label((passed if roll.passed else failed).capitalize(), 17, style="bold", align="right")
            for throw in _throws(roll):
                _throw(tray.row(gap=0), director, throw, size, age)

    frame.inset(10).card(206 + size * max(4, most), fill, "midtop" if top else "midbottom", 8, solid=False)


def _draw_handful(frame: Box, director: Director, top: bool) -> None:
    """A column for each figure: its own dice, over those that the enemy rolled against it."""
    roll, landed = director.rolls[-1], director.roll_age > _TUMBLE
    hands = [_hands(throw) for throw in _throws(roll)]
    across = min(max(len(faces) for each in hands for faces in each), 3 if len(hands[0]) > 3 else 6)
    size = min(24, max(8, int((frame.width / frame.ui.scale - 200) / len(hands[0]) - 10) // across))
    heights = [size * math.ceil(max(map(len, each)) / across) for each in hands]
    told = [tally(earlier) for earlier in director.rolls if landed or earlier is not roll]

    def fill(tray: Box) -> None:
        head = tray.row(20, gap=3)
        head.label(roll_words(roll.purpose).name, 16, FADED, "italic")
        head.label(", ".join(told).capitalize(), 17, style="bold", align="right")
        block = tray.row(sum(heights) + 12, gap=0)
        names = block.take_left(126, gap=4).inset(0, 3)
        for throw, height in zip(_throws(roll), heights, strict=True):
            names.row(height, gap=6).label(_who(director, throw), 16, SIDE_COLOURS[throw.side], "bold")
        for figure, margin in enumerate(roll.margins):
            column = block.take_left(across * size + 6, gap=4)
            pygame.draw.rect(
                tray.ui.surface, _WON if landed and margin > 0 else _LOST, column, border_radius=4
            )
            column = column.inset(3)
            for throw, each, height in zip(_throws(roll), hands, heights, strict=True):
                cells = column.row(height, gap=6).grid(across, size, gap=0)
                for number, (face, cell) in enumerate(zip(each[figure], cells, strict=False)):
                    _die(cell, director, throw.side, face, number + 7 * figure, director.roll_age)

    width = max(330, 130 + len(hands[0]) * (across * size + 10))
    frame.inset(10).card(width, fill, "midtop" if top else "midbottom", 8, solid=False)


def _hands(throw: Throw) -> list[list[int]]:
    faces = iter(throw.faces)
    sizes = [dice for dice, _ in throw.hands] or [len(throw.faces)]
    return [sorted(islice(faces, dice), reverse=True) for dice in sizes]


def _who(director: Director, throw: Throw) -> str:
    scene = director.scene
    return scene.units[throw.unit].name if throw.unit in scene.units else scene.terms.sides[throw.side].name


def _throws(roll: Rolled) -> list[Throw]:
    return [throw for throw in (roll.throw, roll.against) if throw]


def _throw(row: Box, director: Director, throw: Throw, size: int, age: float) -> None:
    row.take_left(126, gap=4).label(_who(director, throw), 16, SIDE_COLOURS[throw.side], "bold")
    if throw.secret:
        row.label("rolled in secret", 16, FADED, "italic")
        return
    if age > _TUMBLE:
        row.label(counted(throw.goals, "goal"), style="bold", align="right")
    for number, face in enumerate(sorted(throw.faces, reverse=True)):
        _die(row.take_left(size), director, throw.side, face, number, age)


def _die(cell: Box, director: Director, side: int, face: int, number: int, age: float) -> None:
    if spin := max(0.0, 1 - age / _TUMBLE):
        face, turn = (int(age * 22) + number * 5) % 6 + 1, (int(age * 30) + number) % 4 * 0.39
        picture = die(face, None, cell.width, side, turn)
    else:
        picture = die(face, goals_on(face, director.scene.terms.rules.dice), cell.width, side)
    hop = abs(math.sin(spin * 6 + number)) * spin * cell.ui.px(9)
    cell.ui.surface.blit(picture, picture.get_rect(midleft=(cell.left, cell.centery - hop)))
