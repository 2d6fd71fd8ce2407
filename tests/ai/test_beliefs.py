"""The opponent remembers odds by the facts that the pools read, so a new rule cannot leave it behind."""

import pytest

from skirmish.ai.veteran import attack_tables, odds_book
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.odds.forecast import forecast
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
        assert odds_book.strike_odds(facts_of_strike(view, plan.strike)) == pytest.approx(exact)
        tables = values.tables(values.pairs([values.stats(fight["hero"])], [values.stats(fight["chief"])]))
        believed = attack_tables.best_at(tables, 0, attack_tables.NOW, 19.0, 0)
        assert believed == pytest.approx(exact @ values.wound_losses(fight["chief"], len(exact) - 1))
        wounding.append(1 - exact[0])
    assert wounding[1] > wounding[0] + 0.1
