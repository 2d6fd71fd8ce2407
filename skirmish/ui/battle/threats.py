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
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.judge import allowed
from skirmish.battle.rules.charging import charge_ap
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.table.paths import polar
from skirmish.table.table import UNSEEN, Cover
from skirmish.ui.battle.shapes import contour
from skirmish.ui.battle.ways import Start, readied

_STEP = 0.5  # inches between the places at which sight is tried
_RUNS, _HALVINGS = 72, 7  # the bearings on which a charge is tried, and how finely


class Threats(NamedTuple):
    """To the acting unit, from enemies as they stand. One that moved first might get a shot too."""

    shooters: tuple[Unit, ...] = ()
    chargers: tuple[Unit, ...] = ()  # and those who could walk up and strike
    markers: int = 0  # that see it


def threats_to(view: View) -> Threats:
    unit, shooters, chargers = view.acting, list[Unit](), list[Unit]()
    for enemy in (enemy for enemy in view.enemies(unit) if is_a_threat(enemy)):
        starts = [start.view for start in readied(view.activating(enemy.id))]
        shots = [Shoot(unit.id, weapon.name) for weapon in enemy.profile.ranged_weapons]
        if any(allowed(start, shot) for start in starts for shot in shots):
            shooters.append(enemy)
        if any(_could_strike(start, unit) for start in starts):
            chargers.append(enemy)
    markers = sum(enemy.blind and view.sees(enemy, unit) for enemy in view.enemies(unit))
    return Threats(tuple(shooters), tuple(chargers), markers)


def is_a_threat(enemy: Unit) -> bool:
    return enemy.is_armed and not (enemy.blind or enemy.broken or enemy.captive)


def _could_strike(view: View, unit: Unit) -> bool:
    blow = Fight(unit.id)
    return bool(allowed(view, blow) or allowed(view, Charge(unit.id)) or blow.approach(view))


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
    ready = (Start(theirs := view.activating(enemy)).then(StandUp()) or Start(theirs)).view
    unit, table, ap = ready.acting, view.table, ready.turn.ap
    if unit.afloat or ready.in_contact(unit) or not Charge.is_open(ready):
        return shapely.Polygon()
    footing = ready.footing(unit)
    furthest = ap / view.rules.charge.pace / footing.cheapest
    runs = []
    for start in (place for place in unit.places if table.cover_at(place) != Cover.HARD):
        ends = []
        for turn in (math.tau * k / _RUNS for k in range(_RUNS)):
            inches = 0.0
            for more in (furthest / 2**k for k in range(_HALVINGS)):
                end = polar(inches + more, turn, start)
                paid = charge_ap(view.rules, footing.cost((start, end))) <= ap + 1e-6
                inches += more * (paid and not table.crosses_hard_cover(start, end))
                if inches >= furthest:
                    break
            ends.append(polar(inches + unit.radius, turn, start))
        runs.append(shapely.Polygon(ends))
    return shapely.union_all(runs)
