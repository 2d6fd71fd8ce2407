"""A whole miniature, without its base: a person, a rider, a gun and crew, a canoe or a beast."""

from functools import lru_cache

import numpy as np

from skirmish.draw.figures.looks import BEASTS, GUNS, Look, Pose
from skirmish.draw.figures.outfits import outfit_of
from skirmish.draw.figures.people import person
from skirmish.draw.solids.parts import Material, Sculpt, joined, moved, turned
from skirmish.draw.solids.pieces import material, piece, sculpt_file

VARIANTS = 3
_GUN_SIZE = 1.3  # larger than life, or its crew would hide it
_SWINGS = {"marching": 18, "running": 34, "striking": 26, "fallen": 14}  # of a beast's legs, in degrees
_HORSES = ("bay", "dun", "dapple")
_POSTS = (  # where each of a crew stands, which way he faces, and his stance
    ((-0.66, 0.0), 0, "serving"),
    ((-0.2, 0.62), -50, "standing"),
    ((-0.42, -0.58), 35, "serving"),
    ((-0.75, 0.45), -20, "standing"),
    ((0.4, -0.6), 60, "standing"),
)


@lru_cache(maxsize=300)
def figure_sculpt(look: Look, pose: Pose, variant: int, other_foot: bool = False) -> Sculpt:
    """It stands at the origin and faces along x. `other_foot` is the second step of a march or a run."""
    if look.figure in BEASTS:
        size = look.base / sculpt_file("beasts")["build"][look.figure]["base"]
        return moved(_beast(look.figure, pose, other_foot, {}), size=size)
    if look.figure == "canoe":
        return moved(_canoe(look, pose), size=look.base / 2.2)
    if pose == "paddling" and look.weapon not in GUNS:
        return _paddler(look, variant)
    if look.weapon in GUNS:
        return moved(_gun(look, pose), size=min(1.2, look.base / 1.5))
    if look.mounted and pose not in ("prone", "captive"):
        return moved(_rider(look, pose, variant, other_foot), size=min(1.2, 1.04 * look.base / 1.25))
    action = "standing" if pose == "crouching" else pose
    stance: str = pose
    if variant == 1 and pose == "aiming" and look.weapon in ("rifle", "musket") and not look.character:
        stance = "kneeling"
    elif variant == 2 and pose == "standing" and look.weapon:
        action = "marching"  # with his weapon at rest
    standing = person(outfit_of(look, variant), look.weapon, stance, action, variant, other_foot)
    if pose == "crouching":
        standing = joined([standing, piece("sprigs")])
    tall = 1.16 if look.character else (1.08, 1.06, 1.1)[variant]
    return moved(
        standing, size=tall * min(look.base, look.base**0.3) * (0.88 if pose in ("prone", "fallen") else 1)
    )


def _beast(name: str, pose: Pose, other_foot: bool, paints: dict[str, Material]) -> Sculpt:
    fore, hind = hips = sculpt_file("beasts")["build"][name]["hips"]
    swing = _SWINGS.get(pose, 5) * (-1 if other_foot else 1)
    lying = pose in ("prone", "crouching", "captive")
    legs = [
        moved(piece(f"{name}-leg", paints), (x, y * side, z), turned(0, turn) @ np.diag([1.0, side, 1.0]))
        for (x, y, z), step in zip(hips, (1, -1), strict=True)
        for side in (1, -1)
        for turn in [-72 if lying else swing * step * side]
    ]
    beast = joined([piece(name, paints), *legs])
    if pose == "fallen":
        flat = fore[2] < 0.3  # so it lies on its back
        return moved(
            beast, (0, 0, 0.4) if flat else (0, fore[2], 1.7 * fore[1]), turned(0, 0, 170 if flat else 86)
        )
    if pose == "striking":  # it rears
        return moved(moved(beast, (-hind[0], 0, 0)), (hind[0], 0, 0), turned(0, -13))
    return moved(beast, (0, 0, -0.55 * fore[2] * lying))


def _rider(look: Look, pose: Pose, variant: int, other_foot: bool) -> Sculpt:
    outfit = outfit_of(look, variant)._replace(load="")
    paints = outfit.paints | {"horse": material(_HORSES[variant])}
    if pose == "fallen":
        thrown = moved(person(outfit, look.weapon, pose, pose, variant), (0, -0.75, 0))
        return joined([_beast("horse", pose, False, paints), thrown])
    gait: Pose = "running" if pose == "striking" else "standing" if pose == "crouching" else pose
    seated = person(outfit, look.weapon, "riding", "standing" if pose == "crouching" else pose, variant)
    return joined([_beast("horse", gait, other_foot, paints), seated])


def _gun(look: Look, pose: Pose) -> Sculpt:
    if pose == "fallen":
        gunner = moved(person(outfit_of(look), "", pose, pose), (-0.3, 0.5, 0), size=0.9)
        return joined([moved(piece(look.weapon), (0.15, 0, 0.08), turned(0, 8, 24), _GUN_SIZE), gunner])
    crew = []
    for number, ((x, y), turn, stance) in enumerate(_POSTS[: max(1, look.crew)]):
        own = pose if pose in ("running", "marching", "striking", "captive") else stance
        own = "crouching" if pose == "prone" else own
        action = "serving" if own == "crouching" else own
        man = person(
            outfit_of(look._replace(character=False), number)._replace(load=""), "", own, action, number
        )
        crew.append(moved(man, (x, y, 0), turned(turn * (own == stance)), 0.84))
    return joined([moved(piece(look.weapon), (0.2, 0, 0), size=_GUN_SIZE), *crew])


def _canoe(look: Look, pose: Pose) -> Sculpt:
    if pose == "fallen":
        return moved(piece("dugout"), (0, 0, 0.22), turned(0, 0, 170))
    paddlers = (moved(_paddler(look, number), (x, 0, 0.06)) for number, x in enumerate((-0.7, 0.0, 0.62)))
    return joined([piece("dugout"), *paddlers])


def _paddler(look: Look, variant: int) -> Sculpt:
    return person(
        outfit_of(look, variant)._replace(load="", shield=""), "paddle", "serving", "standing", variant
    )
