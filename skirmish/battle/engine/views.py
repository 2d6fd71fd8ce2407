"""The one boundary for secrets: what a side may know of the state and of the log."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from skirmish.army.profiles import Profile
from skirmish.battle.engine.decisions import FOR_THE_TABLE, Decision
from skirmish.battle.engine.events import Changed, Deployed, Entry, Revealed, Rolled, Throw
from skirmish.battle.engine.position import Activation, Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.units import Roster, Status, Unit
from skirmish.battle.rules.auras import starting_ap
from skirmish.battle.rules.blinds import marker_profile
from skirmish.battle.rules.hiding import exposed_on_the_way
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import Rules
from skirmish.table.layout import Point

ONLOOKER = -1  # in place of a side: one who knows only what both sides know
_MOST_JUDGED = 16
_UNSEEN = frozenset(("reserve", "waiting", "placed", "absent"))


class View(Position):
    """A battle as one side knows it. It is built from a list of public facts, and never changes."""

    def __init__(self, state: State, side: int) -> None:
        units, rules, is_all_seen = state.units.copy(), state.rules, True
        for unit in state.units.values():
            if (unit.blind or unit.status in _UNSEEN) and unit.side != side:
                is_all_seen = False
                if seen := unit_seen_by(unit, side, rules):
                    units[unit.id] = seen
                else:
                    del units[unit.id]
        # Once the sides have deployed, where every base stands is public.
        super().__init__(state.terms, state.table, units, state._measured if state.round else None)
        self._on_table[side] = state.on_table(side)
        if is_all_seen:
            self._on_table[1 - side], self._able = state.on_table(1 - side), state._able
        self.side = side
        self.round = state.round
        self.earned = state.earned
        self.luck_spent = state.luck_spent
        self.order, self.result = state.order, state.result
        decision, activation = state.decision, state.activation
        if decision and isinstance(decision.roll, Rolled):
            decision = replace(decision, roll=_roll_seen_by(decision.roll, side))
        self.decision = decision if decision and decision.side == side else None
        self.deciding = decision.side if decision else None
        self.for_the_table = decision if decision and decision.kind in FOR_THE_TABLE else None
        self._judged: dict[int, tuple[object, Plan]] = {}
        self.active = activation.unit if activation else None
        self.activation = activation if activation and state.acting.side == side else None

    def remembering(self, action: object, judge: Callable[["View"], Plan]) -> Plan:
        """Caches the action's plan, since a player judges an action and then the battle does so again."""
        judged = self._judged.get(id(action))
        if judged is None:
            if len(self._judged) > _MOST_JUDGED:  # the window asks afresh for each frame
                self._judged = {}
            judged = self._judged[id(action)] = (action, judge(self))
        return judged[1]

    def forget(self) -> None:
        """Clears the cached plans, which refer to this view, so that no reference cycle keeps it alive."""
        self._judged = {}

    def activating(self, unit: str) -> "View":
        """The view as it would be if an unbroken unit began its activation, for looking ahead."""
        fresh = self.units[unit].but(moved=False)
        activation = Activation(unit, starting_ap(self, fresh), self.level_of(fresh))
        return self._with(self.units | {unit: fresh}, activation)

    def after(self, plan: Plan) -> "View":
        """The view after an action that needs no dice, or a move that nothing interrupts."""
        unit, turn = self.acting, replace(self.turn, ap=self.turn.ap - plan.ap)
        if plan.then and not plan.paths:
            return self._with(plan.then.units, turn)
        hidden = unit.hidden and not exposed_on_the_way(self, unit, plan.paths)
        moved = unit.but(places=tuple(path[-1] for path in plan.paths), moved=True, hidden=hidden)
        other = self._with(dict(self.units), replace(turn, moved_ap=turn.moved_ap + plan.ap))
        other._replace(moved)
        return other

    def _with(self, units: dict[str, Unit], activation: Activation) -> "View":
        other = copy.copy(self)
        other.units, other._on_table, other.cache, other.activation = units, {}, {}, activation
        other.decision, other._judged = Decision("act", self.side, (activation.unit,)), {}
        return other


def unit_seen_by(unit: Unit, side: int, rules: Rules) -> Unit | None:
    if unit.roster.side == side:
        return unit
    if unit.status in _UNSEEN:
        return None
    if not unit.blind:
        return unit
    return _marker(
        unit.id, unit.side, marker_profile(rules), unit.places, unit.radius, unit.status, unit.done
    )


@lru_cache(maxsize=256)
def _marker(
    name: str,
    side: int,
    profile: Profile,
    places: tuple[Point, ...],
    radius: float,
    status: Status,
    done: bool,
) -> Unit:
    roster = _marker_roster(name, side, profile)
    return Unit(name, roster, (0,), places, radius, 0, status, hidden=True, blind=True, done=done)


@lru_cache(maxsize=256)
def _marker_roster(name: str, side: int, profile: Profile) -> Roster:
    return Roster(name, name, side, profile, 1, 0)


def entry_seen_by(entry: Entry, side: int, rules: Rules) -> Entry | None:
    event = entry.event
    changed = tuple(filter(None, (unit_seen_by(unit, side, rules) for unit in entry.changed)))
    if isinstance(event, Changed) and event.change == "placed" and not changed:
        return None
    if isinstance(event, Deployed) and event.side != side:
        event = Deployed(event.side)
    if isinstance(event, Revealed) and event.marker and all(unit.id != event.unit for unit in changed):
        event = replace(event, unit=event.marker)  # what was under it never reached the table
    if isinstance(event, Rolled):
        event = _roll_seen_by(event, side)
    return Entry(event, changed)


def _roll_seen_by(rolled: Rolled, side: int) -> Rolled:
    against = rolled.against and _throw_seen_by(rolled.against, side, named=rolled.purpose == "spot")
    return replace(rolled, throw=_throw_seen_by(rolled.throw, side, named=False), against=against)


def _throw_seen_by(throw: Throw, side: int, named: bool) -> Throw:
    if throw.side == side or not throw.secret:
        return replace(throw, secret=False)
    return Throw(throw.side, throw.unit if named else "", Pool(0, ()), (), 0, secret=True)
