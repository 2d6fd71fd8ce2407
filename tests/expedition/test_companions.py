"""The few people who matter."""

import pytest

from skirmish.bridge.encounter import check_encounter
from skirmish.expedition import companions, company, stories
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.outfits import suggested
from skirmish.expedition.rules import events, experience, harm, month, travel
from skirmish.expedition.rules.encounters import Foes, encounter
from skirmish.expedition.state import Hex
from skirmish.expedition.tables import standard_tables
from skirmish.expedition.umpire import Umpire
from tests.expedition.party import E, begin, do, explorer, held, marching, neighbours, party

TABLES = standard_tables().companions


def outfitted(seed=1):
    game = Campaign.begin([explorer()], seed, 3, standard_tables(), {})
    game.sail("Zanzibar")
    game.trade(suggested(game))
    return game


def one_who(game, role="askari", gift="Staunch", **nature):
    person = next(each for each in company.counted_as(game.player, role) if not each.gift)
    return company.update(game, person.id, gift=gift, wish=TABLES.wishes[0].title, **nature)


def now(game, person):
    return game.player.people[person.id]


@pytest.mark.parametrize("seed", range(4))
def test_five_set_out_and_no_two_are_alike(seed):
    people = companions.present(outfitted(seed))
    assert {person.role for person in people} == {"sergeant", "chief", "guide", "askari", "bearer"}
    assert len({title for each in people for title in (each.gift, each.flaw, each.wish)}) == 15


@pytest.mark.parametrize("seed", range(4))
def test_a_second_party_has_nobody_with_the_gift_and_flaw_of_one_in_the_first(seed):
    game = marching(outfitted(seed))
    for _ in range(2):
        harm.part_with(Umpire(game, {}, "never"), companions.present(game), "Gone", company.Departure("gone"))
        do(game, "reckon")
    pairs = [(person.gift, person.flaw) for person in game.player.people.values() if person.gift]
    assert len(set(pairs)) == len(pairs) == 13


def test_only_the_cards_of_the_camp_come_in_a_month_of_rest_and_they_come_to_a_sickbed():
    game, seen = outfitted(), set()
    game.player.trail.append(E)
    game.chart.hexes[E] = Hex("veldt")
    game.player.sick = True
    for month_number in range(30):
        game.player.month, game.state.pause, game.state.agenda = month_number, None, []
        game.state.dice.roll(1)
        game.player.march = travel.march_for(game, "rest", "foot")
        game._do(events.DrawEvent())
        seen |= {game.question.title} if game.question else set()
    assert seen and seen <= {event.title for event in events.all_events(game) if event.in_camp}


def test_dismissing_and_hiring_again_deals_no_new_gifts():
    game = outfitted()
    before = companions.present(game)
    for change in (-1, 1, -1, 1):
        game.trade({"guide": change})
    assert [(p.name, p.gift) for p in companions.present(game)] == [(p.name, p.gift) for p in before]


def test_somebody_comes_to_the_fore_when_too_few_are_left_and_the_dead_are_mourned_once():
    game = marching(outfitted())
    dead = companions.present(game)[:2]
    harm.part_with(Umpire(game, {}, "never"), dead, "Dead", company.Departure("dead", "Drowned."))
    do(game, "reckon")
    do(game, "reckon")
    graves = [entry for entry in game.state.journal if entry.headline.startswith("The grave of")]
    assert len(companions.present(game)) == 4 and [entry.who for entry in graves] == [(p.id,) for p in dead]
    assert stories.what_became_of(game, now(game, dead[0])).endswith(companions.wish_of(game, dead[0]).unmet)


def test_to_follow_one_against_another_moves_the_trust_of_both():
    game = marching(party(askari=6, gifts=50))
    pair = one_who(game, gift="Dead shot"), one_who(game, gift="Bonesetter")
    begin(game, "parley", kind="charge", foes=Foes("Raiders", 12))
    assert {voice.person: voice.key for voice in game.question.voices} == {
        pair[0].id: "fight",
        pair[1].id: "tribute",
    }
    game.answer("tribute")
    assert [now(game, person).trust for person in pair] == [-1, 1]


def test_nobody_urges_what_cannot_be_done():
    game = marching(party(askari=6))
    one_who(game, gift="Bonesetter")
    begin(game, "parley", kind="charge", foes=Foes("Raiders", 12))
    assert game.question.voices == ()


@pytest.mark.parametrize(
    ("gift", "measure", "by"),
    [
        ("Pathfinder", lambda game: travel.needed_to_find(game, E, "normal"), -1),
        ("Dead shot", month.hunters, 3),
        ("Bonesetter", lambda game: round(36 * month.chance_of_dying(game, "normal")), -3),
        ("Song-leader", lambda game: harm.fewer_desert(game, "bearer", 4), -2),
    ],
)
def test_a_gift_helps_until_its_owner_is_estranged(gift, measure, by):
    game = party(askari=2)
    without = measure(game)
    person = one_who(game, gift=gift)
    assert measure(game) == without + by
    company.update(game, person.id, bond="estranged")
    assert measure(game) == without


def test_the_estranged_leave_at_a_friendly_town_but_a_sergeant_never_does():
    game = party(askari=5, sergeant=1)
    people = [one_who(game, role, trust=-4) for role in ("askari", "sergeant")]
    do(game, "reckon")
    do(game, "reckon")
    assert [(now(game, p).bond, now(game, p).status) for p in people] == [("estranged", "fit")] * 2
    do(neighbours(game, friends=[0]), "reckon")
    assert [now(game, person).status for person in people] == ["gone", "fit"]


def test_the_devoted_do_not_desert_and_come_again_to_any_port():
    game = party(askari=3)
    friend = one_who(game, trust=4)
    do(game, "reckon")
    harm.lose(Umpire(game, {}, "never"), {"askari": 3}, "Deserted")
    assert held(game) == {"askari": 1} and now(game, friend).status == "fit"
    do(game, "go_home")
    assert all(company.old_hands(game, port) == [now(game, friend)] for port in game.geography.ports)


def test_a_wish_is_met_by_a_find():
    game = party(bearer=1)
    wish = next(wish for wish in TABLES.wishes if "lake" in wish.finds)
    person = company.update(game, one_who(game, "bearer").id, wish=wish.title)
    game.chart.hexes[E] = Hex("lake")
    do(marching(game, means="canoe"), "arrive", 1, to=E, exploring=True, new=False)
    do(game, "reckon")
    assert (now(game, person).wish_is, now(game, person).trust) == ("met", TABLES.for_a_wish)
    assert stories.what_became_of(game, now(game, person)).endswith(wish.met)


def test_a_flaws_card_comes_to_its_owner_once_and_can_mend_it():
    game = party(
        tables={"dangers": {"event_on": 6}, "companions": {"own_card_on": 6}}, askari=1, gifts=99, rations=99
    )
    person, titles = one_who(game, flaw="Hot-headed"), []
    company.update(game, person.id, wish_is="lost")
    begin(marching(game), "event", 6)
    titles.append(game.question.title)
    card = next(card for card in events.all_events(game) if card.title == titles[0])
    assert game.question.about == str(person.id) and person.name in game.question.text
    game.answer(str(next(k for k, choice in enumerate(card.choices) if choice.then.mends)))
    assert now(game, person).flaw == ""
    do(marching(game), "event")  # with no question: he has no card left


@pytest.mark.parametrize("nature", [*TABLES.gifts, *TABLES.flaws], ids=lambda nature: nature.title)
def test_every_gift_and_flaw_counts_in_battle(nature):
    game = party(askari=6)
    one_who(
        game, **({"gift": nature.title} if nature in TABLES.gifts else {"gift": "?", "flaw": nature.title})
    )
    sent = check_encounter(encounter(game, "charge", Foes("Raiders", 9))).followers[0]
    assert sent.example and (sent.traits or any(by for _, by in sent.attributes))


def test_cards_have_titles_of_their_own():
    titles = [event.title for event in events.all_events(outfitted())]
    assert len(set(titles)) == len(titles)


def test_a_henchman_rises_by_his_own_deeds_and_not_by_being_there():
    game = party(askari=2)
    hero, other = company.in_the_party(game.player)
    umpire = Umpire(game, {}, "never")
    experience.gain(umpire, {hero.id: 6, other.id: 9})
    experience.gain(umpire, {hero.id: 3}, "wounds")
    do(game, "end_month")
    do(game, "end_month")
    assert [(len(now(game, p).marks), now(game, p).promoted) for p in (hero, other)] == [
        (1, True),
        (0, False),
    ]
    sent = encounter(game, "charge", Foes("Raiders", 9))["followers"]
    assert [follower.get("character") for follower in sent] == [True, None]


@pytest.mark.parametrize(("status", "headline"), [("gone", "{} is gone"), ("dead", "The grave of {}")])
def test_the_loss_of_a_companion_is_headline_news_once(status, headline):
    game = party(guide=1, bearer=3)
    guide = one_who(game, "guide")
    harm.part_with(Umpire(game, {}, "never"), [guide], "Lost", company.Departure(status, "Was lost."))
    do(game, "reckon")
    do(game, "reckon")
    assert [e.headline for e in game.state.journal if e.who == (guide.id,) and e.headline] == [
        headline.format(guide.first_name)
    ]


def test_luck_is_offered_before_the_only_guide_deserts():
    game = marching(party(explorer(luck=1), terrain="jungle", guide=1, rations=9))
    begin(game, "move", 1, 1, to=E)
    assert (game.question.kind, game.question.title) == ("luck", "Leadership, to keep the guide, needing 4")
