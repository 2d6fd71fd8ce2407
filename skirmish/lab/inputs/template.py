"""A template spreadsheet for the user's own profiles."""

from pathlib import Path

from skirmish.files.errors import BadInput
from skirmish.files.folders import shipped
from skirmish.files.spreadsheets import read_book
from skirmish.files.spreadsheets.delimited import as_csv
from skirmish.files.spreadsheets.grids import Value
from skirmish.files.spreadsheets.workbooks import as_xlsx
from skirmish.files.writing import write_file


def write_template(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise BadInput(f"{path}: give it a name that ends in .csv, .tsv or .xlsx.")
    if path.exists():
        raise BadInput(f"{path}: there is such a file already. Choose another name.")
    (grid,) = read_book(shipped("profiles", "template.csv"), lambda row: True).grids
    rows: list[list[Value]] = [
        [float(cell) if cell.isdigit() else cell or None for cell in row] for row in grid.rows
    ]
    if path.suffix.lower() != ".xlsx":
        write_file(path, as_csv(rows, "," if path.suffix.lower() == ".csv" else "\t"))
        return
    first, second = (number for number, row in enumerate(rows) if not row)
    tabs = {"Profiles": rows[:first], "Weapons": rows[first + 1 : second], "Traits": rows[second + 1 :]}
    write_file(path, as_xlsx(tabs))
