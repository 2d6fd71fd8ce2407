"""What is drawn over the map for a real table: rulers, the names of the terrain, and each order's place."""

import math
from functools import lru_cache
from string import ascii_uppercase

import shapely

from skirmish.battle.engine.views import View
from skirmish.draw.camera import Camera
from skirmish.draw.colours import GOLD, IVORY, Colour
from skirmish.play.real_table.cards import Card, Task
from skirmish.table.landmarks import from_edge, landmarks, nearest_edges
from skirmish.table.layout import EDGES, Layout, Point
from skirmish.table.paths import between, towards
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.battle.real_table.correcting import Corrector
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.lettering import outlined
from skirmish.ui.kit.widgets import Ui

_RED: Colour = (255, 96, 72)
_PALE: Colour = (226, 220, 190)
_TICKS = 6  # inches
_NAMED = 3.0  # square inches, for a piece to have its name on the map


def draw_over(frame: Box, camera: Camera, view: View, marks: Corrector | Card | None, named: bool) -> None:
    ui, layout = frame.ui, view.terms.layout
    pen, card = TablePen(ui.surface, camera, ui.scale), marks if isinstance(marks, Card) else None
    ui.surface.set_clip(frame)
    _draw_rulers(ui, pen, layout)
    if named:
        _draw_landmarks(ui, pen, layout, card)
    if card:
        _draw_tasks(ui, pen, layout, card)
    elif isinstance(marks, Corrector):
        marks.draw_marks(pen, view)
    ui.surface.set_clip(None)


def _write(ui: Ui, pen: TablePen, words: str, at: Point, size: float, colour: Colour) -> None:
    picture = outlined(words, ui.px(size), colour)
    ui.surface.blit(picture, picture.get_rect(center=pen.camera.pixel(at)).clamp(pen.camera.rect))


def _draw_rulers(ui: Ui, pen: TablePen, layout: Layout) -> None:
    for edge in EDGES:
        span = layout.width if edge in ("north", "south") else layout.depth
        for inches in range(_TICKS, math.ceil(span), _TICKS):
            at = (float(inches), float(inches))
            pen.line(IVORY, [layout.beside(edge, at), layout.beside(edge, at, 0.5)], 1.5, edged=True)
        out = ui.px(9) / pen.camera.scale
        _write(ui, pen, edge[0].upper(), layout.beside(edge, layout.centre, -out), 17, IVORY)


def _draw_landmarks(ui: Ui, pen: TablePen, layout: Layout, card: Card | None) -> None:
    """Those that the card names are in larger type."""
    named = {task.landmark for task in card.tasks} if card and len(card.tasks) < 3 else set()
    for each in landmarks(layout):
        if each.name in named or (each.shape.area >= _NAMED and each.kind not in ("trail", "open")):
            _write(ui, pen, each.name, _top_of(each.shape), 22 if each.name in named else 14, _PALE)


@lru_cache(maxsize=256)
def _top_of(shape: shapely.Polygon) -> Point:
    """Near its northern rim, where the name hides few figures."""
    x, (_, south, _, north) = shape.point_on_surface().x, shape.bounds
    return x, (shape & shapely.LineString([(x, south), (x, north)])).bounds[3] - 0.4


def _draw_tasks(ui: Ui, pen: TablePen, layout: Layout, card: Card) -> None:
    measured = [task for task in card.tasks if task.to]
    for each in landmarks(layout):
        if any(task.landmark == each.name for task in card.tasks):
            pen.outline(_PALE, each.shape, 2.5, edged=True)
    for letter, task in zip(ascii_uppercase, card.tasks, strict=False):
        _draw_task(pen, task)
        if task.to and len(measured) <= 2 and task is measured[-1]:
            _draw_measures(ui, pen, layout, task.to)
        if len(card.tasks) > 1 and (at := task.to or next(iter(task.removed), None)):
            _write(ui, pen, letter, (at[0] + 1.3, at[1] + 1.3), 26, GOLD)


def _draw_task(pen: TablePen, task: Task) -> None:
    if task.outline:
        pen.line(GOLD, task.outline, 4, edged=True)
    for line, colour in ((task.way, GOLD), (task.shot, _RED)):
        if line and math.dist(line[0], line[-1]) > 0.3:
            before = next(at for at in reversed(line) if math.dist(at, line[-1]) > 0.15)
            barbs = [towards(line[-1], before, 1.0, turn) for turn in (0.5, -0.5)]
            pen.line(colour, line, 4, edged=True, dash=9 * (colour == _RED))
            pen.line(colour, [barbs[0], line[-1], barbs[1]], 4, edged=True)
    for place in task.places or filter(None, [task.to]):
        pen.ring(GOLD, place, 0.55 if len(task.places) > 1 else 0.8, 3)
    for x, y in task.removed:
        for up in (0.55, -0.55):
            pen.line(_RED, [(x - 0.55, y - up), (x + 0.55, y + up)], 4, edged=True)


def _draw_measures(ui: Ui, pen: TablePen, layout: Layout, at: Point) -> None:
    for edge in nearest_edges(layout, at):
        foot = layout.beside(edge, at)
        pen.line(IVORY, [at, foot], 2, edged=True, dash=6)
        _write(ui, pen, from_edge(layout, at, edge), between(at, foot, 0.65), 26, IVORY)
