"""Text with a caret and a selection, and what editing does to it. Nothing here draws."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

# Control codes, lone surrogates, and invisible marks that reorder or split a line.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def cleaned(pasted: str) -> str:
    """Pasted text as one paragraph without control characters, which is how files store prose."""
    lines = (_UNWANTED.sub("", line.replace("\t", " ")) for line in pasted.splitlines())
    return " ".join(filter(None, lines))


@dataclass(frozen=True)
class TextEdit:
    """The selection runs from the anchor to the caret."""

    text: str = ""
    caret: int = 0
    anchor: int = 0

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def moved_to(self, index: int, selecting: bool = False) -> "TextEdit":
        index = max(0, min(len(self.text), index))
        return TextEdit(self.text, index, self.anchor if selecting else index)

    def with_all_selected(self) -> "TextEdit":
        return TextEdit(self.text, len(self.text), 0)

    def with_word_selected(self, index: int) -> "TextEdit":
        start = end = min(index, len(self.text))
        while start and self._is_in_word(start - 1):
            start -= 1
        while end < len(self.text) and self._is_in_word(end):
            end += 1
        return TextEdit(self.text, end, start)

    def stepped(self, way: int, by_word: bool = False, selecting: bool = False) -> "TextEdit":
        """This edit with its caret moved one letter or word: back if `way` is -1, and forward if 1."""
        if self.selected and not (selecting or by_word):
            return self.moved_to(self.span[way > 0])
        index, ahead = self.caret, min(0, way)  # the letter to be passed is at index + ahead
        if by_word:
            for in_word in (False, True):
                while 0 <= index + ahead < len(self.text) and self._is_in_word(index + ahead) == in_word:
                    index += way
        else:
            index += way
            while 0 < index < len(self.text) and _is_accent(self.text[index]):
                index += way
        return self.moved_to(index, selecting)

    def erased(self, way: int, by_word: bool = False) -> "TextEdit":
        return (self if self.selected else self.stepped(way, by_word, selecting=True)).inserted("", 0)

    def inserted(self, text: str, longest: int) -> "TextEdit":
        """Replaces the selection with as much of `text` as fits within `longest`."""
        before, after = self.text[: self.span[0]], self.text[self.span[1] :]
        before += text[: max(0, longest - len(before) - len(after))]
        return TextEdit(before + after, len(before), len(before))

    def _is_in_word(self, index: int) -> bool:
        letter = self.text[index]
        return letter.isalnum() or letter in "'’" or _is_accent(letter)


def _is_accent(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M")


def line_starts(text: str, fits: Callable[[str], bool]) -> list[int]:
    """Where each line begins. A space stays at the end of its line, and an overlong word is split."""
    starts = [0]
    for word in re.finditer("[^ ]+", text):
        if fits(text[starts[-1] : word.end()]):
            continue
        if word.start() > starts[-1]:
            starts.append(word.start())
        if fits(word[0]):
            continue
        for end in range(word.start() + 2, word.end() + 1):
            if not fits(text[starts[-1] : end]):
                starts.append(end - 1)
    return starts
