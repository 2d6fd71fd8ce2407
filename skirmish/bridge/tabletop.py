"""The outcome of an encounter that a club has fought with its own miniatures."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.events import Ending
from skirmish.battle.engine.state import Result, State
from skirmish.battle.engine.terms import Fate, Terms
from skirmish.battle.goals import all_goals
from skirmish.bridge.concluding import conclude
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.muster import EXPEDITION, OPPOSITION
from skirmish.bridge.outcome import Outcome
from skirmish.dice.streams import Stream
from skirmish.files.errors import BadInput
from skirmish.scenario.building import Scenario
from skirmish.wording import counted

LOSSES: tuple[Fate, ...] = ("wounded", "dead", "fled", "captured")


@dataclass(frozen=True)
class Tally:
    ending: str  # one of `endings`
    rounds: int
    luck_spent: int
    losses: Mapping[str, Mapping[Fate, int]]  # figures, by unit
    loads_lost: int = 0


def endings(terms: Terms) -> dict[str, tuple[int | None, Ending]]:
    """The possible endings by label. They decide what becomes of the baggage and the carried wounded."""
    found: dict[str, tuple[int | None, Ending]] = {"The expedition beat them off": (EXPEDITION, "losses")}
    if terms.sides[EXPEDITION].goal.edge:
        found["The expedition got through"] = (EXPEDITION, "goal")
    if (goal := all_goals()[terms.sides[OPPOSITION].goal.kind]).deed:
        label = "The animals took their prey" if goal.counts_enemy_figures else "They got what they came for"
        found[label] = (OPPOSITION, "goal")
    return found | {
        "The expedition was driven off": (OPPOSITION, "losses"),
        "The expedition was overrun": (OPPOSITION, "nobody-left"),
        "A draw": (None, "round-limit"),
    }


def loads_to_lose(terms: Terms, ending: str) -> tuple[int, int]:
    """The fewest and the most loads that the expedition can have lost, if it ended so."""
    loads = [load for load in terms.objectives if load.stores]
    (winner, how), every = endings(terms).get(ending, (None, "")), len(loads)
    if winner is not None and how == "goal":
        goal = terms.sides[winner].goal
        wanted = goal.loads if all_goals()[goal.kind].takes_stores else 0
        return (0, every - wanted) if winner == EXPEDITION else (wanted, every)
    if winner != OPPOSITION:
        return 0, every
    all_left = how == "nobody-left" or not any(load.baggage for load in loads)
    return every if all_left else math.floor(every * terms.rules.encounters.left_behind), every


def outcome_of(encounter: Encounter, staged: Scenario, seed: int, tally: Tally) -> Outcome:
    units, fates = [], {}
    if not 0 <= tally.luck_spent <= encounter.explorer.talents.luck:
        raise BadInput("that is more Luck than the explorer had.")
    if not 0 <= tally.loads_lost <= sum(load.stores for load in staged.terms.objectives):
        raise BadInput("that is more loads than the expedition had.")
    for unit in (unit for unit in staged.units if not unit.roster.decoy):
        lost = list(Counter(tally.losses.get(unit.id, {})).elements())
        if len(lost) > unit.size:
            raise BadInput(f"{unit.name} has {counted(unit.size, 'figure')}, and cannot lose {len(lost)}.")
        # The last figures fall first, as a party lists those whom it cares about first.
        # A character who came wounded is no better for the fight.
        standing: list[Fate] = ["wounded" if unit.vit < unit.profile.vit else "fit"] * (unit.size - len(lost))
        fates[unit.id] = (*standing, *lost)
        fallen = tuple((figure, (0.0, 0.0)) for figure in unit.figures[len(standing) :])
        drowned = tuple(
            f for f, fate in enumerate(lost, len(standing)) if unit.afloat and fate in ("dead", "wounded")
        )
        units.append(
            unit.but(
                figures=unit.figures[: len(standing)],
                places=(),
                fallen=fallen,
                drowning=drowned,
                status="safe",
            )
        )
    state, (winner, ending) = State(staged.terms, units, Stream(seed)), endings(staged.terms)[tally.ending]
    state.luck_spent, state.result = (
        (tally.luck_spent, 0),
        Result(winner, ending, tally.rounds, (0.0, 0.0), fates),
    )
    outcome = conclude(encounter, Battle(state, seed, units, None), loads_lost=tally.loads_lost)
    del outcome["surprise"], outcome["deeds"]  # only those at the table know them
    loads = sum(load.stores for load in staged.terms.objectives)
    lost_loads = f" The expedition lost {tally.loads_lost} of {counted(loads, 'load')}." * bool(
        tally.loads_lost
    )
    outcome["why"] = f"{tally.ending}.{lost_loads}"
    return outcome
