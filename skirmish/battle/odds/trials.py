"""One action in a position as it was set up: its exact odds, and the same action played many times."""

from collections import Counter
from itertools import takewhile

from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.guard import Guard
from skirmish.battle.actions.roll_again import RollAgain
from skirmish.battle.actions.spot import Spot
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Attacked, Event, Hurt, Rolled
from skirmish.battle.engine.position import Activation
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.rules.auras import starting_ap
from skirmish.battle.rules.courage import CheckCourage, courage_test
from skirmish.dice.streams import Stream, derive

_ANSWERS = {"bodyguard": Guard(None), "dive": Dive(False), "luck": RollAgain(False)}


def _is_its_own(event: Event) -> bool:
    """False for a strike back or a blast's hit on a bystander, which the odds do not cover."""
    return not isinstance(event, Attacked) or (event.strike.answers is None and not event.strike.bystander)


class Trial:
    def __init__(self, state: State, unit: str, action: Action | None, attempt: int = 1) -> None:
        """With no action, the unit checks its courage. Raises `Illegal` if the action is barred."""
        self.state, self._action = state.copy(), action
        earlier = (action.target,) * (attempt - 1) if isinstance(action, Spot) else ()
        self.state.round, self.state.decision = 1, None
        ap, level = starting_ap(state, state.units[unit]), state.level_of(state.units[unit])
        self.state.activation = Activation(unit, ap, level, spotted_at=earlier)
        if action is None:
            test = courage_test(self.state, self.state.acting)
            self.plan = Plan(lambda state: state.then(CheckCourage(unit)), test=test)
        else:
            self.plan = action.judged(self.state)

    def sample(self, trials: int, seed: int, dives: bool) -> tuple[int, Counter[int]]:
        """Plays the action many times, the target diving if `dives`. Counts its successes and wounds."""
        dice, successes, wounds = Stream(derive(seed, "trials")), 0, Counter[int]()
        for _ in range(trials):
            events = list(takewhile(_is_its_own, (entry.event for entry in self.play(dice, dives).log or ())))
            successes += any(e.passed for e in events if isinstance(e, Rolled) and self._counts(e))
            wounds[sum(event.lost for event in events if isinstance(event, Hurt))] += 1
        return successes, wounds

    def _counts(self, rolled: Rolled) -> bool:
        return rolled.purpose == (self.plan.test.purpose if self.plan.test else "hit")

    def play(self, dice: Stream, dives: bool) -> Battle:
        state = self.state.copy()
        state.dice = dice
        self.plan.carry_out(state)
        battle = Battle(state, 0, (), [])
        while battle.decision and battle.decision.kind in _ANSWERS:
            battle.apply(Dive(dives) if battle.decision.kind == "dive" else _ANSWERS[battle.decision.kind])
        return battle
