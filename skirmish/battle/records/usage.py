"""Counts the actions, weapons and traits that came into play in a battle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from skirmish.army.profiles import Trait
from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.position import within
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.auras import ap_gifts
from skirmish.battle.rules.courage import shaken_by_losses, shaken_by_wounds, stands_by_its_leader
from skirmish.battle.rules.traits import FromTrait
from skirmish.table.table import SLACK

NATURES = ("animal", "canoe")  # traits that say what a unit is, and so are never out of play


class Use(NamedTuple):
    roster: str  # the roster id of its owner
    kind: Literal["weapon", "trait", "action"]
    name: str


class Usage:
    """Counts uses. Call `note` with each action and the entries that it produced."""

    def __init__(self, battle: Battle) -> None:
        self._battle, self._units = battle, dict(battle.state.units)
        self._mover: Unit | None = None  # the last to move, until something else happens
        self._rerolling: int | None = None  # the side whose dice alone are new in the next roll
        self.counts = Counter[Use]()
        for unit in battle.opening:
            names = [name for name in NATURES if unit.has(name)]
            in_play = (item for item, ability in unit.profile.abilities if ability.in_play)
            names += [item.name for item in in_play if isinstance(item, Trait)]
            self.counts.update(Use(unit.roster.id, "trait", name) for name in names)

    def note(self, action: Action, entries: Iterable[e.Entry]) -> None:
        if not action.declines:
            self.counts[Use("", "action", action.tag)] += 1
        for entry in entries:
            for unit in entry.changed:
                self._units[unit.id] = unit
            for use in self._uses(entry.event):
                self.counts[use] += 1
            self._rerolling = entry.event.side if isinstance(entry.event, e.RolledAgain) else None

    def _uses(self, event: e.Event) -> Iterator[Use]:
        units, state = self._units, self._battle.state
        if isinstance(event, e.Changed):
            self._mover, unit = None, units[event.unit]
            if event.change in ("ordered", "spurred"):
                bonuses = unit.orders if event.change == "ordered" else ap_gifts(state, unit)
                yield from (self._of(each.owner, each.source) for each in bonuses)
        elif isinstance(event, e.Rolled):
            yield from self._in_a_roll(event)
        elif isinstance(event, e.Moved):
            self._mover = unit = units[event.unit]
            if unit.has("fearsome"):  # whoever it reaches would have to check
                for foe in (other for other in units.values() if other.side != unit.side and other.fighting):
                    if stands_by_its_leader(state, foe) and within(foe, unit, state.rules.bases.contact):
                        yield Use(foe.roster.id, "trait", "loyal")
            for name in ("jungle-craft", "amphibious"):
                if unit.has(name) and not unit.afloat:
                    ours, usual = state.footing(unit), state.table.footing(unit.radius)
                    if any(ours.cost(path) + SLACK < usual.cost(path) for path in event.paths):
                        yield Use(unit.roster.id, "trait", name)
        elif isinstance(event, e.Attacked):
            strike, self._mover = event.strike, None
            name = units[strike.attacker].roster.id if strike.attacker in units else strike.attacker
            yield Use(name, "weapon", strike.weapon.name)
        elif isinstance(event, e.Guarded):
            yield Use(units[event.unit].roster.id, "trait", "bodyguard")
        elif isinstance(event, e.Hurt) and stands_by_its_leader(state, unit := units[event.unit]):
            lost = event.lost
            if shaken_by_wounds(state, unit) if unit.is_character else shaken_by_losses(state, unit, lost):
                yield Use(unit.roster.id, "trait", "loyal")
        elif isinstance(event, e.FateRolled) and any(isinstance(w, FromTrait) for w, _ in event.modifiers):
            friends = (unit for unit in self._battle.opening if unit.side == units[event.unit].side)
            yield from (Use(unit.roster.id, "trait", "doctor") for unit in friends if unit.has("doctor"))

    def _in_a_roll(self, rolled: e.Rolled) -> Iterator[Use]:
        mover, is_new_check = self._mover, rolled.purpose == "courage" and self._rerolling is None
        if is_new_check and mover and mover.has("fearsome") and mover.side != rolled.throw.side:
            yield Use(mover.roster.id, "trait", "fearsome")
        for throw in (t for t in (rolled.throw, rolled.against) if t and self._rerolling in (None, t.side)):
            for name, _ in throw.pool.parts:
                if isinstance(name, FromTrait) and (name.owner or throw.unit in self._units):
                    yield self._of(name.owner or self._units[throw.unit].roster.id, name.trait)

    def _of(self, roster: str, item: str) -> Use:
        """The use of a named item, which may be a weapon or a trait, since both can give bonuses."""
        owner = next(unit for unit in self._battle.opening if unit.roster.id == roster)
        is_weapon = not owner.has(item) and any(weapon.name == item for weapon in owner.profile.weapons)
        return Use(roster, "weapon" if is_weapon else "trait", item)
