"""Events on the march, patrons, rivals, and what lecturing and retiring cost."""

from fractions import Fraction

import pytest

from skirmish.expedition import audit
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.computer.autopilot import Autopilot, play_rivals
from skirmish.expedition.computer.careers import new_career
from skirmish.expedition.computer.styles import STYLES
from skirmish.expedition.goods import ROLES
from skirmish.expedition.rules import events, experience, month, patrons
from skirmish.expedition.state import Find
from skirmish.expedition.tables import changed_tables, standard_tables
from skirmish.expedition.umpire import Umpire
from skirmish.files.errors import BadInput
from tests.expedition.party import (
    HERE,
    begin,
    do,
    explorer,
    marching,
    names,
    neighbours,
    party,
)
from tests.sampling import mostly_thorough

EVENTS = standard_tables().events


class Always:
    def __init__(self, face):
        self.face, self.draws = face, 0

    def roll(self, dice):
        return (self.face,) * dice

    def choice(self, options):
        return options[0]


def meeting(event, **have):
    game = marching(party(explorer(), **have))
    dangers = game.tables.dangers.model_copy(update={"event_on": 6})
    game.tables = game.tables.model_copy(
        update={"events": [event.model_copy(update={"where": []})], "dangers": dangers}
    )
    return game


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event.title)
def test_every_choice_of_every_event_can_be_played_either_way_and_differs_from_the_others(event):
    def with_everyone():
        everyone = {role: 1 if role in ("chief", "sergeant") else 4 for role in ROLES}
        game = meeting(event, **everyone, sick_bearer=3, rations=90, gifts=30)
        experience.gain(Umpire(game, {}, "never"), dict.fromkeys(game.player.people, 3))
        return game

    begin(game := with_everyone(), "event")
    assert len({option.note for option in game.question.options}) == len(event.choices)
    for number, choice in enumerate(event.choices):
        for face in (1, 6) if choice.roll else (1,):
            game = with_everyone()
            game.state.dice, umpire = Always(face), Umpire(game, {1: str(number)}, "never")
            events.DrawEvent().run(umpire)
            assert game.player.events == [event.title] and audit.faults(game) == []
            assert not any("{" in entry.text for entry in game.state.journal)


def test_there_are_thirty_events_and_each_draws_on_the_party():
    def draws_on_it(choice):
        return (
            choice.needs
            or choice.helped_by
            or choice.gifts
            or choice.food
            or choice.then.who
            or choice.then.food
        )

    assert len({event.title for event in EVENTS}) == len(EVENTS) >= 30
    assert all(any(map(draws_on_it, event.choices)) for event in EVENTS)


def test_a_choice_says_its_stakes_and_is_barred_without_what_it_needs():
    event = next(event for event in EVENTS if event.title == "A healer")
    begin(game := meeting(event, sick_bearer=1, gifts=2), "event")
    pay, learn, trust = game.question.options
    assert pay.note.startswith("Costs 5 gifts.") and pay.barred == "That takes 5 gifts."
    assert learn.barred == "That needs a doctor or a botanist or an ethnologist." and not trust.barred


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ([{"gifts": 1}, {"needs": ["doctor"]}], "one choice must need nothing"),
        ([{"roll": 4}, {}], "both a `roll` and an `otherwise`"),
        ([{"then": {"text": "Oh.", "who": "dies"}}, {}], "must say who"),
        ([{"needs": ["docter"]}, {}], "doctor"),
    ],
)
def test_an_event_that_could_not_be_played_is_refused(choices, why):
    whole = [{"label": "Go", "then": {"text": "Gone."}} | choice for choice in choices]
    with pytest.raises(BadInput, match=why):
        changed_tables({"events": [{"title": "Odd", "text": "Odd.", "choices": whole}]})


def coming_home(game, finds):
    game.player.notes = [Find(str(k), HERE, "land", "Open veldt", 1) for k in range(finds)]
    do(game, "go_home")
    do(game, "publish", answers={1: "all"})
    return game.player.score


@pytest.mark.parametrize(("finds", "score"), [(9, 15), (8, 2)])
def test_a_commission_scores_if_it_is_done_and_is_forfeit_if_not(finds, score):
    game = party()
    game.player.commission = 0
    assert coming_home(game, finds) == score and game.player.commission is None


def test_a_patron_pays_once_and_only_what_was_offered():
    game = Campaign.begin([explorer()], 1, 3, standard_tables(), {})
    number, money = patrons.on_offer(game)[0], game.player.count("money")
    game.undertake(number)
    assert game.player.count("money") == money + game.tables.decks.commissions[number].advance
    with pytest.raises(BadInput, match="Nobody offers"):
        game.undertake(number)


def test_each_lecture_tour_takes_points_from_the_next_book():
    game = party()
    do(game, "lecture", 0)
    do(game, "lecture", 0)
    assert coming_home(game, 20) == 20 - 2 * game.tables.europe.lecture_points and not game.player.lectures


def test_retiring_never_brings_money():
    game = party()
    do(game, "go_home")
    money = game.player.count("money")
    game.retire()
    assert len(game.player.careers) == 2 and game.player.count("money") == money // 2


def test_a_find_is_named_by_its_finder_until_it_is_published():
    game = party()
    game.player.notes.append(peak := Find("a", HERE, "peak", "A peak of 12,000 feet", 1))
    game.name("a", "  Mount \n Heri ")
    assert game.title_of(peak) == "Mount Heri: a peak of 12,000 feet"
    for id, name in (("a", " "), ("a", "x" * 41), ("b", "Mine")):
        with pytest.raises(BadInput):
            game.name(id, name)
    assert game.chart.names == {"a": "Mount Heri"}


def test_rivals_play_until_it_is_a_persons_turn_and_the_game_ends_on_theirs():
    explorers = [explorer(), explorer(name="Roe"), explorer(name="Adler")]
    game = Campaign.begin(explorers, 2, 1, standard_tables(), {}, rivals=2)
    while not game.is_over:
        Autopilot(game, "reckless", quick=True).decide()
        play_rivals(game)
        assert game.state.turn == 0
    assert all(player.expeditions == 1 for player in game.state.players) and audit.faults(game) == []


@pytest.mark.parametrize("style", mostly_thorough(list(STYLES)[2:], ["army"]))
def test_each_trick_is_played_to_the_end_and_differs_from_careful_play(style):
    def journal(style, seed):
        Autopilot(game := new_career(seed, standard_tables(), {}, 2), style, quick=True).play()
        assert audit.faults(game) == []
        return game.state.journal

    assert any(journal(style, seed) != journal("careful", seed) for seed in range(12))


def test_camels_that_reach_water_owe_none():
    game = marching(party(camel=4, bearer=2))
    game.player.march.camel_thirst = Fraction(16)
    do(game, "wait_in_the_desert")
    assert game.player.camels_owed == 0


def test_a_long_journey_tells_on_the_explorers_recovery():
    game = party()
    game.player.sick = True
    assert names(do(game, "recover", (2, 3))) == []
    game.player.month += game.tables.recovery.wears_in
    assert names(do(game, "recover", (2, 3))) == ["death"]


@pytest.mark.parametrize("among_friends", [False, True])
def test_a_grave_offence_ends_a_welcome_and_the_fight_is_with_those_offended(among_friends):
    game = meeting(next(event for event in EVENTS if event.title == "The sacred grove"), askari=4, rations=9)
    if among_friends:
        neighbours(game, friends=[0])
    game.state.dice, umpire = Always(1), Umpire(game, {1: "1"}, "never")
    events.DrawEvent().run(umpire)
    (fight,) = umpire.next
    assert (fight.foes.name, fight.at_home) == (
        ("Kasenga", True) if among_friends else ("Keepers of the grove", False)
    )
    assert game.hosts is None


@pytest.mark.parametrize(("pace", "ways"), [("rest", 3), ("normal", 6), ("reckless", 15)])
def test_a_sick_explorer_is_told_the_chance_of_dying(pace, ways):
    assert month.chance_of_dying(party(), pace) == ways / 36
