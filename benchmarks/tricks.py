"""Whether any trick beats careful play: games of three expeditions, each seed played in every style."""

import argparse
from collections import Counter
from statistics import mean, stdev

from joblib import Parallel, delayed

from skirmish.expedition.computer.autopilot import Autopilot
from skirmish.expedition.computer.careers import new_career
from skirmish.expedition.computer.styles import STYLES
from skirmish.expedition.tables import standard_tables

LENGTH = 3


def game(style: str, seed: int) -> Counter[str]:
    played = new_career(seed, standard_tables(), {}, LENGTH)
    Autopilot(played, style, quick=True).play()
    player = played.player
    return Counter(
        points=player.score,
        deaths=sum(career.fate == "dead" for career in player.careers),
        fights=len(player.fought),
        welcomes=sum(id.endswith(":friends") for id in played.chart.published),
        dead=sum(person.status == "dead" for person in player.people.values()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning used seeds below this")
    parser.add_argument("--only", nargs="+", choices=STYLES, help="the styles to set against careful play")
    options = parser.parse_args()
    careful: list[int] = []
    for style in ["careful", *options.only] if options.only else STYLES:
        games = Parallel(-1)(delayed(game)(style, options.seed + k) for k in range(options.games))
        points, made = [each["points"] for each in games], LENGTH * len(games)
        careful = careful or points
        leads = [own - other for own, other in zip(points, careful, strict=True)]
        margin = 1.96 * stdev(leads) / len(leads) ** 0.5
        total = sum(games, Counter[str]())
        print(
            f"{style}: {mean(points):.1f} points, {mean(leads):+.1f} ± {margin:.1f}; "
            f"home {1 - total['deaths'] / made:.0%}; an expedition:",
            ", ".join(f"{total[key] / made:.1f} {key}" for key in ("fights", "welcomes", "dead")),
        )


if __name__ == "__main__":
    main()
