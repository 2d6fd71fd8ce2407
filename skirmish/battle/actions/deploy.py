"""Setting a unit on the table, and ending a side's deployment."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from skirmish.battle.engine.action import Action
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.events import Deployed
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.views import View
from skirmish.battle.rules import scouting
from skirmish.battle.rules.blinds import name_markers
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.deployment import bases_needed, inside, may_be_placed, places_anywhere, to_deploy
from skirmish.battle.rules.formation import check_chain, check_room, kept_clear
from skirmish.table.layout import Point
from skirmish.wording import format_number


@dataclass(frozen=True)
class Deploy(Action):
    unit: str
    places: tuple[Point, ...]
    tag, title, order, answers = "deploy", "Deploy", 1, ("deploy",)

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        """One possible placement for each unit that has yet to deploy."""
        found = {}  # units with the same bases and footing would be given the same places
        for unit in (unit for unit in to_deploy(view, view.side) if unit.status == "waiting"):
            if (sort := (view.footing(unit), bases_needed(unit))) not in found:
                found[sort] = places_anywhere(view, unit, view.terms.layout.centre)
            if places := found[sort]:
                yield cls(unit.id, places)

    def plan(self, position: Position) -> Plan:
        require(self.unit in position.asked.units, "That unit is not yours to deploy.")
        unit = scouting.called_back(position.units[self.unit])
        require(may_be_placed(unit), "That unit marches in the column. Change the order of march.")
        ahead = len(self.places) == 1 and self.places[0] in scouting.free_positions(position, unit)
        unit = scouting.sent_ahead(position, unit) if ahead else unit
        require(len(self.places) == bases_needed(unit), f"The unit needs {bases_needed(unit)} places.")
        require(all(math.isfinite(x + y) for x, y in self.places), "That place is off the table.")
        placed = unit.but(places=tuple((float(x), float(y)) for x, y in self.places), status="placed")
        areas = position.terms.sides[unit.side].areas
        require(
            ahead or all(inside(areas, placed.bases).tolist()),
            "Every figure must be in your deployment area.",
        )
        check_room(position, unit, placed.places)
        check_chain(position, unit.but(places=()), placed.places)
        clear = position.rules.deployment.clear_of_enemies
        enemies = kept_clear(position.enemy_bases(unit), clear)
        if not all(position.footing(unit).has_room(place, enemies) for place in placed.places):
            raise Illegal(f'Figures deploy more than {format_number(clear)}" from any enemy.')

        def carry_out(state: State) -> None:
            state.put(placed)
            state.change(unit.id, "placed")

        return Plan(carry_out)


class Ready(Action):
    tag, title, answers = "ready", "Ready", ("deploy",)

    def plan(self, position: Position) -> Plan:
        side = position.asked.side
        for unit in to_deploy(position, side):
            if unit.status == "waiting" and places_anywhere(position, unit, position.terms.layout.centre):
                raise Illegal(f"{unit.name} has still to be deployed.")

        def carry_out(state: State) -> None:
            units = to_deploy(state, side)
            blinds = [unit for unit in units if unit.blind and unit.status == "placed"]
            for unit in units:
                if unit not in blinds:
                    # One that found no room never reaches the battle.
                    state.change(unit.id, status="fighting" if unit.status == "placed" else "absent")
            taken = sum(unit.id != unit.roster.id for unit in state.units.values())
            for marker in name_markers(blinds, taken):
                state.put(marker.but(status="fighting"), was=marker.roster.id)
            state.deploying = state.deploying[1:]
            state.emit(Deployed(side, tuple(unit.id for unit in blinds)))
            for unit in units:
                if unit.ahead and unit.places:
                    state.change(unit.id, "scouting")

        return Plan(carry_out)
