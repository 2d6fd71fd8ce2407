"""The engine against `obvious.py` on random tables, and what must hold whatever the words say."""

import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest
import shapely
from shapely import Polygon

from skirmish.files.errors import BadInput
from skirmish.rules.files import changed_rules, standard_rules
from skirmish.table.buildings import buildings_of, check_ways_in
from skirmish.table.layout import Layout, Piece
from skirmish.table.outlines import clean_outline
from skirmish.table.paths import between
from skirmish.table.routes import Reach, find_paths
from skirmish.table.table import NOBODY, UNSEEN, as_array, table_for
from tests.table.obvious import Obvious

SIZE = 24
RULES = standard_rules()
KINDS = ["hill"] * 5 + ["building"] * 3 + ["scrub", "jungle", "rocks", "hut", "hut", "cliff"]
CLAUSES = {
    *("higher ground", "dead ground", "from the crest", "cliff", "cliff below", "thick cover"),
    *(f"over {thing}" for thing in ("cover", "hut", "building", "hill")),
    *(f"{thing} in the lee" for thing in ("cover", "hut", "building", "hill")),
    *("hut", "building", "cover", "loophole", "same room", "own roof"),
    *("wall", "door", "down", "climb 1", "climb 2", "climb 3"),
}


def sizes(quick, thorough):
    return pytest.mark.parametrize("tables", [quick, pytest.param(thorough, marks=pytest.mark.thorough)])


def house_rules(chance):
    if chance.random() < 0.5:
        return RULES
    crest, lee, loophole = (chance.choice([0, 0.5, 1, 2, 4.5, 30]) for _ in range(3))
    hills = {"crest": crest, "lee": lee, "climb": chance.choice([0, 1, 5])}
    return changed_rules({"hills": hills, "buildings": {"loophole": loophole}})


def oblong(centre, long, wide, angle):
    (x, y), c, s = centre, math.cos(angle), math.sin(angle)
    corners = [(-long, -wide), (long, -wide), (long, wide), (-long, wide)]
    return tuple((x + (u * c - v * s) / 2, y + (u * s + v * c) / 2) for u, v in corners)


def place(chance, on_grid):
    if on_grid:
        return float(chance.randint(1, SIZE - 1)), float(chance.randint(1, SIZE - 1))
    return chance.uniform(1, SIZE - 1), chance.uniform(1, SIZE - 1)


def random_pieces(chance, on_grid):
    pieces = []
    for kind in chance.choices(KINDS, k=chance.randint(3, 9)):
        centre, largest = place(chance, on_grid), {"hill": 8, "hut": 2, "cliff": 1}.get(kind, 4)
        if pieces and chance.random() < 0.3:
            centre = tuple(map(round, Polygon(chance.choice(pieces).outline).centroid.coords[0]))
        long, wide = (2.0 * chance.randint(1, largest) for _ in range(2))
        corners = oblong(centre, long, wide, 0 if on_grid else chance.uniform(0, math.pi))
        doors = (between(*corners[:2], 0.5), between(*corners[2:], 0.5)) if kind == "building" else ()
        if kind != "building" and chance.random() < 0.3:
            corners = corners[:3] if chance.random() < 0.5 else (*corners, between(*corners[::2], 0.5))
        level = chance.randint(1, 3) if kind == "hill" else 1
        pieces.append(Piece(kind, clean_outline(corners), level=level, doors=doors))
    return pieces


def random_places(chance, pieces, on_grid, count):
    """Half of them are by a piece, and on the grid many are on its outline."""
    places = set()
    while len(places) < count:
        x, y = place(chance, on_grid)
        if chance.random() < 0.5:
            x, y = between(*chance.sample(chance.choice(pieces).outline, 2), chance.random())
            x, y = (float(round(v)) if on_grid else v + chance.uniform(-1.5, 1.5) for v in (x, y))
        if 1 <= x <= SIZE - 1 and 1 <= y <= SIZE - 1:
            places.add((x, y))
    return sorted(places)


def table_of(pieces, rules=RULES):
    return table_for(Layout(SIZE, SIZE, tuple(pieces)), rules)


def cases(tables, places):
    for seed in range(tables):
        chance, on_grid = Random(seed), seed % 2 == 1
        pieces = random_pieces(chance, on_grid)
        yield seed, chance, pieces, house_rules(chance), random_places(chance, pieces, on_grid, places)


def disagreements(tables, used):
    for seed, _, pieces, rules, places in cases(tables, 8):
        table, slow = table_of(pieces, rules), Obvious(pieces, rules)
        places = [at for at in places if not slow.solid.intersects(shapely.Point(at))]
        array = as_array(places)
        lines = table.sight_lines(array, array, True)
        own, there, back = table.covers_between(array, array, np.ones(lines.shape, bool))
        for i, a in enumerate(places):
            answers = {"level": (table.level_at(a), slow.level(a)), "cover at": (own[i], slow.cover_at(a))}
            yield from ((seed, what, a, both) for what, both in answers.items() if both[0] != both[1])
            for j, b in enumerate(places):
                if a == b:
                    continue
                (sees, cover), used["lines"] = slow.look(a, b), used["lines"] + 1
                seen = cover if sees else UNSEEN
                answers = {"sees": (table.sees(a, b), sees), "sight lines": (lines[i, j], seen)}
                answers |= {"there": (there[j, i], seen), "back": (back[i, j], seen)}
                if sees:
                    answers["cover"] = (table.cover_from(a, b), cover)
                for radius, cost in (0, table.tape_cost), (0.5, table.footing(0.5).cost):
                    if (ap := slow.cost(a, b, radius)) is not None:
                        answers[f"cost {radius}"] = (cost((a, b)), pytest.approx(ap, abs=1e-3))
                yield from ((seed, what, a, b, both) for what, both in answers.items() if both[0] != both[1])
        used += slow.used


@sizes(24, 300)
def test_the_engine_agrees_with_the_words(tables):
    assert list(disagreements(tables, used := Counter())) == []
    assert len(CLAUSES - set(+used)) <= (3 if tables < 100 else 0)  # the rarest need many tables


@pytest.mark.parametrize("mirrored", [False, True])
def test_nobody_sees_out_through_the_roof_of_a_building_that_overhangs_its_hill(mirrored):
    def at(x):
        return (SIZE - x if mirrored else x, 12.0)

    hills = [Piece("hill", oblong(at(x), 4, 8, 0)) for x in (4.0, 20.0)]
    table = table_of([*hills, Piece("building", oblong(at(7.0), 8, 4, 0), doors=(at(3.0),))])
    assert not table.sees(at(5.0), at(20.0))


@sizes(40, 1000)
def test_sight_is_the_same_both_ways(tables):
    for seed, _, pieces, rules, places in cases(tables, 30):
        array = as_array([*places, *(corner for piece in pieces for corner in piece.outline)])
        seen = table_of(pieces, rules).sight_lines(array, array)
        assert (seen == seen.T).all(), seed


def recut(chance, piece):
    """The same ground in other pieces: twice over, or in two parts that touch or overlap."""
    shape = Polygon(piece.outline)
    cut, overlap = round(shape.centroid.x), chance.choice([0, 0, 1])
    halves = shape & shapely.box(-99, -99, cut + overlap, 99), shape & shapely.box(cut, -99, 99, 99)
    parts = [part for half in halves for part in shapely.get_parts(half) if part.area]
    outlines = [clean_outline(part.exterior.coords) for part in parts]
    return [replace(piece, outline=each) for each in chance.choice([outlines, outlines, [piece.outline] * 2])]


@sizes(20, 400)
def test_splitting_overlapping_or_doubling_equal_pieces_changes_nothing(tables):
    for seed, chance, pieces, rules, places in cases(tables, 16):
        parts = [part for piece in pieces for part in recut(chance, piece)]
        chance.shuffle(parts)
        one, other, array = table_of(pieces, rules), table_of(parts, rules), as_array(places)
        assert (one.sight_lines(array, array, True) == other.sight_lines(array, array, True)).all(), seed
        paths = [(a, b) for a in places for b in places]
        assert list(map(one.tape_cost, paths)) == pytest.approx(list(map(other.tape_cost, paths)), abs=1e-3)
        assert one.footing(0.5).costs(paths) == pytest.approx(other.footing(0.5).costs(paths), abs=1e-3), seed


@sizes(20, 400)
def test_a_path_costs_the_same_however_it_is_cut_into_legs(tables):
    for seed, chance, pieces, rules, places in cases(tables, 8):
        table = table_of(pieces, rules)
        contours = shapely.MultiLineString([[*p.outline, p.outline[0]] for p in pieces])
        for a, b in ((a, b) for a in places for b in places if a != b):
            cuts = shapely.get_coordinates(shapely.LineString([a, b]) & contours).tolist()
            cuts = sorted(
                [*map(tuple, cuts), between(a, b, chance.random())], key=lambda at: math.dist(a, at)
            )
            for cost in table.tape_cost, table.footing(0.5).cost:
                assert cost((a, *cuts, b)) == pytest.approx(cost((a, b)), abs=1e-3), (seed, a, b)


@sizes(8, 200)
def test_reach_agrees_with_exact_costs_up_and_down(tables):
    for seed, _, pieces, rules, places in cases(tables, 8):
        footing = table_of([p for p in pieces if p.kind == "hill"], rules).footing(0.5)
        source, *others = [(round(x * 2) / 2, round(y * 2) / 2) for x, y in places]
        out, home = Reach(footing, [source], outward=True), Reach(footing, [source])
        for at in others:
            for reach, (path, ap), ends in (
                (out, out.way_to(at), (source, at)),
                (home, home.way_from(at), (at, source)),
            ):
                guess = reach.costs_near(as_array([at]))[0]
                assert (path[0], path[-1]) == ends and ap == pytest.approx(footing.cost(path), abs=1e-3), seed
                assert (
                    ap - 1e-3 <= guess <= ap + 0.1 * sum(math.dist(*leg) for leg in pairwise(path)) + 0.5
                ), seed


@sizes(100, 2500)
def test_routes_find_every_door_that_is_accepted_and_cross_no_wall(tables):
    accepted = 0
    for seed in range(tables):
        chance = Random(seed)
        centre = chance.uniform(11, 13), chance.uniform(11, 13)
        long, wide = chance.uniform(1.4, 8), chance.choice([1.6, 1.81, 2, 3, 6])
        corners = oblong(centre, long, wide, chance.choice([0, *(chance.uniform(0, math.tau),) * 4]))
        corners = corners[: chance.choice([3, 4, 4])]
        door = between(*chance.choice(list(pairwise((*corners, corners[0])))), chance.random())
        piece = Piece("building", clean_outline(corners), doors=(door,))
        try:
            check_ways_in([piece])
        except BadInput:
            continue
        accepted += 1
        floor, footing = buildings_of([piece])[0].floor, table_of([piece]).footing(0.5)
        inside = shapely.maximum_inscribed_circle(floor, 0.01).coords[0]
        for ends in ((2.0, 2.0), inside), (inside, (22.0, 3.0)):
            paths = find_paths(footing, NOBODY, ends[:1], ends[1:])
            assert paths and np.isfinite(footing.cost(paths[0])), seed
            assert (shapely.LineString(paths[0]) & floor.boundary).within(shapely.Point(door).buffer(0.75)), (
                seed
            )
    assert accepted > tables / 5
