"""Prints a digest of each of many tables, battles and careers. Every system should print the same lines.

Keep one system's output in a file, and give that to another with `--against`.
"""

import argparse
import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path

from calibration import cases
from skirmish.ai.players import play_out
from skirmish.battle.engine.battle import Battle
from skirmish.battlefields.generate import TableSpec, generate, laid_table
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.expedition.computer.autopilot import Autopilot
from skirmish.expedition.computer.careers import new_career
from skirmish.expedition.saving import document_of
from skirmish.expedition.tables import standard_tables
from skirmish.river.laying import LAYOUTS, lay_valley
from skirmish.river.windows import windows
from skirmish.rules.files import standard_rules
from skirmish.scenario.file import shipped_scenarios
from skirmish.table.layout import REGIONS, Layout
from skirmish.table.table import table_for
from tests.bridge.meetings import encounter

KEPT = Path(__file__).parent.parent / "tests" / "cases" / "digests.txt"
_KEPT_SEEDS = {
    "table": (1, 2, 3),
    "river": (1,),
    "encounter": (1, 3, 4, 5),
    "mirror": (4, 8),
    "scenario": (6,),
    "random": (0,),
    "quick-career": (1,),
}
_FEATURES = (
    {},
    {"trail": True},
    {"camp": 6.5},
    {"village": True},
    {"waterway": True},
    {"trail": True, "camp": 7.0},
    {},
)


def _with_ground(layout: Layout) -> object:
    """The layout, and the numbers by which sight and movement on it are judged."""
    table = table_for(layout, standard_rules())
    return layout, [table.footing(0.5, afloat).ground.tolist() for afloat in (False, True)]


def _table(seed: int) -> object:
    river = ("", *LAYOUTS)[seed % 4]
    field = generate(TableSpec(REGIONS[seed % 5], 48, 36, river, **_FEATURES[seed % 7]), seed)
    return field.way, field.camp, _with_ground(field.layout)


def _river(seed: int) -> object:
    laid = lay_valley(tuple(LAYOUTS)[seed % 3], seed).laid
    offered = windows(laid, 4, 3)
    return laid, _with_ground(laid_table(offered[seed % len(offered)], REGIONS[seed % 5], seed, [])[0])


def _played(battle: Battle, *levels: str) -> object:
    """Every action and event, with each place to its last bit."""
    story: list[object] = []
    return play_out(
        battle, levels, lambda action, news: story.append((action, [e.event for e in news]))
    ), story


def _scenario(seed: int, *levels: str) -> object:
    names = sorted(shipped_scenarios())
    return _played(cases.begun(names[seed % len(names)], seed), *levels)


def _encounter(seed: int) -> object:
    kind = (*cases.ENCOUNTERS, "rescue")[seed % 6]
    fight = encounter(kind=kind, terrain=REGIONS[seed % 5], river=kind == "river-ambush" or seed % 7 < 2)
    if kind == "animal":
        fight["opposition"] = {"animal": ("lion", "buffalo", "hippo", "elephant")[seed // 6 % 4]}
    if kind == "rescue":
        fight["followers"].append({"role": "bearer", "count": 4, "held": True})
    staged = stage(check_encounter(fight), standard_rules(), seed)
    return _played(staged.begin(seed, history=False), "veteran", "veteran")


def _career(seed: int, quick: bool) -> object:
    game = new_career(seed, standard_tables(), standard_rules().model_dump())
    Autopilot(game, "careful", quick, None).play()
    return document_of(game)


KINDS: dict[str, Callable[[int], object]] = {
    "table": _table,
    "river": _river,
    "encounter": _encounter,
    "mirror": lambda seed: _played(cases.begun("mirror", seed), "veteran", "veteran"),
    "scenario": lambda seed: _scenario(seed, "veteran", "recruit"),
    "mixed": lambda seed: _played(cases.begun(cases.MIXED, seed), "veteran", "veteran"),
    "random": lambda seed: _scenario(seed, "random", "rush"),
    "master": lambda seed: _scenario(seed, "master", "veteran"),
    "quick-career": lambda seed: _career(seed, quick=True),
    "career": lambda seed: _career(seed, quick=False),
}


def line(kind: str, seed: int) -> str:
    return f"{kind} {seed} {hashlib.sha256(repr(KINDS[kind](seed)).encode()).hexdigest()[:16]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(KINDS), help=", ".join(KINDS))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=20, help="of each kind")
    parser.add_argument("--against", type=Path, help="another system's output: play its seeds, and count")
    parser.add_argument("--renew", action="store_true", help="rewrite the few that the tests keep")
    options = parser.parse_args()
    if options.renew:
        lines = (f"{line(kind, seed)}\n" for kind, seeds in _KEPT_SEEDS.items() for seed in seeds)
        KEPT.write_text("".join(lines), "utf-8", newline="\n")
        return
    if options.against:
        print(*_compared(options.against.read_text("utf-8").splitlines()), sep="\n")
        return
    for kind in options.kinds:
        for seed in range(options.first, options.first + options.seeds):
            print(line(kind, seed), flush=True)


def _compared(theirs: list[str]) -> Iterator[str]:
    for kind in KINDS:
        if lines := {int(each.split()[1]): each for each in theirs if each.startswith(f"{kind} ")}:
            differ = [seed for seed, each in lines.items() if line(kind, seed) != each]
            but = f", but not {differ}" if differ else ""
            yield f"{kind}: {len(lines) - len(differ)} of {len(lines)} are the same{but}"


if __name__ == "__main__":
    main()
