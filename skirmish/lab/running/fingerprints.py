"""Short hashes for cache keys."""

import hashlib
from functools import cache

from skirmish.files.folders import shipped
from skirmish.files.sources import source_hash

ENGINE = ("ai", "army", "battle", "battlefields", "dice", "river", "scenario", "table", "lab/running")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode("utf-8")).hexdigest()[:16]


@cache
def fingerprint(*packages: str) -> str:
    """A hash of the code and data that decide a result, so that another release's is never reused."""
    players = [
        "veteran.toml",
        "temperaments.toml",
        "fitted/veteran.toml",
        "fitted/winning.json",
        "fitted/luck.json",
    ]
    data = ["regions.toml", "river-tiles.toml", *(players if "ai" in packages else [])]
    return source_hash(*packages, "arithmetic.py", *(shipped("profiles", name) for name in data))[:16]
