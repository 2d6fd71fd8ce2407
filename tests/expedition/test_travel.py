from fractions import Fraction

import pytest

from skirmish.expedition import hexes, routes, saving
from skirmish.expedition.rules import travel, water
from skirmish.expedition.rules.marching import BeginMonth
from skirmish.expedition.state import Hex
from skirmish.expedition.umpire import Umpire
from skirmish.files.errors import BadInput
from tests.expedition.party import HERE, NE, E, Script, W, card, disaster, do, held, marching, names, party

NOTHING = disaster("wreck")  # a party on foot has no canoe to lose


def test_the_grid_agrees_with_itself():
    for hex in (HERE, NE):
        for number, near in enumerate(hexes.around(hex), 1):
            assert hexes.distance(hex, near) == 1 and hexes.at(hexes.centre(near)) == near
            assert hexes.sides_apart(number, hexes.side(near, hex)) == 3


def test_movement_points():
    def points(means, **have):
        return [travel.allowance(party(**have), pace, means) for pace in ("cautious", "normal", "reckless")]

    assert (points("foot"), points("mounted", horse=1)) == ([1, 2, 3], [2, 4, 6])
    assert [points("canoe", canoe=1, bearer=crew - 1)[2] for crew in (8, 7, 4, 3, 2, 1)] == [6, 5, 5, 4, 4, 3]
    game = party(horse=1)
    game.player.starving = 2
    assert travel.allowance(game, "normal", "mounted") == 2


@pytest.mark.parametrize(
    ("terrain", "pace", "guide", "sixths"),
    [
        ("veldt", "normal", 0, 1),
        ("veldt", "normal", 1, 0),
        ("swamp", "reckless", 0, 3),
        ("jungle", "cautious", 3, 1),
        ("jungle-swamp", "normal", 0, 5),
    ],
)
def test_the_chance_to_be_lost_is_by_the_hex_that_is_left(terrain, pace, guide, sixths):
    assert party(terrain=terrain, guide=guide).preview(E, pace, "foot").lost_chance == Fraction(sixths, 6)


def test_a_river_is_harder_to_lose_and_cannot_be_lost_going_down():
    game = party(terrain="jungle-mountain")
    game.chart.flows |= {W: HERE, HERE: E}
    assert [game.preview(to, "normal", "foot").lost_chance for to in (W, E)] == [Fraction(2, 6), 0]


@pytest.mark.parametrize(("points", "whole"), [(1, "4"), (2, "2"), (3, "1"), (4, "2/3"), (6, "2/3")])
def test_the_water_table(points, whole):
    desert, veldt, whole = party(terrain="desert"), party(), Fraction(whole)
    assert water.per_head(desert, points, HERE, E, True, False) == whole
    assert water.per_head(desert, points, HERE, E, False, False) == whole / 2
    assert water.per_head(veldt, points, HERE, E, True, False) == whole / 2
    assert water.per_head(desert, points, HERE, E, True, True) == whole * 2
    assert water.per_head(veldt, points, HERE, E, False, True) == 0
    desert.chart.flows[HERE] = E
    assert water.per_head(desert, points, HERE, E, True, True) == 0


def in_the_desert(carrying, **have):
    game = marching(party(terrain="desert", **have), means="mounted", points=4)
    game.chart.hexes[E], game.player.water = Hex("desert", entered=True), Fraction(carrying)
    return game


def test_the_water_shown_is_the_water_drunk_and_animals_drink_double():
    game = in_the_desert(7, askari=1, horse=3)
    assert game.preview(E, "normal", "mounted").water == (Fraction(16, 3),) * 2
    do(game, "arrive", to=E, exploring=False, new=False)
    assert game.player.water == Fraction(5, 3)


def test_without_water_horses_die_and_people_fall_sick():
    game = in_the_desert(2, bearer=3, horse=1)
    do(game, "arrive", to=E, exploring=False, new=False)
    assert held(game) == {"bearer": 2, "sick bearer": 1}


@pytest.mark.parametrize("oasis", [True, False])
def test_camels_go_without_for_one_month_and_must_then_make_it_up(oasis):
    game = in_the_desert(1, camel=3)
    do(game, "arrive", to=E, exploring=False, new=False)
    game.player.march.left = 0
    do(game, "wait_in_the_desert")
    assert (held(game), game.player.camels_owed) == ({"camel": 3}, 4 - Fraction(1, 3))
    game.player.march, game.here.terrain = None, "veldt" if oasis else "desert"
    game.state.dice = Script()
    BeginMonth(pace="normal", means="mounted").run(Umpire(game, {}, "never"))
    assert held(game) == ({"camel": 3} if oasis else {})
    if oasis:  # and this month they cannot go without
        game.player.water = Fraction(1)
        do(game, "arrive", to=HERE, exploring=False, new=False)
        assert held(game) == {"camel": 1}


def test_a_party_may_stop_at_the_edge_of_a_new_desert():
    game = party(bearer=5)
    game.chart.hexes[E] = Hex("desert")
    assert do(game, "arrive", answers={1: "stop"}, to=E, exploring=True, new=True) == []
    assert (game.player.at, held(game)) == (HERE, {"bearer": 5})


def cautious_month(game, to, *script):
    game.state.dice = Script(NOTHING, *script)
    game.go(to, "cautious", "foot")
    assert game.state.dice.draws == len(script) + 1


def test_cautious_exploration_takes_two_months_and_one_lost_roll():
    game = party(terrain="jungle", rations=9)
    cautious_month(game, E, 3, 6)
    assert (game.player.at, game.player.marked, game.is_blank(E)) == (HERE, E, True)
    move = game.preview(E, "cautious", "foot")
    assert (move.cost, move.partial, move.lost_chance) == (1, False, 0)
    cautious_month(game, E, card(), card(), card(), 6, 0)
    assert (game.player.at, game.player.marked) == (E, None)


def test_the_mark_is_lost_unless_it_takes_the_first_point_of_the_next_month():
    game = party(rations=9)
    game.chart.hexes[W] = Hex("veldt", entered=True)
    cautious_month(game, E, 6)
    game.state.dice = Script(NOTHING)
    game.go(W, "reckless", "foot")
    game.go(HERE, "reckless", "foot")
    assert game.preview(E, "reckless", "foot").partial


def test_a_party_that_is_lost_marks_nothing():
    game = marching(party(terrain="jungle"), "cautious", points=1)
    assert (names(do(game, "move", 2, to=E)), game.player.marked) == (["halt"], None)


@pytest.mark.parametrize(
    ("have", "there", "means", "why"),
    [
        ({"horse": 1}, "swamp", "mounted", "Horses enter no swamp"),
        ({"camel": 1}, "jungle-mountain", "mounted", "Camels enter no jungle"),
        ({"horse": 1, "askari": 1}, "veldt", "mounted", "Everyone needs a mount"),
        ({"canoe": 1}, "veldt", "canoe", "Canoes need a river"),
        ({"canoe": 1, "horse": 1}, "lake", "canoe", "Animals do not go by canoe"),
        ({"canoe": 1, "askari": 19}, "lake", "canoe", "The load is 320"),
        ({}, "veldt", "balloon", "unknown means"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(have, there, means, why):
    game = party(**have)
    game.chart.hexes[E] = Hex(there)
    before = saving.document_of(game)
    with pytest.raises(BadInput, match=why):
        game.go(E, "normal", means)
    assert saving.document_of(game) == before


def test_a_route_keeps_to_mapped_country_and_goes_round_a_desert():
    game, beyond = party(), hexes.around(E)[1]
    assert routes.route(game, "foot", beyond.__eq__) is None
    detour = [NE, hexes.around(E)[0]]
    game.chart.hexes |= {E: Hex("desert"), **{hex: Hex("veldt") for hex in detour}}
    assert routes.route(game, "foot", beyond.__eq__) == [*detour, beyond]


def test_half_a_move_out_of_a_desert_warns_of_the_water_for_both_halves():
    game = party(terrain="desert", bearer=2)
    move = game.preview(E, "cautious", "foot")
    assert (move.partial, move.water) == (True, (3 * (4 + 2), 3 * (4 + 4)))


def test_a_river_is_followed_out_of_a_swamp_by_its_dotted_exit():
    game = party(terrain="swamp", bearer=2)
    assert routes.up_the_river(game, "foot") is None
    game.chart.exits[E] = HERE
    assert routes.up_the_river(game, "foot") == E


def test_a_river_is_followed_up_its_mapped_reaches_to_the_blank():
    game = party()
    game.player.trail[:] = [
        next(hex for hex, port in game.geography.ports.items() if port.name == "Khartoum")
    ]
    above = routes.up_the_river(game, "foot")
    assert game.chart.flows[above] == game.player.at and not game.is_blank(above)
    game.player.trail[:0] = [above]
    assert routes.up_the_river(game, "foot") is None
