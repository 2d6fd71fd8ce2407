"""Nobody foresees a roll, and a guest finds out a host that cheats."""

import json
import re
import shutil
from pathlib import Path

import pytest

from skirmish.battle.actions.move import Move
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.events import Rolled
from skirmish.battle.records.json_forms import action_from
from skirmish.battle.records.saves import resume
from skirmish.remote import fair_dice, messages
from skirmish.remote.audit import ALL_FAIR
from skirmish.remote.guest_updates import GuestUpdates
from skirmish.remote.hosted import HostedBattle
from tests.actions import a
from tests.remote.tables import (
    Listener,
    act,
    agreed,
    fix_a_roll,
    give_shares,
    next_act,
    notebook,
    send,
    small,
    step,
)


def faces(entries):
    return [entry.event.throw.faces for entry in entries if isinstance(entry.event, Rolled)]


def finished(hosted, side=1):
    """By a surrender, after a few more actions."""
    due = len(hosted.arranged.ledger.moves) + 6
    while asked := hosted.battle.decision:
        if asked.kind == "activate" and len(hosted.arranged.ledger.moves) > due:
            send(hosted, asked.side, act(hosted, asked.side, a.Surrender()))
            give_shares(hosted)
        else:
            step(hosted)
    return Listener(hosted, side).poll().finding


def test_the_hosts_file_does_not_foretell_the_dice(slot):
    hosted, matched, rolls = agreed(small(), slot, own_side=0), 0, 0
    while hosted.battle.decision:
        send(hosted, *next_act(hosted))
        if move := hosted.arranged.rolling:
            copy, _ = resume(json.loads(slot.read_text(encoding="utf-8")), hosted=True)
            foretold, before = faces(copy.apply(action_from(move.action))), len(hosted.battle.log)
            give_shares(hosted)
            matched, rolls = matched + (foretold == faces(hosted.battle.log[before:])), rolls + 1
    assert rolls > 8 and matched <= 1


@pytest.mark.parametrize("side", [0, 1])
def test_each_players_share_changes_the_opening_rolls(slot, home, side):
    hosted, rolled = HostedBattle.begin(small(), slot, own_side=0), set()
    for each in (0, 1):
        hosted.take(each, messages.Agree(revision=0))
    other = notebook(hosted, 1 - side)
    for _ in range(3):
        shutil.rmtree(home, ignore_errors=True)
        other.note.given.clear()
        other.save()
        give_shares(again := HostedBattle.load(Path(shutil.copy(slot, slot.with_name("copy.json")))))
        rolled.add(tuple(faces(again.battle.log)))
    assert len(rolled) == 3


def test_an_action_is_fixed_and_saved_before_any_share_is_asked_for(slot):
    hosted = agreed(small(), slot)
    fix_a_roll(hosted)
    side, seal, log = hosted.battle.decision.side, hosted.arranged.rolling.seal, list(hosted.battle.log)
    hosted.arrive(0, notebook(hosted, 0).hello())
    assert hosted.shares.request_for(0) is None  # the other has yet to pledge
    hosted.arrive(1, notebook(hosted, 1).hello())
    hosted.take(0, given := notebook(hosted, 0).share_for(hosted.shares.request_for(0)))
    for steps in ([messages.ActStep()], next_act(hosted)[1].steps):
        with pytest.raises(Illegal):
            hosted.take(side, messages.Act(mark=hosted.mark(side), steps=steps))
    assert given.share not in "".join(each.model_dump_json() for each in GuestUpdates(hosted, 1).news())
    restarted = HostedBattle.load(slot)
    assert (restarted.arranged.rolling.seal, restarted.battle.log) == (seal, log)
    give_shares(restarted)
    assert restarted.arranged.ledger.moves[-1].shares[0] == given.share
    assert finished(restarted).words == ALL_FAIR


def test_moves_that_were_taken_back_are_left_out_of_the_check(slot):
    hosted = agreed(small(), slot)
    while hosted.battle.decision.kind != "activate":
        step(hosted)
    side, name = hosted.battle.decision.side, hosted.battle.decision.units[0]
    ((x, y),) = hosted.battle.state.units[name].places
    send(hosted, side, act(hosted, side, a.Activate(name), Move((((x, y), (x, y + 1)),))))
    send(hosted, side, messages.Act(mark=hosted.mark(side), steps=[messages.ActStep()]))
    assert finished(hosted, side).words == ALL_FAIR


def ask_twice(hosted, monkeypatch):
    """It sees the dice of one action, and then takes another."""
    notebook(hosted, 1).share_for(messages.Roll(seal="0" * 64, others_pledge=""))


def choose_own_share(hosted, monkeypatch):
    fix_a_roll(hosted)
    for side in (0, 1):
        hosted.arrive(side, notebook(hosted, side).hello())
    hosted.take(1, notebook(hosted, 1).share_for(hosted.shares.request_for(1)))
    hosted.take(
        0, notebook(hosted, 0).share_for(hosted.shares.request_for(0)).model_copy(update={"share": "1" * 64})
    )


def leave_out_the_guest(hosted, monkeypatch):
    fix_a_roll(hosted)
    hosted.arranged.levels[1] = "rush"
    give_shares(hosted)
    hosted.arranged.levels[1] = ""


def skip_a_roll(hosted, monkeypatch):
    hosted.battle.state.dice.roll(1)


def change_the_secret(hosted, monkeypatch):
    committed = fair_dice.commitment_to(hosted.arranged.ledger.secret)
    honest, hosted.arranged.ledger.secret = GuestUpdates.news, 5
    monkeypatch.setattr(
        GuestUpdates,
        "news",
        lambda teller: [
            each.model_copy(update={"commitment": committed}) if each.type == "opening" else each
            for each in honest(teller)
        ],
    )


def weaken_a_unit(hosted, monkeypatch):
    hosted.battle.state.change("chief", vit=1)


def play_for_the_guest(hosted, monkeypatch):
    while (hosted.battle.decision.side, hosted.battle.decision.kind) != (1, "act"):
        step(hosted)
    hosted.play(1, a.Surrender())
    give_shares(hosted)


def rewrite_an_action(hosted, monkeypatch):
    step(hosted)
    hosted.arranged.ledger.moves[-1].action = {"action": "surrender"}


@pytest.mark.parametrize(
    ("cheat", "doubt"),
    [
        (ask_twice, "not in its record"),
        (choose_own_share, "share that it had pledged"),
        (leave_out_the_guest, "Your share of the dice was left out of 1 action"),
        (skip_a_roll, "not those that its actions|had no shares|against the rules"),
        (change_the_secret, "committed to"),
        (weaken_a_unit, "not those that its actions"),
        (play_for_the_guest, "you did not send"),
        (rewrite_an_action, "not the one that was fixed"),
    ],
)
def test_a_host_that_cheats_is_found_out(slot, monkeypatch, cheat, doubt):
    cheat(hosted := agreed(small(), slot), monkeypatch)
    finding = finished(hosted)
    assert not finding.fair and re.search(doubt, finding.words)


def test_an_action_that_the_rules_forbid_is_found_though_its_dice_were_fair(slot, monkeypatch):
    hosted = agreed(small(), slot)
    while (hosted.battle.decision.side, hosted.battle.decision.kind) != (0, "act"):
        step(hosted)
    hosted.battle.state.note(ap=99.0)
    hosted.battle._views = {}
    paths = tuple(
        ((x, y), (x, y + 1), (x, y), *[(x, y + 1), (x, y)] * 9) for x, y in hosted.battle.state.acting.places
    )
    send(hosted, 0, act(hosted, 0, Move(paths)))
    finding = finished(hosted)
    assert not finding.fair and "against the rules" in finding.words


def test_a_guest_who_was_away_is_told_how_many_actions_were_not_its_own(slot, monkeypatch):
    play_for_the_guest(hosted := agreed(small(), slot), monkeypatch)
    (book := notebook(hosted, 1)).note.away = True
    book.save()
    finding = finished(hosted)
    assert finding.fair and "1 of your side's" in finding.words and "the surrender" in finding.words
