"""What sort of fights the scenarios give between veterans, and which mechanics decide them."""

from dataclasses import replace
from functools import cache
from typing import Any

from benchmarks.estimates import Aim, Estimate, change, share
from benchmarks.section import Report, Run, battles, table
from benchmarks.self_play import VETERANS, by_scenario, in_scenario, measure
from calibration.cases import case
from skirmish.ai.master.winning import score_of
from skirmish.ai.players import play_out
from skirmish.ai.veteran import player as veteran
from skirmish.army.profiles import vitality
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.measures import TITLES
from skirmish.dice.streams import Stream
from skirmish.rules.files import changed_rules
from skirmish.runner import rare_garbage_collection
from skirmish.scenario.building import Scenario, load_scenario
from skirmish.scenario.file import shipped_scenarios

_AIMS = {
    "felled": Aim(most=0.45),
    "felled_by_shooting": Aim(0.5),
    "groups_destroyed": Aim(most=0.12),
    "groups_broken": Aim(0.35, 0.6),
    "destroyed_at_once": Aim(most=0.05),
    "time_up": Aim(most=0.25),
    "rounds": Aim(5, 8, ".0f"),
}
# Each mechanic: a scenario that turns on it, and the rules without it.
_MECHANICS: dict[str, tuple[str, dict[str, Any]]] = {
    "Cover": ("camp-attack", {"shooting": {"soft_cover": 0, "hard_cover": 0}}),
    "Close range": ("camp-attack", {"shooting": {"close_range_penalty": 0}}),
    "Spotting": ("jungle-ambush", {"spotting": {"ap": 100}}),
    "Bodyguards": ("the-envoy", {"bodyguard": {"within": 0, "shots_per_round": 0, "goals": 100}}),
    "Irregulars' courage": ("camp-attack", {"courage": {"irregular_penalty": 0, "per_figure": 0}}),
}
_STRIDE = 2  # dice added to one leader, and taken from the other


def how_battles_go(run: Run) -> Report:
    fought = {name: games for name, games in by_scenario(run).items() if name != "man-eaters"}
    games = [game for each in fought.values() for game in each]
    found = {name: measure(games, name) for name in _AIMS}
    rows = [(TITLES[name], found[name], aim.judge(found[name])) for name, aim in _AIMS.items()]
    kinds = {name: case(name, 0).terms.sides[0].goal.kind for name in fought}
    raids = (game for name in fought if kinds[name] in ("raid", "break-through") for game in fought[name])
    by_goal = measure(raids, "won_by_goal")
    rows.append(("Raids and break-throughs that end by a goal", by_goal, Aim(1 / 3).judge(by_goal)))
    felled, shot, rounds = (found[name].value for name in ("felled", "felled_by_shooting", "rounds"))
    headline = (
        f"{felled:.0%} of the armed henchmen fall, {shot:.0%} of them to shooting, in {rounds:.1f} rounds"
    )
    return Report(table(("Measure", "Result", "Aim"), rows), battles(games), headline)


def scenarios(run: Run) -> Report:
    fought, rows = by_scenario(run), []
    for name, games in fought.items():
        won = share(game["score"] for game in games if game["score"] != 0.5)
        others = share(game["score"] == 0.5 for game in games), measure(games, "won_by_goal")
        rows.append((f"`{name}`", won, Aim(0.35, 0.65).judge(won), *others, measure(games, "rounds")))
    heads = ("Scenario", "First side's share of the wins", "Aim", "Drawn", "Ended by a goal", "Rounds")
    return Report(table(heads, rows), battles(*fought.values()))


@cache
def _without(mechanic: str) -> Scenario:
    name, changes = _MECHANICS[mechanic]
    return load_scenario(shipped_scenarios()[name], changed_rules(changes))


def _score(scenario: Scenario, seed: int, side: int = 0) -> float:
    with rare_garbage_collection():
        return score_of(play_out(scenario.begin(seed, history=False), VETERANS).winner, side)


def score_without(mechanic: str, seed: int) -> float:
    return _score(_without(mechanic), seed)


def mechanics(run: Run) -> Report:
    seeds, rows = run.seeds(120), []
    for mechanic, (name, _) in _MECHANICS.items():
        usual = [game["score"] for game in run.each(in_scenario, ((name, seed) for seed in seeds))]
        moved = change(usual, run.each(score_without, ((mechanic, seed) for seed in seeds)))
        size = moved if moved.value >= 0 else Estimate(-moved.value, -moved.high, -moved.low)
        rows.append((mechanic, f"`{name}`", moved, Aim(0.05).judge(size)))
    heads = ("Without", "Scenario", "Change in the first side's score", "Aim, either way")
    return Report(table(heads, rows), f"{len(seeds):,} pairs of battles a row")


def with_a_better_leader(attribute: str, seed: int) -> float:
    scenario, side = case("mirror", 0), seed % 2

    def changed(unit: Unit) -> Unit:
        dice = getattr(unit.profile, attribute) + (_STRIDE if unit.side == side else -_STRIDE)
        profile = replace(unit.profile, **{attribute: dice})
        profile = replace(profile, vit=vitality(profile.s, profile.rs, scenario.terms.rules.vitality))
        return unit.but(roster=replace(unit.roster, profile=profile), vit=profile.vit)

    units = tuple(changed(unit) if unit.roster.leader else unit for unit in scenario.units)
    return _score(replace(scenario, units=units), seed, side)


def leader(run: Run) -> Report:
    seeds, names = run.seeds(1000), {"ag": "Agility", "m": "Mind", "rs": "Resolve"}
    rows = [(names[key], share(run.each(with_a_better_leader, ((key, s) for s in seeds)))) for key in names]
    heads = (f"A leader with {2 * _STRIDE} more dice than its rival, in", "Its side's score on `mirror`")
    return Report(table(heads, rows), f"{battles(seeds)} a row")


def heeding_flags(name: str, seed: int) -> float:
    """The score of a veteran against one that ignores the flags."""
    battle, side, chance = case(name, 0).begin(seed // 2, history=False), seed % 2, Stream(seed)
    blind_to_them = replace(battle.terms, objectives=())
    while decision := battle.decision:
        view = battle.view(decision.side)
        view.terms = battle.terms if decision.side == side else blind_to_them
        battle.apply(veteran.choose(view, chance))
    assert battle.result is not None
    return score_of(battle.result.winner, side)


def flags(run: Run) -> Report:
    seeds, names = run.seeds(400), ("mirror", "the-wells")
    rows = [(f"`{name}`", share(run.each(heeding_flags, ((name, s) for s in seeds)))) for name in names]
    heads = ("Scenario", "A veteran's score against one that ignores the flags")
    return Report(table(heads, rows), f"{battles(seeds)} a row")
