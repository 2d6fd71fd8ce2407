"""Ranks candidates by Monte Carlo rollouts, with veterans on both sides, and successive halving."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from skirmish.ai.master.guessing import guesses
from skirmish.ai.master.winning import chance_of_winning, score_of
from skirmish.ai.veteran import player as veteran
from skirmish.ai.veteran.commander import Aim
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.imagined import STRATA, Imagined, SharedDice
from skirmish.battle.engine.views import View
from skirmish.dice.streams import LARGEST_SEED, Stream

SETTLED = ("first", "activate", "act")  # decisions for which no attack or move is waiting
_WORLDS = 3  # different guesses at the enemy's blinds
_UNIT_KEY = attrgetter(
    "id", "places", "vit", "status", "prone", "broken", "routed", "done", "hidden", "holding", "ap_lost",
    "struck_back", "guarded", "carrying", "captive", "moved", "empty", "orders",
)  # fmt: skip


class Effort(NamedTuple):
    """Limits on the search. They are counts and not times, so a battle is the same on any machine."""

    depth: int = 4  # activations, including the current one
    heats: tuple[int, ...] = (STRATA, 2 * STRATA, 4 * STRATA)  # rollouts of each candidate, by each halving
    decisions: int = 1100  # by the veteran, after which no further rollout is begun
    settled: float = 0.015  # a chance of winning this near 0 or 1 ends the search


USUAL = Effort()


@dataclass
class CandidateScore:
    action: Action
    prior: float = 0.0  # added to its chance of winning, from the veteran's opinion of it
    aim: Aim | None = None  # that the side keeps to in this candidate's rollouts
    total: float = 0.0
    count: int = 0

    @property
    def chance(self) -> float:
        return self.total / self.count

    @property
    def merit(self) -> float:
        return self.chance + self.prior


class _Node:
    """A position, with its action and chance of winning cached, since many rollouts pass through it."""

    def __init__(self, battle: Imagined) -> None:
        self.battle = battle
        self.actions: dict[Aim | None, Action] = {}
        self.children: dict[int, _Node] = {}  # where each action that needs no dice leads
        self.chance: float | None = None


class Rollouts:
    def __init__(self, view: View, stream: Stream, effort: Effort) -> None:
        self._side, self._effort, self._decisions = view.side, effort, 0
        worlds = [guesses(view, stream) for _ in range(_WORLDS)]
        self._roots = [_Node(Imagined.seen_in(view, each)) for each in (worlds if worlds[0] else worlds[:1])]
        self._nodes: list[dict[Hashable, _Node]] = [{} for _ in self._roots]
        self._dice = SharedDice(int(stream.uniform(0, LARGEST_SEED)))

    def ranked(self, trials: Sequence[CandidateScore]) -> list[CandidateScore]:
        """The best first. Candidates are compared on the same dice, to reduce variance."""
        left, out = list(trials), list[CandidateScore]()
        for heat in self._effort.heats:
            while left[0].count < heat and (self._decisions < self._effort.decisions or not left[0].count):
                for trial in left:
                    trial.total += self._play(trial)
                    trial.count += 1
            left.sort(key=lambda trial: -trial.merit)
            if all(min(trial.chance, 1 - trial.chance) < self._effort.settled for trial in left):
                break
            kept = max(2, (len(left) + 1) // 2)
            left, out = left[:kept], left[kept:] + out
        return left + out

    def _play(self, trial: CandidateScore) -> float:
        world, dice = (
            trial.count % len(self._roots),
            SharedDice(self._dice.seed, 0, trial.count, self._dice.known),
        )
        node, left = self._roots[world], self._effort.depth
        acting = node.battle.state.activation is not None
        node = self._after(node, trial.action, dice, world)
        while (state := node.battle.state).decision:
            if acting and state.activation is None and not (left := left - 1):
                if node.chance is None:
                    to_act = state.decision.side if state.decision.kind == "activate" else None
                    node.chance = chance_of_winning(state, self._side, to_act)
                return node.chance
            acting = state.activation is not None or state.decision.kind == "activate"
            aim = trial.aim if state.decision.side == self._side else None
            if aim not in node.actions:
                node.actions[aim] = self._decide(node.battle, aim)
            node = self._after(node, node.actions[aim], dice, world)
        assert state.result is not None
        return score_of(state.result.winner, self._side)

    def _after(self, node: _Node, action: Action, dice: SharedDice, world: int) -> _Node:
        if known := node.children.get(id(action)):
            return known
        battle, draws = node.battle.branch(dice), dice.draws
        battle.apply(action)
        while battle.decision and battle.decision.kind not in SETTLED:
            battle.apply(self._decide(battle, counted=False))
        state = battle.state
        units = tuple(map(_UNIT_KEY, state.units.values()))
        key = (units, state.activation, state.decision, state.round, state.luck_spent, state.earned)
        found = _Node(battle) if state.result else self._nodes[world].setdefault(key, _Node(battle))
        if dice.draws == draws:
            node.children[id(action)] = found
        return found

    def _decide(self, battle: Imagined, aim: Aim | None = None, counted: bool = True) -> Action:
        assert battle.decision is not None
        self._decisions += counted
        return veteran.choose(battle.view(battle.decision.side), Stream(0), aim=aim)
