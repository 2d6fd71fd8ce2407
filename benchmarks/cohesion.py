"""Watches whether each side fights as one: its spearmen get to strike, and its leader keeps with his men."""

from skirmish.battle.engine import events as e
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.position import within
from skirmish.battle.engine.units import Unit

_NEAR_THE_ENEMY, _WITH_HIS_MEN = 12.0, 6.0  # inches


class Cohesion:
    def __init__(self, battle: Battle) -> None:
        self._state, self._attackers = battle.state, set[str]()
        self.leader_alone = [False, False]

    def note(self, entries: list[e.Entry]) -> None:
        for entry in entries:
            event = entry.event
            if isinstance(event, e.Attacked) and event.strike.answers is None:
                self._attackers.add(event.strike.attacker)
            elif isinstance(event, e.Changed) and event.change == "done":
                unit = self._state.units.get(event.unit)
                if unit and unit.roster.leader and unit.fighting and self._is_alone(unit):
                    self.leader_alone[unit.side] = True

    def idle_groups(self, side: int) -> tuple[int, int]:
        """The groups with only close weapons that never attacked, and all such groups that came on."""
        groups = [
            unit
            for unit in self._state.units.values()
            if unit.side == side and unit.is_armed and unit.status != "reserve"
            if not (unit.is_character or unit.profile.ranged_weapons)
        ]
        return sum(unit.roster.id not in self._attackers for unit in groups), len(groups)

    def _is_alone(self, leader: Unit) -> bool:
        def is_near(units: list[Unit], inches: float) -> bool:
            return any(
                within(leader, unit, inches) for unit in units if not (unit.is_character or unit.roster.decoy)
            )

        state = self._state
        near_the_enemy = is_near(state.enemies(leader), _NEAR_THE_ENEMY)
        return near_the_enemy and not is_near(state.friends(leader), _WITH_HIS_MEN)
