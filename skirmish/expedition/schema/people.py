"""The party's people: their names, their marks, and what makes a companion."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.expedition.goods import ROLES
from skirmish.expedition.schema.events import Event
from skirmish.expedition.schema.values import (
    DECK,
    HELPS,
    OUTLOOKS,
    Count,
    Face,
    Few,
    Labels,
    Role,
    Shift,
    Some,
    word_for,
)
from skirmish.files.errors import BadInput
from skirmish.files.models import FileModel, Label, Number, Prose, Whole, one_of

DEEDS = "experience wounds guarded stood wounded freed recovered journeys ventures"
_ANSWERS = (
    "want gifts armed fortify withdraw incite fight talk tribute round march mercy pursue search "
    "ransom rescue leave release exchange sell hire abandon stores shoulder wait stop enter"
)


class Names(FileModel):
    home: Label
    near: tuple[Number, Number] | None = None
    roles: list[Role] = Field(default_factory=list)
    joined: Annotated[str, Field(max_length=10, pattern=r"^[\w '-]*$")] = " "
    given: Labels
    family: list[Label] = Field(default_factory=list)


class Quality(FileModel):
    """Something about a person that goes into battle."""

    title: Label
    roles: list[Annotated[str, one_of("role", (*ROLES, "explorer"))]] = Field(default_factory=list)
    attributes: dict[Annotated[str, word_for("attribute", "ap s ag m rs")], Shift] = Field(
        default_factory=dict
    )
    traits: Annotated[list[Label], Field(max_length=4)] = Field(default_factory=list)


class Mark(Quality):
    at: Count = 0
    deed: Annotated[str, word_for("deed", DEEDS)] = "experience"


class Nature(Quality):
    """A companion's gift or flaw."""

    about: Prose
    outlook: Annotated[str, one_of("outlook", OUTLOOKS)]
    helps: Annotated[str, one_of("help", HELPS)] | None = None
    says: dict[Annotated[str, word_for("answer", _ANSWERS)], Annotated[list[Prose], DECK]] = Field(
        default_factory=dict
    )
    cards: Annotated[list[Event], Field(max_length=100)] = Field(default_factory=list)


class Wish(FileModel):
    title: Label
    roles: list[Role] = Field(default_factory=list)
    met: Prose
    unmet: Prose
    finds: list[Label] = Field(default_factory=list)
    cards: Annotated[list[Event], Field(max_length=100)] = Field(default_factory=list)


class Companions(FileModel):
    at_first: Annotated[Whole, Field(ge=0, le=6)]
    at_least: Annotated[Whole, Field(ge=0, le=6)]
    own_card_on: Face
    devoted_at: Few
    estranged_at: Annotated[Whole, Field(ge=-24, le=-1)]
    for_a_wish: Face
    for_leaving: Shift
    for_a_rescue: Shift
    gifts: Annotated[list[Nature], DECK]
    flaws: Annotated[list[Nature], DECK]
    wishes: Annotated[list[Wish], DECK]


class Company(FileModel):
    for_a_fight: Count
    for_deeds: Count
    for_a_journey: Count
    lasting_on: Face
    character_at: Some
    most_characters: Count
    old_hands_within: Count
    marks: Annotated[list[Mark], Field(max_length=1000)]
    names: Annotated[list[Names], DECK]

    @model_validator(mode="after")
    def _names_for_all(self) -> Self:
        if not any(each.near for each in self.names):
            raise BadInput("names: at least one list must be `near` a place.")
        return self
