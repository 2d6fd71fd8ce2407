"""A battle as it looked at one moment of its log. Events are applied as stored, and never judged again."""

from collections.abc import Iterable

from skirmish.battle.engine.events import (
    Attacked,
    Changed,
    Deployed,
    Entry,
    Revealed,
    Rolled,
    RoundBegan,
    Scored,
)
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import unit_seen_by


class Scene:
    def __init__(self, terms: Terms, opening: Iterable[Unit], side: int) -> None:
        """Starts from the opening units, as `side` saw them."""
        self.terms, self.side = terms, side
        seen = (unit_seen_by(unit, side, terms.rules) for unit in opening)
        self.units = {unit.id: unit for unit in seen if unit}
        self.round = 0
        self.earned = (0, 0)
        self.active: str | None = None
        self.within_reach = ""  # wording for the last attack's reach, such as "in sight"
        self.last_hit: Rolled | None = None
        self.harmful = 0  # how many of the last damage rolls did harm

    def apply(self, entry: Entry) -> None:
        """Applies an entry that has already been filtered by this side's seat."""
        event = entry.event
        if isinstance(event, Revealed) and event.marker:
            self.units.pop(event.marker, None)
            self.active = event.unit if self.active == event.marker and not event.decoy else self.active
        elif isinstance(event, Attacked):
            shot = "under the blast" if event.strike.burst else "in sight"
            self.within_reach = shot if event.strike.mode == "shot" else "within reach"
        elif isinstance(event, Rolled) and event.purpose == "hit":
            self.last_hit = event
        elif isinstance(event, Rolled) and event.purpose == "damage":
            self.harmful = sum(margin > 0 for margin in event.margins)
        elif isinstance(event, Deployed):
            for name in event.renamed:
                del self.units[name]
        elif isinstance(event, Scored):
            first, second = (
                had + event.points * (side == event.side) for side, had in enumerate(self.earned)
            )
            self.earned = (first, second)
        elif isinstance(event, RoundBegan):
            self.round, self.active = event.round, None
        elif isinstance(event, Changed) and event.change in ("activated", "done"):
            self.active = event.unit if event.change == "activated" else None
        self.units.update((unit.id, unit) for unit in entry.changed)
