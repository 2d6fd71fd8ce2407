"""Measures an attack: who takes part, who can fall, and the range and cover."""

import math
from collections.abc import Iterable
from itertools import compress

import numpy as np

from skirmish.army.profiles import Weapon
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.immutable import altered
from skirmish.battle.engine.position import Position, Ruling, within
from skirmish.battle.engine.strikes import Special, Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import close_range
from skirmish.battle.rules import bursts
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.firing import least_range
from skirmish.battle.rules.screening import screened_from
from skirmish.battle.rules.spoils import may_be_shot
from skirmish.table.placing import distances
from skirmish.table.table import SLACK, UNSEEN, Cover
from skirmish.wording import format_number


def aim_shot(position: Position, unit: Unit, target: Unit, weapon: Weapon, special: Special | None) -> Strike:
    """Both units are the position's own. Each kind of shot is measured alike, so one measuring serves all."""
    strike: Strike | None = position.cache.get(key := ("shot", unit.id, target.id, id(weapon)))
    if strike is None:
        strike = position.cache[key] = _plain_shot(position, unit, target, weapon)
    return altered(strike, {"special": special}) if special else strike


def _plain_shot(position: Position, unit: Unit, target: Unit, weapon: Weapon) -> Strike:
    assert weapon.range is not None
    require(not position.in_contact(unit), "Nobody shoots out of close combat.")
    require(not position.in_contact(target), "Nobody shoots into close combat.")
    require(may_be_shot(position, target), "You want them alive, and must lay hands on them.")
    if (turn := position.activation) and turn.unit == unit.id:
        require(target.id not in turn.ruled_out, "On the real table it has no shot at them.")
        if turn.ruling and turn.ruling.target == target.id:
            return ruled_shot(position, unit, weapon, turn.ruling)
    covers = position.table.sight_lines(unit.bases, target.bases, covers=True)
    gaps = _gaps(unit, target, covers.tolist())
    nearest = list(map(min, gaps))
    inches = min(nearest)
    shooter = nearest.index(inches)
    require(inches < math.inf, "The target is out of sight.")
    if inches > weapon.range + SLACK:
        raise Illegal(
            f'The target is {format_number(inches)}" away, and the {weapon.title} carries {weapon.range:g}".'
        )
    if inches < (least := least_range(unit.profile, weapon)) - SLACK:
        away = f'The target is {format_number(inches)}" away'
        raise Illegal(f'{away}, and the {weapon.title} has a least range of {least:g}".')
    if target.is_character and np.count_nonzero(
        screened := screened_from(position, unit, weapon, target, target.bases)
    ):
        close = close_range(position.rules, weapon.range)
        covers[screened & (covers == Cover.NONE)] = Cover.SOFT
        covers[screened & (np.array(gaps) > close + SLACK)] = UNSEEN
        gaps = _gaps(unit, target, covers.tolist())
        nearest = list(map(min, gaps))
        inches = min(nearest)
        shooter = nearest.index(inches)
        if inches > weapon.range + SLACK:
            raise Illegal(f'Its own troops screen it. Find a clear line, or come within {close:g}".')
    taking_part = [gap <= weapon.range + SLACK for gap in nearest]
    seen = [cover for cover in covers[shooter].tolist() if cover > UNSEEN]
    enough = max(len(seen) * position.rules.shooting.group_cover_share - SLACK, 1)
    hard, covered = seen.count(Cover.HARD), len(seen) - seen.count(Cover.NONE)
    cover = Cover.HARD if hard >= enough else Cover.SOFT if covered >= enough else Cover.NONE
    strike = Strike(
        "shot",
        unit.id,
        target.id,
        weapon,
        tuple(compress(unit.figures, taking_part)),
        _nearest_first(target, compress(gaps, taking_part)),
        None,
        inches,
        cover,
        from_hiding=unit.hidden,
        height=height_over(position.level_of(unit), position.level_of(target)),
    )
    if across := bursts.blast_of(unit.profile, weapon):
        in_range = [
            mark
            for gap, mark in sorted(zip(gaps[shooter], target.places, strict=True))
            if gap <= weapon.range + SLACK
        ]
        return bursts.laid(position, strike, in_range, across)
    return strike


def ruled_shot(position: Position, unit: Unit, weapon: Weapon, ruling: Ruling) -> Strike:
    """A shot as it was measured on a real table, where all of the target is taken to be in sight."""
    assert weapon.range is not None
    target, close = position.units[ruling.target], close_range(position.rules, weapon.range)
    gaps = (distances(unit.bases, target.bases) - (unit.radius + target.radius)).tolist()
    nearest = sorted(zip(map(min, gaps), unit.figures, strict=True))
    inches = min(nearest[0][0], close) if ruling.close else min(max(nearest[0][0], close + 0.1), weapon.range)
    strike = Strike(
        "shot",
        unit.id,
        target.id,
        weapon,
        tuple(sorted(figure for _, figure in nearest[: ruling.figures])),
        _nearest_first(target, gaps),
        None,
        inches,
        ruling.cover,
        from_hiding=unit.hidden,
        height=height_over(position.level_of(unit), position.level_of(target)),
    )
    across = bursts.blast_of(unit.profile, weapon)
    return bursts.laid(position, strike, list(target.places), across) if across else strike


def aim_blow(
    position: Position, unit: Unit, target: Unit, weapon: Weapon, special: Special | None, charging: bool
) -> Strike:
    rules = position.rules
    contact = rules.bases.contact
    require(within(unit, target, contact), "Close combat needs base contact.")
    lines = position.table.sight_lines(unit.bases, target.bases).tolist()
    gaps = _gaps(unit, target, lines, contact + SLACK)
    if position.table.any_indoors(unit.bases) or position.table.any_indoors(target.bases):
        gaps = _through_doors(position, unit, target, gaps)
    taking_part = [min(row) <= max(rules.close_combat.reach, contact) + SLACK for row in gaps]
    swept = max(rules.close_combat.fall_within + weapon.sweep - 1, contact)
    most = math.ceil(target.size / 2) if rules.close_combat.fall_back else None  # the rest give ground
    return Strike(
        "charge" if charging else "fight",
        unit.id,
        target.id,
        weapon,
        tuple(compress(unit.figures, taking_part)),
        _nearest_first(target, compress(gaps, taking_part), swept)[:most],
        special,
        friends=max(0, len(position.in_contact(target)) - 1),
        from_hiding=unit.hidden,
        height=height_in_combat(position, unit, target),
    )


def height_over(level: int, other: int) -> int:
    return max(-1, min(1, level - other))


def height_in_combat(position: Position, unit: Unit, target: Unit) -> int:
    """A blow's `Strike.height`. The acting unit counts as on the level where it began."""
    if not position.table.has_hills:
        return 0

    def level(of: Unit) -> int:
        turn = position.activation
        return turn.level if turn and turn.unit == of.id else position.level_of(of)

    return height_over(level(unit), level(target))


def _through_doors(
    position: Position, unit: Unit, target: Unit, gaps: list[list[float]]
) -> list[list[float]]:
    """The gaps, with infinity for a blow through a wall, and for all but the nearest through a door."""
    table, contact = position.table, position.rules.bases.contact + SLACK
    ours, theirs = table.indoors(unit.bases).tolist(), table.indoors(target.bases).tolist()
    gaps = [
        [
            math.inf if gap > contact and table.crosses_a_wall(place, mark) else gap
            for gap, mark in zip(row, target.places, strict=True)
        ]
        for row, place in zip(gaps, unit.places, strict=True)
    ]
    at_doors = [k for k, row in enumerate(gaps) if ours[k] != theirs[row.index(min(row))]]
    for index in sorted(at_doors, key=lambda k: min(gaps[k]))[position.rules.buildings.door_fighters :]:
        gaps[index] = [math.inf] * len(target.places)
    return gaps


def _gaps(unit: Unit, target: Unit, lines: list[list[int]], felt: float = -math.inf) -> list[list[float]]:
    """The gap for each pair of figures, or infinity if they are out of sight and beyond `felt` inches."""
    gaps = (distances(unit.bases, target.bases) - (unit.radius + target.radius)).tolist()
    return [
        [gap if line > UNSEEN or gap <= felt else math.inf for gap, line in zip(row, sights, strict=True)]
        if UNSEEN in sights
        else row
        for row, sights in zip(gaps, lines, strict=True)
    ]


def _nearest_first(target: Unit, gaps: Iterable[list[float]], inches: float = math.inf) -> tuple[int, ...]:
    ranked = sorted(zip(map(min, zip(*gaps, strict=True)), target.figures, strict=True))
    return tuple([figure for gap, figure in ranked if gap < inches + SLACK])
