"""What a section of the measurements is given, and what it returns."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from calibration.caching import cached_results
from skirmish.lab.running.battle_runner import BattleRunner, Progress, Settings
from skirmish.rules.files import standard_rules

USUAL_SEED = 2_000_000  # the calibration's seeds are far above this, and tuning by hand used those far below


@dataclass(frozen=True)
class Run:
    folder: Path  # of cached battles
    seed: int = USUAL_SEED
    scale: float = 1.0
    jobs: int | None = None

    def size(self, usual: int) -> int:
        """At least two, since one sample has no margin."""
        return max(2, math.ceil(usual * self.scale))

    def seeds(self, usual: int) -> range:
        return range(self.seed, self.seed + self.size(usual))

    def each(self, play: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]) -> list[Any]:
        """`play(*task)` for each task, in parallel. All sections share one cache of JSON results."""
        return cached_results(self.folder, self.jobs, play, list(tasks))

    @contextmanager
    def lab(self, offset: int = 0) -> Iterator[BattleRunner]:
        settings = Settings(standard_rules(), seed=self.seed + offset, jobs=self.jobs)
        with closing(BattleRunner(settings, self.folder, Progress())) as runner:
            yield runner


class Report(NamedTuple):
    text: str  # Markdown
    sample: str  # such as "1,200 battles"
    headline: str = ""  # a sentence for the README


class Skipped(Exception):
    """This computer cannot measure the section. The message says why."""


Section = Callable[[Run], Report]


def battles(*samples: Sequence[object]) -> str:
    return f"{sum(map(len, samples)):,} battles"


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    first, *rest = (f"| {' | '.join(map(str, row))} |" for row in (heads, *rows))
    return "\n".join((first, "|---" * len(heads) + "|", *rest))
