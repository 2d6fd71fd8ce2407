"""A side's losses, and the level of losses at which it gives way."""

import math
from typing import NamedTuple

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.fates import is_wounded
from skirmish.battle.rules.scoring import points_lost, units_of
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK


class Nerve(NamedTuple):
    """A side's losses and its limit, in figures or in points as the rules say."""

    lost: float
    limit: float  # at which the side gives way
    wavering: int = 0  # broken, and lost too if they fail to rally
    wounded: int = 0  # of those lost, the characters who are still fighting
    running: int = 0  # of those lost, the routed figures who may yet rally
    leaderless: bool = False  # the leader is routed or out, which has lowered the limit
    presses_on: bool = False  # it holds the loads that its goal needs, and stays whatever it has lost
    outnumbers: bool = False  # it so outnumbers its enemy that the limit is higher
    whole: int = 0  # its fighters, when figures are counted

    @property
    def is_gone(self) -> bool:
        return self.lost >= self.limit and not self.presses_on


def nerve_of(position: Position, side: int) -> Nerve | None:
    """The side's nerve. None for animals when the rules count figures, since each flees by itself."""
    rules, units = position.rules.ending, _fighters(position, side)
    resolve = min(_resolve(units, rules.unled_resolve), rules.most_resolve)
    share = rules.break_share + rules.per_resolve * resolve
    if rules.counts == "points":
        return Nerve(math.fsum(map(points_lost, units)), (share - SLACK / 10) * (_points(units) or 1))
    units = [unit for unit in units if unit.status != "reserve" or unit.roster.arrives]
    if all(unit.has("animal") for unit in units):
        return None
    wavering = sum(unit.size for unit in units if unit.broken and unit.on_table and not unit.routed)
    gone = sum(len(unit.fallen) + (unit.size if unit.is_out or unit.routed else 0) for unit in units)
    whole = sum(unit.roster.figures for unit in units)
    wounded = _wounded_of_a_band(position, units, whole)
    wavering -= sum(unit.broken and unit.on_table for unit in wounded)
    running = sum(unit.size for unit in units if unit.routed and unit.on_table)
    leaderless = bool(rules.per_resolve) and any(u.roster.leader and (u.routed or u.is_out) for u in units)
    usual = max(1, math.ceil(share * whole - SLACK))
    limit = max(usual, whole + 1 - _enough_to_stay(position, side))
    presses_on = goal_of(position, side).presses_on()
    return Nerve(
        gone + len(wounded),
        limit,
        wavering,
        len(wounded),
        running,
        leaderless,
        presses_on,
        limit > usual,
        whole,
    )


def _enough_to_stay(position: Position, side: int) -> float:
    """The steady fighters with which a side so outnumbers its enemy that it stays, whatever it has lost."""
    odds, enemies = position.rules.encounters.too_many, position.on_table(1 - side)
    unseen = position.round < max(1, position.terms.sides[1 - side].reinforced) or any(
        u.blind for u in enemies
    )
    facing = sum(unit.size for unit in enemies if unit.is_armed and not (unit.routed or unit.captive))
    return math.inf if unseen or not odds or any(u.has("animal") for u in enemies) else odds * max(1, facing)


def _wounded_of_a_band(position: Position, fighters: list[Unit], whole: int) -> list[Unit]:
    """Wounded characters who count as lost, so that a few heroes hold out no longer without troops."""
    characters = [unit for unit in fighters if unit.is_character]
    if len(characters) <= position.rules.ending.band_share * whole + SLACK:
        return []
    return [
        unit
        for unit in characters
        if is_wounded(position, unit) and not (unit.is_out or unit.routed or unit.roster.came_wounded)
    ]


def in_words(rules: Rules) -> str:
    end = rules.ending
    unled = f"; with no leader, its best Rs up to {end.unled_resolve}" if end.unled_resolve else ""
    more = (
        f", and {end.per_resolve:.0%} more for each die of its leader's Rs "
        f"(up to {end.most_resolve}; halved if the leader is lost{unled})"
        if end.per_resolve
        else ""
    )
    when = f"round {end.from_round} or later" if end.from_round > 1 else "a round"
    if end.counts == "points":
        return f"A side loses when {when} ends with {end.break_share:.0%} of its fighters' points out{more}."
    band = f" So do wounded characters, if over {end.band_share:.0%} of its fighters are characters."
    odds = rules.encounters.too_many
    stays = f", or has {odds:g} steady fighters to 1 with no enemy unseen" if odds else ""
    return (
        f"A side gives way at the end of {when} once it has lost "
        f"{end.break_share:.0%} of its armed figures and leader"
        f"{more}. Those who have failed to rally count as lost.{band if end.band_share < 1 else ''}"
        f" It stays while it holds the loads that its goal needs{stays}."
    )


def _resolve(units: list[Unit], unled: int) -> int:
    """The leader's Resolve, halved while routed or out.

    With no leader it is the side's best, up to `unled`, or a stout group would be a leader who cannot fall.
    """
    leader = next((unit for unit in units if unit.roster.leader), None)
    if leader is None:
        best = max((unit.profile.rs for unit in units), default=0)
        return min(best, unled or best)
    return leader.profile.rs // 2 if leader.routed or leader.is_out else leader.profile.rs


def share_lost(position: Position, side: int) -> float:
    """The share of its fighters' points that a side has out of action."""
    units = _fighters(position, side)
    return math.fsum(map(points_lost, units)) / (_points(units) or 1)


def _fighters(position: Position, side: int) -> list[Unit]:
    """The units whose losses count: the armed and the leader, or everyone if none is armed."""
    units = [unit for unit in units_of(position, side) if unit.status != "absent"]
    if not any(unit.is_armed for unit in units):
        return units
    return [unit for unit in units if unit.is_armed or unit.roster.leader]


def _points(units: list[Unit]) -> int:
    return sum(unit.roster.points for unit in units)
