"""Short hashes, by which a kept result is known to be the one that is wanted."""

import hashlib
from functools import cache
from pathlib import Path

import skirmish
from skirmish.files.folders import shipped

ENGINE = ("ai", "army", "battle", "battlefields", "dice", "river", "scenario", "table", "lab/running")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode("utf-8")).hexdigest()[:16]


@cache
def fingerprint(*packages: str) -> str:
    """Of the code and data that decide a result, so that one from another release is never reused."""
    root = Path(skirmish.__file__).parent
    paths = [path for name in packages for path in sorted((root / name).rglob("*.py"))]
    data = (
        "regions.toml",
        "river-tiles.toml",
        *(("veteran.toml", "winning.json") if "ai" in packages else ()),
    )
    paths += [shipped("profiles", name) for name in data]
    return digest(*(path.read_text("utf-8") for path in paths))
