"""Files as version 1 of each format wrote them. They are never rewritten, since users have ones like them."""

import shutil
from pathlib import Path

from skirmish.ai.players import play_out
from skirmish.bridge.parties import PartyBook
from skirmish.ui.match import Match

KEPT = Path(__file__).parent / "kept"


def test_a_battle_saved_in_the_middle_of_a_held_shot_opens_and_plays_to_the_end():
    match = Match.load(KEPT / "battle-1.json")
    assert (match.battle.decision.kind, match.is_human(0), match.players[1].level) == (
        "luck",
        True,
        "veteran",
    )
    assert len(match.battle.log) > 20
    assert len(play_out(match.battle, ("veteran", "veteran")).fates["askari"]) == 5


def test_a_book_of_parties_opens_with_its_unread_report_and_its_undo(home):
    home.mkdir()
    shutil.copy(KEPT / "parties-1.json", PartyBook.path())
    party = PartyBook.load().party
    assert (party.name, party.sheet.fights, party.before.fit) == (
        "Zoë's column",
        1,
        {"askari": 8, "bearer": 10},
    )
    party.update(party.unread.outcome)
    assert party.sheet.fights == 2
