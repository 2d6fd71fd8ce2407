"""The tables that give a campaign its people: names and marks, sorts of people, events and commissions."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from skirmish.expedition.goods import ROLES
from skirmish.expedition.table_values import (
    DECK,
    SPECIALITIES,
    Animal,
    Count,
    Face,
    Shift,
    Size,
    Some,
    Where,
    names,
)
from skirmish.files.errors import BadInput, fold
from skirmish.files.models import FileModel, Label, Number, Prose, Whole, one_of

_FINDS = (
    "land river mileage lake oasis cataract peak spring people friends plant animal mineral remedy custom"
)
_Role = Annotated[str, one_of("role", ROLES)]
_Labels = Annotated[list[Label], DECK]
_Handful = Annotated[Whole, Field(ge=0, le=100)]
_Help = Annotated[
    str, one_of("help", (*SPECIALITIES.split(), *ROLES, "hunter", "know", "soldier", "soldier-talent"))
]
LEADERSHIP = 7  # a value of a choice's `roll` that means a leadership check


class Names(FileModel):
    home: Label
    near: tuple[Number, Number] | None = None
    roles: list[_Role] = Field(default_factory=list)
    joined: Annotated[str, Field(max_length=10, pattern=r"^[\w '-]*$")] = " "
    given: _Labels
    family: list[Label] = Field(default_factory=list)


class Mark(FileModel):
    title: Label
    at: Count = 0
    roles: list[Annotated[str, one_of("role", (*ROLES, "explorer"))]] = Field(default_factory=list)
    attributes: dict[Annotated[str, names("attribute", "ap s ag m rs")], Shift] = Field(default_factory=dict)
    traits: Annotated[list[Label], Field(max_length=4)] = Field(default_factory=list)


class Company(FileModel):
    for_a_fight: Count
    for_deeds: Count
    for_a_journey: Count
    lasting_on: Face
    marks: Annotated[list[Mark], Field(max_length=1000)]
    names: Annotated[list[Names], DECK]

    @model_validator(mode="after")
    def _names_for_all(self) -> Self:
        if not any(each.near for each in self.names):
            raise BadInput("names: at least one list must be `near` a place.")
        return self


class Sort(FileModel):
    title: Label
    aim: Prose
    temper: Shift = 0
    titles: _Labels
    ways: Annotated[list[Annotated[str, names("way", "spears bows javelins muskets regiments")]], DECK]
    wants: Annotated[list[Annotated[str, names("want", "cloth food medicine hunters guns court")]], DECK]
    sizes: list[Size] = Field(default_factory=list)
    where: list[Where] = Field(default_factory=list)


class Commission(FileModel):
    patron: Label
    text: Prose
    kinds: Annotated[list[Annotated[str, names("kind", f"{_FINDS} source")]], DECK]
    what: Label
    count: Some
    most_dead: Count | None = None
    most_fights: Count | None = None
    advance: Count
    points: Count


class Effect(FileModel):
    text: Prose
    who: Annotated[str, names("fate", "dies sickens recovers leaves learns is-scarred")] | None = None
    explorer: Annotated[str, names("fate", "sickens recovers learns")] | None = None
    food: Annotated[Number, Field(ge=-12, le=12)] = 0
    gifts: Annotated[Whole, Field(ge=-1000, le=1000)] = 0
    sick: _Handful = 0
    desert: _Handful = 0
    heal: _Handful = 0
    join: dict[Annotated[str, names("role", "bearer askari arab boer mercenary guide")], _Handful] = Field(
        default_factory=dict
    )
    find: Label | None = None
    kind: Annotated[
        str, names("kind", "mileage oasis cataract peak spring plant animal mineral remedy custom")
    ] = "custom"
    points: _Handful = 0
    word: Shift = 0
    months: Annotated[Whole, Field(ge=0, le=6)] = 0
    hearsay: bool = False
    animal: Animal | None = None
    raiders: Annotated[Whole, Field(ge=0, le=2000)] = 0
    called: Label = "Raiders"


def _leadership(roll: Any) -> Any:
    return LEADERSHIP if isinstance(roll, str) and fold(roll) == "leadership" else roll


class Choice(FileModel):
    label: Label
    needs: list[_Help] = Field(default_factory=list)
    gifts: Count = 0
    food: Annotated[Number, Field(ge=0, le=12)] = 0
    roll: Annotated[Whole, BeforeValidator(_leadership), Field(ge=0, le=LEADERSHIP)] = 0
    helped_by: list[_Help] = Field(default_factory=list)
    then: Effect
    otherwise: Effect | None = None

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if bool(self.roll) != bool(self.otherwise):
            raise BadInput("a choice has both a `roll` and an `otherwise`, or neither.")
        return self


class Event(FileModel):
    title: Label
    text: Prose
    where: list[Where] = Field(default_factory=list)
    who: Annotated[str, one_of("person", (*ROLES, "soldier", "anyone", "sick", "old-hand"))] | None = None
    choices: Annotated[list[Choice], Field(min_length=2, max_length=5)]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if all(choice.needs or choice.gifts or choice.food for choice in self.choices):
            raise BadInput("one choice must need nothing and cost nothing, or a poor party would be stuck.")
        effects = [effect for choice in self.choices for effect in (choice.then, choice.otherwise) if effect]
        if not self.who and any(effect.who for effect in effects):
            raise BadInput("something befalls `who`, so the event must say who that is.")
        return self
