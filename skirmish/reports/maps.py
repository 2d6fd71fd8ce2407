"""A table as SVG shapes in inches: the painted ground once, and over it whatever a page wants to show."""

import base64
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from skirmish.battle.engine.events import Moved
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.draw.colours import SIDE_COLOURS
from skirmish.draw.prints import table_jpeg
from skirmish.draw.terrain.hills import level_marks
from skirmish.table.layout import Point
from skirmish.table.paths import length

INKS = tuple("#{:02x}{:02x}{:02x}".format(*colour) for colour in SIDE_COLOURS)


def data_address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode('ascii')}"


def _terrain_key(terms: Terms) -> str:
    """How the painted ground shows hills and buildings, if it has any."""
    key = {
        "hill": "A dark line is the edge of a hill, and the number by ▲ is the level of the ground.",
        "building": "A building is shown without its roof, and steps between two posts are a door.",
    }
    kinds = {piece.kind for piece in terms.layout.pieces}
    return " ".join(words for kind, words in key.items() if kind in kinds)


class Shape(NamedTuple):
    """An SVG element."""

    tag: str
    attributes: dict[str, str | float]
    text: str = ""


class BattleMap:
    def __init__(self, terms: Terms) -> None:
        self._terms, self._layout = terms, terms.layout
        self.width, self.depth = width, depth = terms.layout.width, terms.layout.depth
        self.key = _terrain_key(terms)
        self._size = max(width, depth) / 48  # scales the lettering to the table
        margin = 2.4 * self._size
        self.view_box = f"{-margin:g} {-margin / 2:g} {width + 1.5 * margin:g} {depth + 1.5 * margin:g}"

    def picture(self, pixels: int = 1400) -> str:
        """The painted ground, with `pixels` along its longer side."""
        return data_address("jpeg", table_jpeg(self._layout, pixels))

    def under_the_marks(self) -> list[Shape]:
        """What lies on the painted ground."""
        return [*self._levels, *self.frame()]

    def frame(self) -> list[Shape]:
        """The table's rim, the sides' edges and the objectives."""
        rim = self.outline(((0, 0), (self.width, 0), (self.width, self.depth), (0, self.depth)), "#2b2118")
        return [rim, *self._terms_marks()]

    def _points(self, places: Iterable[Point]) -> str:
        return " ".join(f"{x:.2f},{self.depth - y:.2f}" for x, y in places)

    def _stroke(self, ink: str, width: float, dash: float) -> dict[str, str | float]:
        return {"stroke": ink, "stroke-width": f"{width * self._size:.2f}", "stroke-dasharray": f"{dash:.2f}"}

    def line(self, places: Sequence[Point], ink: str, width: float = 0.12, dash: float = 0.0) -> Shape:
        stroke = self._stroke(ink, width, dash * self._size)
        return Shape("polyline", {"points": self._points(places), "fill": "none", **stroke})

    def outline(self, corners: Sequence[Point], ink: str, dash: float = 0.0, wash: float = 0.0) -> Shape:
        stroke = self._stroke(ink, 0.14, dash * self._size)
        return Shape(
            "polygon", {"points": self._points(corners), "fill": ink, "fill-opacity": wash, **stroke}
        )

    def area(self, rings: Iterable[Sequence[Point]], fill: str, ink: str, width: float, dash: float) -> Shape:
        """The first ring is its outline, and any others are holes."""
        path = " ".join(f"M{self._points(ring)}Z" for ring in rings)
        return Shape(
            "path", {"d": path, "fill": fill, "fill-rule": "evenodd", **self._stroke(ink, width, dash)}
        )

    def disc(self, at: Point, radius: float, fill: str, ink: str, dash: float = 0.0) -> Shape:
        place = {"cx": f"{at[0]:.2f}", "cy": f"{self.depth - at[1]:.2f}", "r": f"{radius:.2f}"}
        return Shape("circle", {**place, "fill": fill, **self._stroke(ink, 0.1, dash)})

    def words(self, at: Point, text: str, size: float = 0.95, ink: str = "") -> Shape:
        style = f"font-size: {size * self._size:.2f}px; stroke-width: {0.22 * self._size:.2f}px"
        if ink:
            style += f"; fill: {ink}; font-weight: bold"
        return Shape("text", {"x": f"{at[0]:.2f}", "y": f"{self.depth - at[1]:.2f}", "style": style}, text)

    def unit(self, unit: Unit, label: str) -> list[Shape]:
        """A blind is a ring with its label in it, and a hidden figure is hollow."""
        ink = INKS[unit.side]
        if unit.blind:
            ring = self.disc(unit.places[0], max(unit.radius, 0.8 * self._size), "#fff", ink)
            return [ring, self.words(unit.places[0], label, 0.85, ink)]
        discs = (
            self.disc(at, unit.radius, "#fff" if unit.hidden else ink, ink if unit.hidden else "#fff")
            for at in unit.places
        )
        x, y = max(unit.places, key=lambda at: at[1])
        return [*discs, self.words((x, y + unit.radius + 0.65 * self._size), label, 1.1, ink)]

    def forces(self, units: Collection[Unit], labels: Mapping[str, str]) -> list[Shape]:
        """The fallen, and over them those who stand. `labels` are by roster id."""
        shapes = [self.words(at, "×", 1.1, INKS[unit.side]) for unit in units for _, at in unit.fallen]
        for unit in (unit for unit in units if unit.on_table):
            shapes += self.unit(unit, "?" if unit.blind else labels.get(unit.roster.id, "?"))
        return shapes

    def move(self, moved: Moved, side: int) -> Shape:
        """A charge is thick, and a flight is dotted."""
        thick, dash = 0.35 if moved.pace == "charge" else 0.14, 0.3 if moved.pace == "flight" else 0.0
        return self.line(max(moved.paths, key=length), INKS[side], thick, dash)

    def grid(self) -> Iterator[Shape]:
        width, depth, out = self.width, self.depth, -1.1 * self._size
        for inches in range(0, math.floor(max(width, depth)) + 1, 6):
            if inches <= width:
                yield self.line(((inches, 0), (inches, depth)), "#2b211866", 0.04)
                yield self.words((inches, out), f'{inches}"')
            if inches <= depth:
                yield self.line(((0, inches), (width, inches)), "#2b211866", 0.04)
                yield self.words((out, inches), f'{inches}"')

    @cached_property
    def _levels(self) -> list[Shape]:
        """Labels over the painted ones, which are too small for paper."""
        shapes, half = [], max(0.55, 0.9 * self._size)
        for (x, y), level in level_marks(self._layout):
            label = [
                (x + east * half, y + north * half * 0.6)
                for east, north in ((-1, -1), (1, -1), (1, 1), (-1, 1))
            ]
            shapes += [self.outline(label, "#fff", wash=1), self.words((x, y), f"▲{level}", 0.95, "#2b2118")]
        return shapes

    def _terms_marks(self) -> Iterator[Shape]:
        corners = (0, 0), (self.width, self.depth)
        for ink, side in zip(INKS, self._terms.sides, strict=True):
            yield self.line([self._layout.beside(side.edge, at) for at in corners], ink, 0.4)
            if side.goal.area:
                yield self.outline(side.goal.area, ink, 1.2)
        for objective in (objective for objective in self._terms.objectives if not objective.baggage):
            x, y = objective.at
            yield self.disc(objective.at, objective.within, "none", "#7a5a00", 0.5)
            yield self.disc(objective.at, 0.35, "#e8bc48", "#2b2118")
            yield self.words((x, y - 1.1 * self._size), objective.name)
