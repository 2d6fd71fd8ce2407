import ast
import json
import re
from dataclasses import MISSING, FrozenInstanceError, fields
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from skirmish.expedition import saving
from skirmish.expedition.rules.default_exits import ReviewExits
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.steps import KINDS
from skirmish.files.errors import BadInput
from tests.expedition.party import party

VERSION_1 = (
    "arrive(to,exploring,new) begin_career(cards) begin_month(pace,means) bonus_discovery() build_canoe() "
    "captivity() capture() death(how) desert() disaster() eat() end_month() face_retirement(cards) "
    "fall_back(start) fight(kind,foes,at_home) go_home() go_on() halt() lecture() look_for_people() "
    "map_hex(to) meet() move(to) pass_turn() publish() recover() retire(cards,why) review_exits(mapped) "
    "sail(port) trade(changes) wait_in_the_desert()"
)


def test_every_step_of_version_1_keeps_its_tag_and_its_fields():
    for step in VERSION_1.split():
        tag, *had = filter(None, re.split("[(,)]", step))
        now = fields(KINDS[tag])
        assert [field.name for field in now[: len(had)]] == had
        assert all(field.default is not MISSING for field in now[len(had) :])


@pytest.mark.parametrize(
    ("step", "facts"),
    [
        (ReviewExits(), {}),
        (FightStep("animal", Foes(animal="lion")), {"kind": "animal", "foes": {"animal": "lion"}}),
        (
            FightStep("charge", Foes("Kasenga", 9), at_home=True),
            {"kind": "charge", "foes": {"name": "Kasenga", "warriors": 9}, "at_home": True},
        ),
    ],
)
def test_a_step_is_frozen_and_is_saved_as_version_1_saved_it(step, facts):
    game = party()
    game.state.agenda = [step]
    document = json.loads(json.dumps(saving.document_of(game)))
    assert document["state"]["agenda"] == [{"name": step.tag, "facts": facts}]
    assert saving.restore(document).state.agenda == [step]
    with pytest.raises(FrozenInstanceError):
        step.mapped = 1


@pytest.mark.parametrize("step", [{"name": "fly", "facts": {}}, {"name": "move", "facts": {"to": "east"}}, 7])
def test_a_save_with_a_step_that_cannot_be_run_is_refused_as_it_opens(step):
    document = saving.document_of(party())
    document["state"]["agenda"] = [step]
    document |= saving.ENVELOPE.header_for(document)
    with pytest.raises(BadInput, match="agenda"):
        saving.restore(document)


def imported_by(path):
    """Wherever in the file they are imported. A name after `from ... import` may be a module."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_the_expeditions_modules_import_one_another_in_no_circle():
    folder = Path(saving.__file__).parent
    imports = {
        ".".join(path.relative_to(folder.parents[1]).with_suffix("").parts): set(imported_by(path))
        for path in folder.rglob("*.py")
    }
    order = list(TopologicalSorter(imports).static_order())  # which refuses a circle
    assert order.index("skirmish.expedition.steps") < order.index("skirmish.expedition.campaign")
