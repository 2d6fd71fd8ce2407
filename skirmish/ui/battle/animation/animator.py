"""Animates the log as one side sees it, an event at a time."""

import math
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

from skirmish.army.abilities.crew import Crew
from skirmish.battle.engine import events as e
from skirmish.battle.engine.seat import Seat
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.narration import change_words, named_apart, roll_words, tell
from skirmish.battle.records.scene import Scene
from skirmish.battle.rules.bursts import blast_of
from skirmish.draw.colours import GOLD, IVORY, Colour
from skirmish.draw.figures.looks import Pose, weapon_look
from skirmish.play.lines_of_fire import line_of_fire
from skirmish.table.layout import BEARINGS, OPPOSITE, Point
from skirmish.table.paths import bearing, between, length, middle, polar, split
from skirmish.ui.battle.animation.cues import cues_of
from skirmish.ui.battle.animation.jostling import Jostle
from skirmish.ui.battle.panels.story import Story
from skirmish.ui.sound.speaker import Cue

_RED: Colour = (255, 136, 110)
_TONES = {"plain": IVORY, "good": GOLD, "bad": _RED}
_STRIDE = 1.3  # inches
TRAY_SECONDS = 2.6


@dataclass
class Effect:
    """Something seen for a moment: "caption", "shot", "burst", "clash", "dust", "drop" or "round"."""

    kind: str
    at: Point
    seconds: float
    to: Point = (0.0, 0.0)
    words: str = ""
    colour: Colour = IVORY
    age: float = 0.0


class Stance(NamedTuple):
    place: Point
    facing: float
    other_foot: bool = False  # which step of its walk it is on


class Animator:
    def __init__(self, seat: Seat, declined_dives: Container[int] = ()) -> None:
        """`declined_dives` are the lengths of the log at which a remembered answer declined a dive."""
        self._seat, self.side, self._declined_dives = seat, seat.side, declined_dives
        self.effects: list[Effect] = []
        self.rolls: list[e.Rolled] = []  # in the dice tray
        self.roll_age = 0.0
        self._cues: list[Cue] = []
        self.focus: tuple[Point, ...] = ()  # where an attack is made, or the enemy does anything
        self.spotlight: tuple[Point, ...] = ()  # where the latest action was, by either side
        self.rewind()

    def rewind(self, to: int | None = None) -> None:
        """Shows the battle as it stood at an entry of the log, or at its end, without playing it out."""
        self.scene = Scene(self._seat.view().terms, self._seat.opening, self.side)
        self.story = Story(self.side)
        self._pending_log: Callable[[], None] | None = None  # logs a roll once its dice land
        self.events: list[e.Event] = []  # the events shown so far
        self._facings: dict[str, float] = {}
        self.doing: dict[str, Pose] = {}  # by unit, what it did last in this round
        self._left, self._seconds = 0.0, 1.0  # of the event that is being animated
        self._walk: e.Moved | None = None
        self._jostle: Jostle | None = None  # for the current walk, built on first use
        self.skip(to)

    @property
    def playing(self) -> bool:
        return self._left > 0 or bool(self._seat.entries_since(self.progress))

    @property
    def walking(self) -> bool:
        return self._walk is not None

    def is_walking(self, unit: Unit) -> bool:
        return self._walk is not None and self._walk.unit == unit.id and self._walk.pace != "guard"

    @property
    def animating(self) -> bool:
        return self.playing or bool(self.effects or self.rolls)

    @property
    def progress(self) -> int:
        return len(self.events)

    def rewind_if_undone(self) -> None:
        """Rewinds if an event that was shown has since been undone."""
        last = self._seat.entries_since(self.progress - 1)[:1] if self.progress else ()
        if self.progress and not (last and last[0].event is self.events[-1]):
            self.rewind()

    def skip(self, to: int | None = None) -> None:
        count = None if to is None else max(0, to - self.progress)
        for entry in self._seat.entries_since(self.progress)[:count]:
            self._begin(entry)
        self._flush_log()
        self._left, self._walk, self.focus = 0.0, None, ()
        self.effects.clear()
        self.rolls.clear()
        self._cues.clear()

    def take_cues(self) -> list[Cue]:
        """The sounds queued since the last call. Skipped events queue none."""
        cues, self._cues = self._cues, []
        return cues

    def update(self, seconds: float) -> None:
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.age < effect.seconds]
        self.roll_age += seconds
        if self.roll_age > TRAY_SECONDS:
            self.rolls.clear()
        self._left -= seconds
        while self._left <= 0 and (coming := self._seat.entries_since(self.progress)):
            self._left = self._seconds = self._begin(coming[0])
        if self._left <= 0:
            self._flush_log()
            self._walk = None

    def stances(self, unit: Unit) -> list[Stance]:
        """Where each base is at this instant, and which way its figure faces."""
        stances, walk = self._unjostled(unit), self._walk
        if walk is None or walk.pace == "guard":
            return stances
        self._jostle = self._jostle or Jostle(walk, self.scene.units.values(), self.scene.terms)
        share = 1 - self._left / self._seconds
        return [
            stance._replace(place=self._jostle.pushed(unit.id, number, stance.place, share))
            for number, stance in enumerate(stances)
        ]

    def height(self, unit: Unit) -> float:
        """From 0 on the ground to 1 at the top of a dive or a bodyguard's leap."""
        if self._walk is None or (self._walk.unit, self._walk.pace) != (unit.id, "guard"):
            return 0.0
        return math.sin(math.pi * max(0.0, self._left) / self._seconds)

    def _unjostled(self, unit: Unit) -> list[Stance]:
        facing, walk = self.facing(unit), self._walk
        if walk is None or walk.unit != unit.id:
            figures = zip(unit.figures, unit.places, strict=False)
            return [Stance(place, facing + 0.22 * math.sin(7 * figure)) for figure, place in figures]
        share, stances = 1 - self._left / self._seconds, []
        for path in walk.paths:
            *_, before, place = (path[0], *split(path, share)[0])
            turns = place != before and walk.pace != "back"
            other_foot = bool(int(share * length(path) / _STRIDE) % 2)
            stances.append(Stance(place, bearing(before, place) if turns else facing, other_foot))
        return stances

    def facing(self, unit: Unit) -> float:
        if unit.id not in self._facings:
            side, units = self.scene.terms.sides[unit.side], self.scene.units.values()
            enemies = [middle(other.places) for other in units if other.side != unit.side and other.fighting]
            onward = side.goal.edge if side.goal.edge != side.edge else None
            if onward or not enemies or not unit.fighting or not unit.places:
                return BEARINGS[onward or OPPOSITE[side.edge]]
            here = middle(unit.places)
            self._facings[unit.id] = bearing(here, min(enemies, key=lambda place: math.dist(place, here)))
        return self._facings[unit.id]

    def _begin(self, entry: e.Entry) -> float:
        """Starts animating an entry, and returns its duration in seconds."""
        self._walk = self._jostle = None
        before = dict(self.scene.units)
        self._flush_log()
        if self.progress in self._declined_dives:
            self.story.note_declined_dive()
        lines = tell(self.scene, entry)
        self.events.append(entry.event)
        self.scene.apply(entry)
        units = before | self.scene.units
        self._pending_log = partial(self.story.add, entry.event, lines, named_apart(self.scene.terms, units))
        if not isinstance(entry.event, e.Rolled):
            self._flush_log()
        self._cues += cues_of(entry.event, units, self.side)
        return self._animate(entry.event, units)

    def _flush_log(self) -> None:
        write, self._pending_log = self._pending_log, None
        if write:
            write()

    def _animate(self, event: e.Event, units: dict[str, Unit]) -> float:
        match event:
            case e.Moved():
                longest, self._walk = max(event.paths, key=length), event
                if event.pace == "back":  # the unit backs away, still facing the enemy
                    self._caption(units[event.unit], "Driven back")
                else:
                    self._facings[event.unit] = bearing(split(longest, 0.9)[1][0], longest[-1])
                    self.doing[event.unit] = "striking" if event.pace == "charge" else "marching"
                self._focus_on(units[event.unit], longest[0], longest[-1])
                seconds = 0.2 + length(longest) * (0.04 if event.pace == "charge" else 0.075)
                if event.pace in ("charge", "flight"):
                    self._raise_dust(event, seconds)
                if event.pace == "charge":
                    self.effects.append(Effect("caption", longest[0], 1.0, words="Charge!", colour=GOLD))
                return seconds
            case e.Attacked():
                if event.strike.answers is not None:
                    self._caption(units[event.strike.attacker], "Strike back!", GOLD)
                return self._attack(event.strike, units[event.strike.attacker], units[event.strike.target])
            case e.Rolled() if event.purpose not in ("roll-off", "volley"):
                hit = self.rolls[-1:] if event.purpose == "damage" else []  # stays in the tray
                self.rolls, self.roll_age = [*hit, event], 0.0
                if not event.passed and event.against and event.purpose in ("hit", "damage", "spot"):
                    words = roll_words(event.purpose).failed.removeprefix("a ").capitalize()
                    self._caption(units[event.against.unit], words, wait=0.6)
                elif not event.passed and event.purpose in ("set-fire", "beat-out"):
                    words = roll_words(event.purpose).failed.capitalize()
                    self._caption(units[event.throw.unit], words, wait=0.6)
                return 1.4 if event.throw.hands else 1.1
            case e.Hurt():
                self.effects += [Effect("dust", place, 0.7) for place in event.places]
                words = f"−{event.lost} Vit" if units[event.unit].is_character else f"−{event.lost}"
                self.effects.append(Effect("caption", middle(event.places), 1.3, words=words, colour=_RED))
                return 0.5
            case e.Guarded():
                self._caption(units[event.unit], "Bodyguard!", GOLD)
                # The bodyguard does not really move, but is animated leaping in front of its ward.
                ward, places = middle(units[event.ward].places), units[event.unit].places
                leaps = tuple((at, between(at, ward, 0.6), at) for at in places)
                self._walk = e.Moved(event.unit, leaps, "guard")
                self.effects += [Effect("dust", at, 0.6) for at in places]
                return 0.75
            case e.Revealed():
                unit = units[event.unit]
                self.effects += [Effect("dust", place, 0.7) for place in unit.places]
                gone = unit.blind or unit.status == "absent"
                self._caption(unit, "A decoy" if event.decoy else "No room" if gone else unit.name, GOLD)
                self._focus_on(unit, *unit.places[:1])
                return 0.7
            case e.Changed() if (told := change_words(event.change)) and told.cry:
                self._caption(units[event.unit], told.cry, _TONES[told.tone])
                if event.change in ("dived", "grounded"):
                    return self._dive(units[event.unit])
                return self._break(units[event.unit]) if event.change == "broke" else 0.45
            case e.Changed() if event.change == "activated" and units[event.unit].side != self.side:
                self._focus_on(units[event.unit], middle(units[event.unit].places))
                return 0.3
            case e.Scored():
                at = next(goal.at for goal in self.scene.terms.objectives if goal.name == event.objective)
                self.effects.append(Effect("caption", at, 1.3, words=f"+{event.points}", colour=GOLD))
                return 0.45
            case e.RoundBegan():
                self.doing.clear()
                self.effects.append(Effect("round", (0.0, 0.0), 1.2, words=f"Round {event.round}"))
                return 0.6
            case e.Surprised() | e.RolledAgain():
                words = f"{event.readiness.title()}!" if isinstance(event, e.Surprised) else "Rolled again"
                self.effects.append(Effect("round", (0.0, 0.0), 1.1, words=words, colour=GOLD))
                return 1.1 if isinstance(event, e.Surprised) else 0.6
            case e.Ended():
                return 0.8
        return 0.0

    def _dive(self, unit: Unit) -> float:
        """Animates a forward dive that ends where the unit already stands."""
        facing = self.facing(unit)
        self._walk = e.Moved(unit.id, tuple((polar(-0.9, facing, at), at) for at in unit.places), "guard")
        self.effects += [Effect("dust", polar(0.4, facing, at), 0.7, age=-0.4) for at in unit.places]
        return 0.5

    def _break(self, unit: Unit) -> float:
        """Animates a unit breaking: it turns its back, and some figures drop their weapons."""
        self._facings[unit.id] = away = BEARINGS[self.scene.terms.sides[unit.side].edge]
        for at in () if unit.has("animal") else unit.places[::2]:
            self.effects.append(Effect("drop", at, 2.2, polar(-1.1, away + math.sin(9 * sum(at)), at)))
        return 0.7

    def _raise_dust(self, run: e.Moved, seconds: float) -> None:
        for path, share in product(run.paths, (0.0, 0.2, 0.4, 0.6, 0.8)):
            self.effects.append(Effect("dust", split(path, share)[0][-1], 0.6, age=-(share + 0.15) * seconds))

    def _attack(self, strike: Strike, attacker: Unit, target: Unit) -> float:
        if strike.bystander:
            self._caption(target, "Caught in the blast", _RED)
            return 0.45
        here, there = middle(attacker.places), middle(target.places)
        self._facings[attacker.id], self._facings[target.id] = bearing(here, there), bearing(there, here)
        self.spotlight = self.focus = (here, there)  # one's own shot may land out of view too
        self.doing[attacker.id] = "aiming" if strike.mode == "shot" else "standing"
        if strike.burst:
            rim = polar(blast_of(attacker.profile, strike.weapon) / 2, 0.0, strike.burst)
            self.effects.append(Effect("burst", strike.burst, 1.5, rim, age=-0.4))
        firing = strike.figures[:1] if attacker.profile.having(Crew) else strike.figures
        table, marks = self._seat.view().table, (strike.burst,) if strike.burst else target.places
        for figure, place in zip(attacker.figures, attacker.places, strict=True):
            _, mark = line_of_fire(table, (place,), marks)
            if strike.mode == "shot" and figure in firing:
                self.effects.append(Effect("shot", place, 1.4, mark, weapon_look(strike.weapon)))
            elif strike.mode != "shot" and figure in strike.figures:
                self.effects.append(Effect("clash", middle((place, mark)), 0.45))
        return 0.7 if strike.mode == "shot" else 0.45

    def _caption(self, unit: Unit, words: str, colour: Colour = IVORY, wait: float = 0.0) -> None:
        if unit.places:
            at = middle(unit.places)
            self.effects.append(Effect("caption", at, 1.2, words=words, colour=colour, age=-wait))

    def _focus_on(self, unit: Unit, *places: Point) -> None:
        self.spotlight = places
        self.focus = places if unit.side != self.side else ()
