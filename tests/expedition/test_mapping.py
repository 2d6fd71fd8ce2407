from itertools import product

import pytest

from skirmish.dice.streams import Stream
from skirmish.expedition import audit, hexes
from skirmish.expedition.rules import default_exits, rivers
from skirmish.expedition.rules.default_exits import ReviewExits
from skirmish.expedition.rules.mapping import MapHex, terrain_of
from skirmish.expedition.schema.decks import Discovery
from skirmish.expedition.state import Find, Hex
from skirmish.expedition.umpire import Umpire
from skirmish.files.errors import BadInput
from tests.expedition.party import HERE, NE, NW, SE, E, Script, W, card, do, marching, party
from tests.sampling import mostly_thorough

BEYOND = hexes.around(E)  # round the hex to the east, which a river enters by its side 5


def test_terrain_is_copied_from_the_first_mapped_neighbour_and_desert_never_touches_jungle():
    game = party(terrain="jungle")
    game.chart.hexes[NE] = Hex("mountain")
    assert terrain_of(game, E, card("swamp", like=[1, 5])) == "jungle"
    assert terrain_of(game, E, card("swamp", like=[6, 5])) == "mountain"
    assert terrain_of(game, E, card("swamp", like=[1, 2])) == "swamp"
    assert terrain_of(game, E, card("desert", like=[1, 2])) == "veldt"


def test_the_heights_of_peaks_and_cataracts():
    game = party()
    game.chart.flows[E] = HERE
    do(
        game,
        "map_hex",
        card("mountain"),
        card(),
        1,
        card(river_b="cataract"),
        (2, 3, 4, 5),
        6,
        (2, 3, 4),
        to=E,
    )
    assert {"A cataract of 120 feet", "A peak of 12,400 feet"} < {find.title for find in game.unpublished()}


@pytest.mark.parametrize(
    ("numbers", "blocked", "taken"),
    [
        ([1, 2], (), 2),
        ([2, 1], (), 2),
        ([1, 3], (), 1),
        ([3, 1], (), 3),
        ([1], (), 1),
        ([1, 2], (2,), 1),
        ([2, 3], (2,), 3),
        ([1, 2], (1, 2), None),
        ([], (), None),
        ([4], (), 4),
        ([6, 4], (), 6),
        ([4, 1], (), 1),
        ([4, 1], (1,), 4),
        ([5], (), None),
        ([5, 6], (), 6),
    ],
)
@pytest.mark.parametrize("downstream", [False, True])
def test_a_river_takes_the_furthest_of_its_numbers_that_is_open_or_else_ends(
    numbers, blocked, taken, downstream
):
    game = party()
    game.chart.hexes |= {BEYOND[number - 1]: Hex("veldt") for number in blocked}
    assert ways_on(game, HERE, card(river_a=numbers), downstream) == ([taken] if taken else [])


def ways_on(game, start, drawn, downstream):
    """The hexsides by which a river that is followed from `start` leaves the hex to the east."""
    game.chart.flows = game.geography.flows | ({start: E} if downstream else {E: start})
    flows = rivers.course_through(game, E, "veldt", drawn).flows
    return [
        number
        for number, near in enumerate(BEYOND, 1)
        if near != start and (flows.get(E) == near or flows.get(near) == E)
    ]


@pytest.mark.parametrize("downstream", [False, True])
def test_in_blank_country_a_river_keeps_to_its_card_and_19_percent_of_cards_end_it(downstream):
    game, ended = party(), 0
    del game.chart.hexes[HERE]
    for start, drawn in product(BEYOND, game.tables.decks.terrain):
        ways = ways_on(game, start, drawn, downstream)
        assert set(ways) <= set(drawn.river_a)
        ended += not ways
    # 8 of the 48 cards have no number, and 8 have one, which is the way in for one entry in six.
    assert ended == 8 * 6 + 8


def test_a_spring_with_no_way_open_on_its_card_gives_no_river():
    game = party()
    for numbers, lower in (([], None), ([5], None), ([5, 3], BEYOND[2])):
        course = rivers.course_through(game, E, "veldt", card(river_a=numbers, river_b="spring"))
        assert course.flows.get(E) == lower


def test_a_river_that_ends_on_its_way_down_says_so_and_another_may_join_it():
    game = party()
    game.chart.flows[HERE] = E
    do(game, "map_hex", card(), card(), 1, card(), to=E)
    assert "The river sinks into the ground." in game.state.journal[-1].text
    draw(game, BEYOND[1], river_b="spring", river_a=[5])
    assert rivers.inflows(game.chart.flows, E) == [BEYOND[1], HERE]


def test_a_river_whose_way_to_a_mouth_is_known_does_not_end():
    game = party()
    river, head = head_of(game, "Congo")
    upper = next(filter(game.is_blank, hexes.around(head)))
    game.chart.flows[upper] = head
    draw(game, head)
    assert upper in rivers.upstream_of(game.chart.flows, river.mouth)


def head_of(game, name):
    river = next(river for river in game.geography.rivers if river.name == name)
    return river, rivers.upstream_of(game.chart.flows, river.mouth)[-1]


def draw(game, hex, terrain="veldt", **parts):
    course = rivers.course_through(game, hex, terrain, card(**parts))
    game.chart.hexes[hex], game.chart.flows, game.chart.rooms = Hex(terrain), *course


def test_a_great_river_does_not_end_until_it_has_covered_its_basin():
    game, mapped = party(), 0
    while game.is_blank(head := head_of(game, "Congo")[1]):
        draw(game, head)
        mapped += 1
    assert mapped == 20


def test_a_river_leaves_its_card_when_ending_would_leave_a_basin_short():
    game = party()
    while rivers.shortfall(game.chart.flows, head_of(game, "Congo")[0]) > 1:
        draw(game, head_of(game, "Congo")[1])
    head = head_of(game, "Congo")[1]
    *others, last = filter(game.is_blank, hexes.around(head))
    for hex in others:
        draw(game, hex)
    assert not game.has_river(last)
    draw(game, last, river_b="spring")
    assert rivers.river_at(game, last).name == "Congo"


def test_a_great_river_cannot_be_cut_off():
    game = party()
    river, head = head_of(game, "Zambezi")
    for far in (2, 1, 3, 0):
        for hex in sorted(game.geography.land):
            if game.is_blank(hex) and hexes.distance(hex, head) == far:
                draw(game, hex)
                assert audit.faults(game) == []
    assert rivers.shortfall(game.chart.flows, river) <= 0


def test_rivers_join_and_never_loop():
    game = party()
    game.chart.hexes[NE] = Hex("veldt")
    game.chart.flows |= {E: HERE, HERE: NE, NE: BEYOND[0]}
    assert rivers.inflows(rivers.course_through(game, E, "veldt", card(river_a=[1])).flows, E) == []
    game.chart.flows[NE] = hexes.around(NE)[0]
    game.chart.hexes[BEYOND[2]] = Hex("veldt")
    game.chart.flows[BEYOND[2]] = BEYOND[1]
    flows = rivers.course_through(game, E, "veldt", card(river_a=[2])).flows
    assert rivers.last_hex(flows, BEYOND[2]) == hexes.around(NE)[0]


def lake_on_the_congo():
    game = party()
    for _ in range(4):
        draw(game, head_of(game, "Congo")[1], river_a=[2])
    draw(game, lake := head_of(game, "Congo")[1], "lake")
    return game, lake


def test_a_die_picks_the_default_exit_which_then_uses_river_a():
    game, lake = lake_on_the_congo()
    ways = list(default_exits.ways_out(game, [lake]))
    assert len(ways) == 5
    do(game, "review_exits", 6, 2, mapped=lake)
    assert game.chart.exits == {ways[1]: lake}
    do(game, "review_exits", mapped=HERE)
    assert game.chart.exits == {ways[1]: lake}
    draw(game, ways[1], river_a=[2])
    assert game.chart.flows[ways[1]] == lake and game.chart.flows[hexes.around(ways[1])[1]] == ways[1]
    do(game, "review_exits", mapped=ways[1])
    assert game.chart.exits == {}


def test_another_lake_hex_erases_the_default_and_there_is_none_until_six_ways_are_left():
    game, lake = lake_on_the_congo()
    do(game, "review_exits", 1, mapped=lake)
    draw(game, second := hexes.around(lake)[1], "swamp")
    do(game, "review_exits", mapped=second)
    ways = list(default_exits.ways_out(game, [lake, second]))
    assert (game.chart.exits, len(ways)) == ({}, 7)
    draw(game, ways[0])
    do(game, "review_exits", 6, mapped=ways[0])
    assert list(game.chart.exits) == [ways[6]]


def test_a_river_mapped_elsewhere_from_the_lake_erases_the_default():
    game, lake = lake_on_the_congo()
    do(game, "review_exits", 1, mapped=lake)
    draw(game, other := hexes.around(lake)[1], river_b="spring", river_a=[2])
    do(game, "review_exits", mapped=other)
    assert (game.chart.flows[other], game.chart.exits) == (lake, {})


def test_a_river_that_runs_down_into_a_lake_gets_an_exit_towards_a_mouth():
    game = party()
    game.chart.flows[HERE] = E
    draw(game, E, "lake")
    do(game, "review_exits", 2, mapped=E)
    draw(game, BEYOND[1], river_a=[2])
    assert rivers.last_hex(game.chart.flows, HERE) == hexes.around(BEYOND[1])[1]


@pytest.mark.parametrize("seed", mostly_thorough(range(3), [2]))
def test_mapping_all_africa_in_any_order_leaves_every_river_sound(seed):
    game, dice = marching(party()), Stream(seed)
    game.state.dice = dice
    blank = sorted(filter(game.is_blank, game.geography.land), key=lambda hex: dice.uniform())
    for number, hex in enumerate(blank):
        game.player.trail = [hexes.around(hex)[0]]
        MapHex(to=hex).run(Umpire(game, {}, "never"))
        if number % 40 == 0:
            ReviewExits(mapped=hex).run(Umpire(game, {}, "never"))
            assert audit.faults(game) == []
    assert all(rivers.shortfall(game.chart.flows, river) <= 0 for river in game.geography.rivers)
    assert audit.faults(game) == []


def test_the_audit_finds_a_loop_a_short_river_and_money_from_nowhere():
    game = party()
    game.chart.flows |= {HERE: E, E: NE, NE: HERE}
    game.chart.rooms["Nile"] = {}
    game.player.have["money"] += 1
    faults = " ".join(audit.faults(game))
    assert "loops" in faults and "Nile falls short" in faults and "of money" in faults


def shore(game, start, *script):
    game.chart.hexes.setdefault(start, Hex("veldt", entered=True))
    game.player.trail.append(start)
    assert do(game, "arrive", *script, to=HERE, exploring=True, new=False) == []
    assert game.player.at == start


def points(game):
    return sum(map(game.worth, game.unpublished()))


def test_a_lake_is_mapped_from_opposite_shores_with_extra_mileage_but_is_not_entered():
    game = party(terrain="lake")
    for start in (W, NW):
        shore(game, start)
    assert game.chart.hexes[HERE].is_half_mapped and points(game) == 0
    with pytest.raises(BadInput, match="This shore is mapped"):
        game.preview(HERE, "normal", "foot")
    shore(game, SE, 6)
    assert {find.kind for find in game.unpublished()} == {"shore", "lake", "mileage"}
    with pytest.raises(BadInput, match="only by canoe"):
        game.preview(HERE, "normal", "foot")


def discoveries(game, means, *mapping):
    """Goes east for a month. Every roll is a 6, and every discovery card a wild coffee."""
    cards, coffee = list(mapping), Discovery(title="A wild coffee", kind="plant")
    decks = game.tables.decks

    class Dice(Script):
        def roll(self, dice):
            return (6,) * dice

        def choice(self, options):
            if options is decks.terrain:
                return cards.pop(0) if cards else card()
            return coffee if options is decks.discoveries else options[0]

    game.state.dice = Dice()
    game.go(E, "normal", means)
    if game.player.march:
        game.camp()
    return [find.hex for find in game.unpublished() if find.kind == "plant"]


def test_only_a_party_that_enters_new_country_draws_a_discovery():
    assert discoveries(party(), "foot", card("veldt")) == [E]
    assert discoveries(party(), "foot", card("lake")) == []
    assert discoveries(party(horse=1), "mounted", card("swamp")) == []


@pytest.mark.parametrize(("means", "drawn"), [("foot", []), ("canoe", [E])])
def test_finishing_a_lake_draws_a_discovery_by_canoe_but_not_from_the_shore(means, drawn):
    game = party(canoe=1, bearer=8)
    game.chart.hexes[E] = Hex("lake", [Find(f"{E}:shore:2", E, "shore", "One shore of a lake", 0)])
    assert discoveries(game, means) == drawn
    assert not game.chart.hexes[E].is_half_mapped


def test_a_canoe_maps_a_lake_at_once():
    game = marching(party(canoe=1), means="canoe")
    game.chart.hexes[E] = Hex("lake")
    do(game, "arrive", 1, to=E, exploring=True, new=True)
    assert (game.player.at, game.here.is_half_mapped) == (E, False)


@pytest.mark.parametrize("end", ["retire", "death"])
@pytest.mark.parametrize(("choice", "stays"), [("all", True), ("whole", False)])
def test_a_half_mapped_lake_scores_nothing_and_is_erased_unless_it_is_published(choice, stays, end):
    game = party(terrain="lake")
    shore(game, W)
    do(game, "publish", answers={1: choice})
    assert game.player.score == 0
    do(game, end, **({"how": "dies"} if end == "death" else {"cards": 1, "why": "retires"}))
    assert game.is_blank(HERE) != stays
    if stays:  # and whoever maps the other shore scores it
        game.player.where = "africa"
        shore(game, E, 1)
        assert points(game) >= 3
