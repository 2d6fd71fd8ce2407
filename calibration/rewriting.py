"""Puts new values in a fitted TOML file."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from skirmish.files.folders import shipped
from skirmish.files.toml_text import value_text


def fitted_text(file: str) -> str:
    return shipped("profiles", "fitted", file).read_text("utf-8")


def with_values(text: str, values: Mapping[str, Any], heading: str = "") -> str:
    """The comments are kept."""
    document: Any = tomlkit.parse(text)
    for key, value in values.items():
        (document[heading] if heading else document)[key] = tomlkit.value(value_text(value))
    return tomlkit.dumps(document)
