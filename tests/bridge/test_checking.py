"""An outcome is possible, and its words agree with its numbers."""

import json
from pathlib import Path

import pytest

from skirmish import api
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.outcome import losses_in_words
from skirmish.bridge.resolving import resolve
from skirmish.bridge.staging import stage
from skirmish.bridge.tabletop import LOSSES, Tally, endings, outcome_of
from skirmish.rules.files import standard_rules

CASES = Path(__file__).parent.parent / "cases" / "faults"
SMALL, IMPOSSIBLE = (
    json.loads((CASES / f"{name}.json").read_text("utf-8"))
    for name in ("small-encounter", "outcome-impossible")
)
FOES = {"dead": 1, "wounded": 1, "fled": 0, "captured": 0, "fit": 10}
SOUND = IMPOSSIBLE | {"opposition": FOES, "pack_animals_lost": 0, "canoes_lost": 0}
CARRIED = {
    "followers": [{"role": "askari", "count": 6}, {"role": "bearer", "count": 5, "condition": "wounded"}]
}


def test_the_impossible_outcome_is_refused_until_it_is_mended():
    with pytest.raises(api.BadInput, match="911 have a fate, but there were 12"):
        api.check_outcome(SMALL, IMPOSSIBLE)
    assert api.check_outcome(SMALL, SOUND) == SOUND
    assert api.check_outcome(SMALL, SOUND | {"winner": "expedition"})  # with two captured as they cowered


@pytest.mark.parametrize(
    ("fight", "change", "complaint"),
    [
        ({}, {"opposition": FOES | {"fit": 9}}, "opposition: 11"),
        ({}, {"opposition": {"dead": 13}}, "opposition: 13"),
        ({"opposition": {"force": "mirror"}}, {"opposition": {"dead": 500}}, "opposition: 500"),
        ({"opposition": {"force": "mine.toml"}}, {"opposition": {"dead": 9000}}, "opposition: 9000"),
        ({}, {"canoes_lost": 9}, "canoes_lost.*had none"),
        ({"pack_animals": 3}, {"pack_animals_lost": 4}, "pack_animals_lost.*had 3"),
        ({}, {"ended_by": "boredom"}, "unknown ending"),
        ({}, {"ended_by": "goal"}, "has no goal"),
        ({}, {"ended_by": "surrender", "winner": "draw"}, "not a draw"),
        ({}, {"rounds": 0}, "at least one"),
        ({}, {"rounds": 900}, "no fight lasts"),
        ({}, {"seed": -1}, "a seed is"),
        ({}, {"scale": 0.0}, "scale"),
        ({}, {"scale": 50.0}, "scale"),
        ({}, {"scale": float("nan")}, "scale"),
        ({}, {"surprise": "astonished"}, "unknown surprise"),
        ({"surprise": "caught"}, {}, "was caught, not startled"),
        ({}, {"meta": {"hex": "K14"}}, "meta"),
        (CARRIED, {}, "carried wounded"),
        ({}, {"winner": "expedition", "fates": dict.fromkeys(SOUND["fates"], "captured")}, "cannot have won"),
        ({}, {"opposition": {"dead": 12}}, "cannot have won"),
        ({}, {"ended_by": "nobody-left", "fates": dict.fromkeys(SOUND["fates"], "fit")}, "all of the exp"),
    ],
)
def test_each_kind_of_impossible_outcome_is_refused(fight, change, complaint):
    encounter = SMALL | fight
    with pytest.raises(api.BadInput, match=complaint):
        api.check_outcome(encounter, SOUND | {"encounter_hash": check_encounter(encounter).digest()} | change)


@pytest.mark.parametrize(
    "fight",
    [
        {"kind": "animal", "opposition": {"animal": "crocodile"}, "surprise": "caught"},
        {"kind": "river-ambush", "canoes": 1, "pack_animals": 2, **CARRIED},
        {"opposition": {"force": "mirror"}, "meta": {"A b": [1.5]}},
        {"followers": [{"role": "askari", "count": 30}], "opposition": {"warriors": 100}},
    ],
    ids=["animal", "river", "named force", "scaled"],
)
def test_every_real_outcome_is_accepted(fight):
    encounter = check_encounter(document := SMALL | fight)
    staged = stage(encounter, standard_rules(), 1)
    outcomes = [resolve(encounter, staged, 1, ("rush", "rush"))]
    for losses in ({}, *({unit.id: {fate: unit.size} for unit in staged.units} for fate in LOSSES)):
        outcomes += [
            outcome_of(encounter, staged, 1, Tally(end, 3, 0, losses)) for end in endings(staged.terms)
        ]
    assert [api.check_outcome(document, outcome) for outcome in outcomes] == outcomes


def test_stores_are_reported_whatever_they_are_called(run, tmp_path):
    command = (
        "encounter",
        CASES / "stores-named-canoes.json",
        "--auto",
        "--seed",
        1,
        "--players",
        "rush,rush",
    )
    text = run(*command, "--out", tmp_path / "outcome.json").out
    lost = json.loads((tmp_path / "outcome.json").read_text("utf-8"))["stores_lost"]
    assert len(lost) == 3 and all(f"{count} {name} (stores)" in text for name, count in lost.items())
    both = {"stores_lost": {"Luck": 5, "rations": 1}, "luck_spent": 2, "canoes_lost": 1}
    assert losses_in_words(both) == ["5 Luck (stores)", "1 rations", "1 canoes", "2 Luck"]
