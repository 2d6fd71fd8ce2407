import codecs

import pytest

from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from tests.staging import CASES, scenario, shipped, unit

CLEAN = (CASES / "positions.toml").read_text(encoding="utf-8")
JUNGLE = "[[20, 0], [30, 0], [30, 8], [20, 8]]"


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace('"jungle"', '"Jungle"')
        .replace('"askari"', '"ASKARI"')
        .replace('"west"', '"West"')
        .encode(),
        CLEAN.replace("rifle =", "Rifle =")
        .replace("ag =", "Ag =")
        .replace('"regular"', '"Regular"')
        .encode(),
        CLEAN.replace(JUNGLE, "[[20, 8], [30, 8], [30, 0], [20, 0]]").encode(),
        CLEAN.replace(JUNGLE, "[[20, 0], [30, 0], [30, 8], [20, 8], [20, 0]]").encode(),
        CLEAN.replace("at = [[8, 4]]", "at = [8, 4]").encode(),
    ],
    ids=["bom", "crlf", "utf-16", "names", "keys", "clockwise", "closed", "one place"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    (tmp_path / "a.toml").write_bytes(saved)
    assert load_scenario(tmp_path / "a.toml", standard_rules()) == load_scenario(
        CASES / "positions.toml", standard_rules()
    )


@pytest.mark.parametrize(
    ("old", "new", "causes"),
    [
        ('"jungle"', '"jungel"', ["terrain 1", 'Did you mean "jungle"']),
        ('profile = "askari"', 'profile = "askary"', ["askaris", 'Did you mean "askari"']),
        ('["musket"]', '["muskett"]', ['Did you mean "musket"']),
        ("hidden = true", "hiden = true", ["lurker", 'Did you mean "hidden"']),
        ('["spear"] }', '["spear"], traits = ["bodygaurd"] }', ['Did you mean "bodyguard"']),
        ('id = "guards"', 'id = "Scout"', ["duplicate id", "scout"]),
        ("[[8, 4]]", "[[48.5, 4]]", ["leader", "off the table"]),
        ("[[8, 4]]", "[[6, 42]]", ["leader", "inside a hut"]),
        ("[[8, 4]]", "[[10, 14.5]]", ["overlap", "leader", "askaris"]),
        ("[[8, 4]]", "[[8, 4], [9, 5]]", ["a character is one figure"]),
        ("[[8, 4]]", "[[8, 4, 2]]", ["two numbers"]),
        ("[[8, 4]]", "[[nan, 4]]", ["finite"]),
        (JUNGLE, "[[20, 0], [30, 8], [30, 0], [20, 8]]", ["terrain 1", "crosses itself near (25, 4)"]),
        ("width = 48", "width = 1e9", ["width", "at most 240"]),
        ("width = 48", "width = inf", ["width", "finite"]),
        ("ag = 5", "ag = 5000", ["leader", "at most 40"]),
        ("ag = 5", "ag = 5, ini = 3", ["Ini is always Ag + M"]),
        (", points = 12", "", ["rifle", "points", "missing"]),
        ("at = [[10, 30], [10, 31.5]]", "figures = 11", ["at most 10 figures"]),
        ('edge = "east"', 'edge = "east"\ngoal = "hold"', ["needs some [[objectives]]"]),
        ('edge = "east"', 'edge = "east"\nforce = "miror"', ['Did you mean "mirror"']),
        ('id = "scout",', 'id = "scout", leader = true,', ["both marked as the leader"]),
        ('edge = "east"', 'edge = "east"\ngoal = "escourt"', ['Did you mean "escort"']),
        (
            'edge = "east"',
            'edge = "east"\ngoal = { kind = "hunt", units = ["skout"] }',
            ['Did you mean "scout"'],
        ),
        ('edge = "east"', 'edge = "east"\ngoal = { kind = "prey", share = 0.5 }', ["takes no `share`"]),
        ('edge = "east"', 'edge = "east"\ngoal = "rescue"', ["captive = true"]),
        ("ap = 10", 'ap = 10, slot = "elit"', ['Did you mean "elite"']),
        (
            "[weapons]",
            '[traits]\nx = { points = 1, roll = "hit", dice = 1, when = "in covr" }\n[weapons]',
            ['Did you mean "in-cover"'],
        ),
        ("[weapons]", "[traits]\nx = { points = 1, dice = 1 }\n[weapons]", ["both `roll` and `dice`"]),
        ("[table]", "[table", ["not valid TOML", "line 4"]),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(run, tmp_path, old, new, causes):
    assert old in CLEAN
    (tmp_path / "bad.toml").write_text(CLEAN.replace(old, new, 1), encoding="utf-8")
    ran = run("check", tmp_path / "bad.toml")
    assert (ran.code, ran.out) == (2, "")
    assert all(cause in ran.err for cause in ["bad.toml", *causes]), ran.err


def test_the_leader_is_the_marked_unit_or_else_the_character_with_the_best_ini():
    made = scenario([unit("chief"), unit("hero"), unit("askari")], [unit("warrior")])
    assert [u.id for u in made.units if u.roster.leader] == ["hero"]


def test_a_files_own_profile_wins_over_a_shipped_one():
    made = scenario([unit("expedition-leader")], [unit("chief")])
    assert (made.units[0].profile.vit, made.units[1].profile.ap) == (9, 8)


def test_the_stated_limits_are_above_real_use():
    giant = {"kind": "character", "ap": 10, "s": 20, "ag": 20, "m": 20, "rs": 20}
    west = [unit("boer", figures=10, id=f"band{k}") for k in range(50)]
    made = scenario(
        west, [unit("giant", (119, 119))], table={"width": 120, "depth": 120}, profiles={"giant": giant}
    )
    assert sum(unit.size for unit in made.units) == 501


def test_mirror_is_symmetric():
    layout = shipped("mirror").terms.layout
    pieces = {(p.kind, frozenset(p.outline)) for p in layout.pieces}
    turned = {
        (p.kind, frozenset((round(48 - x, 6), round(48 - y, 6)) for x, y in p.outline)) for p in layout.pieces
    }
    assert pieces == turned and len(pieces) == 20
