"""The course of a battle: what is asked next when nothing else is waiting."""

from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.events import Scored
from skirmish.battle.engine.position import added_for
from skirmish.battle.engine.state import State
from skirmish.battle.goals import goal_of
from skirmish.battle.rules import deployment, ending, fires, grudges, hiding, reserves, spoils, surprise
from skirmish.battle.rules.initiative import BeginRound
from skirmish.battle.rules.scoring import holder


def carry_on(state: State) -> None:
    if state.deploying:
        side = state.deploying[0]
        state.decision = Decision("deploy", side, tuple(u.id for u in deployment.to_deploy(state, side)))
        return
    spoils.drop_and_free(state)
    gone = ending.gone_sides(state)
    for side in gone:  # its reserves arrive at once
        reserves.bring_on(state, side, at_once=True)
    if ending.end_if_decided(state, gone and ending.gone_sides(state)):
        return
    if state.round == 0:
        _open(state)
    elif state.activation:
        grudges.note_wounds(state)
        unit = state.acting
        if unit.fighting and not (unit.broken or unit.captive):
            state.decision = Decision("act", unit.side, (unit.id,))
        else:
            state.end_activation()
    elif decision := _next_to_activate(state):
        state.decision = decision
    elif caught := fires.next_to_burn(state):
        fires.burn(state, caught)
    else:
        _score_objectives(state)
        if not ending.end_with_round(state):
            for side in (0, 1):
                reserves.bring_on(state, side)
            state.then(BeginRound())


def _open(state: State) -> None:
    hiding.reveal_the_exposed(state)
    if not (state.on_table(0) and state.on_table(1)):
        return  # a side's blinds found no room, so there is none to surprise
    opening = state.terms.surprise
    if opening and opening.known:
        surprise.take_by_surprise(state, opening.known)
    else:
        state.then(surprise.RollSurprise() if opening else BeginRound())


def _next_to_activate(state: State) -> Decision | None:
    if state.rules.round.initiative == "order":
        waiting = (state.units[name] for name in state.order)
        unit = next((unit for unit in waiting if unit.fighting and not (unit.done or unit.captive)), None)
        return Decision("activate", unit.side, (unit.id,)) if unit else None
    for side in (state.next_side, 1 - state.next_side):
        if ready := tuple(unit.id for unit in state.on_table(side) if not (unit.done or unit.captive)):
            return Decision("activate", side, ready)
    return None


def _score_objectives(state: State) -> None:
    for objective in state.terms.objectives:
        side = holder(state, objective)
        if side is not None and not objective.stores and goal_of(state, side).scores_flags:
            state.earned = added_for(side, objective.points, state.earned)
            state.emit(Scored(side, objective.name, objective.points))
