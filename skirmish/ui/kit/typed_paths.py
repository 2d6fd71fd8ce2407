"""Reads a path as people type it, or as a file manager or terminal copies it."""

import os
from pathlib import Path


def path_from(typed: str, folder: Path) -> Path:
    """A name alone is taken to be in `folder`."""
    text = typed.strip()
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "‘’"):
        text = text[1:-1]
    if text.lower().startswith("file:"):
        from urllib.request import url2pathname  # slow to import

        text = url2pathname(text[len("file:") :].replace("//localhost/", "///", 1).replace("///", "/", 1))
    path = folder / os.path.expanduser(text)
    if os.sep == "/" and not os.path.exists(path):  # a terminal puts a backslash before each space
        return folder / os.path.expanduser(text.replace("\\ ", " "))
    return path
