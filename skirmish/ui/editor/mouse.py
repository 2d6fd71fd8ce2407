"""What the mouse does on the editor's table: picking up, dragging, reshaping and drawing."""

import math
from collections.abc import Callable
from random import Random

import pygame
import shapely

from skirmish.battlefields.shapes import blob, oblong, polygons
from skirmish.scenario.editing import ScenarioDraft, Thing, tidy
from skirmish.table.layout import Point
from skirmish.table.paths import between, length
from skirmish.ui.battle.board.viewport import Viewport

# Terrain drawn along a stroke, with its width in inches. Other terrain is drawn by its outline.
LINES = {"river": 3.0, "trail": 2.4, "bridge": 2.4, "ford": 3.6, "boma": 1.0}
_STAMPS = {"hut": 1.6, "ford": 2.4, "rocks": 2.0, "ruins": 2.0}
_HILLS = {1: 6.5, 2: 3.8, 3: 2.0}  # the radius of a stamp at each level, so that each fits on the last
_HOUSE = (6.0, 4.0)
_BARS = {"bridge": 5.5, "trail": 8.0, "boma": 6.0}  # a click stamps a straight piece of this length
_GRIP = 9  # pixels
_SLOP = 5
_OUTLINES = ("terrain", "area", "crossing")
Tool = Callable[[list[Point]], Thing | None]  # takes the stroke of a click or a drag, and gives what it made


class EditorMouse:
    def __init__(self, draft: ScenarioDraft, viewport: Viewport) -> None:
        self._draft, self._viewport = draft, viewport
        self.selected: Thing | None = None
        self.kinds: tuple[str, ...] = ()  # the kinds of thing that can be picked up
        self.tool: Tool | None = None
        self.tool_name = ""
        self.stroke: list[Point] = []
        self._press: tuple[int, Point] | None = None
        # The places of what is held, as it was picked up, and the index of the one dragged, if only one.
        self._held: tuple[list[Point], int | None] | None = None
        self._door: int | None = None  # the index of the door that is held
        self._dragged = False

    @property
    def dragging(self) -> bool:
        return self._press is not None

    def toggle_tool(self, name: str = "", tool: Tool | None = None) -> None:
        """Selects a tool. Selecting the current tool again deselects it."""
        self.tool_name, self.tool = ("", None) if name == self.tool_name else (name, tool)
        self.selected = None if self.tool and not name.startswith("Place ") else self.selected

    def grips(self) -> tuple[list[Point], list[Point]]:
        """The corners of the selected outline, and the middles of its sides, where a corner can be added."""
        if self.selected is None or self.selected.kind not in _OUTLINES:
            return [], []
        corners = [(x, y) for x, y in self._draft.places(self.selected)]
        return corners, [between(a, b, 0.5) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]

    def doors(self) -> list[Point]:
        return self._draft.doors(self.selected) if self.selected else []

    def handle(self, event: pygame.Event, pointer: Point, one_figure: bool) -> None:
        place = self._viewport.camera.place(pointer)
        if event.type == pygame.MOUSEWHEEL:
            self._viewport.zoom(event.y, pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press, self._dragged, self._held = (event.button, pointer), False, None
            self._door = None
            if event.button == pygame.BUTTON_LEFT:
                self.stroke = [place] if self.tool else []
                if not self.tool:
                    self._pick_up(place, one_figure)
        elif event.type == pygame.MOUSEMOTION and self._press:
            self._dragged |= math.dist(pointer, self._press[1]) > _SLOP
            self._drag(place, event.rel)
        elif event.type == pygame.MOUSEBUTTONUP and self._press and event.button == self._press[0]:
            if self.stroke and self.tool:
                made = self.tool([*self.stroke, place] if self._dragged else self.stroke[:1])
                self.selected = made or self.selected
                self.toggle_tool(self.tool_name)
            elif event.button == pygame.BUTTON_RIGHT and not self._dragged:
                self._right_click(place)
            self._press, self.stroke = None, []

    def _nearest(self, places: list[Point], at: Point, pixels: float = _GRIP) -> int | None:
        """The index of the nearest place, if any is within that many pixels."""
        gaps = [math.dist(place, at) * self._viewport.camera.scale for place in places]
        return gaps.index(min(gaps)) if gaps and min(gaps) <= pixels else None

    def _pick_up(self, at: Point, one_figure: bool) -> None:
        corners, middles = self.grips()
        index = self._nearest(corners + middles, at)
        if index is not None and index < len(corners):
            self._held = (corners, index)
        elif (door := self._nearest(self.doors(), at)) is not None:
            self._door = door
        elif index is not None:
            after = index - len(corners) + 1
            self._held = ([*corners[:after], middles[after - 1], *corners[after:]], after)
        else:
            self.selected = thing = self._draft.thing_at(at, *self.kinds)
            places = [(x, y) for x, y in self._draft.places(thing)] if thing else []
            one_figure &= thing is not None and thing.kind == "unit"
            alone = self._nearest(places, at, math.inf) if one_figure else None
            self._held = (places, alone) if thing else None

    def _drag(self, at: Point, moved: Point) -> None:
        assert self._press
        if self.stroke:
            if math.dist(at, self.stroke[-1]) > 0.3:
                self.stroke.append(at)
        elif self._door is not None:
            if self.selected and self._dragged:
                self._draft.set_door(self.selected, self._door, at, self._press)
        elif self._held and self.selected and self._dragged:
            (places, alone), (x, y) = self._held, self._viewport.camera.place(self._press[1])
            shifted = [
                (a + at[0] - x, b + at[1] - y) if alone in (None, k) else (a, b)
                for k, (a, b) in enumerate(places)
            ]
            self._draft.set_places(self.selected, shifted, self._press)
        elif not self._held and self._dragged:
            self._viewport.pan(*moved)

    def _right_click(self, at: Point) -> None:
        corners, _ = self.grips()
        if self.selected and len(corners) > 3 and (index := self._nearest(corners, at)) is not None:
            self._draft.set_places(self.selected, corners[:index] + corners[index + 1 :])
        elif self.selected and (door := self._nearest(self.doors(), at)) is not None:
            self._draft.set_door(self.selected, door, None)
        elif self.tool:
            self.toggle_tool(self.tool_name)
        else:
            self.selected = None


def outline_for(kind: str, stroke: list[Point], level: int = 1) -> list[list[float]]:
    """A click stamps a piece of the usual size. A loop that crosses itself keeps its largest part."""
    clicked, start = length(tuple(stroke)) < 1, stroke[0]
    if clicked and kind in _BARS:
        shape = oblong(start, _BARS[kind], LINES[kind], 0.0)
    elif clicked and kind == "building":
        shape = oblong(start, *_HOUSE, 0.0)
    elif clicked and kind == "hill":
        shape = blob(Random(str(start)), start, _HILLS[level], 0.5)
    elif kind == "building" and is_diagonal(stroke):
        wide, deep = (max(3.0, abs(b - a)) for a, b in zip(start, stroke[-1], strict=True))
        shape = oblong(between(start, stroke[-1], 0.5), wide, deep, 0.0)
    elif clicked:
        shape = blob(Random(str(start)), start, _STAMPS.get(kind, 3.2), 0.15 if kind == "hut" else 1.0)
    elif kind in LINES:
        line = shapely.LineString(stroke).simplify(0.2)
        shape = shapely.get_parts(line.buffer(LINES[kind] / 2, quad_segs=2, cap_style="square"))[0]
    else:
        parts = polygons(shapely.make_valid(shapely.Polygon(stroke))) if len(stroke) > 2 else []
        shape = max(parts, key=lambda part: part.area, default=shapely.Polygon())
        if shape.area <= 1:
            shape = shapely.get_parts(shapely.LineString(stroke).buffer(1.2, quad_segs=2))[0]
    if shape.interiors:  # a ring, such as a fence all round: an outline has no holes, so it gets a gate
        gate = shapely.shortest_line(shape.exterior, shape.interiors[0]).buffer(0.8, cap_style="square")
        shape = max(polygons(shape - gate), key=lambda part: part.area)
    plain = shape.simplify(0.5 if kind == "building" else 0.12)  # walls are straight, and hands are not
    return [tidy((x, y)) for x, y in shapely.get_coordinates(plain).tolist()[:-1]]


def is_diagonal(stroke: list[Point]) -> bool:
    """Whether a stroke runs from corner to corner, and not round an outline."""
    return math.dist(stroke[0], stroke[-1]) > 0.7 * length(tuple(stroke))


def box_for(stroke: list[Point]) -> list[list[float]]:
    (x0, y0), (x1, y1) = stroke[0], stroke[-1]
    if abs(x1 - x0) < 1 or abs(y1 - y0) < 1:
        x0, y0, x1, y1 = x0 - 4, y0 - 4, x0 + 4, y0 + 4
    return [tidy(at) for at in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]
