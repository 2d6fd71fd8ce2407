"""The people behind the head counts: their names, records and marks."""

from dataclasses import replace

import pytest

from skirmish.bridge.encounter import Explorer
from skirmish.expedition import audit, company
from skirmish.expedition.rules import experience
from skirmish.expedition.rules.encounters import Foes, encounter
from skirmish.expedition.tables import load_tables, standard_tables
from skirmish.expedition.umpire import Umpire
from skirmish.files.errors import BadInput
from tests.expedition.party import disaster, do, marching, party


def people(game, status=None):
    return [person for person in game.player.people.values() if status in (None, person.status)]


def in_port(game):
    game.player.trail[1:] = []
    return game


def test_everyone_is_named_from_the_list_for_their_role_or_their_port():
    game = in_port(party(money=9000))
    game.trade({"askari": 40, "bearer": 60, "mercenary": 2})
    homes = {(person.role, person.home) for person in people(game)}
    assert homes == {
        ("askari", "the Swahili coast"),
        ("bearer", "the Swahili coast"),
        ("mercenary", "Europe"),
    }
    assert len({person.name for person in people(game)}) == 102 and audit.faults(game) == []


def test_those_who_are_let_go_on_the_quay_leave_no_record():
    game = in_port(party())
    game.trade({"bearer": 5})
    game.trade({"bearer": -3})
    assert len(people(game)) == 2


def test_the_dead_are_named_in_the_journal_and_go_on_the_roll():
    game = party(bearer=3)
    do(game, "disaster", disaster("die", whom="bearers"), 1)
    (dead,) = people(game, "dead")
    assert f"Dead: {dead.name}, bearer." in [entry.text for entry in game.state.journal]
    assert dead.record[-1][1] == "Dead. Trouble."


def test_a_great_many_are_told_of_by_a_few_names_and_a_number():
    game = party(bearer=300, askari=1)
    assert company.named(people(game)).endswith(" and 297 more bearers")


def test_old_hands_are_hired_first_near_their_own_port_and_the_best_askari_is_made_sergeant():
    game = party(askari=6, money=2000)
    best = people(game)[3]
    experience.gain(Umpire(game, {}, "never"), {best.id: 3})
    do(game, "go_home")
    reach = {port.name for hex, port in game.geography.ports.items() if company.old_hands(game, hex)}
    assert "Zanzibar" in reach and "Boma" not in reach
    game.sail("Zanzibar")
    game.trade({"sergeant": 1, "askari": 7})
    now = game.player.people[best.id]
    assert (now.role, now.status, now.marks, now.journeys) == ("sergeant", "fit", (), 1)
    assert [person.journeys for person in people(game)].count(0) == 2


def test_deeds_come_back_as_experience_and_marks_go_into_the_next_fight():
    game = marching(party(askari=3))
    hero, wounded, _ = people(game)
    fates = {"explorer": "fit", "askari-1": "fit", "askari-2": "wounded", "askari-3": "dead"}
    outcome = {
        "winner": "expedition",
        "fates": fates,
        "deeds": {"askari-1": {"wounds": 4}},
        "opposition": {"dead": 4},
        "ended_by": "losses",
    }
    outcome |= {"stores_lost": {}, "luck_spent": 0, "rules": "Standard", "replay": "first.json"}
    do(game, "fight", answers={1: outcome}, kind="charge", foes=Foes("Raiders", 9))
    hero, wounded = game.player.people[hero.id], game.player.people[wounded.id]
    assert (hero.wounds, hero.fights, hero.marks, wounded.status, wounded.hurt) == (
        4,
        1,
        ("Fierce", "Steady"),
        "sick",
        True,
    )
    (fight,) = game.player.fought
    assert f"{hero.name} dealt 4 wounds." in fight.account and fight.replay == "first.json"
    sent = encounter(game, "charge", Foes("Raiders", 9))["followers"][0]
    assert (sent["called"], sent["attributes"]) == (hero.name, {"rs": 1})


@pytest.mark.parametrize(("face", "change"), [(2, -1), (3, 1)])
def test_a_wound_from_a_fight_leaves_a_mark_for_better_or_worse_when_it_heals(face, change):
    game = party(sick_askari=1)
    game.player.people[1] = replace(game.player.people[1], hurt=True)
    do(game, "recover", (6, 6), face)
    (healed,) = people(game, "fit")
    assert len(healed.marks) == 1 and not healed.hurt
    assert sum(experience.in_battle(game, healed)["attributes"].values()) == change


def test_the_audit_notices_a_head_with_no_name():
    game = party(bearer=2)
    del game.player.people[1]
    assert audit.faults(game) == ["Ashby has 2 of bearer, and 1 named."]


def test_a_mark_with_a_trait_that_no_battle_knows_is_refused_as_the_tables_open(tmp_path):
    (path := tmp_path / "t.toml").write_text('[company]\nmarks = [{ title = "Odd", traits = ["marksmen"] }]')
    with pytest.raises(BadInput, match=r"company, marks.*marksman"):
        load_tables(path)


def test_every_shipped_mark_can_go_into_a_battle():
    game = party()
    for mark in standard_tables().company.marks:
        assert (
            Explorer(**experience.in_battle(game, replace(game.player.career, marks=(mark.title,))))
            != Explorer()
        )
