"""What one figure wears: its look's outfit, as its force has painted it, with touches of its own."""

from random import Random
from typing import Any, NamedTuple

from skirmish.army.looks import DYES
from skirmish.draw.colours import Colour, lit, mix
from skirmish.draw.figures.looks import Look
from skirmish.draw.solids.parts import Finish, Material
from skirmish.draw.solids.pieces import material, sculpt_file

_USUAL = {"skin": "dark", "headgear": "bare", "hat": "white", "legs": "white", "shield": "white"}
_DRESS = {"top": "skin", "seat": "coat", "thighs": "skin", "shins": "skin", "feet": "skin", "skirts": "coat"}
_HAIRS: tuple[Colour, ...] = ((40, 32, 30), (98, 64, 38), (156, 102, 52))
_GREY_HAIR: Colour = (190, 186, 180)
_LOADS = ("bale", "crate", "sack")


class Outfit(NamedTuple):
    paints: dict[str, Material]
    on_head: list[str]  # the names of pieces
    on_body: list[str]
    sleeves: int  # the bones of the arm that are covered
    skirt: float  # and of the leg
    tufts: bool  # of cow's tail, on the arms and legs
    shield: str
    holds: str  # if it has no weapon
    load: str


def outfit_of(look: Look, variant: int = 0, name: str = "") -> Outfit:
    """`variant` tells the figures of a group apart. A `name` gives a character a face of its own."""
    file, rng, chosen = sculpt_file("outfits"), Random(f"{look.figure}{variant}{name}"), look.paint.chosen
    if look.character:  # which keeps its own dress, so that it can still be picked out
        chosen = {key: value for key, value in chosen.items() if key not in ("dress", "headgear")}
    own: dict[str, Any] = _USUAL | file["looks"][look.figure]
    if look.figure == "healer" and name:  # every queen and priestess is drawn from this one
        own |= zip(
            ("coat", "hat", "trim"), rng.sample(("gold", "cream", "navy", "rust", "teal"), 3), strict=True
        )
    wears = own | chosen
    dress: dict[str, Any] = _DRESS | file["dresses"][wears["dress"]]
    if wears.get("trousers"):
        dress |= {"thighs": "legs", "shins": "legs"}
    paints = _paints(wears, variant, rng)
    paints |= {part: paints.get(dress[part]) or material(dress[part]) for part in _DRESS}
    whiskers = rng.choice(("", "moustache", "beard" if wears["skin"] != "dark" or name else ""))
    hair = "bun" if wears.get("woman") else "beard" if wears.get("beard") else whiskers
    load = _LOADS[variant % len(_LOADS)] if wears.get("load") or look.loaded else ""
    return Outfit(
        paints,
        on_head=list(filter(None, ("head", hair, wears["headgear"]))),
        on_body=[
            "torso",
            *["bust"] * bool(wears.get("woman")),
            *dress.get("with", ()),
            *wears.get("with", ()),
        ],
        sleeves=dress.get("sleeves", 0),
        skirt=dress.get("skirt", 0),
        tufts=dress.get("tufts", False),
        shield=wears.get("carries", ""),
        holds=wears.get("holds", ""),
        load=load,
    )


def _paints(wears: dict[str, Any], variant: int, rng: Random) -> dict[str, Material]:
    red, green, blue = rng.choice(sculpt_file("outfits")["skins"][wears["skin"]])
    skin, hide = (red, green, blue), DYES[wears["shield"]]
    hair = _GREY_HAIR if wears.get("grey") else rng.choice(_HAIRS) if wears["skin"] == "pale" else _HAIRS[0]
    faded = (0.0, 0.06, -0.08)[variant % 3]  # no two coats have seen the same weather
    paints = {
        part: Material(lit(DYES[wears[part]], faded), Finish.STREAKS, 0.03) for part in ("coat", "legs")
    }
    paints |= {part: Material(DYES[wears[part]], Finish.STREAKS, 0.05) for part in ("trim", "hat")}
    lacing = DYES["black" if sum(hide) > 450 else "white"]
    patched = Finish.PATCHES if wears.get("carries") == "war-shield" else Finish.PLAIN
    return paints | {
        "skin": Material(skin, Finish.SKIN),
        "lips": Material(mix(lit(skin, -0.2), (150, 66, 60), 0.25)),
        "hair": Material(hair, Finish.STREAKS, 0.012),
        "shield": Material(hide, patched, 0.2 + 0.05 * (variant % 3), lacing),
        "lacing": Material(lacing),
    }
