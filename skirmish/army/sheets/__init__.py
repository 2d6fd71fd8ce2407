"""A spreadsheet of profiles, with any weapons and traits of its own, as an army list."""

from dataclasses import dataclass, replace
from pathlib import Path

from skirmish.army.entries import ProfileEntry, TraitEntry, WeaponEntry
from skirmish.army.lists import Catalogue, ListFile, doubts_about, idle_words, is_idle, shipped_catalogue
from skirmish.army.points import colonial_price, odd_vitality
from skirmish.army.sheets.columns import Answers, Column, columns_of, unfit_answers
from skirmish.army.sheets.entries import price_column, profile_of, trait_of, weapon_of
from skirmish.army.sheets.headings import Block, block_headed_by
from skirmish.army.sheets.names import Named, named_rows
from skirmish.army.sheets.prices import Priced, buys_whole_units
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row, rows_of
from skirmish.army.sheets.tables import tables_in
from skirmish.files.errors import BadInput, fold, shorten
from skirmish.files.spreadsheets import read_book
from skirmish.files.spreadsheets.grids import Book, Grid
from skirmish.ruleset import Rules

MOST_PROFILES = 500
_MOST_QUESTIONS = 100
# So that the rows which name a weapon or trait in doubt are not questioned as well.
_ANY_WEAPON, _ANY_TRAIT = WeaponEntry(damage=0, points=0), TraitEntry(points=0)


@dataclass(frozen=True)
class Sheet:
    book: Book
    file: ListFile
    columns: list[Column]
    rows: dict[str, Named]  # by profile
    figures: dict[str, int]  # where a row says how many make a unit
    bought: dict[str, int]  # the figures that a row's price is for, where that is a whole unit
    notes: list[str]  # what was assumed, or passed over

    def with_names_as_typed(self) -> ListFile:
        """A force may call a profile "Levy [10]" as well as Levy."""
        typed = {fold(each.row.text("name")): self.file.profiles[key] for key, each in self.rows.items()}
        keys = [fold(each.row.text("name")) for each in self.rows.values()]
        once = {key: entry for key, entry in typed.items() if keys.count(key) == 1}
        return self.file.model_copy(update={"profiles": once | self.file.profiles})


class Questions(BadInput):
    """All that is wrong or doubtful in a sheet. Saying what its columns mean may answer some of it."""

    def __init__(self, path: Path, questions: list[str], columns: list[Column]) -> None:
        shown = questions[:_MOST_QUESTIONS]
        if len(questions) > len(shown):
            shown.append(f"and {len(questions) - len(shown)} more.")
        count = [f"{len(questions)} things need an answer."] if questions[1:] else []
        super().__init__(f"{path}: " + "\n  ".join([*count, *shown]))
        self.questions, self.columns = questions, columns


def read_sheet(path: Path, rules: Rules, answers: Answers | None = None, shared: bool = False) -> Sheet:
    """`shared` answers may be about the columns of another sheet."""
    reader = _Reader(read_book(path, lambda row: block_headed_by(row) is not None), answers or {}, rules)
    weapons = {
        key: weapon_of(each.row, reader.remarks) or _ANY_WEAPON
        for key, each in reader.rows("weapons").items()
    }
    trait_rows = reader.rows("traits")
    traits = {key: trait_of(each.row, reader.remarks) or _ANY_TRAIT for key, each in trait_rows.items()}
    ours = shipped_catalogue()
    reader.catalogue = Catalogue(ours.weapons | weapons, ours.traits | traits, {})
    for key, each in trait_rows.items():
        if is_idle(trait := reader.catalogue.trait(key, rules)):
            reader.remarks.note(each.row.place("name"), idle_words(trait))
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
        raise Questions(path, reader.remarks.questions, reader.columns)
    traits = {
        key: entry
        for key, entry in reader.catalogue.traits.items()
        if key in traits or key not in ours.traits
    }
    for key, count in bought.items():
        profiles[key] = profiles[key].model_copy(
            update={"points": max(0.01, (profiles[key].points or 0) / count)}
        )
    file = ListFile(name=path.stem[:80], weapons=weapons, traits=traits, profiles=profiles)
    return Sheet(reader.book, file, reader.columns, rows, figures, bought, reader.remarks.notes)


class _Reader:
    def __init__(self, book: Book, answers: Answers, rules: Rules) -> None:
        self.book, self._answers, self._rules = book, answers, rules
        self.remarks, self.columns, self.catalogue = Remarks(), list[Column](), shipped_catalogue()
        self._tables = tables_in(book)
        for grid in book.grids:
            if not book.encoding.lower().startswith("utf"):
                self._note_guessed_letters(grid)
            for complaint in grid.unread:
                self.remarks.ask("", complaint)
            if grid.rows and self._tables and all(table.grid is not grid for table in self._tables):
                self.remarks.note(
                    f'the tab "{grid.tab}"', "it has no headings that we know, so it is passed over."
                )

    def _note_guessed_letters(self, grid: Grid) -> None:
        cells = (
            (row, column, text) for row, texts in enumerate(grid.rows) for column, text in enumerate(texts)
        )
        if found := next((cell for cell in cells if not cell[2].isascii()), None):
            guess = f'"{shorten(found[2])}" is our best reading of a file in an old code page.'
            self.remarks.note(grid.cell(*found[:2]), f"{guess} If it is wrong, save it as CSV UTF-8.")

    def rows(self, block: Block) -> dict[str, Named]:
        # A heading such as Points stands in every table, and an answer about it is meant for the profiles.
        headings = {
            fold(table.heading(column))
            for table in self._tables
            if table.block == "profiles" != block
            for column in range(table.width)
        }
        answers = {name: meaning for name, meaning in self._answers.items() if fold(name) not in headings}
        known, rows = (
            {"weapons": self.catalogue.weapons.keys(), "traits": self.catalogue.traits.keys()},
            list[Row](),
        )
        for table in self._tables:
            if table.block == block:
                self.columns += (columns := columns_of(table, answers, known, self.remarks))
                if any(column.meaning == "name" for column in columns):
                    rows += rows_of(table, columns, bool(self.book.separator), self.remarks)
        return named_rows(rows, self.remarks)

    def profiles(self, rows: dict[str, Named]) -> tuple[dict[str, ProfileEntry], dict[str, int]]:
        states_vit = any(each.row.typed(each.row.column("vit")).strip("0") for each in rows.values())
        profiles, figures = dict[str, ProfileEntry](), dict[str, int]()
        for key, each in rows.items():
            entry, count = profile_of(each, self.catalogue, states_vit, self._rules, self.remarks)
            if count:
                figures[key] = count
            if entry:
                profiles[key] = entry
        self.catalogue = replace(self.catalogue, profiles=profiles)
        for key, entry in profiles.items():
            if odd := odd_vitality(self.catalogue.profile(key, self._rules), self._rules):
                self.remarks.note(rows[key].row.place("vit"), odd)
            for doubt in doubts_about(self.catalogue.profile(key, self._rules), self._rules):
                self.remarks.note(rows[key].row.place("traits"), doubt)
            if entry.points is None and any(other.points for other in profiles.values()):
                self.remarks.note(rows[key].row.place("points"), "it has no price, so ours is used.")
        return profiles, figures

    def whole_units(
        self, rows: dict[str, Named], profiles: dict[str, ProfileEntry], figures: dict[str, int]
    ) -> dict[str, int]:
        """The profiles whose price is for a whole unit, with its figures."""
        meant = {key: price_column(rows[key].row) for key, entry in profiles.items() if entry.points}
        unsaid = [key for key, meaning in meant.items() if meaning == "points"]
        if unsaid and (column := rows[unsaid[0]].row.column("points")):
            priced = [self._priced(key, figures.get(key)) for key in unsaid]
            if buys_whole_units(column, priced, self.remarks):
                meant |= dict.fromkeys(unsaid, "unit-points")
        whole = [key for key, meaning in meant.items() if meaning == "unit-points"]
        for key in whole:
            if key not in figures and profiles[key].kind != "character":
                row, cause = (
                    rows[key].row,
                    "its price is for the whole unit, so give its number under Figures.",
                )
                self.remarks.ask(row.place(price_column(row)), cause)
        return {key: figures[key] for key in whole if figures.get(key, 1) > 1}

    def _priced(self, key: str, figures: int | None) -> Priced:
        profile = self.catalogue.profile(key, self._rules)
        formula = colonial_price(profile, self._rules)
        return Priced(profile.name, profile.points or formula, formula, figures, profile.kind != "character")
