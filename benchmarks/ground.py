"""What hills and buildings do to a battle, and what the veteran does with them."""

import time
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache

from benchmarks.estimates import Aim, Estimate, change, mean, ratio, share
from benchmarks.section import Report, Run, battles, table
from calibration.cases import case
from skirmish.ai.master.winning import score_of
from skirmish.ai.players import play_out
from skirmish.ai.veteran import player as veteran
from skirmish.ai.veteran.weights import Weights, standard_weights
from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.units import Unit
from skirmish.dice.streams import Stream
from skirmish.files.models import check
from skirmish.rules.files import standard_rules
from skirmish.runner import rare_garbage_collection
from skirmish.scenario.building import Scenario, build
from skirmish.scenario.file import ScenarioFile
from skirmish.table.layout import Layout
from skirmish.table.table import table_for

_TURNS_ON = {"the-mission": "building", "the-ridge": "hill"}
_GENERATED = "generated"
_SEEDS_A_TABLE = 10
_HEEDLESS = replace(standard_weights(), crest=0, garrison=0, firing=0)
_SHARES = {
    "Shots from above the target": ("shots from above", "shots"),
    "Halts in dead ground, by units with no shots that would be seen on the flat": ("hidden", "halts"),
    "Blows from above": ("blows from above", "blows"),
    "Shots from a building": ("shots from indoors", "shots"),
}
_COUNTS = {
    "Blows at a garrison, in a battle": "blows at a garrison",
    "Fires set": "set-fire",
    "Fires beaten out": "beat-out",
    "Units burned": "burned",
}


def without(layout: Layout, *kinds: str) -> Layout:
    return replace(layout, pieces=tuple(piece for piece in layout.pieces if piece.kind not in kinds))


class GroundUse:
    """Counts what each side does with the ground. Call `note` after each action."""

    def __init__(self, battle: Battle) -> None:
        self._state, self.counts = battle.state, Counter[str]()
        self._flat = table_for(without(battle.terms.layout, "hill"), battle.terms.rules)

    def note(self, action: Action, entries: list[e.Entry]) -> None:
        for entry in entries:
            match entry.event:
                case e.Attacked(strike) if strike.answers is None and not strike.bystander:
                    unit, target = (self._state.units[name] for name in (strike.attacker, strike.target))
                    sort = "shots" if strike.mode == "shot" else "blows"
                    self.counts[sort] += 1
                    self.counts[f"{sort} from above"] += strike.height > 0
                    self.counts[f"{sort} from indoors"] += self._is_indoors(unit)
                    self.counts[f"{sort} at a garrison"] += self._is_indoors(target)
                case e.Changed(name, "done") if (unit := self._state.units[name]).fighting:
                    self._note_shelter(unit)
                case e.Changed(_, "set-fire" | "beat-out" | "burned" as what):
                    self.counts[what] += 1

    def _is_indoors(self, unit: Unit) -> bool:
        return self._state.table.any_indoors(unit.bases)

    def _note_shelter(self, unit: Unit) -> None:
        """For a unit with no shots that guns would see on a flat table: whether a hill hides it from all."""
        state = self._state
        if unit.is_armed and not (unit.profile.ranged_weapons or state.in_contact(unit)):
            guns = [each for each in state.enemies(unit) if each.profile.ranged_weapons]
            if any(self._flat.any_sees(gun.bases, unit.bases) for gun in guns):
                self.counts["halts"] += 1
                self.counts["hidden"] += not any(state.sees(gun, unit) for gun in guns)


@lru_cache(maxsize=4)
def _generated(number: int) -> Scenario:
    """The force `mirror` on each side of a mountain table with a village."""
    sides = [{"name": edge, "edge": edge, "force": "mirror"} for edge in ("west", "east")]
    ground = {"generate": True, "region": "mountain", "village": True, "seed": number}
    return build(check(ScenarioFile, {"table": ground, "sides": sides}), standard_rules())


def _scenario(name: str, seed: int) -> Scenario:
    return _generated(seed // _SEEDS_A_TABLE) if name == _GENERATED else case(name, 0)


def _on(scenario: Scenario, layout: Layout) -> Scenario:
    return replace(scenario, terms=replace(scenario.terms, layout=layout))


@cache
def _lacking(name: str) -> Scenario:
    scenario = case(name, 0)
    return _on(scenario, without(scenario.terms.layout, _TURNS_ON[name]))


def played(scenario: Scenario, seed: int, *weights: Weights) -> dict[str, float]:
    """The counts, and the first side's score."""
    battle, stream = scenario.begin(seed, history=False), Stream(seed)
    use = GroundUse(battle)
    with rare_garbage_collection():
        while decision := battle.decision:
            action = veteran.choose(battle.view(decision.side), stream, weights[decision.side])
            use.note(action, battle.apply(action))
    assert battle.result is not None
    return {**use.counts, "score": score_of(battle.result.winner, 0)}


def as_shipped(name: str, seed: int) -> dict[str, float]:
    return played(_scenario(name, seed), seed, standard_weights(), standard_weights())


def rushed(seed: int) -> dict[str, float]:
    use = GroundUse(battle := _scenario(_GENERATED, seed).begin(seed, history=False))
    play_out(battle, ("rush", "rush"), use.note)
    return dict(use.counts)


def score_without(name: str, seed: int) -> float:
    return played(_lacking(name), seed, standard_weights(), standard_weights())["score"]


def against_the_heedless(seed: int) -> float:
    side, weights = seed % 2, (standard_weights(), _HEEDLESS)
    score = played(_scenario(_GENERATED, seed), seed // 2, weights[side], weights[1 - side])["score"]
    return 1 - score if side else score


def scenarios(run: Run) -> Report:
    seeds, rows = run.seeds(300), []
    for name, kind in _TURNS_ON.items():
        tasks = [(name, seed) for seed in seeds]
        usual = [game["score"] for game in run.each(as_shipped, tasks)]
        won, moved = share(usual), change(usual, run.each(score_without, tasks))
        size = moved if moved.value >= 0 else Estimate(-moved.value, -moved.high, -moved.low)
        rows.append((f"`{name}`", won, Aim(0.35, 0.65).judge(won), f"{kind}s", moved, Aim(0.1).judge(size)))
    heads = ("Scenario", "First side's score", "Aim", "Without its", "Change", "Aim, either way")
    return Report(table(heads, rows), f"{len(seeds):,} pairs of battles a row")


def use(run: Run) -> Report:
    seeds, names = run.seeds(200), (*_TURNS_ON, _GENERATED)
    fought = [run.each(as_shipped, ((name, seed) for seed in seeds)) for name in names]
    fought.append(run.each(rushed, ((seed,) for seed in seeds)))
    rows = [
        (title, *(ratio((game.get(part, 0), game.get(whole, 0)) for game in games) for games in fought))
        for title, (part, whole) in _SHARES.items()
    ]
    rows += [
        (title, *(mean((game.get(key, 0) for game in games), ".1f") for games in fought))
        for title, key in _COUNTS.items()
    ]
    heeds = share(run.each(against_the_heedless, ((seed,) for seed in seeds)))
    text = table(("", *(f"`{name}`" for name in _TURNS_ON), "Generated", "Generated, with `rush`"), rows)
    text += f"\n\nThere the veteran scores {heeds} against one that seeks no crest, building or fire."
    return Report(text, f"{battles(seeds)} a column")


def speed(run: Run) -> Report:
    rows, seeds = [], run.seeds(200)
    for forces, known in (("that the computer has not met before", False), ("that it knows", True)):
        pairs = [_with_and_without(seed + known * len(seeds), known) for seed in (0, *seeds)]
        slower = ratio(
            ((both - neither, neither) for both, neither in pairs[1:]), "+.0%"
        )  # the first warms up
        rows.append((f"With forces {forces}", slower, Aim(most=0.25).judge(slower)))
    heads = ("A battle with both, against one with neither", "Time", "Aim")
    return Report(table(heads, rows), f"{len(seeds)} pairs of battles a row")


def _with_and_without(seed: int, known: bool) -> list[float]:
    """The seconds on a generated table as it is, and with no hills and its buildings as solid huts."""
    scenario = _scenario(_GENERATED, seed)
    layout = scenario.terms.layout
    huts = tuple(
        replace(p, kind="hut") if p.kind == "building" else p for p in without(layout, "hill").pieces
    )
    forces = _first_table() if known else scenario
    pair, turn = (_on(forces, layout), _on(forces, replace(layout, pieces=huts))), -1 if seed % 2 else 1
    return [_seconds(each, seed) for each in pair[::turn]][
        ::turn
    ]  # the first to play fills caches for the other


@cache
def _first_table() -> Scenario:
    return _generated(0)


def _seconds(scenario: Scenario, seed: int) -> float:
    began = time.process_time()
    with rare_garbage_collection():
        play_out(scenario.begin(seed, history=False), ("veteran", "veteran"))
    return time.process_time() - began
