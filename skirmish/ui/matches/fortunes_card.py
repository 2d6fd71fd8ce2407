"""In a replay: the chance of winning or each side's nerve, with the turning points to jump to."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from skirmish.draw.colours import BLOOD, FADED, INK, IVORY, PAPER, SIDE_COLOURS, mix
from skirmish.reports.fortunes import Fortunes
from skirmish.table.layout import Point
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Hotspot

HEIGHT = 192


def draw_fortunes(room: Box, fortunes: Fortunes, left: int, go_to: Callable[[int], object]) -> None:
    """`left` is the number of log entries still to be shown, and `go_to` takes such a number."""
    ui, moments = room.ui, fortunes.moments
    now = next((moment for moment in reversed(moments) if moment.left >= left), moments[0])
    head, plot, ticks = room.row(20, gap=3), room.row(84, gap=0), room.row(16, gap=3)
    rounds = math.ceil(moments[-1].time) or 1
    head.copy().tip(fortunes.about)

    def point(time: float, height: float) -> Point:
        return plot.left + plot.width * time / rounds, plot.bottom - plot.height * height

    if fortunes.by_nerve:
        head.take_label("Nerve:", 15, INK, "bold")
        pygame.draw.rect(ui.surface, mix(PAPER, INK, 0.08), plot)
        for side, cell in enumerate(head.columns(2)):
            cell.label(f"{now.nerve[side]:.0%} {fortunes.sides[side]}", 15, SIDE_COLOURS[side], "bold")
            line = [point(moment.time, 0.04 + 0.92 * moment.nerve[side]) for moment in moments]
            pygame.draw.lines(ui.surface, SIDE_COLOURS[side], False, line, ui.px(4 - 2 * side))
        plot.inset(3, 1).sized(height=15, at="bottomleft").label("Gives way", 13, FADED, "bold")
    else:
        ahead = int(now.standing < 0.5)
        words = f"Chance of winning: {fortunes.sides[ahead]} {abs(ahead - now.standing):.0%}"
        head.label(words, 15, SIDE_COLOURS[ahead], "bold")
        line = [point(moment.time, moment.standing) for moment in moments]
        pygame.draw.rect(ui.surface, mix(PAPER, SIDE_COLOURS[1], 0.3), plot)
        under = [plot.bottomleft, *line, (plot.right, line[-1][1]), plot.bottomright]
        pygame.draw.polygon(ui.surface, mix(PAPER, SIDE_COLOURS[0], 0.35), under)
        pygame.draw.line(ui.surface, IVORY, plot.midleft, plot.midright)
        pygame.draw.aalines(ui.surface, INK, False, line)
        for side, corner in enumerate(("topleft", "bottomleft")):
            caption = plot.inset(3, 1).sized(height=15, at=corner)
            caption.label(f"Victory for {fortunes.sides[side]}", 13, SIDE_COLOURS[side], "bold")
    for number in range(rounds):
        cell = ticks.sized(plot.width // rounds).move_to(left=plot.left + plot.width * number // rounds)
        pygame.draw.line(ui.surface, IVORY, (cell.left, plot.top), (cell.left, plot.bottom - 1))
        words = f"Round {number + 1}" if not number and rounds < 6 else str(number + 1)
        cell.label(words, 13, FADED, align="center")
    pygame.draw.rect(ui.surface, FADED, plot, 1)
    pygame.draw.line(ui.surface, BLOOD, point(now.time, 0), point(now.time, 1), ui.px(2))
    for number, turn in enumerate(fortunes.turns, 1):
        mark = plot.sized(18, 18).move_to(center=point(turn.after.time, turn.height)).clamp(plot)
        pygame.draw.aacircle(ui.surface, INK, mark.center, mark.width / 2)
        mark.label(str(number), 14, IVORY, "bold", align="center")
        tip = f"{fortunes.turn_words(turn)}\nClick to go to just before it."
        ui.spots.append(Hotspot(mark, f"Turning point {number}", partial(go_to, turn.before.left), tip=tip))
    room.paragraph(fortunes.luck_words, 14, FADED, tip=fortunes.luck_words)
