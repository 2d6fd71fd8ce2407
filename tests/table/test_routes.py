"""The lattice search, against SciPy's on links that are each measured by themselves."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

from skirmish.rules.files import standard_rules
from skirmish.table.layout import Layout, Piece
from skirmish.table.routes import STEP, Reach, box_round
from skirmish.table.table import as_bases, table_for

PIECES = (
    Piece("jungle", ((1.2, 5.1), (8.3, 4.4), (9.1, 10.2), (2.6, 9.3))),
    Piece("rocks", ((7.2, 7.1), (13.1, 8.3), (10.4, 13.0))),
    Piece("cliff", ((6.1, -1.0), (6.4, -1.0), (7.3, 3.6))),
)
HILL = Piece("hill", ((9.3, 1.2), (15.0, 0.7), (15.0, 6.6), (10.2, 5.4)))
ENEMIES = as_bases([(4.2, 3.1), (4.9, 4.0), (11.3, 7.2)], 0.5)
SOURCE, COLUMNS, ROWS = (2.0, 2.0), 29, 25
WAYS = [way for way in product(range(-2, 3), repeat=2) if math.gcd(*way) == 1]


def slow_costs(footing, outward):
    nodes = {(i * STEP, j * STEP): j * COLUMNS + i for j in range(ROWS) for i in range(COLUMNS)}
    links = dok_array((len(nodes), len(nodes)))
    for ((x, y), node), (east, north) in product(nodes.items(), WAYS):
        ends = ((x, y), (x + east * STEP, y + north * STEP))
        if all(footing.has_room(end, ENEMIES) for end in ends):
            links[node, nodes[ends[1]]] = footing.cost(ends if outward else ends[::-1], ENEMIES)
    return dijkstra(links.tocsr(), indices=nodes[SOURCE]).reshape(ROWS, COLUMNS)


@pytest.mark.parametrize(("pieces", "outward"), [(PIECES, True), *product([(*PIECES, HILL)], (True, False))])
def test_a_search_finds_the_least_cost_of_each_node_that_is_wanted(pieces, outward):
    footing = table_for(Layout(14, 12, pieces), standard_rules()).footing(0.4)
    slow = slow_costs(footing, outward)
    assert Reach(footing, [SOURCE], ENEMIES, outward=outward).costs == pytest.approx(slow, abs=1e-3)
    for x, y in ((12.0, 3.0), (3.0, 11.0), (10.0, 9.0)):
        aimed = Reach(footing, [SOURCE], ENEMIES, until=[(x, y)], outward=outward, wanted=box_round([(x, y)]))
        assert aimed.costs_near(np.array([(x, y)])) == pytest.approx(
            slow[int(y / STEP), int(x / STEP)], abs=1e-3
        )
        assert np.isfinite(aimed.costs).sum() < np.isfinite(slow).sum()
