"""The choice of a weapon, for simple players and for animals."""

from skirmish.battle.engine.action import Attack
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.forecast import forecast

FAR_SHOT = 10.0  # inches


def best_armed(view: View, kind: type[Attack], enemy: Unit) -> Attack | None:
    """The attack with the weapon that should do most harm, of those that the rules allow."""
    profile = view.acting.profile
    weapons = profile.ranged_weapons if kind.shoots else profile.close_weapons
    if len(weapons) < 2:
        return attack if allowed(view, attack := kind(enemy.id)) else None
    wounds = {
        attack: odds.expected_wounds
        for attack in (kind(enemy.id, weapon.name) for weapon in weapons)
        if (plan := allowed(view, attack)) and (odds := forecast(view, plan))
    }
    return max(wounds, key=wounds.__getitem__, default=None)


def shoots_far(unit: Unit) -> bool:
    """Whether it fights by shooting. A javelin is thrown on the way in."""
    return unit.profile.longest_range >= FAR_SHOT
