import subprocess
import sys
from pathlib import Path

from skirmish.lab.inputs.listing import read_listing
from skirmish.lab.inputs.template import write_template
from skirmish.lab.results.proposed_prices import proposed_list
from skirmish.rules.files import standard_rules

FAULTS = Path(__file__).parent.parent / "cases" / "faults"


def test_two_profiles_of_one_name_in_a_scenario_are_both_listed(run):
    rows = run("points", FAULTS / "same-name-scenario.toml", "--json").json
    assert [(row["name"], row["s"]) for row in rows][:2] == [("Guard", 5), ("Guard (B)", 2)]


def test_a_scenario_whose_force_has_its_own_profile_is_audited(run, tmp_path):
    ran = run("lab", "audit", FAULTS / "own-profile-scenario.toml", "--games", 2, "--jobs", 1, "--json")
    assert "Guard" in Path(ran.json["files"]["report"]).read_text("utf-8")


def test_proposed_prices_keep_what_each_force_means_by_a_name(tmp_path):
    force = """units = [{{ profile = "askari", figures = 5 }}]
        weapons.rifle = {{ range = {0}, damage = 5, points = 9 }}
        traits.keen = {{ roll = "hit", dice = {1}, points = 1 }}
        profiles.askari = {{ kind = "regular", ap = 7, s = 3, ag = 3, m = 2, rs = 4, weapons = "rifle", traits = "keen" }}
    """  # noqa: E501
    (tmp_path / "red.toml").write_text(force.format(30, 1))
    (tmp_path / "blue.toml").write_text(force.format(12, 2))
    (path := tmp_path / "both.toml").write_bytes((FAULTS / "same-name-scenario.toml").read_bytes())
    listing = read_listing(path, standard_rules())
    result = {"verdict": "fair", "price": 10, "new_price": 9, "new_unit_price": 63, "figures": 7}
    rows = [{"name": p.name, **result} for p in listing.profiles.values()]
    (tmp_path / "prices.toml").write_text(
        proposed_list(
            listing,
            {"games": 2, "seed": 1, "rules": "standard", "profiles": rows, "finished": {"even": None}},
        )
    )
    again = read_listing(tmp_path / "prices.toml", standard_rules()).profiles.values()
    assert [(p.name, p.weapons[0].range, p.traits[0].dice) for p in again] == [
        ("Askari", 30, 1),
        ("Askari (B)", 12, 2),
    ]


def test_a_vit_that_is_free_is_warned_of_in_any_file(run, tmp_path):
    (path := tmp_path / "list.toml").write_text(
        'profiles.tank = { kind = "character", ap = 8, s = 3, ag = 3, m = 3, rs = 3, vit = 30 }'
    )
    assert "free" in run("points", path, "--rules", "standard-1").err and not run("points", "expedition").err
    assert "free" not in run("points", path).err and "Vit 30 is over 24" in run("points", path).err


def test_pricing_a_spreadsheet_loads_nothing_that_only_battles_need(tmp_path):
    write_template(path := tmp_path / "mine.xlsx")
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "skirmish", "points", path],
        capture_output=True,
        check=True,
    )
    loaded = {line.rpartition(b"|")[2].strip().decode() for line in ran.stderr.splitlines()}
    assert "openpyxl" in loaded
    assert not loaded & {"joblib", "matplotlib", "numba", "pygame", "scipy", "shapely"}
