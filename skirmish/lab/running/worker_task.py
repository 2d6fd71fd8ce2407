"""Plays pairs of battles with the real engine and opponent. This is all that a worker does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from skirmish.ai.master.winning import score_of
from skirmish.ai.players import play_out
from skirmish.army.profiles import Profile
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.state import State
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.deeds import DeedKeeper
from skirmish.battle.records.measures import Counts, Measuring
from skirmish.battle.records.usage import Usage
from skirmish.battle.rules.giving_way import nerve_of, share_lost
from skirmish.lab.running import battle_pairs
from skirmish.lab.running.battle_pairs import BattlePair, Force, Pair, PairResult, Played, RulesPair
from skirmish.lab.running.luck import ByMeasure, luck_in
from skirmish.lab.running.roll_log import RollKeeper
from skirmish.lab.running.table_pool import table_type, terms_for
from skirmish.rules.ruleset import Rules
from skirmish.runner import first_equal, rare_garbage_collection
from skirmish.scenario.building import decoy, enlist, with_leader

_DECOYS = 2
_ROUTED = 1.3  # losses beyond this share of the limit say nothing more
# The weights in a standing. Nerve alone underprices characters, and points lost alone greatly overprice them.
_SCORE, _NERVE, _POINTS = 0.2, 0.6, 0.2


def fight(pairs: Sequence[Pair], rules: Rules, level: str) -> list[Any]:
    with rare_garbage_collection():
        return [_result_of(pair, rules, level) for pair in pairs]


def _result_of(pair: Pair, rules: Rules, level: str) -> PairResult | list[Counts] | list[Played]:
    if isinstance(pair, BattlePair):
        return _fight(pair, first_equal(rules), level)
    return _measure(pair, level) if isinstance(pair, RulesPair) else _play(pair, level)


def _measure(pair: RulesPair, level: str) -> list[Counts]:
    counts = []
    for setup in pair.setups:
        if isinstance(setup, battle_pairs.OnLabTable):
            battle = battle_for(setup.pair, setup.seat, first_equal(setup.rules))
        else:
            battle = first_equal(setup).begin(pair.seed, history=False)
        measuring = Measuring(battle)
        play_out(battle, (level, level), measuring.note)
        counts.append(measuring.counts(pair.side))
    return counts


def _play(pair: battle_pairs.ScenarioPair, level: str) -> list[Played]:
    played = []
    for seed in pair.seeds:
        keeper = DeedKeeper(battle := first_equal(pair.scenario).begin(seed, history=False))
        result = play_out(battle, (level, level), keeper.note)
        played.append(Played(result.winner, result.ending, result.rounds, keeper.deeds()))
    return played


@lru_cache(maxsize=1024)
def _first_copy(profile: Profile) -> Profile:
    return profile


def battle_for(pair: BattlePair, seat: int, rules: Rules, history: bool = False) -> Battle:
    """One battle of the pair, with its first force in `seat`."""
    terms = terms_for(pair.table, rules, sum(unit.points for force in pair.forces for unit in force) / 2)
    ambush = table_type(pair.table).kind == "ambush"
    west, east = pair.forces[seat], pair.forces[1 - seat]
    sides = (
        replace(side, name=f"{it[0].name}, {side.edge}")
        for side, it in zip(terms.sides, (west, east), strict=True)
    )
    terms = replace(terms, sides=(next(sides), next(sides)))
    units = [*_units(west, 0, rules, False), *_units(east, 1, rules, ambush)]
    if ambush:
        units += [decoy(k, 1, rules) for k in range(_DECOYS)]
    return Battle.begin(terms, units, pair.seed, history)


def _units(force: Force, side: int, rules: Rules, hidden: bool) -> list[Unit]:
    names = [unit.name for unit in force]
    names = [f"{it} {names[: k + 1].count(it)}" if names.count(it) > 1 else it for k, it in enumerate(names)]
    recruits = (
        replace(r, id=f"{side}.{k}", name=names[k], profile=_first_copy(r.profile))
        for k, r in enumerate(force)
    )
    return with_leader(
        [enlist(r, side, rules, blind=hidden and "canoe" not in r.profile.trait_names) for r in recruits]
    )


def _fight(pair: BattlePair, rules: Rules, level: str) -> PairResult:
    games, used = [], set[str]()
    for seat in (0, 1):
        battle, sides = battle_for(pair, seat, rules), (seat, 1 - seat)
        usage, keeper, rolls = Usage(battle), DeedKeeper(battle), RollKeeper(battle.state, pair.table)
        result = play_out(battle, (level, level), partial(_tell, (usage, keeper)))
        names, deeds = {unit.roster.id: unit.profile.name for unit in battle.opening}, keeper.deeds()
        items = (use for use in usage.counts if use.kind != "action")
        used |= {battle_pairs.item_key(names[use.roster], use.kind, use.name) for use in items}
        got, luck, sign = measured(battle.state, seat), luck_in(rolls.log), -1 if seat else 1
        games.append(
            (
                got.score,
                result.rounds,
                *(round(share_lost(battle.state, side), 3) for side in sides),
                round(got.standing - sign * luck.standing, 3),
                round(sign * luck.score, 3),
                result.ending,
                [
                    [deeds[f"{side}.{k}"] for k in range(len(force))]
                    for side, force in zip(sides, pair.forces, strict=True)
                ],
            )
        )
    return PairResult._make((*zip(*games, strict=True), sorted(used)))


def _tell(listeners: Sequence[Usage | DeedKeeper], action: Action, entries: list[Entry]) -> None:
    for listener in listeners:
        listener.note(action, entries)


def measured(state: State, side: int) -> ByMeasure[float]:
    """How a side did in a finished battle, from 0 to 1."""
    assert state.result is not None
    score = score_of(state.result.winner, side)
    nerve = max(-1.0, min(1.0, _nerve_spent(state, 1 - side) - _nerve_spent(state, side)))
    points = share_lost(state, 1 - side) - share_lost(state, side)
    return ByMeasure(score, _SCORE * score + _NERVE * (1 + nerve) / 2 + _POINTS * (1 + points) / 2)


def _nerve_spent(state: State, side: int) -> float:
    """1 at the point of giving way. Animals have no such point, so their losses stand in for it."""
    nerve = nerve_of(state, side)
    return min(_ROUTED, (nerve.lost + nerve.wavering / 2) / nerve.limit) if nerve else share_lost(state, side)
