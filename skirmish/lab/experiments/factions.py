"""Each faction of a list against each other, in mixed forces of equal points at the list's own prices."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

from skirmish.army.profiles import Profile
from skirmish.files.errors import fold
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.random_forces import Offer, cost, filled, seeded_pair, stages
from skirmish.lab.running.battle_pairs import Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.score_intervals import rounded, score_of
from skirmish.rules.ruleset import Rules

SHARE = 0.15  # the share of an audit's battles spent on factions
_MOST_PAIRS_EACH = 5 * TABLES
_TRIES = 12  # attempts to deal two forces of the same cost


def factions_in(profiles: Sequence[Profile]) -> list[str]:
    """The factions' names, or an empty list if there are fewer than two."""
    names = list({fold(profile.faction): profile.faction for profile in profiles if profile.faction}.values())
    return names if len(names) > 1 else []


def serves(profile: Profile, faction: str) -> bool:
    """Whether the profile can fight for the faction. A profile with no faction fights for any."""
    return not (profile.faction and faction) or fold(profile.faction) == fold(faction)


def faction_scores(runner: BattleRunner, offers: list[Offer], most: float) -> list[dict[str, Any]]:
    meetings = list(combinations(factions_in([offer.profile for offer in offers]), 2))
    fought: list[list[tuple[int, float]]] = [[] for _ in meetings]
    deals = [partial(_deal, offers, meeting, runner.rules) for meeting in meetings]
    for stage in stages(runner, min(most, _MOST_PAIRS_EACH * len(meetings))):
        turns = [divmod(number, len(meetings)) for number in stage]
        pairs = [seeded_pair(runner.seed, f"factions {k}", turn, deals[k]) for turn, k in turns]
        for index, result in runner.fight(pairs):
            fought[turns[index][1]].append((pairs[index].table, result.score))
    return [
        {"factions": list(meeting), "games": 2 * len(scores), **rounded(*score_of(scores))}
        for meeting, scores in zip(meetings, fought, strict=True)
    ]


def _deal(offers: list[Offer], meeting: tuple[str, str], rules: Rules, chance: Random) -> tuple[Force, Force]:
    def forces(faction: str) -> list[Force]:
        pick = partial(chance.choice, [offer for offer in offers if serves(offer.profile, faction)])
        return [filled([], pick, random_forces.BUDGET, chance, rules) for _ in range(_TRIES)]

    tried = zip(forces(meeting[0]), forces(meeting[1]), strict=True)
    return min(tried, key=lambda both: max(map(cost, both)) / min(map(cost, both)))
