"""What attacks are worth, in points, by the odds that the rules give."""

from typing import Any

import numpy as np

from skirmish.army.profiles import Weapon
from skirmish.battle.forecast import forecast_strike
from skirmish.battle.position import Position
from skirmish.battle.rules.checks import close_weapon
from skirmish.battle.rules.traits import circumstances
from skirmish.battle.strikes import Special, Strike
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats
from skirmish.table.table import Cover

_LEADER = 1.3  # a leader's fall shakes the side
_WANTED = 2.5  # the battle turns on it
_WOUNDS = 0.6  # the share of a character's worth that lies in its Vit; the rest comes when it is down
_MORALE = 1.25  # a group that loses figures may also break
_MOST_REMEMBERED = 50_000
_remembered: dict[tuple[Any, ...], Any] = {}


def worth(unit: Unit) -> float:
    """What is left of a unit."""
    points = unit.roster.points * unit.size / unit.roster.figures
    points *= _WANTED if unit.roster.wanted else 1.0
    return points * _LEADER if unit.roster.leader else points


def strike_worth(position: Position, strike: Strike, dives: bool = False) -> float:
    target, outlook = position.units[strike.target], forecast_strike(position, strike, dives)
    assert outlook.wounds is not None
    return wounds_worth(target, outlook.expected_wounds, float(outlook.wounds[-1]))


def wounds_worth(target: Unit, wounds: float, felled: float) -> float:
    """`felled` is the chance that a character is brought to no Vit."""
    if not target.is_character:
        return wounds * worth(target) / target.size * _MORALE
    share = _WOUNDS * wounds / target.profile.vit + (1 - _WOUNDS) * felled
    return share * worth(target)


def shot_worths(
    position: Position, unit: Unit, target: Unit, weapon: Weapon, special: Special | None
) -> Floats:
    """By the target's cover + 1, with 0 for out of sight, and then by range: long, close."""

    def work_out() -> Floats:
        table = np.zeros((4, 2))
        for cover in Cover:
            for close, inches in enumerate((weapon.range or 0.0, 0.0)):
                strike = Strike(
                    *(
                        "shot",
                        unit.id,
                        target.id,
                        weapon,
                        unit.figures,
                        target.figures,
                        special,
                        inches,
                        cover,
                    ),
                    from_hiding=unit.hidden,
                )
                table[cover + 1, close] = strike_worth(position, strike)
        return table

    key = (weapon.name, special, *_facts(position, unit, target))
    found: Floats = (
        _remembered[key] if key in _remembered else _remember(key, work_out(), position, unit, target)
    )
    return found


def blow_worth(position: Position, unit: Unit, target: Unit, charging: bool) -> float:
    """With most of a group taking part, as is usual."""
    key = (charging, *_facts(position, unit, target))
    if key not in _remembered:
        figures, weapon = unit.figures[: 1 + unit.size * 3 // 4], close_weapon(position, unit, "")
        strike = Strike(
            "charge" if charging else "fight",
            unit.id,
            target.id,
            weapon,
            figures,
            target.figures,
            from_hiding=unit.hidden,
        )
        _remember(key, strike_worth(position, strike), position, unit, target)
    return float(_remembered[key])


def _facts(position: Position, unit: Unit, target: Unit) -> tuple[Any, ...]:
    # Identities hash far faster than contents. `_remember` keeps the objects alive, so none is reused.
    ids: tuple[Any, ...] = (id(position.rules), id(unit.roster), id(target.roster))
    if unit.profile.dice_traits or target.profile.dice_traits:
        ids += (circumstances(position, unit), circumstances(position, target))
    return (
        *ids,
        unit.size,
        unit.vit < unit.profile.vit,
        target.afloat,
        unit.prone,
        unit.hidden,
        target.size,
        target.vit,
        target.prone,
    )


def _remember(key: tuple[Any, ...], value: Any, position: Position, unit: Unit, target: Unit) -> Any:
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.clear()
    for kept in (position.rules, unit.roster, target.roster):
        _remembered[id(kept),] = kept
    _remembered[key] = value
    return value
