"""The outcome: the document that goes back to the expedition game."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, RootModel, with_config
from typing_extensions import TypedDict

from skirmish.battle.engine.terms import Fate
from skirmish.files.errors import fold
from skirmish.files.models import Whole, check, readable_version
from skirmish.wording import counted, listed

FORMAT = "skirmish-outcome"
_Count = Annotated[Whole, Field(ge=0)]


@with_config(ConfigDict(extra="allow"))
class Deeds(TypedDict, total=False):
    wounds: _Count  # that the person dealt
    guarded: _Count  # attacks taken in another's place


@with_config(ConfigDict(extra="allow"))
class Outcome(TypedDict):
    """What became of everyone. Readers ignore keys that they do not know."""

    format: Literal["skirmish-outcome"]
    version: Annotated[Whole, readable_version(1)]
    encounter: str
    encounter_hash: str
    winner: Literal["expedition", "opposition", "draw"]
    fates: dict[str, Fate]
    opposition: dict[Fate, _Count]
    luck_spent: _Count
    stores_lost: dict[str, _Count]
    pack_animals_lost: NotRequired[_Count]
    canoes_lost: NotRequired[_Count]
    deeds: NotRequired[dict[str, Deeds]]
    opposition_leader: NotRequired[Fate]
    surprise: NotRequired[str]
    scale: NotRequired[float]
    seed: int
    rounds: _Count
    ended_by: str
    why: NotRequired[str]  # for people to read
    rules: str
    meta: dict[str, Any]


class _Read(RootModel[Outcome]):
    pass


def read_outcome(document: Any) -> Outcome:
    return check(_Read, document).root


def deeds_in_words(deeds: Mapping[str, Any]) -> str:
    wounds, guarded = deeds.get("wounds", 0), deeds.get("guarded", 0)
    told = [f"dealt {counted(wounds, 'wound')}"] * bool(wounds)
    return listed(told + [f"took {counted(guarded, 'attack')} meant for another"] * bool(guarded))


def losses_in_words(outcome: Mapping[str, Any]) -> list[str]:
    """The losses to cross off. A store whose name clashes with another item is marked "(stores)"."""
    others = {
        "pack animals": outcome.get("pack_animals_lost", 0),
        "canoes": outcome.get("canoes_lost", 0),
        "Luck": outcome["luck_spent"],
    }
    clashing = set(map(fold, others))
    stores = [
        (f"{name} (stores)" if fold(name) in clashing else name, count)
        for name, count in outcome["stores_lost"].items()
    ]
    return [f"{count} {name}" for name, count in (*stores, *others.items()) if count]
