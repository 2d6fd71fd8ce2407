from fractions import Fraction
from itertools import product

import pytest

from skirmish.expedition import outfits, saving
from skirmish.expedition.rules import peoples, trade, travel
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.umpire import Umpire
from skirmish.files.errors import BadInput
from tests.expedition.party import (
    E,
    Script,
    begin,
    disaster,
    do,
    explorer,
    held,
    marching,
    names,
    neighbours,
    party,
)

N, C, A = (6, 6), (2, 3), (1, 1)  # on an approach with gifts


def in_port(port="Delagoa Bay", **have):
    game = party(**have)
    game.player.trail = [next(hex for hex, each in game.geography.ports.items() if each.name == port)]
    return game


@pytest.mark.parametrize(("rating", "face"), list(product(range(2, 7), range(1, 7))))
def test_leadership_keeps_a_guide_on_the_rating_or_more(rating, face):
    game = party(explorer(leadership=rating), "jungle", guide=1)
    assert names(do(game, "move", 1, face, to=E)) == ["halt"]
    assert bool(held(game)) == (face >= rating)


def test_leadership_keeps_askaris_when_the_explorer_carries_and_a_sergeant_may_too():
    for have, script, left in (({}, (4,), 6), ({}, (3,), 3), ({"sergeant": 1}, (3, 1, 2, 3), 5)):
        game = party(askari=6, bearer=1, rations=15, **have)
        do(game, "move", 6, to=E)
        do(game, "desert", *script)
        assert held(game)["askari"] == left
    do(game := party(askari=6, bearer=2, rations=15), "move", 6, to=E)
    do(game, "desert")


def test_leadership_keeps_arab_askaris_after_a_bad_month_and_no_sergeant_helps():
    for face, left in ((4, 6), (3, 3)):
        game = marching(party(arab=6, sergeant=1))
        game.player.march.troubled = True
        do(game, "desert", face)
        assert held(game)["arab"] == left


def test_leadership_sets_one_people_against_another():
    game = neighbours(neighbours(party()), 20, E, "Luwele", friends=[0])
    assert do(game, "meet", 4, answers={1: "incite"}) == []
    assert (game.here.people.warriors, game.chart.hexes[E].people.warriors) == (6, 10)
    assert "incite" not in offered(game)
    game = neighbours(neighbours(party()), 20, E, "Luwele", friends=[0])
    assert do(game, "meet", 3, answers={1: "incite"})[0].kind == "ambush"
    assert game.chart.hexes[E].people.enemies == [0]


def offered(game):
    begin(game, "meet")
    return [option.key for option in game.question.options]


@pytest.mark.parametrize("kin", [True, False])
def test_no_people_is_set_against_its_kin(kin):
    game = neighbours(neighbours(party(), ties={E: kin}), 20, E, "Luwele", friends=[0])
    assert ("incite" in offered(game)) != kin


def attitude(game, *script):
    game.state.dice = Script(*script)
    found = peoples.attitude(Umpire(neighbours(game), {}, "never"), "gifts")
    assert game.state.dice.draws == len(script)
    return found


def test_boers_who_are_not_kept_civil_make_the_worse_of_two_attitudes_stand():
    assert attitude(party(boer=1), 4, N) == "N"
    assert attitude(party(boer=1), 3, N, C) == attitude(party(boer=1), 3, C, N) == "C"


def test_for_a_lady_an_odd_die_takes_the_worse_of_two_and_an_even_one_the_better():
    lady = explorer("lady")
    assert [attitude(party(lady), A, N, face) for face in (1, 2, 5, 6)] == ["A", "N", "A", "N"]


def test_a_lady_with_boers_rolls_three_and_drops_the_best():
    lady = explorer("lady")
    assert [attitude(party(lady, boer=2), 1, C, N, A, face) for face in (3, 4)] == ["A", "C"]
    assert attitude(party(lady, boer=2), 6, C, N, 4) == "N"


def test_the_odds_shown_for_a_policy_are_exact():
    once = Fraction(21, 36)
    assert peoples.chances(neighbours(party()), "gifts")["N"] == once
    assert peoples.chances(neighbours(party(boer=1)), "gifts")["N"] == (once + once**2) / 2
    two_of_three = once**3 + 3 * once**2 * (1 - once)
    odds = peoples.chances(neighbours(party(explorer("lady"), boer=1)), "gifts")
    assert (odds["N"], sum(odds.values())) == ((once + (once**3 + two_of_three) / 2) / 2, 1)


def test_the_variants_prices():
    asked = trade.prices(in_port())
    assert (asked["boer"], asked["chief"] - asked["bearer"], asked["sergeant"] - asked["askari"]) == (
        110,
        10,
        20,
    )


@pytest.mark.parametrize(("kind", "leader"), [("bearer", "chief"), ("askari", "sergeant")])
class TestAChiefOrSergeant:
    def test_is_one_of_at_least_five_and_there_is_only_one(self, kind, leader):
        game = in_port()
        with pytest.raises(BadInput, match="needs 5"):
            game.trade({kind: 3, leader: 1})
        game.trade({kind: 4, leader: 1})
        with pytest.raises(BadInput, match="needs 5"):
            game.trade({kind: -1})
        with pytest.raises(BadInput, match="only one"):
            game.trade({leader: 1})
        game.trade({leader: -1})
        assert held(game) == {kind: 4}

    def test_saves_his_own_kind_on_one_or_two(self, kind, leader):
        game = party(**{kind: 5, leader: 1})
        do(game, "disaster", disaster("sick", whom=f"{kind}s", most=6), 1, 3, 1, 2, 3)
        assert held(game) == {kind: 4, leader: 1, f"sick {kind}": 1}

    def test_cannot_when_the_card_does_not_name_them(self, kind, leader):
        game = party(**{kind: 5, leader: 1})
        do(game, "disaster", disaster("sick"), 1, 0)
        assert held(game)[f"sick {kind}"] == 1

    def test_cannot_when_he_must_be_one_of_them(self, kind, leader):
        game = party(**{kind: 2, leader: 1})
        do(game, "disaster", disaster("sick", whom=f"{kind}s", most=6), 1, 3)
        assert held(game) == {f"sick {kind}": 2, f"sick {leader}": 1}

    def test_is_the_dead_man_on_twelve(self, kind, leader):
        for last, left in (((6, 5), {kind: 3, leader: 1}), ((6, 6), {kind: 4})):
            game = party(**{kind: 5, leader: 1})
            do(game, "disaster", disaster("die", whom=f"{kind}s", most=6), 1, 2, 6, 6, (1, 1), last)
            assert held(game) == left

    def test_never_deserts(self, kind, leader):
        game = party(**{kind: 1, leader: 1})
        do(game, "disaster", disaster("desert", whom=f"{kind}s", most=6), 1, 6, 6)
        assert held(game) == {leader: 1}
        do(game := party(terrain="desert", **{kind: 3, leader: 1}), "eat", 1)
        assert held(game)[leader] == 1 and held(game).get(kind, 0) < 3


def test_a_chief_may_talk_round_bearers_who_will_not_leave_camp():
    refusal = disaster("refuse", whom="bearers")
    assert names(do(party(bearer=1, chief=1), "disaster", refusal, 1, 2)) == []
    assert names(do(party(bearer=1, chief=1), "disaster", refusal, 1, 3)) == ["halt"]


def test_an_armed_man_weighs_sixteen_when_he_rides_paddles_or_is_carried():
    assert load_of(party(askari=2, bearer=3, canoe=1), "canoe").weight == 3 * 16 + 3 * 15
    assert load_of(party(boer=1, guide=1, horse=3), "mounted")[:2] == (16 + 16 + 15, 60)
    assert load_of(party(askari=9, sick_askari=1, sick_bearer=1, bearer=4), "foot")[:2] == (31, 40)


def test_on_foot_a_canoe_weighs_forty_and_a_bearer_leads_three_animals():
    assert load_of(party(bearer=5, horse=4, canoe=1), "foot")[:2] == (40, 3 * 10 + 4 * 20)
    assert "2 bearers" in load_of(party(bearer=1, horse=4), "foot").refusal


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"boer": 99}, r"costs \$10,890"),
        ({"rations": 11}, "load is 11, and the explorer alone can carry 10"),
        ({"camel": 1}, "no camels to be had in Delagoa Bay"),
        ({"bearer": -1}, "only 0 bearers"),
        ({"berer": 1}, 'Did you mean "bearer"'),
        ({"money": 5}, "unknown thing"),
        ({"bearer": 1.5}, "whole number"),
        ({"sick bearer": 1}, "no sick bearers"),
        ({"horse": 4, "guide": 4}, "2 bearers to lead"),
    ],
)
def test_an_illegal_purchase_says_why_and_changes_nothing(changes, why):
    game = in_port()
    before = saving.document_of(game)
    with pytest.raises(BadInput, match=why):
        game.trade(changes)
    assert saving.document_of(game) == before


@pytest.mark.parametrize(("port", "means"), [("Boma", "foot"), ("Boma", "canoe"), ("Berbera", "mounted")])
def test_a_suggested_outfit_has_food_and_its_full_pace_whatever_the_money(port, means):
    for money in range(500, 3000, 50):
        game = in_port(port)
        game.player.have["money"] = money
        game.trade(outfits.suggested(game, means))
        assert outfits.months_of_food(game.player.have) >= 4, money
        assert travel.allowance(game, "normal", means) == getattr(game.tables.movement, means)["normal"]


def test_a_port_takes_back_only_what_it_has_just_sold():
    game = in_port(bearer=2)
    money = game.player.count("money")
    game.trade({"bearer": 3, "rations": 20})
    assert game.player.count("money") == money - 50
    game.trade({"bearer": -5, "rations": -20})
    assert game.player.count("money") == money


def test_friends_feed_the_party_and_barter():
    game = neighbours(party(bearer=6, gifts=9), friends=[0])
    game.trade({"rations": 21, "guide": 1})
    do(game, "eat")
    assert held(game) == {"bearer": 6, "gifts": 1, "rations": 21, "guide": 1}


def test_nobody_dies_of_sickness_before_there_has_been_a_chance_to_rest():
    game = party(bearer=2, sick_bearer=1)
    do(game, "disaster", disaster("sick", whom="explorer"), 1)
    do(game, "disaster", disaster("sick", whom="bearers").model_copy(update={"text": "More."}), 1)
    assert do(game, "recover", (1, 1)) == [] and held(game) == {"bearer": 1, "sick bearer": 1}
    assert names(do(marching(game), "recover", (6, 6), (1, 1))) == ["death"]
