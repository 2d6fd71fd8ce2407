"""Looks for the legal force that does best at a budget: one profile over and over, swarms, and extremes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from random import Random
from typing import Any

from skirmish.army.filling import fill, recruit_of
from skirmish.army.forces import Recruit, broken_limits
from skirmish.army.points import figure_price
from skirmish.army.profiles import Kind, Profile, Weapon, vitality
from skirmish.dice.streams import derive
from skirmish.files.errors import BadInput
from skirmish.lab.experiments.audit import by_formula
from skirmish.lab.experiments.matchups import exchange_rate
from skirmish.lab.experiments.random_forces import cost
from skirmish.lab.inputs.listing import priced
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.score_intervals import rounded, score_of
from skirmish.ruleset import Rules

USUAL_BUDGET = 300  # of our formula's points
# How many of each family go on to each heat, and their pairs. The last only measures the winners afresh.
_HEATS = ((30, 4), (6, 12), (2, 24), (1, 60))
GAMES = 2 * 2 * sum(entrants * pairs for entrants, pairs in _HEATS)
_EXTREMES: dict[str, tuple[Kind, int, int, int, int, int]] = {  # AP, S, Ag, M, Rs
    "Glass marksman": ("character", 8, 1, 10, 1, 1),
    "Brute": ("character", 8, 10, 5, 1, 1),
    "Sprinter": ("character", 20, 4, 4, 1, 2),
    "Chaff": ("irregular", 6, 1, 1, 1, 1),
    "Mindless runners": ("irregular", 14, 4, 1, 1, 1),
    "Frail drill squad": ("regular", 6, 1, 2, 1, 3),
    "Mindless giants": ("irregular", 6, 8, 1, 1, 1),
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
        self._troops = [profile for profile in profiles if profile.slot == "troops"]
        self._limits = rules.forces if self._troops else rules.forces.model_copy(update={"least_troops": 0})

    def force(self, wishes: Sequence[tuple[Profile, int]]) -> Force:
        """As many as fit of the first profile, in groups of a size, and then of the next."""
        force: list[Recruit] = []
        if self._limits.least_troops:
            first, size = (
                wishes[0] if wishes[0][0].slot == "troops" else (min(self._troops, key=self.each), 1)
            )
            figures = max(1, min(size, int(self._budget / self.each(first))))
            force += [self._unit(first, figures)] * self._limits.least_troops
        for profile, size in wishes:
            while (figures := min(size, int((self._budget - cost(force)) / self.each(profile)))) >= 1:
                more = [*force, self._unit(profile, figures)]
                if broken_limits(more, self._limits) or cost(more) > self._budget:
                    break
                force = more
        return tuple(force) if cost(force) <= self._budget else ()

    def ordinary(self, chance: Random) -> Force:
        cheapest = self._unit(min(self.profiles, key=self.each), 1)
        return tuple(fill([], self.profiles, self._budget, self._rules, chance)) or (cheapest,)

    def each(self, profile: Profile) -> float:
        return figure_price(profile, self._rules.points)

    def _unit(self, profile: Profile, figures: int) -> Recruit:
        return recruit_of(profile, figures, self._rules)


def check_budget(profiles: list[Profile], budget: float | None, rules: Rules) -> None:
    if budget and not all(fill([], profiles, budget, rules, Random(seed)) for seed in range(20)):
        raise BadInput(f"--budget: {budget:g} points buy no legal force from this list, or hardly any.")


def most_abusive(runner: BattleRunner, profiles: list[Profile], budget: float | None) -> dict[str, Any]:
    rules, seed = runner.rules, runner.settings.seed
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
        rivals = [maker.ordinary(Random(derive(seed, "rival", heat, k))) for k in range(count)]
        pairs = [
            BattlePair(
                (k + 7 * heat) % TABLES,
                derive(seed, "abuse", heat, k),
                (_reckoned(e.force, rate), _reckoned(rival, rate)),
            )
            for k, rival in enumerate(rivals)
            for e in entrants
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
    yield "a swarm of the cheapest", maker.force([(profile, largest) for profile in cheapest])
    yield "as many small units as are allowed", maker.force([(profile, 2) for profile in cheapest])
    # The best guess at a bargain is a price that is low beside our formula's.
    bargains = sorted(maker.profiles, key=lambda profile: maker.each(profile) / by_formula(profile, rules))
    for profile in cycle(bargains):
        rest = chance.sample(maker.profiles, len(maker.profiles))
        size = largest if chance.random() < 0.7 else chance.randint(1, largest)
        yield f"all the {profile.name} that it may have", maker.force([(p, size) for p in (profile, *rest)])


def _from_extremes(
    maker: _ForceMaker, rate: float, chance: Random, rules: Rules
) -> Iterator[tuple[str, Force]]:
    weapons: list[Weapon] = list(
        dict.fromkeys(weapon for profile in maker.profiles for weapon in profile.weapons)
    )
    for name, (kind, ap, s, ag, m, rs) in cycle(_EXTREMES.items()):
        suited = [weapon for weapon in weapons if (weapon.range is None) == (s > 1)] or weapons
        weapon, alone = chance.choice(suited), kind == "character"
        vit, called = vitality(s, rs, rules.vitality) if alone else 0, f"{name} with {weapon.title}"
        made = Profile(called, kind, ap, s, ag, m, rs, vit, rules.bases.width, (weapon,))
        price = round(by_formula(made, rules) * rate, 2)
        made = replace(made, points=price, slot="character" if alone else "troops")
        rest = chance.sample(maker.profiles, len(maker.profiles))
        yield (
            f"an extreme profile at our formula's price: {called}",
            maker.force([(p, rules.groups.largest) for p in (made, *rest)]),
        )


def _reckoned(force: Force, rate: float) -> Force:
    return tuple(replace(unit, points=max(1, round(unit.points / rate))) for unit in force)


def _described(entrant: _Entrant, rules: Rules) -> dict[str, Any]:
    units = [
        {**priced(unit.profile, rules), "figures": unit.figures, "cost": unit.points}
        for unit in entrant.force
    ]
    facts = {
        "idea": entrant.idea,
        "points": cost(entrant.force),
        "games": 2 * len(entrant.scores),
    }
    return {**facts, **rounded(*score_of(entrant.scores)), "units": units}
