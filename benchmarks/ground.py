"""What hills and buildings do to a battle, and what the veteran does with them."""

from collections import Counter
from dataclasses import replace
from functools import cache

from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.units import Unit
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import Scenario, load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.table.layout import Layout
from skirmish.table.table import table_for

_TURNS_ON = {"the-mission": "building", "the-ridge": "hill"}


def without(layout: Layout, *kinds: str) -> Layout:
    return replace(layout, pieces=tuple(piece for piece in layout.pieces if piece.kind not in kinds))


class GroundUse:
    """Counts what each side does with the ground. Call `note` after each action."""

    def __init__(self, battle: Battle) -> None:
        self._state, self.counts = battle.state, Counter[str]()
        self._flat = table_for(without(battle.terms.layout, "hill"), battle.terms.rules)

    def note(self, action: Action, entries: list[e.Entry]) -> None:
        for entry in entries:
            match entry.event:
                case e.Attacked(strike) if strike.answers is None and not strike.bystander:
                    unit, target = (self._state.units[name] for name in (strike.attacker, strike.target))
                    sort = "shots" if strike.mode == "shot" else "blows"
                    self.counts[sort] += 1
                    self.counts[f"{sort} from above"] += strike.height > 0
                    self.counts[f"{sort} from below"] += strike.height < 0
                    self.counts[f"{sort} from indoors"] += self._is_indoors(unit)
                    self.counts[f"{sort} at a garrison"] += self._is_indoors(target)
                case e.Changed(name, "done") if (unit := self._state.units[name]).fighting:
                    self._note_shelter(unit)
                case e.Changed(_, "set-fire" | "beat-out" | "burned" as what):
                    self.counts[what] += 1

    def _is_indoors(self, unit: Unit) -> bool:
        return bool(self._state.table.indoors(unit.bases).any())

    def _note_shelter(self, unit: Unit) -> None:
        """For a unit with no shots that guns would see on a flat table: whether a hill hides it from all."""
        state = self._state
        if unit.is_armed and not (unit.profile.ranged_weapons or state.in_contact(unit)):
            guns = [each for each in state.enemies(unit) if each.profile.ranged_weapons]
            if any(self._flat.any_sees(gun.bases, unit.bases) for gun in guns):
                self.counts["halts"] += 1
                self.counts["halts in dead ground"] += not any(state.sees(gun, unit) for gun in guns)


@cache
def _scenario(name: str, *lacking: str) -> Scenario:
    scenario = load_scenario(shipped_scenarios()[name], standard_rules())
    terms = replace(scenario.terms, layout=without(scenario.terms.layout, *lacking))
    return replace(scenario, terms=terms)
