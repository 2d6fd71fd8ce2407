"""One class for each goal. Whatever is put in this folder is found, and a scenario may name it."""

import pkgutil
from importlib import import_module

from skirmish.battle.engine.goal import GOALS, GoalRule
from skirmish.battle.engine.position import Position

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def all_goals() -> dict[str, type[GoalRule]]:
    return dict(sorted(GOALS.items(), key=lambda item: item[1].order))


def goal_of(position: Position, side: int) -> GoalRule:
    return GOALS[position.terms.sides[side].goal.kind](position, side)


def goal_words(position: Position, side: int, own: bool = True) -> str:
    """What a side must do, and how far it has got."""
    goal = goal_of(position, side)
    done, needed = goal.progress()
    if own and goal.lacks_figures():
        return "beat the enemy (there is no getting through now)"
    if done:
        return f"{goal.words(own)} ({goal.so_far()})"
    holds_out = position.terms.stalemate == side and not needed
    if not holds_out:
        return goal.words(own)
    return f"{'hold out' if (words := goal.words(own)).startswith('defeat') else words} until time runs out"
