"""How well the veteran plays: its strength against the other players, its idleness, and what it uses."""

import argparse
from collections import Counter
from collections.abc import Iterator

from joblib import Parallel, delayed

from benchmarks.conduct import Conduct, watching
from benchmarks.follies import FOLLIES, Follies
from calibration.cases import MIXED, begun, case_names
from skirmish.ai.players import play_out
from skirmish.army.lists import shipped_catalogue
from skirmish.battle.actions import all_kinds
from skirmish.battle.records.usage import Usage

_BATCH = 10


def batches(first: int, games: int) -> Iterator[range]:
    return (range(start, min(start + _BATCH, first + games)) for start in range(first, first + games, _BATCH))


def scores(name: str, other: str, seeds: range) -> list[float]:
    """The veteran's wins from each seat, with a draw as half."""
    won = [0.0, 0.0]
    for seed in seeds:
        for seat, levels in enumerate((("veteran", other), (other, "veteran"))):
            winner = play_out(begun(name, seed), levels).winner
            won[seat] += 0.5 if winner is None else winner == seat
    return won


def self_play(name: str, seeds: range) -> Counter[str]:
    counts = Counter[str]()
    for seed in seeds:
        battle = begun(name, seed)
        usage, conduct, follies = Usage(battle), Conduct(battle), Follies(battle)
        result = play_out(battle, ("veteran", "veteran"), watching(usage, conduct, follies))
        counts.update(follies.counts)
        if (fates := result.fates.get("explorer")) and ": " in name:
            counts.update(["explorers", f"explorer {fates[0]}"])
        counts.update([f"winner {result.winner}", f"ending {result.ending}"])
        counts.update(idle=conduct.most_idle >= 3, moves=conduct.moves, to_and_fro=conduct.to_and_fro)
        for use, count in usage.counts.items():
            counts[f"{use.kind} {use.name}"] += count
        profiles = [unit.profile for unit in battle.opening]
        counts.update({f"had trait {trait.name}" for profile in profiles for trait in profile.traits})
        counts.update({f"had weapon {weapon.name}" for profile in profiles for weapon in profile.weapons})
    return counts


def strength(parallel: Parallel, names: list[str], first: int, games: int, others: list[str]) -> None:
    print(f"| Battle | {' | '.join(f'Against `{other}`' for other in others)} |\n|---|{'---|' * len(others)}")
    for name in names:
        cells = []
        for other in others:
            won = parallel(delayed(scores)(name, other, seeds) for seeds in batches(first, games))
            one, two = (sum(batch[seat] for batch in won) / games for seat in (0, 1))
            cells.append(f"{(one + two) / 2:.0%} ({one * 100:.0f}, {two * 100:.0f})")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def conduct(parallel: Parallel, names: list[str], first: int, games: int, endings: bool) -> None:
    print("| Battle | First side wins | Second side wins | Drawn | Idle | To and fro |")
    print("|---|---|---|---|---|---|")
    total = Counter[str]()
    for name in names:
        counts = sum(
            parallel(delayed(self_play)(name, seeds) for seeds in batches(first, games)), Counter[str]()
        )
        total += counts
        shares = [counts[key] / games for key in ("winner 0", "winner 1", "winner None", "idle")]
        cells = [f"{share:.0%}" for share in (*shares, counts["to_and_fro"] / max(1, counts["moves"]))]
        if endings:
            cells.append(", ".join(f"{k[7:]} {n}" for k, n in counts.most_common() if k.startswith("ending")))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    battles = games * len(names)
    print(f"\nIdle: {total['idle']} of {battles} battles.")
    print(f"To and fro: {total['to_and_fro']} of {total['moves']} moves.")
    lost = total["explorer dead"] + total["explorer captured"]
    print(f"Explorers dead or captured: {lost} of {total['explorers']}.")
    for name, words in FOLLIES.items():
        print(f"| {words} | {100 * total[name] / battles:.1f} |")
    uses = (f"{kind.title} {100 * total[f'action {kind.tag}'] / battles:.0f}" for kind in all_kinds())
    print("\nIn 100 battles:", ", ".join(uses))
    catalogue = shipped_catalogue()
    for kind, known in (("trait", catalogue.traits), ("weapon", catalogue.weapons)):
        had = {name: total[f"had {kind} {name}"] for name in known}
        uses = (f"{name} {100 * total[f'{kind} {name}'] / count:.0f}" for name, count in had.items() if count)
        print(f"\nIn 100 battles that have the {kind}:", ", ".join(uses))
        print("In no battle:", ", ".join(name for name, count in had.items() if not count) or "none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("strength", "conduct"))
    parser.add_argument("battles", nargs="*", default=[*case_names(), MIXED])
    parser.add_argument(
        "--games", type=int, default=50, help="seeds for each battle; strength plays each twice"
    )
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning uses seeds below this")
    parser.add_argument("--against", default="random,rush,recruit", help="levels, with commas between")
    parser.add_argument("--endings", action="store_true", help="also say how the battles ended")
    options = parser.parse_args()
    with Parallel(-1) as parallel:
        if options.what == "strength":
            strength(parallel, options.battles, options.seed, options.games, options.against.split(","))
        else:
            conduct(parallel, options.battles, options.seed, options.games, options.endings)


if __name__ == "__main__":
    main()
