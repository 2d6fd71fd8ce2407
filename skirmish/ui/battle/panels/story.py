"""The log as a story: a line for each attack or other action, with its dice folded away under it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import Style
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.narration import Line, roll_words, who_fell
from skirmish.wording import counted, listed

_FATES = "The fates of the fallen were rolled."


@dataclass
class Passage:
    text: str
    style: Style = "plain"
    side: int | None = None
    dice: list[str] = field(default_factory=list)


class Story:
    def __init__(self, viewer: int) -> None:
        self._viewer = viewer
        self._idle = False  # the unit that is acting has done nothing yet
        self._passed: tuple[Passage | None, list[str]] = None, []  # the latest line of passes, and its names
        self.passages: list[Passage] = []
        self._attack: tuple[Passage, str] | None = None  # the attack in progress, and its opening words
        self._held_dice: list[str] = []  # rolls that go under the next line

    def add(self, event: e.Event, lines: Sequence[Line], units: Mapping[str, Unit]) -> None:
        """`lines` are what the full log says of the event."""
        full = [line.text for line in lines]
        change = event.change if isinstance(event, e.Changed) else ""
        idle, self._idle = self._idle, change in ("activated", "spurred")
        match event:
            case e.Changed(change="done") if idle and units[event.unit].side != self._viewer:
                self._note_pass(units[event.unit])
            case e.Attacked():
                words = _opening(event.strike, units)
                self.passages.append(passage := Passage(f"{words}…", side=lines[0].side, dice=full))
                self._attack = passage, words
            case e.Rolled() if event.purpose in ("hit", "damage", "volley") and self._attack:
                failure = "missed" if event.purpose == "hit" else "did no harm"
                self._update_attack(full, "…" if event.passed else f", and {failure}.", "plain")
            case e.Hurt(lit_by="") if self._attack:
                self._update_attack(full, f", and {_harm(event, units[event.unit])}.", "grave")
            case e.Guarded() if self._attack:
                passage, words = self._attack
                self._attack = passage, f"{words}, met {units[event.unit].name} instead"
                self._update_attack(full, "…", "plain")
            case e.Changed(change="dived") if self._attack:
                self._attack[0].dice += full
            case e.Rolled() if not roll_words(event.purpose).passed:  # the next line says who won
                self._held_dice += full
            case e.Rolled(purpose="courage") if self.passages:  # a failure has a line of its own
                self.passages[-1].dice += full
            case e.Rolled():
                self.passages.append(Passage(_roll(event, units), side=event.throw.side, dice=full))
            case e.FateRolled():
                if self.passages[-1].text != _FATES:
                    self.passages.append(Passage(_FATES))
                self.passages[-1].dice += full
            case _:
                for line in lines:
                    self.passages.append(Passage(*line, dice=self._held_dice))
                    self._held_dice = []

    def note_declined_dive(self) -> None:
        """Says that a remembered answer kept the target of the attack in progress on its feet."""
        if self._attack:
            passage, words = self._attack
            self._attack = passage, f"{words} (no dive: set to Never)"
            self._update_attack([], "…", "plain")

    def _note_pass(self, unit: Unit) -> None:
        """Passes in a row share a line, so that a side that waits does not fill the log."""
        passage, names = self._passed
        if not (passage and self.passages[-1] is passage):
            passage, names = Passage("", side=unit.side), []
            self.passages.append(passage)
        self._passed = passage, (names := [*names, unit.name])
        passage.text = f"{listed(names)} stood fast."

    def _update_attack(self, dice: list[str], ending: str, style: Style) -> None:
        assert self._attack
        passage, words = self._attack
        passage.text, passage.style = words + ending, style
        passage.dice += dice


def _opening(strike: Strike, units: Mapping[str, Unit]) -> str:
    attacker, target = units[strike.attacker].name, units[strike.target].name
    if strike.bystander:
        return f"The blast caught {target} too"
    if strike.mode != "shot":
        return f"{attacker} struck {'' if strike.answers is None else 'back '}at {target}"
    if strike.running:
        return f"{attacker} took a held shot at {target}"
    return f"{attacker} {'fired a volley' if strike.special == 'concentrated' else 'shot'} at {target}"


def _harm(event: e.Hurt, unit: Unit) -> str:
    if not unit.is_character:
        return f"felled {event.lost if unit.size else 'the last of them'}{who_fell(unit, event.lost)}"
    return f"dealt {counted(event.lost, 'wound')}{'' if unit.vit else ', down to 0 Vit'}"


def _roll(event: e.Rolled, units: Mapping[str, Unit]) -> str:
    if event.purpose == "stay-up":
        does = "stayed up, and fights on" if event.passed else "could not stay up"
        return f"{units[event.throw.unit].name} {does}."
    name, passed, failed, _ = roll_words(event.purpose)
    whom = f" against {units[event.against.unit].name}" if event.against else ""
    return f"{name}, {units[event.throw.unit].name}{whom}: {passed if event.passed else failed}."
