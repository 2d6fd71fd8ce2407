"""The opponent remembers odds by the facts that the pools read, so a new rule cannot leave it behind."""

import pytest

from skirmish.ai.veteran import attack_tables, wound_odds
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.facts import facts_of_strike
from skirmish.battle.forecast import forecast
from skirmish.battle.rules import pools
from tests.staging import Fight, unit


def test_a_trial_rule_about_broken_targets_reaches_every_cache(monkeypatch):
    def with_trial_rule(strike, usual=pools.hit_pools):
        pool, against = usual(strike)
        return pool.plus("broken target", 3 if strike.target.broken else 0), against

    monkeypatch.setattr(pools, "hit_pools", with_trial_rule)
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (30, 10))], rules={"name": "trial"}).activate(
        "hero"
    )
    wounding = []
    for broken in (False, True):
        plan, view = fight.set("chief", broken=broken).plan(Shoot("chief")), fight.battle.view(0)
        exact, values = forecast(view, plan).wounds, PointValues(view, 0, standard_weights())
        assert wound_odds.of_strike(facts_of_strike(view, plan.strike)) == pytest.approx(exact)
        table = attack_tables.shots_now(values, fight["hero"], fight["chief"])
        assert attack_tables.best_at(table, 19.0, 0) == pytest.approx(exact @ values.harm(fight["chief"]))
        wounding.append(1 - exact[0])
    assert wounding[1] > wounding[0] + 0.1
