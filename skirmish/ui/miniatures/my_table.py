"""The table and scenery that the player has described, kept from one fight to the next."""

import json
from pathlib import Path
from typing import Annotated

from skirmish.battlefields.club.table import ClubTable, Scenery
from skirmish.files.errors import within
from skirmish.files.folders import user_folder
from skirmish.files.models import FileModel, Label, Whole, check, readable_version
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, write_file, write_with_backup
from skirmish.scenario.file import find_scenario, read_scenario
from skirmish.table.landmarks import inches
from skirmish.table.layout import Layout
from skirmish.wording import counted

_TO_BEGIN_WITH = (
    ("jungle", 4, 7, 5),
    ("scrub", 3, 5, 4),
    ("rocks", 2, 4, 3),
    ("hill", 1, 10, 7),
    ("hut", 3, 3, 3),
)


class MyTable(FileModel):
    version: Annotated[Whole, readable_version(1)] = 1
    table: ClubTable
    drawn: Label | None = None  # a scenario whose layout is used as it is, in place of `table`

    @classmethod
    def suggested(cls) -> "MyTable":
        scenery = [Scenery(kind=kind, count=count, size=list(size)) for kind, count, *size in _TO_BEGIN_WITH]
        return cls(table=ClubTable(width=48, depth=36, scenery=scenery))

    @classmethod
    def load(cls) -> "MyTable | None":
        """None if the player has yet to describe one."""
        if not _path().exists():
            return None
        document = read_json(_path())
        with within(_path()):
            return check(cls, document)

    def save(self, keeps_the_old: bool = False) -> None:
        make_folder(user_folder())
        write = write_with_backup if keeps_the_old else write_file
        write(_path(), json.dumps(self.model_dump(exclude_none=True), indent=2) + "\n")

    def ground(self) -> ClubTable | Layout:
        if self.drawn is None:
            return self.table
        file = read_scenario(path := find_scenario(self.drawn))
        with within(path):
            return file.layout()

    @property
    def summary(self) -> str:
        if self.drawn:
            return f'as drawn in "{self.drawn}"'
        table, pieces = self.table, sum(each.count for each in self.table.scenery or ())
        size = (
            f"{inches(table.width)} by {inches(table.depth)}" if table.width and table.depth else "any size"
        )
        return f"{size}, {'any scenery' if table.scenery is None else counted(pieces, 'piece')}"


def _path() -> Path:
    return user_folder() / "my-table.json"
