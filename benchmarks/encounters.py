"""Whether encounters make sense: how they end, and how the result moves when one thing is changed."""

from random import Random
from statistics import fmean
from typing import Any

from benchmarks.estimates import Aim, change, mean, share
from benchmarks.section import Report, Run, battles, table
from benchmarks.self_play import Watched, measure, watched
from calibration.quick_battles import KINDS, Document
from skirmish import api
from skirmish.battle.records.measures import TITLES
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.rules.files import standard_rules
from skirmish.runner import rare_garbage_collection
from skirmish.table.layout import REGIONS

_AIMS = {
    "costly_wins": Aim(most=0.05),
    "too_many_prisoners": Aim(most=0),
    "followers_fled": Aim(0.5),
    "beaten_lost": Aim(most=0.45),
}
_CHANGES: dict[str, dict[str, Any]] = {
    "The usual": {},
    "8 askaris": {"askari": 8},
    "16 askaris": {"askari": 16},
    "In jungle": {"terrain": "jungle"},
    "Leadership 2": {"leadership": 2},
    "Leadership 6": {"leadership": 6},
    "Luck 4": {"luck": 4},
}
_ORDER = ["askari", "explorer", "sergeant", "guide", "bearer", "askari"]
_MARCHES: dict[str, dict[str, list[str]]] = {
    "Careless": {"order": ["bearer", "guide", "explorer", "sergeant", "askari"], "scouts": []},
    "The usual": {},
    "Prepared": {"order": _ORDER, "scouts": ["guide", "sergeant"]},
}
_WARRIORS = {"veldt": 27, "jungle": 21, "swamp": 23, "desert": 29, "mountain": 26}  # for a near-even fight


def encounter(
    kind: str = "ambush",
    terrain: str = "veldt",
    warriors: int = 18,
    leadership: int = 4,
    luck: int = 0,
    **followers: int,
) -> Document:
    heads = {"askari": 12, "bearer": 12} | followers
    return {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "benchmark",
        "kind": kind,
        "terrain": terrain,
        "explorer": {"leadership": leadership, "talents": {"luck": luck}},
        "followers": [{"role": role, "count": count} for role, count in heads.items()],
        "opposition": {"warriors": warriors},
    }


def of_a_kind(kind: str, seed: int) -> Watched:
    chance = Random(seed)
    askaris = chance.randint(6, 16)
    heads = {"askari": askaris, "bearer": chance.randint(6, 20)}
    heads |= {role: chance.randrange(2) for role in ("sergeant", "guide")}
    warriors = round(askaris * chance.uniform(1.2, 3))
    fight = encounter(kind, chance.choice(REGIONS), warriors, chance.randint(2, 6), **heads)
    game = watched(stage(check_encounter(fight), standard_rules(), seed).begin(seed, history=False))
    if game["score"] != 1:
        game["measures"]["beaten_lost"] = (0, 0)  # the aim is for beaten warriors alone
    return game


def by_kind(run: Run) -> dict[str, list[Watched]]:
    return {kind: run.each(of_a_kind, ((kind, seed) for seed in run.seeds(60))) for kind in KINDS}


def kinds(run: Run) -> Report:
    fought = by_kind(run)
    games = [game for each in fought.values() for game in each]
    results = [
        (
            f"`{kind}`",
            share(game["score"] for game in each),
            measure(each, "rounds"),
            measure(each, "won_by_goal"),
        )
        for kind, each in fought.items()
    ]
    titles = TITLES | {"beaten_lost": "Beaten warriors felled or taken"}
    rows = [(titles[name], found := measure(games, name), aim.judge(found)) for name, aim in _AIMS.items()]
    tables = (
        table(("Kind", "The expedition's score", "Rounds", "Ended by a goal"), results),
        table(("In all four", "Result", "Aim"), rows),
    )
    return Report("\n\n".join(tables), battles(games))


def resolved(fight: Document, seed: int) -> dict[str, float]:
    with rare_garbage_collection():
        outcome = api.resolve(fight, seed=seed)
    return {
        "won": outcome["winner"] == "expedition",
        "surprised": outcome.get("surprise") in ("caught", "startled"),
        "lost": fmean(fate in ("dead", "fled", "captured") for fate in outcome["fates"].values()),
    }


def changes(run: Run) -> Report:
    seeds, rows = run.seeds(50), []
    for name, facts in _CHANGES.items():
        games = run.each(resolved, ((encounter(**facts), seed) for seed in seeds))
        rows.append((name, share(game["won"] for game in games), mean(game["lost"] for game in games)))
    return Report(table(("Fight", "Expedition wins", "People lost"), rows), f"{battles(seeds)} a row")


def march(run: Run) -> Report:
    seeds, rows, wins = run.seeds(100), [], {}
    terrains = [REGIONS[seed % len(REGIONS)] for seed in seeds]
    for name, order in _MARCHES.items():
        fights = (
            encounter("ambush", t, _WARRIORS[t], sergeant=1, guide=1) | {"march": order} for t in terrains
        )
        games = run.each(resolved, zip(fights, seeds, strict=True))
        wins[name] = [game["won"] for game in games]
        surprised, lost = share(game["surprised"] for game in games), mean(game["lost"] for game in games)
        rows.append((name, share(wins[name]), surprised, lost))
    text = table(("Order of march", "Expedition wins", "Surprised", "People lost"), rows)
    gain = change(wins["Careless"], wins["Prepared"])
    text += f"\n\nPrepared over careless: {gain}. The aim is {Aim(0.15).judge(gain)}."
    return Report(text, f"{battles(seeds)} a row")
