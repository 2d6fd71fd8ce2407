"""Encounters on a club's own table."""

import math
from collections import Counter
from functools import partial
from itertools import combinations

import pytest
import shapely

from skirmish.ai.players import Player, play_out
from skirmish.battlefields.club.fitting import table_for_a_fight
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.printed import as_printed, remember_table
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.rules.files import standard_rules
from skirmish.table.landmarks import how_to_lay, inches, landmarks
from tests.bridge.meetings import encounter
from tests.staging import shipped

RULES = standard_rules()
OWNED = {
    "jungle": (5, [7, 5]),
    "rocks": (2, [4, 3]),
    "boma": (6, [4, 1]),
    "hut": (2, [3, 3]),
    "hill": (1, [9, 6]),
}
SCENERY = [{"kind": kind, "count": count, "size": size} for kind, (count, size) in OWNED.items()]
PARTY = [{"role": "askari", "count": 10}, {"role": "bearer", "count": 8}]
FIGHTS = {
    **{kind: {"kind": kind} for kind in ("charge", "ambush", "camp-attack", "river-ambush")},
    **{
        name: {"kind": "animal", "opposition": {"animal": name}} for name in ("lion", "crocodile", "elephant")
    },
    "rescue": {"kind": "rescue", "followers": [*PARTY, {"role": "bearer", "count": 3, "held": True}]},
}


def staged(name, table, seed=1, make=None, **more):
    return stage(check_encounter(encounter(**FIGHTS[name], table=table, **more)), RULES, seed, make=make)


def deployed(scenario):
    battle, players = scenario.begin(1), [Player.seated("veteran", 1, side) for side in (0, 1)]
    while (asked := battle.decision) and asked.kind == "deploy":
        battle.apply(players[asked.side].choose(battle.view(asked.side)))
    return battle


@pytest.mark.parametrize("name", FIGHTS)
@pytest.mark.parametrize("width, depth, river", [(36, 30, False), (24, 24, True), (72, 48, False)])
def test_a_fight_uses_only_what_the_club_owns_and_everyone_finds_room(name, width, depth, river):
    scenario = staged(name, {"width": width, "depth": depth, "scenery": SCENERY}, river=river)
    layout, cloth = scenario.terms.layout, shapely.box(0, 0, width, depth)
    is_wet = river or name in ("river-ambush", "crocodile")
    own = [
        (p.kind, shapely.Polygon(p.outline))
        for p in layout.pieces
        if p.kind not in ("trail", "river", "ford")
    ]
    assert (layout.width, layout.depth) == (width, depth) and len(own) >= 3
    assert any(piece.kind == "river" for piece in layout.pieces) == is_wet
    assert all(count <= OWNED[kind][0] for kind, count in Counter(kind for kind, _ in own).items())
    for kind, shape in own:
        west, south, east, north = shape.bounds
        assert sorted((east - west, north - south), reverse=True) == pytest.approx(OWNED[kind][1])
        assert cloth.covers(shape) and (west + east) % 2 == (south + north) % 2 == 0
    assert not any(one.intersection(other).area for (_, one), (_, other) in combinations(own, 2))
    assert not [
        u.id for u in deployed(scenario).state.units.values() if u.status == "absent" and not u.roster.decoy
    ]


@pytest.mark.parametrize("seed", range(4))
def test_ambushers_have_cover_to_start_in(seed):
    scenario = staged("ambush", {"width": 36, "depth": 30, "scenery": SCENERY}, seed)
    battle = deployed(scenario)
    assert not [entry for entry in battle.log if getattr(entry.event, "why", "") == "seen"]


@pytest.mark.parametrize("name", ["ambush", "river-ambush"])
def test_a_short_table_does_not_hurry_a_column(name):
    usual = staged(name, None).terms
    as_long, short = (staged(name, {"width": w, "scenery": SCENERY}).terms for w in (usual.layout.width, 36))
    assert short.rounds == as_long.rounds >= usual.rounds - 1


@pytest.mark.parametrize(
    "table", [{}, {"width": 40}, {"depth": 28}, {"scenery": []}, {"scenery": [{"kind": "Tall grass"}]}]
)
def test_any_key_may_be_left_out(table):
    usual, layout = (staged("charge", each).terms.layout for each in (None, table))
    assert (layout.width, layout.depth) == (table.get("width", usual.width), table.get("depth", usual.depth))
    if "scenery" in table:
        assert [piece.kind for piece in layout.pieces] == ["tall-grass"] * len(table["scenery"])
    assert (layout == usual) == (table == {})


@pytest.mark.parametrize(
    "table, cause",
    [
        ({"width": 12}, "table.*width.*24"),
        ({"depth": math.inf}, "table.*depth"),
        ({"scenery": [{"kind": "jungel"}]}, 'jungel.*"jungle"'),
        ({"scenery": [{"kind": "jungle", "size": [7]}]}, "size"),
        ({"scenery": [{"kind": "jungle", "count": 10**6}]}, "count.*99"),
    ],
)
def test_a_faulty_table_is_refused_by_name(table, cause):
    with pytest.raises(BadInput, match=cause):
        check_encounter(encounter(table=table))


def test_a_printed_club_table_is_staged_the_same_again():
    fight = check_encounter(encounter(**FIGHTS["rescue"]))
    club = check_encounter(encounter(table={"width": 30, "depth": 26, "scenery": SCENERY})).table
    first = stage(fight, RULES, 4, make=partial(table_for_a_fight, club))
    remember_table(fight, 4, first)
    assert as_printed(fight, RULES, 4) == first


def test_a_drawn_layout_is_used_as_it_is_with_the_column_on_its_trail():
    layout = shipped("jungle-ambush").terms.layout
    scenario = staged("ambush", None, make=partial(table_for_a_fight, layout))
    trail = shapely.union_all([shapely.Polygon(p.outline) for p in layout.pieces if p.kind == "trail"])
    assert scenario.terms.layout == layout
    assert all(trail.dwithin(shapely.Point(at), 1) for unit in scenario.units for at in unit.places)
    with pytest.raises(BadInput, match="needs a river from the west edge"):
        staged("river-ambush", None, make=partial(table_for_a_fight, shipped("the-ridge").terms.layout))


def test_a_piece_is_measured_from_its_nearest_edges():
    layout = staged("ambush", {"width": 36, "depth": 31, "scenery": []}).terms.layout
    (trail,) = landmarks(layout)
    assert (
        how_to_lay(layout, trail)
        == 'It meets the west edge 15" from the south, and the east edge 15" from the south.'
    )
    assert [inches(length) for length in (0.1, 0.4, 2.6, 11.8)] == ['0"', '½"', '2½"', '12"']


@pytest.mark.thorough
@pytest.mark.parametrize("name", FIGHTS)
@pytest.mark.parametrize("ground", ["scenery", "size", "drawn"])
def test_every_fight_plays_to_its_end_on_a_small_table(name, ground):
    table = {"width": 30, "depth": 24} | ({"scenery": SCENERY} if ground == "scenery" else {})
    drawn = ground == "drawn" and name != "river-ambush"
    make = partial(table_for_a_fight, shipped("the-mission").terms.layout) if drawn else None
    assert play_out(staged(name, table, make=make).begin(1), ("veteran", "veteran")).rounds
