import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from skirmish.rules.files import standard_rules
from skirmish.table.layout import Layout, Piece
from skirmish.table.outlines import clean_outline
from skirmish.table.routes import as_far_as, find_paths
from skirmish.table.table import NOBODY, table_for

RULES = standard_rules()
# Whole numbers, so that many lines graze corners and run along outlines.
whole = st.integers(0, 20).map(float)
points = st.tuples(whole, whole)
loose = st.tuples(st.floats(0.6, 19.4), st.floats(0.6, 19.4))
kinds = st.sampled_from(["scrub", "jungle", "rocks", "hut"])


def box(kind, x0, y0, x1, y1):
    return Piece(kind, ((x0, y0), (x1, y0), (x1, y1), (x0, y1)))


def table(*pieces):
    return table_for(Layout(20, 20, pieces), RULES)


@st.composite
def triangles(draw):
    corners = draw(st.tuples(points, points, points).filter(lambda c: shapely.Polygon(c).area > 0))
    return Piece(draw(kinds), clean_outline(corners))


tables = st.lists(triangles(), max_size=5)


def facts(on, a, b):
    return pytest.approx(on.tape_cost((a, b)), abs=1e-4), on.sees(a, b), on.cover_from(a, b)


@given(tables, st.lists(st.tuples(points, points), min_size=20, max_size=20))
def test_sight_and_cost_are_the_same_both_ways(pieces, lines):
    on = table(*pieces)
    for a, b in lines:
        assert facts(on, a, b)[:2] == (on.tape_cost((b, a)), on.sees(b, a))


@given(
    kinds,
    st.integers(6, 14),
    st.integers(0, 2),
    st.lists(st.tuples(points, points), min_size=20, max_size=20),
)
def test_splitting_or_overlapping_equal_terrain_changes_nothing(kind, cut, overlap, lines):
    one, two = (
        table(box(kind, 4, 5, 16, 15)),
        table(box(kind, 4, 5, cut + overlap, 15), box(kind, cut, 5, 16, 15)),
    )
    for a, b in [*lines, ((float(cut), 0.0), (float(cut), 20.0))]:
        assert facts(one, a, b) == (two.tape_cost((a, b)), two.sees(a, b), two.cover_from(a, b))


@given(tables, points, points)
def test_the_fast_judge_agrees_with_a_slow_one(pieces, a, b):
    a, b = (a[0] + 0.137, a[1] + 0.291), (b[0] + 0.413, b[1] + 0.059)
    line = shapely.LineString([a, b])

    def inches(*wanted):
        return (
            line & shapely.union_all([shapely.Polygon(p.outline) for p in pieces if p.kind in wanted])
        ).length

    cover, hard, solid = inches("scrub", "jungle", "rocks"), inches("rocks"), inches("hut")
    on = table(*pieces)
    assert on.tape_cost((a, b)) == (
        math.inf if solid else pytest.approx(line.length + cover + hard, abs=1e-3)
    )
    assert on.sees(a, b) == (not solid and cover + hard <= 6)


def test_six_inches_of_soft_cover_can_just_be_seen_through():
    on = table(box("jungle", 4, 0, 11, 20))
    assert on.sees((5.0, 5.0), (15.0, 5.0))
    assert not on.sees((4.99, 5.0), (15.0, 5.0))


def test_no_seam_shows_between_two_kinds():
    on = table(box("jungle", 4, 0, 10, 20), box("rocks", 10, 0, 16, 20))
    assert not on.sees((10.0, 1.0), (10.0, 19.0))


@given(tables, loose, loose, st.floats(0, 12))
def test_a_proposed_route_is_passable_and_can_be_cut_to_a_budget(pieces, a, b, ap):
    footing = table(*pieces).footing(0.5)
    if footing.has_room(a) and footing.has_room(b) and (paths := find_paths(footing, NOBODY, [a], [b])):
        cost = footing.cost(paths[0])
        assert (paths[0][0], paths[0][-1]) == (a, b)
        assert cost <= footing.cost((a, b)) and cost < math.inf
        assert footing.cost(as_far_as(footing, paths[0], ap)) == pytest.approx(min(ap, cost), abs=0.01)


def test_a_debt_of_ap_buys_no_move():
    assert set(as_far_as(table().footing(0.5), ((2.0, 2.0), (2.0, 2.0), (5.0, 2.0)), -1)) == {(2.0, 2.0)}


def test_a_route_finds_the_gate():
    footing = table(box("cliff", 9, -1, 10, 14), box("cliff", 9, 16, 10, 21)).footing(0.5)
    (path,) = find_paths(footing, NOBODY, [(2.0, 2.0)], [(18.0, 2.0)])
    assert footing.cost(path) == pytest.approx(31.2, abs=0.8)
