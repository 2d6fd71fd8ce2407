"""A force's paint, from the builder to the table."""

import json

import pytest

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import shipped_forces
from skirmish.army.looks import UNPAINTED, Paint
from skirmish.battle.records.saves import Recorder, resume
from skirmish.files.errors import BadInput
from skirmish.files.models import check
from skirmish.reports.roster import roster_page
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import build
from skirmish.scenario.file import ScenarioFile
from skirmish.scenario.pickup import GOALS, Ground, pickup
from skirmish.table.layout import Layout
from skirmish.ui.forces.builder import Builder, force_path

RULES, GREEN = standard_rules(), Paint(headgear="turban", coat="green")
FORCE = 'units = [{ profile = "askari", figures = 5 }]\n'


def test_paint_is_chosen_saved_fielded_and_kept_with_the_battle(menu):
    plain = ForceDraft.load(shipped_forces()["expedition"], RULES)
    menu.app.show(Builder(menu.app, RULES, menu.app.quit, plain))
    menu.frame().press("Paint…").frame().press("Turban").press("Coat or cloth: green").press("Done").frame()
    assert menu.screen.unsaved
    menu.press("Save").key("return")
    painted = ForceDraft.load(force_path(plain.name), RULES)
    assert painted.paint == GREEN
    document = pickup([painted, plain], Ground(Layout(48, 48)), next(iter(GOALS)), RULES)
    battle = build(check(ScenarioFile, document), RULES).begin(1)
    again, _ = resume(json.loads(Recorder(battle).text()))
    assert [side.paint for side in again.terms.sides] == [GREEN, UNPAINTED]


def test_a_side_has_the_paint_of_its_force_unless_it_names_its_own(tmp_path):
    (tmp_path / "green.toml").write_text(FORCE + '[paint]\nHeadgear = "Turban"\ncoat = "GREEN"\n', "utf-8")
    sides = [{"name": edge, "edge": edge, "force": "green.toml"} for edge in ("west", "east")]
    sides[1]["paint"] = {"hat": "black"}
    file = check(ScenarioFile, {"table": {"width": 48, "depth": 48}, "sides": sides})
    terms = build(file, RULES, tmp_path / "battle.toml").terms
    assert [side.paint for side in terms.sides] == [GREEN, Paint(hat="black")]


@pytest.mark.parametrize(("line", "words"), [('coat = "scarlett"', "scarlet"), ('cote = "blue"', "coat")])
def test_a_slip_in_the_paint_is_named(tmp_path, line, words):
    (path := tmp_path / "force.toml").write_text(f"{FORCE}[paint]\n{line}\n", "utf-8")
    with pytest.raises(BadInput, match=f'paint.*"{words}"'):
        ForceDraft.load(path, RULES)


def test_the_printed_roster_is_painted():
    units = ForceDraft.load(shipped_forces()["expedition"], RULES).units
    assert roster_page("Ours", units, RULES, paint=GREEN) != roster_page("Ours", units, RULES)
