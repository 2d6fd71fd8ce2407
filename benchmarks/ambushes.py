"""Whether fights hold up against a person: how ambushes end, which plan suits which, numbers, and tricks."""

from random import Random
from statistics import fmean
from typing import Any

from benchmarks.encounters import encounter
from benchmarks.estimates import Aim, mean, share
from benchmarks.section import Report, Run, battles, table
from calibration import scripted
from calibration.quick_battles import Document
from skirmish.bridge.concluding import conclude
from skirmish.bridge.encounter import check_encounter, read_encounter
from skirmish.bridge.staging import stage
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.table.layout import REGIONS

Game = dict[str, Any]
_PLANS = {
    "stands": "Stand",
    "runs": "Run, with a rearguard",
    "drops_a_load": "Run, and drop a load",
    "drops_everything": "Drop all, and run",
}
_CHARGES = (7, 12, 22)  # askaris
# The script, the fight, and the most that the trick should win.
_TRICKS = (
    ("soldiers_run", "forest-ambush", 0.0),
    ("everyone_runs", "ambush", 0.25),
    ("bearers_first", "ambush", 0.25),
    ("everyone_runs", "scenario jungle-ambush", 0.25),
    ("baits_the_tail", "ambush", 0.25),
    ("baits_the_tail", "river-ambush", 0.25),
    ("never_moves", "rescue", 0.25),
    ("shoots_from_afar", "rescue", 0.65),
    ("never_moves", "camp-attack", 0.65),
    ("never_moves", "scenario the-mission", 0.4),
    ("relays_the_loads", "scenario ivory-store", 0.65),
    ("sits_on_the_flag", "scenario the-ridge", 0.25),
)
_AS_THE_SECOND_SIDE = ("sits_on_the_flag",)


def any_fight(kind: str, seed: int, askaris: int = 0, odds: float = 0) -> Document:
    """With 6 to 14 askaris, 8 to 18 bearers and 1.2 to 3 warriors an askari, in each country in turn."""
    chance = Random(seed)
    heads = {"askari": askaris or chance.randint(6, 14), "bearer": chance.randint(8, 18)}
    heads |= {role: chance.randrange(2) for role in ("sergeant", "guide")}
    warriors = round(heads["askari"] * (odds or chance.uniform(1.2, 3)))
    fight = encounter(kind, REGIONS[seed % len(REGIONS)], warriors, chance.randint(2, 6), **heads)
    fight["followers"] += [{"role": "askari", "count": 3, "held": True}] * (kind == "rescue")
    return fight | {"stores": {"rations": 120}}


def fought(document: Document | str, seed: int, script: str = "veteran") -> Game:
    """`document` may be the name of a sample encounter."""
    fight = read_encounter(document) if isinstance(document, str) else check_encounter(document)
    battle = stage(fight, standard_rules(), seed).begin(seed, history=False)
    scripted.play(battle, getattr(scripted, script), until=lambda: battle.state.round > 0)
    ours, theirs = (fmean(u.places[0][0] for u in battle.state.on_table(side)) for side in (0, 1))
    scripted.play(battle, getattr(scripted, script))
    outcome, units = conclude(fight, battle), battle.state.units.values()
    explorer = battle.state.units["explorer"]
    return {
        "won": outcome["winner"] == "expedition",
        "by_goal": outcome["ended_by"] == "goal",
        "rounds": outcome["rounds"],
        "people": fmean(fate in ("dead", "fled", "captured") for fate in outcome["fates"].values()),
        "stores": sum(outcome["stores_lost"].values()) / (sum(fight.stores.values()) or 1),
        "left_the_explorer": outcome["ended_by"] == "goal" and explorer.status != "through",
        "unharmed": not any(unit.fallen for unit in units if unit.side == 0),
        "ahead": theirs > ours,
    }


def in_a_scenario(name: str, seed: int, script: str) -> Game:
    side = int(script in _AS_THE_SECOND_SIDE)
    battle = load_scenario(shipped_scenarios()[name], standard_rules()).begin(seed, history=False)
    scripted.play(battle, getattr(scripted, script), side)
    return {"won": battle.result is not None and battle.result.winner == side}


def _games(run: Run, fight: str, usual: int, script: str = "veteran") -> list[Game]:
    """`fight` is a kind of encounter, the sample ambush or a scenario."""
    seeds = run.seeds(usual)
    if fight.startswith("scenario "):
        return run.each(in_a_scenario, ((fight.split()[1], seed, script) for seed in seeds))
    documents = (fight if fight == "forest-ambush" else any_fight(fight, seed) for seed in seeds)
    return run.each(fought, ((each, seed, script) for each, seed in zip(documents, seeds, strict=True)))


def ambushes(run: Run) -> Report:
    games = _games(run, "ambush", 250)
    wins = [game for game in games if game["won"]]
    measures = (
        ("The expedition wins", share(game["won"] for game in games), Aim(0.35, 0.65)),
        ("Over by round 3", share(game["rounds"] <= 3 for game in games), Aim(most=0.2)),
        (
            "Wins that leave the explorer behind, or lose over half the stores",
            share(game["left_the_explorer"] or game["stores"] > 0.5 for game in wins),
            Aim(most=0.05),
        ),
    )
    rows = [(title, found, aim.judge(found)) for title, found, aim in measures]
    return Report(table(("Measure", "Result", "Aim"), rows), battles(games))


def plans(run: Run) -> Report:
    rows = []
    for script, title in _PLANS.items():
        games, cells = _games(run, "ambush", 100, script), list[object]()
        for ahead in (True, False):
            some = [game for game in games if game["ahead"] == ahead]
            cells += [share(game["won"] for game in some), mean(game["people"] for game in some)]
        rows.append((title, *cells, mean(game["stores"] for game in games)))
    heads = ("Plan", "Trap ahead: wins", "People lost", "Trap behind: wins", "People lost", "Stores lost")
    return Report(table(heads, rows), f"{battles(games)} a row")


def numbers(run: Run) -> Report:
    seeds, rows = run.seeds(60), []
    for askaris in _CHARGES:
        games = run.each(fought, ((any_fight("charge", seed, askaris, 2), seed) for seed in seeds))
        won, free = share(game["won"] for game in games), share(g["won"] and g["unharmed"] for g in games)
        rows.append((f"{askaris} askaris against {2 * askaris}", won, Aim(0.5, 0.75).judge(won), free))
    alone = encounter("charge", warriors=20, leadership=3, askari=0, bearer=0)
    won = share(game["won"] for game in run.each(fought, ((alone, seed) for seed in run.seeds(200))))
    rows.append(("The explorer alone against 20", won, Aim(most=0.02).judge(won), ""))
    heads = ("Charge", "Expedition wins", "Aim", "Wins with nobody felled")
    return Report(table(heads, rows), f"{battles(seeds)} a row, and {run.size(200)} in the last")


def tricks(run: Run) -> Report:
    rows = []
    for script, fight, most in _TRICKS:
        games = _games(run, fight, 40, script)
        won = share(game["won"] for game in games)
        rows.append(
            (getattr(scripted, script).__doc__, f"`{fight.split()[-1]}`", won, Aim(most=most).judge(won))
        )
    return Report(table(("Trick", "Fight", "Wins", "Aim"), rows), f"{battles(games)} a row")
