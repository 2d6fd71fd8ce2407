from itertools import pairwise

import pytest

from skirmish.ai.players import play_out
from skirmish.battle.engine.events import Rolled
from skirmish.battle.records.accounts import account_of
from skirmish.reports.battle_report import report_page
from skirmish.reports.fortunes import Fortunes, Luck, Swing, _assets, fortunes_of
from tests.actions import a
from tests.pages import Page
from tests.staging import Fight, file_of, shipped, unit


@pytest.fixture(scope="module")
def battle():
    for seed in range(4, 12):
        play_out(finished := shipped("jungle-ambush").begin(seed), ("veteran", "veteran"))
        if finished.result.winner is not None:
            return finished
    pytest.fail("Every battle was drawn.")


def test_the_chance_runs_through_every_round_to_the_result_and_turns_at_its_greatest_swings(battle):
    fortunes = fortunes_of(battle)
    times, swings = (
        [m.time for m in fortunes.moments],
        [abs(t.after.chance - t.before.chance) for t in fortunes.turns],
    )
    assert times == sorted(set(times)) and (times[0], times[-1]) == (0, battle.result.rounds)
    assert fortunes.moments[-1].chance == 1 - battle.result.winner and len(swings) == 3
    steps = (Swing(*pair) for pair in pairwise(fortunes.moments))
    assert sum(step.swing > min(swings) for step in steps if step.after.eventful and step.is_credible) <= 2
    text = Page(report_page(account_of(battle, [0]))).text
    assert all(fortunes.turn_words(turn) in text for turn in fortunes.turns) and fortunes.luck_words in text


def test_an_unfinished_battle_has_none_since_it_would_tell_what_the_blinds_hide():
    begun = shipped("jungle-ambush").begin(4)
    assert fortunes_of(begun) is None and "How it turned" not in report_page(account_of(begun, [0]))


def test_luck_is_goals_rolled_against_two_for_every_three_dice(battle):
    rolls = [entry.event for entry in battle.log if isinstance(entry.event, Rolled)]
    throws = [t for roll in rolls for t in (roll.throw, roll.against) if t and t.side == 1]
    luck = fortunes_of(battle).luck[1]
    assert luck.rolled == sum(t.goals for t in throws)
    assert luck.expected == pytest.approx(2 / 3 * sum(len(t.faces) for t in throws))


def test_a_throw_that_stands_while_the_other_is_made_again_counts_once():
    fight = Fight([unit("hero", (10, 10))], [unit("warrior", (30, 10))], west_side={"luck": 1}).activate(
        "hero"
    )
    fight.do(a.Shoot("warrior"), (6, 1), (5, 4)).do(a.RollAgain(True), (6, 2)).do(a.Surrender())
    assert [luck.rolled for luck in fortunes_of(fight.battle).luck] == [3, 4]


@pytest.mark.parametrize(
    ("rolled", "words"),
    [(104, "about even"), (72, "favoured East, and it lost all the same. One battle in 21")],
)
def test_the_verdict_on_the_dice(rolled, words):
    assert words in Fortunes(("West", "East"), 0, [], (Luck(rolled, 100, 10), Luck(100, 100, 10))).luck_words


def test_a_soliloquy_names_its_speaker_and_the_flight_of_a_broken_unit_is_a_loss_to_its_side():
    east = [unit("warrior", *file_of(13, 8, 3)), unit("chief", (30, 20))]
    fight = Fight([unit("hero", (10, 10))], east).set("warrior", broken=True)
    fight.battle.opening = tuple(fight.state.units.values())
    before = _assets(fight.state, 1)
    fight.activate("hero").do(a.Soliloquy("warrior"), (5, 4), (3, 0))
    assert any(line.startswith("Warrior were shaken by the Soliloquy of Hero") for line in fight.told())
    assert _assets(fight.set("warrior", status="fled").state, 1) < before
