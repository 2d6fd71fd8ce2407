"""Writes a run's files. A failure to write one does not stop the others."""

import itertools
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skirmish.files.errors import BadInput
from skirmish.files.folders import is_one_of, numbered
from skirmish.files.writing import Content, replace_file
from skirmish.lab.results import report
from skirmish.lab.results.formatting import Found
from skirmish.reports.document import Document
from skirmish.reports.pages import as_html

_MOST_NAMES = 4  # file names to try before giving up


class OutputFile(NamedTuple):
    name: str
    path: Path
    content: Content
    sources: Sequence[Path] = ()  # the run's input files, which are backed up if overwritten


def write_results(found: Found, document: Document, outputs: Iterable[OutputFile], out: Path) -> None:
    """Adds `files` to `found`, and `kept`, `unwritten` and `file_notes` if there is anything to tell."""
    understood = [report.understood(found["understood"])] if found["understood"] else []
    page = as_html(replace(document, parts=[*document.parts, *understood, *found["notes"]]))
    files = found["files"] = {"report": str(out / "report.html"), "results": str(out / "results.json")}
    _write(found, "report", out / "report.html", page)
    for product in outputs:
        _write(found, *product)
    _write(found, "results", out / "results.json", text := _as_json(found))
    if "results" in files and _as_json(found) != text:  # rewrite it to include notes on its own saving
        with suppress(BadInput):
            replace_file(Path(files["results"]), _as_json(found), "results")


def _as_json(found: Found) -> str:
    return json.dumps(found, indent=2, allow_nan=False)


def _write(found: Found, name: str, wanted: Path, content: Content, sources: Sequence[Path] = ()) -> None:
    """Writes a file, under another name if need be, so a long run is not lost. Backs up `sources`."""
    trouble, notes = "", []
    for path in itertools.islice(numbered(wanted), _MOST_NAMES):
        try:
            copy = replace_file(path, content, name, keep=is_one_of(path, sources))
        except BadInput as error:
            trouble = trouble or str(error)
            continue
        found["files"][name] = str(path)
        if trouble:
            notes.append(f"{trouble} The new one is {path.name}.")
        if copy:
            found.setdefault("kept", {})[name] = str(copy)
            notes.append(f"The earlier {path} is kept as {copy.name}.")
        break
    else:
        found["files"].pop(name, None)
        notes.append(f"{trouble} Then run this again: the battles are kept.")
    if trouble:
        found.setdefault("unwritten", {})[name] = str(wanted)
    if notes:
        found.setdefault("file_notes", []).extend(notes)
