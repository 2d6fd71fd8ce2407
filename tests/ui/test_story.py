"""The window's log: a line for each attack, told once its dice have landed."""

import re

import pytest

from skirmish.ai.players import play_out
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.events import Attacked
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.ui.battle.animation.animator import Animator
from tests.staging import Fight, file_of, shipped, unit


def staged(west, east):
    fight = Fight(west, east, seed=1)
    fight.battle.opening = tuple(fight.state.units.values())
    return fight, Animator(LocalSeat(fight.battle, 0))


@pytest.mark.parametrize("name", ["camp-attack", "flying-column"])
def test_every_attack_of_a_battle_has_one_finished_line_with_its_dice(name):
    battle = shipped(name).begin(1)
    play_out(battle, ("veteran", "veteran"))
    passages = Animator(LocalSeat(battle, 0)).story.passages
    attacks = [
        each for each in passages if each.dice and re.search(", and (missed|did no|felled|dealt)", each.text)
    ]
    assert len(attacks) == sum(isinstance(entry.event, Attacked) for entry in battle.log) > 5
    assert all(len(each.dice) > 1 and "goal" not in each.text for each in attacks)
    assert not any(each.text.endswith("…") for each in passages)


def test_a_roll_is_not_told_while_its_dice_are_in_the_air():
    fight, animator = staged([unit("hero", (8, 8))], [unit("levy", (20, 8))])
    fight.activate("hero").do(Shoot("levy"))
    while not animator.rolls:
        animator.update(0.05)
    (attack,) = (each for each in animator.story.passages if each.text.startswith("Hero shot"))
    assert attack.text == "Hero shot at Levy…" and not any("To hit" in words for words in attack.dice)
    animator.update(1.1)
    assert any("To hit" in words for words in attack.dice)


def test_it_says_why_a_break_away_was_free():
    fight, animator = staged([unit("askari", *file_of(8, 8, 4))], [unit("warrior", (9, 8))])
    fight.activate("askari").do(Move(tuple((at, (at[0] - 2, at[1])) for at in fight["askari"].places)))
    animator.skip()
    assert "away from Warrior: no roll is needed at " in animator.story.passages[-1].text


def test_enemies_who_pass_share_a_line_that_tells_nothing_of_a_blind():
    east = [unit("chief", (30, 8)), unit("archer", (30, 14), id="marker"), unit("levy", (30, 20))]
    fight = Fight([unit("hero", (8, 8)), unit("guard", (8, 12))], east, seed=1)
    fight.set("marker", blind=True, hidden=True).battle.opening = tuple(fight.state.units.values())
    animator = Animator(LocalSeat(fight.battle, 0))
    for name in ("hero", "chief", "guard", "marker"):
        fight.do(Activate(name)).do(EndActivation())
    fight.do(Activate("levy")).do(Move((((30, 20), (28, 20)),))).do(EndActivation())
    animator.skip()
    passes = [each.text for each in animator.story.passages if "stood fast" in each.text]
    assert passes == ["Chief and marker stood fast."]
