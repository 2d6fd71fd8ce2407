"""The attacks that one unit could make on another, as tables that are quick to read off for many places.

Each row is an attack: its reach and its close reach in inches; how much it fades by the end of its reach;
its worth with no line of sight; and its worth in no, soft and hard cover, each at long and then close range;
and its least range.
"""

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.veteran.point_values import PointValues
from skirmish.army.conditions import STILL
from skirmish.army.profiles import Weapon
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.facts import close_range
from skirmish.battle.rules.firing import least_range, why_not_ready
from skirmish.battle.strikes import Special
from skirmish.battle.units import Unit
from skirmish.table.kernels import Floats, kernel
from skirmish.table.table import Cover

ELBOW = 0.5  # inches kept in hand, since a group never ends exactly where it was sent
BLOW, WALK_UP, CHARGE, SHOT = range(4)  # in `melee`
_IN_THE_ROUGH = 0.7  # of a charge's worth, where soft cover may make it fall short
_NO_LEAST = -np.inf
_Row = tuple[float, ...]


@kernel
def best_at(attacks: Floats, gap: float, cover: int) -> float:
    best = 0.0
    for row in range(len(attacks)):
        reach = attacks[row, 0]
        if attacks[row, 10] <= gap <= reach:
            worth = attacks[row, 3] if cover < 0 else attacks[row, 4 + 2 * cover + (gap <= attacks[row, 1])]
            best = max(best, worth * (1 - attacks[row, 2] * max(0.0, gap) / reach))
    return best


@kernel
def read_off(
    worths: Floats, attacks: Floats, gaps: Floats, covers: NDArray[np.int8], column: int, scale: float
) -> None:
    """Fills one enemy's column of `worths`. It has a row for each place, as `gaps` and `covers` have."""
    for place in range(len(gaps)):
        worths[place, column] = scale * best_at(attacks, gaps[place, column], int(covers[place, column]))


def next_ap(values: PointValues, unit: Unit) -> float:
    """What a unit will have for moving and attacking when it next acts."""
    return unit.full_ap - (StandUp.cost(values.position.rules) if unit.prone else 0)


def shots_now(values: PointValues, unit: Unit, target: Unit, special: Special | None = None) -> Floats:
    """With no move before them."""

    def work_out(*_: object) -> Floats:
        ready = [weapon for weapon in unit.profile.ranged_weapons if not why_not_ready(unit, weapon)]
        return _table([_shot(values, unit, target, weapon, special, None) for weapon in ready])

    return values.between(unit, target, special, work_out)


def blows_next(values: PointValues, unit: Unit, target: Unit) -> Floats:
    """When the unit next acts."""
    return values.between(unit, target, "blows", _blows)


def attacks_next(values: PointValues, unit: Unit, target: Unit) -> Floats:
    return values.between(unit, target, "attacks", _attacks)


def melee(values: PointValues, unit: Unit, target: Unit) -> Floats:
    """The worth of a blow, of a blow on walking up, of a charge, and of the best shot at close range."""
    return values.between(unit, target, "melee", _melee)


def _melee(values: PointValues, unit: Unit, target: Unit) -> Floats:
    blow, charge = (values.blow(unit, target, charging)[0] for charging in (False, True))
    fright = values.fright(target) if unit.has("fearsome") else 0.0
    shots = (values.shots(unit, target, weapon)[Cover.NONE, 1] for weapon in unit.profile.ranged_weapons)
    return np.array((blow, blow + fright, charge + fright, max(shots, default=0.0)))


def _attacks(values: PointValues, unit: Unit, target: Unit) -> Floats:
    spare, rows = max(0.0, next_ap(values, unit) - Shoot.cost(values.position.rules)), []
    stances = [(values, unit, values.weights.step)]
    if minds_moving(unit):
        still, moved = unit.but(moved=False), unit.but(moved=True)
        stances = [
            (values.in_position(values.position.supposing(each)), each, step)
            for each, step in ((still, 0.0), (moved, values.weights.step))
        ]
    for weapon in unit.profile.ranged_weapons:
        left = spare - dict(unit.empty).get(weapon.name, 0.0)
        rows += [
            _shot(then, each, target, weapon, None, left * step)
            for then, each, step in stances
            if left >= 0 and not why_not_ready(each.but(empty=()), weapon)
        ]
    return np.concatenate((_table(rows), blows_next(values, unit, target)))


def minds_moving(unit: Unit) -> bool:
    """Whether its shots or its dice may be worse for it."""
    return STILL in unit.profile.conditions or any(ability.roots for _, ability in unit.profile.abilities)


def lurking(worth: float, inches: float) -> Floats:
    """An attack of which nothing is known."""
    return _table([(inches, 0.0, 0.0, *[worth] * 7, _NO_LEAST)])


def _table(rows: list[_Row]) -> Floats:
    return np.array(rows, dtype=np.float64).reshape(-1, 11)


def _shot(
    values: PointValues, unit: Unit, target: Unit, weapon: Weapon, special: Special | None, step: float | None
) -> _Row:
    reach, worths = weapon.range or 0.0, values.shots(unit, target, weapon, special).ravel().tolist()
    close, least = close_range(values.position.rules, reach), least_range(unit.profile, weapon) or _NO_LEAST
    if step is None:
        return (reach - ELBOW, close, 0.0, 0.0, *worths, least - ELBOW)
    return (reach + step, close + step, 0.0, values.weights.unseen * worths[2], *worths, least - step)


def _blows(values: PointValues, unit: Unit, target: Unit) -> Floats:
    """A charge, and a walk and a blow where no charge can be made."""
    rules, weights, ap = values.position.rules, values.weights, next_ap(values, unit)
    rows: list[_Row] = []
    scale = weights.charges * (
        weights.shy if target.profile.ranged_weapons and target.side == values.side else 1
    )
    _, blow, charge, _ = (scale * melee(values, unit, target)).tolist()
    if (walk := ap - Fight.cost(rules)) > 0:
        rough = _IN_THE_ROUGH * blow
        rows.append(
            (
                walk,
                walk / 2,
                weights.fade,
                weights.unseen * blow,
                blow,
                blow,
                rough,
                blow,
                0.0,
                rough,
                _NO_LEAST,
            )
        )
    if ap >= Charge.cost(rules) and ap > 0 and not (unit.afloat or Charge.tag in unit.profile.barred):
        run = ap / rules.charge.pace
        rows.append(
            (
                run,
                run / 2,
                weights.fade,
                0.0,
                charge,
                charge,
                _IN_THE_ROUGH * charge,
                charge,
                0.0,
                0.0,
                _NO_LEAST,
            )
        )
    return _table(rows)
