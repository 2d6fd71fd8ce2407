"""Poses a person, and dresses and arms them."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from skirmish.draw.figures.outfits import Outfit
from skirmish.draw.solids.parts import (
    Matrix,
    Part,
    Sculpt,
    Vector,
    ball,
    cone,
    joined,
    limb,
    moved,
    sculpt_of,
    turned,
)
from skirmish.draw.solids.pieces import material, piece, sculpt_file

HEAD_SIZE = 1.16  # heads are larger than life, as on any wargames figure
_THIGH, _SHIN, _UPPER_ARM, _FOREARM = 0.37, 0.36, 0.26, 0.26
_CHEST, _SHOULDERS, _NECK = 0.38, 0.415, 0.52  # up the trunk from the hips
_STRIDES = ("marching", "aiming", "striking", "running")
_UNARMED = ("running", "captive", "serving", "fallen")
_STOUTER = np.diag([1.08, 1.3, 1.15])  # so that a weapon shows on a small figure
_LEFT = np.array([1.0, 1.0, 1.0])
_RIGHT = np.array([1.0, -1.0, 1.0])


def person(
    outfit: Outfit, weapon: str, stance: str, action: str, variant: int = 0, other_foot: bool = False
) -> Sculpt:
    """`stance` places the legs and trunk, and `action` the hands. Both are named in poses.toml."""
    pose, sway = sculpt_file("poses")["stances"][stance], (0, 1, -1)[variant % 3]
    hips, trunk = np.array(pose["hips"], float), turned(pose["body"][0] + 6 * sway, pose["body"][1])
    feet = [np.array(pose[side], float) for side in ("left", "right")]
    if outfit.skirt > 1 and stance in _STRIDES:  # or he would seem to kneel in his robe
        hips[2], feet = 0.77, [foot * (0.62, 1, 0.8) for foot in feet]
    if other_foot:
        feet = [foot * _RIGHT for foot in reversed(feet)]
    knees = np.array(pose.get("knees", (1, 0.15, 0)))
    carrying = bool(outfit.load) and action in ("standing", "marching") and stance != "crouching"
    looking = turned(pose["head"][0] + 14 * sway * (action != "aiming"), 0 if carrying else pose["head"][1])
    head = hips + trunk @ (0, 0, _NECK) + looking @ (0.01, 0, 0.14)
    on_head = joined(piece(name, outfit.paints) for name in [*outfit.on_head, *[outfit.load] * carrying])
    hands, held = _held(outfit, weapon or outfit.holds, action, hips + trunk @ (0, 0, _CHEST), sway, carrying)
    parts = [*_legs(outfit, hips, trunk, feet, knees), *_arms(outfit, hips, trunk, hands)]
    on_body = joined(piece(name, outfit.paints) for name in outfit.on_body)
    return joined(
        [sculpt_of(parts), moved(on_body, hips, trunk), moved(on_head, head, looking, HEAD_SIZE), *held]
    )


def _held(
    outfit: Outfit, weapon: str, action: str, chest: Matrix, sway: int, carrying: bool
) -> tuple[list[Matrix], list[Sculpt]]:
    """The left and right hands, and what is in them."""
    poses, paints = sculpt_file("poses"), outfit.paints
    family = next((name for name, weapons in poses["families"].items() if weapon in weapons), "")
    armed = bool(family) and action not in _UNARMED
    grip: dict[str, Any] = poses["grips"][family if armed else "unarmed"][action]
    if carrying:
        grip = poses["grips"][family if armed else "unarmed"]["marching"]
        grip = grip | {"left": poses["grips"]["unarmed"]["loaded"]["left"]}
    right, held = chest + grip["right"], []
    axes = turned(3 * sway, 4 * sway) @ _pointing(grip.get("points", (1, 0, 0)))
    two_handed = not isinstance(grip["left"], list)
    left = right + axes[:, 0] * grip["left"] if two_handed else chest + grip["left"]
    if armed:
        name = "drawn-bow" if (weapon, action) == ("bow", "aiming") else weapon
        held.append(moved(piece(name, paints), left if family == "bow" else right, axes @ _STOUTER))
    elif family and action == "fallen":
        held.append(moved(piece(weapon, paints), (0.1, -0.5, 0.04), turned(20 + 30 * sway, 0, 90)))
    if weapon == "javelin" and armed and action != "prone":
        held.append(moved(piece("spare-javelins"), left))
    if outfit.shield and action == "prone":  # propped up in front, as no fallen man's is
        held.append(moved(piece(outfit.shield, paints), np.add(left, (0.2, 0.02, 0)), turned(40, -35, 90)))
    elif outfit.shield and action == "fallen":
        held.append(moved(piece(outfit.shield, paints), (left[0], left[1] + 0.1, 0.06), turned(15, -84)))
    elif outfit.shield and action not in _UNARMED and (two_handed or family == "bow" or carrying):
        held.append(moved(piece(outfit.shield, paints), chest - (0.16, 0, 0.08), turned(170)))  # slung behind
    elif outfit.shield and action not in _UNARMED:
        held.append(
            moved(piece(outfit.shield, paints), np.add(left, (0.03, 0.03, 0)), turned(30 + 22 * sway, -20))
        )
    return [left, right], held


def _pointing(towards: Vector) -> Matrix:
    """Axes whose x points that way, and whose y stays as near to the figure's left as it can."""
    x, y, z = towards
    along = np.array(towards) / math.hypot(x, y, z)
    left = (0, 1, 0) - along * along[1]
    left /= math.hypot(*left)
    return np.column_stack([along, left, np.array([-z, 0, x]) / math.hypot(x, z)])


def _joint(start: Matrix, end: Matrix, first: float, second: float, bend: Matrix) -> Matrix:
    """The knee or elbow between two bones, which sticks out towards `bend`."""
    apart = math.dist(start, end)
    along = (end - start) / apart
    reach = min(apart * first / (first + second) * 1.2, (first**2 - second**2 + apart**2) / (2 * apart))
    out = bend - along * (bend @ along)
    joint: Matrix = start + along * reach + out / math.hypot(*out) * math.sqrt(max(0.0, first**2 - reach**2))
    return joint


def _at(place: Matrix) -> Vector:
    x, y, z = place.tolist()
    return x, y, z


def _legs(outfit: Outfit, hips: Matrix, trunk: Matrix, feet: list[Matrix], bend: Matrix) -> Iterator[Part]:
    paints, hems = outfit.paints, []
    for side, ankle in zip((_LEFT, _RIGHT), feet, strict=True):
        hip = hips + trunk @ (side * (0, 0.08, -0.02))
        knee = _joint(hip, ankle, _THIGH, _SHIN, bend * side)
        calf, baggy = knee + (ankle - knee) * 0.35, 0.012 * (paints["thighs"] != paints["skin"])
        yield from limb(paints["thighs"], (_at(hip), 0.088 + baggy), (_at(knee), 0.062 + baggy))
        yield from limb(paints["shins"], (_at(knee), 0.056), (_at(calf), 0.063), (_at(ankle), 0.043))
        yield ball(
            paints["feet"], _at(np.add(ankle, (0.045, 0, -0.02))), (0.105, 0.052, 0.045), 0.3 * side[1]
        )
        if outfit.tufts:
            yield cone(material("white-fur"), _at(knee), _at(knee + (ankle - knee) * 0.55), 0.062, 0.095)
        if outfit.skirt:
            above = hip + (knee - hip) * min(1.0, outfit.skirt)
            hems.append(knee + (ankle - knee) * (outfit.skirt - 1) * 0.72 if outfit.skirt > 1 else above)
            yield cone(paints["skirts"], _at(hip), _at(above), 0.105, 0.11)
            if outfit.skirt > 1:
                yield ball(paints["skirts"], _at(knee), 0.11)
                yield cone(paints["skirts"], _at(knee), _at(hems[-1]), 0.11, 0.12)
    if hems:
        waist, hem = hips + trunk @ (0, 0, 0.1), (hems[0] + hems[1]) / 2
        yield cone(paints["skirts"], _at(waist), _at(hem), 0.14, min(0.23, 0.08 + math.dist(*hems) / 2))


def _arms(outfit: Outfit, hips: Matrix, trunk: Matrix, hands: list[Matrix]) -> Iterator[Part]:
    paints, sleeves = outfit.paints, outfit.sleeves
    for side, hand in zip((_LEFT, _RIGHT), hands, strict=True):
        shoulder = hips + trunk @ (side * (-0.01, 0.19, _SHOULDERS))
        elbow = _joint(shoulder, hand, _UPPER_ARM, _FOREARM, side * (-0.4, 0.7, -0.7))
        wrist = hand + (elbow - hand) * 0.18
        yield from limb(paints["coat" if sleeves else "skin"], (_at(shoulder), 0.068), (_at(elbow), 0.052))
        yield cone(
            paints["coat" if sleeves > 1 else "skin"], _at(elbow), _at(wrist), 0.052, 0.032 + 0.008 * sleeves
        )
        yield ball(paints["skin"], _at(hand), 0.05)
        if outfit.tufts:
            yield cone(material("white-fur"), _at((shoulder + elbow) / 2), _at(elbow), 0.064, 0.088)
        elif not sleeves:
            yield cone(material("copper"), _at(wrist), _at(hand + (elbow - hand) * 0.32), 0.044, 0.046)
