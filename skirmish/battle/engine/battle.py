"""The one way in: a battle offers a decision, takes an action and tells what happened."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.decisions import NO_UNDO, Decision, DiceWanted, Illegal
from skirmish.battle.engine.events import Entry, Revealed
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.state import Result, State
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules import deployment, rounds
from skirmish.dice.streams import Stream, derive


class Battle:
    def __init__(self, state: State, seed: int, opening: Iterable[Unit], log: list[Entry] | None) -> None:
        """Resumes from a state. With `log` None it keeps no history, for bulk simulation."""
        self.state = state
        self.seed = seed
        self.opening = tuple(opening)
        self.log = log
        self._views: dict[int, View] = {}
        self._undo: list[tuple[State, int]] = []
        self._carry_on()

    @classmethod
    def begin(
        cls, terms: Terms, units: Iterable[Unit], seed: int, history: bool = True, dice: Stream | None = None
    ) -> "Battle":
        state = State(terms, deployment.set_up(units), dice or Stream(derive(seed, "dice")))
        state.real_table = terms.real_table
        state.then(deployment.RollForDeployment())
        return cls(state, seed, state.units.values(), [] if history else None)

    @property
    def terms(self) -> Terms:
        return self.state.terms

    @property
    def decision(self) -> Decision | None:
        """What is asked now, or None when the battle is over."""
        return self.state.decision

    @property
    def result(self) -> Result | None:
        return self.state.result

    def view(self, side: int) -> View:
        if side not in self._views:
            self._views[side] = View(self.state, side)
        return self._views[side]

    def apply(self, action: Action) -> list[Entry]:
        """Carries out an action of the side that must decide. An `Illegal` one changes nothing."""
        state = self.state
        if state.decision is None:
            raise Illegal("The battle is over.")
        side, draws = state.decision.side, state.dice.draws
        plan = judge(self.view(side), action)
        if self.log is not None:
            self._undo.append((state.copy(), len(self.log)))
        state.decision = None
        if plan.ap:
            state.note(ap=max(0.0, state.turn.ap - plan.ap))
        plan.carry_out(state)
        news = self._carry_on()
        if self._undo and not action.undoes_past_a_roll:
            is_ours = self.decision and (self.decision.side == side or state.real_table)
            if not is_ours or self.state.dice.draws != draws or _reveals(news):
                self._undo.clear()
        return news

    @contextmanager
    def replying(self) -> Iterator[None]:
        """At a real table, the computer's reply is undone only along with what a person did before it."""
        kept, length = list(self._undo), len(self.log or ())
        yield
        self._undo = [] if _reveals((self.log or [])[length:]) else kept

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def undo_depth(self) -> int:
        return len(self._undo)

    def forget_undo(self) -> None:
        self._undo.clear()

    def undo(self) -> None:
        if not self._undo or self.log is None:
            raise Illegal(NO_UNDO)
        self.state, length = self._undo.pop()
        del self.log[length:]
        self._views = {}

    def _carry_on(self) -> list[Entry]:
        state = self.state
        while state.decision is None and state.result is None:
            if state.real_table:
                state = self.state = _stepped_at_the_table(state)
            else:
                _step(state)
        news, state.news = state.news, []
        if self.log is not None:
            self.log += news
        for view in self._views.values():
            view.forget()
        self._views = {}
        return news


def _reveals(entries: Iterable[Entry]) -> bool:
    return any(isinstance(entry.event, Revealed) for entry in entries)


def _step(state: State) -> None:
    if state.agenda:
        step, state.agenda = state.agenda[0], state.agenda[1:]
        step.run(state)
    else:
        rounds.carry_on(state)


def _stepped_at_the_table(state: State) -> State:
    """The state after a step or, if that wants real dice, the one before it with the question asked."""
    before = state.checkpoint()
    try:
        _step(state)
    except DiceWanted as wanted:
        before.decision = wanted.decision
        return before
    return state
