"""The ways to tip a scenario towards one side, each as a ladder of ever larger changes."""

import copy
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from skirmish.army.lists import unique
from skirmish.battle.engine.units import Roster
from skirmish.battle.goals import all_goals
from skirmish.files.errors import BadInput
from skirmish.files.models import check
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import Scenario, build
from skirmish.scenario.file import ScenarioFile
from skirmish.scenario.writing import Document, figures_in
from skirmish.table.placing import ELBOW_ROOM, spots_around
from skirmish.wording import counted, listed

_MOST_STEPS = 60
_MOST_SPOTS = 40  # places tried for one more figure
_SMALLEST_GROUP = 3  # figures in a group that is thinned or newly raised
_NEEDED = {
    "share": "the share of its figures that must get there",
    "points": "the points that it needs from flags",
    "figures": "the figures that it must bring down",
    "loads": "the loads that it must carry off",
}


class Rung(NamedTuple):
    document: Document
    words: str


class Lever(NamedTuple):
    name: str
    by_figures: bool  # it changes numbers, so enough steps are sure to help
    rungs: list[Rung]


def scenario_of(document: Document, rules: Rules) -> Scenario:
    return build(check(ScenarioFile, document), rules)


def levers(document: Document, rules: Rules, weaker: int) -> list[Lever]:
    """The levers for a `spelt_out` document. Rounds go both ways, since either may help `weaker`."""
    scenario = scenario_of(document, rules)
    rounds = scenario.terms.rounds
    ladders = {
        "more figures": _by_figures(document, scenario, weaker, _reinforced),
        "fewer figures": _by_figures(document, scenario, 1 - weaker, _thinned),
        "easier goal": _by_goal(document, scenario, weaker, -1),
        "harder goal": _by_goal(document, scenario, 1 - weaker, 1),
        "fewer rounds": _by_rounds(document, rounds, range(rounds - 1, (rounds - 1) // 2, -1)),
        "more rounds": _by_rounds(document, rounds, range(rounds + 1, min(100, rounds * 3 // 2) + 1)),
    }
    rungs = {name: list(islice(ladder, _MOST_STEPS)) for name, ladder in ladders.items()}
    return [Lever(name, "figures" in name, found) for name, found in rungs.items() if found]


def _by_rounds(document: Document, now: int, rounds: range) -> Iterator[Rung]:
    for each in rounds:
        yield Rung(document | {"rounds": each}, f"Play {counted(each, 'round')}, not {now}.")


def _by_goal(document: Document, scenario: Scenario, side: int, way: int) -> Iterator[Rung]:
    who = scenario.terms.sides[side]
    strides = {"share": 0.05, "points": max(1, round(who.goal.points / 10)), "figures": 1, "loads": 1}
    for key in strides.keys() & all_goals()[who.goal.kind].keys:
        now = getattr(who.goal, key)
        for step in range(1, 7 if now else 0):
            changed, value = copy.deepcopy(document), round(now + way * step * strides[key], 2)
            entry = changed["sides"][side]
            goal = {"kind": entry["goal"]} if isinstance(entry["goal"], str) else entry["goal"]
            entry["goal"] = goal | {key: value}
            if not _can_be_played(changed, scenario.terms.rules):
                break
            numbers = f"{now:.0%} to {value:.0%}" if key == "share" else f"{now} to {value}"
            verb = "raise" if way > 0 else "cut"
            yield Rung(changed, f"{who.name}: {verb} {_NEEDED[key]} from {numbers}.")


_Step = Callable[[Document, int, dict[str, Roster], Rules], bool]


def _by_figures(document: Document, scenario: Scenario, side: int, step: _Step) -> Iterator[Rung]:
    """Applies `step` repeatedly to a side's armed groups, or to its other armed units if it has none."""
    own = (unit for unit in scenario.units if unit.side == side)
    free = [unit.roster for unit in own if unit.is_armed and not (unit.roster.decoy or unit.captive)]
    groups = [roster for roster in free if _can_be_resized(roster)]
    rosters = {roster.id: roster for roster in groups or free}
    first, most = _sizes(document, side), 2 * sum(roster.figures for roster in free)
    for _ in range(most):
        document = copy.deepcopy(document)
        if not step(document, side, rosters, scenario.terms.rules):
            return
        sizes = _sizes(document, side)
        changes = (_in_words(roster, first.get(id, 0), sizes.get(id, 0)) for id, roster in rosters.items())
        said = listed([change for change in changes if change])
        yield Rung(document, f"{scenario.terms.sides[side].name}: {said}.")


def _can_be_resized(roster: Roster) -> bool:
    """The leader's group, and one that a goal names, are as the author meant them."""
    return roster.profile.kind != "character" and not (roster.leader or roster.wanted)


def _in_words(roster: Roster, before: int, after: int) -> str:
    if before == after:
        return ""
    if not after:
        return f"leave out {roster.name}"
    if before:
        return f"{'raise' if after > before else 'cut'} {roster.name} from {before} to {after}"
    alone = roster.profile.kind == "character"
    return f"add another {roster.profile.name}" if alone else f"add a unit of {after} like {roster.name}"


def _sizes(document: Document, side: int) -> dict[str, int]:
    return {unit["id"]: figures_in(unit) for unit in document["sides"][side]["units"]}


def _thinned(document: Document, side: int, rosters: dict[str, Roster], rules: Rules) -> bool:
    units = document["sides"][side]["units"]
    loose = {id for id, roster in rosters.items() if not (roster.leader or roster.wanted)}
    spare = [unit for unit in units if unit["id"] in loose]
    unit = max(reversed(spare), key=figures_in, default=None)
    if unit and (size := figures_in(unit)) > _SMALLEST_GROUP:
        unit["figures"] = size - 1
        if len(unit.get("at") or ()) == size:
            unit["at"].pop()
        return True
    if spare:
        units.remove(spare[-1])
    return bool(spare) and _can_be_played(document, rules)


def _reinforced(document: Document, side: int, rosters: dict[str, Roster], rules: Rules) -> bool:
    units = document["sides"][side]["units"]
    known = sorted((unit for unit in units if unit["id"] in rosters), key=figures_in)
    for unit in known:
        profile, size = rosters[unit["id"]].profile, figures_in(unit)
        if not _can_be_resized(rosters[unit["id"]]) or size >= rules.groups.largest:
            continue
        unit["figures"] = size + 1
        if len(places := unit.get("at") or []) != size or unit.get("blind"):
            unit["at"] = places[:1] or None
            return _can_be_played(document, rules)
        spacing = profile.base + ELBOW_ROOM
        spots = sorted(spots_around(tuple(places[-1]), spacing, 3 * spacing).tolist(), key=lambda s: s[2])
        for x, y, _ in spots[:_MOST_SPOTS]:
            unit["at"] = [*places, [round(x, 1), round(y, 1)]]
            if _can_be_played(document, rules):
                return True
        unit |= {"figures": size, "at": places}
    if not known:
        return False
    like = min(known, key=lambda unit: rosters[unit["id"]].points / rosters[unit["id"]].figures)
    roster, taken = rosters[like["id"]], {unit["id"] for each in document["sides"] for unit in each["units"]}
    figures = 1 if roster.profile.kind == "character" else min(_SMALLEST_GROUP, rules.groups.largest)
    new = {key: value for key, value in like.items() if key not in ("name", "at", "leader")}
    units.append(new | {"id": unique(like["id"], taken), "figures": figures})
    rosters[units[-1]["id"]] = replace(roster, leader=False, wanted=False)
    return _can_be_played(document, rules)


def _can_be_played(document: Document, rules: Rules) -> bool:
    with suppress(BadInput):
        return bool(scenario_of(document, rules))
    return False
