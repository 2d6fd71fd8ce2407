"""The moment on which a recorded battle turned, told with the names of those who were in it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from skirmish.battle.engine import events as e
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.deeds import feats_in
from skirmish.reports.fortunes import Swing, fortunes_of
from skirmish.ui.expedition.book.phrases import a_few, number, ordinal
from skirmish.wording import capitalised

_RESULTS = {
    "broke": "broke",
    "fled": "fled",
    "down": "went down",
    "captured": "{was} taken",
    "freed": "{was} set free",
    "safe": "got clear away",
}
_MOST_SENTENCES = 3


class TurningPoint(NamedTuple):
    words: str
    attack: int | None  # how many attacks came before the one that told, if any did
    is_decisive: bool  # if not, the battle never turned, and this is only its hardest blow


def turning_point(battle: Battle) -> TurningPoint | None:
    """The winner's best moment, or the greatest swing of a draw. There is none if nothing befell anyone."""
    fortunes, log = fortunes_of(battle), battle.log or []
    if fortunes is None:
        return None
    turns = [turn for turn in fortunes.turns if turn.after.eventful and fortunes.winner in (turn.side, None)]
    blows = [Swing(*pair) for pair in pairwise(fortunes.moments) if pair[1].eventful]
    loser = int(fortunes.winner != 1)
    blows.sort(key=lambda blow: blow.after.assets[loser] - blow.before.assets[loser])
    for turn in (*sorted(turns, key=lambda turn: -turn.swing), *blows):
        start, end = len(log) - turn.before.left, len(log) - turn.after.left
        if told := list(_told(battle, log, start, end))[:_MOST_SENTENCES]:
            first, *rest = (words for words, _ in told)
            when = f"In the {ordinal(int(turn.before.time) + 1)} round"
            words = " ".join([f"{when} {first}.", *(f"{capitalised(each)}." for each in rest)])
            attack = next((attack for _, attack in told if attack is not None), None)
            return TurningPoint(words, attack, turn in turns)
    return None


def _told(battle: Battle, log: Sequence[e.Entry], start: int, end: int) -> Iterator[tuple[str, int | None]]:
    units = {unit.id: unit for unit in battle.opening}
    strike, attacks, charger, last = None, -1, "", ""
    for index, entry in enumerate(log[:end]):
        units |= {unit.id: unit for unit in entry.changed}
        match entry.event:
            case e.Attacked() as attacked:
                strike, attacks = attacked.strike, attacks + 1
            case e.Moved(pace="charge") as moved if index >= start:
                charger = moved.unit
            case e.Hurt(lit_by="") as hurt if index >= start and strike:
                was, now = (feats_in(battle.opening, log[:upto])["wounds"] for upto in (index, index + 1))
                hands = [units[strike.attacker].roster.name_of(figure) for _, figure in now - was]
                yield _blow(strike, units, list(filter(None, hands)), hurt, charger), attacks
                last = hurt.unit
            case e.Changed() as changed if index >= start and changed.change in _RESULTS:
                if words := _result(units[changed.unit], changed.change, changed.unit == last):
                    yield words, None


def _result(unit: Unit, change: str, was_hit: bool) -> str:
    if unit.roster.figures == 1:
        return f"{_called(unit)} {_RESULTS[change].format(was='was')}"
    did = _RESULTS[change].format(was="were")
    if was_hit:
        return f"the rest {did}" if unit.size and change != "down" else ""
    names = list(filter(None, map(unit.roster.name_of, unit.figures)))[:2]
    return f"{_called(unit)} {did}" + f", {a_few(names)} among them" * bool(names)


def _called(unit: Unit) -> str:
    """As a traveller would say it: "their spearmen" for "Spearmen 2"."""
    name, whose = unit.name.rstrip("0123456789 "), "their" if unit.side else "our"
    if unit.has("animal"):
        return f"the {name.lower()}"
    is_named = unit.roster.names or unit.roster.role == "explorer" or name != unit.profile.name
    return unit.name if unit.is_character and is_named else f"{whose} {name.lower()}"


def _blow(strike: Strike, units: Mapping[str, Unit], hands: list[str], hurt: e.Hurt, charger: str) -> str:
    attacker, target = units[strike.attacker], units[hurt.unit]
    who = a_few(hands) if hands and not attacker.is_character else _called(attacker)
    if strike.mode == "shot":
        did = "shot from hiding at" if strike.from_hiding else "shot at"
    elif charger == target.id:
        did = "stood to meet the charge of"
    else:
        did = "charged" if charger == attacker.id else "closed with"
    if target.roster.figures == 1:
        return f"{who} {did} {_called(target)}, and {'drew blood' if target.is_up else 'struck home'}"
    fallen = [target.roster.name_of(figure) for figure, _ in target.fallen[-hurt.lost :]]
    lost = a_few(fallen) if fallen and all(fallen) else number(hurt.lost)
    return f"{who} {did} {_called(target)}, and {lost} fell"
