"""The book that a player prints."""

import html
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from skirmish.expedition import company, saving
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.computer.autopilot import Autopilot
from skirmish.expedition.rules import harm, leaving
from skirmish.expedition.rules.careers import roll_explorer
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.rules.finds import chart_finds
from skirmish.expedition.state import Find
from skirmish.expedition.tables import standard_tables
from skirmish.expedition.umpire import Umpire
from skirmish.ui.expedition.book import book_page, fates
from skirmish.ui.expedition.book.battles import illustrated
from skirmish.ui.expedition.book.chapters import Chapters
from skirmish.ui.expedition.book.journeys import journeys_of
from skirmish.ui.expedition.book.phrases import number, ordinal, roman
from skirmish.ui.expedition.book.prose import Companions, Fight, Narrator, Paragraph
from skirmish.ui.expedition.book.voice import Voice
from skirmish.ui.expedition.journal import Journal
from tests.expedition.party import HERE, explorer, marching, party

KEPT = sorted((Path(__file__).parents[1] / "kept").glob("expedition-*.json"))


@cache
def played(seed, players=1, length=2):
    tables = standard_tables()
    game = Campaign.begin([roll_explorer(tables, seed + k) for k in range(players)], seed, length, tables, {})
    Autopilot(game, "careful", quick=True).play()
    return game


def told(game, seat=0):
    """Each chapter with its blocks, and no pictures."""
    player = game.state.players[seat]
    chapters, narrator = Chapters(game, player), Narrator(game, player, Voice(game, player))
    return [(each, narrator.tell(way, each)) for way in journeys_of(game, seat) for each in chapters.of(way)]


def prose_of(chapters):
    return " ".join(block.text for _, blocks in chapters for block in blocks if isinstance(block, Paragraph))


def words_of(page):
    return html.unescape(re.sub(r"<style.*?</style>|<[^>]*>", "", page, flags=re.S))


def after_a_battle(home):
    game, replay = marching(party(askari=6, bearer=3, rations=30)), home / "replays" / "fight.json"
    game._do(FightStep("charge", Foes("Kasenga", 8)))
    replay.parent.mkdir(parents=True)
    game.report(game.automatic_outcome(replay), replay.name)
    return game, replay


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("Killed: Juma and Heri, askaris.", "The askaris Juma and Heri are killed."),
        ("Fled: Juma, askari; Sudi, bearer.", "The askari Juma, and the bearer Sudi, have fled."),
        ("You wake, and he offers you your hat. (+3 gifts)", "We wake, and he offers us our hat."),
        ("Tonight you hear it. The choice: wait.", "Tonight we hear it. We resolve to wait."),
        ("A trap. Wounded: Juma, askari.", "A trap. The askari Juma is wounded."),
        ("The choice: it must keep.", "Our answer: it must keep."),
        ("Luck is spent, and the dice are rolled again.", ""),
        ("Juma dealt 2 wounds. Heri dealt 1 wound.", "Juma and Heri are foremost in it."),
        ("You (2nd) $5 publishes, for 47 points.", "You (2nd) $5 publishes."),
        ("Something new: of no known form.", "Something new: of no known form."),
    ],
)
def test_a_line_of_the_journal_becomes_a_sentence_and_a_name_is_never_changed(line, sentence):
    game = party(explorer(name="You (2nd) $5"))
    assert Voice(game, game.player)(line) == sentence


def test_numbers_are_printed_as_in_a_book():
    assert [number(7), number(40), number(42), number(1200)] == ["seven", "forty", "forty-two", "1,200"]
    assert [ordinal(3), ordinal(13), ordinal(22), roman(49)] == ["third", "13th", "22nd", "XLIX"]


def test_the_book_remembers_all_who_were_left_by_name():
    game = party(askari=3, bearer=9)
    umpire = Umpire(marching(game), {}, "never")
    ids = [person.id for person in company.in_the_party(game.player)][-6:]
    harm.lay_up(umpire, [game.player.people[id] for id in ids], "Fallen sick")
    leaving.leave(umpire, left := [game.player.people[id] for id in ids])
    ((chapter, _),) = chapters = told(game)
    assert any(head.endswith("left behind") for head in chapter.argument)
    assert all(person.name in prose_of(chapters) for person in left)
    company.update(umpire, ids[0], "Died where he had been left.", status="dead", since=game.player.month + 1)
    lines = fates.of_the_rest(game, 0)["Those whom we left"]
    named = {name for names, _ in lines for name in names.replace(" and ", ", ").split(", ")}
    assert len(lines) == 2 and named == {person.name for person in left}


@pytest.mark.thorough
@pytest.mark.parametrize(("seed", "players"), [(1, 1), (2, 1), (3, 2)])
def test_a_played_game_has_every_entry_in_a_chapter_every_fight_once_and_no_bookkeeping(seed, players):
    game = played(seed, players)
    for seat, player in enumerate(game.state.players):
        chapters = told(game, seat)
        blocks = [block for _, blocks in chapters for block in blocks]
        own = [entry.text for entry in game.state.journal if entry.player == seat and entry.tone != "detail"]
        assert [entry.text for chapter, _ in chapters for entry in chapter.entries] == own
        assert [block.record for block in blocks if isinstance(block, Fight)] == player.fought
        assert sum(isinstance(block, Companions) for block in blocks) == player.expeditions
        assert sum(way.has_landed for way in journeys_of(game, seat)) == player.expeditions
        assert not re.findall(r"\$|Mapped |to publish|\bpoints\b|\bdice\b|\b[Yy]our?\b", prose_of(chapters))


@pytest.mark.thorough
def test_the_book_ends_with_everyone_and_its_contents_lead_to_its_chapters():
    page = book_page(game := played(1), 0)
    ending = words_of(page[page.index('id="fates"') :])
    assert all(person.name in ending for person in game.player.people.values())
    assert set(re.findall(r'href="#([^"]+)"', page)) == set(re.findall(r' id="([^"]+)"', page))
    assert page.count('<svg class="map"') == len(game.player.fought)


@pytest.mark.thorough
def test_a_battle_has_its_turning_point_and_without_its_replay_only_its_ground(home):
    game, replay = after_a_battle(home)
    (fight,) = game.player.fought
    drawn = illustrated(game, fight, needs_a_picture=False)
    assert drawn.was_recorded and drawn.picture and drawn.turn.words in words_of(book_page(game, 0))
    assert any(each.name in drawn.turn.words for each in (game.player.explorer, *game.player.people.values()))
    for spoil in (lambda: replay.write_text(replay.read_text()[:900]), replay.unlink):
        spoil()
        drawn = illustrated(game, fight, needs_a_picture=True)
        assert drawn.ground and drawn.picture and not drawn.was_recorded and drawn.turn is None
    assert illustrated(game, replace(fight, encounter=None), True) is None
    assert illustrated(game, replace(fight, encounter={"format": "other"}), True) is None


@pytest.mark.thorough
@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_an_older_save_gives_a_book(path):
    words = words_of(book_page(game := saving.load(path), game.state.turn))
    assert "We set out from" in words and "the journal breaks off" in words and "Mapped " not in words


@pytest.mark.thorough
def test_names_go_into_the_book_as_text(slot, run, tmp_path):
    game = party(explorer(name="<i>Zoë"), askari=2)
    chart_finds(Umpire(game, {}, "never"), [Find("a", HERE, "city", "The Lost City", 8)])
    game.name("a", "<b>Ophir")
    saving.save(game, slot)
    run("expedition", slot, "--book", book := tmp_path / "book.html")
    page = book.read_text(encoding="utf-8")
    assert "which we name &lt;b&gt;Ophir" in page and "<b>Ophir" not in page and "<i>Zoë" not in page


@pytest.mark.thorough
def test_the_window_goes_on_while_the_book_is_made_even_before_the_first_voyage(menu):
    game = Campaign.begin([explorer()], 1, 1, standard_tables(), {})
    menu.app.show(journal := Journal(menu.app, game, menu.app.quit))
    assert menu.frame().press("Print your book").screen.busy
    assert menu.settle().screen is journal and "Preparations" in menu.handed[0].read_text(encoding="utf-8")
