"""What sort of fights the standard rules give between veterans, and which of their mechanics decide them."""

import argparse
import statistics
from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from typing import Any

from joblib import Parallel, delayed

from skirmish.ai.players import play_out
from skirmish.ai.veteran import player as veteran
from skirmish.army.profiles import vitality
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.measures import TITLES, Counts, Measuring
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.dice.streams import Stream
from skirmish.rules.files import changed_rules
from skirmish.scenario.building import Scenario, load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.table.layout import REGIONS

_FRESH = 1_000_000  # no seed from here on was tuned on
_KINDS = ("charge", "ambush", "camp-attack", "river-ambush")
_UNUSUAL = ("tutorial", "man-eaters")
# Each mechanic: a scenario that turns on it, and the rules without it.
_MECHANICS: dict[str, tuple[str, dict[str, Any]]] = {
    "Cover": ("camp-attack", {"shooting": {"soft_cover": 0, "hard_cover": 0}}),
    "Close range": ("camp-attack", {"shooting": {"close_range_penalty": 0}}),
    "Spotting": ("jungle-ambush", {"spotting": {"ap": 100}}),
    "Bodyguards": ("the-envoy", {"bodyguard": {"within": 0, "shots_per_round": 0, "goals": 100}}),
    "Irregulars' courage": ("camp-attack", {"courage": {"irregular_penalty": 0, "per_figure": 0}}),
}
_STRIDE = 2  # dice added to one leader, and taken from the other


def _scenario(name: str, base: str = "standard", without: str = "") -> Scenario:
    changes = _MECHANICS[without][1] if without else {}
    return load_scenario(shipped_scenarios()[name], changed_rules({"base": base, **changes}))


def _measured(scenario: Scenario, seed: int, side: int = 0) -> Counts:
    battle = scenario.begin(seed, history=False)
    measuring = Measuring(battle)
    play_out(battle, ("veteran", "veteran"), measuring.note)
    return measuring.counts(side)


def in_scenario(name: str, seed: int, base: str, without: str = "") -> Counts:
    return _measured(_scenario(name, base, without), seed)


def in_encounter(kind: str, seed: int, base: str, leadership: int = 0) -> Counts:
    chance = Random(seed)
    askaris = chance.randint(6, 16)
    heads = {"askari": askaris, "bearer": chance.randint(6, 20)}
    heads |= {role: chance.randrange(2) for role in ("sergeant", "guide")}
    terrain, rolled = chance.choice(REGIONS), chance.randint(2, 6)
    encounter = {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "benchmark",
        "kind": kind,
        "terrain": terrain,
        "explorer": {"leadership": leadership or rolled},
        "followers": [{"role": role, "count": count} for role, count in heads.items()],
        "opposition": {"warriors": round(askaris * chance.uniform(1.2, 3))},
    }
    counts = _measured(stage(check_encounter(encounter), changed_rules({"base": base}), seed), seed)
    return counts if counts["score"][0] == 1 else counts | {"beaten_lost": (0, 0)}  # of warriors alone


def with_a_better_leader(attribute: str, seed: int) -> float:
    scenario, side = _scenario("mirror"), seed % 2

    def changed(unit: Unit) -> Unit:
        dice = getattr(unit.profile, attribute) + (_STRIDE if unit.side == side else -_STRIDE)
        profile = replace(unit.profile, **{attribute: dice})
        profile = replace(profile, vit=vitality(profile.s, profile.rs, scenario.terms.rules.vitality))
        return unit.but(roster=replace(unit.roster, profile=profile), vit=profile.vit)

    units = tuple(changed(unit) if unit.roster.leader else unit for unit in scenario.units)
    return _measured(replace(scenario, units=units), seed, side)["score"][0]


def heeding_flags(name: str, seed: int) -> float:
    """The score of a veteran against one that pays the flags no heed."""
    battle, side, chance = _scenario(name).begin(seed // 2, history=False), seed % 2, Stream(seed)
    blind_to_them = replace(battle.terms, objectives=())
    while decision := battle.decision:
        view = battle.view(decision.side)
        view.terms = battle.terms if decision.side == side else blind_to_them
        battle.apply(veteran.choose(view, chance))
    assert battle.result is not None
    return 0.5 if battle.result.winner is None else battle.result.winner == side


def _each(fight: Callable[..., Any], jobs: Iterable[tuple[Any, ...]]) -> list[Any]:
    return list(Parallel(-1)(delayed(fight)(*job) for job in jobs))


def _mean(values: Iterable[float], scale: float = 100) -> str:
    numbers = [scale * value for value in values]
    return f"{statistics.mean(numbers):.1f} ± {1.96 * statistics.stdev(numbers) / len(numbers) ** 0.5:.1f}"


def _table(fought: dict[str, list[Counts]]) -> None:
    columns = {**fought, "All": [counts for each in fought.values() for counts in each]}
    print(f"| Measure | {' | '.join(columns)} |")
    for name, title in TITLES.items():
        sums = ([sum(counts[name][k] for counts in each) for k in (0, 1)] for each in columns.values())
        style = ".1f" if name == "rounds" else ".0%"
        cells = (format(part / whole, style) if whole else "" for part, whole in sums)
        print(f"| {title} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "what", choices=("scenarios", "encounters", "leadership", "mechanics", "leader", "flags")
    )
    parser.add_argument("only", nargs="*", help="the scenarios, kinds, mechanics or attributes to measure")
    parser.add_argument("--games", type=int, default=200, help="for each scenario, kind or change")
    parser.add_argument("--seed", type=int, default=_FRESH)
    parser.add_argument("--base", default="standard", help="the set of rules, for scenarios and encounters")
    options = parser.parse_args()
    seeds, base, only = range(options.seed, options.seed + options.games), options.base, options.only
    if options.what == "scenarios":
        names = only or [name for name in shipped_scenarios() if name not in _UNUSUAL]
        _table({name: _each(in_scenario, ((name, seed, base) for seed in seeds)) for name in names})
    elif options.what == "encounters":
        _table({kind: _each(in_encounter, ((kind, seed, base) for seed in seeds)) for kind in only or _KINDS})
    elif options.what == "leadership":
        worse = list[float]()
        for rating in (6, 5, 4, 3, 2):
            fought = _each(in_encounter, ((k, s, base, rating) for k in only or _KINDS for s in seeds))
            scores = [counts["score"][0] for counts in fought]
            gain = _mean(b - a for a, b in zip(worse, scores, strict=True)) if worse else ""
            print(f"| {rating} | {_mean(scores)} | {gain} |", flush=True)
            worse = scores
    elif options.what == "mechanics":
        for mechanic in only or _MECHANICS:
            name = _MECHANICS[mechanic][0]
            usual, bare = (
                _each(in_scenario, ((name, s, base, off) for s in seeds)) for off in ("", mechanic)
            )
            moves = (b["score"][0] - a["score"][0] for a, b in zip(usual, bare, strict=True))
            print(f"| {mechanic} | `{name}` | {_mean(moves)} |", flush=True)
    elif options.what == "leader":
        for attribute in only or ("ag", "m", "rs"):
            scores = _each(with_a_better_leader, ((attribute, seed) for seed in seeds))
            print(f"| {attribute} | {_mean(score - 0.5 for score in scores)} |", flush=True)
    else:
        for name in only or ("mirror", "the-wells"):
            print(
                f"| `{name}` | {_mean(_each(heeding_flags, ((name, seed) for seed in seeds)))} |", flush=True
            )


if __name__ == "__main__":
    main()
