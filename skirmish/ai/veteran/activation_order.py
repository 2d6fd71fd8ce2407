"""Which unit the veteran activates next."""

from skirmish.ai.veteran.attack_tables import NEXT, best_at
from skirmish.ai.veteran.commander import follows_a_ward
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.situation import cover_between, nearest_enemies
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.table.placing import least_gap
from skirmish.table.table import UNSEEN

_SHORTLIST = 3
_RIVALS = 2  # the nearest enemies that each unit on the shortlist is compared with
_FAR = 60.0
_NEVER = -1000.0


def next_to_act(view: View, values: PointValues, names: tuple[str, ...]) -> Unit:
    """The unit with the most to gain by attacking now, or to lose by waiting."""
    units = _shortlist(view, [view.units[name] for name in names])
    return units[0] if len(units) == 1 else max(units, key=lambda unit: _urgency(view, values, unit))


def in_order(view: View, values: PointValues, names: tuple[str, ...], most: int) -> list[Unit]:
    """The `most` units that most need to act, the most urgent first."""
    units = _shortlist(view, [view.units[name] for name in names], 2 * most)
    return sorted(units, key=lambda unit: -_urgency(view, values, unit))[:most]


def anything_at_stake(view: View, values: PointValues) -> bool:
    """Whether any unit could attack or be attacked. If not, it is better to let the enemy go first."""
    return any(any(stakes(view, values, unit)) for unit in _shortlist(view, view.on_table(view.side)))


def _shortlist(view: View, units: list[Unit], most: int = _SHORTLIST) -> list[Unit]:
    """The `most` that are nearest the enemy, and the furthest, which is the best to mark time with."""
    if len(units) <= most:
        return units
    ready = [unit for unit in units if not _waits(unit)] or units
    ready.sort(key=lambda unit: least_gap(unit.bases, view.enemy_bases(unit)))
    return ready[:most] + ready[most:][-1:]


def _urgency(view: View, values: PointValues, unit: Unit) -> float:
    if _waits(unit):
        return _NEVER
    weights, (gain, loss) = values.weights, stakes(view, values, unit)
    # A leader should not go in alone. A bodyguard goes after its ward, and followers after their escort.
    lags = 1.5 if follows_a_ward(unit) or not (unit.is_armed or unit.roster.decoy) else unit.is_character
    inches = min(_FAR, least_gap(unit.bases, view.enemy_bases(unit)))
    if unit.is_armed and not gain:
        # Once the enemy has acted, it can move up unharmed, and may act again first in the next round.
        can_dodge = bool(unit.profile.ranged_weapons)
        return loss * can_dodge - weights.patience - 2 * weights.lag * lags + weights.distance * inches / 2
    return gain + weights.threatened * loss - weights.lag * lags - weights.distance * inches


def stakes(view: View, values: PointValues, unit: Unit) -> tuple[float, float]:
    """The points that a unit could win by acting now, and those that an enemy could win from it first."""
    us, gain, loss = values.stats(unit), 0.0, 0.0
    for inches, enemy in nearest_enemies(view, unit, _RIVALS):
        them = values.stats(enemy)
        attacks = unit.is_armed and inches <= us.reach
        is_attacked = (
            enemy.is_armed and inches <= them.reach and not (enemy.done or enemy.broken or unit.hidden)
        )
        if enemy.hidden or not (attacks or is_attacked):
            continue
        cover = 0 if view.sees(unit, enemy) else UNSEEN
        if attacks:
            gain = max(
                gain,
                best_at(values.table(us, them), 0, NEXT, inches, cover_between(view, cover, unit, enemy)),
            )
        if is_attacked:
            loss = max(
                loss,
                best_at(values.table(them, us), 0, NEXT, inches, cover_between(view, cover, enemy, unit)),
            )
    return gain, loss


def _waits(unit: Unit) -> bool:
    """Whether to activate it last: acting would end its held shot, or its leader may yet help it rally."""
    return unit.broken or bool(unit.holding)
