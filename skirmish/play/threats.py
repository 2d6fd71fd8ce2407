"""What the enemy could do, worked out from the seat's view alone."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.charging import can_run
from skirmish.battle.rules.courage import is_timid
from skirmish.play.attack_options import on_its_feet, readied
from skirmish.play.contours import contour
from skirmish.play.enemy_reach import EnemyReach
from skirmish.table.kernels import Floats
from skirmish.table.paths import polar, towards
from skirmish.table.table import UNSEEN

_STEP = 0.5  # inches between the places at which sight is tried
_RUNS, _HALVINGS = 72, 7  # the bearings on which a charge is tried, and how finely


class Threats(NamedTuple):
    """The enemies that could attack the acting unit when they next act. Any that is not listed cannot."""

    shooters: tuple[Unit, ...] = ()  # from where they stand
    chargers: tuple[Unit, ...] = ()
    fighters: tuple[Unit, ...] = ()  # in contact, or able to walk up and strike
    might_shoot: tuple[Unit, ...] = ()  # after a move, a rally or the like
    might_strike: tuple[Unit, ...] = ()
    might_shake: tuple[Unit, ...] = ()  # with a Soliloquy, and in no other way
    might_burn: tuple[Unit, ...] = ()  # the building that it is in
    markers: int = 0  # enemy markers that see the unit
    blinds_about: bool = False  # the enemy has markers on the table, in sight or not
    unmasked: bool = False  # a blind that is seen on the way, whose figures have no places yet


def threats_to(view: View) -> Threats:
    unit, found = view.acting, defaultdict[str, Any](tuple)
    if unit.blind and not unit.hidden:
        return Threats(unmasked=True)
    for enemy in view.enemies(unit):
        for threat in () if enemy.blind or enemy.captive else _threats_from(view, enemy):
            found[threat] += (enemy,)
    blinds = [enemy for enemy in view.enemies(unit) if enemy.blind]
    markers = sum(view.sees(blind, unit) for blind in blinds)
    return Threats(**found, markers=markers, blinds_about=bool(blinds))


def is_a_threat(enemy: Unit) -> bool:
    return enemy.is_armed and not (enemy.blind or enemy.broken or enemy.captive)


def _threats_from(view: View, enemy: Unit) -> list[str]:
    """The fields of `Threats` that list this enemy."""
    unit, reach, threats = view.acting, EnemyReach(view, enemy), []
    starts = [] if enemy.broken else [start.view for start in readied(view.activating(enemy.id))]
    if reach.might_shoot():
        shots = [Shoot(unit.id, weapon.name) for weapon in enemy.profile.ranged_weapons]
        certain = any(allowed(start, shot) for start in starts for shot in shots)
        threats.append("shooters" if certain else "might_shoot")
    if reach.might_strike():
        threats.append(next(filter(None, (_blow(start, unit) for start in starts)), "might_strike"))
    return (threats or ["might_shake"] * reach.might_shake()) + ["might_burn"] * reach.might_burn()


def _blow(view: View, unit: Unit) -> str:
    """The enemy's close attack, if any. As in `charge_reach`, one figure's run is enough for a charge."""
    enemy, blow = view.acting, Fight(unit.id)
    if allowed(view, blow):
        return "fighters"
    if unit.hidden or enemy.prone:
        return ""
    if _may_charge(view):
        for start in enemy.places:
            mark = min(unit.places, key=lambda place: math.dist(place, start))
            end = towards(mark, start, enemy.radius + unit.radius)
            if math.dist(start, end) >= view.rules.charge.shortest and can_run(view, start, end):
                return "chargers"
    return "chargers" if allowed(view, Charge(unit.id)) else "fighters" if blow.approach(view) else ""


def _may_charge(view: View) -> bool:
    unit = view.acting
    return Charge.is_open(view) and not (unit.afloat or view.in_contact(unit) or is_timid(view, unit))


@lru_cache(maxsize=8)
def dead_ground(view: View, enemy: str) -> BaseGeometry:
    """The area where none of the enemy's figures could see a base of the usual width."""
    layout = view.terms.layout
    return unseen_by(view, view.units[enemy].bases, shapely.box(0, 0, layout.width, layout.depth))


def unseen_by(view: View, watchers: Floats, area: BaseGeometry) -> BaseGeometry:
    """The part of an area's bounding box that none of the watchers sees."""
    west, south, east, north = area.bounds
    xs, ys = np.meshgrid(np.arange(west, east + _STEP, _STEP), np.arange(south, north + _STEP, _STEP))
    places = np.column_stack((xs.ravel(), ys.ravel(), np.full(xs.size, view.rules.bases.width / 2)))
    unseen = np.ones(len(places), bool)
    for base in watchers:
        unseen[unseen] = view.table.sight_lines(base[None], places[unseen])[0] == UNSEEN
    rough = contour(np.where(unseen, 0.0, 2.0).reshape(xs.shape), _STEP, 1.0)
    return translate(rough.simplify(_STEP / 2), west, south) & shapely.box(*area.bounds)


@lru_cache(maxsize=8)
def charge_reach(view: View, enemy: str) -> BaseGeometry:
    """The area that the enemy's figures could reach by a charge, ignoring the group's chain."""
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
