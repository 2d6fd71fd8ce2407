"""The name of each row's profile: without a size that is written in it, and told apart by faction."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace

from skirmish.army.sheets.headings import PRICES
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row
from skirmish.army.sheets.values import kind_in
from skirmish.files.errors import fold, shorten

LONGEST_NAME = 80
_MEN = r" ?(?:men|figs?\.?|figures?|models?|strong)"
_SIZED = (
    rf"(?P<name>.+?),? ?[(\[](?:[x×] ?(?P<size>\d\d?)|(?P<size2>\d\d?)(?:{_MEN}|[x×])|(?P<bare>\d\d?))[)\]]",
    r"(?P<name>.+?)(?: x|,? ?×) ?(?P<size>\d\d?)",
    rf"(?P<name>.+?)(?:,| -| –) (?:(?P<size>\d\d?){_MEN}|(?P<bare>\d\d?))",
    r"(?P<size>\d\d?) ?(?:[x×] |×|(?-i:x(?=[A-Z])))(?P<name>.+)",
    r"[x×](?P<size>\d\d?) (?P<name>.+)",
)
# A number that may count figures, but is too ambiguous to use: 10 Spearmen, Levy (5-10) or Levy 2x5.
COUNTED = re.compile(
    rf"^\d\d? +(?!(?:pdr|pounder|inch|mm|cm)\b)\D+(?:s|men|ry)$|\b\d\d?{_MEN}\b"
    r"|[(\[]\d\d? ?[-–+] ?\d\d?[)\]]|\b\d\d? ?[x×] ?\d\d?\b|[(\[]\d\d?[)\]] ?[(\[]\d{3}\b"
    r"|[(\[]\d\d?(?:[)\]] *[^ \d]|[,;] )|(?<!\w)[x×] ?\d\d?\b",
    re.IGNORECASE,
)
_TWO_COUNTS = (
    "its name has two numbers that could count its figures. "
    "Leave only the number of figures in it, or give that under Figures and take it out of the name."
)
PRICED = re.compile(r"\d ?(?:pts?|points?)\b", re.IGNORECASE)


@dataclass(frozen=True)
class NamedRow:
    row: Row
    name: str
    size: int | None = None
    faction: str = ""


def named_rows(rows: list[Row], remarks: Remarks) -> dict[str, NamedRow]:
    """Each row with its name and faction, keyed by its id. Faults are added to `remarks`."""
    found: list[NamedRow] = []
    for row in rows:
        with remarks.collecting():
            if not (name := " ".join(row.text("name").split())):
                raise row.error_at("name", "the row has no name.")
            found.append(NamedRow(row, name, faction=_faction(row, found)))
    if rows and rows[0].table.block == "profiles":
        spelt = {_faction_key(each): each.faction for each in reversed(found)}  # first spelling wins
        found = [replace(each, faction=spelt[_faction_key(each)]) for each in found]
        found = _with_factions_in_names(_without_sizes(found, remarks))
        if len({each.faction for each in found}) == 1 and not rows[0].column("faction"):
            found = [replace(each, faction="") for each in found]  # it is only the sheet's title
    named: dict[str, NamedRow] = {}
    for each in found:
        key = fold(each.name)
        if len(key) > LONGEST_NAME:
            remarks.ask(each.row.place("name"), f"a name has at most {LONGEST_NAME} letters.")
        elif key in named:
            other = named[key].row.place("name")
            remarks.ask(
                each.row.place("name"), f"the name is also in {other}. Give each its own, or a Faction."
            )
        named.setdefault(key, each)
    return named


def other_count(named: NamedRow, figures: int) -> int | None:
    """A number in the name that may count its figures, and is at odds with the column for that."""
    if named.size is not None:
        return None if named.size == figures else named.size
    is_one_of_many = figures == 1 and not named.row.typed(named.row.column("kind"))
    found = COUNTED.search(named.name) or (is_one_of_many and re.search(r"(?<=s) \d\d?$", named.name))
    numbers = [int(number) for number in re.findall(r"\d+", found[0])] if found else []
    if found and re.search(r"\d ?[-–] ?\d", found[0]) and numbers[0] <= figures <= numbers[-1]:
        return None
    return None if not numbers or figures in (*numbers, math.prod(numbers)) else numbers[0]


def _faction_key(named: NamedRow) -> str:
    return fold(named.faction).strip(".:")


def _faction(row: Row, above: list[NamedRow]) -> str:
    """A faction is often typed only where it changes."""
    if not row.column("faction"):
        return row.section.faction
    return row.text("faction") or (above[-1].faction if above and above[-1].row.table is row.table else "")


def _sized(name: str) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(pattern, name, re.IGNORECASE) for pattern in _SIZED)), None)


def _without_sizes(found: list[NamedRow], remarks: Remarks) -> list[NamedRow]:
    parts = [_sized(each.name) for each in found]
    stems = Counter(
        (fold(part["name"] if part else each.name), each.faction)
        for each, part in zip(found, parts, strict=True)
    )
    numbered = {fold(part["name"]) for part in parts if part and part.groupdict().get("bare") == "1"}
    sized = []
    for each, part in zip(found, parts, strict=True):
        if part:
            said, repeated = part.groupdict(), stems[fold(part["name"]), each.faction] > 1
            size = int(said["size"] or said.get("size2") or said["bare"])
            is_numbering = repeated and fold(part["name"]) in numbered  # as in Askaris (1), Askaris (2)
            if not said.get("bare") or _is_size(each.row, part["name"], size, is_numbering):
                if _has_another_size(each.row, part["name"], size):
                    remarks.ask(each.row.place("name"), _TWO_COUNTS)
                each = replace(each, name=each.name if repeated else part["name"], size=size)
            elif (inner := _sized(part["name"])) and inner.groupdict().get("size"):
                each = replace(each, size=int(inner["size"]))  # the bracket numbers it, or is its price
        sized.append(each)
    return sized


def _has_another_size(row: Row, rest: str, size: int) -> bool:
    """Whether the rest of the name has a rival count. A Figures cell overrides "5 Levy", but not "5 x"."""
    if inner := _sized(rest):
        return str(size) not in inner.groupdict().values()
    has_a_count = bool(COUNTED.search(rest)) and not rest.startswith(f"{size} ")
    return has_a_count and not row.typed(row.column("figures"))


def _is_size(row: Row, rest: str, number: int, is_numbering: bool) -> bool:
    """Whether a bare number in a name, as in "Levy (10)", is the unit's size."""
    column = row.column("name")
    if column and re.search("size|figure|model|count", column.heading.partition(" ")[2], re.IGNORECASE):
        return True
    if stated := row.typed(row.column("figures")):
        prices = [row.typed(row.column(key)) for key in PRICES]
        return stated == str(number) or not (is_numbering or _sized(rest) or str(number) in prices)
    is_character = kind_in(row.typed(row.column("kind"))) == "character" or row.typed(row.column("vit"))
    return not is_numbering and (number == 1 or not is_character)


def _with_factions_in_names(found: list[NamedRow]) -> list[NamedRow]:
    factions: dict[str, set[str]] = {}
    for each in found:
        factions.setdefault(fold(each.name), set()).add(each.faction)
    return [
        replace(each, name=f"{each.name} ({shorten(each.faction, 30)})")
        if each.faction and len(factions[fold(each.name)]) > 1
        else each
        for each in found
    ]
