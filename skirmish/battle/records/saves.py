"""A battle as JSON: a snapshot to resume from, and the events that led to it."""

import json
import operator
from dataclasses import dataclass, field, fields
from functools import cache, partial, reduce
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.events import Entry, Event
from skirmish.battle.engine.position import Activation
from skirmish.battle.engine.state import Result, State, Step
from skirmish.battle.engine.terms import Readiness, Terms
from skirmish.battle.engine.units import Roster, Unit
from skirmish.battle.records.older_saves import with_trait_rules
from skirmish.dice.streams import Stream
from skirmish.files.envelopes import Envelope, canonical
from skirmish.files.errors import BadInput
from skirmish.files.models import complaint
from skirmish.rules.files import saved_rules

ENVELOPE = Envelope("battle", version=7, hashed="{agenda}{log}{notes}{rosters}{snapshot}")
FORMAT = ENVELOPE.format


@dataclass(frozen=True)
class _Snapshot:
    terms: Terms
    seed: int
    dice: Stream
    units: tuple[Unit, ...]
    opening: tuple[Unit, ...]
    round: int
    earned: tuple[int, int]
    luck_spent: tuple[int, int]
    deploying: tuple[int, ...]
    next_side: int
    readiness: Readiness | None
    order: tuple[str, ...]
    activation: Activation | None
    decision: Decision | None
    result: Result | None
    entered: tuple[int | None, ...] = ()


_KEPT = [part.name for part in fields(_Snapshot)][5:]  # fields that `State` has under the same names


class Rosters:
    """Serialises values that hold units. Each roster is listed once, and units refer to it by index."""

    def __init__(self) -> None:
        self._numbers: dict[Roster, int] = {}

    def number(self, roster: Roster) -> int:
        return self._numbers.setdefault(roster, len(self._numbers))

    def dump(self, kind: Any, value: Any) -> Any:
        return _adapter(kind).dump_python(value, mode="json", context=self)

    def listed(self) -> Any:
        return self.dump(list[Roster], list(self._numbers))


def loaded(kind: Any, value: Any, rosters: list[Roster]) -> Any:
    return _adapter(kind).validate_python(value, context=rosters)


@dataclass
class Recorder:
    """Serialises one battle repeatedly, caching the JSON of each log entry."""

    battle: Battle
    _rosters: Rosters = field(default_factory=Rosters)
    _entries: list[tuple[Entry, str]] = field(default_factory=list)

    def text(self, notes: dict[str, Any] | None = None) -> str:
        """`notes` is whatever the caller needs in order to resume, such as who is playing."""
        battle, state, log = self.battle, self.battle.state, self.battle.log or []
        dump, known = self._rosters.dump, self._entries
        while known and (len(known) > len(log) or known[-1][0] is not log[len(known) - 1]):  # it was undone
            known.pop()
        events = any_kind_of(Event)
        for entry in log[len(known) :]:
            parts = {"event": dump(events, entry.event), "changed": dump(_UNITS, entry.changed)}
            known.append((entry, canonical(parts)))
        kept = {name: getattr(state, name) for name in _KEPT}
        units = tuple(state.units.values())
        snapshot = _Snapshot(state.terms, battle.seed, state.dice, units, battle.opening, **kept)
        parts = {
            "snapshot": dump(_Snapshot, snapshot),
            "agenda": [dump(any_kind_of(Step), step) for step in state.agenda],
            "notes": notes or {},
        }
        parts["rosters"] = self._rosters.listed()
        texts = {key: canonical(part) for key, part in parts.items()}
        texts["log"] = f"[{','.join(text for _, text in known)}]"
        head = {key: json.dumps(value) for key, value in ENVELOPE.header(texts).items()}
        return "{\n" + ",\n".join(f'"{key}": {text}' for key, text in (head | texts).items()) + "\n}\n"


def resume(document: dict[str, Any], hosted: bool = False) -> tuple[Battle, dict[str, Any]]:
    """The battle in a record, and the notes that were kept with it.

    An unfinished online battle holds a guest's secrets. Only a caller that guards them may pass `hosted`.
    """
    ENVELOPE.validate(document)
    if "hosted" in document["notes"] and not (hosted or document["snapshot"]["result"]):
        raise BadInput(
            "this battle is being played online. Carry on with it under Play online, or from its encounter."
        )
    try:
        return _rebuilt(document), document["notes"]
    except ValidationError as error:
        raise complaint(error, document) from None


def _rebuilt(document: dict[str, Any]) -> Battle:
    rules = saved_rules(document["snapshot"]["terms"]["rules"])
    listed = _adapter(list[Roster]).validate_python(document["rosters"])
    load = partial(loaded, rosters=[with_trait_rules(roster, rules) for roster in listed])

    terms = document["snapshot"]["terms"] | {"rules": rules}
    saved: _Snapshot = load(_Snapshot, document["snapshot"] | {"terms": terms})
    state = State(saved.terms, saved.units, saved.dice)
    state.real_table = saved.terms.real_table
    for name in _KEPT:
        setattr(state, name, getattr(saved, name))
    state.agenda = tuple(load(any_kind_of(Step), step) for step in document["agenda"])
    events = any_kind_of(Event)
    log = [Entry(load(events, entry["event"]), load(_UNITS, entry["changed"])) for entry in document["log"]]
    return Battle(state, saved.seed, saved.opening, log)


_UNITS = tuple[Unit, ...]


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def any_kind_of(base: type) -> Any:
    """The union of every kind of event, or of step, told apart by their tags."""
    kinds: list[type] = base.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    return _union(tuple(kind for kind in kinds if hasattr(kind, "tag")))


@cache
def _union(kinds: tuple[type, ...]) -> Any:
    return Annotated[reduce(operator.or_, kinds), Field(discriminator="tag")]
