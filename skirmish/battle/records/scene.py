"""A battle as it looked at one moment of its log. Events are applied as stored, and never judged again."""

from collections.abc import Iterable

from skirmish.battle.engine import events as e
from skirmish.battle.engine.position import added_for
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
        self.last_hit: e.Rolled | None = None
        self.harmful = 0  # how many of the last damage rolls did harm

    def apply(self, entry: e.Entry) -> None:
        """Applies an entry that has already been filtered by this side's seat."""
        match event := entry.event:
            case e.Revealed() if event.marker:
                self.units.pop(event.marker, None)
                self.active = event.unit if self.active == event.marker and not event.decoy else self.active
            case e.Attacked(strike):
                shot = "under the blast" if strike.burst else "in sight"
                self.within_reach = shot if strike.mode == "shot" else "within reach"
            case e.Rolled(purpose="hit"):
                self.last_hit = event
            case e.Rolled(purpose="damage"):
                self.harmful = sum(margin > 0 for margin in event.margins)
            case e.Rolled(purpose="volley"):
                self.harmful = event.throw.goals
            case e.Deployed():
                for name in event.renamed:
                    del self.units[name]
            case e.Scored():
                self.earned = added_for(event.side, event.points, self.earned)
            case e.RoundBegan():
                self.round, self.active = event.round, None
            case e.Changed(change="activated" | "done"):
                self.active = event.unit if event.change == "activated" else None
        self.units.update((unit.id, unit) for unit in entry.changed)
