"""Odds are cached by a unit's facts, so equal facts must be one object."""

from dataclasses import replace

from skirmish.battle.odds.facts import facts_of
from tests.staging import Fight, unit


def test_a_profile_shares_its_facts_with_an_equal_one_and_no_other():
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (45, 45))])
    hero = fight["hero"]

    def facts(**changes):
        roster = replace(hero.roster, profile=replace(hero.profile, **changes))
        return facts_of(fight.state, hero.but(roster=roster))

    assert facts() is facts_of(fight.state, hero)
    assert facts(ag=hero.profile.ag + 1).profile.ag == hero.profile.ag + 1
