"""Nothing of the user's is overwritten, and nothing of ours is left lying about."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.files.errors import BadInput
from skirmish.files.folders import file_called, files_in
from skirmish.files.sharing import autosave, discard
from skirmish.files.writing import replace_file, write_file, write_new
from tests.files.elsewhere import fight_here, hold_open

CASES = Path(__file__).parent.parent / "cases" / "faults"
SHEET = "Name,Kind,AP,S,Ag,M,Rs,Weapons,Points\nSpears,irregular,8,3,3,2,3,spear,8\n"
QUICK = ("--games", 2, "--player", "rush")
STALLED = """
import os, sys
from pathlib import Path
from skirmish.files.writing import write_file
os.fsync = lambda file: (print("writing", flush=True), sys.stdin.read())
write_file(Path(sys.argv[1]), "theirs")
"""


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    fight_here(monkeypatch)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_only_our_own_untouched_output_is_replaced_without_a_copy(folder):
    (path := folder / "a").write_text("mine")
    assert replace_file(path, "first", "picture") == folder / "a.old"
    assert replace_file(path, "second", "picture") is None
    was = path.stat()
    path.write_text("edited")
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert replace_file(path, "third", "picture") == folder / "a.old1"
    path.write_text("mine")
    assert replace_file(path, "fourth", "picture") == folder / "a.old"
    assert contents(folder) == {"a": "fourth", "a.old": "mine", "a.old1": "edited"}


def test_our_own_file_of_another_kind_is_kept(folder):
    replace_file(folder / "valley.toml", "a scenario", "document")
    assert replace_file(folder / "valley.toml", "its picture", "picture").read_text() == "a scenario"


def test_a_file_too_large_for_us_to_read_is_kept_too(folder):
    (folder / "photo.png").write_bytes(photo := b"x" * 5_000_000)
    assert replace_file(folder / "photo.png", b"map", "picture").read_bytes() == photo


def test_a_write_that_fails_leaves_the_folder_as_it_was(folder, monkeypatch):
    (folder / "a.csv").write_text("mine")
    hold_open(monkeypatch, "a.csv")
    with pytest.raises(BadInput, match=r"a\.csv.*close it"):
        replace_file(folder / "a.csv", "new", "picture")
    with pytest.raises(BadInput, match="its folder does not exist"):
        write_file(folder / "missing" / "a.csv", "new")
    assert contents(folder) == {"a.csv": "mine"}


def test_a_disk_with_no_links_or_locks_is_written_to(folder, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(95, "Operation not supported")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr("filelock.FileLock", refuse)
    write_new(folder / "a.html", "one")
    write_new(folder / "a.html", "two")
    assert contents(folder) == {"a.html": "one", "a (2).html": "two"}


def test_a_draft_is_cleared_when_its_writer_is_killed_and_not_before(folder):
    command = [sys.executable, "-c", STALLED, folder / "theirs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline().strip() == b"writing"
        (draft,) = folder.glob(".*.part")
        os.utime(draft, (0, 0))
        write_file(folder / "ours", "one")
        assert draft.exists()
        os.utime(draft)
        writer.kill()
    write_file(folder / "ours", "two")
    assert contents(folder) == {"ours": "two"}


def test_an_earlier_releases_drafts_go_by_age_and_other_programs_stay(folder):
    stale, recent, others = f".{'a' * 32}.part", f".{'b' * 32}.part", ["film.mp4.part", ".notes.part"]
    for name in (stale, recent, *others):
        (folder / name).touch()
        if name != recent:
            os.utime(folder / name, (0, 0))
    write_file(folder / "ours", "")
    assert set(contents(folder)) == {"ours", recent, *others}


def test_two_copies_that_play_on_from_one_save_get_a_file_each(folder):
    slot, start = autosave(folder / "game.json", "start", None)
    assert autosave(slot, "one's move", start)[0] == slot
    other, seen = autosave(slot, "the other's move", start)
    autosave(other, "and the next", seen)
    discard(slot, start)
    assert contents(folder) == {"game.json": "one's move", "game (2).json": "and the next"}


def test_names_that_are_spelt_alike_neither_hide_nor_miss_each_other(folder):
    (folder / "My force.toml").touch()
    assert file_called("MY_force?", folder, ".toml") == folder / "My force.toml"
    (folder / "my-force.toml").touch()
    assert set(files_in(folder, ".toml").values()) == set(folder.iterdir())


@pytest.mark.parametrize(
    "command",
    [
        ("table", "--size", 24, "--seed", 1, "--png"),
        ("table", "--size", 24, "--seed", 1, "--out"),
        ("river", "--seed", 1, "--png"),
        ("encounter", CASES / "small-encounter.json", "--auto", "--players", "rush,rush", "--out"),
    ],
    ids=lambda command: f"{command[0]} {command[-1]}",
)
def test_a_command_keeps_the_users_file_and_says_so(run, folder, monkeypatch, command):
    monkeypatch.setattr(
        "skirmish.draw.terrain.maps.map_picture", lambda *_: b"a picture, which is slow to paint"
    )
    (path := folder / "mine").write_text("my work")
    ran = run(*command, path)
    assert ran.code == 0 and "mine.old" in ran.err
    assert contents(folder)["mine.old"] == "my work" != contents(folder)["mine"]
    hold_open(monkeypatch, "mine")
    ran = run(*command, path, "--json")
    assert ran.code == 2 and "close it" in ran.err and json.loads(ran.out)


def test_a_table_and_its_picture_cannot_share_a_file(run, folder):
    assert "a file each" in run("table", "--out", folder / "a", "--png", folder / "a").err


def test_the_lab_keeps_edits_and_strangers_files_but_not_its_own(run, folder):
    (folder / "mine.csv").write_text(SHEET)
    (folder / "report.html").write_text("my report")
    (folder / "results.json").write_text("my results")
    audit = ("lab", "audit", folder / "mine.csv", "--out", folder, *QUICK, "--json")
    found = run(*audit).json
    assert set(found["kept"]) == {"report", "results"}
    assert found == json.loads(contents(folder)["results.json"])
    (folder / "prices.toml").write_text("# my prices")
    duel = run("lab", "duel", folder / "mine.csv", folder / "mine.csv", "--out", folder, *QUICK)
    assert "2 battles on 1 table," in " ".join(duel.out.split())
    assert "prices.toml.old" in run(*audit).err
    assert {name: text for name, text in contents(folder).items() if ".old" in name} == {
        "report.html.old": "my report",
        "results.json.old": "my results",
        "prices.toml.old": "# my prices",
    }
    (folder / "force.toml").write_text('lists = "prices.toml"\n[[units]]\nprofile = "spears"\nfigures = 5\n')
    borrowed = contents(folder)["prices.toml"]
    found = run("lab", "audit", folder / "force.toml", "--out", folder, *QUICK, "--json").json
    assert Path(found["kept"]["prices"]).read_text("utf-8") == borrowed


@pytest.mark.parametrize(("key", "name"), [("sheet", "mine-audited.csv"), ("results", "results.json")])
def test_a_file_that_is_open_in_excel_costs_the_lab_nothing(run, folder, monkeypatch, key, name):
    (folder / "mine.csv").write_text(SHEET)
    (folder / name).write_text("open")
    hold_open(monkeypatch, name)
    ran = run("lab", "audit", folder / "mine.csv", "--out", folder, *QUICK, "--json")
    found = ran.json
    assert found["unwritten"] == {key: str(folder / name)} and contents(folder)[name] == "open"
    assert name in ran.err and "close it" in ran.err and found["file_notes"][0] in ran.err
    assert len(found["files"]) == 4 and "(2)" in found["files"][key]
    assert all("Spears" in Path(path).read_text("utf-8") for path in found["files"].values())
    assert found == json.loads(Path(found["files"]["results"]).read_text("utf-8"))


def test_the_lab_counts_the_tables_of_remembered_battles_too(run, folder):
    (sheet := folder / "mine.csv").write_text(SHEET)
    duel = ("lab", "duel", sheet, sheet, "--player", "rush", "--json", "--games")
    assert [run(*duel, games).json["tables"] for games in (2, 4, 2)] == [1, 2, 1]
