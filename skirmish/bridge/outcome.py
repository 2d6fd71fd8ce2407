"""The outcome: what a finished battle means for the expedition."""

from collections import Counter
from typing import Annotated, Any, get_args

from pydantic import BaseModel, Field

from skirmish.battle.battle import Battle
from skirmish.battle.events import Fate
from skirmish.battle.state import Result
from skirmish.bridge import muster
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.muster import Company
from skirmish.bridge.staging import EXPEDITION, OPPOSITION
from skirmish.files.models import Whole, check, one_of, readable_version

FORMAT = "skirmish-outcome"


def conclude(encounter: Encounter, battle: Battle) -> dict[str, Any]:
    result, rules = battle.result, battle.terms.rules
    assert result is not None
    known = _fates(muster.expedition(encounter, rules), result)
    fates = {id: known[id] for id in (encounter.explorer.id, *(person.id for person in encounter.people()))}
    foes = Counter(_fates(muster.opposition(encounter, rules), result).values())
    return {
        "format": FORMAT,
        "version": 1,
        "encounter": encounter.id,
        "encounter_hash": encounter.digest(),
        "winner": {EXPEDITION: "expedition", OPPOSITION: "opposition", None: "draw"}[result.winner],
        "fates": fates,
        "opposition": {fate: foes[fate] for fate in ("dead", "wounded", "fled", "captured", "fit")},
        "luck_spent": 0,
        "stores_lost": _stores_lost(encounter, battle, result),
        "seed": battle.seed,
        "rounds": result.rounds,
        "ended_by": result.ending,
        "rules": rules.name,
        "meta": encounter.meta,
    }


def _fates(companies: list[Company], result: Result) -> dict[str, Fate]:
    return {
        person: fate
        for company in companies
        for people, fate in zip(company.people, result.fates[company.recruit.id], strict=True)
        for person in people
    }


def _stores_lost(encounter: Encounter, battle: Battle, result: Result) -> dict[str, int]:
    """Loads that were dropped stay with whoever keeps the field. A lost camp loses everything."""
    party = muster.expedition(encounter, battle.terms.rules)
    carriers = [company for company in party if company.role in ("bearer", "chief")] or party
    units = {unit.roster.id: unit for unit in battle.state.units.values()}
    dropped = 0
    for company in carriers:
        unit = units[company.recruit.id]
        gone = [
            *(figure for figure, _ in unit.fallen),
            *(unit.figures if unit.status in ("fled", "captured") else ()),
        ]
        dropped += sum(len(company.people[figure]) for figure in gone)
    share = dropped / sum(len(people) for company in carriers for people in company.people)
    if result.winner != OPPOSITION and result.ending != "goal":
        share = 0.0
    elif encounter.kind == "camp-attack":
        share = 1.0
    return {name: lost for name, count in encounter.stores.items() if (lost := round(count * share))}


class _Outcome(BaseModel):
    """Readers ignore keys that they do not know."""

    version: Annotated[Whole, readable_version(1)]
    encounter: str
    winner: Annotated[str, one_of("winner", ("expedition", "opposition", "draw"))]
    fates: dict[str, Annotated[str, one_of("fate", get_args(Fate))]]
    opposition: dict[str, Annotated[Whole, Field(ge=0)]]
    luck_spent: Annotated[Whole, Field(ge=0)]
    stores_lost: dict[str, Annotated[Whole, Field(ge=0)]]


def check_outcome(document: dict[str, Any]) -> None:
    check(_Outcome, document)
