"""What tabs and the titles of sections say of the profiles under them: faction, kind and arm."""

import itertools
import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row, Section
from skirmish.army.sheets.titles import Title, title_in
from skirmish.army.sheets.values import arm_in
from skirmish.files.errors import fold, shorten

_ARMS = {"cavalry": "mounted", "artillery": "artillery"}


class _Placed(NamedTuple):
    row: Row
    tab: Title
    army: Title | None
    sort: Title | None


def in_sections(rows: list[Row], remarks: Remarks) -> list[Row]:
    tabs = [list(each) for _, each in itertools.groupby(rows, lambda row: row.table.grid_number)]
    placed = [each for tab in tabs for each in _placed(tab, len(tabs) > 1)]
    armies = {title for each in placed if (title := each.army or each.tab).army}
    shared = {army for army, count in Counter(fold(title.army) for title in armies).items() if count > 1}

    def faction(each: _Placed) -> str:
        """British Infantry and British Cavalry are both British, but the Royal Guard is not Royal."""
        title = each.army or each.tab
        return title.army if fold(title.army) in shared or not title.army else title.text

    if len({fold(faction(each)) for each in placed}) > 1:
        unsaid = [each for each in placed if not each.row.column("faction")]
        for title in _doubtful_factions(unsaid, shared):
            _ask_if_a_faction(title, remarks)
        for each in unsaid:
            if (title := each.army or each.tab).army:
                remarks.note(title.place, f'"{shorten(faction(each))}" is read as a faction.')
        titles = (each.army or each.tab for each in unsaid)
        if any(title.army and not title.surely_an_army for title in titles):
            advice = "If these are all one army, add an empty column of Faction."
            remarks.note("", f"An audit sets factions against each other. {advice}")
    for title in dict.fromkeys(title for each in placed for title in (each.tab, each.sort) if title):
        _remark_on_sort(title, [each.row for each in placed if title in (each.tab, each.sort)], remarks)
    parted = _past_a_gap(placed)

    def section(each: _Placed) -> Section:
        sort = each.sort or (each.tab if each.tab.sorts else None)
        is_parted = (each.row.table.grid_number, each.row.number) in parted
        return Section(faction(each), each.army or each.tab, *_sort(each), sort, is_parted)

    return [replace(each.row, section=section(each)) for each in placed]


def _past_a_gap(placed: list[_Placed]) -> set[tuple[int, int]]:
    """The tab and number of each row that follows an empty one in its section, unless all are spaced so."""
    parted = set[tuple[int, int]]()
    pairs = [
        (b, any(not any(cells) for cells in b.row.table.grid.rows[a.row.number : b.row.number]))
        for a, b in itertools.pairwise(placed)
        if b.sort and a.sort == b.sort and a.row.table is b.row.table
    ]
    is_spaced = len(pairs) > 1 and all(gap for _, gap in pairs)
    ended = set[Title | None]()
    for each, gap in pairs:
        if not is_spaced and (gap or each.sort in ended):
            ended.add(each.sort)
            parted.add((each.row.table.grid_number, each.row.number))
    return parted


def ask_if_sorted_by_kind(kinds: list[tuple[Row, str]], remarks: Remarks) -> None:
    """Asks whether the supposed factions are really sorts of unit, judging by where the characters are."""
    characters = dict[str, set[bool]]()
    for row, kind in kinds:
        if row.section.faction and not row.column("faction"):
            characters.setdefault(row.section.faction, set()).add(kind == "character")
    one_is_led = len(characters) > 2 and sum(True in each for each in characters.values()) == 1
    for section in (row.section for row, _ in kinds if {False} in characters.values()):
        is_odd = one_is_led or characters.get(section.faction) == {True}
        if is_odd and section.faction in characters and section.title and not section.title.surely_an_army:
            _ask_if_a_faction(section.title, remarks)


def _ask_if_a_faction(title: Title, remarks: Remarks) -> None:
    advice = "Add a column of Faction to say which rows belong together, and leave it empty for one army."
    remarks.ask(title.place, f'"{shorten(title.text)}" could be a faction or a sort of unit. {advice}')


def _placed(rows: list[Row], among_tabs: bool) -> list[_Placed]:
    name = rows[0].table.grid.tab
    tab = title_in(name, f'the tab "{name}"') if name else Title("", "")
    placed, army, sort = [], None, None
    for row in rows:
        for title in row.titles:
            army, sort = title if title.army else army, title if title.sorts else None
        placed.append(_Placed(row, tab, army, sort))
    over = [title for title in rows[0].titles if title.is_over_headings]
    is_sectioned = any(
        each.army not in (None, *over) and each.army.is_over_headings for each in placed if each.army
    )
    if among_tabs and (tab.army or tab.sorts) and not is_sectioned:  # its title is only the page's
        return [each._replace(army=None) if each.army in over else each for each in placed]
    return placed


def _doubtful_factions(placed: list[_Placed], shared: set[str]) -> list[Title]:
    """Unknown titles that may not be factions: their neighbours are sorts of unit, or their tabs armies."""
    tabs = list(dict.fromkeys(each.tab for each in placed))
    doubtful = [each.tab for each in placed if not each.army] if any(tab.is_a_sort for tab in tabs) else []
    for tab in tabs:
        own = [each for each in placed if each.tab == tab]
        sorts = {(each.army, fold(each.sort.text)) for each in own if each.sort and each.sort.is_a_sort}
        each_army_has_its_own = len({sort for _, sort in sorts}) < len(sorts)
        if tab.army and sum(bool(other.army) for other in tabs) > 1:
            doubtful += [each.army for each in own if each.army]
        elif sorts and not each_army_has_its_own:
            doubtful += [each.row.titles[-1] for each in own if each.row.titles]
    unsure = (title for title in dict.fromkeys(doubtful) if title.army and not title.surely_an_army)
    return [title for title in unsure if fold(title.army) not in shared]


def _sort(each: _Placed) -> tuple[str | None, str]:
    titles = [title for title in (each.sort, each.tab) if title]
    kinds = [kind for title in titles if len(title.kinds) == 1 for kind in title.kinds if kind]
    arms = [arm for title in titles if len(title.arms) == 1 for arm in title.arms if arm]
    return min(kinds, key=lambda kind: kind == "group", default=None), next(iter(arms), "")


def _remark_on_sort(title: Title, rows: list[Row], remarks: Remarks) -> None:
    said = [text for row in rows for key in ("kind", "traits") if (text := row.typed(row.column(key)))]
    mixes_arms = len(title.arms) > 1 and not any(
        arm_in(text)[0] or re.search("(?i)crew", text) for text in said
    )
    if mixes_arms or (len(title.kinds - {None}) > 1 and not rows[0].column("kind")):
        advice = 'Say it under Kind, as in "irregular cavalry", or give each sort a section.'
        remarks.ask(title.place, f'"{shorten(title.text)}" does not say which row is which. {advice}')
    elif len(title.arms) == 1 and (arm := _ARMS.get(min(title.arms))):
        remarks.note(title.place, f'the rows under "{shorten(title.text)}" are read as {arm}.')
