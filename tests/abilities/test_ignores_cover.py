import pytest

from tests.abilities.troops import fight_with, odds
from tests.actions import a
from tests.staging import patch


@pytest.mark.parametrize("kind", ["scrub", "rocks"])
def test_the_target_has_the_dice_that_it_would_in_the_open_and_the_odds_say_why(kind):
    def defence(abilities, *terrain):
        return odds(fight_with(abilities, terrain=terrain).activate("ours"), a.Shoot("warrior")).test.against

    cover = patch(kind, 23, 8, 25, 18)
    assert defence([], cover).dice > defence([]).dice == defence(["ignores cover"], cover).dice
    assert "ignores cover" in str(defence(["ignores cover"], cover))
    assert "ignores cover" not in str(defence(["ignores cover"]))
