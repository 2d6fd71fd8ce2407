"""Two open copies of the game share one book of parties."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from skirmish.bridge.parties import Party
from skirmish.bridge.party_book import PartyBook
from skirmish.files.errors import BadInput

RELEASED = Path(__file__).parent.parent / "kept" / "parties-1.json"


@pytest.fixture
def copies():
    PartyBook(parties=[Party(name="North"), Party(name="South")]).save()
    return PartyBook.load(), PartyBook.load()


def askaris():
    return {party.name: party.sheet.fit["askari"] for party in PartyBook.load().parties}


def test_each_copy_keeps_what_the_other_added_changed_and_renamed(copies):
    one, other = copies
    one.parties[0].sheet.fit["askari"], one.parties[0].name = 1, "Far north"
    one.parties.append(Party(name="East"))
    other.parties[1].sheet.fit["askari"], other.open = 2, 1
    other.parties.append(Party(name="West"))
    assert [book.save() for book in (one, other, one, other)] == [[]] * 4
    assert askaris() == {"Far north": 1, "South": 2, "East": 8, "West": 8}
    assert (one.party.name, other.party.name) == ("Far north", "South")


def test_a_party_that_both_change_is_kept_twice(copies):
    one, other = copies
    one.party.sheet.fit["askari"], other.party.sheet.fit["askari"] = 1, 2
    one.save()
    assert '"North (2)"' in other.save()[0]
    other.party.sheet.fit["askari"] = 3
    assert other.save() == one.save() == []
    assert askaris() == {"North": 1, "North (2)": 3, "South": 8}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("count", "left"), [(8, {"North": 8}), (5, {"North": 8, "South": 5})])
def test_a_deleted_party_stays_deleted_unless_the_other_copy_changed_it(copies, order, count, left):
    del copies[0].parties[1]
    copies[1].parties[1].sheet.fit["askari"] = count
    for book in copies[::order]:
        book.save()
    assert askaris() == left


def test_copies_that_save_at_the_same_moment_lose_nothing():
    def add(copy):
        book = PartyBook.load()
        for number in range(5):
            book.parties.append(Party(name=f"{copy}{number}"))
            book.save()

    with ThreadPoolExecutor() as pool:
        list(pool.map(add, "abc"))
    assert len(PartyBook.load().parties) == 16


def test_a_released_book_is_shared_and_its_report_outlives_a_new_name(home):
    home.mkdir()
    shutil.copy(RELEASED, PartyBook.path())
    one, other = PartyBook.load(), PartyBook.load()
    count, one.party.name = len(one.parties), "Renamed"
    assert one.save() == other.save() == [] and len(other.parties) == count
    other.party.update(other.party.unread.outcome)
    assert (other.party.name, other.party.sheet.fights) == ("Renamed", 2)


def test_a_book_that_is_damaged_while_the_game_is_open_is_kept(copies, home):
    PartyBook.path().write_text('{"parties": [')
    assert "parties.json.old" in copies[0].save()[0]
    assert (home / "parties.json.old").read_text() == '{"parties": [' and len(askaris()) == 2


def test_a_damaged_report_is_named_when_the_book_is_opened(home):
    book = json.loads(RELEASED.read_text("utf-8"))
    book["parties"][book["open"]]["unread"]["outcome"]["fates"].popitem()
    home.mkdir()
    PartyBook.path().write_text(json.dumps(book))
    with pytest.raises(BadInput, match="has no fate"):
        PartyBook.load()
