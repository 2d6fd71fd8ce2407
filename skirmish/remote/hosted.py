"""The host's copy of an online battle. It applies each seat's messages, and saves after each."""

import hashlib
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from skirmish.ai.players import Player
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.engine.views import View
from skirmish.battle.records.json_forms import action_from, action_json
from skirmish.battle.records.saves import Recorder, resume
from skirmish.dice.streams import Stream, derive
from skirmish.files.errors import BadInput, within
from skirmish.files.held_files import delete_file
from skirmish.files.reading import LARGEST_RECORD, read_json
from skirmish.files.writing import write_private
from skirmish.remote import certificates, fair_dice, forces, messages, seat_json
from skirmish.remote.arrangements import Arrangements, new_ledger, read_arrangements
from skirmish.remote.invitations import Invitation, new_token
from skirmish.remote.shares import ShareCollector
from skirmish.scenario.building import Scenario

STALE_AGREEMENT = "A force has changed since. Look again, and then agree."


class HostedBattle:
    def __init__(self, battle: Battle, arranged: Arrangements, slot: Path) -> None:
        self.arranged, self.slot = arranged, slot
        self.trouble = ""  # why the last save failed
        self.shares = ShareCollector(arranged)
        self._set_battle(battle)

    def _set_battle(self, battle: Battle) -> None:
        self.battle, self._recorder = battle, Recorder(battle)
        self.seats = [LocalSeat(battle, side) for side in (0, 1)]
        self._marks: dict[int, tuple[View, str]] = {}

    @classmethod
    def begin(cls, scenario: Scenario, slot: Path, own_side: int | None = None) -> "HostedBattle":
        battle = _provisional_battle(scenario, secret := fair_dice.new_secret())
        arranged = Arrangements(
            tokens=[new_token(), new_token()],
            certificate=certificates.new_certificate(),
            budgets=[forces.budget_for(scenario, side) for side in (0, 1)],
            own_side=own_side,
            release=messages.release(),
            ledger=new_ledger(battle, secret),
        )
        return cls(battle, arranged, slot)

    @classmethod
    def load(cls, slot: Path) -> "HostedBattle":
        document = read_json(slot, LARGEST_RECORD)
        with within(slot):
            battle, notes = resume(document, hosted=True)
            if "hosted" not in notes:
                raise BadInput("this battle was not hosted.")
            return cls(battle, read_arrangements(notes["hosted"], battle), slot)

    @property
    def begun(self) -> bool:
        return self.arranged.begun

    @property
    def over(self) -> bool:
        """Whether the battle has a result, and that is saved."""
        return self.begun and bool(self.battle.result) and not self.trouble

    @property
    def present(self) -> list[bool]:
        return [bool(pledge) for pledge in self.shares.pledges]

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.battle.terms, self.battle.opening)

    @property
    def all_told(self) -> bool:
        """Whether both seats have the result, not counting a player who left the seat to the computer."""
        seats = zip(self.arranged.told, self.arranged.levels, self.present, strict=True)
        return self.over and all(told or (level and not here) for told, level, here in seats)

    def invitation(self, side: int) -> Invitation:
        arranged = self.arranged
        assert arranged.listening is not None
        fingerprint = certificates.own_fingerprint(arranged.certificate)
        return Invitation(arranged.advertised or arranged.listening, arranged.tokens[side], fingerprint)

    def side_for(self, hello: messages.Hello) -> int:
        token = hello.token.encode("utf-8", "replace")
        matches = [secrets.compare_digest(token, own.encode()) for own in self.arranged.tokens]
        if not any(matches):
            raise BadInput("That invitation is not to this battle. Ask the host for a new one.")
        if hello.release != messages.release():
            own = messages.release()
            raise BadInput(f"The host has skirmish {own}, and you have {hello.release}. Both need the same.")
        if not (hello.computer and hello.pledge):
            raise BadInput("A hello must name its computer, and pledge a share of the dice.")
        return matches.index(True)

    def arrive(self, side: int, hello: messages.Hello) -> None:
        arranged, self.shares.pledges[side] = self.arranged, hello.pledge
        if changed := hello.computer != arranged.computers[side]:
            arranged.computers[side] = hello.computer
            arranged.seatings[side] += 1
        if self._roll_if_ready() or changed:
            self.save()

    def depart(self, side: int) -> None:
        self.shares.pledges[side] = ""
        if self._roll_if_ready():
            self.save()

    def mark(self, side: int) -> str:
        """A hash of what the seat knows, by which an action chosen in an older state is refused."""
        seat = self.seats[side]
        view, (hashed, mark) = seat.view(), self._marks.get(side, (None, ""))
        if view is not hashed:  # a battle makes new views whenever it changes
            known = [seat_json.state_json(view, ()), len(seat.entries_since(0))]
            mark = hashlib.sha256(json.dumps(known).encode()).hexdigest()[:20]
            self._marks[side] = view, mark
        return mark

    def take(self, side: int, message: messages.FromGuest) -> None:
        """Applies a guest's message and saves. A refused one raises `BadInput` or `Illegal`."""
        arranged = self.arranged
        match message:
            case messages.Act():
                self._act(side, message)
            case messages.Share():
                self.shares.add(side, message)
                if self._roll_if_ready():
                    self.save()
                return
            case messages.Agree() if message.revision != arranged.revision:
                raise BadInput(STALE_AGREEMENT)
            case messages.Agree():
                arranged.agreed[side] = True
                self._open_if_agreed()
            case messages.Bring() if not all(arranged.agreed):
                self._bring(side, message)
            case messages.Say():
                arranged.chat = [*arranged.chat, (side, message.text)][-messages.MOST_CHAT :]
                arranged.said += 1
            case messages.HandOver() if self.begun:
                arranged.levels[side] = message.level
            case messages.Done() if self.over:
                arranged.told[side] = True
            case _:
                raise BadInput(f'"{message.type}" is not for this stage of the battle.')
        self._roll_if_ready()
        self.save()

    def _open_if_agreed(self) -> None:
        arranged = self.arranged
        if all(arranged.agreed) and not (self.begun or arranged.rolling):
            arranged.rolling = arranged.ledger.next_move(None)

    def _bring(self, side: int, message: messages.Bring) -> None:
        arranged = self.arranged
        scenario, arranged.forces[side] = forces.with_force(
            self.scenario, side, message.force, arranged.budgets[side]
        )
        self._set_battle(_provisional_battle(scenario, arranged.ledger.secret))
        arranged.ledger = new_ledger(self.battle, arranged.ledger.secret)
        arranged.revision, arranged.agreed = arranged.revision + 1, [False, False]

    def _act(self, side: int, message: messages.Act) -> None:
        seat = self.seats[side]
        actions = [None if step.action is None else action_from(step.action) for step in message.steps]
        if not self.begun or self.arranged.levels[side]:
            raise Illegal("The computer has your seat." if self.begun else "Both sides must agree first.")
        if self.arranged.rolling or (seat.view().decision and message.mark != self.mark(side)):
            raise Illegal("The battle has moved on since that was chosen.")
        # If one step is illegal the earlier ones are undone, unless they revealed something.
        for number, (step, action) in enumerate(zip(message.steps, actions, strict=True)):
            try:
                self._undo(seat.take_back) if action is None else self._submit(side, action, step.final)
            except Illegal:
                for _ in (done for done in actions[:number] if done and seat.can_undo):
                    self._undo(seat.undo)
                if number:
                    self.save()
                raise
            if self.arranged.rolling:  # what follows was chosen without seeing these dice
                return

    def _submit(self, side: int, action: Action, final: bool) -> None:
        judge(self.seats[side].view(), action)  # this also checks that it is this side's turn
        move = self.arranged.ledger.next_move(action_json(action))
        if fair_dice.throws_dice(self.battle, action):
            self.arranged.rolling = move
        else:
            self.arranged.ledger.play(self.battle, move)
        if final or self.arranged.rolling:
            self.battle.forget_undo()

    def _undo(self, undo: Callable[[], None]) -> None:
        moves, depth = self.arranged.ledger.moves, self.battle.undo_depth
        undo()
        del moves[len(moves) - depth + self.battle.undo_depth :]

    def _roll_if_ready(self) -> bool:
        """Says whether there is anything new to save."""
        arranged, asked = self.arranged, self.shares.start_asking()
        if not ((move := arranged.rolling) and (shares := self.shares.take_if_complete())):
            return asked
        move.shares = shares
        if (battle := arranged.ledger.play(self.battle, move)) is not self.battle:
            self._set_battle(battle)
        arranged.begun, arranged.rolling = True, None
        return True

    def computer_to_play(self) -> tuple[int, Player] | None:
        """The side that the computer must act for now, if any, and a player seeded from the secret."""
        battle = self.battle
        if self.arranged.rolling or self.trouble:
            return None
        if not (self.begun and battle.decision and (level := self.arranged.levels[battle.decision.side])):
            return None
        seed = derive(battle.seed, "player", len(battle.log or ()))
        return battle.decision.side, Player(level, Stream(seed))

    def play(self, side: int, action: Action) -> None:
        self._submit(side, action, final=True)
        self._roll_if_ready()
        self.save()

    def record(self) -> str:
        """The whole battle, without the host's key or tokens."""
        return self._recorder.text()

    def save(self) -> None:
        try:
            write_private(self.slot, self._recorder.text({"hosted": self.arranged.model_dump()}))
            self.trouble = ""
        except BadInput as error:
            self.trouble = str(error)

    def move_to(self, slot: Path) -> None:
        old, self.slot = self.slot, slot
        self.save()
        if not self.trouble:
            with suppress(OSError):
                delete_file(old)

    def discard(self) -> None:
        with suppress(OSError):
            delete_file(self.slot)


def _provisional_battle(scenario: Scenario, secret: int) -> Battle:
    """Its opening rolls are stand-ins, which nobody is sent. The real ones need both players' shares."""
    terms = replace(scenario.terms, lessons=())
    return Battle.begin(terms, scenario.units, derive(secret, "seed"), dice=Stream(0))
