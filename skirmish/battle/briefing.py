"""What each side must do, in the players' words."""

from skirmish.battle.narration import counted
from skirmish.battle.position import Position
from skirmish.battle.rules import goals


def goal_words(position: Position, side: int, own: bool = True) -> str:
    """What a side must do, and how far it has got."""
    terms, (done, needed) = position.terms, goals.progress(position, side)
    goal, flags = (
        terms.sides[side].goal,
        [objective for objective in terms.objectives if not objective.stores],
    )
    # How many figures the enemy needs would tell how many its blinds hide.
    figures, who = (
        counted(needed, "figure") if own else f"{goal.share:.0%} of their figures",
        " and ".join(name for _, name in goal.units),
    )
    freeing = "free and " * any(unit.captive for unit in goals.named_units(position, side))
    words = {
        "break-through": f"get {figures} off the {goal.edge} edge",
        "cross": f"get {figures} into the marked area",
        "prey": f"bring down {counted(goal.figures, 'figure')}",
        "raid": f"carry {counted(goal.loads, 'load')} off the {goal.edge} edge",
        "escort": f"bring {who} off the {goal.edge} edge",
        "rescue": f"{freeing}bring {who} off the {goal.edge} edge",
        "hunt": f"bring down {who}",
        "take-the-leader": f"take {who}",
        "hold": f"hold {flags[0].name if len(flags) == 1 else 'the flags'}",
        "defeat": "defeat the enemy"
        if terms.sides[1 - side].goal.kind in ("defeat", "hold")
        else "stop them"
        if own
        else "stop you",
    }[goal.kind]
    return (
        words
        + f" ({done} so far)" * bool(done)
        + " until time runs out" * (terms.stalemate == side and not needed)
    )
