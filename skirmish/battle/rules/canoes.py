"""Leaving the canoes. What a unit afloat may not do is in the rule for each action."""

import numpy as np

from skirmish.battle.actions import Illegal, Land
from skirmish.battle.events import Moved
from skirmish.battle.position import Position
from skirmish.battle.rules import hiding
from skirmish.battle.rules.checks import figure, require
from skirmish.battle.rules.contact import meet
from skirmish.battle.rules.movement import may_move
from skirmish.battle.state import Plan, State
from skirmish.table.placing import nearest_room
from skirmish.table.table import as_bases


def land(position: Position, action: Land) -> Plan:
    unit, rules = position.acting, position.rules.canoes
    require(unit.afloat, "The unit is not in canoes.")
    require(not unit.has("canoe"), "A canoe stays on the water.")
    require(not position.in_contact(unit), "A unit in close combat cannot land.")
    may_move(position)
    footing, bases, places = position.footing(unit.but(afloat=False)), position.other_bases(unit), []
    for place in unit.places:
        dry = nearest_room(footing, bases, place, rules.land_within + 2 * unit.radius)
        if dry is None:
            raise Illegal(f'To land, every figure needs dry ground within {figure(rules.land_within)}".')
        places.append(dry)
        bases = np.concatenate((bases, as_bases([dry], unit.radius)))
    paths = tuple(zip(unit.places, places, strict=True))

    def carry_out(state: State) -> None:
        state.note(moved_ap=state.turn.moved_ap + rules.land_ap)
        state.change(unit.id, places=tuple(places), afloat=False)
        state.emit(Moved(unit.id, paths, "settle"))
        state.change(unit.id, "landed")
        hiding.reveal_the_exposed(state)
        meet(state, state.acting)

    return Plan(carry_out, rules.land_ap, paths)
