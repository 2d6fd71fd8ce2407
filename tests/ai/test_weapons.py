"""A weapon is paid for wherever it is listed, so every level must use it."""

import pytest

from skirmish.ai.players import Player
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.weights import standard_weights
from skirmish.battle.actions.reload import Reload
from skirmish.battle.engine.action import Attack
from skirmish.dice.streams import Stream
from tests.ai.playing import deeds
from tests.staging import ARMIES, Fight, unit

TOYS = [f"toy {number}" for number in range(11)]


def duel(good, toy, place, inches, traits=(), **more):
    """One good weapon, in some place among eleven toys."""
    owner = {
        **ARMIES["profiles"]["hero"],
        "weapons": [*TOYS[:place], "good", *TOYS[place:]],
        "traits": [*traits],
    }
    return Fight(
        [unit("owner", (10, 10))],
        [unit("chief", (10 + inches, 10))],
        seed=1,
        weapons={**ARMIES["weapons"], "good": good, **dict.fromkeys(TOYS, toy)},
        profiles={**ARMIES["profiles"], "owner": owner},
        **more,
    )


def shooter(place, **more):
    return duel(
        {"range": 30, "damage": 6, "points": 9, **more},
        {"range": 2, "damage": 1, "points": 1, **more},
        place,
        14,
    )


def fighter(place, traits=(), **more):
    return duel({"damage": 4, "points": 9}, {"damage": 0, "points": 1}, place, 1, traits, **more)


@pytest.mark.parametrize("level", ["rush", "recruit", "veteran", "master"])
@pytest.mark.parametrize("place", [3, 11])
@pytest.mark.parametrize("armed", [shooter, fighter])
def test_the_best_weapon_is_used_wherever_it_is_listed(level, place, armed):
    fight, player = armed(place).activate("owner"), Player.seated(level, 0, 0)
    # The recruit misjudges, as does the master with the one rollout that tests give it.
    chances = {"recruit": 3, "master": 5}.get(level, 1)
    while not isinstance(action := player.choose(fight.battle.view(0)), Attack):
        if not fight.do(action).state.activation:
            assert (chances := chances - 1), "it never attacked"
            fight.activate("owner")
    assert action.weapon == "good"


def test_an_animal_uses_its_best_weapon():
    fight = fighter(3, ["animal"], surprise={"side": "East", "stealth": 3})
    assert [action.weapon for action in deeds(fight, "owner") if isinstance(action, Attack)] == ["good"]


def test_the_random_player_tries_more_than_the_first_weapon():
    view = fighter(0).activate("owner").battle.view(0)
    actions = [Player("random", Stream(seed)).choose(view) for seed in range(60)]
    assert len({action.weapon for action in actions if isinstance(action, Attack)}) > 3


def test_the_best_weapon_is_reloaded_first():
    fight = shooter(5, abilities=["reload 6"]).set("owner", empty=(("toy 0", 6.0), ("good", 6.0)))
    assert next(action for action in deeds(fight, "owner") if isinstance(action, Reload)).weapon == "good"


def test_an_enemys_last_weapon_is_feared_as_its_first_is():
    def feared(fight):
        values = PointValues(fight.activate("chief").battle.view(1), 1, standard_weights())
        return values.tables(
            values.pairs([values.stats(fight["owner"])], [values.stats(fight["chief"])])
        ).max()

    assert feared(shooter(11)) == feared(shooter(0)) >= 30
