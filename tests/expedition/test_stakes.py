"""Peoples who differ and remember, and what is at stake before a fight and after it."""

from fractions import Fraction

import pytest

from skirmish.dice.streams import Stream
from skirmish.expedition import audit, company
from skirmish.expedition.rules import neighbours as peoples_near
from skirmish.expedition.rules import peoples, quick, regard
from skirmish.expedition.rules.encounters import Foes, encounter, warriors_of
from skirmish.expedition.state import Hex
from skirmish.expedition.umpire import Umpire
from skirmish.files.errors import BadInput
from tests.expedition.party import HERE, E, W, begin, card, do, held, marching, names, neighbours, party

FOES = Foes("Kasenga", 12)


def told(game):
    return {option.key: option for option in game.question.options}


def taken(game, count, prison=HERE):
    people = [
        company.update(game, p.id, held_at=prison) for p in company.counted_as(game.player, "bearer")[:count]
    ]
    Umpire(game, {}, "never").tell(
        "Taken.", changes={"bearer": -count}, who=people, departure=company.Departure("held")
    )
    return game


def test_a_new_people_has_a_ruler_a_want_a_way_and_a_neighbour_that_its_guide_can_tell_of():
    game = party(guide=1)
    game.here.entered = False
    do(game, "look_for_people", card(people="large"), 3)
    people = game.here.people
    assert people.ruler and people.aim and peoples_near.is_known(game, people)
    (other,) = people.ties
    assert game.chart.unmet[other].name in peoples_near.described(game, HERE)
    begin(game, "meet")
    assert "want" in told(game) and people.ruler in game.question.title


def test_without_a_guide_or_a_rumour_nobody_knows_what_they_want():
    game = neighbours(marching(party()), sort="fishers", want="food", way="bows", ruler="Mother Zuwa")
    begin(game, "meet")
    assert "want" not in told(game) and "bows" not in game.question.text


def test_a_people_that_is_heard_of_is_the_one_that_is_found_there():
    game = party()
    heard = peoples_near.add_people(game, E, 20, "middling")
    game.chart.hexes[E] = Hex("veldt")
    game.player.trail.append(E)
    assert names(do(game, "look_for_people")) == ["meet"] and game.here.people is heard


def test_what_was_promised_is_paid_only_if_they_will_talk():
    for faces, left in (((1, 1), 30), ((3, 3), 6)):
        game = neighbours(party(bearer=5, rations=30), sort="fishers", want="food", way="bows", known_to=[0])
        do(game, "meet", faces, answers={1: "want"})
        assert game.player.count("rations") == left and bool(game.hosts) == (left == 6)


def test_kin_and_foes_take_a_deed_differently_and_word_of_it_travels_a_hex_a_month():
    game = neighbours(neighbours(party()), at=E, name="Mulanda")
    regard.record_deed(game, -2, "", E)
    for kin, by in ((True, -2), (False, 1)):
        game.here.people.ties = {E: kin}
        assert [shift for _, shift in regard.reasons(game)] == [by]
    game.here.people.ties, game.player.words = {}, []
    regard.record_deed(game, -2, "", HERE + 4)
    assert regard.reasons(game) == []
    game.player.month += 3
    assert regard.reasons(game) == [("your bad name", -1)]
    assert peoples.chances(game, "gifts")["N"] == Fraction(15, 36)


def test_tribute_is_sure_and_dearer_each_time():
    game = party(bearer=3, gifts=20)
    for left in (14, 6):
        assert do(game, "parley", answers={1: "tribute"}, kind="charge", foes=FOES) == []
        assert game.player.count("gifts") == left
    begin(game, "parley", kind="charge", foes=FOES)
    assert told(game)["tribute"].barred == "They ask 10 gifts."


@pytest.mark.parametrize(
    ("answer", "script", "then", "wounded"),
    [
        ("talk", [6], [], False),
        ("talk", [5, 4], ["fight"], False),
        ("talk", [5, 3], ["fight"], True),
        ("round", [5], ["lose_a_month"], False),
        ("round", [4], ["fight"], False),
    ],
)
def test_talk_or_a_way_round_may_avoid_a_fight(answer, script, then, wounded):
    game = party(bearer=3)
    assert names(do(game, "parley", *script, answers={1: answer}, kind="charge", foes=FOES)) == then
    assert game.player.sick == wounded


def test_an_ambush_allows_no_parley_unless_a_guide_sees_it():
    assert names(do(party(), "parley", kind="ambush", foes=FOES)) == ["fight"]
    begin(game := marching(party(guide=1)), "parley", 4, kind="ambush", foes=FOES)
    assert game.question.kind == "parley"


def aftermath(game, answer, *script, won=True):
    facts = {"foes": FOES, "prison": HERE, "won": won, "lost": {"rations": 10}, "strays": ()}
    return do(game, "aftermath", *script, answers={1: answer}, **facts)


def test_a_pursuit_brings_back_stores_and_prisoners_and_is_remembered():
    game = taken(neighbours(party(askari=3, bearer=4)), 2)
    aftermath(game, "pursue", 6)
    assert held(game) == {"askari": 3, "bearer": 4, "rations": 34}
    assert ("you hunted them down", -3) in regard.reasons(game)


def test_mercy_costs_a_month_and_may_make_friends():
    game = neighbours(party(), enemies=[0])
    assert names(aftermath(game, "mercy", 3)) == ["lose_a_month", "prisoners"]
    assert game.hosts and not game.hosts.enemies


def test_a_search_finds_half_of_what_was_lost():
    aftermath(game := party(bearer=2), "search", 3, won=False)
    assert held(game) == {"bearer": 2, "rations": 5}


def test_prisoners_are_ransomed_as_far_as_the_gifts_go_and_the_rest_wait():
    game = taken(neighbours(marching(party(bearer=5, gifts=5))), 3)
    begin(game, "prisoners", prison=HERE, foes=FOES)
    assert told(game)["ransom"].label == "Ransom 2 of them" and told(game)["rescue"].barred
    game.answer("ransom")
    game.answer("leave")
    assert held(game) == {"bearer": 4, "gifts": 1} and len(company.held_at(game.player, HERE)) == 1
    assert audit.faults(game) == []


def test_those_whom_raiders_keep_are_gone_for_good():
    game = taken(party(bearer=2), 1, prison=0)
    do(game, "prisoners", answers={1: "leave"}, prison=0, foes=FOES)
    assert [person.status for person in game.player.people.values()] == ["gone", "fit"]


def at_a_rescue():
    game = taken(neighbours(party(askari=14, bearer=5, rations=30), at=E), 2, prison=E)
    game.tables = game.tables.model_copy(
        update={"dangers": game.tables.dangers.model_copy(update={"strikes_on": {"rest": 0}})}
    )
    game.treat_for_prisoners()
    game.answer("rescue")
    return game


def test_a_rescue_is_a_battle_without_the_bearers_and_can_be_tried_from_the_next_hex():
    game = at_a_rescue()
    sent = game.question.encounter
    assert (
        sent["kind"] == "rescue"
        and [f.get("held") for f in sent["followers"] if f["role"] == "bearer"] == [True] * 2
    )
    game.report(outcome := game.automatic_outcome())
    assert outcome["winner"] == "expedition" and not company.held_at(game.player, E)
    assert game.player.count("bearer") == 5 and audit.faults(game) == []
    game.state.pause = None
    with pytest.raises(BadInput, match="Nobody here or in the next hex"):
        game.treat_for_prisoners()


def test_more_askaris_give_better_odds_although_some_neighbours_rally():
    def column(askaris):
        game = party(askari=askaris)
        return quick.place(
            game.tables.quick, encounter(game, "charge", Foes("", peoples.mustered(game, 30)))
        )[1]

    assert column(6) > column(16) > column(36)


def test_friends_have_only_so_much_food_to_spare():
    game = neighbours(party(bearer=20, gifts=40), friends=[0])
    game.trade({"rations": 40})
    with pytest.raises(BadInput, match="They can spare 20 rations"):
        game.trade({"rations": 21})
    assert game.player.count("gifts") == 30


def test_a_fight_that_no_roll_wins_is_said_in_english():
    game = party()
    assert (
        quick.outlook(game, encounter(game, "river-ambush", Foes("", 99)))
        == "No roll on the quick table wins it."
    )


def test_a_people_remembers_when_its_hex_is_blank_again():
    game = neighbours(party(), at=W, enemies=[0])
    do(game, "death", how="dies")
    assert game.is_blank(W) and game.chart.unmet[W].enemies == [0]


def report_them_all(game, fate):
    outcome = game.automatic_outcome()
    fallen = dict.fromkeys(outcome["opposition"], 0) | {fate: sum(outcome["opposition"].values())}
    game.report({**outcome, "opposition": fallen, "opposition_leader": fate})


@pytest.mark.parametrize(("fate", "replaced"), [("dead", True), ("captured", False), ("wounded", False)])
def test_a_ruler_who_is_killed_leads_no_later_fight(fate, replaced):
    game = neighbours(party(askari=14, rations=30))
    marching(game)
    game.here.people.ruler = "Chief Mirambo"
    begin(game, "fight", kind="charge", foes=warriors_of(game, game.here.people), at_home=True)
    report_them_all(game, fate)
    assert (warriors_of(game, game.here.people).leader != "Chief Mirambo") == replaced


def test_a_rescue_costs_the_people_their_fallen_guards():
    game = at_a_rescue()
    report_them_all(game, "dead")
    assert peoples_near.all_peoples(game)[E].warriors == 12 - 12 * game.tables.captivity.guards // 100 < 12


@pytest.mark.parametrize(("fate", "statuses"), [("fled", ["gone"] * 2), ("wounded", ["sick"] * 2)])
def test_prisoners_who_flee_are_not_rescued_and_the_wounded_are_not_fit(fate, statuses):
    game = at_a_rescue()
    prisoners, outcome = company.held_at(game.player, E), game.automatic_outcome()
    game.report({**outcome, "fates": outcome["fates"] | {f"held-{one.id}": fate for one in prisoners}})
    assert [game.player.people[one.id].status for one in prisoners] == statuses
    assert audit.faults(game) == []


def ambushed(winner, fates, **more):
    game = marching(neighbours(party(askari=6, bearer=6, rations=30)))
    begin(game, "fight", kind="ambush", foes=FOES, at_home=True)
    game.state.dice = Stream(1)
    outcome = game.automatic_outcome()
    outcome |= {"winner": winner, "ended_by": "goal", "why": "So it ended.", "stores_lost": {}, **more}
    fit = dict.fromkeys(outcome["opposition"], 0) | {"fit": FOES.warriors}
    game.report(outcome | {"fates": dict.fromkeys(outcome["fates"], "fit") | fates, "opposition": fit})
    assert audit.faults(game) == []
    return game, [entry.text for entry in game.state.journal]


def test_a_column_that_runs_has_no_field_to_pursue_from_and_may_treat_for_its_captives():
    game, journal = ambushed("expedition", {"bearer-1": "captured"}, stores_lost={"rations": 15})
    assert any(line.startswith("The party wins, at a heavy cost. So it ended.") for line in journal)
    assert list(told(game)) == ["march", "search"] and not game.here.people.beaten_by
    game.answer("march")
    assert "ransom" in told(game) and game.player.count("rations") == 15


def test_an_explorer_who_is_carried_off_is_a_prisoner():
    game, _ = ambushed("opposition", {"explorer": "captured"})
    game.answer("scatter")
    assert any(entry.headline == "A prisoner" for entry in game.state.journal)
