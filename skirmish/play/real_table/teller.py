"""Turns the log into cards. It reads one seat's entries, and so tells no secret that the seat lacks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from skirmish.battle.engine import events as e
from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.seat import Seat
from skirmish.battle.engine.strikes import SPECIAL_NAMES, Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import at_close_range
from skirmish.battle.records.narration import READINESS, named_apart, tell, verdict, who_fell
from skirmish.battle.records.scene import Scene
from skirmish.play.real_table.cards import MOST_TASKS, Card, Task
from skirmish.play.real_table.move_words import called, moving, touching
from skirmish.play.real_table.setting_up import figures_of, setting_down
from skirmish.table.landmarks import inches, place_words
from skirmish.table.layout import Path
from skirmish.table.paths import length, middle
from skirmish.wording import capitalised, counted, listed

# What to do to the figures. Other changes are in the log, and leave the table as it is.
_CHANGES: dict[e.Change, tuple[str, str]] = {
    "stood": ("stand up", ""),
    "grounded": ("lie prone", "Pinned down."),
    "hid": ("mark as hidden", ""),
    "holding": ("mark as holding", "It keeps a shot for whoever moves in its sight."),
    "broke": ("mark as broken", "Its courage has failed."),
    "rallied": ("rallied", "It is broken no longer."),
    "cowered": ("cowering", "It has no way out, and is captured on contact."),
    "fled": ("fled", "Take it off the table."),
    "captured": ("captured", "Take it off the table."),
    "through": ("got through", "Take it off the table."),
    "safe": ("left the field", "Take it off the table."),
    "freed": ("set free", ""),
    "retaken": ("taken captive again", ""),
    "set-fire": ("set the building alight", "Mark the fire."),
    "beat-out": ("put the fire out", ""),
    "fell-short": ("the charge falls short", ""),
    "shaken": ("shaken by a Soliloquy", "It will have fewer AP."),
}
# Before a move, these are a few words of its order.
_BEFORE_A_MOVE = {
    "stand up": "It stands up.",
    "no rally": "It fails to rally.",
    "rallied": "It has rallied.",
    "no longer hidden": "It is no longer hidden.",
}
_STANDING_TO = "Mark these as holding"
_CHOSEN = ("stood", "hid", "holding", "seized", "dropped")  # a person has done these
_TOLD_AFTER_THE_END = ("abandoned", "fled")
_MISSES = {"hit": "A miss", "damage": "A hit, but no harm", "volley": "No harm"}


class Teller:
    def __init__(self, seat: Seat, is_person: Callable[[int], bool], read: int = 0) -> None:
        """Starts as if `read` entries had been told."""
        self._seat, self._is_person, self._terms = seat, is_person, seat.view().terms
        self._scene = Scene(self._terms, seat.opening, seat.side)
        self._units = dict(self._scene.units)
        self._set_down = {unit.id for unit in seat.opening if unit.fighting}
        self.read = 0
        self.by_hand = False  # the acting person has already done on the table what was last ordered
        self.went_too_far = False  # the person has moved the figures further than they can go
        self._title, self._first = "Setting up", ""
        self._side: int | None = None
        self._tasks, self._cards = list[Task](), list[Card]()
        self._strike: Strike | None = None
        self._interrupted, self._ended = "", False  # the unit whose move a held shot has stopped, so far
        self._take(seat.entries_since(0)[:read])
        self._close()
        self.history, self._cards = self._cards, []

    def cards(self, shot: Decision | None, pauses: bool) -> list[Card]:
        """For the entries since the last call. `pauses` is whether somebody has yet to answer or roll."""
        self._take(self._seat.entries_since(self.read))
        if shot and shot.strike:
            self._add(self._declaring(shot.strike))
        elif not pauses:
            self._stop_the_mover()
        if not (pauses and all(task.can_wait for task in self._tasks)):
            self._close(shot)
        cards, self._cards = self._cards, []
        return cards

    def _take(self, entries: Sequence[e.Entry]) -> None:
        for entry in entries:
            lines = tell(self._scene, entry)
            if isinstance(entry.event, e.Changed) and entry.event.change in ("activated", "done"):
                self._stop_the_mover()
            if _begins_a_card(entry.event):
                self._close()
            self._scene.apply(entry)
            self._units = named_apart(self._terms, self._units | self._scene.units)
            self._note(entry.event, " ".join(line.text for line in lines))
            self.read += 1
            if self._ends_an_order(entry.event):
                self._close()

    def _ends_an_order(self, event: e.Event) -> bool:
        """The figures are moved and face each other, before any are lost."""
        is_blow = (
            isinstance(event, e.Attacked) and event.strike.mode != "shot" and event.strike.answers is None
        )
        return is_blow and len(self._tasks) > 1

    def _add(self, task: Task) -> None:
        if len(self._tasks) == MOST_TASKS:
            self._close()
        self._tasks.append(task)

    def _close(self, asks: Decision | None = None) -> None:
        if self._tasks:
            self._cards.append(Card(self._title, tuple(self._tasks), self.read, self._side, asks))
        self._tasks = []

    def _head(self, title: str, side: int | None) -> None:
        self._title, self._side = title, side

    def _note(self, event: e.Event, logged: str) -> None:
        units, terms = self._units, self._terms
        match event:
            case e.Deployed():
                self._head(f"Setting up: {terms.sides[event.side].name}", event.side)
                self._set_down_all(event.side)
            case e.Surprised():
                self._head("Surprise", None)
                name = terms.sides[event.side].name
                self._add(Task(f"{name}: {event.readiness}", f"It is {READINESS[event.readiness]}."))
            case e.Changed(change="activated"):
                unit = units[event.unit]
                self._head(f"{terms.sides[unit.side].name}: {called(unit)}", unit.side)
            case e.Changed(change="done"):
                self.by_hand, self.went_too_far, self._strike = False, False, None
            case e.Changed() if not self._ended or event.change in _TOLD_AFTER_THE_END:
                self._note_change(event.change, units[event.unit], logged)
            case e.Moved() if event.pace != "nudge":
                self._note_move(event)
            case e.Attacked():
                self._note_attack(event.strike)
            case e.Guarded():
                self._add(Task(f"{units[event.unit].name} takes it for {units[event.ward].name}"))
            case e.Rolled():
                self._note_roll(event)
            case e.RolledAgain() if self._tasks and self._tasks[-1].words in _MISSES.values():
                self._tasks.pop()
            case e.Hurt():
                self._add(self._losing(units[event.unit], event))
            case e.Revealed():
                self._add(self._revealing(event, logged))
                if event.marker and self._title.endswith(event.marker):
                    self._title = self._title.removesuffix(event.marker) + called(units[event.unit])
            case e.Ended():
                self._head("The battle is over", event.winner)
                self._add(Task(*verdict(terms, event.winner, event.ending)))
                self._ended, self._interrupted = True, ""
            case e.Pursued() if units[event.unit].cut_off:
                self._add(Task(f"Pursuit: {units[event.unit].name}", logged))

    def _set_down_all(self, side: int) -> None:
        self.read += 1  # these cards show the table with the whole side on it
        for unit in self._scene.units.values():
            if unit.side == side and unit.fighting and unit.id not in self._set_down:
                self._add(setting_down(self._terms.layout, self._units[unit.id]))
        self._close()
        self.read -= 1

    def _done_already(self, unit: Unit) -> bool:
        return self.by_hand and self._is_person(unit.side) and self._scene.active == unit.id

    def _note_change(self, change: e.Change, unit: Unit, logged: str) -> None:
        layout, name = self._terms.layout, called(unit)
        if change in _CHOSEN and self._done_already(unit) and not unit.broken:
            return
        if change == "arrived":
            self._head(f"More of {self._terms.sides[unit.side].name} come on", unit.side)
            self._add(setting_down(layout, unit))
        elif change == "landed":
            at = middle(unit.places)
            self._add(Task(f"{name}: land", f"Round {place_words(layout, at)}.", unit.id, at))
        elif change == "seized":
            self._add(Task(f"{name}: pick up {unit.carrying}", unit=unit.id))
        elif change == "dropped":
            load, _, at = unit.dropped[-1]
            self._add(Task(f"{name}: drop {load}", f"It lies {place_words(layout, at)}.", to=at))
        elif change == "dived" and unit.prone:
            self._add(Task(f"{name}: lie prone", "It has dived.", unit.id, can_wait=True))
        elif change == "down" and unit.is_character:
            self._add(Task(f"{name}: down", "Take it off the table.", unit.id, removed=(unit.fallen[-1][1],)))
        elif change == "slipped-away":
            self._add(
                Task(f"{name}: free", "They slip away from their captors, safe, and take no further part.")
            )
        elif change == "captured" and (captors := [u for u in self._units.values() if u.carrying == unit.id]):
            detail = f"Take them off the table, and mark {captors[0].name} as leading them."
            self._add(Task(f"{name}: captured", detail, unit.id, removed=unit.places))
        elif change in ("abandoned", "burned"):
            self._add(Task(logged.rstrip(".")))
        elif change == "holding" and not self._scene.round:
            if not (self._tasks and self._tasks[-1].words == _STANDING_TO):
                self._add(Task(_STANDING_TO))
            self._extend(f"{name}.")
        elif change in _CHANGES:
            words, detail = _CHANGES[change]
            gone = () if unit.on_table else unit.places
            if gone and self._last_is_of(unit) and self._tasks[-1].way:
                self._tasks.pop()  # there is no need to measure a move off the table
            if gone and unit.carrying and not unit.is_out:
                captives = self._units.get(unit.carrying)
                detail += f" It takes {captives.name if captives else unit.carrying} with it."
            self._add(Task(f"{name}: {words}", detail, unit.id, removed=gone))

    def _note_move(self, event: e.Moved) -> None:
        unit = self._units[event.unit]
        self._interrupted = "" if self._interrupted == unit.id else self._interrupted
        if event.pace in ("move", "charge") and self._done_already(unit):
            if touched := touching(self._terms, unit, self._scene.units.values()):  # the program chose where
                at = middle(unit.places)
                where = f"Check that it stands as on the map, {place_words(self._terms.layout, at)}."
                self._add(
                    Task(f"{unit.name}: touching {listed(touched)}", where, unit.id, at, places=unit.places)
                )
            return
        if event.pace == "move" and self.went_too_far:
            self.went_too_far, at = False, middle(unit.places)
            where = f"Put it back, to end {place_words(self._terms.layout, at)}."
            far = f"Its AP take it only {inches(max(map(length, event.paths)))}. {where}"
            self._add(Task(f"{called(unit)}: too far", far, unit.id, at))
            return
        self._add(moving(self._terms, event, unit, self._scene.units.values(), *self._leading_up_to(unit)))

    def _leading_up_to(self, unit: Unit) -> tuple[Path, str]:
        """Takes back the tasks that become part of a unit's move: the way so far, and words for the rest."""
        earlier: Path = ()
        done = list[str]()
        while self._last_is_of(unit):
            last = self._tasks[-1]
            if last.way:
                earlier, done = (*last.way, *earlier), [self._first, *done]
            elif words := _BEFORE_A_MOVE.get(last.words.rpartition(": ")[2]):
                done.insert(0, words)
            else:
                if last.words.startswith("Swap "):  # there is no need to arrange figures that go straight on
                    self._tasks[-1] = Task(last.words, figures_of(unit))
                break
            self._tasks.pop()
        self._first = " ".join(filter(None, done))
        return earlier, self._first

    def _last_is_of(self, unit: Unit) -> bool:
        return bool(self._tasks) and self._tasks[-1].unit == unit.id

    def _stop_the_mover(self) -> None:
        """A person has moved the figures the whole way, and may now have to put them back."""
        unit, self._interrupted = self._units.get(self._interrupted), ""
        if unit and unit.fighting:
            at = middle(unit.places)
            where = f"The shot met it {place_words(self._terms.layout, at)}."
            self._add(Task(f"{unit.name}: stop short", where, unit.id, at))

    def _declaring(self, strike: Strike) -> Task:
        attacker, target = self._units[strike.attacker], self._units[strike.target]
        reach = "close" if at_close_range(self._terms.rules, strike) else "long"
        facts = [
            f"{counted(len(strike.figures), 'figure')} with the {strike.weapon.title}",
            *([SPECIAL_NAMES[strike.special]] if strike.special else []),
            f"{inches(strike.inches)}, {reach} range",
            f"{('no', 'soft', 'hard')[strike.cover]} cover",
        ]
        held = f" A held shot, as it passes {place_words(self._terms.layout, middle(target.places))}."
        words = f"{attacker.name}: shoot at {target.name}"
        line = (middle(attacker.places), middle(target.places))
        return Task(words, f"{'; '.join(facts)}.{held * bool(strike.running)}", shot=line)

    def _note_attack(self, strike: Strike) -> None:
        attacker, target = self._units[strike.attacker], self._units[strike.target]
        self._strike = strike
        if strike.running and self._done_already(target):
            self._interrupted = target.id
        if strike.mode != "shot" and strike.answers is None and not self._is_person(attacker.side):
            how = f"{counted(len(strike.figures), 'figure')} with the {strike.weapon.title}."
            self._add(Task(f"{attacker.name}: strike {target.name}", how))

    def _attack_words(self) -> str:
        if self._strike is None:
            return ""
        strike, attacker = self._strike, self._units[self._strike.attacker].name
        deed = "shot" if strike.mode == "shot" else "struck" if strike.answers is None else "struck back"
        return f"{attacker} {deed} at {self._units[strike.target].name}."

    def _note_roll(self, roll: e.Rolled) -> None:
        if roll.purpose in _MISSES and not roll.passed:
            self._add(Task(_MISSES[roll.purpose], self._attack_words()))
        elif roll.purpose in ("courage", "stay-up") and roll.passed:
            self._extend(f"The courage of {self._units[roll.throw.unit].name} holds.")
        elif roll.purpose == "rally" and not roll.passed:
            self._add(Task(f"{self._units[roll.throw.unit].name}: no rally", unit=roll.throw.unit))

    def _extend(self, words: str) -> None:
        """Adds to the last task what needs nothing done."""
        if self._tasks:
            self._tasks[-1] = replace(self._tasks[-1], detail=f"{self._tasks[-1].detail} {words}".strip())

    def _losing(self, unit: Unit, hurt: e.Hurt) -> Task:
        cause = "Fire." if hurt.lit_by else self._attack_words()
        if unit.is_character:
            return Task(f"{unit.name}: lose {hurt.lost} Vit", f"{cause} That leaves {unit.vit}.", unit.id)
        names = who_fell(unit, hurt.lost)
        left = f"Take the nearest{names}, to leave {unit.size}." if unit.size else f"None is left{names}."
        return Task(f"{unit.name}: remove {hurt.lost}", f"{cause} {left}", unit.id, removed=hurt.places)

    def _revealing(self, event: e.Revealed, logged: str) -> Task:
        unit = self._units[event.unit]
        if event.marker and self._tasks and self._tasks[-1].unit == event.marker and self._tasks[-1].way:
            self._tasks.pop()  # there is no need to move a marker, only to take it away
        if event.marker and (event.decoy or unit.blind or not unit.fighting):
            why = "It was only a decoy." if event.decoy else capitalised(logged)
            return Task(f"Take away {event.marker}", why, event.marker, removed=unit.places)
        if event.marker:
            return setting_down(self._terms.layout, unit, event.marker)
        return Task(f"{unit.name}: no longer hidden", logged, unit.id)


def _begins_a_card(event: e.Event) -> bool:
    if isinstance(event, e.Changed):
        return event.change in ("activated", "arrived")
    return isinstance(event, e.Deployed | e.Surprised | e.Ended)
