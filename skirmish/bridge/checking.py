"""Refuses an outcome that no fight of its encounter could have had."""

import json
from collections import Counter
from typing import get_args

from skirmish.army.forces import load_force, shipped_forces
from skirmish.battle.engine.terms import FATES, Readiness
from skirmish.bridge.encounter import MOST_PEOPLE, Encounter
from skirmish.bridge.habits import habits_of
from skirmish.bridge.muster import is_fielded
from skirmish.bridge.outcome import Outcome
from skirmish.dice.streams import check_seed
from skirmish.files.errors import BadInput, fold, shorten, unknown, within
from skirmish.rules.files import standard_rules

_ENDINGS = ("goal", "round-limit", "losses", "nobody-left", "withdrawal", "surrender")
_MOST_ROUNDS = 100  # that house rules or the miniatures form allow


def check_possible(encounter: Encounter, outcome: Outcome) -> None:
    for check in (_fates, _deeds, _opposition, _losses, _ending, _conditions):
        check(encounter, outcome)
    # A club that fights with miniatures rolls its own surprise, and may enter whatever fates it likes.
    if "surprise" in outcome:
        _fates_suit_the_ending(encounter, outcome)


def _fates(encounter: Encounter, outcome: Outcome) -> None:
    people = encounter.people()
    sent = {encounter.explorer.id, *(person.id for person in people)}
    if odd := sorted(sent ^ outcome["fates"].keys()):
        raise BadInput(f'fates: "{shorten(odd[0])}" {"has no fate" if odd[0] in sent else "was never sent"}.')
    if encounter.explorer.held and outcome["fates"][encounter.explorer.id] == "fled":
        raise BadInput("fates: an explorer who was held is freed, still held or dead, and cannot have fled.")
    for person in people:
        if not is_fielded(person) and outcome["fates"][person.id] == "fit":
            raise BadInput(f'fates: "{shorten(person.id)}" was carried wounded, and cannot come out fit.')


def _deeds(encounter: Encounter, outcome: Outcome) -> None:
    if odd := sorted(outcome.get("deeds", {}).keys() - outcome["fates"].keys()):
        raise BadInput(f'deeds: "{shorten(odd[0])}" was never sent.')


def _opposition(encounter: Encounter, outcome: Outcome) -> None:
    counts, heads = outcome["opposition"], _heads(encounter)
    total, is_complete = sum(counts.values()), counts.keys() == set(FATES)
    if heads is None:
        if total > MOST_PEOPLE or (is_complete and not total):
            raise BadInput(f"opposition: {shorten(total)} have a fate, and a side has 1 to {MOST_PEOPLE}.")
    elif total > heads or (is_complete and total < heads):
        raise BadInput(f"opposition: {shorten(total)} have a fate, but there were {heads}.")


def _heads(encounter: Encounter) -> int | None:
    """The opposition's head count. None for a user's force file, which may have changed since."""
    foes = encounter.opposition
    if not foes.force:
        return foes.heads
    path = shipped_forces().get(fold(foes.force))
    return sum(unit.figures for unit in load_force(path, standard_rules())) if path else None


def _losses(encounter: Encounter, outcome: Outcome) -> None:
    if outcome["luck_spent"] > encounter.explorer.talents.luck:
        raise BadInput("luck_spent: that is more Luck than the explorer had.")
    for name, lost in outcome["stores_lost"].items():
        if lost > encounter.stores.get(name, 0):
            raise BadInput(f'stores_lost: that is more "{shorten(name)}" than the expedition had.')
    for key, lost, had in (
        ("pack_animals_lost", outcome.get("pack_animals_lost", 0), encounter.pack_animals),
        ("canoes_lost", outcome.get("canoes_lost", 0), encounter.canoes or 0),
    ):
        if lost > had:
            raise BadInput(f"{key}: {shorten(lost)} were lost, but the expedition had {had or 'none'}.")


def _ending(encounter: Encounter, outcome: Outcome) -> None:
    ending, winner, rounds = outcome["ended_by"], outcome["winner"], outcome["rounds"]
    with within("ended_by"):
        if ending not in _ENDINGS:
            raise unknown("ending", ending, _ENDINGS)
        if winner == "draw" and ending in ("goal", "surrender"):
            raise BadInput(f"a fight that ends by {ending} is not a draw.")
        if ending == "goal" and winner not in _sides_with_goals(encounter):
            raise BadInput(f"the {winner} has no goal that ends this kind of fight.")
    if rounds > _MOST_ROUNDS:
        raise BadInput(f"rounds: no fight lasts more than {_MOST_ROUNDS}.")
    if not rounds and ending in ("round-limit", "losses"):
        raise BadInput(f"rounds: a fight that ends by {ending} has had at least one.")


def _sides_with_goals(encounter: Encounter) -> list[str]:
    """The sides that can win by a goal. This must agree with the goals that staging.py sets."""
    goals = {"expedition": encounter.kind in ("ambush", "river-ambush", "rescue")}
    goals["opposition"] = encounter.kind in ("ambush", "camp-attack", "rescue")
    if animal := encounter.opposition.animal:
        goals = {"expedition": habits_of(animal).may_be_passed, "opposition": habits_of(animal).hunts}
    return [side for side, has_one in goals.items() if has_one]


def _conditions(encounter: Encounter, outcome: Outcome) -> None:
    with within("seed"):
        check_seed(outcome["seed"])
    largest = max(1 + len(encounter.people()), encounter.opposition.heads)
    if not 1 <= outcome.get("scale", 1) <= largest:
        raise BadInput(f"scale: a figure stands for 1 to {largest} of these people.")
    surprise, given = outcome.get("surprise"), encounter.surprise
    if surprise is not None and surprise not in get_args(Readiness):
        raise BadInput(f"surprise: {unknown('surprise', surprise, get_args(Readiness))}")
    # A fight that is given up before its first round has had no surprise.
    if given and surprise not in (None, given) and (outcome["rounds"] or surprise != "ready"):
        raise BadInput(f"surprise: the encounter says that the expedition was {given}, not {surprise}.")
    if not _is_same_json(outcome["meta"], encounter.meta):
        raise BadInput("meta: it is not as it was sent.")


def _is_same_json(one: object, other: object) -> bool:
    try:
        return bool(json.loads(json.dumps(one)) == other)
    except (TypeError, ValueError, RecursionError):
        return False


def _fates_suit_the_ending(encounter: Encounter, outcome: Outcome) -> None:
    """Checks the fates against the ending. Even the winner may have prisoners taken from it."""
    winner, ending = outcome["winner"], outcome["ended_by"]
    sides = {"expedition": Counter(outcome["fates"].values()), "opposition": Counter(outcome["opposition"])}
    for side, fates in sides.items():
        has_lost, gone = winner not in (side, "draw"), fates["dead"] + fates["fled"] + fates["captured"]
        heads = fates.total() if side == "expedition" else _heads(encounter)
        # A beast may fall in the act of taking its prey.
        took_prey = side == "opposition" and ending == "goal"
        if side == winner and not took_prey and gone == heads:
            raise BadInput(f"winner: the {side} cannot have won, since all of it is dead, fled or captured.")
        # A side that finds no room on the table is gone at once, and unharmed.
        if has_lost and ending == "nobody-left" and fates["fit"] == heads and outcome["rounds"] > 1:
            raise BadInput(f"ended_by: nobody-left, but all of the {side} is fit.")
