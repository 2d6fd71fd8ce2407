"""A battle after the event: a map and an account of each round, and what became of everyone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from skirmish.battle.engine import events as e
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.terms import FATES, Fate
from skirmish.battle.engine.units import Roster, Unit
from skirmish.battle.engine.views import ONLOOKER, View
from skirmish.battle.records.accounts import Account
from skirmish.battle.records.captives import captives_in_words
from skirmish.battle.records.deeds import feats_in
from skirmish.battle.records.narration import Line, tell, verdict
from skirmish.battle.records.scene import Scene
from skirmish.reports import maps
from skirmish.reports.document import TextTable
from skirmish.reports.fortunes import Fortunes, fortunes_of
from skirmish.reports.maps import INKS, BattleMap
from skirmish.reports.pages import page, part_html
from skirmish.reports.plots import fortunes_svg
from skirmish.reports.setup_sheet import unit_labels
from skirmish.table.paths import length, middle

_STYLE = """
.round { break-inside: avoid; }
.round svg.map { max-height: 70vh; }
.account { columns: 2; font-size: .88em; line-height: 1.3; }
.account p { margin: 0 0 .1em; padding-left: .4em; border-left: 3px solid transparent; break-inside: avoid; }
@media print { .round svg.map { max-height: 78mm; } .account { columns: 3; font-size: 7.5pt; }
  .round h2 { margin: .5em 0 0; } }
"""


@dataclass
class _Round:
    title: str
    marks: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


def report_page(account: Account) -> str:
    (seat, record), terms = account, account.terms
    known = list(record.opening) if record else _known_units(seat.view())
    chart, labels = BattleMap(terms), unit_labels(known)
    scene, rounds = Scene(terms, seat.opening, seat.side), [_Round("Deployment")]

    def close_round() -> None:
        units = scene.units.values()
        rounds[-1].marks += [chart.words(at, "×", 1.1, INKS[u.side]) for u in units for _, at in u.fallen]
        rounds[-1].marks += [
            chart.unit(u, "?" if u.blind else labels.get(u.roster.id, "?")) for u in units if u.on_table
        ]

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
            thick, dash = 0.35 if event.pace == "charge" else 0.14, 0.3 if event.pace == "flight" else 0.0
            rounds[-1].marks.append(
                chart.line(max(event.paths, key=length), INKS[scene.units[event.unit].side], thick, dash)
            )
        elif isinstance(event, e.Attacked) and event.strike.mode == "shot":
            ends = [middle(scene.units[name].places) for name in (event.strike.attacker, event.strike.target)]
            rounds[-1].marks.append(chart.line(ends, "#2b2118", 0.06, 0.4))
    close_round()
    viewer = "an onlooker" if seat.side == ONLOOKER else terms.sides[seat.side].name
    key = (
        f"As {viewer} saw it. Each map shows the end of its round: "
        "a thin line is a move, a thick one a charge, "
    )
    key += f"a black dashed one a shot, and × one of the fallen. Rules: {terms.rules.name}." + (
        f" Seed {record.seed}." if record else ""
    )
    body = [
        f"<h1>{escape(terms.name)}</h1>{chart.ground()}",
        *_outcome(account, known, labels),
        _fortunes_html(fortunes) if record and (fortunes := fortunes_of(record)) else "",
        f'<p class="note">{escape(key)}</p>',
    ]
    return page(
        terms.name, "\n".join(body + [_round_html(chart, each) for each in rounds]), maps.STYLE + _STYLE
    )


def _known_units(view: View) -> list[Unit]:
    return [unit for unit in view.units.values() if unit.side == view.side or not unit.blind]


def _fortunes_html(fortunes: Fortunes) -> str:
    turns = "".join(f"<li>{escape(fortunes.turn_words(turn))}</li>" for turn in fortunes.turns)
    about = "The line is the chance of winning if veterans had played on from there, with a draw as half."
    return (
        f'<div class="round"><h2>How it turned</h2>{fortunes_svg(fortunes, INKS)}<p class="note">{about}</p>'
        f"<ol>{turns}</ol><p>{escape(fortunes.luck_words)}</p></div>"
    )


def _is_a_failed_rally(event: e.Event) -> bool:
    """Of all the rolls, a failed rally alone leaves no other line to say what happened."""
    return isinstance(event, e.Rolled) and event.purpose == "rally" and not event.passed


def _round_html(chart: BattleMap, each: _Round) -> str:
    def told(line: Line) -> str:
        style = f"border-color: {INKS[line.side]};" if line.side is not None else ""
        weight = "" if line.style == "plain" else "font-weight: bold"
        return f'<p style="{style}{weight}">{escape(line.text)}</p>'

    return (
        f'<div class="round"><h2>{each.title}</h2>{chart.map(each.marks)}<div class="account">'
        f"{''.join(map(told, each.lines))}</div></div>"
    )


def _by_name(
    battle: Battle, rosters: list[Roster], fates: Mapping[str, Sequence[Fate]]
) -> list[tuple[str, ...]]:
    """Those who came to harm, or did any."""
    wounds = feats_in(battle.opening, battle.log or ())["wounds"]
    return [
        (name, roster.name * (name != roster.name), fate, str(wounds[roster.id, figure] or "·"))
        for roster in rosters
        for figure, (name, fate) in enumerate(zip(roster.names, fates[roster.id], strict=False))
        if name and (fate != "fit" or wounds[roster.id, figure])
    ]


def _outcome(account: Account, known: list[Unit], labels: dict[str, str]) -> list[str]:
    terms, record, result = account.terms, account.record, account.seat.view().result
    headline = (
        " ".join(f"{part.rstrip('.')}." for part in verdict(terms, result.winner, result.ending))
        if result
        else "The battle is not over."
    )
    parts = [f"<p><b>{escape(headline)}</b></p>"]
    for number, side in enumerate(terms.sides):
        rosters = [u.roster for u in known if u.side == number and not u.roster.decoy]
        rosters.sort(key=lambda roster: int(labels[roster.id][1:]))
        rows = [
            (
                labels[r.id],
                r.name,
                str(r.figures),
                *(str(Counter(result.fates[r.id])[fate] or "·") for fate in FATES if result),
            )
            for r in rosters
        ]
        title = f"{side.name}: score {result.scores[number]:.0f}" if result else side.name
        headings = ("", "Unit", "Figures", *(fate.title() for fate in FATES if result))
        parts.append(part_html(TextTable(title, headings, rows, figures=tuple(range(2, 8)))))
        told = (
            record
            and result
            and captives_in_words(record.opening, record.state.units.values(), result, number)
        )
        if told:
            parts.append(f"<p><b>{escape(told)}</b></p>")
        if record and result and (named := _by_name(record, rosters, result.fates)):
            parts.append(part_html(TextTable("", ("Who", "Of", "Fate", "Wounds dealt"), named, figures=(3,))))
    return parts
