"""How often the veteran uses each ability in `flying-column`, and how the battle goes without it."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from skirmish.ai.players import Player
from skirmish.army.equipping import with_gear
from skirmish.battle.engine import events as e
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.traits import FromTrait
from skirmish.dice.streams import derive
from skirmish.rules.files import standard_rules
from skirmish.runner import simulate
from skirmish.scenario.building import Scenario, load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.table.table import Cover


def uses(battle: Battle, event: e.Event) -> Iterator[tuple[str, str]]:
    """Each unit, with what it did."""
    if isinstance(event, e.Changed) and event.change in ("activated", "ordered", "reloaded"):
        yield event.unit, event.change
    elif isinstance(event, e.Attacked) and (strike := event.strike).answers is None:
        yield strike.attacker, "blast on a second unit" if strike.bystander else strike.mode
        if strike.burst:
            yield from [(strike.attacker, "figure under its blast")] * len(strike.exposed)
            yield from [(strike.attacker, "blast at a unit in cover")] * (strike.cover > Cover.NONE)
    elif isinstance(event, e.Rolled):
        for throw in filter(None, (event.throw, event.against)):
            sources = (name.trait for name, _ in throw.pool.parts if isinstance(name, FromTrait))
            yield from ((throw.unit, f"{event.purpose} with {source}") for source in sources)


def counts(scenario: Scenario, games: int, seed: int) -> None:
    found = Counter[tuple[str, str]]()
    for game in range(games):
        battle = scenario.begin(derive(seed, "game", game), history=False)
        players = [Player.seated("veteran", battle.seed, side) for side in (0, 1)]
        while decision := battle.decision:
            for entry in battle.apply(players[decision.side].choose(battle.view(decision.side))):
                found.update(uses(battle, entry.event))
    for unit in scenario.units:
        each = (
            f"{what} {count / games:.2f}" for (name, what), count in sorted(found.items()) if name == unit.id
        )
        print(f"{unit.name}: {'; '.join(each)}")


def without(scenario: Scenario, unit: Unit, words: str) -> Scenario:
    """An ability, or a whole trait."""
    gear = tuple(
        replace(item, abilities=tuple(each for each in item.abilities if str(each) != words))
        for item in unit.profile.gear
        if words not in (item.name, *(str(each) for each in item.abilities if item in unit.profile.traits))
    )
    profile = replace(with_gear(unit.profile, gear, scenario.terms.rules), base=unit.profile.base)
    changed = unit.but(roster=replace(unit.roster, profile=profile))
    return replace(scenario, units=tuple(changed if each is unit else each for each in scenario.units))


def worth(scenario: Scenario, games: int, seed: int) -> None:
    def row(name: str, scenario: Scenario) -> None:
        tally = simulate(scenario, ("veteran", "veteran"), games, seed)
        print(
            f"| {name} | {tally.score:.0%} | {tally.interval[0]:.0%} to {tally.interval[1]:.0%} |", flush=True
        )

    print("| Without | The column's score | 95% interval |\n|---|---|---|")
    row("nothing", scenario)
    for unit in scenario.units:
        standing = [trait.name for trait in unit.profile.traits if "did-not-move" in trait.when]
        for words in (*(str(ability) for _, ability in unit.profile.abilities), *standing):
            row(f"{unit.name}: {words}", without(scenario, unit, words))


def main() -> None:
    parts = {"counts": counts, "worth": worth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=parts)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    scenario = load_scenario(shipped_scenarios()["flying-column"], standard_rules())
    parts[options.what](scenario, options.games, options.seed)


if __name__ == "__main__":
    main()
