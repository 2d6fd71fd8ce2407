"""Sines, logarithms and the like that are the same to the last bit on every system.

Those of `math` and numpy come from the system's C library, and one bit can break a tie and so turn a battle.
These use only adding, multiplying, dividing and square roots, which every system rounds alike.
"""

import math

_QUARTER_TURN = (1.5707963267341256, 6.077100506506192e-11)  # the first part multiplies exactly
_LOG_2 = (0.6931471803691238, 1.9082149292705877e-10)
_ROOT_HALF = math.sqrt(0.5)

# Taylor series, from the highest power down.
_SIN = tuple((-1) ** k / math.factorial(2 * k + 1) for k in reversed(range(9)))
_COS = tuple((-1) ** k / math.factorial(2 * k) for k in reversed(range(9)))
_EXP = tuple(1 / math.factorial(k) for k in reversed(range(14)))
_ATANH = tuple(1 / (2 * k + 1) for k in reversed(range(11)))


def series(terms: tuple[float, ...], x: float) -> float:
    total = 0.0
    for term in terms:
        total = total * x + term
    return total


def cos_sin(angle: float) -> tuple[float, float]:
    quarters = round(angle / _QUARTER_TURN[0])
    rest = angle - quarters * _QUARTER_TURN[0] - quarters * _QUARTER_TURN[1]
    x, y = series(_COS, rest * rest), rest * series(_SIN, rest * rest)
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4]


def sin(angle: float) -> float:
    return cos_sin(angle)[1]


def atan2(y: float, x: float) -> float:
    if not y:
        return math.copysign(math.pi if x < 0 else 0.0, y)
    slope = min(abs(x), abs(y)) / max(abs(x), abs(y))
    for _ in range(2):  # each halves the angle, for a shorter series
        slope /= 1 + math.sqrt(1 + slope * slope)
    angle = 4 * slope * series(_ATANH, -slope * slope)
    angle = math.pi / 2 - angle if abs(y) > abs(x) else angle
    return math.copysign(math.pi - angle if x < 0 else angle, y)


def exp(x: float) -> float:
    if x < -750:
        return 0.0
    doublings = round(x / _LOG_2[0])
    return math.ldexp(series(_EXP, x - doublings * _LOG_2[0] - doublings * _LOG_2[1]), doublings)


def log(x: float) -> float:
    if x <= 0:
        raise ValueError(f"{x} has no logarithm")
    rest, doublings = math.frexp(x)
    if rest < _ROOT_HALF:
        rest, doublings = 2 * rest, doublings - 1
    ratio = (rest - 1) / (rest + 1)
    return doublings * _LOG_2[0] + (doublings * _LOG_2[1] + 2 * ratio * series(_ATANH, ratio * ratio))


def tanh(x: float) -> float:
    fall = exp(-2 * abs(x))
    return math.copysign((1 - fall) / (1 + fall), x)


def power(x: float, times: int) -> float:
    return math.prod([x if times > 0 else 1 / x] * abs(times), start=1.0)
