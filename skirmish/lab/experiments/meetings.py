"""Who meets whom in an audit, and the forces that they bring."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product
from random import Random

import numpy as np

from skirmish.army.abilities.crew import Crew
from skirmish.army.formula.terms import USUAL_GROUP
from skirmish.army.profiles import Profile
from skirmish.dice.streams import derive
from skirmish.files.errors import fold
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.random_forces import Offer, cost, filled, unit_of
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.table_pool import TABLES
from skirmish.rules.ruleset import Rules

Meeting = tuple[int, int | None]  # the places in the list of the two leading profiles. None is a shipped army
_Shape = tuple[Force, float]  # and how far it strays from the units that the list describes
_TILT = 0.25  # the most by which the log costs of two forces differ, which shows what a point buys
_MORE_OFTEN = 3
_LED = 0.25  # the share of forces of groups that are given a character
_CHARACTERS_SHARE = (0.45, 0.65)  # of a force that is built round them
_MOST_GROUPS, _MOST_CHARACTERS = 6, 3
# Times the usual budget. A small battle tells nearly as much of groups, and far sooner. But it undervalues
# characters by a quarter, since the few figures beside them soon give way.
_SMALL, _FULL = (0.55, 0.8), (0.9, 1.15)
_EACH_UNIT = 0.12  # what counts against a force for each unit in it, since each takes time
_MIXED_TRIES = 16
_EVENNESS = 3  # how much more it matters that two forces are matched, than that they are of the usual size


def factions_in(profiles: Sequence[Profile]) -> list[str]:
    """The factions' names, or an empty list if there are fewer than two."""
    names = list({fold(profile.faction): profile.faction for profile in profiles if profile.faction}.values())
    return names if len(names) > 1 else []


def serves(profile: Profile, faction: str) -> bool:
    """Whether the profile can fight for the faction. A profile with no faction fights for any."""
    return not (profile.faction and faction) or fold(profile.faction) == fold(faction)


def meetings_of(profiles: Sequence[Profile], with_shipped: bool, seed: int) -> list[Meeting]:
    """A round of everyone against each enemy. A character meets each group more often, as it tells less."""
    factions, found = factions_in(profiles), list[Meeting]()
    for (k, one), (j, other) in combinations(enumerate(profiles), 2):
        if not (factions and one.faction and fold(one.faction) == fold(other.faction)):
            found += [(k, j)] * (
                _MORE_OFTEN if (one.kind == "character") != (other.kind == "character") else 1
            )
    for k, profile in enumerate(profiles if with_shipped else ()):
        found += [(k, None)] * len(profiles) * (_MORE_OFTEN if profile.kind == "character" else 1)
    Random(derive(seed, "meetings")).shuffle(found)
    return found


class Dealer:
    """Deals forces at one set of prices. `sizes` are the figures in each profile's unit."""

    def __init__(
        self, offers: Sequence[Offer], sizes: Sequence[int], armies: Sequence[Sequence[Offer]], rules: Rules
    ) -> None:
        self._offers, self._sizes, self._armies, self._rules = offers, sizes, armies, rules
        self._factions = factions_in([offer.profile for offer in offers])
        self._groups: dict[int, list[_Shape]] = {}

    def pair(self, meetings: Sequence[Meeting], seed: int, number: int, mixed: bool = False) -> BattlePair:
        """The meetings take turns, and each moves on by one table whenever it comes up.

        So every meeting has each kind of battle equally often, and no table twice before it has had them all.
        """
        purpose, (turn, place) = "mixed" if mixed else "audit", divmod(number, len(meetings))
        meeting, chance = meetings[place], Random(derive(seed, purpose, "forces", number))
        earlier = turn * meetings.count(meeting) + meetings[:place].count(meeting)
        table = (meetings.index(meeting) + earlier) % TABLES
        return BattlePair(table, derive(seed, purpose, number), self._forces(meeting, mixed, chance))

    def _forces(self, meeting: Meeting, mixed: bool, chance: Random) -> tuple[Force, Force]:
        (one, other), shapes = meeting, self._mixed if mixed else self._simple
        is_full = mixed or other is None or self._is_character(one) or self._is_character(other)
        budget = random_forces.BUDGET * chance.uniform(*(_FULL if is_full else _SMALL))
        tilt = 0.0 if mixed else chance.uniform(-_TILT, _TILT)
        ours = list(shapes(one, self._allies(one, other, chance), budget, chance))
        if other is None:
            theirs = list(self._shipped(cost(min(ours, key=partial(_misfit, budget))[0]), chance))
        else:
            theirs = list(shapes(other, self._allies(other, one, chance), budget, chance))
        first, second = (np.array([math.log(cost(force)) for force, _ in side]) for side in (ours, theirs))
        misfits = np.add.outer(*([_misfit(budget, shape) for shape in side] for side in (ours, theirs)))
        misfits += _EVENNESS * np.abs(np.subtract.outer(first, second) - tilt)
        best = int(misfits.round(6).argmin())  # rounded, as computers' last digits differ
        k, j = divmod(best, len(theirs))
        return ours[k][0], theirs[j][0]

    def _allies(self, lead: int, enemy: int | None, chance: Random) -> list[int]:
        """Those who may serve beside `lead`. The enemy's lead may not, as it would cancel itself."""
        faction = ""
        if self._factions:
            hostile = "" if enemy is None else fold(self._offers[enemy].profile.faction)
            friendly = [name for name in self._factions if fold(name) != hostile]
            faction = self._offers[lead].profile.faction or chance.choice(friendly)
        serving = (k for k, offer in enumerate(self._offers) if serves(offer.profile, faction))
        return [k for k in serving if k not in (lead, enemy)]

    def _is_character(self, k: int) -> bool:
        return self._offers[k].profile.kind == "character"

    def _simple(self, lead: int, allies: list[int], budget: float, chance: Random) -> Iterator[_Shape]:
        """Forces that are mostly one profile, so that the result says as much as it can about that one."""
        groups, characters = ([k for k in allies if self._is_character(k) == it] for it in (False, True))
        if not self._is_character(lead):
            leaders = [
                unit_of(self._offers[k], 1) for k in characters if self._offers[k].price < budget / 2.5
            ]
            leader = (chance.choice(leaders),) if leaders and chance.random() < _LED else ()
            yield from (((*force, *leader), strays) for force, strays in self._units_of(lead))
            return
        hero, share = unit_of(self._offers[lead], 1), chance.uniform(*_CHARACTERS_SHARE)
        escorts = self._escorts(groups, chance)
        for count, (escort, strays) in product(range(1, _MOST_CHARACTERS + 1), escorts):
            force = (*[hero] * count, *escort)
            yield force, strays + 3 * abs(count * hero.points / cost(force) - share)

    def _escorts(self, groups: list[int], chance: Random) -> list[_Shape]:
        """A force of characters alone would be illegal, and far harder to beat than their worth suggests."""
        if groups:
            drawn = chance.sample(groups, min(2, len(groups)))
            return [shape for k in drawn for shape in self._units_of(k) if len(shape[0]) <= 2]
        shipped = [offer for army in self._armies for offer in army if offer.profile.kind != "character"]
        size = min(USUAL_GROUP, self._rules.groups.largest)
        return [((unit_of(chance.choice(shipped), size),) if shipped else (), 0.0)]

    def _near_its_size(self, k: int) -> range:
        size = self._sizes[k]
        is_fixed = self._is_character(k) or self._offers[k].profile.having(Crew)  # a gun needs its crew
        leeway = 0 if is_fixed else (size + 1) // 4
        return range(size - leeway, min(self._rules.groups.largest, size + leeway) + 1)

    def _units_of(self, k: int) -> list[_Shape]:
        if k not in self._groups:
            sizes = self._near_its_size(k)
            units = {size: unit_of(self._offers[k], size) for size in sizes}
            self._groups[k] = [
                (
                    tuple(units[(figures + place) // count] for place in range(count)),
                    _strays(figures / count, self._sizes[k]),
                )
                for count in range(1, _MOST_GROUPS + 1)
                for figures in range(count * sizes[0], count * sizes[-1] + 1)
            ]
        return self._groups[k]

    def _mixed(self, lead: int, allies: list[int], budget: float, chance: Random) -> Iterator[_Shape]:
        """Forces such as a player would field: a leader and a group, and then some of everything."""
        partners = [k for k in allies if self._is_character(k) != self._is_character(lead)]
        has_groups = not all(map(self._is_character, (lead, *allies)))
        for _ in range(_MIXED_TRIES):
            chosen = [lead, *chance.sample(partners, min(1, len(partners)))]
            for k in chance.sample([lead, *allies], 1 + len(allies)) * _MOST_GROUPS:
                sized = [(j, chance.choice(self._near_its_size(j))) for j in chosen]
                force = tuple(unit_of(self._offers[j], size) for j, size in sized)
                yield force, sum(_strays(size, self._sizes[j]) for j, size in sized) / 2
                if cost(force) > 1.5 * budget or len(force) == _MOST_GROUPS:
                    break
                if not (has_groups and self._is_character(k) and sum(map(self._is_character, chosen)) > 1):
                    chosen.append(k)

    def _shipped(self, budget: float, chance: Random) -> Iterator[_Shape]:
        pick = partial(chance.choice, chance.choice(self._armies))
        for _ in range(_MIXED_TRIES):
            force = filled([], pick, budget * math.exp(chance.uniform(-_TILT, _TILT)), chance, self._rules)
            yield force, float(all(unit.profile.kind == "character" for unit in force))


def _strays(figures: float, size: int) -> float:
    return abs(math.log(figures / size)) / 2


def _misfit(budget: float, shape: _Shape) -> float:
    return abs(math.log(cost(shape[0]) / budget)) + _EACH_UNIT * max(0, len(shape[0]) - 3) + shape[1]
