"""Animates figures pushing past each other, huts and walls. Each still ends where the engine put it."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pymunk
import shapely

from skirmish.battle.engine.events import Moved
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.table.layout import Point
from skirmish.table.paths import length, places_along
from skirmish.table.table import table_for

_STRIDE = 0.2  # inches between simulation steps
_MOST_STEPS = 60
_OVERLAP = 0.15  # inches by which bases may overlap; with less, they jitter
_RECOVERY = 0.5  # the share of the distance back to its path that a figure tries to recover per step
_SIDESTEP = 0.8  # inches sideways for each inch that a figure has fallen behind
_FURTHEST = 1.5  # the furthest that a figure is pushed from its path, in base radii
_SETTLING = 0.2  # the final share of the move, in which figures settle into their places


class Jostle:
    def __init__(self, walk: Moved, units: Iterable[Unit], terms: Terms) -> None:
        moments = min(_MOST_STEPS, 4 + math.ceil(max(map(length, walk.paths)) / _STRIDE))
        shares = self._shares = np.linspace(0, 1, moments)
        route = shapely.MultiLineString([(path[0], *path) for path in walk.paths])
        space, self._columns = pymunk.Space(), dict[tuple[str, int], int]()
        space.collision_slop = _OVERLAP
        wanted, radii = list[np.ndarray](), []
        for unit in units:
            walking = unit.id == walk.unit
            paths = walk.paths if walking else [(place,) for place in unit.places] * unit.on_table
            for number, path in enumerate(paths):
                if walking or route.distance(shapely.Point(path[0])) < unit.radius + 1.5:
                    self._columns[unit.id, number] = len(wanted)
                    wanted.append(places_along([path], shares)[:, 0])
                    radii.append(unit.radius)
        for hut in (piece for piece in terms.layout.pieces if terms.rules.terrain[piece.kind] == "solid"):
            if route.distance(shapely.LinearRing(hut.outline)) < 3:
                walls = pairwise((*hut.outline, hut.outline[0]))
                space.add(*(pymunk.Segment(space.static_body, a, b, 0.02) for a, b in walls))
        table = table_for(terms.layout, terms.rules)
        places = np.stack(wanted, axis=1)
        pushes = _walked(space, places, radii) - places
        far = np.linalg.norm(pushes, axis=2, keepdims=True) / (_FURTHEST * np.array(radii)[:, None])
        self._pushes = pushes / np.maximum(1, far) * np.minimum(1, (1 - shares) / _SETTLING)[:, None, None]
        if table.buildings:  # the paths keep clear of walls, so a push may use up only the room that is left
            room = shapely.distance(table.layers.walls, shapely.points(places)) - np.array(radii) + _OVERLAP
            inches = np.linalg.norm(self._pushes, axis=2) + 1e-9
            self._pushes *= np.clip(room / inches, 0, 1)[:, :, None]

    def pushed(self, unit: str, number: int, place: Point, share: float) -> Point:
        """Where to draw a figure that would be at `place`, when `share` of the move is done."""
        if (column := self._columns.get((unit, number))) is None:
            return place
        east, north = (float(np.interp(share, self._shares, push)) for push in self._pushes[:, column].T)
        return place[0] + east, place[1] + north


def _walked(space: pymunk.Space, places: np.ndarray, radii: list[float]) -> np.ndarray:
    """Each figure's simulated position at each step, as it tries to follow `places`."""
    bodies = [pymunk.Body(radius**2, math.inf) for radius in radii]
    for body, radius, start in zip(bodies, radii, places[0].tolist(), strict=True):
        body.position = start
        space.add(body, pymunk.Circle(body, radius))
    space.damping, reached = 0, []  # no momentum, so a force sets the velocity
    for here, onward in pairwise([*places, places[-1]]):
        reached.append(np.array([tuple(body.position + body.velocity) for body in bodies]))
        astray = here - reached[-1]
        pace = onward - here + _RECOVERY * astray
        # A blocked figure steps aside, or two who met head-on would never pass.
        ahead = (onward - here) / (np.linalg.norm(onward - here, axis=1, keepdims=True) + 1e-9)
        left = ahead[:, ::-1] * (-1, 1)
        aside = np.where((astray * left).sum(axis=1, keepdims=True) > 0.01, -left, left)
        pace += _SIDESTEP * np.maximum(0, (astray * ahead).sum(axis=1, keepdims=True)) * aside
        for body, (east, north) in zip(bodies, pace.tolist(), strict=True):
            body.force = east * body.mass, north * body.mass
        space.step(1)
    return np.array(reached)
