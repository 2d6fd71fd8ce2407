"""A program plays a battle through `skirmish.api`."""

import json
import re

import pytest

from skirmish import api
from skirmish.battle.actions import all_kinds
from skirmish.files.folders import shipped
from tests.battle.twins import twins
from tests.staging import CASES

MANUAL = shipped("docs", "python.md").read_text(encoding="utf-8")
CHARGE = json.loads((CASES / "encounter-charge.json").read_text(encoding="utf-8"))


def acting():
    battle = api.begin_scenario("mirror", seed=1)
    while (seat := battle.deciding).view()["decision"]["kind"] != "act":
        seat.submit(seat.choice())
    return battle, seat


def test_the_manuals_player_fights_rush_to_the_end(capsys):
    (program,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec(program, names := {})
    assert len(program.splitlines()) <= 30 and names["battle"].result["rounds"] >= 1
    assert "The winner is side" in capsys.readouterr().out
    assert any(" shot at " in line for line in names["battle"].seat(0).log())


def test_the_manual_lists_every_action():
    assert all(f"`{kind.tag}`" in MANUAL for kind in all_kinds())


def test_an_encounter_saved_and_resumed_ends_as_resolve_does(tmp_path, run):
    battle, steps = api.begin_encounter(CHARGE, seed=4), 0
    with pytest.raises(api.BadInput, match="not over"):
        battle.outcome()
    while seat := battle.deciding:
        seat.submit(seat.choice())
        if (steps := steps + 1) in (1, 40):
            battle.save(tmp_path / "fight.json")
            battle = api.resume(tmp_path / "fight.json")
    assert steps > 40 and battle.outcome() == api.resolve(CHARGE, seed=4)
    assert json.loads(json.dumps(view := battle.seat(1).view())) == view and view["result"] == battle.result
    assert run("replay", tmp_path / "fight.json", "--json").json["finished"] is False
    assert [path.name for path in tmp_path.glob("fight*")] == ["fight.json"]


def test_a_battle_saved_by_the_first_release_is_played_on():
    battle = api.resume(CASES.parent / "kept" / "battle-1.json")
    while seat := battle.deciding:
        seat.submit(seat.choice("rush"))
    assert len(battle.result["fates"]["askari"]) == 5


def test_a_move_is_undone_by_its_own_side_only():
    battle, seat = acting()
    before, other = (seat.view(), seat.log()), battle.seat(1 - seat.side)
    seat.submit(move := seat.move_towards(24, 24, ap=2))
    assert seat.view()["ap"] == pytest.approx(before[0]["ap"] - 2, abs=0.3) and seat.log() != before[1]
    for deed in (other.undo, other.choice, lambda: other.submit(move)):
        with pytest.raises(api.Illegal):
            deed()
    assert other.actions() == [] and other.view()["ap"] is None
    seat.undo()
    assert (seat.view(), seat.log()) == before


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("shoot", "an action is a dictionary"),
        ({"action": "shot"}, 'Did you mean "shoot"'),
        ({"action": "shoot"}, "target: is missing"),
        ({"action": "shoot", "traget": "x"}, 'Did you mean "target"'),
        ({"action": "shoot", "target": "nobody"}, "not on the table|no weapon"),
        ({"action": "move", "paths": [[[1]]]}, "paths"),
        ({"action": "move", "paths": []}, "one path for each base"),
        ({"action": "ready"}, "Not now"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, words):
    _, seat = acting()
    before = seat.view()
    with pytest.raises(api.BadInput, match=words):
        seat.submit(action)
    assert seat.view() == before


def test_twins_give_a_seat_the_same_documents():
    def documents(twin):
        battle = api.Battle(twin.begin(3), {})
        while (seat := battle.deciding).view()["decision"]["kind"] != "act":
            seat.submit({"action": "choose-first", "side": 0} if seat.side else seat.actions()[0])
        return seat.side, seat.view(), seat.log(), [(each, seat.odds(each)) for each in seat.actions()]

    one, other = map(documents, twins())
    assert one == other and one[0] == 0 and any(unit["profile"] is None for unit in one[1]["units"])
