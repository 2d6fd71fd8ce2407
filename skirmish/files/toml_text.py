"""TOML laid out for people to edit: short tables on one line, and outlines in rows."""

from collections.abc import Mapping
from typing import Any

import tomlkit

_WIDTH = 110
_CORNERS_IN_A_ROW = 6


def value_text(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(line(key, part, wrap=False) for key, part in value.items())
        return f"{{ {pairs} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return f"{value:.10g}" if isinstance(value, float) else str(tomlkit.item(value).as_string())


def line(key: str, value: Any, wrap: bool = True) -> str:
    head, text = f"{tomlkit.key(key).as_string()} = ", value_text(value)
    if not (wrap and isinstance(value, list | tuple) and value):
        return head + text
    tables = isinstance(value[0], Mapping)
    if len(head + text) <= _WIDTH and not tables:
        return head + text
    items, across = [f"{value_text(item)}," for item in value], 1 if tables else _CORNERS_IN_A_ROW
    rows = "".join(f"  {' '.join(items[k : k + across])}\n" for k in range(0, len(items), across))
    return f"{head}[\n{rows}]"


def block(heading: str, table: Mapping[str, Any]) -> str:
    """`heading` is such as "[table]" or "[[sides]]", or nothing for the top of the file."""
    lines = [heading, *(line(key, value) for key, value in table.items())]
    return "".join(f"{text}\n" for text in lines if text)


def document_text(
    document: Mapping[str, Any], sections: tuple[str, ...] = (), series: tuple[str, ...] = ()
) -> str:
    """`sections` each get a [heading], and each item of `series` a [[heading]]."""
    blocks = [block("", {key: value for key, value in document.items() if key not in (*sections, *series)})]
    blocks += [block(f"[{key}]", document[key]) for key in sections if document.get(key)]
    blocks += [block(f"[[{key}]]", item) for key in series for item in document.get(key, ())]
    return "\n".join(filter(None, blocks))
