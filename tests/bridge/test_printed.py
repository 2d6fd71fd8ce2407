"""A fight that has been printed for miniatures keeps its table, whatever happens to the generator."""

import json
from dataclasses import replace

import pytest
import shapely

from skirmish.battlefields import generate
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.printed import as_printed, printed_rules, remember_table
from skirmish.bridge.staging import stage
from skirmish.rules.files import changed_rules, standard_rules
from tests.bridge.meetings import encounter
from tests.staging import CASES

# Where the buildings, fences and crossings stood on tables that were printed with only their seeds kept.
EARLIER = json.loads((CASES / "printed-tables.json").read_text("utf-8"))


def note_in(home):
    return next((home / "encounters").iterdir())


@pytest.mark.parametrize("kind", ["ambush", "camp-attack"])
def test_the_table_itself_is_kept(kind, home, monkeypatch):
    fight, rules = check_encounter(encounter(kind=kind)), standard_rules()
    remember_table(fight, 1, printed := stage(fight, rules, 1))
    monkeypatch.setattr(generate, "derive", lambda seed, *_: seed + 1)  # as a later release might
    assert as_printed(fight, rules, 1) == printed != stage(fight, rules, 1)
    for other, seed in ((rules, 2), (changed_rules({"name": "Club"}), 1)):
        assert as_printed(fight, other, seed) == stage(fight, other, seed)


def mountain_rescue():
    fight = encounter(kind="rescue", terrain="mountain")
    fight["followers"].append({"role": "bearer", "count": 4, "held": True})
    return check_encounter(fight)


def test_levels_and_doors_are_kept(home, monkeypatch):
    fight, rules = mountain_rescue(), standard_rules()
    remember_table(fight, 1, printed := stage(fight, rules, 1))
    monkeypatch.setattr(generate, "derive", lambda seed, *_: seed + 1)
    pieces = as_printed(fight, rules, 1).terms.layout.pieces
    assert pieces == printed.terms.layout.pieces
    assert any(piece.level > 1 for piece in pieces) and any(piece.doors for piece in pieces)


def test_a_table_that_was_kept_before_there_were_hills_stays_flat(home):
    fight, rules, text = mountain_rescue(), standard_rules(), (CASES / "printed-flat.json").read_text("utf-8")
    remember_table(fight, 1, stage(fight, rules, 1))
    note_in(home).write_text(text, "utf-8")
    pieces = as_printed(fight, printed_rules(fight, 1, rules), 1).terms.layout.pieces
    kept = json.loads(text)["table"]["layout"]["pieces"]
    assert [(p.kind, [*map(list, p.outline)]) for p in pieces] == [(p["kind"], p["outline"]) for p in kept]


@pytest.mark.parametrize(
    "damage",
    [
        ('"outline"', '"outlin"'),
        ('"scrub"', '"scrab"'),
        ('"level": 2', '"level": 7'),
        ('"doors": [[', '"doors": [[1'),
    ],
)
def test_a_damaged_table_is_made_again_from_its_seed(damage, home):
    fight, rules = mountain_rescue(), standard_rules()
    remember_table(fight, 1, printed := stage(fight, rules, 1))
    text = note_in(home).read_text("utf-8")
    assert damage[0] in text
    note_in(home).write_text(text.replace(*damage), "utf-8")
    assert as_printed(fight, rules, 1) == printed


@pytest.mark.parametrize("earlier", EARLIER, ids=lambda earlier: earlier["encounter"]["kind"])
def test_a_table_of_which_only_the_seed_was_kept_is_made_as_it_was(earlier, home):
    fight, rules, seed = check_encounter(earlier["encounter"]), standard_rules(), earlier["seed"]
    remember_table(fight, seed, stage(fight, rules, seed))
    note_in(home).write_text(json.dumps({"seed": seed, "rules": rules.model_dump()}), "utf-8")
    pieces = as_printed(fight, rules, seed).terms.layout.pieces
    assert not {"hill", "building"} & {piece.kind for piece in pieces}
    for kind, bounds in earlier["pieces"].items():
        found = sorted(shapely.Polygon(piece.outline).bounds for piece in pieces if piece.kind == kind)
        assert found == [pytest.approx(each, abs=0.25) for each in bounds], kind


def test_an_ambush_of_which_only_the_seed_was_kept_is_as_long_as_it_was(home):
    followers = [{"role": "askari", "count": 7}, {"role": "bearer", "count": 10}]
    fight, rules = check_encounter(encounter(followers=followers)), standard_rules()
    remember_table(fight, 1, today := stage(fight, rules, 1))
    note_in(home).write_text(json.dumps({"seed": 1, "rules": rules.model_dump()}), "utf-8")
    assert as_printed(fight, rules, 1).terms.layout.width == 36 < today.terms.layout.width


@pytest.mark.parametrize("seed", range(4))
def test_an_ambush_is_laid_out_within_a_kept_table_that_is_shorter_than_todays(seed):
    def shorter(spec, table_seed):
        return generate.generate(replace(spec, width=spec.width - 8), table_seed)

    terms = stage(check_encounter(encounter()), standard_rules(), seed, make=shorter).terms
    lair = [x for area in terms.sides[1].areas for x, _ in area]
    assert min(lair) + 8 <= max(lair) <= terms.layout.width
    assert terms.column.head <= terms.layout.width - terms.rules.march.to_safety
