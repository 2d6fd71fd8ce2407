import json
import subprocess
import sys

import pytest

from tests.staging import CASES

AMBUSH = json.loads((CASES / "encounter-ambush.json").read_text(encoding="utf-8"))
FATES = {"fit", "wounded", "dead", "fled", "captured"}


@pytest.fixture
def fought(run, tmp_path):
    def fight(*words, **changes):
        (tmp_path / "in.json").write_text(json.dumps(AMBUSH | changes), encoding="utf-8")
        return run("encounter", tmp_path / "in.json", "--auto", "--seed", 1, "--json", *words)

    return fight


def test_the_ambush_gives_every_id_one_fate(fought, tmp_path):
    outcome = fought("--out", tmp_path / "out.json").json
    numbered = [
        f"{role}-{k}" for role, count in (("askari", 10), ("bearer", 12)) for k in range(1, count + 1)
    ]
    assert set(outcome["fates"]) == {"explorer", "sergeant", "chief", "guide", *numbered}
    assert set(outcome["fates"].values()) <= FATES
    assert sum(outcome["opposition"].values()) == 24
    assert (outcome["format"], outcome["encounter"], outcome["seed"]) == ("skirmish-outcome", AMBUSH["id"], 1)
    assert (outcome["meta"], outcome["rules"]) == ({"hex": "K14"}, "Standard")
    assert all(0 < lost <= AMBUSH["stores"][name] for name, lost in outcome["stores_lost"].items())
    assert json.loads((tmp_path / "out.json").read_text(encoding="utf-8")) == outcome == fought().json


def test_the_charge_is_resolved_without_pygame():
    program = (
        "import sys; from skirmish.cli import main\n"
        "try: main(sys.argv[1:])\n"
        "finally: assert 'pygame' not in sys.modules"
    )
    words = ["encounter", CASES / "encounter-charge.json", "--auto", "--json"]
    assert len(json.loads(subprocess.check_output([sys.executable, "-c", program, *words]))["fates"]) == 17


def test_counts_are_numbered_on_and_ids_and_meta_come_back_untouched(fought):
    followers = [
        {"role": "Askari", "count": 2},
        {"id": "Old Tom ", "role": "boer"},
        {"role": "askari", "count": 1},
    ]
    meta = {"Odd Key": [None, {"x": 1.5}], "none": None}
    outcome = fought(followers=followers, meta=meta).json
    assert list(outcome["fates"]) == ["explorer", "askari-1", "askari-2", "Old Tom ", "askari-3"]
    assert outcome["meta"] == meta


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2, "novelty": 1}, "Upgrade skirmish"),
        ({"kind": "ambsh"}, 'Did you mean "ambush"'),
        ({"folowers": []}, 'Did you mean "followers"'),
        ({"followers": [{"role": "askari", "count": -1}]}, "at least 0"),
        ({"followers": [{"role": "askari", "count": 10**9}]}, "at most 5000"),
        (
            {"followers": [{"role": "askari", "count": 2}, {"id": "askari-2", "role": "boer"}]},
            'duplicate id "askari-2"',
        ),
        ({"followers": [{"role": "askari"}]}, "an id, or a count"),
        ({"opposition": {"animal": "lion"}}, "warriors"),
    ],
)
def test_a_bad_encounter_is_refused_by_name_and_overwrites_nothing(fought, tmp_path, changes, cause):
    (tmp_path / "out.json").write_text("earlier", encoding="utf-8")
    ran = fought("--out", tmp_path / "out.json", **changes)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err and "in.json" in ran.err
    assert (tmp_path / "out.json").read_text(encoding="utf-8") == "earlier"


def test_the_outcome_never_replaces_its_encounter(fought, tmp_path):
    assert "would overwrite" in fought("--out", tmp_path / "in.json").err
