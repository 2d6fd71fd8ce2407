"""Reads text, TOML and JSON as people really save them."""

import json
import math
import re
import sys
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import chardet

from skirmish.files.errors import BadInput, one_line, printable, shorten, within
from skirmish.files.held_files import retry_while_held

LARGEST_FILE = 4_000_000
LARGEST_RECORD = 200_000_000  # a saved battle

_MOST_KEY_PARTS = 20  # the parser's memory grows with the square of their number
_LONG_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{_MOST_KEY_PARTS}}}""",
    re.MULTILINE,
)
# No legacy code pages: a few names are too little to tell them apart, as with Peña and Peńa.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Keys that hold another program's ids, which must go back unchanged and are never displayed.
_IDS = ("id", "encounter", "people", "fates", "deeds")
_ABSURD = "it holds an absurdly long number or deep list."
_NOT_TEXT = "this is not a text file. Save it as plain text (UTF-8)."
_KINDS = {
    "a spreadsheet": ".csv .tsv .tab .xlsx .xlsm .xls .xlsb .ods .numbers",
    "a word processor's document": ".doc .docx .odt .rtf .pages",
    "a PDF": ".pdf",
    "a picture": ".png .jpg .jpeg .gif .bmp .webp .svg",
    "a web page": ".html .htm",
    "an archive": ".zip .7z .rar .gz .rosz .catz",
    "an XML file": ".xml .ros .cat .gst",
    "a YAML file": ".yaml .yml",
    "a JSON file": ".json",
    "a TOML file": ".toml",
}


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    with within(path):
        try:
            with retry_while_held(path, lambda: path.open("rb")) as file:
                return _at_most(file, largest)
        except FileNotFoundError:
            raise BadInput("there is no such file.") from None
        except OSError as error:
            cause = "it is a folder" if path.is_dir() else error.strerror
            raise BadInput(f"cannot be read: {cause}.") from None


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    raw = read_bytes(path, largest)
    with within(path):
        return _as_text(raw)


def read_standard_input() -> str:
    return _as_text(_at_most(sys.stdin.buffer, LARGEST_FILE))


def _at_most(file: BinaryIO, largest: int) -> bytes:
    raw = file.read(largest + 1)
    if len(raw) > largest:
        raise BadInput(f"the file is larger than the limit of {largest // 1_000_000} MB.")
    return raw


def _as_text(raw: bytes) -> str:
    found = chardet.detect(
        raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )
    try:
        text = raw.decode(found["encoding"] or "utf-8").lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        raise BadInput(_NOT_TEXT) if b"\0" in raw else _not_unicode(raw, error.start) from None
    if "\0" in text:
        raise BadInput(_NOT_TEXT)
    if not text.strip():
        raise BadInput("the file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _not_unicode(raw: bytes, at: int) -> BadInput:
    lines = raw[: at + 1].splitlines()
    near = (lines[-1][-20:] + raw[at + 1 : at + 20]).splitlines()[0].decode("ascii", "replace")
    return BadInput(
        f"line {len(lines)} has a letter in an old code page, which could be misread "
        f"({near.replace(chr(0xFFFD), '?').strip()}). Save the file as UTF-8: under Save As, choose "
        '"CSV UTF-8" or xlsx in Excel, or the encoding UTF-8 in Notepad.'
    )


def without_codes(document: dict[str, Any]) -> dict[str, Any]:
    """Strips control codes, and line breaks in keys. `meta` is never shown, so it is left alone."""

    def cleaned(data: Any, is_id: bool) -> Any:
        if isinstance(data, str):
            return data if is_id or data.isprintable() else printable(data)
        if isinstance(data, list):
            return [cleaned(item, is_id) for item in data]
        if isinstance(data, dict):
            return _each_key_once(
                (key if is_id else one_line(key), value if key == "meta" else cleaned(value, key in _IDS))
                for key, value in data.items()
            )
        return data

    try:
        return dict(cleaned(document, False))
    except RecursionError:
        raise BadInput(_ABSURD) from None


@contextmanager
def expecting(wanted: str, path: Path) -> Iterator[None]:
    """If parsing fails and the file's suffix names another format, reports that format instead."""
    try:
        yield
    except BadInput:
        kinds = (kind for kind, suffixes in _KINDS.items() if path.suffix.lower() in suffixes.split())
        if (kind := next(kinds, wanted)) in wanted or not path.is_file():
            raise
        raise BadInput(f"{path}: this is {kind}, which we do not read here. We need {wanted}.") from None


def read_toml(path: Path) -> dict[str, Any]:
    with expecting("a TOML file", path):
        text = read_text(path)
        with within(path):
            return _parse_toml(text)


def _parse_toml(text: str) -> dict[str, Any]:
    if long := _LONG_KEY.search(text):
        number = text.count("\n", 0, long.start()) + 1
        raise BadInput(f"line {number}: a key has more than the limit of {_MOST_KEY_PARTS} dotted parts.")
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise BadInput(f"not valid TOML: {error}.{_quote(text, int(line[1]) if line else 0)}") from None
    except (RecursionError, ValueError):
        raise BadInput(_ABSURD) from None
    return without_codes(document)


def is_json(path: Path, largest: int) -> bool:
    with expecting("a TOML file, a JSON file or a spreadsheet", path):
        return path.suffix.lower() == ".json" or read_text(path, largest).lstrip().startswith("{")


def read_json(path: Path, largest: int = LARGEST_FILE) -> dict[str, Any]:
    with expecting("a JSON file", path):
        text = read_text(path, largest)
        with within(path):
            return without_codes(parse_json(text))


def parse_json(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text, object_pairs_hook=_each_key_once, parse_constant=_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"not valid JSON: {error.msg} ({place}).{_quote(text, error.lineno)}") from None
    except BadInput:
        raise
    except (RecursionError, ValueError):
        raise BadInput(_ABSURD) from None
    if not isinstance(data, dict):
        raise BadInput("the file must hold one JSON object, in { }.")
    return data


def _quote(text: str, number: int) -> str:
    lines = text.split("\n")
    if not 0 < number <= len(lines):
        return ""
    line = lines[number - 1].strip()
    advice = ""
    if re.search("[“”‘’]", line):
        advice = ' Use straight quotes ("), not curly ones.'
    elif "\u00a0" in lines[number - 1]:
        advice = " It has a no-break space: type an ordinary one."
    return f" The line reads: {shorten(line, 70)}{advice}"


def _each_key_once(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadInput(f'the key "{shorten(key)}" is given twice.')
        found[key] = value
    return found


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise BadInput(f"{shorten(text)} is not a finite number.")
    return number
