"""Keeps the camera on the fight, and on the unit that is chosen."""

from skirmish.battle.engine.position import gap
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.spoils import lying_loads
from skirmish.table.layout import Point
from skirmish.table.outlines import corners_of
from skirmish.ui.battle.board.viewport import Viewport

_MARGIN = 3.5  # inches
_FIGHTING = 18.0  # inches from an enemy
# The inches that the frame's height holds when a man is just over 40 pixels tall at 1920×1080.
_FIGHT_FRAME = 30.0


class Framer:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._framed: tuple[object, ...] = ()
        self._wanted: list[Point] = []  # the figures that were last brought into view

    def follow(self, view: View, chosen: Unit | None, live: bool) -> None:
        """Glides only when it is worth it, since it is hard to click under a moving camera."""
        viewport = self._viewport
        if not view.round or view.result:
            return
        if not viewport.moved_by_player:
            self._frame(view)
        if not viewport.gliding:
            strike = view.decision.strike if live and view.decision else None
            units = (
                [view.units[strike.attacker], view.units[strike.target]] if strike else filter(None, [chosen])
            )
            if (wanted := [place for unit in units for place in unit.places]) != self._wanted:
                viewport.bring_into_view(*wanted)
            self._wanted = wanted

    def _frame(self, view: View) -> None:
        viewport, before = self._viewport, self._framed
        self._framed = (view.round, view.side, viewport.camera.frame, viewport.camera.tilt)
        if self._framed == before or not (places := _places_to_show(view)):
            return
        (centre, level), fight = viewport.framing(places, _MARGIN), _fighting(view)
        least = viewport.level_showing(_FIGHT_FRAME) if fight else 0.0
        if level < least:
            # It shows as much besides the fight as it can, at the least size that a fight is shown at.
            centre, level, places = viewport.centre_near(centre, least, fight), least, fight
        new_view = before[2:] != self._framed[2:]
        if new_view or viewport.level < max(level - 1, least) or not viewport.shows(places):
            viewport.glide(centre, level)
        self._wanted = []

    def toggle(self) -> None:
        """Switches between showing the whole table and following the fight."""
        if self._viewport.moved_by_player and self._viewport.whole:
            self._viewport.moved_by_player, self._framed = False, ()
        else:
            self._viewport.show_all()


def _places_to_show(view: View) -> list[Point]:
    """The points to keep in view: every figure and its building, the flags, and the side's destination."""
    terms, goal = view.terms, view.terms.sides[view.side].goal
    places = [place for unit in view.units.values() if unit.on_table for place in unit.places]
    ours = [unit.places[0] for unit in view.on_table(view.side)]
    bound = [terms.layout.beside(goal.edge, place) for place in ours] if goal.edge else []
    flags = (objective.at for objective in terms.flags)
    held = {view.table.building_at(place) for place in places}
    walls = [at for k in held if k is not None for at in corners_of(view.table.buildings[k].floor.envelope)]
    return [*places, *walls, *flags, *(at for _, at in lying_loads(view)), *bound, *goal.area]


def _fighting(view: View) -> list[Point]:
    """The places of the units that are near an enemy."""
    ours, theirs = ([unit for unit in view.on_table(side) if unit.places] for side in (0, 1))
    near = [unit for a in ours for b in theirs if gap(a, b) <= _FIGHTING for unit in (a, b)]
    return list(dict.fromkeys(place for unit in near for place in unit.places))
