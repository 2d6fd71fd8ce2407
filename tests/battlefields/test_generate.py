import pygame
import pytest
import shapely

from skirmish.battlefields.generate import TableSpec, generate
from skirmish.battlefields.shapes import polygons
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.table.table import table_for
from tests.battlefields.playable import drawn, faults, varied
from tests.sampling import mostly_thorough
from tests.staging import scenario, unit


@pytest.mark.parametrize("seed", mostly_thorough([*range(44), 6032], [*range(5), 6032]))
def test_every_table_is_playable(seed):
    assert not list(faults(varied(seed), generate(varied(seed), seed)))


def test_a_long_table_gets_its_waterway_although_no_valley_has_so_long_a_river():
    field = generate(TableSpec("veldt", 70, 36, waterway=True), 8480956863636589307)
    assert field.way[0][0] <= 1 and field.way[-1][0] >= 69


def test_a_seed_gives_one_table():
    wanted = TableSpec("swamp", river="forked")
    assert generate(wanted, 1) == generate(wanted, 1) != generate(wanted, 2)


@pytest.mark.parametrize("seed", mostly_thorough(range(4), [0]))
def test_a_trail_can_be_walked_and_a_waterway_paddled_from_end_to_end(seed):
    for wanted, radius in (
        (TableSpec("jungle", river="single", trail=True), 0.5),
        (TableSpec("veldt", 48, 36, waterway=True), 1.25),
    ):
        field = generate(wanted, seed)
        way = tuple(place for place in field.way if 2 < place[0] < 46)
        footing = table_for(field.layout, standard_rules()).footing(radius, afloat=wanted.waterway)
        assert (field.way[0][0], field.way[-1][0]) == (0, 48) and footing.cost(way) < 100


@pytest.mark.parametrize("seed", range(4))
def test_a_village_has_huts_crops_and_a_gated_boma(seed):
    layout = generate(TableSpec("veldt", village=True), seed).layout
    fence = drawn(layout, "boma")
    assert sum(fence.convex_hull.contains(hut) for hut in drawn(layout, "hut").geoms) >= 3
    assert len(fence.geoms) >= 2 and drawn(layout, "crops").distance(fence) < 3


def test_a_scenario_can_ask_for_a_generated_table_and_its_figures_find_dry_ground():
    west, east = [unit("hero", (x, 24), id=f"h{x}") for x in range(4, 44, 4)], [unit("chief")]
    for seed in range(3):
        made = scenario(
            west, east, table={"generate": True, "region": "mountain", "river": True, "seed": seed}
        )
        assert not drawn(made.terms.layout, "river").is_empty


def test_a_generated_table_is_saved_as_an_ordinary_scenario_and_painted(run, tmp_path):
    out, png = tmp_path / "t.toml", tmp_path / "t.png"
    assert (
        run(
            "table",
            "--region",
            "Jungle",
            "--river",
            "volcano",
            "--size",
            "36x24",
            "--seed",
            3,
            "--out",
            out,
            "--png",
            png,
        ).code
        == 0
    )
    assert (
        load_scenario(out, standard_rules()).terms.layout
        == generate(TableSpec("jungle", 36, 24, "volcano"), 3).layout
    )
    assert run("simulate", out, "--games", 1, "--json").json["games"] == 1
    assert pygame.image.load(png).width > 36 * 30


def test_a_valley_is_painted(run, tmp_path):
    assert "12 tiles" in run("river", "--seed", 1, "--png", tmp_path / "v.png").out
    assert min(pygame.image.load(tmp_path / "v.png").size) > 600


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("river --layout forkd", 'Did you mean "forked"'),
        ("river --seed -1", "--seed"),
        ("river --seed x", "--seed"),
        ("table --size 500x48", '24" to 120"'),
        ("table --size big", "as in 48x36"),
        ("table --region jungel", 'Did you mean "jungle"'),
        ("table --river sngle", 'Did you mean "single"'),
    ],
)
def test_a_bad_name_seed_or_size_is_named(run, words, cause):
    ran = run(*words.split())
    assert ran.code == 2 and cause in ran.err


def test_a_pinhole_is_filled_and_a_clearing_is_kept():
    pinhole, clearing = shapely.box(1.0004, 1, 1.0005, 1.0001), shapely.box(4, 4, 6, 6)
    parts = list(polygons(shapely.box(0, 0, 10, 10) - pinhole - clearing))
    assert not any(part.interiors for part in parts)
    assert shapely.union_all(parts).equals(shapely.box(0, 0, 10, 10) - clearing)
