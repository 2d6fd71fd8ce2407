"""Groups that attack figure by figure, in one handful."""

import pytest

from skirmish.battle.engine.events import Rolled
from skirmish.battle.odds.forecast import forecast
from skirmish.battle.rules.attacks import most_wounds
from skirmish.reports import volley_table
from skirmish.rules.files import standard_rules
from tests.actions import a
from tests.battle.rulebook import attack
from tests.staging import Fight, file_of, patch, unit

FAR = unit("doctor", (45, 45))


def firing_line(at=22, target="warrior", terrain=(), figures=6, **more):
    enemy = unit(target, *file_of(at, 10, 1 if target == "chief" else 8, 1.1), id="enemy")
    line = unit("askari", *file_of(10, 10, figures, 1.2))
    return Fight([line], [enemy, FAR], terrain, **more).activate("askari")


def outlook(fight, action):
    return forecast(fight.state, fight.plan(action))


@pytest.mark.parametrize(
    ("target", "action"),
    [
        ("askari", a.Shoot),
        ("warrior", a.Shoot),
        ("warrior", a.PrecisionAttack),
        ("warrior", a.ConcentratedFire),
    ],
)
def test_cover_and_close_range_matter_to_a_sections_volley(target, action):
    def losses(**place):
        return outlook(firing_line(target=target, **place), action("enemy")).expected_wounds

    assert losses(terrain=[patch("scrub", 20, 0, 25, 30)]) <= 0.8 * losses()
    assert losses(at=17) >= 1.25 * losses()


def test_a_volley_is_one_handful_and_one_line():
    fight = firing_line(figures=3)
    hits, harm = ("641" + "411" + "111", "1" * 15), ("66111" + "1111", "111" * 2)
    fight.do(a.Shoot("enemy"), *hits, *harm, (6, 2))
    assert fight["enemy"].size == 7  # a figure fells one at most, however good its roll
    rolls = [event for event in fight.events if isinstance(event, Rolled)]
    assert [roll.margins for roll in rolls[:2]] == [(3, 1, 0), (4, 0)]


def test_the_log_tells_a_volley_in_one_line():
    fight = firing_line(figures=3)
    fight.do(a.Shoot("enemy"), "641" + "411" + "111", "1" * 15, "66111" + "1111", "111" * 2, (6, 2))
    lines = fight.told("dice")
    assert lines[0] == (
        "2 of 3 hit (Agility 3 against Agility 3, Dive! +2), "
        "and 1 did harm (Musket 4, more for 1 good hit, against Strength 3)."
    )
    assert lines[1].startswith("Courage")


def test_luck_throws_the_whole_handful_again_and_leaves_the_enemys():
    fight = firing_line(figures=2, west_side={"luck": 1}).do(a.Shoot("enemy"), "111111", "41111" + "66111")
    assert fight.asked == "luck"
    fight.do(a.RollAgain(True), "441" + "441", "1111", "111")
    assert [event.margins for event in fight.events if isinstance(event, Rolled)] == [(1, -2), (0,)]


@pytest.mark.parametrize(("hit", "defence"), [(3, 5), (3, 3), (5, 4), (5, 6), (4, 2)])
def test_the_printed_table_gives_a_volley_nearly_its_true_losses(hit, defence):
    def chance(dice, against, margin):
        return (21 - volley_table.needed(standard_rules(), dice, against, margin)) / 20

    good = chance(hit, defence, 2)
    printed = (chance(hit, defence, 1) - good) * chance(4, 3, 1) + good * chance(5, 3, 1)
    assert printed == pytest.approx(float(attack(hit, defence, 4, 3).probability(">", 0)), abs=0.035)


def test_mind_sharpens_a_careful_attack():
    fight = Fight([unit("hero", (10, 10))], [unit("chief", (30, 10))]).activate("hero")
    assert ("Precision Attack", 2) in outlook(fight, a.PrecisionAttack("chief")).test.pool.parts
    assert ("Precision Attack", 1) in outlook(firing_line(), a.PrecisionAttack("enemy")).test.pool.parts


def held_against_a_charge(guns=1):
    fight = Fight([unit("askari", *file_of(10, 10, guns))], [unit("warrior", *file_of(18, 10, 6))])
    return fight.activate("askari").do(a.Hold()).activate("warrior").do(a.Charge("askari"))


def test_a_held_volley_that_wounds_stops_a_charge():
    fight = held_against_a_charge(2).do(a.HeldShot(True), (2 * 3, 1), (2 * 4, 0), (4, 1), (3, 0), (5, 2))
    assert fight["warrior"].prone
    assert min(x for x, _ in fight["warrior"].places) > 13
    assert fight.changes[-1] == "fell-short"


def test_a_held_shot_that_misses_lets_the_charge_in():
    fight = held_against_a_charge()
    fight.state.dice.roll = lambda dice: (1,) * dice
    fight.do(a.HeldShot(True))
    assert not fight["warrior"].prone
    assert fight.state.in_contact(fight["warrior"])


def test_one_gun_that_fells_one_does_not_stop_a_charge():
    fight = held_against_a_charge()
    rolls = iter([(4, 1, 1), (1,) * 4, (4, 1, 1, 1), (1,) * 3, (6,) * 5])
    fight.state.dice.roll = lambda dice: next(rolls, (1,) * dice)
    fight.do(a.HeldShot(True))
    assert fight["warrior"].size == 5 and not fight["warrior"].prone
    assert fight.state.in_contact(fight["warrior"])


@pytest.mark.parametrize(("guns", "stays_down"), [(1, False), (2, True)])
def test_irregulars_who_lose_one_stay_down_only_under_a_volley(guns, stays_down):
    fight = Fight([unit("askari", *file_of(10, 10, guns))], [unit("warrior", *file_of(22, 10, 6))])
    fight.activate("askari").do(a.Shoot("warrior"), (3 * guns, 1), (5 * guns, 0), (4, 1), (3, 0), (5, 2))
    assert (fight["warrior"].size, fight["warrior"].prone) == (5, stays_down)


@pytest.mark.parametrize(("falls_back", "felled"), [(1, 3), (0, 5)])
def test_a_blow_fells_at_most_half_of_a_group_that_can_fall_back(falls_back, felled):
    west, east = [unit("warrior", *file_of(10, 10, 5))], [unit("askari", *file_of(11, 10, 5))]
    fight = Fight(west, east, rules={"close_combat": {"fall_back": falls_back}}).activate("warrior")
    assert most_wounds(fight.state, fight.plan(a.Fight("askari")).strike) == felled
