"""The outline of the ground that is within some cost."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.table.kernels import Floats
from skirmish.table.paths import between


def contour(costs: Floats, step: float, level: float) -> BaseGeometry:
    """The area where a grid of costs is at most `level`, by marching squares."""
    over = np.pad(np.minimum(costs, level + 1.0) - level - 1e-9, 1, constant_values=1.0)
    inside = over < 0
    corners = inside[:-1, :-1].astype(int) + inside[1:, :-1] + inside[:-1, 1:] + inside[1:, 1:]
    lines = []
    for j, i in np.argwhere((corners > 0) & (corners < 4)).tolist():
        crossings = []
        sw, se, nw, ne = (i, j), (i + 1, j), (i, j + 1), (i + 1, j + 1)
        for a, b in ((sw, se), (se, ne), (nw, ne), (sw, nw)):
            here, there = over[a[1], a[0]], over[b[1], b[0]]
            if (here < 0) != (there < 0):
                x, y = between(a, b, min(0.999, max(0.001, here / (here - there))))
                crossings.append(((x - 1) * step, (y - 1) * step))
        lines += [crossings[k : k + 2] for k in range(0, len(crossings), 2)]
    if not lines:
        return shapely.Polygon()
    area: BaseGeometry = shapely.build_area(shapely.MultiLineString(lines))
    return area.simplify(0.02)
