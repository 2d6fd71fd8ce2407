"""A straight rush into contact, which includes the unit's attack."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

import numpy as np

from skirmish.army.profiles import Weapon
from skirmish.battle.action import Attack, ChangeWords, extra_dice
from skirmish.battle.decisions import Illegal
from skirmish.battle.position import Position, gap, within
from skirmish.battle.rules import attacks, hiding
from skirmish.battle.rules.aiming import aim_blow
from skirmish.battle.rules.blinds import as_set_down
from skirmish.battle.rules.checks import afford, close_weapon, enemy_named, may_attack, require
from skirmish.battle.rules.formation import kept_clear
from skirmish.battle.rules.movement import may_move
from skirmish.battle.rules.walking import start_walk
from skirmish.battle.state import Plan, State, Step
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.ruleset import Rules
from skirmish.table.layout import Path, Point
from skirmish.table.paths import towards
from skirmish.table.placing import AWAY, distances, nearest_of, rings_around, run_towards
from skirmish.table.table import NOBODY, SLACK, Cover, as_bases
from skirmish.wording import format_number

_TURNS = [math.radians(degrees) for degrees in (0, 20, -20, 40, -40, 60, -60, 80, -80)]


def charge_ap(rules: Rules, move_ap: float) -> float:
    return max(rules.charge.least_ap, move_ap * rules.charge.pace)


class Charge(Attack):
    tag, title, key, order, topic = "charge", "Charge", "c", 60, "close combat"
    natural = 2
    changes: ClassVar = {"fell-short": ChangeWords("The charge of {name} fell short.", "Fell short")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.charge.least_ap

    @classmethod
    def cost_words(cls, rules: Rules) -> str:
        return f"{format_number(cls.cost(rules))}+"

    def plan(self, position: Position) -> Plan:
        target = enemy_named(position, self.target)
        weapon = close_weapon(position, position.acting, self.weapon)
        may_attack(position, target)
        may_move(position)
        require(not position.acting.afloat, "Nobody charges in a canoe. Paddle up and fight.")
        require(not position.in_contact(position.acting), "A unit in close combat cannot charge.")
        start = as_set_down(position)
        unit = start.acting
        first, end, ap = _first_charger(start, unit, target)
        paths = _with_followers(start, unit, target, first, end, ap)
        then = start.supposing(unit.but(places=tuple(path[-1] for path in paths)))
        strike = aim_blow(then, then.acting, target, weapon, None, charging=True)

        def carry_out(state: State) -> None:
            state.note(moved_ap=state.turn.moved_ap + ap)
            state.use_attack()
            hiding.reveal(state, state.turn.unit, "attacked")
            state.then(ChargeHome(target.id, weapon, unit.hidden))
            start_walk(state, state.acting, paths, "charge")

        return Plan(carry_out, ap, paths, strike=strike, then=then)

    def suits(self, view: View) -> bool:
        return not view.units[self.target].hidden

    @classmethod
    def reference(cls, rules: Rules) -> str:
        charge = rules.charge
        return (
            f'Charge: a straight run of {charge.shortest:g}" or more, '
            f"for {charge.pace:.0%} of the move's AP but at least {charge.least_ap:g}, with the attack "
            f"and {extra_dice(charge.damage, charge.goes_to)}. Not from or through hard cover."
        )


@dataclass(frozen=True)
class ChargeHome(Step):
    target: str
    weapon: Weapon
    from_hiding: bool
    tag: Literal["charge-home"] = "charge-home"

    def run(self, state: State) -> None:
        unit, target = state.acting, state.units[self.target]
        if not unit.fighting or unit.broken or not target.fighting:
            return
        if within(unit, target, state.rules.bases.contact):
            strike = aim_blow(state, unit, target, self.weapon, None, charging=True)
            state.then(attacks.Declare(replace(strike, from_hiding=self.from_hiding)))
        else:  # a held shot felled all those that would have reached
            state.change(unit.id, "fell-short")


def _first_charger(position: Position, unit: Unit, target: Unit) -> tuple[int, Point, float]:
    """The nearest figure that can charge, where it ends, and the AP."""
    rules, table, footing = position.rules, position.table, position.footing(unit)
    require(position.sees(unit, target), "The target is out of sight.")
    if (least := charge_ap(rules, gap(unit, target) * footing.cheapest)) > position.turn.ap + SLACK:
        has = format_number(position.turn.ap)
        raise Illegal(f"That charge costs at least {format_number(least)} AP, and the unit has {has}.")
    touching, enemies = unit.radius + target.radius, position.enemy_bases(unit)
    gaps, others = distances(unit.bases, target.bases) - touching, position.other_bases(unit)
    reasons, cheapest = [], math.inf
    for index in np.argsort(gaps.min(axis=1), kind="stable").tolist():
        start = unit.places[index]
        if table.cover_at(start) == Cover.HARD:
            reasons.append("A charge cannot start in hard cover.")
            continue
        if gaps[index].min() < rules.charge.shortest - SLACK:
            reasons.append(
                f'A charge needs a run of {format_number(rules.charge.shortest)}". Walk up and fight instead.'
            )
            continue
        bases = np.concatenate((others, unit.bases[:index], unit.bases[index + 1 :]))
        nearest = (target.places[k] for k in np.argsort(gaps[index], kind="stable"))
        marks = [mark for mark in nearest if table.sees(start, mark)]
        for end in (towards(mark, start, touching, turn) for turn in _TURNS for mark in marks):
            cost = footing.cost((start, end), enemies)
            if cost == math.inf or not footing.has_room(end, bases):
                reasons.append("There is no clear straight line into contact.")
            elif table.crosses_hard_cover(start, end):
                reasons.append("A charge cannot pass through hard cover.")
            elif (ap := charge_ap(rules, cost)) <= position.turn.ap + SLACK:
                return index, end, ap
            else:
                cheapest = min(cheapest, ap)
    if cheapest < math.inf:
        afford(position, cheapest)
    raise Illegal(reasons[0])


def _with_followers(
    position: Position, unit: Unit, target: Unit, first: int, end: Point, ap: float
) -> tuple[Path, ...]:
    """Each of the others runs straight to the free place nearest the target that the same AP reach."""
    ends = list(unit.places)
    ends[first] = end
    if len(ends) == 1:
        return ((unit.places[0], end),)
    footing, enemies = position.footing(unit), position.enemy_bases(unit)
    budget, touching = ap / position.rules.charge.pace, unit.radius + target.radius
    # They keep off other enemies, since the charge was not declared on those.
    bystanders = [enemy.bases for enemy in position.enemies(unit) if enemy.id != target.id]
    clear = kept_clear(np.concatenate([NOBODY, *bystanders]), position.rules.bases.contact)
    bases = np.concatenate((as_bases(ends, unit.radius), position.other_bases(unit), clear))
    ranks = rings_around(target.places, (touching, touching + 2 * unit.radius + 0.05))
    nearest = nearest_of(unit.bases, target.bases)
    for index in np.argsort(nearest, kind="stable").tolist():
        start = unit.places[index]
        if index != first and position.table.cover_at(start) != Cover.HARD:
            bases[index, 0] = AWAY
            place = run_towards(footing, enemies, bases, (start, end), ranks, target.bases, budget)
            ends[index] = bases[index, :2] = place
    return tuple(zip(unit.places, ends, strict=True))
