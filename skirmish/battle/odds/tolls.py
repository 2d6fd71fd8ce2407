"""The exact toll of an attack on each of its two units: wounds, the chance of breaking, and the gauge.

Each number of wounds is dealt to a copy of the position by the engine's own steps, and each check that
follows is both passed and failed. Left out are Luck, a bodyguard's stepping in, held shots on the way, and
what befalls other units, under a blast or when a leader falls.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from skirmish.battle.engine.events import Rolled, Throw
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.odds.forecast import after_diving, chance, wound_odds
from skirmish.battle.rules.attacks import most_wounds, springs_up, wounds_to_ground
from skirmish.battle.rules.contact import meet
from skirmish.battle.rules.courage import CheckCourage
from skirmish.battle.rules.giving_way import Nerve, nerve_of
from skirmish.battle.rules.melee import blow_in_return
from skirmish.battle.rules.wounds import StayUp, wound
from skirmish.dice.streams import Stream

Branch = tuple[float, State]  # a way that things may turn out, and its chance


def has_broken(before: Unit, after: Unit) -> bool:
    """Whether a unit has broken, or worse: fled, fallen or been taken."""
    return after.is_out or (after.broken and not before.broken)


def wounds_taken(before: Unit, after: Unit) -> int:
    """A character that had no Vit left takes one wound in going down."""
    return (before.is_character and before.vit - after.vit) or before.size - after.size


def is_full(nerve: Nerve | None) -> bool:
    """Whether the side gives way unless its broken units rally."""
    return nerve is not None and nerve._replace(lost=nerve.lost + nerve.wavering).is_gone


@dataclass(frozen=True, eq=False)
class Toll:
    position: Position  # before the attack
    unit: Unit
    branches: list[Branch]  # any chance that is left over leaves the unit as it was
    pinned: float = 0.0  # the chance that it would have sprung up from its dive, but stays down

    @cached_property
    def outcomes(self) -> list[tuple[float, Unit]]:
        return [(odds, state.units[self.unit.id]) for odds, state in self.branches]

    @cached_property
    def wounds(self) -> float:
        return math.fsum(odds * wounds_taken(self.unit, after) for odds, after in self.outcomes)

    @cached_property
    def breaks(self) -> float:
        return math.fsum(odds for odds, _ in self._broken)

    @cached_property
    def gauge(self) -> Nerve | None:
        """The side's losses and limit if this unit breaks in the likeliest way. None if unchanged."""
        if not self._broken:
            return None
        side, (_, state) = self.unit.side, max(self._broken, key=lambda branch: branch[0])
        now, then = nerve_of(self.position, side), nerve_of(state, side)
        return None if now == then else then

    @cached_property
    def fills(self) -> float:
        """The chance that the attack fills its side's gauge, counting those who may yet rally."""
        if is_full(nerve_of(self.position, side := self.unit.side)):
            return 0.0
        return math.fsum(odds for odds, state in self.branches if is_full(nerve_of(state, side)))

    @cached_property
    def fills_outright(self) -> float:
        """The part of `fills` that does not rest on broken units who have yet to try a rally."""
        nerves = ((odds, nerve_of(state, self.unit.side)) for odds, state in self.branches if self.fills)
        return math.fsum(odds for odds, nerve in nerves if nerve and nerve.is_gone)

    @cached_property
    def _broken(self) -> list[Branch]:
        return [each for each in self.branches if has_broken(self.unit, each[1].units[self.unit.id])]


def tolls_of(position: Position, plan: Plan, dives: bool = False, moved: bool = False) -> tuple[Toll, ...]:
    """The tolls of any action, which may be none. `moved` says that the unit has walked up to do it."""
    if plan.strike and plan.then:
        meets = plan.strike.mode != "shot" and bool(moved or plan.paths)
        return strike_tolls(plan.then, plan.strike, dives, plan.strike.attacker if meets else "")
    if plan.test and plan.test.purpose == "soliloquy" and (target := plan.test.opponent):
        state = _scratch(position)
        state.then(*[CheckCourage(target.id)] * (not target.broken))
        return (Toll(position, target, list(_checked(chance(position, plan.test), state, (target.id,)))),)
    return ()


@lru_cache(maxsize=32)
def strike_tolls(
    position: Position, strike: Strike, dives: bool = False, mover: str = ""
) -> tuple[Toll, Toll]:
    """The tolls on the target and on the attacker. `mover` is whichever has just come into contact."""
    start, both = _scratch(position), (strike.target, strike.attacker)
    if after_diving(facts_of_strike(position, strike), dives).dived:
        start.change(strike.target, prone=not springs_up(position, strike))
        strike = replace(strike, dived=True)
    if mover:
        meet(start, start.units[mover])
    theirs, ours, pinned = list[Branch](), list[Branch](), 0.0
    # A blow in return is dealt once for each set of figures that it could fell, and not for every branch.
    answers: dict[tuple[int, frozenset[int]], tuple[float, State, Strike]] = {}
    for met, before in _checked(1.0, start, both):
        if before.units[strike.attacker].is_out or before.units[strike.attacker].broken:
            ours.append((met, before))
            continue
        if not before.units[strike.target].fighting:
            theirs.append((met, before))
            continue
        for wounds, odds in _wounds(before, strike):
            for branch in _dealt(met * odds, before, strike, wounds):
                theirs.append(branch)
                likely, after = branch
                pinned += likely * (_pins(before, strike, wounds) and after.units[strike.target].fighting)
                answer = blow_in_return(after, strike, wounds) if strike.mode != "shot" else None
                for taken, share in _wounds(after, answer) if answer else ():
                    assert answer
                    key = (taken, frozenset(answer.exposed[:taken]))
                    so_far, state, blow = answers.get(key, (0.0, after, answer))
                    answers[key] = (so_far + likely * share, state, blow)
    for (taken, _), (odds, state, blow) in answers.items():
        ours += _dealt(odds, state, blow, taken) if taken else ()
    target, attacker = (position.units[name] for name in both)
    return Toll(position, target, theirs, pinned), Toll(position, attacker, ours)


def _scratch(position: Position) -> State:
    """A state that holds only what the position shows, so that no secret can enter the odds."""
    state = State(position.terms, position.units.values(), Stream(0))
    state.round, state.earned = position.round, position.earned
    return state


def _wounds(position: Position, strike: Strike) -> list[tuple[int, float]]:
    chances = wound_odds(facts_of_strike(position, strike), most_wounds(position, strike)).tolist()
    return [(wounds, odds) for wounds, odds in enumerate(chances) if odds > 0]


def _pins(position: Position, strike: Strike, wounds: int) -> bool:
    return strike.dived and wounds >= wounds_to_ground(position, strike)


def _dealt(odds: float, before: State, strike: Strike, wounds: int) -> Iterator[Branch]:
    state = before.copy()
    if wounds:
        wound(state, strike.target, strike.exposed, wounds)
    if _pins(before, strike, wounds):
        state.change(strike.target, prone=True)
    return _checked(odds, state, (strike.target,))


def _checked(odds: float, state: State, units: tuple[str, ...]) -> Iterator[Branch]:
    """Every way in which these units' waiting checks could turn out."""
    while state.agenda:
        step, state.agenda = state.agenda[0], state.agenda[1:]
        if isinstance(step, CheckCourage | StayUp) and step.unit in units and (test := step.test(state)):
            passes, failed = chance(state, test), state.copy()
            throw = Throw(test.unit.side, test.unit.id, test.pool, (), 0)
            step.settle(failed, Rolled(test.purpose, throw, None, test.needs, False))
            if passes < 1:
                yield from _checked(odds * (1 - passes), failed, units)
            odds *= passes
    if odds:
        yield odds, state
