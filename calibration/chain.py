"""Runs the stages in order, keeps or replaces each file, and resumes a run that was stopped."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from joblib.externals.loky import ProcessPoolExecutor, get_reusable_executor

from calibration.stage import Refit, Run, Size, Stage
from calibration.stamps import COMMAND, Stamp, numbers_digest, numbers_in, read_stamps, write_stamp
from skirmish.files.writing import write_file
from skirmish.lab.running.fingerprints import digest
from skirmish.lab.running.result_cache import ResultCache

UNKNOWN_ORIGIN = {"note": "Edited outside the calibration, so their rules, seed and command are not known."}


@dataclass(frozen=True)
class Options:
    full: bool = False
    check: bool = False
    seed: int = 1
    scale: float = 1.0
    only: Sequence[str] = ()  # the files to refit, if not all
    jobs: int | None = None  # changes no result

    @property
    def command(self) -> str:
        flags = " --full" * self.full + " --check" * self.check
        return f"{COMMAND}{flags} --seed {self.seed}" + f" --scale {self.scale:g}" * (self.scale != 1)

    def size(self, stage: Stage) -> Size:
        return Size(*(math.ceil(self.scale * count) for count in (stage.full if self.full else stage.short)))


def _refit(stage: Stage, run: Run) -> Refit:
    try:
        return stage.refit(run)
    finally:  # ends joblib's idle workers, so that their CPU time is counted
        get_reusable_executor(reuse=True).shutdown(kill_workers=True)


def in_a_new_process(stage: Stage, run: Run) -> Refit:
    """The game caches its numbers, so only a new process sees those that an earlier stage has written."""
    pool = ProcessPoolExecutor(1)
    try:
        refit: Refit = pool.submit(_refit, stage, run).result()
    except BaseException:  # waiting for it instead can hang after Ctrl+C
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()
    return refit


@dataclass(frozen=True)
class Chain:
    stages: Sequence[Stage]
    folder: Path  # of the fitted files
    rules: str  # their digest
    cache: Path  # a folder for this code and its unfitted data
    execute: Callable[[Stage, Run], Refit] = in_a_new_process

    def run(self, options: Options) -> Iterator[tuple[Stage, Stamp]]:
        """Yields each stage once its file and stamp are written."""
        files = [stage.file for stage in self.stages]
        finished = ResultCache(self.cache / "stages.jsonl", fresh=False)
        for place, stage in enumerate(self.stages):
            if options.only and stage.file not in options.only:
                continue
            numbers, earlier = numbers_in(self.folder, files), numbers_in(self.folder, files[:place])
            key = (self.rules, options.command, stage.file, earlier)
            if (start := digest(key, numbers[stage.file])) not in finished.known:
                played_with = [numbers[each.file] for each in self.stages if each.changes_battles]
                battles = self.cache / digest(self.rules, played_with)
                refit = self.execute(stage, Run(options.size(stage), options.seed, battles, options.jobs))
                text = refit.text if refit.is_better and not options.check else None
                stamp = self._stamp(stage, options, refit, text, earlier)
                # Cached under the new numbers too, so that a stop between the two writes loses nothing.
                finished.keep(dict.fromkeys((start, digest(key, stamp["numbers"])), (text, stamp)))
            text, stamp = finished.known[start]
            if text is not None and stamp["numbers"] != numbers[stage.file]:
                write_file(self.folder / stage.file, text)
            write_stamp(self.folder, stage.file, stamp)
            yield stage, stamp

    def _stamp(
        self, stage: Stage, options: Options, refit: Refit, text: str | None, earlier: dict[str, str]
    ) -> Stamp:
        """`text` is the file's new text, if it is to be replaced."""
        this_run: Stamp = {"rules": self.rules, "seed": options.seed, "command": options.command}
        if text is not None:
            numbers, made, outcome = numbers_digest(stage.file, text), this_run, "Replaced by a better refit."
        else:
            numbers = numbers_in(self.folder, [stage.file])[stage.file]
            last = read_stamps(self.folder).get(stage.file, {})
            made = last["made"] if last.get("numbers") == numbers else UNKNOWN_ORIGIN
            outcome = (
                "Kept because of --check, although the refit was better."
                if refit.is_better
                else "Kept, since the refit was not shown to be better."
            )
        size, needed = options.size(stage), refit.gain_needed
        trial = {
            "after": earlier,
            "outcome": outcome,
            "battles": size._asdict(),
            "old_loss": round(fmean(refit.old_losses), 5),
            "gain": round(refit.gain, 5),
            "gain_needed": None if needed is None else round(needed, 5),
        }
        return {"numbers": numbers, "made": made, "checked": this_run | trial}
