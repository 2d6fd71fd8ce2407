"""Reads a finished battle as the expedition would: people, not figures."""

from collections import Counter
from collections.abc import Iterable, Iterator

from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Entry
from skirmish.battle.engine.state import Result
from skirmish.battle.engine.terms import Fate
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.deeds import feats_in
from skirmish.battle.records.results import why_it_ended
from skirmish.battle.rules.ending import takes_prisoners
from skirmish.bridge.baggage import share_lost
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.muster import EXPEDITION, OPPOSITION, scale_of
from skirmish.bridge.outcome import Deeds, Outcome


def conclude(
    encounter: Encounter, battle: Battle, entries: Iterable[Entry] = (), loads_lost: int | None = None
) -> Outcome:
    """A finished battle's outcome. Pass `entries` if it kept no log, and `loads_lost` for miniatures."""
    state, result, scale = battle.state, battle.result, scale_of(encounter)
    assert result is not None
    party, foes = (
        [unit for unit in state.units.values() if unit.side == side and not unit.roster.decoy]
        for side in (0, 1)
    )
    overrun = (
        result.winner == OPPOSITION
        and result.ending in ("nobody-left", "surrender")
        and takes_prisoners(state)
    )
    # Whoever never reached the battle is as they were, unless they were being carried and are left behind.
    carried: Fate = "captured" if overrun else "wounded"
    fates: dict[str, Fate] = {encounter.explorer.id: "fit"}
    fates |= {person.id: carried if person.wounded else "fit" for person in encounter.people()}
    fates |= _fates(party, result, scale)
    fates |= {p.id: "wounded" for p in encounter.people() if p.held and p.wounded and fates[p.id] == "fit"}
    if (explorer := encounter.explorer).held and fates[explorer.id] in ("fit", "fled"):
        fates[explorer.id] = explorer.condition  # one who got away is as free as one who was fetched
    theirs = Counter(fate for _, fate in _fates(foes, result, scale))
    if each := state.rules.ending.prisoners_each:
        fates |= _let_go(encounter, party, fates, each * theirs["fit"])
    theirs["fit"] += max(0, encounter.opposition.heads - theirs.total())
    share = share_lost(encounter, battle.state, loads_lost)
    outcome: Outcome = {
        "format": "skirmish-outcome",
        "version": 1,
        "encounter": encounter.id,
        "encounter_hash": encounter.digest(),
        "winner": "draw"
        if result.winner is None
        else "expedition"
        if result.winner == EXPEDITION
        else "opposition",
        "fates": fates,
        "opposition": {fate: theirs[fate] for fate in _ORDER},
        "luck_spent": state.luck_spent[EXPEDITION],
        "stores_lost": {
            name: lost for name, count in encounter.stores.items() if (lost := round(count * share))
        },
        "pack_animals_lost": round(encounter.pack_animals * share),
        "canoes_lost": round((encounter.canoes or 0) * share),
        "surprise": state.readiness or "ready",
        "scale": round(scale, 2),
        "seed": battle.seed,
        "rounds": result.rounds,
        "ended_by": _ENDINGS.get(result.ending, result.ending),
        "why": why_it_ended(state, result),
        "rules": battle.terms.rules.name,
        "meta": encounter.meta,
        "deeds": _deeds(party, battle, battle.log or entries),
    }
    if leader := next((unit for unit in foes if unit.roster.role == "chief"), None):
        outcome["opposition_leader"] = result.fates[leader.roster.id][0]
    return outcome


def _deeds(party: list[Unit], battle: Battle, entries: Iterable[Entry]) -> dict[str, Deeds]:
    """Each person's deeds. Where a figure stands for several people, the first gets the credit."""
    people, feats = {unit.roster.id: unit.roster.people for unit in party}, feats_in(battle.opening, entries)
    deeds: dict[str, Deeds] = {}
    for deed in ("wounds", "guarded"):
        for (unit, figure), count in feats[deed].items():
            if unit in people:
                deeds.setdefault(people[unit][figure][0], {})[deed] = count
    return deeds


_ENDINGS = {"held-out": "round-limit", "goal-lost": "goal"}
_ORDER: tuple[Fate, ...] = ("dead", "wounded", "fled", "captured", "fit")


def _fates(units: Iterable[Unit], result: Result, scale: float) -> Iterator[tuple[str, Fate]]:
    for unit in units:
        for people, fate in zip(unit.roster.people, result.fates[unit.roster.id], strict=True):
            # A bearer may stand for more people than an enemy figure could harm. The rest scatter.
            harmed = len(people) if unit.is_armed or fate not in ("dead", "wounded") else round(scale)
            yield from ((person, fate if number < harmed else "fled") for number, person in enumerate(people))


def _let_go(encounter: Encounter, party: list[Unit], fates: dict[str, Fate], room: int) -> dict[str, Fate]:
    """Frees those beyond the `room` prisoners that captors can hold: one figure may be many people."""
    counted = {people[0] for unit in party for people in unit.roster.people}
    others = [p for p in encounter.people() if fates[p.id] == "captured" and not (p.id in counted or p.held)]
    over = max(0, Counter(fates.values())["captured"] - room)
    return {person.id: "wounded" if person.wounded else "fled" for person in others[::-1][:over]}
