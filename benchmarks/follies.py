"""Watches a battle for deeds that a wargamer would laugh at. Animals are let off."""

from collections import Counter
from collections.abc import Iterator

from skirmish.battle.engine import events as e
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.position import gap, within
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit

FOLLIES = {
    "bare-handed": "A shooter with no close weapon goes into close combat",
    "few-arrive": "A charge by five or more, of whom a quarter or fewer strike",
    "before-the-guns": 'A character with no group within 6" walks that near four or more unfired guns',
    "lone-charge": 'A character closes with a steady group of three or more, with no armed friend within 6"',
    "stops-short": 'A group with no shots, which could have struck, walks to within 2" and does not',
    "leaves-its-guard": "A leader walks further from its bodyguard than that can make up in the round",
    "fights-on-alone": "A leader attacks four or more, unengaged, with none of its steady groups left",
}
_NEAR = 6.0
_AT_HAND = 2.0


class Follies:
    def __init__(self, battle: Battle) -> None:
        self._state, self.counts = battle.state, Counter[str]()
        self._began: Unit | None = None
        self._was_engaged = self._attacked = False
        self._stood: dict[str, Unit] = {}  # as the activation began, since a beaten enemy gives ground

    def note(self, entries: list[e.Entry]) -> None:
        for entry in entries:
            event, state = entry.event, self._state
            if isinstance(event, e.Changed) and event.change == "activated":
                unit = next(unit for unit in entry.changed if unit.id == event.unit)
                self._began = None if unit.has("animal") or unit.broken or unit.blind else unit
                self._stood = dict(state.units)
                self._was_engaged, self._attacked = bool(state.in_contact(unit)), False
            elif isinstance(event, e.Attacked) and self._is_of_its_own_will(event.strike):
                self._attacked = True
                self.counts.update(self._in_attacking(event.strike))
            elif isinstance(event, e.Changed) and event.change == "dived":
                self._attacked |= self._began is not None and self._began.id == event.unit  # or it tried to
            elif isinstance(event, e.Changed) and event.change == "done" and self._began:
                self.counts.update(self._in_moving(self._began, state.units[self._began.id]))

    def _is_of_its_own_will(self, strike: Strike) -> bool:
        acting = self._began is not None and self._began.id == strike.attacker
        return acting and strike.answers is None and not (self._was_engaged or strike.bystander)

    def _in_attacking(self, strike: Strike) -> Iterator[str]:
        state, unit = self._state, self._began
        assert unit is not None
        # The dice may have been rolled by now, so those who were there are counted with their fallen.
        target, friends = state.units[strike.target], [f for f in state.friends(unit) if f.is_armed]
        if strike.mode != "shot":
            if unit.profile.ranged_weapons and not unit.profile.close_weapons:
                yield "bare-handed"
            if strike.mode == "charge" and unit.size >= max(5, 4 * len(strike.figures)):
                yield "few-arrive"
            steady = target.is_armed and not target.routed and max(target.size, len(strike.exposed)) >= 3
            if (
                unit.is_character
                and steady
                and not any(_is_by(friend, self._stood.get(target.id, target)) for friend in friends)
            ):
                yield "lone-charge"
        groups = [
            u for u in state.units.values() if u.side == unit.side and not (u.is_character or u.roster.decoy)
        ]
        gone = groups and not any((u.on_table and not u.broken) or u.status == "reserve" for u in groups)
        if unit.roster.leader and gone and sum(u.size for u in state.enemies(unit)) >= 4:
            yield "fights-on-alone"

    def _in_moving(self, was: Unit, unit: Unit) -> Iterator[str]:
        state = self._state
        if not (unit.fighting and unit.places != was.places) or unit.broken:
            return
        if not unit.is_character:
            yield from ["stops-short"] * self._stops_short(was, unit)
            return
        groups = [f for f in state.friends(unit) if f.is_armed and not f.is_character]
        guns = [
            enemy
            for enemy in state.enemies(unit)
            if enemy.size >= 4 and enemy.profile.ranged_weapons and not (enemy.broken or enemy.hidden)
            if (enemy.holding or not enemy.done) and not state.in_contact(enemy)
        ]
        exposed = any(
            gap(unit, each) < min(_NEAR, gap(was, each)) and state.sees(each, unit) for each in guns
        )
        if exposed and not (state.in_contact(unit) or any(within(unit, f, _NEAR) for f in groups)):
            yield "before-the-guns"
        guards = [f for f in state.friends(unit) if f.has("bodyguard") and not f.broken]
        reach = state.rules.bodyguard.within
        left = all(
            gap(unit, guard) > reach + (_NEAR / 2 if guard.done else guard.full_ap) for guard in guards
        )
        if unit.roster.leader and left and any(within(was, guard, reach) for guard in guards):
            yield "leaves-its-guard"

    def _stops_short(self, was: Unit, unit: Unit) -> bool:
        state = self._state
        if (
            self._attacked
            or self._was_engaged
            or not unit.is_armed
            or unit.profile.ranged_weapons
            or was.prone
        ):
            return False
        reach = was.full_ap - state.rules.close_combat.ap
        return any(
            gap(unit, enemy) < min(_AT_HAND, gap(was, enemy)) and gap(was, enemy) <= reach
            for enemy in state.enemies(unit)
            if not (enemy.hidden or enemy.captive or state.table.indoors(enemy.bases).all())
        )


def _is_by(friend: Unit, target: Unit) -> bool:
    return bool(target.places) and within(friend, target, _NEAR)
