"""When a battle is over, and who has won."""

from skirmish.battle.engine.events import Ended, Ending
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import State
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.fates import RollFates
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.battle.rules.pursuit import Pursuit
from skirmish.battle.rules.scoring import units_of
from skirmish.table.table import SLACK


def still_fighting(position: Position, side: int) -> bool:
    for unit in position.on_table(side):  # noqa: SIM110 - this is asked twice for each action
        if not (unit.captive or unit.roster.decoy):
            return True
    return False


def gone_sides(position: Position) -> list[int]:
    return [side for side in (0, 1) if not still_fighting(position, side)]


def end_if_decided(state: State, gone: list[int]) -> bool:
    """`gone` are the `gone_sides`."""
    for side in (0, 1):
        if (goal := goal_of(state, side)).is_met(goal.marches and side in gone):
            return end(state, side, "goal", field_won=False)
        if goal.is_lost():
            return end(state, 1 - side, "goal-lost", field_won=False)
    if not gone:
        return False
    withdrew = any(unit.status in ("safe", "through") for unit in units_of(state, gone[0]))
    return end(state, 1 - gone[0] if len(gone) == 1 else None, "withdrawal" if withdrew else "nobody-left")


def end_with_round(state: State) -> bool:
    for side in (0, 1):
        if goal_of(state, side).is_met(round_over=True):
            return end(state, side, "goal", field_won=False)
    beaten = [side for side in (0, 1) if (nerve := nerve_of(state, side)) and nerve.is_gone]
    if beaten and state.round >= state.rules.ending.from_round:
        return end(state, 1 - beaten[0] if len(beaten) == 1 else None, "losses")
    if state.round < state.terms.rounds:
        return False
    if state.terms.stalemate is not None:
        return end(state, state.terms.stalemate, "held-out")
    lead = goal_of(state, 0).score() - goal_of(state, 1).score()
    winner = None if abs(lead) <= SLACK else 0 if lead > 0 else 1
    # Nobody wins the field from an enemy who is still coming, or on points when it had to get through.
    coming = any(unit.status == "reserve" and unit.side != winner for unit in state.units.values())
    stopped = winner is not None and goal_of(state, winner).marches
    return end(state, None if coming or stopped else winner, "round-limit")


def takes_prisoners(position: Position) -> bool:
    """Whether prisoners are taken: they are not if either side is all animals."""
    return not any(all(unit.has("animal") for unit in units_of(position, side)) for side in (0, 1))


def end(state: State, winner: int | None, ending: Ending, field_won: bool = True) -> bool:
    state.activation, state.agenda = None, ()
    state.emit(Ended(winner, ending))
    loser = 1 - winner if winner is not None and field_won and takes_prisoners(state) else None
    pursuit = []
    if loser is not None and ending in ("losses", "withdrawal"):
        pursuit = [Pursuit(loser, got_through=False)]
    elif (
        ending == "goal"
        and winner is not None
        and goal_of(state, winner).runs_for_it
        and takes_prisoners(state)
    ):
        pursuit = [Pursuit(loser := winner, got_through=True)]
    state.then(*pursuit, RollFates(winner, ending, loser))
    return True
