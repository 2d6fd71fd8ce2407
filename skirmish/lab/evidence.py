"""What the bouts so far had in them and how they went, ready for the regression."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from skirmish.army.forces import Recruit
from skirmish.army.profiles import Profile
from skirmish.lab.bench import Bench
from skirmish.lab.bouts import Bout, item_key
from skirmish.lab.fitting import Estimates, Numbers, fit
from skirmish.lab.listing import BARE_HANDS

FAIR_WITHIN = 0.15
_FEWEST_BOUTS = 10  # with a profile in them, for any verdict


class Evidence:
    def __init__(self, width: int, ingredients: Callable[[Recruit], Iterable[tuple[int, float]]]) -> None:
        """`ingredients` gives the columns that a unit adds to, and how much."""
        self._width, self._ingredients = width, ingredients
        self._forces: list[NDArray[np.float32]] = []
        self._standings: list[float] = []
        self.numbers: list[int] = []  # of the bouts, which give their tables
        self.used: set[str] = set()
        self.fielded = Counter[str]()  # bouts, by profile

    def gather(self, bench: Bench, numbers: range, bouts: Sequence[Bout]) -> None:
        for index, result in bench.fight(bouts):
            amounts = np.zeros((2, self._width), np.float32)
            for side, force in enumerate(bouts[index].forces):
                for column, amount in (part for unit in force for part in self._ingredients(unit)):
                    amounts[side, column] += amount
            self._forces.append(amounts)
            self._standings.append(result.standing)
            self.numbers.append(numbers[index])
            self.used.update(result.used)
            self.fielded.update({unit.profile.name for force in bouts[index].forces for unit in force})

    def amounts(self) -> Numbers:
        """By bout, force and ingredient."""
        return np.array(self._forces, np.float64).reshape(-1, 2, self._width)

    def fit(
        self,
        belief: Numbers,
        spread: Numbers,
        scale: Callable[[Numbers], float],
        only: Callable[[int], bool] | None = None,
    ) -> Estimates:
        """`only` picks bouts by their numbers."""
        kept = np.array([only is None or only(number) for number in self.numbers], bool)
        amounts = self.amounts()[kept]
        return fit(amounts[:, 0], amounts[:, 1], np.array(self._standings)[kept], belief, spread, scale)

    def unused(self, profile: Profile) -> list[str]:
        items = [("weapon", w) for w in profile.weapons if w.name != BARE_HANDS] + [
            ("trait", t) for t in profile.traits
        ]
        return [
            item.title for kind, item in items if item_key(profile.name, kind, item.name) not in self.used
        ]

    def verdict(
        self, profile: Profile, price: float, fair: float, interval: tuple[float, float]
    ) -> tuple[str, str]:
        """And why, if it is unknown."""
        low, high = interval
        if self.fielded[profile.name] < _FEWEST_BOUTS:
            return "unknown", "It has fought too few battles."
        if unused := self.unused(profile):
            return "unknown", f"Never came into play: {', '.join(unused)}."
        if price * (1 - FAIR_WITHIN) <= low and high <= price * (1 + FAIR_WITHIN):
            return "fair", ""
        if low > price and fair > price * (1 + FAIR_WITHIN):
            return "cheap", ""
        if high < price and fair < price * (1 - FAIR_WITHIN):
            return "dear", ""
        return "unknown", "More battles would tell."
