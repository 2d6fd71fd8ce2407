"""What the enemy could do, worked out from the seat's view alone."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.judge import allowed
from skirmish.battle.position import gap
from skirmish.battle.rules.charging import can_run
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.table.paths import polar, towards
from skirmish.table.table import UNSEEN
from skirmish.ui.battle.reach import ap_before_a_shot
from skirmish.ui.battle.shapes import contour
from skirmish.ui.battle.ways import on_its_feet, readied

_STEP = 0.5  # inches between the places at which sight is tried
_RUNS, _HALVINGS = 72, 7  # the bearings on which a charge is tried, and how finely


class Threats(NamedTuple):
    """To the acting unit, when each enemy next acts."""

    shooters: tuple[Unit, ...] = ()  # from where they stand
    chargers: tuple[Unit, ...] = ()  # and those who could walk up and strike
    stalkers: tuple[Unit, ...] = ()  # whom a move might bring within range, or within sight
    markers: int = 0  # that see it
    unmasked: bool = False  # a blind that is seen on the way, whose figures have no places yet


def threats_to(view: View) -> Threats:
    unit, shooters, chargers, stalkers = view.acting, list[Unit](), list[Unit](), list[Unit]()
    if unit.blind and not unit.hidden:
        return Threats(unmasked=True)
    engaged = view.in_contact(unit)
    for enemy in (enemy for enemy in view.enemies(unit) if is_a_threat(enemy) and enemy not in engaged):
        starts = [start.view for start in readied(view.activating(enemy.id))]
        shots = [Shoot(unit.id, weapon.name) for weapon in enemy.profile.ranged_weapons]
        if any(allowed(start, shot) for start in starts for shot in shots):
            shooters.append(enemy)
        elif not (engaged or unit.hidden) and _might_get_a_shot(starts[-1], unit):
            stalkers.append(enemy)
        if any(_could_strike(start, unit) for start in starts):
            chargers.append(enemy)
    markers = sum(enemy.blind and view.sees(enemy, unit) for enemy in view.enemies(unit))
    return Threats(tuple(shooters), tuple(chargers), tuple(stalkers), markers)


def is_a_threat(enemy: Unit) -> bool:
    return enemy.is_armed and not (enemy.blind or enemy.broken or enemy.captive)


def _might_get_a_shot(view: View, unit: Unit) -> bool:
    enemy, walk = view.acting, ap_before_a_shot(view) / view.footing(view.acting).cheapest
    return walk > 0 and not view.in_contact(enemy) and gap(enemy, unit) <= enemy.profile.longest_range + walk


def _could_strike(view: View, unit: Unit) -> bool:
    """As on the red ground, one figure's run counts: a loss or two may leave its group able to keep up."""
    enemy, blow = view.acting, Fight(unit.id)
    if unit.hidden or enemy.prone:
        return False
    if _may_charge(view):
        for start in enemy.places:
            mark = min(unit.places, key=lambda place: math.dist(place, start))
            if can_run(view, start, towards(mark, start, enemy.radius + unit.radius)):
                return True
    return bool(allowed(view, Charge(unit.id)) or blow.approach(view))


def _may_charge(view: View) -> bool:
    return Charge.is_open(view) and not (view.acting.afloat or view.in_contact(view.acting))


@lru_cache(maxsize=8)
def dead_ground(view: View, enemy: str) -> BaseGeometry:
    """Where none of its figures could see a base of the usual width."""
    layout = view.terms.layout
    xs, ys = np.meshgrid(*(np.arange(0, side + _STEP, _STEP) for side in (layout.width, layout.depth)))
    places = np.column_stack((xs.ravel(), ys.ravel(), np.full(xs.size, view.rules.bases.width / 2)))
    unseen = np.ones(len(places), bool)
    for base in view.units[enemy].bases:
        unseen[unseen] = view.table.sight_lines(base[None], places[unseen])[0] == UNSEEN
    rough = contour(np.where(unseen, 0.0, 2.0).reshape(xs.shape), _STEP, 1.0)
    return rough.simplify(_STEP / 2) & shapely.box(0, 0, layout.width, layout.depth)


@lru_cache(maxsize=8)
def charge_reach(view: View, enemy: str) -> BaseGeometry:
    """What its figures could touch at the end of a straight run. A group may fail to keep together."""
    ready = on_its_feet(view.activating(enemy)).view
    unit, runs = ready.acting, []
    furthest = ready.turn.ap / view.rules.charge.pace / ready.footing(unit).cheapest
    for start in unit.places if _may_charge(ready) else ():
        ends = []
        for turn in (math.tau * k / _RUNS for k in range(_RUNS)):
            inches = 0.0
            for more in (furthest / 2**k for k in range(_HALVINGS)):
                inches += more * can_run(ready, start, polar(inches + more, turn, start))
                if inches >= furthest:
                    break
            ends.append(polar(inches + unit.radius, turn, start))
        runs.append(shapely.Polygon(ends))
    return shapely.union_all(runs)
