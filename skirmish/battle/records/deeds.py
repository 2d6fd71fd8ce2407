"""What each unit did in one battle, and what became of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Attacked, Changed, Entry, Guarded, Hurt, Rolled
from skirmish.battle.engine.units import Unit


class Deeds(NamedTuple):
    shots: int
    blows: int  # charges, strikes back and fires too
    wounds: int  # that it dealt, in figures or Vit
    felled: float  # the share of its own figures
    broke: bool


class DeedKeeper:
    """Tallies each unit's deeds. Call `note` after each action, or `read` with the whole log."""

    def __init__(self, battle: Battle) -> None:
        self._battle, self._attacker = battle, ""
        self._rosters = {unit.id: unit.roster.id for unit in battle.opening}  # a blind has another id
        self._sides = {unit.roster.id: unit.side for unit in battle.opening}
        self._counts = Counter[tuple[str, str]]()

    def note(self, action: Action, entries: Iterable[Entry]) -> None:
        self.read(entries)

    def read(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._rosters |= {unit.id: unit.roster.id for unit in entry.changed}
            match entry.event:
                case Attacked(strike):
                    self._attacker = self._rosters[strike.attacker]
                    sort = "shots" if strike.mode == "shot" else "blows"
                    self._counts[self._attacker, sort] += not strike.bystander
                case Hurt(_, lost, lit_by=""):
                    self._counts[self._attacker, "wounds"] += lost
                case Hurt(name, lost, lit_by=lighter):
                    self._counts[lighter, "wounds"] += lost * (self._sides[lighter] != self._sides[name])
                case Changed(name, "set-fire"):
                    self._counts[name, "blows"] += 1
                case Changed(name, "broke" | "fled"):
                    self._counts[self._rosters[name], "broke"] += 1

    def deeds(self) -> dict[str, Deeds]:
        """Each unit's deeds, by roster id."""
        counts, units = self._counts, self._battle.state.units.values()
        return {
            roster.id: Deeds(
                shots=counts[roster.id, "shots"],
                blows=counts[roster.id, "blows"],
                wounds=counts[roster.id, "wounds"],
                felled=round(len(unit.fallen) / roster.figures, 3),
                broke=counts[roster.id, "broke"] > 0,
            )
            for unit in units
            if not (roster := unit.roster).decoy
        }


def feats_in(opening: Sequence[Unit], entries: Iterable[Entry]) -> dict[str, Counter[tuple[str, int]]]:
    """Counts of "wounds" dealt and times "guarded", keyed by roster id and figure number."""
    rosters = {unit.id: unit.roster.id for unit in opening}
    wounds, guarded = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    figures = {unit.id: unit.figures for unit in opening}
    attacker, firing, hitting, wounding = "", list[int](), list[int](), list[int]()
    for entry in entries:
        rosters |= {unit.id: unit.roster.id for unit in entry.changed}
        figures |= {unit.id: unit.figures for unit in entry.changed}
        match entry.event:
            case Attacked(strike):
                attacker, firing, wounding = rosters[strike.attacker], list(strike.figures), []
            case Rolled(purpose="hit") as roll:
                hitting = [f for f, margin in zip(cycle(firing), roll.margins) if margin > 0]
            case Rolled(purpose="damage") as roll:
                wounding = [f for f, margin in zip(cycle(hitting), roll.margins) if margin > 0]
            case Hurt(_, lost, lit_by=""):
                wounds.update((attacker, figure) for figure in islice(cycle(wounding or firing), lost))
            case Guarded(name):
                guarded.update((rosters[name], figure) for figure in figures[name][:1])
    return {"wounds": wounds, "guarded": guarded}
