"""Keeps the results of battles on disk, so that a stopped run resumes."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed

from skirmish.files.folders import cache_folder, shipped
from skirmish.files.sources import source_hash
from skirmish.lab.running.fingerprints import digest
from skirmish.lab.running.result_cache import ResultCache

ROOT = Path(__file__).resolve().parent.parent


def folder_for(name: str, *more: Path) -> Path:
    """A change to the code, the unfitted data or `more` gives a new folder, so no stale battle is reused."""
    data = (path for part in ("profiles", "scenarios") for path in sorted(shipped(part).rglob("*.*")))
    unfitted = (path for path in data if path.parent.name != "fitted")
    return cache_folder() / name / source_hash(ROOT / "skirmish", ROOT / "calibration", *unfitted, *more)[:16]


def cached_results(
    folder: Path, jobs: int | None, play: Callable[..., Any], tasks: Sequence[tuple[Any, ...]]
) -> list[Any]:
    """`play(*task)` for each task, in parallel. Each result is cached as JSON as soon as it is known."""
    cache = ResultCache(folder / f"{play.__module__}.{play.__name__}.jsonl", fresh=False)
    waiting = {key: task for task in tasks if (key := digest(task)) not in cache.known}
    found = Parallel(jobs or -1, return_as="generator")(delayed(play)(*task) for task in waiting.values())
    for key, result in zip(waiting, found, strict=True):
        cache.keep({key: json.loads(json.dumps(result))})  # as a resumed run would read it
    return [cache.known[digest(task)] for task in tasks]
