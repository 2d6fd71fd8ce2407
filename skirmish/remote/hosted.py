"""A battle as its host holds it: it takes each seat's messages, and is saved before anything is told."""

import hashlib
import json
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from skirmish.ai.players import Player
from skirmish.battle.action import Action
from skirmish.battle.battle import Battle
from skirmish.battle.decisions import Illegal
from skirmish.battle.json_forms import action_from
from skirmish.battle.local_seat import LocalSeat
from skirmish.battle.records import LARGEST_RECORD, Recorder, resume
from skirmish.dice.streams import Stream, derive
from skirmish.files.errors import BadInput, within
from skirmish.files.models import Whole, check, readable_version
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, write_file
from skirmish.remote import certificates, fair_dice, forces, messages, sights
from skirmish.remote.invitations import Address, Invitation, new_token
from skirmish.scenario.building import Scenario

STALE_AGREEMENT = "A force has changed since. Look again, and then agree."


class Arrangements(BaseModel):
    """They are saved in the notes of the battle's record."""

    format: Literal["skirmish-hosted"] = "skirmish-hosted"
    version: Annotated[Whole, readable_version(1)] = 1
    tokens: list[str]
    certificate: str
    budgets: list[int]
    own_side: int | None = None  # of a host who plays
    listening: Address | None = None
    advertised: Address | None = None  # where the guests find it, if that is elsewhere
    revision: int = 0
    forces: list[str | None] = [None, None]
    agreed: list[bool] = [False, False]
    levels: list[str] = ["", ""]  # of the computer, where it has been given a seat
    told: list[bool] = [False, False]  # the result
    chat: list[tuple[int, str]] = Field(default_factory=list)
    said: int = 0  # lines in all


class Hosted:
    def __init__(self, battle: Battle, arranged: Arrangements, slot: Path) -> None:
        self.arranged, self.slot = arranged, slot
        self.present = [False, False]
        self.trouble = ""  # why the last save failed
        self._hold(battle)

    def _hold(self, battle: Battle) -> None:
        self.battle, self._recorder = battle, Recorder(battle)
        self.seats = [LocalSeat(battle, side) for side in (0, 1)]

    @classmethod
    def begin(cls, scenario: Scenario, slot: Path, own_side: int | None = None) -> "Hosted":
        arranged = Arrangements(
            tokens=[new_token(), new_token()],
            certificate=certificates.new_certificate(),
            budgets=[forces.budget_for(scenario, side) for side in (0, 1)],
            own_side=own_side,
        )
        return cls(_begun(scenario, fair_dice.new_secret()), arranged, slot)

    @classmethod
    def load(cls, slot: Path) -> "Hosted":
        document = read_json(slot, LARGEST_RECORD)
        with within(slot):
            battle, notes = resume(document)
            if "hosted" not in notes:
                raise BadInput("this battle was not hosted.")
            return cls(battle, check(Arrangements, notes["hosted"]), slot)

    @property
    def begun(self) -> bool:
        return all(self.arranged.agreed)

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.battle.terms, self.battle.opening)

    @property
    def all_told(self) -> bool:
        """Nobody waits for one who has left the seat to the computer."""
        seats = zip(self.arranged.told, self.arranged.levels, self.present, strict=True)
        return bool(self.battle.result) and all(told or (level and not here) for told, level, here in seats)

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
        return matches.index(True)

    def mark(self, side: int) -> str:
        """Of what the seat knows, and nothing more, so that it tells no secret."""
        seat = self.seats[side]
        known = [sights.state_json(seat.view(), ()), len(seat.entries_since(0))]
        return hashlib.sha256(json.dumps(known).encode()).hexdigest()[:20]

    def take(self, side: int, message: messages.FromGuest) -> None:
        """Raises `BadInput` or `Illegal`, and then nothing has changed."""
        arranged = self.arranged
        match message:
            case messages.Act():
                self._act(side, message)
            case messages.Agree() if message.revision != arranged.revision:
                raise BadInput(STALE_AGREEMENT)
            case messages.Agree():
                arranged.agreed[side] = True
            case messages.Bring() if not self.begun:
                self._bring(side, message)
            case messages.Say():
                arranged.chat, arranged.said = (
                    [*arranged.chat, (side, message.text)][-messages.MOST_CHAT :],
                    arranged.said + 1,
                )
            case messages.HandOver() if self.begun:
                arranged.levels[side] = message.level
            case messages.Done() if self.battle.result:
                arranged.told[side] = True
            case _:
                raise BadInput(f'"{message.type}" is not for this stage of the battle.')
        self.save()

    def _bring(self, side: int, message: messages.Bring) -> None:
        arranged = self.arranged
        scenario, arranged.forces[side] = forces.with_force(
            self.scenario, side, message.force, arranged.budgets[side]
        )
        self._hold(_begun(scenario, self.battle.state.dice.seed))
        arranged.revision, arranged.agreed = arranged.revision + 1, [False, False]

    def _act(self, side: int, message: messages.Act) -> None:
        seat, actions = (
            self.seats[side],
            [None if step.action is None else action_from(step.action) for step in message.steps],
        )
        if not self.begun or self.arranged.levels[side]:
            raise Illegal("The computer has your seat." if self.begun else "Both sides must agree first.")
        if seat.view().decision and message.mark != self.mark(side):
            raise Illegal("The battle has moved on since that was chosen.")
        # Steps that came together stand or fall together, unless one has thrown dice or shown something.
        for number, (step, action) in enumerate(zip(message.steps, actions, strict=True)):
            try:
                seat.take_back() if action is None else seat.submit(action, step.final)
            except Illegal:
                for _ in (done for done in actions[:number] if done and seat.can_undo):
                    seat.undo()
                if number:
                    self.save()
                raise

    def computer_to_play(self) -> tuple[int, Player] | None:
        """Its side, and a player whose whims come from the secret."""
        battle = self.battle
        if not (self.begun and battle.decision and (level := self.arranged.levels[battle.decision.side])):
            return None
        return battle.decision.side, Player(
            level, Stream(derive(battle.seed, "player", len(battle.log or ())))
        )

    def play(self, side: int, action: Action) -> None:
        self.seats[side].submit(action, final=True)
        self.save()

    def record(self) -> str:
        """With every secret of the battle, and none of the host's."""
        return self._recorder.text()

    def save(self) -> None:
        try:
            make_folder(self.slot.parent)
            with suppress(OSError):  # it holds the key, the tokens and the dice
                self.slot.parent.chmod(0o700)
            write_file(self.slot, self._recorder.text({"hosted": self.arranged.model_dump()}))
            self.trouble = ""
        except BadInput as error:
            self.trouble = str(error)

    def discard(self) -> None:
        with suppress(OSError):
            self.slot.unlink()


def _begun(scenario: Scenario, secret: int) -> Battle:
    terms = replace(scenario.terms, lessons=())
    return Battle.begin(terms, scenario.units, derive(secret, "seed"), dice=Stream(secret))
