"""What each column of a table means: by the user's word, by its heading, or by what it holds."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import get_args

from skirmish.army.abilities import ability_called
from skirmish.army.looks import FIGURE_LOOKS, WEAPON_LOOKS
from skirmish.army.profiles import Slot
from skirmish.army.sheets import headings, values
from skirmish.army.sheets.headings import ATTRIBUTES, IGNORE, PRICES, SHARED, TITLES, Block
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.tables import SheetTable
from skirmish.army.sheets.titles import title_in
from skirmish.army.sheets.values import BLANKS, DITTOS, NUMERIC, arm_in, items_in, kind_in
from skirmish.files.errors import BadInput, fold, shorten, unknown
from skirmish.files.spreadsheets.grids import UNCALCULATED, letters

Answers = Mapping[str, str]  # what the user says that columns mean, each by its heading or its cell
Known = Mapping[str, Collection[str]]  # the names of weapons and of traits
_SAMPLED = 500


@dataclass(frozen=True)
class Column:
    block: Block
    number: int
    place: str
    heading: str
    address: str  # such as C1, or Zulus!C1
    name: str  # the name to use with --column
    cells: tuple[str, ...]  # non-blank cells only
    meaning: str = IGNORE
    answered: bool = False
    excluded: str = ""  # "hidden", "struck through" or ""

    def how_to_say(self, meaning: str) -> str:
        return f'say so with --column "{self.name}={meaning}", or under Columns in the window'

    def is_called(self, name: str) -> bool:
        cell = self.address.rpartition("!")[2]
        return fold(name) in (fold(self.heading), fold(self.address), fold(cell))


def columns_of(table: SheetTable, answers: Answers, known: Known, remarks: Remarks) -> list[Column]:
    columns = _bare_columns(table)
    taken = dict[str, Column]()

    def give(column: Column, meaning: str, answered: bool = False) -> None:
        columns[column.number] = column = replace(column, meaning=meaning, answered=answered)
        taken.setdefault(meaning, column)

    def still_open() -> list[Column]:
        return [each for each in columns if each.meaning == IGNORE and not (each.answered or each.excluded)]

    def is_free(meaning: str) -> bool:
        return meaning in SHARED or not taken.keys() & _rivals_of(meaning)

    for column in columns:
        said = [meaning for name, meaning in answers.items() if column.is_called(name)]
        if said and said[-1] in (IGNORE, *TITLES[table.block]):
            _ask_if_twice(column, said[-1], taken, remarks)
            give(column, said[-1], answered=True)
    _ask_if_side_by_side(table, still_open(), remarks)
    has_rolls = any(headings.key_of("traits", column.heading) == "roll" for column in columns)
    for surely in (True, False):
        for column in still_open():
            meaning, sure = headings.meaning_of(table.block, column.heading) or (IGNORE, None)
            rivals = (taken[key] for key in _rivals_of(meaning) if key in taken)
            outranked = not is_free(meaning) and any(other.answered for other in rivals)
            if meaning in ("dice", "when") and table.block == "weapons" and not has_rolls:
                continue  # alone, Dice is more likely the rate of fire from another game
            if surely and sure and not outranked:
                _ask_if_twice(column, meaning, taken, remarks)
                give(column, meaning)
            elif not surely and sure is False and is_free(meaning) and _could_be(column, meaning, known):
                give(column, meaning)
    if price := _likely_price(still_open(), taken, remarks):
        give(*price)
    if table.block == "traits" and "name" not in taken:  # with no name column, "Rule" heads the names
        for column in [c for c in columns if c.meaning in ("about", "traits") and not c.answered][:1]:
            give(column, "name")
    unheaded = (c for c in still_open() if c.cells and c.number < _first_headed(columns))
    names = [c for c in unheaded if _could_be(c, "name", known) and not _evident_meaning(c, known)]
    if "name" not in taken and len(names) == 1:
        give(names[0], "name")
    for column in still_open():
        evident = _evident_meaning(column, known)
        typo = headings.misspelling_of(table.block, column.heading)
        if evident == "weapons" and headings.is_for_some_figures(column.heading):
            words = f"{_called(column)} may arm only some figures, and a group is armed alike."
            advice = f"Give those a row of their own or, if all have these, {column.how_to_say(evident)}."
            remarks.ask(column.place, f"{words} {advice}")
        elif evident and is_free(evident):
            give(column, evident)
            words = f"{_called(column)} is read as {TITLES[table.block][evident]}, from what it holds."
            remarks.note(column.place, f"{words} If it is not, {column.how_to_say(IGNORE)}.")
        elif typo and typo[1] not in taken and _suits_typo(column, typo[1]):
            words = f'unknown column "{shorten(column.heading)}". Did you mean "{typo[0]}"?'
            remarks.ask(column.place, f"{words} Mend the heading, or {column.how_to_say(typo[1])}.")
            give(column, typo[1])
        elif column.heading not in headings.RESULTS and (column.heading or column.cells):
            remarks.note(column.place, f"{_called(column)} is not used.{_why_unused(column)}")
    for column in columns:
        if column.excluded and not column.answered and (column.heading or column.cells):
            give(column, _remark_on_excluded(column, is_free, known, remarks))
    for key in ("name", *(ATTRIBUTES if table.block == "profiles" else ())):
        if key not in taken:
            example = replace(columns[0], name="HEADING").how_to_say(key)
            cause = f"the row of headings that starts here has no column for {TITLES[table.block][key]}."
            remarks.ask(
                columns[_first_headed(columns)].place, f"{cause} Add it or, if it is there, {example}."
            )
    return columns


def _rivals_of(meaning: str) -> tuple[str, ...]:
    return PRICES if meaning in PRICES else (meaning,)


def _likely_price(
    columns: list[Column], taken: dict[str, Column], remarks: Remarks
) -> tuple[Column, str] | None:
    """Finds a price column with an unknown heading. Asks the user if there are several."""
    priced = [
        (column, meaning)
        for column in columns
        if (meaning := headings.price_in(column.block, column.heading))
        and column.cells
        and _could_be(column, "points", {})
    ]
    if known := [(taken[key], key) for key in PRICES if key in taken]:
        later = [each for each in priced if headings.is_a_later_price(each[0].heading)]
        priced = [known[0], *later] if later and not any(column.answered for column, _ in known) else []
    if not priced:
        return None
    column, meaning = priced[0]
    if not priced[1:] and not headings.is_a_side_price(column.heading):
        words = f"{_called(column)} is read as {TITLES[column.block][meaning]}."
        remarks.note(column.place, f"{words} If it is not, {column.how_to_say(IGNORE)}.")
        return column, meaning
    named = " or ".join(f'"{shorten(each.heading)}" ({each.address})' for each, _ in priced)
    advice = f"Head the right one Points, or {replace(column, name='CELL').how_to_say('points')}."
    if not priced[1:]:
        advice = f"If it is, {column.how_to_say(meaning)}. If not, say in the same way that it is not used."
    remarks.ask(column.place, f"the price could be {named}. {advice}")
    return None


def _remark_on_excluded(
    column: Column, is_free: Callable[[str], bool], known: Known, remarks: Remarks
) -> str:
    """Ignores a hidden or struck-out column, or asks about it if it may be needed. Returns its meaning."""
    block, heading, state = column.block, column.heading, f"{_called(column)} is {column.excluded}"
    meaning = headings.key_of(block, heading) or headings.price_in(block, heading) or IGNORE
    is_idle = meaning in (IGNORE, "about", "ini", "look") or (
        meaning in PRICES and headings.is_a_side_price(heading)
    )
    if is_idle or not (column.cells and is_free(meaning) and _could_be(column, meaning, known)):
        remarks.note(column.place, f"{state}, so it is left out.")
        return IGNORE
    advice = f"To use it, {column.how_to_say(meaning)}. If not, delete it or say that it is not used."
    remarks.ask(column.place, f"{state}, but may be needed. {advice}")
    return meaning


def unfit_answers(answers: Answers, columns: list[Column], shared: bool = False) -> Iterator[str]:
    for name, meaning in answers.items():
        blocks = sorted({column.block for column in columns if column.is_called(name)})
        meanings = dict.fromkeys([*(key for block in blocks for key in TITLES[block]), IGNORE])
        if blocks and meaning not in meanings:
            yield str(unknown("meaning", meaning, meanings))
        elif not blocks and not shared:
            yield str(unknown("heading", name, [fold(each.heading) for each in columns if each.heading]))


def _bare_columns(table: SheetTable) -> list[Column]:
    grid, texts = table.grid, [" ".join(table.heading(k).split()) for k in range(table.width)]
    live = (row for row in table.body if row not in grid.hidden_rows and row not in grid.unread)
    least = min(3, table.width)  # filled cells; a row with fewer is a section title
    rows = [row for row in live if sum(map(bool, grid.rows[row])) >= least][:_SAMPLED]
    columns = []
    for number, heading in enumerate(texts):
        row = next((row for row in reversed(table.header) if grid.typed(row, number)), table.main)
        address = (f"{grid.tab}!" if grid.tab else "") + f"{letters(number)}{row + 1}"
        is_plain = table.block == "profiles" and re.fullmatch(r"[\w .()/\[\]-]{1,30}", heading)
        name = heading if is_plain and texts.count(heading) == 1 else address
        said = (grid.shown(row, number) for row in rows)
        cells = tuple(cell for cell in said if cell.casefold() not in (*BLANKS, *DITTOS))
        struck = "struck through" * grid.struck.get((row, number), 0)
        column = Column(table.block, number, grid.cell(row, number), heading, address, name, cells)
        columns.append(replace(column, excluded="hidden" if number in grid.hidden_columns else struck))
    return columns


def _first_headed(columns: list[Column]) -> int:
    return next(column.number for column in columns if column.heading)


def _called(column: Column) -> str:
    if column.heading:
        return f'the column "{shorten(column.heading)}"'
    return f'the column with "{shorten(column.cells[0])}" and no heading'


def _why_unused(column: Column) -> str:
    if column.block == "profiles" and headings.key_of("weapons", column.heading) in ("range", "damage"):
        return " A weapon has our numbers, unless a table of weapons gives it others."
    meaning = headings.key_of(column.block, column.heading)
    return f" If it gives {TITLES[column.block][meaning]}, {column.how_to_say(meaning)}." if meaning else ""


def _ask_if_twice(column: Column, meaning: str, taken: dict[str, Column], remarks: Remarks) -> None:
    if meaning in taken and meaning not in (IGNORE, *SHARED):
        same = f'"{shorten(column.heading)}" means the same as {taken[meaning].place}.'
        remarks.ask(column.place, f"{same} If it is the one to use, {column.how_to_say(meaning)}.")


def _ask_if_side_by_side(table: SheetTable, columns: list[Column], remarks: Remarks) -> None:
    for gap, column in enumerate(columns[1:], 1):
        rest = [other.heading for other in columns[gap:]]
        block = None if columns[gap - 1].heading or not column.heading else headings.block_headed_by(rest)
        if block and headings.block_headed_by([other.heading for other in columns[:gap]]):
            cause = f"a table of {block} stands beside one of {table.block}."
            remarks.ask(column.place, f"{cause} Move it below, or to a tab of its own.")


def _is_number(cell: str, key: str) -> bool:
    with suppress(BadInput):
        values.number_in(cell, key)
        return True
    return False


def _could_be(column: Column, meaning: str, known: Known) -> bool:
    """Whether any cell fits this meaning. Cells that do not fit are reported later."""
    cells = column.cells
    if not cells or UNCALCULATED in cells:
        return True
    if meaning == "figures" and len(cells) > 2 and cells == tuple(str(k + 1) for k in range(len(cells))):
        return False  # it numbers the rows
    if meaning == "kind" and column.block == "weapons":
        return any(map(values.uses_in, cells))
    if meaning == "range" and any(map(values.uses_in, cells)):
        return True
    if meaning == "kind":
        return any(kind_in(cell) or arm_in(cell)[0] for cell in cells)
    if meaning in NUMERIC:
        return any(_is_number(cell, meaning) for cell in cells)
    if meaning == "slot":
        return any(fold(cell) in get_args(Slot) for cell in cells)
    if meaning == "look":
        looks = WEAPON_LOOKS if column.block == "weapons" else FIGURE_LOOKS
        return all(fold(cell) in looks for cell in cells)
    if meaning == "traits" and headings.names_an_ability(column.heading):
        return any(ability_called(headings.under_heading(column.heading, cell)) for cell in cells)
    if meaning in known and column.block == "profiles" and fold(column.heading) != "equipment":
        items = (item for cell in cells for item in items_in(cell, known[meaning]))
        return any(item.name or (meaning == "traits" and item.ability) for item in items)
    return not all(_is_number(cell, "points") for cell in cells)


def _suits_typo(column: Column, meaning: str) -> bool:
    """Whether the cells suit a suspected typo: "Paints" over words is not a typo for "Points"."""
    numbers = [_is_number(cell, meaning if meaning in NUMERIC else "points") for cell in column.cells]
    is_known = headings.meaning_of(column.block, column.heading)
    return not is_known and (not numbers or any(numbers) == (meaning in NUMERIC))


def _evident_meaning(column: Column, known: Known) -> str | None:
    cells = column.cells
    if column.block == "weapons" and cells and all(map(values.is_only_a_use, cells)):
        return "kind"
    if column.block != "profiles" or not cells or column.heading in headings.RESULTS:
        return None
    if any(kind_in(cell) or arm_in(cell)[0] for cell in cells) and all(
        title_in(cell, "").is_a_sort for cell in cells
    ):
        return "kind"
    for meaning, names in known.items():
        named = [any(item.name for item in items_in(cell, names)) for cell in cells]
        # Hunter and doctor are occupations as well as traits, so one match proves little.
        if all(named) or (meaning == "weapons" and sum(named) > len(named) / 2):
            return None if headings.key_of("profiles", column.heading) in ("kind", "name") else meaning
    return None
