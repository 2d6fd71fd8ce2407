"""What a sheet's reader has to say: every question in one run, and notes of what it assumed."""

from collections.abc import Iterator
from contextlib import contextmanager

from skirmish.files.errors import BadInput

_MOST_PLACES = 8


class CellError(BadInput):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.place, self.cause = place, cause


class Remarks:
    """Collects questions and notes, merging those that repeat across cells."""

    def __init__(self) -> None:
        self._questions, self._notes = dict[str, list[str]](), dict[str, list[str]]()
        self._left_out = dict[str, list[str]]()

    def ask(self, place: str, cause: str) -> None:
        self._questions.setdefault(cause, []).append(place)

    def note(self, place: str, words: str) -> None:
        self._notes.setdefault(words, []).append(place)

    def leave_out(self, place: str, words: str) -> None:
        """A note that may also explain why something is missing."""
        self.note(place, words)
        self._left_out.setdefault(words, []).append(place)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Records a `Doubt` raised in the block as a question, so that reading can continue."""
        try:
            yield
        except CellError as doubt:
            self.ask(doubt.place, doubt.cause)

    @property
    def questions(self) -> list[str]:
        return _lines(self._questions)

    @property
    def left_out(self) -> list[str]:
        return _lines(self._left_out)

    @property
    def notes(self) -> list[str]:
        return _lines(self._notes)


def _lines(remarks: dict[str, list[str]]) -> list[str]:
    lines = []
    for words, places in remarks.items():
        first, *others = dict.fromkeys(places)
        named, more = others[:_MOST_PLACES], len(others) - _MOST_PLACES
        also = f" The same goes for {', '.join(named)}{f' and {more} more' if more > 0 else ''}."
        lines.append((f"{first}: " if first else "") + words + (also if others else ""))
    return lines
