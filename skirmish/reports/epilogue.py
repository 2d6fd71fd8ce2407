"""What is said of a battle when it is over: how it turned, who stood out and who fell."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.terms import Fate
from skirmish.battle.engine.units import Roster
from skirmish.battle.records.captives import captives_in_words
from skirmish.battle.records.deeds import DeedKeeper, Deeds, feats_in
from skirmish.battle.records.results import Summary, summary_of
from skirmish.reports.fortunes import fortunes_of
from skirmish.wording import counted, listed

_LOSSES: dict[Fate, str] = {
    "dead": "{was} killed",
    "wounded": "{was} wounded",
    "captured": "{was} captured",
    "fled": "fled",
}
_MOST_NAMED = 4
_PARTICULARS = re.compile(r" \([a-z\d][^()]*\)")  # an attack's weapon and range, which the report has


class SideSummary(NamedTuple):
    """One side's part of the epilogue."""

    foremost: Roster | None  # the unit that did most harm, if any did
    praise: str
    losses: str


class Epilogue(NamedTuple):
    summary: Summary
    turns: list[tuple[str, str]]  # what was done, and how the battle swung
    dice: str
    records: list[SideSummary]


def epilogue_of(battle: Battle) -> Epilogue:
    assert battle.result
    keeper, fortunes = DeedKeeper(battle), fortunes_of(battle)
    keeper.read(battle.log or ())
    deeds, records, wounds = keeper.deeds(), [], feats_in(battle.opening, battle.log or ())["wounds"]
    for side in (0, 1):
        rosters = [unit.roster for unit in battle.opening if unit.side == side and not unit.roster.decoy]
        rosters.sort(key=lambda roster: (not roster.leader, roster.profile.kind != "character"))
        harmful = [roster for roster in rosters if roster.id in deeds and deeds[roster.id].wounds]
        best = max(harmful, key=lambda roster: deeds[roster.id].wounds, default=None)
        praise = _praise(best, deeds[best.id]) if best else "Nobody did the enemy any harm."
        praise += _best_of_the_named(rosters, best, wounds)
        captives = captives_in_words(battle.opening, battle.state.units.values(), battle.result, side)
        records.append(
            SideSummary(best, praise, f"{captives} {_losses(rosters, battle.result.fates)}".lstrip())
        )
    if fortunes is None:
        return Epilogue(summary_of(battle.state), [], "", records)
    deeds_done = (turn for turn in fortunes.turns if turn.after.eventful)
    of_what = "" if fortunes.by_nerve else " to win"
    turns = [
        (_PARTICULARS.sub("", turn.after.what_happened), fortunes.swing_words(turn) + of_what)
        for turn in deeds_done
    ]
    return Epilogue(summary_of(battle.state), turns, fortunes.luck_verdict, records)


def _praise(roster: Roster, deeds: Deeds) -> str:
    attacks = counted(deeds.shots + deeds.blows, "attack")
    return f"{roster.name} did most, with {counted(deeds.wounds, 'wound')} in {attacks}."


def _best_of_the_named(
    rosters: Sequence[Roster], praised: Roster | None, wounds: Counter[tuple[str, int]]
) -> str:
    known = {each.id: each for each in rosters if each.names and (each is not praised or each.figures > 1)}
    for (unit, figure), count in wounds.most_common():
        if unit in known and (name := known[unit].name_of(figure)):
            return f" {name} dealt {count}."
    return ""


def _losses(rosters: Sequence[Roster], fates: Mapping[str, Sequence[Fate]]) -> str:
    """A side's losses in words: named figures by name, and the rest by number."""
    told, figures = [], [fate for roster in rosters for fate in fates[roster.id]]
    for fate, words in _LOSSES.items():
        named = [
            name
            for r in rosters
            for figure, own in enumerate(fates[r.id])
            if own == fate and (r.names or r.profile.kind == "character") and (name := r.name_of(figure))
        ]
        if len(named) > _MOST_NAMED:
            named[_MOST_NAMED - 1 :] = [f"{len(named) - _MOST_NAMED + 1} more"]
        if named:
            told.append(f"{listed(named)} {words.format(was='was' if len(named) == 1 else 'were')}.")
    if not (counts := [f"{figures.count(fate)} {fate}" for fate in _LOSSES if fate in figures]):
        return "Nobody was lost."
    return " ".join([*told, f"Of {counted(len(figures), 'figure')} in all: {listed(counts)}."])
