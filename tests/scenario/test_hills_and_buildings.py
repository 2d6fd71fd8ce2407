"""Hills and buildings in scenario files, and in the editor's draft."""

import math
from random import Random

import pytest

from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.editing import ScenarioDraft, blank
from skirmish.scenario.problems import examine
from skirmish.scenario.writing import spelt_out, text_of
from skirmish.table.buildings import check_doors

RULES = standard_rules()
HOUSE, DOORS = "[[16, 10], [22, 10], [22, 14], [16, 14]]", "doors = [[19, 10]]"
CLEAN = f"""
objectives = [{{ at = [18, 12] }}]
[table]
width = 36
depth = 24
[[terrain]]
kind = "hill"
level = 2
outline = [[10, 4], [28, 4], [28, 20], [10, 20]]
[[terrain]]
kind = "building"
outline = {HOUSE}
{DOORS}
[[sides]]
name = "West"
edge = "west"
goal = "hold"
units = [{{ profile = "sergeant", at = [[20, 12]] }}]
[[sides]]
name = "East"
edge = "east"
units = [{{ profile = "warrior" }}]
"""


def box(x0, y0, x1, y1):
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]


def before_the_door(kind, y=10):
    return f'{DOORS}\n[[terrain]]\nkind = "{kind}"\noutline = {box(15, 6, 23, y)}'


@pytest.mark.parametrize(
    ("old", "new", "causes"),
    [
        (DOORS, "doors = [[19, 8]]", ["terrain 2 (building)", '2" off its wall', "[19, 10]"]),
        (DOORS, "", ["terrain 2", "no door", "doors = [[19, 1"]),
        (DOORS, "doors = [[16.1, 10]]", ["terrain 2", "further from the corner"]),
        (DOORS, "doors = 2", ["terrain 2, doors", "must be a list"]),
        (DOORS, "door = [19, 10]", ["terrain 2", 'Did you mean "doors"']),
        ('"building"', '"hut"', ["terrain 2", 'kind = "building"']),
        *(
            ("level = 2", f"level = {level}", ["terrain 1, level", "1, 2 or 3, not"])
            for level in (0, 4, -1, 1.5, '"two"', "true", "nan")
        ),
        ("level = 2", "levels = 2", ["terrain 1", 'Did you mean "level"']),
        ("level = 2", "Height = 2", ["terrain 1", '"height"', "has a `level`"]),
        ('"hill"', '"jungle"', ["terrain 1", "draw a hill under it"]),
        (HOUSE, str(box(16, 10, 22, 11.6)), ["terrain 2", 'Make it 2" across']),
        ("[[20, 12]]", "[[21.7, 12]]", ["sergeant", "overlaps the wall", "inside or outside"]),
        ("[18, 12]", "[16, 12]", ["objectives 1", "in the wall", "inside or outside"]),
        (f"{HOUSE}\n{DOORS}", f"{box(16, 0, 22, 14)}\ndoors = [19, 0]", ["terrain 2", "opens off the table"]),
        *(
            (DOORS, before_the_door(kind, y), ["terrain 2", f"opens onto a {kind}", "Move the door"])
            for kind, y in [("hut", 10), ("cliff", 9.2), ("river", 10.5), ("lake", 9.9)]
        ),
        (DOORS, before_the_door("building", 9.5) + "\ndoors = [19, 6]", ["terrain 2", "opens onto a wall"]),
    ],
)
def test_a_fault_is_named_with_its_file_piece_and_remedy(run, tmp_path, old, new, causes):
    (tmp_path / "bad.toml").write_text(CLEAN.replace(old, new, 1), encoding="utf-8")
    ran = run("check", tmp_path / "bad.toml")
    assert (ran.code, ran.out) == (2, "")
    assert all(cause.lower() in ran.err.lower() for cause in ["bad.toml", *causes]), ran.err


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("level = 2", 'Level = "2"'),
        ("level = 2", "level = 2.0"),
        (DOORS, "Doors = [19, 10]"),
        (DOORS, before_the_door("hut", 8)),
        (DOORS, before_the_door("lake").replace("[[19, 10]]", "[[19, 10], [19, 14]]")),
    ],
)
def test_what_is_only_unusual_is_read(tmp_path, old, new):
    (path := tmp_path / "a.toml").write_text(CLEAN.replace(old, new, 1), encoding="utf-8")
    hill, house, *_ = load_scenario(path, RULES).terms.layout.pieces
    assert (hill.level, house.doors[0]) == (2, (19, 10))


def test_too_many_doors_are_refused():
    house = {"kind": "building", "outline": box(16, 10, 22, 14), "doors": [[19, 10]] * 20}
    problems = examine(blank() | {"terrain": [house] * 51}, RULES).problems
    assert problems == ["terrain: there are 1020 doors, and the limit is 1000."]


@pytest.fixture
def draft():
    made = ScenarioDraft(blank(), RULES)
    for side in made.document["sides"]:
        side["units"].append({"id": side["edge"], "profile": "askari"})
    return made


def test_a_hill_on_a_hill_is_a_level_higher_and_lies_under_other_things(draft):
    jungle = draft.add_piece("jungle", box(0, 0, 40, 11))
    boxes = [(10, 10, 20, 20), (11, 11, 19, 19), (12, 12, 18, 18), (13, 13, 15, 15), (5, 5, 30, 30)]
    hills = [draft.add_piece("hill", box(*each)) for each in boxes]
    assert [piece.level for piece in draft.layout.pieces[1:]] == [1, 2, 3, 3, 1]
    picked = [draft.thing_at((15.5, y), "terrain") for y in (10.5, 11.5, 15, 25)]
    assert picked == [jungle, hills[1], hills[2], hills[4]]


@pytest.mark.parametrize("blocker", ["hut", "river", "building"])
def test_a_new_building_has_a_door_that_can_be_used(draft, blocker):
    draft.add_piece(blocker, box(18, 4, 28, 8))
    house = draft.add_piece("building", box(20, 0, 26, 4))
    assert draft.doors(house)[0] in [(20, 2), (26, 2)]
    assert examine(draft.document, RULES).problems == []


def test_doors_stay_on_the_wall_whatever_is_done_to_the_corners(draft):
    chance, house = Random(1), draft.add_piece("building", box(20, 10, 26, 14))
    draft.set_door(house, 1, (27, 9))
    assert draft.doors(house)[1] in [(24.8, 10), (26, 11.2)]
    for _ in range(100):
        corners, k = list(draft.places(house)), chance.randrange(3)
        moved = [value + chance.uniform(-2, 2) for value in corners[k]]
        corners[k : k + 1] = chance.choice([[moved], [moved, corners[k]], [] if corners[3:] else [moved]])
        draft.set_places(house, corners)
        check_doors(corners, draft.doors(house))
    assert len(draft.doors(house)) == 2


def test_a_change_of_kind_takes_and_gives_levels_and_doors(draft):
    piece = draft.add_piece("hut", box(20, 10, 26, 14))
    for kind, keys in ("hill", {"level"}), ("building", {"doors"}), ("jungle", set()):
        draft.set_kind(piece, kind)
        assert draft.entry(piece).keys() - {"kind", "outline"} == keys
        assert examine(draft.document, RULES).problems == []
    draft.step(back=True)
    assert math.dist(draft.doors(piece)[0], (23, 12)) == 2


@pytest.mark.parametrize(
    "fault",
    [
        {"doors": []},
        {"doors": [[20, 10]]},
        {"doors": [[1, 1]]},
        {"outline": box(20, 13, 26, 14)},
        {"outline": [[20, 14], [26, 14], [20, 10], [26, 10]]},
    ],
)
def test_a_building_that_was_saved_with_a_problem_opens_again(draft, tmp_path, fault):
    draft.entry(draft.add_piece("building", box(20, 10, 26, 14))).update(fault)
    (path := tmp_path / "a.toml").write_text(text_of(draft.document), encoding="utf-8")
    opened = spelt_out(path, RULES)
    assert opened["terrain"] == draft.document["terrain"]
    assert examine(opened, RULES).problems[0].startswith("terrain 1")


@pytest.mark.parametrize("key", ["deploy", "goal"])
def test_so_does_an_area_that_crosses_itself(draft, tmp_path, key):
    crossed = [[20, 14], [26, 14], [20, 10], [26, 10]]
    draft.document["sides"][0][key] = [crossed] if key == "deploy" else {"kind": "cross", "area": crossed}
    (path := tmp_path / "a.toml").write_text(text_of(draft.document), encoding="utf-8")
    assert "crosses itself near (23, 12)" in examine(spelt_out(path, RULES), RULES).problems[0]
