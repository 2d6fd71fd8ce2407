"""Places a card on the table where it hides least."""

from collections.abc import Iterable, Sequence

from pygame import Rect

from skirmish.battle.engine.position import Position
from skirmish.table.layout import Point
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.kit.layout import Box

KeepVisible = list[tuple[Rect, float]]  # areas to keep visible, each with a weight per pixel


def box_around(pen: TablePen, places: Sequence[Point]) -> Rect:
    (xs, ys), camera = zip(*pen.pixels(places), strict=True), pen.camera
    box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(
        2 * camera.scale, 2 * camera.scale
    )
    return box.union(box.move(0, -camera.scale * camera.tilt.height * 1.2))  # for the figures' height


def figures_in(pen: TablePen, position: Position, chiefly: Iterable[str] = ()) -> KeepVisible:
    foremost = set(chiefly)
    return [
        (box_around(pen, unit.places), 12 if unit.id in foremost else 1)
        for unit in position.units.values()
        if unit.on_table and unit.places
    ]


def clearest(places: Iterable[Box], wanted: KeepVisible) -> Box:
    """The place that hides least of `wanted`. The first wins a tie."""

    def hidden(place: Rect) -> float:
        return sum(weight * (part := place.clip(rect)).width * part.height for rect, weight in wanted)

    return min(places, key=hidden)
