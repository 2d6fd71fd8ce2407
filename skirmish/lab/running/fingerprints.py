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
    data = ("regions", "river-tiles", "veteran") if "ai" in packages else ("regions", "river-tiles")
    paths += [shipped("profiles", f"{name}.toml") for name in data]
    return digest(*(path.read_text("utf-8") for path in paths))
