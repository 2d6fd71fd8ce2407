"""Courage checks, and who must make them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from skirmish.army.irregulars import irregular_resolve, safety_in_numbers
from skirmish.battle.engine.events import Purpose, Rolled
from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.state import RollStep, State, Test
from skirmish.battle.engine.units import Roster, Unit
from skirmish.battle.odds.facts import UnitFacts, facts_of, near_leader
from skirmish.battle.rules.spoils import captor_of
from skirmish.battle.rules.traits import from_trait, with_traits
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK


class CourageFacts(NamedTuple):
    unit: UnitFacts
    figures: int
    quarters_lost: int = 0
    leader_near: bool = False
    steadied_by: Roster | None = None


@lru_cache(maxsize=1024)
def courage_pool(facts: CourageFacts) -> Pool:
    unit, rules = facts.unit, facts.unit.rules.courage
    pool = Pool.of("Resolve", unit.profile.rs)
    if unit.profile.kind == "irregular":
        pool = pool.plus("irregular", -rules.irregular_penalty)
        pool = pool.at_least(irregular_resolve(unit.profile.rs, unit.rules))
        pool = pool.plus("safety in numbers", safety_in_numbers(facts.figures, unit.rules))
    pool = pool.plus("losses", -rules.per_quarter * facts.quarters_lost)
    if facts.leader_near:
        pool = pool.plus("leader near", rules.leader_dice)
    if elder := facts.steadied_by:
        label = from_trait(f"{elder.name} near", "steadying", elder.id)
        pool = pool.plus(label, unit.rules.traits.steadying_dice)
    return with_traits(pool, "courage", unit).ready(unit.rules.dice)


def is_timid(position: Position, unit: Unit) -> bool:
    return unit.is_follower and position.rules.followers.nerve == "timid"


def courage_test(position: Position, unit: Unit, purpose: Purpose = "courage") -> Test:
    friends, inches = () if unit.is_armed else position.friends(unit), position.rules.traits.steadying_within
    elders = (f for f in friends if f.has("steadying") and not (f.broken or f.blind))
    elder = next((friend.roster for friend in elders if within(friend, unit, inches)), None)
    quarters = quarters_lost(unit.roster.figures, unit.size)
    facts = CourageFacts(facts_of(position, unit), unit.size, quarters, near_leader(position, unit), elder)
    return Test(purpose, unit, courage_pool(facts), courage_goals(position.rules, unit.is_follower))


def quarters_lost(figures: int, left: int) -> int:
    return 4 * (figures - left) // figures


def courage_goals(rules: Rules, follower: bool) -> int:
    return rules.courage.goals + (rules.followers.more_goals if follower else 0)


def shaken_by_losses(position: Position, group: Unit, felled: int) -> bool:
    rules = position.rules.courage
    weak = group.size <= group.roster.figures * rules.weak_share + SLACK
    return weak or felled >= rules.heavy_losses or is_timid(position, group)


def stands_by_its_leader(position: Position, unit: Unit) -> bool:
    return unit.has("loyal") and any(
        other.roster.leader and other.side == unit.side and other.id != unit.id and other.is_up
        for other in position.units.values()
    )


def shaken_by_wounds(position: Position, unit: Unit) -> bool:
    share = position.rules.traits.animal_share if unit.has("animal") else position.rules.courage.hurt_share
    return 0 < unit.vit <= unit.profile.vit * share + SLACK and not unit.has("vengeful")


def shaken_by_fall_of(position: Position, leader: Unit) -> list[Unit]:
    """The groups that check their courage when a leader goes down. `leader` is the unit before it fell."""
    inches = position.rules.courage.leader_down_within
    groups = (u for u in position.friends(leader) if not (u.is_character or u.blind or u.captive))
    return [group for group in groups if within(group, leader, inches)]


@dataclass(frozen=True)
class CheckCourage(RollStep):
    """A check that the enemy forces."""

    unit: str
    tag: Literal["courage"] = "courage"

    def test(self, position: Position) -> Test | None:
        unit = position.units[self.unit]
        return (
            courage_test(position, unit)
            if unit.fighting and not stands_by_its_leader(position, unit)
            else None
        )

    def settle(self, state: State, rolled: Rolled) -> None:
        if rolled.passed:
            return
        if captor := captor_of(state, state.units[self.unit]):
            state.change(captor.id, carrying=self.unit)
            state.change(self.unit, "captured", status="captured")
        elif state.units[self.unit].broken:
            state.change(self.unit, "fled", status="fled")
        else:
            state.change(self.unit, "broke", broken=True, holding="")
