"""Keeps the camera on the fight, until the player zooms or pans."""

from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.spoils import lying_loads
from skirmish.table.layout import Point
from skirmish.ui.battle.board.viewport import Viewport

_MARGIN = 3.5  # inches


class Framer:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._framed: object = None

    def follow(self, view: View, chosen: Unit | None) -> None:
        """Reframes about once a round, since it is hard to click under a moving camera."""
        viewport = self._viewport
        if viewport.moved_by_player or not view.round or view.result:
            return
        camera = viewport.camera
        lost = chosen and not all(camera.rect.collidepoint(camera.pixel(place)) for place in chosen.places)
        key = (view.round, view.side, camera.frame)
        if (key != self._framed or lost) and (places := _places_to_show(view)):
            self._framed = key
            viewport.frame(places, _MARGIN)

    def toggle(self) -> None:
        """Switches between showing the whole table and following the fight."""
        if self._viewport.moved_by_player and self._viewport.whole:
            self._viewport.moved_by_player, self._framed = False, None
        else:
            self._viewport.show_all()


def _places_to_show(view: View) -> list[Point]:
    """The points to keep in view: every figure, the flags, and the side's destination."""
    terms, goal = view.terms, view.terms.sides[view.side].goal
    places = [place for unit in view.units.values() if unit.on_table for place in unit.places]
    ours = [unit.places[0] for unit in view.on_table(view.side)]
    bound = [terms.layout.beside(goal.edge, place) for place in ours] if goal.edge else []
    flags = (objective.at for objective in terms.flags)
    return [*places, *flags, *(at for _, at in lying_loads(view)), *bound, *goal.area]
