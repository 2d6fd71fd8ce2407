"""Generated hills and buildings. `playable.faults` holds every table to their terraces and doors."""

from dataclasses import replace
from itertools import product

import pytest
import shapely

from skirmish.battlefields import generate as generator
from skirmish.battlefields.generate import TableSpec, generate, laid_table, tile_layout, whole_valley
from skirmish.lab.running.table_pool import TABLES, layout_of
from skirmish.river.laying import lay_valley
from skirmish.river.tiles import Laid, tile_set
from skirmish.river.windows import Window, windows
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.problems import doubts_about
from skirmish.table.table import table_for
from tests.battlefields.playable import drawn, faults, faults_of_hills, heights, varied
from tests.staging import scenario, unit

THOROUGH = pytest.mark.thorough


def box(x0, y0, x1, y1):
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]


def tile_with(feature):
    return next(tile for tile in (*tile_set().first, *tile_set().second) if feature in tile.features)


@pytest.mark.thorough
def test_many_more_tables_are_playable():
    for seed in range(100, 150):
        assert not list(faults(varied(seed), generate(varied(seed), seed))), seed


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 4), marks=THOROUGH)])
def test_the_smallest_and_most_crowded_mountain_table_has_a_hill(seeds):
    for seed, river, trail, camp in product(seeds, ("", "forked"), (False, True), (0, 6.5)):
        wanted = TableSpec("mountain", 24, 24, river, trail=trail, camp=camp, village=not camp)
        assert not list(faults_of_hills(generate(wanted, seed).layout)), (seed, wanted)


def test_mountains_have_high_ground_that_matters_at_both_ends():
    levels = [heights(generate(TableSpec("mountain", 48, 36), seed).layout) for seed in range(6)]
    assert {len(each) for each in levels} == {2, 3}
    for each in levels:
        assert not each[1].buffer(-3.5).is_empty  # a top with dead ground behind its crest
        west, east = (sum((h & shapely.box(x, 0, x + 16, 36)).area for h in each) for x in (0, 32))
        assert abs(west - east) < 0.2 * 16 * 36


def test_hills_change_nothing_else_on_a_table(monkeypatch):
    wanted = TableSpec("mountain", 36, 36, "single")
    pieces = generate(wanted, 2).layout.pieces
    monkeypatch.setattr(generator, "raise_hills", lambda *_, **__: None)
    assert generate(wanted, 2).layout.pieces == tuple(p for p in pieces if p.kind != "hill") != pieces


@pytest.mark.parametrize("seed", range(3))
def test_a_columns_trail_keeps_to_the_valley_floor(seed):
    field = generate(TableSpec("mountain", 60, 32, trail=True), seed)
    assert 2 < heights(field.layout)[0].distance(shapely.LineString(field.way)) < 6


def test_laid_valleys_have_hills_and_a_volcano_stands_high():
    laid = lay_valley("single", 1).laid
    for layout, _ in (
        whole_valley(laid, "mountain", 1),
        laid_table(windows(laid, 3, 3)[0], "mountain", 1, []),
    ):
        assert not list(faults_of_hills(layout))
    window = Window(0, 0, 3, 3, (Laid(tile_with("volcano"), 1, 1),))
    layout, (crater,) = laid_table(window, "swamp", 1, [(1, 1)])
    assert heights(layout)[1].dwithin(shapely.Point(crater), 8) and not list(faults_of_hills(layout))


@pytest.mark.thorough
def test_a_table_with_no_room_for_a_great_house_still_has_its_village():
    layout = generate(TableSpec("mountain", 24, 24, "volcano", village=True), 10).layout
    assert not drawn(layout, "boma").is_empty


def test_a_mission_has_two_doors_and_room_for_a_large_group():
    layout, _ = laid_table(Window(0, 0, 3, 3, (Laid(tile_with("cloister"), 1, 1),)), "veldt", 1, [])
    (mission,) = (piece for piece in layout.pieces if piece.look == "mission")
    assert (mission.kind, len(mission.doors)) == ("building", 2)
    assert shapely.Polygon(mission.outline).buffer(-0.1).area > 18


def test_a_tiles_face_shows_its_village_or_mission():
    for tile in {*tile_set().first, *tile_set().second, *tile_set().land}:
        if "cloister" in tile.features or ("C" in tile.edges and tile.shape != "lake"):
            assert not drawn(tile_layout(tile, "veldt"), "hut").is_empty, tile


def test_levels_and_doors_survive_a_saved_scenario(run, tmp_path):
    run("table", "--region", "mountain", "--village", "--seed", 4, "--out", tmp_path / "t.toml")
    layout = load_scenario(tmp_path / "t.toml", standard_rules()).terms.layout
    assert layout == generate(TableSpec("mountain", village=True), 4).layout
    assert len(heights(layout)) > 1 and any(piece.doors for piece in layout.pieces)


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 16), marks=THOROUGH)])
def test_a_scenarios_own_terrain_suits_the_generated_table_under_it(seeds):
    own = [
        {"kind": "building", "outline": box(21, 22, 27, 26), "doors": [[24, 22]]},
        {"kind": "lake", "outline": box(14, 34, 20, 40)},
        {"kind": "hut", "outline": box(30, 10, 33, 13)},
    ]
    for seed in seeds:
        table = {"generate": True, "region": "mountain", "river": True, "village": True, "seed": seed}
        made = scenario([unit("hero", (3, 24))], [unit("chief", (45, 24))], table=table, terrain=own)
        layout = made.terms.layout
        assert not list(faults_of_hills(layout)) and not doubts_about(made), seed
        under = replace(layout, pieces=layout.pieces[:-3])
        assert not drawn(under, "river", "hut", "building", "cliff").dwithin(shapely.box(21, 22, 27, 26), 1.5)
        assert len(table_for(layout, standard_rules()).buildings) > 1, seed


def test_a_door_that_nobody_can_walk_up_to_is_doubted():
    house = {"kind": "building", "outline": box(10, 10, 16, 14), "doors": [[13, 10], [13, 14]]}
    sides = [unit("hero", (3, 3))], [unit("chief", (20, 20))]
    assert not doubts_about(scenario(*sides, terrain=[house]))
    blocked = scenario(*sides, terrain=[house, {"kind": "cliff", "outline": box(11, 14.3, 15, 17)}])
    assert doubts_about(blocked) == ["Nobody can walk up to the door at (13, 14)."]


@pytest.mark.thorough
def test_the_labs_tables_have_their_share():
    kinds = [{piece.kind for piece in layout_of(table).pieces} for table in range(TABLES)]
    assert 15 <= sum("hill" in each for each in kinds) <= 30
    assert 5 <= sum("building" in each for each in kinds) <= 12
