"""Where a blast falls, and who is under it."""

import math
from collections.abc import Iterator
from dataclasses import replace

from skirmish.army.abilities.blast import Blast
from skirmish.army.profiles import Profile, Weapon
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.table.layout import Point
from skirmish.table.table import SLACK


def blast_of(profile: Profile, weapon: Weapon) -> float:
    """The diameter of the weapon's blast in inches, or 0 if it has none."""
    if not profile.abilities:
        return 0.0
    return max((each.across for each in profile.when_firing(weapon) if isinstance(each, Blast)), default=0.0)


def under(unit: Unit, middle: Point, across: float) -> tuple[int, ...]:
    """The figures whose bases the circle touches, the nearest to its middle first."""
    apart = sorted(zip((math.dist(at, middle) for at in unit.places), unit.figures, strict=False))
    return tuple(figure for inches, figure in apart if inches <= across / 2 + unit.radius + SLACK)


def laid(position: Position, strike: Strike, marks: list[Point], across: float) -> Strike:
    """Centres the blast on the mark that covers most of the target and touches no friend."""
    target = position.units[strike.target]
    friends = [*position.enemies(target), *(unit for unit in position.friends(target) if unit.captive)]
    safe = [mark for mark in marks if not any(under(friend, mark, across) for friend in friends)]
    if not safe:
        raise Illegal(f'The {across:g}" blast would touch a friend.')
    middle = max(safe, key=lambda mark: len(under(target, mark, across)))
    return replace(strike, burst=middle, exposed=under(target, middle, across))


def on_bystanders(position: Position, strike: Strike) -> Iterator[Strike]:
    """A copy of the strike for each other enemy under the blast. Hidden units are safe from it."""
    if strike.burst is None or strike.bystander:
        return
    attacker = position.units[strike.attacker]
    across, gun = blast_of(attacker.profile, strike.weapon), attacker.places[0]
    for other in position.enemies(attacker):
        if other.id != strike.target and not other.hidden and (figures := under(other, strike.burst, across)):
            cover = position.table.cover_from(gun, other.places[other.figures.index(figures[0])])
            yield replace(strike, target=other.id, exposed=figures, cover=cover, bystander=True)
