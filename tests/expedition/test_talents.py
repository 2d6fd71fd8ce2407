import pytest

from skirmish.expedition.rules import month
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.rules.loads import load_of
from skirmish.files.errors import BadInput
from tests.expedition.party import E, begin, card, disaster, do, explorer, held, marching, names, party

LION = disaster("beast", animal="lion")
CHARGE = {"kind": "charge", "foes": Foes(warriors=12)}
SURE = {
    "winner": "expedition",
    "soldiers": [0, 0, 0],
    "others": [0, 0, 0],
    "explorer": [0, 0, 0],
    "stores": 0,
    "foes": 50,
}
SPLIT = {"quick": {"results": {"charge": [[SURE | {"winner": "draw"}] * 3 + [SURE] * 3] * 6}}}


@pytest.mark.parametrize(
    ("who", "least"),
    [(explorer(), 6), (explorer(hunter=1), 5), (explorer(speciality="zoologist"), 5)],
)
def test_a_hunter_or_zoologist_shoots_a_dangerous_animal_on_five(who, least):
    assert names(do(party(who), "disaster", LION, 1, least)) == []
    assert names(do(party(who), "disaster", LION, 1, least - 1)) == ["fight"]


def test_a_hunter_hunts_as_two_askaris():
    assert [month.hunters(party(who, askari=3)) for who in (explorer(), explorer(hunter=1))] == [4, 5]
    game = party(explorer(hunter=1), askari=3, bearer=12, rations=50)
    do(game, "eat", 4)
    assert held(game)["rations"] == 50 - (16 - 5 * 2)


@pytest.mark.parametrize(("soldier", "mercenary"), [(1, 0), (0, 1), (1, 1)])
def test_a_soldier_and_a_mercenary_each_roll_the_table_again_and_the_last_roll_stands(soldier, mercenary):
    game = marching(party(explorer(soldier=soldier), tables=SPLIT, mercenary=mercenary))
    begin(game, "fight", *[1] * (soldier + mercenary), 2, **CHARGE)
    game.answer("quick")
    for _ in range(soldier + mercenary):
        assert game.question.dice == (1,)
        game.answer(game.question.options[1].key)
    assert game.question is None and game.player.fought[-1].account[0].startswith("Neither side wins.")


@pytest.mark.parametrize("talent", ["botanist", "doctor", "geologist"])
def test_three_talents_count_as_the_speciality_against_disasters(talent):
    trouble = disaster("sick", whom="explorer", avoided_by=talent)
    for who in (explorer(**{talent: 1}), explorer(speciality=talent)):
        do(game := party(who), "disaster", trouble)
        assert not game.player.sick
    do(game := party(), "disaster", trouble, 1)
    assert game.player.sick


def test_and_for_nothing_else():
    talented, doctor = (
        party(who, sick_bearer=1) for who in (explorer(doctor=1, botanist=1), explorer(speciality="doctor"))
    )
    for game in (talented, doctor):
        do(game, "recover", (4, 4))
    assert (held(talented), held(doctor)) == ({"sick bearer": 1}, {"bearer": 1})
    plant = next(each for each in talented.tables.decks.discoveries if each.title == "A wild coffee")
    talented.player.march.news = True
    do(talented, "bonus_discovery", plant)
    assert list(map(talented.worth, talented.unpublished())) == [1]


def test_each_level_of_luck_rolls_again_even_a_roll_made_again():
    game = marching(party(explorer(luck=2)))
    begin(game, "disaster", disaster("sick", whom="explorer"), 1, 2, 3)
    for face, left in ((1, 2), (2, 1)):
        assert (game.question.kind, game.question.dice, game.player.luck) == ("luck", (face,), left)
        game.answer("luck")
    assert (game.question, game.player.luck, game.player.sick) == (None, 0, True)


def test_luck_is_offered_when_it_matters_or_at_any_roll_or_never():
    for offers, face, asked in (
        ("ask", 6, False),
        ("ask", 1, True),
        ("always", 6, True),
        ("never", 1, False),
    ):
        game = marching(party(explorer(luck=1)))
        game.offers = offers
        begin(game, "disaster", disaster("sick", whom="explorer"), face)
        assert bool(game.question) == asked


def test_a_roll_that_is_let_stand_costs_nothing():
    game = marching(party(explorer(luck=1)))
    begin(game, "disaster", disaster("sick", whom="explorer"), 1)
    with pytest.raises(BadInput, match="First answer this"):
        game.camp()
    game.answer("keep")
    assert (game.player.luck, game.player.sick) == (1, True)


def test_know_draws_again_for_terrain_river_oasis_and_people():
    game = marching(party(explorer(know=4)))
    game.offers = "always"
    script = (card("jungle"), card("desert"), card(), card(), card(), card(river_b="oasis"))
    begin(game, "map_hex", *script, to=E)
    for title in ("The country to the east", "The river", "An oasis"):
        assert (game.question.kind, game.question.title) == ("know", title)
        game.answer("know")
        game.answer("keep")
    assert (game.chart.hexes[E].terrain, game.chart.hexes[E].has("oasis")) == ("desert", True)
    game.player.trail.append(E)
    begin(game, "look_for_people", card(people="large"), card())
    game.answer("know")
    assert (game.here.people, game.player.know, game.question) == (None, 0, None)


def test_luck_and_know_come_back_for_each_expedition():
    game = party(explorer(luck=1, know=2))
    game.player.luck = game.player.know = 0
    do(game, "go_home")
    game.sail("Boma")
    assert (game.player.luck, game.player.know) == (1, 2)


def test_a_lady_carries_eight():
    assert [load_of(party(explorer(sex)), "foot").explorer for sex in ("gentleman", "lady")] == [10, 8]


@pytest.mark.parametrize(
    ("trouble", "script", "points"),
    [
        (disaster("sick", whom="bearers"), (), 2),
        (disaster("die", whom="animals"), (0,), 2),
        (disaster("halt", natural=True), (), 2),
        (disaster("raid"), (), 2),
        (LION, (1,), 2),
        (disaster("desert", whom="bearers"), (), 0),
        (disaster("spoil", whom="rations"), (), 0),
    ],
)
def test_a_journalist_scores_two_for_a_disaster_that_harms_or_is_natural(trouble, script, points):
    for speciality, scored in (("journalist", points), ("explorer", 0)):
        game = party(explorer(speciality=speciality), bearer=4, horse=1, rations=20)
        do(game, "disaster", trouble, 1, *script)
        assert sum(map(game.worth, game.unpublished())) == scored


def test_a_journalist_scores_only_for_the_expeditions_own_battles():
    game = party(explorer(speciality="journalist"), tables=SPLIT, rivals=1)
    game.state.turn = 1
    game.sail("Boma")
    do(game, "fight", 6, answers={1: "quick"}, **CHARGE)
    game.state.turn = 0
    assert game.unpublished() == []
    do(game, "fight", 6, answers={1: "quick"}, **CHARGE)
    assert list(map(game.worth, game.unpublished())) == [2]


@pytest.mark.parametrize(("kind", "dead"), [("animal", (9, 7)), ("charge", (100, 100))])
def test_an_animals_toll_on_the_quick_table_does_not_grow_with_a_large_party(kind, dead):
    result = SURE | {"soldiers": [50, 0, 0], "others": [25, 0, 0]}
    results = {"lion": [[result] * 6] * 3, "charge": [[result] * 6] * 6}
    game = marching(party(tables={"quick": {"results": results}}, askari=200, bearer=400))
    game._do(FightStep(kind, Foes(animal="lion") if kind == "animal" else Foes(warriors=9)))
    game.answer("quick")
    assert (200 - held(game)["askari"], 400 - held(game)["bearer"]) == dead
    assert any(f"about {dead[0]} soldiers and {dead[1]} others" in each.text for each in game.state.journal)
