"""The roll to spot a hidden unit."""

from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.state import Test
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.traits import ready_pool
from skirmish.dice.pools import Pool
from skirmish.wording import format_number


def spotting_test(position: Position, unit: Unit, target: Unit, tries: int = 0) -> Test:
    """`tries` counts the unit's earlier tries at this target in this activation."""
    rules = position.rules.spotting
    pool = Pool.of("Mind", unit.profile.m).plus("earlier tries", tries * rules.per_retry)
    against = Pool.of("Agility", target.profile.ag)
    if within(unit, target, rules.close):
        against = against.plus(f'within {format_number(rules.close)}"', -rules.close_penalty)
    pool = ready_pool(pool, "spot", position, unit, target)
    return Test("spot", unit, pool, 0, target, ready_pool(against, "hide", position, target, unit))
