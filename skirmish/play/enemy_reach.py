"""Upper bounds on what an enemy could do to the acting unit in its next activation.

They grant it every roll, any orders that its side could give, and a straight line over the best ground. So
what they rule out is impossible, however the enemy plays.
"""

from shapely import MultiPoint

from skirmish.army.abilities.aura import Aura
from skirmish.army.abilities.orders import Orders
from skirmish.army.bonuses import AP
from skirmish.army.profiles import Weapon
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.bursts import blast_of
from skirmish.battle.rules.courage import is_timid
from skirmish.battle.rules.fires import fires_lit
from skirmish.battle.rules.firing import why_not_ready
from skirmish.table.table import SLACK


class EnemyReach:
    def __init__(self, view: View, enemy: Unit) -> None:
        unit, rules = view.acting, view.rules
        self._view, self._enemy, self._ap = view, enemy, _most_ap(view, enemy)
        # A blind that is spotted has its figures set down round the marker.
        spread = rules.blinds.set_down_within + rules.groups.spread if unit.blind and unit.size > 1 else 0.0
        self._gap = gap(enemy, unit) - spread - SLACK
        self._rising = rules.movement.stand_up if enemy.prone else 0.0
        self._cheapest = min(view.footing(each).cheapest for each in (enemy, enemy.but(afloat=False)))
        # Landing is a step that may be longer than its AP would buy.
        self._landing = rules.canoes.land_within + 2 * enemy.radius if enemy.afloat else 0.0

    def might_shoot(self) -> bool:
        view, weapons = self._view, self._enemy.profile.ranged_weapons
        return not view.in_contact(view.acting) and any(map(self._in_range, weapons))

    def might_strike(self) -> bool:
        rules, enemy = self._view.rules, self._enemy
        if self._gets_within(rules.bases.contact, self._ap - _least_cost(self._view, Fight)):
            return True
        ap = self._ap - self._rising + SLACK
        charges = ap >= Charge.cost(rules) and not is_timid(self._view, enemy)
        # It may walk to where it can charge from, and a charge may be the cheaper way to cover ground.
        return charges and self._gap <= ap / min(1.0, rules.charge.pace) / self._cheapest + self._landing

    def might_shake(self) -> bool:
        rules, speaks = self._view.rules, self._enemy.is_character and not self._enemy.has("animal")
        return speaks and self._gets_within(rules.special.soliloquy_range, self._ap - Soliloquy.cost(rules))

    def might_burn(self) -> bool:
        view, enemy, rules = self._view, self._enemy, self._view.rules.buildings
        rooms = {view.table.building_at(place) for place in view.acting.places}
        rooms -= {*fires_lit(view.units.values()), *map(view.table.building_at, enemy.places)}
        walk = (self._ap - rules.fire_ap - self._rising) / self._cheapest + self._landing
        inches, figures = rules.fire_within + enemy.radius + max(0.0, walk), MultiPoint(enemy.places)
        near = (
            view.table.buildings[room].floor.dwithin(figures, inches) for room in rooms if room is not None
        )
        return enemy.is_armed and not enemy.has("animal") and any(near)

    def _in_range(self, weapon: Weapon) -> bool:
        view, enemy = self._view, self._enemy
        spare = self._ap - _least_cost(view, Shoot) - dict(enemy.empty).get(weapon.name, 0.0)
        burst = blast_of(enemy.profile, weapon)  # which may catch it from a shot at a neighbour
        inches = (weapon.range or 0.0) + (burst and burst / 2 + view.acting.radius)
        if not why_not_ready(enemy.but(moved=True, empty=()), weapon):
            return self._gets_within(inches, spare)
        in_line = burst or view.acting.blind or view.sees(enemy, view.acting)
        return bool(in_line) and spare >= -SLACK and self._gap <= inches

    def _gets_within(self, inches: float, spare_ap: float) -> bool:
        walk = max(0.0, spare_ap - self._rising) / self._cheapest + self._landing
        return spare_ap >= -SLACK and self._gap <= inches + walk


def _most_ap(view: View, enemy: Unit) -> float:
    friends = [view.units[name] for name in view.with_abilities(enemy.side) if name != enemy.id]
    ap = enemy.full_ap
    for kind in (Aura,) if enemy.orders or enemy.broken else (Aura, Orders):
        gifts = ([each.bonus for _, each in friend.profile.having(kind)] for friend in friends)
        ap += max((sum(max(0, gift.dice) for gift in own if gift.roll == AP) for own in gifts), default=0)
    return ap * view.rules.courage.rally_share if enemy.broken else ap


def _least_cost(view: View, kind: type[Shoot | Fight]) -> float:
    """The AP of the cheapest attack of this kind, which under house rules may be a special one."""
    return min(each.cost(view.rules) for each in (kind, *kind.__subclasses__()))
