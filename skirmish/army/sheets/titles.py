"""What the title of a section or a tab says: an army, a sort of unit, or both, as British Cavalry does."""

import re
from dataclasses import dataclass

from skirmish.army.sheets.values import arm_in, kind_in

# Sorts of unit that say nothing of how its figures fight, and words that go with any sort.
_OTHER_SORTS = """
    hq headquarter command staff retinue specialist special support heavy light medium rare common core main
    unit choice option selection entry entries slot fast attack assault ranged melee missile shooting shock
    elite veteran recruit guard line rank file battle reserve vanguard rearguard reinforcement attachment
    auxiliary auxiliaries ally allies allied mercenary mercenaries native scout skirmisher levy levies militia
    warrior soldier fighter follower civilian non combatant baggage transport train porter bearer engineer
    animal beast creature monster wildlife vehicle boat war machine weapon team crew corps dismounted named
    unique basic standard other misc miscellaneous extra optional compulsory field lord minion tribal
    riflemen spearmen swordsmen bowmen tribesmen archer musketeer gunner sapper men rifle spear bow musket
    section platoon company companies battalion regiment squadron battery batteries tier wave st nd rd th
"""
_SORT_WORDS = frozenset(_OTHER_SORTS.split())
_WORD = re.compile(r"[^\W\d_]+(?:['’]s)?|[&/+,]")
_JOINS = ("and", "or", "&", "/", "+", ",")
_UNNAMED = re.compile(
    r"(?i)(sheet|tab|table|page|feuil|tabelle|hoja|blad|profiles?|list|data|stats|units?) ?\d*"
)
_COUNT = re.compile(r"(?i) ?[(\[].*|[ :,–-]+(?:(?:max|min|up to)\.? ?)?\d[\d –+%-]*$")  # as in (0-2)
_ARMY = re.compile(r"(?i)(?:faction|army|side|nation|force) ?: ?(.+)|(.+ (?:army|forces?)(?: list)?)")


@dataclass(frozen=True)
class Title:
    text: str
    place: str
    army: str = ""  # the text without the sort of unit
    surely_an_army: bool = False
    sorts: frozenset[tuple[str | None, str]] = frozenset()  # a kind and an arm for each that it names
    is_over_headings: bool = False  # so it may be the title of the page

    @property
    def is_a_sort(self) -> bool:
        return bool(self.sorts) and not self.army

    @property
    def kinds(self) -> set[str | None]:
        return {kind for kind, _ in self.sorts}

    @property
    def arms(self) -> set[str]:
        return {arm for _, arm in self.sorts}


def title_in(typed: str, place: str) -> Title:
    text = re.sub(r"^(?:[\W_]|\d+[.)] )+(?<![(\[\"'“])|[-–—=*#~_:> ]+$", "", typed) or typed
    if _UNNAMED.fullmatch(text):
        return Title(text, place)
    if said := _ARMY.fullmatch(text):
        return Title(said[1] or said[2], place, said[1] or said[2], surely_an_army=True)
    bare = _COUNT.sub("", _with_the_sort_last(text))
    words = list(_WORD.finditer(bare))
    first = len(words)
    while first and _is_sort_word(words[first - 1][0]):
        first -= 1
    if first == len(words) or (first and words[first][0].casefold() in _JOINS):
        return Title(text, place, text)
    parts = re.split(r"(?i)[&/+,]|\b(?:and|or)\b", bare[words[first].start() :])
    army = bare[: words[first].start()].strip(" -–—:") if first else ""
    return Title(text, place, army, sorts=frozenset(_sort_of(part) for part in parts if part.strip()))


def _with_the_sort_last(text: str) -> str:
    """Cavalry (irregular) is irregular cavalry, and "Cavalry - British" is British Cavalry."""
    found = re.fullmatch(r"(.+?)(?: [-–—] |: | ?\(|, (?=(?i:(?:ir)?regular)))([^\d()]+)\)?", text)
    if not found or not all(map(_is_sort_word, _WORD.findall(found[1]))):
        return text
    is_remark = found[2].islower() and not all(map(_is_sort_word, _WORD.findall(found[2])))
    return found[1] if is_remark else f"{found[2]} {found[1]}"


def _is_sort_word(word: str) -> bool:
    word = word.casefold()
    known = word in _JOINS or {word, word.removesuffix("s")} & _SORT_WORDS
    return bool(known or kind_in(word) or arm_in(word)[0])


def _sort_of(words: str) -> tuple[str | None, str]:
    kinds = {kind_in(word) for word in _WORD.findall(words)}
    kind = next((kind for kind in ("character", "irregular", "regular", "group") if kind in kinds), None)
    return kind, "" if re.search(r"(?i)dismounted|machine gun", words) else arm_in(words)[0]
