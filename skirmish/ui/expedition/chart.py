"""The chart in the window: its camera, the hex under the pointer, and the counters on it."""

import math
from itertools import pairwise

import pygame
from pygame import Rect

from skirmish.draw import glyphs
from skirmish.draw.camera import Camera
from skirmish.draw.colours import BLOOD, INK, SIDE_COLOURS, Colour
from skirmish.expedition import hexes
from skirmish.expedition.world import World
from skirmish.table.layout import Point
from skirmish.ui.expedition.chart_art import paint
from skirmish.ui.kit.widgets import Ui

PLAYER_COLOURS: tuple[Colour, ...] = (
    *SIDE_COLOURS,
    (40, 112, 60),
    (112, 56, 140),
    (186, 112, 16),
    (24, 118, 128),
)
_ZOOMS = (1.0, 1.5, 2.2, 3.2, 4.6, 6.4, 8.8)  # times the scale that shows the whole continent
_CLOSE = 5
_MIDDLE: Point = (17.5, 2.0)
_DRAG = 6  # pixels, below which it is a click


class ChartView:
    def __init__(self) -> None:
        self._zoom, self._centre, self._frame = 0, _MIDDLE, Rect(0, 0, 100, 100)
        self._painted: tuple[object, pygame.Surface] | None = None
        self._grip: tuple[Point, Point] | None = None
        self._dragged = False
        self._counter: Point | None = None  # the party's counter, as animated
        self._before_a_card: Point | None = None

    @property
    def camera(self) -> Camera:
        frame = self._frame
        return Camera((*frame.topleft, *frame.size), self._centre, min(frame.size) / 80 * _ZOOMS[self._zoom])

    @property
    def is_whole(self) -> bool:
        return self._zoom == 0

    def show_whole(self) -> None:
        self._zoom, self._centre, self._before_a_card = 0, _MIDDLE, None

    def look_at(self, hex: int) -> None:
        self._zoom, self._centre, self._counter = max(self._zoom, _CLOSE), hexes.centre(hex), None
        self._before_a_card = None

    def follow(self, hex: int) -> None:
        inner = self._frame.inflate(-self._frame.width // 2.5, -self._frame.height // 2.2)
        if self._zoom and not inner.collidepoint(self.pixel(hex)):
            self._centre = hexes.centre(hex)

    def show_above(self, hex: int, bottom: int) -> None:
        """Moves the chart, if need be, so that a card whose top is at `bottom` leaves the hex in view."""
        y, reach = self.pixel(hex)[1], hexes.WIDTH * self.camera.scale * 1.5
        if y + reach > bottom or y < self._frame.top + reach / 3:
            self._before_a_card = self._before_a_card or self._centre
            self._centre = self.camera.panned(0, (self._frame.top + bottom) / 2 - y).centre

    def card_is_gone(self) -> None:
        if self._before_a_card:
            self._centre, self._before_a_card = self._before_a_card, None

    def pixel(self, hex: int) -> Point:
        return self.camera.pixel(hexes.centre(hex))

    def hex_at(self, pixel: Point) -> int | None:
        place = self.camera.place(pixel)
        on_the_grid = -22 < place[0] < 66 and -42 < place[1] < 42
        is_pointed_at = on_the_grid and self._frame.collidepoint(pixel) and not self._dragged
        return hexes.at(place) if is_pointed_at else None

    def zoom(self, by: int, pixel: Point | None = None) -> None:
        before, self._zoom = self.camera, max(0, min(len(_ZOOMS) - 1, self._zoom + by))
        zoomed = before.zoomed(self.camera.scale, pixel or self._frame.center)
        self._move_to(zoomed.centre if self._zoom else _MIDDLE)

    def pan(self, across: float, down: float) -> None:
        self._move_to(self.camera.panned(across, down).centre)

    def _move_to(self, place: Point) -> None:
        self._centre = (max(-18, min(52, place[0])), max(-35, min(37, place[1])))

    def take(self, event: pygame.Event, pointer: Point) -> int | None:
        """Pans and zooms. Returns the hex that was clicked, if any."""
        if event.type == pygame.MOUSEWHEEL:
            self.zoom((event.y > 0) - (event.y < 0), pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._grip = (pointer, self._centre)
        elif event.type == pygame.MOUSEMOTION and self._grip:
            start, centre = self._grip
            self._dragged |= math.dist(start, pointer) > _DRAG
            if self._dragged:
                self._centre = centre
                self.pan(pointer[0] - start[0], pointer[1] - start[1])
        elif event.type == pygame.MOUSEBUTTONUP and self._grip:
            clicked = self.hex_at(pointer) if event.button == pygame.BUTTON_LEFT else None
            self._grip, self._dragged = None, False
            return clicked
        return None

    def slide(self, world: World, share: float) -> bool:
        """Moves the counter `share` of a hex towards the party. Returns whether it has further to go."""
        if world.player.where != "africa":
            self._counter = None
            return False
        goal = hexes.centre(world.player.at)
        x, y = self._counter or goal
        far = math.dist((x, y), goal)
        part = 1.0 if far > 3 * hexes.WIDTH else min(1.0, share * hexes.WIDTH / (far or 1))
        self._counter = goal if part == 1 or not far else (x + (goal[0] - x) * part, y + (goal[1] - y) * part)
        return self._counter != goal

    def draw(self, ui: Ui, frame: Rect, world: World, changes: int) -> None:
        self._frame = frame
        camera, size = self.camera, max(ui.px(64), round(2 * hexes.WIDTH * self.camera.scale))
        if not self._painted or self._painted[0] != (camera, changes):
            self._painted = ((camera, changes), paint(world, camera))
        ui.surface.blit(self._painted[1], frame)
        ui.surface.set_clip(frame)
        players = sorted(enumerate(world.state.players), key=lambda pair: pair[0] == world.state.turn)
        for number, player in players:
            self.dots(ui, player.trail, PLAYER_COLOURS[number] if len(players) > 1 else BLOOD, 1.5)
        for behind, (number, player) in enumerate(pair for pair in players if pair[1].where == "africa"):
            x, y = camera.pixel((number == world.state.turn and self._counter) or hexes.centre(player.at))
            shared = sum(other.where == "africa" and other.at == player.at for _, other in players) > 1
            aside = size / 14 * (1 + behind) if shared and number != world.state.turn else 0
            counter = glyphs.party(size, PLAYER_COLOURS[number])
            ui.surface.blit(counter, counter.get_rect(center=(x - aside, y - aside / 2)))
        ui.surface.set_clip(None)
        pygame.draw.rect(ui.surface, INK, frame, ui.px(1))

    def dots(self, ui: Ui, path: list[int], colour: Colour, radius: float) -> None:
        for (ax, ay), (bx, by) in pairwise(map(self.pixel, path)):
            count = max(1, round(math.dist((ax, ay), (bx, by)) / ui.px(8)))
            for k in range(count):
                at = (ax + (bx - ax) * k / count, ay + (by - ay) * k / count)
                pygame.draw.aacircle(ui.surface, colour, at, radius * ui.scale)

    def outline(self, ui: Ui, hex: int, colour: Colour, width: float) -> None:
        x, y = self.pixel(hex)
        full = map(self.camera.pixel, hexes.corners(hex))
        corners = [(x + (cx - x) * 0.92, y + (cy - y) * 0.92) for cx, cy in full]
        pygame.draw.lines(ui.surface, colour, True, corners, ui.px(width))
