"""Decides where each plant and stone stands. The same layout always grows the same way."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.draw.terrain.plants import VARIANTS
from skirmish.table.layout import REGIONS, Layout, Region
from skirmish.table.outlines import clipped


class PlantingRule(NamedTuple):
    plant: str
    spacing: float
    radii: tuple[float, ...]
    inset: float = 0.0
    share: float = 1.0
    scatter: float = 0.42
    regions: tuple[Region, ...] = REGIONS


class Plant(NamedTuple):
    name: str
    variant: int
    radius: float
    x: float
    y: float


_DRY: tuple[Region, ...] = ("veldt", "desert")
_RULES: dict[str, tuple[PlantingRule, ...]] = {
    "jungle": (
        PlantingRule("bush", 0.85, (0.38, 0.52), 0.12, 0.8),
        PlantingRule("tree", 1.75, (0.85, 1.1), 0.65, 0.9),
        PlantingRule("palm", 2.9, (0.8, 1.0), 0.4, 0.55),
    ),
    "scrub": (
        PlantingRule("tuft", 0.55, (0.2, 0.26), 0.05, 0.7),
        PlantingRule("bush", 0.95, (0.3, 0.42, 0.54), 0.22, 0.8),
        PlantingRule("acacia", 4.2, (1.15,), 0.9, 0.75, regions=_DRY),
    ),
    "tall-grass": (PlantingRule("grass", 0.52, (0.38, 0.48), 0.12),),
    "swamp": (PlantingRule("reeds", 0.7, (0.36, 0.48), 0.1, 0.7),),
    "crops": (PlantingRule("maize", 0.6, (0.27, 0.31), 0.2, scatter=0.07),),
    "thicket": (PlantingRule("thorn", 0.8, (0.36,), 0.15), PlantingRule("briar", 0.72, (0.45, 0.6), 0.28)),
    "boma": (PlantingRule("thorn", 0.36, (0.36, 0.44), 0.08),),
    "rocks": (
        PlantingRule("boulder", 0.5, (0.12, 0.2), 0.05, 0.75),
        PlantingRule("boulder", 1.0, (0.42, 0.56, 0.72), 0.36),
    ),
    "ruins": (PlantingRule("boulder", 0.5, (0.09, 0.15), 0.05, 0.55),),
    "ford": (PlantingRule("boulder", 0.65, (0.1, 0.16), 0.1, 0.5),),
}
_ANYWHERE = (
    PlantingRule("tuft", 1.1, (0.13, 0.19), 0.1, 0.3),
    PlantingRule("boulder", 2.3, (0.06, 0.1), 0.1, 0.35),
)
_SOFT = ("jungle", "scrub", "tall-grass", "swamp", "crops")
_BARE = ("trail", "bridge", "river", "lake", "ford", "hut", "cliff", "building")


def plant(layout: Layout, banks: BaseGeometry) -> list[Plant]:
    """The layout's plants and stones, from north to south. Only low ones stand on `banks`."""
    rng, table = np.random.default_rng(1858), shapely.box(0, 0, layout.width, layout.depth)

    def drawn(*kinds: str) -> BaseGeometry:
        shapes = [Polygon(p.outline) for p in layout.pieces if p.kind in kinds and p.look != "stores"]
        return clipped(shapely.union_all(shapes), table)

    bare = drawn(*_BARE) | drawn("building").buffer(0.45, 2)
    beds: list[tuple[BaseGeometry, tuple[PlantingRule, ...]]] = [(table - bare - drawn(*_RULES), _ANYWHERE)]
    for kind, rules in _RULES.items():
        cleared = drawn("trail", "bridge", "building") if kind in _BARE else bare
        # Soft cover gives way to hard, which is what counts where they overlap.
        harder = drawn("rocks", "ruins", "boma", "thicket") if kind in _SOFT else Polygon()
        beds.append((drawn(kind) - cleared - harder, rules))
    plants = []
    shapely.prepare(banks)
    for bed, rules in beds:
        for rule in (rule for rule in rules if layout.region in rule.regions and not bed.is_empty):
            spots = _spots(bed, rule, rng)
            if rule.radii[-1] > 0.65 and not banks.is_empty:
                spots = spots[~shapely.dwithin(banks, shapely.points(spots), rule.radii[0] - 0.3)]
            for x, y in spots.tolist():
                radius = rule.radii[rng.integers(len(rule.radii))]
                plants.append(Plant(rule.plant, int(rng.integers(VARIANTS)), radius, x, y))
    return sorted(plants, key=lambda each: -each.y)


def _spots(bed: BaseGeometry, rule: PlantingRule, rng: np.random.Generator) -> NDArray[np.float64]:
    inner: BaseGeometry = bed.buffer(-rule.inset, quad_segs=2)
    if inner.is_empty:  # a strip too thin for its plants still shows what it is
        inner = bed
    spacing = max(rule.spacing, math.sqrt(inner.area / 9000))
    x0, y0, x1, y1 = inner.bounds
    grid = np.mgrid[x0 : x1 + spacing : spacing, y0 : y1 + spacing : spacing * 0.9]
    if rule.scatter > 0.1:
        grid[0, :, ::2] += spacing / 2
    spots = grid.reshape(2, -1).T
    spots = spots + rng.uniform(-rule.scatter, rule.scatter, spots.shape) * spacing
    kept = shapely.contains_xy(inner, *spots.T) & (rng.random(len(spots)) < rule.share)
    return np.asarray(spots[kept])
