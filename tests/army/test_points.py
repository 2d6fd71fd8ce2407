from dataclasses import replace
from random import Random

import pygame
import pytest

from skirmish.army.filling import fill
from skirmish.army.forces import broken_limits, henchmen_lacking, load_force, shipped_forces
from skirmish.army.lists import shipped_catalogue
from skirmish.army.points import unit_price
from skirmish.army.wishes import Wish, granted
from skirmish.draw.figures.looks import look_of
from skirmish.draw.figures.miniatures import miniature
from skirmish.rules.files import changed_rules, standard_rules
from tests.staging import scenario, unit

RULES = standard_rules()


def test_the_expedition_leader_is_as_published():
    p = shipped_catalogue().profile("Expedition Leader", RULES)
    assert (p.ap, p.s, p.ag, p.m, p.rs, p.ini, p.vit) == (10, 4, 5, 5, 5, 10, 9)


@pytest.mark.parametrize(
    ("profile", "figures", "points"),
    [
        ("hero", 1, 8 + 12 + 20 + 15 + 15 + 12 + 4),
        ("guard", 1, 4 + 15 + 12 + 6 + 12 + 2 + 2),
        ("askari", 3, 29),  # 47 each: 28.2, rounded up
        ("levy", 5, 2 + 9 + 12 + 6 + 9 - 4 + 6),  # pays for Resolve 3
    ],
)
def test_colonial_prices(profile, figures, points):
    made = scenario([unit(profile, figures=figures)], [unit("chief")])
    assert (
        unit_price(made.units[0].profile, figures, changed_rules({"points": {"pay": "colonial"}})) == points
    )


def test_the_yardstick_forces_are_legal_and_as_described():
    whole, half = (load_force(shipped_forces()[name], RULES) for name in ("mirror", "mirror-half"))
    assert broken_limits(whole, RULES.forces) == broken_limits(half, RULES.forces) == []
    assert sorted(u.profile.kind for u in whole) == ["character"] * 2 + ["irregular"] * 2 + ["regular"]
    assert 20 <= sum(u.figures for u in whole) <= 25
    assert sum(u.figures for u in half) / sum(u.figures for u in whole) == pytest.approx(0.5, abs=0.05)


def test_a_force_outside_the_limits_is_told_why():
    force = [replace(load_force(shipped_forces()["mirror"], RULES)[0])] * 5
    assert broken_limits(force, RULES.forces) == [
        "it has 5 characters, and a force has up to 4",
        "it has 0 troop groups, and a force has 1 to 4",
        "it has 0 armed figures in groups, and needs 20 (4 for each character)",
        f"its characters cost {4 * force[0].points} apart from the dearest, "
        f"and may cost {force[0].points} (20% of its points)",
    ]


@pytest.mark.parametrize("name", [name for name in shipped_forces() if "mirror" not in name])
def test_the_ready_forces_are_legal_and_near_their_budget(name):
    force, budget = load_force(shipped_forces()[name], RULES), 250 if name.endswith("small") else 450
    assert not broken_limits(force, RULES.forces)
    assert 0.93 * budget <= sum(u.points for u in force) <= budget


def test_every_shipped_profile_has_its_own_miniature_and_a_description():
    profiles = [shipped_catalogue().profile(name, RULES) for name in shipped_catalogue().profiles]
    pictures = {pygame.image.tobytes(miniature(look_of(p), 0, (40, 40)), "RGBA") for p in profiles}
    assert len(pictures) == len({p.look for p in profiles}) == len(profiles) >= 30
    assert all(p.about for p in profiles)


def test_a_token_figure_does_not_pass_for_a_forces_troops():
    leader, _, askaris, *_ = load_force(shipped_forces()["mirror"], RULES)
    few, enough = ([leader, replace(askaris, figures=figures)] for figures in (4, 5))
    assert broken_limits(few, RULES.forces) == ["it has 4 armed figures in groups, and needs 5"]
    assert broken_limits(
        [leader, replace(enough[1], profile=replace(askaris.profile, weapons=()))], RULES.forces
    )
    assert not broken_limits(enough, RULES.forces)
    assert not broken_limits(few, changed_rules({"base": "standard-1"}).forces)


def test_each_character_needs_troops_and_a_filled_force_has_them():
    leader, sergeant, askaris, *_ = load_force(shipped_forces()["mirror"], RULES)
    few, enough = ([leader, sergeant, replace(askaris, figures=figures)] for figures in (7, 8))
    assert henchmen_lacking(few, RULES.forces) == 1 and not henchmen_lacking(enough, RULES.forces)
    profiles = [unit.profile for unit in enough]
    for seed in range(30):
        assert not broken_limits(fill([], profiles, 300, RULES, Random(seed)), RULES.forces)


@pytest.mark.parametrize("budget, archers", [(200, 1), (450, 2), (800, 3)])
def test_marksmen_behind_a_mass_are_held_to_a_share_of_its_points(budget, archers):
    archer, musketeer = (shipped_catalogue().profile(name, RULES) for name in ("master-archer", "musketeer"))
    force = granted([Wish(archer, 1, any_slot=True), Wish(musketeer, 10, any_slot=True)], budget, RULES)
    assert [unit.profile for unit in force].count(archer) == archers
    assert not broken_limits(force, RULES.forces)
    assert "apart from the dearest" in broken_limits([force[0], *force], RULES.forces)[-1]
