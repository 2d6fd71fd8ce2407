"""Arithmetic that takes a spreadsheet's cells as well as numbers, and then gives a spreadsheet's formula.

The price formula is written with these, so running it on cells writes the lab's workbook.
"""

import math
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import TypeVar, cast

_Number = TypeVar("_Number", bound=float)


def _operator(form: str) -> Callable[..., "Cell"]:
    return lambda *operands: Cell(form.format(*map(text_of, operands)))


class Cell(float):
    """A reference or a formula. As a plain number it is NaN, so code must not branch on it."""

    text: str

    def __new__(cls, text: str) -> "Cell":
        cell = super().__new__(cls, math.nan)
        cell.text = text
        return cell

    __add__, __radd__ = _operator("({0}+{1})"), _operator("({1}+{0})")
    __sub__, __rsub__ = _operator("({0}-{1})"), _operator("({1}-{0})")
    __mul__, __rmul__ = _operator("({0}*{1})"), _operator("({1}*{0})")
    __pow__, __rpow__ = _operator("({0}^{1})"), _operator("({1}^{0})")
    __truediv__, __rtruediv__ = _operator("({0}/{1})"), _operator("({1}/{0})")
    __floordiv__ = _operator("INT({0}/{1})")
    __neg__ = _operator("(-{0})")


def text_of(number: float) -> str:
    return number.text if isinstance(number, Cell) else repr(+number)  # + makes True into 1


def _function(plain: Callable[..., float], form: str) -> Callable[..., float]:
    return lambda *numbers: (_operator(form) if Cell in map(type, numbers) else plain)(*numbers)


log, exp = _function(math.log, "LN({})"), _function(math.exp, "EXP({})")
exceeds = _function(lambda a, b: a > b, "IF({}>{},1,0)")
_max, _min = _function(max, "MAX({},{})"), _function(min, "MIN({},{})")


def larger(a: _Number, b: _Number) -> _Number:
    return cast(_Number, _max(a, b))


def smaller(a: _Number, b: _Number) -> _Number:
    return cast(_Number, _min(a, b))


class Lookup:
    """A function of whole numbers, each from 1 to its `most`, as a table that a workbook can hold.

    Other numbers are brought into that range. One with a fraction is interpolated, unless it is a cell.
    """

    def __init__(self, name: str, function: Callable[..., float], most: tuple[int, ...]) -> None:
        self.name, self._function, self._most = name, cache(function), most

    def __call__(self, *numbers: float) -> float:
        numbers = tuple(smaller(most, larger(1, it)) for it, most in zip(numbers, self._most, strict=True))
        if Cell not in map(type, numbers):
            return self._between(numbers)
        row = numbers[0]
        for number, most in zip(numbers[1:], self._most[1:], strict=True):
            row = (row - 1) * most + number
        return Cell(f"INDEX({{{self.name}}},{text_of(row)})")

    def _between(self, numbers: tuple[float, ...]) -> float:
        for k, number in enumerate(numbers):
            if part := number % 1:
                low, high = (
                    self._between((*numbers[:k], int(number) + up, *numbers[k + 1 :])) for up in (0, 1)
                )
                return low + part * (high - low)
        return self._function(*map(int, numbers))

    def column(self) -> list[float]:
        return [self._function(*row) for row in product(*(range(1, most + 1) for most in self._most))]
