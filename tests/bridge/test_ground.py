import pytest
import shapely

from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.rules.files import standard_rules
from skirmish.table.layout import REGIONS
from skirmish.table.paths import middle
from skirmish.table.table import table_for
from tests.battlefields.playable import drawn, heights
from tests.bridge.meetings import encounter

THOROUGH = pytest.mark.thorough
KINDS = ("charge", "ambush", "camp-attack", "river-ambush", "animal", "rescue")
SCENERY = [{"kind": kind, "count": 4} for kind in ("hill", "hut", "building", "boma", "scrub")]


def staged(kind, seed, table=None, **ground):
    fight = encounter(kind=kind, terrain=REGIONS[seed % 5], river=seed % 2 == 1, ground=ground, table=table)
    if kind == "rescue":
        fight["followers"].append({"role": "bearer", "count": 8 - seed % 7, "held": True})
    if kind == "animal":
        fight["opposition"] = {"animal": ("buffalo", "hippo", "lion")[seed % 3]}
    return stage(check_encounter(fight), standard_rules(), seed)


def pieces(made, kind):
    return [piece for piece in made.terms.layout.pieces if piece.kind == kind]


def test_ground_that_says_nothing_is_the_same_encounter():
    silent = encounter(ground={"fence": True, "hills": None}, explorer={"held": False})
    assert check_encounter(silent).digest() == check_encounter(encounter()).digest()


@pytest.mark.parametrize(
    ("ground", "why"),
    [
        ({"high_ground": "oposition"}, "opposition"),
        ({"hill": True}, "hills"),
        ({"village": "large"}, "village"),
        ({"fence": False}, "only a camp"),
    ],
)
def test_bad_ground_is_refused(ground, why):
    with pytest.raises(BadInput, match=why):
        check_encounter(encounter(ground=ground))


@THOROUGH
@pytest.mark.parametrize("kind", KINDS)
def test_hills_and_villages_are_there_or_not_as_the_map_says(kind):
    for seed in range(5):
        made = staged(kind, seed, hills=True, village=True)
        layout, house = made.terms.layout, drawn(made.terms.layout, "building").centroid
        assert sum(hill.level == 1 for hill in pieces(made, "hill")) >= 3, seed
        assert house.y > layout.depth / 2 + 5 if kind == "animal" else house.x > layout.width / 2, seed
        made = staged(kind, seed, hills=False, village=False)
        assert not (pieces(made, "hill") or pieces(made, "building") or pieces(made, "crops")), seed
        assert {hut.look for hut in pieces(made, "hut")} <= {"tent"}, seed


@THOROUGH
@pytest.mark.parametrize("kind", ["charge", "camp-attack", "ambush", "rescue"])
@pytest.mark.parametrize("side", [0, 1])
def test_high_ground_is_where_its_side_starts(kind, side):
    for seed in range(5):
        made = staged(kind, seed, high_ground=("expedition", "opposition")[side], village=seed % 3 == 0)
        layout = made.terms.layout
        starts = [shapely.union_all([shapely.Polygon(a) for a in each.areas]) for each in made.terms.sides]
        if kind == "ambush":
            starts[0] = shapely.MultiPoint([at for unit in made.units for at in unit.places]).buffer(0.5)
        own, other = ((heights(layout)[1] & starts[k]).area / starts[k].area for k in (side, 1 - side))
        assert own > max(0.15, 2 * other), seed
        assert not heights(layout)[0].intersects(drawn(layout, "river", "ford", "bridge")), seed


@THOROUGH
def test_a_hidden_camp_has_tents_and_no_fence():
    made = staged("camp-attack", 0, fence=False)
    assert pieces(made, "hut") and not pieces(made, "boma") and "fence" not in made.terms.sides[0].briefing


def test_raiders_keep_their_prisoners_among_tents():
    made = staged("rescue", 0, village=False)
    held = shapely.MultiPoint(next(unit for unit in made.units if unit.captive).places).buffer(0.5)
    assert drawn(made.terms.layout, "boma").convex_hull.contains(held) and len(pieces(made, "hut")) >= 2
    assert not drawn(made.terms.layout, "hut").intersects(held)


def test_a_clubs_own_scenery_is_used_for_the_ground():
    table = {"scenery": SCENERY}
    made = staged("camp-attack", 0, table, high_ground="expedition", village=True, fence=False)
    assert table_for(made.terms.layout, made.terms.rules).level_at(middle(made.field.camp))
    assert pieces(made, "building") and not pieces(made, "boma")
    assert len(pieces(staged("charge", 2, table, hills=True), "hill")) >= 3
    assert not pieces(staged("charge", 4, table, hills=False), "hill")


@THOROUGH
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("scenery", [None, [], SCENERY, [{"kind": "hill", "size": [48, 48]}]])
def test_no_club_table_is_too_small_or_too_bare_for_the_ground(kind, scenery):
    for seed, side in enumerate(("expedition", "opposition")):
        table = {"width": 24, "depth": 24, "scenery": scenery}
        assert staged(kind, seed, table, high_ground=side, hills=True, village=bool(seed)).begin(1).decision
