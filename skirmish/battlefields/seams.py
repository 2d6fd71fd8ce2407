"""Closes the cracks between patches of cover, along which a figure would pay for open ground."""

from collections.abc import Sequence
from dataclasses import replace

import shapely
from shapely import Polygon

from skirmish.battlefields.shapes import outlines_of, polygons
from skirmish.table.layout import Piece
from skirmish.table.outlines import grown, mitred

# A crack is filled by soft cover that touches it, or else by hard, and never by a fence or a ford.
_SOFT = ("jungle", "swamp", "tall-grass", "scrub", "crops")
_HARD = ("thicket", "rocks", "ruins")
_FIXED = ("boma", "ford")
_WIDEST = 0.5  # inches across a crack: half a base
_NICK = 0.8  # inches of perimeter, below which a crack is not filled
_OVERLAP = 0.03  # more than an outline moves when it is rounded


def without_seams(pieces: Sequence[Piece], table: Polygon) -> list[Piece]:
    shapes = {k: Polygon(p.outline) for k, p in enumerate(pieces) if p.kind in (*_SOFT, *_HARD, *_FIXED)}
    slow = shapely.union_all(list(shapes.values()))
    cracks = grown(grown(slow, _WIDEST / 2, 1), -_WIDEST / 2 - _OVERLAP, 1) - slow
    growing = [k for kinds in (_SOFT, _HARD) for k in shapes if pieces[k].kind in kinds]
    fillings: dict[int, list[shapely.Geometry]] = {}
    for crack in (part for part in polygons(cracks) if part.length > _NICK):
        filling = grown(crack, _OVERLAP, 1)
        if (owner := next((k for k in growing if shapes[k].intersects(filling)), None)) is not None:
            # Grow the patch slightly, or rounding its outline could separate it from one that it touched.
            fillings.setdefault(owner, [mitred(shapes[owner], _OVERLAP / 2) & table]).append(filling & table)
    filled = {k: list(outlines_of(shapely.union_all(parts), 0.005)) for k, parts in fillings.items()}
    return [replace(p, outline=each) for k, p in enumerate(pieces) for each in filled.get(k, [p.outline])]
