"""What a club says of its table."""

from typing import Annotated

from pydantic import Field

from skirmish.files.models import FileModel, Number, Whole, one_of
from skirmish.rules.ruleset import TERRAIN_KINDS
from skirmish.table.layout import LARGEST_GENERATED, SMALLEST_GENERATED

MOST_SORTS, MOST_ALIKE, LARGEST_PIECE = 50, 99, 48
# A fight that needs these lays them itself, from whatever cloth the club has.
LAID_AS_NEEDED = ("open", "trail", "bridge", "ford", "river")
_USUAL_SIZES = {"hill": (10, 7), "building": (5, 4), "hut": (3, 3), "boma": (4, 1), "rocks": (4, 3)}
_USUAL_SIZE = (6, 4)

_Side = Annotated[Number, Field(ge=SMALLEST_GENERATED, le=LARGEST_GENERATED)]
_Inches = Annotated[Number, Field(ge=0.5, le=LARGEST_PIECE)]


class Scenery(FileModel):
    """Some pieces that are alike."""

    kind: Annotated[str, one_of("terrain kind", TERRAIN_KINDS)]
    count: Annotated[Whole, Field(ge=0, le=MOST_ALIKE)] = 1
    size: Annotated[list[_Inches], Field(min_length=2, max_length=2)] | None = None

    @property
    def inches(self) -> tuple[float, float]:
        """The longer side, and the shorter."""
        size = self.size or _USUAL_SIZES.get(self.kind, _USUAL_SIZE)
        return max(size), min(size)


class ClubTable(FileModel):
    """In inches. What is left out is as the fight would have it."""

    width: _Side | None = None
    depth: _Side | None = None
    scenery: Annotated[list[Scenery], Field(max_length=MOST_SORTS)] | None = None
