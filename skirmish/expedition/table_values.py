"""The sorts of value that the expedition's tables hold, each with its limits."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from skirmish.files.models import Number, Whole, one_of

SPECIALITIES = "explorer botanist zoologist geologist ethnologist missionary doctor journalist"


def names(what: str, known: str) -> BeforeValidator:
    return one_of(what, known.split(" "))


Count = Annotated[Whole, Field(ge=0, le=1_000_000)]
Some = Annotated[Whole, Field(ge=1, le=1_000_000)]
Few = Annotated[Whole, Field(ge=1, le=24)]
Face = Annotated[Whole, Field(ge=0, le=13)]
Shift = Annotated[Whole, Field(ge=-12, le=12)]
Amount = Annotated[Number, Field(ge=0, le=1000)]
Percent = Annotated[Whole, Field(ge=0, le=100)]
Side = Annotated[Whole, Field(ge=1, le=6)]
Where = Annotated[str, names("place", "veldt desert jungle swamp mountain lake river people afloat")]
Animal = Annotated[str, names("animal", "lion elephant buffalo hippo crocodile")]
Size = Annotated[str, names("size", "small middling large")]
DECK = Field(min_length=1, max_length=1000)
