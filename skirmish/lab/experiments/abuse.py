"""Looks for the legal force that does best at a budget: one profile over and over, swarms, and extremes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, cycle, islice
from random import Random
from typing import Any

from skirmish.army.ability import ForFriends
from skirmish.army.filling import fill, recruit_of
from skirmish.army.forces import MOST_UNITS
from skirmish.army.points import figure_price, fitted_price
from skirmish.army.profiles import Kind, Profile, vitality
from skirmish.army.wishes import Wish, granted
from skirmish.dice.streams import derive
from skirmish.files.errors import BadInput
from skirmish.lab.experiments.audit import exchange_rate
from skirmish.lab.experiments.made_up import figurehead, made_up
from skirmish.lab.experiments.random_forces import cost
from skirmish.lab.inputs.listing import priced
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.score_intervals import rounded, score_of
from skirmish.reports.roster import gear_words
from skirmish.rules.ruleset import Rules

USUAL_BUDGET = 300  # fitted points
# Per heat: the entrants from each family, and the pairs each plays. The last heat re-measures the winners.
_HEATS = ((30, 4), (6, 12), (2, 24), (1, 60))
GAMES = 2 * 2 * sum(entrants * pairs for entrants, pairs in _HEATS)
_LOPSIDED: dict[str, tuple[Kind, int, int, int, int, int]] = {  # AP, S, Ag, M, Rs
    "Glass marksman": ("character", 6, 1, 7, 1, 1),
    "Brute": ("character", 10, 7, 6, 1, 2),
    "Chaff": ("irregular", 6, 1, 1, 1, 1),
    "Mindless runners": ("irregular", 12, 3, 3, 1, 1),
    "Frail drill squad": ("regular", 6, 1, 2, 1, 3),
    "Mindless giants": ("irregular", 8, 8, 3, 1, 1),
}


@dataclass
class _Entrant:
    idea: str
    force: Force
    scores: list[tuple[int, float]] = field(default_factory=list)
    standing: float = 0.0


class _ForceMaker:
    """Makes legal forces within the budget."""

    def __init__(self, profiles: list[Profile], budget: float, rules: Rules) -> None:
        self.profiles, self._budget, self._rules = profiles, budget, rules

    def force(self, wishes: Sequence[Wish]) -> Force:
        return tuple(granted(wishes, self._budget, self._rules))

    def the_rest(self, size: int, chance: Random) -> list[Wish]:
        return [Wish(profile, size) for profile in chance.sample(self.profiles, len(self.profiles))]

    def ordinary(self, chance: Random) -> Force:
        cheapest = recruit_of(min(self.profiles, key=self.each), 1, self._rules)
        return tuple(fill([], self.profiles, self._budget, self._rules, chance)) or (cheapest,)

    def each(self, profile: Profile) -> float:
        return figure_price(profile, self._rules)


def check_budget(profiles: list[Profile], budget: float | None, rules: Rules) -> None:
    if budget and not all(fill([], profiles, budget, rules, Random(seed)) for seed in range(20)):
        raise BadInput(f"--budget: {budget:g} points buy no legal force from this list, or hardly any.")


def most_abusive(
    runner: BattleRunner, profiles: list[Profile], budget: float | None, against: Sequence[Force] = ()
) -> dict[str, Any]:
    """If `against` is empty, the opponents are ordinary forces from the list."""
    rules, seed = runner.rules, runner.seed
    rate, chance = exchange_rate(profiles, rules), Random(derive(seed, "abuse"))
    budget = budget or round(USUAL_BUDGET * rate)
    maker = _ForceMaker(profiles, budget, rules)
    families = {
        "listed": _entrants(_from_the_list(maker, chance, rules)),
        "extreme": _entrants(_from_extremes(maker, rate, chance, rules)),
    }
    tried = {name: len(family) for name, family in families.items()}
    for heat, (going_on, count) in enumerate(_HEATS):
        if runner.stopped:
            break
        families = {
            name: sorted(family, key=lambda e: -e.standing)[:going_on] for name, family in families.items()
        }
        entrants = [entrant for family in families.values() for entrant in family]
        # All meet the same opponents on the same tables, so that luck of the draw does not pick the winner.
        rivals = [
            against[(k + k // len(against)) % len(against)]
            if against
            else maker.ordinary(Random(derive(seed, "rival", heat, k)))
            for k in range(count)
        ]
        pairs = [
            BattlePair((k + 7 * heat) % TABLES, derive(seed, "abuse", heat, k), (force, rival))
            for k, rival in enumerate(_in_fitted_points(each, rate) for each in rivals)
            for force in (_in_fitted_points(entrant.force, rate) for entrant in entrants)
        ]
        for entrant in entrants:
            entrant.scores = []
        for index, result in runner.fight(pairs):
            entrants[index % len(entrants)].scores.append((pairs[index].table, result.score))
            entrants[index % len(entrants)].standing += result.standing
    best = {name: max(family, key=lambda e: e.standing) for name, family in families.items() if family}
    confirmed = not runner.stopped
    found = [
        {"family": name, "tried": tried[name], **_described(entrant, rules)} for name, entrant in best.items()
    ]
    return {"budget": budget, "confirmed": confirmed, "forces": found}


def _entrants(ideas: Iterator[tuple[str, Force]]) -> list[_Entrant]:
    unique: dict[Force, str] = {}
    for idea, force in islice(ideas, 10 * _HEATS[0][0]):
        unique.setdefault(force, idea)
    return [_Entrant(idea, force) for force, idea in unique.items() if force][: _HEATS[0][0]]


def _from_the_list(maker: _ForceMaker, chance: Random, rules: Rules) -> Iterator[tuple[str, Force]]:
    largest, cheapest = rules.groups.largest, sorted(maker.profiles, key=maker.each)
    yield "a swarm of the cheapest", maker.force([Wish(profile, largest) for profile in cheapest])
    yield "as many small units as are allowed", maker.force([Wish(profile, 2) for profile in cheapest])
    # The best guess at a bargain is a price that is low beside the fitted one.
    bargains = sorted(cheapest, key=lambda profile: maker.each(profile) / fitted_price(profile, rules))
    for profile in cycle(bargains):
        size = largest if chance.random() < 0.7 else chance.randint(1, largest)
        wishes = [Wish(profile, size), *maker.the_rest(size, chance)]
        yield f"all the {profile.name} that it may have", maker.force(wishes)


def _from_extremes(
    maker: _ForceMaker, rate: float, chance: Random, rules: Rules
) -> Iterator[tuple[str, Force]]:
    largest, stated = rules.groups.largest, any(profile.points is not None for profile in maker.profiles)

    def wish(profile: Profile, units: int = MOST_UNITS) -> Wish:
        price = round(fitted_price(profile, rules, 1 if profile.vit else largest) * rate, 2)
        return Wish(replace(profile, points=price if stated else None), largest, units, any_slot=True)

    for profile in chain(_lopsided(maker, chance, rules), iter(partial(made_up, chance, rules), None)):
        leader = [wish(figurehead(chance, rules), 1)] if not profile.vit and chance.random() < 0.7 else []
        main = wish(profile, 1 if profile.having(ForFriends) else MOST_UNITS)
        force = maker.force([*leader, main, *maker.the_rest(largest, chance)])
        if any(unit.name == profile.name for unit in force):
            gear = gear_words(profile, rules)
            yield f"an extreme profile at our price: {profile.name} ({'; '.join(gear)})", force
        else:
            yield "", ()


def _lopsided(maker: _ForceMaker, chance: Random, rules: Rules) -> Iterator[Profile]:
    """Profiles with extreme attributes, armed with the list's own weapons."""
    weapons = list(dict.fromkeys(weapon for profile in maker.profiles for weapon in profile.weapons))
    for name, (kind, ap, s, ag, m, rs) in [*_LOPSIDED.items()] * 2:
        suited = [weapon for weapon in weapons if (weapon.range is None) == (s > 1)] or weapons
        vit, weapon = vitality(s, rs, rules.vitality) if kind == "character" else 0, chance.choice(suited)
        called, dice = f"{name} with {weapon.title}", (ap, s, ag, m, rs, vit)
        yield Profile(
            called, kind, *dice, rules.bases.width, (weapon,), slot="character" if vit else "troops"
        )


def _in_fitted_points(force: Force, rate: float) -> Force:
    return tuple(replace(unit, points=max(1, round(unit.points / rate))) for unit in force)


def _described(entrant: _Entrant, rules: Rules) -> dict[str, Any]:
    units = [{**priced(unit.profile, rules, unit.figures), "cost": unit.points} for unit in entrant.force]
    facts = {"idea": entrant.idea, "points": cost(entrant.force), "games": 2 * len(entrant.scores)}
    return {**facts, **rounded(*score_of(entrant.scores)), "units": units}
