import pytest

from skirmish.army.abilities import ability_in
from tests.abilities.troops import fight_with, odds, spears, tags, veteran
from tests.actions import a
from tests.staging import ARMIES, file_of, unit


def test_a_weapons_dice_count_only_with_that_weapon_and_under_their_conditions():
    def damage(action):
        lance = {"damage": 1, "points": 8, "roll": "damage", "dice": 2, "when": "charge"}
        arms = {"weapons": ARMIES["weapons"] | {"lance": lance}, "profile": {"weapons": ["lance", "sabre"]}}
        fight = fight_with(foes=[spears(15 if isinstance(action, a.Charge) else 11)], **arms)
        return str(odds(fight.activate("ours"), action).damage.pool)

    assert "lance on a charge +2" in damage(a.Charge("warrior", "lance"))
    assert "on a charge" not in damage(a.Charge("warrior", "sabre")) + damage(a.Fight("warrior", "lance"))


def test_dice_for_standing_still_are_not_had_before_or_after_a_move():
    fight = fight_with(["+2 to hit if stationary"], seed=1).activate("ours")
    still = odds(fight, a.Shoot("warrior")).test.pool.dice
    assert odds(fight.do(fight.step(0, 1)), a.Shoot("warrior")).test.pool.dice == still - 2
    fight.activate("ours").do(a.Shoot("warrior")).refuses(fight.step(0, 1), "stood still")


def test_the_veteran_stands_for_a_volley_that_pays():
    def deeds(*abilities):
        fight = fight_with(abilities, like="levy", foes=[unit("bearer", *file_of(25, 10, 6))], seed=1)
        return tags(veteran(fight, "ours"))

    assert "move" in deeds() and "move" not in deeds("+4 to hit if it did not move")


@pytest.mark.parametrize(
    "typed, read",
    [
        ("+2 damage on charge", "+2 damage on a charge"),
        ("Morale +1 (near leader)", "+1 courage near the leader"),
        ("-1 defense vs shooting", "−1 defence against shots"),
        ("+1 die to hit unless moving", "+1 to hit if it did not move"),
    ],
)
def test_it_is_read_as_people_write_it(typed, read):
    assert str(ability_in(typed)) == read and ability_in(read) == ability_in(typed)
