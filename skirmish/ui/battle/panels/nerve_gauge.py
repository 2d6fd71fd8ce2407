"""How near each side is to giving way."""

import pygame

from skirmish.battle.engine.position import Position
from skirmish.battle.rules.giving_way import Nerve, in_words, nerve_of
from skirmish.draw.colours import BLOOD, FADED, GOLD, INK, SIDE_COLOURS
from skirmish.play.toll_words import why_unknown
from skirmish.ui.kit.layout import Box
from skirmish.wording import counted

_RUNNING = (226, 120, 60)
_MOST_PIPS = 24  # above this, the gauge is one solid bar


def draw_gauges(row: Box, position: Position, viewer: int, over: bool, public: bool = False) -> None:
    """If the position is `public`, it lacks the viewer's secrets as well as the enemy's."""
    for cell, side in zip(row.columns(2, gap=16), (0, 1) if public else (viewer, 1 - viewer), strict=True):
        nerve, who = nerve_of(position, side), "You" if side == viewer else "They"
        who = position.terms.sides[side].name if public else who
        by_heads, colour = position.rules.ending.counts == "fighters", SIDE_COLOURS[side]
        is_veiled = public or side != viewer
        if nerve is None or (is_veiled and not (by_heads and position.round)):
            continue  # an enemy's points include its reserves, which are secret
        cell.tip(in_words(position.rules))
        if is_veiled and (why := why_unknown(position, side)):
            cell.take_label(f"{who} have lost {nerve.lost - nerve.wounded:.0f}.", 15, colour, "bold")
            cell.label("" if over else why, 15, FADED, "italic")
            continue
        if nerve.presses_on:
            cell.take_label(f"{who} press on:", 15, colour, "bold")
            words = "" if over else ", but no giving way while the loads are held"
            cell.label(f"{nerve.lost:.0f} lost{words}", 15, BLOOD if nerve.lost >= nerve.limit else INK)
            continue
        limit = counted(round(nerve.limit), "fighter" if by_heads else "point")
        if nerve.outnumbers or nerve.leaderless:
            who = f"{'Far stronger' if nerve.outnumbers else 'Leaderless'}, {who if public else who.lower()}"
        cell.take_label(f"{who} give way at {limit} lost:", 15, colour, "bold")
        cell.take_left(2)
        _bar(cell.take_left(min(150, 11 * nerve.limit), gap=6).sized(height=11), nerve)
        wavering = f", and {nerve.wavering} broken" if nerve.wavering else ""
        wounded = f" ({nerve.wounded} wounded)" if nerve.wounded else ""
        wounded += f" ({nerve.running} running)" if nerve.running else ""
        words = _beaten(position, side) if nerve.is_gone else f"{nerve.lost:.0f} so far{wounded}{wavering}"
        words = f"{nerve.lost:.0f} in all" if over else words
        cell.label(words, 15, BLOOD if nerve.lost + nerve.wavering >= nerve.limit else INK)


def _beaten(position: Position, side: int) -> str:
    """The words for a full gauge, which are flat only once the side can do nothing about it."""
    if position.round < (first := position.rules.ending.from_round):
        return f"beaten if still so after round {first}"
    to_act = [unit for unit in position.on_table(side) if not (unit.done or unit.captive)]
    rallied = position
    for unit in to_act:
        rallied = rallied.supposing(unit.but(broken=False, routed=False))
    if (nerve := nerve_of(rallied, side)) and not nerve.is_gone:
        return "beaten, barring a rally"
    # Those yet to act might still take a load, heal a wound or even the numbers.
    return f"beaten if still so after round {position.round}" if to_act else "beaten when the round ends"


def _bar(bar: Box, nerve: Nerve) -> None:
    surface, lost = bar.ui.surface, nerve.lost
    for count, colour in ((lost + nerve.wavering, GOLD), (lost, _RUNNING), (lost - nerve.running, BLOOD)):
        surface.fill(colour, (bar.left, bar.top, bar.width * min(1, count / nerve.limit), bar.height))
    for cell in bar.columns(round(nerve.limit) if 2 <= nerve.limit <= _MOST_PIPS else 1, gap=-1):
        pygame.draw.rect(surface, INK, cell, 1)
