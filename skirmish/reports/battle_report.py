"""A battle after the event: a map and an account of each round, and what became of everyone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from skirmish.battle.engine import events as e
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.terms import FATES, Fate
from skirmish.battle.engine.units import Roster, Unit
from skirmish.battle.engine.views import ONLOOKER, View
from skirmish.battle.records.accounts import Account
from skirmish.battle.records.captives import captives_in_words
from skirmish.battle.records.deeds import feats_in
from skirmish.battle.records.narration import Line, tell
from skirmish.battle.records.results import summary_of
from skirmish.battle.records.scene import Scene
from skirmish.reports.document import TextTable
from skirmish.reports.fortunes import fortunes_of
from skirmish.reports.maps import INKS, BattleMap, Shape
from skirmish.reports.pages import render
from skirmish.reports.plots import fortunes_svg
from skirmish.reports.setup_sheet import unit_labels
from skirmish.table.paths import middle


@dataclass
class _Round:
    title: str
    marks: list[Shape] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


def report_page(account: Account) -> str:
    (seat, record), terms = account, account.terms
    known = list(record.opening) if record else _known_units(seat.view())
    chart, labels = BattleMap(terms), unit_labels(known)
    scene, rounds = Scene(terms, seat.opening, seat.side), [_Round("Deployment")]

    def close_round() -> None:
        rounds[-1].marks += chart.forces(scene.units.values(), labels)

    for entry in seat.entries_since(0):
        event = entry.event
        if isinstance(event, e.RoundBegan):
            close_round()
            rounds.append(_Round(f"Round {event.round}"))
        elif not isinstance(event, e.FateRolled):
            rounds[-1].lines += [
                line for line in tell(scene, entry) if line.style != "dice" or _is_a_failed_rally(event)
            ]
        scene.apply(entry)
        if isinstance(event, e.Moved):
            rounds[-1].marks.append(chart.move(event, scene.units[event.unit].side))
        elif isinstance(event, e.Attacked) and event.strike.mode == "shot":
            ends = [middle(scene.units[name].places) for name in (event.strike.attacker, event.strike.target)]
            rounds[-1].marks.append(chart.line(ends, "#2b2118", 0.06, 0.4))
    close_round()
    fortunes = fortunes_of(record) if record else None
    return render(
        "battle_report.html",
        title=terms.name,
        outcome=_outcome(account, known, labels),
        fortunes=fortunes,
        plot=fortunes and fortunes_svg(fortunes, INKS),
        viewer="an onlooker" if seat.side == ONLOOKER else terms.sides[seat.side].name,
        rules=terms.rules.name,
        record=record,
        chart=chart,
        inks=INKS,
        rounds=rounds,
    )


def _known_units(view: View) -> list[Unit]:
    return [unit for unit in view.units.values() if unit.side == view.side or not unit.blind]


def _is_a_failed_rally(event: e.Event) -> bool:
    """Of all the rolls, a failed rally alone leaves no other line to say what happened."""
    return isinstance(event, e.Rolled) and event.purpose == "rally" and not event.passed


def _by_name(
    battle: Battle, rosters: list[Roster], fates: Mapping[str, Sequence[Fate]]
) -> list[tuple[str, ...]]:
    """Table rows for the named figures who were harmed or dealt wounds."""
    wounds = feats_in(battle.opening, battle.log or ())["wounds"]
    return [
        (name, roster.name * (name != roster.name), fate, str(wounds[roster.id, figure] or "·"))
        for roster in rosters
        for figure, (name, fate) in enumerate(zip(roster.names, fates[roster.id], strict=False))
        if name and (fate != "fit" or wounds[roster.id, figure])
    ]


def _outcome(account: Account, known: list[Unit], labels: dict[str, str]) -> list[str | TextTable]:
    terms, record, result = account.terms, account.record, account.seat.view().result
    headline = str(summary_of(record.state)) if record and result else "The battle is not over."
    parts: list[str | TextTable] = [headline]
    for number, side in enumerate(terms.sides):
        rosters = [u.roster for u in known if u.side == number and not u.roster.decoy]
        rosters.sort(key=lambda roster: int(labels[roster.id][1:]))
        losses = {
            r.id: [str(result.fates[r.id].count(fate) or "·") for fate in FATES if result] for r in rosters
        }
        rows = [(labels[r.id], r.name, str(r.figures), *losses[r.id]) for r in rosters]
        title = f"{side.name}: score {result.scores[number]:.0f}" if result else side.name
        headings = ("", "Unit", "Figures", *(fate.title() for fate in FATES if result))
        parts.append(TextTable(title, headings, rows, figures=tuple(range(2, 8))))
        if not (record and result):
            continue
        if told := captives_in_words(record.opening, record.state.units.values(), result, number):
            parts.append(told)
        if named := _by_name(record, rosters, result.fates):
            parts.append(TextTable("", ("Who", "Of", "Fate", "Wounds dealt"), named, figures=(3,)))
    return parts
