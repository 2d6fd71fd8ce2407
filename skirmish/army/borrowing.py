"""The names that a file may use: the shipped ones, those of the lists that it borrows from, and its own."""

from pathlib import Path

from skirmish.army.lists import Catalogue, ListFile, notes_on_idle, shipped_catalogue
from skirmish.army.sheets import read_sheet
from skirmish.files.errors import BadInput, within
from skirmish.files.models import check
from skirmish.files.reading import read_toml
from skirmish.files.spreadsheets import is_spreadsheet
from skirmish.rules.ruleset import Rules


def catalogue_for(file: ListFile, folder: Path, rules: Rules) -> Catalogue:
    catalogue = shipped_catalogue()
    for name in file.lists:
        with within("lists"):
            catalogue = _plus_list(catalogue, folder / name, rules)
    return catalogue.plus(file, rules)


def notes_on(file: ListFile, folder: Path, rules: Rules) -> list[str]:
    """Warnings about a loaded file and the lists that it borrows from."""
    catalogue = catalogue_for(file, folder, rules)
    notes = notes_on_idle(file, catalogue, rules)
    for name in file.lists:
        if is_spreadsheet(path := folder / name):
            theirs = read_sheet(path, rules).notes
        else:
            theirs = notes_on_idle(check(ListFile, read_toml(path)), catalogue, rules)
        notes += [f"{name}: {note}" for note in theirs]
    return notes


def _plus_list(catalogue: Catalogue, path: Path, rules: Rules) -> Catalogue:
    if is_spreadsheet(path):
        return catalogue.plus(read_sheet(path, rules).with_names_as_typed(), rules)
    data = read_toml(path)
    with within(path):
        borrowed = check(ListFile, data)
        if borrowed.lists:
            raise BadInput("a borrowed list cannot borrow in its turn. Name all the lists in the first file.")
        return catalogue.plus(borrowed, rules)
