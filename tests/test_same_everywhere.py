"""One seed gives one table and one battle on every system and every Python.

After a change that is meant to alter them: python -m benchmarks.digests --renew
"""

import ast
import builtins
import math
import sys
from pathlib import Path
from random import Random

import pytest

import skirmish
from benchmarks import digests
from skirmish import arithmetic

ROOT = Path(skirmish.__file__).parent
DECIDING = ("ai", "battle", "battlefields", "bridge", "dice", "expedition", "river", "scenario", "table")
# The last bits of these come from the system's C library, or from the processor.
UNSURE = {
    *("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "arcsin", "arccos", "arctan", "arctan2", "hypot"),
    *(
        "exp",
        "exp2",
        "expm1",
        "log",
        "log2",
        "log10",
        "log1p",
        "pow",
        "power",
        "cbrt",
        "sinh",
        "cosh",
        "tanh",
        "erf",
    ),
    *("dot", "inner", "matmul", "einsum", "convolve", "interp", "linalg", "argpartition", "sumprod"),
    *("buffer", "rotate", "gauss", "normalvariate", "expovariate"),
}
ALLOWED = {
    ("table/outlines.py", "buffer"),  # which drops those bits
    ("expedition/geography.py", "buffer"),  # only whole hexes are read from it
    ("bridge/resolving.py", "**"),  # a margin that is shown in whole per cents
}


def unsure_in(node, compiled=False):
    """numba multiplies a whole power out, where Python asks the C library."""
    compiled = compiled or any(
        getattr(each, "id", "").endswith("kernel") for each in getattr(node, "decorator_list", ())
    )
    match node:
        case ast.Attribute(attr=name) if name in UNSURE and (
            name != "log" or ast.unparse(node.value) in ("math", "np")
        ):
            yield name, node.lineno
        case ast.ImportFrom(module="math" | "numpy" | "shapely"):
            yield from ((each.name, node.lineno) for each in node.names if each.name in UNSURE)
        case ast.BinOp(op=ast.MatMult()):
            yield "@", node.lineno
        case ast.BinOp(op=ast.Pow(), left=left, right=right):
            if type(getattr(right if compiled else left, "value", None)) is not int:
                yield "**", node.lineno
        case ast.Call(func=ast.Attribute(attr="argsort")) if not compiled and "stable" not in ast.unparse(
            node
        ):
            yield "argsort", node.lineno
    for child in ast.iter_child_nodes(node):
        yield from unsure_in(child, compiled)


def test_no_rule_uses_arithmetic_that_differs_between_systems():
    """Use `skirmish.arithmetic`, `outlines.grown`, `odds.added` or a stable sort instead."""
    paths = [path for package in DECIDING for path in (ROOT / package).rglob("[!.]*.py")]
    found = {
        (path.relative_to(ROOT).as_posix(), name)
        for path in paths
        for name, _ in unsure_in(ast.parse(path.read_text("utf-8")))
    }
    assert found == ALLOWED


@pytest.mark.parametrize(
    "code", ["math.sin(a)", "from math import exp", "a @ b", "a ** 2", "np.argsort(a)", "a.buffer(1)"]
)
def test_such_arithmetic_is_noticed(code):
    assert list(unsure_in(ast.parse(code)))


@pytest.mark.parametrize("kept", digests.KEPT.read_text("utf-8").splitlines(), ids=lambda line: line[:-17])
def test_a_seed_gives_what_it_gave_on_another_system(kept, monkeypatch):
    def whole_sum(numbers, start=0, usual=sum):
        total = usual(numbers, start)
        if isinstance(total, float) and sys._getframe(1).f_globals["__name__"].startswith(packages):
            pytest.fail("Python 3.12 changed how sum() adds floats. Use math.fsum.")
        return total

    packages, (kind, seed, _) = tuple(f"skirmish.{package}." for package in DECIDING), kept.split()
    monkeypatch.setattr(builtins, "sum", whole_sum)
    assert digests.line(kind, int(seed)) == kept, "If this is meant: python -m benchmarks.digests --renew"


def test_our_arithmetic_agrees_with_the_librarys():
    chance = Random(1)
    for x, y in [
        (0.0, 0.0),
        (-1.0, 0.0),
        (0.0, -2.0),
        (1.0, 1.0),
        *((chance.uniform(-60, 60), chance.uniform(-3, 3)) for _ in range(500)),
    ]:
        ours = [*arithmetic.cos_sin(x), arithmetic.atan2(y, x), arithmetic.atan2(x, y), arithmetic.tanh(y)]
        assert ours == pytest.approx(
            [math.cos(x), math.sin(x), math.atan2(y, x), math.atan2(x, y), math.tanh(y)], abs=2e-15, rel=0
        )
        ours = [arithmetic.exp(x), arithmetic.log(abs(x) + 0.01), arithmetic.power(y + 4, -3)]
        assert ours == pytest.approx([math.exp(x), math.log(abs(x) + 0.01), (y + 4) ** -3], rel=2e-15, abs=0)
    assert arithmetic.exp(-math.inf) == 0
