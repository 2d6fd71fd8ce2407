"""The decks of cards that need no answer."""

from typing import Annotated, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from skirmish.expedition.geography import Terrain
from skirmish.expedition.schema.values import (
    DECK,
    SPECIALITIES,
    Animal,
    Count,
    Labels,
    Shift,
    Side,
    Size,
    Some,
    Where,
    word_for,
)
from skirmish.files.errors import choose, fold
from skirmish.files.models import FileModel, Label, Prose, Whole, one_of

_Terrain = Annotated[Terrain, one_of("terrain", get_args(Terrain))]
_FINDS = (
    "land river mileage lake oasis cataract peak spring people friends plant animal mineral remedy custom"
)


class Sort(FileModel):
    title: Label
    aim: Prose
    temper: Shift = 0
    titles: Labels
    ways: Annotated[list[Annotated[str, word_for("way", "spears bows javelins muskets regiments")]], DECK]
    wants: Annotated[list[Annotated[str, word_for("want", "cloth food medicine hunters guns court")]], DECK]
    sizes: list[Size] = Field(default_factory=list)
    where: list[Where] = Field(default_factory=list)


class Commission(FileModel):
    patron: Label
    text: Prose
    kinds: Annotated[list[Annotated[str, word_for("kind", f"{_FINDS} source")]], DECK]
    what: Label
    count: Some
    most_dead: Count | None = None
    most_fights: Count | None = None
    advance: Count
    points: Count


class TerrainCard(FileModel):
    like: Annotated[list[Side], Field(max_length=2)] = Field(default_factory=list)
    terrain: _Terrain
    river_a: Annotated[list[Side], Field(max_length=2)] = Field(default_factory=list)
    fork: bool = False
    river_b: Annotated[str, word_for("feature", "spring cataract oasis")] | None = None
    people: Size | None = None


_WHOM = {
    "sick": ("anyone", "bearers", "askaris", "explorer"),
    "die": ("anyone", "bearers", "askaris", "animals"),
    "desert": ("bearers", "askaris"),
    "refuse": ("bearers",),
    "raid": ("anyone", "bearers"),
    "spoil": ("rations", "gifts"),
}


class Disaster(FileModel):
    text: Prose
    effect: Annotated[str, word_for("effect", "sick die desert refuse halt spoil wreck beast raid")]
    whom: Annotated[str, BeforeValidator(lambda name: fold(str(name)))] = "anyone"
    most: Annotated[Whole, Field(ge=1, le=100)] = 1
    where: list[Where] = Field(default_factory=list)
    avoided_by: Annotated[str, word_for("speciality", SPECIALITIES)] | None = None
    natural: bool = False
    damp: bool = False
    animal: Animal = "lion"

    @model_validator(mode="after")
    def _suits_the_effect(self) -> Self:
        choose(f"whom for {self.effect}", self.whom, _WHOM.get(self.effect, ("anyone",)))
        return self


class Discovery(FileModel):
    title: Label
    kind: Annotated[
        str, word_for("kind", "plant animal mineral remedy custom city mines kingdom livingstone")
    ]
    where: list[Where] = Field(default_factory=list)
    depth: Count = 0


class Donation(FileModel):
    text: Prose
    money: Some


class Decks(FileModel):
    terrain: Annotated[list[TerrainCard], DECK]
    disasters: Annotated[list[Disaster], DECK]
    discoveries: Annotated[list[Discovery], DECK]
    funding: Annotated[list[Donation], DECK]
    name_starts: Annotated[list[Label], DECK]
    name_ends: Annotated[list[Label], DECK]
    gentlemen: Annotated[list[Label], DECK]
    ladies: Annotated[list[Label], DECK]
    sorts: Annotated[list[Sort], DECK]
    ruler_names: Annotated[list[Label], DECK]
    commissions: Annotated[list[Commission], Field(max_length=1000)]
