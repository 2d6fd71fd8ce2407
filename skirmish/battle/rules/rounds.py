"""The course of a battle: what is asked next when nothing else is waiting."""

from skirmish.battle.actions import Decision
from skirmish.battle.events import RoundBegan
from skirmish.battle.rules import deployment, ending, goals, hiding, initiative
from skirmish.battle.state import State


def carry_on(state: State) -> None:
    if state.deploying:
        side = state.deploying[0]
        state.decision = Decision("deploy", side, tuple(u.id for u in deployment.to_deploy(state, side)))
    elif ending.end_if_decided(state):
        return
    elif state.round == 0:
        hiding.reveal_the_exposed(state)
        _begin_round(state)
    elif state.activation:
        unit = state.acting
        if unit.fighting and not unit.broken:
            state.decision = Decision("act", unit.side, (unit.id,))
        else:
            state.end_activation()
    elif decision := _next_to_activate(state):
        state.decision = decision
    else:
        goals.score_objectives(state)
        if not ending.end_with_round(state):
            _begin_round(state)


def _begin_round(state: State) -> None:
    state.round += 1
    for unit in [*state.on_table(0), *state.on_table(1)]:
        if unit.done or unit.guarded:
            state.change(unit.id, done=False, guarded=0)
    state.emit(RoundBegan(state.round))
    initiative.roll_initiative(state)


def _next_to_activate(state: State) -> Decision | None:
    if state.rules.round.initiative == "order":
        waiting = (state.units[name] for name in state.order)
        unit = next((unit for unit in waiting if unit.fighting and not unit.done), None)
        return Decision("activate", unit.side, (unit.id,)) if unit else None
    for side in (state.next_side, 1 - state.next_side):
        if ready := tuple(unit.id for unit in state.on_table(side) if not unit.done):
            return Decision("activate", side, ready)
    return None
