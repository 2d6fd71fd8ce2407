"""How well a legal force can do against the shipped forces of its budget, built by hand or searched for."""

import argparse
from contextlib import closing
from pathlib import Path

from calibration.cases import armed_profiles
from skirmish.army.forces import load_force, shipped_forces
from skirmish.army.lists import ListFile, shipped_catalogue
from skirmish.army.wishes import Wish, granted
from skirmish.dice.streams import derive
from skirmish.files.folders import user_folder
from skirmish.files.models import check
from skirmish.files.reading import read_toml
from skirmish.lab.experiments.abuse import most_abusive
from skirmish.lab.inputs.listing import opposing_lists
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.battle_runner import BattleRunner, Progress, Settings
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.score_intervals import score_of
from skirmish.rules.files import standard_rules


def _line(name: str, units: str, score: float, interval: tuple[float, float]) -> None:
    print(f"| {name} | {units} | {score:.0%} | {interval[0]:.0%} to {interval[1]:.0%} |", flush=True)


def by_hand(runner: BattleRunner, rivals: list[Force], budget: int, games: int, only: list[str]) -> None:
    rules, file = runner.rules, read_toml(Path(__file__).with_name("abusive_forces.toml"))
    wanted, catalogue = file.pop("forces"), shipped_catalogue().plus(check(ListFile, file), rules)
    for name in only or wanted:
        wishes = [Wish(catalogue.profile(key, rules), *sizes, any_slot=True) for key, *sizes in wanted[name]]
        force, count = tuple(granted(wishes, budget, rules)), len(rivals)
        pairs = [
            BattlePair(
                k % TABLES, derive(runner.settings.seed, name, k), (force, rivals[(k + k // count) % count])
            )
            for k in range(games // 2)
        ]
        scores = [(pairs[k].table, result.score) for k, result in runner.fight(pairs)]
        _line(name, ", ".join(f"{unit.figures} {unit.name}" for unit in force), *score_of(scores))


def search(runner: BattleRunner, rivals: list[Force], budget: int) -> None:
    for force in most_abusive(runner, list(armed_profiles().values()), budget, rivals)["forces"]:
        units = ", ".join(f"{unit['figures']} {unit['name']}" for unit in force["units"])
        _line(force["idea"], units, force["score"], force["interval"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("by-hand", "search"))
    parser.add_argument("--budget", type=int, choices=(250, 450), default=250)
    parser.add_argument("--games", type=int, default=100, help="for each force that is built by hand")
    parser.add_argument("--only", nargs="*", default=[], help="of those")
    parser.add_argument("--seed", type=int, default=2026)
    options, rules = parser.parse_args(), standard_rules()
    names = (name + "-small" * (options.budget == 250) for name in opposing_lists(rules))
    rivals = [tuple(load_force(shipped_forces()[name], rules)) for name in names]
    with closing(
        BattleRunner(Settings(rules, seed=options.seed), user_folder() / "lab" / "abuse", Progress())
    ) as runner:
        if options.what == "search":
            search(runner, rivals, options.budget)
        else:
            by_hand(runner, rivals, options.budget, options.games, options.only)


if __name__ == "__main__":
    main()
