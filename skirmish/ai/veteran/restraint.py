"""What the veteran will not do, whatever the odds say, since no wargamer would. Animals are let off."""

import numpy as np

from skirmish.ai.veteran.attack_tables import MARGIN
from skirmish.ai.veteran.commander import SPEARS, fighting_groups
from skirmish.ai.veteran.duties import is_badly_hurt
from skirmish.ai.veteran.situation import Situation
from skirmish.ai.weapons import shoots_far
from skirmish.battle.engine.position import bases_of, gap, within
from skirmish.battle.engine.units import Unit
from skirmish.table.kernels import Floats, leaf_kernel
from skirmish.table.layout import Path
from skirmish.table.placing import least_gap, nearest_of
from skirmish.table.table import as_bases

_AT_HAND = 6.0  # inches within which a friend can help
_WITH_HIS_MEN = 5.7  # inches
_NEAR_THE_ENEMY = 13.0  # inches
_IN_FRONT = 2.0  # inches that a character may be ahead of its men, and must be behind them when badly hurt
_NEVER = 4.0  # times the usual price of rashness
_A_VOLLEY = 4  # figures
_A_RUN = 2.1  # inches that a group keeps for its charge, if it cannot strike now


def score_rashness(now: Situation, places: Floats, worth: Floats) -> None:
    """A character keeps by its men near guns. A leader does near any group, and by its guard too."""
    view, unit, price = now.view, now.unit, now.weights.rash * now.worth
    if unit.has("animal") or not _had_groups(now):
        return
    men = [f for f in view.friends(unit) if not (f.is_character or f.roster.decoy or f.captive)]
    groups = [enemy for _, enemy in now.enemies if not (enemy.is_character or enemy.blind)]
    if guns := [e for e in groups if e.size >= _A_VOLLEY and e.profile.ranged_weapons and not e.broken]:
        armed = bases_of([f for f in men if f.is_armed])
        if unfired := [enemy for enemy in guns if enemy.holding or not enemy.done]:
            near = _AT_HAND + MARGIN
            _score_alone(worth, places, armed, bases_of(unfired), unit.radius, near, _NEVER * price)
        if len(armed) and not (shoots_far(unit) or now.hurrying or now.errand):
            lead = -_IN_FRONT if is_badly_hurt(unit) else _IN_FRONT
            _score_in_front(worth, places, armed, bases_of(guns), lead, price)
    if not unit.roster.leader:
        return
    if men and groups and not now.hurrying:
        _score_alone(worth, places, bases_of(men), bases_of(groups), unit.radius, _NEAR_THE_ENEMY, price)
    reach = now.rules.bodyguard.within
    for guard in view.friends(unit):
        if guard.has("bodyguard") and not guard.broken and within(unit, guard, reach):
            leash = (
                unit.radius + guard.radius + reach + (_AT_HAND / 2 if guard.done else guard.full_ap) - MARGIN
            )
            worth -= _NEVER * price * (nearest_of(places, guard.bases) > leash)
            break


@leaf_kernel
def _score_alone(
    worth: Floats, places: Floats, men: Floats, enemies: Floats, radius: float, near: float, price: float
) -> None:
    for k in range(len(places)):
        apart, room = _nearest(places[k], men) - radius, _nearest(places[k], enemies) - radius
        if apart > _WITH_HIS_MEN and room < near:
            worth[k] -= price * (1 + min(apart - _WITH_HIS_MEN, near - room) / 4)


@leaf_kernel
def _score_in_front(
    worth: Floats, places: Floats, men: Floats, guns: Floats, lead: float, price: float
) -> None:
    """A penalty for each inch, beyond `lead`, that a place is nearer the guns than the men at hand are."""
    for k in range(len(places)):
        room, theirs = _nearest(places[k], guns), _NEAR_THE_ENEMY
        if not 0 < room < theirs - lead:  # a charge is judged apart
            continue
        for m in range(len(men)):
            east, north = places[k, 0] - men[m, 0], places[k, 1] - men[m, 1]
            if east * east + north * north < _AT_HAND * _AT_HAND:
                theirs = min(theirs, _nearest(men[m], guns))
        worth[k] -= price * max(0.0, theirs - room - lead) / 4


@leaf_kernel
def _nearest(place: Floats, bases: Floats) -> float:
    least = np.inf
    for k in range(len(bases)):
        east, north = place[0] - bases[k, 0], place[1] - bases[k, 1]
        least = min(least, np.sqrt(east * east + north * north) - bases[k, 2])
    return least


def may_close_with(now: Situation, enemy: Unit) -> bool:
    """Not with weak hands or its spoils, and a character not with a formed group unless help is at hand."""
    view, unit = now.view, now.unit
    if (unit.profile.ranged_weapons and not unit.profile.can_brawl) or (unit.carrying and now.hurrying):
        return False
    formed = enemy.is_armed and enemy.size >= 3 and not enemy.routed
    if not (formed and now.role in ("lead", "guard") and _had_groups(now)):
        return True
    return any(friend.is_armed and within(friend, enemy, _AT_HAND) for friend in view.friends(unit))


def is_a_poor_charge(unit: Unit, striking: int) -> bool:
    return unit.size >= max(5, 4 * striking)


def has_men_to_rally(now: Situation) -> bool:
    """Whether a leader has no steady group left, and so has better things to do than to fight on alone."""
    view = now.view
    if not (now.unit.roster.leader and now.role == "lead") or fighting_groups(view, view.side):
        return False
    coming = any(unit.side == view.side and unit.status == "reserve" for unit in view.units.values())
    return _had_groups(now) and not coming and sum(e.size for e in view.enemies(now.unit)) >= _A_VOLLEY


def _had_groups(now: Situation) -> bool:
    side = now.unit.side
    return bool([u for u in now.view.units.values() if u.side == side and u.is_armed and not u.is_character])


def stops_short_of(now: Situation, paths: tuple[Path, ...]) -> Unit | None:
    """An enemy that a group of spearmen would walk up to and then only stand before, too near to charge."""
    unit, reach = now.unit, now.turn.ap + now.turn.moved_ap + _A_RUN
    if now.role not in SPEARS or now.turn.attacked or unit.profile.ranged_weapons:
        return None
    if not (near := [enemy for inches, enemy in now.enemies if inches <= reach and not enemy.hidden]):
        return None
    ends = as_bases([path[-1] for path in paths], unit.radius)
    outdoors = (enemy for enemy in near if not now.view.table.any_indoors(enemy.bases))
    return next((e for e in outdoors if least_gap(ends, e.bases) < min(_A_RUN, gap(unit, e))), None)
