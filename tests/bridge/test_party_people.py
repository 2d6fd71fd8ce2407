"""A party from the encounter form: its names, prisoners and transport, and what a fight makes of them."""

import json
import shutil
from pathlib import Path

import pytest

from skirmish.bridge.encounter import Attributes, Explorer
from skirmish.bridge.news import news_of_the_named
from skirmish.bridge.parties import FightSettings, Party
from skirmish.bridge.party_book import PartyBook
from skirmish.bridge.party_sheet import Named, PartySheet, Record
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.rules.files import standard_rules

KEPT = Path(__file__).parent.parent / "kept"


def outcome_for(party, fates=None, wounds=None, **changes):
    """A draw in which nobody is hurt, unless it is changed. People go by their names, or else their ids."""
    encounter = party.encounter()
    ids = {one.called or one.id: one.id for one in encounter.people()} | {"explorer": "explorer"}
    unhurt = {one.id: "wounded" if one.wounded else "fit" for one in encounter.people()} | {"explorer": "fit"}
    return {
        "format": "skirmish-outcome",
        "version": 1,
        "encounter": encounter.id,
        "encounter_hash": encounter.digest(),
        "winner": "draw",
        "fates": unhurt | {ids[name]: fate for name, fate in (fates or {}).items()},
        "deeds": {ids[name]: {"wounds": count} for name, count in (wounds or {}).items()},
        "opposition": {},
        "luck_spent": 0,
        "stores_lost": {},
        "seed": 1,
        "rounds": 3,
        "ended_by": "round-limit",
        "rules": "Standard",
        "meta": {},
    } | changes


def party_of(*names, **sheet):
    return Party(
        name="Ours", sheet=PartySheet(named=[Named(name=name, role="askari") for name in names], **sheet)
    )


def opened(home, name):
    home.mkdir()
    shutil.copy(KEPT / name, PartyBook.path())
    return PartyBook.load()


@pytest.mark.parametrize(
    ("kind", "digest"),
    [
        ("charge", "030563abb7867d8e3076"),
        ("ambush", "c41814cfde371cde3058"),
        ("camp-attack", "122665dcecd2ed26c9c1"),
        ("river-ambush", "4723f1c57984a9fa8f65"),
        ("animal", "1bd1fdc5a47abbcb3fd2"),
    ],
)
def test_a_party_of_plain_counts_keeps_the_digest_that_its_fights_are_filed_under(kind, digest):
    sheet = PartySheet(
        fit={"askari": 8, "bearer": 10, "guide": 1}, wounded={"askari": 2}, stores={"rations": 5}
    )
    party = Party(name="Ours", sheet=sheet, fight=FightSettings(kind=kind, mounted=kind == "charge"))
    assert party.encounter().digest().startswith(digest)


def test_the_named_are_sent_as_part_of_the_counts_with_what_they_are():
    party = party_of("Juma", "Ali")
    party.sheet.change(0, "attributes", Attributes(ag=2))
    party.sheet.change(0, "traits", ["marksman"])
    party.sheet.change(1, "state", "wounded")
    juma, ali, *rest = party.encounter().people()
    assert (juma.called, juma.attributes.ag, juma.traits, ali.wounded) == ("Juma", 2, ("marksman",), True)
    assert (len(rest), party.sheet.fit["askari"], party.sheet.wounded["askari"]) == (16, 7, 1)


def test_an_update_carries_each_fate_and_record_and_is_undone_whole():
    party = party_of("Fit", "Hurt", "Dead", "Fled", "Taken", pack_animals=6, canoes=2)
    before = party.sheet.model_copy(deep=True)
    fates = {"Hurt": "wounded", "Dead": "dead", "Fled": "fled", "Taken": "captured", "bearer-1": "captured"}
    outcome = outcome_for(party, fates, {"Fit": 1, "Dead": 3}, pack_animals_lost=4, canoes_lost=2)
    assert news_of_the_named(party.encounter(), outcome) == [
        *("Dead: Dead.", "Wounded: Hurt.", "Fled: Fled.", "Taken prisoner: Taken."),
        *("Dead dealt 3 wounds.", "Fit dealt 1 wound."),
    ]
    party.update(outcome)
    sheet = party.sheet
    assert [(one.name, one.state, one.record.wounds) for one in sheet.named] == [
        *(("Fit", "fit", 1), ("Hurt", "wounded", 0), ("Taken", "held", 0))
    ]
    assert [(one.name, one.fight, one.record) for one in sheet.roll] == [
        ("Dead", 1, Record(fights=1, wounds=3))
    ]
    assert (sheet.fit["askari"], sheet.wounded["askari"], sheet.held["askari"]) == (4, 1, 1)
    assert (sheet.held["bearer"], sheet.pack_animals, party.encounter().canoes) == (1, 2, 0)
    sheet.strike_off(0, has_died=True)
    sheet.free_the_prisoners()
    party.undo()
    assert party.sheet == before


def test_prisoners_sit_out_other_fights_and_rejoin_from_a_rescue():
    party = party_of("Juma", "Ali", held={"bearer": 3})
    for number in (0, 1):
        party.sheet.change(number, "state", "held")
    assert len(party.encounter().people()) == 16
    party.update(outcome_for(party))
    party.fight.kind = "rescue"
    assert sum(one.held for one in party.encounter().people()) == 5
    outcome = outcome_for(party, {"Ali": "captured"})
    assert news_of_the_named(party.encounter(), outcome) == ["Freed: Juma.", "Still held: Ali."]
    party.update(outcome)
    assert [(one.state, one.record.fights) for one in party.sheet.named] == [("fit", 0), ("held", 0)]
    assert (party.sheet.fit["askari"], party.sheet.fit["bearer"], sum(party.sheet.held.values())) == (
        7,
        13,
        1,
    )
    party.sheet.free_the_prisoners()
    with pytest.raises(BadInput, match="nobody to rescue"):
        party.encounter()


@pytest.mark.parametrize(("canoes", "afloat"), [(None, {True}), (1, {True, False}), (0, {False})])
def test_all_are_afloat_unless_the_canoes_are_counted(canoes, afloat):
    party = Party(name="Ours", sheet=PartySheet(canoes=canoes), fight=FightSettings(kind="river-ambush"))
    units = stage(party.encounter(), standard_rules(), 1).units
    assert {unit.afloat for unit in units if unit.side == 0} == afloat


def test_a_way_of_fighting_is_sent_for_warriors_only():
    party = Party(name="Ours", fight=FightSettings(way="bows", leader="Nyoro"))
    assert (party.encounter().opposition.way, party.encounter().opposition.leader) == ("bows", "Nyoro")
    party.fight.kind = "animal"
    assert party.encounter().opposition.way is None


@pytest.mark.parametrize(("fate", "reason"), [("dead", "is dead"), ("captured", "is a prisoner")])
def test_a_lost_explorer_bars_the_next_fight_and_is_remembered_once(fate, reason):
    party = party_of()
    party.update(outcome_for(party, {"explorer": fate}, {"explorer": 2}))
    with pytest.raises(BadInput, match=reason):
        party.encounter()
    party.sheet.hand_over(Explorer(name="Heir"))
    assert (party.encounter().explorer.name, party.sheet.explorer_record) == ("Heir", Record())
    assert [(one.name, one.fate, one.record.wounds) for one in party.sheet.roll] == [("Explorer", fate, 2)]


def test_a_book_of_the_first_version_is_saved_whole_in_the_latest(home):
    book = opened(home, "parties-1.json")
    book.save()
    assert json.loads(PartyBook.path().read_text("utf-8"))["version"] == 4
    party = PartyBook.load().party
    assert party == book.party
    party.update(party.unread.outcome)
    assert (party.sheet.explorer_is, party.sheet.canoes) == ("dead", None)


def test_a_book_of_the_second_version_opens_with_its_people_and_its_unread_rescue(home):
    party = opened(home, "parties-2.json").party
    sheet, juma = party.sheet, party.sheet.named[0]
    assert (juma.name, juma.attributes.ag, juma.traits, juma.record.wounds) == ("Juma", 1, ["marksman"], 2)
    assert (sheet.explorer.traits, sheet.pack_animals, sheet.canoes) == (["tactician"], 4, 2)
    assert (sheet.roll[0].name, party.fight.way, len(party.before.named)) == ("Baraka", "bows", 3)
    assert (sheet.named[1].name, sheet.named[1].state) == ("Zoë <b>", "held")
    party.update(party.unread.outcome)
    assert (party.sheet.named[1].state, sum(party.sheet.held.values())) == ("fit", 0)


def test_a_book_that_names_more_than_it_counts_is_refused(home):
    book = opened(home, "parties-2.json").model_dump()
    book["parties"][0]["sheet"]["held"] = {}
    PartyBook.path().write_text(json.dumps(book))
    with pytest.raises(BadInput, match="names 1 captive bearer, but counts 0"):
        PartyBook.load()


@pytest.mark.parametrize(
    ("fate", "leader"),
    [("fit", "Mbogo"), ("wounded", "Mbogo"), ("dead", None), ("captured", None), ("fled", None)],
)
def test_the_enemys_losses_are_not_in_the_next_fight_until_the_update_is_undone(fate, leader):
    book = PartyBook(parties=[Party(name="Ours", fight=FightSettings(warriors=20, leader="Mbogo"))])
    theirs = {"dead": 4, "captured": 2, "fled": 1, "wounded": 3, "fit": 10}
    book.party.update(outcome_for(book.party, opposition=theirs, opposition_leader=fate))
    book.save()
    party = PartyBook.load().party
    foes = party.encounter().opposition
    assert (foes.warriors, foes.leader) == (13, leader)
    party.undo()
    assert party.fight == FightSettings(warriors=20, leader="Mbogo")


def test_a_dead_lion_is_not_fought_again():
    party = Party(name="Ours", fight=FightSettings(kind="animal", leader="Mbogo"))
    party.update(outcome_for(party, opposition={"dead": 1}))
    assert (party.fight.warriors, party.fight.leader) == (20, "Mbogo")
    with pytest.raises(BadInput, match="None of those animals are left"):
        party.encounter()


def test_a_book_of_the_third_version_can_undo_the_death_of_their_chief(home):
    party = opened(home, "parties-3.json").party
    assert (party.fight.warriors, party.fight.leader) == (16, None)
    party.undo()
    assert (party.fight.warriors, party.fight.leader) == (20, "Mbogo")
