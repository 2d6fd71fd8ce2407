"""The lab with real battles. Those that only need some use the quick `rush` player and small forces."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import openpyxl
import pytest

from skirmish.lab import jobs
from skirmish.lab.inputs.listing import read_listing
from skirmish.lab.running.battle_runner import Progress, Settings
from skirmish.lab.running.table_pool import TABLES, layout_of, table_type
from skirmish.rules.files import standard_rules
from tests.pages import Page
from tests.staging import CASES

QUICK = ("--player", "rush", "--jobs", "1", "--json")
NASTY = "=1+1 <script>$x^$</script> [bold]"
SHEET = [
    ["Name", "Kind", "AP", "S", "Ag", "M", "Rs", "Weapons", "Traits", "Points"],
    ["Spears", "irregular", 8, 3, 3, 2, 3, "spear", None, 8],
    ["Half", "irregular", 8, 3, 3, 2, 3, "spear", None, 4],
    ["Double", "irregular", 8, 3, 3, 2, 3, "spear", None, 16],
    [NASTY, "irregular", 8, 3, 3, 2, 3, "spear", None, 8],
    ["Charmed", "irregular", 8, 3, 3, 2, 3, "spear", "charm", 8],
    [],
    ["Trait", "Points", "Roll", "Dice", "When"],
    ["Charm", 10, "hit", 1, "afloat"],
]


@pytest.fixture
def sheet(tmp_path):
    with open(path := tmp_path / "mine.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(SHEET)
    return path


@pytest.fixture(autouse=True)
def small_forces(request, monkeypatch):
    if not request.node.get_closest_marker("full_size"):
        monkeypatch.setattr("skirmish.lab.experiments.random_forces.BUDGET", 50.0)


@pytest.fixture
def pair(tmp_path):
    """Two forces that are soon done with each other. The first is the stronger."""
    paths = [tmp_path / "strong.toml", tmp_path / "weak.toml"]
    for path, figures in zip(paths, (6, 2), strict=True):
        path.write_text(f'[[units]]\nprofile = "askari"\nfigures = {figures}\n')
    return [str(path) for path in paths]


def settled(found):
    return {key: value for key, value in found.items() if key not in ("seconds", "resumed", "files")}


def test_the_pool_has_every_kind_of_battle_in_every_region():
    assert len({table_type(table) for table in range(TABLES)}) == TABLES == 40
    assert layout_of.__wrapped__(3) == layout_of(3) == layout_of.__wrapped__(3) != layout_of(4)


@pytest.mark.thorough
def test_a_duel_finds_the_stronger_force_and_says_how(run, pair):
    found = run("lab", "duel", *pair, "--games", 40, "--seed", 5, "--jobs", 1, "--json").json
    assert 0.5 < found["interval"][0] < found["score"] <= found["interval"][1]
    assert (found["games"], found["seed"], found["player"], found["rules"]) == (40, 5, "veteran", "Standard")
    for split in ("by_terrain", "by_seat"):
        assert sum(part["games"] for part in found[split].values()) == 40
    assert sum(found["wins"]) + found["draws"] == 40 and found["losses"][0] < found["losses"][1]


def test_a_duel_says_if_one_force_costs_much_more(run, pair):
    def says(*forces):
        return "at fair prices" in " ".join(
            run("lab", "duel", *forces, "--games", 2, "--jobs", 1).out.split()
        )

    assert says(*pair) and not says(pair[1], pair[1])


def test_a_force_against_itself_scores_a_half(run, pair):
    assert run("lab", "duel", pair[1], pair[1], "--games", 10, *QUICK).json["score"] == 0.5


@pytest.mark.thorough
def test_neither_workers_nor_a_break_change_a_result(run, sheet, monkeypatch):
    for name in ("TABLES", "_FIRST_STAGE"):  # so that there is a second stage, which depends on the first
        monkeypatch.setattr(f"skirmish.lab.experiments.random_forces.{name}", 6)
    command = ("lab", "audit", sheet, *QUICK)
    whole = run(*command, "--games", 20, "--jobs", 2).json
    assert run(*command, "--games", 6, "--jobs", 1, "--fresh").json["resumed"] == 0
    resumed = run(*command, "--games", 20, "--jobs", 1).json
    assert resumed["resumed"] == 6 and settled(resumed) == settled(whole)


@pytest.mark.thorough
@pytest.mark.full_size
def test_an_audit_finds_both_plants_and_proposes_their_prices(run, sheet, tmp_path):
    found = run("lab", "audit", sheet, "--games", 200, "--out", tmp_path / "out", *QUICK).json
    rows = {row["name"]: row for row in found["profiles"]}
    assert [found["profiles"][k]["name"] for k in (0, -1)] == ["Half", "Double"]
    assert (rows["Half"]["verdict"], rows["Double"]["verdict"]) == ("cheap", "dear")
    assert {rows[name]["verdict"] for name in ("Spears", NASTY)} <= {"fair", "unknown"}
    assert (rows["Charmed"]["verdict"], rows["Charmed"]["unused"]) == ("unknown", ["charm"])
    assert all(abs(row["fair"] - 8) < 2 for row in rows.values())

    files = {name: Path(path) for name, path in found["files"].items()}
    assert run("check", files["prices"]).code == 0
    prices = {row["name"]: row["price"] for row in run("points", files["prices"], "--json").json}
    assert prices == {name: row["new_price"] for name, row in rows.items()}
    assert all(isinstance(row["new_price"], int) and 6 <= row["new_price"] <= 10 for row in rows.values())
    assert read_back(files["sheet"])[2][-4] == "cheap"


@pytest.mark.thorough
def test_changing_only_prices_keeps_every_battle(run, tmp_path, monkeypatch):
    for name in ("TABLES", "_FIRST_STAGE"):  # so that there are several stages
        monkeypatch.setattr(f"skirmish.lab.experiments.random_forces.{name}", 6)
    first = run("lab", "audit", CASES / "sudan.xlsx", "--games", 50, *QUICK).json
    text = Path(first["files"]["prices"]).read_text("utf-8")
    (doubled := tmp_path / "doubled.toml").write_text(text.replace("points = ", "points = 1"), "utf-8")
    for again in (first["files"]["sheet"], first["files"]["prices"], doubled):
        assert run("lab", "audit", again, "--games", 50, *QUICK).json["resumed"] == 50


def read_back(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_an_audit_writes_files_that_keep_names_as_text(run, sheet, tmp_path):
    found = run("lab", "audit", sheet, "--games", 12, "--out", tmp_path / "out", *QUICK).json
    rows = {row["name"]: row for row in found["profiles"]}
    assert (rows["Charmed"]["verdict"], rows["Charmed"]["unused"]) == ("unknown", ["charm"])
    files = {name: Path(path) for name, path in found["files"].items()}
    assert run("check", files["prices"]).code == 0
    back = read_back(files["sheet"])
    assert back[0][-7:-3] == ["Fair price", "Low", "High", "Verdict"]
    assert back[2][-4] == rows["Half"]["verdict"] and back[2][-1] == str(rows["Half"]["new_unit_price"])
    assert back[4][0] == f"'{NASTY}"
    assert run("points", files["sheet"], "--json").json == run("points", sheet, "--json").json
    page = Page(files["report"].read_text("utf-8"))
    assert "svg" in page.tags and page.stands_alone and NASTY in page.text


def test_a_workbook_comes_back_with_no_formula_and_an_edited_proposal_is_kept(run, tmp_path):
    book = openpyxl.Workbook()
    for row in SHEET:
        book.active.append(row)
    book.active["A5"].data_type = "s"
    book.save(path := tmp_path / "mine.xlsx")
    command = ("lab", "audit", path, "--games", 4, "--out", tmp_path, *QUICK)
    back = openpyxl.load_workbook(run(*command).json["files"]["sheet"]).active
    assert (back["A5"].value, back["A5"].data_type, back["N5"].value) == (NASTY, "s", "unknown")
    (tmp_path / "prices.toml").write_text("# my own work")
    os.utime(tmp_path / "prices.toml", (later := time.time() + 60, later))
    run(*command)
    assert [old.read_text() for old in tmp_path.glob("*.old*")] == ["# my own work"]


def test_a_row_with_no_weapon_is_never_tested_silently(run, tmp_path):
    (path := tmp_path / "mine.csv").write_text("Name,AP,S,Ag,M,Rs\nBoxer,8,5,4,2,4\n")
    ran = run("lab", "price", path, "--games", 2, "--player", "rush", "--jobs", 1)
    assert "UNARMED" in ran.out and "tested unarmed" in ran.err and "Verdict: unknown" in ran.out


def test_a_price_is_sought_against_several_lists(run, sheet):
    found = run("lab", "price", sheet, "half", "--games", 10, *QUICK).json
    assert found["games"] == 10 and len(found["against"]) == 5


@pytest.mark.thorough
@pytest.mark.full_size
def test_a_half_price_is_found_cheap(run, sheet):
    found = run("lab", "price", sheet, "half", "--games", 140, *QUICK).json
    assert found["verdict"] == "cheap" and found["interval"][0] > 4 and len(found["against"]) == 5


@pytest.mark.parametrize("games", [20, pytest.param(80, marks=[pytest.mark.thorough, pytest.mark.full_size])])
def test_attributes_are_valued_by_sort_and_country_with_a_control(run, sheet, games):
    items = {
        item["name"]: item for item in run("lab", "attributes", sheet, "--games", games, *QUICK).json["items"]
    }
    assert {"Agility", "AP", "spear", "charm", "nothing-at-all"} <= items.keys()
    assert items["spear"]["used"] and not items["charm"]["used"]
    for sort in ("character", "group"):
        assert items["Agility"][sort].keys() == {"all", "open", "close"}
        low, high = items["nothing-at-all"][sort]["all"]["interval"]
        assert low < items["nothing-at-all"][sort]["all"]["worth"] < high


@pytest.mark.thorough
def test_the_search_keeps_to_the_limits_and_every_pair_is_matched(run, sheet, monkeypatch):
    monkeypatch.setattr("skirmish.lab.experiments.abuse._HEATS", ((2, 1), (1, 1)))
    monkeypatch.setattr("skirmish.lab.experiments.matchups._PAIRS", 1)
    found = run("lab", "audit", sheet, "--games", 2, "--budget", 60, "--matchups", *QUICK).json
    forces = found["abuse"]["forces"]
    assert sorted(force["family"] for force in forces) == ["extreme", "listed"]
    assert all(force["points"] <= 60 and len(force["units"]) <= 8 for force in forces)
    assert len(found["matchups"]) == 10


@pytest.mark.thorough
@pytest.mark.full_size
def test_the_search_finds_the_half_price_profile_within_the_limits(run, sheet, monkeypatch):
    monkeypatch.setattr("skirmish.lab.experiments.abuse._HEATS", ((7, 3), (2, 5), (1, 6)))
    monkeypatch.setattr("skirmish.lab.experiments.matchups._PAIRS", 2)
    found = run("lab", "audit", sheet, "--games", 2, "--budget", 130, "--matchups", *QUICK).json
    listed, extreme = found["abuse"]["forces"]
    assert listed["units"][0]["name"] == "Half" and listed["score"] > 0.6 and extreme["family"] == "extreme"
    assert all(force["points"] <= 130 and len(force["units"]) <= 8 for force in (listed, extreme))
    assert len(found["matchups"]) == 10
    assert next(m["score"] for m in found["matchups"] if m["profiles"] == ["Half", "Double"]) > 0.7


def test_minutes_bound_a_run(run):
    found = run("lab", "duel", "mirror", "mirror-half", "--games", 1_000_000, "--minutes", 0.02, *QUICK).json
    assert found["stopped"] == "time" and found["games"] < 1000


def until(condition):
    deadline = time.monotonic() + 200  # only so that a fault cannot hang the tests
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.thorough
def test_ctrl_c_reports_what_was_played_and_the_same_command_resumes(run, home, pair):
    command = ["lab", "duel", pair[1], pair[1], *QUICK]
    child = subprocess.Popen(
        [sys.executable, "-m", "skirmish", *command, "--games", "100000"], stdout=subprocess.PIPE
    )
    until(lambda: any(path.stat().st_size > 100 for path in home.glob("lab/*/battles.jsonl")))
    child.send_signal(signal.SIGINT)
    found = json.loads(child.communicate()[0])
    assert (child.returncode, found["stopped"]) == (130, "interrupted") and found["games"] > 0
    with next(home.glob("lab/*/battles.jsonl")).open("a") as journal:
        journal.write('["torn", [[1.0, ')
    assert run(*command, "--games", 160).json["resumed"] == found["games"]


@pytest.mark.thorough
def test_a_killed_worker_loses_nothing(monkeypatch, pair):
    from skirmish.lab.running.workers import Workers

    hired, hire = [], Workers.__init__
    monkeypatch.setattr(Workers, "__init__", lambda self, *how: hire(self, *how) or hired.append(self))
    rules, progress, killed = standard_rules(), Progress(), []
    job, settings = (
        jobs.duel_job(*pair, rules),
        Settings(rules, "rush", games=24, jobs=2, fresh=True),
    )

    def kill_one():
        until(lambda: progress.games)
        killed.append(next(iter(hired[0]._pool._processes)))
        os.kill(killed[0], signal.SIGTERM)

    (killer := threading.Thread(target=kill_one)).start()
    found = jobs.run(job, settings, progress).found
    killer.join()
    assert killed and settled(found) == settled(jobs.run(job, settings, Progress()).found)


@pytest.mark.thorough
def test_a_dask_cluster_gives_the_same_result(run, pair):
    from distributed import LocalCluster

    command = ("lab", "duel", *pair, "--games", 12, "--fresh", *QUICK)
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
    ) as cluster:
        there = run(*command, "--scheduler", cluster.scheduler_address).json
        assert cluster.scheduler.n_tasks >= 6
    assert settled(there) == settled(run(*command).json)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (("audit", "caravann"), 'Did you mean "caravan"'),
        (("audit", "caravan", "--minutes", "0"), "--minutes"),
        (("audit", "caravan", "--minutes", "nan"), "--minutes"),
        (("audit", "caravan", "--budget", "1"), "buy no legal force"),
        (("audit", "caravan", "--player", "expert"), "unknown player"),
        (("price", "caravan"), "say which profile"),
        (("price", "caravan", "porters"), 'Did you mean "porter"'),
        (("attributes", "--only", "muskett"), 'Did you mean "musket"'),
        (("duel", "mirror", "nobody.toml"), "no such file"),
    ],
)
def test_bad_input_is_refused_before_any_battle(run, home, command, words):
    ran = run("lab", *command)
    assert ran.code == 2 and words in ran.err and not home.exists()


def test_every_shipped_list_can_be_audited():
    from skirmish.lab.inputs.listing import shipped_lists

    for name in shipped_lists():
        assert len(jobs.audit_job(read_listing(name, standard_rules()), standard_rules()).understood) >= 5
