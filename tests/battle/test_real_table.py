"""The engine at a real table: real dice, rulings and corrections."""

import json
import math
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from skirmish.ai.players import Player, play_out
from skirmish.api import check_outcome
from skirmish.battle.actions.corrections import Condition, CorrectLosses, CorrectState, Nudge, is_in
from skirmish.battle.actions.overrule import AsMeasured, NoShot, Overrule
from skirmish.battle.actions.real_dice import RealDice
from skirmish.battle.actions.stretch import Stretch
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.events import Attacked
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.engine.terms import RealTable
from skirmish.battle.records.accounts import account_of, log_of
from skirmish.battle.records.saves import Recorder, resume
from skirmish.bridge.concluding import conclude
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.play.real_table.dice_words import dice_words
from skirmish.reports.battle_report import report_page
from skirmish.rules.files import standard_rules
from skirmish.table.table import Cover
from tests.actions import a
from tests.bridge.meetings import encounter
from tests.staging import Fight, file_of, patch, shipped, unit

ASKARIS, WARRIORS = unit("askari", *file_of(5, 10, 4)), unit("warrior", *file_of(15, 10, 6))


def at_the_table(west=(ASKARIS,), east=(WARRIORS,), own_dice=(False, False), **more):
    fight = Fight(list(west), list(east), **more)
    fight.state.terms = replace(fight.state.terms, real_table=RealTable(own_dice))
    fight.state.real_table, fight.battle._views = fight.state.terms.real_table, {}
    return fight


def real(scenario, own_dice, seed):
    return replace(scenario, terms=replace(scenario.terms, real_table=RealTable(own_dice))).begin(seed)


def strike_in(fight):
    return next(event.strike for event in fight.events if isinstance(event, Attacked))


@pytest.mark.parametrize(
    "action",
    [
        Nudge("askari", tuple(file_of(6, 10, 4))),
        CorrectLosses("warrior", 1),
        CorrectState("warrior", "fled"),
        Overrule("warrior", Cover.NONE, True, 4),
        Stretch(1.0),
    ],
)
def test_corrections_exist_only_at_a_real_table(action):
    Fight([ASKARIS], [WARRIORS]).activate("askari").refuses(action, "only for a battle on a real table")
    fight = at_the_table().activate("askari")
    before = dict(fight.state.units), fight.state.activation, len(fight.battle.log)
    assert fight.do(action).events, "it is recorded"
    fight.battle.undo()
    assert (fight.state.units, fight.state.activation, len(fight.battle.log)) == before


def test_a_volley_with_real_dice_is_one_number_and_courage_follows():
    fight = at_the_table(own_dice=(True, True)).activate("askari").do(a.Shoot("warrior")).do(AsMeasured())
    call = fight.battle.decision.call
    assert (fight.asked, call.purpose, call.most) == ("dice", "volley", 4)
    fight.refuses(RealDice(5), "from 0 to 4")
    fight.do(RealDice(2))
    assert fight["warrior"].size == 4 and fight.battle.decision.call.purpose == "courage"
    assert fight.do(RealDice(1))["warrior"].broken


def test_the_d20_for_a_volley_has_the_odds_of_the_rules():
    fight = at_the_table(own_dice=(True, False)).activate("askari").do(a.Shoot("warrior")).do(AsMeasured())
    words = dice_words(fight.battle.view(0), fight.battle.decision.call)
    face = int(words.roll.removeprefix("Roll 4 d20: ").partition("+")[0])
    plain = Fight([ASKARIS], [WARRIORS], seed=1).activate("askari")
    felled = [len(each["warrior"].fallen) for each in plain.repeat(a.Shoot("warrior"), 600)]
    assert (21 - face) / 20 == pytest.approx(sum(felled) / 600 / 4, abs=0.04)


def test_each_side_enters_only_its_own_pool_and_is_told_what_it_needs():
    fight = at_the_table([unit("hero", (5, 10))], [unit("chief", (10, 10))], (False, True)).activate("hero")
    fight.do(a.Shoot("chief")).do(AsMeasured()).do(a.Dive(False), (6, 3))
    call = fight.battle.decision.call
    assert (fight.battle.decision.side, call.defends, call.pool.dice, call.needs) == (1, True, 3, 3)


def test_a_mistyped_number_can_be_undone_past_the_programs_roll():
    fight = at_the_table(own_dice=(True, False), seed=3)
    for action in (a.Activate("askari"), a.Shoot("warrior"), AsMeasured(), RealDice(4)):
        fight.battle.apply(action)
    assert fight["warrior"].size == 2
    LocalSeat(fight.battle, 0).take_back()
    fight.battle.apply(RealDice(0))
    assert fight["warrior"].size == 6 and fight.state.dice.draws == 0


def test_a_blind_never_asks_for_real_dice():
    hider = unit("warrior", (15, 10), figures=5, blind=True)
    fight = at_the_table(east=[hider], terrain=[patch("jungle", 13, 8, 18, 14)], own_dice=(False, True))
    assert fight.activate("askari").do(a.Spot("Blind 1"), (2, 1), (3, 2)).asked == "act"


def test_the_table_grants_one_shot_that_the_program_cannot_see():
    fight = at_the_table(terrain=[patch("cliff", 9, 2, 11, 25)], own_dice=(True, False)).activate("askari")
    fight.refuses(a.Shoot("warrior"), "out of sight")
    fight.do(Overrule("warrior", Cover.HARD, True, 3)).do(a.Shoot("warrior")).do(AsMeasured())
    strike = strike_in(fight)
    assert (len(strike.figures), strike.cover, strike.inches) == (3, Cover.HARD, 8)
    assert fight.state.turn.ruling is None


def test_a_declared_shot_can_be_overruled_or_called_off():
    fight = at_the_table(own_dice=(True, False)).activate("askari").do(a.ConcentratedFire("warrior"))
    strike = strike_in(fight.do(Overrule("warrior", Cover.SOFT, False, 2)))
    assert (strike.special, strike.cover, len(strike.figures)) == ("concentrated", Cover.SOFT, 2)
    fight.battle.undo()
    assert fight.do(NoShot()).ap == 7 and not (fight.state.turn.attacked or fight.state.turn.rooted)
    fight.refuses(a.Shoot("warrior"), "no shot at them")


def test_the_tape_stretches_only_a_little():
    fight = at_the_table().activate("askari").do(Stretch(4.0))
    assert fight.ap == 11
    fight.refuses(Stretch(2.5), "more than a slip")
    fight.refuses(Stretch(math.nan), "more than a slip")


def test_losses_are_corrected_both_ways_with_no_check():
    fight = at_the_table().do(CorrectLosses("warrior", 2))
    assert fight["warrior"].figures == (0, 1) and not fight["warrior"].broken
    fight.do(CorrectLosses("warrior", 6)).refuses(CorrectLosses("warrior", 7), "from 0 to 6")
    assert fight["warrior"].figures == tuple(range(6)) and not fight["warrior"].fallen
    assert fight.told()[-1] == "Warrior were put right: 6 figures."


@pytest.mark.parametrize("condition", get_args(Condition))
def test_each_state_can_be_set_and_cleared(condition):
    west = [unit("hero", (5, 5)), unit("chief", (5, 20))]
    fight = at_the_table(west, terrain=[patch("jungle", 2, 2, 8, 8)])
    assert is_in(fight.do(CorrectState("hero", condition))["hero"], condition)
    hero = fight.do(CorrectState("hero", condition, False))["hero"]
    assert not is_in(hero, condition) and hero.fighting and hero.places == ((5, 5),)


def test_a_blind_can_be_nudged_but_gives_nothing_away():
    hider = unit("warrior", (15, 10), figures=5, blind=True)
    fight = at_the_table(east=[hider], terrain=[patch("jungle", 13, 8, 18, 14)])
    fight.refuses(Nudge("Blind 1", ((12, 10),)), "could not stay hidden")
    fight.refuses(CorrectLosses("Blind 1", 1), "only be moved")
    blind = fight.do(Nudge("Blind 1", ((16, 11),)))["Blind 1"]
    assert (blind.places, blind.size, blind.roster.id, blind.blind) == (((16, 11),), 5, "warrior", True)


def test_a_real_table_with_no_corrections_fights_the_same_battle():
    scenario = shipped("jungle-ambush")
    assert play_out(real(scenario, (True, True), 5), ("veteran",) * 2) is not None
    assert play_out(real(scenario, (False, False), 5), ("veteran",) * 2) == play_out(
        scenario.begin(5), ("veteran",) * 2
    )


def _meddling(battle, chance):
    """What a person might enter now, legal or not."""
    decision, units = battle.decision, [u for u in battle.state.units.values() if u.status != "reserve"]
    if decision.kind == "dice":
        call = decision.call
        return RealDice(chance.choice([None, call.least, chance.randint(call.least, call.most)]))
    if decision.kind == "ruling" and chance.random() < 0.4:
        ruling = Overrule(decision.strike.target, chance.choice(list(Cover)), chance.random() < 0.5, 1)
        return chance.choice([NoShot(), ruling])
    if chance.random() > 0.25:
        return None
    each = chance.choice(units)
    east, north = chance.uniform(-1, 1), chance.uniform(-1, 1)
    return chance.choice(
        [
            *[Nudge(each.id, tuple((x + east, y + north) for x, y in each.places))] * 4,
            CorrectLosses(each.id, (each.vit if each.is_character else each.size) + chance.choice((-1, 1))),
            CorrectState(
                each.id, condition := chance.choice(get_args(Condition)), not is_in(each, condition)
            ),
        ]
    )


KINDS = ("ambush", "camp-attack", "charge", "river-ambush")


@pytest.mark.parametrize("seed", [0, *(pytest.param(k, marks=pytest.mark.thorough) for k in range(1, 24))])
def test_a_battle_that_is_meddled_with_saves_ends_and_gives_a_sound_outcome(seed):
    document = encounter(kind=KINDS[seed % 4], explorer={"talents": {"luck": 3}})
    fight, chance = check_encounter(document), Random(seed)
    battle = real(stage(fight, standard_rules(), seed), (True, seed % 3 == 0), seed)
    players = [Player.seated("veteran", seed, side) for side in (0, 1)]
    for step in range(5000):
        if battle.decision is None:
            break
        view = battle.view(battle.decision.side)
        if battle.decision.call:
            assert all(dice_words(view, battle.decision.call))
        if step % 97 == 0:
            battle, _ = resume(json.loads(Recorder(battle).text()))
        try:
            battle.apply(_meddling(battle, chance) or players[view.side].choose(view))
        except Illegal:
            battle.apply(players[view.side].choose(view))
    assert battle.result and log_of(LocalSeat(battle, 0))
    outcome = conclude(fight, battle)
    check_outcome(document, outcome)
    assert "deeds" in outcome and "<svg" in report_page(account_of(battle))
