"""Encounters that the computer fights on both sides: once for the outcome, or often for a forecast."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TypedDict

from skirmish.ai.players import play_out
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.terms import FATES
from skirmish.bridge.concluding import conclude
from skirmish.bridge.encounter import ROLE_NAMES, Encounter
from skirmish.bridge.outcome import Outcome
from skirmish.dice.streams import derive
from skirmish.runner import play_all
from skirmish.scenario.building import Scenario
from skirmish.wording import counted

VETERANS = ("veteran", "veteran")
_NAMES = {str(role): name for role, name in ROLE_NAMES.items()}


class Forecast(TypedDict):
    """`winner` and `explorer` give chances. The rest give the mean count in one battle."""

    games: int
    winner: dict[str, float]
    explorer: dict[str, float]
    followers: dict[str, dict[str, float]]
    stores_lost: dict[str, float]
    opposition: dict[str, float]


def resolve(encounter: Encounter, staged: Scenario, seed: int, levels: Sequence[str] = VETERANS) -> Outcome:
    battle, entries = staged.begin(seed, history=False), list[Entry]()
    play_out(battle, levels, lambda _, news: entries.extend(news))
    return conclude(encounter, battle, entries)


def fought(staged: Scenario, seed: int, levels: Sequence[str] = VETERANS) -> Battle:
    """The same battle as `resolve` fights, with its history."""
    play_out(battle := staged.begin(seed), levels)
    return battle


def rehearsals(
    encounter: Encounter, staged: Scenario, seed: int, games: int, jobs: int | None = None
) -> Iterator[Outcome]:
    """Outcomes, in any order, of trial battles on the real table, each with dice of its own."""
    return play_all(partial(_rehearsal, encounter, staged, seed), games, jobs)


def _rehearsal(encounter: Encounter, staged: Scenario, seed: int, game: int) -> Outcome:
    return resolve(encounter, staged, derive(seed, "forecast", game))


def summed_up(encounter: Encounter, outcomes: Iterable[Outcome]) -> Forecast:
    people = encounter.people()
    winners, explorer, stores, foes = (Counter[str]() for _ in range(4))
    followers: dict[str, Counter[str]] = {person.role: Counter() for person in people}
    for outcome in outcomes:
        winners[outcome["winner"]] += 1
        explorer[outcome["fates"][encounter.explorer.id]] += 1
        foes.update({str(fate): count for fate, count in outcome["opposition"].items()})
        stores.update(outcome["stores_lost"])
        for person in people:
            followers[person.role][outcome["fates"][person.id]] += 1
    games = winners.total()

    def means(counts: Counter[str], names: Iterable[str]) -> dict[str, float]:
        return {name: round(counts[name] / games, 3) for name in names}

    return {
        "games": games,
        "winner": means(winners, ("expedition", "opposition", "draw")),
        "explorer": means(explorer, FATES),
        "followers": {role: means(counts, FATES) for role, counts in followers.items()},
        "stores_lost": means(stores, encounter.stores),
        "opposition": means(foes, FATES),
    }


def forecast_lines(encounter: Encounter, forecast: Forecast) -> list[str]:
    games, won = forecast["games"], forecast["winner"]["expedition"]
    centre = (won * games + 2) / (games + 4)  # Agresti-Coull, so the margin is not 0 at 0% or 100%
    margin = 1.96 * (centre * (1 - centre) / (games + 4)) ** 0.5
    fate = forecast["explorer"]
    lines = [
        f"The expedition won {won:.0%} of {counted(games, 'battle')}, give or take {margin:.0%}.",
        f"The explorer was freed in {fate['fit'] + fate['wounded']:.0%}, and died in {fate['dead']:.0%}."
        if encounter.explorer.held
        else f"The explorer died in {fate['dead']:.0%}, and was captured in {fate['captured']:.0%}.",
    ]
    for role, counts in forecast["followers"].items():
        gone = counts["dead"] + counts["fled"] + counts["captured"]
        lines.append(f"{_NAMES[role]}: {gone:.1f} lost and {counts['wounded']:.1f} wounded, on average.")
    foes = forecast["opposition"]
    taken = foes["wounded"] + foes["captured"]
    return [*lines, f"The enemy: {foes['dead']:.1f} dead and {taken:.1f} wounded or taken."]
