"""The explorer's chart, painted for one view of it."""

import math
import random
from collections.abc import Iterator
from functools import lru_cache, partial

import pygame
import shapely

from skirmish.draw import glyphs
from skirmish.draw.camera import Camera
from skirmish.draw.colours import BLOOD, FADED, INK, PAPER, Colour
from skirmish.draw.glyphs import BLUE_INK, VARIANTS, WATER
from skirmish.draw.paper import parchment
from skirmish.draw.pen import Pen
from skirmish.expedition import hexes
from skirmish.expedition.hexes import WIDTH, Place, around, centre
from skirmish.expedition.rules.finds import GREAT, WONDERS
from skirmish.expedition.rules.rivers import inflows, upstream_of
from skirmish.expedition.state import People
from skirmish.expedition.world import World
from skirmish.table.layout import Point
from skirmish.ui.expedition import chart_labels
from skirmish.ui.expedition.chart_labels import Label
from skirmish.ui.kit.lettering import rendered

_SEA: Colour = (196, 210, 194)
_Outline = tuple[Place, ...]
_LEGENDS = (
    ("A T L A N T I C", (-7.0, -10.0), 1.5),
    ("O C E A N", (-7.0, -12.5), 1.5),
    ("I N D I A N", (53.0, -3.0), 1.3),
    ("O C E A N", (53.0, -5.2), 1.3),
    ("T H E   G R E A T   D E S E R T", (9.0, 24.0), 1.3),
)
_SIGN_PLACES = {  # across and down, in halves of a hex
    "peak": (0, -0.05),
    "oasis": (0, 0),
    "cataract": (-0.12, 0),
    "source": (-0.2, -0.24),
    "wonder": (0.24, -0.22),
}
_BLANK_LEGENDS = (("U N E X P L O R E D", (25.0, 1.5), 1.3), ("R E G I O N S", (25.0, -1.0), 1.3))


def paint(world: World, camera: Camera) -> pygame.Surface:
    """Paints the chart on a new surface, the size of the camera's frame."""
    size = camera.frame[2:]
    camera = Camera((0, 0, *size), camera.centre, camera.scale)
    painter = _Painter(world, camera, parchment(size).copy())
    for layer in (painter.washes, painter.grid, painter.country, painter.waters, painter.sea, painter.signs):
        layer()
    return painter.surface


@lru_cache(maxsize=8)
def _hand_drawn(outline: _Outline) -> list[Place]:
    """The outline with small random wobbles, as if drawn by hand."""
    chance, points = random.Random(1857), list(outline)
    for wander in (0.1, 0.12, 0.1):
        finer = []
        for (ax, ay), (bx, by) in zip(points, [*points[1:], points[0]], strict=True):
            off = chance.uniform(-wander, wander)
            finer += [(ax, ay), ((ax + bx) / 2 + (ay - by) * off, (ay + by) / 2 + (bx - ax) * off)]
        points = finer
    return points


@lru_cache(maxsize=2)
def _ripples(outlines: tuple[_Outline, ...]) -> list[tuple[int, list[Place]]]:
    """The contour lines in the sea round each shore, with their shades."""
    land = shapely.union_all([shapely.Polygon(outline).buffer(0) for outline in outlines])
    return [
        (shade, [(x, y) for x, y in shapely.get_coordinates(ring).tolist()])
        for off, shade in ((0.3, 120), (0.55, 140), (0.9, 158), (1.4, 174))
        for ring in shapely.get_rings(shapely.get_parts(land.buffer(off, 4)))
    ]


def _confluence(hex: int) -> Place:
    """The point where a hex's rivers meet, a little off centre so that none runs dead straight."""
    x, y = centre(hex)
    return x + 0.2 * math.sin(hex * 12.99), y + 0.2 * math.sin(hex * 7.23)


def _crossing(one: int, other: int) -> Place:
    (ax, ay), (bx, by) = _confluence(one), _confluence(other)
    return (ax + bx) / 2, (ay + by) / 2


def _curve(start: Place, bend: Place, end: Place) -> list[Place]:
    points = []
    for k in range(13):
        t = k / 12
        x, y = ((1 - t) ** 2 * start[i] + 2 * t * (1 - t) * bend[i] + t * t * end[i] for i in (0, 1))
        points.append((x + 0.035 * math.sin(y * 9), y + 0.035 * math.sin(x * 9)))
    return points


class _Painter:
    def __init__(self, world: World, camera: Camera, surface: pygame.Surface) -> None:
        self._world, self._camera, self.surface = world, camera, surface
        self._size = round(2 * WIDTH * camera.scale)
        view = surface.get_rect().inflate(self._size, self._size)
        pixels = {hex: camera.pixel(centre(hex)) for hex in sorted(world.geography.land)}
        self._pixels = {hex: at for hex, at in pixels.items() if view.collidepoint(at)}
        self._mapped = {hex: world.chart.hexes[hex] for hex in self._pixels if hex in world.chart.hexes}

    def _stamp(self, picture: pygame.Surface, hex: int, across: float = 0, down: float = 0) -> pygame.Rect:
        x, y = self._pixels[hex]
        return self._centred(picture, (x + across * self._size / 2, y + down * self._size / 2))

    def _centred(self, picture: pygame.Surface, pixel: Point) -> pygame.Rect:
        self.surface.blit(picture, box := picture.get_rect(center=pixel))
        return box

    def washes(self) -> None:
        land, known = self._world.geography.land, self._world.geography.known
        offshore = {near: at for hex, at in self._mapped.items() for near in around(hex) if near not in land}
        for hex, mapped in offshore.items():  # the true coast strays outside the hexes of land
            self._centred(glyphs.wash(mapped.terrain, self._size, 0, 105), self._camera.pixel(centre(hex)))
        for hex, mapped in self._mapped.items():
            opacity = 105 if hex in known else 190
            self._stamp(glyphs.wash(mapped.terrain, self._size, hex * 7 % VARIANTS, opacity), hex)

    def grid(self) -> None:
        lines = pygame.Surface(self.surface.size, pygame.SRCALPHA)
        for hex in self._pixels:
            pygame.draw.aalines(lines, FADED, True, list(map(self._camera.pixel, hexes.corners(hex))))
        lines.set_alpha(46 if self._size > 50 else 26)
        self.surface.blit(lines)

    def country(self) -> None:
        for hex, land in self._mapped.items():
            picture = glyphs.country(land.terrain, self._size, (hex * 7 + hex // 100) % VARIANTS)
            picture.set_alpha(130 if hex in self._world.geography.known else 255)
            self._stamp(picture, hex)

    def waters(self) -> None:
        pen = Pen(self.surface.size, self._camera.scale, self._camera.origin, BLUE_INK, 2)
        thin, world = 1 / self._camera.scale, self._world
        wet = (hex for hex, land in self._mapped.items() if world.has_river(hex) or land.is_wet)
        reaches = [reach for hex in wet for reach in self._reaches(hex)]
        for colour, less in ((BLUE_INK, 0.0), ((110, 164, 190), 0.045 + thin)):
            for points, width in reaches:
                if width - less > thin / 2 or not less:
                    pen.line(colour, points, max(1.3 * thin, width - less))
        lakes = [hex for hex, land in self._mapped.items() if land.terrain == "lake"]
        for colour, less in ((BLUE_INK, 0.0), (WATER, max(0.035, thin))):
            for hex in lakes:
                self._lake(pen, hex, colour, less)
        for hex in self._pixels:
            if world.is_blank(hex):
                self._dotted_river(pen, hex, thin)
        self.surface.blit(pen.finish())

    def _reaches(self, hex: int) -> Iterator[tuple[list[Place], float]]:
        flows, heart = self._world.chart.flows, _confluence(hex)
        out = _crossing(hex, flows[hex]) if hex in flows else heart
        for upper in inflows(flows, hex) or ([hex] if hex in flows else []):
            width = 0.07 + 0.018 * min(5, len(upstream_of(flows, upper)) ** 0.6)
            yield _curve(_crossing(upper, hex), heart, out), width
        if hex in flows and flows[hex] not in self._world.geography.land:
            yield _curve(out, _confluence(flows[hex]), _confluence(flows[hex])), 0.15

    def _lake(self, pen: Pen, hex: int, colour: Colour, less: float) -> None:
        mapped, (x, y) = self._world.chart.hexes, centre(hex)
        lake, points = mapped[hex], []
        for k in range(48):
            angle = k * math.tau / 48
            far = 0.6 + 0.05 * math.sin(3 * angle + hex) + 0.035 * math.sin(7 * angle + hex * 3) - less
            points.append((x + far * math.sin(angle), y + far * math.cos(angle)))
        if lake.is_half_mapped and not less:  # the shores that are only guessed at are dotted
            for k, point in enumerate(points):
                if k // 8 + 1 in lake.shores:
                    pen.line(colour, [point, points[(k + 1) % 48]], 0.09)
                elif k % 2:
                    pen.disc(colour, point, 0.035)
            return
        pen.polygon((204, 214, 200) if lake.is_half_mapped else colour, points)
        for near in () if lake.is_half_mapped else around(hex):
            if near in mapped and mapped[near].terrain == "lake" and not mapped[near].is_half_mapped:
                pen.line(colour, [(x, y), centre(near)], 0.8 - 2 * less)

    def _dotted_river(self, pen: Pen, hex: int, thin: float) -> None:
        """A river is dotted a little way into the blank, and so is a default exit."""
        chart = self._world.chart
        for near in around(hex):
            if near in chart.hexes and (self._world.river_between(hex, near) or chart.exits.get(hex) == near):
                for point in _curve(_crossing(hex, near), _confluence(hex), _confluence(hex))[1:7]:
                    pen.disc(BLUE_INK, point, max(0.03, thin * 0.8))

    def sea(self) -> None:
        camera, outlines = self._camera, self._world.tables.map
        sea = parchment(self.surface.size).copy()
        tint = [min(255, 255 * part // paper) for part, paper in zip(_SEA, PAPER, strict=True)]
        sea.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
        lands = tuple(map(tuple, (outlines.coast, *outlines.other_shores)))
        shores = [[camera.pixel(place) for place in _hand_drawn(outline)] for outline in lands]
        for shade, ring in _ripples(lands):
            pygame.draw.aalines(sea, (shade - 8, shade + 18, shade + 12), True, list(map(camera.pixel, ring)))
        for degrees in range(-40, 71, 10):
            pygame.draw.line(sea, (170, 184, 168), camera.pixel((degrees, -70)), camera.pixel((degrees, 70)))
            pygame.draw.line(sea, (170, 184, 168), camera.pixel((-70, degrees)), camera.pixel((110, degrees)))
        for shore in shores[1:]:
            pygame.draw.polygon(sea, (226, 210, 174), shore)
        pygame.draw.polygon(sea, (255, 0, 255), shores[0])
        sea.set_colorkey((255, 0, 255))
        self.surface.blit(sea)
        for shore in shores:
            for nudge in (0, 0.7):
                pygame.draw.aalines(self.surface, INK, True, [(x + nudge, y + nudge) for x, y in shore])
        self._centred(glyphs.compass(round(9 * camera.scale)), camera.pixel((-7, -23)))
        blank = all(self._world.is_blank(hexes.at((x, y))) for x in range(18, 33) for y in range(-2, 3))
        legends = (*_LEGENDS, *_BLANK_LEGENDS) if blank else _LEGENDS
        for words, place, height in legends if self._size < 90 else ():
            picture = rendered(words, round(height * camera.scale), FADED, "italic").copy()
            picture.set_alpha(150)
            self._centred(picture, camera.pixel(place))

    def signs(self) -> None:
        world, inked = self._world, list[pygame.Rect]()

        def sign(kind: str, hex: int, across: float = 0, down: float = 0, size: int = self._size) -> None:
            picture = glyphs.sign(kind, size)
            inked.append(picture.get_bounding_rect().move(self._stamp(picture, hex, across, down).topleft))

        for hex, land in self._mapped.items():
            kinds = {"wonder" if find.kind in WONDERS else find.kind for find in land.finds}
            for kind, place in _SIGN_PLACES.items():
                if kind in kinds:
                    sign(kind, hex, *place)
            if land.people and land.terrain == "lake":
                self._island(hex)
            if land.people:
                sign(_sign_for(land.people, world.state.turn), hex, 0.18, 0.16)
        for hex in self._rumoured():
            picture = glyphs.sign("people", self._size).copy()
            picture.set_alpha(130)
            self._stamp(picture, hex, 0.18, 0.16)
        for hex in filter(self._pixels.__contains__, world.geography.ports):
            quay = min(_hand_drawn(tuple(world.tables.map.coast)), key=partial(math.dist, centre(hex)))
            if math.dist(quay, centre(hex)) < WIDTH / 2:  # the middle of its hex may be just offshore
                self._pixels[hex] = self._camera.pixel(quay)
            sign("port", hex, size=max(56, self._size))
        chart_labels.write(self.surface, self._labels(), inked, self._size)

    def _island(self, hex: int) -> None:
        (x, y), size = self._pixels[hex], self._size
        ground = pygame.Rect(0, 0, size * 0.3, size * 0.2).move_to(center=(x + size * 0.09, y + size * 0.1))
        pygame.draw.ellipse(self.surface, PAPER, ground)
        pygame.draw.ellipse(self.surface, INK, ground, 1)

    def _rumoured(self) -> dict[int, People]:
        unmet, me = self._world.chart.unmet, self._world.state.turn
        return {hex: people for hex, people in unmet.items() if me in people.known_to and hex in self._pixels}

    def _labels(self) -> Iterator[Label]:
        """The labels, most important first, since earlier ones get the best places."""
        geography, pixels, size, close = self._world.geography, self._pixels, self._size, self._size > 70
        names = self._world.chart.names
        for hex, port in geography.ports.items():
            if hex in pixels:
                sea = (near for near in around(hex) if near not in geography.land)
                shore = [centre(near)[0] - centre(hex)[0] for near in sea]
                down, east = (0.0, 1 if sum(shore) >= 0 else -1) if shore else (max(0.46, 26 / size), 0)
                yield Label(port.name, pixels[hex], BLOOD, "bold", down, east)
        for hex, land in self._mapped.items() if close else ():
            named = next((names[find.id] for find in land.finds if find.id in names), "")
            if great := named or next((find.title for find in land.finds if find.kind in GREAT), ""):
                yield Label(great.removeprefix("The "), pixels[hex], BLUE_INK, "italic", -0.52)
        for hex, land in self._mapped.items() if close else ():
            if land.people:
                yield Label(land.people.name, pixels[hex], INK, "italic", 0.52)
        for hex, people in self._rumoured().items() if close else ():
            yield Label(f"{people.name}?", pixels[hex], FADED, "italic", 0.52)
        for river in geography.rivers:
            course = upstream_of(geography.flows, river.mouth)
            named_at = course[len(course) // 2 if len(course) > 6 else -1]
            if named_at in pixels and (close or river.points > 10):
                down = -max(0.42, 20 / size)
                yield Label(f"R. {river.name}", pixels[named_at], BLUE_INK, "italic", down, 1)


def _sign_for(people: People, player: int) -> str:
    if player in people.friends:
        return "friends"
    return "enemies" if player in people.enemies else "people"
