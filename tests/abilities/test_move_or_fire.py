import pytest

from tests.abilities.troops import fight_with, tags, veteran
from tests.actions import a
from tests.staging import file_of, unit


@pytest.mark.parametrize("where", ["weapon", "own"])
def test_it_does_one_or_the_other_in_an_activation(where):
    fight = fight_with(**{where: ["Move or Fire"]}, seed=1).activate("ours")
    fight.do(fight.step(1))
    fight.refuses(a.Shoot("warrior"), "Move or fire")
    fight.refuses(a.Hold(), "Move or fire")
    fight.activate("ours").do(a.Shoot("warrior"))
    fight.refuses(fight.step(1), "cannot move")


def test_the_veteran_fires_from_where_it_stands_where_another_would_first_close():
    def deeds(*abilities):
        fight = fight_with(abilities, like="levy", foes=[unit("bearer", *file_of(25, 10, 6))], seed=1)
        return veteran(fight, "ours")

    assert "move" in tags(deeds())
    assert "move" not in tags(taken := deeds("move or fire")) and isinstance(taken[0], a.Shoot)
