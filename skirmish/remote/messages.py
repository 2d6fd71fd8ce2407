"""The messages between a host and a guest, and the limits on them."""

import time
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

import skirmish
from skirmish.ai.levels import LEVELS
from skirmish.files.errors import BadInput, printable, shorten
from skirmish.files.models import Label, Number, Prose, one_of
from skirmish.files.reading import parse_json
from skirmish.files.sources import source_hash
from skirmish.remote.fair_dice import Ledger

T = TypeVar("T")
LARGEST_FROM_A_GUEST = 256_000  # bytes
LARGEST_FROM_A_HOST = 64_000_000  # the last has the whole record
LONGEST_CHAT = 300
MOST_CHAT = 200  # lines that are kept
MOST_STEPS = 4
SEAT_TAKEN = "Another computer or window has taken your seat, with the same invitation."
_ENGINE = ("army", "battle", "dice", "remote", "table", "rules", "arithmetic.py")
BEAT_SECONDS, SILENT_SECONDS = 5.0, 30.0  # a line is dropped after that long with nothing on it

_Side = Annotated[int, Field(ge=0, le=1)]
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Word = Annotated[str, Field(max_length=100)]
_Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
_Chat = Annotated[Prose, Field(min_length=1, max_length=LONGEST_CHAT)]
_Place = tuple[Annotated[Number, Field(ge=0, le=1000)], Annotated[Number, Field(ge=0, le=1000)]]
_Level = Literal[""] | Annotated[str, one_of("player", LEVELS)]


@cache
def release() -> str:
    """Two copies can play together only if their engines are the same, whatever their version says."""
    return f"{skirmish.__version__} ({source_hash(*_ENGINE)[:8]})"


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Hello(Message):
    type: Literal["hello"] = "hello"
    token: _Word
    release: _Word
    # Optional, so that an older release gets the message about releases and not a parse error.
    computer: Literal[""] | _Hash = ""
    pledge: Literal[""] | _Hash = ""  # of its next share of the dice


class Agree(Message):
    type: Literal["agree"] = "agree"
    revision: _Count


class Bring(Message):
    type: Literal["bring"] = "bring"
    force: dict[str, Any]  # as in a force's file


class ActStep(Message):
    action: dict[str, Any] | None = None  # None undoes the last action
    final: bool = False


class Act(Message):
    type: Literal["act"] = "act"
    mark: _Word  # the hash of the state in which the steps were chosen
    steps: Annotated[list[ActStep], Field(min_length=1, max_length=MOST_STEPS)]


class Say(Message):
    type: Literal["say"] = "say"
    text: _Chat


class PointAt(Message):
    type: Literal["point"] = "point"
    at: _Place


class HandOver(Message):
    type: Literal["hand-over"] = "hand-over"
    level: _Level


class Done(Message):
    type: Literal["done"] = "done"


class Share(Message):
    type: Literal["share"] = "share"
    seal: _Hash
    share: _Hash
    next_pledge: _Hash


class Beat(Message):
    """Shows that the sender is still there. A ping would not do: its answer waits behind a long message."""

    type: Literal["beat"] = "beat"


class Opening(Message):
    """The battle on offer, as this side may see it before agreeing."""

    type: Literal["opening"] = "opening"
    side: _Side
    revision: _Count
    commitment: _Hash
    host_plays: bool
    points: tuple[_Count, _Count]
    forces: tuple[Label | None, Label | None]  # the names of any that were brought
    budget: _Count  # for a force that this side may bring, or 0
    battle: dict[str, Any]


class Seats(Message):
    type: Literal["seats"] = "seats"
    present: tuple[bool, bool]
    agreed: tuple[bool, bool]
    levels: tuple[_Level, _Level]
    seatings: _Count  # times that this guest's seat has gone to a different computer, the first included


class Roll(Message):
    """Asks for a share of the dice, for an action that is now fixed."""

    type: Literal["roll"] = "roll"
    seal: _Hash
    others_pledge: Literal[""] | _Hash


class Paused(Message):
    """While the host cannot save, it sends nothing else and applies no message."""

    type: Literal["paused"] = "paused"
    paused: bool


class StateUpdate(Message):
    type: Literal["state"] = "state"
    mark: _Word
    kept: _Count  # how many of the log entries already sent are still valid
    can_undo: bool
    rolling: bool  # an action waits for its dice
    battle: dict[str, Any]
    record: str = ""  # once it is over
    ledger: Ledger | None = None  # likewise


class Chat(Message):
    type: Literal["chat"] = "chat"
    lines: Annotated[list[tuple[_Side, _Chat]], Field(max_length=MOST_CHAT)]
    afresh: bool


class Answer(Message):
    """The reply to each `Act`, and to any other message that is refused."""

    type: Literal["answer"] = "answer"
    refusal: Prose = ""
    to_act: bool = False
    final: bool = False  # the line is then closed


FromGuest = Hello | Agree | Bring | Act | Say | PointAt | HandOver | Done | Share | Beat
FromHost = Opening | Seats | StateUpdate | Chat | PointAt | Answer | Roll | Paused | Beat
FROM_GUEST = TypeAdapter[FromGuest](Annotated[FromGuest, Field(discriminator="type")])
FROM_HOST = TypeAdapter[FromHost](Annotated[FromHost, Field(discriminator="type")])


def read(kinds: TypeAdapter[T], text: str | bytes) -> T:
    if not isinstance(text, str):
        raise BadInput("a message is text, and this one is not.")
    try:
        return kinds.validate_python(parse_json(text))
    except ValidationError as error:
        fault = error.errors()[0]
        place = shorten(".".join(map(str, fault["loc"])), 60) or "type"
        raise BadInput(f"a message is malformed: {place}: {shorten(fault['msg'], 160)}.") from None


def refusing(why: object, to_act: bool = False, final: bool = False) -> Answer:
    """A refusal, with control codes dropped, since the cause may quote untrusted input."""
    words = printable(str(why)).encode("utf-8", "replace").decode()
    return Answer(refusal=words[:600] or "It is refused.", to_act=to_act, final=final)


class RateLimit:
    """A token bucket, with a burst of `most`."""

    def __init__(self, each_second: float, most: float) -> None:
        self._each_second, self._most = each_second, most
        self._tokens, self._updated = most, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._most, self._tokens + (now - self._updated) * self._each_second)
        self._updated = now
        allowed = self._tokens >= 1
        self._tokens -= allowed
        return allowed
