"""A side's temperament, from each place that can give one."""

import json
from dataclasses import fields, replace

import pytest

from skirmish.ai.veteran.weights import Weights
from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import shipped_forces
from skirmish.army.temperaments import temperaments
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.lab.running.battle_pairs import BattlePair
from skirmish.lab.running.table_pool import KINDS
from skirmish.lab.running.worker_task import battle_for
from skirmish.remote import forces, validation
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import find_scenario
from skirmish.scenario.pickup import Ground, pickup
from skirmish.scenario.problems import examine
from skirmish.scenario.writing import spelt_out, text_of
from skirmish.table.layout import Layout
from tests.bridge.meetings import encounter

RULES = standard_rules()


def of(battle):
    return [side.temperament for side in battle.terms.sides]


def force(name):
    return ForceDraft.load(shipped_forces()[name], RULES)


def two_sides(folder, west):
    sides = [{"name": "West", "edge": "west", **west}, {"name": "East", "edge": "east", "force": "forest"}]
    (path := folder / "sides.toml").write_text(text_of({"sides": sides}), "utf-8")
    return path


def test_every_factor_is_for_one_of_the_veterans_weights():
    weights = {field.name for field in fields(Weights)}
    assert not temperaments()["steady"].factors and temperaments()["bold"].factors
    for each in temperaments().values():
        assert each.about and each.factors.keys() <= weights and min(each.factors.values(), default=1) > 0


@pytest.mark.parametrize(
    ("west", "expected"),
    [
        ({"force": "mirror"}, "steady"),
        ({"force": "plains"}, "bold"),
        ({"force": "plains", "temperament": "Stubborn"}, "stubborn"),
        ({"force": "plains", "temperament": "steady"}, "steady"),
    ],
)
def test_a_side_has_its_forces_unless_it_names_one_and_the_editor_keeps_it(west, expected, tmp_path):
    path = two_sides(tmp_path, west)
    assert of(load_scenario(path, RULES)) == [expected, "wary"]
    path.write_text(text_of(spelt_out(path, RULES)), "utf-8")
    assert of(load_scenario(path, RULES)) == [expected, "wary"]


def test_a_saved_force_keeps_it_and_takes_it_to_a_pick_up_battle(tmp_path):
    (path := tmp_path / "mine.toml").write_text(force("caravan-small").text(RULES), "utf-8")
    both = [force("mirror"), ForceDraft.load(path, RULES)]
    made = examine(pickup(both, Ground(Layout(36, 36)), "Pitched battle", RULES), RULES).scenario
    assert of(made) == ["steady", "prudent"]


def test_a_force_takes_it_online_and_a_guest_refuses_one_that_it_does_not_know():
    mirror = load_scenario(find_scenario("mirror"), RULES)
    made, _ = forces.with_force(mirror, 1, forces.as_sent(force("village-small"), RULES), 450)
    assert of(made) == ["steady", "stubborn"]
    validation.check_terms(made.terms)
    west, east = made.terms.sides
    with pytest.raises(BadInput, match="an unknown temperament"):
        validation.check_terms(replace(made.terms, sides=(west, replace(east, temperament="rash"))))


def test_an_unknown_name_is_refused_with_the_nearest(run, tmp_path):
    (own := tmp_path / "own.toml").write_text('temperament = "weary"\nunits = [{profile = "chief"}]', "utf-8")
    foes = {"warriors": 9, "temperament": "weary"}
    (meeting := tmp_path / "meeting.json").write_text(json.dumps(encounter(opposition=foes)), "utf-8")
    for path in (own, meeting, two_sides(tmp_path, {"force": "mirror", "temperament": "weary"})):
        assert 'unknown temperament "weary". Did you mean "wary"?' in run("check", path).err


@pytest.mark.parametrize(
    ("terrain", "foes", "expected"),
    [
        ("veldt", {"warriors": 9}, "bold"),
        ("jungle", {"warriors": 9}, "wary"),
        ("swamp", {"warriors": 9}, "wary"),
        ("desert", {"warriors": 9}, "stubborn"),
        ("mountain", {"warriors": 9}, "stubborn"),
        ("veldt", {"warriors": 9, "temperament": "steady"}, "steady"),
        ("veldt", {"force": "caravan-small"}, "prudent"),
        ("veldt", {"force": "caravan-small", "temperament": "wary"}, "wary"),
        ("veldt", {"animal": "lion"}, "steady"),
    ],
)
def test_the_opposition_in_an_encounter(terrain, foes, expected):
    meeting = encounter(kind="animal" if "animal" in foes else "charge", terrain=terrain, opposition=foes)
    assert of(stage(check_encounter(meeting), RULES, 1)) == ["steady", expected]


def test_an_animal_cannot_be_given_one():
    with pytest.raises(BadInput, match="instincts"):
        check_encounter(encounter(kind="animal", opposition={"animal": "lion", "temperament": "bold"}))


def test_the_labs_battles_are_steady_so_that_no_price_depends_on_a_temperament():
    bold, wary = force("plains-small"), force("forest-small")
    assert (bold.temperament, wary.temperament) == ("bold", "wary")
    for table in range(len(KINDS)):
        assert of(battle_for(BattlePair(table, 1, (bold.units, wary.units)), 0, RULES)) == ["steady"] * 2
