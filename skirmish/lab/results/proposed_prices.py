"""An audit's prices as an army list that the game accepts, and in the user's own sheet."""

from collections.abc import Iterator
from pathlib import Path

import tomlkit

from skirmish.army.lists import NEWEST_LIST, shipped_catalogue
from skirmish.army.sheets import Sheet
from skirmish.army.sheets.headings import RESULTS
from skirmish.files.spreadsheets import with_cells
from skirmish.files.spreadsheets.grids import Value
from skirmish.lab.inputs.listing import Listing
from skirmish.lab.results.formatting import Found
from skirmish.lab.results.saving import OutputFile
from skirmish.lab.results.worths import verdict_word


def proposals(listing: Listing, found: Found, out: Path) -> Iterator[OutputFile]:
    sources = [listing.path, *(listing.path.parent / name for name in listing.file.lists)]
    yield OutputFile("prices", out / "prices.toml", proposed_list(listing, found), sources)
    if sheet := listing.sheet:
        suffix = ".xlsx" if sheet.book.packed else ".tsv" if sheet.book.separator == "\t" else ".csv"
        path = out / f"{listing.path.stem}-audited{suffix}"
        yield OutputFile("sheet", path, audited_sheet(listing, sheet, found), sources)


def _by_key(listing: Listing, found: Found) -> dict[str, Found]:
    rows = {row["name"]: row for row in found["profiles"]}
    return {key: rows.get(profile.name) or rows[key] for key, profile in listing.profiles.items()}


def proposed_list(listing: Listing, found: Found) -> str:
    """The finished list."""
    catalogue, ours, document = listing.catalogue, shipped_catalogue(), tomlkit.document()
    document.add(
        tomlkit.comment('To use them, put  lists = "this file\'s name"  at the top of a force or a scenario.')
    )
    document["version"], document["name"] = NEWEST_LIST, listing.name
    document["about"] = (
        f"Prices proposed by the points lab, from {found['games']} battles with seed {found['seed']}. "
        + "They are not confirmed. " * (not found["finished"]["even"])
        + f"Rules: {found['rules']}. {found.get('refit') or ''}"
    ).strip()
    for heading in ("weapons", "traits"):
        known, usual = getattr(catalogue, heading), getattr(ours, heading)
        if own := {name: entry for name, entry in known.items() if usual.get(name) != entry}:
            document[heading] = {name: entry.model_dump(exclude_defaults=True) for name, entry in own.items()}
    document["profiles"] = profiles = tomlkit.table(is_super_table=True)
    for key, row in _by_key(listing, found).items():
        entry = catalogue.profiles[key].model_dump(exclude_defaults=True)
        if key in listing.sizes and entry["kind"] != "character":
            entry["figures"] = listing.sizes[key]
        profiles[key] = entry | {"points": row["new_price"]}
        unit = f"{row['new_unit_price']} for {row['figures']} figures; " * (row["figures"] > 1)
        profiles[key].item("points").comment(f"{unit}was {row['price']:g}, {verdict_word(row)}")
    return tomlkit.dumps(document)


def audited_sheet(listing: Listing, sheet: Sheet, found: Found) -> bytes:
    cells = dict[tuple[int, int, int], Value]()
    for key, result in _by_key(listing, found).items():
        row, bought = sheet.rows[key].row, sheet.bought.get(key, 1)
        prices = (result["fair"], *(result["interval"] or (None, None)))
        said = (
            f"For {bought} figures." * (bought > 1),
            result["why"],
            result.get("warning"),
            found.get("refit"),
        )
        why = " ".join(filter(None, said))
        values = (*(price and round(price * bought, 2) for price in prices), result["verdict"], why)
        values += (result["new_price"], result["new_unit_price"])
        # A sheet that has been through the lab before has these columns already.
        headings = [column.heading for column in row.columns]
        headings += [heading for heading in RESULTS if heading not in headings]
        for heading, value in zip(RESULTS, values, strict=True):
            cells[row.table.grid_number, row.table.main, headings.index(heading)] = heading
            cells[row.table.grid_number, row.number, headings.index(heading)] = value
    return with_cells(sheet.book, cells)
