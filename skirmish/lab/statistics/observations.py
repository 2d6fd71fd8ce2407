"""The regression's data: what was in each force of each pair of battles, and the result."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from skirmish.army.forces import Recruit
from skirmish.army.lists import is_idle
from skirmish.army.profiles import Profile
from skirmish.lab.inputs.listing import BARE_HANDS
from skirmish.lab.running.battle_pairs import BattlePair, Fought, PairResult, item_key
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import table_type
from skirmish.lab.statistics.dependence import COUNTRIES, STYLES, Dependence, dependences, styles_in
from skirmish.lab.statistics.regression import Estimates, Numbers, fit


class Observations:
    def __init__(self, width: int, ingredients: Callable[[Recruit], Iterable[tuple[int, float]]]) -> None:
        """`ingredients` gives the columns that a unit adds to, and how much."""
        self._width, self._ingredients = width, ingredients
        self._forces: list[NDArray[np.float32]] = []
        self._enemies: list[list[list[float]]] = []  # the styles that each force faced
        self._strata: list[int] = []
        self._stratum_numbers: dict[Hashable, int] = {}
        self.numbers: list[int] = []  # of the pairs, which give their tables
        self.fought: list[Fought] = []
        self.used: set[str] = set()
        self.fielded = Counter[str]()  # pairs, by profile

    def gather(self, runner: BattleRunner, numbers: range, pairs: Sequence[BattlePair]) -> None:
        for index, result in runner.fight(pairs):
            self.add(numbers[index], pairs[index], result)

    def add(self, number: int, pair: BattlePair, result: PairResult, stratum: Hashable = None) -> None:
        """`stratum` names the sort of pair, if the sorts take turns and are not drawn by chance."""
        key = number if stratum is None else stratum
        self._strata.append(self._stratum_numbers.setdefault(key, len(self._stratum_numbers)))
        amounts = np.zeros((2, self._width), np.float32)
        for side, force in enumerate(pair.forces):
            for column, amount in (part for unit in force for part in self._ingredients(unit)):
                amounts[side, column] += amount
        self._forces.append(amounts)
        self._enemies.append([styles_in(force) for force in reversed(pair.forces)])
        self.numbers.append(number)
        self.fought.append(Fought(pair, result))
        self.used.update(result.used)
        self.fielded.update({unit.profile.name for force in pair.forces for unit in force})

    def expected(self, fitted: Estimates) -> list[float]:
        """The first force's standing in each pair, by the fit."""
        strengths = self.amounts() @ np.maximum(fitted.worths, 1e-6)
        return list(fitted.expected(np.log(strengths[:, 0] / strengths[:, 1])).tolist())

    def _standings(self) -> Numbers:
        return np.array([result.standing for _, result in self.fought], np.float64)

    def amounts(self) -> Numbers:
        """By pair, force and ingredient."""
        return np.array(self._forces, np.float64).reshape(-1, 2, self._width)

    def fit(
        self,
        belief: Numbers,
        spread: Numbers,
        scale: Callable[[Numbers], float],
        only: Callable[[int], bool] | None = None,
    ) -> Estimates:
        """`only` picks pairs by their numbers."""
        kept = np.array([only is None or only(number) for number in self.numbers], bool)
        amounts, standings = self.amounts()[kept], self._standings()[kept]
        strata = np.array(self._strata, np.intp)[kept]
        return fit(amounts[:, 0], amounts[:, 1], standings, belief, spread, scale, strata)

    def by_style(self, fitted: Estimates) -> list[Dependence]:
        enemies = np.array(self._enemies).reshape(-1, 2, len(STYLES))
        return dependences(self.amounts(), enemies, self._standings(), fitted)

    def by_country(self, fitted: Estimates) -> list[Dependence]:
        countries = (table_type(pair.table).country for pair, _ in self.fought)
        grounds = np.array([[[country == each for each in COUNTRIES]] * 2 for country in countries], float)
        return dependences(self.amounts(), grounds.reshape(-1, 2, 2), self._standings(), fitted)

    def unused(self, profile: Profile) -> list[str]:
        """Its weapons and traits that no battle has used yet, apart from traits with no effect."""
        weapons = [("weapon", weapon) for weapon in profile.weapons if weapon.name != BARE_HANDS]
        items = weapons + [("trait", trait) for trait in profile.traits if not is_idle(trait)]
        return [it.title for kind, it in items if item_key(profile.name, kind, it.name) not in self.used]
