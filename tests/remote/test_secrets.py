"""What crosses the wire."""

import pytest

from skirmish.battle.engine.events import RolledAgain
from skirmish.remote import fair_dice
from skirmish.remote.audit import ALL_FAIR
from skirmish.remote.guest_updates import GuestUpdates
from skirmish.remote.hosted import HostedBattle
from tests.actions import a
from tests.battle.twins import same_in_both, twins
from tests.remote.tables import Listener, act, agreed, give_shares, send, small, step
from tests.staging import shipped


def played(hosted, level="rush"):
    listeners = [Listener(hosted, side) for side in (0, 1)]
    while hosted.battle.decision:
        if (decision := hosted.battle.decision).kind == "luck":  # always, so that some dice are thrown again
            send(hosted, decision.side, act(hosted, decision.side, a.RollAgain(True)))
            give_shares(hosted)
        else:
            step(hosted, level)
        for side, listener in enumerate(listeners):
            seen, true = listener.poll().view(), hosted.seats[side].view()
            assert (seen.units, seen.decision, seen.activation) == (
                true.units,
                true.decision,
                true.activation,
            )
    return [listener.seat for listener in listeners]


def test_twins_give_the_same_messages(tmp_path, monkeypatch):
    monkeypatch.setattr(fair_dice, "new_secret", lambda: 2**255 + 12345)
    both = [agreed(twin, tmp_path / f"{number}.json") for number, twin in enumerate(twins())]
    tellers, sent = [GuestUpdates(hosted, 0) for hosted in both], ([], [])
    while both[0].battle.state.round < 3:
        action = same_in_both(both[0].battle)
        for hosted, teller, texts in zip(both, tellers, sent, strict=True):
            side = hosted.battle.decision.side
            hosted.take(side, act(hosted, side, action))
            # The sides' totals are shown before either agrees, and the twins' are not alike.
            texts += [message.model_dump_json(exclude={"points", "budget"}) for message in teller.news()]
            give_shares(hosted)
    assert sent[0] == sent[1] and len(sent[0]) > 20
    assert "lion" in GuestUpdates(both[0], 1).news()[0].model_dump_json()


def test_neither_the_secret_nor_the_hosts_keys_are_sent_before_the_end(slot):
    hosted = agreed(small(), slot)
    teller, arranged = GuestUpdates(hosted, 0), hosted.arranged
    secret, keys = arranged.ledger.secret, (*arranged.tokens, "PRIVATE KEY")
    while hosted.battle.decision:
        text = "".join(message.model_dump_json() for message in teller.news())
        assert not any(each in text for each in (str(secret), str(hosted.battle.seed), *keys))
        step(hosted)
    last = "".join(message.model_dump_json() for message in teller.news())
    assert str(secret) in last and not any(each in last for each in keys)


def test_secrets_are_long_and_never_alike(slot):
    secrets = {HostedBattle.begin(small(), slot).arranged.ledger.secret for _ in range(4)}
    assert len(secrets) == 4 and min(secrets) > 2**128


def test_both_guests_see_the_battle_as_their_seats_do_and_find_its_dice_sound(slot):
    hosted = agreed(small(west_side={"luck": 3}, east_side={"luck": 3}), slot)
    seats = played(hosted, "random")
    assert any(isinstance(entry.event, RolledAgain) for entry in hosted.battle.log)
    assert [(seat.finding.words, seat.battle.log) for seat in seats] == [(ALL_FAIR, hosted.battle.log)] * 2


@pytest.mark.thorough
def test_an_ambush_with_blinds_and_reserves_is_found_sound(slot):
    assert [seat.finding.words for seat in played(agreed(shipped("jungle-ambush"), slot))] == [ALL_FAIR] * 2
