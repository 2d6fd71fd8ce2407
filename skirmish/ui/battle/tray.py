"""The dice tray: the latest rolls, as dice."""

import math

from skirmish.battle.events import Rolled, Throw
from skirmish.battle.narration import roll_words
from skirmish.dice.pools import goals_on
from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.draw.dice import die
from skirmish.ui.battle.director import Director
from skirmish.ui.kit.layout import Box
from skirmish.wording import counted

_TUMBLE = 0.35  # seconds


def draw_tray(frame: Box, director: Director, top: bool) -> None:
    rolls = director.rolls
    if not rolls:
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
                _throw(tray.row(gap=0), director, throw, frame.ui.px(size), age)

    frame.inset(10).card(206 + size * max(4, most), fill, "midtop" if top else "midbottom", 8, solid=False)


def _throws(roll: Rolled) -> list[Throw]:
    return [throw for throw in (roll.throw, roll.against) if throw]


def _throw(row: Box, director: Director, throw: Throw, size: int, age: float) -> None:
    ui, scene = row.ui, director.scene
    who = scene.units[throw.unit].name if throw.unit in scene.units else scene.terms.sides[throw.side].name
    row.take_left(126, gap=4).label(who, 16, SIDE_COLOURS[throw.side], "bold")
    if throw.secret:
        row.label("rolled in secret", 16, FADED, "italic")
        return
    for number, face in enumerate(sorted(throw.faces, reverse=True)):
        spin = max(0.0, 1 - age / _TUMBLE)
        if spin:
            face, turn = (int(age * 22) + number * 5) % 6 + 1, (int(age * 30) + number) % 4 * 0.39
            picture = die(face, None, size, throw.side, turn)
        else:
            picture = die(face, goals_on(face, scene.terms.rules.dice), size, throw.side)
        hop = abs(math.sin(spin * 6 + number)) * spin * ui.px(9)
        ui.surface.blit(picture, picture.get_rect(midleft=(row.left + number * size, row.centery - hop)))
    if age > _TUMBLE:
        row.label(counted(throw.goals, "goal"), style="bold", align="right")
