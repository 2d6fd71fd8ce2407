from skirmish.bridge.party_book import PartyBook
from skirmish.rules.files import standard_rules
from skirmish.ui.matches.slots import ENCOUNTERS
from skirmish.ui.menu import Menu
from tests.ui.window import Window


def test_the_party_book_is_read_once_at_most_however_many_encounters_are_unfinished(home, monkeypatch):
    reads, app = [], Window((320, 180)).app
    monkeypatch.setattr(PartyBook, "load", lambda: reads.append(1) or PartyBook())
    Menu(app, standard_rules())
    assert not reads
    (home / ENCOUNTERS).mkdir(parents=True)
    for name in "abc":
        (home / ENCOUNTERS / f"{name}.json").write_text("{}")
    Menu(app, standard_rules())
    assert len(reads) == 1
