"""Reads text, TOML and JSON as people really save them."""

import codecs
import json
import re
import sys
import tomllib
from pathlib import Path
from typing import Any, BinaryIO

from skirmish.files.errors import BadInput, shorten, within

LARGEST_FILE = 4_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    with within(path):
        try:
            with path.open("rb") as file:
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
    text = _decode(raw).rstrip("\x1a")
    if "\0" in text:
        raise BadInput("this is not a text file. Save it as plain text (UTF-8).")
    if not text.strip():
        raise BadInput("the file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(raw: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "utf-8")
    if encoding == "utf-8" and raw[:2].count(0) == 1:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        return raw.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")  # what older Windows editors save


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    with within(path):
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            line = re.search(r"line (\d+)", str(error))
            raise BadInput(f"not valid TOML: {error}.{_quote(text, int(line[1]) if line else 0)}") from None
        except (RecursionError, ValueError):
            raise BadInput("it holds an absurdly long number or deep list.") from None


def read_json(path: Path, largest: int = LARGEST_FILE) -> dict[str, Any]:
    text = read_text(path, largest)
    with within(path):
        return parse_json(text)


def parse_json(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text, object_pairs_hook=_each_key_once, parse_constant=_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"not valid JSON: {error.msg} ({place}).{_quote(text, error.lineno)}") from None
    except BadInput:
        raise
    except (RecursionError, ValueError):
        raise BadInput("it holds an absurdly long number or deep list.") from None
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


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadInput(f'the key "{shorten(key)}" is given twice.')
        found[key] = value
    return found


def _finite(text: str) -> float:
    number = float(text)
    if number - number != 0:
        raise BadInput(f"{shorten(text)} is not a finite number.")
    return number
