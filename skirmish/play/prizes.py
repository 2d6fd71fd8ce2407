"""What a move would win or give up: flags, loads, captives and ground."""

import math
from collections.abc import Iterator
from typing import Literal

from skirmish.battle.actions.seize import Seize
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.scoring import holder, holds
from skirmish.battle.rules.spoils import can_free
from skirmish.play.ground import fire_warning, outlook, whereabouts
from skirmish.table.table import SLACK

Prize = tuple[str, Literal["good", "bad", "plain"]]
_NEAR_MISS = 3.0  # inches from a flag's ground


def prizes(before: View, after: View) -> tuple[Prize, ...]:
    return (*_flags(before, after), *_load(after), *_captives(after), *_ground(after))


def _ground(after: View) -> Iterator[Prize]:
    unit, table = after.acting, after.table
    if warning := fire_warning(after, unit):
        yield warning, "bad"
    if where := whereabouts(after, unit):
        yield f"Ends {'with ' * where[0].isdigit()}{where}{outlook(after, unit)}.", "plain"
    enemies = after.enemy_bases(unit)
    if (table.has_hills or table.buildings) and len(enemies) and not table.any_sees(unit.bases, enemies):
        yield "No enemy now sees that place.", "plain"


def _flags(before: View, after: View) -> list[Prize]:
    unit, side, found = after.acting, after.side, list[Prize]()
    flags = after.terms.flags
    if not (flags and any(goal_of(after, each).scores_flags for each in (0, 1))):
        return []
    for flag in flags:
        was, now = holder(before, flag), holder(after, flag)
        short = min(math.dist(place, flag.at) for place in unit.places) - flag.within - unit.radius
        if holds(unit, flag) and now == side:
            found.append((f"{'Still holds' if was == side else 'Takes'} {flag.name}.", "good"))
        elif holds(unit, flag):
            found.append((f"Contests {flag.name}: nobody scores it.", "good"))
        elif was != now:
            found.append((f"Gives up {flag.name}{'' if now is None else ' to the enemy'}.", "bad"))
        elif short <= SLACK:
            found.append((f"A blind must show itself to take or contest {flag.name}.", "bad"))
        elif short <= _NEAR_MISS and now != side:
            found.append((f'Stops {max(short, 0.1):.1f}" short of {flag.name}.', "plain"))
    return found or [("Takes no flag.", "plain")]


def _load(after: View) -> Iterator[Prize]:
    try:
        Seize.check(after)
        ap = Seize().plan(after).ap
    except Illegal:
        return
    if ap <= after.turn.ap + SLACK:
        yield "Reaches a load, with the AP to pick it up.", "good"
    else:
        yield f"Reaches a load, but lacks the {ap:g} AP to pick it up.", "plain"


def _captives(after: View) -> Iterator[Prize]:
    unit = after.acting
    for friend in after.friends(unit):
        if friend.captive and can_free(after, unit, friend):
            if unit.blind:
                yield f"A blind must show itself to free {friend.name}.", "bad"
            else:
                yield f"Frees {friend.name}.", "good"
