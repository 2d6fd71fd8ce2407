"""A seat at a battle on another computer. It holds a whole view, so only an action waits for the line."""

import copy
from collections.abc import Sequence
from typing import Any

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.decisions import NO_UNDO
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.views import View
from skirmish.battle.records import saves
from skirmish.battle.records.json_forms import action_json
from skirmish.battle.records.narration import tell
from skirmish.battle.records.scene import Scene
from skirmish.battle.rules.checks import require
from skirmish.files.reading import parse_json
from skirmish.remote import fair_dice, messages, seat_json, validation
from skirmish.remote.audit import Finding, audit
from skirmish.remote.notes import Note


class RemoteSeat:
    def __init__(self, opening: messages.Opening, note: Note, hosting: bool = False) -> None:
        """A seat that is `hosting` does not audit the finished battle, since its own engine played it."""
        self._note, self._hosting = note, hosting
        validation.check_plain(opening.battle)
        self.side, self.agreement, self._reader = opening.side, opening, seat_json.Reader()
        self.terms = seat_json.terms_from(opening.battle)
        self.opening, _ = self._reader.units_and_entries(opening.battle)
        validation.check_terms(self.terms)
        validation.check_units(self.terms, self.opening)
        self.steps: list[messages.ActStep] = []  # that have yet to be sent
        self.answered = False  # the line is up, and has brought the result of all that was sent
        self.rolling = False  # an action waits for both players' shares of its dice
        self.mark = self.record = ""
        self.finding = Finding(False, "The battle has not been checked.")
        self.battle: Battle | None = None  # once it is over
        self._view: View | None = None
        self._entries: list[Entry] = []
        self._scene = Scene(self.terms, self.opening, self.side)
        self._can_undo = False

    @property
    def begun(self) -> bool:
        return self._view is not None

    @property
    def waiting(self) -> bool:
        return bool(self.steps) or self.rolling or not self.answered

    def view(self) -> View:
        assert self._view is not None
        return self._view

    def entries_since(self, count: int) -> Sequence[Entry]:
        return self._entries[count:]

    def submit(self, action: Action, final: bool = False) -> None:
        """Queues the action. Only the first of a queue is judged here, since the view is then stale."""
        if not self.steps:
            judge(self.view(), action)
        self.steps.append(messages.ActStep(action=action_json(action), final=final))

    @property
    def can_undo(self) -> bool:
        return self._can_undo and not self.waiting

    def take_back(self) -> None:
        require(self.can_undo, NO_UNDO)
        self.steps.append(messages.ActStep())

    def take(self, state: messages.StateUpdate) -> None:
        """Validates the whole update before changing anything."""
        validation.check_plain(state.battle)
        validation.require(state.kept <= len(self._entries), "news of entries that it never sent")
        units, news = self._reader.units_and_entries(state.battle)
        validation.check_units(self.terms, units)
        entries = self._entries[: state.kept] + news
        view = seat_json.view_from(state.battle, self.terms, units, self.side)
        validation.check_view(view)
        same = state.kept
        while same < min(len(entries), len(self._entries)) and entries[same] == self._entries[same]:
            same += 1  # after a drop it is all sent again
        drops_a_roll = any(map(fair_dice.has_dice, self._entries[same:]))
        validation.require(not drops_a_roll, "a battle that lacks a roll that was made")
        entries[:same] = self._entries[:same]
        scene = self._played_through(entries, same)
        if view.result:
            self._take_the_record(state, view, entries)
        if self._view is None or state.mark != self.mark:
            self._view = view
        self._entries, self._scene, self.mark, self._can_undo = entries, scene, state.mark, state.can_undo
        self.rolling = state.rolling

    def _played_through(self, entries: list[Entry], same: int) -> Scene:
        """Narrates the new entries, so that a bad one fails here and not later in the window."""
        if same < len(self._entries):
            scene, same = Scene(self.terms, self.opening, self.side), 0
        else:
            scene = copy.copy(self._scene)
            scene.units = dict(scene.units)
        for entry in entries[same:]:
            validation.check_entry(self.terms, entry)
            tell(scene, entry)
            scene.apply(entry)
        return scene

    def _take_the_record(self, state: messages.StateUpdate, view: View, entries: list[Entry]) -> None:
        battle = self._read_record(state.record)
        validation.require(battle.result == view.result, "a record with another result")
        if not self._hosting:
            assert state.ledger is not None
            start = self._read_record(state.ledger.start)
            self.finding = audit(start, state.ledger, battle, self.agreement, entries, self._note)
        self.battle, self.record = battle, saves.Recorder(battle).text({"owners": [self.side]})

    def _read_record(self, text: str) -> Battle:
        document: dict[str, Any] = parse_json(text)
        snapshot = document["snapshot"]
        validation.require(snapshot["terms"] == self.agreement.battle["terms"], "another battle's record")
        validation.check_plain([document["rosters"], document["log"], snapshot["units"], snapshot["opening"]])
        battle, _ = saves.resume(document)
        for units in (battle.opening, list(battle.state.units.values())):
            validation.check_units(self.terms, units)
        for entry in battle.log or ():
            validation.check_entry(self.terms, entry)
        return battle
