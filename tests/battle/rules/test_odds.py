"""The odds that the engine quotes, and the dice that it rolls, against the rulebook's in icepool."""

from collections import Counter
from math import sqrt

import icepool
import pytest

from skirmish.battle.engine.events import Attacked
from skirmish.battle.odds.forecast import chance, forecast, forecast_strike
from skirmish.battle.rules.courage import courage_test
from tests.actions import a
from tests.battle.rulebook import attack, courage_dice, goals, on_character, on_group, passes, wins
from tests.staging import Fight, file_of, patch, unit

FAR = unit("doctor", (45, 45), leader=True)
COVER = [("open", 0), ("scrub", 1), ("rocks", 2)]


def ground(kind, x):
    return [] if kind == "open" else [patch(kind, x - 0.6, 0, x + 0.6, 30)]


def quoted(fight, action, dives=False):
    return forecast(fight.state, fight.plan(action), dives)


def assert_same(chances, die):
    assert chances.tolist() == pytest.approx(
        [float(die.probability(k)) for k in range(die.max_outcome() + 1)]
    )


@pytest.mark.parametrize(("kind", "cover"), COVER)
@pytest.mark.parametrize(("x", "close"), [(23, 1), (23.1, 0)])
@pytest.mark.parametrize("dives", [False, True])
@pytest.mark.parametrize(("action", "more"), [(a.Shoot, 0), (a.PrecisionAttack, 5 // 2)])
def test_a_characters_shot(kind, cover, x, close, dives, action, more):
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (x, 10))], ground(kind, x)).activate("hero")
    odds, hit, defence = quoted(fight, action("chief"), dives), 5 + 1 + more, 4 + cover - close + 2 * dives
    assert odds.success == pytest.approx(wins(hit, defence))
    assert_same(odds.wounds, on_character(1, attack(hit, defence, 5, 4), vit=8))


def firing_line(enemy, x, terrain=(), figures=8, **more):
    east = [unit(enemy, *file_of(x, 10, 1 if enemy == "chief" else figures, 1.1), id="enemy"), FAR]
    return Fight([unit("askari", *file_of(10, 10, 6, 1.2))], east, terrain, **more).activate("askari")


@pytest.mark.parametrize(("kind", "cover"), COVER)
@pytest.mark.parametrize(("x", "close"), [(19, 1), (19.1, 0)])
@pytest.mark.parametrize(("enemy", "dive"), [("askari", 0), ("warrior", 2)])
@pytest.mark.parametrize(("action", "more"), [(a.Shoot, 0), (a.PrecisionAttack, 1), (a.ConcentratedFire, 2)])
def test_a_volley_figure_by_figure(kind, cover, x, close, enemy, dive, action, more):
    odds = quoted(firing_line(enemy, x, ground(kind, x)), action("enemy"))
    hit, defence = 3 + more, 3 + cover - close + dive
    assert odds.each == pytest.approx(wins(hit, defence))
    assert_same(odds.wounds, on_group(6, attack(hit, defence, 4, 3), exposed=8))


def test_a_volley_at_a_character_and_at_fewer_figures_than_shoot():
    assert_same(
        quoted(firing_line("chief", 22), a.Shoot("enemy")).wounds, on_character(6, attack(3, 4, 4, 4), 8)
    )
    few = firing_line("askari", 22, figures=2)
    assert_same(quoted(few, a.Shoot("enemy")).wounds, on_group(6, attack(3, 3, 4, 3), exposed=2))


def test_ganging_up():
    ring = unit("warrior", (19, 10), (21, 10), (20, 11), (20, 9), (23, 10))
    fight = Fight([ring], [unit("hero", (20, 10))]).activate("warrior")
    assert_same(quoted(fight, a.Fight("hero")).wounds, on_character(4, attack(3 + 2, 5, 3 + 1, 4), vit=9))


def test_a_charge_with_a_sweeping_weapon_ignores_cover():
    east = [unit("askari", (16, 10), (17, 10), (18, 10))]
    fight = Fight([unit("hero", (10, 10))], east, ground("scrub", 16)).activate("hero")
    assert_same(quoted(fight, a.Charge("askari")).wounds, on_group(1, attack(5, 3, 4 + 1 + 2, 3), 2, sweep=2))


def duel(**more):
    return Fight([unit("chief", (10, 10))], [unit("askari", (16, 10)), FAR], **more).activate("chief")


def test_a_charge_and_the_blow_in_return():
    fight = duel()
    assert_same(quoted(fight, a.Charge("askari")).wounds, on_group(1, attack(4, 3, 4 + 1 + 2, 3), exposed=1))
    fight.do(a.Charge("askari"), (4, 0), (3, 0), (3, 0), (4, 0))
    _, answer = (event.strike for event in fight.events if isinstance(event, Attacked))
    assert_same(forecast_strike(fight.state, answer).wounds, on_character(1, attack(3, 4, 3, 4), vit=8))


@pytest.mark.parametrize(
    ("profile", "resolve", "irregular", "needs"),
    [("askari", 4, False, 2), ("warrior", 3, True, 2), ("levy", 1, True, 2), ("bearer", 2, True, 4)],
)
@pytest.mark.parametrize(("x", "heard"), [(21, True), (21.1, False)])
def test_courage_as_a_group_dwindles(profile, resolve, irregular, needs, x, heard):
    fight = Fight([unit(profile, *file_of(10, 10, 8)), unit("hero", (x, 10))], [FAR])
    whole = fight[profile]
    for left in range(1, 9):
        fight.set(profile, figures=whole.figures[:left], places=whole.places[:left])
        exact = passes(courage_dice(resolve, irregular, 8, left, heard), needs)
        assert chance(fight.state, courage_test(fight.state, fight[profile])) == pytest.approx(exact)


@pytest.mark.parametrize(("x", "agility"), [(17, 3 - 1), (17.1, 3)])
def test_spotting_at_each_try(x, agility):
    fight = Fight([unit("hero", (10, 10))], [unit("askari", (x, 10), hidden=True)], ground("scrub", x))
    fight.activate("hero")
    for mind in (5, 6, 7):
        assert quoted(fight, a.Spot("askari")).success == pytest.approx(wins(mind, agility))
        fight.do(a.Spot("askari"), (mind, 0), (agility, 0))


def assert_rolled_as(die, fight, action, outcome, trials=400):
    """Each outcome of the seeded dice comes within three standard errors of its chance."""
    counts = Counter(outcome() for _ in fight.repeat(action, trials))
    for result in {*counts, *die.outcomes()}:
        exact = float(die.probability(result))
        allowed = 3 * sqrt(trials * exact * (1 - exact)) + (exact > 0)
        assert abs(counts[result] - trials * exact) <= allowed, result


def test_real_volleys_fell_and_break_as_the_rulebook_says():
    def then_courage(lost):
        broken = goals(courage_dice(3, True, 8, 8 - lost)) < 2 if lost else icepool.Die([False])
        return broken.map(lambda broke: (lost, broke))

    fight, die = (
        firing_line("warrior", 17, seed=1),
        on_group(6, attack(3, 3 + 2 - 1, 4, 3), 8).map(then_courage),
    )
    assert_rolled_as(die, fight, a.Shoot("enemy"), lambda: (8 - fight["enemy"].size, fight["enemy"].broken))


def test_real_charges_are_answered_and_driven_back_as_the_rulebook_says():
    answer = attack(3, 4, 3, 4).map(lambda wounds: (False, wounds, wounds > 0))
    die = attack(4, 3, 4 + 1 + 2, 3).map(lambda wounds: (True, 0, False) if wounds else answer)
    fight = duel(seed=1)

    def outcome():
        chief = fight["chief"]
        return not fight["askari"].fighting, 8 - chief.vit, chief.places[0][0] < 13

    assert_rolled_as(die, fight, a.Charge("askari"), outcome)
