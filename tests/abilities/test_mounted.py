from tests.abilities.troops import fight_with, odds
from tests.actions import a
from tests.staging import patch, unit


def test_a_rider_is_a_bigger_target_and_is_not_asked_to_dive():
    def shot_at(*own):
        fight = fight_with(own=own, foes=[unit("askari", (22, 10))], seed=1).activate("askari")
        return odds(fight, a.Shoot("ours")).test.against, fight.do(a.Shoot("ours")).asked

    (on_foot, asked), (riding, not_asked) = shot_at(), shot_at("mounted")
    assert riding.dice == on_foot.dice - 1 and "mounted" in str(riding)
    assert asked == "dive" != not_asked


def test_a_rider_enters_soft_cover_but_not_hard():
    def moving_into(kind):
        return fight_with(own=["mounted"], terrain=[patch(kind, 11, 8, 14, 12)]).activate("ours")

    fight = moving_into("scrub")
    assert fight.plan(fight.step(2)) and fight["ours"].profile.base == 1.25
    (fight := moving_into("rocks")).refuses(fight.step(2), "hard cover")
