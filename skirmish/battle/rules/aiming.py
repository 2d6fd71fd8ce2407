"""Measures an attack: who takes part, who can fall, and the range and cover."""

import numpy as np

from skirmish.army.profiles import Weapon
from skirmish.battle.actions import Illegal
from skirmish.battle.position import Position, within
from skirmish.battle.rules.checks import figure, require
from skirmish.battle.strikes import Special, Strike
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats
from skirmish.table.placing import distances
from skirmish.table.table import SLACK, UNSEEN, Cover


def aim_shot(position: Position, unit: Unit, target: Unit, weapon: Weapon, special: Special | None) -> Strike:
    assert weapon.range is not None
    require(not position.in_contact(unit), "Nobody shoots out of close combat.")
    require(not position.in_contact(target), "Nobody shoots into close combat.")
    covers = position.table.sight_lines(unit.bases, target.bases, covers=True)
    gaps = np.where(covers > UNSEEN, _gaps(unit, target), np.inf)
    nearest = gaps.min(axis=1)
    shooter = int(nearest.argmin())
    inches = float(nearest[shooter])
    require(inches < np.inf, "The target is out of sight.")
    if inches > weapon.range + SLACK:
        raise Illegal(
            f'The target is {figure(inches)}" away, and the {weapon.title} carries {weapon.range:g}".'
        )
    taking_part = nearest <= weapon.range + SLACK
    seen = [cover for cover in covers[shooter].tolist() if cover > UNSEEN]
    enough = max(len(seen) * position.rules.shooting.group_cover_share - SLACK, 1)
    cover = next((c for c in (Cover.HARD, Cover.SOFT) if sum(k >= c for k in seen) >= enough), Cover.NONE)
    return Strike(
        "shot",
        unit.id,
        target.id,
        weapon,
        tuple(f for f, takes_part in zip(unit.figures, taking_part.tolist(), strict=True) if takes_part),
        _nearest_first(target, gaps[taking_part]),
        special,
        inches,
        cover,
        from_hiding=unit.hidden,
    )


def aim_blow(
    position: Position, unit: Unit, target: Unit, weapon: Weapon, special: Special | None, charging: bool
) -> Strike:
    rules = position.rules
    contact = rules.bases.contact
    require(within(unit, target, contact), "Close combat needs base contact.")
    gaps = _gaps(unit, target)
    taking_part = gaps.min(axis=1) <= max(rules.close_combat.reach, contact) + SLACK
    seen = (position.table.sight_lines(unit.bases, target.bases) > UNSEEN) | (gaps <= contact + SLACK)
    return Strike(
        "charge" if charging else "fight",
        unit.id,
        target.id,
        weapon,
        tuple(f for f, takes_part in zip(unit.figures, taking_part.tolist(), strict=True) if takes_part),
        _nearest_first(target, np.where(seen, gaps, np.inf)[taking_part]),
        special,
        friends=max(0, len(position.in_contact(target)) - 1),
        from_hiding=unit.hidden,
    )


def _gaps(unit: Unit, target: Unit) -> Floats:
    return distances(unit.bases, target.bases) - (unit.radius + target.radius)


def _nearest_first(target: Unit, gaps: Floats) -> tuple[int, ...]:
    ranked = sorted(zip(gaps.min(axis=0).tolist(), target.figures, strict=True))
    return tuple(figure for gap, figure in ranked if gap < np.inf)
