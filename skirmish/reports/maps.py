"""A table as SVG in inches: the painted ground once, and over it whatever a page wants to show."""

import base64
import math
from collections.abc import Iterable, Sequence
from html import escape

from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.draw.colours import SIDE_COLOURS
from skirmish.draw.prints import table_jpeg
from skirmish.table.layout import Point

INKS = tuple("#{:02x}{:02x}{:02x}".format(*colour) for colour in SIDE_COLOURS)
STYLE = """
svg.map { display: block; width: 100%; max-height: 88vh; margin: .4em auto; font-family: Georgia, serif; }
svg.map text { text-anchor: middle; dominant-baseline: central; paint-order: stroke; stroke: #fff;
  fill: #2b2118; }
@media print { svg.map { max-height: 175mm; } }
"""


def data_address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode('ascii')}"


class BattleMap:
    def __init__(self, terms: Terms) -> None:
        self._terms, self._layout = terms, terms.layout
        self._size = max(terms.layout.width, terms.layout.depth) / 48  # so that lettering suits any table

    def ground(self) -> str:
        """Goes once in a page, before any map."""
        picture = data_address("jpeg", table_jpeg(self._layout))
        image = (
            f'<image id="ground" width="{self._layout.width:g}" height="{self._layout.depth:g}" '
            f'href="{picture}"/>'
        )
        return f'<svg width="0" height="0" style="position: absolute"><defs>{image}</defs></svg>'

    def map(self, marks: Iterable[str], grid: bool = False) -> str:
        width, depth, margin = self._layout.width, self._layout.depth, 2.4 * self._size
        frame = self.outline(((0, 0), (width, 0), (width, depth), (0, depth)), "#2b2118")
        parts = [
            '<use href="#ground"/>',
            *(self._grid() if grid else ()),
            frame,
            *self._terms_marks(),
            *marks,
        ]
        box = f"{-margin:g} {-margin / 2:g} {width + 1.5 * margin:g} {depth + 1.5 * margin:g}"
        return f'<svg class="map" viewBox="{box}" role="img">\n' + "\n".join(parts) + "\n</svg>"

    def _points(self, places: Iterable[Point]) -> str:
        return " ".join(f"{x:.2f},{self._layout.depth - y:.2f}" for x, y in places)

    def line(self, places: Sequence[Point], ink: str, width: float = 0.12, dash: float = 0.0) -> str:
        how = f'stroke-width="{width * self._size:.2f}" stroke-dasharray="{dash * self._size:.2f}"'
        return (
            f'<polyline points="{self._points(places)}" fill="none" stroke="{ink}" '
            f'stroke-linejoin="round" {how}/>'
        )

    def outline(self, corners: Sequence[Point], ink: str, dash: float = 0.0, wash: float = 0.0) -> str:
        fill = f'<polygon points="{self._points(corners)}" fill="{ink}" opacity="{wash:g}"/>' if wash else ""
        return fill + self.line([*corners, corners[0]], ink, 0.14, dash)

    def disc(self, at: Point, radius: float, fill: str, ink: str, dash: float = 0.0) -> str:
        how = f'stroke="{ink}" stroke-width="{0.1 * self._size:.2f}" stroke-dasharray="{dash:g}"'
        return (
            f'<circle cx="{at[0]:.2f}" cy="{self._layout.depth - at[1]:.2f}" r="{radius:.2f}" '
            f'fill="{fill}" {how}/>'
        )

    def words(self, at: Point, text: str, size: float = 0.95, ink: str = "") -> str:
        style = f"font-size: {size * self._size:.2f}px; stroke-width: {0.22 * self._size:.2f}px"
        if ink:
            style += f"; fill: {ink}; font-weight: bold"
        return (
            f'<text x="{at[0]:.2f}" y="{self._layout.depth - at[1]:.2f}" style="{style}">'
            f"{escape(text)}</text>"
        )

    def unit(self, unit: Unit, label: str) -> str:
        """A blind is a ring with its label in it, and a hidden figure is hollow."""
        ink = INKS[unit.side]
        if unit.blind:
            return self.disc(unit.places[0], max(unit.radius, 0.8 * self._size), "#fff", ink) + self.words(
                unit.places[0], label, 0.85, ink
            )
        discs = (
            self.disc(at, unit.radius, "#fff" if unit.hidden else ink, ink if unit.hidden else "#fff")
            for at in unit.places
        )
        x, y = max(unit.places, key=lambda at: at[1])
        return "".join(discs) + self.words((x, y + unit.radius + 0.65 * self._size), label, 1.1, ink)

    def _grid(self) -> list[str]:
        width, depth, out, marks = self._layout.width, self._layout.depth, -1.1 * self._size, []
        for inches in range(0, math.floor(max(width, depth)) + 1, 6):
            if inches <= width:
                marks += [
                    self.line(((inches, 0), (inches, depth)), "#2b211866", 0.04),
                    self.words((inches, out), f'{inches}"'),
                ]
            if inches <= depth:
                marks += [
                    self.line(((0, inches), (width, inches)), "#2b211866", 0.04),
                    self.words((out, inches), f'{inches}"'),
                ]
        return marks

    def _terms_marks(self) -> list[str]:
        layout, marks = self._layout, []
        for ink, side in zip(INKS, self._terms.sides, strict=True):
            marks.append(
                self.line(
                    [layout.beside(side.edge, at) for at in ((0, 0), (layout.width, layout.depth))], ink, 0.4
                )
            )
            marks += [self.outline(side.goal.area, ink, 1.2)] if side.goal.area else []
        for objective in self._terms.objectives:
            x, y = objective.at
            marks += [
                self.disc(objective.at, objective.within, "none", "#7a5a00", 0.5),
                self.disc(objective.at, 0.35, "#e8bc48", "#2b2118"),
            ]
            marks.append(self.words((x, y - 1.1 * self._size), objective.name))
        return marks
