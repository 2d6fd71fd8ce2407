"""What a seat knows, as JSON. It is made from the seat alone, so it can hold no secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.events import Entry, Event
from skirmish.battle.engine.position import Activation
from skirmish.battle.engine.seat import Seat
from skirmish.battle.engine.state import Result, State
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Roster, Unit
from skirmish.battle.engine.views import View
from skirmish.battle.records import saves
from skirmish.dice.streams import Stream
from skirmish.rules.files import changed_rules

_UNITS = tuple[Unit, ...]


@dataclass(frozen=True)
class _Facts:
    """A view's fields, other than its units and terms."""

    round: int
    earned: tuple[int, int]
    luck_spent: tuple[int, int]
    order: tuple[str, ...]
    result: Result | None
    decision: Decision | None
    deciding: int | None
    active: str | None
    activation: Activation | None


def opening_json(seat: Seat) -> dict[str, Any]:
    rosters = saves.Rosters()
    terms, units = rosters.dump(Terms, seat.view().terms), rosters.dump(_UNITS, tuple(seat.opening))
    return {"terms": terms, "units": units, "rosters": rosters.listed()}


def state_json(view: View, entries: Sequence[Entry]) -> dict[str, Any]:
    rosters, events = saves.Rosters(), saves.any_kind_of(Event)
    units = rosters.dump(_UNITS, tuple(view.units.values()))
    facts = rosters.dump(_Facts, _Facts(**{name: getattr(view, name) for name in _Facts.__annotations__}))
    news = [[rosters.dump(events, each.event), rosters.dump(_UNITS, each.changed)] for each in entries]
    return {"units": units, "facts": facts, "entries": news, "rosters": rosters.listed()}


def terms_from(document: dict[str, Any]) -> Terms:
    rules = changed_rules(document["terms"]["rules"])
    terms: Terms = saves.loaded(Terms, document["terms"] | {"rules": rules}, [])
    return terms


class Reader:
    def __init__(self) -> None:
        self._known: dict[Roster, Roster] = {}  # equal rosters share one object, and so its cached values

    def units_and_entries(self, document: dict[str, Any]) -> tuple[tuple[Unit, ...], list[Entry]]:
        listed, events = saves.loaded(list[Roster], document["rosters"], []), saves.any_kind_of(Event)
        rosters = [self._known.setdefault(each, each) for each in listed]
        entries = [
            Entry(saves.loaded(events, event, rosters), saves.loaded(_UNITS, changed, rosters))
            for event, changed in document.get("entries", ())
        ]
        return saves.loaded(_UNITS, document["units"], rosters), entries


def view_from(document: dict[str, Any], terms: Terms, units: Sequence[Unit], side: int) -> View:
    view = View(State(terms, units, Stream(0)), side)
    vars(view).update(vars(saves.loaded(_Facts, document["facts"], [])))
    return view
