"""Reads the rigid pieces in assets/sculpts. `materials.toml` there describes how they are written."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from skirmish.draw.solids import parts
from skirmish.draw.solids.parts import COLOUR, Finish, Material, Part, Sculpt, Vector, joined, moved, turned
from skirmish.files.folders import shipped

_FILES = ("wear", "arms", "beasts", "props")
_ANGLES = ("yaw", "pitch", "roll")
_UNPAINTED = Material((0, 0, 0))


@cache
def sculpt_file(name: str) -> dict[str, Any]:
    return tomllib.loads(shipped("assets", "sculpts", f"{name}.toml").read_text("utf-8"))


@cache
def material(name: str) -> Material:
    colour, finish, *pattern = sculpt_file("materials")[name]
    second = tuple(pattern[1]) if pattern[1:] else colour
    return Material(tuple(colour), Finish[finish.upper()], pattern[0] if pattern else 0.1, second)


def piece(name: str, paints: Mapping[str, Material] | None = None) -> Sculpt:
    """`paints` gives the materials that vary from figure to figure, such as "coat" and "skin"."""
    shapes, names = _unpainted(name)
    painted = shapes.copy()
    columns = {each: ((paints or {}).get(each) or material(each)).columns for each in set(names)}
    painted[:, COLOUR:] = np.reshape([columns[each] for each in names], painted[:, COLOUR:].shape)
    return painted


@cache
def _unpainted(name: str) -> tuple[Sculpt, list[str]]:
    """The piece's parts, and the name of each one's material."""
    text = next(file[name] for file in map(sculpt_file, _FILES) if name in file)
    lines = [words for line in text.splitlines() if (words := line.partition("#")[0].split())]
    solids = [_solid(shape, words) for shape, _, *words in lines]
    return joined(solids), [line[1] for line, solid in zip(lines, solids, strict=True) for _ in solid]


def _solid(shape: str, words: list[str]) -> Sculpt:
    numbers = [float(word) for word in words if not word[0].isalpha()]
    options = dict(word.partition("=")[::2] for word in words if word[0].isalpha())
    solid, pivot = parts.sculpt_of(_shaped(shape, numbers)), np.array(numbers[:3])
    solid = moved(moved(solid, -pivot), pivot, turned(*(float(options.get(angle, 0)) for angle in _ANGLES)))
    if "fan" in options:
        angle, count, step = options["fan"].split(":")
        turns = (np.arange(int(count)) - (int(count) - 1) / 2) * float(step)
        solid = joined(moved(solid, axes=turned(**{angle: turn})) for turn in turns)
    if "shift" in options:
        solid = moved(solid, [float(each) for each in options["shift"].split(":")])
    return joined([solid, moved(solid, axes=np.diag([1.0, -1.0, 1.0]))]) if "both" in options else solid


def _shaped(shape: str, numbers: list[float]) -> list[Part]:
    def vector(start: int) -> Vector:
        return numbers[start], numbers[start + 1], numbers[start + 2]

    match shape:
        case "ball" | "dome":
            radii = vector(3) if numbers[4:] else numbers[3]
            return [parts.ball(_UNPAINTED, vector(0), radii, cut=0.0 if shape == "dome" else -1.0)]
        case "box":
            return [parts.box(_UNPAINTED, vector(0), vector(3))]
        case "disc":
            return [parts.disc(_UNPAINTED, vector(0), vector(3), *numbers[6:])]
        case "cone":
            return [parts.cone(_UNPAINTED, vector(0), vector(4), numbers[3], numbers[7])]
        case "limb":
            return parts.limb(_UNPAINTED, *((vector(k), numbers[k + 3]) for k in range(0, len(numbers), 4)))
        case "face":
            return parts.face(_UNPAINTED, *map(vector, range(0, len(numbers), 3)))
    raise ValueError(f"no shape is called {shape}")
