"""The dice tray: the latest rolls, as dice."""

import math
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import pygame

from skirmish.battle.engine.events import Rolled, Throw
from skirmish.battle.records.narration import roll_words, tally
from skirmish.dice.pools import goals_on
from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.draw.dice import die
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.animation.tumbling import tumble
from skirmish.ui.battle.board.clearance import KeepVisible, clearest
from skirmish.ui.kit.layout import Box
from skirmish.wording import counted

_TUMBLE = 0.55  # seconds
_TILT = math.pi / 12  # radians between the frames of a turning die
_WON, _LOST = (232, 190, 84), (222, 208, 174)
_ANCHORS = ("midbottom", "midtop", "bottomright", "bottomleft", "topright", "topleft")


class _Die(NamedTuple):
    middle: tuple[int, int]
    size: int
    side: int
    face: int
    latest: bool  # belongs to the latest roll


def draw_tray(frame: Box, animator: Animator, wanted: KeepVisible) -> None:
    rolls = animator.rolls
    if not rolls:
        return
    if rolls[0].throw.hands or rolls[-1].throw.hands:
        _draw_handful(frame, animator, wanted)
        return
    most = max(throw.pool.dice for roll in rolls for throw in _throws(roll))
    size = min(30, max(8, int(frame.width / frame.ui.scale - 260) // max(1, most)))

    def fill(tray: Box) -> list[_Die]:
        dice = []
        for roll in rolls:
            age = animator.roll_age if roll is rolls[-1] else math.inf
            name, passed, failed, _ = roll_words(roll.purpose)
            head = tray.row(20, gap=3)
            title = f"{name}, needing {counted(roll.needs, 'goal')}" if roll.needs else name
            head.label(title, 16, FADED, "italic")
            if age > _TUMBLE:
                head.label((passed if roll.passed else failed).capitalize(), 17, style="bold", align="right")
            for throw in _throws(roll):
                dice += _throw(tray.row(gap=0), animator, throw, size, age)
        return dice

    _draw_card(frame, animator, 206 + size * max(4, most), fill, wanted)


def _draw_card(
    frame: Box, animator: Animator, width: int, fill: Callable[[Box], list[_Die]], wanted: KeepVisible
) -> None:
    room = frame.inset(10)
    card = room.fitted(width, fill, "center", 8)
    tray = clearest((card.move_to(**{at: getattr(room, at)}) for at in _ANCHORS), wanted).on_paper(
        8, solid=False
    )
    _draw_dice(tray, animator, fill(tray.copy()))


def _draw_handful(frame: Box, animator: Animator, wanted: KeepVisible) -> None:
    """A column for each figure: its own dice, over those that the enemy rolled against it."""
    roll, landed = animator.rolls[-1], animator.roll_age > _TUMBLE
    hands = [_hands(throw) for throw in _throws(roll)]
    across = min(max(len(faces) for each in hands for faces in each), 3 if len(hands[0]) > 3 else 6)
    size = min(24, max(8, int((frame.width / frame.ui.scale - 200) / len(hands[0]) - 10) // across))
    heights = [size * math.ceil(max(map(len, each)) / across) for each in hands]
    told = [tally(earlier) for earlier in animator.rolls if landed or earlier is not roll]

    def fill(tray: Box) -> list[_Die]:
        head, dice = tray.row(20, gap=3), []
        head.label(roll_words(roll.purpose).name, 16, FADED, "italic")
        head.label(", ".join(told).capitalize(), 17, style="bold", align="right")
        block = tray.row(sum(heights) + 12, gap=0)
        names = block.take_left(126, gap=4).inset(0, 3)
        for throw, height in zip(_throws(roll), heights, strict=True):
            names.row(height, gap=6).label(_who(animator, throw), 16, SIDE_COLOURS[throw.side], "bold")
        for figure, margin in enumerate(roll.margins):
            column = block.take_left(across * size + 6, gap=4)
            colour = _WON if landed and margin > 0 else _LOST
            pygame.draw.rect(tray.ui.surface, colour, column, border_radius=4)
            column = column.inset(3)
            for throw, each, height in zip(_throws(roll), hands, heights, strict=True):
                cells = column.row(height, gap=6).grid(across, size, gap=0)
                for face, cell in zip(each[figure], cells, strict=False):
                    dice.append(_Die(cell.center, cell.width, throw.side, face, True))
        return dice

    width = max(330, 130 + len(hands[0]) * (across * size + 10))
    _draw_card(frame, animator, width, fill, wanted)


def _hands(throw: Throw) -> list[list[int]]:
    faces = iter(throw.faces)
    sizes = [dice for dice, _ in throw.hands] or [len(throw.faces)]
    return [sorted(islice(faces, dice), reverse=True) for dice in sizes]


def _who(animator: Animator, throw: Throw) -> str:
    scene = animator.scene
    return scene.units[throw.unit].name if throw.unit in scene.units else scene.terms.sides[throw.side].name


def _throws(roll: Rolled) -> list[Throw]:
    return [throw for throw in (roll.throw, roll.against) if throw]


def _throw(row: Box, animator: Animator, throw: Throw, size: int, age: float) -> list[_Die]:
    row.take_left(126, gap=4).label(_who(animator, throw), 16, SIDE_COLOURS[throw.side], "bold")
    if throw.secret:
        row.label("rolled in secret", 16, FADED, "italic")
        return []
    if age > _TUMBLE:
        row.label(counted(throw.goals, "goal"), style="bold", align="right")
    cells = [(row.take_left(size), face) for face in sorted(throw.faces, reverse=True)]
    return [_Die(cell.center, cell.width, throw.side, face, age < math.inf) for cell, face in cells]


def _draw_dice(tray: Box, animator: Animator, dice: list[_Die]) -> None:
    dice, rolling = [each for each in dice if each.size], animator.roll_age < _TUMBLE
    flying = [each for each in dice if each.latest and rolling]
    for each in (each for each in dice if not (each.latest and rolling)):
        goals = goals_on(each.face, animator.scene.terms.rules.dice)
        picture = die(each.face, goals, each.size, each.side)
        tray.ui.surface.blit(picture, picture.get_rect(center=each.middle))
    if not flying:
        return
    size, landed = flying[0].size, animator.roll_age / _TUMBLE
    middles = (each.middle for each in flying)
    rests = tuple(((x - tray.left) / size, (y - tray.top) / size) for x, y in middles)
    poses = tumble(rests, (tray.width / size, tray.height / size), sum(each.face for each in flying), landed)
    for each, (x, y, turn), (rest, _) in zip(flying, poses, rests, strict=True):
        rolls_to_go = int(abs(turn) * 2 + abs(x - rest) * 1.5)
        tilt = round(-turn / _TILT) % 6 * _TILT
        picture = die((each.face - 1 + rolls_to_go) % 6 + 1, None, size, each.side, tilt)
        tray.ui.surface.blit(picture, picture.get_rect(center=(tray.left + x * size, tray.top + y * size)))
