"""A spreadsheet of profiles, with any weapons and traits of its own, as an army list."""

from dataclasses import dataclass, replace
from pathlib import Path

from skirmish.army import lists
from skirmish.army.entries import ProfileEntry, TraitEntry, WeaponEntry
from skirmish.army.lists import Catalogue, ListFile, shipped_catalogue
from skirmish.army.points import colonial_price, odd_vitality
from skirmish.army.sheets.columns import Answers, Column, columns_of, unfit_answers
from skirmish.army.sheets.entries import checked, price_column, profile_of, trait_of
from skirmish.army.sheets.headings import Block, block_headed_by
from skirmish.army.sheets.names import NamedRow, named_rows
from skirmish.army.sheets.prices import PricedRow, buys_whole_units
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row, rows_of
from skirmish.army.sheets.sections import ask_if_sorted_by_kind, in_sections
from skirmish.army.sheets.special_rules import kept_by_name
from skirmish.army.sheets.tables import tables_in
from skirmish.army.sheets.weapons import weapon_of
from skirmish.files.errors import BadInput, fold
from skirmish.files.spreadsheets import read_book
from skirmish.files.spreadsheets.grids import Book
from skirmish.rules.ruleset import Rules

MOST_PROFILES = 500
_MOST_QUESTIONS = 100
# Placeholders for an invalid weapon or trait, so that rows which use it raise no further errors.
_ANY_WEAPON, _ANY_TRAIT = WeaponEntry(damage=0, points=0), TraitEntry(points=0)


@dataclass(frozen=True)
class Sheet:
    book: Book
    file: ListFile
    columns: list[Column]
    rows: dict[str, NamedRow]  # by profile
    figures: dict[str, int]  # where a row says how many make a unit
    bought: dict[str, int]  # the figures that a row's price is for, where that is a whole unit
    notes: list[str]  # what was assumed, or passed over

    def with_names_as_typed(self) -> ListFile:
        """Adds each profile's name as typed as an alias, so "Levy [10]" works as well as Levy."""
        typed = {fold(each.row.text("name")): self.file.profiles[key] for key, each in self.rows.items()}
        keys = [fold(each.row.text("name")) for each in self.rows.values()]
        once = {key: entry for key, entry in typed.items() if keys.count(key) == 1}
        return self.file.model_copy(update={"profiles": once | self.file.profiles})


class Questions(BadInput):
    """All that is wrong or doubtful in a sheet. Saying what its columns mean may answer some of it."""

    def __init__(self, path: Path, questions: list[str], columns: list[Column], left_out: list[str]) -> None:
        shown = questions[:_MOST_QUESTIONS]
        if len(questions) > len(shown):
            shown.append(f"and {len(questions) - len(shown)} more.")
        count = [f"{len(questions)} things need an answer."] if questions[1:] else []
        super().__init__(f"{path}: " + "\n  ".join([*count, *shown, *left_out]))
        self.questions, self.columns, self.left_out = questions, columns, left_out


def read_sheet(path: Path, rules: Rules, answers: Answers | None = None, shared: bool = False) -> Sheet:
    """If `shared`, the answers also serve other sheets, so they may name columns that this one lacks."""
    reader = _Reader(read_book(path, lambda row: block_headed_by(row) is not None), answers or {}, rules)
    ours = shipped_catalogue()
    traits, weapons = reader.traits(), reader.weapons()
    rows = reader.rows("profiles")
    if len(rows) > MOST_PROFILES:
        raise BadInput(f"{path}: there are {len(rows)} profiles, and the limit is {MOST_PROFILES}.")
    profiles, figures = reader.profiles(rows)
    for complaint in unfit_answers(answers or {}, reader.columns, shared):
        reader.remarks.ask("--column", complaint)
    if not (reader.remarks.questions or rows or weapons or traits):
        header = "a row of headings such as Name, AP, S, Ag, M, Rs, with a profile in each row below"
        reader.remarks.ask(
            "", f"no profiles were found. A sheet needs {header}. The lab's template shows how."
        )
    bought = reader.whole_units(rows, profiles, figures)
    if reader.remarks.questions:
        raise Questions(path, reader.remarks.questions, reader.columns, reader.remarks.left_out)
    own = [key for key in reader.catalogue.traits if key in traits or key not in ours.traits]
    traits = {key: reader.catalogue.traits[key] for key in own}
    for key, count in bought.items():
        each = max(0.01, (profiles[key].points or 0) / count)
        profiles[key] = profiles[key].model_copy(update={"points": each})
    file = ListFile(name=path.stem[:80], weapons=weapons, traits=traits, profiles=profiles)
    return Sheet(reader.book, file, reader.columns, rows, figures, bought, reader.remarks.notes)


def _is_readable(row: Row) -> bool:
    """False for a row with unreadable cells, which has already been reported."""
    return row.number not in row.table.grid.unread


class _Reader:
    def __init__(self, book: Book, answers: Answers, rules: Rules) -> None:
        self.book, self._answers, self._rules = book, answers, rules
        self.remarks, self.columns, ours = Remarks(), list[Column](), shipped_catalogue()
        self.catalogue = Catalogue(dict(ours.weapons), dict(ours.traits), {})
        self._tables = tables_in(book)
        self._trait_rows, self._weapon_rows = dict[str, NamedRow](), dict[str, NamedRow]()
        self._lacking = dict[str, list[str]]()  # the rules of each weapon that the game lacks
        for tab in book.hidden_tabs:
            self.remarks.leave_out(f'the tab "{tab}"', "it is hidden, so it is left out.")
        for grid in book.grids:
            for complaint in grid.unread.values():
                self.remarks.ask("", complaint)
            if grid.rows and self._tables and all(table.grid is not grid for table in self._tables):
                self.remarks.note(
                    f'the tab "{grid.tab}"', "it has no headings that we know, so it is passed over."
                )

    def traits(self) -> dict[str, TraitEntry]:
        self._trait_rows = self.rows("traits")
        traits = {
            key: (_is_readable(each.row) and trait_of(each.row, self.catalogue, self.remarks)) or _ANY_TRAIT
            for key, each in self._trait_rows.items()
        }
        self.catalogue.traits.update(traits)
        for key, each in self._trait_rows.items():
            if lists.is_idle(trait := self.catalogue.trait(key, self._rules)):
                self.remarks.note(each.row.place("name"), lists.idle_words(trait))
        return traits

    def weapons(self) -> dict[str, WeaponEntry]:
        self._weapon_rows, weapons, section, table = self.rows("weapons"), dict[str, WeaponEntry](), "", None
        for key, each in self._weapon_rows.items():
            row, entry = each.row, None
            section, table = row.titles[-1].text if row.titles else section * (row.table is table), row.table
            if _is_readable(row):
                entry, self._lacking[key] = weapon_of(row, section, self.catalogue, self.remarks)
            weapons[key] = entry or _ANY_WEAPON
        self.catalogue.weapons.update(weapons)
        return weapons

    def rows(self, block: Block) -> dict[str, NamedRow]:
        # A heading such as Points stands in every table, and an answer about it is meant for the profiles.
        headings = {
            fold(table.heading(column))
            for table in self._tables
            if table.block == "profiles" != block
            for column in range(table.width)
        }
        answers = {name: meaning for name, meaning in self._answers.items() if fold(name) not in headings}
        known = {"weapons": self.catalogue.weapons.keys(), "traits": self.catalogue.traits.keys()}
        rows = list[Row]()
        for table in self._tables:
            if table.block == block:
                self.columns += (columns := columns_of(table, answers, known, self.remarks))
                if any(column.meaning == "name" for column in columns):
                    rows += rows_of(table, columns, bool(self.book.separator), self.remarks)
        rows = in_sections(rows, self.remarks) if block == "profiles" else rows
        for row in rows:
            if row.excluded:
                self.remarks.leave_out(row.place("name"), f"the row is {row.excluded}, so it is left out.")
        return named_rows([row for row in rows if not row.excluded], self.remarks)

    def profiles(self, rows: dict[str, NamedRow]) -> tuple[dict[str, ProfileEntry], dict[str, int]]:
        states_vit = any(each.row.typed(each.row.column("vit")).strip("0") for each in rows.values())
        profiles, figures = dict[str, ProfileEntry](), dict[str, int]()
        for key, each in rows.items():
            if not _is_readable(each.row):
                continue
            entry, count = profile_of(each, self.catalogue, states_vit, self._rules, self.remarks)
            if count:
                figures[key] = count
            if entry:
                profiles[key] = self._with_what_its_gear_says(entry, each.row)
        ask_if_sorted_by_kind([(rows[key].row, entry.kind) for key, entry in profiles.items()], self.remarks)
        self.catalogue = replace(self.catalogue, profiles=profiles)
        for key, entry in profiles.items():
            if odd := odd_vitality(self.catalogue.profile(key, self._rules), self._rules):
                self.remarks.note(rows[key].row.place("vit"), odd)
            for doubt in lists.doubts_about(self.catalogue.profile(key, self._rules), self._rules):
                self.remarks.note(rows[key].row.place("traits"), doubt)
            if entry.points is None and any(other.points for other in profiles.values()):
                self.remarks.note(rows[key].row.place("points"), "it has no price, so ours is used.")
        return profiles, figures

    def _with_what_its_gear_says(self, entry: ProfileEntry, row: Row) -> ProfileEntry:
        """Copies each weapon's notes and unsupported rules to the profile, as a weapon cannot hold them."""
        for name in entry.traits:
            trait = self.catalogue.trait(name, self._rules)
            leads = entry.kind == "character" and lists.only_marks_a_leader(trait)
            if name not in self._trait_rows and lists.is_idle(trait) and not leads:
                self.remarks.note(row.place("traits"), lists.idle_words(trait))
        traits, about = list(entry.traits), [entry.about]
        for weapon in (self._weapon_rows[name].row for name in entry.weapons if name in self._weapon_rows):
            called = weapon.typed(weapon.column("name"))
            traits += [kept_by_name(words, self.catalogue) for words in self._lacking.get(fold(called), ())]
            about += [f"{called}: {text}" for text in [weapon.typed(weapon.column("about"))] if text]
            pays_the_sum = entry.points is None and self._rules.points.pay == "colonial"
            if pays_the_sum and not weapon.typed(weapon.column("points")):
                self.remarks.ask(
                    weapon.place("points"), "these rules pay the Colonial price, so it needs Points."
                )
        more = {"traits": list(dict.fromkeys(traits)), "about": " ".join(filter(None, about))[:2000]}
        data = entry.model_dump(exclude_defaults=True) | more
        return checked(ProfileEntry, row, data, self.remarks) or entry

    def whole_units(
        self, rows: dict[str, NamedRow], profiles: dict[str, ProfileEntry], figures: dict[str, int]
    ) -> dict[str, int]:
        """The number of figures, for each profile whose price is for a whole unit."""
        meant = {key: price_column(rows[key].row) for key, entry in profiles.items() if entry.points}
        unsaid = [key for key, meaning in meant.items() if meaning == "points"]
        if unsaid and (column := rows[unsaid[0]].row.column("points")):
            priced = [self._priced(key, figures.get(key)) for key in unsaid]
            if buys_whole_units(column, priced, self.remarks):
                meant |= dict.fromkeys(unsaid, "unit-points")
        whole = [key for key, meaning in meant.items() if meaning == "unit-points"]
        for key in whole:
            if key not in figures and profiles[key].kind != "character":
                cause = "its price is for the whole unit, so give its number under Figures."
                self.remarks.ask(rows[key].row.place(price_column(rows[key].row)), cause)
        return {key: figures[key] for key in whole if figures.get(key, 1) > 1}

    def _priced(self, key: str, figures: int | None) -> PricedRow:
        profile = self.catalogue.profile(key, self._rules)
        formula = colonial_price(profile, self._rules)
        return PricedRow(
            profile.name, profile.points or formula, formula, figures, profile.kind != "character"
        )
