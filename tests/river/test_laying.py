from collections import Counter
from dataclasses import replace

import pytest

from skirmish.dice.streams import Stream
from skirmish.files.errors import BadInput
from skirmish.river.fitting import board_of, river_places
from skirmish.river.laying import LAYOUTS, begin, lay_valley
from skirmish.river.tiles import tile_set

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def check_edges(tiles):
    """Independent of the engine: every edge matches, and no water runs into nothing."""
    board = {(tile["x"], tile["y"]): tile["edges"] for tile in tiles}
    assert len(board) == len(tiles)
    joins = 0
    for (x, y), edges in board.items():
        for side, (dx, dy) in enumerate(STEPS):
            beside = board.get((x + dx, y + dy))
            assert beside[side - 2] == edges[side] if beside else edges[side] != "W"
            joins += edges[side] == "W"
    assert joins // 2 == sum("W" in edges for edges in board.values()) - 1  # a tree, so no loop


def check_turns(tiles):
    by_cell = {(tile["x"], tile["y"]): tile for tile in tiles}

    def follow(tile, heading, last_turn):
        for side in (
            k for k in range(4) if tile["edges"][k] == "W" and (heading is None or k != (heading + 2) % 4)
        ):
            turn = (side - heading) % 4 if tile["shape"] == "curve" else 0
            assert not (turn and turn == last_turn)
            follow(by_cell[tile["x"] + STEPS[side][0], tile["y"] + STEPS[side][1]], side, turn)

    follow(tiles[0], None, 0)


def test_the_box_holds_the_twenty_four_tiles():
    assert len(tile_set().first) == len(tile_set().second) == 12
    shapes = Counter(tile.shape for tile in tile_set().first + tile_set().second)
    assert shapes == {"spring": 2, "lake": 3, "fork": 1, "straight": 10, "curve": 8}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_valley_finishes_with_all_edges_matched(run, layout):
    for valley in run("river", "--layout", layout.upper(), "--count", 36, "--seed", 5, "--json").json:
        tiles, shapes = valley["tiles"], [tile["shape"] for tile in valley["tiles"]]
        check_edges(tiles)
        check_turns(tiles)
        assert (len(tiles), shapes[0], shapes[-1]) == (12 if layout == "single" else 22, "spring", "lake")
        if layout != "single":
            assert shapes[-2] == "lake"
            assert shapes[7] == "fork" or shapes[6:8] == ["fork", "curve"]
        assert layout == "volcano" or not any("volcano" in tile["features"] for tile in tiles)


def test_land_tiles_follow_the_river_and_match():
    laid = lay_valley("forked", 1, land=12).laid
    assert [tile.tile.shape == "land" for tile in laid] == [False] * 22 + [True] * (len(laid) - 22)
    assert len(laid) > 30
    check_edges([{"x": tile.x, "y": tile.y, "edges": tile.edges} for tile in laid])


def reaching(layout, wanted, players=2, land=0):
    """The first valley, over some seeds, whose decision is as wanted."""
    for seed in range(400):
        valley, chance = begin(layout, seed, players, land), Stream(seed)
        while valley.decision and not wanted(valley):
            valley.apply(chance.choice(valley.decision.choices))
        if valley.decision:
            return valley
    pytest.fail("it never came up")


def asking(question, layout="forked", **more):
    return reaching(layout, lambda valley: valley.decision.question == question, **more)


@pytest.mark.parametrize(("when", "shapes"), [("before", ["fork", "curve"]), ("after", ["curve", "fork"])])
def test_a_sixth_tile_that_curves_lets_its_player_time_the_fork(when, shapes):
    valley = reaching("forked", lambda v: v.decision.question == "timing" and len(v.decision.choices) == 2)
    valley.apply(when)
    while len(valley.laid) < 8:
        valley.apply(valley.decision.choices[0])
    assert [laid.tile.shape for laid in valley.laid[6:]] == shapes


@pytest.mark.parametrize("votes", [(0, 1), (0, 1, 1)])
def test_the_fork_goes_by_vote_and_the_current_player_breaks_a_tie(votes):
    valley = reaching(
        "forked", lambda v: v.decision.question == "vote" and len(v.decision.choices) > 1, len(votes)
    )
    current, ways, voters = valley.player, valley.decision.choices, set()
    for vote in votes:
        voters.add(valley.decision.player)
        valley.apply(ways[vote])
    if len(votes) == 2:
        assert (valley.decision.question, valley.decision.player) == ("tie", current)
        valley.apply(ways[1])
    assert valley.laid[-1] == ways[1] and len(voters) == len(votes)


def test_the_next_player_takes_the_fork_and_claims_a_field_or_else_draws():
    valley = asking("fork-turn")
    player = valley.decision.player
    valley.apply("take")
    assert {claim.feature for claim in valley.decision.choices[:-1]} == {"field"}
    valley.apply(valley.decision.choices[0])
    assert (valley.claims[-1].player, valley.decision.player) == (player, 1 - player)
    valley = asking("fork-turn")
    valley.apply("draw")
    assert (valley.decision.question, valley.decision.player) == ("lay", player)


@pytest.mark.parametrize(("open_ends", "then"), [(2, "lake"), (1, "lay")])
def test_the_volcano_takes_no_claim_and_its_player_goes_again(open_ends, then):
    def volcanoes(valley):
        lakes = (
            valley.decision.choices
            if valley.decision.question == "lake" and len(valley.ends) == open_ends
            else ()
        )
        return [laid for laid in lakes if "volcano" in laid.tile.features]

    valley = reaching("volcano", volcanoes, land=3)
    player = valley.decision.player
    valley.apply(volcanoes(valley)[0])
    assert (valley.decision.question, valley.decision.player) == (then, player)


def test_a_refused_placement_says_why_and_changes_nothing():
    def dead_ends(valley):
        if valley.decision.question != "lay":
            return []
        fitting = river_places(board_of(valley.laid), valley.ends, valley.decision.tile)
        return [laid for laid in fitting if laid not in valley.decision.choices]

    valley = reaching("forked", dead_ends)
    before = list(valley.laid)
    with pytest.raises(BadInput, match="could not be finished"):
        valley.apply(dead_ends(valley)[0])
    with pytest.raises(BadInput, match="open end"):
        valley.apply(replace(valley.decision.choices[0], x=99))
    assert valley.laid == before


def test_no_immediate_u_turn():
    valley = reaching(
        "single", lambda v: v.decision.question == "lay" and v.ends[0][3] and v.decision.tile.shape == "curve"
    )
    (only,) = valley.decision.choices
    reasons = []
    for turns in (1, 2, 3):
        with pytest.raises(BadInput) as refused:
            valley.apply(replace(only, turns=(only.turns + turns) % 4))
        reasons.append(str(refused.value))
    assert sum("same way twice" in reason for reason in reasons) == 1
