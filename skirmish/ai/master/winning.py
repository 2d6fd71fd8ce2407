"""The chance of winning, with a draw as half. `calibration/winning.py` fits it to self-play."""

import json
from functools import cache

from skirmish.ai.master.prospects import prospects
from skirmish.ai.network import Network
from skirmish.arithmetic import tanh
from skirmish.battle.engine.position import Position
from skirmish.files.folders import shipped


@cache
def fitted() -> Network:
    return Network.of(json.loads(shipped("profiles", "fitted", "winning.json").read_text("utf-8")))


def chance_of_winning(position: Position, side: int, to_act: int | None) -> float:
    """For a position that keeps no secret: a battle that is over, or one that has been imagined."""
    odds = float(fitted().log_odds(prospects(position, to_act)[None])[0])
    return (1 + tanh((-odds if side else odds) / 2)) / 2


def score_of(winner: int | None, side: int) -> float:
    return 0.5 if winner is None else float(winner == side)
