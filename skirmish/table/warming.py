"""Compiles the kernels ahead of their first use, which would otherwise stall a battle."""

import numpy as np

from skirmish.rules.files import standard_rules
from skirmish.table import paths, placing, routes
from skirmish.table.kernels import crowds, lines
from skirmish.table.layout import Layout, Piece
from skirmish.table.table import NOBODY, as_array, table_for


def warm_up() -> None:
    hut = Piece("hut", ((4.0, 4.0), (6.0, 4.0), (6.0, 6.0), (4.0, 6.0)))
    table = table_for(Layout(10.0, 10.0, (hut,)), standard_rules())
    footing, here, there = table.footing(0.5), (1.0, 5.0), (9.0, 5.0)
    both = as_array([here, there])
    table.sees(here, there)
    table.what_blocks(here, there)
    table.levels_climbed((here, there))
    table.sight_lines(both, both)
    table.seen_by_any(both, both)
    table.least_seen(both, both, np.ones((2, 2)), 1)
    table.any_sees(NOBODY, NOBODY)
    table.cover_at(here)
    table.level_at(here)
    table.levels_at(both)
    table.level_of_half(both)
    table.indoors(both)
    lines.any_indoors(footing.ground, both)
    table.covers_at(both)
    table.cover_from(here, there)
    table.tape_cost(((1.0, 1.0), here))
    footing.on_table(here)
    footing.share_for((1.0, 1.0), here, 1.0)
    routes.find_paths(footing, NOBODY, [here], [there])
    placing.nearest_room(footing, NOBODY, (5.0, 5.0), 3.0)
    placing.cheapest_spot(footing, NOBODY, NOBODY, here, both, 1.0, True)
    placing.last_room(footing, NOBODY, NOBODY, (here, there))
    placing.run_towards(footing, NOBODY, NOBODY, (here, there), both, NOBODY, 1.0)
    paths.places_along([(here, there)], np.ones(1))
    placing.pair_off([here], [there])
    placing.straggle([here, there], 0.5, 2.0, 6.0)
    placing.astray(table, both, both, 0.5, 2.0, 6.0)
    crowds.is_split(table.ground, table.doors, both, 2.0)
    reach = routes.Reach(footing, [here])
    reach.costs_near(reach.nodes(0.0, 1.0))
    placing.crossing(both, both, NOBODY)
    placing.rings_around([here], [1.0])
    placing.bases_near(NOBODY, both, 1.0)
    placing.least_gap(NOBODY, NOBODY)
    routes.least_around(np.zeros((2, 2), np.float32), both)
