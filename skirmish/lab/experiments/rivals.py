"""Whom each profile beats and loses to at its fair price, and what happens in those battles."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from skirmish.army.forces import Recruit
from skirmish.army.profiles import Profile
from skirmish.battle.records.deeds import Deeds
from skirmish.lab.experiments.random_forces import cost
from skirmish.lab.running.battle_pairs import Force, Fought
from skirmish.lab.statistics.dependence import style_of
from skirmish.lab.statistics.observations import Observations
from skirmish.lab.statistics.regression import Estimates, Z
from skirmish.lab.statistics.score_intervals import mean_score, rounded
from skirmish.lab.statistics.verdicts import FEWEST_PAIRS

_MOST_BY_NAME = 14  # in a longer list two profiles meet too seldom, so enemies are told by their style
_BEYOND_DOUBT = 2.5  # standard errors, since each profile has several enemies
_LEAST_EDGE = 0.05
_ON_THE_FIELD = ("losses", "nobody-left", "withdrawal", "surrender")


_Unit = tuple[Recruit, Deeds]


class _Met(NamedTuple):
    fought: Fought
    force: int  # which of the pair's forces is ours
    score: float  # less luck, and as if the two forces were worth the same
    is_close: bool  # the two were worth nearly the same


class _Battle(NamedTuple):
    met: _Met
    seat: int  # of the pair's first force
    score: float
    ours: list[_Unit]
    theirs: list[_Unit]


class Rivals:
    def __init__(self, observations: Observations, found: Estimates, profiles: Sequence[Profile]) -> None:
        named = {profile.name for profile in profiles} if len(profiles) <= _MOST_BY_NAME else set()
        self._met = defaultdict[str, dict[str, list[_Met]]](lambda: defaultdict(list))
        for fought, expected in zip(observations.fought, observations.expected(found), strict=True):
            score = fought.result.score - fought.result.mean_luck - expected + 0.5
            for k, got in enumerate((score, 1 - score)):
                ours, theirs = _leading(fought.pair.forces[k]), _leading(fought.pair.forces[1 - k])
                enemy = theirs.name if theirs.name in named else style_of(theirs)
                self._met[ours.name][enemy].append(_Met(fought, k, got, abs(expected - 0.5) < 0.1))

    def of(self, name: str) -> dict[str, Any]:
        """Its own `deeds`, and its enemies, with the most one-sided meeting first."""
        battles = (battle for met in self._met[name].values() for each in met for battle in _battles(each))
        own = [[unit] for battle in battles for unit in battle.ours if unit[0].name == name]
        beats, loses_to = list[dict[str, Any]](), list[dict[str, Any]]()
        for enemy, met in self._met[name].items():
            score, (low, high) = mean_score([each.score for each in met], _BEYOND_DOUBT)
            if len(met) >= FEWEST_PAIRS and abs(score - 0.5) >= _LEAST_EDGE and not low <= 0.5 <= high:
                (beats if score > 0.5 else loses_to).append(_described(enemy, met, float(score > 0.5)))
        return {
            "deeds": _tally(own) if own else None,
            "beats": sorted(beats, key=lambda each: -each["score"]),
            "loses_to": sorted(loses_to, key=lambda each: each["score"]),
        }


def _leading(force: Force) -> Profile:
    """A force is dealt round its first unit, but a mixed one is known by what most of its points went on."""
    points = Counter[Profile]()
    for unit in force:
        points[unit.profile] += unit.points
    return force[0].profile if 3 * points[force[0].profile] >= cost(force) else points.most_common(1)[0][0]


def _battles(met: _Met) -> list[_Battle]:
    pair, result = met.fought

    def deeds(seat: int, k: int) -> list[_Unit]:
        return list(zip(pair.forces[k], map(Deeds._make, result.deeds[seat][k]), strict=True))

    return [
        _Battle(met, seat, abs(met.force - score), deeds(seat, met.force), deeds(seat, 1 - met.force))
        for seat, score in enumerate(result.scores)
    ]


def _described(enemy: str, met: list[_Met], usual_score: float) -> dict[str, Any]:
    battles = [battle for each in met for battle in _battles(each)]
    ours, theirs = _tally([b.ours for b in battles]), _tally([b.theirs for b in battles])
    usual = [battle for battle in battles if battle.score == usual_score] or battles

    def oddness(battle: _Battle) -> float:
        sides = ((battle.ours, ours), (battle.theirs, theirs))
        apart = sum(abs(_felled(units) - it["felled"]) for units, it in sides)
        apart += sum(abs(math.log(_figures(units) / it["figures"])) for units, it in sides)
        apart += sum(abs(_share_shot(_tally([units])) - _share_shot(it)) for units, it in sides) / 2
        apart += abs(battle.met.fought.result.luck[battle.seat])
        return float(apart + (not battle.met.is_close) + _is_by_goal(battle) * (by_goal < 0.5))

    by_goal = fmean(map(_is_by_goal, usual))
    typical = min(usual, key=oddness)
    return {
        "enemy": enemy,
        "games": len(battles),
        **rounded(*mean_score([each.score for each in met], Z)),
        "ours": ours,
        "theirs": theirs,
        "by_goal": round(by_goal, 2),
        "replay": (typical.met.fought.pair, typical.seat),  # until `write_replays` has written it
    }


def _is_by_goal(battle: _Battle) -> bool:
    return battle.met.fought.result.endings[battle.seat] not in _ON_THE_FIELD


def _figures(units: list[_Unit]) -> int:
    return sum(unit.figures for unit, _ in units)


def _share_shot(tally: dict[str, float]) -> float:
    return tally["shots"] / (tally["shots"] + tally["blows"] or 1)


def _felled(units: list[_Unit]) -> float:
    return fmean([done.felled for _, done in units], [unit.figures for unit, _ in units])


def _tally(battles: list[list[_Unit]]) -> dict[str, float]:
    """The figures in one of these forces, the share of them felled, and the means for a unit in a battle."""
    units = [unit for battle in battles for unit in battle]
    means = {key: fmean(getattr(it, key) for _, it in units) for key in ("shots", "blows", "wounds", "broke")}
    means["attacked"] = fmean(done.shots + done.blows > 0 for _, done in units)
    means |= {"felled": _felled(units), "figures": _figures(units) / len(battles)}
    return {key: round(mean, 2) for key, mean in means.items()}
