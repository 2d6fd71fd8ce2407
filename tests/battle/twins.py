"""Two battles that differ only in what West may not know."""

from tests.actions import a
from tests.staging import patch, scenario, unit


def twins(**more):
    cover = [patch("jungle", 30, 0, 48, 48)]
    west = [unit("hero", (22, 20)), unit("askari", (22, 24), (22, 26))]
    lookout = unit("chief", (31, 40), leader=True)
    one = [lookout, unit("warrior", (32, 20), figures=8, blind=True), unit("lion", (33, 26), blind=True)]
    other = [unit("levy", (33, 26), figures=2, blind=True), lookout]
    return (
        scenario(west, one, cover, east_side={"decoys_at": [[32, 12]]}, **more),
        scenario(west, other, cover, east_side={"decoys_at": [[32, 20], [32, 12]]}, **more),
    )


def same_in_both(battle):
    """An action that suits either twin: blinds walk an inch, and the rest stand fast."""
    decision, state = battle.decision, battle.state
    action = {"first": a.ChooseFirst(0), "act": a.EndActivation()}.get(decision.kind)
    if decision.kind == "act" and state.acting.blind and not state.turn.moved_ap:
        ((x, y),) = state.acting.places
        action = a.Move((((x, y), (x, y + 1)),))
    return action or a.Activate(decision.units[0])


def step_together(battles):
    action = same_in_both(battles[0])
    for battle in battles:
        battle.apply(action)
