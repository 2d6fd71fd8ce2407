"""Battles that a program plays, an action at a time."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

from skirmish.ai.levels import LEVELS
from skirmish.ai.players import Player
from skirmish.api._arguments import RulesGiven, checked_encounter, rules_given, seed_given
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.move import Move
from skirmish.battle.engine import battle as engine
from skirmish.battle.engine import decisions, proposals
from skirmish.battle.engine.judge import allowed, judge, legal_actions
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.records import json_forms, saves
from skirmish.battle.records.accounts import log_of
from skirmish.battle.records.json_forms import ActionJson, OddsJson, ResultJson, ViewJson, action_json
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.bridge.concluding import conclude
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.staging import stage
from skirmish.dice.streams import Stream
from skirmish.files.errors import BadInput, choose, within
from skirmish.files.models import check
from skirmish.files.reading import LARGEST_RECORD, read_json
from skirmish.files.writing import write_output
from skirmish.scenario.building import build, load_scenario
from skirmish.scenario.file import ScenarioFile, find_scenario


class Illegal(BadInput):
    """An action that the rules do not allow now. The message says why, and nothing has changed."""


@contextmanager
def _judged() -> Iterator[None]:
    try:
        yield
    except decisions.Illegal as why:
        raise Illegal(str(why)) from None


class Seat:
    """One side's place at a battle. Nothing that it gives tells what the other side may keep secret."""

    def __init__(self, seat: LocalSeat, chance: Stream) -> None:
        self._seat, self._chance = seat, chance

    @property
    def side(self) -> int:
        return self._seat.side

    def view(self) -> ViewJson:
        return json_forms.view_json(self._seat.view())

    def log(self) -> list[str]:
        """The account so far, in lines."""
        return log_of(self._seat)

    def actions(self) -> list[ActionJson]:
        """The legal ones, with a sample of moves and deployments. None, if it is not this side's turn."""
        return [action_json(action) for action in legal_actions(self._seat.view())]

    def move_towards(self, x: float, y: float, ap: float | None = None) -> ActionJson | None:
        """A legal move of the active unit by the cheapest way, for at most some AP, if there is one."""
        view = self._seat.view()
        if not all(isinstance(number, int | float) and math.isfinite(number) for number in (x, y, ap or 0)):
            raise BadInput("x, y and ap must be numbers.")
        if view.decision is None or view.decision.kind != "act":
            return None
        most, layout = ap_for_moving(view), view.terms.layout
        aim = (min(max(0.0, x), layout.width), min(max(0.0, y), layout.depth))
        most = most if ap is None else max(0.0, min(ap, most))
        paths = proposals.towards_place(view, view.acting, aim, most)
        return action_json(move) if paths and allowed(view, move := Move(paths)) else None

    def odds(self, action: ActionJson) -> OddsJson:
        """Its cost, and the exact chances of the roll or the attack that it leads to."""
        view, taken = self._seat.view(), json_forms.action_from(action)
        with _judged():
            return json_forms.odds_json(view, judge(view, taken), dives=taken == Dive(True))

    def choice(self, level: str = "veteran") -> ActionJson:
        """What one of the computer's levels would do. It is not submitted."""
        player, view = Player(choose("player", str(level), LEVELS), self._chance), self._seat.view()
        if view.decision is None:
            raise Illegal("The battle is over." if view.result else "It is not your turn.")
        return action_json(player.choose(view))

    def submit(self, action: ActionJson) -> None:
        with _judged():
            self._seat.submit(json_forms.action_from(action))

    def undo(self) -> None:
        """Takes back this side's last action, unless it led to a roll, a reveal or the enemy's turn."""
        with _judged():
            self._seat.undo()


class Battle:
    """Made by `begin_scenario`, `begin_encounter` or `resume`."""

    def __init__(self, battle: engine.Battle, notes: dict[str, Any]) -> None:
        self._battle, self._notes = battle, notes
        players = notes.get("players", (None, None))
        saved = notes.get("streams") or [player and player["stream"] for player in players]
        self._chances = [
            Stream(**stream) if stream else Player.seated(LEVELS[0], battle.seed, side).stream
            for side, stream in enumerate(saved)
        ]
        self._seats = [Seat(LocalSeat(battle, side), chance) for side, chance in enumerate(self._chances)]

    def seat(self, side: int) -> Seat:
        """In an encounter, the expedition is side 0."""
        if side not in (0, 1):
            raise BadInput(f"a side is 0 or 1, not {side!r}.")
        return self._seats[int(side)]

    @property
    def deciding(self) -> Seat | None:
        """The seat that must act, or None when the battle is over."""
        return self._seats[self._battle.decision.side] if self._battle.decision else None

    @property
    def result(self) -> ResultJson | None:
        return json_forms.result_json(self._battle.result) if self._battle.result else None

    def outcome(self) -> Outcome:
        """Of a finished encounter."""
        if "encounter" not in self._notes:
            raise BadInput("only a battle from `begin_encounter` has an outcome. See its `result`.")
        if self._battle.result is None:
            raise BadInput("the battle is not over.")
        return conclude(checked_encounter(self._notes["encounter"]), self._battle)

    def save(self, path: str | PathLike[str]) -> None:
        """As an ordinary saved battle, which the game opens too."""
        notes = self._notes | {"streams": [asdict(chance) for chance in self._chances]}
        write_output(Path(path), saves.Recorder(self._battle).text(notes), "battle")


def begin_scenario(
    scenario: str | PathLike[str] | Mapping[str, Any], *, seed: int | None = None, rules: RulesGiven = None
) -> Battle:
    """From a scenario's name or path, or a dictionary of what its file would hold."""
    if isinstance(scenario, Mapping):
        made = build(check(ScenarioFile, dict(scenario)), rules_given(rules))
    else:
        made = load_scenario(find_scenario(str(scenario)), rules_given(rules))
    return Battle(made.begin(seed_given(seed)), {})


def begin_encounter(
    encounter: Mapping[str, Any], *, seed: int | None = None, rules: RulesGiven = None
) -> Battle:
    """On the table that `resolve` would use with this seed, and with the same dice."""
    fight, seed = checked_encounter(encounter), seed_given(seed)
    notes = {"encounter": json.loads(json.dumps(dict(encounter)))}
    return Battle(stage(fight, rules_given(rules), seed).begin(seed), notes)


def resume(path: str | PathLike[str]) -> Battle:
    """A battle that a program or the game has saved."""
    document = read_json(Path(path), LARGEST_RECORD)
    with within(path):
        return Battle(*saves.resume(document))
