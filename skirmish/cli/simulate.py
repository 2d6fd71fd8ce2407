import time
from pathlib import Path
from typing import Annotated

from skirmish.cli.options import (
    Jobs,
    Json,
    RulesFile,
    ScenarioName,
    Seed,
    number,
    option,
    print_json,
    scenario_called,
    seed_or_fresh,
    two_players,
)
from skirmish.wording import counted

_ENDINGS = {
    "round-limit": "time",
    "held-out": "holding out",
    "nobody-left": "nobody left",
    "goal-lost": "a lost goal",
}


def simulate(
    scenario: ScenarioName,
    games: Annotated[int, number(1, 1_000_000, "How many battles.")] = 100,
    seed: Seed = None,
    players: Annotated[
        str, option("A,B", "master, veteran, recruit, rush or random. A plays the first side.")
    ] = "veteran,veteran",
    jobs: Jobs = None,
    records: Annotated[Path | None, option("FOLDER", "Also write each battle there, as a replay.")] = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Let the computer play both sides, many times over.

    Example: skirmish simulate mirror --games 100 --seed 1 --players veteran,random
    """
    from rich.console import Console
    from rich.progress import Progress

    from skirmish import runner
    from skirmish.ai.levels import LEVELS
    from skirmish.files.writing import check_writable, make_folder

    levels, seed = two_players(players, LEVELS), seed_or_fresh(seed)
    loaded = scenario_called(scenario, rules)
    if records:
        make_folder(records)
        check_writable(records / "game.json")
    console, began = Console(stderr=True), time.perf_counter()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Fighting", total=games)
        tally = runner.simulate(
            loaded, levels, games, seed, jobs, lambda played: bar.advance(task, played), records
        )
    seconds, terms = time.perf_counter() - began, loaded.terms
    endings = dict(sorted(tally.endings.items(), key=lambda item: (-item[1], item[0])))
    low, high = tally.interval
    if json:
        counts = {"games": games, "wins": tally.wins, "draws": tally.draws, "seconds": round(seconds, 3)}
        interval = [round(low, 4), round(high, 4)]
        found = {"score": round(tally.score, 4), "interval": interval, "endings": endings}
        print_json(counts | {"seed": seed, "players": levels, "rules": terms.rules.name} | found)
        return
    played = counted(games, "battle")
    print(f"{terms.name}: {played} in {seconds:.1f} s (seed {seed}; rules: {terms.rules.name})")
    for side, level, wins, figures in zip(terms.sides, levels, tally.wins, tally.lost.values(), strict=True):
        lost = counted(round(figures / games, 1), "figure")
        print(f"  {side.name} ({level}) won {wins}, or {wins / games:.0%}, and lost {lost} a battle")
    print(f"  {tally.draws} drawn; {tally.rounds / games:.1f} rounds on average")
    print(f"  {terms.sides[0].name} scores {tally.score:.0%} (95% interval: {low:.0%} to {high:.0%})")
    print(f"  Ended by: {', '.join(f'{_ENDINGS.get(how, how)} {count}' for how, count in endings.items())}")
    if tally.only:
        print(f"  {tally.only}")
    if records:
        print(f"  The replays are in {records}.")
