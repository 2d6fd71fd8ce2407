"""The shipped sets of rules, and files and saved games that are based on them."""

import tomllib
from pathlib import Path

import pytest

from skirmish import api
from skirmish.bridge.encounter import read_encounter
from skirmish.bridge.printed import printed_rules, printed_seed, remember_table
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.files.folders import shipped
from skirmish.rules import house_rules
from skirmish.rules.files import changed_rules, load_rules, saved_rules, shipped_set, standard_rules
from skirmish.rules.ruleset import every_rule

TESTS = Path(__file__).parent
RELEASED = TESTS / "kept" / "rules-whole-1.toml"  # as the first release's `skirmish rules` wrote it
FIGHT = TESTS / "cases" / "faults" / "small-encounter.json"
FIRST = shipped_set("standard-1")
CLUB = 'name = "Club"\nbase = "Standard 1"\n[shooting]\nhard_cover = 4\n'


def listed(path):
    sections = tomllib.loads(path.read_text(encoding="utf-8"))
    del sections["name"]
    return {(heading, key): value for heading, keys in sections.items() for key, value in keys.items()}


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_the_first_set_lists_every_key_and_has_the_released_values():
    first = listed(shipped("profiles", "standard-1.toml"))
    assert first.keys() == {(rule.heading, rule.key) for rule in every_rule()}
    assert {key: first[key] for key in listed(RELEASED)} == listed(RELEASED)


def test_a_whole_file_from_the_first_release_is_the_first_set_once_it_names_its_base(tmp_path):
    assert load_rules(RELEASED).name == "House rules (rules-whole-1)"
    text = 'base = "standard-1"\n' + RELEASED.read_text(encoding="utf-8")
    assert load_rules(written(tmp_path / "ours.toml", text)) == FIRST


@pytest.mark.parametrize("name", ["standard", "standard-1", "Standard 1", "club"])
def test_printed_rules_load_back_equal_and_keep_their_base(run, home, tmp_path, name):
    written(home / "rules" / "club.toml", CLUB)
    path = written(tmp_path / "printed.toml", text := run("rules", "--rules", name).out)
    assert load_rules(path) == load_rules(Path(name))
    assert tomllib.loads(text).get("base") == (None if name == "standard" else "standard-1")


def test_a_file_changes_its_base(run, tmp_path):
    path = written(tmp_path / "ours.toml", CLUB)
    assert house_rules.changes_in(load_rules(path), "standard-1") == {"shooting": {"hard_cover": 4}}
    checked = run("check", path, "--json").json
    assert checked["kind"] == "rules file" and "standard-1" in checked["notes"][1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('base = "standrad-1"', 'base: unknown set of rules "standrad-1". Did you mean "standard-1"?'),
        ("base = 1", "Choose from: standard, standard-1."),
        ("[base]\nwidth = 2", 'Did you mean the heading "bases"?'),
        ('[vitality]\nbase = "standard-1"', "`base` is under [vitality]. Move it to the top"),
    ],
)
def test_a_wrong_base_is_named(run, tmp_path, text, why):
    ran = run("check", written(tmp_path / "ours.toml", text))
    assert ran.code == 2 and "ours.toml" in ran.err and why in ran.err


def test_a_misspelt_set_is_named(run):
    assert 'Did you mean "standard-1"?' in run("rules", "--rules", "standard1").err


@pytest.mark.parametrize("name", ["Standard", "standard-1", "Standard 1", "STANDARD_1!"])
def test_no_other_rules_take_a_shipped_name(tmp_path, name):
    with pytest.raises(BadInput, match="comes with the game"):
        house_rules.save_set(FIRST, name)
    path = written(tmp_path / "ours.toml", CLUB.replace("Club", name))
    assert load_rules(path).name == "House rules (ours)"


def test_a_set_is_saved_with_the_base_that_its_file_states_however_far_it_has_moved():
    saved = house_rules.save_set(standard_rules(), "Nearly new", base="standard-1")
    assert saved.model_copy(update={"name": "Standard"}) == standard_rules()
    assert house_rules.base_of(saved) == "standard-1"


@pytest.mark.parametrize("stem", ["Club", "thursdays", "Standard 1", "standard-1"])
def test_a_users_set_is_remembered_whatever_its_file_is_called(home, stem):
    rules = load_rules(written(home / "rules" / f"{stem}.toml", CLUB))
    assert house_rules.remembered_set(house_rules.name_to_remember(rules)) == rules
    assert house_rules.remembered_set(house_rules.name_to_remember(FIRST)) == FIRST


def test_saved_rules_are_named_for_what_they_are():
    today = standard_rules().model_dump()
    assert saved_rules(today) == standard_rules()
    assert saved_rules({"name": "Standard"}) == saved_rules({}) == FIRST
    today["sight"]["limit"] += 1
    assert api.saved_rules(today) == today | {"name": "Standard, as saved"}


def test_the_commands_and_python_take_the_first_set_by_name(run):
    fought = run("encounter", FIGHT, "--auto", "--seed", 1, "--rules", "standard-1", "--json").json
    encounter = read_encounter(str(FIGHT)).model_dump(mode="json", exclude_defaults=True)
    for rules in ("standard-1", {"base": "standard-1"}, api.rules_in_full("standard-1")):
        assert api.check_outcome(encounter, api.resolve(encounter, seed=1, rules=rules)) == fought
    careers = run("expedition", "--auto", "--combat", "quick", "--rules", "standard-1", "--json").json
    assert fought["rules"] == careers[0]["rules"] == "Standard-1"


def test_a_printed_fight_keeps_the_rules_on_its_sheet(run, tmp_path, monkeypatch):
    names = []
    monkeypatch.setattr("skirmish.reports.setup_sheet.setup_page", lambda made, _: made.terms.rules.name)
    monkeypatch.setattr(
        "skirmish.ui.entry_points.open_encounter",
        lambda _, staged, *more: names.append(staged.terms.rules.name),
    )
    for options in (("--seed", 7, "--rules", "standard-1"), ()):
        run("print", "setup", FIGHT, "--out", tmp_path / "a.html", *options)
        assert (tmp_path / "a.html").read_text(encoding="utf-8") == "Standard-1"
    for options in ((), ("--seed", 8), ("--rules", "standard")):
        run("encounter", FIGHT, *options)
    assert names == ["Standard-1", "Standard", "Standard"]


@pytest.mark.parametrize(("note", "seed"), [("7\n", 7), ("{", 0), ("[7]", 0), ('{"seed": "x"}', 0)])
def test_a_fight_that_the_first_release_printed_is_under_the_first_set(home, note, seed):
    fight, club = read_encounter(str(FIGHT)), changed_rules({"name": "Club"})
    remember_table(fight, 1, stage(fight, club, 1))
    written(next((home / "encounters").iterdir()), note)
    assert printed_seed(fight, otherwise=0) == seed
    assert printed_rules(fight, seed, standard_rules()) == (FIRST if seed else standard_rules())
    assert printed_rules(fight, seed, club) == club
