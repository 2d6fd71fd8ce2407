"""Leaving the canoes. What a unit afloat may not do is in the rule for each action."""

from typing import ClassVar

import numpy as np

from skirmish.battle.engine.action import Action, ChangeWords
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.events import Moved
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.rules import hiding
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.contact import meet
from skirmish.battle.rules.movement import may_move
from skirmish.rules.ruleset import Rules
from skirmish.table.placing import nearest_room
from skirmish.table.table import as_bases
from skirmish.wording import format_number


class Land(Action):
    tag, title, key, order, topic = "land", "Land", "u", 100, "moving"
    advice = "Step ashore, and leave the canoes for good."
    changes: ClassVar = {"landed": ChangeWords("{name} landed.", "Ashore")}

    @classmethod
    def cost(cls, rules: Rules) -> float:
        return rules.canoes.land_ap

    def plan(self, position: Position) -> Plan:
        unit, rules = position.acting, position.rules.canoes
        require(unit.afloat, "The unit is not in canoes.")
        require(not unit.has("canoe"), "A canoe stays on the water.")
        require(not position.in_contact(unit), "A unit in close combat cannot land.")
        may_move(position)
        footing, bases, places = position.footing(unit.but(afloat=False)), position.other_bases(unit), []
        for place in unit.places:
            dry = nearest_room(footing, bases, place, rules.land_within + 2 * unit.radius)
            if dry is None:
                inches = format_number(rules.land_within)
                raise Illegal(f'To land, every figure needs dry ground within {inches}".')
            places.append(dry)
            bases = np.concatenate((bases, as_bases([dry], unit.radius)))
        paths = tuple(zip(unit.places, places, strict=True))

        def carry_out(state: State) -> None:
            state.note(moved_ap=state.turn.moved_ap + rules.land_ap)
            state.change(unit.id, places=tuple(places), afloat=False, moved=True)
            state.emit(Moved(unit.id, paths, "settle"))
            state.change(unit.id, "landed")
            hiding.reveal_the_exposed(state)
            meet(state, state.acting)

        return Plan(carry_out, rules.land_ap, paths)

    @classmethod
    def has_button(cls, position: Position) -> bool:
        return position.acting.afloat and not position.acting.prone

    @classmethod
    def reference(cls, rules: Rules) -> str:
        return f'Land: {cls.cost(rules):g} AP, within {rules.canoes.land_within:g}" of dry ground.'
