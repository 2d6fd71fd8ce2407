"""What people call the columns of a sheet of profiles, weapons or traits."""

import difflib
import re
from typing import Literal

from skirmish.files.errors import fold

Block = Literal["profiles", "weapons", "traits"]
ATTRIBUTES = {"ap": "AP", "s": "Strength", "ag": "Agility", "m": "Mind", "rs": "Resolve"}
RESULTS = ("Fair price", "Low", "High", "Verdict", "Lab note")  # that the lab adds

_POINTS = "points pts point pt cost price points-cost point-cost value pv points-per-figure cost-per-figure"
_ABOUT = "about notes note description comment comments remarks"
_NAMES: dict[Block, dict[str, str]] = {
    "profiles": {
        "name": "name profile unit troop troops model figure character profile-name unit-name",
        "kind": "kind type class troop-type unit-type",
        "ap": "ap action-points actions action-point aps",
        "s": "s str st strength",
        "ag": "ag agi agl agility",
        "m": "m mnd mind",
        "rs": "rs res resolve",
        "ini": "ini init initiative",
        "vit": "vit v vitality",
        "points": _POINTS,
        "weapons": "weapons weapon arms armament equipment",
        "traits": "traits trait special specials special-rules abilities skills powers",
        "figures": "figures size count models number qty",
        "base": "base base-size",
        "slot": "slot",
        "about": _ABOUT,
    },
    "weapons": {
        "name": "weapon name weapons weapon-name",
        "range": "range rng",
        "damage": "damage dmg dam",
        "accuracy": "accuracy acc to-hit",
        "sweep": "sweep",
        "points": _POINTS,
        "about": _ABOUT,
    },
    "traits": {
        "name": "trait name traits trait-name",
        "roll": "roll",
        "dice": "dice",
        "when": "when condition conditions",
        "points": _POINTS,
        "about": _ABOUT,
    },
}
_KEYS = {
    block: {spelling: key for key, spellings in names.items() for spelling in spellings.split()}
    for block, names in _NAMES.items()
}


def key_for(block: Block, heading: str) -> str | None:
    """Such as "ag" for Ag, AGILITY or Agility (dice)."""
    plain = re.sub(r"[.:*#]", "", heading)
    parts = (plain, re.sub(r"[(\[].*", "", plain), *re.findall(r"\((.+?)\)", plain), plain.split("/")[0])
    return next((_KEYS[block][fold(part)] for part in parts if fold(part) in _KEYS[block]), None)


def meant(block: Block, heading: str) -> str | None:
    """The column that a heading seems to be a slip for."""
    spellings = [spelling for spelling, key in _KEYS[block].items() if len(spelling) > 4 and key != "about"]
    return next(iter(difflib.get_close_matches(fold(heading)[:40], spellings, n=1, cutoff=0.82)), None)


def block_headed_by(row: list[str]) -> Block | None:
    cells = [cell for cell in row if 0 < len(cell) < 40 and not cell.isdigit()]
    if len(cells) < 2:
        return None
    if len({key_for("profiles", cell) for cell in cells} & ATTRIBUTES.keys()) >= 3:
        return "profiles"
    if {key_for("weapons", cell) for cell in cells} >= {"name", "damage"}:
        return "weapons"
    keys = {key_for("traits", cell) for cell in cells}
    named = any(fold(cell).startswith("trait") for cell in cells)
    return "traits" if "name" in keys and ({"roll", "dice"} <= keys or (named and "points" in keys)) else None
