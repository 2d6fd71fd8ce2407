"""Whole careers, played with no window."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from skirmish.dice.streams import derive
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.computer.autopilot import Autopilot
from skirmish.expedition.rules.careers import roll_explorer
from skirmish.expedition.schema.tables import Tables
from skirmish.processes import worker_pool


def new_career(seed: int, tables: Tables, rules: Mapping[str, Any], length: int = 0) -> Campaign:
    return Campaign.begin([roll_explorer(tables, seed)], seed, length, tables, rules)


def play_careers(
    games: int,
    seed: int,
    style: str,
    quick: bool,
    tables: Tables,
    rules: Mapping[str, Any],
    jobs: int | None,
    replays: Path | None = None,
) -> list[dict[str, Any]]:
    """Plays careers, each with its own seed, so that the number of workers changes no result."""
    from joblib import cpu_count

    workers = min(games, jobs or (cpu_count() if games > (100 if quick else 8) else 1))
    careers = [(derive(seed, "career", game), style, quick, tables, rules, replays) for game in range(games)]
    if workers == 1:
        return [_play_one(*career) for career in careers]
    pool = worker_pool(workers)
    try:
        return [played.result() for played in [pool.submit(_play_one, *career) for career in careers]]
    finally:
        pool.shutdown(kill_workers=True)


def _play_one(
    seed: int, style: str, quick: bool, tables: Tables, rules: Mapping[str, Any], replays: Path | None
) -> dict[str, Any]:
    game = new_career(seed, tables, rules)
    Autopilot(game, style, quick, replays).play()
    career = game.player.career
    return {
        "expeditions": career.expeditions,
        "battles": career.battles,
        "points": career.points,
        "survived": career.fate != "dead",
        "death": career.death,
        "explorer": career.explorer.name,
        "speciality": career.explorer.speciality,
        "months": game.player.month,
        "tables": tables.name,
        "rules": game.rules["name"],
    }
