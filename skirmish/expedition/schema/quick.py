"""The quick table."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.expedition.schema.values import Amount, Count, Percent, word_for
from skirmish.files.errors import BadInput
from skirmish.files.models import FileModel, Number

_Losses = tuple[Percent, Percent, Percent]


class QuickResult(FileModel):
    winner: Annotated[str, word_for("winner", "expedition opposition draw")]
    soldiers: _Losses
    others: _Losses
    explorer: _Losses
    stores: Percent
    foes: Percent


class Quick(FileModel):
    strength: dict[str, Amount]
    leadership: Annotated[list[Annotated[Number, Field(ge=0.1, le=1000)]], Field(min_length=5, max_length=5)]
    country: dict[str, Amount]
    ways: dict[str, Amount]
    rescue: Amount
    ground: dict[str, Amount]
    character: Amount
    their_prisoners: Percent
    their_chief: Percent
    for_a_die: Annotated[Number, Field(ge=0, le=1)]
    odds: list[Amount]
    parties: list[Amount]
    soldiers_in_reach: Count
    others_in_reach: Count
    results: dict[str, list[Annotated[list[QuickResult], Field(min_length=6, max_length=6)]]]

    @model_validator(mode="after")
    def _a_column_for_each_band(self) -> Self:
        for kind, columns in self.results.items():
            against_people = "ambush" in kind or kind in ("charge", "camp-attack")
            wanted = 1 + len(self.odds if against_people else self.parties)
            if len(columns) != wanted:
                raise BadInput(f"results, {kind}: there are {len(columns)} columns, and {wanted} are needed.")
        return self
