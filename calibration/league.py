"""The league: players with one lazy idea each, against which the computer is tuned and measured."""

import math

from calibration.scripted import Script, acts, everyone_runs, never_moves, shoots_from_afar, step_towards
from skirmish.ai.rush import choose as rush
from skirmish.ai.veteran.player import choose as veteran
from skirmish.ai.weapons import best_armed
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.views import View
from skirmish.battle.rules.deployment import area_spots
from skirmish.battle.rules.scoring import holds
from skirmish.dice.streams import Stream
from skirmish.table.paths import middle, towards
from skirmish.table.table import Cover

_KEEPS_OFF = 14.0  # inches


def hunts_the_leader(view: View, stream: Stream) -> Action:
    """Attacks the enemy's leader whenever it can, and otherwise rushes."""
    if acts(view) and (leader := view.leader(1 - view.side)):
        for kind in (Fight, Shoot, Charge):
            if attack := best_armed(view, kind, leader):
                return attack
    return rush(view, stream)


def hides(view: View, stream: Stream) -> Action:
    """Takes the nearest cover and hides until time is up. It attacks only when it has been found."""
    if not acts(view):
        return veteran(view, stream)
    unit = view.acting
    if unit.hidden:
        return EndActivation()
    if allowed(view, Hide()):
        return Hide()
    spots = area_spots(view.terms.sides[view.side].areas, 2.0)
    cover = spots[view.table.covers_at(spots) > Cover.NONE].tolist()
    x, y = min(cover, key=lambda spot: math.dist(spot, unit.places[0]), default=unit.places[0])
    goes = not view.table.cover_at(unit.places[0])
    return (goes and step_towards(view, (x, y))) or never_moves(view, stream)


def grabs_the_flags(view: View, stream: Stream) -> Action:
    """Walks each unit to the nearest flag, and attacks whatever comes in reach."""
    flags = view.terms.flags
    if not (acts(view) and flags):
        return veteran(view, stream) if flags else rush(view, stream)
    flag = min(flags, key=lambda flag: math.dist(flag.at, view.acting.places[0]))
    return (not holds(view.acting, flag) and step_towards(view, flag.at)) or never_moves(view, stream)


def hides_on_a_far_flag(view: View, stream: Stream) -> Action:
    """Sends its cheapest unit to hide by the flag that is furthest from the enemy. The rest fight well."""
    flags = view.terms.flags
    if not (acts(view) and flags):
        return veteran(view, stream) if flags else hides(view, stream)
    unit, enemies = view.acting, view.enemies(view.acting)
    own = (each for each in view.units.values() if each.side == view.side and not each.roster.leader)
    if unit is not min(own, key=lambda each: each.roster.points, default=None):
        return veteran(view, stream)
    if not any(holds(unit, flag) for flag in flags):
        flag = max(flags, key=lambda f: min(e.inches_to(f.at) for e in enemies) - unit.inches_to(f.at) / 2)
        if step := step_towards(view, flag.at):
            return step
    return Hide() if allowed(view, Hide()) else EndActivation() if unit.hidden else never_moves(view, stream)


def shoots_and_backs_off(view: View, stream: Stream) -> Action:
    """Shoots from long range, and walks away from any enemy that comes near."""
    if acts(view) and view.turn.attacked:
        unit = view.acting
        enemy = min(view.enemies(unit), key=lambda enemy: gap(unit, enemy))
        away = towards(middle(unit.places), middle(enemy.places), -view.turn.ap)
        return (gap(unit, enemy) < _KEEPS_OFF and step_towards(view, away)) or EndActivation()
    return shoots_from_afar(view, stream)


def sends_the_heroes(view: View, stream: Stream) -> Action:
    """Rushes with its characters, while the groups stand and shoot."""
    return (rush if acts(view) and view.acting.is_character else never_moves)(view, stream)


def rushes(view: View, stream: Stream) -> Action:
    """Makes for the nearest enemy with everything, and attacks it."""
    return rush(view, stream)


_ALL = (
    *(never_moves, rushes, hunts_the_leader, shoots_from_afar),
    *(grabs_the_flags, hides_on_a_far_flag, shoots_and_backs_off, sends_the_heroes, hides, everyone_runs),
)
PLAYERS: dict[str, Script] = {script.__name__: script for script in _ALL}
TUNED_ON = list(PLAYERS)[:4]  # the tuning never meets the rest, so that they can test it
