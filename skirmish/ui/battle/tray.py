"""The dice tray: the latest rolls, as dice."""

import math

from pygame import Rect

from skirmish.battle.events import Rolled, Throw
from skirmish.battle.narration import roll_words
from skirmish.dice.pools import goals_on
from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.draw.dice import die
from skirmish.ui.battle.director import Director
from skirmish.ui.kit.widgets import Ui
from skirmish.wording import counted

_TUMBLE = 0.35  # seconds


def draw_tray(ui: Ui, frame: Rect, director: Director, top: bool) -> None:
    rolls, row = director.rolls, ui.px(30)
    if not rolls:
        return
    most = max(throw.pool.dice for roll in rolls for throw in _throws(roll))
    size = min(row, max(ui.px(8), (frame.width - ui.px(260)) // max(1, most)))
    box = Rect(
        0,
        0,
        ui.px(226) + size * max(4, most),
        sum(ui.px(24) + row * len(_throws(roll)) for roll in rolls) + ui.px(12),
    )
    box.midbottom = (frame.centerx, frame.top + box.height + ui.px(10) if top else frame.bottom - ui.px(10))
    ui.sheet(box, solid=False)
    room = box.inflate(-ui.px(20), -ui.px(12))
    y = room.top
    for roll in rolls:
        age = director.roll_age if roll is rolls[-1] else math.inf
        name, passed, failed, _ = roll_words(roll.purpose)
        ui.text(
            name + (f", needing {counted(roll.needs, 'goal')}" if roll.needs else ""),
            (room.left, y),
            16,
            FADED,
            "italic",
        )
        if age > _TUMBLE:
            ui.text(
                (passed if roll.passed else failed).capitalize(),
                (room.right, y),
                17,
                style="bold",
                anchor="topright",
            )
        y += ui.px(24)
        for throw in _throws(roll):
            _throw(ui, Rect(room.left, y, room.width, row), director, throw, size, age)
            y += row


def _throws(roll: Rolled) -> list[Throw]:
    return [throw for throw in (roll.throw, roll.against) if throw]


def _throw(ui: Ui, row: Rect, director: Director, throw: Throw, size: int, age: float) -> None:
    scene = director.scene
    who = scene.units[throw.unit].name if throw.unit in scene.units else scene.terms.sides[throw.side].name
    ui.text(who, row.midleft, 16, SIDE_COLOURS[throw.side], "bold", "midleft", ui.px(126))
    left = row.left + ui.px(130)
    if throw.secret:
        ui.text("rolled in secret", (left, row.centery), 16, FADED, "italic", "midleft")
        return
    for number, face in enumerate(sorted(throw.faces, reverse=True)):
        spin = max(0.0, 1 - age / _TUMBLE)
        if spin:
            picture = die(
                (int(age * 22) + number * 5) % 6 + 1,
                None,
                size,
                throw.side,
                (int(age * 30) + number) % 4 * 0.39,
            )
        else:
            picture = die(face, goals_on(face, scene.terms.rules.dice), size, throw.side)
        hop = abs(math.sin(spin * 6 + number)) * spin * ui.px(9)
        ui.surface.blit(picture, picture.get_rect(midleft=(left + number * size, row.centery - hop)))
    if age > _TUMBLE:
        ui.text(counted(throw.goals, "goal"), row.midright, 16, style="bold", anchor="midright")
