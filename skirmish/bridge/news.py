"""An outcome in words: who won and at what cost, and what became of the prisoners and the named."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from skirmish.battle.engine.terms import Fate
from skirmish.battle.records.results import cost_in_words
from skirmish.bridge.encounter import Encounter, Explorer, Person
from skirmish.bridge.outcome import deeds_in_words, losses_in_words
from skirmish.wording import counted, is_costly, listed

_HEADINGS = ("Dead", "Wounded", "Fled", "Taken prisoner", "Freed", "Freed, but wounded", "Still held")
_OF_FOLLOWERS = {"dead": "Dead", "wounded": "Wounded", "fled": "Fled", "captured": "Taken prisoner"}
_OF_PRISONERS = _OF_FOLLOWERS | {"fit": "Freed", "wounded": "Freed, but wounded", "captured": "Still held"}
_OF_THEIR_LEADER = {
    "fit": "is fit to fight again",
    "wounded": "is wounded",
    "dead": "is dead",
    "fled": "fled",
    "captured": "was captured",
}


def headline_of(encounter: Encounter, outcome: Mapping[str, Any]) -> str:
    if outcome["winner"] != "expedition":
        return "Neither side won" if outcome["winner"] == "draw" else "The expedition was beaten"
    toll, stores = _toll(encounter, outcome), sum(encounter.stores.values()) or 1
    shares = (toll.total() - toll["fit"]) / toll.total(), sum(outcome["stores_lost"].values()) / stores
    costly = is_costly(*shares, outcome["fates"][encounter.explorer.id])
    return "The expedition won" + ", at a heavy cost" * costly


def why_and_cost(encounter: Encounter, outcome: Mapping[str, Any]) -> list[str]:
    """An outcome from an earlier release does not say why."""
    ours = cost_in_words("The expedition", _toll(encounter, outcome), "", losses_in_words(outcome))
    theirs = cost_in_words("The enemy", outcome["opposition"], "")
    return [*filter(None, [outcome.get("why")]), f"{ours} {theirs}"]


def _toll(encounter: Encounter, outcome: Mapping[str, Any]) -> Counter[Fate]:
    """Those who were prisoners or wounded already, and are no worse off, are no part of the cost."""
    explorer = encounter.explorer
    before: dict[str, str] = {explorer.id: "captured" if explorer.held else explorer.condition}
    before |= {p.id: "captured" if p.held else "wounded" if p.wounded else "fit" for p in encounter.people()}
    return Counter("fit" if (fate := outcome["fates"][id]) == was else fate for id, was in before.items())


def fate_in_words(person: Person | Explorer, fate: Fate) -> str:
    return _OF_PRISONERS[fate].lower().replace(",", "") if person.held else fate


def news_of_the_prisoners(encounter: Encounter, outcome: Mapping[str, Any]) -> list[str]:
    """One line that sums up the prisoners' fates, or none if the encounter has no prisoners."""
    everyone: list[Explorer | Person] = [encounter.explorer, *encounter.people()]
    fates = Counter(outcome["fates"][person.id] for person in everyone if person.held)
    counts = {
        "freed": fates["fit"] + fates["wounded"],
        "still held": fates["captured"],
        "dead": fates["dead"],
        "fled": fates["fled"],
    }
    told = [f"{count} {end}" for end, count in counts.items() if count]
    hurt = f" Of the freed, {fates['wounded']} wounded." if fates["wounded"] else ""
    return [f"Of {counted(fates.total(), 'prisoner')}: {listed(told)}.{hurt}"] if told else []


def news_of_their_chief(encounter: Encounter, outcome: Mapping[str, Any]) -> list[str]:
    name, fate = encounter.opposition.leader, outcome.get("opposition_leader")
    return [f"Their chief, {name}, {_OF_THEIR_LEADER[fate]}."] if name and fate else []


def news_of_the_named(encounter: Encounter, outcome: Mapping[str, Any]) -> list[str]:
    """Lines on the named people's fates, and then on their deeds, the best first."""
    named = [person for person in encounter.people() if person.called]
    news = [
        f"{heading}: {listed(names)}."
        for heading in _HEADINGS
        if (names := [one.called for one in named if _heading(one, outcome["fates"][one.id]) == heading])
    ]
    news += news_of_their_chief(encounter, outcome)
    called = {encounter.explorer.id: encounter.explorer.name} | {one.id: one.called for one in named}
    deeds = outcome.get("deeds", {})
    best_first = sorted(called, key=lambda id: -deeds.get(id, {}).get("wounds", 0))
    return news + [
        f"{called[id]} {told}." for id in best_first if (told := deeds_in_words(deeds.get(id, {})))
    ]


def _heading(person: Person, fate: Fate) -> str | None:
    if person.wounded and fate == "wounded":
        return None  # already wounded before the fight
    return (_OF_PRISONERS if person.held else _OF_FOLLOWERS).get(fate)
