"""The kinds of value that the tables share."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from skirmish.expedition.goods import ROLES
from skirmish.files.models import Label, Number, Whole, one_of

SPECIALITIES = "explorer botanist zoologist geologist ethnologist missionary doctor journalist"


def word_for(what: str, known: str) -> BeforeValidator:
    return one_of(what, known.split(" "))


Count = Annotated[Whole, Field(ge=0, le=1_000_000)]
Some = Annotated[Whole, Field(ge=1, le=1_000_000)]
Few = Annotated[Whole, Field(ge=1, le=24)]
Face = Annotated[Whole, Field(ge=0, le=13)]
Shift = Annotated[Whole, Field(ge=-12, le=12)]
Amount = Annotated[Number, Field(ge=0, le=1000)]
Percent = Annotated[Whole, Field(ge=0, le=100)]
Side = Annotated[Whole, Field(ge=1, le=6)]
Where = Annotated[str, word_for("place", "veldt desert jungle swamp mountain lake river people afloat")]
Animal = Annotated[str, word_for("animal", "lion elephant buffalo hippo crocodile")]
Size = Annotated[str, word_for("size", "small middling large")]
DECK = Field(min_length=1, max_length=1000)
Role = Annotated[str, one_of("role", ROLES)]
Labels = Annotated[list[Label], DECK]
HELPS = ("way", "hunting", "nursing", "talking", "watching", "singing", "foraging", "guarding")  # gifts' uses
OUTLOOKS = ("bold", "wary", "kind", "thrifty")
