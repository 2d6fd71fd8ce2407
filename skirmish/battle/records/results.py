"""Why a finished battle ended, and what it cost each side, in plain words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Result, State
from skirmish.battle.engine.terms import Fate
from skirmish.battle.engine.units import Unit
from skirmish.battle.goals import goal_of
from skirmish.battle.records.narration import verdict
from skirmish.battle.rules.ending import takes_prisoners
from skirmish.battle.rules.giving_way import nerve_of, share_lost
from skirmish.battle.rules.scoring import units_of
from skirmish.battle.rules.spoils import carried_off
from skirmish.wording import counted, is_costly, listed

_LOSSES: tuple[Fate, ...] = ("dead", "wounded", "captured", "fled")
_MOST_NAMED = 4


class Summary(NamedTuple):
    headline: str
    why: str
    cost: str
    lost: tuple[int, ...]  # figures, by side

    def __str__(self) -> str:
        return f"{self.headline.rstrip('.')}. {self.why} {self.cost}"


def summary_of(state: State) -> Summary:
    result, sides = state.result, state.terms.sides
    assert result is not None
    tolls, loads = [_toll(state, result, side) for side in (0, 1)], _loads(state)
    lost = tuple(toll.total() - toll["fit"] for toll in tolls)
    dropped = [_loads_lost(state, result, side) for side in (0, 1)]
    headline = verdict(state.terms, result.winner, result.ending)[0]
    if (side := result.winner) is not None:
        leader = next((result.fates[u.roster.id][0] for u in units_of(state, side) if u.roster.leader), "fit")
        whole = tolls[side].total() or 1
        harmed = lost[side] - tolls[side]["fled"]  # a few who ran off unhurt do not spoil a win
        if is_costly(harmed / whole, dropped[side] / (loads or 1), leader) or lost[side] >= whole / 2:
            headline = f"A costly victory for {sides[side].name}"
    costs = (
        cost_in_words(side.name, toll, "figure", [f"{count} of {counted(loads, 'load')}"] * bool(count))
        for side, toll, count in zip(sides, tolls, dropped, strict=True)
    )
    return Summary(headline, why_it_ended(state, result), " ".join(costs), lost)


def cost_in_words(who: str, fates: Mapping[Fate, int], each: str, goods: Iterable[str] = ()) -> str:
    """One side's losses, where `each` is "figure", or "" for people."""
    whole, lost = sum(fates.values()), sum(fates.get(fate, 0) for fate in _LOSSES)
    how = ", ".join(f"{fates[fate]} {fate}" for fate in _LOSSES if fates.get(fate))
    people = [f"{lost} of {counted(whole, each) if each else whole} ({how})"] * bool(lost)
    return f"{who} lost {listed([*people, *goods]) or 'nobody'}."


def why_it_ended(position: Position, result: Result) -> str:
    """What decided it, and then whoever was left behind, and whatever the loser still got away with."""
    names = [side.name for side in position.terms.sides]
    told = [_decided_by(position, result), _left_behind(position, result)]
    for side in (0, 1):
        if (side, "goal") != (result.winner, result.ending) and (spoils := _spoils(position, side)):
            how = "had already got" if side == result.winner else "still got"
            told.append(f"{names[side]} {how} away with {spoils}.")
    return " ".join(filter(None, told))


def _decided_by(position: Position, result: Result) -> str:
    winner, ending, names = result.winner, result.ending, [side.name for side in position.terms.sides]
    plain = verdict(position.terms, winner, ending)[1]
    if winner is None:
        counts = (f"{names[side]} had {_down(position, side)}" for side in (0, 1))
        return f"Both sides gave way: {', and '.join(counts)}." if ending == "losses" else plain
    loser, goal = names[1 - winner], goal_of(position, 1 - winner)
    if ending == "goal":
        return f"{names[winner]} {_deed(position, result, winner)}."
    if ending == "losses":
        return f"{loser} gave way, with {_down(position, 1 - winner)}."
    if ending == "nobody-left" and all(unit.has("animal") for unit in units_of(position, 1 - winner)):
        return f"{names[winner]} killed or drove off every animal."
    if ending == "withdrawal" and goal.progress()[1]:
        return f"{plain[:-1]}, having failed to {goal.words(True)}."
    if ending in ("round-limit", "held-out") and goal.progress()[1]:
        return f"{plain} {loser} had failed to {goal.words(True)}."
    if ending == "round-limit":
        return f"{plain[:-1]}: {result.scores[winner]:.0f} to {result.scores[1 - winner]:.0f}."
    return plain


def _down(position: Position, side: int) -> str:
    nerve = nerve_of(position, side)
    if not (nerve and nerve.whole):
        return f"{share_lost(position, side):.0%} of its fighters' points out of action"
    scaled = any(len(ids) > 1 for u in units_of(position, side) if u.is_armed for ids in u.roster.people)
    fighters = counted(nerve.whole, "armed figure" if scaled else "fighter")
    return f"{nerve.lost:.0f} of {fighters} down{', wounded' * bool(nerve.wounded)} or running"


def _deed(position: Position, result: Result, side: int) -> str:
    goal = goal_of(position, side)
    if spoils := _spoils(position, side):
        return f"got away with {spoils}"
    if goal.takes_stores and (loads := _loads(position)):
        return f"{goal.deed} with {loads - _loads_lost(position, result, side)} of {counted(loads, 'load')}"
    if goal.scores_flags:
        against = f" to {position.earned[1 - side]}" * goal_of(position, 1 - side).scores_flags
        return f"{goal.deed}, with {counted(position.earned[side], 'point')}{against}"
    if goal.takes_the_named:
        killed = any(result.fates[id][0] == "dead" for id, _ in goal.goal.units)
        return f"{'killed' if killed else 'carried off'} {goal.names}"
    if goal.counts_own_figures:
        return f"{goal.deed} with {counted(goal.progress()[0], 'figure')}"
    return f"{goal.deed} ({goal.names})" if goal.names else goal.deed


def _spoils(position: Position, side: int) -> str:
    """What raiders have taken off the table."""
    goal, taken = goal_of(position, side), carried_off(position, side)
    if goal.marches or not taken:
        return ""
    if not goal.takes_captives:
        return f"{len(taken)} of {counted(_loads(position), 'load')}"
    return counted(sum(_heads(position.units[id]) for id in taken), "captive")


def _heads(unit: Unit) -> int:
    return sum(len(unit.roster.people[k]) for k in unit.figures) if unit.roster.people else unit.size


def _left_behind(position: Position, result: Result) -> str:
    side = result.winner
    if side is None or result.ending != "goal":
        return ""
    if not (goal_of(position, side).runs_for_it and takes_prisoners(position)):
        return ""
    led_off = carried_off(position, 1 - side)
    left = [
        u for u in units_of(position, side) if u.status in ("fighting", "captured") and u.id not in led_off
    ]
    names = [unit.name for unit in left]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more units"]
    return f"It left {listed(names)} behind, at the enemy's mercy." if names else ""


def _loads(position: Position) -> int:
    return sum(load.stores for load in position.terms.objectives)


def _loads_lost(position: Position, result: Result, side: int) -> int:
    """A side that leaves the field keeps only what it carries. Else it loses what is carried off."""
    goal, theirs = goal_of(position, side), goal_of(position, 1 - side)
    if goal.takes_stores and not goal.marches:
        return 0
    ran = goal.takes_stores and (result.winner, result.ending) == (side, "goal") and takes_prisoners(position)
    driven_off = result.winner == 1 - side and result.ending != "goal"
    if ran or (driven_off and (goal.takes_stores or (theirs.takes_stores and not theirs.marches))):
        return _loads(position) - sum(bool(u.carrying) for u in units_of(position, side) if u.is_up)
    return len(carried_off(position, 1 - side)) if theirs.takes_stores and not theirs.marches else 0


def _toll(position: Position, result: Result, side: int) -> Counter[Fate]:
    """Those who were prisoners or wounded already, and are no worse off, are no part of the cost."""
    goal, toll = goal_of(position, side), Counter[Fate]()
    prisoners = [id for id, _ in goal.goal.units] if goal.frees_the_named else []
    for roster in (unit.roster for unit in units_of(position, side)):
        before = "captured" if roster.id in prisoners else "wounded" if roster.came_wounded else "fit"
        toll.update("fit" if fate == before else fate for fate in result.fates[roster.id])
    return toll
