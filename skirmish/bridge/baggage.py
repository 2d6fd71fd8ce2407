"""How much of its baggage an expedition loses in a fight."""

import math

from skirmish.battle.engine.state import Result, State
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.ending import takes_prisoners
from skirmish.battle.rules.scoring import units_of
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.muster import EXPEDITION, OPPOSITION


def share_lost(encounter: Encounter, state: State, loads_lost: int | None = None) -> float:
    """What lies on the field stays with whoever keeps that. An enemy who has its prize goes off with it."""
    result, people = state.result, takes_prisoners(state)
    assert result is not None
    by_goal = result.ending == "goal"
    driven_off = result.winner == OPPOSITION and not by_goal
    kept = not (driven_off or (result.winner == EXPEDITION and by_goal and people))
    if encounter.kind == "camp-attack" and not kept:
        return 1.0
    if loads := [load.name for load in state.terms.objectives if load.stores]:
        lost = (_of_a_load(state, result, load, kept) for load in loads)
        share = (math.fsum(lost) if loads_lost is None else loads_lost) / len(loads)
    else:
        share = _with_the_carriers(units_of(state, EXPEDITION), result, kept)
    return max(share, state.rules.encounters.left_behind) if driven_off and people else share


def _of_a_load(state: State, result: Result, load: str, kept: bool) -> float:
    carrier = next((unit for unit in state.units.values() if unit.carrying == load), None)
    if carrier is None:
        return not kept
    if carrier.side == EXPEDITION:
        return len(_gone(carrier, result)) / carrier.size
    return carrier.status in ("safe", "through") or not (kept and result.winner == EXPEDITION)


def _with_the_carriers(party: list[Unit], result: Result, kept: bool) -> float:
    """Where the table has no loads, the bearers share the baggage, or else everyone does."""
    carriers = [unit for unit in party if unit.roster.role in ("bearer", "chief")] or party
    dropped = 0
    for unit in carriers:
        figures = unit.drowning if kept else (*(figure for figure, _ in unit.fallen), *_gone(unit, result))
        dropped += sum(len(unit.roster.people[figure]) for figure in figures)
    return dropped / sum(len(people) for unit in carriers for people in unit.roster.people)


def _gone(unit: Unit, result: Result) -> list[int]:
    return [figure for figure in unit.figures if result.fates[unit.roster.id][figure] in ("fled", "captured")]
