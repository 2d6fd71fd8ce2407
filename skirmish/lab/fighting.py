"""Plays bouts with the real engine and opponent. This is all that a worker does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from skirmish.ai.players import play_out
from skirmish.army.profiles import Profile
from skirmish.battle.battle import Battle
from skirmish.battle.rules.ending import share_lost
from skirmish.battle.units import Unit
from skirmish.battle.usage import Usage
from skirmish.lab.arenas import arena, terms_for
from skirmish.lab.bouts import Bout, Force, Result, item_key
from skirmish.ruleset import Rules
from skirmish.runner import sweeping_seldom
from skirmish.scenario.building import decoy, enlist, with_leader

_DECOYS = 2
_rules: list[Rules] = []


def fight(bouts: Sequence[Bout], rules: Rules, level: str) -> list[Result]:
    if _rules != [
        rules
    ]:  # the opponent's sums are remembered by identity, so a worker keeps its first copies
        _rules[:] = [rules]
    with sweeping_seldom():
        return [_fight(bout, _rules[0], level) for bout in bouts]


@lru_cache(maxsize=1024)
def _first_copy(profile: Profile) -> Profile:
    return profile


def battle_for(bout: Bout, seat: int, rules: Rules) -> Battle:
    """With the first force in a seat."""
    terms = terms_for(bout.table, rules, sum(unit.points for force in bout.forces for unit in force) / 2)
    ambush = arena(bout.table).kind == "ambush"
    west, east = bout.forces[seat], bout.forces[1 - seat]
    units = [*_muster(west, 0, rules, False), *_muster(east, 1, rules, ambush)]
    return Battle.begin(
        terms, units + [decoy(k, 1, rules) for k in range(_DECOYS * ambush)], bout.seed, history=False
    )


def _muster(force: Force, side: int, rules: Rules, hidden: bool) -> list[Unit]:
    recruits = (replace(r, id=f"{side}.{k}", profile=_first_copy(r.profile)) for k, r in enumerate(force))
    return with_leader(
        [enlist(r, side, rules, blind=hidden and "canoe" not in r.profile.trait_names) for r in recruits]
    )


def _fight(bout: Bout, rules: Rules, level: str) -> Result:
    games, used = [], set[str]()
    for seat in (0, 1):
        battle = battle_for(bout, seat, rules)
        usage, names = Usage(battle), {unit.roster.id: unit.profile.name for unit in battle.opening}
        result = play_out(battle, (level, level), usage.note)
        used |= {
            item_key(names[use.roster], use.kind, use.name) for use in usage.counts if use.kind != "action"
        }
        score = 0.5 if result.winner is None else float(result.winner == seat)
        games.append(
            (score, result.rounds, *(round(share_lost(battle.state, k), 3) for k in (seat, 1 - seat)))
        )
    scores, rounds, lost, felled = zip(*games, strict=True)
    return Result(scores, rounds, lost, felled, sorted(used))
