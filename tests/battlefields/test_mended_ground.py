"""Fences stay whole, woods have no cracks, and a tile's crossing is the one on its face."""

import pytest
import shapely

from skirmish.battlefields.generate import TableSpec, generate, laid_table, tile_layout
from skirmish.river.tiles import Laid, tile_set
from skirmish.river.windows import Window
from skirmish.rules.files import standard_rules
from skirmish.table.layout import REGIONS
from skirmish.table.table import table_for
from tests.battlefields.playable import varied

MANY = pytest.param(range(100, 160), marks=pytest.mark.thorough)


def standing_shares(layout):
    """Of each fence that is wholly on the table."""
    hard, table = (
        table_for(layout, standard_rules()).layers.hard,
        shapely.box(1, 1, layout.width - 1, layout.depth - 1),
    )
    yards = (shapely.Polygon(piece.outline) for piece in layout.pieces if piece.kind == "open")
    rings = [yard.buffer(-0.4).boundary for yard in yards if table.contains(yard)]
    return [(ring & hard).length / ring.length for ring in rings]


def camp_by_a_river(seed):
    return generate(TableSpec(REGIONS[seed % 5], river="single", camp=6.5), seed).layout


@pytest.mark.parametrize("seeds", [(11, 36, 55), MANY])
def test_trails_leave_most_of_a_fence_standing(seeds):
    for seed in seeds:
        assert min(standing_shares(camp_by_a_river(seed))) > 0.74, seed


def cracks(layout):
    """Open ground, a quarter of an inch wide or less and over an inch long, between patches of cover."""
    layers = table_for(layout, standard_rules()).layers
    slow = layers.soft | layers.hard
    thin = (
        slow.buffer(0.125).buffer(-0.135) - slow - layers.water - layers.ford - layers.solid
    ) & shapely.box(0.5, 0.5, layout.width - 0.5, layout.depth - 0.5)
    return [part for part in shapely.get_parts(thin) if part.length > 2 and part.area > 1e-4]


@pytest.mark.parametrize("seeds", [(1, 2, 17, 3137), MANY])
def test_no_crack_runs_through_cover(seeds):
    for seed in seeds:
        assert not cracks(generate(varied(seed), seed).layout), seed


def crossings(layout, at):
    near = (piece for piece in layout.pieces if shapely.Polygon(piece.outline).dwithin(shapely.Point(at), 3))
    return {piece.kind for piece in near} & {"ford", "bridge"}


@pytest.mark.parametrize("seeds", [range(4), MANY])
def test_a_crossing_is_the_same_on_the_table_as_on_its_tile(seeds):
    tiles = [tile for tile in tile_set().first if tile.shape == "straight" and "R" in tile.edges]
    faces = [crossings(tile_layout(tile, "veldt"), (6, 6)) for tile in tiles]
    assert faces == [{"ford"}, {"ford"}, {"bridge"}]
    for seed in seeds:
        for tile, face in zip(tiles, faces, strict=True):
            window = Window(0, 0, 2, 2, (Laid(tile, 0, 0, seed % 4),))
            layout, (middle,) = laid_table(window, REGIONS[seed % 5], seed, [(0, 0)])
            assert crossings(layout, middle) == face, seed


@pytest.mark.parametrize("seed", range(5))
def test_a_village_that_is_asked_for_is_built_in_its_peoples_country(seed):
    east = ((26, -9), (99, -9), (99, 99), (26, 99))
    layout = generate(TableSpec(REGIONS[seed], 40, 32, village=True, homeland=east), seed).layout
    assert sum(piece.kind == "hut" for piece in layout.pieces) >= 2
