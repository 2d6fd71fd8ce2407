"""What is declared about each number and switch of the rules. The declarations are in `ruleset`."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema

from skirmish.files.models import FileModel, one_of

MARKS = {
    "C": "from the SuperSystem Colonial rules",
    "S": "from public summaries of SuperSystem or a sister game",
    "H": "our own house rule",
}


@dataclass(frozen=True)
class Key:
    """Annotates a field. The field itself has no default, so an old save never takes today's value."""

    standard: float | str
    mark: Literal["C", "S", "H"]
    meaning: str
    section: str = ""  # of the rulebook, if it is not its heading's
    modifier: str = ""  # what its dice are called in a pool, with # for any number

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """Lets a switch take its options in any letter case, and suggest one for a misspelling."""
        if options := get_args(kind):
            return one_of("choice", options).__get_pydantic_core_schema__(kind, handler)
        return handler(kind)


class Heading(FileModel):
    """The keys under one [heading] of a rules file. A subclass's docstring is written above them."""

    section: ClassVar[str]  # of the rulebook
