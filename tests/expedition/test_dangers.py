"""What the map, the standing orders and old quarrels make of a fight, and what follows it."""

from dataclasses import replace

import pytest

from skirmish.bridge.encounter import check_encounter
from skirmish.dice.streams import Stream
from skirmish.expedition import audit, company
from skirmish.expedition.computer.answers import answer_to
from skirmish.expedition.computer.styles import STYLES
from skirmish.expedition.rules import neighbours as peoples_near
from skirmish.expedition.rules import quick
from skirmish.expedition.rules.encounters import Foes, encounter, match_for, warriors_of
from skirmish.expedition.state import Hex, Plan, StandingOrders
from skirmish.files.errors import BadInput
from tests.expedition.party import W, begin, disaster, do, held, marching, names, neighbours, party

RAIDERS = Foes("Raiders", 12, leader="Mosi")


def outcome(game, winner="expedition", fates=None, **more):
    ids = ["explorer", *(follower["id"] for follower in game.question.encounter["followers"])]
    told = {"winner": winner, "fates": dict.fromkeys(ids, "fit") | (fates or {}), "opposition": {}}
    return told | {"ended_by": "losses", "stores_lost": {}, "luck_spent": 0, "rules": "Standard"} | more


def fought(game, foes=RAIDERS, kind="charge", **result):
    begin(marching(game), "fight", kind=kind, foes=foes, at_home=foes.name == "Kasenga")
    game.state.dice = Stream(1)
    game._resume(outcome(game, **result))
    return game


def keys(game):
    return [option.key for option in game.question.options if not option.barred]


@pytest.mark.parametrize("terrain", ["veldt", "jungle"])
@pytest.mark.parametrize("way", ["spears", "bows"])
def test_a_party_wins_half_its_fights_against_as_many_as_it_is_a_match_for(terrain, way):
    game = neighbours(party(terrain=terrain, askari=12, guide=1), way=way, sort="fishers")
    peoples_near.learn_of(game, game.here.people)
    count = int(match_for(game, game.player.have, game.here.people).split()[-2])
    sent = encounter(game, "ambush", Foes("Kasenga", count, way=way))
    assert "3 times in 6" in quick.outlook(game, sent)


def test_no_disaster_comes_twice_in_a_year():
    game, card = party(bearer=9), disaster("sick")
    do(game, "disaster", card, 1, 0)
    game.player.month += 11
    do(game, "disaster", card)
    game.player.month += 1
    do(game, "disaster", card, 1, 0)
    assert held(game)["sick bearer"] == 2


def test_the_die_for_raiders_gives_the_number_that_comes():
    game = party(askari=14)
    (step,) = do(game, "disaster", disaster("raid", most=42), 1, 4)
    assert step.foes.warriors == 30 and game.state.journal[-1].text == "How many: 30."


def test_hospitality_has_an_end():
    game = neighbours(party(bearer=14, rations=50), friends=[0])
    game.player.sick = True  # so that nobody hunts
    left = [do(game, "eat") or held(game)["rations"] for _ in range(4)]
    assert left == [50, 50, 41, 26]


@pytest.mark.parametrize(("terrain", "struck"), [("jungle", False), ("swamp", True)])
def test_a_camp_on_a_hill_is_above_the_fever_where_there_is_a_hill(terrain, struck):
    game = party(terrain=terrain)
    game.give_orders(StandingOrders(camp="hill"))
    do(game, "disaster", disaster("sick", whom="explorer", damp=True), 2)
    assert game.player.sick == struck


def test_raiders_may_miss_a_hidden_camp_which_cannot_be_moved_once_they_come():
    game = party()
    game.give_orders(StandingOrders(camp="hidden"))
    assert do(game, "disaster", disaster("raid", most=42), 1, 4) == []
    with pytest.raises(BadInput, match="settled for this month"):
        game.give_orders(StandingOrders(camp="hill"))


@pytest.mark.parametrize(
    ("terrain", "camp", "kind", "ground"),
    [
        ("veldt", "water", "charge", {"village": False}),
        ("veldt", "hill", "camp-attack", {"village": False, "high_ground": "expedition"}),
        ("veldt", "hidden", "camp-attack", {"village": False, "fence": False}),
        (
            "jungle-mountain",
            "water",
            "ambush",
            {"village": False, "hills": True, "high_ground": "opposition"},
        ),
    ],
)
def test_the_hex_and_the_camp_make_the_table(terrain, camp, kind, ground):
    game = party(terrain=terrain, askari=4)
    game.give_orders(StandingOrders(camp=camp))
    assert encounter(game, kind, RAIDERS)["ground"] == ground


@pytest.mark.parametrize("guide", [0, 1])
def test_a_people_fights_by_its_town_and_a_guide_who_knows_it_finds_a_hill(guide):
    game = neighbours(party(tables={"peoples": {"guide_knows_a_hill": 100}}, guide=guide))
    ground = encounter(game, "charge", warriors_of(game, game.here.people))["ground"]
    assert ground["village"] and ("high_ground" in ground) == bool(guide)


@pytest.mark.parametrize(("march", "first"), [("van", "askari"), ("rear", "guide")])
def test_the_order_of_march_goes_to_the_table_and_only_a_scout_sees_an_ambush(march, first):
    game = party(askari=4, guide=1, bearer=5)
    (step,) = do(game, "parley", 4, answers={2: "fight"}, kind="ambush", foes=RAIDERS)
    assert encounter(game, "ambush", RAIDERS, warned=step.warned)["surprise"] == "forewarned"
    game.player.orders = StandingOrders(march=march)
    (step,) = do(game, "parley", kind="ambush", foes=RAIDERS)
    assert not step.warned and check_encounter(encounter(game, "ambush", RAIDERS)).march.order[0] == first


def comes_back(game):
    game.tables = game.tables.model_copy(
        update={"old_foes": game.tables.old_foes.model_copy(update={"comes_on": 6})}
    )
    game.state.pause, game.state.agenda = None, []
    game.player.month += 2
    return do(marching(game), "old_foe")


def test_a_chief_who_lives_comes_back_once_and_a_dead_one_never():
    game = fought(party(askari=6))
    (step,) = comes_back(game)
    assert (step.foes.warriors, step.foes.leader) == (15, "Mosi") and "whom you beat" in game.state.journal[
        -1
    ].text
    assert comes_back(game) == [] == comes_back(fought(party(askari=6), opposition_leader="dead"))


def test_a_chief_comes_back_with_what_he_had_left_and_his_allies():
    game = fought(party(askari=6), winner="opposition", opposition={"dead": 2})
    (step,) = comes_back(game)
    assert step.foes.warriors == 13 and "who beat you" in game.state.journal[-1].text


def test_a_chief_who_is_set_free_repays_it():
    game = fought(party(askari=6), opposition={"captured": 3}, opposition_leader="captured")
    assert game.question.text == "You have taken Mosi and 2 warriors."
    game.answer("release")
    assert comes_back(game) == [] and held(game) == {"askari": 6, "rations": 7, "guide": 1}


@pytest.mark.parametrize(
    ("answer", "gained", "warriors"),
    [("release", {}, 12), ("sell", {"rations": 24, "gifts": 6}, 12), ("hire", {"bearer": 3}, 9)],
)
def test_six_prisoners_are_a_decision(answer, gained, warriors):
    game = fought(neighbours(party(askari=6)), Foes("Kasenga", 12), opposition={"captured": 6})
    game.answer(answer)
    assert held(game) == {"askari": 6} | gained and game.here.people.warriors == warriors
    assert audit.faults(game) == []


def test_prisoners_are_exchanged():
    game = fought(party(askari=6), fates={"askari-1": "captured"}, opposition={"captured": 1})
    game.answer("exchange")
    assert held(game) == {"askari": 6}


@pytest.mark.parametrize(("fate", "party_is_kept"), [("fit", True), ("captured", False)])
def test_the_party_can_go_back_for_its_explorer(fate, party_is_kept):
    game = fought(party(askari=6, sergeant=1, bearer=3), winner="draw", fates={"explorer": "captured"})
    assert keys(game) == ["rescue", "scatter"]
    game.answer("rescue")
    assert check_encounter(game.question.encounter).explorer.held
    game._resume(outcome(game, "expedition" if party_is_kept else "opposition", {"explorer": fate}))
    assert bool(held(game).get("askari")) == party_is_kept and audit.faults(game) == []


def test_a_staunch_companion_offers_himself_for_the_explorer():
    game = party(askari=2)
    company.update(game, 1, gift="Staunch")
    fought(game, winner="draw", fates={"explorer": "captured"}).answer("swap")
    assert game.player.people[1].status == "held" and game.question.kind == "prisoners"


@pytest.mark.parametrize(("askaris", "lost", "choice"), [(16, {"rations": 60}, "rescue"), (2, {}, "ransom")])
def test_a_careful_explorer_sometimes_prefers_a_rescue_to_a_ransom(askaris, lost, choice):
    game = party(askari=askaris, bearer=9, gifts=40, rations=60)
    fought(
        game, replace(RAIDERS, warriors=30), winner="draw", fates={"bearer-1": "captured"}, stores_lost=lost
    )
    if game.question.kind == "aftermath":
        game.answer("march")
    assert keys(game) == ["ransom", "rescue", "leave"]
    assert answer_to(game, game.question, STYLES["careful"], Plan()) == choice


@pytest.mark.parametrize(
    ("winner", "dead", "words"),
    [
        ("expedition", 1, "is killed."),
        ("expedition", 0, "is driven off."),
        ("opposition", 0, "has its way, and goes."),
    ],
)
def test_a_lion_hunt_is_paid_for_only_when_it_is_won(winner, dead, words):
    game = neighbours(marching(party(askari=6)), sort="fishers", want="hunters", way="bows", known_to=[0])
    begin(game, "meet", (6, 6), 3)
    game.answer("want")
    assert game.question.kind == "fight" and not game.hosts and held(game) == {"askari": 6}
    game._resume(outcome(game, winner, opposition={"dead": dead}))
    (news,) = (entry for entry in game.state.journal if entry.headline == "After the fight")
    assert (news.text, news.plate) == (f"The lion {words}", "hunt")
    assert game.hosts and ("rations" in held(game)) == (winner == "expedition")


@pytest.mark.parametrize(("hurt", "cause"), [(True, "wound"), (False, "sickness")])
def test_a_career_says_what_ended_it(hurt, cause):
    game = party()
    game.player.sick = True
    game.player.update_career(hurt=hurt)
    (death,) = do(game, "recover", (1, 1))
    do(game, "death", how=death.how, cause=death.cause)
    assert game.player.careers[0].death == cause


def test_a_people_that_proves_to_live_in_a_lake_is_on_an_island():
    game = party()
    people = peoples_near.add_people(game, W, 20, "small")
    people.sort = "cattle-keepers"
    game.chart.hexes[W] = Hex("lake")
    game.player.trail.append(W)
    assert names(do(game, "look_for_people")) == ["meet"]
    assert people.sort != "cattle-keepers" and "island" in people.aim


def test_one_man_has_one_grave():
    game = fought(party(askari=2), fates={"askari-1": "dead"})
    game.state.pause, game.state.agenda = None, []
    do(game, "go_home")
    assert any("the grave of" in entry.text for entry in game.state.journal)


def test_no_raiders_come_to_a_friendly_town_and_no_slavers_where_there_are_no_bearers():
    assert do(neighbours(party(bearer=5), friends=[0]), "disaster", disaster("raid", most=42)) == []
    slavers = disaster("raid", most=42, whom="bearers")
    assert do(party(askari=5), "disaster", slavers) == []
    assert names(do(party(bearer=5), "disaster", slavers, 1, 4)) == ["parley"]
