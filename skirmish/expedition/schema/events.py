"""An event: a card with choices, and what each may lead to."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from skirmish.expedition.goods import ROLES
from skirmish.expedition.schema.values import (
    HELPS,
    OUTLOOKS,
    SPECIALITIES,
    Animal,
    Count,
    Shift,
    Where,
    word_for,
)
from skirmish.files.errors import BadInput, fold
from skirmish.files.models import FileModel, Label, Number, Prose, Whole, one_of

_Handful = Annotated[Whole, Field(ge=0, le=100)]
_HELPS = (*SPECIALITIES.split(), *ROLES, *HELPS, "hunter", "know", "soldier", "soldier-talent")
_Help = Annotated[str, one_of("help", _HELPS)]
_Recruit = Annotated[str, word_for("role", "bearer askari arab boer mercenary guide")]
_FindKind = Annotated[
    str, word_for("kind", "mileage oasis cataract peak spring plant animal mineral remedy custom")
]
_WHO = (*ROLES, "soldier", "anyone", "sick", "old-hand", "companion")
LEADERSHIP = 7  # a value of a choice's `roll` that means a leadership check


class Effect(FileModel):
    text: Prose
    who: Annotated[str, word_for("fate", "dies sickens recovers leaves learns is-scarred")] | None = None
    explorer: Annotated[str, word_for("fate", "sickens recovers learns")] | None = None
    trust: Shift = 0
    all_trust: Shift = 0
    wish: Annotated[str, word_for("end of a wish", "met lost")] | None = None
    mends: bool = False
    food: Annotated[Number, Field(ge=-12, le=12)] = 0
    gifts: Annotated[Whole, Field(ge=-1000, le=1000)] = 0
    sick: _Handful = 0
    desert: _Handful = 0
    heal: _Handful = 0
    join: dict[_Recruit, _Handful] = Field(default_factory=dict)
    find: Label | None = None
    kind: _FindKind = "custom"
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
    urged: dict[Annotated[str, one_of("outlook", OUTLOOKS)], Prose] = Field(default_factory=dict)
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
    in_camp: bool = False
    who: Annotated[str, one_of("person", _WHO)] | None = None
    choices: Annotated[list[Choice], Field(min_length=2, max_length=5)]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if all(choice.needs or choice.gifts or choice.food for choice in self.choices):
            raise BadInput("one choice must need nothing and cost nothing, or a poor party would be stuck.")
        effects = [effect for choice in self.choices for effect in (choice.then, choice.otherwise) if effect]
        if not self.who and any(each.who or each.trust or each.wish or each.mends for each in effects):
            raise BadInput("something befalls `who`, so the event must say who that is.")
        return self
