"""What is cached or skipped for speed agrees with what would be worked out afresh."""

import numpy as np
import pytest

from skirmish.ai.players import play_out
from skirmish.ai.veteran.attack_tables import REACH, WALK
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.engine.position import Position, within
from skirmish.battle.rules.screening import screen_of
from tests.staging import shipped


@pytest.mark.parametrize("name", ["mirror", "jungle-ambush"])
def test_a_position_s_caches_never_go_stale(name):
    battle = shipped(name).begin(1, history=False)

    def compare(*_):
        for kept in (battle.state, battle.view(0), battle.view(1)):
            fresh, contact = Position(kept.terms, kept.table, dict(kept.units)), kept.rules.bases.contact
            assert all(kept.on_table(side) == fresh.on_table(side) for side in (0, 1))
            for unit in kept.on_table(0) + kept.on_table(1):
                assert kept.in_contact(unit) == [e for e in fresh.enemies(unit) if within(unit, e, contact)]
                assert np.array_equal(kept.other_bases(unit), fresh.other_bases(unit))
                assert np.array_equal(screen_of(kept, unit), screen_of(fresh, unit))
                assert unit.size == len(unit.figures)

    play_out(battle, ("veteran", "veteran"), compare)


@pytest.mark.parametrize("name", ["mirror", "the-ridge", "horns-of-the-bull"])
def test_no_attack_goes_beyond_a_unit_s_reach(name):
    state = shipped(name).begin(1).state
    values = PointValues(state, 0, standard_weights())
    for stats in map(values.stats, state.units.values()):
        assert values.table(stats, stats)[0, WALK:, REACH].max() <= stats.reach
