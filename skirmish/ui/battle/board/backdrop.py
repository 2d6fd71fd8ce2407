"""The table and the overlays that lie flat on it, cached until one of them changes."""

from collections.abc import Sequence

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.battle.engine.goal import GOALS
from skirmish.battle.engine.views import View
from skirmish.draw.camera import Camera
from skirmish.draw.colours import GOLD, IVORY, SIDE_COLOURS, Colour, lit
from skirmish.draw.figures.miniatures import Blit
from skirmish.draw.paper import wood
from skirmish.draw.terrain.clearings import Clearing
from skirmish.draw.terrain.table_art import TableArt
from skirmish.play.move_outlines import out_of_view, outlines_of, sheltered
from skirmish.table.layout import BEARINGS, Edge, Layout
from skirmish.table.outlines import corners_of, in_order, rings_of
from skirmish.table.paths import polar
from skirmish.ui.battle.board.previews import CONTOUR, VIEW, draw_enemy_reach, draw_walls
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.kit.widgets import Ui

_SLIVER = 2.0  # square inches
_GOING: Colour = (206, 204, 160)


class Backdrop:
    def __init__(self, art: TableArt) -> None:
        self._art, self.sharp = art, False
        self._key: object = None
        self._picture = pygame.Surface((1, 1))
        self._cleared: object = None
        self._floors: list[Blit] = []

    def draw(
        self,
        ui: Ui,
        camera: Camera,
        view: View,
        clearings: Sequence[Clearing],
        deploying: bool = False,
        mover: View | None = None,
        enemy: str = "",
    ) -> None:
        """`mover` is the view of a unit whose reach is shown. `enemy` is a unit whose threat is shown."""
        if (camera, clearings, self._art.tiles_painted) != self._cleared:
            self._cleared = camera, clearings, self._art.tiles_painted
            self._floors = self._art.floors(camera, clearings)
        key = (camera, ui.scale, view.side, self._floors, deploying, mover, enemy and (view, enemy))
        if key == self._key and self.sharp:
            ui.surface.blit(self._picture, camera.rect, camera.rect)
            return
        settled, self._key = key == self._key, key
        ui.surface.blit(wood(ui.rect.size), camera.rect, camera.rect)
        self.sharp = self._art.draw(ui.surface, camera)
        ui.surface.fblits(self._floors)
        _draw_overlays(pen := TablePen(ui.surface, camera, ui.scale), view, deploying, mover)
        if enemy:
            draw_enemy_reach(pen, view, view.units[enemy])
        # While the camera moves, a copy would never be used.
        self.sharp = self.sharp and settled
        if self.sharp:
            if self._picture.size != ui.surface.size:
                self._picture = pygame.Surface(ui.surface.size, 0, ui.surface)
            self._picture.blit(ui.surface, camera.rect, camera.rect)


def _draw_overlays(pen: TablePen, view: View, deploying: bool, mover: View | None) -> None:
    terms = view.terms
    layout, table = terms.layout, shapely.box(0, 0, terms.layout.width, terms.layout.depth)
    for side, colour in zip(terms.sides, SIDE_COLOURS, strict=True):
        corners = (0.0, 0.0), (layout.width, layout.depth)
        pen.line(lit(colour, 0.15), [layout.beside(side.edge, at, -0.22) for at in corners], 3)
        goal = GOALS[side.goal.kind]
        plunders = (goal.takes_stores or goal.takes_captives) and not goal.marches  # by either edge
        for edge in filter(None, (side.goal.edge, side.edge if plunders else None)):
            _draw_chevrons(pen, layout, edge, lit(colour, 0.55))
    for side, colour in zip(terms.sides, SIDE_COLOURS, strict=True):
        if side.goal.area:
            pen.outline(lit(colour, 0.55), shapely.Polygon(side.goal.area) & table, 2, edged=True, dash=9)
    for objective in terms.flags:
        pen.outline(GOLD, shapely.Point(objective.at).buffer(objective.within), 1.5, edged=True, dash=7)
    if deploying:
        side = terms.sides[view.side]
        area = shapely.union_all([shapely.Polygon(outline) for outline in side.areas]) & table
        area |= shapely.MultiPoint(side.scouted).buffer(1.5)
        pen.wash((10, 10, 24), 95, table - area)
        pen.outline(IVORY, area, 2, edged=True)
    if mover:
        _draw_reach(pen, mover, table)


def _draw_chevrons(pen: TablePen, layout: Layout, edge: Edge, colour: Colour) -> None:
    for k in range(1, 12):
        tip = layout.beside(edge, (layout.width * k / 12, layout.depth * k / 12), 0.2)
        wings = [polar(-0.7, BEARINGS[edge] + turn, tip) for turn in (-0.8, 0.8)]
        pen.line(colour, [wings[0], tip, wings[1]], 2.5, edged=True)


def _draw_reach(pen: TablePen, view: View, table: BaseGeometry) -> None:
    whole, and_shoot = outlines_of(view)
    if whole.is_empty:
        return
    layers, near = view.table.layers, whole.buffer(1.0, 2) & table  # the rest would only clutter the table
    grounds = [
        (shape, _GOING) for shape in (layers.soft, layers.hard, layers.solid, layers.water, layers.ford)
    ]
    for shape, colour in (*grounds, *((height, CONTOUR) for height in layers.heights)):
        edges = shapely.MultiLineString(list(rings_of(shape))) & near
        for edge in shapely.get_parts(edges).tolist():
            pen.line(colour, corners_of(edge), 0.8)
    for building in view.table.buildings:
        draw_walls(pen, building, None if pen.camera.tilt.height else _GOING)
    if view.acting.profile.ranged_weapons:
        for part in in_order(out_of_view(view)):
            if part.area > _SLIVER and part.intersects(whole):
                pen.outline(VIEW, part, 1.2, dash=2)
    unseen = sheltered(view)
    pen.wash((10, 10, 24), 70, unseen)
    pen.wash(IVORY, 44, whole - unseen)
    pen.outline(IVORY, whole, 1.5, edged=True)
    pen.outline(GOLD, and_shoot, 1.5, edged=True)
