"""What crosses the wire, and the proof of the dice."""

from dataclasses import replace

import pytest

from skirmish.battle.events import Rolled, RolledAgain
from skirmish.dice.streams import Stream
from skirmish.remote import fair_dice
from skirmish.remote.hosted import Hosted
from skirmish.remote.telling import Teller
from tests.battle.twins import step_together, twins
from tests.remote.tables import Listener, agreed, next_act, small
from tests.staging import shipped


@pytest.fixture
def secret(monkeypatch):
    monkeypatch.setattr(fair_dice, "new_secret", lambda: 2**255 + 12345)
    return 2**255 + 12345


def played(hosted, level="rush"):
    listeners = [Listener(hosted, side) for side in (0, 1)]
    while hosted.battle.decision:
        hosted.take(*next_act(hosted, level))
        for side, listener in enumerate(listeners):
            seen, true = listener.keep_up().view(), hosted.seats[side].view()
            assert (seen.units, seen.decision, seen.activation) == (
                true.units,
                true.decision,
                true.activation,
            )
    return [listener.seat for listener in listeners]


def test_twins_give_the_same_messages(secret, tmp_path):
    both = [agreed(twin, tmp_path / f"{number}.json") for number, twin in enumerate(twins())]
    tellers, sent = [Teller(hosted, 0) for hosted in both], ([], [])
    while both[0].battle.state.round < 3:
        for teller, texts in zip(tellers, sent, strict=True):
            # The sides' totals are shown before either agrees, and the twins' are not alike.
            texts += [message.model_dump_json(exclude={"points", "budget"}) for message in teller.news()]
        step_together([hosted.battle for hosted in both])
    assert sent[0] == sent[1] and len(sent[0]) > 20
    assert "lion" in Teller(both[0], 1).news()[0].model_dump_json()


def test_neither_the_secret_nor_the_hosts_keys_are_sent_before_the_end(secret, slot):
    hosted = agreed(small(), slot)
    teller, arranged = Teller(hosted, 0), hosted.arranged
    keys = (*arranged.tokens, "PRIVATE KEY")
    while hosted.battle.decision:
        text = "".join(message.model_dump_json() for message in teller.news())
        assert not any(each in text for each in (str(secret), str(hosted.battle.seed), *keys))
        hosted.take(*next_act(hosted))
    last = "".join(message.model_dump_json() for message in teller.news())
    assert str(secret) in last and not any(each in last for each in keys)


def test_secrets_are_long_and_never_alike(slot):
    secrets = {Hosted.begin(small(), slot).battle.state.dice.seed for _ in range(4)}
    assert len(secrets) == 4 and min(secrets) > 2**128


def test_both_guests_see_the_battle_as_their_seats_do_and_find_its_dice_sound(secret, slot):
    hosted = agreed(small(west_side={"luck": 3}, east_side={"luck": 3}), slot)
    seats = played(hosted, "random")
    assert any(isinstance(entry.event, RolledAgain) for entry in hosted.battle.log)
    assert [(seat.doubt, seat.battle.log) for seat in seats] == [("", hosted.battle.log)] * 2


@pytest.mark.thorough
def test_an_ambush_with_blinds_and_reserves_is_found_sound(secret, slot):
    assert [seat.doubt for seat in played(agreed(shipped("jungle-ambush"), slot))] == ["", ""]


@pytest.mark.parametrize(
    ("cheat", "doubt"), [("skip", "did not come from the secret"), ("swap", "committed to")]
)
def test_a_host_that_bends_the_dice_is_found_out(secret, slot, cheat, doubt):
    hosted = agreed(small(), slot)
    listener, state = Listener(hosted, 1), hosted.battle.state
    listener.keep_up()
    if cheat == "skip":
        state.dice.roll(1)
    else:
        state.dice = Stream(secret + 1)
    while hosted.battle.decision:
        hosted.take(*next_act(hosted))
    assert doubt in listener.keep_up().doubt


def test_a_record_that_is_not_what_was_shown_or_is_miscounted_is_doubted(secret, slot):
    hosted = agreed(small(), slot)
    seat, battle = played(hosted)[0], hosted.battle
    seen, commitment = list(seat.entries_since(0)), seat.agreement.commitment
    at = next(k for k, entry in enumerate(seen) if isinstance(entry.event, Rolled))
    roll, in_log = seen[at].event, battle.log.index(seen[at])
    seen[at] = replace(seen[at], event=replace(roll, throw=replace(roll.throw, goals=roll.throw.goals + 1)))
    assert "not the battle that you were shown" in fair_dice.doubt_about(battle, commitment, 0, seen)
    battle.log[in_log] = seen[at]
    assert fair_dice.doubt_about(battle, commitment, 0, seen) == "A roll was counted wrongly."
