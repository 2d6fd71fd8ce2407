"""Checks a file's contents against a model, and words the complaints for its author."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from skirmish.files.errors import BadInput, choose, fold, one_line, shorten, unknown

MOST_COMPLAINTS = 5


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise BadInput(f"must be a number, not {str(value).lower()}.")
    return value


def _text(value: Any) -> Any:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return _one_line(value).strip() if isinstance(value, str) else value


def _one_line(text: str) -> str:
    # Normalised to NFC, because the typeface draws combining accents badly.
    return one_line(re.sub(r"[\t-\r\x85\xa0]+", " ", unicodedata.normalize("NFC", text)))


Whole = Annotated[int, BeforeValidator(_number)]
Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_number)]
Label = Annotated[str, Field(min_length=1, max_length=80), BeforeValidator(_text)]
Name = Annotated[Label, AfterValidator(fold)]
Prose = Annotated[str, Field(max_length=2000), AfterValidator(lambda text: _one_line(text).strip())]


def one_of(what: str, names: Iterable[str]) -> BeforeValidator:
    """For a field that takes one of a few names, in any letter case."""
    return BeforeValidator(lambda value: choose(what, str(value), names))


def readable_version(newest: int) -> AfterValidator:
    def check(version: int) -> int:
        if version > newest:
            raise BadInput(f"this is version {version}, and we read up to {newest}. Upgrade skirmish.")
        if version < 1:
            raise BadInput(f"there is no version {version}.")
        return version

    return AfterValidator(check)


def fold_names(table: Any) -> Any:
    """The table with its keys normalised. Raises `BadInput` if two collide."""
    if not isinstance(table, dict):
        return table
    folded: dict[str, Any] = {}
    for name, value in table.items():
        if fold(name) in folded:
            raise BadInput(f'"{shorten(name)}" is given twice.')
        folded[fold(name)] = value
    return folded


def fold_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for key, value in fold_names(table).items()}


class FileModel(BaseModel):
    """A part of a file. Keys ignore letter case, and an unknown key is refused by name."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = fold_keys(data)
        for key in data:
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return {key: value for key, value in data.items() if value is not None}


Model = TypeVar("Model", bound=BaseModel)


def check(model: type[Model], data: Any) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise complaint(error, data) from None


def complaint(error: ValidationError, data: Any) -> BadInput:
    faults = error.errors()
    # A list whose items are all at fault is reported as too short as well, which misleads.
    faults = [f for f in faults if f["type"] != "too_short"] or faults
    lines = [complaint_about(fault, data) for fault in faults[:MOST_COMPLAINTS]]
    if len(faults) > MOST_COMPLAINTS:
        lines.append(f"and {len(faults) - MOST_COMPLAINTS} more.")
    return BadInput("\n  ".join(lines))


def complaint_about(fault: ErrorDetails, data: Any) -> str:
    return ": ".join(filter(None, (_place(fault["loc"], data), _cause(fault))))


def _place(steps: tuple[int | str, ...], data: Any) -> str:
    """An error's location, such as `sides 2 (Village), units 1 (chief), at`, counting from 1."""
    words: list[str] = []
    for step in steps:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
            known = data.get("id") or data.get("name") if isinstance(data, dict) else None
            number = f"{step + 1} ({shorten(known)})" if known else str(step + 1)
            words.append(f"{words.pop()} {number}" if words and not words[-1][-1].isdigit() else number)
        else:
            data = data.get(step) if isinstance(data, dict) else None
            words.append(shorten(step))
    return ", ".join(words)


_CAUSES = {
    "greater_than_equal": "must be at least {ge:g}, not {given}.",
    "greater_than": "must be more than {gt:g}, not {given}.",
    "less_than_equal": "must be at most {le:g}, not {given}.",
    "finite_number": "must be a finite number, not {given}.",
    "too_long": "has {actual_length} entries, and the limit is {max_length}.",
    "too_short": "has {actual_length} entries, and needs at least {min_length}.",
    "string_too_long": "is longer than the limit of {max_length} characters.",
    "string_too_short": "must not be empty.",
    "missing": "is missing.",
    "value_error": "{error}",
    "int": "must be a whole number, not {given}.",
    "float": "must be a number, not {given}.",
    "bool": "must be true or false, not {given}.",
    "string": "must be text in quotes, not {given}.",
    "list": "must be a list in [ ], not {given}.",
    "tuple": "must be a list in [ ], not {given}.",
    "model": "must be a table of keys and values, not {given}.",
    "dict": "must be a table of keys and values, not {given}.",
}


def _cause(fault: ErrorDetails) -> str:
    if fault["type"] == "dict_type" and isinstance(fault["input"], list) and fault["loc"]:
        return f"each needs a name, and single brackets, as in [{fault['loc'][-1]}.its-name]."
    wording = _CAUSES.get(fault["type"]) or _CAUSES.get(fault["type"].split("_")[0])
    if wording is None:
        return fault["msg"] + "."
    given = fault["input"]
    shown = f'"{shorten(given)}"' if isinstance(given, str) else shorten(given)
    return wording.format(given=shown, **fault.get("ctx", {}))
