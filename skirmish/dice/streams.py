"""Seeded chance. A stream's whole state is its seed and a count, so it saves as two numbers."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from skirmish.files.errors import BadInput, shorten

T = TypeVar("T")
LARGEST_SEED = 2**63 - 1


def fresh_seed() -> int:
    """A seed short enough to read out and type in again."""
    return secrets.randbelow(1_000_000)


def check_seed(seed: int) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int) or not 0 <= seed <= LARGEST_SEED:
        raise BadInput(f"a seed is a whole number from 0 to {LARGEST_SEED}, not {shorten(seed)}.")
    return seed


def derive(seed: int, *purpose: object) -> int:
    """An independent seed for one purpose, the same on every machine."""
    digest = hashlib.shake_128(repr((seed, *purpose)).encode("utf-8")).digest(8)
    return int.from_bytes(digest) & LARGEST_SEED


@dataclass
class Stream:
    seed: int
    draws: int = 0

    def roll(self, dice: int) -> tuple[int, ...]:
        """Uses one draw for any number of dice, so that the size of a secret pool shifts no later roll."""
        number = self._draw(dice + 8)
        faces = []
        for _ in range(dice):
            faces.append(number % 6 + 1)
            number //= 6
        return tuple(faces)

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * self._draw(6) / 2**48

    def choice(self, options: Sequence[T]) -> T:
        return options[self._draw(8) % len(options)]

    def _draw(self, size: int) -> int:
        self.draws += 1
        return int.from_bytes(hashlib.shake_128(b"%d/%d" % (self.seed, self.draws)).digest(size))
