"""The editor's table. Terrain is painted in the background, and shown in outline until it is ready."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

import pygame
import shapely
from pygame import Rect

from skirmish.draw.camera import OVERHEAD, Camera
from skirmish.draw.colours import GOLD, IVORY, SIDE_COLOURS, lit
from skirmish.draw.figures.looks import look_of
from skirmish.draw.figures.miniatures import STORES, Base, Subject, blind, flag, on_base, stand
from skirmish.draw.paper import wood
from skirmish.draw.terrain.table_art import TableArt
from skirmish.scenario.editing import ScenarioDraft, Thing
from skirmish.table.layout import BEARINGS, OPPOSITE, Layout, Point
from skirmish.ui.battle.board.table_pen import DARK, TablePen
from skirmish.ui.editor.mouse import EditorMouse, box_for, is_diagonal, outline_for
from skirmish.ui.kit.lettering import outlined
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Ui

_DOOR = (110, 200, 255)


class Canvas:
    def __init__(self, draft: ScenarioDraft) -> None:
        self._draft, self._changes = draft, draft.changes
        self._layout, self._catalogue = draft.layout, draft.catalogue
        self._art = TableArt(Layout(self._layout.width, self._layout.depth, (), self._layout.region))
        self._painting: Future[TableArt] | None = None
        self.sharp = False

    def close(self) -> None:
        self._art.close()

    def _refresh(self, mouse: EditorMouse) -> None:
        if self._changes != self._draft.changes:
            self._changes = self._draft.changes
            self._layout, self._catalogue = self._draft.layout, self._draft.catalogue
        if self._painting and self._painting.done():
            self._art.close()
            self._art, self._painting = self._painting.result(), None
        if self._painting is None and self._art.layout != self._layout and not mouse.dragging:
            self._painting = in_background(partial(TableArt(self._layout).prepare, OVERHEAD))

    def draw(self, ui: Ui, camera: Camera, mouse: EditorMouse) -> None:
        self._refresh(mouse)
        pen, layout = TablePen(ui.surface, camera, ui.scale), self._layout
        ui.surface.set_clip(camera.rect)
        ui.surface.blit(wood(ui.rect.size), camera.rect, camera.rect)
        self.sharp = self._art.draw(ui.surface, camera) and self._painting is None
        for piece in set(layout.pieces) - set(self._art.layout.pieces) if self._art.layout != layout else ():
            pen.wash(IVORY, 70, shapely.Polygon(piece.outline))
        self._sides(pen, "area" in mouse.kinds)
        self._objectives(pen)
        for thing in self._draft.things("unit"):
            self._unit(ui, pen, thing, thing == mouse.selected)
        self._selection(ui, pen, mouse)
        ui.surface.set_clip(None)

    def _sides(self, pen: TablePen, strongly: bool) -> None:
        layout = self._layout
        for number, side in enumerate(self._draft.document["sides"]):
            colour = lit(SIDE_COLOURS[number], 0.4)
            corners = (0.0, 0.0), (layout.width, layout.depth)
            pen.line(colour, [layout.beside(side["edge"], at, -0.25) for at in corners], 4)
            for area in self._draft.areas(number):
                if strongly and (shape := shapely.Polygon(area)).is_valid:
                    pen.wash(SIDE_COLOURS[number], 60, shapely.geometry.polygon.orient(shape))
                pen.line(colour, _closed(area), 1.5, edged=strongly, dash=0 if strongly else 5)
            if area := side["goal"].get("area"):
                pen.line(colour, _closed(area), 2, edged=True, dash=9)
            for x, y in side.get("scouted", ()):
                pen.ring(colour, (x, y), 1.2)
            for x, y in side.get("decoys_at", ()):
                _stand(pen, (Base(number), blind(number)), (x, y))

    def _objectives(self, pen: TablePen) -> None:
        for entry in self._draft.document["objectives"]:
            at = (entry["at"][0], entry["at"][1])
            pen.outline(GOLD, shapely.Point(at).buffer(entry.get("within", 3.0)), 1.5, edged=True, dash=7)
            _stand(pen, (STORES if entry.get("stores") else flag(None),), at)

    def _unit(self, ui: Ui, pen: TablePen, thing: Thing, selected: bool) -> None:
        entry, places = self._draft.entry(thing), [(x, y) for x, y in self._draft.places(thing)]
        profile = self._catalogue.profile(entry["profile"], self._draft.rules)
        facing = BEARINGS[OPPOSITE[self._draft.document["sides"][thing.side]["edge"]]]
        miniature = on_base(look_of(profile), thing.side, facing)
        for at in places:
            if selected:
                pen.ring(GOLD, at, profile.base / 2)
            _stand(pen, miniature, at)
        state = ", ".join(key for key in ("blind", "hidden", "captive", "afloat") if entry.get(key))
        if places and state:
            x, y = max(places, key=lambda at: at[1])
            _centred(pen, outlined(state, ui.px(14), IVORY), (x, y + 1.3))

    def _selection(self, ui: Ui, pen: TablePen, mouse: EditorMouse) -> None:
        corners, middles = mouse.grips()
        if corners:
            colour = GOLD if shapely.Polygon(corners).is_valid else (255, 96, 72)
            pen.line(colour, _closed(corners), 2, edged=True)
        for places, size, colour in ((middles, 5, IVORY), (corners, 9, GOLD)):
            for pixel in pen.pixels(places):
                grip = Rect(0, 0, ui.px(size), ui.px(size)).move_to(center=pixel)
                ui.surface.fill(DARK, grip.inflate(2, 2))
                ui.surface.fill(colour, grip)
        for pixel in pen.pixels(mouse.doors()):
            pygame.draw.aacircle(ui.surface, DARK, pixel, ui.px(8))
            pygame.draw.aacircle(ui.surface, _DOOR, pixel, ui.px(6))
        if mouse.selected and mouse.selected.kind == "objective":
            pen.ring(GOLD, tuple(self._draft.places(mouse.selected)[0]), 0.9, 3)
        if len(mouse.stroke) > 1:
            path = _closed(box_for(mouse.stroke)) if "area" in mouse.tool_name else mouse.stroke
            if mouse.tool_name == "Building" and is_diagonal(mouse.stroke):
                path = _closed(outline_for("building", mouse.stroke))
            pen.line(IVORY, path, 2, edged=True)


def _closed(corners: Sequence[Sequence[float]]) -> list[Point]:
    return [(x, y) for x, y in (*corners, corners[0])]


def _stand(pen: TablePen, subjects: tuple[Subject, ...], at: Point) -> None:
    stand(pen.surface, subjects, pen.camera.pixel(at), pen.camera.scale, pen.camera.tilt)


def _centred(pen: TablePen, picture: pygame.Surface, at: Point) -> None:
    pen.surface.blit(picture, picture.get_rect(center=pen.camera.pixel(at)))
