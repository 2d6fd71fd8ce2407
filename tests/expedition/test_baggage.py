"""Too heavy a load, and leaving people."""

import pytest

from skirmish.expedition import audit, companions, company
from skirmish.expedition.state import Hex, StandingOrders
from skirmish.files.errors import BadInput
from tests.expedition.party import HERE, E, do, held, neighbours, party, with_companions

CALM = {"dangers": {"strikes_on": {"normal": 0, "rest": 0}, "event_on": 0}}


def setting_out(game):
    game.chart.hexes[E] = Hex("veldt", entered=True)
    game.go(E, "normal", "foot")
    return game


@pytest.mark.parametrize(
    ("drop", "kept"),
    [
        ("food", {"gifts": 30, "rations": 70}),
        ("gifts", {"gifts": 10, "rations": 90}),
        ("stores", {"canoe": 1, "rations": 60}),
    ],
)
def test_goods_go_in_the_standing_order_with_no_question(drop, kept):
    game = party(tables=CALM, bearer=10, askari=1, canoe=1, gifts=30, rations=90)
    game.give_orders(StandingOrders(drop=drop))
    setting_out(game)
    assert game.question is None and game.player.at == E
    assert held(game) == {"bearer": 10, "askari": 1} | kept


def test_one_litter_that_the_stores_can_make_room_for_brings_no_question():
    game = setting_out(party(tables=CALM, bearer=20, askari=1, sick_bearer=1, rations=200))
    assert game.question is None and (held(game)["sick bearer"], held(game)["rations"]) == (1, 185)


def six_sick():
    return setting_out(with_companions(party(tables=CALM, bearer=10, askari=4, sick_bearer=6, rations=60)))


def test_nobody_is_left_but_by_name_and_the_food_may_go_instead():
    game = six_sick()
    options = {option.key: option for option in game.question.options}
    assert game.player.at == HERE and held(game)["sick bearer"] == 6
    assert any(p.name in options["abandon"].note for p in company.counted_as(game.player, "sick bearer"))
    game.answer("stores")
    assert game.player.at == E and (held(game)["sick bearer"], held(game)["rations"]) == (6, 10)


def test_the_party_remembers_those_who_were_left_and_may_find_them_again():
    game = six_sick()
    before = {person.id: person.trust for person in companions.present(game)}
    game.answer("abandon")
    left = [person for person in game.player.people.values() if person.status == "left"]
    assert left and all(person.record[-1][1] == "Left sick in the veldt by Ashby." for person in left)
    for person in companions.present(game):
        assert person.trust < before[person.id] and "left in the veldt" in person.record[-1][1]
    game.player.trail.append(HERE)
    game.player.month += 1
    do(game, "find_the_left", 4, *[3] * (len(left) - 1))
    assert [game.player.people[p.id].status for p in left] == ["fit", *["dead"] * (len(left) - 1)]
    assert audit.faults(game) == []


def test_to_wait_for_the_sick_is_a_month_of_rest():
    game = six_sick()
    month = game.player.month
    game.offers = "never"
    game.answer("wait")
    assert (game.player.at, game.player.month) == (HERE, month + 1)
    assert not any(person.status == "left" for person in game.player.people.values())


def test_the_sheet_of_stores_cannot_shed_people_away_from_port():
    game = party(bearer=3, sick_bearer=1)
    for item in ("bearer", "sick bearer"):
        with pytest.raises(BadInput, match="by name"):
            game.trade({item: -1})


def test_nobody_resents_it_when_the_sick_are_left_with_friends():
    game = with_companions(neighbours(party(askari=6, sick_bearer=1), friends=[0]))
    (sick,) = company.counted_as(game.player, "sick bearer")
    game.leave(sick.id)
    assert game.player.people[sick.id].record[-1][1] == "Left sick with the people of Kasenga by Ashby."
    assert {person.trust for person in companions.present(game)} == {0}
    with pytest.raises(BadInput, match="not with the party"):
        game.leave(sick.id)
