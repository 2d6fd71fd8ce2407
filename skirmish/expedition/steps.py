"""What is still to happen, as typed data, and its form in a saved game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, dataclass_transform

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

# What a line of the journal is about, so that the book can tell a story from bookkeeping.
Topic = Literal[
    "", "career", "funds", "landing", "trade", "stores", "company", "country", "find", "hearsay", "people",
    "disaster", "health", "event", "companion", "parting", "fight", "home", "europe", "death",
]  # fmt: skip
KINDS: dict[str, type["CampaignStep"]] = {}


@dataclass_transform(frozen_default=True)
class CampaignStep(ABC):
    """Each kind is a frozen dataclass. Saved games hold its tag and fields, so their names never change."""

    tag: ClassVar[str]
    topic: ClassVar[Topic]  # of its lines in the journal, unless one names its own

    def __init_subclass__(cls, tag: str, topic: Topic = "") -> None:
        cls.tag, cls.topic, KINDS[tag] = tag, topic, dataclass(frozen=True)(cls)

    @abstractmethod
    def run(self, umpire: Any) -> None:
        """`umpire` is an `Umpire`, typed as Any to avoid a circular import."""


_adapter = cache(TypeAdapter[CampaignStep])


def _to_json(step: CampaignStep) -> dict[str, Any]:
    facts = _adapter(type(step)).dump_python(step, mode="json", exclude_defaults=True)
    return {"name": step.tag, "facts": facts}


def _from_json(saved: Any) -> CampaignStep:
    match saved:
        case {"name": str(tag), "facts": facts} if tag in KINDS:
            return _adapter(KINDS[tag]).validate_python(facts)
    raise ValueError("this is no step that we know")


SavedStep = Annotated[CampaignStep, PlainValidator(_from_json), PlainSerializer(_to_json)]
