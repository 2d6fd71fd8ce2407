"""Scenarios and forces that the game writes."""

from dataclasses import replace
from random import Random

import pytest

from skirmish.ai.players import play_out
from skirmish.army.drafts import ForceDraft
from skirmish.army.filling import fill, recruit_of
from skirmish.army.forces import broken_limits, shipped_forces
from skirmish.army.lists import shipped_catalogue
from skirmish.battlefields.generate import TableSpec, generate
from skirmish.lab.inputs.listing import opposing_lists
from skirmish.rules.files import changed_rules, standard_rules
from skirmish.rules.house_rules import changes_in, save_set
from skirmish.rules.ruleset import every_rule
from skirmish.scenario.building import load_scenario
from skirmish.scenario.editing import ScenarioDraft
from skirmish.scenario.file import shipped_scenarios
from skirmish.scenario.pickup import GOALS, Ground, pickup
from skirmish.scenario.problems import examine
from skirmish.scenario.writing import spelt_out, text_of
from skirmish.table.layout import Layout
from tests.actions import a
from tests.staging import patch, scenario, unit

RULES = standard_rules()


def small_forces():
    return [ForceDraft.load(shipped_forces()[name], RULES) for name in ("forest-small", "caravan-small")]


@pytest.mark.parametrize("path", shipped_scenarios().values(), ids=shipped_scenarios())
def test_a_scenario_that_is_opened_in_the_editor_and_saved_is_the_same_battle(path, tmp_path):
    document = ScenarioDraft(spelt_out(path, RULES), RULES).document
    (saved := tmp_path / "saved.toml").write_text(text_of(document), "utf-8")
    assert load_scenario(saved, RULES) == load_scenario(path, RULES)
    assert examine(document, RULES).problems == []


@pytest.mark.parametrize(
    ("goal", "edge"), list(zip(GOALS, ("west", "north", "east", "south") * 2, strict=False))
)
def test_every_goal_gives_a_battle_that_ends(goal, edge):
    ground = Ground(generate(TableSpec("swamp", 36, 36, river="single"), 2).layout, edge)
    made, problems = examine(pickup(small_forces(), ground, goal, RULES), RULES)
    assert not problems and play_out(made.begin(1, history=False), ("veteran", "rush")).rounds >= 1


def test_two_forces_keep_their_own_profiles_and_weapons_of_one_name():
    askari = shipped_catalogue().profile("askari", RULES)
    profiles = [replace(askari, ag=ag, weapons=(replace(askari.weapons[0], damage=ag),)) for ag in (5, 6)]
    forces = [
        ForceDraft("Same name", 100, (recruit_of(profile, 4, RULES), recruit_of(askari, 4, RULES)))
        for profile in profiles
    ]
    made = examine(pickup(forces, Ground(Layout(36, 36)), "Pitched battle", RULES), RULES).scenario
    assert [(u.profile.ag, u.profile.weapons[0].damage) for u in made.units] == [
        (5, 5),
        (3, 4),
        (6, 6),
        (3, 4),
    ]


def test_two_claims_a_side_count_and_none_where_the_enemy_deploys():
    claims = (((33.0, 5.0), (15.0, 5.0), (16.0, 9.0), (17.0, 13.0)), ((3.0, 3.0),))
    made = examine(
        pickup(small_forces(), Ground(Layout(36, 36), "west", claims), "Pitched battle", RULES), RULES
    ).scenario
    assert [side.scouted for side in made.terms.sides] == [((15, 5), (16, 9)), ()]


def test_a_scouted_position_takes_one_unit_as_a_blind_which_may_be_called_back():
    west = [unit("askari", figures=3), unit("hero")]
    made = scenario(
        west, [unit("chief", (46, 46))], [patch("jungle", 15, 15, 25, 25)], west_side={"scouted": [20, 20]}
    )
    battle = made.begin(1)
    battle.apply(a.Deploy("askari", ((20, 20),)))
    with pytest.raises(a.Illegal, match="deployment area"):
        battle.apply(a.Deploy("hero", ((20, 20),)))
    battle.apply(a.Deploy("askari", ((3, 3), (3, 4.5), (3, 6))))
    assert not battle.state.units["askari"].hidden
    battle.apply(a.Deploy("hero", ((20, 20),)))
    battle.apply(a.Ready())
    assert battle.view(1).units["Blind 1"].places == ((20, 20),) and "hero" not in battle.view(1).units
    computers = made.begin(1)
    play_out(computers, ("veteran", "rush"))
    assert any(changed.scouting for entry in computers.log for changed in entry.changed)


def test_filling_at_random_keeps_to_the_budget_and_the_limits():
    for seed in range(100):
        chance = Random(seed)
        army, budget = chance.choice(list(opposing_lists(RULES).values())), chance.choice((150, 250, 450))
        force = fill([], army, budget, RULES, chance)
        assert 0.6 * budget < sum(unit.points for unit in force) <= budget and not broken_limits(
            force, RULES.forces
        )


def test_every_rule_is_listed_with_its_mark_and_a_set_holds_only_its_changes(home):
    listed = {(rule.heading, rule.key) for rule in every_rule()}
    assert listed == {
        (heading, key)
        for heading, keys in RULES.model_dump(exclude={"name", "formula"}).items()
        for key in keys
    }
    changes = {"terrain": {"tall-grass": "open"}, "charge": {"pace": 0.75}}
    saved = save_set(changed_rules(changes), 'Ours / "theirs"')
    assert saved.name == 'Ours / "theirs"' and changes_in(saved) == changes
    assert len(next(home.glob("rules/*.toml")).read_text("utf-8").splitlines()) < 10
