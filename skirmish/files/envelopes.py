"""The header of a saved game: its format, its version and a checksum of its parts."""

import hashlib
import json
from collections.abc import Mapping
from string import Formatter
from typing import Any, NamedTuple

from skirmish.files.errors import BadInput, shorten


def canonical(part: Any) -> str:
    """JSON that does not depend on how an editor has laid the file out."""
    return json.dumps(part, separators=(",", ":"), sort_keys=True)


class Envelope(NamedTuple):
    kind: str  # such as "battle"
    version: int
    hashed: str  # the text that the checksum covers, with each part's key in braces

    @property
    def format(self) -> str:
        return f"skirmish-{self.kind}"

    def header(self, texts: Mapping[str, str]) -> dict[str, Any]:
        """`texts` has the `canonical` JSON of each part."""
        checksum = hashlib.sha256(self.hashed.format_map(texts).encode()).hexdigest()
        return {"format": self.format, "version": self.version, "checksum": checksum}

    def header_for(self, document: Mapping[str, Any]) -> dict[str, Any]:
        keys = (key for _, key, _, _ in Formatter().parse(self.hashed) if key)
        return self.header({key: canonical(document.get(key)) for key in keys})

    def validate(self, document: Mapping[str, Any]) -> None:
        if document.get("format") != self.format:
            raise BadInput(f"this is not a saved {self.kind}.")
        if (version := document.get("version")) not in range(1, self.version + 1):
            raise BadInput(
                f"this is version {shorten(version)}, and we read up to {self.version}. Upgrade skirmish."
            )
        if document.get("checksum") != self.header_for(document)["checksum"]:
            raise BadInput(f"the saved {self.kind} is damaged: it is not as it was written.")
