"""Counts the actions, weapons and traits that came into play in a battle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from skirmish.army.profiles import Trait
from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.position import within
from skirmish.battle.engine.units import Roster, Unit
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
        self.counts = Counter(
            Use(unit.roster.id, "trait", name)
            for unit in battle.opening
            for name in NATURES
            if unit.has(name)
        )
        self.counts.update(
            Use(unit.roster.id, "trait", item.name)
            for unit in battle.opening
            for item, ability in unit.profile.abilities
            if ability.in_play and isinstance(item, Trait)
        )

    def note(self, action: Action, entries: Iterable[e.Entry]) -> None:
        if not action.declines:
            self.counts[Use("", "action", action.tag)] += 1
        for entry in entries:
            for unit in entry.changed:
                self._units[unit.id] = unit
            for use in self._uses(entry.event):
                self.counts[use] += 1

    def _uses(self, event: e.Event) -> Iterator[Use]:
        units, state = self._units, self._battle.state
        if isinstance(event, e.Changed):
            self._mover, unit = None, units[event.unit]
            if event.change in ("ordered", "spurred"):
                gifts = unit.orders if event.change == "ordered" else ap_gifts(state, unit)
                yield from (self._of(gift.owner, gift.source) for gift in gifts)
        elif isinstance(event, e.Rolled):
            yield from self._in_a_roll(event)
        elif isinstance(event, e.Moved):
            self._mover = unit = units[event.unit]
            if unit.has("fearsome"):  # whoever it reaches would have to check
                steady = (
                    other
                    for other in units.values()
                    if other.side != unit.side and other.fighting and stands_by_its_leader(state, other)
                )
                yield from (
                    Use(o.roster.id, "trait", "loyal")
                    for o in steady
                    if within(o, unit, state.rules.bases.contact)
                )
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
            if (
                shaken_by_wounds(state, unit)
                if unit.is_character
                else shaken_by_losses(state, unit, event.lost)
            ):
                yield Use(unit.roster.id, "trait", "loyal")
        elif isinstance(event, e.FateRolled) and any(
            isinstance(why, FromTrait) for why, _ in event.modifiers
        ):
            yield from (Use(r.id, "trait", "doctor") for r in self._having("doctor", units[event.unit].side))

    def _in_a_roll(self, rolled: e.Rolled) -> Iterator[Use]:
        mover = self._mover
        if (
            rolled.purpose == "courage"
            and mover
            and mover.has("fearsome")
            and mover.side != rolled.throw.side
        ):
            yield Use(mover.roster.id, "trait", "fearsome")
        for throw in filter(None, (rolled.throw, rolled.against)):
            for name, _ in throw.pool.parts:
                if isinstance(name, FromTrait) and (name.owner or throw.unit in self._units):
                    yield self._of(name.owner or self._units[throw.unit].roster.id, name.trait)

    def _of(self, roster: str, item: str) -> Use:
        """The use of a named item, which may be a weapon or a trait, since both can give bonuses."""
        owner = next(unit for unit in self._battle.opening if unit.roster.id == roster)
        is_weapon = not owner.has(item) and any(weapon.name == item for weapon in owner.profile.weapons)
        return Use(roster, "weapon" if is_weapon else "trait", item)

    def _having(self, trait: str, side: int) -> list[Roster]:
        return [unit.roster for unit in self._battle.opening if unit.side == side and unit.has(trait)]
