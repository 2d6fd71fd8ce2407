"""What sort of fight a battle was, as counts that add up over many battles."""

from collections import Counter
from collections.abc import Iterable

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Attacked, Changed, Entry, Hurt
from skirmish.battle.engine.state import Result
from skirmish.battle.engine.units import Unit

Counts = dict[str, tuple[float, float]]  # each measure's numerator and denominator
TITLES = {
    "score": "Score",
    "felled": "Armed henchmen felled",
    "felled_by_shooting": "Share of those felled by shooting",
    "groups_destroyed": "Armed groups felled to the last figure",
    "groups_broken": "Armed groups that break or flee at some time",
    "destroyed_at_once": "Battles in which one attack destroys a group of four or more",
    "time_up": "Battles that end because time is up",
    "won_by_goal": "Battles that end by a goal",
    "rounds": "Rounds",
    "costly_wins": "Wins with over 60% of the winner's fighters felled",
    "too_many_prisoners": "Battles with more than two prisoners for each fit captor",
    "followers_fled": "Unarmed henchmen who fled, of those who fled or were felled",
    "beaten_lost": "The loser's fighters felled or taken",
}
_LARGE_GROUP = 4
_COSTLY = 0.6
_PRISONERS_EACH = 2


class Measuring:
    """Collects the measures. Call `note` with each action and the entries that it produced."""

    def __init__(self, battle: Battle) -> None:
        self._battle, self._shooting = battle, False
        self._shot, self._broken, self._destroyed_at_once = Counter[str](), set[str](), False

    def note(self, action: Action, entries: Iterable[Entry]) -> None:
        for entry in entries:
            match entry.event:
                case Attacked(strike):
                    self._shooting = strike.mode == "shot"
                case Hurt(name, lost, lit_by=""):
                    self._shot[name] += lost if self._shooting else 0
                    gone = any(unit.id == name and not unit.figures for unit in entry.changed)
                    self._destroyed_at_once |= gone and lost >= _LARGE_GROUP
                case Changed(name, "broke" | "fled"):
                    self._broken.add(name)

    def counts(self, side: int) -> Counts:
        """The measures of the finished battle, with the score from the point of view of `side`."""
        state, result = self._battle.state, self._battle.result
        assert result is not None
        real = (unit for unit in state.units.values() if not unit.roster.decoy)
        units = [unit for unit in real if unit.status not in ("absent", "reserve")]
        groups = [unit for unit in units if unit.is_armed and not unit.is_character]
        followers = [unit for unit in units if unit.is_follower]
        fled = sum(result.fates[unit.roster.id].count("fled") for unit in followers)
        counts: Counts = {
            "score": (0.5 if result.winner is None else result.winner == side, 1),
            "felled": (_felled(groups), _figures(groups)),
            "felled_by_shooting": (sum(self._shot[unit.id] for unit in groups), _felled(groups)),
            "groups_destroyed": (sum(not unit.figures for unit in groups), len(groups)),
            "groups_broken": (sum(unit.id in self._broken for unit in groups), len(groups)),
            "destroyed_at_once": (self._destroyed_at_once, 1),
            "time_up": (result.ending in ("round-limit", "held-out"), 1),
            "won_by_goal": (result.ending in ("goal", "goal-lost"), 1),
            "rounds": (result.rounds, 1),
            "followers_fled": (fled, fled + _felled(followers)),
        }
        return counts | _of_the_victory(units, result)


def _of_the_victory(units: list[Unit], result: Result) -> Counts:
    if result.winner is None:
        return {"costly_wins": (0, 0), "too_many_prisoners": (0, 1), "beaten_lost": (0, 0)}
    winners = [unit for unit in units if unit.is_armed and unit.side == result.winner]
    losers = [unit for unit in units if unit.side != result.winner]
    beaten = [unit for unit in losers if unit.is_armed]
    captors = sum(result.fates[unit.roster.id].count("fit") for unit in winners)
    prisoners = sum(result.fates[unit.roster.id].count("captured") for unit in losers)
    taken = sum(unit.size for unit in beaten if unit.status == "captured")
    return {
        "costly_wins": (_felled(winners) > _COSTLY * _figures(winners), 1),
        "too_many_prisoners": (prisoners > _PRISONERS_EACH * captors, 1),
        "beaten_lost": (_felled(beaten) + taken, _figures(beaten)),
    }


def _felled(units: list[Unit]) -> int:
    return sum(len(unit.fallen) for unit in units)


def _figures(units: list[Unit]) -> int:
    return sum(unit.roster.figures for unit in units)
